use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use killer_batch::batch::{Batch, Part};
use killer_batch::format::Input;
use killer_batch::report::ReportFormat;
use killer_batch::{Limits, Puzzle, Status};

use crate::common::Sandbox;
use crate::puzzles::{collection, solution, timeless, unique};

#[test]
fn puzzles_in_memory_give_typed_rows_until_the_run_is_cancelled() {
    let (cancel, mut rows) = (Arc::new(AtomicBool::new(false)), 0);
    let batch = Batch::new().with_limits(Limits::default().with_cancel(Arc::clone(&cancel)));
    let endless = (0..).map(|number| Puzzle::classic(unique(number).parse().unwrap()));
    let summary = batch.solve(endless, |row| {
        assert_eq!(row.solution.unwrap().to_string(), solution(rows));
        rows += 1;
        assert_eq!(row.id, rows.to_string());
        cancel.store(rows >= 500, Ordering::Relaxed);
    });
    let summary = summary.unwrap();
    assert!(summary.was_cancelled() && rows >= 500);
    assert_eq!(summary.count(Status::Unique), rows as u64);
}

#[test]
fn parts_sent_elsewhere_make_up_the_whole_report() {
    let sandbox = Sandbox::new();
    let other_columns = format!("label,givens\n{}", format!("x,{}\n", unique(0)).repeat(2000));
    sandbox.write("a.csv", collection(3000) + &other_columns).write("b.csv", collection(2000));
    let inputs = ["a.csv", "b.csv"].map(|name| Input::file(sandbox.path(name)));
    let report = |batch: Batch| {
        let mut out = Vec::new();
        batch.write_report(&inputs, ReportFormat::Csv, &mut out).unwrap();
        timeless(str::from_utf8(&out).unwrap())
    };
    let sent = serde_json::to_string(&Batch::new().partition(&inputs, 9).unwrap()).unwrap();
    let parts: Vec<Part> = serde_json::from_str(&sent).unwrap();
    let rows: Vec<_> =
        parts.into_iter().flat_map(|part| report(Batch::new().with_part(part))).collect();
    assert!(rows.len() >= 7000 && rows == report(Batch::new()));
}
