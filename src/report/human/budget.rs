//! `--budget` shows where the bytes go, by kind of use, by trigger and by string, and what to cut.

use super::Align::{Left, Right, Text};
use super::{BOLD, DIM, GOOD, Page, paint};
use crate::budget::Step;
use crate::document::whereabouts;
use crate::lang::{Lang, Num};
use crate::lint::{Report, advice};
use crate::report::words as say;
use crate::text::{Encoding, clip};

/// A report that `is_short` sums up the smaller kinds of bytes too.
pub fn rankings(page: &mut Page, report: &Report, rows: usize, is_short: bool) {
    breakdown(page, report, if is_short { rows } else { usize::MAX });
    triggers(page, report, rows);
    strings(page, report, rows);
}

fn ranking(page: &mut Page, title: &str, all: usize, shown: usize, lang: Lang) {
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
    page.heading(say::breakdown(lang));
    let rows = first.iter().map(|it| row(it.category.name(lang), it.bytes)).chain(rest);
    page.table([("", Right), ("", Right), ("", Left)], rows);
}

fn triggers(page: &mut Page, report: &Report, shown: usize) {
    const OWNER_COLUMNS: usize = 16;
    let (document, lang, costs) =
        (report.document(), report.settings.lang, report.budget.trigger_costs());
    if costs.is_empty() {
        return;
    }
    ranking(page, say::costliest_triggers(lang), costs.len(), shown, lang);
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

fn strings(page: &mut Page, report: &Report, shown: usize) {
    let (document, lang) = (report.document(), report.settings.lang);
    let ranked = report.budget.by_cost(document.entries());
    if ranked.is_empty() {
        return;
    }
    ranking(page, say::costliest_strings(lang), ranked.len(), shown, lang);
    let columns = [
        (say::id(lang), Right),
        (say::stored(lang), Right),
        ("UTF-8", Right),
        (say::used_by(lang), Left),
        (say::text(lang), Text),
    ];
    let rows = ranked.iter().take(shown).map(|entry| {
        let [stored, utf8] = [Encoding::Stored, Encoding::Utf8]
            .map(|it| Num(entry.len_in(it).unwrap_or(0)).to_string());
        let used_by = whereabouts::used_by(document, entry, lang);
        [entry.id.to_string(), stored, utf8, used_by, entry.as_str().to_owned()]
    });
    page.table(columns, rows);
}

/// In a report that `is_short`, the way out says where the steps lead.
pub fn plan(page: &mut Page, report: &Report, is_short: bool) {
    let (budget, lang) = (&report.budget, report.settings.lang);
    let (savings, refusal) = (budget.savings(), &report.document().origin.refusal);
    page.heading(say::plan(lang));
    if !savings.is_empty() {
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
    match refusal {
        Some(refusal) => page.paragraph(&advice::refusal(refusal, lang)),
        None if savings.is_empty() => page.paragraph(say::no_plan(lang)),
        None => {}
    }
}
