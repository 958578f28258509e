//! Turning records into text, on any thread.

use std::sync::OnceLock;

use super::Guard;
use crate::Limits;
use crate::format::write::{json, models};
use crate::format::{Feed, Format, Record, Slot, WriteError, Writer};
use crate::logic::{self, RATING_VERSION, Rating};
use crate::repair::Allowed;

const RATING_COLUMNS: [&str; 5] =
    ["rating", "grade", "hardest_technique", "techniques", "rating_version"];

/// Turns records into text, on any thread.
pub(crate) struct Encoder {
    pub(super) format: Format,
    /// `None` for the formats that are not a line for each puzzle.
    plain: Option<Writer>,
    feed: Option<Feed>,
    guard: Guard,
    rates: bool,
    /// The columns of a stream are known only once it has been read from.
    columns: OnceLock<Columns>,
}

struct Columns {
    writer: Option<Writer>,
    /// The extra columns of CSV.
    header: Vec<String>,
    rating: [String; 5],
}

/// What the sink needs to know of a puzzle, beside its text.
pub(crate) struct Encoded {
    /// The columns in which it has a value that was not written.
    pub(super) left_out: Vec<String>,
    pub(super) slot: Option<Slot>,
}

impl Encoded {
    /// Which of the lists of a JSON file it belongs in. They must be written in order.
    pub(crate) fn list(&self) -> usize {
        self.slot.as_ref().map_or(0, |slot| slot.number)
    }
}

impl Encoder {
    /// An encoder of `format`, which keeps the extra columns of `feed` if it can. If it `rates`,
    /// there are columns for a rating.
    pub(crate) fn new(
        format: Format,
        feed: Option<&Feed>,
        rates: bool,
        guard: &Guard,
    ) -> Result<Self, WriteError> {
        let plain = (!format.is_whole_file()).then(|| Writer::new(format)).transpose()?;
        let (feed, guard) = (feed.cloned(), guard.clone());
        Ok(Self { format, plain, feed, guard, rates, columns: OnceLock::new() })
    }

    /// The changes to `record` that can be written.
    pub(crate) fn room(&self, record: &Record) -> Allowed {
        if self.format == Format::Json {
            json::room(record, &self.guard.options)
        } else {
            Allowed::ALL
        }
    }

    /// As [`Writer::write`].
    pub(crate) fn encode(
        &self,
        record: &Record,
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        match &record.puzzle {
            Ok(_) => self.write(record, None, text),
            Err(invalid) => Err(WriteError::Invalid(invalid.clone())),
        }
    }

    /// As [`Encoder::encode`], but CSV and an owner's JSON also take an invalid record.
    pub(crate) fn encode_any(
        &self,
        record: &Record,
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        self.write(record, None, text)
    }

    /// As [`Encoder::encode`], with the `rating` if the encoder has columns for one.
    pub(crate) fn encode_rated(
        &self,
        record: &mut Record,
        rating: Option<&Rating>,
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        match rating.filter(|_| self.rates) {
            Some(rating) => self.write_rated(record, rating, &self.columns().rating, text),
            None => self.encode(record, text),
        }
    }

    /// As [`Encoder::encode`], for a unique puzzle that is not the one that was read. Those columns
    /// of a rating of ours that it has are made anew.
    pub(crate) fn encode_changed(
        &self,
        record: &mut Record,
        limits: &Limits,
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        let has = |name: &String| {
            record.column(name).is_some_and(|it| !it.is_empty()) || json::has_inner(record, name)
        };
        let names = RATING_COLUMNS
            .map(|name| [format!("rated_{name}"), name.to_owned()].into_iter().find(has))
            .map(Option::unwrap_or_default);
        // Anyone may have a `rating` or a `grade`.
        let [_, _, hardest, _, version] = &names;
        let is_ours = !hardest.is_empty()
            || !version.is_empty()
            || names.iter().any(|name| name.starts_with("rated_"));
        let puzzle = record.puzzle.as_ref().ok().filter(|_| is_ours);
        match puzzle.and_then(|puzzle| logic::rate_within(puzzle, &limits.without_timeout())) {
            Some(rating) => self.write_rated(record, &rating, &names, text),
            None => self.encode(record, text),
        }
    }

