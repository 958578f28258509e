use crate::common::{Sandbox, column, rows};
use crate::puzzles::{collection, empty, multiple, solution, timeless, unique};

const COLUMNS: &str = "id,file,line,label,status,solutions,count_is_exact,solution,second_solution,\
    strategy,time_us,guesses,max_depth,given_count,cage_count,largest_cage,filling_bits,message";

#[test]
fn a_row_has_every_column_in_order() {
    let sandbox = Sandbox::new();
    let cages = "3:r1c1 r1c2;?:r2c1 r2c2 r2c3";
    sandbox.write("in.csv", format!("id,givens,cages,label\np1,{},{cages},a\n", unique(0)));
    let ran = sandbox.run(&["in.csv"]).exits(0).says("unique 1").says("--rate").says("back end");
    let (header, row) = ran.stdout.split_once('\n').unwrap();
    assert_eq!(header, COLUMNS);
    let time = &ran.rows()[0]["time_us"];
    assert!(time.parse::<f64>().unwrap() > 0.0 && time.split_once('.').unwrap().1.len() == 3);
    let expected =
        format!("p1,in.csv,2,a,unique,1,true,{},,bitset,{time},0,0,72,2,3,9.977,\n", solution(0));
    assert_eq!(row, expected);
}

#[test]
fn each_bad_row_names_its_cause_and_the_run_goes_on() {
    let triples = (0..27).map(|i| {
        let (row, column) = (i / 3 + 1, i % 3 * 3 + 1);
        let sum = if i == 0 { 14 } else { 15 };
        format!("{sum}:r{row}c{column} r{row}c{} r{row}c{}", column + 1, column + 2)
    });
    let two_fives = format!("{:.<81}", "..................5...5");
    let cases = [
        (",3:r1c1 r1c2;4:r1c2 r1c3,".to_owned(), "invalid", "overlap"),
        (",3:r1c1 r10c1,".to_owned(), "invalid", "r10c1"),
        (",18:r1c1 r1c2,".to_owned(), "invalid", "3 to 17"),
        (format!("{},,", &unique(0)[..80]), "invalid", "80"),
        (format!(",{},", triples.collect::<Vec<_>>().join(";")), "unsolvable", "404, not 405"),
        (format!("{two_fives},,"), "unsolvable", "two 5s in row 3"),
        (format!("{},,", multiple(0)), "multiple", "two solutions differ at r1c"),
        (format!("{},,{}", unique(0), solution(1)), "unique", "the given solution is wrong"),
    ];
    let lines: Vec<_> = cases.iter().map(|case| case.0.as_str()).collect();
    let input = format!("givens,cages,solution\n{}", lines.join("\n"));
    for strategy in ["bitset", "dlx", "dlx-plain", "backtrack"] {
        let ran = Sandbox::new().pipe(&["-", "--strategy", strategy], &input).exits(1);
        let rows = ran.says("invalid 4").says("1 puzzle came with a wrong solution").rows();
        assert_eq!(rows.len(), cases.len());
        for (row, (_, status, cause)) in rows.iter().zip(&cases) {
            assert_eq!((&*row["status"], &*row["strategy"]), (*status, strategy));
            assert!(row["message"].contains(cause), "{row:?}");
        }
        assert_eq!(rows[7]["solution"], solution(0));
    }
}

#[test]
fn the_message_of_a_multiple_names_exactly_the_cells_that_differ() {
    let row = &Sandbox::new().pipe(&["-"], multiple(3)).exits(0).rows()[0];
    let pairs = row["solution"].chars().zip(row["second_solution"].chars()).enumerate();
    let differing = pairs.filter(|(_, (a, b))| a != b);
    let cells: String = differing.map(|(i, _)| format!(" r{}c{}", i / 9 + 1, i % 9 + 1)).collect();
    assert_eq!(row["message"], format!("two solutions differ at{cells}"));
}

