//! Sums up what the findings on a map or a copy ask for. The rows of the table go by this.

use crate::budget::Step;
use crate::edited::EditedMap;
use crate::lint::{Diagnostic, Goal, Remedy, Report, Rule, Severity};

#[derive(Default)]
pub struct Needs<'a> {
    /// The map is damaged.
    pub mending: bool,
    /// The map must get STRx before its editor saves it with more text.
    pub lifting: bool,
    /// This size ends the gravest findings on size.
    pub goal: Option<Goal>,
    /// The target is `classic`, and 1.16.1 cannot open the map or show its text.
    pub suiting_classic: bool,
    /// An error ends only with a release that takes these steps.
    pub release_with: Option<&'a [Step]>,
}

impl<'a> Needs<'a> {
    pub fn of_map(map: &'a Report) -> Self {
        // Each release has needs of its own, and players never get their source.
        let of_findings = if map.releases.is_empty() {
            Self::of_findings(map, goals(map))
        } else {
            Self::default()
        };
        Self {
            mending: map.needs_mending(),
            lifting: map.diagnostics().iter().any(Diagnostic::requires_lift),
            ..of_findings
        }
    }

    /// No editor saves a copy, so it needs neither mending nor lifting.
    pub fn of_copy(map: &'a EditedMap) -> Self {
        let mut goals = goals(map.copy());
        // A copy that does not fit is not written, whatever level its rule has.
        if map.table().is_none() {
            goals.push((Severity::Error, Goal::STR));
        }
        Self::of_findings(map.copy(), goals)
    }

    fn of_findings(report: &'a Report, goals: Vec<(Severity, Goal)>) -> Self {
        let diagnostics = report.diagnostics();
        Self {
            mending: false,
            lifting: false,
            goal: gravest_goal(report, goals),
            suiting_classic: diagnostics.iter().any(|it| it.finding.remedy == Remedy::SuitClassic),
            release_with: diagnostics.iter().find_map(Diagnostic::required_steps),
        }
    }

    /// Whether the map is too large, or does not suit 1.16.1 although it must.
    pub fn misses_goal_or_target(&self) -> bool {
        self.goal.is_some() || self.suiting_classic
    }

    pub fn any(&self) -> bool {
        self.mending || self.lifting || self.misses_goal_or_target() || self.release_with.is_some()
    }
}

/// Lists the goal of each finding on size, with that finding's severity.
fn goals(report: &Report) -> Vec<(Severity, Goal)> {
    let mut goals = Vec::new();
    for diagnostic in report.diagnostics() {
        if let Remedy::Shrink(goal) = diagnostic.finding.remedy {
            goals.push((diagnostic.severity, goal));
        }
    }
    goals
}

/// Gives the smallest goal among those of the gravest findings.
fn gravest_goal(report: &Report, goals: Vec<(Severity, Goal)>) -> Option<Goal> {
    let (_, goal) = goals.into_iter().min_by_key(|&(severity, goal)| (severity, goal.bytes()))?;

    // Where being near the limit is an error, a map that is just below it would still fail.
    if report.settings.severity(Rule::NearLimit) == Some(Severity::Error) {
        let of_warning = report.goal_of_warning();
        if of_warning.bytes() < goal.bytes() {
            return Some(of_warning);
        }
    }
    Some(goal)
}
