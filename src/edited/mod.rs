//! A map with a maker's edits and chosen steps. `import`, `fix`, `fit`, the app and the language
//! server all ask this one type, so they give one size and one set of findings.

mod effects;
mod findings;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::budget::{Budget, Draft, Fit, Plan, Size, Step, classic};
use crate::chk::{StringId, TableKind, Version};
use crate::document::{Document, Edit, Entry, SavedAs};
use crate::edits::Edits;
use crate::error::{Cause, Result, TOO_OLD_FOR_STRX};
use crate::lint::{AppliedEdit, Recipe, Report, Settings, Target};
use crate::text::{Encoding, Unconverted, hangul_count};
use crate::write::{self, NewMap, Original, Promise};

pub struct EditedMap {
    /// The map, under the settings that the recipe gives it.
    pub original: Rc<Report>,
    pub edits: Rc<Edits>,
    pub recipe: Recipe,
    /// All that the copy takes, with the lossless ones and the target's conversion.
    pub steps: Vec<Step>,
    /// The map with the new texts but before any step, judged in the encoding that is converted to.
    pub edited: Report,
    /// The new texts that are not in the encoding that was due.
    unconverted: BTreeMap<StringId, Unconverted>,
    plan: OnceCell<Plan>,
    copy: OnceCell<Report>,
}

impl EditedMap {
    /// The map must have been read in the recipe's code page.
    pub fn new(map: &Rc<Report>, edits: impl Into<Rc<Edits>>, recipe: &Recipe) -> Self {
        let edits = edits.into();
        let original = under_recipe(map, recipe);
        let steps = steps_of(recipe, &original, &edits);
        let asked = Step::encoding_after(&steps);
        let EncodedEdits { replacements, unconverted } =
            EncodedEdits::new(original.document(), &edits, asked);

        let encoding = if asked == Encoding::Stored { original.settings.encoding } else { asked };
        let settings = Settings { encoding, ..original.settings.clone() };
        let edited = if replacements.is_empty() {
            original.under(&settings)
        } else {
            let mut document = original.document().clone();
            document.apply(replacements);
            Report::new(&original.name, document, &settings)
        };
        Self {
            original,
            edits,
            recipe: recipe.clone(),
            steps,
            edited,
            unconverted,
            plan: OnceCell::new(),
            copy: OnceCell::new(),
        }
    }

    /// Gives the same edits under another recipe, which must name the same code page.
    pub fn with_recipe(&self, recipe: &Recipe) -> Self {
        let original = under_recipe(&self.original, recipe);
        let steps = steps_of(recipe, &original, &self.edits);
        // New texts are encoded for the conversion, so only then must they be put in again.
        if Step::conversion_among(&steps) != Step::conversion_among(&self.steps) {
            return Self::new(&original, self.edits.clone(), recipe);
        }
        let settings =
            Settings { encoding: self.edited.budget.encoding, ..original.settings.clone() };
        Self {
            original,
            edits: self.edits.clone(),
            recipe: recipe.clone(),
            steps,
            edited: self.edited.under(&settings),
            unconverted: self.unconverted.clone(),
            plan: OnceCell::new(),
            copy: OnceCell::new(),
        }
    }

    /// Whether the maker has done anything that every copy does not get.
    pub fn has_work(&self) -> bool {
        let loses_something = self.steps.iter().any(|step| !step.is_lossless());
        !self.edits.is_empty() || loses_something || self.is_classic()
    }

    pub fn is_classic(&self) -> bool {
        self.original.settings.target == Target::Classic
    }

    /// Whether the copy is for 1.16.1, which would garble its text or refuse it.
    pub fn fails_its_target(&self) -> bool {
        self.is_classic() && !self.readers().includes_classic()
    }