#[test]
fn limits_give_no_guessed_verdict() {
    let verdict = |flags: &[&str], puzzle: String, code| {
        let row = &Sandbox::new().pipe(&[&["-"], flags].concat(), puzzle).exits(code).rows()[0];
        format!("{} {}", row["status"], row["count_is_exact"])
    };
    assert_eq!(verdict(&["--max-solutions", "1"], unique(0), 0), "solved false");
    assert_eq!(
        verdict(&["--max-solutions", "0", "--timeout", "0"], multiple(0), 0),
        "multiple true"
    );
    assert_eq!(
        verdict(&["--max-solutions", "0", "--timeout", "0.3"], empty(), 1),
        "multiple false"
    );

    // Three rows total 134, which only arithmetic shows.
    let cage = |c| format!("{}:r1c{c} r4c{c} r7c{c}", if c == 9 { 14 } else { 15 });
    let hopeless = format!("cages\n{}", (1..=9).map(cage).collect::<Vec<_>>().join(";"));
    assert_eq!(
        verdict(&["--strategy", "backtrack", "--timeout", "50ms"], hopeless, 1),
        "timeout false"
    );
}

#[test]
fn rows_are_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", collection(5000));
    let [one, many] = ["1", "5"].map(|threads| {
        let ran = sandbox.run(&["solve", "in.csv", "--threads", threads, "--quiet"]).exits(1);
        assert_eq!(ran.stderr, "");
        timeless(&ran.stdout)
    });
    assert!(one.iter().zip(1..).all(|(row, number)| row["id"] == number.to_string()));
    assert!(one.len() == 5000 && one == many);
}

#[test]
fn rating_adds_its_columns_for_unique_puzzles() {
    let input = format!("{}\n{}\n", unique(0), multiple(0));
    for limit in ["1", "2"] {
        let ran = Sandbox::new().pipe(&["-", "--rate", "--max-solutions", limit], &input).exits(0);
        let added = ",rating,grade,hardest_technique,techniques,rating_version\n";
        assert!(ran.stdout.starts_with(&format!("{COLUMNS}{added}")));
        let rows = ran.says("easy 1, medium 0").rows();
        let rating =
            killer_batch::logic::rate(&killer_batch::Puzzle::classic(unique(0).parse().unwrap()));
        assert_eq!(column(&rows, "rating"), [&format!("{:.2}", rating.value), ""]);
        assert_eq!(column(&rows, "grade"), ["easy", ""]);
        assert_eq!(column(&rows, "techniques"), [&rating.techniques.to_string(), ""]);
    }
}

#[test]
fn kept_columns_come_last_and_stay_text() {
    let sandbox = Sandbox::new();
    let input = format!("id,Book,givens,status\n=1+1,\"@a, \"\"b\"\"\",{},old\n", unique(0));
    let ran = sandbox.pipe(&["-", "--keep", "book", "--keep", "status"], &input).exits(0);
    assert!(ran.stdout.starts_with(&format!("{COLUMNS},book,input_status\n'=1+1,-,2,")));
    assert!(ran.stdout.ends_with(",\"'@a, \"\"b\"\"\",old\n"));
    sandbox.pipe(&["-", "--keep", "bok"], &input).exits(2).says("no column `bok`");
}

#[test]
fn json_lines_hold_the_same_values_as_csv() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", collection(7));
    let csv = sandbox.run(&["in.csv", "--rate", "--keep", "cages"]).rows();
    sandbox.run(&["in.csv", "--rate", "--keep", "cages", "-o", "out.jsonl"]).exits(1);
    let json = sandbox.read("out.jsonl");
    assert_eq!(json.lines().count(), 7);
    for (line, row) in json.lines().zip(csv) {
        let object: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        assert_eq!(object.len(), row.len());
        for (name, value) in object.iter().filter(|(name, _)| *name != "time_us") {
            let text = row[name].trim_start_matches('\'');
            match value {
                serde_json::Value::Null => assert_eq!(text, ""),
                serde_json::Value::String(value) => assert_eq!(value, text),
                serde_json::Value::Number(value) => assert_eq!(value.as_f64(), text.parse().ok()),
                serde_json::Value::Bool(value) => assert_eq!(value.to_string(), text),
                _ => assert_eq!(name, "techniques"),
            }
        }
    }
}

