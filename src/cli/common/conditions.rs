//! The arguments that say how hard a puzzle is to be.

use anyhow::ensure;

use super::choice;
use crate::logic::{Band, Conditions, Demands, Grade, Technique};
use crate::support::text::or;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Conditions")]
pub(crate) struct ConditionArgs {
    /// One of these grades
    #[arg(long, value_name = "G,...", value_delimiter = ',', value_parser = choice::<Grade>())]
    grade: Vec<Grade>,

    /// A rating from A to B, such as 3.2-4.5; either may be left out
    #[arg(long, value_name = "A-B", allow_hyphen_values = true)]
    rating: Option<Band>,

    /// Needs this technique, such as x_wing; --help lists them
    #[arg(long, value_name = "T", value_parser = choice::<Technique>())]
    #[arg(hide_possible_values = true, long_help = technique_help())]
    technique: Option<Technique>,

    /// Needs no technique that is harder than this
    #[arg(long, value_name = "T", value_parser = choice::<Technique>(), hide_possible_values = true)]
    max_technique: Option<Technique>,

    /// Needs no trial and no search
    #[arg(long)]
    no_guessing: bool,

    #[command(flatten)]
    _end: EndOfConditions,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = None)]
struct EndOfConditions {}

fn technique_help() -> String {
    let names = or(Technique::ALL.iter().map(|technique| technique.name()));
    format!("The easiest solution uses this technique. From easy to hard: {names}")
}

impl ConditionArgs {
    /// Fails if they contradict each other.
    pub(crate) fn conditions(&self) -> anyhow::Result<Conditions> {
        let sure = self.no_guessing.then_some(Technique::LAST_WITHOUT_GUESSING);
        let max_technique = self.max_technique.into_iter().chain(sure).min();
        if let Some((needed, most)) = self.technique.zip(max_technique) {
            ensure!(needed <= most, "--technique {needed} is harder than the limit, {most}");
        }
        let (band, technique) = (self.rating.unwrap_or_default(), self.technique);
        let demands = Demands { band, technique, max_technique };
        let conditions = Conditions { grades: self.grade.clone(), demands };
        ensure!(
            !conditions.possible_grades().is_empty(),
            "no such --grade has such a --rating; medium starts at 3, hard at 4, expert at 5 and \
             extreme at 7"
        );
        Ok(conditions)
    }
}
