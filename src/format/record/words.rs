//! The words that name a rule, in keys and in titles. Only whole words count.

use std::sync::LazyLock;

use crate::Variant;
use crate::puzzle::HouseKind;
use crate::support::names::plain_name;

/// Words that name a rule, and nothing else. Two words in a row count as one: `anti-knight`.
pub(crate) const RULES: &str = "antidiagonal antiking antiknight antiqueen argyle betweenline diagonal \
    disjointgroup evencell extraregion futoshiki greaterthan hypersudoku ineq inequality \
    inequalities isx jigsaw kenken killerx kropki littlekiller nonconsecutive norowcol oddcell \
    oddeven palindrome renban sudokux thermo thermometer toroidal windoku xkiller xsudoku xsums";

/// Words that name a rule, and have other meanings too.
pub(crate) const EVERYDAY_RULES: &str = "arrow clone consecutive diag disjoint entropic entropy fog fogofwar \
    fortress hyper irregular king knight lockout quadruple sandwich skyscraper whisper xv zipper";

/// Words that show a title to be about rules, so that the everyday ones count.
const ABOUT_RULES: &str = "sudoku killer rule variant constraint apply true yes";

/// All that can be said of the kind of a puzzle with no other rule.
const USUAL: &str = "killer sudoku classic standard normal regular plain basic default vanilla \
    original traditional none sum sumdoku cage puzzle daily easy medium hard expert evil extreme \
    mini row col column box boxes block unique distinct";

/// Each rule that a [`Variant`] can have, with the words for it.
const SOLVED: [(&str, &str); 5] = [
    ("diagonals", "diag diagonal diagonalconstraint x killerx sudokux xsudoku xkiller"),
    ("windoku", "windoku hyper hypersudoku"),
    ("jigsaw", "jigsaw irregular"),
    ("anti-knight", "antiknight antiknightconstraint"),
    ("anti-king", "antiking antikingconstraint"),
];

/// Those of them that a name alone states, so that advice can offer them for `--variant`.
pub(super) const ADDABLE_RULES: [&str; 4] = ["diagonals", "windoku", "anti-knight", "anti-king"];

/// Whether `list` has `word`, or its singular.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    let has = |word: &str| {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == b' ');
        let mut places = memchr::memchr_iter(word.bytes().next().unwrap_or(0), list.as_bytes());
        places.any(|at| {
            let (before, rest) = list.as_bytes().split_at(at);
            is_edge(before.last())
                && rest.starts_with(word.as_bytes())
                && is_edge(rest.get(word.len()))
        })
    };
    has(word) || word.strip_suffix('s').is_some_and(has)
}

/// The words of `text` in lower case: `max_sum` and `maxSum` have two. Numbers and `9x9` are none.
pub(crate) fn of(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    for (at, c) in text.char_indices() {
        let is_times = c.eq_ignore_ascii_case(&'x') && before.is_ascii_digit();
        let is_times = is_times && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        if c.is_alphabetic() && !is_times {
            match words.last_mut() {
                Some(word)
                    if before.is_alphabetic() && (before.is_uppercase() || !c.is_uppercase()) =>
                {
                    word.extend(c.to_lowercase());
                }
                _ => words.push(c.to_lowercase().collect()),
            }
        }
        before = c;
    }
    words
}

/// Those of `words`, and of their pairs, that `list` has.
pub(crate) fn listed<'a>(list: &'a str, words: &'a [String]) -> impl Iterator<Item = String> {
    let pairs = words.windows(2).map(|pair| pair.concat());
    pairs.chain(words.iter().cloned()).filter(|word| is_among(list, word))
}

/// The side of each size in `text`, such as `6x6`.
fn sides(text: &str) -> impl Iterator<Item = usize> {
    let numbers = text.split(|c: char| !c.is_ascii_digit() && !matches!(c, 'x' | 'X' | '×'));
    let squares =
        numbers.filter_map(|size| size.split_once(['x', 'X', '×']).filter(|(a, b)| a == b));
    squares.filter_map(|(side, _)| side.parse().ok()).filter(|side| (4..=25).contains(side))
}

/// Whether `text` has one of the words, or of the pairs, in `list`.
pub(crate) fn says(text: &str, list: &str) -> bool {
    may_name_a_rule(text) && listed(list, &of(text)).next().is_some()
}

