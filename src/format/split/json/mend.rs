//! Where a bracket is missing, the marks that follow show it, so that it costs only its own record.

use std::io;

use super::{Scanner, is_listed, text_of};
use crate::format::notation::drawing::SUM_KEYS;
use crate::format::split::frames::Frames;
use crate::names::plain_name;

impl Scanner {
    /// Supplies the brackets that must be missing, for `byte` to stand here. Tells whether it
    /// counts at all: one that would end a collection from within a record does not.
    pub(super) fn mend(&mut self, byte: u8, out: &mut Frames) -> io::Result<bool> {
        let floor = self.collection.unwrap_or(1);
        match (byte, self.is_in_object()) {
            (b'{', true) if self.depth <= floor || b":{".contains(&self.last_mark) => {}
            (b'{', true) if self.follows_cage() => self.descend(false),
            (b'{', true) => {
                self.close();
                if self.depth == self.levels.len() {
                    self.end_item(out)?;
                }
                self.last_mark = b',';
            }
            (b'[', true) if self.last_mark == b',' && self.depth > floor => self.descend(false),
            (b':', false) => {
                let key = plain_name(&text_of(&self.text, self.word_start));
                let is_of_item = SUM_KEYS.contains(&&*key) || is_listed("id cells row", &key);
                if self.depth <= floor || is_of_item {
                    self.descend(true);
                } else if self.objects & 2 != 0 {
                    self.close();
                }
            }
            (b'}', false) => {
                let arrays = self.objects.trailing_zeros() as usize;
                if arrays >= self.depth || self.collection.is_some() && self.depth - arrays <= floor
                {
                    return Ok(false);
                }
                (0..arrays).for_each(|_| self.close());
            }
            (b']', true) if self.objects & 2 != 0 || self.depth <= floor + 1 => return Ok(false),
            (b']', true) if self.lacks_opener() => return Ok(false),
            (b']', true) => self.close(),
            _ => {}
        }
        Ok(true)
    }

    /// Whether the text ends with an object that is a cage or a cell, and a comma.
    fn follows_cage(&self) -> bool {
        let tail = text_of(&self.text, self.text.len().saturating_sub(200));
        let last = tail
            .trim_end()
            .trim_end_matches(',')
            .strip_suffix('}')
            .and_then(|tail| tail.rsplit('{').next());
        last.is_some_and(|object| ["sum", "cells", "row"].iter().any(|key| object.contains(key)))
    }

    /// Whether the last member's value is a list that lacks a `[`: `0,1` or `[[0,0],0,1]`.
    fn lacks_opener(&self) -> bool {
        let tail = text_of(&self.text, self.text.len().saturating_sub(400));
        let value: String =
            tail.rsplit(':').next().unwrap_or_default().split_whitespace().collect();
        value.split("],").skip(1).any(|rest| !rest.starts_with('['))
            || !value.contains('[') && value.contains(',')
    }
}
