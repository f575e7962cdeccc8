//! The savings plan, with its running total.

use super::page::Align::{Left, Right};
use super::page::{GOOD, Page, paint};
use crate::chk::STR_LIMIT;
use crate::lang::{Num, tr};
use crate::lint::Report;
use crate::words::terms;

pub fn plan(page: &mut Page, report: &Report) {
    let (budget, lang) = (&report.budget, report.settings.lang);
    let (savings, obstacle) = (budget.planner().savings(), report.map().scenario.obstacle);
    page.heading(lang.pick("What to cut, safest first", "줄이는 방법 (안전한 순서)"));
    if savings.is_empty() && obstacle.is_none() {
        page.paragraph(
            lang.pick("Nothing but the text itself.", "글 자체를 줄이는 것 말고는 없습니다."),
        );
    }
    if !savings.is_empty() {
        let mut size = budget.used();
        let rows: Vec<_> = (savings.iter())
            .map(|saving| {
                let was_over = size > STR_LIMIT;
                size -= saving.bytes.unsigned_abs() as usize;
                let mark = (was_over && size <= STR_LIMIT)
                    .then(|| paint(GOOD.bold(), lang.pick("← fits", "← 한도 안")));
                [
                    terms::step(saving.step, lang).to_owned(),
                    Num(saving.bytes).to_string(),
                    Num(budget.used() - size).to_string(),
                    Num(size).to_string(),
                    format!("{} {}", terms::gives_up(saving.step, lang), mark.unwrap_or_default()),
                ]
            })
            .collect();
        let columns = [
            (lang.pick("step", "방법"), Left),
            (lang.pick("saves", "절약"), Right),
            (lang.pick("total", "누계"), Right),
            (lang.pick("size", "크기"), Right),
            (lang.pick("gives up", "잃는 것"), Left),
        ];
        page.table(columns, rows);

        let encoding = budget.encoding_after(&budget.planner().useful_steps());
        let room = terms::room(budget, size, encoding, lang);
        page.paragraph(&if size > STR_LIMIT {
            let syllables = lang.syllables(budget.syllables_in(size - STR_LIMIT, encoding));
            tr!(
                lang,
                "After every step: {room}, so about {syllables} must still go.",
                "모두 적용해도 {room}입니다. 약 {syllables}를 더 지워야 합니다.",
            )
        } else {
            tr!(lang, "After every step: {room}.", "모두 적용하면 {room}.")
        });
    }
    if let Some(obstacle) = obstacle {
        page.paragraph(terms::caveat(obstacle, lang));
    }
}
