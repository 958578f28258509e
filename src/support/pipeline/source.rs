//! Where batches come from.

use std::time::Duration;

/// Items that workers pick out by index.
pub(crate) trait Batch: Send + Sync {
    fn len(&self) -> usize;
}

impl<I: Send + Sync> Batch for Vec<I> {
    fn len(&self) -> usize {
        self.len()
    }
}

/// What a source has to give.
pub(crate) enum Supply<B> {
    Batch(B),
    /// Nothing yet; ask again.
    Pending,
    End,
}

/// A serial supply of batches, which fails with `E`.
pub(crate) trait Source<E>: Send {
    type Batch: Batch;

    /// The next batch. A source that depends on another program waits no longer than `patience`.
    fn next(&mut self, patience: Duration) -> Result<Supply<Self::Batch>, E>;

    /// An estimate of how many items there are in all.
    fn expected(&self) -> Option<u64>;

    /// Whether another program supplies the items, and may wait for their results.
    fn is_live(&self) -> bool {
        false
    }
}

/// The items of an iterator, in batches that start small so that a few items reach every worker.
pub(crate) struct Items<I> {
    items: I,
    batch_size: usize,
    expected: Option<u64>,
}

impl<I: Iterator> Items<I> {
    const LARGEST_BATCH: usize = 256;

    pub(crate) fn new(items: I) -> Self {
        let expected = items.size_hint().1.map(|count| count as u64);
        Self { items, batch_size: 0, expected }
    }
}

impl<I: Iterator<Item: Send + Sync> + Send, E> Source<E> for Items<I> {
    type Batch = Vec<I::Item>;

    fn next(&mut self, _patience: Duration) -> Result<Supply<Self::Batch>, E> {
        self.batch_size = (self.batch_size + 1).min(Self::LARGEST_BATCH);
        let batch: Vec<_> = self.items.by_ref().take(self.batch_size).collect();
        Ok(if batch.is_empty() { Supply::End } else { Supply::Batch(batch) })
    }

    fn expected(&self) -> Option<u64> {
        self.expected
    }
}
