//! The rules judge a measured map, and give findings.

mod editor_save;
mod finding;
mod order;
mod rule;
mod rules;
mod settings;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

pub use finding::{Diagnostic, Finding, Goal, Mark, QuickFix, Remedy, Severity};
pub use order::{Measured, Order, Outcome, Recipe, Refusal, ReleaseIndex, Standing};
pub use rule::{AppliedEdit, Subject};
pub use rules::Rule;
pub use settings::{Acceptance, Fullness, Level, Settings, Target};

use self::rule::Context;
use crate::budget::{Budget, Size, Step, classic};
use crate::bytes::MapFile;
use crate::document::Document;
use crate::error::{Cause, Error, Result};
use crate::input;

/// A report holds one map, measured and judged.
pub struct Report {
    /// What reports and suggested commands call the map.
    pub name: String,
    pub budget: Arc<Budget>,
    pub settings: Settings,
    pub is_copy: bool,
    /// The steps that made the map, if it is a copy.
    pub steps: Vec<Step>,
    /// The maker's edits, if the map is a copy that holds some.
    pub changes: Vec<AppliedEdit>,
    /// The map's releases. If it has any, the rules on size judge those, and the map only by STR's limit.
    pub releases: Vec<Outcome>,
    pub release_findings: Vec<Diagnostic>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
    /// The positions in `diagnostics`, by their release's output. The map's own are under `None`.
    by_release: OnceLock<HashMap<Option<String>, Vec<usize>>>,
}

/// So many strings cannot be converted for 1.16.1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StuckText {
    /// These have the source's own text.
    pub map: usize,
    pub edits: usize,
}

/// Measures the bytes of a `.scx`, `.scm`, `.chk` or `.tbl` file.
pub fn check(name: &str, file: &[u8], settings: &Settings) -> Result<Report> {
    measure(name, &file, settings, |_| true)
}

/// Reads no more of the file than the report needs, so no copy may be made from that report.
pub fn check_file(name: &str, file: &dyn MapFile, settings: &Settings) -> Result<Report> {
    measure(name, file, settings, Report::needs_terrain)
}

