//! The measurement of one set: runs, turns within a run, and the thread sweep.

use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::answer::Attempts;
use super::answer::{Answer, Failure, FaultKind};
use super::checks::{self as checks, ClockCheck, Evidence};
use super::decoy::{self, Decoy};
use super::engines::Engines;
use super::stats::{Estimate, median, micros};
use super::usage::Usage;
use super::{Comparison, Entrant, PuzzleSet};
use crate::{Puzzle, Status};

/// Entrants take turns of this many puzzles a thread: short enough that a change in the machine's
/// speed falls on all alike, long enough that each works with warm caches.
const TURN: usize = 32;
/// Turns start at one puzzle and grow while a round is quicker than this, so that progress shows
/// and Ctrl-C loses little.
const SLOW_ROUND: Duration = Duration::from_millis(500);
/// A point of the sweep repeats a small set to last about this long.
const SWEEP_TIME: Duration = Duration::from_millis(100);

#[derive(Debug, Serialize)]
pub(super) struct Fault {
    pub(super) kind: FaultKind,
    /// The puzzle, in words.
    pub(super) puzzle: Option<String>,
    pub(super) message: String,
}

#[derive(Debug, Serialize)]
pub(super) struct Throughput {
    pub(super) threads: usize,
    pub(super) puzzles_per_second: f64,
    /// The rate in each run.
    pub(super) runs: Vec<f64>,
    /// The rate over that at the fewest threads, in the same run.
    pub(super) speed_up: Estimate,
}

/// How one entrant did on one set.
#[derive(Default)]
pub(super) struct Lane {
    /// For each puzzle; while the race is on, then for each decoy.
    pub(super) attempts: Vec<Attempts>,
    pub(super) faults: Vec<Fault>,
    pub(super) clock: ClockCheck,
    pub(super) sweep: Vec<Throughput>,
    /// For each run of a peer.
    pub(super) usages: Vec<Usage>,
    /// The cases on which it was wrong.
    blamed: HashSet<usize>,
}

impl Lane {
    /// Whether it can still be asked. A wrong answer leaves it in, so that all of them are listed.
    fn is_running(&self) -> bool {
        self.faults.last().is_none_or(|fault| fault.kind == FaultKind::Wrong)
    }
}

/// A lane for each entrant. After a cancellation they hold only what all entrants had finished.
pub(super) fn run(comparison: &Comparison, set: &PuzzleSet) -> Vec<Lane> {
    let all_built_in = comparison.entrants.iter().all(Entrant::is_built_in);
    let decoys = if all_built_in { Vec::new() } else { decoy::decoys(&set.entries) };
    let mut race = Race::new(comparison, set, &decoys);
    let (mut puzzles, mut runs) = (0, 1);
    for run in 0..comparison.runs {
        let finished = race.run(run);
        puzzles = puzzles.max(finished);
        if finished < set.entries.len() {
            break;
        }
        runs = run + 1;
    }
    race.judge();
    for index in 0..race.lanes.len() {
        race.lanes[index].attempts.truncate(puzzles);
        race.lanes[index].attempts.iter_mut().for_each(|attempts| attempts.times.truncate(runs));
        if let Err(failure) = race.sweep(index) {
            race.blame(index, None, failure);
        }
    }
    race.lanes
}

/// A *case* is an index into the set's puzzles followed by the decoys.
struct Race<'a> {
    comparison: &'a Comparison,
    set: &'a PuzzleSet,
    cases: Vec<&'a Puzzle>,
    evidence: Vec<Evidence<'a>>,
    warm_ups: Vec<Puzzle>,
    lanes: Vec<Lane>,
}

impl<'a> Race<'a> {
    fn new(comparison: &'a Comparison, set: &'a PuzzleSet, decoys: &'a [Decoy]) -> Self {
        let mut cases: Vec<&Puzzle> = set.entries.iter().map(|entry| &entry.puzzle).collect();
        let mut evidence = vec![Evidence::default(); cases.len() + decoys.len()];
        for decoy in decoys {
            decoy.solutions.iter().for_each(|&grid| evidence[cases.len()].add(grid, "bitset"));
            cases.push(&decoy.puzzle);
        }
        let lane = |_| Lane { attempts: vec![Attempts::default(); cases.len()], ..Lane::default() };
        let lanes = comparison.entrants.iter().map(lane).collect();
        Self { comparison, set, cases, evidence, warm_ups: decoy::warm_ups(&set.entries), lanes }
    }

