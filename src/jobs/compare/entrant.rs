//! Who takes part, and what each gives back for a puzzle.

use std::panic::{self, AssertUnwindSafe};
use std::str::FromStr;
use std::time::Instant;

use super::CompareError;
use super::answer::{Answer, Failure, FaultKind};
use super::gate::BASELINE;
use super::peer::Peer;
use crate::solver::{Backend, BitsetOptions};
use crate::{Limits, Puzzle, Solver, Strategy};

/// A solver in a comparison.
///
/// It parses from a strategy's name, or from `bitset` followed by any of `-no45`,
/// `-eager`, `-noweights`, `-nosets`, `-notemplates`, `-nosymmetry`, `-norestarts` and a back end,
/// as in `bitset-portable-no45`.
pub struct Entrant {
    name: String,
    kind: Kind,
}

type MakeSolver = Box<dyn Fn() -> Box<dyn Solver> + Send + Sync>;

enum Kind {
    BuiltIn(MakeSolver),
    Outside(MakeSolver),
    Peer(Vec<String>),
}

impl Entrant {
    /// Your own solver, under its [`Solver::name`]. `make` is called for each thread of each run.
    ///
    /// A panic is reported as a crash. Nothing can stop it if it ignores [`Limits::timeout`].
    pub fn solver<S: Solver + 'static>(make: impl Fn() -> S + Send + Sync + 'static) -> Self {
        let name = make().name().to_owned();
        Self { name, kind: Kind::Outside(Box::new(move || Box::new(make()))) }
    }

    /// A program that speaks the line protocol of `docs/compare.md`. `command` is split into words
    /// as a shell would split it, and run without one. The backslashes of a path are kept.
    ///
    /// # Errors
    /// If `command` is empty or leaves a quote open.
    pub fn peer(name: &str, command: &str) -> Result<Self, CompareError> {
        match words_of(command, cfg!(windows)) {
            Some(words) if !words.is_empty() => {
                Ok(Self { name: name.to_owned(), kind: Kind::Peer(words) })
            }
            _ => Err(CompareError(format!(
                "the command of peer `{name}` is empty or leaves a quote open"
            ))),
        }
    }

    /// The name that the results show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The program and arguments of a peer.
    pub(super) fn command(&self) -> Option<String> {
        let Kind::Peer(words) = &self.kind else { return None };
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }

    pub(super) fn is_built_in(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn(_))
    }

    /// A new engine, ready for its first puzzle.
    pub(super) fn start(&self, limits: &Limits) -> Result<Engine, Failure> {
        match &self.kind {
            Kind::BuiltIn(make) | Kind::Outside(make) => Ok(Engine::Solver(make())),
            Kind::Peer(command) => Peer::start(command, limits).map(Engine::Peer),
        }
    }
}

impl From<Strategy> for Entrant {
    fn from(strategy: Strategy) -> Self {
        Self {
            name: strategy.to_string(),
            kind: Kind::BuiltIn(Box::new(move || strategy.solver())),
        }
    }
}

impl FromStr for Entrant {
    type Err = CompareError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim().to_ascii_lowercase();
        let unknown = || {
            CompareError(format!(
                "there is no strategy `{name}`; choose bitset, dlx, dlx-plain, backtrack, or bitset \
                 followed by any of -no45, -eager, -noweights, -nosets, -notemplates, -nosymmetry, \
                 -norestarts, -avx512, -avx2 and -portable"
            ))
        };
        let Some(changes) = name.strip_prefix("bitset-") else {
            return name.parse::<Strategy>().map(Self::from).map_err(|_| unknown());
        };
        let mut options = BitsetOptions::default();
        for change in changes.split('-') {
            options = match change {
                "no45" => options.with_rule_of_45(false),
                "eager" => options.with_eager_equations(true),
                "noweights" => options.with_conflict_weights(false),
                "nosets" => options.with_digit_sets(false),
                "notemplates" => options.with_templates(false),
                "nosymmetry" => options.with_symmetry(false),
                "norestarts" => options.with_restarts(false),
                _ => {
                    let backend: Backend = change.parse().map_err(|_| unknown())?;
                    let message = format!("this processor cannot run `{name}`; leave it out");
                    options.with_backend(backend).map_err(|_| CompareError(message))?
                }
            };
        }
        Ok(Self { name, kind: Kind::BuiltIn(Box::new(move || options.solver())) })
    }
}

