//! One open map with the page's work, and what the page can have done with it.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;

use super::Work;
use crate::budget::{Draft, Fit, Step};
use crate::chk::{StringId, UseKinds};
use crate::document::Document;
use crate::edited::EditedMap;
use crate::edits;
use crate::edits::{Anchors, EditFault, Edits, Export, FileFormat, Import, NewText};
use crate::error::{Cause, Result};
use crate::lang::{Lang, sentences};
use crate::limits::Limit;
use crate::lint::{Report, Settings, Severity};
use crate::report::html::Gauge;
use crate::report::{FixRun, command, prose, words};
use crate::text::notation;

pub struct Workspace<'a> {
    pub map: EditedMap,
    pub work: &'a Work,
    pub lang: Lang,
    pub ticked: Vec<Step>,
    /// The edits that cannot go into a map. They count for nothing until they are mended.
    pub faults: BTreeMap<StringId, EditFault>,
}

/// Edits that the page may add to its work.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proposal {
    /// What they do to the copy.
    summary: String,
    edits: BTreeMap<u32, String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    name: String,
    notes: Vec<(Severity, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trial {
    fits: bool,
    answer: String,
    remarks: Vec<String>,
}

impl<'a> Workspace<'a> {
    pub fn new(name: &str, document: Document, work: &'a Work, lang: Lang) -> Self {
        let (mut edits, mut faults) = (Edits::new(), BTreeMap::new());
        for (&id, typed) in &work.edits {
            let Some(entry) = document.entry(StringId(id)) else { continue };
            match NewText::from_box(typed, entry.as_str()).for_entry(entry) {
                Ok(new) => edits.extend(new.map(|new| (entry.id, new))),
                Err(fault) => faults.extend([(entry.id, fault)]),
            }
        }
        let ticked: Vec<_> = work.steps.iter().filter_map(|id| Step::named(id)).collect();
        let codepage = document.origin.codepage.clone();
        let settings = Settings { lang, target: work.target, codepage, ..Settings::default() };
        let original = Rc::new(Report::new(name, document, &settings));
        let map = EditedMap::new(original, edits, &Step::for_copy(&ticked, work.encoding));
        Self { map, work, lang, ticked, faults }
    }

    pub fn document(&self) -> &Document {
        self.map.original.document()
    }

    pub fn copy_gauge(&self) -> Gauge {
        let label = if self.map.has_work() { the_copy } else { tidied_copy };
        Gauge::new(self.map.copy(), self.map.copy().budget.size(), label(self.lang))
    }

    /// Gives the verified copy of the map's `file`, as `strlint import` would write it.
    pub fn copy(&self, file: &[u8]) -> Result<(Download, Vec<u8>)> {
        // The verdict has found that it fits.
        let new = self.map.write(file)?.ok_or(Cause::VerificationFailed)?;
        let run = FixRun::of(&self.map, Some(&new));
        let notes = run.proofs().into_iter().chain([self.map.readers().words(self.lang)]);
        let warnings = run.warnings().into_iter().map(|(_, words)| (Severity::Warning, words));
        let notes = notes.map(|note| (Severity::Note, note)).chain(warnings).collect();
        Ok((Download { name: command::copy_name(&self.map.original.name, 1), notes }, new.file))
    }

    /// Gives the original's text with the edits filled in, so that it imports here and on the
    /// command line.
    pub fn export(&self, as_workbook: bool) -> Result<(Download, Vec<u8>)> {
        let (document, name) = (self.document(), &self.map.original.name);
        document.origin.require_map()?;
        let format = if as_workbook { FileFormat::Workbook } else { FileFormat::Text };
        let file =
            format.write(&Export::new(&Anchors::of(document), &self.map.edits), name, self.lang)?;
        let name = format!("{}.{}", command::stem_and_extension(name).0, format.extension());
        Ok((Download { name, notes: Vec::new() }, file))
    }

    pub fn import(&self, file: &[u8]) -> Result<Proposal> {
        self.map.refusal().map_or(Ok(()), Err)?;
        let mut import = edits::import(file, self.document(), UseKinds::default(), true)?;
        import.edits.retain(|&id, new| self.map.text(id) != new.text);
        Ok(self.propose(import))
    }

    /// Finds and replaces in every string that a maker may edit.
    pub fn replace(&self, find: &str, with: &str) -> Result<Proposal> {
        let (find, with) = (notation::unescape(find), notation::unescape(with));
        let (mut edits, mut added) = (Edits::new(), 0_usize);
        for entry in self.document().entries().iter().filter(|entry| !entry.is_file_name()) {
            let text = self.map.text(entry.id);
            if !find.is_empty() && find != with && text.contains(&find) {
                added =
                    added.saturating_add(text.matches(&find).count().saturating_mul(with.len()));
                Limit::Text.check(added)?;
                edits.insert(entry.id, NewText::plain(&text.replace(&find, &with)));
            }
        }
        Ok(self.propose(Import { edits, ..Import::default() }))
    }

    /// Says what the edits do to the copy, with the warnings that the command line would give.
    fn propose(&self, Import { edits, conflicts, ref remarks }: Import) -> Proposal {
        let (lang, shown) = (self.lang, |(&id, new): (&StringId, _)| {
            (id.0, NewText::in_lines(new, self.document().text(id)))
        });
        let work = Work {
            edits: self.work.edits.clone().into_iter().chain(edits.iter().map(shown)).collect(),
            ..self.work.clone()
        };
        let after = Workspace::new("", self.document().clone(), &work, lang).map;
        let growth = self.map.copy().budget.size().left() - after.copy().budget.size().left();
        let change = match edits.len() {
            0 => no_change(lang).to_owned(),
            count => format!("{}, {}", lang.strings(count), lang.bytes_more(growth)),
        };
        let warnings = FixRun { remarks, ..FixRun::of(&after, None) }.warnings();
        let warnings = sentences(
            conflicts
                .iter()
                .flat_map(|it| it.lines(lang))
                .chain(warnings.into_iter().map(|(_, words)| words)),
        );
        let summary = if warnings.is_empty() { change } else { format!("{change} · {warnings}") };
        Proposal { summary, edits: edits.iter().map(shown).collect() }
    }

    /// Answers for the maker's own file, as `strlint fit` does, and then for the copy.
    pub fn try_draft(&self, text: &str) -> Result<Trial> {
        const MOST_SLIPS: usize = 10;
        let (drafts, copy, lang) =
            ([Draft::parse("", text.as_bytes())?], self.map.copy(), self.lang);
        let (fit, fit_in_copy) =
            (self.map.fit(&drafts)?, Fit::new(&copy.budget, copy.limit(), &drafts));
        let first_over = fit.lines.iter().find(|line| !line.fits);
        let slips = fit.lines.iter().flat_map(|line| {
            line.warnings.iter().map(|slip| in_line(lang, line.number, slip.words(lang)))
        });
        let remarks = [
            Some(words::draft_cost(&fit, lang)),
            first_over.map(|line| over_from_line(lang, line.number)),
            (fit_in_copy.size != fit.size)
                .then(|| in_the_copy(lang, prose::fit_answer(copy, &fit_in_copy))),
        ];
        Ok(Trial {
            fits: fit.fits(),
            answer: prose::fit_answer(&self.map.edited, &fit),
            remarks: remarks.into_iter().flatten().chain(slips.take(MOST_SLIPS)).collect(),
        })
    }
}

messages! {
    the_copy: "Your copy", "저장할 복사본";
    tidied_copy: "A copy, tidied", "자동 정리한 복사본";
    no_change: "No string changes.", "바뀌는 스트링이 없습니다.";
    in_line(number, words): "Line {number}: {words}.", "{number}번째 줄: {words}.";
    over_from_line(number):
        "Line {number} is the first that does not fit.",
        "{number}번째 줄부터 넘칩니다.";
    in_the_copy(answer): "In the copy that you can download: {answer}", "내려받을 복사본 기준: {answer}";
}
