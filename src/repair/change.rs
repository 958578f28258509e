//! One edit to a puzzle.

use std::fmt;

use crate::puzzle::Sign;
use crate::{Cage, Cell, CellSet, Draft};

/// One edit to a puzzle. It prints as an instruction: `give 5 at r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A cage gets another sum.
    Sum {
        /// The cage as it was.
        cage: Cage,
        /// Its new sum.
        sum: u32,
    },
    /// A given gets another digit.
    Digit {
        /// The given's cell.
        cell: Cell,
        /// The digit that was there.
        from: u8,
        /// The digit that is there now.
        to: u8,
    },
    /// A greater-than sign gives way to another in the same place.
    Sign {
        /// The sign that was there.
        from: Sign,
        /// The sign that is there now.
        to: Sign,
    },
    /// A cell that was dropped goes back into its cage. The sum stays.
    PutBack {
        /// The cell.
        cell: Cell,
        /// The cage as it was.
        cage: Cage,
    },
    /// A cell that was listed twice is taken out of a cage once. The sum stays.
    TakeOut {
        /// The cell.
        cell: Cell,
        /// The cage as it was.
        cage: Cage,
    },
    /// A mistyped cell gives way to the right one. The sum stays.
    Replace {
        /// The cage as it was.
        cage: Cage,
        /// The cell that was typed.
        wrong: Cell,
        /// The cell that was meant.
        right: Cell,
    },
    /// A cell that was in the wrong cage goes to the right one. Both sums stay.
    Transfer {
        /// The cell.
        cell: Cell,
        /// The cage that it leaves, as it was.
        from: Cage,
        /// The cage that it joins, as it was.
        to: Cage,
    },
    /// A cage becomes two.
    Split {
        /// The cage as it was.
        cage: Cage,
        /// The cages that it becomes.
        parts: [Cage; 2],
    },
    /// A cell joins a neighbouring cage, and its digit goes from one sum to the other.
    Move {
        /// The cell.
        cell: Cell,
        /// Its digit in the solution.
        digit: u8,
        /// The cage that it leaves, as it was; `None` if it was in no cage.
        from: Option<Cage>,
        /// The cage that it joins, as it was.
        to: Cage,
    },
    /// A given is added.
    Given {
        /// Its cell.
        cell: Cell,
        /// Its digit.
        digit: u8,
    },
}

impl Change {
    /// Edits `draft`. If a cage or sign that the change names is not in it, returns `false` and does nothing.
    pub fn apply(&self, draft: &mut Draft) -> bool {
        if !self.old_cages().all(|cage| draft.cages.contains(&cage)) {
            return false;
        }
        if let Self::Sign { from, to } = *self {
            if draft.variant.signs().all(|sign| sign != from) {
                return false;
            }
            let signs = draft.variant.signs().map(|sign| if sign == from { to } else { sign });
            draft.variant = draft.variant.with_signs(signs);
        }
        // Of two cages that a slip has made alike, one stays.
        for old in self.old_cages() {
            draft.cages.extract_if(.., |cage| *cage == old).next();
        }
        draft.cages.extend(self.new_cages().filter(|cage| !cage.cells.is_empty()));
        if let Self::Digit { cell, to: digit, .. } | Self::Given { cell, digit } = *self {
            draft.givens.set(cell, digit);
        }
        true
    }

    /// The cages that it changes, as they were.
    pub(super) fn old_cages(self) -> impl Iterator<Item = Cage> {
        let cages = match self {
            Self::Digit { .. } | Self::Given { .. } | Self::Sign { .. } => [None, None],
            Self::Sum { cage, .. }
            | Self::PutBack { cage, .. }
            | Self::TakeOut { cage, .. }
            | Self::Replace { cage, .. }
            | Self::Split { cage, .. } => [Some(cage), None],
            Self::Transfer { from, to, .. } => [Some(from), Some(to)],
            Self::Move { from, to, .. } => [from, Some(to)],
        };
        cages.into_iter().flatten()
    }

    /// The cages that take their place.
    pub(super) fn new_cages(self) -> impl Iterator<Item = Cage> {
        let cages = match self {
            Self::Digit { .. } | Self::Given { .. } | Self::Sign { .. } => [None, None],
            Self::Sum { cage, sum } => [Some(Cage { sum: Some(sum), ..cage }), None],
            Self::PutBack { cell, cage } => [Some(listing(cage, cell)), None],
            Self::TakeOut { cell, cage } => [Some(unlisting(cage, cell)), None],
            Self::Replace { cage, wrong, right } => {
                [Some(listing(unlisting(cage, wrong), right)), None]
            }
            Self::Transfer { cell, from, to } => {
                [Some(unlisting(from, cell)), Some(listing(to, cell))]
            }
            Self::Split { parts, .. } => parts.map(Some),
            Self::Move { cell, digit, from, to } => {
                [Some(with(to, cell, digit)), from.map(|from| without(from, cell, digit))]
            }
        };
        cages.into_iter().flatten()
    }

