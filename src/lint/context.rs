//! A rule sees a map through a context, which also answers the questions that several rules ask.

use super::{AppliedEdit, Finding, Mark, ReleaseSummary, Remedy, Report, Rule, Settings, Target};
use crate::budget::{Budget, Layout, Step};
use crate::chk::StringId;
use crate::document::{Document, Entry, Origin};
use crate::lang::Lang;
use crate::text::Encoding;

/// The fields before `report` are parts of it that most rules need.
pub struct Context<'a> {
    pub budget: &'a Budget,
    pub document: &'a Document,
    pub origin: &'a Origin,
    pub settings: &'a Settings,
    pub lang: Lang,
    pub releases: &'a [ReleaseSummary],
    pub report: &'a Report,
    rule: Rule,
}

impl<'a> Context<'a> {
    pub(super) fn new(report: &'a Report, rule: Rule) -> Self {
        Self {
            budget: &report.budget,
            document: report.document(),
            origin: &report.document().origin,
            settings: &report.settings,
            lang: report.settings.lang,
            releases: &report.releases,
            report,
            rule,
        }
    }

    pub fn is_accepted(&self, id: StringId, text: &str) -> bool {
        self.settings.accepts_string(self.rule, id, text)
    }

    /// Gathers what `fault` marks in each string, unless the maker has accepted it. `fault` gives
    /// an `Option` or a `Vec` of marks.
    pub fn marks<M: IntoIterator<Item = Mark>>(&self, fault: impl Fn(&'a Entry) -> M) -> Vec<Mark> {
        self.unaccepted(self.document.entries().iter().flat_map(fault))
    }

    /// Does the same for each string that the maker has edited. A plain lint has none.
    pub fn marks_in_edits<M: IntoIterator<Item = Mark>>(
        &self,
        fault: impl Fn(&'a Entry, &'a AppliedEdit) -> M,
    ) -> Vec<Mark> {
        self.unaccepted(self.edits().flat_map(|(entry, change)| fault(entry, change)))
    }

    /// Gives each edited string as the copy has it, with its edit.
    pub fn edits(&self) -> impl Iterator<Item = (&'a Entry, &'a AppliedEdit)> {
        self.report.changes.iter().filter_map(|it| Some((self.document.entry(it.id)?, it)))
    }

    /// Leaves out the marks in strings that the maker has accepted.
    pub fn unaccepted(&self, marks: impl Iterator<Item = Mark>) -> Vec<Mark> {
        marks.filter(|mark| !self.is_accepted(mark.id, self.document.text(mark.id))).collect()
    }

    /// Gives the encoding in which the table must fit STR. A source must do so in its editor.
    pub fn encoding_to_fit(&self) -> Encoding {
        if self.report.is_held_only_by_str() {
            return self.report.encoding_in_editor();
        }
        self.budget.encoding
    }

    /// Words an encoding for a message on size. English has it within the sentence, and Korean at
    /// the start.
    pub fn judged_as(&self, encoding: Encoding) -> &'static str {
        self.lang.pick(encoding.judged_as(self.lang), encoding.when_saved_as())
    }

    /// Makes a finding about STR's limit a note where STRx is intended.
    pub fn about_str_limit(&self, finding: Finding) -> Finding {
        if self.settings.target != Target::Remastered {
            return finding;
        }
        let note = Finding { is_only_a_note: true, ..finding };
        if self.report.is_held_only_by_str() {
            return note;
        }

        let gets_strx = self.report.gets_strx();
        let help = if gets_strx { nothing_has_to_go } else { cannot_get_strx };
        Finding {
            help: help(self.lang).to_owned(),
            help_in_app: None,
            remedy: Remedy::None,
            is_minor: gets_strx,
            ..note
        }
    }

    /// Whether a saving would serve nothing, since the map is for Remastered and within its budget.
    pub fn needs_no_saving(&self) -> bool {
        self.settings.target == Target::Remastered
            && !self.report.is_over_budget(self.budget.size())
    }

    /// Reports what these steps of the plan save, with the strings that they touch, costliest first.
    /// `message` is handed a count such as "3 strings", and the bytes that are saved.
    pub fn saving(
        &self,
        steps: &[Step],
        message: impl FnOnce(Lang, String, String) -> String,
        help: &str,
    ) -> Option<Finding> {
        if !self.report.is_tight() {
            return None;
        }

        let mut taken = Vec::new();
        let mut saved_bytes = 0;
        let mut entries = Vec::new();
        for saving in self.budget.savings() {
            if steps.contains(&saving.step) {
                taken.push(saving.step);
                saved_bytes += saving.bytes as usize;
                let ids = saving.string_ids.iter();
                entries.extend(ids.filter_map(|&id| self.document.entry(id)));
            }
        }

        let marks = self.budget.by_cost(entries).into_iter().map(Mark::whole).collect();
        let message = |lang: Lang, strings| message(lang, strings, lang.bytes(saved_bytes));
        let mut finding = Finding::about(marks, self.lang, message, help)?;
        if self.origin.refusal.is_none() && taken.iter().all(|step| step.is_lossless()) {
            finding.help_in_text = Some(every_copy_does_it(self.lang).to_owned());
        }
        Some(Finding { remedy: Remedy::Steps(taken), is_minor: self.needs_no_saving(), ..finding })
    }

    /// Marks the text past the limit, in file order.
    pub fn past_limit(&self, layout: &Layout) -> Vec<Mark> {
        let entries = layout.past_limit(self.document);
        entries.into_iter().map(|entry| self.mark_past_limit(layout, entry)).collect()
    }

    fn mark_past_limit(&self, layout: &Layout, entry: &Entry) -> Mark {
        if layout.starts_past_limit(entry) {
            return Mark::whole(entry).label(starts_past_limit(self.lang));
        }
        let start = layout.limit_in_text(self.document, entry);
        let end = entry.as_str().len();
        let label = if start == end { only_nul_is_over } else { limit_falls_here };
        Mark::at(entry.id, start..end).label(label(self.lang))
    }
}

messages! {
    nothing_has_to_go:
        "Nothing has to go, since the target is Remastered and STRx has no such limit.",
        "리마스터용 맵이고 STRx에는 이런 한도가 없으니 줄이지 않아도 됩니다.";
    cannot_get_strx:
        "The map still has STR, which cannot grow past the limit. Only a source that is a Brood War map can be given STRx.",
        "아직 STR로 저장된 맵이라 한도를 넘길 수 없습니다. STRx로 바꾸려면 원본이 브루드 워 맵이어야 합니다.";
    every_copy_does_it:
        "Every copy takes this step. Players see no difference.",
        "복사본에는 항상 적용됩니다. 게임에서는 똑같이 보입니다.";
    limit_falls_here: "the 65,535 bytes end here", "여기가 65,535바이트 한도입니다";
    starts_past_limit: "starts past byte 65,535", "시작부터 한도 밖입니다";
    only_nul_is_over: "only its end mark is over", "끝 표시(NUL)만 한도를 넘습니다";
}
