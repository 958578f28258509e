//! Continuing a report whose run was cut short.
//!
//! The report itself says how far its run came, and its [`Manifest`] what that run was.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::fingerprint::modified_nanos;
use super::manifest::Manifest;
use super::{Batch, BatchError};
use crate::format::Feed;
use crate::report::{Saved, read_saved};
use crate::support::pipeline::Ending;

impl Batch {
    /// The latest file that has rows of the run of `manifest`, and those rows: one of the `partial`
    /// reports, or else `report`. `None` if there are none.
    pub(super) fn earlier_rows(
        &self,
        feed: &Feed,
        manifest: &Manifest,
        report: &Path,
        partial: Vec<PathBuf>,
    ) -> Result<Option<(PathBuf, Saved)>, BatchError> {
        let mut files = vec![report.to_owned()];
        files.extend(partial);
        files.retain(|file| file.is_file() && manifest.check(file).is_ok());
        let file = files.into_iter().max_by_key(|file| modified_nanos(file));
        let file = file.unwrap_or_else(|| report.to_owned());
        if !file.exists() {
            return Ok(None);
        }
        let refuse = |reason| BatchError::Resume { report: file.clone(), reason };
        let saved = read_saved(&file, || self.pipeline.is_cancelled())
            .map_err(|error| refuse(error.to_string()))?;
        let Some(last_row) = &saved.last_row else { return Ok(None) };
        manifest.check(&file).map_err(refuse)?;

        // Rows that were deleted, added or sorted since would shift all that follow.
        let (rows, mut fits) = (saved.reports.summary().total(), false);
        let ending = self.pipeline.map_records(
            &feed.slice(rows - 1..rows),
            &mut io::sink(),
            |_| (),
            |(), file, record, _| {
                (file, record.line, &*record.id()) == (&last_row.file, last_row.line, &last_row.id)
            },
            |is_same, _, _| {
                fits = is_same;
                Ok::<_, BatchError>(ControlFlow::Continue(()))
            },
        )?;
        match ending {
            Ending::Cancelled => Err(BatchError::Cancelled),
            _ if fits => Ok(Some((file.clone(), saved))),
            _ => Err(refuse("its rows are not the input's first ones, in order".to_owned())),
        }
    }

    /// The first of `names` under which a report of `feed` replaces no work: it is free, or holds
    /// what this very run would make again, or is to `resume`.
    pub(crate) fn harmless_report(
        &self,
        feed: &Feed,
        mut names: impl Iterator<Item = PathBuf>,
        resume: bool,
    ) -> Option<PathBuf> {
        let format = crate::report::ReportFormat::Csv;
        let manifest = std::cell::LazyCell::new(|| Manifest::new(self, feed, format).ok());
        let is_ours = |name: &Path, manifest: &Manifest| match resume {
            true => manifest.check(name).is_ok(),
            false => manifest.would_make_again(name),
        };
        names.find(|name| {
            name.symlink_metadata().is_err()
                || manifest.as_ref().is_some_and(|it| is_ours(name, it))
        })
    }
}
