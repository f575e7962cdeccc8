//! Where the bytes go: by kind of use, by trigger and by string.

use super::page::Align::{Left, Right, Text};
use super::page::Page;
use crate::lang::{Lang, Num};
use crate::lint::Report;
use crate::report::View;
use crate::text::{Encoding, Entry, Map, escape};
use crate::words::{place, terms};

pub fn rankings(page: &mut Page, report: &Report, view: &View) {
    breakdown(page, report, view.lang);
    triggers(page, report, view);
    strings(page, report, view);
}

fn breakdown(page: &mut Page, report: &Report, lang: Lang) {
    let used = report.budget.used();
    let row = |name: &str, bytes: usize| {
        let percent = 100.0 * bytes as f64 / used.max(1) as f64;
        [Num(bytes).to_string(), format!("{percent:.1}%"), name.to_owned()]
    };
    let rows = report
        .budget
        .breakdown()
        .into_iter()
        .map(|(category, bytes)| row(terms::category(category, lang), bytes));
    page.heading(lang.pick("Where the bytes go", "용량을 차지하는 것"));
    page.table(
        [("", Right), ("", Right), ("", Left)],
        rows.chain([row(lang.pick("total", "합계"), used)]),
    );
}

fn triggers(page: &mut Page, report: &Report, view: &View) {
    const OWNER_COLUMNS: usize = 16;
    let (map, lang, costs) = (report.map(), view.lang, report.budget.trigger_costs());
    if costs.is_empty() {
        return;
    }
    page.heading(lang.pick("Costliest triggers", "용량이 큰 트리거"));
    let columns = [
        (lang.pick("bytes", "바이트"), Right),
        (lang.pick("strings", "스트링"), Right),
        (lang.pick("number", "번호"), Left),
        (lang.pick("owners", "플레이어"), Left),
        (lang.pick("Comment, or \"first text\"", "주석 또는 \"첫 대사\""), Text),
    ];
    let rows = costs.iter().take(view.rows()).map(|cost| {
        let first_text = || {
            Some(format!(
                "\"{}\"",
                escape::without_padding(&map.entry(*cost.string_ids.first()?)?.text)
            ))
        };
        [
            Num(cost.bytes).to_string(),
            Num(cost.string_ids.len()).to_string(),
            place::trigger_number(cost.list, cost.index, lang),
            escape::head(&place::owners(map, cost.list, cost.index, lang), OWNER_COLUMNS),
            place::title(map, cost.list, cost.index)
                .map(str::to_owned)
                .or_else(first_text)
                .unwrap_or_default(),
        ]
    });
    page.table(columns, rows);
    page.remainder("  ", costs.len(), view.rows(), lang);
}

fn strings(page: &mut Page, report: &Report, view: &View) {
    let (map, lang) = (report.map(), view.lang);
    let ranked = report.budget.by_cost(&map.entries);
    if ranked.is_empty() {
        return;
    }
    page.heading(lang.pick("Costliest strings, in bytes", "용량이 큰 스트링 (바이트)"));
    let columns = [
        (lang.pick("id", "번호"), Right),
        (lang.pick("stored", "현재"), Right),
        ("UTF-8", Right),
        (lang.pick("used by", "쓰이는 곳"), Left),
        (lang.pick("text", "내용"), Text),
    ];
    let rows = ranked.iter().take(view.rows()).map(|entry| {
        let len = |encoding| Num(entry.len_in(encoding).unwrap_or(0)).to_string();
        [
            entry.id.to_string(),
            len(Encoding::Stored),
            len(Encoding::Utf8),
            used_by(map, entry, lang),
            entry.text.clone(),
        ]
    });
    page.table(columns, rows);
    page.remainder("  ", ranked.len(), view.rows(), lang);
}

/// "trigger 57 +2".
pub fn used_by(map: &Map, entry: &Entry, lang: Lang) -> String {
    match map.uses_of(entry) {
        [] if map.is_unused(entry) => lang.pick("nothing", "없음").to_owned(),
        [] => lang.pick("unknown", "알 수 없음").to_owned(),
        [only] => place::brief(only, lang),
        [first, others @ ..] => format!("{} +{}", place::brief(first, lang), others.len()),
    }
}
