//! Whether a rules text says no more than the puzzle's own rules.
//!
//! Each sentence must be, from start to end, a known way of stating one of them. Order matters:
//! "digits may repeat, provided they are not in one row" has only words that a plain killer has.

use crate::Variant;
use crate::format::limits::RULES_BYTES;
use crate::puzzle::{ChessMove, Constraint, HouseKind};

/// The known ways. `|` parts the ways of one phrase, `/` the words that fit one place, and `?`
/// marks a place that may be empty. A name in capitals is another phrase.
const PHRASES: &[(&str, &str)] = &[
    ("SENTENCE", "1/2/3/4/5 | 1/2/3/4/5? CLAUSES"),
    ("CLAUSES", "and/also/additionally/ie/so? CLAUSE CLAUSES?"),
    ("CLAUSE", "USUAL | FILL | DIFFER | CAGE_RULE | MOVE_RULE | HEADING | GREETING"),
    (
        "USUAL",
        "the? NORMAL? SIZE? killer? sudoku/cage/cages? rules apply? | NORMAL SIZE? killer/sudoku?",
    ),
    ("NORMAL", "normal/standard/classic/regular/usual/ordinary/basic/traditional"),
    ("HEADING", "killer sudoku? cage/cages? | cages/sudoku | OWN_NAME sudoku?"),
    ("GREETING", "have fun | good luck | enjoy | thats it/all | happy solving"),
    // Each house holds each digit.
    ("FILL", "PUT ALL_DIGITS ONCE? IN_CELLS? in/into HOUSES ONCE? NO_REPEATS?"),
    ("FILL", "PUT ALL_DIGITS IN_CELLS without repeating/repeats/repetition in/within HOUSES"),
    (
        "FILL",
        "fill/complete in? the SIZE? grid/board WITH_DIGITS? THAT? | PUT ALL_DIGITS IN_CELLS THAT?",
    ),
    ("FILL", "fill HOUSES WITH_DIGITS ONCE? NO_REPEATS? | solve the/this killer? sudoku/puzzle"),
    ("FILL", "HOUSES each? MUST? each? HOLD ALL_DIGITS ONCE? NO_REPEATS?"),
    ("FILL", "ALL_DIGITS MUST? appear/appears/occur/occurs ONCE? in/on/per HOUSES ONCE?"),
    ("PUT", "place/put/enter/insert/write/use | fill in"),
    ("THAT", "so/such that"),
    ("IN_CELLS", "in/into each/every empty? cell/square | in/into the grid"),
    ("WITH_DIGITS", "with/using ALL_DIGITS"),
    ("HOLD", "contain/contains/hold/holds/has/have/include/includes"),
    (
        "ALL_DIGITS",
        "each/all/every? of? the? DIGIT? from? 1 to/through? LAST | each/every digit/number",
    ),
    ("ONCE", "exactly/only? once each? | each exactly? once"),
    ("NO_REPEATS", "without repeats/repetition/repeating/duplicates | with no repeats/repetition"),
    (
        "HOUSES",
        "ROW and/or? COLUMN and/or? BOX AND_FURTHER? | BOX ROW and/or COLUMN | ROW | COLUMN | BOX | FURTHER",
    ),
    ("AND_FURTHER", "and/or? FURTHER AND_FURTHER?"),
    ("ROW", "SOME? row/rows"),
    ("COLUMN", "SOME? column/columns"),
    ("BOX", "SOME? OUTLINED? BOX_SIZE? box/boxes/block/blocks/region/regions/subgrid/subgrids"),
    ("OUTLINED", "marked/outlined/bold | thickly/boldly outlined | OWN_SHAPE"),
    ("FURTHER", "OWN_DIAGONAL IS_MARKED? | OWN_DIAGONALS IS_MARKED? | OWN_WINDOW"),
    ("MARKED", "the/a? main/long/marked/indicated? main/blue/marked?"),
    ("IS_MARKED", "marked in blue | which are marked"),
    ("SOME", "a/an/any/each/every/the/all | the same | each of the"),
    // Digits do not repeat.
    ("DIFFER", "IN_PLACE? DIGITS IN_PLACE? NO_REPEAT IN_PLACE? | NO_DIGIT_REPEATS IN_PLACE"),
    ("DIFFER", "PLACE NO_REPEAT_HELD | no repeats/duplicates/repetition allowed? IN_PLACE"),
    (
        "NO_REPEAT",
        "NOT repeat | NOT be repeated | never repeat | MUST? be/are all? different/distinct/unique",
    ),
    (
        "NO_DIGIT_REPEATS",
        "no digit/number/digits/numbers may/can/is/are? be? repeat/repeats/repeated",
    ),
    (
        "NO_REPEAT_HELD",
        "NOT contain a/any? repeated/duplicate DIGIT | HOLD no repeated/duplicate DIGIT",
    ),
    ("IN_PLACE", "in/within/inside/on/along PLACE OR_PLACE?"),
    ("OR_PLACE", "or/and/nor? in/within/on/along? PLACE OR_PLACE?"),
    ("PLACE", "CAGE | HOUSES"),
    // The digits of a cage make its sum.
    (
        "CAGE_RULE",
        "IN_CAGE DIGITS CLAIMS | DIGITS IN_CAGE CLAIMS | DIGITS NO_REPEAT IN_CAGE AND_CLAIM",
    ),
    ("CAGE_RULE", "CAGE CLAIMS | CAGE SHOWS | DIGITS NO_REPEAT IN_CAGE which SHOWS"),
    (
        "CAGE_RULE",
        "TOTAL is/shows/gives/indicates SUM_OF | SUM_OF MUST? is/be/equal/equals/match TOTAL",
    ),
    ("CLAIMS", "CLAIM AND_CLAIM?"),
    ("AND_CLAIM", "and they/DIGITS? CLAIMS | NO_REPEATS"),
    ("CLAIM", "NO_REPEAT IN_CAGE? | NO_REPEAT_HELD | MUST? sum/sums/add/adds up? to TOTAL"),
    ("SHOWS", "sometimes? show/shows their/its sum/sums/total/totals CORNER? IF_GIVEN?"),
    ("SUM_OF", "the sum/total of all? DIGITS IN_CAGE | their sum/total"),
    ("TOTAL", "the/its/their small/little? GIVEN? cage/cages? NUMBER GIVEN? CORNER? IF_GIVEN?"),
    ("NUMBER", "clue/clues/total/totals/sum/sums/number/value/target | target sum"),
    ("GIVEN", "given/indicated/shown/written/specified/displayed/stated"),
    ("CORNER", "in/at the/its/their TOP_LEFT? corner/cell? OF_CAGE?"),
    ("TOP_LEFT", "top/upper left hand?"),
    ("OF_CAGE", "of? the/that/each? cage"),
    ("IF_GIVEN", "if/where/when given/shown/provided/present/any"),
    ("IN_CAGE", "in/within/inside/of CAGE"),
    ("CAGE", "SOME/that? marked/dotted/dashed? killer? cage/cages"),
    // Cells that are a chess move apart differ.
    ("MOVE_RULE", "any? two? cells/squares APART NOT_SAME | any? two? DIGITS APART NO_REPEAT"),
    ("MOVE_RULE", "DIGITS APART NOT be the? same/equal/identical | DIGITS NO_REPEAT BY_MOVE"),
    ("MOVE_RULE", "SAME DIGIT NOT be/appear BY_MOVE | SAME DIGIT NOT be SEPARATED"),
    ("MOVE_RULE", "OWN_MOVE_NAME sudoku? rule/rules/constraint? apply/applies?"),
    ("APART", "that/which? are? BY_MOVE | that/which? are? SEPARATED"),
    ("BY_MOVE", "within? A_MOVE apart/away? OF_OTHER? IN_CHESS?"),
    ("SEPARATED", "separated by A_MOVE"),
    ("A_MOVE", "a/one single? chess? OWN_PIECE OR_PIECE? move IN_CHESS?"),
    ("OR_PIECE", "move? or a? chess? OWN_PIECE"),
    ("OF_OTHER", "of/from each other | of/from one another"),
    ("IN_CHESS", "as? in chess"),
    ("SAME", "the same | identical/equal"),
    (
        "NOT_SAME",
        "NOT contain/have/hold/share SAME DIGIT | MUST? HOLD different DIGIT | MUST? differ",
    ),
    ("DIGITS", "the/all? DIGIT"),
    ("DIGIT", "digit/digits/number/numbers/values"),
    ("MUST", "must/should/will also? | also | has/have/need/needs to"),
    ("NOT", "cannot/cant/dont/doesnt/mustnt | can/may/must/do/does/should not"),
];

