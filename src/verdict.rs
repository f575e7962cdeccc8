//! A map, its settings, its recipes and their texts go in, and one verdict with one next step comes
//! out. Every command and front end only words it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::advice::{Action, Adviser, NextStep, Site};
use crate::budget::{Draft, Fit};
use crate::chk::StringId;
use crate::edited::EditedMap;
use crate::edits::Edits;
use crate::lint::{Diagnostic, Order, Recipe, Refusal, Remedy, Report, Severity, Standing};
use crate::release::Release;

pub struct Verdict {
    /// The map, with the findings on its releases if it has any.
    source: Rc<Report>,
    releases: Vec<Advised>,
    /// The position of each release, by its output.
    positions: HashMap<String, usize>,
    /// The position of the release whose step comes first.
    most_urgent: OnceCell<Option<usize>>,
    /// The one release is a copy that is judged by itself, and not a release of the map.
    is_of_copy: bool,
    /// That copy is only tried, so the maker cannot go on with it.
    is_dry: bool,
    pub site: Site,
    /// The copy that the map would get first.
    proposal: OnceCell<Release>,
    /// The step for the map itself: for its damage, for its full STR, or for its size if it has no
    /// release.
    own_step: OnceCell<Option<NextStep>>,
}

struct Advised {
    release: Release,
    step: OnceCell<Option<NextStep>>,
}

/// Says whether some drafts would fit.
pub struct DraftVerdict<'a> {
    /// The map, or the copy of the release that has the least room for the drafts.
    pub report: &'a Report,
    pub release: Option<&'a Order>,
    pub fit: Fit<'a>,
    /// The editor can save the map with the drafts only after this step, whatever `fit` says.
    pub first_step: Option<NextStep>,
}

impl Verdict {
    /// Judges a map by its releases, or by itself if it has none.
    pub fn new(map: &Rc<Report>, releases: Vec<Release>, site: Site) -> Self {
        if releases.is_empty() {
            return Self::of_parts(map.clone(), releases, site);
        }
        let mut source = map.under(&map.settings);
        for release in &releases {
            source.release_findings.extend(release.findings());
            source.releases.push(release.outcome());
        }
        Self::of_parts(Rc::new(source), releases, site)
    }

    pub fn of_map(map: Report, site: Site) -> Self {
        Self::of_parts(Rc::new(map), Vec::new(), site)
    }

    /// Judges one copy, as `fix` and `import` do.
    pub fn of_copy(release: Release, site: Site) -> Self {
        let source = release.map.original.clone();
        Self { is_of_copy: true, ..Self::of_parts(source, vec![release], site) }
    }

    pub fn of_dry_run(release: Release, site: Site) -> Self {
        Self { is_dry: true, ..Self::of_copy(release, site) }
    }

    fn of_parts(source: Rc<Report>, releases: Vec<Release>, site: Site) -> Self {
        let advised = |release| Advised { release, step: OnceCell::new() };
        Self {
            source,
            positions: releases.iter().map(|it| it.order.output.clone()).zip(0..).collect(),
            most_urgent: OnceCell::new(),
            releases: releases.into_iter().map(advised).collect(),
            is_of_copy: false,
            is_dry: false,
            site,
            proposal: OnceCell::new(),
            own_step: OnceCell::new(),
        }
    }

    /// Gives the report whose findings count.
    pub fn report(&self) -> &Report {
        match self.copy() {
            Some(copy) => copy.map.copy(),
            None => &self.source,
        }
    }

    /// Gives the copy that is judged by itself, if it is one that is judged.
    pub fn copy(&self) -> Option<&Release> {
        self.releases().next().filter(|_| self.is_of_copy)
    }

    pub fn releases(&self) -> impl Iterator<Item = &Release> {
        self.releases.iter().map(|advised| &advised.release)
    }

    pub fn passes(&self) -> bool {
        match self.copy() {
            Some(copy) => copy.passes(),
            None => self.source.count(Severity::Error) == 0,
        }
    }

    /// Gives the one thing to do.
    pub fn next_step(&self) -> Option<&NextStep> {
        if let Some(step) = self.own_step() {
            return Some(step);
        }
        if self.is_of_copy {
            return self.step_of_release(0);
        }
        let position = self.most_urgent.get_or_init(|| self.find_most_urgent());
        self.step_of_release((*position)?)
    }

