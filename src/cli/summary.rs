//! The `summary` command.

use std::io::{self, Write};
use std::path::PathBuf;

use super::common::ending::Exit;
use super::common::{self, Force, Threads, check_name, note};
use crate::jobs::output::{Guard, Kind, Output};
use crate::jobs::solve::missing_work;
use crate::report::SavedReports;
use crate::support::pipeline::Pipeline;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Reports in CSV or JSON Lines, folders of them, or - for standard input
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,

    /// Also write an HTML page of plots to this file
    #[arg(short, long, value_name = "PAGE.html")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// Also set the groups in this column side by side, such as `label`
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let page = args.output.as_deref().filter(|&path| path != "-");
    check_name(page, |kind| matches!(kind, "html" | "htm"), false, "end the name in .html")?;
    let files = SavedReports::expand(&args.reports)?;
    // Nothing is written before all is read, so Ctrl-C is left to end the process.
    let pipeline = Pipeline::new(args.threads.threads.unwrap_or(0));
    let reports = SavedReports::read_on(&pipeline, &files, args.by.as_deref())?
        .with_missing(missing_work(&files));
    anyhow::ensure!(reports.summary().total() > 0, "there is no row in any report");
    let flaws = reports.flaws();
    flaws.iter().for_each(|flaw| note(format_args!("error: {flaw}")));
    if args.output.is_some() {
        let mut out =
            Output::new(page, Kind::Summary, &Guard { inputs: files, ..args.force.guard() })?;
        out.write_all(reports.to_html().as_bytes())?;
        out.finish()?;
    }
    let groups = reports.groups().into_iter().map(|table| format!("\n{table}"));
    let text = format!("{}\n{}", reports.summary(), groups.collect::<String>());
    let text = text.trim_end();
    match (&args.output, page) {
        (Some(_), None) => note(text),
        _ => writeln!(io::stdout(), "{text}")?,
    }
    if args.by.is_some() && !reports.summary().has_grades() {
        note("Make the report with `solve --rate` to get the ratings of the groups.");
    }
    if args.output.is_none() {
        note("Add -o PAGE.html for a page of plots.");
    }
    Ok(common::exit(!flaws.is_empty()))
}
