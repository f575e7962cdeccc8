//! The findings of one map. Those about its size share one way out, which comes last.

use std::collections::HashSet;

use super::{Page, excerpt, paint, severity_style};
use crate::document::place;
use crate::lang::Num;
use crate::lint::{Advice, Diagnostic, Report, Severity, Subject};
use crate::report::prose::Help;
use crate::report::view::View;
use crate::report::{Paths, words as say};

pub struct Findings<'a> {
    report: &'a Report,
    view: &'a View,
    paths: Paths<'a>,
    shown: Vec<&'a Diagnostic>,
    /// The one whose help is the way out.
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
            let is_needless = if view.budget {
                it.rule.subject() == Subject::Saving
            } else {
                it.finding.is_minor
            };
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
        let leading = shown.iter().copied().filter(|it| is_about_size(it)).min_by_key(|it| it.rule);
        Self { report, view, paths, leading, shown }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn has_way_out(&self) -> bool {
        self.leading.is_some()
    }

    fn help(&self, diagnostic: &Diagnostic) -> Help {
        // With `--budget`, the plan says why the map cannot be written.
        Help::new(self.report, diagnostic, &self.paths, |it| {
            !(self.view.budget && matches!(it, Advice::Refused))
        })
    }

    pub fn list(&self, page: &mut Page) {
        let lang = self.view.lang;
        let leading_ways = self.leading.into_iter().flat_map(|it| self.help(it).0);
        let mut commands: HashSet<_> = leading_ways.flat_map(|way| way.commands).collect();
        let mut follows_brief = false;
        for &diagnostic in &self.shown {
            let &Diagnostic { rule, severity, ref finding } = diagnostic;
            let is_covered = self.has_way_out()
                && rule.subject() == Subject::Saving
                && severity == Severity::Note;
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
            if !is_covered && !is_about_size(diagnostic) {
                let mut help = self.help(diagnostic);
                for way in &mut help.0 {
                    way.commands.retain(|command| commands.insert(command.clone()));
                }
                page.remedy(&help, lang);
            }
        }
    }

    fn marks(&self, page: &mut Page, Diagnostic { rule, severity, finding }: &Diagnostic) {
        let (document, lang) = (self.report.document(), self.view.lang);
        // Any string can be cut to end an overflow, so one is enough to show where the limit falls.
        let is_overflow = rule.subject() == Subject::Size && self.view.top.is_none();
        let count = self.view.rows_or(if is_overflow { 1 } else { 3 });
        if !finding.groups.is_empty() {
            for group in finding.groups.iter().take(count) {
                let (first, saves) = (group.ids[0], lang.bytes(group.saves));
                page.quote(
                    &say::similar_group(lang, saves, first, Num(group.ids.len() - 1)),
                    document.text(first),
                );
            }
            return page.remainder("    ", finding.groups.len(), count, lang);
        }
        for (index, mark) in finding.marks.iter().take(count).enumerate() {
            let place = place::of_string(document, mark.id, lang);
            match (document.entry(mark.id), mark.label.filter(|_| index == 0), &mark.note) {
                (Some(entry), Some(label), _) => {
                    page.bullet(&place);
                    page.line(excerpt::render(entry, mark.range.start, label, *severity));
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
        page.heading(say::what_to_do(self.view.lang));
        page.ways("  ", &help);
    }
}
