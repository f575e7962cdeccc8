//! The savings plan, with its running total.

use super::page::Align::{Left, Right};
use super::page::{GOOD, Page, paint};
use crate::lang::Num;
use crate::lint::Report;
use crate::words::{findings, reports as say, terms};

pub fn plan(page: &mut Page, report: &Report) {
    let (budget, lang) = (&report.budget, report.settings.lang);
    let (savings, refusal) = (budget.savings(), &report.document().origin.refusal);
    page.heading(say::plan(lang));
    if !savings.is_empty() {
        let mut size = budget.size();
        let rows = savings.iter().map(|saving| {
            let was_over = !size.fits();
            size.used -= saving.bytes as usize;
            let mark =
                (was_over && size.fits()).then(|| paint(GOOD.bold(), say::fits_from_here(lang)));
            [
                terms::step(saving.step, lang).to_owned(),
                Num(saving.bytes).to_string(),
                Num(budget.size().used - size.used).to_string(),
                Num(size.used).to_string(),
                format!("{} {}", terms::gives_up(saving.step, lang), mark.unwrap_or_default()),
            ]
        });
        let columns = [
            (say::step(lang), Left),
            (say::saves(lang), Right),
            (say::running_total(lang), Right),
            (say::size(lang), Right),
            (say::gives_up(lang), Left),
        ];
        page.table(columns, rows);
        let smallest = budget.smallest();
        page.paragraph(&say::after_every_step(
            lang,
            terms::room(smallest, report.fullness(smallest), lang),
        ));
        let steps: Vec<_> = savings.iter().map(|saving| saving.step).collect();
        terms::cautions(&steps, lang).into_iter().for_each(|caution| page.paragraph(caution));
    }
    match refusal {
        Some(refusal) => page.paragraph(&findings::refusal(refusal, lang)),
        None if savings.is_empty() => page.paragraph(say::no_plan(lang)),
        None => {}
    }
}
