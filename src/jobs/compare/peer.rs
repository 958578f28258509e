//! A solver in another process, and our side of the line protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::answer::{Answer, Failure, FaultKind};
use super::set;
use super::stats::micros;
use super::usage::{Usage, peak_memory};
use crate::puzzle::Constraint;
use crate::support::text::duration;
use crate::{Limits, Puzzle, Status, Variant};

/// A peer's first line, with the version of the protocol.
const GREETING: &str = "ready 1";
/// What follows it if the peer obeys the sizes and houses which may lead the cages. The kind of each
/// constraint that it obeys comes next.
const VARIANTS: &str = "variants";
/// How long past the timeout a peer may take to start, and to answer.
const START_GRACE: Duration = Duration::from_secs(10);
const ANSWER_GRACE: Duration = Duration::from_secs(2);
/// How long a peer has to leave by itself once its input ends.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// How often a wait looks at the cancel flag.
const TICK: Duration = Duration::from_millis(50);
const LONGEST_LINE: u64 = 4096;

pub(super) struct Peer {
    /// `None` once it has ended.
    child: Option<Child>,
    /// Dropping this ends the peer's input.
    requests: Option<Sender<String>>,
    /// Each line that the peer wrote, and how long after the request it came.
    replies: Receiver<(String, Duration)>,
    /// The comparison's own limits. The warm-up asks for less time, but waits as long.
    limits: Limits,
    /// The words after the greeting.
    abilities: Vec<String>,
}

