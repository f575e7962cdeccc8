//! `--budget` shows where the bytes go, by kind of use, by trigger and by string, and what to cut.

use super::Align::{Left, Right, Text};
use super::{BOLD, DIM, GOOD, Page, paint};
use crate::advice::Action;
use crate::budget::Step;
use crate::document::{Entry, whereabouts};
use crate::lang::{Lang, Num, printable};
use crate::lint::Report;
use crate::report::{Ranking, next_step, words as say};
use crate::text::{Encoding, clip};
use crate::verdict::Verdict;

/// A report that `is_short` sums up the smaller kinds of bytes too.
pub fn rankings(page: &mut Page, verdict: &Verdict, rows: usize, is_short: bool) {
    let (ranking, lang) = (Ranking::of(verdict), verdict.report().settings.lang);
    page.heading(titled(say::breakdown(lang), verdict));
    breakdown(page, planned(verdict), if is_short { rows } else { usize::MAX });
    triggers(page, &ranking, rows);
    strings(page, &ranking, rows);
    let remark = ranking.remark(lang);
    if !remark.is_empty() {
        page.paragraph(&remark);
    }
}

/// The breakdown and the plan are those of the fullest release, if the map has one.
fn planned(verdict: &Verdict) -> &Report {
    verdict.fullest_release().map_or(verdict.report(), |release| release.map.copy())
}

fn titled(title: &str, verdict: &Verdict) -> String {
    match verdict.fullest_release() {
        Some(release) => format!("{title}: {}", printable(&release.order.output)),
        None => title.to_owned(),
    }
}

fn heading(page: &mut Page, title: &str, all: usize, shown: usize, lang: Lang) {
    let part =
        if all > shown { paint(DIM, say::first_of(lang, shown, Num(all))) } else { String::new() };
    page.line(format!("\n{} {part}", paint(BOLD, title)));
}

fn breakdown(page: &mut Page, report: &Report, shown: usize) {
    let (all, lang) = (report.budget.breakdown(), report.settings.lang);
    let row = |name: &str, bytes: usize| {
        let percent = 100.0 * bytes as f64 / report.used().max(1) as f64;
        [Num(bytes).to_string(), format!("{percent:.1}%"), name.to_owned()]
    };
    let (first, rest) = all.split_at(if all.len() > shown { shown - 1 } else { all.len() });
    let rest = (!rest.is_empty())
        .then(|| row(&say::other_kinds(lang, rest.len()), rest.iter().map(|it| it.bytes).sum()));
    let rows = first.iter().map(|it| row(it.category.name(lang), it.bytes)).chain(rest);
    page.table([("", Right), ("", Right), ("", Left)], rows);
}

fn triggers(page: &mut Page, ranking: &Ranking, shown: usize) {
    const OWNER_COLUMNS: usize = 16;
    let (document, lang, costs) =
        (ranking.source, ranking.counted.settings.lang, ranking.triggers());
    if costs.is_empty() {
        return;
    }
    heading(page, say::costliest_triggers(lang), costs.len(), shown, lang);
    let columns = [
        (say::bytes(lang), Right),
        (say::strings(lang), Right),
        (say::number(lang), Left),
        (say::owners(lang), Left),
        (say::trigger_title(lang), Text),
    ];
    let rows = costs.iter().take(shown).map(|cost| {
        let quoted = |&id| format!("\"{}\"", clip::unpadded(document.text(id)));
        let title = whereabouts::title(document, cost.trigger).map(str::to_owned);
        [
            Num(cost.bytes).to_string(),
            Num(cost.ids.len()).to_string(),
            whereabouts::trigger_number(cost.trigger, lang),
            clip::head(&whereabouts::owners(document, cost.trigger, lang), OWNER_COLUMNS),
            title.or_else(|| cost.ids.first().map(quoted)).unwrap_or_default(),
        ]
    });
    page.table(columns, rows);
}

fn strings(page: &mut Page, ranking: &Ranking, shown: usize) {
    let (report, ranked) = (ranking.counted, ranking.strings());
    let (document, lang) = (report.document(), report.settings.lang);
    if ranked.is_empty() {
        return;
    }
    heading(page, say::costliest_strings(lang), ranked.len(), shown, lang);
    let (id, used_by, text) =
        ((say::id(lang), Right), (say::used_by(lang), Left), (say::text(lang), Text));
    let place = |entry: &Entry| whereabouts::used_by(document, entry, lang);
    let size = |entry: &Entry, encoding| {
        Num(entry.len_in(encoding).unwrap_or(entry.stored_len())).to_string()
    };
    let first = ranked.iter().take(shown);
    if report.is_copy {
        let rows = first.map(|it| {
            [it.id.to_string(), size(it, report.budget.encoding), place(it), it.as_str().to_owned()]
        });
        return page.table([id, (say::bytes(lang), Right), used_by, text], rows);
    }
    let rows = first.map(|it| {
        let [stored, utf8] = [Encoding::Stored, Encoding::Utf8].map(|encoding| size(it, encoding));
        [it.id.to_string(), stored, utf8, place(it), it.as_str().to_owned()]
    });
    page.table([id, (say::stored(lang), Right), ("UTF-8", Right), used_by, text], rows);
}

/// In a report that `is_short`, the next step says where the steps lead.
pub fn plan(page: &mut Page, verdict: &Verdict, is_short: bool) {
    let report = planned(verdict);
    let (budget, lang) = (&report.budget, report.settings.lang);
    let (savings, refusal) = (budget.savings(), &report.own_refusal());
    let action = verdict.next_step().map(|step| &step.action);
    let is_said_below = matches!(action, Some(Action::CutByHand { .. } | Action::Restore));
    if verdict.is_roomy() {
        page.line("");
        match savings.iter().map(|saving| saving.bytes as usize).sum() {
            0 => page.line(say::nothing_has_to_go(lang)),
            bytes => page.line(say::roomy(lang, lang.bytes(bytes))),
        }
    } else if !savings.is_empty() {
        page.heading(titled(say::plan(lang), verdict));
        steps(page, report, is_short);
    } else if !is_said_below {
        page.heading(titled(say::plan(lang), verdict));
        if refusal.is_none() {
            page.paragraph(say::no_plan(lang));
        }
    }
    if let Some(refusal) = refusal.as_ref().filter(|_| !is_said_below) {
        page.paragraph(&next_step::refusal(refusal, lang));
    }
}

fn steps(page: &mut Page, report: &Report, is_short: bool) {
    let (budget, lang) = (&report.budget, report.settings.lang);
    let savings = budget.savings();
    let mut size = budget.size();
    let rows = savings.iter().map(|saving| {
        let was_over = !size.fits();
        size.used -= saving.bytes as usize;
        let mut gives_up = saving.step.gives_up(&report.document().origin, lang).to_owned();
        if was_over && size.fits() {
            gives_up += &format!(" {}", paint(GOOD.bold(), say::fits_from_here(lang)));
        }
        let name = saving.step.name(lang).to_owned();
        [name, Num(saving.bytes).to_string(), Num(size.used).to_string(), gives_up]
    });
    let columns = [
        (say::step(lang), Left),
        (say::saves(lang), Right),
        (say::size(lang), Right),
        (say::gives_up(lang), Left),
    ];
    page.table(columns, rows);
    if !is_short {
        let steps: Vec<_> = savings.iter().map(|saving| saving.step).collect();
        let size = budget.plan(&steps).size();
        let room = report.settings.fullness(size, &report.document().origin).room(size, lang);
        page.paragraph(&say::after_every_step(lang, room));
        Step::cautions(&steps, lang).into_iter().for_each(|caution| page.paragraph(caution));
    }
}
