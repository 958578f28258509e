//! Why a puzzle is not unique, in words.

use super::verdict::NoVerdict;
use super::{Conflict, Limits, Status, Strategy, Verdict};
use crate::{CellSet, Grid, Puzzle, Variant};

/// The reason of a report for a conflict that would take long to narrow down.
const UNNAMED_CONFLICT: &str = "no grid fits all the clues; `check` names those in conflict";

impl Verdict<'_> {
    /// Why the puzzle is not unique, where that is known; otherwise empty.
    pub fn reason(&self) -> String {
        let mut reason = String::new();
        self.push_reason(&mut reason);
        reason
    }

    /// Appends [`Verdict::reason`].
    #[inline]
    pub(crate) fn push_reason(&self, text: &mut String) {
        match self.status() {
            Status::Error => text.extend(self.no_verdict.map(NoVerdict::reason)),
            Status::Multiple => {
                text.push_str("two solutions differ at");
                // `Display` would take as long as the search.
                let digit = |index: usize| &"123456789"[index..=index];
                for cell in self.differences().iter() {
                    text.push_str(" r");
                    text.push_str(digit(cell.row()));
                    text.push('c');
                    text.push_str(digit(cell.column()));
                }
            }
            Status::Unsolvable => {
                let houses = || houses_clash(self.puzzle.variant()).map(|it| it.to_string());
                let clues = || Conflict::at_a_glance(self.puzzle).map(|it| it.to_string());
                let why = self.puzzle.plain_contradiction().or_else(houses).or_else(clues);
                text.push_str(why.as_deref().unwrap_or(UNNAMED_CONFLICT));
            }
            _ => {}
        }
    }
}

/// Why `puzzle` has no solution, and the cells at fault. Unlike [`Verdict::reason`], it takes the
/// time that `limits` allow to narrow the conflict down, and tells it in a player's words.
pub(crate) fn why_unsolvable(puzzle: &Puzzle, limits: &Limits) -> (String, CellSet) {
    let (variant, plain) = (puzzle.variant(), puzzle.plain_contradiction());
    let clash = plain.is_none().then(|| houses_clash(variant)).flatten();
    let conflict = clash.unwrap_or_else(|| Conflict::find(puzzle, limits));
    let text = match plain {
        None => conflict.in_words(),
        // Every other plain contradiction names its clues.
        Some(why) if variant.wrong_total(puzzle.cages(), variant.cells()).is_some() => {
            format!("{why}; {}", conflict.in_words())
        }
        Some(why) => why,
    };
    (text, conflict.cells())
}

/// The conflict of no clues, if a short search shows that no grid at all fits `variant`.
fn houses_clash(variant: &Variant) -> Option<Conflict> {
    let variant = variant.with_signs([]);
    if variant.is_plain() {
        return None;
    }
    // Without signs the digits can be renamed, so any first row will do.
    let mut first_row = Grid::EMPTY;
    variant.cells().iter().zip(variant.digits().iter()).for_each(|(c, d)| first_row.set(c, d));
    let bare = variant.draft(first_row, Vec::new()).validate().ok()?;
    let limits = Limits::default().with_max_solutions(1).with_max_guesses(20_000);
    let status = Strategy::Bitset.solver().solve(&bare, &limits).status();
    (status == Status::Unsolvable).then(Conflict::default)
}
