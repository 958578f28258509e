//! The notations of other programs.

use base64::Engine;
use rand::RngExt;

use super::*;
use crate::format::{ReadOptions, WriteError};
use crate::jobs::check::Fingerprint;
use crate::puzzle::{Constraint, Relation};
use crate::testing::{constrained_killers, puzzle};
use crate::{Cage, CellSet};

/// A killer or a classic, perhaps with givens, cages without sums, gaps or scattered cages.
fn any_puzzle(seed: u64) -> Puzzle {
    let mut rng = rng(seed);
    let mut cages = killer(seed).0.cages().to_vec();
    match seed % 6 {
        0 => cages.clear(),
        1 => cages.retain(|_| rng.random_bool(0.6)),
        2 => cages[rng.random_range(0..9)].sum = None,
        3 => cages = vec![Cage::new(Some(10), [Cell::at(0), Cell::at(80)].into_iter().collect())],
        _ => {}
    }
    let givens = if rng.random_bool(0.5) { *classic(seed).0.givens() } else { Grid::EMPTY };
    Puzzle::new(givens, cages).unwrap()
}

/// Nine cages that are the rows, which need Solo's longest runs.
fn rows_as_cages() -> Puzzle {
    let row = |row| Cage::new(Some(45), Cell::all().filter(|cell| cell.row() == row).collect());
    Puzzle::new(Grid::EMPTY, (0..9).map(row).collect()).unwrap()
}

fn can_hold(format: Format, puzzle: &Puzzle) -> bool {
    let all = |test: fn(&Cage) -> bool| puzzle.cages().iter().all(test);
    match format {
        Format::Lines => puzzle.is_classic(),
        Format::JSudoku | Format::SumoCue => {
            *puzzle.givens() == Grid::EMPTY && all(|cage| cage.sum.is_some())
        }
        Format::Solo => {
            (puzzle.is_classic() || puzzle.covered() == CellSet::ALL)
                && all(|cage| {
                    cage.sum.is_some() && cage.cells.is_connected() && cage.cells.len() > 1
                })
        }
        _ => true,
    }
}

#[test]
fn each_written_notation_gives_its_puzzles_back_or_refuses_them() {
    let puzzles: Vec<_> = (0..240).map(any_puzzle).chain([rows_as_cages()]).collect();
    for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
        let (mut file, mut kept) = (String::new(), Vec::new());
        for puzzle in &puzzles {
            match to_text(puzzle, format) {
                Ok(text) => {
                    assert_eq!(
                        ReadOptions::default().read_text(&text).puzzle.as_ref(),
                        Ok(puzzle),
                        "{text}"
                    );
                    file += &(text + "\n");
                    kept.push(puzzle.clone());
                }
                Err(error) => assert!(matches!(error, WriteError::Lossy(..))),
            }
            assert_eq!(
                kept.last() == Some(puzzle),
                can_hold(format, puzzle),
                "{format} {puzzle:?}"
            );
        }
        for chosen in [None, Some(format)] {
            let records =
                Records::new("all", io::Cursor::new(file.clone()), chosen, ReadOptions::default());
            let again: Vec<_> = records.map(|record| record.unwrap().puzzle.unwrap()).collect();
            assert!(kept.len() > 20 && again == kept, "{format}");
        }
    }
}

/// The index of the first cell of each cell's cage, and that cage's sum.
fn heads(puzzle: &Puzzle) -> Vec<(usize, u32)> {
    let cage_of = |cell| puzzle.cages().iter().find(|cage| cage.cells.contains(cell)).unwrap();
    Cell::all().map(cage_of).map(|c| (c.cells.first().unwrap().index(), c.sum.unwrap())).collect()
}

