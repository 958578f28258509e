//! Applying every rule until none removes a candidate.

use super::cages::{filter_cage, filter_distinct};
use super::model::{Constraint, Kind, Model};
use super::node::Node;
use super::sums::{filter_equation, filter_pair};
use super::watch::{self, MOST_CONSTRAINTS};
use crate::solver::bitset::houses;
use crate::solver::simd::Simd;
use crate::support::bits::bits;

/// What a node failed on.
pub(super) enum Conflict<'a> {
    House,
    Constraint(&'a Constraint),
}

/// Works in rounds: the houses, and then each constraint that reads a changed cell.
#[inline(always)]
pub(super) fn propagate<'a, S: Simd>(
    simd: S,
    model: &'a Model,
    node: &mut Node,
) -> Result<(), Conflict<'a>> {
    loop {
        let mut spots = node.candidates.load(simd);
        if !houses::filter(&mut spots) {
            return Err(Conflict::House);
        }
        node.candidates.store(&spots);
        let changes = watch::changes(&node.seen.load(simd), &spots);
        if !changes.any() {
            return Ok(());
        }
        node.seen.store(&spots);
        filter_all(simd, model, node, model.watch.readers(changes))?;
    }
}

#[inline(always)]
fn filter_all<'a, S: Simd>(
    simd: S,
    model: &'a Model,
    node: &mut Node,
    dirty: u128,
) -> Result<(), Conflict<'a>> {
    filter_kind(simd, model, node, dirty, Kind::Pair)?;
    filter_kind(simd, model, node, dirty, Kind::Cage3)?;
    filter_kind(simd, model, node, dirty, Kind::Equation)?;
    filter_kind(simd, model, node, dirty, Kind::Cage4)?;
    filter_kind(simd, model, node, dirty, Kind::Cage5)?;
    filter_kind(simd, model, node, dirty, Kind::LargeCage)?;
    filter_kind(simd, model, node, dirty, Kind::Distinct)
}

/// Inlined with `kind` a constant, this is one tight loop with its lengths unrolled.
#[inline(always)]
fn filter_kind<'a, S: Simd>(
    simd: S,
    model: &'a Model,
    node: &mut Node,
    dirty: u128,
    kind: Kind,
) -> Result<(), Conflict<'a>> {
    let (first, constraints) = model.of_kind(kind);
    let of_this_kind = ((1u128 << constraints.len()) - 1) as u64;
    for index in bits((dirty >> (first % MOST_CONSTRAINTS)) as u64 & of_this_kind) {
        let (constraint, number) = (&constraints[index], first + index);
        let len = kind.len_of(constraint);
        let holds = match kind {
            Kind::Pair => filter_pair(node, constraint),
            Kind::Cage3 | Kind::Cage4 | Kind::Cage5 | Kind::LargeCage => {
                filter_cage(simd, node, constraint, number, len)
            }
            Kind::Equation => filter_equation(node, constraint),
            Kind::Distinct => filter_distinct(node, constraint),
        };
        if !holds {
            return Err(Conflict::Constraint(constraint));
        }
    }
    Ok(())
}
