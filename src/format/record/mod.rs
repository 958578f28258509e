//! One puzzle of an input, with what was written beside it.

pub(super) mod note;
pub(super) mod options;
pub(super) mod origin;
pub(super) mod parsed;
mod pass_over;
pub(super) mod role;
pub(super) mod rules_text;
mod seen;
pub(super) mod stated;
pub(super) mod table;
pub(super) mod unused;
pub(super) mod words;

use std::borrow::Cow;

use super::syntax::csv::push_csv_text;
use super::syntax::json::Json;
use super::syntax::{grid, values};
use super::{Format, Invalid, Note};
use crate::{Cage, Cell, Draft, Grid, Puzzle, Variant};
use origin::Origin;
use origin::Slot;
use role::Role;
use table::Table;

/// One puzzle of an input, or the reason why it is none, with what was written beside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// Its place among the records of its input, from 1.
    pub number: u64,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The id that the input gives it; see [`Record::id`].
    pub id: Option<Cow<'a, str>>,
    /// A remark, such as a grade; often empty.
    pub label: Cow<'a, str>,
    /// The solution that the input states, which nobody has checked.
    pub solution: Option<Grid>,
    /// The puzzle.
    pub puzzle: Result<Puzzle, Invalid>,
    pub(crate) bad_solution: Option<Box<BadSolution>>,
    pub(crate) raw: Cow<'a, str>,
    /// The table of which `raw` is a row. Its other columns are split off only on demand.
    pub(crate) table: Option<&'a Table>,
    pub(crate) columns: Vec<Column>,
    /// What became of the lines and keys around it.
    pub(crate) outer_notes: Cow<'a, [Note]>,
    /// `None` for a clean line or row, of which there is nothing to tell.
    pub(crate) origin: Option<Box<Origin>>,
}

/// A stated solution that is no grid.
#[derive(Clone, Debug)]
pub(crate) struct BadSolution {
    pub text: String,
    fault: String,
}

/// The name, role and value of something beside a puzzle.
pub(crate) type Column = (String, Role, String);

/// Whether every written row has a column called `name`. An extra one of that name gains `input_`.
pub(crate) fn is_own_column(name: &str) -> bool {
    ["id", "givens", "cages", "label", "solution"].iter().any(|own| name.eq_ignore_ascii_case(own))
}

impl<'a> Record<'a> {
    /// A record of `puzzle` alone, numbered 1.
    #[inline]
    pub fn new(puzzle: Puzzle) -> Self {
        Self::of(Ok(puzzle))
    }

    /// The record of a puzzle that is not yet validated.
    #[inline]
    pub(crate) fn of_clues(givens: Grid, cages: Vec<Cage>) -> Self {
        Self::of(Puzzle::new(givens, cages).map_err(Invalid::from))
    }

    #[inline]
    pub(crate) fn of(puzzle: Result<Puzzle, Invalid>) -> Self {
        Self {
            number: 1,
            line: 1,
            id: None,
            label: Cow::Borrowed(""),
            solution: None,
            puzzle,
            bad_solution: None,
            raw: Cow::Borrowed(""),
            table: None,
            columns: Vec::new(),
            outer_notes: Cow::Borrowed(&[]),
            origin: None,
        }
    }

    /// The variant of the puzzle, even if that has faults.
    #[inline]
    pub(crate) fn variant(&self) -> &Variant {
        match &self.puzzle {
            Ok(puzzle) => puzzle.variant(),
            Err(invalid) => invalid.draft().map_or(&Variant::PLAIN, Draft::variant),
        }
    }

