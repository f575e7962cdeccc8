//! One open map with the page's work on it. The work is turned into the engine's own orders and
//! edits here, and nothing is judged.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;

use super::configuration::{self, Setup};
use super::known_file::{Direction, KnownFile};
use super::work::{Adopted, Choices, Work};
use crate::advice::{PathParts, Site};
use crate::budget::Step;
use crate::chk::StringId;
use crate::config::ReleaseTable;
use crate::document::Document;
use crate::edited::EditedMap;
use crate::edits::{Conflict, EditFault, Edits, NewText};
use crate::error::Result;
use crate::lang::Lang;
use crate::lint::{Order, Recipe, Standing};
use crate::release::{Release, Source};
use crate::report::html::Gauge;
use crate::text::Encoding;
use crate::verdict::Verdict;

pub struct Workspace<'a> {
    pub source: Rc<Source>,
    pub setup: Rc<Setup>,
    pub work: &'a Work,
    pub lang: Lang,
    /// The copy that the page can download.
    pub release: Release,
    pub map: Rc<EditedMap>,
    pub site: Site,
    pub ticked: Vec<Step>,
    /// The edits that cannot go into a map. They count for nothing until they are mended.
    pub faults: BTreeMap<StringId, EditFault>,
}

/// The page puts these fields into its work, to give a copy another recipe and bring it into view.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Switch {
    #[serde(flatten)]
    choices: Choices,
    release: Option<String>,
    other_releases: BTreeMap<String, Choices>,
}

impl<'a> Workspace<'a> {
    pub fn new(source: Rc<Source>, setup: Rc<Setup>, work: &'a Work) -> Self {
        let document = source.report.document();
        let mut edits = Edits::new();
        let mut faults = BTreeMap::new();
        for (&id, typed) in &work.edits {
            let Some(entry) = document.entry(StringId(id)) else { continue };
            match NewText::from_box(typed, entry.as_str()).for_entry(document, entry) {
                Ok(Some(new)) => {
                    edits.insert(entry.id, new);
                }
                Ok(None) => {}
                Err(fault) => {
                    faults.insert(entry.id, fault);
                }
            }
        }

        let site = Site::of(&source.report.name);
        let order = order_in_view(&setup, work, &site, document);
        let conflicts =
            work.conflicts.iter().map(|it| Conflict::kept(it.reason, &it.yours)).collect();
        let release = Release { conflicts, ..Release::new(&source.report, order, edits) };
        Self {
            lang: setup.settings.lang,
            map: release.map.clone(),
            ticked: Choices::of(work).ticked(),
            source,
            setup,
            work,
            release,
            site,
            faults,
        }
    }

