//! Which lanes of a round have failed.

use crate::solver::simd::{Bytes, Simd};

/// The lanes that have failed, and on what.
#[derive(Clone, Copy)]
pub(super) struct Failures<S: Simd> {
    pub failed: Bytes<S>,
    /// As in `Report`.
    pub culprit: Bytes<S>,
    /// The place in `Model::scopes` of the next constraint.
    pub next: Bytes<S>,
}

impl<S: Simd> Failures<S> {
    /// Takes the lanes in which the next constraint of `Model::scopes` fails.
    #[inline(always)]
    pub(super) fn note(&mut self, failed: Bytes<S>) {
        self.culprit &= self.next | self.failed | !failed;
        self.failed |= failed;
        self.next = self.next + failed.all(1);
    }
}
