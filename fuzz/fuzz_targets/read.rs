//! Reads any bytes, as the notation detected and as one that the bytes choose, with and without
//! the options that describe a layout.
//!
//! Nothing may panic, the records may not depend on how the bytes arrive, and each puzzle must
//! come back from every notation that agrees to write it.

#![no_main]

use std::io::{self, Cursor, Read};

use killer_batch::Puzzle;
use killer_batch::format::{Format, ReadOptions, Record, Records, Writer};

/// Gives its bytes a few at a time, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(out.len());
        self.0.read(&mut out[..most])
    }
}

fn read(bytes: &[u8], step: usize, format: Option<Format>) -> Vec<Record<'static>> {
    let reader = Trickle(Cursor::new(bytes.to_vec()), step);
    Records::new("fuzz", reader, format, ReadOptions::default()).take(100).map_while(Result::ok).collect()
}

/// Reads `bytes` by one of some sets of options.
fn read_by_options(bytes: &[u8], choice: usize) {
    let maps = ["cages=a.b,givens=c,sum=n,cells=at", "id=id,sum=sum,cells=cells", "solution=x", ""];
    let cells = ["row-col", "col-row:1", "index:0", "index", "col-row"];
    let mut options = ReadOptions::default().with_ignored(["title", "rules"]);
    if let Some(rules) = ["6x6", "diagonals"].get(choice % 3) {
        options = options.with_variant(rules).unwrap();
    }
    if let Some(encoding) = ["windows-1252", "utf-16le"].get(choice % 7) {
        options = options.with_encoding(encoding).unwrap();
    }
    let options = options.with_map(maps[choice % 4]).unwrap().with_cells(cells[choice % 5]);
    let records = Records::new("fuzz", Cursor::new(bytes.to_vec()), None, options.unwrap());
    records.take(100).flatten().for_each(|record| drop((record.passed_over(), record.column("a.b"))));
}

fn places_and_puzzles<'a>(records: &'a [Record<'_>]) -> Vec<(u64, Option<&'a Puzzle>)> {
    records.iter().map(|record| (record.line, record.puzzle.as_ref().ok())).collect()
}

fn check_round_trip(record: &Record<'_>, format: Format) {
    let Ok(writer) = Writer::new(format) else { return };
    let mut text = Vec::new();
    writer.header(&mut text);
    if writer.write(record, &mut text).is_ok() {
        let again = read(&text, usize::MAX, None);
        let puzzles: Vec<_> = again.iter().map(|record| &record.puzzle).collect();
        assert_eq!(puzzles, [&record.puzzle], "{}", String::from_utf8_lossy(&text));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let choice = bytes.len();
    let format = Format::ALL[choice % Format::ALL.len()];
    read(bytes, usize::MAX, Some(format));
    read_by_options(bytes, choice / 7);

    let records = read(bytes, usize::MAX, None);
    // How much of a damaged archive comes out does depend on the size of the reads.
    if !matches!(bytes, [0x1f | 0x28, ..]) {
        let trickled = read(bytes, 1 + choice % 97, None);
        assert_eq!(places_and_puzzles(&records), places_and_puzzles(&trickled));
    }
    if let Some(record) = records.iter().find(|record| record.puzzle.is_ok()) {
        check_round_trip(record, format);
    }
});
