//! Runs in several goes: `--resume` and `--shard`.

use std::time::Duration;
use std::{fs, thread};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::{Sandbox, column};
use crate::puzzles::{collection, timeless, unique};

const RESUME: [&str; 4] = ["in.csv", "-o", "out.csv", "--resume"];

#[test]
fn a_run_killed_at_random_points_ends_with_the_rows_of_an_unbroken_one() {
    let (sandbox, mut rng) = (Sandbox::new(), Pcg64::seed_from_u64(1));
    sandbox.write("in.csv", collection(20_000)).write("out.csv", "");
    let args = [&RESUME[..], &["--max-solutions", "0", "--rate"]].concat();
    let unbroken = timeless(&sandbox.run(&["in.csv", "--max-solutions", "0", "--rate"]).stdout);
    let size = || fs::metadata(sandbox.path("out.csv")).unwrap().len();
    let mut sizes = Vec::new();
    for _ in 0..5 {
        let (before, mut child) = (size(), sandbox.command(&args).spawn().unwrap());
        while size() <= before && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(200));
        }
        thread::sleep(Duration::from_micros(rng.random_range(0..4000)));
        child.kill().unwrap();
        child.wait().unwrap();
        sizes.push(size());
    }
    sandbox.run(&[&args[..], &["--threads", "3"]].concat()).exits(1).says("invalid 2,857");
    assert!(0 < sizes[0] && sizes[0] < size(), "no kill fell within the run: {sizes:?}");
    assert!(timeless(&sandbox.read("out.csv")) == unbroken);
}

#[test]
fn a_report_cut_anywhere_is_completed() {
    let (sandbox, mut rng) = (Sandbox::new(), Pcg64::seed_from_u64(2));
    sandbox.write("in.csv", collection(30));
    let args = [&RESUME[..], &["--keep", "label", "--shard", "2/2"]].concat();
    sandbox.run(&args).exits(1);
    let whole = sandbox.read("out.csv");
    let line_ends = whole.match_indices('\n').map(|(index, _)| index + 1);
    let anywhere = (0..15).map(|_| rng.random_range(0..whole.len()));
    for cut in line_ends.chain(anywhere) {
        sandbox.write("out.csv", &whole[..cut]).run(&args).exits(1);
        assert_eq!(timeless(&sandbox.read("out.csv")), timeless(&whole), "cut at {cut}");
    }
}

#[test]
fn json_lines_resume_too() {
    let sandbox = Sandbox::new();
    let args = ["in.csv", "-o", "out.jsonl", "--resume"];
    sandbox.write("in.csv", collection(30)).run(&args);
    let whole = sandbox.read("out.jsonl");
    sandbox.write("out.jsonl", &whole[..whole.len() / 2]).run(&args).says("done earlier");
    let id = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["id"].clone();
    let resumed = sandbox.read("out.jsonl");
    assert!(resumed.lines().map(id).eq((1..=30).map(|number| number.to_string())));
}

#[test]
fn another_run_is_refused_and_the_report_is_left_alone() {
    let (sandbox, input) = (Sandbox::new(), collection(30));
    sandbox.write("in.csv", &input).write("copy.csv", &input).run(&RESUME);
    let whole = sandbox.read("out.csv");
    let part = &whole[..whole.len() / 2];
    sandbox.write("out.csv", part);
    let options: [&[&str]; 8] = [
        &["--strategy", "dlx"],
        &["--max-solutions", "3"],
        &["--timeout", "0"],
        &["--rate"],
        &["--keep", "label"],
        &["--shard", "1/2"],
        &["--format", "csv"],
        &["--to", "jsonl"],
    ];
    for option in options {
        sandbox.run(&[&RESUME, option].concat()).exits(2).says(&format!("{} was", option[0]));
    }
    sandbox.run(&["copy.csv", "-o", "out.csv", "--resume"]).exits(2).says("input was in.csv");
    sandbox.run(&[&RESUME[..], &["copy.csv"]].concat()).exits(2).says("number of input files");
    sandbox.pipe(&["-", "-o", "out.csv", "--resume"], &input).exits(2).says("only once");
    sandbox.run(&["in.csv", "--resume"]).exits(2).says("-o");
    sandbox.write("in.csv", input.replace(&unique(27), &unique(28)));
    sandbox.run(&RESUME).exits(2).says("in.csv has changed");
    assert_eq!(sandbox.read("out.csv"), part);

    let without_a_row: Vec<_> = part.split('\n').filter(|row| !row.starts_with("5,")).collect();
    sandbox.write("in.csv", &input).write("out.csv", without_a_row.join("\n"));
    sandbox.run(&RESUME).exits(2).says("not the input's first ones");
    sandbox.write("other.csv", part).run(&["in.csv", "-o", "other.csv", "--resume"]).exits(2);
    sandbox.run(&["in.csv", "-o", "copy.csv", "--resume"]).exits(2).says("not a report");
    assert_eq!(sandbox.read("copy.csv"), input);
}

