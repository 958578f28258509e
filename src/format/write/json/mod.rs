//! Puzzles as JSON: in the shape in which they came, or in ours.

mod cages;
mod counts;
mod frame;
mod own;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use frame::Frame;
use own::Own;
use value::Value;

use crate::format::{Format, Json, ReadOptions, Record, Slot, WriteError};
use crate::logic::{RATING_VERSION, Rating};
use crate::repair::Allowed;
use crate::{Cage, Cell, Grid, Puzzle};

/// A rating, and what its five columns are called.
pub(crate) type Rated<'a> = Option<(&'a Rating, &'a [String; 5])>;

/// `record` in `format`, which is `json` or `json-index`.
pub(crate) fn text(
    format: Format,
    record: &Record,
    rated: Rated,
    options: &ReadOptions,
) -> Result<String, WriteError> {
    let value = match (record.json().filter(|_| format == Format::Json), &record.puzzle) {
        (Some(json), _) => Own::new(&json, record, options)
            .updated(rating_members(rated))
            .ok_or(WriteError::Lossy(format, "this in the shape of the input"))?,
        (None, Ok(puzzle)) => typed(standard(format, record, puzzle), record, rated),
        (None, Err(invalid)) => return Err(WriteError::Invalid(invalid.clone())),
    };
    Ok(value.json().to_string())
}

/// The changes to `record` for which its own shape has a place.
pub(crate) fn room(record: &Record, options: &ReadOptions) -> Allowed {
    record.json().map_or(Allowed::ALL, |json| Own::new(&json, record, options).room())
}

/// Whether `record` stands under a key of its own, and has a member called `name` there.
pub(crate) fn has_inner(record: &Record, name: &str) -> bool {
    let json = record.json().filter(|_| record.slot().is_some_and(Slot::is_keyed));
    json.iter().flat_map(Json::members).any(|(_, inner)| *inner.get(&[name]) != Json::Null)
}

/// A `line` of JSON Lines in which the rating and the extra columns have their types.
pub(crate) fn with_types(line: &str, record: &Record, rated: Rated) -> Option<String> {
    let value = Value::of(&Json::parse(line).ok()?);
    Some(typed(value, record, rated).json().to_string())
}

/// `object`, with the rating, and with the extra columns of `record` as its JSON had them.
fn typed(mut object: Value, record: &Record, rated: Rated) -> Value {
    let (json, extras) = (record.json(), record.extra_columns());
    for (key, value) in json.iter().flat_map(Json::members) {
        let is_it = |name: &str| name == key || name.strip_prefix("input_") == Some(key);
        if let Some((name, _)) = extras.iter().find(|(name, _)| is_it(name)) {
            object.set(name, Value::of(value));
        }
    }
    rating_members(rated).into_iter().for_each(|(key, value)| object.set(key, value));
    object
}

fn rating_members<'a>(rated: Rated<'a>) -> Vec<(&'a str, Value)> {
    let Some((rating, names)) = rated else { return Vec::new() };
    let values = [
        Value::bare(format!("{:.2}", rating.value)),
        Value::text(rating.grade),
        rating.hardest.map_or(Value::Null, Value::text),
        Value::object(rating.techniques.iter().map(|(name, count)| (name, Value::bare(count)))),
        Value::bare(RATING_VERSION),
    ];
    names.iter().map(String::as_str).zip(values).filter(|(name, _)| !name.is_empty()).collect()
}

fn standard(format: Format, record: &Record, puzzle: &Puzzle) -> Value {
    let variant = puzzle.variant();
    let cell = |cell: Cell| match format {
        Format::JsonIndex => Value::bare(cell.index()),
        _ => Value::List(vec![Value::bare(cell.row()), Value::bare(cell.column())]),
    };
    let cage = |cage: &Cage| {
        let cells = Value::List(cage.cells.iter().map(cell).collect());
        Value::object([("sum", cage.sum.map_or(Value::Null, Value::bare)), ("cells", cells)])
    };
    let has_givens = puzzle.is_classic() || *puzzle.givens() != Grid::EMPTY;
    let cages = match variant.is_plain() {
        true => Value::List(puzzle.cages().iter().map(cage).collect()),
        // A program that knows nothing of the rules must not be able to read the cages alone.
        false => Value::Text(puzzle.cages_text()),
    };
    let own = [
        ("id", Some(Value::text(record.id()))),
        ("givens", has_givens.then(|| Value::Text(variant.grid_text(puzzle.givens())))),
        ("cages", Some(cages)),
        ("label", (!record.label.is_empty()).then(|| Value::text(&record.label))),
        ("solution", record.solution.map(|grid| Value::Text(grid.solution_text()))),
    ];
    let own = own.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
    let extras = record.extra_columns().into_iter().map(|(key, text)| (key, Value::text(text)));
    Value::object(own.chain(extras))
}
