//! `strlint fix` and `import`: each step's bytes, what was removed or left, and how it ended.

use super::page::Align::{Left, Right};
use super::page::{BAD, BOLD, GOOD, Page, paint};
use super::strings;
use crate::budget::{RemasteredOnly, Step};
use crate::chk::TableKind;
use crate::document::place;
use crate::lang::{Lang, Num};
use crate::lint::{Fullness, Severity};
use crate::report::fix_run::FixRun;
use crate::report::prose::Help;
use crate::report::view::View;
use crate::text::notation;
use crate::words::{reports as say, terms};
use crate::write::{Fix, NewMap};

pub fn fix(run: &FixRun, view: &View) -> String {
    let (mut page, fix, lang) = (Page::default(), run.fix, view.lang);
    let (name, after) = (paint(BOLD, notation::printable(run.paths.map)), fix.plan.size());
    let room = terms::room(after, if after.fits() { Fullness::Fits } else { Fullness::Over }, lang);
    page.line(format!(
        "{name}: {} → {}, {room}",
        Num(fix.before.size().used),
        lang.bytes(after.used)
    ));
    steps(&mut page, run, lang);
    if !view.quiet && fix.outcome.is_ok() {
        let removed = fix.edited.by_cost(fix.removed().into_iter().map(|(_, entry)| entry));
        let freed = removed.into_iter().map(|entry| (entry, -(fix.edited.cost(entry) as i64)));
        strings::list(&mut page, say::removed(lang), &fix.edited.document, freed, view);
    }
    edits(&mut page, fix, view);
    unconverted(&mut page, fix, view);
    page.line("");
    match &fix.outcome {
        Ok(new) => written(&mut page, run, new, lang),
        Err(remedy) => {
            page.line(paint(BAD.bold(), say::still_over(lang, lang.bytes(after.over()))));
            let help = Help::of_remedy(
                String::new(),
                remedy.iter(),
                &fix.before.document,
                &run.paths,
                lang,
            );
            page.remedy(&help, lang);
        }
    }
    page.finish()
}

fn steps(page: &mut Page, run: &FixRun, lang: Lang) {
    let (fix, edits) = (run.fix, run.fix.promise.new_texts.len());
    if run.paths.edits.is_some() && edits == 0 {
        page.paragraph(say::no_edits(lang));
    }
    let edited = (edits > 0).then(|| {
        (say::your_edits(lang), fix.edited.size().left() - fix.before.size().left(), edits)
    });
    let savings = fix.plan.savings.iter().filter(|saving| saving.bytes != 0);
    let savings = savings.map(|it| (terms::step(it.step, lang), it.bytes, it.string_ids.len()));
    let rows: Vec<_> = (edited.into_iter().chain(savings))
        .map(|(name, saved, strings)| {
            [name.to_owned(), format!("{:+}", Num(-saved)), Num(strings).to_string()]
        })
        .collect();
    if !rows.is_empty() {
        page.table(
            [(say::step(lang), Left), (say::bytes(lang), Right), (say::strings(lang), Right)],
            rows,
        );
    } else if run.paths.edits.is_none() {
        page.paragraph(say::saves_nothing(lang));
    }
}

/// Over the limit the costliest come first, and else those that matter most either way.
fn edits(page: &mut Page, fix: &Fix, view: &View) {
    let (mut edits, mut title) = (fix.edits(), say::costliest_edits(view.lang));
    if fix.outcome.is_ok() {
        edits.sort_by_key(|edit| -edit.delta.abs());
        title = say::changed(view.lang);
    }
    let changes =
        edits.iter().map(|edit| (edit.old, [edit.old.as_str(), edit.new_text], edit.delta));
    strings::changes(page, title, &fix.before.document, changes, view);
}

fn unconverted(page: &mut Page, fix: &Fix, view: &View) {
    if fix.unconverted.is_empty() {
        return;
    }
    page.heading(say::not_converted(view.lang));
    for (&id, &reason) in fix.unconverted.iter().take(view.rows()) {
        page.item(
            &place::of_string(&fix.before.document, id, view.lang),
            &terms::unconverted(reason, view.lang),
        );
    }
    page.remainder("    ", fix.unconverted.len(), view.rows(), view.lang);
}

fn written(page: &mut Page, run: &FixRun, new: &NewMap, lang: Lang) {
    let (table, readers) = (new.table, &new.readers);
    let (fix, origin) = (run.fix, &run.fix.before.document.origin);
    let verdict = match run.paths.output.filter(|_| !run.is_dry) {
        Some(output) => say::wrote(lang, notation::printable(output)),
        None if table == TableKind::StrX => say::would_be_strx(lang).to_owned(),
        None => say::would_fit(lang).to_owned(),
    };
    page.line(paint(GOOD.bold(), verdict));
    run.proofs(lang).iter().for_each(|proof| page.paragraph(proof));
    if new.is_bare {
        page.paragraph(say::is_bare(lang));
    }
    if (origin.table_kind, table) == (TableKind::StrX, TableKind::Str) {
        page.paragraph(say::now_str(lang));
    }
    for reason in readers.remastered_only.iter().filter(|_| table == TableKind::Str) {
        page.paragraph(&match reason {
            RemasteredOnly::Version(version) => say::still_remastered(lang, version.0),
            _ if Step::conversion_among(&fix.steps).is_some() => say::has_utf8(lang).to_owned(),
            _ => format!("{} {}", say::has_utf8(lang), say::cp949_converts(lang)),
        });
    }
    for (_, warning) in run.warnings(lang) {
        page.labelled(Severity::Warning, &warning, lang);
    }
}