#[test]
fn a_run_interrupted_under_version_1_resumes() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in.csv", include_str!("../stored/reports-v1/in.csv"))
        .write("out.csv", include_str!("../stored/reports-v1/out.csv"))
        .write(".out.csv.resume", include_str!("../stored/reports-v1/out.csv.resume"));
    sandbox.run(&RESUME).exits(1).says("after 3 done earlier");
    let statuses = ["unique", "invalid", "multiple", "unique", "unsolvable"];
    assert_eq!(column(&timeless(&sandbox.read("out.csv")), "status"), statuses);
}

#[test]
fn a_run_of_variants_interrupted_with_ratings_of_version_2_resumes() {
    let (sandbox, old) = (Sandbox::new(), include_str!("../stored/reports-v2/out.csv"));
    sandbox
        .write("in.csv", include_str!("../stored/reports-v2/in.csv"))
        .write("out.csv", old)
        .write(".out.csv.resume", include_str!("../stored/reports-v2/out.csv.resume"));
    sandbox.run(&[&RESUME[..], &["--rate"]].concat()).exits(0).says("after 2 done earlier");
    let report = sandbox.read("out.csv");
    assert!(report.starts_with(old));
    assert_eq!(column(&timeless(&report), "grade"), ["easy", "medium", "hard", "easy"]);
}

#[test]
fn a_shard_of_a_table_interrupted_under_version_1_resumes() {
    let (sandbox, old) = (Sandbox::new(), include_str!("../stored/reports-v1/shard/out.jsonl"));
    sandbox
        .write("in.csv", include_str!("../stored/reports-v1/shard/in.csv"))
        .write("out.jsonl", old)
        .write(".out.jsonl.resume", include_str!("../stored/reports-v1/shard/out.jsonl.resume"));
    let args = ["in.csv", "-o", "out.jsonl", "--shard", "2/2", "--keep", "Page", "--rate"];
    let ran = sandbox.run(&[&args[..], &["--resume"]].concat()).exits(1);
    ran.says("after 2 done earlier").says("warning: the rows done earlier are rated on an older");
    let report = sandbox.read("out.jsonl");
    assert!(report.starts_with(old) && old.contains(r#""rating_version":1"#));
    let rows = report.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let places: Vec<_> = rows.map(|row| format!("{} {}", row["line"], row["Page"])).collect();
    assert_eq!(places, [r#"7 "15""#, r#"8 "16""#, r#"9 "17""#, r#"10 "18""#]);
}

#[test]
fn shards_joined_in_order_are_the_whole_report() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.csv", collection(2500))
        .write("b.txt", unique(0))
        .write("c.csv", collection(900));
    for (inputs, count) in [(&["a.csv", "b.txt", "c.csv"][..], 7), (&["b.txt"], 3)] {
        let shards = (1..=count).map(|number| {
            let ran = sandbox.run(&[inputs, &["--shard", &format!("{number}/{count}")]].concat());
            assert!(ran.stdout.starts_with("id,file,"));
            timeless(&ran.stdout)
        });
        let (shards, whole) = (shards.collect::<Vec<_>>(), timeless(&sandbox.run(inputs).stdout));
        assert!(shards.iter().all(|shard| shard.len().abs_diff(whole.len() / count) <= 1));
        assert!(shards.concat() == whole);
    }
}

#[test]
fn shards_of_a_stream_take_turns() {
    let (sandbox, input) = (Sandbox::new(), collection(2500));
    let whole = timeless(&sandbox.pipe(&["-"], &input).stdout);
    for number in 1..=3 {
        let ran = sandbox.pipe(&["-", "--shard", &format!("{number}/3")], &input);
        assert!(timeless(&ran.stdout).iter().eq(whole.iter().skip(number - 1).step_by(3)));
    }
}

#[test]
fn a_run_that_stopped_at_other_bytes_goes_on_with_their_encoding() {
    let sandbox = Sandbox::new();
    let rows = format!("id,givens\na,{}\n", unique(0));
    sandbox.write("in.csv", [rows.as_bytes(), b"caf\xe9,", unique(1).as_bytes(), b"\n"].concat());
    sandbox.run(&RESUME).exits(2).says("--encoding");
    assert_eq!(column(&crate::common::rows(&sandbox.read("out.csv")), "id"), ["a"]);
    sandbox.run(&[&RESUME[..], &["--encoding", "windows-1252"]].concat()).exits(0);
    assert_eq!(column(&crate::common::rows(&sandbox.read("out.csv")), "id"), ["a", "café"]);
}
