//! One map, measured and judged.

use std::sync::OnceLock;

use super::context::Context;
use super::finding::Diagnostic;
use super::level::{Level, Severity};
use super::remedy::Advice;
use super::rule::Rule;
use super::rules;
use super::settings::{Fullness, Settings, Target};
use crate::budget::{Budget, Size};
use crate::bytes::MapFile;
use crate::document::Document;
use crate::error::Result;
use crate::input;

/// One map, measured and judged.
pub struct Report {
    pub name: String,
    pub budget: Budget,
    pub settings: Settings,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// Measures and judges the bytes of a `.scx`, `.scm`, `.chk` or `.tbl` file. `name` is what reports and
/// suggested commands call it.
pub fn check(name: &str, file: &[u8], settings: &Settings) -> Result<Report> {
    check_file(name, &file, settings)
}

pub fn check_file(name: &str, file: &dyn MapFile, settings: &Settings) -> Result<Report> {
    let (container, scenario) = input::open_named(name, file)?;
    Ok(Report::new(name, Document::new(container, &scenario, settings.codepage.clone()), settings))
}

impl Report {
    pub fn new(name: &str, document: Document, settings: &Settings) -> Self {
        let settings = if document.origin.is_tbl() { settings.for_tbl() } else { settings.clone() };
        let budget = Budget::new(document, settings.encoding);
        Self { name: name.to_owned(), budget, settings, diagnostics: OnceLock::new() }
    }

    pub fn document(&self) -> &Document {
        &self.budget.document
    }

    /// The gravest first.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let mut all: Vec<_> = Rule::ALL.iter().filter_map(|&rule| self.judge(rule)).collect();
            all.sort_by_key(|diagnostic| diagnostic.severity);
            all
        })
    }

    pub fn judge(&self, rule: Rule) -> Option<Diagnostic> {
        let configured = self.settings.levels.get(&rule).copied();
        if configured == Some(Level::Off) || self.settings.accepts(rule, None) {
            return None;
        }
        let cx = Context::new(&self.budget, &self.settings, rule);
        let mut finding = rules::check(rule, &cx)?;
        let asks_for_cuts = finding.message.is_about_str_limit() && !finding.remedy.is_empty();
        if asks_for_cuts && cx.has_intended_strx() {
            finding.remedy.insert(0, Advice::StrxIsIntended);
        }
        let level = match self.settings.target {
            Target::Remastered if finding.message.is_about_str_limit() => Level::Note,
            _ => configured.unwrap_or_else(|| rule.defaults().level),
        };
        let mend_first = self.document().origin.damage().filter(|_| !finding.message.is_damage());
        Some(Diagnostic { rule, severity: level.severity()?, finding, mend_first })
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics().iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn fullness(&self, size: Size) -> Fullness {
        self.settings.fullness(size, &self.document().origin)
    }

    /// The most bytes that the map may have, if anything limits it.
    pub fn limit(&self) -> Option<usize> {
        self.settings.limit(&self.document().origin)
    }
}
