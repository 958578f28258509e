//! Reading reports back.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;

use super::coverage::Coverage;
use super::groups::{self, Group};
use super::patterns::Patterns;
use super::sample::Mention;
use super::saved_row::SavedRow;
use super::{Sample, Sampler, Summary};
use crate::Status;
use crate::format::unguard;
use crate::support::folder;
use crate::support::pipeline::Pipeline;

/// No row is longer, as no record of an input is.
const LONGEST_ROW: u64 = 64 << 20;

/// A report that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReportError(String);

impl ReportError {
    fn new(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

/// What some saved reports hold, taken together.
#[derive(Clone, Debug, Default)]
pub struct SavedReports {
    pub(super) summary: Summary,
    pub(super) paths: Vec<PathBuf>,
    cut_short: Vec<PathBuf>,
    coverage: Coverage,
    /// What is known from elsewhere to be missing from them, if anything is known.
    known_missing: Option<Vec<String>>,
    /// How often each rating occurs, in hundredths.
    pub(super) ratings: BTreeMap<u32, u64>,
    /// How often each technique is the hardest.
    pub(super) hardest: BTreeMap<String, u64>,
    pub(super) patterns: Patterns,
    /// The column that the rows are grouped by, and the groups.
    by: Option<String>,
    groups: BTreeMap<String, Group>,
}

impl SavedReports {
    /// Reads reports in either format. A folder stands for the `.csv` and `.jsonl` files in it, gzipped or not,
    /// and `-` for standard input.
    ///
    /// # Errors
    /// If one cannot be read or is no report.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, ReportError> {
        Self::read_on(&Pipeline::new(0), &Self::expand(paths)?, None)
    }

    /// The files that `paths` stand for.
    pub(crate) fn expand(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>, ReportError> {
        let mut files = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if path.is_dir() {
                files.extend(reports_in(path).map_err(|error| ReportError::new(path, error))?);
            } else {
                files.push(path.to_owned());
            }
        }
        Ok(files)
    }

    pub(crate) fn read_on(
        pipeline: &Pipeline,
        files: &[PathBuf],
        by: Option<&str>,
    ) -> Result<Self, ReportError> {
        let (mut all, mut failure) = (Self { by: by.map(String::from), ..Self::default() }, None);
        let run = pipeline.map_items(
            files,
            &mut io::sink(),
            |_| (),
            |(), path, _| match read_grouped(path, by, || pipeline.is_cancelled())? {
                Saved { whole_bytes: 0, reports, .. } if !reports.cut_short.is_empty() => {
                    Err(ReportError::new(path, "this is not a report: it has no whole line"))
                }
                saved => Ok(saved.reports),
            },
            |read, _, _| {
                failure = read.map(|reports| all.merge(reports)).err();
                io::Result::Ok(
                    failure.as_ref().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())),
                )
            },
        );
        run.map_err(|error| ReportError(error.to_string()))?;
        failure.map_or(Ok(all), Err)
    }

    /// The summary of all their rows.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The reports that end in part of a row, which is left out: their runs did not finish.
    pub fn cut_short(&self) -> &[PathBuf] {
        &self.cut_short
    }

    /// The same, where the manifests show what is `missing`, if they show that.
    pub(crate) fn with_missing(self, missing: Option<Vec<String>>) -> Self {
        Self { known_missing: missing, ..self }
    }

    /// Why their totals are not those of whole runs, a sentence for each reason.
    pub fn flaws(&self) -> Vec<String> {
        let cut_short = self.cut_short.iter().map(|path| {
            format!("{} ends in part of a row; its run did not finish", path.display())
        });
        let missing = self.known_missing.clone().unwrap_or_else(|| self.coverage.gaps());
        cut_short.chain(missing).chain(self.coverage.repeats(&self.paths)).collect()
    }

    /// The tables of the groups, if the rows are grouped.
    pub(crate) fn groups(&self) -> Vec<crate::report::plot::Table> {
        self.by.as_deref().map(|by| groups::tables(by, &self.groups)).unwrap_or_default()
    }

    fn merge(&mut self, later: Self) {
        for (name, group) in later.groups {
            self.groups.entry(name).or_default().merge(group);
        }
        self.summary.merge(later.summary);
        self.patterns.merge(later.patterns);
        self.coverage.merge(later.coverage, self.paths.len());
        self.paths.extend(later.paths);
        self.cut_short.extend(later.cut_short);
        for (rating, count) in later.ratings {
            *self.ratings.entry(rating).or_default() += count;
        }
        for (technique, count) in later.hardest {
            *self.hardest.entry(technique).or_default() += count;
        }
    }

    fn add(&mut self, row: &SavedRow, sampler: &mut Sampler) {
        self.coverage.add(row);
        let nanos = (row.time_us * 1e3).round() as u64;
        let mention = sampler.is_notable(row.status, nanos).then(|| {
            let (id, file, message) = (row.id.clone(), row.file.clone(), row.message.clone());
            Box::new(Mention { id, file, line: row.line, nanos, message })
        });
        let (cause, cells) = row.cause().unzip();
        let (grade, guesses) = (row.grade, row.guesses);
        let sample = Sample::new(row.status, &row.message);
        self.summary.add(Sample { grade, cause, nanos, guesses, mention, ..sample });

        let (patterns, unique) = (&mut self.patterns, u64::from(row.status == Status::Unique));
        patterns.add_cells(cells.unwrap_or_default());
        let side = row.solution.as_ref().map_or(0, |digits| digits.len().isqrt().min(9));
        patterns.side = patterns.side.max(side);
        if let (Some(count @ 1..=81), Some(largest @ 1..=9)) = (row.cage_count, row.largest_cage)
            && row.status != Status::Solved
        {
            patterns.by_cage_count.add(count, 1, unique);
            patterns.by_largest_cage.add(largest, 1, unique);
        }
        if let Some(version) = row.rating_version {
            self.summary.note_rating_version(version);
        }
        if let Some(name) = &row.group {
            let group = self.groups.entry(name.clone()).or_default();
            group.rows += 1;
            group.unique += unique;
            if let Some(cause) = cause {
                group.causes.add(cause);
            }
            if let Some((rating, grade)) = row.rating.zip(row.grade) {
                *group.ratings.entry((rating * 1e2).round() as u32).or_default() += 1;
                group.grades[grade as usize] += 1;
            }
        }
        if let Some(rating) = row.rating {
            *self.ratings.entry((rating * 1e2).round() as u32).or_default() += 1;
        }
        if let Some(technique) = &row.hardest_technique {
            *self.hardest.entry(technique.clone()).or_default() += 1;
        }
    }
}

