//! `strlint fix` and `import`: each step's bytes, what was removed or left, and how it ended.

use super::Align::{Left, Right};
use super::findings::Findings;
use super::{BAD, BOLD, GOOD, Page, diff, lint, paint};
use crate::budget::{RemasteredOnly, classic};
use crate::chk::TableKind;
use crate::document::whereabouts;
use crate::edited::EditedMap;
use crate::forecast::Forecast;
use crate::lang::{Lang, Num, printable, sentences};
use crate::lint::{Refusal, Severity, Target};
use crate::report::view::View;
use crate::report::{FixRun, next_step, words as say};
use crate::text::Encoding;
use crate::verdict::Verdict;
use crate::write::NewMap;

/// Says why the copy was refused, with the next step if strlint has one for that.
pub fn refused(refusal: &Refusal, verdict: &Verdict, lang: Lang) -> String {
    let Some(step) = verdict.next_step() else {
        return lint::error(&refusal.file, &refusal.error, lang);
    };
    let help = next_step::help_with_choice(step, &verdict.site);
    lint::error_with_help(&refusal.file, &refusal.error, &help, lang)
}

pub fn fix(run: &FixRun, verdict: &Verdict, view: &View) -> String {
    let (mut page, map, lang) = (Page::default(), run.map(), view.lang);
    let ([before, after], judged) = run.sizes();
    let judged = if judged == Encoding::Stored { "" } else { judged.judged_as(lang) };
    let sizes = sentences([&format!("{} → {}", Num(before.used), lang.bytes(after.used)), judged]);
    let room =
        if map.recipe.lifts_limit { say::lifted(lang).to_owned() } else { map.copy().room(after) };
    page.line(format!("{}: {sizes}, {room}", paint(BOLD, printable(&run.site.map))));
    if let Some(words) =
        Forecast::of(map).and_then(|forecast| forecast.words_unless_shortening(lang))
    {
        page.paragraph(&words);
    }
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
    let conflicts = &run.release.conflicts;
    if !conflicts.is_empty() {
        let shown = view.rows_or(usize::MAX);
        page.heading(say::skipped(lang, lang.count(conflicts.len(), "edit", "개")));
        conflicts.iter().take(shown).for_each(|it| page.list(&it.lines(lang)));
        page.remainder("    ", conflicts.len(), shown, lang);
    }

    Findings::new(verdict, run.findings(), view).list(&mut page);
    page.line("");
    match run.new {
        Some(_) if run.is_held_back => page.paragraph(&paint(BAD.bold(), say::held_back(lang))),
        Some(new) => written(&mut page, run, new, lang),
        None => page.line(paint(BAD.bold(), say::still_over(lang))),
    }
    run.cautions().iter().for_each(|(_, words)| page.labelled(Severity::Warning, words, lang));
    if let Some(step) = verdict.next_step() {
        page.heading(say::what_to_do(lang));
        page.ways("  ", &next_step::help_with_choice(step, run.site));
    }
    page.finish()
}

fn steps(page: &mut Page, run: &FixRun, lang: Lang) {
    let (map, edits) = (run.map(), run.map().edits.len());
    if run.release.order.text.is_some() && edits == 0 {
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
    } else if run.release.order.text.is_none() && !map.recipe.lifts_limit {
        page.paragraph(say::saves_nothing(lang));
    }
}

/// Over the limit the costliest come first, and else those that matter most either way.
fn edits(page: &mut Page, run: &FixRun, view: &View) {
    let map = run.map();
    let (mut edits, mut title) = (map.costliest_edits(), say::costliest_edits(view.lang));
    if run.new.is_some() {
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
    let (map, is_str) = (run.map(), run.map().table() == Some(TableKind::Str));
    let verdict = match run.output.filter(|_| !run.is_dry) {
        Some(output) => &say::wrote(lang, printable(output)),
        None if is_str => say::would_fit(lang),
        None => say::would_be_strx(lang),
    };
    page.line(paint(GOOD.bold(), verdict));
    run.proofs().iter().for_each(|proof| page.paragraph(proof));
    if !run.release.passes() {
        page.paragraph(say::fails_lint(lang));
    }
    if new.is_bare {
        page.paragraph(say::is_bare(lang));
    }
    if is_str && map.original.document().origin.has_strx() {
        page.paragraph(say::now_str(lang));
    }
    // A maker who has chosen Remastered need not hear of 1.16.1.
    if is_str && map.original.settings.target == Target::Str {
        who_can_play(page, map, lang);
    }
    if let Some(config) = run.remembered_in {
        let remembered = say::remembered(lang, printable(config));
        page.paragraph(&sentences([
            remembered,
            next_step::ignore(&run.release.order, run.site, lang),
        ]));
    }
}

fn who_can_play(page: &mut Page, map: &EditedMap, lang: Lang) {
    let origin = &map.original.document().origin;
    if classic::is_ruled_out(origin) {
        return page.paragraph(&next_step::needs_remastered(origin, lang));
    }
    let mut words = Vec::new();
    for reason in map.readers().remastered_only {
        words.push(match reason {
            RemasteredOnly::Version(version) => say::still_remastered(lang, version.0),
            _ => say::has_utf8(lang).to_owned(),
        });
    }
    if words.is_empty() {
        return;
    }
    let is_utf8_wanted = map.recipe.encoding == Encoding::Utf8;
    let is_convertible = classic::text_that_stays_utf8(map.copy().document()).next().is_none();
    if !is_utf8_wanted && is_convertible && !classic::lacks_sections(origin) {
        words.push(say::classic_mends(lang).to_owned());
    }
    page.paragraph(&sentences(words));
}
