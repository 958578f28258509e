//! Whether a reading is worth a person's time, and where to spend it first.

use super::finding::Finding;
use super::{Decision, FEWEST_GIVENS};
use crate::scan::Subject;
use crate::support::sort;

/// The probability on looks alone at which a mark is clear.
const CLEAR: f32 = 0.9;
/// The share of the clues that must be clear, if the rules confirm the reading, and if not.
const CLEAR_CLUES: [f32; 2] = [0.5, 0.75];
/// The share of all marks that must be clear, where there are few clues to go by.
const CLEAR_MARKS: f32 = 0.85;
/// The rules may supply one row or column that is off the picture, and no more.
const MOST_UNSEEN: usize = 9;

impl Decision {
    /// Whether it is a reading of the picture, and not largely made up. The networks find marks
    /// in anything, but few of them clear, unless they are looking at the cells of a grid.
    pub(super) fn is_credible(&self) -> bool {
        let count = |is_counted: &dyn Fn(Subject) -> bool| {
            let marks = self.findings.iter().filter(|it| it.present && is_counted(it.subject));
            let clear = marks.clone().filter(|mark| mark.looks >= CLEAR).count();
            (clear, clear as f32 / marks.count().max(1) as f32)
        };
        let (clear_clues, clues_share) = count(&|subject| match subject {
            Subject::Sum(_) => true,
            Subject::Digit(cell) => self.entries.get(cell).is_none(),
            Subject::Wall(..) => false,
        });
        let (_, marks_share) = count(&|subject| !matches!(subject, Subject::Wall(..)));
        let is_clear = if self.is_confirmed() {
            clues_share >= CLEAR_CLUES[0]
        } else if clear_clues >= FEWEST_GIVENS {
            clues_share >= CLEAR_CLUES[1]
        } else {
            marks_share >= CLEAR_MARKS
        };
        is_clear && self.is_legible() && self.unseen.len() <= MOST_UNSEEN
    }

    /// What is doubtful or was corrected, the likeliest to be wrong first.
    pub(super) fn worst_first(&self) -> Vec<Subject> {
        // Clues that are under suspicion together share it. A missing one has it all.
        let suspects = self.findings.iter().filter(|finding| finding.suspect).count() as f32;
        let trust = |finding: &Finding| {
            let innocence = match (finding.suspect, finding.present) {
                (false, _) => 1.0,
                (true, true) => suspects / (suspects + 1.0),
                (true, false) => 0.25,
            };
            finding.looks * finding.weighed * innocence
        };
        let is_asked =
            |it: &&Finding| it.reading(self.is_unique()).doubtful || it.corrected.is_some();
        let asked: Vec<&Finding> = self.findings.iter().filter(is_asked).collect();
        // Glare or a smudge spoils all that is under it, and may leave a wall looking plainly open.
        let trust_in_place = |finding: &Finding| {
            let cells = finding.subject.cells();
            let beside = asked.iter().filter(|other| other.subject.cells().intersects(cells));
            trust(finding) * (1.0 + beside.map(|other| trust(other)).fold(1.0, f32::min))
        };
        let mut ranked: Vec<_> = asked.iter().map(|it| (trust_in_place(it), it.subject)).collect();
        sort::by(&mut ranked, |a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, subject)| subject).collect()
    }
}
