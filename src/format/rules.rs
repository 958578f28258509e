//! Spotting rules beyond killer sudoku in the names of fields and in prose.
//!
//! Dropping a rule would give a verdict on another puzzle, so doubt means refusal.

use super::Invalid;
use super::error::{excerpt, invalid};
use super::limits::RULES_BYTES;
use super::notation::cages::clean_cell;
use crate::names::plain_name;

/// The starts of words that name a variant.
#[rustfmt::skip]
const VARIANTS: &[&str] = &[
    "antiking", "antiknight", "arrow", "betweenline", "clone", "consecutive", "diagonal",
    "disjoint", "entrop", "extraregion", "fog", "fortress", "futoshiki", "greaterthan",
    "hypersudoku", "inequalit", "irregular", "jigsaw", "kenken", "knight", "kropki", "littlekiller",
    "lockout", "nonconsecutive", "oddeven", "palindrom", "quadruple", "renban", "sandwich",
    "skyscraper", "sudokux", "thermo", "toroidal", "whisper", "windoku", "xsudoku", "xsum", "xv",
    "zipper",
];

/// Words of which any rule about the grid has one.
const SUBJECTS: &str = "digit number value cell square cage row column box line sum total clue \
    region grid circle dot must cannot";

/// The words in which the rules of killer and classic sudoku are stated.
const PLAIN_WORDS: &str = "a above across add added adding additionally again all allowed along \
    also always an and answer any appear appearing apply applie applying are area as at attached \
    available be belong block board bold border bordered both bound box boxe but by cage caged can \
    cannot cant cell classic clue column complete contain contained containing corner \
    corresponding dashed defined denote denoted different digit displayed distinct do doe doesnt \
    dont dotted duplicate duplicated each eg either empty enclosed enter entire equal every \
    exactly exist fill filled following for found from given grid group ha hand have here hold \
    however ie if in inclusive indicate indicated indicating inside into is it just killer known \
    labeled labelled left line listed little located make marked match may mean more must mustnt \
    need never nine no nor normal not note number occur of on once one only or ordinary other \
    otherwise outline outlined per place placed present printed provided put puzzle region \
    regular repeat repeated repeating repetition represent respective row rule s said same set \
    shall should show shown single small so solve some specified square standard stated such \
    sudoku sum summed summing surrounded than that the their them there these they thi those \
    through time to together top total twice unique up upper use used using usual value way when \
    where which whose will with within without written x you";

/// Other rules that can be said in plain words alone.
const PLAIN_VARIANTS: &str = "same sum,same total,same value,equal sum,equal total,different sum,\
    different total,distinct sum,distinct total,unique sum,unique total,little killer,sudoku x,\
    x sudoku,may repeat,can repeat,may be repeated,can be repeated,repeats are allowed,not apply,\
    not sum,not add,no box,the line,a line,each line,same place,same digits,more than the";

/// Whether a field called `name` switches on a variant.
pub(super) fn names_variant(name: &str) -> bool {
    let name = plain_name(name);
    let name = name.strip_prefix("is").or(name.strip_prefix("has")).unwrap_or(&name);
    VARIANTS.iter().any(|variant| name.starts_with(variant))
}

/// Whether `value` leaves a rule switched off.
pub(super) fn is_off(value: &str) -> bool {
    let words = ["false", "no", "n", "f", "0", "0.0", "off", "[]", "{}"];
    super::notation::grid::is_missing(value)
        || words.iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}

/// Refuses a short description, such as `diagonal killer`, that names a variant.
pub(super) fn check_kind(text: &str) -> Result<(), Invalid> {
    let words = words(text);
    let pairs = words.windows(2).map(|pair| pair.concat());
    let is_variant = |word: &String| {
        ["king", "kings"].contains(&word.as_str())
            || VARIANTS.iter().any(|variant| word.starts_with(variant))
    };
    let is_pair = |pair: &String| VARIANTS.iter().any(|variant| pair == variant);
    match pairs.into_iter().find(is_pair).or_else(|| words.iter().find(|w| is_variant(w)).cloned())
    {
        Some(rule) => Err(Invalid::rule(excerpt(&rule))),
        None => Ok(()),
    }
}

/// Refuses rules text that says more about the grid than killer sudoku does.
pub(super) fn check_prose(text: &str) -> Result<(), Invalid> {
    if text.len() > RULES_BYTES {
        return Err(invalid!("the rules text is over the limit of {} KB", RULES_BYTES >> 10));
    }
    check_kind(text)?;
    match text.split(['.', '\n', '!', ';']).find(|sentence| may_be_a_rule(sentence)) {
        Some(sentence) => Err(invalid!(
            "unsupported rule: the rules text says {}; if that adds nothing to killer sudoku, \
             delete it and export the puzzle again",
            excerpt(sentence)
        )),
        None => Ok(()),
    }
}

fn may_be_a_rule(sentence: &str) -> bool {
    let words = words(sentence);
    let among = |list: &str, word: &str| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        list.split_whitespace().any(|listed| listed == word || listed == singular)
    };
    let plain = words.iter().filter(|word| among(PLAIN_WORDS, word)).count();
    let is_about_the_grid = words.iter().any(|word| among(SUBJECTS, word));
    let is_foreign = words.len() >= 5 && plain * 5 < words.len()
        || sentence.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).count() >= 8;

    let spaced = format!(" {}", words.join(" "));
    let is_negated = spaced.contains(" no digit") || spaced.contains(" no number");
    let has_phrase = PLAIN_VARIANTS.split(',').any(|phrase| {
        spaced.contains(&format!(" {phrase}")) && !(is_negated && phrase.contains("repeat"))
    });
    let names_a_cell = sentence.as_bytes().array_windows().any(|&name| clean_cell(name).is_some());
    is_about_the_grid && plain < words.len() || is_foreign || has_phrase || names_a_cell
}

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    text.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn killer_rules_pass_in_many_wordings() {
        for text in [
            "Normal sudoku rules apply. Digits in a cage can't repeat and sum to its total (if given).",
            "Place the digits 1-9 once each in every row, column and 3x3 box.\nHave fun!",
            "Killer cages: no digit may repeat within a cage; the small number is their sum.",
            "Made for my sister's birthday. Thanks to all the testers!",
        ] {
            assert_eq!(check_prose(text), Ok(()), "{text}");
        }
    }

    #[test]
    fn other_rules_are_quoted() {
        for (text, named) in [
            ("Cells a knight's move apart differ.", "knights"),
            ("Normal rules apply. Digits may repeat in cages.", "may repeat"),
            ("All cages have the same sum.", "same sum"),
            ("Adjacent cells never total 10.", "Adjacent cells"),
            ("R1C1 is bigger than R9C9", "R1C1"),
            ("Ziffern auf grauen Feldern sind immer gerade.", "Ziffern"),
        ] {
            assert!(check_prose(text).unwrap_err().to_string().contains(named), "{text}");
        }
    }
}
