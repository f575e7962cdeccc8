//! The findings of one map. Those about its size share one way out, which comes last.

use std::collections::HashSet;

use super::excerpt;
use super::page::{Page, paint, severity_style};
use crate::document::place;
use crate::lang::Num;
use crate::lint::{Diagnostic, Message, Report, Severity};
use crate::report::prose::Help;
use crate::report::view::View;
use crate::report::{Paths, prose};
use crate::words::{findings, reports as say, terms};

pub struct Findings<'a> {
    report: &'a Report,
    view: &'a View,
    shown: Vec<&'a Diagnostic>,
    /// The one whose help is the way out.
    leading: Option<&'a Diagnostic>,
}

impl<'a> Findings<'a> {
    pub fn new(report: &'a Report, view: &'a View) -> Self {
        let is_worth_showing = |diagnostic: &&Diagnostic| {
            let is_configured = report.settings.levels.contains_key(&diagnostic.rule);
            match &diagnostic.finding.message {
                // Hardly anyone changes the table of a map that needs Remastered all the same.
                Message::NeedlessStrx { still, .. } => {
                    still.is_empty() || view.budget || is_configured
                }
                // The plan has its row.
                message => !(message.is_saving() && view.budget) || is_configured,
            }
        };
        let shown: Vec<_> = view.diagnostics(report).filter(is_worth_showing).collect();
        let about_size = shown.iter().copied().filter(|it| it.finding.message.is_about_size());
        Self { report, view, leading: about_size.min_by_key(|it| it.rule), shown }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn list(&self, page: &mut Page) {
        let lang = self.view.lang;
        let leading_ways = self.leading.into_iter().flat_map(|it| Help::of(self.report, it).0);
        let mut commands: HashSet<_> = leading_ways.flat_map(|way| way.commands).collect();
        let mut follows_brief = false;
        for &diagnostic in &self.shown {
            let &Diagnostic { rule, severity, ref finding, .. } = diagnostic;
            let is_covered =
                self.leading.is_some() && finding.message.is_saving() && severity == Severity::Note;
            let is_brief = is_covered && self.view.top.is_none();
            if !(std::mem::replace(&mut follows_brief, is_brief) && is_brief) {
                page.line("");
            }
            let label = format!("{}[{}]", terms::severity(severity, lang), rule.id());
            let label = paint(severity_style(severity), label);
            page.wrapped(
                &format!("{label}: "),
                "  ",
                &findings::message(finding, self.report.document(), lang),
            );
            if !is_brief {
                self.marks(page, diagnostic);
            }
            if !is_covered && !finding.message.is_about_size() {
                let mut help = Help::of(self.report, diagnostic);
                for way in &mut help.0 {
                    way.commands.retain(|command| commands.insert(command.clone()));
                }
                page.remedy(&help, lang);
            }
        }
    }

    fn marks(&self, page: &mut Page, diagnostic: &Diagnostic) {
        let (document, lang, marks) =
            (self.report.document(), self.view.lang, &diagnostic.finding.marks);
        let count = self.view.rows_or(3);
        if let Message::Similar(groups) = &diagnostic.finding.message {
            for group in groups.iter().take(count) {
                let (first, saves) = (group.ids[0], lang.bytes(group.saves));
                let label = findings::similar_group(lang, saves, first, Num(group.ids.len() - 1));
                page.quote(&label, document.entry(first).map_or("", |entry| entry.as_str()));
            }
            return page.remainder("    ", groups.len(), count, lang);
        }
        for (index, mark) in marks.iter().take(count).enumerate() {
            let place = place::of_string(document, mark.id, lang);
            let label = mark.detail.filter(|_| index == 0).and_then(|it| findings::label(it, lang));
            match (document.entry(mark.id), label, prose::note(self.report, mark)) {
                (Some(entry), Some(label), _) => {
                    page.bullet(&place);
                    page.line(excerpt::render(
                        entry,
                        mark.range.start,
                        &label,
                        diagnostic.severity,
                    ));
                }
                (_, _, Some(note)) => page.item(&place, &note),
                (Some(entry), ..) => page.quote(&place, entry.as_str()),
                (None, ..) => page.bullet(&place),
            }
        }
        page.remainder("    ", marks.len(), count, lang);
    }

    pub fn way_out(&self, page: &mut Page) {
        let Some(leading) = self.leading else { return };
        let help = if self.view.budget {
            Help::without_refusal(self.report, leading, &Paths::beside(&self.report.name))
        } else {
            Help::of(self.report, leading)
        };
        if self.shown.len() == 1 && !self.view.budget {
            return page.remedy(&help, self.view.lang);
        }
        page.heading(say::what_to_do(self.view.lang));
        page.ways("  ", &help);
    }
}
