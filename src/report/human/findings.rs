//! Each finding with its places. Those that the next step ends have no help of their own.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use unicode_segmentation::UnicodeSegmentation;

use super::{Page, paint, severity_style};
use crate::document::Entry;
use crate::lang::{Num, printable};
use crate::lint::{Diagnostic, Remedy, Report, Severity, Standing, Subject};
use crate::report::{Help, View, next_step, words as say};
use crate::text::{clip, notation};
use crate::verdict::Verdict;

pub struct Findings<'a> {
    verdict: &'a Verdict,
    view: &'a View,
    shown: Vec<&'a Diagnostic>,
}

impl<'a> Findings<'a> {
    /// Takes those of a lint that are worth showing. `committed` is the map at the last commit.
    pub fn of(verdict: &'a Verdict, committed: Option<&Report>, view: &'a View) -> Self {
        let report = verdict.report();
        let is_worth_showing = |it: &&Diagnostic| {
            if it.severity != Severity::Note || it.requires_lift() {
                return true;
            }
            let was_asked_for = report.settings.levels.contains_key(&it.rule);
            if view.budget {
                // The plan has a row for each saving.
                return was_asked_for || it.rule.subject() != Subject::Saving;
            }
            let is_needless = it.finding.is_minor && (it.finding.is_only_a_note || !was_asked_for);
            !is_needless && !committed.is_some_and(|old| old.has_had(it, report))
        };
        Self::new(verdict, view.diagnostics(report).filter(is_worth_showing).collect(), view)
    }

    pub fn new(verdict: &'a Verdict, shown: Vec<&'a Diagnostic>, view: &'a View) -> Self {
        Self { verdict, view, shown }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn list(&self, page: &mut Page) {
        let (lang, has_next_step) = (self.view.lang, self.verdict.next_step().is_some());
        let mut has_command = has_next_step;
        let mut follows_brief = false;
        for &diagnostic in &self.shown {
            let &Diagnostic { rule, severity, ref finding, .. } = diagnostic;
            let is_covered =
                has_next_step && rule.subject() == Subject::Saving && severity == Severity::Note;
            let is_brief = is_covered && self.view.top.is_none();
            if !(is_brief && follows_brief) {
                page.line("");
            }
            follows_brief = is_brief;
            let label =
                paint(severity_style(severity), format!("{}[{}]", severity.name(lang), rule.id()));
            // The report's first line has the figure, unless STRx is intended.
            let message =
                if finding.is_only_a_note { &finding.whole_message() } else { &finding.message };
            page.wrapped(&format!("{label}: "), "  ", message);
            if !is_brief {
                self.marks(page, diagnostic);
            }
            if is_covered || has_next_step && self.waits_for_next_step(diagnostic) {
                continue;
            }
            // A report gives one command, so that none undoes another.
            let step = if has_command { None } else { self.verdict.step_for(diagnostic) };
            has_command |= step.is_some();
            page.remedy(&Help::with_step(self.verdict, diagnostic, step.as_ref()), lang);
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

    fn marks(&self, page: &mut Page, Diagnostic { severity, finding, .. }: &Diagnostic) {
        let (document, lang) = (self.verdict.report().document(), self.view.lang);
        // Any string can be cut to end an overflow, so one is enough to show where the limit falls.
        let is_about_size =
            matches!(finding.remedy, Remedy::Shrink(_) | Remedy::Lift) || finding.is_only_a_note;
        let is_overflow = is_about_size && self.view.top.is_none();
        let count = self.view.rows_or(if is_overflow { 1 } else { 3 });
        if !finding.groups.is_empty() {
            for group in finding.groups.iter().take(count) {
                let (first, saves) = (group.ids[0], lang.bytes(group.saves));
                let words = say::similar_group(lang, saves, first, Num(group.ids.len() - 1));
                page.quote(&words, document.text(first));
            }
            return page.remainder("    ", finding.groups.len(), count, lang);
        }
        for (index, mark) in finding.marks.iter().take(count).enumerate() {
            let place = mark.place(document, lang);
            match (document.entry(mark.id), mark.label.filter(|_| index == 0), &mark.note) {
                (Some(entry), Some(label), _) => {
                    page.bullet(&place);
                    page.line(excerpt(entry, mark.range.start, label, *severity));
                }
                (_, _, Some(note)) => page.item(&place, note),
                (Some(entry), ..) => page.quote(&place, entry.as_str()),
                (None, ..) => page.bullet(&place),
            }
        }
        if !(is_overflow && self.view.budget) {
            page.remainder("    ", finding.marks.len(), count, lang);
        }
    }

    /// Ends the report with what to do. Behind a single finding, that is its help.
    pub fn next_step(&self, page: &mut Page) {
        let Some(step) = self.verdict.next_step() else { return };
        let help = next_step::help_with_choice(step, &self.verdict.site);
        if self.shown.len() == 1 && !self.view.budget && self.waits_for_next_step(self.shown[0]) {
            return page.remedy(&help, self.view.lang);
        }
        let mut heading = say::what_to_do(self.view.lang).to_owned();
        if step.order.standing == Standing::Configured {
            heading += &format!(": {}", printable(&step.order.output));
        }
        page.heading(heading);
        page.ways("  ", &help);
    }
}

const COLUMNS_BEFORE: usize = 28;
const COLUMNS_AFTER: usize = 30;

/// Draws a piece of a string with a caret under the syllable at byte `at`, or under its end. miette
/// prints control bytes and never shortens a line, so it gets only escaped and clipped text.
fn excerpt(entry: &Entry, at: usize, label: &str, severity: Severity) -> String {
    let text = entry.as_str();
    let mut graphemes = text.grapheme_indices(true).map(|(start, it)| start..start + it.len());
    let place = graphemes.find(|place| place.end > at).unwrap_or(text.len()..text.len());
    let before = clip::tail(&text[..place.start], COLUMNS_BEFORE);
    let after = clip::head(&text[place.end..], COLUMNS_AFTER);
    let marked =
        if place.is_empty() { notation::escape("\0") } else { clip::grapheme(text, place) };

    let label = LabeledSpan::at(before.len()..before.len() + marked.len(), label);
    let line = NumberedLine { number: entry.id.0 as usize, text: before + &marked + &after };
    let diagnostic =
        miette::Report::new(MietteDiagnostic::new("").with_label(label)).with_source_code(line);
    let mut drawn = String::new();
    // Writing to a String cannot fail.
    let _ = handler(severity).render_report(&mut drawn, diagnostic.as_ref());
    drawn
        .lines()
        // The frame's first and last line would say nothing.
        .filter(|line| line.contains(['│', '·']))
        .map(|line| format!("   {line}\n"))
        .collect()
}

/// The page has the finding's message, so miette's own heading is given nothing to show.
fn handler(severity: Severity) -> GraphicalReportHandler {
    let mut theme = GraphicalTheme::unicode();
    let styles = &mut theme.styles;
    styles.highlights =
        vec![if severity == Severity::Error { styles.error } else { styles.warning }];
    styles.error = Default::default();
    theme.characters.error.clear();
    GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_links(false)
}

/// A source for miette that has one line, whose number is the string's id.
struct NumberedLine {
    number: usize,
    text: String,
}

impl SourceCode for NumberedLine {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (whole, line) = ((0..self.text.len()).into(), self.number.saturating_sub(1));
        Ok(Box::new(MietteSpanContents::new(self.text.as_bytes(), whole, line, 0, 1)))
    }
}
