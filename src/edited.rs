//! A map with a maker's edits and chosen steps. `import`, `fix`, `fit`, the app and the language
//! server all ask this one type, so they give one size and one set of findings.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use crate::budget::{Draft, Fit, Plan, Readers, RemasteredOnly, Step, classic};
use crate::chk::{StringId, TableKind, UseKinds, Version};
use crate::document::{Document, Edit, Entry};
use crate::edits::Edits;
use crate::error::{Cause, Error, Result};
use crate::lint::remedy::Situation;
use crate::lint::{Change, Diagnostic, Report, Rule, Settings, Severity, Subject, Target};
use crate::text::{Doubt, Encoding, Text, Unconverted};
use crate::write::{self, NewMap, Original, Promise};

pub struct EditedMap {
    pub original: Rc<Report>,
    pub edits: Edits,
    /// All that the copy takes, the lossless ones included.
    pub steps: Vec<Step>,
    /// The map with the new texts but before any step, judged in the encoding that is converted to.
    pub edited: Report,
    /// The new texts that are not in the encoding that was due.
    unconverted: BTreeMap<StringId, Unconverted>,
    plan: OnceCell<Plan>,
    copy: OnceCell<Report>,
}

impl EditedMap {
    /// The original's settings hold for the copy too. A conversion is one of the `steps`, unless
    /// the target brings its own.
    pub fn new(original: Rc<Report>, edits: Edits, steps: &[Step]) -> Self {
        let old = original.document();
        let brings_korean =
            || edits.values().any(|new| Text::utf8(&*new.text).korean_letters() > 0);
        let for_classic = (original.settings.target == Target::Classic)
            .then(|| classic::conversion(old).or_else(|| brings_korean().then_some(Step::Cp949)));
        let steps =
            Step::for_copy(&[for_classic.flatten().as_slice(), steps].concat(), Encoding::Stored);
        let (asked, codepage) = (Step::encoding_after(&steps), old.origin.codepage.as_ref());
        let (mut document, mut unconverted) = (old.clone(), BTreeMap::new());
        document.apply(edits.iter().filter_map(|(&id, new)| {
            if let Some(text) = old.entry(id)?.text.edited_in_doubt(&new.text, codepage) {
                return Some(Edit::Replace(id, text.into()));
            }
            let (text, reason) = old.typed(&new.text, asked);
            unconverted.extend(reason.map(|reason| (id, reason)));
            Some(Edit::Replace(id, text))
        }));
        let encoding = if asked == Encoding::Stored { original.settings.encoding } else { asked };
        let edited = Report::new(
            &original.name,
            document,
            &Settings { encoding, ..original.settings.clone() },
        );
        Self {
            original,
            edits,
            steps,
            edited,
            unconverted,
            plan: OnceCell::new(),
            copy: OnceCell::new(),
        }
    }

    /// Whether the maker has done anything that every copy does not get.
    pub fn has_work(&self) -> bool {
        !self.edits.is_empty() || self.steps != Step::LOSSLESS || self.is_classic()
    }

    /// Whether the rule warns of a save as UTF-8, which the steps convert back in every copy.
    pub fn recipe_answers(&self, rule: Rule) -> bool {
        rule.id() == "utf8-overflow" && self.steps.contains(&Step::Cp949)
    }

    pub fn is_classic(&self) -> bool {
        self.original.settings.target == Target::Classic
    }

    /// Why no copy can be written, whatever its size.
    pub fn refusal(&self) -> Option<Error> {
        let document = self.original.document();
        let is_misread =
            Step::conversion_among(&self.steps).is_some() && document.reads_as_korean();
        let codepage = document.origin.codepage.as_ref().filter(|_| is_misread);
        let wrong = codepage.map(|codepage| Cause::WrongCodepage(codepage.label.clone()).into());
        self.original.refusal().or(wrong)
    }