/// Names must tell the entrants apart in a table, in a saved CSV and in `A:B:RATIO`.
pub(super) fn check_names(entrants: &[Entrant]) -> Result<(), CompareError> {
    let refuse = |message| Err(CompareError(message));
    if entrants.is_empty() {
        return refuse("there is nothing to compare; enter a strategy or a peer".to_owned());
    }
    for (index, Entrant { name, .. }) in entrants.iter().enumerate() {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && !name.contains(|c: char| c == ':' || c.is_control());
        if !is_plain || name == BASELINE {
            return refuse(format!(
                "{name:?} cannot name a solver; start with a letter or digit, use no `:`, \
                 and avoid `{BASELINE}`"
            ));
        }
        if entrants[..index].iter().any(|earlier| earlier.name == *name) {
            return refuse(format!("`{name}` is entered twice; give each solver its own name"));
        }
    }
    Ok(())
}

/// One running copy of an entrant.
pub(super) enum Engine {
    Solver(Box<dyn Solver>),
    Peer(Peer),
}

impl Engine {
    pub(super) fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Answer, Failure> {
        let (supports_variants, cure) = match self {
            Self::Solver(solver) => (solver.supports_variants(), "`Solver::supports_variants`"),
            Self::Peer(peer) => (peer.supports_variants(), "the first line `ready 1 variants`"),
        };
        if !supports_variants && !puzzle.variant().is_plain() {
            let message = format!("the set has a variant; if it obeys those, say so with {cure}");
            return Err(Failure(FaultKind::Unsupported, message));
        }
        for &constraint in puzzle.variant().constraints() {
            let cure = match self {
                Self::Solver(solver) if !solver.supports(constraint) => {
                    "leave it out, as with --strategies bitset,backtrack".to_owned()
                }
                Self::Peer(peer) if !peer.supports(constraint) => {
                    format!("if it obeys that, add `{}` to its first line", constraint.kind())
                }
                _ => continue,
            };
            let message = format!("the set has {}; {cure}", constraint.in_words());
            return Err(Failure(FaultKind::UnsupportedRule, message));
        }
        let solver = match self {
            Self::Solver(solver) => solver,
            Self::Peer(peer) => return peer.solve(puzzle, limits),
        };
        let start = Instant::now();
        // A solver that panicked is never called again, so its broken state is not seen.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| solver.solve(puzzle, limits)));
        let time = start.elapsed();
        let outcome = outcome.map_err(|_| Failure(FaultKind::Crashed, "it panicked".to_owned()))?;
        Ok(Answer {
            status: outcome.status(),
            solutions: [outcome.solution, outcome.second_solution],
            guesses: Some(outcome.guesses),
            time,
            round_trip: None,
        })
    }
}

/// As a POSIX shell splits `command`, except that a backslash is itself before a letter or a digit,
/// and on Windows always.
pub(super) fn words_of(command: &str, is_windows: bool) -> Option<Vec<String>> {
    // No argument can hold this, so it can stand for such a backslash.
    const KEPT: char = '\0';
    let (mut marked, mut chars) = (String::new(), command.chars().peekable());
    while let Some(next) = chars.next() {
        match next {
            '\\' if is_windows || chars.peek().is_some_and(|it| it.is_alphanumeric()) => {
                marked.push(KEPT);
            }
            '\\' => marked.extend([Some(next), chars.next_if_eq(&next)].into_iter().flatten()),
            _ => marked.push(next),
        }
    }
    Some(shlex::split(&marked)?.iter().map(|word| word.replace(KEPT, "\\")).collect())
}