    pub fn with_work<'b>(&self, work: &'b Work) -> Workspace<'b> {
        Workspace::new(self.source.clone(), self.setup.clone(), work)
    }

    pub fn document(&self) -> &Document {
        self.map.original.document()
    }

    /// Gives a string's edit as it was typed, even a faulty one.
    pub fn typed(&self, id: StringId) -> Option<&String> {
        let is_edited = self.map.edits.contains_key(&id) || self.faults.contains_key(&id);
        if is_edited { self.work.edits.get(&id.0) } else { None }
    }

    /// Gives the text that the maker wants the string to have, even if that cannot go into a map.
    pub fn wanted_text(&self, id: StringId) -> String {
        let original = self.document().text(id);
        match self.typed(id) {
            Some(typed) => NewText::from_box(typed, original).text,
            None => original.to_owned(),
        }
    }

    /// Lists the edits whose text the save holds, by anchor. A later edit takes the place of one.
    pub fn adopted(&self) -> impl Iterator<Item = (&String, &Adopted)> {
        self.work.adopted.iter().filter(|(_, edit)| self.typed(StringId(edit.id)).is_none())
    }

    /// Refuses a map of which no recipe can make a copy.
    pub fn check_editable(&self) -> Result<()> {
        match &self.document().origin.refusal {
            Some(_) => self.map.check_writable(),
            None => Ok(()),
        }
    }

    /// Whether a file of the name that a release gives as its `text` has been imported.
    pub fn has_imported(&self, text: &str) -> bool {
        let imported = self.work.files.iter().filter(|it| it.direction == Direction::Imported);
        imported.flat_map(KnownFile::names).any(|name| configuration::leads_to(text, name))
    }

    /// Gives the text file of the release in view, unless it has been imported.
    pub fn missing_text(&self) -> Option<&str> {
        let text = table_in_view(&self.setup, self.work)?.text.as_deref()?;
        (!self.has_imported(text)).then_some(text)
    }

    /// Gives another release's text file whose edits are in the copy. A project has one set of edits.
    pub fn foreign_text(&self) -> Option<&str> {
        if self.map.edits.is_empty() {
            return None;
        }
        let own = table_in_view(&self.setup, self.work)?.text.as_deref();
        let mut texts = self.setup.releases.iter().filter_map(|table| table.text.as_deref());
        texts.find(|&text| Some(text) != own && self.has_imported(text))
    }

    /// Counts the conflicts that neither the maker nor the release has chosen to skip.
    pub fn open_conflicts(&self) -> usize {
        let table = table_in_view(&self.setup, self.work);
        if table.is_some_and(|table| table.recipe.import.skips_conflicts) {
            return 0;
        }
        self.work.conflicts.iter().filter(|it| !it.is_skipped && !it.is_for_review).count()
    }

    /// Whether someone has written the string's edit for this very string.
    pub fn has_own_edit(&self, id: StringId) -> bool {
        self.typed(id).is_some() && !self.work.is_derived(id)
    }

    /// Asks what a lint would say of the map, or once it has been worked on and has no release,
    /// what `import` would say of its copy.
    pub fn verdict(&self) -> Verdict {
        let is_writable = self.document().origin.refusal.is_none();
        if self.setup.releases.is_empty() && is_writable && self.is_worked_on() {
            return self.verdict_on_copy();
        }
        let tables = self.setup.releases.iter();
        let releases = tables.filter_map(|table| self.release_of(table)).collect();
        Verdict::new(&self.source.report, releases, self.site.clone())
    }

    /// Gives `None` for a release whose text file the work does not have the edits of.
    fn release_of(&self, table: &ReleaseTable) -> Option<Release> {
        if self.shows(table) {
            return Some(self.release.clone());
        }
        let order = order_of(table, &self.choices_for(table), &self.setup);
        if table.text.is_none() {
            Some(self.source.release(order, Ok(None)))
        } else if self.has_edits_for(table) {
            Some(Release::new(&self.source.report, order, Edits::clone(&self.map.edits)))
        } else {
            None
        }
    }

    /// Whether this release is the one in view.
    pub fn shows(&self, table: &ReleaseTable) -> bool {
        table.output == self.release.order.output
    }

    /// Whether the work's edits are those of this release, and are made in its code page.
    pub fn has_edits_for(&self, table: &ReleaseTable) -> bool {
        table.text.as_deref().is_some_and(|text| self.has_imported(text))
            && self.choices_for(table).codepage == self.work.codepage
    }

    /// A target that the configuration has set is no work of the maker's.
    fn is_worked_on(&self) -> bool {
        let recipe = &self.release.order.recipe;
        let is_as_configured = !self.setup.is_target_from_menu
            && recipe.drop.is_empty()
            && recipe.encoding == Encoding::Stored
            && self.map.edits.is_empty();
        self.map.has_work() && !is_as_configured
    }

    pub fn can_download(&self) -> bool {
        self.release.is_ready() && self.faults.is_empty()
    }

    pub fn verdict_on_copy(&self) -> Verdict {
        Verdict::of_copy(self.release.clone(), self.site.clone())
    }

    /// Gives the copy as it would be without any tick.
    pub fn unticked(&self) -> EditedMap {
        let recipe =
            Recipe { drop: Vec::new(), encoding: self.work.encoding, ..self.map.recipe.clone() };
        self.map.with_recipe(&recipe)
    }

    pub fn choices_for(&self, table: &ReleaseTable) -> Choices {
        if self.shows(table) {
            return Choices::of(self.work);
        }
        match self.work.other_releases.get(&table.output) {
            Some(choices) => choices.clone(),
            None => Choices::of_recipe(&table.recipe, &self.setup.settings),
        }
    }

    /// Gives the change that brings this order's copy into view, with its recipe.
    pub fn switch_to(&self, order: &Order) -> Switch {
        let mut choices = Choices::of_recipe(&order.recipe, &self.setup.settings);
        // A conversion that the maker has not chosen in the menu is a tick, which is easy to undo.
        let is_in_menu = self.is_in_view(order) && self.work.encoding == choices.encoding;
        if !is_in_menu && Step::converting_to(choices.encoding) == Some(Step::Cp949) {
            choices.steps.push(Step::Cp949.id().to_owned());
            choices.encoding = Encoding::default();
        }
        if self.is_in_view(order) {
            self.switch_choices(choices)
        } else {
            self.switch_release(&order.output, choices)
        }
    }

    /// Gives the change that brings this release into view as it is.
    pub fn switch_to_release(&self, table: &ReleaseTable) -> Switch {
        let choices = self.choices_for(table);
        if self.shows(table) {
            self.switch_choices(choices)
        } else {
            self.switch_release(&table.output, choices)
        }
    }

    /// The copy in view stays there, and gets these choices.
    fn switch_choices(&self, choices: Choices) -> Switch {
        Switch {
            choices,
            release: self.work.release.clone(),
            other_releases: self.work.other_releases.clone(),
        }
    }

    /// Another release comes into view, and the choices of the present one are put aside.
    fn switch_release(&self, output: &str, choices: Choices) -> Switch {
        let mut other_releases = self.work.other_releases.clone();
        other_releases.remove(output);
        other_releases.insert(self.release.order.output.clone(), Choices::of(self.work));
        Switch { choices, release: Some(output.to_owned()), other_releases }
    }

    /// Any order but a release's is about the one copy that the page makes.
    pub fn is_in_view(&self, order: &Order) -> bool {
        order.standing != Standing::Configured || order.output == self.release.order.output
    }

    pub fn copy_gauge(&self) -> Gauge {
        let copy = self.map.copy();
        let label = if self.map.has_work() { the_copy } else { tidied_copy };
        let gauge = match self.release.order.standing {
            Standing::Configured => Gauge::of_release(copy, &self.release.order, copy.measured()),
            _ => Gauge::new(copy, copy.budget.size(), label(self.lang)),
        };
        gauge.failing(self.release.refusal.is_some() || self.map.fails_its_target())
    }
}

