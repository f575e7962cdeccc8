//! Each finding with its places. Those that the next step ends have no help of their own.

use super::excerpt::excerpt;
use super::page::{ITEM_INDENT, Page};
use super::style::{paint, severity_style};
use crate::budget::SimilarGroup;
use crate::lang::{Num, printable};
use crate::lint::{Diagnostic, Mark, Remedy, Report, Severity, Standing, Subject};
use crate::report::{Help, View, next_step, words as say};
use crate::verdict::Verdict;

/// A finding lists so many of its places without `--top`.
const USUAL_PLACES: usize = 3;

pub struct Findings<'a> {
    verdict: &'a Verdict,
    view: &'a View,
    shown: Vec<&'a Diagnostic>,
}

impl<'a> Findings<'a> {
    /// Takes those of a lint that are worth showing. `committed` is the map at the last commit.
    pub fn of(verdict: &'a Verdict, committed: Option<&Report>, view: &'a View) -> Self {
        let report = verdict.report();
        let shown =
            view.diagnostics(report).filter(|it| is_worth_showing(it, report, committed, view));
        Self::new(verdict, shown.collect(), view)
    }

    pub fn new(verdict: &'a Verdict, shown: Vec<&'a Diagnostic>, view: &'a View) -> Self {
        Self { verdict, view, shown }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn list(&self, page: &mut Page) {
        let has_next_step = self.verdict.next_step().is_some();
        // A report gives one step, so that no command undoes another.
        let mut has_step = has_next_step;
        let mut follows_brief = false;
        for &diagnostic in &self.shown {
            // The next step decides on the savings, so notes on them are a line each, set close.
            let is_covered = has_next_step && is_note_on_saving(diagnostic);
            let is_brief = is_covered && self.view.top.is_none();
            if !(is_brief && follows_brief) {
                page.line("");
            }
            follows_brief = is_brief;

            self.message(page, diagnostic);
            if !is_brief {
                self.places(page, diagnostic);
            }
            if is_covered || (has_next_step && self.waits_for_next_step(diagnostic)) {
                continue;
            }

            let step = if has_step { None } else { self.verdict.step_for(diagnostic) };
            has_step |= step.is_some();
            let help = Help::with_step(self.verdict, diagnostic, step.as_ref());
            page.labelled_help(&help, self.view.lang);
        }
    }

    /// Whether the next step ends the finding, or a step that is given once that one is taken.
    fn waits_for_next_step(&self, diagnostic: &Diagnostic) -> bool {
        match diagnostic.finding.remedy {
            Remedy::Mend | Remedy::Shrink(_) | Remedy::SuitClassic | Remedy::UpdateText(_) => true,
            Remedy::Lift | Remedy::MayLift => diagnostic.requires_lift(),
            Remedy::Unblock(_) => self.verdict.step_for(diagnostic).is_some(),
            Remedy::None | Remedy::Steps(_) | Remedy::Release(_) | Remedy::NewSource(_) => false,
        }
    }

    fn message(&self, page: &mut Page, diagnostic: &Diagnostic) {
        let Diagnostic { rule, severity, finding, .. } = diagnostic;
        let label = format!("{}[{}]", severity.name(self.view.lang), rule.id());
        // The report's first line has the figure, unless STRx is intended.
        let message =
            if finding.is_only_a_note { &finding.whole_message() } else { &finding.message };
        page.behind_label(&paint(severity_style(*severity), label), message);
    }

    fn places(&self, page: &mut Page, diagnostic: &Diagnostic) {
        let finding = &diagnostic.finding;
        let lang = self.view.lang;
        // Any string can be cut to end an overflow, so one is enough to show where the limit falls.
        let is_about_size =
            matches!(finding.remedy, Remedy::Shrink(_) | Remedy::Lift) || finding.is_only_a_note;
        let shows_only_limit = is_about_size && self.view.top.is_none();
        let shown = if shows_only_limit { 1 } else { self.view.rows_or(USUAL_PLACES) };

        if !finding.groups.is_empty() {
            for group in finding.groups.iter().take(shown) {
                self.group(page, group);
            }
            page.remainder(ITEM_INDENT, finding.groups.len(), shown, lang);
            return;
        }

        for (index, mark) in finding.marks.iter().take(shown).enumerate() {
            // An excerpt takes several lines, so only the first place has one.
            let label = if index == 0 { mark.label } else { None };
            self.mark(page, mark, label, diagnostic.severity);
        }
        // `--budget` goes on to rank the strings.
        if !(shows_only_limit && self.view.budget) {
            page.remainder(ITEM_INDENT, finding.marks.len(), shown, lang);
        }
    }

    fn group(&self, page: &mut Page, group: &SimilarGroup) {
        let Some((&first, others)) = group.ids.split_first() else { return };
        let lang = self.view.lang;
        let words = say::similar_group(lang, lang.bytes(group.saves), first, Num(others.len()));
        page.quote(&words, &group.text);
    }

    /// Shows the place with an excerpt if there is a label, or else with its note, or its text.
    fn mark(&self, page: &mut Page, mark: &Mark, label: Option<&str>, severity: Severity) {
        let document = self.verdict.report().document();
        let place = mark.place(document, self.view.lang);
        let entry = document.entry(mark.id);
        if let Some(entry) = entry
            && let Some(label) = label
        {
            page.bullet(&place);
            page.line(excerpt(entry, mark.range.start, label, severity));
        } else if let Some(note) = &mark.note {
            page.item(&place, note);
        } else if let Some(entry) = entry {
            page.quote(&place, entry.as_str());
        } else {
            page.bullet(&place);
        }
    }

    /// Ends the report with what to do. Behind a single finding, that is its help.
    pub fn next_step(&self, page: &mut Page) {
        let Some(step) = self.verdict.next_step() else { return };
        let help = next_step::help_with_choice(step, &self.verdict.site);
        if let [only] = self.shown[..]
            && !self.view.budget
            && self.waits_for_next_step(only)
        {
            page.labelled_help(&help, self.view.lang);
            return;
        }

        let mut heading = say::what_to_do(self.view.lang).to_owned();
        if step.order.standing == Standing::Configured {
            heading += &format!(": {}", printable(&step.order.output));
        }
        page.heading(heading);
        page.help(&help);
    }
}

fn is_worth_showing(
    diagnostic: &Diagnostic,
    report: &Report,
    committed: Option<&Report>,
    view: &View,
) -> bool {
    if diagnostic.severity != Severity::Note || diagnostic.requires_lift() {
        return true;
    }
    let was_asked_for = report.settings.levels.contains_key(&diagnostic.rule);
    if view.budget {
        // The plan has a row for each saving.
        return was_asked_for || !is_note_on_saving(diagnostic);
    }

    let finding = &diagnostic.finding;
    if finding.is_minor && (finding.is_only_a_note || !was_asked_for) {
        return false;
    }
    // A hook does not repeat a note that the maker has seen at the last commit.
    !committed.is_some_and(|committed| committed.has_had(diagnostic, report))
}

fn is_note_on_saving(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Note && diagnostic.rule.subject() == Subject::Saving
}
