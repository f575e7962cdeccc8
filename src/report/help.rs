//! Help says what to do about a finding: its own words, or the next step with its commands.

use super::{next_step, words as say};
use crate::advice::{Action, NextStep};
use crate::lang::sentences;
use crate::lint::{Diagnostic, Remedy, Rule, Subject};
use crate::verdict::Verdict;

/// Help is a few paragraphs, each of which may end in commands.
#[derive(Default)]
pub struct Help(pub Vec<Way>);

#[derive(Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Way {
    pub text: String,
    /// Kept apart, so that they are never wrapped.
    pub commands: Vec<String>,
}

impl Help {
    pub fn words(text: &str) -> Self {
        let mut help = Self::default();
        help.say(text, Vec::new());
        help
    }

    /// Adds a paragraph, unless it is empty.
    pub fn say(&mut self, text: impl Into<String>, commands: Vec<String>) {
        let text = text.into();
        if !text.is_empty() || !commands.is_empty() {
            self.0.push(Way { text, commands });
        }
    }

    pub fn of(verdict: &Verdict, diagnostic: &Diagnostic) -> Self {
        Self::with_step(verdict, diagnostic, verdict.step_for(diagnostic).as_ref())
    }

    /// Words a finding's help with this step, or without any.
    pub fn with_step(verdict: &Verdict, diagnostic: &Diagnostic, step: Option<&NextStep>) -> Self {
        let finding = &diagnostic.finding;
        let Some(step) = step else {
            return Self::words(&sentences([&mend_first(verdict, diagnostic), &finding.help]));
        };
        // A copy that is only offered stands beside what the maker can do without it.
        if finding.remedy == Remedy::MayLift && step.action == Action::Lift {
            return next_step::offer_to_lift(&finding.help, step, &verdict.site);
        }
        let mut help = next_step::help(step, &verdict.site);
        let is_offer = matches!(finding.remedy, Remedy::Release(_) | Remedy::NewSource(_));
        if is_offer && let Some(first) = help.0.first_mut() {
            first.text = sentences([&finding.help, &first.text]);
        }
        help
    }

    /// The commands follow all the words, so that the last of them ends the line.
    pub fn in_one_line(&self) -> String {
        let mut line = String::new();
        for way in &self.0 {
            // A colon would point at the next paragraph, and not at the commands.
            if line.ends_with(':') {
                line.replace_range(line.len() - 1.., ".");
            }
            line = sentences([&line, &way.text]);
        }
        for command in self.commands() {
            line = format!("{line} → {command}");
        }
        line
    }

    pub fn commands(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|way| &way.commands)
    }
}

/// Most help sends the maker to the editor, whose save would make damage worse.
fn mend_first(verdict: &Verdict, diagnostic: &Diagnostic) -> String {
    let is_damage = |rule: &Rule| rule.subject() == Subject::Damage;
    let report = verdict.report();
    match report.diagnostics_about(None).map(|it| it.rule).find(is_damage) {
        Some(damage) if !is_damage(&diagnostic.rule) => {
            say::mend_first(report.settings.lang, damage.id())
        }
        _ => String::new(),
    }
}