impl Peer {
    pub(super) fn start(words: &[String], limits: &Limits) -> Result<Self, Failure> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, it does not get our Ctrl-C, and its children can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| {
            Failure(FaultKind::Crashed, format!("cannot start `{}`: {error}", words[0]))
        })?;

        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((requests, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || relay(&inbox, input, output, &outbox));
        let (requests, limits) = (Some(requests), limits.clone());
        let mut peer =
            Self { child: Some(child), requests, replies, limits, abilities: Vec::new() };

        let (line, _) = peer.exchange(String::new(), START_GRACE, &format!("`{GREETING}`"))?;
        let rest = line.trim().strip_prefix(GREETING).filter(|rest| rest.starts_with(' '));
        peer.abilities = rest.unwrap_or_default().split_whitespace().map(String::from).collect();
        if line.trim() != GREETING && !peer.supports_variants() {
            let message = format!("its first line is {}, not `{GREETING}`", quote(&line));
            return Err(Failure(FaultKind::Garbled, message));
        }
        Ok(peer)
    }

    pub(super) fn supports_variants(&self) -> bool {
        self.abilities.first().is_some_and(|word| word == VARIANTS)
    }

    pub(super) fn supports(&self, constraint: Constraint) -> bool {
        self.abilities.iter().any(|word| word == constraint.kind())
    }

    pub(super) fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Answer, Failure> {
        let (line, round_trip) = self.exchange(request(puzzle, limits), ANSWER_GRACE, "answer")?;
        let answer = parse_answer(&line, puzzle.variant()).ok_or_else(|| {
            let form = "STATUS NANOSECONDS GUESSES [SOLUTION [SOLUTION]]";
            Failure(FaultKind::Garbled, format!("it wrote {}, not `{form}`", quote(&line)))
        })?;
        Ok(Answer { round_trip: Some(round_trip), ..answer })
    }

    /// Sends `request` and waits for a line, until `grace` past the timeout.
    fn exchange(
        &mut self,
        request: String,
        grace: Duration,
        awaited: &str,
    ) -> Result<(String, Duration), Failure> {
        let start = Instant::now();
        let patience = self.limits.timeout.map_or(Duration::MAX, |t| t.saturating_add(grace));
        if let Some(requests) = &self.requests {
            // If the relay has ended, `replies` says so.
            let _ = requests.send(request);
        }
        while start.elapsed() < patience && !self.limits.is_cancelled() {
            match self.replies.recv_timeout(TICK) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let status =
                        self.stop().map_or(String::new(), |end| format!(" ({})", end.status));
                    let message = format!("it ended{status} with no {awaited}");
                    return Err(Failure(FaultKind::Crashed, message));
                }
            }
        }
        let message = format!("no {awaited} came in {}", duration(micros(start.elapsed())));
        Err(Failure(
            FaultKind::Hung,
            format!("{message}; it must flush each line and keep to the timeout"),
        ))
    }

    /// Ends the peer, and tells what it used.
    pub(super) fn finish(mut self) -> Option<Usage> {
        let own_peak = peak_memory(self.child.as_ref()?.id());
        let used = self.stop()?.rusage;
        // Linux starts a child's peak at that of its parent, so a small one must come from /proc.
        let may_be_ours = peak_memory(std::process::id()).is_some_and(|ours| used.maxrss <= ours);
        let peak_memory_bytes = own_peak.filter(|_| may_be_ours).unwrap_or(used.maxrss);
        Some(Usage { cpu_us: micros(used.utime + used.stime), peak_memory_bytes })
    }

    /// Ends the peer's input, and then the peer and its children if it stays.
    fn stop(&mut self) -> Option<ResUse> {
        let (mut child, start) = (self.child.take()?, Instant::now());
        self.requests = None;
        // The relay ends with the peer's output. `Child::try_wait` would throw the usage away.
        let has_ended = loop {
            if let Err(error) =
                self.replies.recv_timeout(EXIT_GRACE.saturating_sub(start.elapsed()))
            {
                break error == RecvTimeoutError::Disconnected;
            }
        };
        // Either kill can only fail because the peer has just ended. The standard library has no
        // way to signal a group.
        if cfg!(unix) && !has_ended {
            let _ = Command::new("sh")
                .args(["-c", &format!("kill -s KILL -- -{}", child.id())])
                .stderr(Stdio::null())
                .status();
        }
        let _ = child.kill();
        child.wait4().ok()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Does the reading and writing, which can block for ever, on a thread of its own.
fn relay(
    requests: &Receiver<String>,
    mut input: ChildStdin,
    output: ChildStdout,
    replies: &Sender<(String, Duration)>,
) -> io::Result<()> {
    let mut output = BufReader::new(output);
    for request in requests {
        let (start, mut line) = (Instant::now(), Vec::new());
        input.write_all(request.as_bytes())?;
        let length = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        let reply = (String::from_utf8_lossy(&line).into_owned(), start.elapsed());
        if length == 0 || replies.send(reply).is_err() {
            break;
        }
    }
    drop(input);
    io::copy(&mut output, &mut io::sink()).map(drop)
}

fn request(puzzle: &Puzzle, limits: &Limits) -> String {
    let milliseconds = limits.timeout.map_or(0, |timeout| timeout.as_nanos().div_ceil(1_000_000));
    format!("{}\t{milliseconds}\n", set::text(puzzle))
}

fn parse_answer(line: &str, variant: &Variant) -> Option<Answer> {
    let mut words = line.split_whitespace();
    let word = words.next()?;
    let allowed = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Timeout];
    let status = allowed.into_iter().find(|status| status.name() == word)?;
    let time = Duration::from_nanos(words.next()?.parse().ok()?);
    let guesses = match words.next()? {
        "-" => None,
        count => Some(count.parse().ok()?),
    };
    let mut grid = || words.next().map(|word| variant.parse_grid(word)).transpose().ok();
    let solutions = [grid()?, grid()?];
    words.next().is_none().then_some(Answer { status, solutions, guesses, time, round_trip: None })
}

/// The start of `line`, with control characters made visible.
fn quote(line: &str) -> String {
    format!("{:?}", line.trim_end().chars().take(200).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn a_request_is_givens_cages_and_milliseconds() {
        let limits = Limits::default().with_timeout(Duration::from_micros(1500));
        let line = request(&puzzle("5", "3:r2c1 r2c2;?:r9c9"), &limits);
        assert_eq!(line, format!("5{}\t3:r2c1 r2c2;?:r9c9\t2\n", ".".repeat(80)));
    }

    #[test]
    fn only_well_formed_answers_are_read() {
        let grid = "123456789".repeat(9);
        let answer = parse_answer(&format!("unique 1500 - {grid}\r\n"), &Variant::PLAIN).unwrap();
        assert_eq!((answer.status, answer.guesses), (Status::Unique, None));
        assert_eq!(answer.time, Duration::from_nanos(1500));
        assert_eq!(answer.solutions, [grid.parse().ok(), None]);
        let three = format!("multiple 1 1 {grid} {grid} {grid}");
        for line in ["", "solved 1 1", "unique -1 1", "unique 1", "unique 1 1 123", &three] {
            assert_eq!(parse_answer(line, &Variant::PLAIN), None, "{line}");
        }
    }
}