#[test]
fn a_folder_is_read_in_order_past_files_of_other_kinds() {
    let sandbox = Sandbox::new();
    sandbox.write("in/b.txt", unique(2)).write("in/a.txt", unique(1)).write("in/a.png", b"\x89PNG");
    let rows = sandbox.write("in/LICENSE", "MIT").run(&["in"]).exits(0).rows();
    assert_eq!(column(&rows, "solution"), [solution(1), solution(2)]);
}

#[test]
fn a_chapter_that_cannot_be_read_fails_every_command() {
    for (name, content) in [("in/b.csv", &b""[..]), ("in/b.xlsx", b"PK\x03\x04\0\0")] {
        let sandbox = Sandbox::new();
        sandbox.write("in/a.txt", unique(1)).write(name, content);
        for command in ["solve", "check", "filter", "convert", "repair", "render"] {
            sandbox.run(&[command, "in"]).exits(1).says(&format!("skipped {name}"));
        }
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", unique(0));
    std::fs::hard_link(sandbox.path("in/a.txt"), sandbox.path("link.txt")).unwrap();
    for command in ["solve", "filter"] {
        for (input, output) in
            [("in/a.txt", "in/../in/a.txt"), ("in", "in/a.txt"), ("in", "link.txt")]
        {
            sandbox.run(&[command, input, "-o", output]).exits(2).says("also an input");
        }
    }
    let open = || std::fs::File::options().read(true).append(true).open(sandbox.path("link.txt"));
    let from_stdin = sandbox.command(&["-", "-o", "link.txt"]).stdin(open().unwrap()).output();
    let to_stdout = sandbox.command(&["link.txt"]).stdout(open().unwrap()).output();
    assert_eq!([from_stdin, to_stdout].map(|run| run.unwrap().status.code()), [Some(2); 2]);
    assert_eq!(sandbox.read("in/a.txt"), unique(0));
}

#[test]
fn a_run_that_cannot_be_done_exits_2_and_destroys_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.csv", "").write("good.txt", unique(0));
    let old = sandbox.run(&["good.txt"]).stdout;
    sandbox.write("old.csv", &old);
    sandbox.run(&["empty.csv", "-o", "old.csv"]).exits(2).says("empty.csv");
    sandbox.run(&["empty.csv", "-o", "new.csv"]).exits(2);
    sandbox.run(&["good.txt", "missing.csv", "-o", "old.csv"]).exits(2).says("missing.csv");
    sandbox.run(&["good.txt", "-o", "no/such/folder.csv"]).exits(2).says("cannot write");
    for usage in
        [["--threads", "1025"], ["--timeout", "soon"], ["--shard", "0/2"], ["--to", "solo"]]
    {
        sandbox.run(&["good.txt", usage[0], usage[1]]).exits(2).says(usage[0]);
    }
    sandbox.run(&["good.txt", "empty.csv", "-o", "old.csv"]).exits(2).says("old.csv.partial");
    assert_eq!(column(&rows(&sandbox.read("old.csv.partial")), "status"), ["unique"]);
    assert_eq!(sandbox.read("old.csv"), old);
    assert!(!sandbox.path("new.csv").exists());
}

#[test]
fn only_text_that_is_safe_goes_unguarded() {
    let ids = ["a b", "-A1", "+1", "a-b", "x,y", "/a"];
    let input = ids.map(|id| format!("\"{id}\",{}\n", unique(0))).concat();
    let rows = Sandbox::new().pipe(&["-"], format!("id,givens\n{input}")).exits(0).rows();
    assert_eq!(column(&rows, "id"), ["a b", "'-A1", "'+1", "a-b", "x,y", "/a"]);
}
