//! Groups of arguments, for `#[command(flatten)]`.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

use super::{interrupt_flag, note};
use crate::Limits;
use crate::names::Named;
use crate::pipeline::Pipeline;

const MAX_THREADS: usize = 1024;

/// The `value_parser` of a flag that takes a name. Help and completions list the names.
pub(crate) fn choice<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    #[derive(Clone)]
    struct Choice<T>(PhantomData<T>);

    impl<T: Named + Send + Sync> TypedValueParser for Choice<T> {
        type Value = T;

        fn parse_ref(
            &self,
            command: &Command,
            arg: Option<&Arg>,
            text: &OsStr,
        ) -> Result<T, clap::Error> {
            let parse = |text: &str| T::named(text).ok_or_else(|| T::unknown(text));
            parse.parse_ref(command, arg, text)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(T::NAMES.iter().map(|(_, names)| PossibleValue::new(names[0]))))
        }
    }

    Choice(PhantomData)
}

#[derive(Debug, clap::Args)]
pub(crate) struct Threads {
    /// How many threads may be busy, reading and writing included; at most one for each core
    /// [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub(crate) threads: Option<usize>,
}

impl Threads {
    /// A pipeline that Ctrl-C cancels, and that warns of the files that it passes over.
    pub(crate) fn pipeline(&self) -> Pipeline {
        Pipeline::new(self.threads.unwrap_or(0))
            .with_cancel(interrupt_flag())
            .on_skip(|error| note(format_args!("warning: skipped {error}")))
    }
}

pub(crate) fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|&threads| threads <= MAX_THREADS);
    threads.ok_or_else(|| format!("give a number up to {MAX_THREADS}, or 0 for all cores"))
}

#[derive(Debug, clap::Args)]
pub(crate) struct Timeout {
    /// Give up on a puzzle after this long, such as 500ms or 2m; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    timeout: Duration,
}

impl Timeout {
    /// The default limits with this timeout, and no cancel flag.
    pub(crate) fn limits(&self) -> Limits {
        Limits { timeout: Some(self.timeout).filter(|time| !time.is_zero()), ..Limits::default() }
    }
}

/// A bare number is seconds.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or_else(|| "give a time such as 500ms, 10s or 2m, or 0 for no limit".to_owned())
}