fn reports_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let files = folder::files(folder, 1, |name| {
        let name = name.strip_suffix(".gz").unwrap_or(name);
        name.ends_with(".csv") || name.ends_with(".jsonl")
    })?;
    if files.is_empty() {
        return Err(io::Error::other("the folder has no .csv or .jsonl report"));
    }
    Ok(files)
}

fn unpacked(source: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
    let mut source = BufReader::new(source);
    let is_gzip = source.fill_buf()?.starts_with(b"\x1f");
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(source)) } else { Box::new(source) })
}

/// One report, which may end anywhere.
pub(crate) struct Saved {
    pub(crate) reports: SavedReports,
    pub(crate) last_row: Option<SavedRow>,
    /// Where the last whole line ends.
    pub(crate) whole_bytes: u64,
}

/// Reads the report at `path`, or as much as is read before `is_cancelled`.
pub(crate) fn read_saved(
    path: &Path,
    is_cancelled: impl Fn() -> bool,
) -> Result<Saved, ReportError> {
    read_grouped(path, None, is_cancelled)
}

fn read_grouped(
    path: &Path,
    by: Option<&str>,
    is_cancelled: impl Fn() -> bool,
) -> Result<Saved, ReportError> {
    let read = || {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut lines = WholeLines::new(unpacked(source)?)?;
        let mut reports = SavedReports { paths: vec![path.to_owned()], ..SavedReports::default() };
        let (mut sampler, mut last_row) = (Sampler::default(), None);
        let each = |row| {
            reports.add(last_row.insert(row), &mut sampler);
            !is_cancelled()
        };
        if lines.is_json {
            read_json(&mut lines, by, each)?
        } else {
            read_csv(&mut lines, by, each)?
        }
        if lines.is_cut_short {
            reports.cut_short.push(path.to_owned());
        }
        io::Result::Ok(Saved { reports, last_row, whole_bytes: lines.whole_bytes })
    };
    read().map_err(|error| ReportError::new(path, error))
}