fn measure(
    name: &str,
    file: &dyn MapFile,
    settings: &Settings,
    needs_terrain: fn(&Report) -> bool,
) -> Result<Report> {
    let (container, scenario) = input::open_named(name, file)?;
    let report =
        Report::new(name, Document::new(container, &scenario, settings.codepage.clone()), settings);
    if needs_terrain(&report) {
        match container.scenario().and_then(|mut source| scenario.terrain.read(&mut *source)) {
            Ok(terrain) => drop(report.document().origin.terrain.set(terrain)),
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
        Self::of_budget(
            &self.name,
            self.budget.clone(),
            settings.suited_to(&self.document().origin),
        )
    }

    /// Whether players get the map's releases, or are meant to have Remastered.
    pub fn may_have_any_size(&self) -> bool {
        !self.releases.is_empty() || self.settings.target == Target::Remastered
    }

    /// Whether the map has STRx, or is a copy that gets it once STR is too small.
    pub fn gets_strx(&self) -> bool {
        let origin = &self.document().origin;
        origin.has_strx() || self.is_made_from_source() && origin.can_have_strx()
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
        let output = |release: Option<&Order>| release.map(|order| order.output.clone());
        let all = self.diagnostics();
        let by_release = self.by_release.get_or_init(|| {
            let mut positions: HashMap<_, Vec<_>> = HashMap::new();
            for (position, diagnostic) in all.iter().enumerate() {
                positions.entry(output(diagnostic.release.as_deref())).or_default().push(position);
            }
            positions
        });
        by_release.get(&output(release)).into_iter().flatten().map(|&position| &all[position])
    }

    /// Runs only the rules about this subject, for whoever cannot wait for all.
    pub fn diagnostics_of(&self, subject: Subject) -> impl Iterator<Item = Diagnostic> {
        Rule::all().filter(move |rule| rule.subject() == subject).filter_map(|rule| self.run(rule))
    }

    fn run(&self, rule: Rule) -> Option<Diagnostic> {
        let is_about_own_table = rule.guards_the_source() && self.is_held_only_by_str();
        if rule.judges_releases() && !self.releases.is_empty() && !is_about_own_table {
            return None;
        }
        // Most rules find nothing, and their default levels then need not be read.
        let is_off = self.settings.levels.get(&rule) == Some(&Level::Off);
        if is_off || self.settings.accepts(rule, None) {
            return None;
        }
        let mut finding = rule.check(&Context::new(self, rule))?;
        // Nobody edits a compiled map, so a note on it asks for nothing.
        finding.is_minor |= self.document().origin.is_compiled();
        let severity =
            if finding.is_only_a_note { Severity::Note } else { self.settings.severity(rule)? };
        Some(Diagnostic { rule, severity, finding, release: None })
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

    pub fn fullness(&self, size: Size) -> Fullness {
        let fullness = self.settings.fullness(size, &self.document().origin);
        if self.is_held_only_by_str() {
            // No editor switches to STRx because the target allows it.
            return if fullness == Fullness::Strx { Fullness::Over } else { fullness };
        }
        if self.releases.is_empty() { fullness } else { Fullness::Source }
    }

    /// Whether the map is over the limit, near it, or past the configuration's `budget`.
    pub fn is_tight(&self) -> bool {
        let fullness = self.settings.fullness(self.budget.tightest(), &self.document().origin);
        !matches!(fullness, Fullness::Fits | Fullness::Unlimited)
            || self.is_over_budget(self.budget.size())
    }

    pub fn is_over_budget(&self, size: Size) -> bool {
        self.settings.budget.is_some_and(|budget| size.used > budget)
    }

    /// Gives the largest size of which `near-limit` would not warn.
    pub fn goal_of_warning(&self) -> Goal {
        let nearest = self.budget.tightest();
        let padding = nearest.used.saturating_sub(self.used());
        let threshold = self.settings.threshold(nearest.limit).saturating_sub(padding + 1);
        let warns_of_limit =
            self.settings.target != Target::Remastered && !self.document().origin.is_compiled();
        match self.settings.budget {
            Some(budget) if budget <= threshold || !warns_of_limit => Goal::Budget(budget),
            _ => Goal::Threshold(threshold),
        }
    }

    /// The source of releases is limited only by its editor, and is measured as that has it.
    pub fn measured(&self) -> Measured {
        let encoding =
            if self.releases.is_empty() { self.budget.encoding } else { self.encoding_in_editor() };
        let size = self.budget.projected(encoding).size;
        Measured {
            size,
            fullness: self.fullness(size),
            is_limited: self.limit().is_some(),
            encoding,
        }
    }

    /// Gives the map's own size against the limit that it would meet first.
    pub fn tightest(&self) -> Size {
        let (judged, measured) = (self.budget.tightest(), self.measured().size);
        if measured.left() < judged.left() { measured } else { judged }
    }

    /// The release that has the least room, among those that could be measured.
    pub fn fullest_release(&self) -> Option<(&Order, Measured)> {
        let measured =
            self.releases.iter().filter_map(|it| Some((&*it.order, *it.measured.as_ref().ok()?)));
        measured.min_by_key(|(_, it)| (!it.is_limited, it.size.left()))
    }

    /// Gives the release that sums the map up, unless the source's own STR is fuller still.
    pub fn tightest_release(&self) -> Option<(&Order, Measured)> {
        let (order, measured) = self.fullest_release()?;
        let has_more_room =
            !measured.is_limited || measured.size.left() > self.size_in_editor().left();
        if self.warns_of_full_str() && has_more_room {
            return None;
        }
        Some((order, measured))
    }

    /// Sums the map up for a status bar, where any limit that is near counts.
    pub fn state(&self) -> Fullness {
        let size = self.tightest();
        let own = || (size, self.settings.fullness(size, &self.document().origin));
        let must_be_lifted = self.is_held_only_by_str() && self.warns_of_full_str();
        match self.tightest_release().map_or_else(own, |(_, it)| (it.size, it.fullness)) {
            _ if self.releases.iter().any(|it| it.measured.is_err()) => Fullness::Over,
            (_, state @ (Fullness::Over | Fullness::Near)) => state,
            (size, _) if self.is_over_budget(size) || must_be_lifted => Fullness::Near,
            _ => Fullness::Fits,
        }
    }

    /// Says why no copy can be written for the target.
    pub fn refusal(&self) -> Option<Error> {
        let origin = &self.document().origin;
        // Where no copy would open, it no longer matters what the triggers or a section may hide.
        let gives_way = match origin.refusal.as_ref().map(Error::reason) {
            None => true,
            Some(Some(Cause::EudTriggers(..))) => classic::refusal(origin).is_some(),
            Some(Some(Cause::UnreadableSection(_))) => classic::lacks_sections(origin),
            Some(_) => false,
        };
        if gives_way && self.settings.target == Target::Classic {
            return Some(self.with_safe_advice(classic::refusal(origin)?));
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

    /// Whether any finding or advice depends on the terrain.
    fn needs_terrain(&self) -> bool {
        let origin = &self.document().origin;
        self.settings.tells_who_can_play
            || match self.settings.target {
                Target::Classic => true,
                Target::Str => !origin.is_compiled() && (origin.has_strx() || self.is_tight()),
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