    /// Makes one run with fresh engines, and says through how many puzzles it got.
    fn run(&mut self, run: usize) -> usize {
        let (comparison, count) = (self.comparison, self.set.entries.len());
        let mut teams: Vec<_> = (0..self.lanes.len()).map(|lane| self.start(lane)).collect();
        let (mut size, mut start, mut round) = (1, 0, 0);
        while start < count {
            let (turn, began) =
                (start..count.min(start + size * comparison.threads), Instant::now());
            // Each entrant goes first as often as any other.
            for place in 0..teams.len() {
                let lane = (place + round + run) % teams.len();
                if let Some(engines) = &mut teams[lane] {
                    self.take_turn(lane, engines, &self.cases_of(lane, run, turn.clone()));
                }
                teams[lane].take_if(|_| !self.lanes[lane].is_running());
                if comparison.limits.is_cancelled() {
                    return start;
                }
            }
            (comparison.progress)(
                (run * count + turn.end) as f64 / (comparison.runs * count) as f64,
            );
            size = if began.elapsed() < SLOW_ROUND { TURN.min(4 * size) } else { size.div_ceil(4) };
            (start, round) = (turn.end, round + 1);
        }
        for (lane, engines) in self.lanes.iter_mut().zip(teams) {
            lane.usages.extend(engines.and_then(Engines::finish));
        }
        count
    }

    fn start(&mut self, lane: usize) -> Option<Engines> {
        if !self.lanes[lane].is_running() {
            return None;
        }
        let (entrant, threads) = (&self.comparison.entrants[lane], self.comparison.threads);
        let engines = Engines::start(entrant, threads, self.comparison, &self.warm_ups);
        engines.map_err(|failure| self.blame(lane, None, failure)).ok()
    }

    /// The puzzles of a turn. The first run slips decoys among an outsider's; later runs leave out
    /// what got no verdict in the first.
    fn cases_of(&self, lane: usize, run: usize, turn: Range<usize>) -> Vec<usize> {
        let (count, attempts) = (self.set.entries.len(), &self.lanes[lane].attempts);
        let decoys = self.cases.len() - count;
        let has_decoys = run == 0 && !self.comparison.entrants[lane].is_built_in();
        let mut cases = Vec::new();
        for case in turn {
            if run == 0 || attempts[case].verdict.is_some() {
                cases.push(case);
            }
            if has_decoys {
                cases.extend(count + case * decoys / count..count + (case + 1) * decoys / count);
            }
        }
        cases
    }

    fn take_turn(&mut self, lane: usize, engines: &mut Engines, cases: &[usize]) {
        let Comparison { threads, limits, .. } = self.comparison;
        let puzzles: Vec<&Puzzle> = cases.iter().map(|&case| self.cases[case]).collect();
        let mut failed = None;
        for (index, reply) in engines.solve(*threads, &puzzles, limits) {
            match reply {
                Ok(answer) => self.record(lane, cases[index], &answer),
                Err(failure) => failed = Some((cases[index], failure)),
            }
        }
        if let Some((case, failure)) = failed {
            self.blame(lane, Some(case), failure);
        }
    }

    fn record(&mut self, lane: usize, case: usize, answer: &Answer) {
        let objection = checks::objection(self.cases[case], answer);
        let (name, cap) = (self.comparison.entrants[lane].name(), self.comparison.cap());
        let Lane { attempts, clock, .. } = &mut self.lanes[lane];
        let attempts = &mut attempts[case];
        if let Some(round_trip) = answer.round_trip {
            clock.add(answer.time, round_trip);
        }
        let gave_up = answer.status == Status::Timeout;
        attempts.times.push(if gave_up {
            cap
        } else {
            micros(answer.time).clamp(0.001, cap.max(0.001))
        });
        attempts.guesses = attempts.guesses.or(answer.guesses);

        let unprovoked = gave_up && cap.is_infinite() && !self.comparison.limits.is_cancelled();
        let objection = objection.or(unprovoked.then(|| "it gave up with no timeout set".into()));
        if let Some(message) = objection {
            return self.blame(lane, Some(case), Failure(FaultKind::Wrong, message));
        }
        answer.solutions.iter().flatten().for_each(|&grid| self.evidence[case].add(grid, name));
        if !gave_up {
            let verdicts = attempts.verdict.into_iter().chain([answer.status]);
            attempts.verdict = verdicts.min_by_key(|&verdict| checks::solutions_due(verdict));
        }
    }

