//! Running a batch into a report.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use super::kept::KeptColumns;
use super::manifest::Manifest;
use super::row_maker::RowMaker;
use super::{Batch, BatchError};
use crate::format::{Feed, Input};
use crate::jobs::output::{Guard, Output, is_gzip};
use crate::report::{ReportFormat, RowWriter, Summary};

impl Batch {
    /// Solves `inputs` and writes their report to `out`.
    ///
    /// # Errors
    /// If an input cannot be read or the report cannot be written. The rows before are written.
    pub fn write_report(
        &self,
        inputs: &[Input],
        format: ReportFormat,
        out: impl Write + Send,
    ) -> Result<Summary, BatchError> {
        let writer = self.writer(format);
        let feed = self.share_of(self.feed(inputs))?;
        let mut out = BufWriter::with_capacity(64 << 10, out);
        self.add_rows(&feed, &writer, &mut out, Summary::default(), |out| {
            out.write_all(&writer.header())
        })
    }

    /// Solves `inputs` and saves their report at `path`, ready for [`Batch::resume_report`].
    ///
    /// An old report stays until the run has finished. The rows so far are in `PATH.partial`.
    ///
    /// # Errors
    /// As [`Batch::write_report`], and if `path` holds something other than a report or another run
    /// is writing it.
    pub fn save_report(
        &self,
        inputs: &[Input],
        format: ReportFormat,
        path: impl AsRef<Path>,
    ) -> Result<Summary, BatchError> {
        self.report_to(self.feed(inputs), format, Some(path.as_ref()), false, Guard::default())
    }

    /// Continues the report at `path` after its last whole row, or starts it if it has none. The
    /// summary covers the earlier rows too.
    ///
    /// # Errors
    /// As [`Batch::save_report`], and if the inputs or an option that affects rows have changed.
    pub fn resume_report(
        &self,
        inputs: &[Input],
        format: ReportFormat,
        path: impl AsRef<Path>,
    ) -> Result<Summary, BatchError> {
        self.report_to(self.feed(inputs), format, Some(path.as_ref()), true, Guard::default())
    }

    /// Writes the report to the file at `path`, or else to standard output.
    pub(crate) fn report_to(
        &self,
        feed: Feed,
        format: ReportFormat,
        path: Option<&Path>,
        resume: bool,
        guard: Guard,
    ) -> Result<Summary, BatchError> {
        // Whether the run finished is for its summary to say, so that the manifest agrees.
        let mut out = Output::report(path, &Guard { cancel: None, ..guard.reading(&feed) })?;
        let (feed, writer) = (self.share_of(feed)?, self.writer(format));
        let report = path.unwrap_or("-".as_ref());
        let (mut manifest, mut earlier) = (None, None);
        if resume {
            let Some(partial) = out.partial_reports()? else {
                let reason = if is_gzip(report) { "it is compressed" } else { "it is not a file" };
                return Err(BatchError::Resume { report: report.into(), reason: reason.into() });
            };
            if let Some(stream) = feed.stream() {
                return Err(BatchError::Stream(stream.name().to_owned()));
            }
            let manifest = manifest.insert(Manifest::new(self, &feed, format)?);
            earlier = self.earlier_rows(&feed, manifest, report, partial)?;
        }
        // The file that takes the rows, if it can be resumed.
        let mut file = None;
        let summary = match earlier {
            Some((earlier, saved)) => {
                let summary = saved.reports.summary().clone();
                let rest = feed.slice(summary.total()..u64::MAX);
                out.resume(file.insert(earlier), saved.whole_bytes)?;
                self.add_rows(&rest, &writer, &mut out, summary, |_| Ok(()))?
            }
            // The manifest comes before the rows, so that it never vouches for another run's.
            None => self.add_rows(&feed, &writer, &mut out, Summary::default(), |out| {
                file = out.begin_report()?;
                if let Some(file) = &file {
                    Manifest::remove(file);
                    manifest = manifest.take().or_else(|| Manifest::new(self, &feed, format).ok());
                    manifest.iter_mut().for_each(|manifest| manifest.save(file, false));
                }
                out.write_all(&writer.header())
            })?,
        };
        if !summary.was_cancelled() {
            let closed = out.close()?;
            let partial = file.as_deref().filter(|&file| file != report);
            if partial.is_some() {
                Manifest::remove(report);
            }
            closed.commit()?;
            if let Some(partial) = partial {
                Manifest::remove(partial);
            }
            manifest.iter_mut().for_each(|manifest| manifest.save(report, true));
        }
        Ok(summary)
    }

    fn writer(&self, format: ReportFormat) -> RowWriter {
        RowWriter::new(format, self.extras, &self.kept_columns)
    }

    /// Calls `begin` before the first row, or at the end of a whole run that has none, so that an
    /// input which cannot be read leaves nothing behind.
    fn add_rows<W: Write + Send>(
        &self,
        feed: &Feed,
        writer: &RowWriter,
        out: &mut W,
        mut summary: Summary,
        begin: impl FnOnce(&mut W) -> io::Result<()> + Send,
    ) -> Result<Summary, BatchError> {
        let (start, resumed, mut begin) = (Instant::now(), summary.total(), Some(begin));
        let kept = KeptColumns::new(self);
        let ending = self.pipeline.map_records(
            feed,
            out,
            |halt| RowMaker::new(self, halt),
            |row_maker, file, record, text| {
                kept.look_in(&record);
                let (row, sample) = row_maker.row_of(file, &record);
                writer.write(row, text);
                sample
            },
            |sample, text, out| {
                if let Some(begin) = begin.take() {
                    kept.check_early(feed)?;
                    begin(out)?;
                }
                out.write_all(text)?;
                summary.add(sample);
                Ok::<_, BatchError>(ControlFlow::Continue(()))
            },
        )?;
        let summary = self.conclude(summary, start, resumed, ending);
        if !summary.was_cancelled() {
            kept.check_at_end()?;
            begin.map(|begin| begin(out).and_then(|()| out.flush())).transpose()?;
        }
        Ok(summary)
    }
}