    /// The cells of the clues that it changes, before and after.
    pub(crate) fn cells(self) -> CellSet {
        if let Self::Digit { cell, .. } | Self::Given { cell, .. } = self {
            return CellSet::single(cell);
        } else if let Self::Sign { from, .. } = self {
            return from.named_cells();
        }
        self.old_cages().chain(self.new_cages()).fold(CellSet::NONE, |all, cage| all | cage.cells)
    }
}

/// `cage` with `cell` on its list, and the same sum.
fn listing(mut cage: Cage, cell: Cell) -> Cage {
    cage.list(cell);
    cage
}

/// `cage` with `cell` on its list once less, and the same sum.
fn unlisting(mut cage: Cage, cell: Cell) -> Cage {
    if cage.repeated.take_if(|repeated| *repeated == cell).is_none() {
        cage.cells.remove(cell);
    }
    cage
}

/// `cage` after it gains `cell`, which holds `digit`.
fn with(cage: Cage, cell: Cell, digit: u8) -> Cage {
    let sum = cage.sum.map(|sum| sum.saturating_add(digit.into()));
    Cage::new(sum, cage.cells | CellSet::single(cell))
}

/// `cage` after it loses `cell`, which holds `digit`.
fn without(cage: Cage, cell: Cell, digit: u8) -> Cage {
    let sum = cage.sum.map(|sum| sum.saturating_sub(digit.into()));
    Cage::new(sum, cage.cells - CellSet::single(cell))
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Sum { cage, sum } => write!(f, "change the sum of cage {cage} to {sum}"),
            Self::Digit { cell, from, to } => {
                write!(f, "change the given at {cell} from {from} to {to}")
            }
            Self::Sign { from, to } => write!(f, "change the sign {from} to {to}"),
            Self::PutBack { cell, cage } => write!(f, "put {cell} back into cage {cage}"),
            Self::TakeOut { cell, cage } => write!(f, "take {cell} out of cage {cage}"),
            Self::Replace { cage, wrong, right } => {
                write!(f, "change {wrong} to {right} in cage {cage}")
            }
            Self::Transfer { cell, from, to } => {
                write!(f, "take {cell} out of cage {from} and put it into cage {to}")
            }
            Self::Split { cage, parts: [first, second] } => {
                write!(f, "split cage {cage} into {first} and {second}")
            }
            Self::Move { cell, digit, from: Some(from), to } => {
                let (left, joined) = (without(from, cell, digit), with(to, cell, digit));
                write!(f, "move {cell} to the next cage, making {left} and {joined}")
            }
            Self::Move { cell, digit, from: None, to } => {
                write!(f, "move {cell} into a cage, making {}", with(to, cell, digit))
            }
            Self::Given { cell, digit } => write!(f, "give {digit} at {cell}"),
        }
    }
}

/// The changes that may be made to a puzzle with several solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowed {
    /// Split a cage in two.
    pub split: bool,
    /// Move a cell to a neighbouring cage.
    pub move_cell: bool,
    /// Add a given.
    pub given: bool,
}

impl Allowed {
    /// Every change.
    pub const ALL: Self = Self { split: true, move_cell: true, given: true };
    /// No change: a start for setting the fields.
    pub const NONE: Self = Self { split: false, move_cell: false, given: false };

    /// The changes that both allow.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            split: self.split && other.split,
            move_cell: self.move_cell && other.move_cell,
            given: self.given && other.given,
        }
    }
}

/// `draft` after `changes`.
pub(crate) fn changed(draft: &Draft, changes: &[Change]) -> Draft {
    let mut draft = draft.clone();
    for change in changes {
        change.apply(&mut draft);
    }
    draft
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{draft, puzzle};

    #[test]
    fn a_moved_cell_takes_its_digit_along() {
        let mut draft = draft("", "12:r1c1 r1c2 r1c3;9:r1c4 r1c5");
        let (from, to) = (Some(draft.cages[0]), draft.cages[1]);
        let change = Change::Move { cell: Cell::at(2), digit: 7, from, to };
        assert!(change.apply(&mut draft));
        assert!(!change.apply(&mut draft), "its cages are gone");
        assert_eq!(draft.validate().unwrap(), puzzle("", "5:r1c1 r1c2;16:r1c3 r1c4 r1c5"));
        assert_eq!(
            change.to_string(),
            "move r1c3 to the next cage, making 5:r1c1 r1c2 and 16:r1c3 r1c4 r1c5"
        );
    }
}
