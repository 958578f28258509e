//! Naming once whatever the reader passes over, in all the inputs of a run.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Mutex;

use crate::format::Note;
use crate::support::pipeline::lock;
use crate::support::text::excerpt;

/// No more than this many things are named: a folder may have a title in each of its files.
const MOST_NAMED: usize = 40;

/// Gathers the readers' notes, and tells each once.
pub(crate) struct Notices {
    tell: Box<dyn Fn(&str) + Send + Sync>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    known: BTreeSet<Note>,
    /// Those that are still to be told, each with the input in which it was met.
    untold: Vec<(String, Note)>,
    has_more: bool,
}

impl Notices {
    pub(crate) fn new(tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { tell: Box::new(tell), state: Mutex::default() }
    }

    /// Keeps quiet about the column `name`, which the command uses.
    pub(super) fn spare(&self, name: &str) {
        lock(&self.state).known.insert(Note::PassedOver(excerpt(name)));
    }

    /// Adds the `notes` of the input `file`, and tells whether any is new.
    pub(crate) fn add<'a>(&self, file: &str, notes: impl IntoIterator<Item = &'a Note>) -> bool {
        let mut is_new = false;
        for note in notes.into_iter().filter(|note| !matches!(note, Note::Read(..))) {
            let state = &mut *lock(&self.state);
            if state.known.len() >= MOST_NAMED {
                state.has_more |= !state.known.contains(note);
            } else if !state.known.contains(note) {
                state.known.insert(note.clone());
                state.untold.push((file.to_owned(), note.clone()));
                is_new = true;
            }
        }
        is_new
    }

    /// Tells what is new, in a line for each input.
    pub(crate) fn tell(&self) {
        let mut untold = std::mem::take(&mut lock(&self.state).untold);
        untold.sort();
        for notes in untold.chunk_by(|a, b| a.0 == b.0) {
            let sentence = Note::sentence(notes.iter().map(|(_, note)| note));
            (self.tell)(&format!("{}: {sentence}", notes[0].0));
        }
    }

    /// Tells all that is left.
    pub(crate) fn finish(&self) {
        self.tell();
        if std::mem::take(&mut lock(&self.state).has_more) {
            (self.tell)("more was passed over; `killer-batch inspect` shows each file's");
        }
    }
}

impl fmt::Debug for Notices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notices").finish_non_exhaustive()
    }
}
