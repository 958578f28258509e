//! Cage lists, cage maps, drawn grids and JSON in the layouts that people invent.

use super::*;
use crate::Cage;
use crate::testing::puzzle;

type Spelling = fn(Cell) -> String;

const SPELLINGS: [Spelling; 9] = [
    |cell| cell.to_string(),
    |cell| format!("R{}C{}", cell.row(), cell.column()),
    |cell| format!("{}{}", char::from(b'A' + cell.row() as u8), cell.column() + 1),
    |cell| cell.index().to_string(),
    |cell| (cell.index() + 1).to_string(),
    |cell| format!("{}{}", cell.row(), cell.column()),
    |cell| format!("{}{}", cell.row() + 1, cell.column() + 1),
    |cell| format!("({},{})", cell.row(), cell.column()),
    |cell| format!("{},{}", cell.row() + 1, cell.column() + 1),
];

/// Each cage by `layout`, in which N is its number, S its sum, Z its size and C its cells.
fn listed(puzzle: &Puzzle, layout: &str, spelling: Spelling, between: &str) -> Vec<String> {
    let line = |(cage, number): (&Cage, usize)| {
        let cells: Vec<_> = cage.cells.iter().map(spelling).collect();
        let line = layout.replace('N', &number.to_string()).replace('Z', &cells.len().to_string());
        line.replace('S', &cage.sum.unwrap().to_string()).replace('C', &cells.join(between))
    };
    puzzle.cages().iter().zip(1..).map(line).collect()
}

fn rows<T: ToString>(cells: &[T], between: &str) -> Vec<String> {
    let row = |row: &[T]| row.iter().map(T::to_string).collect::<Vec<_>>().join(between);
    cells.chunks(9).map(row).collect()
}

fn with_givens(killer: &Puzzle, classic: &Puzzle) -> Puzzle {
    Puzzle::new(*classic.givens(), killer.cages().to_vec()).unwrap()
}

#[test]
fn a_cage_list_is_read_in_any_layout_and_numbering() {
    let layouts = ["S C", "C S", "S:C", "C = S", "Z S C", "S,Z,C", "cage N: sum S, cells C"];
    let mut seed = 0;
    for layout in layouts {
        for spelling in SPELLINGS {
            seed += 2;
            let (first, second) = (killer(seed).0, killer(seed + 1).0);
            let [a, b] = [&first, &second].map(|p| listed(p, layout, spelling, " ").join("\n"));
            assert_reads(format!("sum,cells\n{}\n{a}", first.cages().len()), &[&first]);
            assert_reads(
                format!("{a}\n{}", b.replacen('\n', "\n\n# note\n", 3)),
                &[&first, &second],
            );
        }
    }
}

#[test]
fn a_cage_list_may_have_a_size_line_and_the_digits_of_its_answer() {
    let (killer, solution) = killer(1);
    let dotted: Spelling = |cell| format!("{}.{}", cell.row() + 1, cell.column() + 1);
    let lines = listed(&killer, "Z,S,C", dotted, ",");
    assert_reads(format!("3,{}\n{}", lines.len(), lines.join("\n")), &[&killer]);

    let answered =
        Cell::all().fold(listed(&killer, "S=C", SPELLINGS[7], "+").join("\n"), |text, cell| {
            let name = SPELLINGS[7](cell);
            text.replace(&name, &format!("{name},{}", solution.digits()[cell.index()]))
        });
    assert_reads(answered, &[&killer]);
}

#[test]
fn a_cage_list_may_have_brackets_or_no_spaces() {
    let killer = killer(1).0;
    let from_zero: Spelling =
        |cell| format!("{}{}", char::from(b'a' + cell.row() as u8), cell.column());
    for (layout, spelling, between) in [
        ("[C]: S", SPELLINGS[7], ", "),
        ("[S, [C]],", SPELLINGS[7], ", "),
        ("S=C", SPELLINGS[0], ""),
        ("S C", from_zero, ""),
    ] {
        assert_reads(
            format!("2024-01-05\n{}", listed(&killer, layout, spelling, between).join("\n")),
            &[&killer],
        );
    }
}

