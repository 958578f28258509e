//! The `compare` command.

use crate::common::{Ran, Sandbox, column, rows};
use serde_json::Value;

/// A comparison saved in format 1, with the puzzles that it timed.
const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/compare-v1");
const PUZZLES: &str = include_str!("../stored/compare-v1/puzzles.csv");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", PUZZLES);
    sandbox
}

/// Compares `in.csv` with the words of `flags`, and then `more` as they are.
fn compare(sandbox: &Sandbox, flags: &str, more: &[&str]) -> Ran {
    let words = "compare in.csv --warm-up 0".split(' ').chain(flags.split_whitespace());
    sandbox.run(&words.chain(more.iter().copied()).collect::<Vec<_>>())
}

fn first_set(ran: &Ran) -> Value {
    serde_json::from_str::<Value>(&ran.stdout).unwrap()["sets"][0].take()
}

#[test]
fn a_comparison_is_printed_and_saved() {
    let sandbox = sandbox();
    let ran = compare(&sandbox, "--runs 2 --timeout 0 --sweep 1,2 -o out/new", &[]).exits(0);
    assert!(ran.stdout.contains("in.csv: 6 puzzles, 2 runs"), "{}", ran.stdout);
    let times = rows(&sandbox.read("out/new/times.csv"));
    assert_eq!(column(&times, "strategy"), ["bitset", "dlx", "backtrack"].repeat(6));
    assert_eq!(column(&times, "status"), ["unique"; 18]);
    assert!(column(&times, "run_times_us").iter().all(|runs| runs.split(' ').count() == 2));
    let summary: Value = serde_json::from_str(&sandbox.read("out/new/summary.json")).unwrap();
    assert_eq!(summary["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(sandbox.read("out/new/index.html").matches("<svg").count(), 4);
}

#[test]
fn a_saved_run_holds_only_itself_and_replaces_no_file_of_the_user() {
    let sandbox = sandbox();
    compare(&sandbox, "--runs 1 --sweep 1 -o out", &[]).exits(0);
    assert!(sandbox.write("out/notes.txt", "mine").path("out/set-1-scaling.svg").exists());
    compare(&sandbox, "--runs 1 --strategies bitset -o out", &[]).exits(0);
    assert!(!sandbox.path("out/set-1-scaling.svg").exists());
    assert_eq!(sandbox.read("out/notes.txt"), "mine");

    sandbox.write("site/index.html", "<!doctype html>Mine");
    compare(&sandbox, "--runs 1 -o site", &[]).exits(2).says("--force");
    assert_eq!(sandbox.read("site/index.html"), "<!doctype html>Mine");
    compare(&sandbox, "--runs 1 -o site --force", &[]).exits(0);
}

#[test]
fn a_long_id_is_cut_short() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", format!("id,cages\n{},3:r1c1 r1c2\n", "x".repeat(100_000)));
    compare(&sandbox, "--runs 1 --strategies bitset -o out", &[]).exits(0);
    assert!(rows(&sandbox.read("out/times.csv"))[0]["id"].chars().count() <= 201);
}

#[test]
fn a_sample_is_the_same_in_any_order_of_the_file() {
    let sandbox = sandbox();
    let sampled = || {
        compare(&sandbox, "--strategies dlx --runs 1 --sample 3 -o out", &[]).exits(0);
        let times = rows(&sandbox.read("out/times.csv"));
        column(&times, "puzzle_hash").into_iter().map(str::to_owned).collect::<Vec<_>>()
    };
    let forwards = sampled();
    let mut lines: Vec<&str> = PUZZLES.lines().collect();
    lines[1..].reverse();
    sandbox.write("in.csv", lines.join("\n"));
    assert_eq!(forwards.len(), 3);
    assert!(sampled().iter().rev().eq(&forwards));
}

#[test]
fn a_baseline_of_format_1_opens_and_gates() {
    let gated = |gate| {
        let flags = "--strategies dlx --runs 3 --timeout 0 --json --fail-if-slower";
        compare(&sandbox(), flags, &[gate, "--baseline", SAVED])
    };
    let set = first_set(&gated("dlx:baseline:1e9").exits(0));
    assert_eq!(set["strategies"][0]["baseline"]["puzzles"], 6);
    assert_eq!(set["gates"][0]["ruling"], "within");
    assert_eq!(first_set(&gated("dlx:baseline:1e-9").exits(3))["gates"][0]["ruling"], "slower");
}

#[test]
fn mistakes_are_refused_before_anything_is_timed() {
    let sandbox = sandbox();
    compare(&sandbox, "--strategies dlx --runs 1 -o old", &[]).exits(0);
    sandbox.write("later/summary.json", r#"{"format_version": 2}"#);
    for (flags, message) in [
        ("--strategies quick", "there is no strategy `quick`"),
        ("--peer solver", "NAME=COMMAND"),
        ("--peer dlx=solver", "entered twice"),
        ("--runs 0", "--runs"),
        ("--strategies none", "nothing to compare"),
        ("--reference iss", "--reference names `iss`"),
        ("--by tier", "a column `tier`"),
        ("--fail-if-slower dlx:iss", "names `iss`"),
        ("--fail-if-slower dlx:baseline", "needs a --baseline"),
        ("--baseline nowhere", "give a folder that `compare -o` wrote"),
        ("--baseline later", "from a later release"),
        ("--baseline old --strategies bitset", "no time for these strategies"),
        ("--baseline old -o old", "also an input"),
        ("old/times.csv -o old", "times.csv"),
        ("-o in.csv", "cannot make the folder"),
    ] {
        assert_eq!(compare(&sandbox, flags, &[]).exits(2).says(message).stdout, "");
    }
    assert_eq!(rows(&sandbox.read("old/times.csv")).len(), 6);
}

#[test]
fn an_invalid_row_is_named_and_the_rest_are_timed() {
    let sandbox = sandbox();
    sandbox.write("in.csv", format!("{PUZZLES}bad,,99:r1c1,,\n"));
    let ran = compare(&sandbox, "--strategies dlx --runs 1 --json", &[]);
    let set = first_set(&ran.exits(1).says("in.csv, line 8: "));
    assert_eq!([&set["puzzles"], &set["invalid"]], [6, 1]);
}

#[cfg(unix)]
#[test]
fn a_bad_peer_is_reported_for_what_it_did() {
    let sandbox = sandbox();
    let answering = |answer| format!("echo ready 1; while read l; do echo {answer}; done");
    for (script, message) in [
        ("exit 7".to_owned(), "x crashed: it ended (exit status: 7) with no `ready 1`"),
        ("echo hello".to_owned(), "x broke the protocol: its first line is \"hello\""),
        ("echo ready 1; read l; exit 3".to_owned(), "x crashed on puzzle 1 (line 2)"),
        ("echo ready 1; sleep 600; :".to_owned(), "x hung on puzzle 1 (line 2)"),
        (answering("done"), "x broke the protocol on puzzle 1 (line 2): it wrote \"done\""),
        (answering("unsolvable 5000 -"), "x was wrong on puzzle 1 (line 2): it says unsolvable"),
        (answering("unique 5000 -"), "shows 0 different solutions, not 1"),
        (answering("timeout 0 -"), "x was wrong: it reports 0 ns"),
    ] {
        sandbox.write("peer.sh", script);
        let flags = "--strategies dlx --runs 1 --timeout 2s --peer";
        compare(&sandbox, flags, &["x=sh peer.sh"]).exits(1).says(message);
    }
    compare(&sandbox, "--strategies dlx --peer x=./missing", &[]).exits(1).says("cannot start");
}

#[test]
fn a_file_is_split_by_a_column_and_any_entrant_is_the_reference() {
    let sandbox = Sandbox::new();
    let lines = PUZZLES.lines().zip(["tier", "z|1", "a", "z|1", "a", "a", ""]);
    sandbox
        .write("in.csv", String::from_iter(lines.map(|(line, tier)| format!("{line},{tier}\n"))));
    let flags = "--strategies bitset,dlx --by tier --reference dlx --runs 2 --timeout 0 --json";
    let ran = compare(&sandbox, flags, &["--sweep", "1,1000", "-o", "out"]).exits(0);
    let summary: Value = serde_json::from_str(&ran.says("thread count 1000").stdout).unwrap();
    let sets = summary["sets"].as_array().unwrap();
    assert!(sets.iter().map(|set| &set["name"]).eq(["z|1", "a", "(none)"]));
    assert!(sets.iter().map(|set| &set["puzzles"]).eq([2, 3, 1]));
    let [bitset, dlx] = [0, 1].map(|at| &sets[0]["strategies"][at]);
    let ratio = bitset["mean_us"].as_f64().unwrap() / dlx["mean_us"].as_f64().unwrap();
    assert!((bitset["ratio"]["value"].as_f64().unwrap() / ratio - 1.0).abs() < 1e-9);
    assert_eq!((&dlx["ratio"]["value"], &sets[0]["reference"]), (&1.0.into(), &"dlx".into()));
    let options = &summary["options"];
    assert_eq!((&options["by"], &options["warm_up_us"]), (&"tier".into(), &0.0.into()));

    assert!(sandbox.read("out/set-1-scatter.svg").contains("against dlx"));
    for plot in ["out/sets.svg", "out/set-1-scaling.svg"] {
        assert_eq!(sandbox.read(plot).matches("class=\"interval\"").count(), 2);
    }
    assert_eq!(rows(&sandbox.read("out/sweep.csv"))[0]["speed_up"], "1.0");
    assert_eq!(sandbox.read("out/table.md").matches("\n| z\\|1 | ").count(), 2);
    assert_eq!(sandbox.read("out/table.tex").matches("\nz$|$1 & ").count(), 2);
    compare(&sandbox, "--strategies dlx --runs 1 -o out", &[]).exits(0);
    assert!(!sandbox.path("out/sweep.csv").exists());
}

#[cfg(unix)]
#[test]
fn a_peer_runs_alone_and_what_it_used_is_told() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "cages\n3:r1c1 r1c2\n");
    // It holds 20 MB, and gives up on every puzzle.
    let script = "big=$(head -c 20000000 /dev/zero | tr '\\0' x); echo ready 1; \
                  while read l; do echo timeout 1000000 -; done";
    sandbox.write("peer.sh", script);
    let flags = "--strategies none --runs 1 --timeout 5s --json --peer";
    let set = first_set(&compare(&sandbox, flags, &["x=sh peer.sh"]).exits(1));
    let [peer] = &set["strategies"].as_array().unwrap()[..] else { panic!("{set}") };
    assert!(peer["peak_memory_bytes"].as_u64() > Some(20_000_000), "{peer}");
    assert!(peer["cpu_us"].as_f64() > Some(0.0), "{peer}");
}