    /// Refuses a copy that needs STRx, in a map whose version cannot have it.
    pub fn lack_of_strx(&self) -> Option<Error> {
        let has_version = self.version(TableKind::StrX).is_some();
        (self.table() == Some(TableKind::StrX) && !has_version).then(|| Cause::OldVersion.into())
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

    /// The steps, taken on the edited map as it is stored.
    pub fn plan(&self) -> &Plan {
        let is_writable = self.original.document().origin.refusal.is_none();
        let steps = if is_writable { self.steps.as_slice() } else { &[] };
        self.plan.get_or_init(|| self.edited.budget.plan_from(Encoding::Stored, steps))
    }

    /// Whether the step changed anything.
    pub fn took(&self, step: Step) -> bool {
        self.plan().savings.iter().any(|saving| saving.step == step)
    }

    /// The copy's table, or `None` if the text is too large for the one that the target allows.
    pub fn table(&self) -> Option<TableKind> {
        let strx = (self.original.settings.target == Target::Remastered).then_some(TableKind::StrX);
        self.plan().size().fits().then_some(TableKind::Str).or(strx)
    }

    /// What a lint of the copy says, and what the rules say of the edits in it.
    pub fn copy(&self) -> &Report {
        self.copy.get_or_init(|| {
            let (planned, table) = (&self.plan().document, self.table().unwrap_or(TableKind::Str));
            let document = match planned.origin.refusal {
                None => planned.as_saved(table, self.version(table)),
                Some(_) => planned.clone(),
            };
            let mut report = Report::new(&self.original.name, document, &self.original.settings);
            report.changes = self.changes_in(report.document());
            report
        })
    }

    fn changes_in(&self, copy: &Document) -> Vec<Change> {
        let change = |entry: &Entry| {
            let (id, new) = entry.merged_ids().find_map(|id| self.edits.get_key_value(&id))?;
            let (old, unconverted) =
                (self.original.document().entry(*id)?, self.unconverted.get(id));
            Some(Change {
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
        alone.changes.push(change.clone());
        Some(alone)
    }

    /// The copy's errors, and its [`Self::new_findings_on_strings`].
    pub fn new_findings(&self) -> Vec<&Diagnostic> {
        let on_strings: Vec<_> = self.new_findings_on_strings().iter().map(|it| it.rule).collect();
        let is_new = |it: &&Diagnostic| {
            // This rule explains why a conversion did nothing, and why edited text may be garbled.
            let is_in_the_way = it.rule.id() == "foreign-codepage" && self.has_work();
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
        let before = Report::new("", self.original.document().clone(), &stored);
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

    /// Whether a draft's lines would fit the maker's own file, with the edits but before any step.
    pub fn fit<'a>(&'a self, drafts: &'a [Draft]) -> Result<Fit<'a>> {
        self.edited.document().origin.require_map()?;
        Ok(Fit::new(&self.edited.budget, self.edited.budget.encoding, self.edited.limit(), drafts))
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
    pub fn write(&self, file: &[u8]) -> Result<Option<NewMap>> {
        self.refusal().map_or(Ok(()), Err)?;
        self.write_from(file, &Original::of(file)?)
    }

    /// Does the same with a `file` that has been unpacked already.
    pub fn write_from(&self, file: &[u8], original: &Original) -> Result<Option<NewMap>> {
        self.refusal().or_else(|| self.lack_of_strx()).map_or(Ok(()), Err)?;
        let promise = Promise::new(&self.steps, &self.edits, &self.original.settings);
        let copy = |table| {
            write::copy(
                (file, original),
                &self.plan().document,
                (table, self.version(table)),
                &promise,
            )
        };
        self.table().map(copy).transpose()
    }

    /// The map with its edits, and the steps that have been tried on it.
    pub fn situation(&self) -> Situation<'_> {
        Situation::of_copy(&self.edited.budget, self.original.settings.target, &self.steps)
    }

    /// The string's text with the maker's edit, if it has one.
    pub fn text(&self, id: StringId) -> &str {
        self.edits.get(&id).map_or(self.original.document().text(id), |new| &new.text)
    }

    /// What the string costs in the copy, where a duplicate or an unused one costs nothing.
    pub fn cost(&self, id: StringId) -> usize {
        self.copy().document().entry(id).map_or(0, |entry| self.copy().budget.cost(entry))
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
}

fn marked(diagnostic: &Diagnostic) -> impl Iterator<Item = (&str, StringId, &Option<String>)> {
    diagnostic.finding.marks.iter().map(|mark| (diagnostic.rule.id(), mark.id, &mark.note))
}