/// The phrases that only a puzzle with this size and these houses may use.
fn own_phrases(variant: &Variant) -> Vec<(&'static str, String)> {
    let (side, count) = (variant.size(), |kind| variant.houses_of_kind(kind).count());
    let boxes = match side {
        9 => "3x3 | 3 by 3".to_owned(),
        _ => format!("2x{0}/{0}x2", side / 2),
    };
    let mut own =
        vec![("SIZE", format!("{side}x{side}")), ("LAST", side.to_string()), ("BOX_SIZE", boxes)];
    let diagonals = count(HouseKind::Diagonal);
    let windows = count(HouseKind::Window);
    let both = "both/each/either/every of? MARKED diagonal/diagonals | the? two? MARKED diagonals";
    for (applies, name, ways) in [
        (diagonals > 0, "OWN_DIAGONAL", "MARKED diagonal"),
        (diagonals > 1, "OWN_DIAGONALS", both),
        (diagonals > 1, "OWN_NAME", "diagonal/diagonals/x"),
        (windows > 0, "OWN_NAME", "windoku"),
        (windows > 0, "OWN_WINDOW", "SOME? marked/shaded/grey/gray? window/windows region?"),
        (
            windows + count(HouseKind::Extra) > 0,
            "OWN_WINDOW",
            "SOME? four? shaded/grey/gray/extra 3x3? region/regions/box/boxes/area/areas",
        ),
        (variant.is_jigsaw(), "OWN_NAME", "jigsaw/irregular"),
        (variant.is_jigsaw(), "OWN_SHAPE", "jigsaw/irregular"),
    ] {
        if applies {
            own.push((name, ways.to_owned()));
        }
    }
    for constraint in variant.constraints() {
        let piece = match constraint {
            Constraint::Apart(ChessMove::Knight) => "knight",
            Constraint::Apart(ChessMove::King) => "king",
            // No site's JSON has signs but as drawings, which are refused.
            Constraint::Sign(_) => continue,
        };
        own.push(("OWN_PIECE", format!("{piece}/{piece}s")));
        own.push(("OWN_MOVE_NAME", format!("anti {piece} | anti{piece}")));
    }
    own
}