fn read_json(
    lines: &mut WholeLines,
    by: Option<&str>,
    mut each: impl FnMut(SavedRow) -> bool,
) -> io::Result<()> {
    for (number, line) in (1..).zip(BufReader::new(lines).split(b'\n')) {
        let line = line?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let mut row: SavedRow =
            serde_json::from_slice(&line).map_err(|error| bad_row(number, error))?;
        if let Some(by) = by {
            row.group = Some(match serde_json::from_slice::<serde_json::Value>(&line)?.get(by) {
                None => return Err(no_column(by)),
                Some(serde_json::Value::Null) => String::new(),
                Some(value) => value.as_str().map_or_else(|| value.to_string(), String::from),
            });
        }
        if !each(row) {
            break;
        }
    }
    Ok(())
}

fn read_csv(
    lines: &mut WholeLines,
    by: Option<&str>,
    mut each: impl FnMut(SavedRow) -> bool,
) -> io::Result<()> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(lines);
    let (mut header, mut headers, mut record) = (None, 0, csv::ByteRecord::new());
    while reader.read_byte_record(&mut record)? {
        let line = record.position().map_or(0, csv::Position::line);
        // Shards that were joined end to end have a header each.
        let has = |name: &str| record.iter().any(|field| field == name.as_bytes());
        if ["time_us", "status", "guesses", "line"].into_iter().all(has) {
            (header, headers) = (Some(record.clone()), headers + 1);
            continue;
        }
        let Some(header) = &header else {
            return Err(io::Error::other("this is not a report; `killer-batch solve` makes one"));
        };
        if record.len() != header.len() {
            let fault = format!("{} fields under {} columns", record.len(), header.len());
            return Err(bad_row(line, fault));
        }
        let mut row: SavedRow =
            record.deserialize(Some(header)).map_err(|error| bad_row(line, error))?;
        row.joined = headers;
        if let Some(by) = by {
            let at = header.iter().position(|name| name.eq_ignore_ascii_case(by.as_bytes()));
            let field = String::from_utf8_lossy(&record[at.ok_or_else(|| no_column(by))?]);
            row.group = Some(unguard(&field).to_owned());
        }
        for text in [&mut row.id, &mut row.file] {
            text.drain(..text.len() - unguard(text).len());
        }
        if !each(row) {
            break;
        }
    }
    Ok(())
}

fn no_column(name: &str) -> io::Error {
    io::Error::other(format!("it has no column `{name}`; `solve --keep` carries one into a report"))
}

fn bad_row(line: u64, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("line {line} is not a row of a report ({cause})"))
}

/// A report up to its last line end that is outside quotes.
struct WholeLines {
    source: BufReader<Box<dyn Read>>,
    is_json: bool,
    line: io::Cursor<Vec<u8>>,
    whole_bytes: u64,
    is_cut_short: bool,
}

impl WholeLines {
    fn new(source: Box<dyn Read>) -> io::Result<Self> {
        let mut source = BufReader::with_capacity(64 << 10, source);
        let is_json = source.fill_buf()?.starts_with(b"{");
        Ok(Self {
            source,
            is_json,
            line: io::Cursor::default(),
            whole_bytes: 0,
            is_cut_short: false,
        })
    }

    fn next_line(&mut self) -> io::Result<()> {
        self.line.set_position(0);
        let line = self.line.get_mut();
        line.clear();
        let mut source = self.source.by_ref().take(LONGEST_ROW);
        let mut quotes = 0;
        loop {
            let start = line.len();
            if source.read_until(b'\n', line)? == 0 || !line.ends_with(b"\n") {
                if source.limit() == 0 {
                    return Err(io::Error::other("this is not a report: a row has no end"));
                }
                self.is_cut_short |= !line.is_empty();
                line.clear();
                return Ok(());
            }
            quotes += memchr::memchr_iter(b'"', &line[start..]).count();
            if self.is_json || quotes % 2 == 0 {
                self.whole_bytes += line.len() as u64;
                return Ok(());
            }
        }
    }
}

impl Read for WholeLines {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            self.next_line()?;
        }
        self.line.read(out)
    }
}
