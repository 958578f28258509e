//! Spotting rules beyond killer sudoku in the names of fields and in prose.
//!
//! Dropping a rule would give a verdict on another puzzle, so doubt means refusal.

use std::sync::LazyLock;

use super::limits::RULES_BYTES;
use super::syntax::cages::clean_cell;
use super::syntax::grid;
use crate::Variant;
use crate::names::plain_name;
use crate::puzzle::HouseKind;
use crate::text::excerpt;

/// The starts of words that name a variant, and nothing else.
const VARIANTS: &str = "antiking antiknight argyle betweenline diagonal evencell extraregion \
    futoshiki greaterthan hypersudoku ineq jigsaw kenken killerx kropki littlekiller \
    nonconsecutive norowcol oddcell oddeven palindrom renban sudokux thermo toroidal windoku \
    xkiller xsudoku xsum";

/// The starts of words that name a variant where the talk is of rules.
const EVERYDAY_VARIANTS: &str = "arrow clone consecutive disjoint entrop fog fortress irregular \
    knight lockout quadruple sandwich skyscraper whisper xv zipper";

/// Words that show a title to be about rules.
const RULE_WORDS: &str = "sudoku killer rule variant constraint apply true yes";

/// All that a field called `variant` can say of a plain puzzle.
const PLAIN_KINDS: &str = "killer sudoku classic standard normal regular plain basic default vanilla \
    original traditional none sum sumdoku cage puzzle daily easy medium hard expert evil extreme";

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
    x sudoku,not apply,not sum,not add,no box,the line,a line,each line,same place,same digits,more than the";

/// The words in which each kind of house is described.
const HOUSE_WORDS: [(HouseKind, &str); 4] = [
    (HouseKind::Diagonal, "diagonal x killerx sudokux xsudoku xkiller main long two blue"),
    (HouseKind::Region, "jigsaw irregular shaped thick"),
    (HouseKind::Window, "windoku hyper hypersudoku window four shaded grey gray extra"),
    (HouseKind::Extra, "extra extraregion house shaded grey gray"),
];

/// `text` without the words that speak only of what `variant` has.
pub(super) fn without(text: &str, variant: &Variant) -> String {
    let size = format!("{0}x{0}", variant.size());
    let has = |kind| variant.houses_of_kind(kind).next().is_some();
    let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric()).map(|piece| {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let lower = word.to_lowercase();
        let is_told = HOUSE_WORDS.iter().any(|&(kind, words)| has(kind) && is_among(words, &lower));
        if is_told || lower == size { &piece[word.len()..] } else { piece }
    });
    pieces.collect()
}

/// Whether `word` says of a puzzle only that it is an ordinary one of its size.
pub(super) fn is_plain_kind(word: &str) -> bool {
    is_among(PLAIN_KINDS, word) || is_among("mini 9x9", word)
}

/// Whether a field whose [`plain_name`] is `name` switches on a variant.
pub(super) fn names_variant(name: &str) -> bool {
    let start = name.strip_prefix("is").or(name.strip_prefix("has")).unwrap_or(name);
    let allows_repeats =
        name.contains("allow") && (name.contains("repeat") || name.contains("duplicat"));
    VARIANTS.split(' ').any(|variant| name.contains(variant)) && !name.starts_with("no")
        || starts_with_any(start, VARIANTS)
        || starts_with_any(start, EVERYDAY_VARIANTS)
        || ["isx", "diag", "diags", "hyper"].contains(&name)
        || allows_repeats
}

/// Whether a field called `name` would lift a rule of killer sudoku by being false.
pub(super) fn names_plain_rule(name: &str) -> bool {
    let name = plain_name(name);
    let is_of_cages =
        name.contains("cage") && (name.contains("unique") || name.contains("distinct"));
    is_of_cages || name.contains("norepeat") || name.ends_with("boxes")
}

/// The other size that a field such as `size` states.
pub(super) fn in_size(text: &str) -> Option<String> {
    let side: u32 =
        text.split(|c: char| !c.is_ascii_digit()).find(|n| !n.is_empty())?.parse().ok()?;
    [4, 5, 6, 7, 8, 10, 12, 16, 25].contains(&side).then(|| format!("{side}x{side} grid"))
}

/// The other size that a word of `text`, such as `6x6`, states.
fn size_among(text: &str) -> Option<String> {
    let is_square = |word: &&str| word.split_once(['x', 'X']).is_some_and(|(a, b)| a == b);
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(is_square).find_map(in_size)
}

/// The rule that a short description, such as `diagonal killer`, names. If it `is_variant`, any
/// word that is not known is one.
pub(super) fn in_kind(text: &str, is_variant: bool) -> Option<String> {
    let words = words(&text.replace("9x9", "").replace("3x3", ""));
    let is_rule = |word: &&String| {
        is_among("king x hyper", word)
            || is_variant && word.len() > 1 && !is_among(PLAIN_KINDS, word)
    };
    size_among(text)
        .or_else(|| variant_among(&words, true))
        .or_else(|| words.iter().find(is_rule).map(|word| excerpt(word)))
}