#[test]
fn a_cage_list_may_have_givens_above_or_below() {
    let (killer, classic) = (killer(1).0, classic(1).0);
    let both = with_givens(&killer, &classic);
    let list = listed(&killer, "S C", SPELLINGS[5], " ").join("\n");
    let grid = rows(classic.givens().digits(), " ").join("\n");
    for text in [
        format!("{grid}\n\n{list}"),
        format!("{list}\n{grid}"),
        format!("Givens:\n{grid}\nCages:\n{list}\nend"),
    ] {
        assert_reads(format!("{text}\n\n{text}"), &[&both, &both]);
    }
}

#[test]
fn a_doubtful_cage_list_is_refused() {
    let lines = listed(&killer(1).0, "S C", SPELLINGS[5], " ");
    assert_invalid("3 11 12\n4 21 22", "can be read in two ways");
    assert_invalid(&format!("{} 99\n{}", lines[0], lines[1..].join("\n")), "cell 99");
    assert_invalid(
        &format!("{}\noops\n{}", lines[..9].join("\n"), lines[9..].join("\n")),
        "line 10, `oops`",
    );

    assert_invalid(&format!("2O 00 01 02\n{}", lines[1..].join("\n")), "line 1, `2O 00 01 02`");

    let typo =
        lines.join("\n").replacen(|c: char| c.is_ascii_digit(), "7", 1).replacen(' ', "1 ", 1);
    let record = read(typo).remove(0);
    assert_eq!(record.puzzle.unwrap_err().draft().unwrap().cages.len(), lines.len());
}