    /// Refuses a copy that cannot be written, whatever its size.
    pub fn check_writable(&self) -> Result<()> {
        if let Some(refusal) = self.original.refusal() {
            return Err(refusal);
        }
        self.recipe.check(self.original.settings.target)?;
        let document = self.original.document();
        if self.recipe.lifts_limit {
            document.origin.check_liftable().map_err(|it| self.original.with_safe_advice(it))?;
        }
        if let Some(codepage) = &document.origin.codepage
            && Step::conversion_among(&self.steps).is_some()
            && document.reads_as_korean()
        {
            return Err(Cause::WrongCodepage(codepage.label.clone()).into());
        }
        Ok(())
    }

    /// Also refuses a copy that needs STRx, in a map whose version cannot have it.
    pub fn check(&self) -> Result<()> {
        self.check_writable()?;
        let may_need_strx = self.original.settings.target == Target::Remastered;
        if may_need_strx && self.version(TableKind::StrX).is_none() && !self.plan().size().fits() {
            let map_type = self.original.document().origin.map_type();
            let error = Cause::OldVersion(TOO_OLD_FOR_STRX, map_type).into();
            return Err(self.original.with_safe_advice(error));
        }
        Ok(())
    }

    /// Gives the version of a copy with this table.
    fn version(&self, table: TableKind) -> Option<Version> {
        let version = self.original.document().origin.version;
        match table {
            TableKind::StrX => version.and_then(Version::for_strx),
            TableKind::Str if self.is_classic() => version.map(Version::for_classic),
            TableKind::Str => version,
        }
    }

    /// Whether the copy gets the players' standard colours, which 1.16.1 needs and the map lacks.
    pub fn adds_colours(&self) -> bool {
        self.is_classic() && classic::lacks_colours(&self.original.document().origin)
    }

    fn saved_as(&self, table: TableKind) -> SavedAs {
        SavedAs { table, version: self.version(table), adds_colours: self.adds_colours() }
    }

    /// Gives the steps, taken on the edited map as it is stored.
    pub fn plan(&self) -> &Plan {
        let is_writable = self.original.document().origin.refusal.is_none();
        let steps = if is_writable { self.steps.as_slice() } else { &[] };
        self.plan.get_or_init(|| self.before_steps().plan_from(Encoding::Stored, steps))
    }

    /// Gives the edited map's budget. Without edits it is the original's, which all recipes share.
    pub fn before_steps(&self) -> &Budget {
        if self.edits.is_empty() { &self.original.budget } else { &self.edited.budget }
    }

    /// Gives the size that the copy is judged by, and builds no report where none is needed.
    pub fn size(&self) -> Size {
        if self.original.settings.encoding == Encoding::Stored {
            return self.plan().size();
        }
        self.copy().budget.size()
    }

    /// Whether the step changed anything.
    pub fn took(&self, step: Step) -> bool {
        self.plan().savings.iter().any(|saving| saving.step == step)
    }

    /// Gives the copy's table, or `None` if the text is too large for any that the target allows.
    pub fn table(&self) -> Option<TableKind> {
        if !self.recipe.lifts_limit && self.plan().size().fits() {
            return Some(TableKind::Str);
        }
        (self.original.settings.target == Target::Remastered).then_some(TableKind::StrX)
    }

    /// Gives what a lint of the copy says, and what the rules say of the edits in it.
    pub fn copy(&self) -> &Report {
        self.copy.get_or_init(|| self.lint_copy())
    }

    fn lint_copy(&self) -> Report {
        let planned = &self.plan().document;
        let document = if planned.origin.refusal.is_some() {
            planned.clone()
        } else {
            planned.as_saved(self.saved_as(self.table().unwrap_or(TableKind::Str)))
        };
        let mut report = Report::new(&self.original.name, document, &self.original.settings);

        // A copy that is too large as stored is not written, whatever it would be in the encoding
        // that is judged.
        if self.table().is_none() && report.used() < self.plan().size().used {
            report = judged_as_stored(&report);
        }

        report.is_copy = true;
        report.steps.clone_from(&self.steps);
        report.changes = self.changes_in(report.document());
        report
    }

