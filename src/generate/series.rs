//! A run of puzzles: so many of each grade, perhaps as a ramp of rising ratings.

use std::error::Error;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{GenerateError, Generated, Generator, Options};
use crate::logic::Band;
use crate::support::pipeline::{Ending, Pipeline};
use crate::support::sort;

/// How near, in hundredths, a puzzle of a ramp should come to its place.
const RAMP_SLACK: u32 = 5;

/// The options of puzzle `number` among `count`, which differ only on a ramp.
fn options_of(options: &Options, number: u64, count: u64) -> Options {
    let Some(Band { low, high }) = options.ramp() else { return options.clone() };
    let part = if count > 1 { (number - 1) as f64 / (count - 1) as f64 } else { 0.5 };
    let place = low + (f64::from(high - low) * part) as u32;
    let aim =
        Band { low: place.saturating_sub(RAMP_SLACK), high: place.saturating_add(RAMP_SLACK) };
    Options { aim: Some(aim), ..options.clone() }
}

/// Hands puzzles 1 to `count` of `seed` to `sink`, in order, each with `out`.
///
/// A ramp is held back to the end, sorted and then numbered, as its puzzles only come near their aims.
pub(crate) fn run<W, E>(
    pipeline: &Pipeline,
    options: &Options,
    seed: u64,
    count: u64,
    out: &mut W,
    mut sink: impl FnMut(Generated, &mut W) -> Result<(), E> + Send,
) -> Result<Ending, E>
where
    W: Write + Send,
    E: From<io::Error> + From<GenerateError> + Send,
{
    options.check()?;
    let mut ramp = Vec::new();
    let ending = pipeline.map_items(
        1..=count,
        out,
        |halt| Generator::of_checked(options.clone()).with_cancel(Arc::clone(halt)),
        |generator, &number, _| {
            generator.options = options_of(options, number, count);
            generator.generate_within(seed, number, if number == 1 { 1 } else { LATER_BUDGETS })
        },
        |made, _, out| {
            match options.ramp() {
                Some(_) => ramp.push(made?),
                None => sink(made?, out)?,
            }
            Ok::<_, E>(ControlFlow::Continue(()))
        },
    );
    sort::by_key(&mut ramp, |made| made.rating);
    (1..).zip(ramp).try_for_each(|(number, made)| sink(Generated { number, ..made }, out))?;
    ending
}

/// The first puzzle of a run shows that its options can be met, so the others get this many times
/// its budget: one unlucky puzzle should not end a long run.
pub(super) const LATER_BUDGETS: u64 = 20;

/// Makes puzzles 1 to `count` of `seed`, on `threads` threads (0 for all cores).
///
/// # Errors
/// As [`Generator::new`] and [`Generator::generate`].
pub fn generate_many(
    options: &Options,
    seed: u64,
    count: u64,
    threads: usize,
    cancel: Arc<AtomicBool>,
) -> Result<Vec<Generated>, GenerateError> {
    let pipeline = Pipeline::new(threads).with_cancel(cancel);
    let mut all = Vec::new();
    let keep = |made, _: &mut io::Sink| {
        all.push(made);
        Ok::<_, Box<dyn Error + Send + Sync>>(())
    };
    match run(&pipeline, options, seed, count, &mut io::sink(), keep) {
        Ok(Ending::Cancelled) => Err(GenerateError::Cancelled),
        Ok(_) => Ok(all),
        Err(error) => Err(error
            .downcast()
            .map_or_else(|other| GenerateError::Threads(other.to_string()), |own| *own)),
    }
}
