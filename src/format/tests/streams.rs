//! Packed inputs, pipes, checkpoints and the limits.

use std::io::Write;

use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;
use crate::format::{Input, ReadOptions};

#[test]
fn gzip_and_zstd_are_unpacked_even_when_joined() {
    let puzzle = classic(1).0;
    let text = format!("id,puzzle\n1,{}\n", puzzle.givens());
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    for packed in
        [gzip.finish().unwrap(), compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)]
    {
        assert_reads(packed.repeat(2), &[&puzzle, &puzzle]);
        assert!(try_read(&packed[..packed.len() - 10], 64).is_err());
    }
}

/// A producer that has paused: to read from it is to wait.
struct Paused;

impl Read for Paused {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("waited for input while holding a whole record")
    }
}

#[test]
fn a_whole_record_is_given_without_waiting_for_more() {
    let empty = Puzzle::classic(Grid::EMPTY);
    let writable = Format::ALL.iter().filter(|format| format.is_writable());
    let lines = writable.map(|&format| written(&empty, format) + "\n");
    for text in lines.chain([format!("[{},", written(&empty, Format::JsonLines))]) {
        let mut records =
            Records::new("pipe", io::Cursor::new(text).chain(Paused), None, ReadOptions::default());
        assert_eq!(records.next().unwrap().unwrap().puzzle, Ok(empty.clone()));
    }
}

#[test]
fn reading_goes_on_from_a_checkpoint() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let row = format!("x,{}\r\n\r\n", classic(1).0.givens());
    write!(file, "\u{feff}title\r\nnote,puzzle\r\n{}", row.repeat(3000)).unwrap();
    let input = Input::file(file.path());
    let mut splitter = input.open(None, None).unwrap();
    let (mut checkpoint, mut resumed) = (None, 0);
    while let Some(chunk) = splitter.next_chunk().unwrap() {
        if let Some(checkpoint) = &checkpoint {
            let again = input.open(None, Some(checkpoint)).unwrap().next_chunk().unwrap().unwrap();
            assert_eq!(format!("{:?}", again.record(0)), format!("{:?}", chunk.record(0)));
            resumed += 1;
        }
        checkpoint = splitter.checkpoint();
    }
    assert!(resumed >= 2);
}

#[test]
fn a_record_over_a_limit_is_refused_and_the_next_is_read() {
    let [line, json] = [Format::Lines, Format::JsonLines].map(|it| written(&classic(1).0, it));
    let huge = "7".repeat(5 << 20);
    for (text, words) in [
        (format!("{line}\n{huge}\n{line}"), "limit of 4 MB"),
        (format!("{huge}\n{line}"), "limit of 4 MB"),
        (format!("id,puzzle\n{huge}\n1,{line}"), "limit of 4 MB"),
        (format!("{{\"a\":\"{huge}\"}}\n{json}"), "limit of 4 MB"),
        (format!("{json}\n{}{}\n{json}", "[".repeat(100_000), "]".repeat(100_000)), "limit of 64"),
        (format!("{{a:[{}]}}\n{json}", ",".repeat(300_000)), "limit of 200000 values"),
        (format!("{}{line}", "3 r1c1 r1c2\n".repeat(2000)), "500 lines"),
    ] {
        let records = try_read(text.as_bytes(), usize::MAX).unwrap();
        let [.., refused, last] = &records[..] else { panic!("{words}: one record") };
        assert!(refused.puzzle.as_ref().unwrap_err().to_string().contains(words), "{words}");
        assert!(last.puzzle.is_ok() && records.len() <= 3, "{words}");
    }
}

#[test]
fn a_json_array_may_be_far_larger_than_a_record() {
    let item = format!("\"{}\",", classic(1).0.givens());
    let text = format!("{{\"puzzles\":[{}]}}", item.repeat(60_000));
    let records = Records::new("array", io::Cursor::new(text), None, ReadOptions::default());
    assert_eq!(records.filter(|record| record.as_ref().unwrap().puzzle.is_ok()).count(), 60_000);
}

#[test]
fn arguments_are_paths_folders_or_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("more")).unwrap();
    for name in ["b.txt", "a.csv", "more/c", ".hidden", "README.md", "a.report.csv"] {
        std::fs::write(folder.path().join(name), "hello").unwrap();
    }
    let inputs = Input::expand(&[folder.path()]).unwrap();
    assert_eq!(
        inputs.iter().map(|input| input.path().unwrap().to_owned()).collect::<Vec<_>>(),
        ["a.csv", "b.txt", "more/c"].map(|name| folder.path().join(name))
    );
    assert!(inputs[0].records(None).unwrap().next().unwrap().unwrap_err().is_skippable());

    for text in [written(&killer(1).0, Format::SudokuPad), written(&classic(1).0, Format::Lines)] {
        assert_eq!(Input::expand(&[&text]).unwrap(), [Input::text(&text)]);
    }
    for path in ["missing.csv", "./2024-01-05.txt", ".hidden"] {
        assert!(Input::expand(&[path]).unwrap_err().io_error().is_some(), "{path}");
    }
}
