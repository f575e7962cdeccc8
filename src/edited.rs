//! A map with a maker's edits and chosen steps. `import`, `fix`, `fit`, the app and the language
//! server all ask this one type, so they give one size and one set of findings.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::budget::{Budget, Draft, Fit, Plan, Readers, RemasteredOnly, Size, Step, classic};
use crate::chk::{StringId, TableKind, UseKinds, Version};
use crate::document::{Document, Edit, Entry, SavedAs};
use crate::edits::Edits;
use crate::error::{Cause, Result, TOO_OLD_FOR_STRX};
use crate::lint::{AppliedEdit, Diagnostic, Recipe, Report, Settings, Severity, Subject, Target};
use crate::text::{Charset, Doubt, Encoding, Unconverted, hangul_count};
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
        let (&edited_id, new) =
            in_copy.merged_ids().find_map(|id| self.edits.get_key_value(&id))?;
        let old = self.original.document().entry(edited_id)?;
        Some(AppliedEdit {
            id: in_copy.id,
            old: old.text.clone(),
            new: new.clone(),
            unconverted: self.unconverted.get(&edited_id).copied(),
        })
    }

    /// Gives the edited strings as the original has them.
    fn edited_originals(&self) -> impl Iterator<Item = &Entry> {
        self.edits.keys().filter_map(|&id| self.original.document().entry(id))
    }

    /// Gives the edited strings that players see, as the copy has them.
    fn shown_edits_in_copy(&self) -> impl Iterator<Item = &Entry> {
        let copy = self.copy();
        let edited = copy.changes.iter().filter_map(|change| copy.document().entry(change.id));
        edited.filter(|entry| entry.is_shown())
    }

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
        // A rule that judges releases only shows where bytes can be saved, which is no fault.
        let is_fault =
            |it: &&Diagnostic| it.rule.subject() == Subject::Strings && !it.rule.judges_releases();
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

    /// Says which games can show the copy's text.
    pub fn readers(&self) -> Readers {
        let mut readers = Readers::of(self.copy().document());
        // An edit's bytes are known to be UTF-8, where a lint can only guess.
        let has_utf8_edit =
            self.shown_edits_in_copy().any(|entry| entry.text.doubt == Some(Doubt::AlsoUtf8));
        if has_utf8_edit && !readers.remastered_only.contains(&RemasteredOnly::Utf8Text) {
            readers.remastered_only.push(RemasteredOnly::Utf8Text);
        }
        readers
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

    /// Gives what the string costs in the copy, where a duplicate or an unused one costs nothing.
    pub fn cost(&self, id: StringId) -> usize {
        self.copy().document().entry(id).map_or(0, |entry| self.copy().budget.cost(entry))
    }

    /// Gives each string's size in the copy, without its NUL. One that the copy drops has none, and
    /// one that is merged has that of the string which stays.
    pub fn sizes_in_copy(&self) -> HashMap<StringId, usize> {
        let copy = self.copy();
        let mut sizes = HashMap::new();
        for entry in copy.document().entries() {
            let size = copy.budget.judged().span(entry).len();
            for id in entry.merged_ids() {
                sizes.insert(id, size);
            }
        }
        sizes
    }

    /// Says how much an edit adds to its string's cost, with both texts in one encoding.
    pub fn growth(&self, id: StringId) -> i64 {
        self.edited.budget.growth(&self.original.budget, id, self.edited.budget.encoding)
    }

    /// Lists the originals of the edited strings, each with its growth, the largest growth first.
    pub fn costliest_edits(&self) -> Vec<(&Entry, i64)> {
        let mut edits: Vec<_> =
            self.edited_originals().map(|entry| (entry, self.growth(entry.id))).collect();
        edits.sort_by_key(|&(_, growth)| Reverse(growth));
        edits
    }

    /// Whether a location or a switch has lost the name by which EUD scripts find it.
    pub fn changes_names(&self) -> bool {
        self.took(Step::Locations)
            || self.took(Step::Switches)
            || self.edited_originals().any(|entry| entry.kinds.overlaps(UseKinds::NAMES))
    }

    /// Gives the strings of the copy that are not in the encoding that was due, and why.
    pub fn unconverted(&self) -> BTreeMap<StringId, Unconverted> {
        let mut unconverted = self.unconverted.clone();
        let asked = Step::encoding_after(&self.steps);
        if asked == Encoding::Stored {
            return unconverted;
        }

        let planned = &self.plan().document;
        for entry in planned.entries() {
            if let Err(reason) = planned.converted(entry, asked) {
                unconverted.insert(entry.id, reason);
            }
        }
        unconverted
    }

    /// Lists the strings whose text is gone, and the step that took each. An id that only pointed
    /// into text that stays is not among them.
    pub fn removed(&self) -> Vec<(Step, &Entry)> {
        let before = self.edited.document();
        let owners = before.owners();
        let dropped = self.plan().document.dropped();
        let is_gone = |entry: &Entry| entry.kinds.without(dropped).is_empty() && !entry.is_pinned;

        let mut removed = Vec::new();
        for saving in self.plan().savings.iter().filter(|saving| saving.step.removes_text()) {
            // A step's strings include those that it only caused to be merged.
            for &id in &saving.string_ids {
                let Some(entry) = before.entry(id) else { continue };
                if is_gone(entry) && owners[entry.piece.0].is_some_and(is_gone) {
                    removed.push((saving.step, entry));
                }
            }
        }
        removed
    }

    /// Gives the edited strings that the copy does not have, each with the step that removes it.
    pub fn left_out(&self) -> BTreeMap<StringId, Step> {
        let mut left_out = BTreeMap::new();
        for (step, entry) in self.removed() {
            if self.edits.contains_key(&entry.id) {
                left_out.insert(entry.id, step);
            }
        }
        left_out
    }

    /// Lists the edited strings that 1.16.1 cannot show, in a map whose text it could.
    pub fn needing_remastered(&self) -> Vec<StringId> {
        let original_needs_it = classic::utf8_text(self.original.document()).next().is_some();
        if original_needs_it || self.steps.contains(&Step::Utf8) {
            return Vec::new();
        }
        let utf8 = self.shown_edits_in_copy().filter(|entry| entry.text.charset == Charset::Utf8);
        utf8.map(|entry| entry.id).collect()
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

/// A mark of the copy is not new if the original has one with the same key.
#[derive(PartialEq, Eq, Hash)]
struct MarkKey<'a> {
    rule: &'a str,
    id: StringId,
    note: Option<&'a str>,
}

impl<'a> MarkKey<'a> {
    fn all_of(diagnostic: &'a Diagnostic) -> impl Iterator<Item = Self> {
        let rule = diagnostic.rule.id();
        let marks = diagnostic.finding.marks.iter();
        marks.map(move |mark| Self { rule, id: mark.id, note: mark.note.as_deref() })
    }
}
