//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressStyle};

use crate::support::pipeline::Progress;
use crate::support::text::figures;

/// A run that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(200);

const KNOWN_END: &str = "{wide_bar} {percent}%  {human_pos} done, {msg} a second, {eta} left";
const OPEN_END: &str = "{spinner} {human_pos} done, {msg} a second, {elapsed}";

static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Runs `print` with no bar in its way.
pub(crate) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    SCREEN.suspend(print)
}

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub(crate) struct ProgressBar(Option<indicatif::ProgressBar>);

impl ProgressBar {
    /// Make it `hidden` for `--quiet`, and when data goes to the terminal too.
    pub(crate) fn new(hidden: bool) -> Self {
        let shown = !hidden && io::stderr().is_terminal();
        Self(shown.then(|| SCREEN.add(indicatif::ProgressBar::no_length())))
    }

    /// What [`Pipeline::with_progress`](crate::support::pipeline::Pipeline::with_progress) takes.
    pub(crate) fn updater(&self) -> impl Fn(Progress) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |progress| {
            let Some(bar) = bar.as_ref().filter(|bar| bar.elapsed() > DELAY) else { return };
            let template = if progress.expected.is_some() { KNOWN_END } else { OPEN_END };
            if let Ok(style) = ProgressStyle::with_template(template) {
                bar.set_style(style);
            }
            bar.update(|state| {
                state.set_len(progress.expected.unwrap_or(u64::MAX).max(progress.done));
                state.set_pos(progress.done);
            });
            bar.set_message(figures(progress.done as f64 / bar.elapsed().as_secs_f64()));
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}
