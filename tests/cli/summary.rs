use crate::common::Sandbox;
use crate::puzzles::{collection, unique};

/// All but the lines that tell of the run.
fn body(summary: &str) -> Vec<&str> {
    summary.lines().filter(|line| line.starts_with("  ") && !line.starts_with("  solver")).collect()
}

#[test]
fn a_saved_report_gives_the_summary_of_its_run() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", collection(700));
    for report in ["out.csv", "out.jsonl"] {
        let run = sandbox.run(&["in.csv", "--rate", "--causes", "-o", report]).exits(1);
        let saved = sandbox.run(&["summary", report]).exits(0);
        assert!(saved.stdout.contains("unique 400, multiple 100, unsolvable 100, invalid 100"));
        assert_eq!(body(&saved.stdout), body(&run.stderr));
    }
}

#[test]
fn shards_add_up_as_files_as_a_folder_or_joined() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", collection(70)).write("parts/notes.txt", "");
    sandbox.run(&["in.csv", "--shard", "1/2", "-o", "parts/1.csv"]);
    sandbox.run(&["in.csv", "--shard", "2/2", "-o", "parts/2.csv"]);
    let files = sandbox.run(&["summary", "parts/1.csv", "parts/2.csv"]).exits(0).stdout;
    assert!(files.starts_with("70 puzzles"), "{files}");
    assert_eq!(sandbox.run(&["summary", "parts"]).stdout, files);
    let joined = sandbox.read("parts/1.csv") + &sandbox.read("parts/2.csv");
    assert_eq!(sandbox.pipe(&["summary", "-"], joined).stdout, files);
}

#[test]
fn a_shard_that_is_missing_or_repeated_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", collection(70));
    for shard in 1..=3 {
        sandbox.words(&format!("in.csv --shard {shard}/3 -o {shard}.csv")).exits(1);
        sandbox.write(&format!("copies/{shard}.csv"), sandbox.read(&format!("{shard}.csv")));
    }
    sandbox.words("summary 1.csv 3.csv").exits(1).says("shard 2 of 3 is missing");
    sandbox.words("summary 1.csv").exits(1).says("shards 2 and 3 of 3 are missing");
    sandbox.words("summary 1.csv 2.csv 3.csv 2.csv").exits(1).says("2.csv are repeated in 2.csv");
    sandbox.words("summary copies/1.csv copies/3.csv").exits(1).says("in.csv between lines");
    sandbox.words("summary copies").exits(0);
}

#[test]
fn the_page_has_plots_and_ids_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.pipe(&["-", "--rate", "-o", "out.csv"], format!("id,givens\n<b>,{}\n", unique(0)));
    sandbox.run(&["summary", "out.csv", "-o", "page.html"]).exits(0);
    let page = sandbox.read("page.html");
    assert_eq!(page.matches("<figure").count(), 6);
    assert!(page.contains("&lt;b") && !page.contains("<b>"));
    sandbox.write("report", sandbox.read("out.csv"));
    sandbox.run(&["summary", "report", "-o", "report"]).exits(2).says("also an input");
}

#[test]
fn reports_of_version_1_open() {
    let sandbox = Sandbox::new();
    let cut =
        sandbox.pipe(&["summary", "-"], include_str!("../stored/reports-v1/out.csv")).exits(1);
    assert!(
        cut.says("did not finish").stdout.contains("unique 1, multiple 1, unsolvable 0, invalid 1")
    );
    for rated in [
        include_str!("../stored/reports-v1/rated.csv"),
        include_str!("../stored/reports-v1/rated.jsonl"),
    ] {
        let summary = sandbox.pipe(&["summary", "-"], rated).exits(0).stdout;
        assert!(summary.contains("easy 2, medium 0") && summary.contains("2 ratings of version 1"));
    }
}

#[test]
fn ratings_of_version_2_open() {
    for rated in [
        include_str!("../stored/reports-v2/rated.csv"),
        include_str!("../stored/reports-v2/rated.jsonl"),
    ] {
        let summary = Sandbox::new().pipe(&["summary", "-"], rated).exits(0).stdout;
        assert!(summary.contains("easy 2, medium 1, hard 1"), "{summary}");
    }
}

#[test]
fn what_is_no_report_is_refused() {
    let sandbox = Sandbox::new();
    let damaged = include_str!("../stored/reports-v1/rated.csv").replace(",multiple,", ",several,");
    sandbox.pipe(&["summary", "-"], damaged).exits(2).says("line 4");
    for text in [collection(3), String::new(), "{\"id\":1}\n".to_owned(), "no line end".to_owned()]
    {
        sandbox.pipe(&["summary", "-"], text).exits(2).says("report");
    }
}
