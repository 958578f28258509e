//! Telling whether an input has changed.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::format::Input;

const BLOCK: u64 = 1 << 20;

/// Inputs of up to this size in all are hashed whole. Of larger ones about this much is hashed, in
/// evenly spaced blocks, and each file's time of last change with it.
const MOST_BYTES: u64 = 256 * BLOCK;

/// An input's name, and what its content was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    pub(super) name: String,
    pub(super) size: u64,
    hash: u64,
}

/// The fingerprint of each of `inputs`, none of which may be a stream.
pub(super) fn fingerprints(inputs: &[Input]) -> io::Result<Vec<Fingerprint>> {
    let total: u64 = inputs.iter().filter_map(Input::size).sum();
    let step = total.div_ceil(MOST_BYTES).max(1);
    let mut blocks = Blocks { step, passed: 0, buffer: vec![0; 64 << 10] };
    let fingerprint = |input: &Input| {
        let (name, size) = (input.name().to_owned(), input.size().unwrap_or(0));
        let hash = match input.path() {
            Some(path) => blocks
                .hash_file(path, size)
                .map_err(|error| io::Error::new(error.kind(), format!("{name}: {error}")))?,
            None => hash_text(input),
        };
        Ok(Fingerprint { name, size, hash })
    };
    inputs.iter().map(fingerprint).collect()
}

/// Hashes every `step`th block of a series of files.
struct Blocks {
    step: u64,
    passed: u64,
    buffer: Vec<u8>,
}

impl Blocks {
    fn hash_file(&mut self, path: &Path, size: u64) -> io::Result<u64> {
        let mut hash = if self.step == 1 { 0 } else { modified_nanos(path).unwrap_or(0) };
        let first = self.passed.next_multiple_of(self.step) - self.passed;
        self.passed += size.div_ceil(BLOCK);
        for block in (first..size.div_ceil(BLOCK)).step_by(self.step as usize) {
            let both = [hash, self.hash_block(path, block)?];
            hash = XxHash3_64::oneshot(both.map(u64::to_le_bytes).as_flattened());
        }
        Ok(hash)
    }

    fn hash_block(&mut self, path: &Path, block: u64) -> io::Result<u64> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(block * BLOCK))?;
        let (mut block, mut hasher) = (file.take(BLOCK), XxHash3_64::new());
        loop {
            match block.read(&mut self.buffer)? {
                0 => return Ok(hasher.finish()),
                count => hasher.write(&self.buffer[..count]),
            }
        }
    }
}

pub(super) fn modified_nanos(path: &Path) -> Option<u64> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    Some(modified.duration_since(UNIX_EPOCH).ok()?.as_nanos() as u64)
}

fn hash_text(input: &Input) -> u64 {
    let mut hasher = XxHash3_64::new();
    for record in input.records(None).into_iter().flatten().flatten() {
        hasher.write(record.raw().as_bytes());
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_a_large_input_is_known_by_its_time_too() {
        for (size, is_large) in [(3 * BLOCK, false), (MOST_BYTES + 1, true)] {
            let mut named = tempfile::NamedTempFile::new().unwrap();
            let inputs = [Input::file(named.path())];
            let file = named.as_file_mut();
            file.set_len(size).unwrap();
            let print_at = |file: &File, seconds| {
                file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
                fingerprints(&inputs).unwrap()
            };
            let before = print_at(file, 10);
            assert_eq!(print_at(file, 20) != before, is_large);
            file.seek(SeekFrom::Start(2 * BLOCK + 5)).unwrap();
            file.write_all(b"7").unwrap();
            assert_ne!(print_at(file, 10), before);
        }
    }
}