    fn changes_in(&self, copy: &Document) -> Vec<AppliedEdit> {
        if self.edits.is_empty() {
            return Vec::new();
        }
        copy.entries().iter().filter_map(|entry| self.change_of(entry)).collect()
    }

    /// Finds the edit of a string of the copy, or of one that was merged into it.
    fn change_of(&self, in_copy: &Entry) -> Option<AppliedEdit> {
        let edited_id = in_copy.merged_ids().find(|id| self.edits.contains_key(id))?;
        let old = self.original.document().entry(edited_id)?;
        Some(AppliedEdit {
            id: in_copy.id,
            old: old.text.clone(),
            new: self.edits[&edited_id].clone(),
            unconverted: self.unconverted.get(&edited_id).copied(),
        })
    }

    /// Says whether a draft's lines would fit the copy, once the maker has added them to the source.
    pub fn fit_in_copy<'a>(&'a self, drafts: &'a [Draft]) -> Fit<'a> {
        let copy = self.copy();
        let encoding = match copy.budget.encoding {
            Encoding::Stored => Step::encoding_after(&self.steps),
            judged => judged,
        };
        Fit::new(&copy.budget, encoding, copy.limit(), drafts)
    }

    /// Makes the copy from the original's `file`, and verifies it. Gives `None` if it is too large.
    pub fn write(&self, file: &[u8], original: &Original) -> Result<Option<NewMap>> {
        self.check()?;
        let Some(table) = self.table() else { return Ok(None) };
        let promise = Promise::new(&self.recipe, &self.steps, &self.edits, &self.original.settings);
        write::copy(file, original, &self.plan().document, self.saved_as(table), &promise).map(Some)
    }

    /// Gives the string's text with the maker's edit, if it has one.
    pub fn text(&self, id: StringId) -> &str {
        match self.edits.get(&id) {
            Some(new) => &new.text,
            None => self.original.document().text(id),
        }
    }
}

/// A maker's new texts, in the bytes that they are saved in.
#[derive(Default)]
struct EncodedEdits {
    replacements: Vec<Edit>,
    unconverted: BTreeMap<StringId, Unconverted>,
}

impl EncodedEdits {
    fn new(document: &Document, edits: &Edits, asked: Encoding) -> Self {
        let codepage = document.origin.codepage.as_ref();
        let mut encoded = Self::default();
        for (&id, new) in edits {
            let Some(entry) = document.entry(id) else { continue };
            if let Some(text) = entry.text.edited_in_doubt(&new.text, codepage) {
                encoded.replacements.push(Edit::Replace(id, text.into()));
                continue;
            }

            let (text, unconverted) = document.typed(&new.text, asked);
            encoded.replacements.push(Edit::Replace(id, text));
            if let Some(reason) = unconverted {
                encoded.unconverted.insert(id, reason);
            }
        }
        encoded
    }
}

fn judged_as_stored(report: &Report) -> Report {
    report.under(&Settings { encoding: Encoding::Stored, ..report.settings.clone() })
}

fn under_recipe(map: &Rc<Report>, recipe: &Recipe) -> Rc<Report> {
    let settings = recipe.settings(&map.settings);
    if settings == map.settings && map.releases.is_empty() {
        return map.clone();
    }
    Rc::new(map.under(&settings))
}

fn steps_of(recipe: &Recipe, map: &Report, edits: &Edits) -> Vec<Step> {
    let target = map.settings.target;
    // Only a copy for 1.16.1 depends on this, so no other waits for the edits to be searched.
    let has_korean =
        target == Target::Classic && (classic::is_converted(map.document()) || bring_korean(edits));
    recipe.steps(target, has_korean)
}

fn bring_korean(edits: &Edits) -> bool {
    edits.values().any(|new| hangul_count(&new.text) > 0)
}
