//! Running a batch into a report.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use super::examiner::Examiner;
use super::{Batch, BatchError};
use crate::format::Input;
use crate::output::{Output, is_gzip};
use crate::pipeline::Feed;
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
    /// # Errors
    /// As [`Batch::write_report`], and if `path` is an input or another run is writing it.
    pub fn save_report(
        &self,
        inputs: &[Input],
        format: ReportFormat,
        path: impl AsRef<Path>,
    ) -> Result<Summary, BatchError> {
        self.report_to(self.feed(inputs), format, Some(path.as_ref()), false)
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
        self.report_to(self.feed(inputs), format, Some(path.as_ref()), true)
    }

    /// Writes the report to the file at `path`, or else to standard output.
    pub(crate) fn report_to(
        &self,
        feed: Feed,
        format: ReportFormat,
        path: Option<&Path>,
        resume: bool,
    ) -> Result<Summary, BatchError> {
        // A stream cannot be resumed, and may be coming from the very file that is replaced.
        let may_be_input = |path: &Path| !resume && feed.stream().is_some() && has_content(path);
        let mut out = match path.is_some_and(|path| is_gzip(path) || may_be_input(path)) {
            true => Output::new(path, feed.paths())?,
            false => Output::in_place(path, feed.paths())?,
        };
        out.lock()?;
        let (feed, writer) = (self.share_of(feed)?, self.writer(format));
        let file = path.filter(|_| out.is_resumable());
        let earlier = match (resume, file) {
            (false, _) => None,
            (true, Some(file)) => self.earlier_rows(&feed, file, format)?,
            (true, None) => {
                let report = path.unwrap_or("-".as_ref()).to_owned();
                let reason = if is_gzip(&report) { "it is compressed" } else { "it is not a file" };
                return Err(BatchError::Resume { report, reason: reason.to_owned() });
            }
        };
        let summary = match earlier {
            Some(saved) => {
                let summary = saved.reports.summary().clone();
                let rest = feed.slice(summary.total()..u64::MAX);
                out.keep(saved.whole_bytes);
                self.add_rows(&rest, &writer, &mut out, summary, |_| Ok(()))?
            }
            // The old rows go before the new manifest comes, and that before the new rows: at no
            // moment does a manifest vouch for the rows of another run.
            None => self.add_rows(&feed, &writer, &mut out, Summary::default(), |out| {
                out.begin()?;
                file.inspect(|file| self.replace_manifest(&feed, file, format));
                out.write_all(&writer.header())
            })?,
        };
        if file.is_some() || summary.total() > 0 || !summary.was_cancelled() {
            out.finish()?;
            // The rows that an old manifest vouched for are gone.
            path.filter(|_| file.is_none()).inspect(|path| Self::remove_manifest(path));
        }
        Ok(summary)
    }

    fn writer(&self, format: ReportFormat) -> RowWriter {
        RowWriter::new(format, self.rates, &self.kept_columns)
    }

    /// Calls `begin` before the first row, or at the end if there is none, so that an input which
    /// cannot be read leaves the output as it was.
    fn add_rows<W: Write + Send>(
        &self,
        feed: &Feed,
        writer: &RowWriter,
        out: &mut W,
        mut summary: Summary,
        begin: impl FnOnce(&mut W) -> io::Result<()> + Send,
    ) -> Result<Summary, BatchError> {
        let (start, resumed, mut begin) = (Instant::now(), summary.total(), Some(begin));
        let ending = self.pipeline.map_records(
            feed,
            out,
            |halt| Examiner::new(self, halt),
            |examiner, file, record, text| {
                let (row, sample) = examiner.examine(file, &record);
                writer.write(row, text);
                sample
            },
            |sample, text, out| {
                if let Some(begin) = begin.take() {
                    self.check_kept_columns(feed)?;
                    begin(out)?;
                }
                out.write_all(text)?;
                summary.add(sample);
                Ok::<_, BatchError>(ControlFlow::Continue(()))
            },
        )?;
        if let Some(begin) = begin {
            begin(out)?;
            out.flush()?;
        }
        Ok(self.conclude(summary, start, resumed, ending))
    }
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|data| data.is_file() && data.len() > 0)
}