/// The rule that a title, a comment or the value of an unknown field states.
pub(super) fn in_title(text: &str) -> Option<String> {
    if text.len() > RULES_BYTES || !may_name_a_rule(text) {
        return size_among(text);
    }
    let text: Vec<_> =
        text.split(' ').filter(|word| !word.contains("://") && word.len() < 60).collect();
    let text = text.join(" ");
    let words = words(&text);
    let has = |list| words.iter().any(|word| is_among(list, word));
    let is_lacking = |pair: &[String]| {
        is_among("no without", &pair[0]) && variant_among(&pair[1..], true).is_some()
    };
    let is_denied = has("symmetry symmetric symmetrical pattern")
        || words.windows(2).any(is_lacking)
        || text.rsplit_once([':', '=']).is_some_and(|(_, value)| {
            !value.is_empty() && grid::is_off(value.trim_end_matches(';'))
        });
    let variant = variant_among(&words, has(RULE_WORDS)).filter(|_| !is_denied);
    variant
        .or_else(|| size_among(&text))
        .or_else(|| (has("cage") && allows_repeats(&words)).then(|| "repeats in a cage".to_owned()))
}

/// Whether a word of `text` starts as that of some rule does. This spares most fields the rest.
fn may_name_a_rule(text: &str) -> bool {
    fn start(word: &str) -> Option<[u8; 3]> {
        word.as_bytes().first_chunk().map(|start| start.map(|byte| byte | 0x20))
    }
    static STARTS: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
        let words = [VARIANTS, EVERYDAY_VARIANTS, "cage king sum"]
            .into_iter()
            .flat_map(|list| list.split(' '));
        words.filter_map(start).collect()
    });
    text.split(|c: char| !c.is_ascii_alphabetic())
        .filter_map(start)
        .any(|start| STARTS.contains(&start))
}

/// What rules text says about the grid beyond killer sudoku.
pub(super) fn in_prose(text: &str) -> Option<String> {
    if text.len() > RULES_BYTES {
        return Some(format!("a rules text that is over the limit of {} KB", RULES_BYTES >> 10));
    }
    let sentence = || text.split(['.', '\n', '!', ';']).find(|sentence| may_be_a_rule(sentence));
    variant_among(&words(text), true)
        .or_else(|| Some(format!("the rules text says {}", excerpt(sentence()?))))
}

/// The first variant that one of `words`, or a pair of them, names.
fn variant_among(words: &[String], is_about_rules: bool) -> Option<String> {
    let is_pair = |pair: &String| is_among(VARIANTS, pair) || pair == "antiknights";
    let is_variant = |word: &&String| {
        starts_with_any(word, VARIANTS)
            || is_about_rules
                && (starts_with_any(word, EVERYDAY_VARIANTS) || is_among("king", word))
    };
    let pair = words.windows(2).map(|pair| pair.concat()).find(is_pair);
    pair.as_ref().or_else(|| words.iter().find(is_variant)).map(|name| excerpt(name))
}

/// Whether a sentence speaks of repeats and does not forbid them.
fn allows_repeats(sentence: &[String]) -> bool {
    sentence.split(|word| is_among("but however although though while", word)).any(|clause| {
        let spaced = format!(" {}", clause.join(" "));
        let says =
            |phrases: &str| phrases.split(',').any(|phrase| spaced.contains(&format!(" {phrase}")));
        let is_no = |word: &String| {
            is_among("no not never nor cannot cant dont doesnt mustnt without non", word)
        };
        let after_no = clause.iter().skip_while(|word| !is_no(word));
        match says("repeat,repetit,duplicat,twice,more than once,be the same,be equal") {
            true => !clause.iter().any(is_no),
            false => after_no.take(5).any(|word| is_among("different distinct unique", word)),
        }
    })
}

fn may_be_a_rule(sentence: &str) -> bool {
    let words = words(sentence);
    let plain = words.iter().filter(|word| is_among(PLAIN_WORDS, word)).count();
    let is_about_the_grid = words.iter().any(|word| is_among(SUBJECTS, word));
    let is_foreign = words.len() >= 5 && plain * 5 < words.len()
        || sentence.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).count() >= 8;
    let spaced = format!(" {}", words.join(" "));
    let has_phrase = PLAIN_VARIANTS.split(',').any(|phrase| spaced.contains(&format!(" {phrase}")));
    let names_a_cell = sentence.as_bytes().array_windows().any(|&name| clean_cell(name).is_some());
    is_about_the_grid && plain < words.len()
        || is_foreign
        || has_phrase
        || names_a_cell
        || allows_repeats(&words)
}

/// Whether `list` has `word`, or its singular.
fn is_among(list: &str, word: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    list.split(' ').any(|listed| listed == word || listed == singular)
}

fn starts_with_any(word: &str, starts: &str) -> bool {
    starts.split(' ').any(|start| word.starts_with(start))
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
            assert_eq!(in_prose(text), None, "{text}");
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
            assert!(in_prose(text).unwrap().contains(named), "{text}");
        }
    }
}
