//! Pipes, signals and full disks.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::common::{Ran, Sandbox, column, rows};
use crate::puzzles::{collection, empty, solution, unique};

/// A command whose input stays open. It is killed when dropped.
struct Running {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Running {
    fn new(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (output, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|l| sender.send(l.ok()?).ok())
        });
        Self { input: child.stdin.take().unwrap(), child, lines }
    }

    fn send(&mut self, puzzles: &[String]) {
        self.input.write_all((puzzles.join("\n") + "\n").as_bytes()).unwrap();
    }

    /// `None` once the command has ended.
    fn line(&self) -> Option<String> {
        let line = self.lines.recv_timeout(Duration::from_secs(90));
        assert_ne!(line, Err(mpsc::RecvTimeoutError::Timeout));
        line.ok()
    }

    fn ends_with(mut self, code: i32) {
        assert_eq!(self.line(), None);
        assert_eq!(self.child.wait().unwrap().code(), Some(code));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

fn interrupt(child: &Child) {
    let script = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn rows_come_while_the_producer_pauses_and_ctrl_c_still_ends_the_run() {
    let sandbox = Sandbox::new();
    for threads in ["1", "3"] {
        let mut running = Running::new(sandbox.command(&["-", "--threads", threads]));
        running.send(&[unique(0)]);
        assert!(running.line().unwrap().starts_with("id,"));
        assert!(running.line().unwrap().contains(&solution(0)));
        running.send(&[unique(1)]);
        assert!(running.line().unwrap().contains(&solution(1)));
        interrupt(&running.child);
        running.ends_with(130);
    }
}

#[test]
fn a_row_comes_before_an_endless_search_which_ctrl_c_leaves_without_a_row() {
    let sandbox = Sandbox::new();
    let mut running =
        Running::new(sandbox.command(&["-", "--max-solutions", "0", "--timeout", "0"]));
    running.send(&[unique(0), empty(), unique(1)]);
    running.line();
    assert!(running.line().unwrap().contains(&solution(0)));
    interrupt(&running.child);
    running.ends_with(130);
}

#[test]
fn filter_stops_at_the_count_though_its_input_stays_open() {
    let sandbox = Sandbox::new();
    let mut running = Running::new(sandbox.command(&["filter", "-", "--count", "2"]));
    running.send(&[unique(0), empty(), unique(1)]);
    let written = [(); 3].map(|()| running.line().unwrap()).join("\n");
    assert_eq!(column(&rows(&written), "id"), ["1", "3"]);
    running.ends_with(0);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", collection(10_000).replace("# a comment\n", ""));
    for command in ["solve", "filter"] {
        let mut child = sandbox.command(&[command, "in.csv"]).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in ["solve", "filter"] {
        let ran = Sandbox::new().pipe(&[command, "-", "-o", "/dev/full"], unique(0));
        ran.exits(2).says("cannot write /dev/full: No space left");
    }
}

#[test]
fn a_report_has_one_writer_and_ctrl_c_leaves_it_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("{}\n{}\n", unique(0), empty())).write("out.csv", "");
    let args = ["in.txt", "--max-solutions", "0", "--timeout", "0", "-o", "out.csv"];
    let mut running = Running::new(sandbox.command(&args));
    while sandbox.read("out.csv").is_empty() {
        assert!(running.child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(2));
    }
    sandbox.run(&["in.txt", "-o", "out.csv"]).exits(2).says("another run is writing it");
    interrupt(&running.child);
    running.ends_with(130);
    assert_eq!(column(&rows(&sandbox.read("out.csv")), "solution"), [solution(0)]);
}
