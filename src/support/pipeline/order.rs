//! Putting results back in input order.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::lock;

/// How many bytes of results may wait behind a slow item.
const RUN_AHEAD: usize = 32 << 20;

/// How many may wait, for each worker, while the sink is what holds them up.
const SINK_BACKLOG: usize = 256 << 10;

/// The results of consecutive items.
pub(super) struct Piece<T> {
    /// The position in the run of the first.
    first: u64,
    /// Each value, and where its text ends.
    values: Vec<(T, usize)>,
    text: Vec<u8>,
}

impl<T> Piece<T> {
    pub(super) fn new() -> Self {
        Self { first: 0, values: Vec::new(), text: Vec::new() }
    }

    /// The position of the first result, if there is one.
    pub(super) fn first(&self) -> Option<u64> {
        (!self.values.is_empty()).then_some(self.first)
    }

    fn end(&self) -> u64 {
        self.first + self.values.len() as u64
    }

    /// Adds the result at `position`. If that leaves a gap, the earlier results are given back.
    #[inline]
    pub(super) fn push(&mut self, position: u64, value: T, text: &[u8]) -> Option<Self> {
        let mut earlier = None;
        if position != self.end() {
            earlier = self.take();
            self.first = position;
        }
        self.text.extend_from_slice(text);
        self.values.push((value, self.text.len()));
        earlier
    }

    /// Moves the results into a piece with no spare capacity; this one keeps its buffers.
    pub(super) fn take(&mut self) -> Option<Self> {
        let first = self.first()?;
        self.first = self.end();
        let mut values = Vec::with_capacity(self.values.len());
        values.append(&mut self.values);
        let text = self.text.clone();
        self.text.clear();
        Some(Self { first, values, text })
    }

    /// Calls `each` with every value and its text, for as long as it returns true.
    pub(super) fn all(self, mut each: impl FnMut(T, &[u8]) -> bool) -> bool {
        let mut start = 0;
        self.values
            .into_iter()
            .all(|(value, end)| each(value, &self.text[std::mem::replace(&mut start, end)..end]))
    }

    /// The bytes that holding the piece costs, with an allowance for the allocator and the map.
    fn weight(&self) -> usize {
        self.text.len() + size_of_val(self.values.as_slice()) + 3 * size_of::<Self>()
    }
}

struct State<T> {
    waiting: BTreeMap<u64, Piece<T>>,
    weight: usize,
    /// The position of the result that is due.
    due: u64,
    is_delivering: bool,
}

/// The pieces that wait for their turn.
pub(super) struct Order<T> {
    state: Mutex<State<T>>,
    sink_backlog: usize,
}

impl<T> Order<T> {
    pub(super) fn new(threads: usize) -> Self {
        let state = State { waiting: BTreeMap::new(), weight: 0, due: 0, is_delivering: false };
        Self { state: Mutex::new(state), sink_backlog: (threads * SINK_BACKLOG).min(RUN_AHEAD) }
    }

    /// Adds `piece`, and delivers every piece that is due, unless another thread is doing so.
    /// Returns whether that made room for more input.
    pub(super) fn hand_over(&self, piece: Piece<T>, mut deliver: impl FnMut(Piece<T>)) -> bool {
        let mut state = lock(&self.state);
        state.weight += piece.weight();
        state.waiting.insert(piece.first, piece);
        if state.is_delivering {
            return false;
        }
        let mut made_room = false;
        loop {
            let due = state.due;
            let Some(piece) = state.waiting.remove(&due) else { return made_room };
            let (end, weight) = (piece.end(), piece.weight());
            state.is_delivering = true;
            drop(state);
            deliver(piece);
            state = lock(&self.state);
            made_room |= state.weight >= self.sink_backlog;
            state.is_delivering = false;
            state.due = end;
            state.weight -= weight;
        }
    }

    /// Whether more input may be read.
    pub(super) fn has_room(&self) -> bool {
        let state = lock(&self.state);
        state.weight < if state.is_delivering { self.sink_backlog } else { RUN_AHEAD }
    }

    /// How many results have been delivered.
    pub(super) fn delivered(&self) -> u64 {
        lock(&self.state).due
    }
}