fn wrapped(text: &str, width: usize) -> String {
    let lines = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn strings_may_be_wrapped_and_named() {
    let (first, second) = (killer(1).0, killer(2).0);
    let [a, b] = [&first, &second].map(|puzzle| written(puzzle, Format::JSudoku));
    assert_reads(format!("name,code\nOne,{a}\nTwo,{b}"), &[&first, &second]);
    assert_reads(format!("One {a}\n{b} Two"), &[&first, &second]);
    for width in 60..70 {
        assert_reads(format!("One\n{}\n\nTwo\n{b}", wrapped(&a, width)), &[&first, &second]);
    }
    let [a, b] =
        [&first, &second].map(|puzzle| written(puzzle, Format::Iss).replace(".Shape~9x9", ""));
    assert_reads(format!("{a}\n{b}"), &[&first, &second]);
    assert_reads(format!("# one\n{}", a.replace(".Cage", "\n\n.Cage")), &[&first]);
    assert_invalid(&format!("{a}\n\n.AntiConsecutive"), "AntiConsecutive");
}

#[test]
fn sumocue_sudokuwiki_and_daily_killer_are_read() {
    let killer = killer(3).0;
    let heads = heads(&killer);
    let entry = |(at, &(head, sum)): (usize, &(usize, u32))| {
        if at == head { format!("={sum}") } else { format!("+{head}") }
    };
    let sumocue: String = heads.iter().enumerate().map(entry).collect();
    assert_reads(format!("SumoCueV1{sumocue}"), &[&killer]);
    assert_invalid(&format!("SumoCueV1Q{sumocue}"), "flag `Q`");

    let number = |head| killer.cages().iter().position(|cage| cage.cells.contains(Cell::at(head)));
    let mut board = vec![1, 0x9a];
    board.extend(heads.iter().flat_map(|&(head, _)| [0, number(head).unwrap() as u8]));
    board.extend(killer.cages().iter().map(|cage| cage.sum.unwrap() as u8));
    let encoded = |bytes: &[u8]| base64::engine::general_purpose::STANDARD.encode(bytes);
    let call = format!("new DKS.Puzzle({{id:7,board_base64:'{}'}});", encoded(&board));
    assert_reads(encoded(&board), &[&killer]);
    assert_reads(format!("<!DOCTYPE html>\n<p>\n{{\nx = {call}\n</p>"), &[&killer]);
    board[0] = 2;
    assert_invalid(&encoded(&board), "greater-than");

    let colours: String = (0..81).map(|at| if at / 9 % 2 == 0 { '1' } else { '2' }).collect();
    let board = format!("{colours},{}", "450000000000000000".repeat(9));
    assert_reads(
        format!("https://www.sudokuwiki.org/killersudoku.aspx?bd={board}"),
        &[&rows_as_cages()],
    );
    assert_reads(board, &[&rows_as_cages()]);
}

#[test]
fn shorthand_follows_its_pointers() {
    let text = format!("3<0<7{}`{}", "0".repeat(9), "0".repeat(66));
    assert_reads(text, &[&puzzle("", "3:r1c1 r1c2;?:r1c3 r1c4;7:r1c5 r2c6")]);
    assert_reads("j<<<<<<<<".repeat(9), &[&rows_as_cages()]);
    assert_invalid(&"j><<<<<<<".repeat(9), "loop");
    assert_invalid(&"<j<<<<<<<".repeat(9), "off the grid");
}

fn fpuzzles(cell: &str, more: &str) -> String {
    let rows = vec![format!("[{}]", ["{}"; 9].join(",")); 9].join(",").replacen("{}", cell, 1);
    format!(r#"{{"size":9,"grid":[{rows}]{more}}}"#)
}

fn sudokupad(more: &str) -> String {
    let boxed = |at| {
        Cell::all()
            .filter(move |cell| cell.box_index() == at)
            .map(|cell| [cell.row(), cell.column()])
    };
    let boxes: Vec<Vec<_>> = (0..9).map(|at| boxed(at).collect()).collect();
    let json =
        format!("{{ce:[[,{{v:5}},,,,,,,],{}]{more},re:{boxes:?}}}", ["[,,,,,,,,]"; 8].join(","));
    format!("https://sudokupad.app/scl{}?setting=1", lz_str::compress_to_base64(&json))
}

#[test]
fn fpuzzles_and_sudokupad_are_read() {
    let more = r#","arrow":[],"antiking":false,"killercage":[{"cells":["R2C1","R2C2"],"value":3}]"#;
    assert_reads(fpuzzles(r#"{"value":5}"#, more), &[&puzzle("", "3:r2c1 r2c2")]);
    let marked = r#"{"value":5,"given":true,"givenPencilMarks":[1,2]}"#;
    assert_reads(fpuzzles(marked, ""), &[&puzzle("5", "")]);
    let link = sudokupad(
        ",ca:[{v:'title: It\\'s'},{ce:[[1,0],[1,1]],v:3,unique:t},{ce:[[2,0],[2,1]],unique:t}]",
    );
    assert_reads(&link, &[&puzzle(".5", "3:r2c1 r2c2;?:r3c1 r3c2")]);
    assert_eq!(read(&link)[0].label, "It's");

    let killer = killer(1).0;
    let link = written(&killer, Format::FPuzzles);
    let payload = link.split_once('=').unwrap().1;
    assert!(payload.len().is_multiple_of(4));
    for text in [
        link.replace('+', " "),
        link.replace('+', "%2B"),
        payload.to_owned(),
        format!("https://app.crackingthecryptic.com/sudoku/fpuz{payload}"),
        format!("sudokupad.app/?puzzleid=fpuzzles{payload}&x=1"),
        format!("name,link\nmine,{link}"),
        format!("[\"{link}\"]"),
    ] {
        assert_reads(text, &[&killer]);
    }
    assert_invalid(&link[..200], "cut short");
}

#[test]
fn every_writer_keeps_a_constraint_or_refuses_it() {
    let can_say = |format, constraint: &Constraint| match (format, constraint) {
        (Format::Csv | Format::JsonLines, _) => true,
        (Format::Iss | Format::FPuzzles | Format::SudokuPad, Constraint::Apart(_)) => true,
        (Format::Iss, Constraint::Sign(sign)) if sign.is_between_cages => {
            sign.relation == Relation::Equal
        }
        (Format::Iss, Constraint::Sign(sign)) => sign.named_cells().is_connected(),
        _ => false,
    };
    for (whole, _) in constrained_killers(&mut rng(1), 4) {
        let mut for_iss = whole.clone();
        for_iss.retain_signs(|&sign| can_say(Format::Iss, &Constraint::Sign(sign)));
        let mut classic = whole.clone();
        classic.retain_cages(|_| false);
        for puzzle in [whole, for_iss, classic].map(|draft| draft.validate().unwrap()) {
            let constraints = puzzle.variant().constraints();
            let formats =
                Format::ALL.iter().filter(|it| it.is_writable() && !constraints.is_empty());
            for &format in formats {
                let written = to_text(&puzzle, format);
                let is_said = constraints.iter().all(|it| can_say(format, it));
                assert_eq!(written.is_ok(), is_said, "{format} {puzzle:?}");
                let Ok(text) = written else { continue };
                let [Ok(read)] = &outcomes(&text)[..] else { panic!("{:?}", outcomes(&text)) };
                // ISS does not say which cell of a cage an `=` names.
                let is_same = *read == puzzle
                    || format == Format::Iss && Fingerprint::of(read) == Fingerprint::of(&puzzle);
                assert!(is_same, "{read:?} from {text}");
            }
        }
    }
}

#[test]
fn constraints_are_read_from_flags_and_from_other_notations() {
    let cage = r#""cages":"3:r1c1 r1c2""#;
    for (text, rules) in [
        (format!(r#"{{{cage},"antiKnight":true}}"#), "anti-knight"),
        (format!(r#"{{{cage},"rules":{{"anti_king":true,"antiKnight":false}}}}"#), "anti-king"),
        (format!(r#"{{{cage},"variant":"6x6 Anti-Knight killer"}}"#), "6x6;anti-knight"),
        (format!(r#"{{{cage},"variant":"r1c1<r2c1"}}"#), "r1c1<r2c1"),
        ("cages,anti_knight\n3:r1c1 r1c2,yes".to_owned(), "anti-knight"),
        ("# anti-knight puzzles\nanti-knight;3:r1c1 r1c2".to_owned(), "anti-knight"),
        ("3:r1c1 r1c2;r1c2 > r1c1".to_owned(), "r1c1<r1c2"),
        (".Cage~3~R1C1~R1C2.GreaterThan~R2C2~R2C1~R1C2~R5C5".to_owned(), "r2c1<r2c2;r1c2<r2c2"),
    ] {
        assert_reads(text, &[&puzzle("", &format!("{rules};3:r1c1 r1c2"))]);
    }
    assert_invalid(".Cage~3~R1C1~R1C2.EqualSum~R1C1~-~R2C1", "no cage");
    assert_invalid(".GreaterThan~R1C1~R5C5", "cells that touch");
    assert_invalid("id,cages\n1,sum(r1c1)<sum(r2c1);?:r1c1 r1c2", "r2c1, which is in no cage");
    assert_invalid("# anti-king puzzles\nanti-knight;3:r1c1 r1c2", "king");
}

#[test]
fn another_rule_is_refused_by_name() {
    let numbers = "0:".repeat(81);
    for (text, words) in [
        (fpuzzles("{}", r#","nonconsecutive":true"#), "nonconsecutive"),
        (fpuzzles("{}", r#","newthing":[{}]"#), "newthing"),
        (fpuzzles("{}", r#","ruleset":"Cages may not hold adjacent digits.""#), "adjacent"),
        (fpuzzles("{}", r#","killercage":[{"cells":["R1C1"],"value":"<5"}]"#), "<5"),
        (fpuzzles(r#"{"region":4}"#, ""), "jigsaw"),
        (fpuzzles(r#"{"givenPencilMarks":[1,2]}"#, ""), "candidates"),
        (sudokupad(",l:[{wp:[[0,0],[1,1]]}]"), "lines"),
        (sudokupad(",global:['antiqueen']"), "antiqueen"),
        (sudokupad(",metadata:{antiqueen:t}"), "antiqueen"),
        (sudokupad(",metadata:{rules:'Thermometers rise.'}"), "Thermometers"),
        (sudokupad(",ca:[{ce:[[0,0],[1,1]],v:4,unique:f}]"), "may repeat"),
        (sudokupad(",re:[[[0,0]]]"), "called `re`"),
        (format!("3x3:q:k:{numbers}"), "flag `q`"),
        ("4x4:zj".to_owned(), "16x16 grid"),
        ("3x3k#123".to_owned(), "random seed"),
        (".Sum~9~R1C1~R2C2".to_owned(), "Sum"),
        (".Shape~6x9.Cage~3~R1C1~R1C2".to_owned(), "6x9"),
        (".~R1C1_1_2".to_owned(), "candidates"),
        ("https://sudokupad.app/abc123".to_owned(), "export the full link"),
        ("https://f-puzzles.com/?id=abc123".to_owned(), "export the full link"),
    ] {
        assert_invalid(&text, words);
    }
}
