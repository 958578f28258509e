//! Finding where each shard of the input starts.

use super::shard::{Part, Shard, Share};
use super::{Batch, BatchError};
use crate::format::{Bookmark, Feed, Input, Read};

/// How many places to jump to a scan keeps, and one more for each part that it is to find.
const BOOKMARKS: usize = 1024;

impl Batch {
    /// Finds all `count` shards of `inputs` in one scan, for [`Batch::with_part`].
    ///
    /// # Errors
    /// If an input cannot be read or is a stream, or the scan is cancelled.
    pub fn partition(&self, inputs: &[Input], count: u32) -> Result<Vec<Part>, BatchError> {
        let feed = self.feed(inputs);
        if let Some(stream) = feed.stream() {
            return Err(BatchError::Stream(stream.name().to_owned()));
        }
        let survey = self.survey(&feed, BOOKMARKS + count as usize)?;
        Ok((1..=count).map(|number| survey.part(Shard { number, count })).collect())
    }

    /// This batch's share of the whole `feed`.
    pub(super) fn share_of(&self, feed: Feed) -> Result<Feed, BatchError> {
        let part = match &self.share {
            Share::All | Share::Shard(Shard { count: 1, .. }) => return Ok(feed),
            Share::Shard(Shard { number, count }) if feed.stream().is_some() => {
                return Ok(feed.select(u64::from(number - 1)..u64::MAX, u64::from(*count)));
            }
            Share::Shard(shard) => self.survey(&feed, BOOKMARKS)?.part(*shard),
            Share::Part(part) => Part::clone(part),
        };
        Ok(feed.starting_at(part.bookmark).select(part.start..part.end, 1))
    }

    /// Scans `feed`, and keeps at most `most` bookmarks, evenly spread.
    fn survey(&self, feed: &Feed, most: usize) -> Result<Survey, BatchError> {
        let (mut reader, mut bookmarks) = (feed.reader(), vec![Bookmark::default()]);
        let (mut gap, mut due) = (1, 1);
        loop {
            match reader.read()? {
                Read::End => break,
                Read::Skipped(error) => feed.skip(error)?,
                Read::Records(_) | Read::Nothing => {}
            }
            if self.pipeline.is_cancelled() {
                return Err(BatchError::Cancelled);
            }
            if reader.records() >= due
                && let Some(bookmark) = reader.bookmark()
            {
                if bookmarks.len() == most {
                    bookmarks = bookmarks.into_iter().step_by(2).collect();
                    gap = bookmark.records / bookmarks.len() as u64;
                }
                due = bookmark.records + gap;
                bookmarks.push(bookmark);
            }
        }
        Ok(Survey { records: reader.records(), bookmarks })
    }
}

/// How many records some inputs have, and places in them to jump to.
struct Survey {
    records: u64,
    /// In order; the first is at the start.
    bookmarks: Vec<Bookmark>,
}

impl Survey {
    fn part(&self, shard: Shard) -> Part {
        // Rounding up gives the first shards the records when there are too few for all.
        let [start, end] = [shard.number - 1, shard.number].map(|shards| {
            (u128::from(self.records) * u128::from(shards)).div_ceil(shard.count.into()) as u64
        });
        let before = self.bookmarks.partition_point(|bookmark| bookmark.records <= start);
        Part { start, end, bookmark: self.bookmarks[before - 1].clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_starts_reading_near_its_first_record_however_few_the_bookmarks() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("{}\n", ".".repeat(81)).repeat(100_000)).unwrap();
        let batch = Batch::new();
        let survey = batch.survey(&batch.feed(&[Input::file(file.path())]), 32).unwrap();
        assert!(survey.records == 100_000 && survey.bookmarks.len() <= 32);
        for number in 1..=50 {
            let part = survey.part(Shard { number, count: 50 });
            assert!(part.start - part.bookmark.records < 15_000, "{part:?}");
        }
    }
}
