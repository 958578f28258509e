//! Marking the answers of a whole collection.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;

use super::answers::{Mark, Marked};
use crate::format::Feed;
use crate::jobs::output::Output;
use crate::logic::Grade;
use crate::report::plot::Table;
use crate::report::table::{self, Text};
use crate::support::pipeline::Pipeline;
use crate::support::text::with_commas;
use crate::{Limits, Strategy};

#[derive(Default, Serialize)]
struct Row<'a> {
    id: Text<'a>,
    mark: Mark,
    cells_right: Option<usize>,
    message: Text<'a>,
    grade: Option<Grade>,
    file: Text<'a>,
    line: u64,
}

/// How many answers have each mark, by grade.
#[derive(Default)]
pub(crate) struct Marks(BTreeMap<Option<Grade>, [u64; 4]>);

impl Marks {
    /// Writes a row for each puzzle of `feed`, and counts it.
    pub(crate) fn take(
        &mut self,
        column: &str,
        (strategy, limits): (Strategy, &Limits),
        pipeline: &Pipeline,
        feed: &Feed,
        mut out: Output,
    ) -> anyhow::Result<()> {
        let mut header = table::header::<Row>();
        pipeline.map_records(
            feed,
            &mut out,
            |halt| (strategy.solver(), limits.clone().with_cancel(Arc::clone(halt))),
            |(solver, limits), file, record, text| {
                let Marked { mark, cells_right, message, grade } =
                    Marked::new(&record, column, &mut **solver, limits);
                let (id, line) = (record.id(), record.line);
                let [id, message, file] = [&*id, &message, file].map(Text);
                text.extend(table::line(&Row {
                    id,
                    mark,
                    cells_right,
                    message,
                    grade,
                    file,
                    line,
                }));
                (grade, mark)
            },
            |(grade, mark), text, out| {
                self.0.entry(grade).or_default()[mark as usize] += 1;
                out.write_all(&std::mem::take(&mut header))?;
                out.write_all(text)?;
                anyhow::Ok(ControlFlow::Continue(()))
            },
        )?;
        if !self.0.is_empty() {
            out.finish()?;
        }
        Ok(())
    }

    pub(crate) fn are_all_right(&self) -> bool {
        self.0.values().all(|counts| counts[1..] == [0; 3])
    }

    /// The accuracy for each grade, and for all.
    pub(crate) fn table(&self) -> Table {
        let mut table =
            Table::new(["grade", "puzzles", "right", "wrong", "missing", "unreadable", "accuracy"]);
        let all = std::array::from_fn(|mark| self.0.values().map(|counts| counts[mark]).sum());
        let rows = self.0.iter().map(|(grade, counts)| (grade.map_or("none", Grade::name), counts));
        for (name, counts) in rows.chain([("all", &all)]) {
            let total: u64 = counts.iter().sum();
            let accuracy = format!("{:.1}%", 100.0 * counts[0] as f64 / total.max(1) as f64);
            let counts = [total].into_iter().chain(*counts).map(|count| with_commas(count as f64));
            table.row([name.to_owned()].into_iter().chain(counts).chain([accuracy]));
        }
        table
    }
}
