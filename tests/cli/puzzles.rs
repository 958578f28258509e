//! Puzzles whose verdicts are known from how they are made.

use crate::common::{Row, rows};

/// A full grid; there are 72 different ones.
pub fn solution(number: usize) -> String {
    let mut digits = *b"123456789";
    digits[1..].rotate_left(number % 8);
    digits.rotate_left(number % 9);
    (0..81).map(|i| char::from(digits[(i / 9 * 3 + i / 27 + i % 9) % 9])).collect()
}

/// One blank in each row.
pub fn unique(number: usize) -> String {
    let blank_diagonal = |(i, digit)| if i % 10 == 0 { '.' } else { digit };
    solution(number).chars().enumerate().map(blank_diagonal).collect()
}

/// `count` lines of unique puzzles.
pub fn classics(count: usize) -> String {
    (0..count).map(|number| unique(number) + "\n").collect()
}

/// Two blank rows, which can be swapped.
pub fn multiple(number: usize) -> String {
    ".".repeat(18) + &solution(number)[18..]
}

/// With `--max-solutions 0` its search never ends.
pub fn empty() -> String {
    ".".repeat(81)
}

/// `count` rows of every kind, with labels that need quotes and span lines.
pub fn collection(count: usize) -> String {
    let row = |number: usize| match number % 7 {
        0 => format!("{},,\"two\nlines, \"\"quoted\"\"\"\n", multiple(number)),
        1 => format!("{},2:r1c1 r1c2,=bad\n", unique(number)),
        2 => format!("{},?:r1c1 r1c2,killer\n", unique(number)),
        3 => format!("55{},,\n\n# a comment\n", &empty()[2..]),
        _ => format!("{},,\n", unique(number)),
    };
    format!("givens,cages,label\n{}", (0..count).map(row).collect::<String>())
}

/// The rows of a CSV report, without their times.
pub fn timeless(report: &str) -> Vec<Row> {
    let mut rows = rows(report);
    rows.iter_mut().for_each(|row| assert!(row.remove("time_us").is_some()));
    rows
}
