//! Tells the findings that a maker's edits and steps bring about from those that the map had.

use std::collections::HashSet;

use super::{EditedMap, judged_as_stored};
use crate::chk::StringId;
use crate::lint::{Diagnostic, Report, Rule, Severity, Subject};

impl EditedMap {
    /// Gives the copy with nothing in it but one edited string, which the rules judge at once.
    pub fn edit_alone(&self, id: StringId) -> Option<Report> {
        let edit = self.edits.get(&id)?;
        let copy = self.copy();
        let change = copy.changes.iter().find(|change| change.new.text == edit.text)?;
        let mut alone =
            Report::new(&copy.name, copy.document().with_only(change.id), &copy.settings);
        // The other edits are the evidence of a rename.
        alone.changes = copy.changes.clone();
        Some(alone)
    }

    /// Lists the copy's errors, and its [`Self::new_findings_on_strings`].
    pub fn new_findings(&self) -> Vec<&Diagnostic> {
        let on_strings = self.new_findings_on_strings();
        let mut findings = Vec::new();
        for diagnostic in self.copy().diagnostics() {
            let is_new = on_strings.iter().any(|new| new.rule == diagnostic.rule);
            // Such a rule explains why a conversion did nothing, and why edited text may be garbled.
            let is_in_the_way = diagnostic.rule.doubts_the_reading() && self.has_work();
            if diagnostic.severity == Severity::Error || is_new || is_in_the_way {
                findings.push(diagnostic);
            }
        }
        findings
    }

    /// Lists the copy's findings on strings that the edits or the steps brought about.
    pub fn new_findings_on_strings(&self) -> Vec<&Diagnostic> {
        let is_fault =
            |it: &&Diagnostic| it.rule.subject() == Subject::Strings && !it.rule.suggests_savings();
        let mut findings: Vec<_> = self.copy().diagnostics().iter().filter(is_fault).collect();
        if findings.is_empty() {
            return findings;
        }

        let original = judged_as_stored(&self.original);
        let before: Vec<_> = original.diagnostics_of(Subject::Strings).collect();
        let known: HashSet<_> = before.iter().flat_map(MarkKey::all_of).collect();
        findings.retain(|diagnostic| MarkKey::all_of(diagnostic).any(|it| !known.contains(&it)));
        findings
    }
}

/// A mark of the copy is not new if the original has one with the same key.
#[derive(PartialEq, Eq, Hash)]
struct MarkKey<'a> {
    rule: Rule,
    id: StringId,
    note: Option<&'a str>,
}

impl<'a> MarkKey<'a> {
    fn all_of(diagnostic: &'a Diagnostic) -> impl Iterator<Item = Self> {
        let rule = diagnostic.rule;
        let marks = diagnostic.finding.marks.iter();
        marks.map(move |mark| Self { rule, id: mark.id, note: mark.note.as_deref() })
    }
}