    /// Writes `record` with `rating` in the columns of these `names`. An empty name gets none.
    fn write_rated(
        &self,
        record: &mut Record,
        rating: &Rating,
        names: &[String; 5],
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        let values = [
            format!("{:.2}", rating.value),
            rating.grade.to_string(),
            rating.hardest.map(|technique| technique.to_string()).unwrap_or_default(),
            rating.techniques.to_string(),
            RATING_VERSION.to_string(),
        ];
        for (name, value) in names.iter().zip(values).filter(|(name, _)| !name.is_empty()) {
            record.set_column(name, value);
        }
        self.write(record, Some((rating, names)), text)
    }

    fn write(
        &self,
        record: &Record,
        rated: json::Rated,
        text: &mut Vec<u8>,
    ) -> Result<Encoded, WriteError> {
        let (start, format) = (text.len(), self.format);
        match (&self.columns().writer, format, &record.puzzle) {
            (Some(writer), ..) => writer.write_any(record, text)?,
            (_, Format::Json | Format::JsonIndex, _) => {
                text.extend(json::text(format, record, rated, &self.guard.options)?.bytes());
            }
            (.., Err(invalid)) => return Err(WriteError::Invalid(invalid.clone())),
            (_, Format::Dimacs, Ok(it)) => text.extend(models::dimacs(&record.id(), it).bytes()),
            (.., Ok(puzzle)) => text.extend(models::minizinc(&record.id(), puzzle).bytes()),
        }
        if format == Format::JsonLines
            && (rated.is_some() || !record.extra_columns().is_empty())
            && let Some(line) =
                json::with_types(&String::from_utf8_lossy(&text[start..]), record, rated)
        {
            text.splice(start.., line.bytes().chain([b'\n']));
        }
        let slot = record.slot().filter(|_| format == Format::Json).cloned();
        Ok(Encoded { left_out: self.left_out(record), slot })
    }

    /// What goes before the first puzzle of a notation with a line for each.
    pub(super) fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        self.columns().writer.iter().for_each(|writer| writer.header(&mut header));
        header
    }

    fn columns(&self) -> &Columns {
        self.columns.get_or_init(|| {
            let feed = self.feed.as_ref().filter(|_| self.format == Format::Csv || self.rates);
            let mut header =
                feed.map(|it| it.extra_columns(|| self.guard.is_cancelled())).unwrap_or_default();
            let has = |name: &str| header.iter().any(|column| column.eq_ignore_ascii_case(name));
            // An earlier rating is replaced, but a column of the owner's by such a name is not.
            let rating = RATING_COLUMNS.map(|name| match format!("rated_{name}") {
                other if has(&other) || has(name) && !has("rating_version") => other,
                _ => name.to_owned(),
            });
            let new: Vec<_> = rating.iter().filter(|it| self.rates && !has(it)).cloned().collect();
            header.extend(new);
            header.retain(|_| self.format == Format::Csv);
            let writer = self.plain.clone().map(|writer| writer.with_columns(header.clone()));
            Columns { writer, header, rating }
        })
    }

    fn left_out(&self, record: &Record) -> Vec<String> {
        if matches!(self.format, Format::JsonLines | Format::Json | Format::JsonIndex) {
            return Vec::new();
        }
        let (header, mut extras) = (&self.columns().header, record.extra_columns());
        let mut in_order = header.iter();
        if extras.iter().all(|(name, _)| in_order.any(|column| column == name)) {
            return Vec::new();
        }
        let has_place = |name: &str| header.iter().any(|column| column.eq_ignore_ascii_case(name));
        extras.retain(|(name, value)| !value.is_empty() && !has_place(name));
        extras.into_iter().map(|(name, _)| name.into_owned()).collect()
    }
}
