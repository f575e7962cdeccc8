//! A map, its settings, its recipes and their texts go in, and one verdict with one next step comes
//! out. Every command and front end only words it.

mod drafts;
mod exported;
mod steps;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

pub use drafts::DraftVerdict;

use crate::advice::{Action, NextStep, Site};
use crate::chk::StringId;
use crate::edited::EditedMap;
use crate::edits::Edits;
use crate::lint::{Order, ReleaseIndex, Report, Severity};
use crate::release::Release;
use crate::text::Encoding;

/// The cells are filled when they are first asked for, so a healthy map costs no advice.
pub struct Verdict {
    /// The map, with the findings on its releases if it has any.
    source: Rc<Report>,
    releases: Vec<Advised>,
    by_output: HashMap<String, ReleaseIndex>,
    judging: Judging,
    pub site: Site,
    /// The copy that the map would get first.
    proposal: OnceCell<Release>,
    /// The step for the map itself: for its damage, for its full STR, or for its size if it has no
    /// release.
    own_step: OnceCell<Option<NextStep>>,
    /// The release whose step comes first.
    most_urgent: OnceCell<Option<ReleaseIndex>>,
}

/// A release with its own step.
struct Advised {
    release: Release,
    step: OnceCell<Option<NextStep>>,
}

/// Says what a verdict is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Judging {
    /// The map is judged, by its releases if it has any.
    Map,
    /// One copy is judged by itself. It is the only item of `releases`.
    Copy,
    /// That copy is only tried, so the maker cannot go on with it.
    DryRun,
}

impl Verdict {
    /// Judges a map by its releases, or by itself if it has none.
    pub fn new(map: &Rc<Report>, releases: Vec<Release>, site: Site) -> Self {
        if releases.is_empty() {
            return Self::of_parts(Judging::Map, map.clone(), releases, site);
        }

        let mut source = map.under(&map.settings);
        for release in &releases {
            source.release_findings.extend(release.findings());
            source.releases.push(release.summary());
        }
        Self::of_parts(Judging::Map, Rc::new(source), releases, site)
    }

    pub fn of_map(map: Report, site: Site) -> Self {
        Self::of_parts(Judging::Map, Rc::new(map), Vec::new(), site)
    }

    /// Judges one copy, as `fix` and `import` do.
    pub fn of_copy(release: Release, site: Site) -> Self {
        let source = release.map.original.clone();
        Self::of_parts(Judging::Copy, source, vec![release], site)
    }

    pub fn of_dry_run(release: Release, site: Site) -> Self {
        Self { judging: Judging::DryRun, ..Self::of_copy(release, site) }
    }

    fn of_parts(judging: Judging, source: Rc<Report>, releases: Vec<Release>, site: Site) -> Self {
        let mut advised = Vec::new();
        let mut by_output = HashMap::new();
        for release in releases {
            by_output.insert(release.order.output.clone(), ReleaseIndex(advised.len()));
            advised.push(Advised { release, step: OnceCell::new() });
        }
        Self {
            source,
            releases: advised,
            by_output,
            judging,
            site,
            proposal: OnceCell::new(),
            own_step: OnceCell::new(),
            most_urgent: OnceCell::new(),
        }
    }

    /// Gives the report whose findings count.
    pub fn report(&self) -> &Report {
        match self.copy() {
            Some(copy) => copy.map.copy(),
            None => &self.source,
        }
    }

    /// Gives the copy, if the verdict is about one copy and not about a map.
    pub fn copy(&self) -> Option<&Release> {
        Some(self.release(self.index_of_copy()?))
    }

    fn index_of_copy(&self) -> Option<ReleaseIndex> {
        match self.judging {
            Judging::Map => None,
            Judging::Copy | Judging::DryRun => Some(ReleaseIndex(0)),
        }
    }

    pub fn releases(&self) -> impl Iterator<Item = &Release> {
        self.releases.iter().map(|advised| &advised.release)
    }

    fn release(&self, index: ReleaseIndex) -> &Release {
        &self.releases[index.0].release
    }

    fn index_of(&self, order: &Order) -> Option<ReleaseIndex> {
        self.by_output.get(&order.output).copied()
    }

    pub fn passes(&self) -> bool {
        match self.copy() {
            Some(copy) => copy.passes(),
            None => self.source.count(Severity::Error) == 0,
        }
    }

    fn proposal(&self) -> &Release {
        self.proposal.get_or_init(|| {
            let mut recipe = self.site.flags.clone();
            // A lint may judge UTF-8 under any target, but not every copy can be converted to it.
            if recipe.check(self.source.settings.target).is_err() {
                recipe.encoding = Encoding::Stored;
            }
            let is_bare = self.source.document().origin.is_bare;
            Release::unedited(&self.source, self.site.new_order(None, recipe, is_bare))
        })
    }

    /// Gives the release that has the least room, among those that can be made.
    pub fn fullest_release(&self) -> Option<&Release> {
        if let Some(copy) = self.copy() {
            return Some(copy);
        }
        let (order, _) = self.source.fullest_release()?;
        Some(self.release(self.index_of(order)?))
    }

    /// Gives the copy of the fullest release, or the map itself if it has no release.
    pub fn fullest_report(&self) -> &Report {
        match self.fullest_release() {
            Some(release) => release.map.copy(),
            None => &self.source,
        }
    }

    /// Gives the copy that a plan starts from: the fullest release, or else the map's first.
    pub fn planned(&self) -> &Release {
        self.fullest_release().unwrap_or_else(|| self.proposal())
    }

    /// Gives the copy in whose bytes the maker is told to cut, so that rankings count the same ones.
    pub fn counted(&self) -> Option<&EditedMap> {
        if let Some(release) = self.fullest_release() {
            return Some(&release.map);
        }
        let step = self.own_step()?;
        match step.action {
            Action::Cut(_) => Some(&step.copy),
            _ => None,
        }
    }

    /// Gives each string's size in that copy, if the copy had these edits in place of its own.
    pub fn sizes_with(&self, edits: Edits) -> Option<HashMap<StringId, usize>> {
        let counted = self.counted()?;
        Some(EditedMap::new(&counted.original, edits, &counted.recipe).sizes_in_copy())
    }

    /// Whether the copy that a plan starts from has so much room that the plan needs no table.
    pub fn is_roomy(&self) -> bool {
        let report = self.fullest_report();
        let budget = &report.budget;
        let is_half_empty =
            |encoding| 2 * budget.projected(encoding).size.used < budget.size().limit;
        !report.is_tight() && budget.encodings().all(is_half_empty)
    }
}

impl AsRef<Report> for Verdict {
    fn as_ref(&self) -> &Report {
        self.report()
    }
}
