//! `strlint fix` and `import`: each step's bytes, what was removed or left, and how it ended.

use super::Align::{Left, Right};
use super::findings::Findings;
use super::{BAD, BOLD, GOOD, Page, diff, paint};
use crate::budget::{RemasteredOnly, Step, classic};
use crate::chk::TableKind;
use crate::document::whereabouts;
use crate::edited::EditedMap;
use crate::forecast::Forecast;
use crate::lang::{Lang, Num, printable, sentences};
use crate::lint::{Severity, advice};
use crate::report::view::View;
use crate::report::{FixRun, Paths, words as say};
use crate::text::Encoding;
use crate::write::NewMap;

pub fn fix(run: &FixRun, view: &View) -> String {
    let (mut page, map, lang) = (Page::default(), run.map, view.lang);
    let ([before, after], judged) = run.sizes();
    let judged = if judged == Encoding::Stored { "" } else { judged.judged_as(lang) };
    let sizes = sentences([&format!("{} → {}", Num(before.used), lang.bytes(after.used)), judged]);
    page.line(format!(
        "{}: {sizes}, {}",
        paint(BOLD, printable(run.paths.map)),
        map.copy().room(after)
    ));
    Forecast::of(map).inspect(|forecast| page.paragraph(&forecast.words(lang)));
    steps(&mut page, run, lang);
    if !view.quiet && run.new.is_some() {
        let (edited, cost) =
            (&map.edited, |entry| map.edited.budget.projected(Encoding::Stored).cost(entry));
        let mut freed: Vec<_> =
            map.removed().into_iter().map(|(_, it)| (it, -(cost(it) as i64))).collect();
        freed.sort_by_key(|&(entry, bytes)| (bytes, entry.id));
        diff::list(&mut page, say::removed(lang), edited.document(), freed.into_iter(), view);
    }
    edits(&mut page, run, view);
    unconverted(&mut page, map, view);
    if !run.conflicts.is_empty() {
        page.heading(say::skipped(lang, lang.count(run.conflicts.len(), "edit", "개")));
        run.conflicts
            .iter()
            .take(view.rows_or(usize::MAX))
            .for_each(|it| page.list(&it.lines(lang)));
        page.remainder("    ", run.conflicts.len(), view.rows_or(usize::MAX), lang);
    }

    let paths = Paths::beside(run.paths.output.unwrap_or(run.paths.map));
    let findings = Findings::new(map.copy(), run.findings(), paths, view);
    findings.list(&mut page);
    findings.way_out(&mut page);
    page.line("");
    match run.new {
        Some(new) => written(&mut page, run, new, lang),
        None => {
            page.line(paint(BAD.bold(), say::still_over(lang)));
            page.remedy(&run.remedy().0, lang);
        }
    }
    run.cautions().iter().for_each(|(_, words)| page.labelled(Severity::Warning, words, lang));
    page.finish()
}

fn steps(page: &mut Page, run: &FixRun, lang: Lang) {
    let (map, edits) = (run.map, run.map.edits.len());
    if run.paths.edits.is_some() && edits == 0 {
        page.paragraph(say::no_edits(lang));
    }
    let [before, after] =
        [&*map.original, &map.edited].map(|it| it.budget.projected(Encoding::Stored).size.left());
    let edited = (edits > 0).then(|| (say::your_edits(lang), after - before, edits));
    let savings = map.plan().savings.iter().filter(|saving| saving.bytes != 0);
    let savings = savings.map(|it| (it.step.name(lang), it.bytes, it.string_ids.len()));
    let rows: Vec<_> = (edited.into_iter().chain(savings))
        .map(|(name, saved, strings)| {
            [name.to_owned(), format!("{:+}", Num(-saved)), Num(strings).to_string()]
        })
        .collect();
    let bytes = if run.sizes().1 == Encoding::Stored {
        say::bytes(lang)
    } else {
        Encoding::Stored.judged_as(lang)
    };
    if !rows.is_empty() {
        page.table([(say::step(lang), Left), (bytes, Right), (say::strings(lang), Right)], rows);
    } else if run.paths.edits.is_none() {
        page.paragraph(say::saves_nothing(lang));
    }
}

/// Over the limit the costliest come first, and else those that matter most either way.
fn edits(page: &mut Page, FixRun { map, new, .. }: &FixRun, view: &View) {
    let (mut edits, mut title) = (map.costliest_edits(), say::costliest_edits(view.lang));
    if new.is_some() {
        edits.sort_by_key(|&(_, growth)| -growth.abs());
        title = say::changed(view.lang);
    }
    let changes =
        edits.iter().map(|&(old, growth)| (old, [old.as_str(), map.text(old.id)], growth));
    diff::changes(page, title, map.original.document(), changes, view);
}

/// A finding lists the edited ones.
fn unconverted(page: &mut Page, map: &EditedMap, view: &View) {
    let mut unconverted = map.unconverted();
    unconverted.retain(|id, _| !map.edits.contains_key(id));
    if !unconverted.is_empty() {
        page.heading(say::not_converted(view.lang));
        for (&id, reason) in unconverted.iter().take(view.rows()) {
            page.item(
                &whereabouts::of_string(map.original.document(), id, view.lang),
                &reason.words(view.lang),
            );
        }
        page.remainder("    ", unconverted.len(), view.rows(), view.lang);
    }
}

fn written(page: &mut Page, run: &FixRun, new: &NewMap, lang: Lang) {
    let (map, is_str) = (run.map, run.map.table() == Some(TableKind::Str));
    let verdict = match run.paths.output.filter(|_| !run.is_dry) {
        Some(output) => &say::wrote(lang, printable(output)),
        None if is_str => say::would_fit(lang),
        None => say::would_be_strx(lang),
    };
    page.line(paint(GOOD.bold(), verdict));
    run.proofs().iter().for_each(|proof| page.paragraph(proof));
    if !run.passes() {
        page.paragraph(say::fails_lint(lang));
    }
    if new.is_bare {
        page.paragraph(say::is_bare(lang));
    }
    if is_str && map.original.document().origin.table_kind == TableKind::StrX {
        page.paragraph(say::now_str(lang));
    }
    let can_convert = Step::conversion_among(&map.steps).is_none()
        && map.copy().budget.savings_from(Encoding::Stored).iter().any(|it| it.step == Step::Cp949);
    let (origin, reasons) = (&map.original.document().origin, map.readers().remastered_only);
    if is_str && classic::is_ruled_out(origin) {
        page.paragraph(&advice::needs_remastered(origin, lang));
    } else if is_str && !map.is_classic() {
        for reason in reasons {
            page.paragraph(&match reason {
                RemasteredOnly::Version(version) => say::still_remastered(lang, version.0),
                _ => sentences([
                    say::has_utf8(lang),
                    if can_convert { say::cp949_converts(lang) } else { "" },
                ]),
            });
        }
    }
    run.remembered_in
        .iter()
        .for_each(|config| page.paragraph(&say::remembered(lang, printable(config))));
}
