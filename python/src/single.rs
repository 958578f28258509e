//! The calls that take or make puzzles one at a time.

use std::path::PathBuf;

use killer_batch::combos::Digits;
use killer_batch::format::{Format, ReadOptions, Record, to_text};
use killer_batch::generate::{CageSizes, Options, Rules, generate_many};
use killer_batch::logic::{self, Grade, Position};
use killer_batch::render::Figure;
use killer_batch::solver::End;
use killer_batch::{Grid, Limits, Outcome, Puzzle, Status, Strategy, Variant, Verdict};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Item;
use crate::wait::interruptible;
use crate::{
    InvalidPuzzleError, Reading, count, inputs, limits, read_error, read_options, thread_count,
    value_error,
};

/// A search of up to this many guesses is over before anyone could interrupt it.
const QUICK_GUESSES: u64 = 500;

/// A puzzle's id, givens, cages, label and solution, as the puzzle CSV has them.
type Fields = (String, String, String, String, String);

fn fields(record: &Record<'_>) -> PyResult<Fields> {
    let puzzle = record.puzzle.as_ref().map_err(invalid)?;
    if let Some(fault) = record.solution_fault() {
        return Err(invalid(format!("the solution cannot be read: {fault}")));
    }
    let givens =
        Some(puzzle.givens()).filter(|&givens| puzzle.is_classic() || *givens != Grid::EMPTY);
    let text =
        |grid: Option<&Grid>| grid.map(|grid| puzzle.variant().grid_text(grid)).unwrap_or_default();
    let id = record.id.as_deref().unwrap_or_default().to_owned();
    Ok((
        id,
        text(givens),
        puzzle.cages_text(),
        record.label.to_string(),
        text(record.solution.as_ref()),
    ))
}

fn invalid(cause: impl ToString) -> PyErr {
    InvalidPuzzleError::new_err(cause.to_string())
}

fn puzzle_of(item: &Bound<'_, PyAny>) -> PyResult<Puzzle> {
    Item::new(item)?.record(&ReadOptions::default()).puzzle.map_err(invalid)
}

/// The fields of `item`, checked and in their usual form.
#[pyfunction]
pub(crate) fn parse(item: &Bound<'_, PyAny>) -> PyResult<Fields> {
    fields(&Item::new(item)?.record(&ReadOptions::default()))
}

#[pyfunction]
#[pyo3(signature = (path, format, reading = Default::default()))]
pub(crate) fn read(
    py: Python<'_>,
    path: PathBuf,
    format: Option<&str>,
    reading: Reading,
) -> PyResult<Vec<Fields>> {
    let format = format.map(str::parse::<Format>).transpose().map_err(value_error)?;
    let mut all = Vec::new();
    for input in inputs(&[path], &read_options(reading)?).map_err(read_error)? {
        for record in input.records(format).map_err(read_error)? {
            py.check_signals()?;
            let mut record = match record {
                Err(error) if error.is_skippable() => break,
                record => record.map_err(read_error)?,
            };
            record.id = Some(record.id().into_owned().into());
            let place = |error: PyErr| {
                invalid(format!("{}, line {}: {}", input.name(), record.line, error.value(py)))
            };
            all.push(fields(&record).map_err(place)?);
        }
    }
    Ok(all)
}

#[pyfunction]
pub(crate) fn convert(item: &Bound<'_, PyAny>, format: &str) -> PyResult<String> {
    to_text(&puzzle_of(item)?, format.parse().map_err(value_error)?).map_err(value_error)
}

/// The puzzle with up to two of its solutions, as SVG or as text.
#[pyfunction]
pub(crate) fn draw(
    item: &Bound<'_, PyAny>,
    solutions: [Option<String>; 2],
    svg: bool,
) -> PyResult<String> {
    let puzzle = puzzle_of(item)?;
    let [first, second] =
        solutions.map(|text| text.map(|text| puzzle.variant().parse_grid(&text)).transpose());
    let mut outcome = Outcome::new(End::Exhausted);
    outcome.solution = first.map_err(value_error)?;
    outcome.second_solution = second.map_err(value_error)?;
    let figure = Figure::new(&puzzle).with_outcome(&outcome);
    Ok(if svg { figure.to_svg() } else { figure.to_terminal(false) })
}

fn search<'a>(
    py: Python<'_>,
    puzzle: &'a Puzzle,
    strategy: Strategy,
    limits: Limits,
) -> PyResult<Verdict<'a>> {
    let within = |limits: Limits| Verdict::on(puzzle, &mut *strategy.solver(), &limits);
    // Starting a thread takes longer than most puzzles do.
    let quick = py.detach(|| within(limits.clone().with_max_guesses(QUICK_GUESSES)));
    match quick.outcome.end {
        End::GuessLimit => interruptible(py, |cancel| within(limits.with_cancel(cancel))),
        _ => Ok(quick),
    }
}

