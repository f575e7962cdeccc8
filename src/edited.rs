//! A map with a maker's edits and chosen steps. `import`, `fix`, `fit`, the app and the language
//! server all ask this one type, so they give one size and one set of findings.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use crate::budget::{Draft, Fit, Plan, Readers, RemasteredOnly, Step};
use crate::chk::{StringId, TableKind, UseKinds};
use crate::document::{Document, Edit, Entry};
use crate::edits::Edits;
use crate::error::{Cause, Error, Result};
use crate::lint::{
    Advice, Change, Diagnostic, Report, Settings, Severity, Subject, Target, remedy,
};
use crate::text::{Doubt, Encoding, Unconverted};
use crate::write::{self, NewMap, Promise};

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
    /// The original's settings hold for the copy too. A conversion is one of the `steps`.
    pub fn new(original: Rc<Report>, edits: Edits, steps: &[Step]) -> Self {
        let (old, steps) = (original.document(), Step::for_copy(steps, Encoding::Stored));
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
        !self.edits.is_empty() || self.steps != Step::LOSSLESS
    }

    /// Why no copy can be written, whatever its size.
    pub fn refusal(&self) -> Option<Error> {
        let document = self.original.document();
        let is_misread =
            Step::conversion_among(&self.steps).is_some() && document.reads_as_korean();
        let codepage = document.origin.codepage.as_ref().filter(|_| is_misread);
        let wrong = codepage.map(|codepage| Cause::WrongCodepage(codepage.label.clone()).into());
        document.origin.refusal.clone().or(wrong)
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
            let planned = &self.plan().document;
            let document = match planned.origin.refusal {
                None => planned.as_saved(self.table().unwrap_or(TableKind::Str)),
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

    /// The copy's errors, and its findings on strings that the edits or the steps brought about.
    pub fn new_findings(&self) -> Vec<&Diagnostic> {
        let stored = Settings { encoding: Encoding::Stored, ..self.original.settings.clone() };
        let before = Report::new("", self.original.document().clone(), &stored);
        let known: HashSet<_> = before.diagnostics().iter().flat_map(marked).collect();
        let is_new = |diagnostic: &&Diagnostic| {
            let is_fault = diagnostic.rule.subject() == Subject::Strings
                && diagnostic.finding.groups.is_empty();
            // It explains why a conversion did nothing, and why edited text may be garbled.
            let is_in_the_way = diagnostic.rule.id() == "foreign-codepage" && self.has_work();
            diagnostic.severity == Severity::Error
                || is_in_the_way
                || is_fault && marked(diagnostic).any(|it| !known.contains(&it))
        };
        self.copy().diagnostics().iter().filter(is_new).collect()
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
        Ok(Fit::new(&self.edited.budget, self.edited.limit(), drafts))
    }

    /// Makes the copy from the original's `file`, and verifies it. Gives `None` if it is too large.
    pub fn write(&self, file: &[u8]) -> Result<Option<NewMap>> {
        self.refusal().map_or(Ok(()), Err)?;
        let promise =
            Promise::new(&self.steps, &self.edits, self.original.settings.codepage.clone());
        self.table()
            .map(|table| write::copy(file, &self.plan().document, table, &promise))
            .transpose()
    }

    /// What to do if the copy is too large.
    pub fn remedy(&self) -> Vec<Advice> {
        remedy::after_fix(&self.edited.budget, &self.steps)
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
