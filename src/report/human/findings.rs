//! The findings about a map's size share one way out, which comes last.

use std::collections::HashSet;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use unicode_segmentation::UnicodeSegmentation;

use super::{Page, paint, severity_style};
use crate::document::{Entry, whereabouts};
use crate::lang::{Num, printable};
use crate::lint::{Advice, Diagnostic, Report, Severity, Subject};
use crate::report::{Help, Paths, View, words as say};
use crate::text::{clip, notation};

pub struct Findings<'a> {
    report: &'a Report,
    view: &'a View,
    paths: Paths<'a>,
    shown: Vec<&'a Diagnostic>,
    /// The finding whose help is the way out.
    leading: Option<&'a Diagnostic>,
}

fn is_about_size(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.rule.subject(), Subject::Damage | Subject::Size)
}

impl<'a> Findings<'a> {
    /// Takes those of a lint that are worth showing.
    pub fn of(report: &'a Report, view: &'a View) -> Self {
        let shown = view.diagnostics(report).filter(|it| {
            // With `--budget`, the plan has a row for each saving.
            let is_saving = it.rule.subject() == Subject::Saving;
            let is_needless =
                if view.budget && it.release.is_none() { is_saving } else { it.finding.is_minor };
            !is_needless || report.settings.levels.contains_key(&it.rule)
        });
        Self::new(report, shown.collect(), Paths::of(report), view)
    }

    pub fn new(
        report: &'a Report,
        shown: Vec<&'a Diagnostic>,
        paths: Paths<'a>,
        view: &'a View,
    ) -> Self {
        let leading = shown
            .iter()
            .copied()
            .filter(|it| is_about_size(it))
            .min_by_key(|it| (it.rule, it.severity));
        Self { report, view, paths, leading, shown }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn has_way_out(&self) -> bool {
        self.leading.is_some()
    }

    fn help(&self, diagnostic: &Diagnostic) -> Help {
        self.help_where(diagnostic, false)
    }

    /// A command is given once in a report. With `--budget`, the plan says why a map is refused.
    fn help_where(&self, diagnostic: &Diagnostic, is_command_known: bool) -> Help {
        Help::new(self.report, diagnostic, &self.paths, |advice| match advice {
            Advice::Refused => !self.view.budget,
            advice => !(is_command_known && advice.is_about_command()),
        })
    }

    pub fn list(&self, page: &mut Page) {
        let lang = self.view.lang;
        let leading_ways = self.leading.into_iter().flat_map(|it| self.help(it).0);
        let mut commands: HashSet<_> = leading_ways.flat_map(|way| way.commands).collect();
        let mut follows_brief = false;
        for &diagnostic in &self.shown {
            let &Diagnostic { rule, severity, ref finding, .. } = diagnostic;
            // Each release has a way out of its own.
            let has_way_out = self.leading.is_some_and(|it| it.release == diagnostic.release);
            let is_covered =
                has_way_out && rule.subject() == Subject::Saving && severity == Severity::Note;
            let is_brief = is_covered && self.view.top.is_none();
            if !(std::mem::replace(&mut follows_brief, is_brief) && is_brief) {
                page.line("");
            }
            let label =
                paint(severity_style(severity), format!("{}[{}]", severity.name(lang), rule.id()));
            // The report's first line has the figure, unless STRx is intended.
            let message =
                if finding.is_only_a_note { &finding.whole_message() } else { &finding.message };
            page.wrapped(&format!("{label}: "), "  ", message);
            if !is_brief {
                self.marks(page, diagnostic);
            }
            if !(is_covered || has_way_out && is_about_size(diagnostic)) {
                let given = self.help(diagnostic).0.into_iter().flat_map(|way| way.commands);
                let news = given.map(|command| commands.insert(command)).reduce(|a, b| a || b);
                page.remedy(&self.help_where(diagnostic, news == Some(false)), lang);
            }
        }
    }

    fn marks(&self, page: &mut Page, Diagnostic { rule, severity, finding, .. }: &Diagnostic) {
        let (document, lang) = (self.report.document(), self.view.lang);
        // Any string can be cut to end an overflow, so one is enough to show where the limit falls.
        let is_overflow = rule.subject() == Subject::Size
            && rule.id() != "remastered-only"
            && self.view.top.is_none();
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
            let place = whereabouts::of_string(document, mark.id, lang);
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

    pub fn way_out(&self, page: &mut Page) {
        let Some(help) = self.leading.map(|leading| self.help(leading)) else { return };
        if self.shown.len() == 1 && !self.view.budget {
            return page.remedy(&help, self.view.lang);
        }
        let release = self.leading.and_then(|it| it.release.as_ref());
        let about = release.map(|it| format!(": {}", printable(&it.output))).unwrap_or_default();
        page.heading(format!("{}{about}", say::what_to_do(self.view.lang)));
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
