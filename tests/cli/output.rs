//! The rules of `docs/output.md`, in every command that writes.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::common::{Ran, Sandbox, column, rows};
use crate::puzzles::{classics, collection, solution, unique};

const EASY: &str = include_str!("../../datasets/grades/easy.csv");
const KILLER: &str = "id,cages\na,3:r1c1 r1c2\n";

#[test]
fn a_run_that_writes_no_puzzle_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", KILLER).write("old.csv", KILLER);
    sandbox.run(&["convert", "in.csv", "--to", "lines", "-o", "old.csv"]).exits(1);
    sandbox
        .run(&["repair", "in.csv", "--to", "lines", "--timeout", "1ms", "-o", "old.csv"])
        .exits(1);
    sandbox.run(&["filter", "in.csv", "-q", "-o", "old.csv"]).exits(1).says("old.csv is as it was");
    assert_eq!(sandbox.read("old.csv"), KILLER);
    for _ in 0..2 {
        sandbox.run(&["filter", "in.csv", "-o", "new.csv"]).exits(0);
        assert_eq!(sandbox.read("new.csv"), "id,givens,cages,label,solution\n");
    }
    sandbox.run(&["check", "in.csv", "-o", "list.csv"]).exits(1);
    sandbox.pipe(&["check", "-", "-o", "list.csv"], unique(0)).exits(0);
    assert_eq!(sandbox.read("list.csv"), "id,file,line,problem,message\n");
}

#[test]
fn a_file_that_is_piped_into_itself_loses_no_row() {
    for command in ["convert", "solve --force"] {
        let sandbox = Sandbox::new();
        sandbox.write("b.csv", classics(5000));
        sandbox.shell(&format!("cat b.csv | kb {command} - -o b.csv")).exits(0);
        assert_eq!(rows(&sandbox.read("b.csv")).len(), 5000, "{command}");
    }
}

#[test]
fn permissions_links_pipes_and_open_streams_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", unique(0)).write("far/real.sdm", unique(1)).write("log", "old\n");
    fs::set_permissions(sandbox.path("far/real.sdm"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("far/real.sdm", sandbox.path("link.sdm")).unwrap();
    symlink("far/new.sdm", sandbox.path("loose.sdm")).unwrap();
    let script = "umask 002; mkfifo pipe; cat pipe >piped &
        for out in link.sdm loose.sdm pipe /dev/stdout; do
            kb convert in.txt --to lines -o $out >>log
        done; wait; test -p pipe -a -L link.sdm -a -L loose.sdm";
    sandbox.shell(script).exits(0);
    let written = ["far/real.sdm", "far/new.sdm", "piped", "log"].map(|name| sandbox.read(name));
    assert_eq!(written, ["", "", "", "old\n"].map(|old| format!("{old}{}\n", unique(0))));
    let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("far/real.sdm"), mode("far/new.sdm")], [0o640, 0o664]);
    sandbox.run(&["repair", "in.txt", "-o", "x.csv", "--report", "./x.csv"]).exits(2).says("both");
}

#[test]
fn a_name_gets_the_format_that_it_promises_or_a_refusal() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", unique(0));
    for run in [
        "generate -o g.pdf",
        "generate --to csv -o g.PNG",
        "generate -o g.csv.zst",
        "generate -o g.tar.gz",
        "convert in.txt -o c.xlsx.gz",
        "filter in.txt -o f.tsv",
        "repair in.txt --report r.jsonl",
        "solve in.txt -o r.xlsx",
        "solve in.txt -o r.sdm",
        "check in.txt -o c.json",
        "summary in.txt -o s.pdf",
        "scan in.txt -o s.svg",
    ] {
        let args: Vec<_> = run.split(' ').collect();
        sandbox.run(&args).exits(2).says(&format!("cannot write {}", args.last().unwrap()));
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    sandbox.run(&["convert", "in.txt", "-o", "c.txt"]).exits(0);
    sandbox.run(&["convert", "in.txt", "--to", "jsonl", "-o", "c.json"]).exits(0).says("warning");
    assert!(sandbox.read("c.txt").starts_with("id,") && sandbox.read("c.json").starts_with('{'));
}

