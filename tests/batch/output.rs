//! The rules of `docs/output.md`, in every command that writes.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::common::{Ran, Sandbox, column, rows};
use crate::puzzles::{collection, empty, unique};

const KILLER: &str = "id,cages\na,3:r1c1 r1c2\n";

fn classics(count: usize) -> String {
    (0..count).map(|number| unique(number) + "\n").collect()
}

/// Runs a shell script in which `kb` is the command.
fn shell(sandbox: &Sandbox, script: &str) -> Ran {
    let script = format!("kb() {{ \"$0\" \"$@\"; }}; {script}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_killer-batch")]).current_dir(sandbox.path(""));
    shell.output().unwrap().into()
}

/// The sizes of the files that are being written.
fn parts(sandbox: &Sandbox) -> Vec<u64> {
    let files = fs::read_dir(sandbox.path("")).unwrap().map(Result::unwrap);
    let parts = files.filter(|file| file.path().extension().is_some_and(|end| end == "part"));
    parts.map(|file| file.metadata().unwrap().len()).collect()
}

/// Starts a command whose input stays open, and waits until it has written something.
fn writing(sandbox: &Sandbox, args: &[&str]) -> Child {
    let (mut child, start) = (sandbox.command(args).spawn().unwrap(), Instant::now());
    let input = format!("{}\n{}\n", unique(0), empty());
    child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
    while !parts(sandbox).iter().any(|&size| size > 0) {
        assert!(child.try_wait().unwrap().is_none() && start.elapsed().as_secs() < 90, "{args:?}");
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn an_old_file_survives_a_kill() {
    let runs =
        ["convert -", "filter -", "repair - --report r.csv", "check -", "generate -n 999999"];
    for run in runs {
        let sandbox = Sandbox::new();
        sandbox.write("out.csv", "old").write("r.csv", "old");
        let args: Vec<_> = run.split(' ').chain(["-o", "out.csv"]).collect();
        let mut child = writing(&sandbox, &args);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!([sandbox.read("out.csv"), sandbox.read("r.csv")], ["old"; 2], "{run}");
    }
}

#[test]
fn ctrl_c_saves_the_whole_rows() {
    let sandbox = Sandbox::new();
    let mut child = writing(sandbox.write("out.csv", "old"), &["filter", "-", "-o", "out.csv"]);
    let _open = child.stdin.take();
    shell(&sandbox, &format!("kill -INT {}", child.id())).exits(0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(column(&rows(&sandbox.read("out.csv")), "givens"), [unique(0)]);
}

#[test]
fn an_old_file_survives_a_write_that_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", classics(50)).write("bad.txt", format!("{}\n", empty()).repeat(50));
    for (run, name) in [
        ("convert in.txt -o", "out.csv"),
        ("filter in.txt -o", "out.csv"),
        ("repair in.txt -o", "out.csv"),
        ("generate -n 9 -o", "out.csv"),
        ("check bad.txt -o", "out.csv"),
        ("render in.txt -o", "out.svg"),
    ] {
        // A limit on the size of files fails a write as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 2; kb {run} {name}");
        shell(sandbox.write(name, "old"), &script).exits(2).says(&format!("cannot write {name}"));
        assert_eq!((sandbox.read(name), parts(&sandbox)), ("old".into(), vec![]), "{run}");
    }
}

#[test]
fn an_input_that_fails_half_way_replaces_nothing_but_fills_a_new_file() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", classics(3)).write("bad.gz", b"\x1f\x8b\x08").write("old.csv", "old");
    for name in ["old.csv", "new.csv"] {
        sandbox.run(&["convert", "in.txt", "bad.gz", "-o", name]).exits(2);
    }
    assert_eq!((sandbox.read("old.csv"), rows(&sandbox.read("new.csv")).len()), ("old".into(), 3));
}

#[test]
fn a_run_that_writes_no_puzzle_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", KILLER).write("old.csv", "old");
    sandbox.run(&["convert", "in.csv", "--to", "lines", "-o", "old.csv"]).exits(1);
    sandbox
        .run(&["repair", "in.csv", "--to", "lines", "--timeout", "1ms", "-o", "old.csv"])
        .exits(1);
    sandbox.run(&["filter", "in.csv", "-q", "-o", "old.csv"]).exits(1).says("old.csv is as it was");
    assert_eq!(sandbox.read("old.csv"), "old");
    for _ in 0..2 {
        sandbox.run(&["filter", "in.csv", "-o", "new.csv"]).exits(0);
        assert_eq!(sandbox.read("new.csv"), "id,givens,cages,label,solution\n");
    }
    sandbox.pipe(&["check", "-", "-o", "old.csv"], unique(0)).exits(0);
    assert_eq!(sandbox.read("old.csv"), "id,file,line,problem,message\n");
}

#[test]
fn a_file_that_is_piped_into_itself_loses_no_row() {
    for command in ["convert", "solve"] {
        let sandbox = Sandbox::new();
        sandbox.write("b.csv", classics(5000));
        shell(&sandbox, &format!("cat b.csv | kb {command} - -o b.csv")).exits(0);
        assert_eq!(rows(&sandbox.read("b.csv")).len(), 5000, "{command}");
    }
}

#[test]
fn permissions_links_pipes_and_open_streams_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", unique(0)).write("far/real.sdm", "old").write("log", "old\n");
    fs::set_permissions(sandbox.path("far/real.sdm"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("far/real.sdm", sandbox.path("link.sdm")).unwrap();
    symlink("far/new.sdm", sandbox.path("loose.sdm")).unwrap();
    let script = "umask 002; mkfifo pipe; cat pipe >piped &
        for out in link.sdm loose.sdm pipe /dev/stdout; do
            kb convert in.txt --to lines -o $out >>log
        done; wait; test -p pipe -a -L link.sdm -a -L loose.sdm";
    shell(&sandbox, script).exits(0);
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

#[test]
fn a_column_is_kept_or_named() {
    let line = |number| {
        let author = if number < 2950 { "" } else { r#","author":"Ann""# };
        format!("{{\"givens\":\"{}\"{author}}}\n", unique(number))
    };
    let row = format!("a,{}\n", unique(0)).repeat(2000);
    let sandbox = Sandbox::new();
    sandbox.write("late.jsonl", (0..3000).map(line).collect::<String>());
    sandbox.write("joined.csv", format!("id,givens\n{row}id,givens,author\nb,{},Ann\n", unique(1)));
    for command in ["convert", "filter", "repair"] {
        for file in ["late.jsonl", "joined.csv"] {
            sandbox.run(&[command, file]).exits(0).says("left out the column `author`");
            let kept = sandbox.run(&[command, file, "--to", "jsonl"]).exits(0);
            assert!(kept.stdout.contains("Ann") && !kept.stderr.contains("left out"));
        }
    }
    let paged = format!("givens,page\n{},7\n", unique(0));
    sandbox.pipe(&["convert", "-", "--to", "solo"], &paged).exits(0).says("column `page`");
    assert!(!sandbox.pipe(&["convert", "-"], &paged).exits(0).stderr.contains("left out"));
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
        &["solve", name, "-o", "out.csv"],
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
