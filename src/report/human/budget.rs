//! `--budget` shows where the bytes go, by kind of use, by trigger and by string, and what to cut.

use super::Align::{Left, Right, Text};
use super::Page;
use super::style::{BOLD, DIM, GOOD, paint};
use crate::advice::Action;
use crate::budget::{Step, TriggerCost};
use crate::document::{Document, Entry, whereabouts};
use crate::lang::{Lang, Num, printable};
use crate::lint::Report;
use crate::report::{Ranking, View, next_step, words as say};
use crate::text::{Encoding, clip};
use crate::verdict::Verdict;

/// Beside a next step the tables are short, so that the whole report stays on one screen.
const ROWS_BESIDE_NEXT_STEP: usize = 3;

/// The breakdown and the plan are those of the fullest release, if the map has one.
pub fn tables(page: &mut Page, verdict: &Verdict, view: &View) {
    let lang = verdict.report().settings.lang;
    let has_next_step = verdict.next_step().is_some();
    let rows = if has_next_step { view.rows_or(ROWS_BESIDE_NEXT_STEP) } else { view.rows() };

    page.heading(with_release(say::breakdown(lang), verdict));
    breakdown(page, verdict.fullest_report(), if has_next_step { rows } else { usize::MAX });

    let ranking = Ranking::of(verdict);
    triggers(page, &ranking, rows);
    strings(page, &ranking, rows);
    let remark = ranking.remark(lang);
    if !remark.is_empty() {
        page.paragraph(&remark);
    }

    plan(page, verdict);
}

fn with_release(title: &str, verdict: &Verdict) -> String {
    match verdict.fullest_release() {
        Some(release) => format!("{title}: {}", printable(&release.order.output)),
        None => title.to_owned(),
    }
}

fn ranking_heading(page: &mut Page, title: &str, all: usize, shown: usize, lang: Lang) {
    let part =
        if all > shown { paint(DIM, say::first_of(lang, shown, Num(all))) } else { String::new() };
    page.line(format!("\n{} {part}", paint(BOLD, title)));
}

/// If there are too many kinds for `most_rows`, the last row sums up the smaller ones.
fn breakdown(page: &mut Page, report: &Report, most_rows: usize) {
    let lang = report.settings.lang;
    let shares = report.budget.breakdown();
    let own_rows = if shares.len() > most_rows { most_rows - 1 } else { shares.len() };
    let (largest, rest) = shares.split_at(own_rows);
    let row = |name: &str, bytes: usize| {
        let percent = 100.0 * bytes as f64 / report.used().max(1) as f64;
        [Num(bytes).to_string(), format!("{percent:.1}%"), name.to_owned()]
    };

    let mut rows: Vec<_> = largest.iter().map(|it| row(it.category.name(lang), it.bytes)).collect();
    if !rest.is_empty() {
        let bytes = rest.iter().map(|share| share.bytes).sum();
        rows.push(row(&say::other_kinds(lang, rest.len()), bytes));
    }
    page.table([("", Right), ("", Right), ("", Left)], rows);
}

fn triggers(page: &mut Page, ranking: &Ranking, shown: usize) {
    const OWNER_COLUMNS: usize = 16;
    let costs = ranking.triggers();
    if costs.is_empty() {
        return;
    }
    let lang = ranking.counted.settings.lang;
    ranking_heading(page, say::costliest_triggers(lang), costs.len(), shown, lang);

    let columns = [
        (say::bytes(lang), Right),
        (say::strings(lang), Right),
        (say::number(lang), Left),
        (say::owners(lang), Left),
        (say::trigger_title(lang), Text),
    ];
    let rows = costs.iter().take(shown).map(|cost| {
        [
            Num(cost.bytes).to_string(),
            Num(cost.ids.len()).to_string(),
            whereabouts::trigger_number(cost.trigger, lang),
            clip::head(&whereabouts::owners(ranking.source, cost.trigger, lang), OWNER_COLUMNS),
            comment_or_first_text(ranking.source, cost),
        ]
    });
    page.table(columns, rows);
}

fn comment_or_first_text(document: &Document, cost: &TriggerCost) -> String {
    if let Some(comment) = whereabouts::title(document, cost.trigger) {
        return comment.to_owned();
    }
    match cost.ids.first() {
        Some(&id) => format!("\"{}\"", clip::unpadded(document.text(id))),
        None => String::new(),
    }
}

