//! A report runs the rules on one map. `room.rs` and `editor_save.rs` add what it says of sizes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::context::Context;
use super::rule::SpeaksOf;
use super::{
    Diagnostic, Level, Order, ReleaseSummary, Remedy, Rule, Settings, Severity, Subject, Target,
};
use crate::budget::{Budget, Step, classic};
use crate::chk::StringId;
use crate::document::Document;
use crate::edits::NewText;
use crate::error::{Cause, Error};
use crate::text::{Text, Unconverted};

/// A report holds one map, measured and judged.
pub struct Report {
    /// What reports and suggested commands call the map.
    pub name: String,
    pub budget: Arc<Budget>,
    pub settings: Settings,
    /// The map is a copy that strlint has worked out, and not a file that it has read.
    pub is_copy: bool,
    /// The steps that made the map, if it is a copy.
    pub steps: Vec<Step>,
    /// The maker's edits, if the map is a copy that holds some.
    pub changes: Vec<AppliedEdit>,
    /// The map's releases. If it has any, the rules on size judge those, and the map only by
    /// STR's limit.
    pub releases: Vec<ReleaseSummary>,
    /// What the rules say of those releases.
    pub release_findings: Vec<Diagnostic>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
    /// The positions in `diagnostics`, by their release's output. The map's own are under `None`.
    by_release: OnceLock<HashMap<Option<String>, Vec<usize>>>,
}

/// A maker's edit, as it went into a copy.
#[derive(Clone)]
pub struct AppliedEdit {
    /// The edited string's id in the copy, after duplicates are merged.
    pub id: StringId,
    pub old: Arc<Text>,
    pub new: NewText,
    /// Why the new text is not in the encoding that was due.
    pub unconverted: Option<Unconverted>,
}

/// So many strings cannot be converted for 1.16.1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StuckText {
    /// These have the source's own text.
    pub map: usize,
    /// These have an edit's text.
    pub edits: usize,
}

impl Report {
    pub fn new(name: &str, document: Document, settings: &Settings) -> Self {
        let settings = settings.suited_to(&document.origin);
        Self::of_budget(name, Arc::new(Budget::new(document, settings.encoding)), settings)
    }

    fn of_budget(name: &str, budget: Arc<Budget>, settings: Settings) -> Self {
        Self {
            name: name.to_owned(),
            budget,
            settings,
            is_copy: false,
            steps: Vec::new(),
            changes: Vec::new(),
            releases: Vec::new(),
            release_findings: Vec::new(),
            diagnostics: OnceLock::new(),
            by_release: OnceLock::new(),
        }
    }

    /// Judges the same map by other settings, which must read it in the same code page. What has
    /// been measured already is shared.
    pub fn under(&self, settings: &Settings) -> Self {
        if settings.encoding != self.budget.encoding {
            return Self::new(&self.name, self.document().clone(), settings);
        }
        let settings = settings.suited_to(&self.document().origin);
        Self::of_budget(&self.name, self.budget.clone(), settings)
    }

    pub fn document(&self) -> &Document {
        &self.budget.document
    }

    /// Gives the table's size as a STR section, in the judged encoding.
    pub fn used(&self) -> usize {
        self.budget.size().used
    }

