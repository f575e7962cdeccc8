//! Where the bytes go: by kind of use, by trigger and by string.

use super::page::Align::{Left, Right, Text};
use super::page::Page;
use crate::document::place;
use crate::lang::{Lang, Num};
use crate::lint::Report;
use crate::report::view::View;
use crate::text::{Encoding, clip};
use crate::words::{reports as say, terms};

pub fn rankings(page: &mut Page, report: &Report, view: &View) {
    breakdown(page, report, view.lang);
    triggers(page, report, view);
    strings(page, report, view);
}

fn breakdown(page: &mut Page, report: &Report, lang: Lang) {
    let used = report.budget.size().used;
    let row = |name: &str, bytes: usize| {
        let percent = 100.0 * bytes as f64 / used.max(1) as f64;
        [Num(bytes).to_string(), format!("{percent:.1}%"), name.to_owned()]
    };
    let rows = report
        .budget
        .breakdown()
        .iter()
        .map(|it| row(terms::category(it.category, lang), it.bytes));
    page.heading(say::breakdown(lang));
    page.table([("", Right), ("", Right), ("", Left)], rows.chain([row(say::total(lang), used)]));
}

fn triggers(page: &mut Page, report: &Report, view: &View) {
    const OWNER_COLUMNS: usize = 16;
    let (document, lang, costs) = (report.document(), view.lang, report.budget.trigger_costs());
    if costs.is_empty() {
        return;
    }
    page.heading(say::costliest_triggers(lang));
    let columns = [
        (say::bytes(lang), Right),
        (say::strings(lang), Right),
        (say::number(lang), Left),
        (say::owners(lang), Left),
        (say::trigger_title(lang), Text),
    ];
    let rows = costs.iter().take(view.rows()).map(|cost| {
        let first_text = || {
            Some(format!("\"{}\"", clip::unpadded(document.entry(*cost.ids.first()?)?.as_str())))
        };
        [
            Num(cost.bytes).to_string(),
            Num(cost.ids.len()).to_string(),
            place::trigger_number(cost.trigger, lang),
            clip::head(&place::owners(document, cost.trigger, lang), OWNER_COLUMNS),
            place::title(document, cost.trigger)
                .map(str::to_owned)
                .or_else(first_text)
                .unwrap_or_default(),
        ]
    });
    page.table(columns, rows);
    page.remainder("  ", costs.len(), view.rows(), lang);
}

fn strings(page: &mut Page, report: &Report, view: &View) {
    let (document, lang) = (report.document(), view.lang);
    let ranked = report.budget.by_cost(document.entries());
    if ranked.is_empty() {
        return;
    }
    page.heading(say::costliest_strings(lang));
    let columns = [
        (say::id(lang), Right),
        (say::stored(lang), Right),
        ("UTF-8", Right),
        (say::used_by(lang), Left),
        (say::text(lang), Text),
    ];
    let rows = ranked.iter().take(view.rows()).map(|entry| {
        let len = |encoding| Num(entry.len_in(encoding).unwrap_or(0)).to_string();
        let used_by = place::used_by(document, entry, lang);
        [
            entry.id.to_string(),
            len(Encoding::Stored),
            len(Encoding::Utf8),
            used_by,
            entry.as_str().to_owned(),
        ]
    });
    page.table(columns, rows);
    page.remainder("  ", ranked.len(), view.rows(), lang);
}
