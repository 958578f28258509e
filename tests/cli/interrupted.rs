//! Each command that writes, stopped in each way: the old file is always whole.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Child;
use std::sync::Arc;
use std::time::{Duration, Instant};

use flate2::write::GzEncoder;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use signal_hook::consts::SIGINT;

use crate::common::{Sandbox, column, rows};
use crate::puzzles::{classics, empty, solution, unique};

/// Runs that read `IN`, which is puzzles, and write in the folder `out`.
const RUNS: [&str; 16] = [
    "solve IN -o out/r.csv",
    "solve IN -o out/r.jsonl.gz",
    "convert IN -o out/p.csv",
    "convert IN -o out/p.json",
    "convert IN --to minizinc -o out/{n}.mzn",
    "filter IN --rate -o out/p.csv",
    "filter IN --sort rating -o out/p.jsonl",
    "repair IN -o out/p.csv --report out/r.csv",
    "check IN --grade hard -o out/f.csv",
    "check IN --answers solution -o out/m.csv",
    "hint IN --to jsonl -o out/h.jsonl",
    "render IN -o out/b.pdf",
    "render IN -o out/s.svg",
    "render IN -o out/{n}.svg",
    "compare IN --strategies bitset --runs 1 --warm-up 0 -o out",
    "generate --count COUNT -o out/p.csv",
];

/// `count` puzzles with their solutions.
fn puzzles(count: usize) -> String {
    let row = |number| format!("{},{}\n", unique(number), solution(number));
    format!("givens,solution\n{}", String::from_iter((0..count).map(row)))
}

/// The folder `out`, as a finished run has left it.
struct Old {
    sandbox: Sandbox,
    run: &'static str,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Old {
    fn of(run: &'static str, sandbox: Sandbox, input: &str) -> Self {
        let ran = sandbox.words(&run.replace("IN", input).replace("COUNT", "2"));
        assert!(matches!(ran.code, Some(0 | 1)), "{run}: {}", ran.stderr);
        let paths = fs::read_dir(sandbox.path("out")).unwrap().map(|file| file.unwrap().path());
        let files: BTreeMap<_, _> = paths.map(|it| (it.clone(), fs::read(it).unwrap())).collect();
        assert!(files.values().any(|content| !content.is_empty()), "{run}");
        Self { sandbox, run, files }
    }

    fn of_puzzles(run: &'static str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("old.csv", puzzles(2)).write("out/.keep", "");
        Self::of(run, sandbox, "old.csv")
    }

    fn run_on(&self, input: &str) -> String {
        self.run.replace("IN", input).replace("COUNT", "9999999")
    }

    #[track_caller]
    fn assert_is_whole(&self) {
        for (path, content) in &self.files {
            assert!(fs::read(path).unwrap() == *content, "{}: {path:?}", self.run);
        }
    }
}

fn signal(sandbox: &Sandbox, child: &Child, name: &str) {
    sandbox.shell(&format!("kill -{name} {}", child.id())).exits(0);
}

#[test]
fn ctrl_c_and_a_kill_at_any_moment() {
    // Tests that run in the background ignore Ctrl-C, and so would each command, but for a handler.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    let mut rng = Pcg64::seed_from_u64(19);
    for old in RUNS.map(Old::of_puzzles) {
        for name in ["INT", "KILL"] {
            let run = old.run_on("-");
            let mut child = old.sandbox.command(&Vec::from_iter(run.split(' '))).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            if !run.starts_with("generate") {
                stdin.write_all(puzzles(rng.random_range(3..30)).as_bytes()).unwrap();
            }
            std::thread::sleep(Duration::from_millis(rng.random_range(0..150)));
            signal(&old.sandbox, &child, name);
            // Ctrl-C ends the program that feeds the pipe too.
            drop(stdin);
            let status = child.wait_with_output().unwrap().status;
            assert!(matches!(status.code(), None | Some(130)), "{run}: {status}");
            old.assert_is_whole();
        }
    }
}

