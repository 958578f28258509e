//! A record in the shape in which it came.

use super::cages::CageList;
use super::counts::{Tally, recount};
use super::value::Value;
use crate::format::{Json, ReadOptions, Record, Role};
use crate::repair::Allowed;
use crate::{Draft, Grid, Puzzle, Variant};

/// The JSON of a record, as it is being brought up to date.
pub(super) struct Own<'a> {
    value: Value,
    record: &'a Record<'a>,
    options: &'a ReadOptions,
    /// The puzzle that the JSON held.
    old: Option<Draft>,
}

impl<'a> Own<'a> {
    pub fn new(json: &Json<'_>, record: &'a Record<'a>, options: &'a ReadOptions) -> Self {
        Self { value: Value::of(json), record, options, old: json.draft(record.slot(), options) }
    }

    /// The changes for which the shape has a place.
    pub fn room(mut self) -> Allowed {
        let Some(old) = self.old.clone() else { return Allowed::ALL };
        let has_cages = self.set_cages(&old.cages, String::new()).is_some();
        let given = self.set_givens(&old.givens, old.variant()).is_some();
        Allowed { split: has_cages, move_cell: has_cages, given }
    }

    /// With the record's puzzle and solution, and the `added` members. `None` if a reader would
    /// not find that very puzzle in it.
    pub fn updated(mut self, added: Vec<(&str, Value)>) -> Option<Value> {
        let Ok(puzzle) = &self.record.puzzle else { return Some(self.value) };
        let old = self.old.clone()?;
        if old.givens != *puzzle.givens() {
            self.set_givens(puzzle.givens(), puzzle.variant())?;
        }
        let is_kept = |cage| old.cages.contains(cage);
        if old.cages.len() != puzzle.cages().len()
            || !puzzle.cages().iter().all(is_kept)
            || old.variant() != puzzle.variant()
        {
            self.set_cages(puzzle.cages(), puzzle.cages_text())?;
        }
        let tally = |nouns: &str, [old, new]: [usize; 2]| Tally {
            nouns: nouns.to_owned(),
            old: old as u64,
            new: new as u64,
        };
        let cages = tally("cage", [old.cages.len(), puzzle.cages().len()]);
        let cages = self.record.keys_of(Role::Cages).fold(cages, Tally::named);
        let givens = [&old.givens, puzzle.givens()].map(|grid| grid.filled().len());
        if cages.old != cages.new || givens[0] != givens[1] {
            recount(self.home(), &[cages, tally("given clue", givens)]);
        }
        if let Some(solution) = &self.record.solution {
            self.set_solution(solution, puzzle);
        }
        added.into_iter().for_each(|(key, value)| self.home().set(key, value));
        let read = self.value.json().draft(self.record.slot(), self.options)?.validate().ok()?;
        (read == *puzzle).then_some(self.value)
    }

    /// The member that was read as `role`, or that has its plain name and was empty.
    fn member(&mut self, role: Role) -> Option<&mut Value> {
        let (word, mut keys) = (role.word(), Vec::from_iter(self.record.keys_of(role)));
        let is_blank = |value: &mut Value| value.json().is_off();
        if self.value.find(&keys).is_none() && self.value.find(&[&word]).is_some_and(is_blank) {
            keys = vec![&word];
        }
        match &mut self.value {
            object @ Value::Object(_) => object.find(&keys),
            alone => (role != Role::Solution).then_some(alone),
        }
    }

    /// The object that takes new members: the one under the name, where a puzzle has one for a key.
    fn home(&mut self) -> &mut Value {
        let is_named = self.record.slot().is_some_and(|slot| slot.is_keyed());
        match (is_named, &mut self.value) {
            (true, Value::Object(members)) => &mut members[0].1,
            (_, value) => value,
        }
    }

    fn set_givens(&mut self, givens: &Grid, variant: &Variant) -> Option<()> {
        match self.member(Role::Givens)? {
            Value::Text(text) if text.is_empty() => *text = variant.grid_text(givens),
            board => fill(board, givens, variant)?,
        }
        Some(())
    }

    /// `text` is the same as `cages`, as the puzzle CSV has them.
    fn set_cages(&mut self, cages: &[crate::Cage], text: String) -> Option<()> {
        let (old, record) = (self.old.as_ref()?.cages.clone(), self.record);
        let list = self.member(Role::Cages)?;
        *list = match list {
            Value::Text(field) if field.contains(":r") => Value::Text(text),
            Value::List(items) => CageList::new(items, &old, record)?.with(cages)?,
            _ => return None,
        };
        Some(())
    }

    /// Writes it as the old solution was written, or else as the givens are, or else as a string.
    fn set_solution(&mut self, solution: &Grid, puzzle: &Puzzle) {
        let filled = [Role::Solution, Role::Givens].into_iter().find_map(|role| {
            let mut board = self.member(role)?.clone();
            fill(&mut board, solution, puzzle.variant()).map(|()| board)
        });
        let filled = filled.unwrap_or_else(|| Value::Text(solution.solution_text()));
        // A key of that name may hold something else of the owner's.
        let is_taken = self.home().json().get(&["solution"]) != &Json::Null;
        match self.member(Role::Solution) {
            Some(stated) => *stated = filled,
            None => self.home().set(if is_taken { "solution_grid" } else { "solution" }, filled),
        }
    }
}

/// Writes `grid` over a board: a string, rows of strings, or lists of cells. What is between the
/// cells stays, and so do the blanks that stay blank. `None` if `board` is none of those.
fn fill(board: &mut Value, grid: &Grid, variant: &Variant) -> Option<()> {
    let mut digits = variant.cells().iter().map(|cell| grid.get(cell));
    let mut leaves = board.leaves();
    if leaves.len() == variant.cells().len() {
        let is_text = leaves.iter().any(|leaf| matches!(leaf, Value::Text(_)));
        let is_number = leaves.iter().any(|leaf| matches!(leaf, Value::Bare(_)));
        for (leaf, digit) in leaves.iter_mut().zip(digits) {
            let old = leaf.number().filter(|&old| old > 0);
            match digit.unwrap_or(0) {
                _ if matches!(leaf, Value::Object(_)) => return None,
                _ if old == digit.map(u32::from) => {}
                digit if is_text && !is_number => **leaf = Value::text(digit),
                digit => **leaf = Value::bare(digit),
            }
        }
        return Some(());
    }
    for leaf in leaves {
        let (Value::Text(text) | Value::Bare(text)) = leaf else { return None };
        let cell = |old: char| match old {
            '0'..='9' | '.' | '_' | '*' | '-' => Some(match digits.next()? {
                Some(digit) => char::from(b'0' + digit),
                None if old.is_ascii_digit() => '0',
                None => old,
            }),
            _ => (!old.is_alphabetic()).then_some(old),
        };
        *text = text.chars().map(cell).collect::<Option<_>>()?;
    }
    digits.next().is_none().then_some(())
}