    /// Holds every verdict against the solutions that anyone found, and each peer to its clock.
    fn judge(&mut self) {
        for lane in 0..self.lanes.len() {
            for case in 0..self.cases.len() {
                let verdict = self.lanes[lane].attempts[case].verdict;
                if let Some(message) = verdict.and_then(|v| self.evidence[case].against(v)) {
                    self.blame(lane, Some(case), Failure(FaultKind::Wrong, message));
                }
            }
            if let Some(message) = self.lanes[lane].clock.objection() {
                self.blame(lane, None, Failure(FaultKind::Wrong, message));
            }
        }
    }

    fn blame(&mut self, lane: usize, case: Option<usize>, Failure(kind, message): Failure) {
        // A wait that was cancelled looks like a hang.
        if kind == FaultKind::Hung && self.comparison.limits.is_cancelled() {
            return;
        }
        let puzzle = case.map(|case| match self.set.entries.get(case) {
            Some(entry) => entry.to_string(),
            None => format!("the decoy {}", super::set::text(self.cases[case])),
        });
        // Each run repeats a wrong answer; one mention is enough.
        let is_repeat = kind == FaultKind::Wrong
            && case.is_some_and(|case| !self.lanes[lane].blamed.insert(case));
        if !is_repeat {
            self.lanes[lane].faults.push(Fault { kind, puzzle, message });
        }
    }

    /// Measures an entrant's throughput at each thread count, on the puzzles that it finished.
    fn sweep(&mut self, lane: usize) -> Result<(), Failure> {
        let Comparison { sweep, limits, entrants, runs, .. } = self.comparison;
        let Lane { attempts, faults, .. } = &self.lanes[lane];
        let times = attempts.iter().map(|attempts| median(&attempts.times));
        let finished = times.zip(&self.cases).filter(|&(time, _)| time < self.comparison.cap());
        let (times, puzzles): (Vec<f64>, Vec<&Puzzle>) = finished.unzip();
        let can_sweep = faults.is_empty() && !puzzles.is_empty() && !limits.is_cancelled();
        let Some(&most) = sweep.last().filter(|_| can_sweep) else { return Ok(()) };

        // No puzzle counts as less than a microsecond, which bounds the repeats.
        let total: f64 = times.iter().map(|time| time.max(1.0)).sum();
        let puzzles = puzzles.repeat((micros(SWEEP_TIME) / total).ceil() as usize);
        let mut engines = Engines::start(&entrants[lane], most, self.comparison, &self.warm_ups)?;
        let mut rates = vec![Vec::new(); sweep.len()];
        for (point, &threads) in sweep.iter().enumerate().cycle().take(runs * sweep.len()) {
            let start = Instant::now();
            let mut replies = engines.solve(threads, &puzzles, limits);
            rates[point].push(puzzles.len() as f64 / start.elapsed().as_secs_f64());
            replies.try_for_each(|(_, reply)| reply.map(drop))?;
            if limits.is_cancelled() {
                return Ok(());
            }
        }
        let point = |(&threads, runs): (&usize, &Vec<f64>)| {
            let gains = Vec::from_iter(runs.iter().zip(&rates[0]).map(|(rate, base)| rate / base));
            let (puzzles_per_second, speed_up) =
                (Estimate::of_runs(runs).value, Estimate::of_runs(&gains));
            Throughput { threads, puzzles_per_second, runs: runs.clone(), speed_up }
        };
        self.lanes[lane].sweep = sweep.iter().zip(&rates).map(point).collect();
        Ok(())
    }
}
