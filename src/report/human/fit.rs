//! `strlint fit` shows what the drafts cost, and the first line that does not fit.

use super::lint;
use super::page::{ITEM_INDENT, Page};
use super::style::{BAD, GOOD, paint};
use crate::advice::Site;
use crate::budget::{Fit, FitLine, Placement};
use crate::chk::STR_LIMIT;
use crate::lang::{Lang, Num, printable};
use crate::lint::{Report, Severity};
use crate::report::{Help, View, command, next_step, prose, words as say};
use crate::verdict::DraftVerdict;

pub fn fit(verdict: &DraftVerdict, site: &Site, view: &View) -> String {
    let DraftVerdict { report, release, fit, first_step } = verdict;
    let lang = view.lang;

    let mut page = Page::default();
    page.line(lint::first_line(report, None));
    if let Some(release) = release {
        page.paragraph(&say::fullest_of_releases(lang, printable(&release.output)));
    }
    page.paragraph(&say::draft_cost(fit, lang));
    let existing = fit.lines.iter().filter(|line| line.placement == Placement::Existing).count();
    if existing > 0 {
        page.paragraph(&say::free_lines(lang, Num(existing)));
    }
    warnings(&mut page, fit, view);

    page.line("");
    answer(&mut page, report, fit, lang);
    if let Some(step) = first_step {
        page.labelled(Severity::Warning, next_step::before_draft(step), lang);
        page.labelled_help(&next_step::help(step, site), lang);
    } else if !fit.fits() {
        let mut help = Help::default();
        let command = command::lint(site, &site.map, &["--budget"]);
        help.say_with_command(say::shorten_draft(lang), command);
        page.labelled_help(&help, lang);
    }
    page.finish()
}

fn warnings(page: &mut Page, fit: &Fit, view: &View) {
    let mut warnings = Vec::new();
    for line in &fit.lines {
        for warning in &line.warnings {
            warnings.push((line, warning));
        }
    }
    if warnings.is_empty() {
        return;
    }

    let lang = view.lang;
    page.paragraph(say::check_lines(lang));
    for (line, warning) in warnings.iter().take(view.rows()) {
        page.item(&place(line, lang), &warning.words(lang));
    }
    page.remainder(ITEM_INDENT, warnings.len(), view.rows(), lang);
}

fn answer(page: &mut Page, report: &Report, fit: &Fit, lang: Lang) {
    let style = if fit.fits() { GOOD } else { BAD };
    page.line(paint(style.bold(), prose::fit_answer(report, fit)));
    if let Some(limit) = fit.limit
        && limit != STR_LIMIT
    {
        page.paragraph(&say::against_budget(lang, lang.bytes(limit)));
    }
    if let Some(first) = fit.lines.iter().find(|line| !line.fits) {
        page.paragraph(say::first_line_over(lang));
        page.quote(&place(first, lang), first.text);
    }
}

fn place(line: &FitLine, lang: Lang) -> String {
    say::draft_line(lang, printable(line.draft), line.number)
}
