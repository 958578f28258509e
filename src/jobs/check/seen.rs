//! Remembering where each puzzle was first met.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::Fingerprint;

/// The longest id that [`Seen`] keeps whole, in bytes.
const LONGEST_ID: usize = 48;

/// The puzzles met so far, in about 100 bytes each.
#[derive(Default)]
pub(super) struct Seen {
    /// Where each puzzle's entry starts in `entries`.
    starts: HashMap<Fingerprint, usize>,
    /// For each puzzle, its line and id, and a newline.
    entries: String,
    /// Each file's name, and where its entries start.
    files: Vec<(String, usize)>,
}

impl Seen {
    /// Remembers a puzzle. If it was met before, says where: `ID (FILE:LINE)`.
    pub(super) fn insert(
        &mut self,
        puzzle: Fingerprint,
        file: &str,
        line: u64,
        id: &str,
    ) -> Option<String> {
        let start = match self.starts.entry(puzzle) {
            Entry::Occupied(first) => {
                let start = *first.get();
                return Some(self.place(start));
            }
            Entry::Vacant(slot) => *slot.insert(self.entries.len()),
        };
        if self.files.last().is_none_or(|(last, _)| last != file) {
            self.files.push((file.to_owned(), start));
        }
        let kept = &id[..id.floor_char_boundary(LONGEST_ID)];
        let more = if kept.len() < id.len() { "..." } else { "" };
        self.entries.extend([
            itoa::Buffer::new().format(line),
            " ",
            &kept.replace('\n', " "),
            more,
            "\n",
        ]);
        None
    }

    fn place(&self, start: usize) -> String {
        let entry = self.entries[start..].split('\n').next().unwrap_or_default();
        let (line, id) = entry.split_once(' ').unwrap_or_default();
        let (file, _) = &self.files[self.files.partition_point(|&(_, first)| first <= start) - 1];
        format!("{id} ({file}:{line})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn a_repeat_names_the_first_of_its_kind() {
        let [a, b] = ["1", "12"].map(|givens| Fingerprint::of(&puzzle(givens, "")));
        let mut seen = Seen::default();
        assert_eq!(seen.insert(a, "one.csv", 2, "p 1"), None);
        assert_eq!(seen.insert(b, "two.csv", 7, &"é".repeat(30)), None);
        assert_eq!(seen.insert(a, "two.csv", 8, "x").unwrap(), "p 1 (one.csv:2)");
        assert_eq!(seen.insert(b, "one.csv", 9, "x").unwrap(), "é".repeat(24) + "... (two.csv:7)");
    }
}