#[test]
fn a_name_that_ends_in_gz_is_compressed() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", collection(3000)).write("one.txt", unique(0));
    let unpacked = |args: &[&str]| {
        sandbox.run(args);
        let (file, mut text) = (fs::File::open(sandbox.path(args[3])).unwrap(), String::new());
        flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
        text
    };
    let plain = sandbox.run(&["convert", "in.csv", "--to", "jsonl"]).stdout;
    assert!(unpacked(&["convert", "in.csv", "-o", "c.jsonl.gz"]) == plain);
    assert!(unpacked(&["generate", "-q", "-o", "g.csv.GZ"]).starts_with("id,givens,"));
    assert!(unpacked(&["check", "in.csv", "-o", "c.csv.gz"]).starts_with("id,file,"));
    assert!(unpacked(&["render", "one.txt", "-o", "r.svg.gz"]).starts_with("<svg"));
    assert_eq!(rows(&unpacked(&["solve", "in.csv", "-o", "r.csv.gz"])).len(), 3000);
    assert!(sandbox.run(&["summary", "r.csv.gz"]).exits(0).stdout.starts_with("3,000 puzzles"));
    sandbox.run(&["in.csv", "-o", "r.csv.gz", "--resume"]).exits(2).says("it is compressed");
}

/// Runs that write each kind of file, with the name that each writes to.
const KINDS: [(&str, &str); 9] = [
    ("convert in.txt -o", "csv"),
    ("solve in.txt -o", "csv"),
    ("check in.txt -o", "csv"),
    ("check in.txt --answers solution -o", "csv"),
    ("repair in.txt --report", "csv"),
    ("hint in.txt -o", "txt"),
    ("hint in.txt --to jsonl -o", "jsonl"),
    ("render in.txt -o", "svg"),
    ("summary report.csv -o", "html"),
];

#[test]
fn a_file_is_replaced_only_by_its_own_kind_unless_forced() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("givens,solution\n{},{}\n", unique(0), solution(0)));
    sandbox.run(&["in.txt", "-o", "report.csv"]).exits(0);
    let write = |(run, ending): (&str, &str), old: &[u8], flags: &str| {
        let name = format!("out.{ending}");
        let ran = sandbox.write(&name, old).words(&format!("{run} {name} {flags}"));
        (ran, fs::read(sandbox.path(&name)).unwrap())
    };
    let files = KINDS.map(|kind| write(kind, b"", "").1);
    for (kind, own) in KINDS.into_iter().zip(&files) {
        write(kind, own, "").0.exits(0);
        let is_other = |it: &(_, (&str, _))| it.1.0[..4] != kind.0[..4] || kind.1 == "csv";
        let others = files.iter().zip(KINDS).filter(is_other).filter(|it| it.1 != kind);
        let theirs = ["Dear editor,\n", "a,b\n1,2\n", "<svg></svg>", "<!doctype html><p>Mine"];
        for old in others.map(|it| &it.0[..]).chain(theirs.map(str::as_bytes)) {
            let (ran, after) = write(kind, old, "");
            ran.exits(2).says("--force");
            assert!(after == old, "{kind:?}");
        }
        let (ran, after) = write(kind, b"Dear editor", "--force");
        assert!(ran.code == Some(0) && after.starts_with(&own[..5]), "{kind:?}");
    }
}

