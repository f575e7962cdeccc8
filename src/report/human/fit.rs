//! `strlint fit`: what the drafts cost, and the first line that does not fit.

use super::page::{BAD, GOOD, Page, paint};
use super::verdict;
use crate::budget::{Fit, FitLine, Kept, Placement};
use crate::lang::{Num, tr};
use crate::lint::Report;
use crate::report::View;
use crate::text::escape;
use crate::words::terms;

pub fn fit(report: &Report, fit: &Fit, view: &View) -> String {
    let (mut page, budget, lang) = (Page::default(), &report.budget, view.lang);
    page.line(verdict::one_line(report, None));

    let (lines, cost) = (lang.count(fit.lines.len(), "line", "줄"), lang.bytes(fit.cost));
    let judged = terms::judged_as(fit.encoding, lang);
    page.paragraph(&tr!(
        lang,
        "The draft adds {cost} {judged}, in {lines}.",
        "원고 {lines}을 넣으면 {cost}가 늘어납니다({judged})."
    ));
    let existing = fit.lines.iter().filter(|line| line.placement == Placement::Existing).count();
    if existing > 0 {
        let existing = Num(existing);
        page.paragraph(&tr!(
            lang,
            "Lines that cost nothing, because their text is already there: {existing}.",
            "그중 {existing}줄은 같은 글이 이미 있어서 용량을 쓰지 않습니다.",
        ));
    }
    let place = |line: &FitLine| {
        let (draft, number) = (escape::visible(line.draft), line.number);
        tr!(lang, "{draft}, line {number}", "{draft} {number}번째 줄")
    };
    let unconvertible: Vec<_> =
        fit.lines.iter().filter_map(|line| Some((line, line.not_in_cp949?))).collect();
    if !unconvertible.is_empty() {
        page.paragraph(
            lang.pick("These lines are counted as UTF-8:", "다음 줄은 UTF-8로 계산했습니다."),
        );
        for &(line, missing) in unconvertible.iter().take(view.rows()) {
            page.item(&place(line), &terms::kept(Kept::NotInCp949(missing), lang));
        }
        page.remainder("    ", unconvertible.len(), view.rows(), lang);
    }

    page.line("");
    let bytes = fit.left.unsigned_abs() as usize;
    if fit.fits() {
        let (left, syllables) = (
            lang.bytes(bytes),
            lang.syllables(budget.syllables_left_at(budget.used() + fit.cost, fit.encoding)),
        );
        let verdict = tr!(
            lang,
            "It fits, with {left} left (about {syllables}).",
            "들어갑니다. {left}(약 {syllables})가 남습니다."
        );
        page.line(paint(GOOD.bold(), verdict));
        return page.finish();
    }
    let (over, syllables) =
        (lang.bytes(bytes), lang.syllables(budget.syllables_in(bytes, fit.encoding)));
    let verdict = tr!(
        lang,
        "It does not fit: {over} over (about {syllables}).",
        "들어가지 않습니다. {over}(약 {syllables})가 넘칩니다."
    );
    page.line(paint(BAD.bold(), verdict));
    if let Some(first) = fit.lines.iter().find(|line| !line.fits()) {
        page.paragraph(lang.pick("The first line that does not fit:", "처음으로 넘치는 줄:"));
        page.quote(&place(first), first.text);
    }
    page.help(
        lang.pick(
            "Shorten the draft, or make room first: `--budget` shows what to cut in the map.",
            "원고를 줄이거나 맵에서 먼저 자리를 만드세요. 줄일 곳은 `--budget`으로 볼 수 있습니다.",
        ),
        lang,
    );
    page.finish()
}
