//! The account of what became of each part of a record.
//!
//! A reader hands over whatever it does not use. That is named, unless it looks like a clue or a
//! rule: then it refuses the record, as a verdict without it would be on another puzzle.

use std::ptr;

use super::error::{excerpt, invalid};
use super::role::Role;
use super::syntax::cages::holds_cells;
use super::syntax::json::Json;
use super::syntax::numbering::Settled;
use super::syntax::values;
use super::{Format, Invalid, ReadOptions, rules};
use crate::text::{and, printable};

/// The most notes that one record, or the lines above it, can have.
const MOST_NOTES: usize = 24;

/// What became of a column, a key or a line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Note {
    /// It was read, as its name says.
    Read(Role, String),
    /// It was read for what it holds, as its name is not known.
    Guessed(Role, String),
    PassedOver(String),
    /// It was passed over, and has no bearing on any one puzzle: a comment, say.
    Aside(String),
    /// `--map` gives this name a role, and nothing has the name.
    Missing(String),
}

impl Note {
    /// Adds the note to `notes`, unless they have it or are full.
    pub(super) fn add_to(self, notes: &mut Vec<Self>) {
        if notes.len() < MOST_NOTES && !notes.contains(&self) {
            notes.push(self);
        }
    }

    /// What a user should hear of `notes`; empty if nothing.
    pub(crate) fn sentence<'a>(notes: impl IntoIterator<Item = &'a Self>) -> String {
        let (mut clauses, mut passed) = (Vec::new(), Vec::new());
        for note in notes {
            match note {
                Self::Read(..) => {}
                Self::Guessed(role, name) => {
                    clauses.push(format!("took {} for the {}", excerpt(name), role.word()));
                }
                Self::PassedOver(what) | Self::Aside(what) => passed.push(what),
                Self::Missing(name) => clauses.push(format!("found no {} to map", excerpt(name))),
            }
        }
        clauses.extend((!passed.is_empty()).then(|| format!("passed over {}", and(passed))));
        clauses.join("; ")
    }
}

/// How one record was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// The innermost notation, where one holds another.
    pub(crate) notation: Format,
    /// How the cages' cells are numbered, where the notation leaves that open.
    pub(crate) numbering: Option<Settled>,
    pub(crate) notes: Vec<Note>,
}

/// The options that a reader goes by, and the account that it keeps.
pub(super) struct Ledger<'a> {
    pub options: &'a ReadOptions,
    pub account: Account,
}