    fn find_most_urgent(&self) -> Option<usize> {
        // A release that is refused has its own help, which no mere warning may come before.
        let is_stuck = |position: usize| {
            self.releases[position].release.refusal.is_some()
                && self.step_of_release(position).is_none()
        };
        let has_stuck_release = (0..self.releases.len()).any(is_stuck);
        let mut ranked = Vec::new();
        for (position, release) in self.releases().enumerate() {
            if has_stuck_release && release.passes() {
                continue;
            }
            if let Some(step) = self.step_of_release(position) {
                ranked.push((step.rank(), release.passes(), release.map.size().left(), position));
            }
        }
        ranked.into_iter().min().map(|(.., position)| position)
    }

    /// Gives the step that this release needs, whether or not it is the next.
    pub fn step_of(&self, order: &Order) -> Option<&NextStep> {
        self.step_of_release(self.position_of(order)?)
    }

    fn position_of(&self, order: &Order) -> Option<usize> {
        self.positions.get(&order.output).copied()
    }

    /// Gives the step that ends a finding, if strlint has one.
    pub fn step_for(&self, diagnostic: &Diagnostic) -> Option<NextStep> {
        // An editor's next save would make damage worse, so nothing else is advised beside it.
        if self.is_damaged() {
            let answers = matches!(
                diagnostic.finding.remedy,
                Remedy::Mend | Remedy::Shrink(_) | Remedy::Lift | Remedy::SuitClassic
            );
            return self.own_step().filter(|_| answers).cloned();
        }
        let position = match &diagnostic.release {
            Some(order) => self.position_of(order),
            None => self.is_of_copy.then_some(0),
        };
        let of_subject = || match position {
            Some(position) => self.step_of_release(position),
            None => self.own_step(),
        };
        match &diagnostic.finding.remedy {
            Remedy::None => None,
            Remedy::Mend | Remedy::Shrink(_) | Remedy::SuitClassic => of_subject().cloned(),
            Remedy::MayLift if !diagnostic.requires_lift() => {
                let step = self.adviser(None).lift();
                (step.action == Action::Lift).then_some(step)
            }
            Remedy::Lift | Remedy::MayLift => self.own_step().cloned(),
            &Remedy::Unblock(position) => self.step_of_release(position).cloned(),
            &Remedy::UpdateText(position) => self.adviser(Some(position)).update_text(),
            Remedy::Steps(steps) => {
                let step = of_subject()?;
                let takes_them = steps.iter().all(|it| step.copy.steps.contains(it));
                (takes_them && matches!(step.action, Action::Copy { .. })).then(|| step.clone())
            }
            // Two commands for one release would undo each other.
            Remedy::Release(_) if of_subject().is_some() => of_subject().cloned(),
            Remedy::Release(steps) => self.adviser(position).optional_release(steps),
            Remedy::NewSource(_) if position.is_some() => None,
            Remedy::NewSource(steps) => self.adviser(None).new_source(steps),
        }
    }

    /// A copy has no damage. A `.tbl` is mended by making it smaller.
    fn is_damaged(&self) -> bool {
        let is_damage = |it: &Diagnostic| it.finding.remedy == Remedy::Mend;
        !self.is_of_copy
            && self.source.document().origin.kind.is_editable()
            && self.source.diagnostics_about(None).any(is_damage)
    }

    fn own_step(&self) -> Option<&NextStep> {
        self.own_step.get_or_init(|| self.find_own_step()).as_ref()
    }

    fn find_own_step(&self) -> Option<NextStep> {
        if let Some(copy) = self.copy() {
            let is_written = copy.is_ready() && !self.is_dry;
            return self.adviser(Some(0)).step_for_source(is_written);
        }
        if self.is_damaged() {
            return Some(self.adviser(None).mend());
        }
        let diagnostics = self.source.diagnostics();
        if diagnostics.iter().any(Diagnostic::requires_lift) {
            return Some(self.adviser(None).lift());
        }
        let needs_a_step = |it: &Diagnostic| {
            matches!(it.finding.remedy, Remedy::Shrink(_) | Remedy::SuitClassic)
                || it.required_steps().is_some()
        };
        if !self.releases.is_empty() || !diagnostics.iter().any(needs_a_step) {
            return None;
        }
        self.adviser(None).next_step()
    }

    fn step_of_release(&self, position: usize) -> Option<&NextStep> {
        self.releases[position]
            .step
            .get_or_init(|| self.adviser(Some(position)).next_step())
            .as_ref()
    }

