//! Groups of arguments, for `#[command(flatten)]`.

use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

use super::interrupt_flag;
use crate::Limits;
use crate::support::names::Named;
use crate::support::pipeline::Pipeline;
use crate::support::text::or;

const MAX_THREADS: usize = 1024;

/// The `value_parser` of a flag that takes a name. Help and completions list the names.
pub(crate) fn choice<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    choice_among(|_| true, "")
}

/// As [`choice`], for the values that are `wanted`. The others are refused, as they are `what`.
pub(crate) fn choice_among<T: Named + Send + Sync>(
    wanted: fn(T) -> bool,
    what: &'static str,
) -> impl TypedValueParser<Value = T> {
    #[derive(Clone)]
    struct Choice<T>(fn(T) -> bool, &'static str);

    impl<T: Named> Choice<T> {
        fn names(&self) -> impl Iterator<Item = &'static str> {
            T::NAMES.iter().filter(|(value, _)| self.0(*value)).map(|(_, names)| names[0])
        }
    }

    impl<T: Named + Send + Sync> TypedValueParser for Choice<T> {
        type Value = T;

        fn parse_ref(
            &self,
            command: &Command,
            arg: Option<&Arg>,
            text: &OsStr,
        ) -> Result<T, clap::Error> {
            let (Self(wanted, what), names) = (self.clone(), or(self.names()));
            let parse = move |text: &str| match T::named(text) {
                Some(value) if wanted(value) => Ok(value),
                Some(_) => Err(format!("`{text}` is {what}; choose {names}")),
                None => Err(format!("there is no {} `{text}`; choose {names}", T::NOUN)),
            };
            parse.parse_ref(command, arg, text)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(self.names().map(PossibleValue::new)))
        }
    }

    Choice(wanted, what)
}

#[derive(Debug, clap::Args)]
pub(crate) struct Threads {
    /// How many threads to use, at most one for each core [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = parse_threads)]
    pub(crate) threads: Option<usize>,
}

impl Threads {
    /// A pipeline that Ctrl-C cancels.
    pub(crate) fn pipeline(&self) -> Pipeline {
        Pipeline::new(self.threads.unwrap_or(0)).with_cancel(interrupt_flag())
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
