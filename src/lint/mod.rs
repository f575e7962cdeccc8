//! The rules judge a measured map, and give findings.

pub mod advice;
mod finding;
mod order;
pub mod remedy;
mod rule;
mod rules;
mod settings;

use std::sync::OnceLock;

pub use advice::Advice;
pub use finding::{Diagnostic, Finding, Fix, Mark, Severity};
pub use order::{Measured, Order, Outcome, Recipe, Refusal};
pub use rule::{Change, Rule, Subject};
pub use settings::{Acceptance, Fullness, Level, Settings, Target};

use self::rule::Context;
use crate::budget::{Budget, Size, classic};
use crate::bytes::MapFile;
use crate::chk::TableKind;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::input;

/// A report holds one map, measured and judged.
pub struct Report {
    /// What reports and suggested commands call the map.
    pub name: String,
    /// What files that are made from the map are named after. For a map on the disk it is `name`.
    pub file_name: String,
    pub budget: Budget,
    pub settings: Settings,
    /// The maker's edits, if the map is a copy that holds some.
    pub changes: Vec<Change>,
    /// The map's releases. If it has any, the rules on size judge those and not the map.
    pub releases: Vec<Outcome>,
    pub release_findings: Vec<Diagnostic>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// Measures the bytes of a `.scx`, `.scm`, `.chk` or `.tbl` file.
pub fn check(name: &str, file: &[u8], settings: &Settings) -> Result<Report> {
    measure(name, &file, settings, |_| true)
}

/// Reads no more of the file than the report needs, so no copy may be made from that report.
pub fn check_file(name: &str, file: &dyn MapFile, settings: &Settings) -> Result<Report> {
    measure(name, file, settings, Report::needs_scenery)
}

fn measure(
    name: &str,
    file: &dyn MapFile,
    settings: &Settings,
    needs_scenery: fn(&Report) -> bool,
) -> Result<Report> {
    let (container, scenario) = input::open_named(name, file)?;
    let report =
        Report::new(name, Document::new(container, &scenario, settings.codepage.clone()), settings);
    if needs_scenery(&report) {
        match container.scenario().and_then(|mut source| scenario.scenery.read(&mut *source)) {
            Ok(scenery) => drop(report.document().origin.scenery.set(scenery)),
            Err(error) if report.settings.target == Target::Classic => return Err(error),
            // Terrain that does not unpack keeps nobody from measuring the text.
            Err(_) => {}
        }
    }
    Ok(report)
}

impl Report {
    pub fn new(name: &str, document: Document, settings: &Settings) -> Self {
        let settings = settings.suited_to(&document.origin);
        let (name, budget) = (name.to_owned(), Budget::new(document, settings.encoding));
        let (changes, releases, release_findings, diagnostics) = Default::default();
        Self {
            file_name: name.clone(),
            name,
            budget,
            settings,
            changes,
            releases,
            release_findings,
            diagnostics,
        }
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

    /// Runs only the rules about this subject, for whoever cannot wait for all.
    pub fn diagnostics_of(&self, subject: Subject) -> impl Iterator<Item = Diagnostic> {
        Rule::all().filter(move |rule| rule.subject() == subject).filter_map(|rule| self.run(rule))
    }

    fn run(&self, rule: Rule) -> Option<Diagnostic> {
        let configured = self.settings.levels.get(&rule).copied();
        let is_left_to_releases = rule.judges_releases() && !self.releases.is_empty();
        if is_left_to_releases
            || configured == Some(Level::Off)
            || self.settings.accepts(rule, None)
        {
            return None;
        }
        let finding = rule.check(&Context::new(self, rule))?;
        let level = configured.unwrap_or_else(|| rule.defaults().level);
        let severity = if finding.is_only_a_note { Severity::Note } else { level.severity()? };
        Some(Diagnostic { rule, severity, finding, release: None })
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics().iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub fn fullness(&self, size: Size) -> Fullness {
        if self.releases.is_empty() {
            self.settings.fullness(size, &self.document().origin)
        } else {
            Fullness::Source
        }
    }

    /// Whether the map is over the limit, near it, or past the configuration's `budget`.
    pub fn is_tight(&self) -> bool {
        let fullness = self.settings.fullness(self.budget.tightest(), &self.document().origin);
        !matches!(fullness, Fullness::Fits | Fullness::Unlimited)
            || self.is_over_budget(self.budget.size())
    }

    fn is_over_budget(&self, size: Size) -> bool {
        self.settings.budget.is_some_and(|budget| size.used > budget)
    }

    pub fn measured(&self) -> Measured {
        let size = self.budget.size();
        Measured { size, fullness: self.fullness(size), encoding: self.budget.encoding }
    }

    /// The release that has the least room, among those that could be measured.
    pub fn fullest_release(&self) -> Option<(&Order, Measured)> {
        let measured =
            self.releases.iter().filter_map(|it| Some((&*it.order, *it.measured.as_ref().ok()?)));
        measured.min_by_key(|(_, it)| (it.fullness == Fullness::Strx, it.size.left()))
    }

    /// Sums the map up for a status bar, where any limit that is near counts.
    pub fn state(&self) -> Fullness {
        let own = || (self.budget.tightest(), self.fullness(self.budget.tightest()));
        match self.fullest_release().map_or_else(own, |(_, it)| (it.size, it.fullness)) {
            _ if self.releases.iter().any(|it| it.measured.is_err()) => Fullness::Over,
            (_, state @ (Fullness::Over | Fullness::Near)) => state,
            (size, _) if self.is_over_budget(size) => Fullness::Near,
            _ => Fullness::Fits,
        }
    }

    /// Says why no copy can be written for the target.
    pub fn refusal(&self) -> Option<Error> {
        let origin = &self.document().origin;
        // Once the terrain rules 1.16.1 out, it no longer matters what the triggers may reach.
        let is_first = origin.refusal.as_ref().is_none_or(|it| it.code() == "eud-triggers");
        let is_classic = self.settings.target == Target::Classic;
        (is_first && is_classic)
            .then(|| classic::refusal(origin))
            .flatten()
            .or(origin.refusal.clone())
    }

    /// Whether any finding or advice depends on the terrain.
    fn needs_scenery(&self) -> bool {
        let origin = &self.document().origin;
        self.settings.tells_who_can_play
            || match self.settings.target {
                Target::Classic => true,
                Target::Str => {
                    !origin.is_compiled()
                        && (origin.table_kind == TableKind::StrX || self.is_tight())
                }
                Target::Remastered => false,
            }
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

impl AsRef<Report> for Report {
    fn as_ref(&self) -> &Report {
        self
    }
}