    fn adviser(&self, release: Option<usize>) -> Adviser<'_> {
        match release {
            Some(position) => Adviser::of_copy(&self.releases[position].release, &self.site),
            None => Adviser::of_map(&self.source, self.proposal(), &self.site),
        }
    }

    fn proposal(&self) -> &Release {
        self.proposal.get_or_init(|| {
            let mut recipe = self.site.flags.clone();
            // A lint may judge UTF-8 under any target, but not every copy can be converted to it.
            if recipe.check(self.source.settings.target).is_err() {
                recipe.encoding = Default::default();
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
        Some(&self.releases[self.position_of(order)?].release)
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
        let step = self.own_step().filter(|step| matches!(step.action, Action::Cut(_)))?;
        Some(&step.copy)
    }

    /// Gives each string's size in that copy, if the copy had these edits in place of its own.
    pub fn sizes_with(&self, edits: Edits) -> Option<HashMap<StringId, usize>> {
        let counted = self.counted()?;
        Some(EditedMap::new(&counted.original, edits, &counted.recipe).sizes_in_copy())
    }

    /// Whether the copy that a plan starts from has so much room that no step is worth a table.
    pub fn is_roomy(&self) -> bool {
        let report = self.fullest_release().map_or(&*self.source, |release| release.map.copy());
        let is_half_empty =
            |encoding| 2 * report.budget.projected(encoding).size.used < report.budget.size().limit;
        !report.is_tight() && report.budget.encodings().all(is_half_empty)
    }

    /// A draft must fit every release. Without one, it must fit the maker's own file.
    pub fn fit<'a>(&'a self, drafts: &'a [Draft]) -> Result<DraftVerdict<'a>, Refusal> {
        let mut verdict = self.tightest_fit(drafts)?;
        if self.is_damaged() {
            verdict.first_step = self.own_step().cloned();
        } else if self.source.is_held_only_by_str() && !self.source.can_be_saved_with(drafts) {
            verdict.first_step = Some(self.adviser(None).lift());
        }
        Ok(verdict)
    }

    fn tightest_fit<'a>(&'a self, drafts: &'a [Draft]) -> Result<DraftVerdict<'a>, Refusal> {
        if self.is_of_copy || self.releases.is_empty() {
            let report = self.copy().map_or(&*self.source, |copy| &copy.map.edited);
            report.document().origin.require_map().map_err(Refusal::about(&report.name))?;
            let fit = Fit::new(&report.budget, report.budget.encoding, report.limit(), drafts);
            return Ok(DraftVerdict { report, release: None, fit, first_step: None });
        }
        let of_release = |release: &'a Release| match &release.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(DraftVerdict {
                report: release.map.copy(),
                release: Some(&release.order),
                fit: release.map.fit_in_copy(drafts),
                first_step: None,
            }),
        };
        let mut tightest = of_release(&self.releases[0].release)?;
        for release in self.releases().skip(1) {
            let verdict = of_release(release)?;
            if verdict.fit.room() < tightest.fit.room() {
                tightest = verdict;
            }
        }
        Ok(tightest)
    }

    /// Says how a file that has just been exported goes into a copy. There are two ways where
    /// strlint cannot know whether the file is to change a release, or to make another.
    pub fn orders_for_text(&self, file: &str, is_translation: bool) -> Vec<Order> {
        let with_file = |order: &Order| Order { text: Some(file.to_owned()), ..order.clone() };
        if let Some(mend @ NextStep { action: Action::Mend(Some(_)), .. }) = self.next_step()
            && !is_translation
        {
            return vec![with_file(&mend.order)];
        }
        let advised =
            self.next_step().filter(|it| matches!(it.action, Action::Cut(_) | Action::Copy { .. }));
        let recipe = advised.map_or(&self.planned().order.recipe, |step| &step.order.recipe);
        // How another file is read says nothing of this one.
        let codepage = self.site.flags.codepage.clone();
        let reads_alike = |order: &Order| {
            order.recipe.settings(&self.source.settings).codepage == self.source.settings.codepage
        };
        let recipe = Recipe { import: Default::default(), codepage, ..recipe.clone() };
        let is_bare = self.source.document().origin.is_bare;
        let new = self.site.new_order(Some(file), recipe, is_bare);
        if is_translation || new.standing != Standing::Remembered {
            return vec![new];
        }
        match advised.map(|step| &step.order) {
            Some(order)
                if order.standing == Standing::Configured
                    && order.text.is_none()
                    && reads_alike(order) =>
            {
                vec![with_file(order)]
            }
            _ => {
                let without_text =
                    self.releases().filter(|it| it.order.text.is_none() && reads_alike(&it.order));
                let fullest = without_text.min_by_key(|release| release.map.size().left());
                fullest.map(|release| with_file(&release.order)).into_iter().chain([new]).collect()
            }
        }
    }
}

impl AsRef<Report> for Verdict {
    fn as_ref(&self) -> &Report {
        self.report()
    }
}