fn table_in_view<'a>(setup: &'a Setup, work: &Work) -> Option<&'a ReleaseTable> {
    let chosen = setup.releases.iter().find(|it| Some(&it.output) == work.release.as_ref());
    chosen.or(setup.releases.first())
}

/// Gives the order for the copy that the page can download.
fn order_in_view(setup: &Setup, work: &Work, site: &Site, document: &Document) -> Order {
    let choices = Choices::of(work);
    let mut order = match table_in_view(setup, work) {
        Some(table) => order_of(table, &choices, setup),
        None => {
            let recipe = choices.menus(&Recipe::default(), &setup.settings);
            site.new_order(None, recipe.with_steps(&choices.ticked()), document.origin.is_bare)
        }
    };
    // The page offers the copy without the edits that wait to be settled.
    if !work.conflicts.is_empty() {
        order.recipe.import.skips_conflicts = true;
        if order.text.is_none() {
            order.text = Some(format!("{}.txt", PathParts::of(&site.map).stem));
        }
    }
    order
}

fn order_of(table: &ReleaseTable, choices: &Choices, setup: &Setup) -> Order {
    Order {
        output: table.output.clone(),
        text: table.text.clone(),
        recipe: choices.menus(&table.recipe, &setup.settings).with_steps(&choices.ticked()),
        standing: Standing::Configured,
        force: false,
    }
}

messages! {
    the_copy: "Your copy", "저장할 복사본";
    tidied_copy: "A copy, tidied", "자동 정리한 복사본";
}
