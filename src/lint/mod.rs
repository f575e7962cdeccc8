//! The rules judge a measured map, and give findings.

mod finding;
pub mod remedy;
mod rule;
mod rules;
mod settings;

use std::sync::OnceLock;

pub use finding::{Diagnostic, Finding, Fix, Mark, Severity};
pub use remedy::Advice;
pub use rule::{Change, Rule, Subject};
pub use settings::{Acceptance, Fullness, Level, Settings, Target};

use self::rule::Context;
use crate::budget::{Budget, Size};
use crate::bytes::MapFile;
use crate::document::Document;
use crate::error::Result;
use crate::input;

/// A report holds one map, measured and judged.
pub struct Report {
    /// Reports and suggested commands call the map this.
    pub name: String,
    /// Files that are made from the map are named after this. That is its name, if it is on the
    /// disk.
    pub file_name: String,
    pub budget: Budget,
    pub settings: Settings,
    /// A copy holds these edits of the maker's.
    pub changes: Vec<Change>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// Measures the bytes of a `.scx`, `.scm`, `.chk` or `.tbl` file.
pub fn check(name: &str, file: &[u8], settings: &Settings) -> Result<Report> {
    check_file(name, &file, settings)
}

pub fn check_file(name: &str, file: &dyn MapFile, settings: &Settings) -> Result<Report> {
    let (container, scenario) = input::open_named(name, file)?;
    Ok(Report::new(name, Document::new(container, &scenario, settings.codepage.clone()), settings))
}

impl Report {
    pub fn new(name: &str, document: Document, settings: &Settings) -> Self {
        let settings = settings.suited_to(&document.origin);
        let (name, budget) = (name.to_owned(), Budget::new(document, settings.encoding));
        let (changes, diagnostics) = Default::default();
        Self { file_name: name.clone(), name, budget, settings, changes, diagnostics }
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
            all.sort_by_key(|diagnostic| diagnostic.severity);
            all
        })
    }

    /// Runs only the rules about this subject, for whoever cannot wait for all.
    pub fn diagnostics_of(&self, subject: Subject) -> impl Iterator<Item = Diagnostic> {
        Rule::all().filter(move |rule| rule.subject() == subject).filter_map(|rule| self.run(rule))
    }

    fn run(&self, rule: Rule) -> Option<Diagnostic> {
        let configured = self.settings.levels.get(&rule).copied();
        if configured == Some(Level::Off) || self.settings.accepts(rule, None) {
            return None;
        }
        let finding = rule.check(&Context::new(self, rule))?;
        let level = configured.unwrap_or_else(|| rule.defaults().level);
        let severity = if finding.is_only_a_note { Severity::Note } else { level.severity()? };
        Some(Diagnostic { rule, severity, finding })
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics().iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn fullness(&self, size: Size) -> Fullness {
        self.settings.fullness(size, &self.document().origin)
    }

    /// Says what is left of this size: "2,110 syllables left", or "4,671 bytes over".
    pub fn room(&self, size: Size) -> String {
        self.fullness(size).room(size, self.settings.lang)
    }

    /// Gives the most bytes that the map may have, if anything limits it.
    pub fn limit(&self) -> Option<usize> {
        self.settings.limit(&self.document().origin)
    }
}
