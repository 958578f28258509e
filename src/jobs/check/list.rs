//! The list of failures, in each of its forms.

use serde::Serialize;

use super::{Audited, Finding};
use crate::report::table::{self, Text};
use crate::support::text::one_line;

/// How `check` lists failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum ListFormat {
    Text,
    Csv,
    Jsonl,
    Github,
}

#[derive(Default, Serialize)]
struct Row<T> {
    id: T,
    file: T,
    line: u64,
    problem: &'static str,
    message: T,
}

impl ListFormat {
    /// What goes before the first failure, or stands alone if there is none.
    pub(crate) fn header(self) -> Vec<u8> {
        if self == Self::Csv { table::header::<Row<Text>>() } else { Vec::new() }
    }

    /// A line for each problem of a puzzle.
    pub(crate) fn lines(self, audited: &Audited) -> Vec<u8> {
        audited.findings.iter().flat_map(|finding| self.line(audited, finding)).collect()
    }

    fn line(self, Audited { id, file, line, .. }: &Audited, finding: &Finding) -> Vec<u8> {
        let (line, problem, message) = (*line, finding.problem.name(), &finding.message);
        let text = match self {
            Self::Text => one_line(&format!("{file}:{line}: {id}: {problem}: {message}")),
            Self::Csv => {
                let [id, file, message] = [id, file, message].map(|text| Text(text));
                return table::line(&Row { id, file, line, problem, message });
            }
            Self::Jsonl => serde_json::to_string(&Row { id, file, line, problem, message })
                .expect("a row is text and a number"),
            Self::Github => {
                let file = workflow_text(file).replace(':', "%3A").replace(',', "%2C");
                let message = workflow_text(&format!("{id}: {problem}: {message}"));
                format!("::error file={file},line={line}::{message}")
            }
        };
        (text + "\n").into_bytes()
    }
}

/// `text` as a workflow command of GitHub Actions holds it.
fn workflow_text(text: &str) -> String {
    one_line(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}
