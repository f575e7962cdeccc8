//! `strlint fit` shows what the drafts cost, and the first line that does not fit.

use super::{BAD, GOOD, Page, lint, paint};
use crate::advice::Site;
use crate::budget::{FitLine, Placement};
use crate::chk::STR_LIMIT;
use crate::lang::{Num, printable};
use crate::lint::Severity;
use crate::report::{Help, View, command, next_step, prose, words as say};
use crate::verdict::DraftVerdict;

pub fn fit(
    DraftVerdict { report, release, fit, first_step }: &DraftVerdict,
    site: &Site,
    view: &View,
) -> String {
    let (mut page, lang) = (Page::default(), view.lang);
    page.line(lint::one_line(report, None));
    if let Some(release) = release {
        page.paragraph(&say::fullest_of_releases(lang, printable(&release.output)));
    }
    page.paragraph(&say::draft_cost(fit, lang));
    let existing = fit.lines.iter().filter(|line| line.placement == Placement::Existing).count();
    if existing > 0 {
        page.paragraph(&say::free_lines(lang, Num(existing)));
    }
    let place = |line: &FitLine| say::draft_line(lang, printable(line.draft), line.number);
    let warnings: Vec<_> =
        fit.lines.iter().flat_map(|line| line.warnings.iter().map(move |&it| (line, it))).collect();
    if !warnings.is_empty() {
        page.paragraph(say::check_lines(lang));
        for &(line, warning) in warnings.iter().take(view.rows()) {
            page.item(&place(line), &warning.words(lang));
        }
        page.remainder("    ", warnings.len(), view.rows(), lang);
    }

    page.line("");
    let limit = fit.limit.unwrap_or(STR_LIMIT);
    page.line(paint(if fit.fits() { GOOD } else { BAD }.bold(), prose::fit_answer(report, fit)));
    if limit != STR_LIMIT {
        page.paragraph(&say::against_budget(lang, lang.bytes(limit)));
    }
    if let Some(first) = fit.lines.iter().find(|line| !line.fits) {
        page.paragraph(say::first_line_over(lang));
        page.quote(&place(first), first.text);
    }
    if let Some(step) = first_step {
        page.labelled(Severity::Warning, next_step::before_draft(step), lang);
        page.remedy(&next_step::help(step, site), lang);
    } else if !fit.fits() {
        let mut help = Help::default();
        help.say(say::shorten_draft(lang), vec![command::lint(site, &site.map, "--budget")]);
        page.remedy(&help, lang);
    }
    page.finish()
}