/// A copy's strings have one size. A map's also have the size that they would have as UTF-8.
fn strings(page: &mut Page, ranking: &Ranking, shown: usize) {
    let ranked = ranking.strings();
    if ranked.is_empty() {
        return;
    }
    let report = ranking.counted;
    let lang = report.settings.lang;
    ranking_heading(page, say::costliest_strings(lang), ranked.len(), shown, lang);

    let id = (say::id(lang), Right);
    let used_by = (say::used_by(lang), Left);
    let text = (say::text(lang), Text);
    if report.is_copy {
        let rows = ranked.iter().take(shown).map(|entry| {
            [
                entry.id.to_string(),
                size_in(report.budget.encoding, entry),
                whereabouts::used_by(report.document(), entry, lang),
                entry.as_str().to_owned(),
            ]
        });
        page.table([id, (say::bytes(lang), Right), used_by, text], rows);
    } else {
        let rows = ranked.iter().take(shown).map(|entry| {
            [
                entry.id.to_string(),
                size_in(Encoding::Stored, entry),
                size_in(Encoding::Utf8, entry),
                whereabouts::used_by(report.document(), entry, lang),
                entry.as_str().to_owned(),
            ]
        });
        page.table([id, (say::stored(lang), Right), ("UTF-8", Right), used_by, text], rows);
    }
}

/// A string that the encoding cannot hold stays as it is stored.
fn size_in(encoding: Encoding, entry: &Entry) -> String {
    Num(entry.len_in(encoding).unwrap_or(entry.stored_len())).to_string()
}

fn plan(page: &mut Page, verdict: &Verdict) {
    let report = verdict.fullest_report();
    let lang = report.settings.lang;
    let savings = report.budget.savings();
    let refusal = report.own_refusal();
    let action = verdict.next_step().map(|step| &step.action);
    // These steps say by themselves what is left to do, and why strlint writes no copy.
    let is_said_below = matches!(action, Some(Action::CutByHand { .. } | Action::Restore));

    if verdict.is_roomy() {
        page.line("");
        match savings.iter().map(|saving| saving.bytes as usize).sum() {
            0 => page.line(say::nothing_has_to_go(lang)),
            bytes => page.line(say::roomy(lang, lang.bytes(bytes))),
        }
    } else if !savings.is_empty() {
        page.heading(with_release(say::plan(lang), verdict));
        steps(page, report);
        // A next step says where its own steps lead.
        if action.is_none() {
            after_every_step(page, report);
        }
    } else if !is_said_below {
        page.heading(with_release(say::plan(lang), verdict));
        if refusal.is_none() {
            page.paragraph(say::no_plan(lang));
        }
    }

    if !is_said_below && let Some(refusal) = &refusal {
        page.paragraph(&next_step::refusal(refusal, lang));
    }
}

/// Each row has the size that is left after its step, and the first that fits is marked.
fn steps(page: &mut Page, report: &Report) {
    let lang = report.settings.lang;
    let mut size = report.budget.size();
    let mut rows = Vec::new();
    for saving in report.budget.savings() {
        let was_over = !size.fits();
        size.used -= saving.bytes as usize;
        let mut gives_up = saving.step.gives_up(&report.document().origin, lang).to_owned();
        if was_over && size.fits() {
            gives_up += &format!(" {}", paint(GOOD.bold(), say::fits_from_here(lang)));
        }
        let name = saving.step.name(lang).to_owned();
        rows.push([name, Num(saving.bytes).to_string(), Num(size.used).to_string(), gives_up]);
    }

    let columns = [
        (say::step(lang), Left),
        (say::saves(lang), Right),
        (say::size(lang), Right),
        (say::gives_up(lang), Left),
    ];
    page.table(columns, rows);
}

fn after_every_step(page: &mut Page, report: &Report) {
    let lang = report.settings.lang;
    let steps: Vec<_> = report.budget.savings().iter().map(|saving| saving.step).collect();
    let size = report.budget.plan(&steps).size();
    let room = report.settings.fullness(size, &report.document().origin).room(size, lang);
    page.paragraph(&say::after_every_step(lang, room));
    for caution in Step::cautions(&steps, lang) {
        page.paragraph(caution);
    }
}
