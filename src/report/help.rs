//! Help says what to do about a finding: its own words, or the next step with its commands.

use serde::Serialize;

use super::{next_step, words as say};
use crate::advice::{Action, NextStep};
use crate::lang::sentences;
use crate::lint::{Diagnostic, Remedy, Subject};
use crate::verdict::Verdict;

/// Help is a few paragraphs, each of which may end in commands.
#[derive(Default)]
pub struct Help {
    pub ways: Vec<Way>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Way {
    pub text: String,
    /// Commands stand apart from the text, so that they are never wrapped.
    pub commands: Vec<String>,
}

impl Help {
    pub fn words(text: &str) -> Self {
        let mut help = Self::default();
        help.say(text);
        help
    }

    /// Adds a paragraph, unless it is empty.
    pub fn say(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.say_with_commands(text, Vec::new());
        }
    }

    pub fn say_with_command(&mut self, text: impl Into<String>, command: String) {
        self.say_with_commands(text.into(), vec![command]);
    }

    pub fn say_with_commands(&mut self, text: String, commands: Vec<String>) {
        self.ways.push(Way { text, commands });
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

        // A copy that is only offered stands behind what the maker can do without it.
        if finding.remedy == Remedy::MayLift && step.action == Action::Lift {
            return next_step::offer_to_lift(&finding.help, step, &verdict.site);
        }
        let mut help = next_step::help(step, &verdict.site);
        let is_offer = matches!(finding.remedy, Remedy::Release(_) | Remedy::NewSource(_));
        if is_offer && let Some(first) = help.ways.first_mut() {
            first.text = sentences([&finding.help, &first.text]);
        }
        help
    }

    /// The commands follow all the words, so that the last of them ends the line.
    pub fn in_one_line(&self) -> String {
        let mut line = String::new();
        for way in &self.ways {
            // A colon would point at the next paragraph, and not at the commands.
            if let Some(before_colon) = line.strip_suffix(':') {
                line = format!("{before_colon}.");
            }
            line = sentences([&line, &way.text]);
        }
        for command in self.commands() {
            line += &format!(" → {command}");
        }
        line
    }

    pub fn commands(&self) -> impl Iterator<Item = &String> {
        self.ways.iter().flat_map(|way| &way.commands)
    }
}

/// Most help sends the maker to the editor, whose save would make damage worse.
fn mend_first(verdict: &Verdict, diagnostic: &Diagnostic) -> String {
    if diagnostic.rule.subject() == Subject::Damage {
        return String::new();
    }
    let report = verdict.report();
    match report.diagnostics_about(None).find(|other| other.rule.subject() == Subject::Damage) {
        Some(damage) => say::mend_first(report.settings.lang, damage.rule.id()),
        None => String::new(),
    }
}