#[test]
fn an_input_that_is_cut_short() {
    let mut rng = Pcg64::seed_from_u64(20);
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(puzzles(40).as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    for old in RUNS.into_iter().filter(|run| run.contains("IN")).map(Old::of_puzzles) {
        old.sandbox.write("cut.gz", &packed[..rng.random_range(1000..packed.len())]);
        old.sandbox.words(&old.run_on("cut.gz")).exits(2).says("cut.gz");
        old.assert_is_whole();
    }
}

/// A limit on the size of files fails a write as a full disk does. `blocks` are of 512 bytes.
fn fill_the_disk(old: &Old, input: &str, blocks: u32) {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; kb {} >/dev/null", old.run_on(input));
    old.sandbox.shell(&script).exits(2).says("cannot write out/");
    old.assert_is_whole();
}

#[test]
fn a_full_disk() {
    let mut rng = Pcg64::seed_from_u64(21);
    for old in RUNS.map(Old::of_puzzles) {
        old.sandbox.write("in.csv", puzzles(90));
        fill_the_disk(&old, "in.csv", rng.random_range(0..2));
    }
}

#[test]
fn the_commands_that_read_no_collection() {
    for (run, make, input) in [
        ("summary IN -o out/s.html", "solve one.csv -o in.csv", "in.csv"),
        ("scan IN -o out/p.csv", "render one.csv -o in.png", "in.png"),
        ("hint IN --all -o out/h.txt", "convert one.csv -o in.csv", "in.csv"),
        ("hint IN -o out/h.svg", "convert one.csv -o in.csv", "in.csv"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("one.csv", puzzles(1)).write("out/.keep", "").words(make).exits(0);
        let old = Old::of(run, sandbox, input);
        fill_the_disk(&old, input, 0);
        old.sandbox.write("cut.gz", b"\x1f\x8b\x08").words(&old.run_on("cut.gz")).exits(2);
        for name in ["INT", "KILL"] {
            let run = old.run_on("-");
            let mut child = old.sandbox.command(&Vec::from_iter(run.split(' '))).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(50));
            signal(&old.sandbox, &child, name);
            assert!(!child.wait().unwrap().success(), "{run}");
        }
        old.assert_is_whole();
    }
}

/// Waits until `name` has so many lines.
fn wait_for(sandbox: &Sandbox, child: &mut Child, name: &str, lines: usize) {
    let start = Instant::now();
    while fs::read_to_string(sandbox.path(name)).unwrap_or_default().lines().count() < lines {
        assert!(child.try_wait().unwrap().is_none() && start.elapsed().as_secs() < 90, "{name}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn what_was_done_before_ctrl_c_is_kept_and_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", classics(9));
    for partial in ["a.csv.partial", "a.csv.2.partial"] {
        let mut child = sandbox.command(&["filter", "-", "-o", "a.csv"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(classics(2).as_bytes()).unwrap();
        wait_for(&sandbox, &mut child, partial, 3);
        signal(&sandbox, &child, "INT");
        crate::common::Ran::from(child.wait_with_output().unwrap()).exits(130).says(partial);
        assert_eq!(column(&rows(&sandbox.read(partial)), "givens"), [unique(0), unique(1)]);
    }
    assert_eq!(sandbox.read("a.csv"), classics(9));
}

#[test]
fn a_report_that_will_replace_another_is_watched_killed_and_resumed() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("{}{}\n{}", classics(2), empty(), classics(2)));
    sandbox.pipe(&["-", "-o", "out.csv"], unique(5)).exits(0);
    let old = sandbox.read("out.csv");
    let args = ["in.txt", "--max-solutions", "0", "--timeout", "3s", "-o", "out.csv"];
    let mut child = sandbox.command(&args).spawn().unwrap();
    wait_for(&sandbox, &mut child, "out.csv.partial", 3);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.read("out.csv"), old);
    sandbox.run(&[&args[..], &["--resume"]].concat()).exits(1).says("2 done earlier");
    assert_eq!(column(&rows(&sandbox.read("out.csv")), "id"), ["1", "2", "3", "4", "5"]);
    assert!(!sandbox.path("out.csv.partial").exists());
}
