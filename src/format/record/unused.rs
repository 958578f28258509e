//! Judging what had no part in a puzzle.
//!
//! A notation hands over whatever it does not use. That is named, unless it looks like a clue or a
//! rule: then it refuses the record, as a verdict without it would be on another puzzle.

use super::role::{Role, role_by_words};
use super::rules_text::unknown_sentence;
use super::words::{self, says};
use crate::Variant;
use crate::format::Invalid;
use crate::format::error::{Cure, excerpt, invalid};
use crate::format::syntax::cages::holds_cells;
use crate::support::names::plain_name;
use crate::support::text::printable;

/// Something unused that may refuse a record. Whether it does can depend on the puzzle's houses.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Unused {
    /// A `word` of some text names a rule. `place` tells where, and `name` is what to ignore.
    Word { word: String, place: String, name: String },
    /// The rules in prose, under `name`.
    RulesText { name: String, text: String },
    #[serde(skip)]
    Refused(Invalid),
}

impl Unused {
    /// Each rule that the `text` of a title, a comment or a value names.
    pub fn in_text(text: &str, is_about_rules: bool, place: &str, name: &str) -> Vec<Self> {
        if !words::may_name_a_rule(text) {
            return Vec::new();
        }
        let word = |word| Self::Word {
            word,
            place: format!("{place} says {}", excerpt(text)),
            name: name.to_owned(),
        };
        let mut unused: Vec<_> =
            words::rules_in(text, is_about_rules).into_iter().map(word).collect();
        // Whether cages may repeat a digit cannot be told from single words.
        if says(text, "cage") && says(text, "repeat repeated repeating repetition duplicate") {
            unused.push(Self::RulesText { name: name.to_owned(), text: text.to_owned() });
        }
        unused
    }

    /// Why it refuses a puzzle of `variant`, if it does.
    pub fn refusal(&self, variant: &Variant) -> Option<Invalid> {
        match self {
            Self::Refused(invalid) => Some(invalid.clone()),
            Self::Word { word, .. } if words::is_rule_of(word, variant) => None,
            Self::Word { word, place, name } => {
                let rule = words::switched_on_by(word).unwrap_or(word);
                let can_be_given =
                    rule.parse::<Variant>().is_ok() && variant.has_only_usual_rules();
                let cures = can_be_given.then(|| Cure::Variant(rule.to_owned()));
                let refusal = Invalid::rule(format_args!("{}, as {place}", excerpt(word)));
                Some(refusal.with(cures).with([Cure::Ignore(name.clone())]))
            }
            Self::RulesText { name, text } => {
                let sentence = unknown_sentence(text, variant)?;
                let refusal =
                    Invalid::rule(format_args!("the rules text says {}", quote(&sentence)));
                Some(refusal.with(cure_of_text(name, text, variant)))
            }
        }
    }
}

fn quote(sentence: &str) -> String {
    format!("`{}`", printable(sentence.trim(), 100))
}

/// The rule under which all of a rules `text` is known, or else ignoring it, if it names no rule.
fn cure_of_text(name: &str, text: &str, variant: &Variant) -> Option<Cure> {
    let is_known = |rules: &str| {
        let variant = format!("{variant};{rules}").parse();
        variant.is_ok_and(|variant| unknown_sentence(text, &variant).is_none())
    };
    // A text that would also fit one diagonal does not show that both are houses.
    let one_diagonal = format!("house:{}", Variant::diagonals(variant.size())[0]);
    let known = words::ADDABLE_RULES.into_iter().find(|rules| is_known(rules));
    match known.filter(|_| variant.has_only_usual_rules() && !is_known(&one_diagonal)) {
        Some(rules) => Some(Cure::Variant(rules.to_owned())),
        None => {
            let rules = words::rules_in(text, true);
            let names_none = rules.iter().all(|word| words::is_rule_of(word, variant));
            (names_none && !says(text, "mayrepeat canrepeat repeatsallowed"))
                .then(|| Cure::Ignore(name.to_owned()))
        }
    }
}

/// Whether `text` is plainly no clue and no rule, as most values are.
#[inline]
pub(crate) fn says_little(text: &str) -> bool {
    let is_number = text.len() < 16 && text.bytes().all(|byte| matches!(byte, b'-'..=b'9'));
    is_number
        || text.len() < 40
            && !text.bytes().any(|byte| byte == b'[' || byte == b'{')
            && !words::may_name_a_rule(text)
            && !holds_cells(text)
}

/// The role of `key` in a cage or a cell.
pub(crate) fn role_within(key: &str) -> Role {
    match plain_name(key).as_str() {
        "unique" | "distinct" => Role::UsualRule,
        "repeats" => Role::Rule,
        "op" | "operation" | "operator" => Role::Kind,
        "size" => Role::Extra,
        name => Role::listed(name).unwrap_or_else(|| (role_by_words(key), 0)).0,
    }
}

pub(crate) fn stated_twice(name: &str) -> Invalid {
    invalid!("two columns or keys are called {} and they differ; remove one", excerpt(name))
}