#[test]
fn a_cage_map_is_read_with_its_sums() {
    for seed in 0..12 {
        let (killer, classic) = (killer(seed).0, classic(seed).0);
        let cage_of =
            |cell| killer.cages().iter().position(|cage| cage.cells.contains(cell)).unwrap();
        let letter = |number: usize| ('A'..='Z').chain('a'..='z').nth(number).unwrap();
        let numbers: Vec<_> = Cell::all().map(cage_of).collect();
        let letters: Vec<_> = numbers.iter().map(|&number| letter(number)).collect();
        let sums: Vec<_> =
            killer.cages().iter().map(|cage| cage.sum.unwrap().to_string()).collect();
        let named: Vec<_> =
            sums.iter().enumerate().map(|(n, sum)| format!("{}={sum}", letter(n))).collect();
        let (map, list) = (rows(&letters, ""), sums.join(","));
        for text in [
            format!("{}\n{}", map.join("\n"), named.join(" ")),
            format!("{}\n\n{}", rows(&letters, " ").join("\n"), named.join("\n")),
            format!("{}\n{list}", rows(&numbers, ",").join("\n")),
            format!("{}\n{list}", map.concat()),
            format!("puzzle,puzz_color,puzz_hint\n1,K{},\"{list}\"", map.concat()),
            format!(r#"{{"map":{map:?},"sums":{{{}}}}}"#, named.join(",").replace('=', ":")),
            format!(r#"{{"cages":[[{}]],"sums":[{list}]}}"#, rows(&numbers, ",").join("],[")),
        ] {
            assert_reads(format!("{text}\n{text}"), &[&killer, &killer]);
        }
        let givens = rows(&classic.givens().to_ascii().map(char::from), "");
        let halves: Vec<_> = givens.iter().zip(&map).map(|(a, b)| format!("{a} {b}")).collect();
        assert_reads(
            format!("{}\n{}", halves.join("\n"), named.join(" ")),
            &[&with_givens(&killer, &classic)],
        );
        assert_invalid(
            &format!("{}\n{}", map.join("\n"), named[1..].join(" ")),
            "cage `A` of the map has no sum",
        );
    }
}

#[test]
fn a_drawn_grid_is_read() {
    let (puzzle, solution) = classic(1);
    let digits = puzzle.givens().digits();
    let dotted = rows(&puzzle.givens().to_ascii().map(char::from), "");
    let boxed =
        dotted.iter().map(|row| format!("| {} | {} | {} |", &row[..3], &row[3..6], &row[6..]));
    let boxed: Vec<_> = boxed.collect();
    let bands: Vec<_> = boxed.chunks(3).map(|band| band.join("\n")).collect();
    for text in [
        format!("Grid 01\n{}", rows(digits, "").join("\n")),
        format!("No 7\n{}", dotted.join("\n")),
        format!("#AMe\n[Puzzle]\n{}", dotted.join("\r\n")),
        bands.join("\n+-----+-----+-----+\n"),
        bands.join("\n\n"),
        rows(digits, ",").join("\n").replace('0', ""),
        rows(digits, "\t").join("\n").replace('0', ""),
        format!("[{}]", rows(digits, ", ").join("]\n[")),
        format!("{}\nSolution:\n{}", dotted.join("\n"), rows(solution.digits(), " ").join("\n")),
    ] {
        assert_reads(format!("{text}\n{text}\n"), &[&puzzle, &puzzle]);
    }
    let short = format!("{}\n\n{}", dotted[1..].join("\n"), dotted.join("\n"));
    assert_eq!(outcomes(short), [Err("the grid has 8 of its nine rows".into()), Ok(puzzle)]);
    assert_invalid(&dotted.join("\n").replacen('.', "", 1), "line 1");
}

#[test]
fn json_is_read_in_any_layout() {
    let ((killer, solution), classic) = (killer(1), classic(1).0);
    let pair: Spelling = |cell| format!("[{},{}]", cell.row(), cell.column());
    let named: Spelling = |cell| format!("\"{cell}\"");
    let keyed: Spelling = |cell| format!(r#"{{"x":{},"y":{}}}"#, cell.column(), cell.row());
    let list =
        |layout, spelling| format!("[{}]", listed(&killer, layout, spelling, ",").join(",\n"));
    let cages = list(r#"{"sum":S,"cells":[C]}"#, pair);
    let board = format!("[[{}]]", rows(classic.givens().digits(), ",").join("],\n["));
    let both = with_givens(&killer, &classic);
    for (text, expected) in [
        (cages.clone(), &killer),
        (list(r#"{"id":N,"total":"S","squares":[C]}"#, named), &killer),
        (list("{target: S, cell_indices: [C],}", SPELLINGS[4]), &killer),
        (list(r#"{"value":S,"where":[C]}"#, keyed), &killer),
        (list("(S, [C])", SPELLINGS[7]), &killer),
        (list("[S,C]", SPELLINGS[3]), &killer),
        (list("[S,C]", pair), &killer),
        (format!(r#"{{"cell_values":{:?},"cages":{cages}}}"#, solution.digits()), &killer),
        (format!(r#"{{"solution":"{solution}","cages":{}}}"#, list("[C]", SPELLINGS[3])), &killer),
        (format!(r#"{{"status":"ok","data":{{"areas":{cages}}}}}"#), &killer),
        (format!(r#"{{"Grid":{board},"Cages":{cages}}}"#), &both),
        (board.clone(), &classic),
        (board.replace('0', "null"), &classic),
        (format!(r#"{{"id":3,"mission":"{}"}}"#, classic.givens()), &classic),
    ] {
        assert_reads(&text, &[expected]);
        assert_reads(format!("{text}\n{text}"), &[expected; 2]);
        assert_reads(format!("[\n  {text},\n  {text}\n]"), &[expected; 2]);
        assert_reads(
            format!(r#"{{"count":2,"puzzles":[{text},{text}],"next":null}}"#),
            &[expected; 2],
        );
    }
    let by_name = read(format!(r#"{{"p1":{{"cages":{cages}}},"p2":{{"board":{board}}}}}"#));
    assert_eq!(by_name.iter().map(Record::id).collect::<Vec<_>>(), ["p1", "p2"]);
    assert_reads(r#"{"cages":[{"sum":3,"cells":[[1,1],[1,2]]}]}"#, &[&puzzle("", "3:r2c2 r2c3")]);
}

#[test]
fn json_with_more_than_a_killer_is_refused() {
    let cages = r#""cages":[{"sum":3,"cells":[0,1]}]"#;
    for (text, words) in [
        (format!(r#"{{{cages},"antiQueen":true}}"#), "antiQueen"),
        (format!(r#"{{{cages},"bulbs":[{{"cells":[5,6]}}]}}"#), "bulbs"),
        (format!(r#"{{{cages},"size":12}}"#), "12x12"),
        (format!(r#"{{"variant":"parity","puzzles":[{{{cages}}}]}}"#), "parity"),
        (format!("{{{cages},{}}}", cages.replace('3', "4")), "they differ"),
        (r#"[{"sum":3,"op":"*","cells":[0,1]}]"#.to_owned(), "`*`"),
        (r#"[{"n":3,"cells":[0,1]}]"#.to_owned(), "is not a cage"),
        (r#"{"cages":[[0,1],[2,3]],"sums":[3]}"#.to_owned(), "2 cages but 1 sums"),
        (
            format!(r#"{{"givens":"{}","layout":"{}"}}"#, Grid::EMPTY, "112233445".repeat(9)),
            "jigsaw regions",
        ),
        (format!(r#"{{"a":"{}","b":"{:.<81}"}}"#, Grid::EMPTY, 5), "`b` looks like clues"),
        (format!(r#"{{"a":{{{cages}}},"b":{{{cages}}}}}"#), "`b.cages` looks like clues"),
        ("[[1,2],[1,3]]".to_owned(), "no sums"),
        (r#"{"hello":"world"}"#.to_owned(), "neither"),
    ] {
        assert_invalid(&text, words);
    }
}

#[test]
fn broken_json_costs_one_record() {
    let line = written(&killer(1).0, Format::JsonLines);
    let sound = |text: String| outcomes(text).iter().map(Result::is_ok).collect::<Vec<_>>();
    for cut in 1..40 {
        assert_eq!(sound(format!("{line}\n{}\n{line}\n", &line[..cut])), [true, false, true]);
    }
    assert_eq!(sound(format!("{}\n{line}\n", &line[..25])), [false, true]);
    assert_eq!(sound(format!("{line}\noops\n{line}")), [true, false, true]);
    assert_eq!(sound(format!("[null,{line},{{}},{line}]")), [false, true, false, true]);
    assert_eq!(sound(format!("[{line},{line},")), [true, true, false]);
}

#[test]
fn the_short_path_for_cages_that_are_alike_never_differs_from_the_full_one() {
    let cage = |at: usize, cells: &str| {
        format!(
            r#"{{"id":{at},"sum":{},"cells":[{cells}],"op":"+","tint":"red","at":[1]}}"#,
            9 + at
        )
    };
    for cells in [
        ["[0,0],[0,1]", "[1,0],[1,1]"],
        [r#"{"y":0,"x":0}"#, r#"{"y":0,"x":1}"#],
        ["0,1", r#"9,10"#],
    ] {
        let [first, second] = [0, 1].map(|at| cage(at, cells[at]));
        for (at, new) in
            (0..second.len()).flat_map(|at| ["", "5", "\"", ",", "r1c1="].map(|new| (at, new)))
        {
            let changed = format!("{}{new}{}", &second[..at], &second[at + 1..]);
            // The short path takes no comma after the last cage.
            let [short, full] = ["", ","].map(|end| {
                let text = format!("{{\"cages\":[{first},{changed}{end}]}}\n");
                try_read(text.as_bytes(), usize::MAX).unwrap().remove(0).puzzle.ok()
            });
            assert!(short == full || changed.ends_with(','), "{changed}");
        }
    }
    let others = r#""bulbs":[{"sum":3,"cells":["r5c5"]},{"sum":4,"cells":["r6c6"]}]"#;
    assert_invalid(
        &format!(r#"{{{others},"cages":[{}]}}"#, cage(0, "0,1")),
        "`bulbs` looks like clues",
    );
}