/// A set of places between the words of a sentence.
type Places = u128;

struct Sentence<'a> {
    words: Vec<&'a str>,
    own_phrases: &'a [(&'static str, String)],
}

impl Sentence<'_> {
    /// Where `item`, a word or a phrase, can end if it starts at one of `starts`.
    fn ends(&self, item: &str, starts: Places) -> Places {
        if !item.starts_with(|c: char| c.is_ascii_uppercase()) {
            let places = (0..self.words.len()).filter(|&at| starts >> at & 1 == 1);
            return places.filter(|&at| self.words[at] == item).fold(0, |ends, at| ends | 2 << at);
        }
        let own = self.own_phrases.iter().map(|(name, ways)| (*name, ways.as_str()));
        let phrases = PHRASES.iter().copied().chain(own).filter(|&(name, _)| name == item);
        let ways = phrases.flat_map(|(_, ways)| ways.split(" | "));
        ways.fold(0, |ends, way| ends | self.ends_of_way(way, starts))
    }

    fn ends_of_way(&self, way: &str, mut places: Places) -> Places {
        for choice in way.split(' ') {
            if places == 0 {
                break;
            }
            let items = choice.trim_end_matches('?').split('/');
            let skipped = if choice.ends_with('?') { places } else { 0 };
            places = items.fold(skipped, |ends, item| ends | self.ends(item, places));
        }
        places
    }
}