impl<'a> Ledger<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self { options, account: Account::default() }
    }

    pub fn note(&mut self, note: Note) {
        note.add_to(&mut self.account.notes);
    }

    /// Names something that was not used.
    pub fn name(&mut self, what: impl Into<String>) {
        self.note(Note::PassedOver(what.into()));
    }

    /// Refuses the record for `rule`, unless the user has said that `name` states none.
    pub fn refuse(&mut self, name: &str, rule: impl std::fmt::Display) -> Result<(), Invalid> {
        if !self.options.ignores(name) {
            return Err(invalid!(
                "{}; if it is no rule, add {}",
                Invalid::rule(rule),
                flag("--ignore ", name)
            ));
        }
        self.name(excerpt(name));
        Ok(())
    }

    /// Refuses a title, comment or remark that states a rule. `place` says where it stands.
    pub fn check_title(&mut self, place: &str, text: &str) -> Result<(), Invalid> {
        let says =
            |rule| self.refuse("title", format_args!("{rule}, as {place} says {}", excerpt(text)));
        rules::in_title(text).map_or(Ok(()), says)
    }

    /// Takes over a `remark` for which the record has no place.
    pub fn pass_over_remark(&mut self, remark: &str) -> Result<(), Invalid> {
        if holds_cells(remark) {
            return Err(invalid!(
                "{} beside the puzzle looks like clues; make it part of the puzzle, or remove it",
                excerpt(remark)
            ));
        } else if !remark.is_empty() {
            self.check_title("a remark", remark)?;
            self.name("a remark");
        }
        Ok(())
    }

    /// Takes over `value`, which is at `path`, but for those parts of it that were `used`.
    pub fn pass_over(
        &mut self,
        path: &str,
        value: &Json<'_>,
        used: &[&Json<'_>],
    ) -> Result<(), Invalid> {
        if used.iter().any(|&part| ptr::addr_eq(part, value)) {
            return Ok(());
        }
        let role = match self.options.ignores(path) {
            true => Role::Ignored,
            false => Role::ranked(path.rsplit('.').next().unwrap_or(path)).0,
        };
        let is_open =
            !matches!(role, Role::Ignored | Role::Credit | Role::Progress | Role::Variant);
        if is_open && !value.members().is_empty() && !values::is_about_cells(value) {
            return self.pass_over_members(path, value, used);
        }
        self.check(path, role, value)?;
        self.name(excerpt(path));
        Ok(())
    }

    /// As [`Ledger::pass_over`], for each member of the object at `path`, which may be empty.
    pub fn pass_over_members(
        &mut self,
        path: &str,
        object: &Json<'_>,
        used: &[&Json<'_>],
    ) -> Result<(), Invalid> {
        let is_left = |value: &Json| !used.iter().any(|&part| ptr::addr_eq(part, value));
        let dot = if path.is_empty() { "" } else { "." };
        let mut left = object.members().iter().filter(|(_, value)| is_left(value));
        left.try_for_each(|(key, value)| {
            self.pass_over(&format!("{}{dot}{key}", printable(path, 200)), value, used)
        })
    }

    /// Refuses an unused `value` that looks like a rule or a clue.
    pub fn check(&mut self, name: &str, role: Role, value: &Json<'_>) -> Result<(), Invalid> {
        if matches!(role, Role::Ignored | Role::Credit) {
            return Ok(());
        } else if value.is_off() {
            let is_lifted = value.text() == Some("false") && rules::names_plain_rule(name);
            return if is_lifted {
                self.refuse(name, format_args!("{} is off", excerpt(name)))
            } else {
                Ok(())
            };
        }
        let text = || value.text().map_or_else(|| value.to_string().into(), std::borrow::Cow::from);
        let said = |rule| format!("{rule}, as {} is {}", excerpt(name), excerpt(&text()));
        let rule = match role {
            Role::Variant => Some(excerpt(name)),
            _ if name.eq_ignore_ascii_case("x") && text() == "true" => Some(excerpt(name)),
            Role::Map | Role::Regions if values::are_boxes(value) => return Ok(()),
            Role::Map | Role::Regions if value.text().is_none_or(|map| map.len() >= 81) => {
                Some(format!("the regions in {}", excerpt(name)))
            }
            Role::Size => rules::in_size(&text()).map(said),
            Role::Kind => {
                rules::in_kind(&text(), name.to_lowercase().contains("variant")).map(said)
            }
            Role::Rules => rules::in_prose(&value.to_lines()),
            _ => rules::in_title(&value.to_lines()).map(said),
        };
        if let Some(rule) = rule {
            self.refuse(name, rule)
        } else if role != Role::Progress && values::holds_clues(value) {
            let role = if text().contains("cells") || value.text().is_some_and(holds_cells) {
                "--map cages="
            } else {
                "--map givens="
            };
            let (map, ignore) = (flag(role, name), flag("--ignore ", name));
            Err(invalid!(
                "{} looks like clues, and was not read; read it with {map} or, if it is no clue, add {ignore}",
                excerpt(name)
            ))
        } else {
            Ok(())
        }
    }
}

/// A flag that ends in a user's `name`, safe to paste into a shell.
fn flag(start: &str, name: &str) -> String {
    let name = printable(name, 80);
    format!("{start}{}", shlex::try_quote(&name).unwrap_or_default())
}
