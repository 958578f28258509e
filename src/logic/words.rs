//! Phrases that the explanations share.

use std::fmt::Display;

use super::board::{Board, Effect, Marks};
use crate::CellSet;
use crate::puzzle::combos::Digits;
use crate::support::text::list;
pub(super) use crate::support::text::{and, by_count, grouped, or};

/// Like [`and`], for clauses that may hold lists of their own.
pub(super) fn clauses(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    if items.iter().any(|item| item.contains(',') || item.contains(" and ")) {
        items.join("; ")
    } else if items.iter().any(|item| item.contains(" or ")) {
        list(items, ", and ")
    } else {
        and(items)
    }
}

pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `text` with its first letter in upper case.
pub(super) fn capital(text: impl Display) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// `1+8 or 2+7`.
pub(super) fn combinations(sets: impl IntoIterator<Item = Digits>) -> String {
    or(sets.into_iter().map(|set| joined(set.iter(), "+")))
}

/// `1, 2 or 4`, and `3 to 7` for a long run.
pub(super) fn one_of(digits: Digits) -> String {
    match (digits.first(), digits.last()) {
        (Some(low), Some(high)) if digits.len() > 3 && usize::from(high - low) < digits.len() => {
            format!("{low} to {high}")
        }
        _ => or(digits.iter()),
    }
}

/// `r1c1 is 1 or 2 and r1c2 is not 5`: what each cell keeps or else what it lacks, as is shorter.
pub(super) fn states(cells: CellSet, split: impl Fn(crate::Cell) -> (Digits, Digits)) -> String {
    let phrases = cells.iter().map(|cell| {
        let (kept, lost) = split(cell);
        let keeps = (1..=2).contains(&kept.len()) || one_of(kept).len() <= one_of(lost).len();
        let phrase =
            if keeps && !kept.is_empty() { one_of(kept) } else { format!("not {}", one_of(lost)) };
        (phrase, cell)
    });
    clauses(grouped(phrases).into_iter().map(|(phrase, cells)| {
        format!("{} {} {phrase}", and(&cells), by_count(cells.len(), "is", "are"))
    }))
}

/// What `effect` does, cell by cell.
pub(super) fn outcome(board: &Board, effect: &Effect) -> String {
    match effect {
        Effect::Place(cell, digit) => format!("{cell} is {digit}"),
        Effect::Remove(marks) => states(marks.cells(), |cell| {
            let lost = marks.at(cell);
            (board.candidates(cell) - lost, lost)
        }),
        Effect::Impossible => String::new(),
    }
}

/// The candidates that `effect` removes.
pub(super) fn removed(effect: &Effect) -> Marks {
    match effect {
        Effect::Remove(marks) => *marks,
        _ => Marks::default(),
    }
}

/// `r1c4 and r1c5 cannot be 5`, for an effect that is about a few digits.
pub(super) fn ruled_out(effect: &Effect) -> String {
    let marks = removed(effect);
    format!("{} cannot be {}", and(marks.cells().iter()), or(marks.digits().iter()))
}

/// `, counting a knight's move`, or nothing if a step uses none of the `moves`.
pub(super) fn by_moves(moves: &[crate::puzzle::ChessMove]) -> String {
    if moves.is_empty() { String::new() } else { format!(", counting {}", and(moves)) }
}