    /// The id that the input gives it, or else its number.
    pub fn id(&self) -> Cow<'_, str> {
        self.id.as_deref().map_or_else(|| self.number.to_string().into(), Cow::Borrowed)
    }

    /// Appends [`Record::id`] as a CSV field.
    #[inline]
    pub(crate) fn push_id(&self, out: &mut Vec<u8>) {
        match &self.id {
            Some(id) => push_csv_text(out, id),
            None => out.extend_from_slice(itoa::Buffer::new().format(self.number).as_bytes()),
        }
    }

    /// Why the stated solution could not be read, if there is one and it is no grid.
    pub fn solution_fault(&self) -> Option<&str> {
        self.bad_solution.as_ref().map(|bad| bad.fault.as_str())
    }

    /// The text from which the record was read.
    pub fn raw(&self) -> &str {
        &self.raw
    }

    /// The notation in which the puzzle was written; the innermost, where one holds another.
    pub fn notation(&self) -> Format {
        let clean = if self.table.is_some() { Format::Csv } else { Format::Lines };
        self.origin.as_ref().map_or(clean, |origin| origin.notation)
    }

    /// The columns, keys and titles that had no part in the puzzle or were taken on a guess, in
    /// a sentence; empty if there are none.
    pub fn passed_over(&self) -> String {
        Note::sentence(self.notes().filter(|note| !matches!(note, Note::Aside(_))))
    }

    /// What there is in how it was read that may explain a verdict other than `unique`, in a
    /// sentence; empty if nothing.
    pub(crate) fn suspects(&self) -> String {
        let mut named = words::rules_in(&self.label, false).into_iter();
        let word = named.find(|word| !words::is_rule_of(word, self.variant()));
        let label = word.map(|word| Note::Suspect(format!("`{word}` in the label")));
        Note::sentence(self.notes().filter(|note| note.bears_on_verdict()).chain(&label))
    }

    /// Whether there may be anything in [`Record::suspects`] or [`Record::other_readings`].
    #[inline]
    pub(crate) fn has_doubts(&self) -> bool {
        self.origin.is_some()
            || self.solution.is_some()
            || !self.label.is_empty()
            || self.outer_notes.iter().any(Note::bears_on_verdict)
    }

    /// What became of all that is in and around it.
    pub(crate) fn notes(&self) -> impl Iterator<Item = &Note> {
        self.outer_notes.iter().chain(self.own_notes())
    }

    /// Those of the notes that it does not share with the records around it.
    #[inline]
    pub(crate) fn own_notes(&self) -> &[Note] {
        self.origin.as_ref().map_or(&[], |origin| &origin.notes)
    }

    /// The value of `--cells` that it was read by, where the notation leaves that open.
    pub(crate) fn numbering(&self) -> Option<String> {
        Some(self.origin.as_ref()?.numbering.as_ref()?.cells.to_string())
    }

    /// The flags under which it may be meant as another puzzle, each with that puzzle: another
    /// numbering of its cells, or a rule that its label names or its stated solution obeys.
    pub(crate) fn other_readings(&self) -> Vec<(String, Puzzle)> {
        let Some(draft) = self.draft() else { return Vec::new() };
        let mut drafts = Vec::new();
        if let Some(numbering) = self.origin.as_ref().and_then(|origin| origin.numbering.as_ref()) {
            let turned = |cage: &Cage| {
                let cells = cage.cells.iter().filter_map(|it| Cell::new(it.column(), it.row()));
                Cage { cells: cells.collect(), ..*cage }
            };
            let turned =
                numbering.turned.map(|cells| (cells, draft.cages.iter().map(turned).collect()));
            for (cells, cages) in turned.into_iter().chain(numbering.rivals.iter().cloned()) {
                drafts.push((format!("--cells {cells}"), Draft { cages, ..draft.clone() }));
            }
        }
        let named = words::rules_in(&self.label, false);
        for rule in words::ADDABLE_RULES.into_iter().filter(|_| draft.variant.is_plain()) {
            let is_named = named.iter().any(|word| words::switched_on_by(word) == Some(rule));
            if (is_named || self.solution.is_some())
                && let Ok(variant) = rule.parse::<Variant>()
                && self.solution.is_none_or(|solution| variant.is_filled_by(&solution))
            {
                drafts.push((format!("--variant {rule}"), Draft { variant, ..draft.clone() }));
            }
        }
        drafts
            .into_iter()
            .filter_map(|(flag, draft)| Some((flag, draft.validate().ok()?)))
            .collect()
    }

    /// The puzzle as written, if all of it could be read.
    pub(crate) fn draft(&self) -> Option<Draft> {
        match &self.puzzle {
            Ok(puzzle) => Some(puzzle.clone().into()),
            Err(invalid) => invalid.draft().cloned(),
        }
    }

    /// The value of the CSV column or JSON field `name`, in any letter case. It may also be a
    /// dotted path of keys, in the record or around its collection, or a link's `author` or `title`.
    pub fn column(&self, name: &str) -> Option<Cow<'_, str>> {
        let name = name.trim();
        let find =
            |name: &str| self.all_columns().find(|column| column.0.eq_ignore_ascii_case(name));
        let renamed = || is_own_column(name).then(|| find(&format!("input_{name}")))?;
        let column = find(name).or_else(renamed).map(|column| column.2);
        column.or_else(|| self.nested(name).map(Cow::Owned))
    }

    /// What the keys of `path` lead to: from a column, from the record's JSON or from its wrapper.
    fn nested(&self, path: &str) -> Option<String> {
        let in_column = || {
            let (name, rest) = path.split_once('.')?;
            let column = self.all_columns().find(|column| column.0.eq_ignore_ascii_case(name))?;
            Json::parse(&column.2).ok()?.select(rest)
        };
        let in_record = || {
            let json = self.json()?;
            let is_keyed = self.slot().is_some_and(|slot| slot.is_keyed());
            json.members().first().filter(|_| is_keyed).map_or(&json, |it| &it.1).select(path)
        };
        let in_wrapper = || Json::parse(&self.slot()?.wrapper.text).ok()?.select(path);
        in_column().or_else(in_record).or_else(in_wrapper)
    }

    /// [`Record::column`] for each of `names`, empty for one that it lacks.
    pub(crate) fn values(&self, names: &[String]) -> Vec<Cow<'_, str>> {
        let columns: Vec<_> =
            if names.is_empty() { Vec::new() } else { self.all_columns().collect() };
        // The names are mostly in the order of the columns.
        let mut last = 0;
        let mut value = |name: &String| {
            let mut places = (last..columns.len()).chain(0..last);
            last = places.find(|&at| columns[at].0.eq_ignore_ascii_case(name))?;
            Some(columns[last].2.clone())
        };
        names.iter().map(|name| value(name).unwrap_or_default()).collect()
    }

    /// The names and values of the columns other than the id, puzzle, label and solution. A `title`
    /// is among them even where it serves as the id, so that it is one column whatever its source.
    pub fn extra_columns(&self) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let is_extra = |name: &str, role: Role| {
            role.is_extra() || role == Role::Id && name.eq_ignore_ascii_case("title")
        };
        let has_extras = |table: &Table| {
            table.names.iter().zip(&table.roles).any(|(it, &role)| is_extra(it, role))
        };
        if self.columns.is_empty() && !self.table.is_some_and(has_extras) {
            return Vec::new();
        }
        let extras = self.all_columns().filter(|(name, role, _)| is_extra(name, *role));
        extras.map(|(name, _, value)| (name, value)).collect()
    }

    /// Adds an extra column, or replaces its value.
    pub fn set_column(&mut self, name: &str, value: impl Into<String>) {
        self.detach();
        match self.columns.iter_mut().find(|column| column.0.eq_ignore_ascii_case(name)) {
            Some(column) => column.2 = value.into(),
            None => self.columns.push((name.to_owned(), Role::Extra, value.into())),
        }
    }

    /// The same record, borrowing nothing.
    pub fn into_owned(mut self) -> Record<'static> {
        self.detach();
        Record {
            number: self.number,
            line: self.line,
            id: self.id.map(|id| id.into_owned().into()),
            label: self.label.into_owned().into(),
            solution: self.solution,
            puzzle: self.puzzle,
            bad_solution: self.bad_solution,
            raw: self.raw.into_owned().into(),
            table: None,
            columns: self.columns,
            outer_notes: self.outer_notes.into_owned().into(),
            origin: self.origin,
        }
    }

    /// What the input had for the givens and the cages, if with the other columns that is all of
    /// it; or else all of its text.
    pub(crate) fn puzzle_fields(&self) -> [Cow<'_, str>; 2] {
        let is_all_in_columns = self.table.is_some_and(|table| {
            let mut parts = table.roles.iter().filter(|role| !role.is_extra()).collect::<Vec<_>>();
            for role in [Role::Id, Role::Givens, Role::Cages, Role::Label, Role::Solution] {
                parts.iter().position(|&&part| part == role).map(|at| parts.swap_remove(at));
            }
            parts.is_empty() && table.split(&self.raw).is_ok_and(|row| row.len() <= table.width())
        });
        let field = |role| Some(self.all_columns().find(|column| column.1 == role)?.2);
        match [Role::Givens, Role::Cages].map(|role| field(role).unwrap_or_default()) {
            fields if is_all_in_columns && fields.iter().any(|it| !it.is_empty()) => fields,
            _ => [self.raw().into(), "".into()],
        }
    }

    fn all_columns(&self) -> impl Iterator<Item = (Cow<'_, str>, Role, Cow<'_, str>)> {
        let own = self.columns.iter().map(|(name, role, value)| (name.into(), *role, value.into()));
        self.table.into_iter().flat_map(|table| table.columns(&self.raw)).chain(own)
    }

    fn detach(&mut self) {
        if let Some(table) = self.table.take() {
            let columns = table.columns(&self.raw);
            let owned = columns.map(|(name, role, value)| (name.into(), role, value.into()));
            self.columns.splice(..0, owned);
            self.origin.get_or_insert_default();
        }
    }

    /// Takes `text` as the stated solution. If it is no grid, that is a [`Record::solution_fault`].
    pub fn state_solution(&mut self, text: &str) {
        if grid::is_missing(text) {
            self.solution = None;
            return;
        }
        match grid::parse_sized(text, Some(self.variant().size())) {
            Ok((solution, _)) => self.solution = Some(solution),
            Err(fault) => {
                let bad = BadSolution { text: text.to_owned(), fault: fault.to_string() };
                self.bad_solution = Some(Box::new(bad));
            }
        }
    }
}

impl From<Invalid> for Record<'_> {
    fn from(invalid: Invalid) -> Self {
        Self::of(Err(invalid))
    }
}

impl Record<'_> {
    /// The JSON from which it was read, if it was.
    pub(crate) fn json(&self) -> Option<Json<'_>> {
        self.origin.as_ref().filter(|origin| origin.is_json)?;
        Json::parse(self.raw()).ok()
    }

    /// Where it stood in a collection of JSON.
    pub(crate) fn slot(&self) -> Option<&Slot> {
        self.origin.as_ref()?.slot.as_ref()
    }

    /// The keys that were read as `role`, at any depth.
    pub(crate) fn keys_of(&self, role: Role) -> impl Iterator<Item = &str> {
        self.own_notes().iter().filter_map(move |note| match note {
            Note::Read(read, key) | Note::Guessed(read, key) if *read == role => Some(&**key),
            _ => None,
        })
    }

    /// The cell that `value` would be in one of its cages.
    pub(crate) fn cell_of(&self, value: &Json<'_>) -> Option<Cell> {
        let numbering = self.origin.as_ref()?.numbering.as_ref()?;
        numbering.cells.cell(values::place(value)?, numbering.side)
    }
}