#[test]
fn whatever_was_written_can_be_written_again() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", &EASY[..EASY.match_indices('\n').nth(1).unwrap().0]);
    let formats = "csv jsonl json json-index fpuzzles sudokupad iss jsudoku solo sumocue dimacs \
        minizinc";
    let converts = formats.split(' ').map(|to| format!("convert in.csv --to {to} -o {to}.txt"));
    let others = [
        "convert in.csv -o c.json.gz",
        "solve in.csv -o r.jsonl",
        "solve in.csv -o r.csv.gz",
        "render in.csv -o r.png",
        "render in.csv -o r.pdf",
        "hint in.csv -o h.svg",
        "hint in.csv -o h.pdf",
        "hint in.csv --all -o all.txt",
        "hint in.csv --nudge -o nudge.txt",
        "hint in.csv --json -o h.json",
        "hint in.csv --all --json -o all.json",
        "hint in.csv --candidates -o c.txt",
        "hint in.csv --candidates --json -o c.json",
    ];
    for run in converts.chain(others.map(String::from)) {
        assert_eq!([(); 2].map(|()| sandbox.words(&run).code), [Some(0); 2], "{run}");
    }
    let list = "check in.csv --grade hard -o list.txt";
    assert_eq!([(); 2].map(|()| sandbox.words(list).code), [Some(1); 2]);
}

#[test]
fn a_file_that_only_resembles_ours_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", unique(0));
    let mut plain_png = Vec::new();
    let pixels = image::RgbaImage::new(9, 9);
    pixels.write_to(&mut std::io::Cursor::new(&mut plain_png), image::ImageFormat::Png).unwrap();
    let letter = "Dear editor, here is the puzzle of which we spoke last week.\n".repeat(3);
    let answer =
        solution(0).replace("", " ").trim().as_bytes().chunks(18).collect::<Vec<_>>().join(&b'\n');
    for (run, old) in [
        ("render in.txt -o mine.png", plain_png),
        ("hint in.txt --all -o mine.txt", "I got stuck at r1c1.\n".into()),
        ("hint in.txt --all -o mine.txt", "Look at the garden.\n".into()),
        ("hint in.txt --all -o mine.txt", "Look at row 3.\nThen ring Sam.\n".into()),
        ("hint in.txt --all -o mine.txt", "The puzzle is for Sunday.\n".into()),
        ("hint in.txt --all -o mine.txt", answer),
        ("hint in.txt --candidates -o mine.txt", "1 1 2 2\n1 1 2 2\n3 3 4 4\n3 3 4 4\n".into()),
        ("check in.txt -o mine.txt", "main.c:12: warning: unused: x\n".into()),
        ("convert in.txt -o mine.txt", format!("{letter}{}\n", unique(1)).into()),
    ] {
        let name = run.rsplit(' ').next().unwrap();
        sandbox.write(name, &old).words(run).exits(2).says("--force");
        assert!(fs::read(sandbox.path(name)).unwrap() == old, "{run}");
    }
}

#[test]
fn a_forgotten_output_name_costs_no_chapter() {
    let sandbox = Sandbox::new();
    sandbox.write("chapters/1.csv", KILLER).write("chapters/2.csv", KILLER);
    sandbox.shell("kb check -o chapters/*.csv").exits(2).says("it holds puzzles");
    assert_eq!(sandbox.read("chapters/1.csv"), KILLER);
}

#[test]
fn numbered_files_that_are_left_over_are_named() {
    let sandbox = Sandbox::new();
    sandbox.pipe(&["render", "-", "-o", "p{n}.svg"], classics(4)).exits(0);
    let ran = sandbox.pipe(&["render", "-", "-o", "p{n}.svg"], classics(2)).exits(0);
    ran.says("left over from an earlier run, 2 files: p3.svg, p4.svg");
}

