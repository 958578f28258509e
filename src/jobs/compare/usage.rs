//! What a peer's processes used, and what other programs used meanwhile.

use std::fs;

use serde::Serialize;

/// The share of the machine that other programs may take without a warning.
pub(super) const BUSY_SHARE: f64 = 0.25;
/// Fewer of the kernel's clock ticks than this give no share worth telling.
const FEWEST_TICKS: u64 = 20;

/// What the processes of a peer took, from their start to their end.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Usage {
    pub(super) cpu_us: f64,
    /// The most resident memory of any one of them.
    pub(super) peak_memory_bytes: u64,
}

impl Usage {
    pub(super) fn plus(self, other: Self) -> Self {
        let peak_memory_bytes = self.peak_memory_bytes.max(other.peak_memory_bytes);
        Self { cpu_us: self.cpu_us + other.cpu_us, peak_memory_bytes }
    }

    /// The mean time and the highest peak of `runs`, if there are any.
    pub(super) fn for_a_run(runs: &[Self]) -> Option<Self> {
        let all = runs.iter().copied().reduce(Self::plus)?;
        Some(Self { cpu_us: all.cpu_us / runs.len() as f64, ..all })
    }
}

/// The most resident memory that a running process has had, in bytes; known only on Linux.
pub(super) fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}

/// The clock ticks of all the cores so far.
#[derive(Clone, Copy)]
pub(super) struct Ticks {
    all: u64,
    idle: u64,
    /// Those of this process, and of the peers that have ended.
    ours: u64,
}

impl Ticks {
    /// Known only on Linux.
    pub(super) fn now() -> Option<Self> {
        let [machine, own] = ["/proc/stat", "/proc/self/stat"].map(fs::read_to_string);
        Self::parse(&machine.ok()?, &own.ok()?)
    }

    /// The fields are those of proc(5). Time that a hypervisor stole counts as another program's.
    fn parse(machine: &str, own: &str) -> Option<Self> {
        let sum = |text: &str, first: usize, count: usize| -> Option<u64> {
            text.split_whitespace().skip(first).take(count).map(|it| it.parse::<u64>().ok()).sum()
        };
        let (_, after_name) = own.rsplit_once(')')?;
        Some(Self {
            all: sum(machine, 1, 8)?,
            idle: sum(machine, 4, 2)?,
            ours: sum(after_name, 11, 4)?,
        })
    }

    /// The share of the machine that other programs have taken since `earlier`.
    pub(super) fn other_load_since(self, earlier: Self) -> Option<f64> {
        let all = self.all.checked_sub(earlier.all).filter(|&ticks| ticks >= FEWEST_TICKS)?;
        let accounted = (self.idle + self.ours).saturating_sub(earlier.idle + earlier.ours);
        Some(all.saturating_sub(accounted) as f64 / all as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_programs_took_what_was_neither_idle_nor_ours() {
        let ticks = |machine: &str, ours: &str| {
            let own = format!("7 (a) b) R 1 7 7 0 -1 0 9 9 0 0 {ours} 20 0 1");
            Ticks::parse(&format!("cpu  {machine} 0 0\ncpu0 1 1"), &own).unwrap()
        };
        let start = ticks("100 0 50 900 10 0 0 0", "5 1 0 0");
        let end = ticks("210 0 70 945 15 0 0 20", "65 11 25 5");
        assert_eq!(end.other_load_since(start), Some(0.25));
        assert_eq!(start.other_load_since(start), None);
    }
}
