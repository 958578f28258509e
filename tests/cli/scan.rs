//! The `scan` command, on pictures that `render` draws.

use crate::common::{Sandbox, column, rows};
use killer_batch::format::read_str;
use killer_batch::render::Figure;

/// A generated killer's CSV, and a picture of it, solved or not.
fn killer(sandbox: &Sandbox, solved: bool) -> (String, Vec<u8>) {
    let csv = sandbox.run(&["generate", "--count", "1", "--seed", "3"]).exits(0).stdout;
    let record = read_str(&csv).unwrap().remove(0);
    let figure = Figure::new(record.puzzle.as_ref().unwrap());
    let figure = if solved { figure.with_digits(record.solution.unwrap()) } else { figure };
    (csv, figure.to_png())
}

#[test]
fn a_folder_is_read_past_a_picture_that_cannot_be() {
    let sandbox = Sandbox::new();
    let (csv, picture) = killer(&sandbox, false);
    sandbox.write("in/a.HEIC", b"\0\0\0\x18ftypheic").write("in/b.png", picture);
    sandbox.write("in/notes.txt", "no picture");
    let ran = sandbox.run(&["scan", "in"]).exits(1).says("a HEIC picture").says("1 of 2 pictures");
    assert_eq!(column(&ran.rows(), "id"), ["b.png"]);
    assert_eq!(column(&ran.rows(), "cages"), column(&rows(&csv), "cages"));
    assert_eq!(column(&ran.rows(), "label"), [""]);
}

#[test]
fn typed_digits_are_kept_unless_refused() {
    let sandbox = Sandbox::new();
    let (csv, picture) = killer(&sandbox, true);
    let kept = sandbox.pipe(&["scan", "-"], &picture).exits(0).says("--entries none");
    assert_eq!(column(&kept.rows(), "givens"), column(&rows(&csv), "solution"));
    let refused = sandbox.pipe(&["scan", "-", "--entries", "none"], &picture).exits(0);
    assert_eq!(column(&refused.rows(), "givens"), column(&rows(&csv), "givens"));
}

#[test]
fn a_run_that_reads_nothing_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", "text").write("old.csv", "kept").write("empty/notes.txt", "");
    sandbox.run(&["scan", "a.png", "-o", "old.csv", "--force"]).exits(2).says("JPEG, PNG or WebP");
    sandbox.run(&["scan", "a.png", "-o", "a.png"]).exits(2);
    sandbox.run(&["scan", "gone.png"]).exits(2).says("cannot read gone.png");
    sandbox.run(&["scan", "empty"]).exits(2).says("holds no pictures");
    sandbox.run(&["scan", "a.png", "--corners", "0,0,1,0"]).exits(2).says("eight fractions");
    assert_eq!((sandbox.read("old.csv"), sandbox.read("a.png")), ("kept".into(), "text".into()));
}

#[test]
fn drawn_diagonals_are_written_as_their_rule() {
    let sandbox = Sandbox::new();
    let made = sandbox.words("generate --seed 2 --variant diagonals").exits(0);
    sandbox.pipe(&["render", "-", "-o", "x.png"], &made.stdout).exits(0);
    let read = sandbox.words("scan x.png").exits(0).says("diagonals").rows();
    assert_eq!(column(&read, "cages"), column(&made.rows(), "cages"));
}