#[test]
fn a_key_that_comes_late_is_kept_or_in_a_pipe_an_error() {
    let line = |number| {
        let author = if number < 2950 { "" } else { r#","author":"Ann""# };
        format!("{{\"givens\":\"{}\"{author}}}\n", unique(number))
    };
    let row = format!("a,{}\n", unique(0)).repeat(2000);
    let sandbox = Sandbox::new();
    sandbox.write("late.jsonl", (0..3000).map(line).collect::<String>());
    sandbox.write("joined.csv", format!("id,givens\n{row}id,givens,author\nb,{},Ann\n", unique(1)));
    for file in ["late.jsonl", "joined.csv"] {
        for command in ["convert", "filter", "repair", "solve --keep author"] {
            let rows = sandbox.words(&format!("{command} {file}")).exits(0).rows();
            assert_eq!([&rows[0]["author"], &rows[rows.len() - 1]["author"]], ["", "Ann"]);
        }
        let piped = sandbox.pipe(&["convert", "-", "-o", "out.csv"], sandbox.read(file));
        piped.exits(2).says("`author` first comes after the header");
        let kept = sandbox.pipe(&["convert", "-", "--to", "jsonl"], sandbox.read(file));
        assert!(kept.exits(0).stdout.contains("Ann") && !sandbox.path("out.csv").exists());
    }
    let kept = sandbox.pipe(&["-", "--keep", "author"], sandbox.read("late.jsonl")).exits(0);
    assert_eq!(kept.rows()[2999]["author"], "Ann");
    sandbox.pipe(&["-", "--keep", "writer"], sandbox.read("late.jsonl")).exits(2).says("writer");

    let paged = format!("givens,page\n{},7\n", unique(0));
    sandbox.pipe(&["convert", "-", "--to", "solo"], &paged).exits(0).says("column `page`");
}

#[test]
fn columns_with_one_name_or_with_none_come_through() {
    let input = "id,cages,note,note,,Label2\n1,3:r1c1 r1c2,a,b,d,c\n";
    let line = Sandbox::new().pipe(&["convert", "-", "--to", "jsonl"], input).exits(0).stdout;
    let end = r#""note":"a","note_2":"b","column_5":"d","Label2":"c"}"#;
    assert!(line.trim_end().ends_with(end), "{line}");
    let rows = Sandbox::new().pipe(&["convert", "-"], input).exits(0).rows();
    assert_eq!(["note", "note_2", "column_5"].map(|name| column(&rows, name)[0]), ["a", "b", "d"]);
}

#[test]
fn a_count_of_puzzles_follows_what_is_filtered() {
    let puzzles = format!(r#"[{{"givens":"{}"}},{{"cages":"3:r1c1 r1c2"}}]"#, unique(0));
    let input = format!(r#"{{"count":2,"version":2,"puzzles":{puzzles},"numPuzzles":2}}"#);
    let text = Sandbox::new().pipe(&["filter", "-", "--to", "json"], input).exits(0).stdout;
    let pack: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(["count", "numPuzzles", "version"].map(|key| pack[key].clone()), [1, 1, 2]);
}

#[test]
fn no_timeout_stops_a_rating() {
    // Its search needs no guess, so it does not look at the clock.
    let (sandbox, input) = (Sandbox::new(), format!("id,givens\nslow,{}\n", unique(0)));
    let kept = sandbox.pipe(&["filter", "-", "--grade", "easy", "--timeout", "1ns"], &input);
    assert!(kept.exits(0).stdout.contains("\nslow,"));
    let rated = sandbox.pipe(&["solve", "-", "--rate", "--timeout", "1ns"], &input);
    assert!(rated.exits(0).stdout.contains(",easy,"));
}

#[test]
fn escape_codes_in_ids_and_file_names_stay_text() {
    let (sandbox, name) = (Sandbox::new(), "\x1b[2J.csv");
    let good = format!("\x1b[31m,{},\n", unique(0));
    sandbox.write(name, format!("id,givens,cages\n\x1b]0;x\x07,,99:r1c1\n{good}"));
    let compare = ["compare", name, "--runs", "1", "--warm-up", "0", "--strategies", "bitset"];
    let runs: [&[&str]; 10] = [
        &["convert", name, "-o", "out.csv"],
        &["repair", name, "-o", "out.csv"],
        &["solve", name, "-o", "report.csv"],
        &["render", name],
        &["check", name],
        &["hint", name],
        &["scan", name],
        &["summary", name],
        &["convert", "gone\x1b[2J"],
        &compare,
    ];
    for args in runs {
        let Ran { stdout, stderr, .. } = sandbox.run(args);
        let shown = stdout + &stderr;
        assert!(shown.contains("[2J") && !shown.contains(['\x1b', '\x07']), "{args:?}: {shown}");
    }
}
