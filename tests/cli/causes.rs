use crate::common::{Sandbox, column};
use crate::puzzles::{multiple, solution, unique};

/// A row of each cause but `undecided`, with the cause as its id, and the cells that it concerns.
fn failures() -> (String, Vec<&'static str>) {
    let grid = solution(0);
    let swappable =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    let without = |cells: &[usize]| -> String {
        swappable
            .char_indices()
            .map(|(at, it)| if cells.contains(&at) { '.' } else { it })
            .collect()
    };
    let triples = (0..27).map(|at| {
        let sum: u32 = grid[3 * at..][..3].chars().filter_map(|it| it.to_digit(10)).sum();
        let cells = [1, 2, 3].map(|column| format!("r{}c{}", at / 3 + 1, at % 3 * 3 + column));
        format!("{}:{}", sum + u32::from(at == 0), cells.join(" "))
    });
    let triples = Vec::from_iter(triples).join(";");
    let rows = [
        (format!("swap,{},,", without(&[0, 1, 27, 28])), "r1c1 r1c2 r4c1 r4c2"),
        (format!("loose,{},,", multiple(0)), "r"),
        (format!("repeat_in_cage,{},13:r1c4 r2c1 r2c2,{grid}", unique(0)), "r1c4 r2c1"),
        (format!("repeat_in_cage,,18:r1c9 r2c6,{grid}"), "r1c9 r2c6"),
        (format!("wrong_total,,{triples},{grid}"), "r1c1 r1c2 r1c3"),
        (format!("wrong_clue,{},4:r1c1 r1c2,{grid}", unique(0)), "r1c1 r1c2"),
        (format!("bad_grid,{},4:r1c1 r1c2,{}", unique(0), "1".repeat(81)), "r"),
        ("conflict,,3:r1c1 r1c2;4:r1c3 r1c4;9:r5c5,".into(), "r1c1 r1c2 r1c3 r1c4"),
        ("overlap,,3:r1c1 r1c2;4:r1c2 r1c3,".into(), "r1c2"),
        ("out_of_range,,19:r1c1 r1c2,".into(), "r1c1 r1c2"),
        ("unreadable,123,,".into(), ""),
    ];
    let text = Vec::from_iter(rows.iter().map(|row| row.0.as_str())).join("\n");
    (format!("id,givens,cages,solution\n{text}\n"), rows.iter().map(|row| row.1).collect())
}

#[test]
fn each_failure_has_its_cause_and_its_cells() {
    let (input, cells) = failures();
    let ran = Sandbox::new().pipe(&["-", "--causes", "--rate", "--keep", "solution"], input);
    let header = ran.stdout.lines().next().unwrap();
    assert!(header.ends_with("rating_version,cause,cause_cells,input_solution"), "{header}");
    let rows = ran.rows();
    assert_eq!(column(&rows, "cause"), column(&rows, "id"));
    for (row, expected) in rows.iter().zip(cells) {
        let found = &row["cause_cells"];
        assert!(found == expected || expected == "r" && found.starts_with('r'), "{row:?}");
    }
    assert_eq!(rows[2]["message"], "the given solution repeats a digit in a cage, at r1c4 r2c1");
}

#[test]
fn a_unique_puzzle_has_no_cause() {
    let input = format!("{}\n", unique(0));
    let ran = Sandbox::new().pipe(&["-", "--causes", "--to", "jsonl"], input).exits(0);
    assert!(ran.stdout.ends_with("\"cause\":null,\"cause_cells\":null}\n"), "{}", ran.stdout);
    assert!(!ran.stderr.contains("causes"));
}

#[test]
fn summaries_tally_the_causes_unasked_in_80_columns() {
    let (sandbox, name) = (Sandbox::new(), format!("{}/in.csv", "a-long-folder".repeat(9)));
    sandbox.write(&name, failures().0);
    for command in ["solve", "filter"] {
        let ran = sandbox.run(&[command, &name]).says("causes   repeat_in_cage 2 (18%)");
        let ran = ran.says("swap 1 (9%)").says("advice   grow a cage only");
        assert!(!ran.stderr.contains("wrong solution"), "{}", ran.stderr);
        assert!(ran.stderr.lines().all(|line| line.chars().count() <= 80), "{}", ran.stderr);
    }
}

#[test]
fn a_saved_report_shows_the_causes_that_it_can() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", failures().0).words("in.csv -o plain.csv");
    let summary = sandbox.words("summary plain.csv").exits(0).stdout;
    assert!(summary.contains("repeat_in_cage 2 (18%)") && summary.contains("swap 1 (9%)"));
    assert!(summary.contains("lacks the cause of 7 failures"), "{summary}");

    sandbox.words("in.csv --causes -o causes.jsonl");
    let summary = sandbox.words("summary causes.jsonl --by status -o page.html").exits(0).stdout;
    let multiple = summary.lines().find(|line| line.starts_with("multiple")).unwrap();
    assert_eq!(Vec::from_iter(multiple.split_whitespace()), ["multiple", "2", "0", "0%", "swap"]);
    let page = sandbox.read("page.html");
    for title in ["Failures by cause", "concern each cell", "largest cage", "number of cages"] {
        assert!(page.contains(title), "{title}");
    }
    sandbox.words("in.csv --resume -o causes.jsonl").exits(2).says("--causes was on");
}
