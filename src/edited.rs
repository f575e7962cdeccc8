//! A map with a maker's edits and chosen steps. `import`, `fix`, `fit`, the app and the language
//! server all ask this one type, so they give one size and one set of findings.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::budget::{Budget, Draft, Fit, Plan, Readers, RemasteredOnly, Size, Step, classic};
use crate::chk::{StringId, TableKind, UseKinds, Version};
use crate::document::{Document, Edit, Entry, SavedAs};
use crate::edits::Edits;
use crate::error::{Cause, Result, TOO_OLD_FOR_STRX};
use crate::lint::{AppliedEdit, Diagnostic, Recipe, Report, Settings, Severity, Subject, Target};
use crate::text::{Charset, Doubt, Encoding, Text, Unconverted};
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
        let (old, asked) = (original.document(), Step::encoding_after(&steps));
        let mut unconverted = BTreeMap::new();
        let mut replacements = Vec::new();
        for (&id, new) in edits.iter() {
            let Some(entry) = old.entry(id) else { continue };
            if let Some(text) = entry.text.edited_in_doubt(&new.text, old.origin.codepage.as_ref())
            {
                replacements.push(Edit::Replace(id, text.into()));
                continue;
            }
            let (text, reason) = old.typed(&new.text, asked);
            unconverted.extend(reason.map(|reason| (id, reason)));
            replacements.push(Edit::Replace(id, text));
        }
        let encoding = if asked == Encoding::Stored { original.settings.encoding } else { asked };
        let settings = Settings { encoding, ..original.settings.clone() };
        let edited = if replacements.is_empty() {
            original.under(&settings)
        } else {
            let mut document = old.clone();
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
            let has_strx = self.original.document().origin.has_strx();
            let error = Cause::OldVersion(TOO_OLD_FOR_STRX, has_strx).into();
            return Err(self.original.with_safe_advice(error));
        }
        Ok(())
    }

    /// The version of a copy with this table.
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

    /// The steps, taken on the edited map as it is stored.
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

    /// The copy's table, or `None` if the text is too large for the one that the target allows.
    pub fn table(&self) -> Option<TableKind> {
        if !self.recipe.lifts_limit && self.plan().size().fits() {
            return Some(TableKind::Str);
        }
        (self.original.settings.target == Target::Remastered).then_some(TableKind::StrX)
    }

    /// What a lint of the copy says, and what the rules say of the edits in it.
    pub fn copy(&self) -> &Report {
        self.copy.get_or_init(|| {
            let (planned, table) = (&self.plan().document, self.table().unwrap_or(TableKind::Str));
            let document = match planned.origin.refusal {
                None => planned.as_saved(self.saved_as(table)),
                Some(_) => planned.clone(),
            };
            let mut report = Report::new(&self.original.name, document, &self.original.settings);
            // A copy that is too large as stored is not written, whatever it would be in the
            // encoding that is judged.
            if self.table().is_none() && report.used() < self.plan().size().used {
                let stored = Settings { encoding: Encoding::Stored, ..report.settings.clone() };
                report = report.under(&stored);
            }
            report.is_copy = true;
            report.steps.clone_from(&self.steps);
            report.changes = self.changes_in(report.document());
            report
        })
    }

    fn changes_in(&self, copy: &Document) -> Vec<AppliedEdit> {
        let change = |entry: &Entry| {
            let (id, new) = entry.merged_ids().find_map(|id| self.edits.get_key_value(&id))?;
            let (old, unconverted) =
                (self.original.document().entry(*id)?, self.unconverted.get(id));
            Some(AppliedEdit {
                id: entry.id,
                old: old.text.clone(),
                new: new.clone(),
                unconverted: unconverted.copied(),
            })
        };
        copy.entries().iter().filter(|_| !self.edits.is_empty()).filter_map(change).collect()
    }

    /// The copy with nothing in it but one edited string, which the rules judge at once.
    pub fn edit_alone(&self, id: StringId) -> Option<Report> {
        let (copy, text) = (self.copy(), &self.edits.get(&id)?.text);
        let change = copy.changes.iter().find(|change| change.new.text == *text)?;
        let mut alone =
            Report::new(&copy.name, copy.document().with_only(change.id), &copy.settings);
        // The other edits are the evidence of a rename.
        alone.changes = copy.changes.clone();
        Some(alone)
    }

    /// The copy's errors, and its [`Self::new_findings_on_strings`].
    pub fn new_findings(&self) -> Vec<&Diagnostic> {
        let on_strings: Vec<_> = self.new_findings_on_strings().iter().map(|it| it.rule).collect();
        let is_new = |it: &&Diagnostic| {
            // This rule explains why a conversion did nothing, and why edited text may be garbled.
            let is_in_the_way = it.rule.doubts_the_reading() && self.has_work();
            it.severity == Severity::Error || is_in_the_way || on_strings.contains(&it.rule)
        };
        self.copy().diagnostics().iter().filter(is_new).collect()
    }

    /// The copy's findings on strings that the edits or the steps brought about.
    pub fn new_findings_on_strings(&self) -> Vec<&Diagnostic> {
        let is_fault = |it: &&Diagnostic| {
            it.rule.subject() == Subject::Strings && it.finding.groups.is_empty()
        };
        let mut findings: Vec<_> = self.copy().diagnostics().iter().filter(is_fault).collect();
        if findings.is_empty() {
            return findings;
        }
        let stored = Settings { encoding: Encoding::Stored, ..self.original.settings.clone() };
        let before = self.original.under(&stored);
        let before: Vec<_> = before.diagnostics_of(Subject::Strings).collect();
        let known: HashSet<_> = before.iter().flat_map(marked).collect();
        findings.retain(|diagnostic| marked(diagnostic).any(|it| !known.contains(&it)));
        findings
    }

    /// Which games can show the copy's text.
    pub fn readers(&self) -> Readers {
        let (copy, mut readers) = (self.copy(), Readers::of(self.copy().document()));
        // Here it is known that these bytes are UTF-8, where a lint can only guess.
        let mut edited = copy.changes.iter().filter_map(|change| copy.document().entry(change.id));
        if edited.any(|it| it.is_shown() && it.text.doubt == Some(Doubt::AlsoUtf8))
            && !readers.remastered_only.contains(&RemasteredOnly::Utf8Text)
        {
            readers.remastered_only.push(RemasteredOnly::Utf8Text);
        }
        readers
    }

    /// Whether a draft's lines would fit the copy, once the maker has added them to the source.
    pub fn fit_in_copy<'a>(&'a self, drafts: &'a [Draft]) -> Fit<'a> {
        let copy = self.copy();
        let judged = Some(copy.budget.encoding).filter(|&it| it != Encoding::Stored);
        Fit::new(
            &copy.budget,
            judged.unwrap_or(Step::encoding_after(&self.steps)),
            copy.limit(),
            drafts,
        )
    }

    /// Makes the copy from the original's `file`, and verifies it. Gives `None` if it is too large.
    pub fn write(&self, file: &[u8], original: &Original) -> Result<Option<NewMap>> {
        self.check()?;
        let Some(table) = self.table() else { return Ok(None) };
        let promise = Promise::new(&self.recipe, &self.steps, &self.edits, &self.original.settings);
        write::copy((file, original), &self.plan().document, self.saved_as(table), &promise)
            .map(Some)
    }

    /// The string's text with the maker's edit, if it has one.
    pub fn text(&self, id: StringId) -> &str {
        self.edits.get(&id).map_or(self.original.document().text(id), |new| &new.text)
    }

    /// What the string costs in the copy, where a duplicate or an unused one costs nothing.
    pub fn cost(&self, id: StringId) -> usize {
        self.copy().document().entry(id).map_or(0, |entry| self.copy().budget.cost(entry))
    }

    /// Gives each string's size in the copy, without its NUL. One that the copy drops has none, and
    /// one that is merged has that of the string which stays.
    pub fn sizes_in_copy(&self) -> HashMap<StringId, usize> {
        let (copy, mut sizes) = (self.copy(), HashMap::new());
        for entry in copy.document().entries() {
            let size = copy.budget.judged().span(entry).len();
            sizes.extend(entry.merged_ids().map(|id| (id, size)));
        }
        sizes
    }

    /// How much an edit adds to its string's cost, with both texts in one encoding.
    pub fn growth(&self, id: StringId) -> i64 {
        self.edited.budget.growth(&self.original.budget, id, self.edited.budget.encoding)
    }

    /// The edited strings as they were, each with its growth. The one that adds most comes first.
    pub fn costliest_edits(&self) -> Vec<(&Entry, i64)> {
        let edited = self.edits.keys().filter_map(|&id| self.original.document().entry(id));
        let mut edits: Vec<_> = edited.map(|entry| (entry, self.growth(entry.id))).collect();
        edits.sort_by_key(|&(_, growth)| -growth);
        edits
    }

    /// Whether a location or a switch has lost the name by which EUD scripts find it.
    pub fn changes_names(&self) -> bool {
        let mut edited = self.edits.keys().filter_map(|&id| self.original.document().entry(id));
        self.took(Step::Locations)
            || self.took(Step::Switches)
            || edited.any(|it| it.kinds.overlaps(UseKinds::NAMES))
    }

    /// The strings of the copy that are not in the encoding that was due, and why.
    pub fn unconverted(&self) -> BTreeMap<StringId, Unconverted> {
        let (copy, encoding) = (&self.plan().document, Step::encoding_after(&self.steps));
        let asked = copy.entries().iter().filter(|_| encoding != Encoding::Stored);
        let kept =
            asked.filter_map(|entry| Some((entry.id, copy.converted(entry, encoding).err()?)));
        self.unconverted.clone().into_iter().chain(kept).collect()
    }

    /// The strings whose text is gone, and the step that took each. An id that only pointed into
    /// text that stays is not among them.
    pub fn removed(&self) -> Vec<(Step, &Entry)> {
        let (old, dropped) = (self.edited.document(), self.plan().document.dropped());
        let is_gone = |entry: &Entry| entry.kinds.without(dropped).is_empty() && !entry.is_pinned;
        let owners = old.owners();
        let removals = self.plan().savings.iter().filter(|saving| saving.step.removes_text());
        let touched = removals.flat_map(|saving| {
            saving.string_ids.iter().filter_map(|&id| Some((saving.step, old.entry(StringId(id))?)))
        });
        touched
            .filter(|(_, entry)| is_gone(entry) && owners[entry.piece.0].is_some_and(is_gone))
            .collect()
    }

    /// The edited strings that the copy does not have, each with the step that removes it.
    pub fn left_out(&self) -> BTreeMap<StringId, Step> {
        let removed = self.removed().into_iter().map(|(step, entry)| (entry.id, step));
        removed.filter(|(id, _)| self.edits.contains_key(id)).collect()
    }

    /// The edited strings that 1.16.1 cannot show, in a map whose text it could.
    pub fn needing_remastered(&self) -> Vec<StringId> {
        let was_so = classic::utf8_text(self.original.document()).next().is_some();
        if was_so || self.steps.contains(&Step::Utf8) {
            return Vec::new();
        }
        let copy = self.copy();
        let edited = copy.changes.iter().filter_map(|change| copy.document().entry(change.id));
        let needing = edited.filter(|it| it.is_shown() && it.text.charset == Charset::Utf8);
        needing.map(|it| it.id).collect()
    }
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
    let brings_korean = || edits.values().any(|new| Text::utf8(&*new.text).korean_letters() > 0);
    // Only a copy for 1.16.1 depends on this, so no other waits for the edits to be searched.
    let has_korean =
        target == Target::Classic && (classic::is_converted(map.document()) || brings_korean());
    recipe.steps(target, has_korean)
}

fn marked(diagnostic: &Diagnostic) -> impl Iterator<Item = (&str, StringId, &Option<String>)> {
    diagnostic.finding.marks.iter().map(|mark| (diagnostic.rule.id(), mark.id, &mark.note))
}