/// The first sentence of `text` that is no known way of stating the rules of `variant`.
pub(crate) fn unknown_sentence(text: &str, variant: &Variant) -> Option<String> {
    thread_local! {
        /// The last text that passed. The records of a file mostly share one.
        static PASSED: std::cell::RefCell<(String, Variant)> = Default::default();
    }
    if text.len() > RULES_BYTES {
        return Some(text.to_owned());
    } else if PASSED.with_borrow(|passed| passed.0 == text && passed.1 == *variant) {
        return None;
    }
    let own_phrases = &own_phrases(variant);
    let is_known = |sentence: &&str| {
        let plain = sentence.to_lowercase().replace(['\'', '’'], "").replace('×', "x");
        let is_gap = |c: char| c.is_whitespace() || ",;:()-–—•*\"“”".contains(c);
        let words: Vec<_> = plain.split(is_gap).filter(|word| !word.is_empty()).collect();
        let count = words.len();
        count == 0
            || count < Places::BITS as usize
                && Sentence { words, own_phrases }.ends("SENTENCE", 1) >> count & 1 == 1
    };
    let tidied = text.replace("\\n", "\n").replace("i.e.", "ie").replace(" & ", " and ");
    let unknown = tidied.split(['.', '!']).find(|sentence| !is_known(sentence));
    if unknown.is_none() {
        PASSED.set((text.to_owned(), variant.clone()));
    }
    unknown.map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(text: &str, rules: &str) -> bool {
        unknown_sentence(text, &rules.parse().unwrap()).is_none()
    }

    #[test]
    fn the_usual_rules_pass_in_many_wordings() {
        for text in [
            "Normal sudoku rules apply. Digits in a cage can't repeat and sum to its total (if given).",
            "Place the digits 1-9 once each in every row, column and 3x3 box.\nHave fun!",
            "Killer cages: no digit may repeat within a cage; the small number is their sum.",
            "Rows, columns and the thickly outlined boxes each hold 1 to 9 once.",
            "Fill the grid so that each row contains 1 to 9.\nEach cage adds up to its\ntarget sum.",
        ] {
            assert!(passes(text, ""), "{text}");
        }
    }

    #[test]
    fn anything_else_does_not() {
        for text in [
            "Cells a knight's move apart differ.",
            "Digits may repeat within a cage, provided they are not in the same row, column or box.",
            "Digits in a cage do not sum to the total.",
            "Normal sudoku rules do not apply.",
            "All cages have the same sum.",
            "Every cage sums to 16.",
            "Use the digits 0-8.",
            "Place the digits 1-9 once each in every row and column.",
            "Digits in a row sum to the given total.",
            "Digits in a cage sum to the total + 1.",
            "Neighbours differ by at least 2",
            "Ziffern auf grauen Feldern sind immer gerade.",
        ] {
            assert!(!passes(text, ""), "{text}");
        }
    }

    #[test]
    fn a_house_or_a_size_passes_only_where_the_puzzle_has_it() {
        let one_diagonal = "4x4;house:r1c1 r2c2 r3c3 r4c4";
        for (text, own, other) in [
            ("Digits do not repeat along the diagonals.", "diagonals", one_diagonal),
            ("Digits may not repeat on the marked diagonal.", one_diagonal, "4x4"),
            ("Digits do not repeat in a shaded region.", "windoku", "diagonals"),
            (
                "Cells separated by a knight's move (in chess) cannot contain the same digit.",
                "anti-knight",
                "anti-king",
            ),
            ("Identical digits cannot be a king's move apart.", "anti-king", "anti-knight"),
            ("Each row, column and 2x3 box holds 1 to 6.", "6x6", ""),
        ] {
            assert!(passes(text, own) && !passes(text, other), "{text}");
        }
    }

    #[test]
    fn each_phrase_that_is_used_is_defined() {
        let own = own_phrases(&"diagonals;windoku;anti-king".parse().unwrap());
        let defined = PHRASES.iter().map(|phrase| phrase.0).chain(own.iter().map(|it| it.0));
        let defined: Vec<_> = defined.chain(["OWN_SHAPE"]).collect();
        for item in PHRASES.iter().flat_map(|phrase| phrase.1.split([' ', '/', '?'])) {
            assert!(!item.starts_with(char::is_uppercase) || defined.contains(&item), "{item}");
        }
    }
}