/// Whether `text` has the letters with which a word of note starts, or a size. This spares most
/// keys and values the search for words.
#[inline]
pub(crate) fn may_name_a_rule(text: &str) -> bool {
    const OTHER_WORDS: &str = "cage repeat duplicate symmetry boxes odd";
    /// For each three letters, a bit for each letter that follows them in such a word.
    static FOURTH: LazyLock<Vec<u32>> = LazyLock::new(|| {
        let mut fourth = vec![0; 1 << 15];
        let words =
            [RULES, EVERYDAY_RULES, OTHER_WORDS].into_iter().flat_map(|list| list.split(' '));
        for word in words.map(str::as_bytes).filter(|word| word.len() > 2) {
            fourth[index(word)] |= word.get(3).map_or(u32::MAX, |letter| 1 << (letter & 31));
        }
        fourth
    });
    fn index(letters: &[u8]) -> usize {
        letters[..3].iter().fold(0, |index, letter| index * 32 + usize::from(letter & 31))
    }
    let (bytes, mut before) = (text.as_bytes(), b' ');
    (0..bytes.len()).any(|at| {
        let (rest, is_within_word) =
            (&bytes[at..], std::mem::replace(&mut before, bytes[at]) >= b'a');
        match rest {
            [b'X', ..] | [0xc3, 0x97, ..] => true,
            [b'x', ..] if !is_within_word => true,
            [b'A'..=b'z', _, _, after @ ..] => {
                FOURTH[index(rest)] & after.first().map_or(1, |letter| 1 << (letter & 31)) != 0
            }
            _ => false,
        }
    })
}

/// The rule that a key or a word of this `name` switches on, if a [`Variant`] can have it.
pub(crate) fn switched_on_by(name: &str) -> Option<&'static str> {
    let name = plain_name(name);
    let bare = ["is", "has", "use"].iter().find_map(|start| name.strip_prefix(start));
    let is_it = |names| is_among(names, &name) || bare.is_some_and(|bare| is_among(names, bare));
    SOLVED.iter().find(|(_, names)| is_it(names)).map(|&(rule, _)| rule)
}

/// Whether `variant` has the rule that `word` names.
pub(crate) fn is_rule_of(word: &str, variant: &Variant) -> bool {
    let has = |kind| variant.houses_of_kind(kind).next().is_some();
    let has_constraint = |kind: &str| variant.constraints().iter().any(|it| it.kind() == kind);
    match switched_on_by(word) {
        Some("diagonals") => has(HouseKind::Diagonal),
        Some("windoku") => has(HouseKind::Window),
        Some("jigsaw") => variant.is_jigsaw(),
        Some(kind) => has_constraint(kind),
        _ if is_among("knight king", word) => {
            has_constraint(&format!("anti-{}", word.trim_end_matches('s')))
        }
        _ if is_among("greaterthan inequality inequalities", word) => variant.has_signs(),
        _ if is_among("extraregion", word) => !variant.further_houses().is_empty(),
        _ => Variant::size_in(word) == Some(variant.size()),
    }
}

/// The sizes other than nine in `text`, and the words of a kind such as `6x6 Killer-X` that go
/// beyond the usual rules.
pub(crate) fn beyond_usual(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in of(text).into_iter().filter(|word| !is_among(USUAL, word)) {
        match words.last_mut() {
            Some(last) if is_among(RULES, &format!("{last}{word}")) => *last += &word,
            _ => words.push(word),
        }
    }
    let words = words.into_iter();
    other_sizes(text).chain(words.filter(|word| word.len() > 1 || word == "x")).collect()
}

fn other_sizes(text: &str) -> impl Iterator<Item = String> {
    sides(text).filter(|&side| side != 9).map(|side| format!("{side}x{side}"))
}

/// The rules that a title, a comment or a value names. Everyday words count if it `is_about_rules`.
pub(crate) fn rules_in(text: &str, is_about_rules: bool) -> Vec<String> {
    if !may_name_a_rule(text) {
        return Vec::new();
    }
    let prose = text.split_whitespace().filter(|word| !word.contains("://") && word.len() < 60);
    let prose = prose.take(2000).collect::<Vec<_>>().join(" ");
    let mut words = of(&prose);
    // `no diagonals`, `diagonal: false` and `diagonal symmetry` name no rule of the puzzle.
    for at in 0..words.len() {
        if words[at] == "no" && at + 1 < words.len() && is_among(RULES, &words[at + 1]) {
            words[at + 1].clear();
        } else if at > 0 && is_among("false no off symmetry symmetric", &words[at]) {
            words[at - 1].clear();
        }
    }
    let has = |list| words.iter().any(|word| is_among(list, word));
    let everyday = if is_about_rules || has(ABOUT_RULES) { EVERYDAY_RULES } else { RULES };
    let mut rules: Vec<_> = listed(RULES, &words).chain(listed(everyday, &words)).collect();
    rules.extend(other_sizes(&prose));
    rules.dedup();
    rules
}
