//! Catching a misspelt name among the columns to keep.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Batch, BatchError};
use crate::format::{Feed, Record};

/// The columns that a batch keeps, and whether a record has had each.
pub(super) struct KeptColumns<'a> {
    batch: &'a Batch,
    are_seen: Vec<AtomicBool>,
    /// Whether the files have been searched, which a run that has no row never asks for.
    is_checked: AtomicBool,
}

impl<'a> KeptColumns<'a> {
    pub(super) fn new(batch: &'a Batch) -> Self {
        let are_seen = batch.kept_columns.iter().map(|_| AtomicBool::new(false)).collect();
        Self { batch, are_seen, is_checked: AtomicBool::new(false) }
    }

    fn each(&self) -> impl Iterator<Item = (&String, &AtomicBool)> {
        self.batch.kept_columns.iter().zip(&self.are_seen)
    }

    #[inline]
    pub(super) fn look_in(&self, record: &Record) {
        for (name, is_seen) in self.each() {
            if !is_seen.load(Ordering::Relaxed) && record.column(name).is_some() {
                is_seen.store(true, Ordering::Relaxed);
            }
        }
    }

    /// Fails if it is already sure that one is nowhere in `feed`.
    pub(super) fn check_early(&self, feed: &Feed) -> Result<(), BatchError> {
        if self.are_seen.is_empty() {
            return Ok(());
        }
        let is_cancelled = || self.batch.pipeline.is_cancelled();
        let missing = feed.missing_columns(&self.batch.kept_columns, is_cancelled);
        let found = self.each().filter(|(name, _)| !missing.contains(name));
        found.for_each(|(_, is_seen)| is_seen.store(true, Ordering::Relaxed));
        self.is_checked.store(true, Ordering::Relaxed);
        if feed.may_gain_columns() { Ok(()) } else { self.check_at_end() }
    }

    /// Fails if one has not come, in a run that was checked early.
    pub(super) fn check_at_end(&self) -> Result<(), BatchError> {
        let unseen = self.each().find(|(_, is_seen)| !is_seen.load(Ordering::Relaxed));
        let unseen = unseen.filter(|_| self.is_checked.load(Ordering::Relaxed));
        unseen.map_or(Ok(()), |(name, _)| Err(BatchError::NoColumn(name.clone())))
    }
}
