//! The version, machine and options that saved times belong to.

use std::{env, fs, thread};

use serde::{Deserialize, Serialize};

use crate::solver::Backend;

/// The version, machine and options that times belong to.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Setting {
    pub(super) format_version: u32,
    pub(super) version: String,
    pub(super) unix_time: u64,
    pub(super) machine: Machine,
    pub(super) threads: usize,
    pub(super) timeout_us: Option<f64>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Machine {
    pub(super) cpu: String,
    pub(super) cores: usize,
    pub(super) os: String,
    pub(super) backend: String,
}

impl Machine {
    pub(super) fn current() -> Self {
        let cpu_info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            cpu_info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            cpu: model.map_or(env::consts::ARCH, |(_, name)| name.trim()).to_owned(),
            cores: thread::available_parallelism().map_or(1, usize::from),
            os: env::consts::OS.to_owned(),
            backend: Backend::current().to_string(),
        }
    }
}

/// Raised when a saved comparison would be misread by an earlier release.
pub(super) const FORMAT_VERSION: u32 = 1;