/// The fields of the Python `Outcome`, but for the puzzle.
#[pyfunction]
pub(crate) fn solve<'py>(
    item: &Bound<'py, PyAny>,
    strategy: &str,
    max_solutions: i128,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, puzzle) = (item.py(), puzzle_of(item)?);
    let limits =
        limits(timeout)?.with_max_solutions(count("max_solutions", max_solutions, u64::MAX)?);
    let verdict = search(py, &puzzle, strategy.parse().map_err(value_error)?, limits)?;
    let outcome = &verdict.outcome;
    let dict = PyDict::new(py);
    dict.set_item("status", outcome.status().name())?;
    dict.set_item("solutions", outcome.solutions)?;
    dict.set_item("count_is_exact", outcome.count_is_exact())?;
    dict.set_item("solution", outcome.solution.as_ref().map(Grid::solution_text))?;
    dict.set_item("second_solution", outcome.second_solution.as_ref().map(Grid::solution_text))?;
    dict.set_item("time_us", verdict.time.as_nanos() as f64 / 1e3)?;
    dict.set_item("guesses", outcome.guesses)?;
    dict.set_item("max_depth", outcome.max_depth)?;
    dict.set_item("message", verdict.reason())?;
    Ok(dict)
}

/// The rating as JSON.
#[pyfunction]
pub(crate) fn rate(item: &Bound<'_, PyAny>, timeout: Option<f64>) -> PyResult<String> {
    let (py, puzzle, limits) = (item.py(), puzzle_of(item)?, limits(timeout)?);
    let rating = match search(py, &puzzle, Strategy::Bitset, limits)?.status() {
        Status::Unique => {
            // The timeout is for the search: a rating is bounded by its work.
            let limits = Limits::default();
            interruptible(py, |cancel| logic::rate_within(&puzzle, &limits.with_cancel(cancel)))?
        }
        Status::Timeout => None,
        status => {
            return Err(value_error(format!(
                "only a unique puzzle has a rating; this one is `{status}`"
            )));
        }
    };
    let rating =
        rating.ok_or_else(|| PyTimeoutError::new_err("the search timed out; raise timeout"))?;
    serde_json::to_string(&rating).map_err(value_error)
}

/// The hint as JSON.
#[pyfunction]
pub(crate) fn hint(
    item: &Bound<'_, PyAny>,
    state: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<String> {
    let (puzzle, limits) = (puzzle_of(item)?, limits(timeout)?);
    let position = state.map(|state| Position::parse_for(state, puzzle.variant()));
    let position = position.transpose().map_err(value_error)?.unwrap_or_default();
    let hint = interruptible(item.py(), |cancel| {
        logic::hint(&puzzle, &position, &limits.with_cancel(cancel))
    })?;
    serde_json::to_string(&hint).map_err(value_error)
}

/// Each cell's digits over all solutions, as JSON.
#[pyfunction]
pub(crate) fn candidates(item: &Bound<'_, PyAny>, timeout: Option<f64>) -> PyResult<String> {
    let (puzzle, limits) = (puzzle_of(item)?, limits(timeout)?);
    let found = interruptible(item.py(), |cancel| {
        logic::true_candidates(&puzzle, &limits.with_cancel(cancel))
    })?;
    serde_json::to_string(&found).map_err(value_error)
}

#[pyfunction]
pub(crate) fn combos(
    sum: i128,
    size: i128,
    include: Vec<i128>,
    exclude: Vec<i128>,
    variant: &str,
) -> PyResult<Vec<Vec<u32>>> {
    let one_to_nine = |name: &str, value: i128| match value {
        1..=9 => Ok(value as u8),
        _ => Err(value_error(format!("{name} must be from 1 to 9, not {value}"))),
    };
    let digits = |digits: Vec<i128>| -> PyResult<Digits> {
        digits.into_iter().map(|digit| one_to_nine("a digit", digit)).collect()
    };
    let sets = killer_batch::combos::combos(
        sum.try_into().unwrap_or(0),
        one_to_nine("size", size)?.into(),
    );
    let lacking = !variant.parse::<Variant>().map_err(value_error)?.digits();
    let sets = sets.including(digits(include)?).excluding(digits(exclude)? | lacking);
    Ok(sets.map(|set| set.iter().map(u32::from).collect()).collect())
}

/// What kind of puzzle to make, from a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Kind {
    grade: Option<String>,
    classic: bool,
    givens: Option<i128>,
    cage_sizes: Option<String>,
    symmetry: Option<String>,
    variant: String,
}

impl Kind {
    fn options(&self) -> PyResult<Options> {
        let grade = self.grade.as_deref().map(str::parse::<Grade>);
        let cage_sizes = self.cage_sizes.as_deref().map(str::parse::<CageSizes>);
        let symmetry = self.symmetry.as_deref().map(str::parse).transpose().map_err(value_error)?;
        let givens = self.givens.map(|givens| count("givens", givens, 81)).transpose()?;
        Ok(Options::default()
            .with_grade(grade.transpose().map_err(value_error)?)
            .with_classic(self.classic)
            .with_variant(self.variant.parse::<Rules>().map_err(value_error)?)
            .with_givens(givens.map(|givens| givens as usize))
            .with_cage_sizes(cage_sizes.transpose().map_err(value_error)?)
            .with_symmetry(symmetry.unwrap_or_default()))
    }
}

#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    number: i128,
    seed: i128,
    threads: i128,
    kind: Kind,
) -> PyResult<Vec<Fields>> {
    let (number, seed) = (count("count", number, u64::MAX)?, count("seed", seed, u64::MAX)?);
    let (options, threads) = (kind.options()?, thread_count(threads)?);
    let made = interruptible(py, |cancel| generate_many(&options, seed, number, threads, cancel))?;
    made.map_err(value_error)?.into_iter().map(|made| fields(&made.into())).collect()
}
