//! Passing over what had no part in a puzzle, and keeping what may refuse it.

use std::ptr;

use super::parsed::Parsed;
use super::role::{Role, role_by_words};
use super::seen::SeenKey;
use super::unused::{Unused, role_within, says_little, stated_twice};
use super::words::{self, says};
use crate::format::error::{Cure, excerpt};
use crate::format::syntax::cages::holds_cells;
use crate::format::syntax::json::Json;
use crate::format::syntax::values;
use crate::format::{Invalid, Note, Refusal};
use crate::support::text::printable;

/// Whether `value` plainly refuses nothing under a key of `role`.
#[inline]
fn is_harmless(role: Role, value: &Json<'_>) -> bool {
    matches!(role, Role::Ignored | Role::Credit)
        || !role.may_refuse() && value.text().is_some_and(says_little)
}

impl Parsed<'_> {
    /// Names something that was not used, and in which a rule could hide.
    pub fn suspect(&mut self, what: &str) {
        self.note(Note::Suspect(what.to_owned()));
    }

    /// Refuses the record, unless the user has said that `name` is no part of the puzzle.
    pub fn refuse(&mut self, name: &str, refusal: Invalid) {
        match self.options.ignores(name) {
            true => self.note(Note::PassedOver(excerpt(name))),
            false if self.unused.len() < 100 => self.unused.push(Unused::Refused(refusal)),
            false => {}
        }
    }

    /// Takes over a title or a remark. `place` says where it stands.
    pub fn check_title(&mut self, place: &str, text: &str) {
        if !self.options.ignores("title") {
            self.unused.extend(Unused::in_text(text, false, place, "title"));
        }
    }

    /// Takes a word that stands before a puzzle for its id, though it may be meant as a rule.
    pub fn set_id(&mut self, id: &str) {
        self.check_title("its line", id);
        self.id = Some(id).filter(|id| !id.is_empty()).map(str::to_owned);
    }

    /// Takes a remark for the label, though it may be meant as a rule.
    pub fn set_label(&mut self, label: &str) {
        self.check_title("its line", label);
        label.clone_into(&mut self.label);
    }

    /// Takes over a `remark` for which the record has no place.
    pub fn pass_over_remark(&mut self, remark: &str) -> Result<(), Invalid> {
        if holds_cells(remark) {
            return Err(unread_clues(remark));
        } else if !remark.is_empty() {
            self.check_title("a remark", remark);
            self.note(Note::PassedOver("a remark".to_owned()));
        }
        Ok(())
    }

    /// Takes over the column or key `name`.
    pub fn pass_over(&mut self, name: &str, role: Role, value: &Json<'_>) {
        let shown =
            if name.is_empty() { "a column with no name".to_owned() } else { excerpt(name) };
        let is_suspect = role == Role::Extra && !value.items().is_empty();
        self.origin.notes.push(if is_suspect {
            Note::Suspect(shown)
        } else {
            Note::PassedOver(shown)
        });
        self.judge(name, role, value);
    }

    /// As [`Parsed::pass_over`], for a key of a notation that has no place for it, or its members.
    pub fn pass_over_key(&mut self, path: &str, value: &Json<'_>) {
        match self.options.role_of(path).0 {
            Role::Extra if !value.members().is_empty() && !values::is_about_cells(value) => {
                for (key, member) in value.members() {
                    self.pass_over_key(&format!("{}.{key}", printable(path, 200)), member);
                }
            }
            role => self.pass_over(path, role, value),
        }
    }

    /// Takes over the members of a cage or a cell, but for those that were `used`. `part` leads
    /// their names.
    pub fn pass_over_members(&mut self, part: &'static str, object: &Json<'_>, used: &[&Json<'_>]) {
        let is_used = |value: &Json| used.iter().any(|&part| ptr::addr_eq(part, value));
        let used_keys = || object.members().iter().take(32).filter(|(_, value)| is_used(value));
        for (key, value) in object.members().iter().filter(|(_, value)| !is_used(value)) {
            let at = self.seen.place_of(part, key).unwrap_or_else(|| self.see(part, key));
            let role = self.seen.0[at].role;
            if let Some((_, first)) = used_keys().find(|(other, _)| other == key) {
                if first != value {
                    self.refuse("", stated_twice(key));
                }
            } else if !is_harmless(role, value) {
                self.judge_within(&format!("{part}.{key}"), role, value);
            }
        }
    }

    /// Names the `key` of a cage or a cell, and remembers its role there.
    fn see(&mut self, part: &'static str, key: &str) -> usize {
        let path = format!("{part}.{key}");
        let role = if self.options.ignores(&path) { Role::Ignored } else { role_within(key) };
        if !matches!(role, Role::UsualRule | Role::Kind) {
            self.origin.notes.push(Note::PassedOver(excerpt(&path)));
        }
        self.seen.0.push(SeenKey { part, key: key.to_owned(), role });
        self.seen.0.len() - 1
    }

    fn judge_within(&mut self, path: &str, role: Role, value: &Json<'_>) {
        let is_sum = |kind: &str| {
            let is_usual =
                kind.contains(char::is_alphabetic) && words::beyond_usual(kind).is_empty();
            is_usual || ["", "+", "add", "plus", "killercage"].contains(&&*kind.to_lowercase())
        };
        match (role, value.text()) {
            (Role::Kind, Some(kind)) if !is_sum(kind) => {
                self.refuse(path, Invalid::rule(format_args!("a cage of kind {}", excerpt(kind))));
            }
            (Role::Kind, _) => {}
            (Role::Givens, _) if !value.is_off() => self.refuse(path, unread_clues(path)),
            _ => self.judge(path, role, value),
        }
    }

    /// Keeps the `value` under `name` for refusal, if it looks like a rule or a clue.
    fn judge(&mut self, name: &str, role: Role, value: &Json<'_>) {
        if is_harmless(role, value) {
            if role == Role::Extra && self.cages.is_empty() && says(name, "cage") {
                self.judge_clues(name, role, value);
            }
            return;
        } else if value.is_off() {
            if matches!(role, Role::UsualRule | Role::Regions) && value.truth() == Some(false) {
                let what = format_args!("{} is off, so that digits may repeat", excerpt(name));
                self.refuse(name, Invalid::rule(what));
            }
            return;
        } else if is_switched_on(name, role, value) {
            return self.refuse(name, Invalid::rule(excerpt(name)));
        } else if let Some(key) = rule_within(value).filter(|_| role != Role::Progress) {
            let rule = format_args!("{} in {}", excerpt(key), excerpt(name));
            return self.refuse(name, Invalid::rule(rule));
        }
        let (text, place) = (value.to_lines(), excerpt(name));
        match role {
            Role::RulesText => {
                self.unused.push(Unused::RulesText { name: name.to_owned(), text: text.into() });
            }
            Role::Kind | Role::Variant => {
                let place = format!("{place} says {}", excerpt(&text));
                let mut rules = words::rules_in(&text, true);
                let unknown = words::beyond_usual(&text).into_iter();
                rules.extend(unknown.filter(|word| role == Role::Variant || word == "x"));
                let word =
                    |word| Unused::Word { word, place: place.clone(), name: name.to_owned() };
                self.unused.extend(rules.into_iter().map(word));
            }
            _ => self.unused.extend(Unused::in_text(&text, false, &place, name)),
        }
        if role != Role::Progress {
            self.judge_clues(name, role, value);
        }
    }

    fn judge_clues(&mut self, name: &str, role: Role, value: &Json<'_>) {
        let is_in_part = ["cages.", "cells."].iter().any(|part| name.starts_with(part));
        let held = value.held();
        let value = held.as_ref().unwrap_or(value);
        let text = value.text().unwrap_or_default();
        let lines = text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
        let is_prose = lines.count() >= 9 && says(text, "cage");
        let has_numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let may_be_cages = self.cages.is_empty()
            && (has_numbers.count() >= 3 || !value.items().is_empty())
            && !is_in_part
            && says(name, "cage");
        let is_map = role == Role::Map && values::map_names(value).is_some();
        if !(is_prose || may_be_cages || is_map || values::holds_clues(value))
            || values::says_again(value, &self.givens, &self.cages)
        {
            return;
        }
        let cure = if is_prose {
            Some(Cure::Ignore(name.to_owned()))
        } else if may_be_cages || self.cages.is_empty() && values::may_be_cages(value) {
            Some(Cure::Map(Role::Cages, name.to_owned()))
        } else if self.givens.filled_count() == 0 && values::may_be_givens(value) {
            Some(Cure::Map(Role::Givens, name.to_owned()))
        } else {
            None
        };
        let refusal = match cure.filter(|_| !is_in_part) {
            None => unread_clues(name),
            cure => {
                let cause = format!("{} looks like clues, and was not read", excerpt(name));
                Invalid::of(Refusal::UnreadClues, cause).with(cure)
            }
        };
        self.refuse(name, refusal);
    }
}