    /// Runs the rules, once. The gravest finding comes first.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let mut all: Vec<_> = Rule::all().filter_map(|rule| self.run(rule)).collect();
            all.extend(self.release_findings.iter().cloned());
            all.sort_by_key(|diagnostic| diagnostic.severity);
            all
        })
    }

    /// Gives the findings on one release, or those on the map itself.
    pub fn diagnostics_about(
        &self,
        release: Option<&Order>,
    ) -> impl Iterator<Item = &Diagnostic> + use<'_> {
        let all = self.diagnostics();
        let by_release = self.by_release.get_or_init(|| positions_by_output(all));
        let output = release.map(|order| order.output.clone());
        let positions = by_release.get(&output).map_or(&[][..], Vec::as_slice);
        positions.iter().map(|&position| &all[position])
    }

    /// Runs only the rules about this subject, for whoever cannot wait for all.
    pub fn diagnostics_of(&self, subject: Subject) -> impl Iterator<Item = Diagnostic> {
        Rule::all().filter(move |rule| rule.subject() == subject).filter_map(|rule| self.run(rule))
    }

    fn run(&self, rule: Rule) -> Option<Diagnostic> {
        if !self.is_judged_by(rule) {
            return None;
        }
        // A default level has to be parsed, so it is read only once the rule has found something.
        let is_off = self.settings.levels.get(&rule) == Some(&Level::Off);
        if is_off || self.settings.accepts_finding(rule) {
            return None;
        }

        let mut finding = rule.check(&Context::new(self, rule))?;
        // Nobody edits a compiled map, so a note on it asks for nothing.
        finding.is_minor |= self.document().origin.is_compiled();
        let severity =
            if finding.is_only_a_note { Severity::Note } else { self.settings.severity(rule)? };
        Some(Diagnostic { rule, severity, finding, release: None })
    }

    fn is_judged_by(&self, rule: Rule) -> bool {
        match rule.speaks_of() {
            SpeaksOf::Map => true,
            SpeaksOf::Releases => self.releases.is_empty(),
            SpeaksOf::ReleasesAndSource => self.releases.is_empty() || self.is_held_only_by_str(),
        }
    }

    /// Whether this report has the finding that a `later` one of the same map has. Where each
    /// string is a fault of its own, it must have had all of those texts.
    pub fn has_had(&self, diagnostic: &Diagnostic, later: &Self) -> bool {
        let mut alike = self.diagnostics_about(diagnostic.release.as_deref());
        let Some(earlier) = alike.find(|it| it.rule == diagnostic.rule) else { return false };
        if !diagnostic.rule.defaults().per_string {
            return true;
        }

        let marks = earlier.finding.marks.iter();
        let texts: HashSet<_> = marks.map(|mark| self.document().text(mark.id)).collect();
        diagnostic.finding.marks.iter().all(|mark| texts.contains(later.document().text(mark.id)))
    }

    /// Whether a finding says that the map is damaged. A `.tbl` is mended by making it smaller.
    pub fn needs_mending(&self) -> bool {
        self.document().origin.kind.is_editable()
            && self.diagnostics_about(None).any(|it| it.finding.remedy == Remedy::Mend)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics().iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// Says why no copy can be written for the target.
    pub fn refusal(&self) -> Option<Error> {
        if self.settings.target != Target::Classic {
            return self.own_refusal();
        }

        // Where no copy would open in 1.16.1, it matters less what the triggers or a section may hide.
        let origin = &self.document().origin;
        let classic_comes_first = match &origin.refusal {
            None => true,
            Some(error) => match error.reason() {
                Some(Cause::EudTriggers(..)) => classic::refusal(origin).is_some(),
                Some(Cause::UnreadableSection(_)) => classic::lacks_sections(origin),
                _ => false,
            },
        };
        if classic_comes_first {
            return classic::refusal(origin).map(|error| self.with_safe_advice(error));
        }
        self.own_refusal()
    }

    /// Counts the strings that a copy for 1.16.1 would leave in UTF-8, by where they come from.
    pub fn text_that_stays_utf8(&self) -> StuckText {
        let edited: HashSet<_> = self.changes.iter().map(|change| change.id).collect();
        let mut stuck = StuckText { map: 0, edits: 0 };
        for (entry, _) in classic::text_that_stays_utf8(self.document()) {
            if edited.contains(&entry.id) {
                stuck.edits += 1;
            } else {
                stuck.map += 1;
            }
        }
        stuck
    }
}

fn positions_by_output(diagnostics: &[Diagnostic]) -> HashMap<Option<String>, Vec<usize>> {
    let mut positions: HashMap<_, Vec<_>> = HashMap::new();
    for (position, diagnostic) in diagnostics.iter().enumerate() {
        let output = diagnostic.release.as_ref().map(|order| order.output.clone());
        positions.entry(output).or_default().push(position);
    }
    positions
}