/// Whether `value`, which is not off, switches on the rule that its `name` speaks of.
fn is_switched_on(name: &str, role: Role, value: &Json<'_>) -> bool {
    let key = name.rsplit('.').next().unwrap_or(name);
    let (is_true, is_list) = (value.truth() == Some(true), value.text().is_none());
    let is_number = value.text().is_some_and(|text| text.trim().parse::<f64>().is_ok());
    let has_objects = value.items().iter().any(|item| item.text().is_none());
    match role {
        Role::Rule => !is_number || value.number() == Some(1),
        Role::MaybeRule if is_list => {
            let is_on = |it: &Json| it.truth() == Some(true) || !it.items().is_empty();
            is_on(value) || value.members().iter().any(|(_, member)| is_on(member))
        }
        Role::MaybeRule => is_true || !is_number && words::of(key).len() == 1,
        Role::Regions | Role::Houses => is_list || values::map_names(value).is_some(),
        Role::Variant | Role::RulesText if is_true => !words::beyond_usual(key).is_empty(),
        Role::Variant | Role::RulesText => has_objects || !value.members().is_empty(),
        _ => false,
    }
}

/// A key at any depth of `value` that switches on a rule.
fn rule_within<'a>(value: &'a Json<'_>) -> Option<&'a str> {
    let mut members = value.members().iter();
    value.items().iter().find_map(rule_within).or_else(|| {
        members.find_map(|(key, member)| {
            let role = role_by_words(key);
            let is_on = role == Role::Rule && !member.is_off() && is_switched_on(key, role, member);
            if is_on { Some(&**key) } else { rule_within(member) }
        })
    })
}

fn unread_clues(name: &str) -> Invalid {
    let cure = "remove it if it is no part of the puzzle";
    let cause = format!("{} looks like clues, and was not read; {cure}", excerpt(name));
    Invalid::of(Refusal::UnreadClues, cause)
}
