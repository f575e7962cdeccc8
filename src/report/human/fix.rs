//! `strlint fix` and `import`: each step's bytes, what was removed or left, and how it ended.

use super::Align::{Left, Right};
use super::findings::Findings;
use super::page::{ITEM_INDENT, Page};
use super::style::{BAD, BOLD, GOOD, paint};
use super::{diff, lint};
use crate::budget::{RemasteredOnly, classic};
use crate::chk::TableKind;
use crate::document::whereabouts;
use crate::edited::EditedMap;
use crate::edits::Conflict;
use crate::forecast::Forecast;
use crate::lang::{Lang, Num, printable, sentences};
use crate::lint::{Refusal, Severity, Target};
use crate::report::fix_run::BeforeAndAfter;
use crate::report::{FixRun, View, next_step, words as say};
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
    let map = run.map();
    let lang = view.lang;

    let mut page = Page::default();
    page.line(first_line(run, lang));
    if let Some(forecast) = Forecast::of(map)
        && let Some(words) = forecast.words_unless_shortening(lang)
    {
        page.paragraph(&words);
    }
    steps(&mut page, run, lang);
    if !view.quiet && run.new.is_some() {
        diff::strings(&mut page, say::removed(lang), map.edited.document(), &run.removed(), view);
    }
    edits(&mut page, run, view);
    unconverted(&mut page, map, view);
    let conflicts = &run.release.conflicts;
    if !conflicts.is_empty() {
        page.heading(skipped(conflicts, lang));
        list_conflicts(&mut page, conflicts, view.rows_or(usize::MAX), lang);
    }
    Findings::new(verdict, run.findings(), view).list(&mut page);

    page.line("");
    match run.new {
        Some(_) if run.is_held_back => page.paragraph(&paint(BAD.bold(), say::held_back(lang))),
        Some(new) => written(&mut page, run, new, lang),
        None => page.line(paint(BAD.bold(), say::still_over(lang))),
    }
    for (_, words) in run.cautions() {
        page.labelled(Severity::Warning, &words, lang);
    }
    if let Some(step) = verdict.next_step() {
        page.heading(say::what_to_do(lang));
        page.help(&next_step::help_with_choice(step, run.site));
    }
    page.finish()
}

/// Writes "story.scx: 66,010 → 61,315 bytes, 2,110 syllables left".
fn first_line(run: &FixRun, lang: Lang) -> String {
    let map = run.map();
    let BeforeAndAfter { before, after } = run.sizes();
    let mut sizes = format!("{} → {}", Num(before.used), lang.bytes(after.used));
    if run.encoding() != Encoding::Stored {
        sizes += &format!(" {}", run.encoding().judged_as(lang));
    }
    let room =
        if map.recipe.lifts_limit { say::lifted(lang).to_owned() } else { map.copy().room(after) };
    format!("{}: {sizes}, {room}", paint(BOLD, printable(&run.site.map)))
}

/// Shows the bytes that the edits and each step have saved.
fn steps(page: &mut Page, run: &FixRun, lang: Lang) {
    let map = run.map();
    let has_text_file = run.release.order.text.is_some();
    if has_text_file && map.edits.is_empty() {
        page.paragraph(say::no_edits(lang));
    }

    let mut rows = Vec::new();
    if !map.edits.is_empty() {
        rows.push(step_row(say::your_edits(lang), run.saved_by_edits(), map.edits.len()));
    }
    for saving in map.plan().savings.iter().filter(|saving| saving.bytes != 0) {
        rows.push(step_row(saving.step.name(lang), saving.bytes, saving.string_ids.len()));
    }
    if rows.is_empty() {
        if !has_text_file && !map.recipe.lifts_limit {
            page.paragraph(say::saves_nothing(lang));
        }
        return;
    }

    // The rows count stored bytes, which the column must say if the first line counts others.
    let bytes = if run.encoding() == Encoding::Stored {
        say::bytes(lang)
    } else {
        Encoding::Stored.judged_as(lang)
    };
    page.table([(say::step(lang), Left), (bytes, Right), (say::strings(lang), Right)], rows);
}

fn step_row(name: &str, saved: i64, strings: usize) -> [String; 3] {
    [name.to_owned(), format!("{:+}", Num(-saved)), Num(strings).to_string()]
}

/// Over the limit the costliest edits come first, and otherwise those that change the size most.
fn edits(page: &mut Page, run: &FixRun, view: &View) {
    let mut edits = run.edits();
    let title = if run.new.is_some() {
        edits.sort_by_key(|edit| -edit.bytes.abs());
        say::changed(view.lang)
    } else {
        say::costliest_edits(view.lang)
    };
    diff::changes(page, title, run.map().original.document(), &edits, view);
}

/// Lists the strings that keep their encoding, but for the edited ones, which a finding lists.
fn unconverted(page: &mut Page, map: &EditedMap, view: &View) {
    let mut unconverted = map.unconverted();
    unconverted.retain(|id, _| !map.edits.contains_key(id));
    if unconverted.is_empty() {
        return;
    }

    let lang = view.lang;
    page.heading(say::not_converted(lang));
    for (&id, reason) in unconverted.iter().take(view.rows()) {
        page.item(&whereabouts::of_string(map.original.document(), id, lang), &reason.words(lang));
    }
    page.remainder(ITEM_INDENT, unconverted.len(), view.rows(), lang);
}

pub fn skipped(conflicts: &[Conflict], lang: Lang) -> String {
    say::skipped(lang, lang.edits(conflicts.len()))
}

pub fn list_conflicts(page: &mut Page, conflicts: &[Conflict], shown: usize, lang: Lang) {
    for conflict in conflicts.iter().take(shown) {
        page.list(&conflict.lines(lang));
    }
    page.remainder(ITEM_INDENT, conflicts.len(), shown, lang);
}

/// Says that the copy is written, or would be, and what is known of it.
fn written(page: &mut Page, run: &FixRun, new: &NewMap, lang: Lang) {
    let map = run.map();
    let is_str = map.table() == Some(TableKind::Str);
    let headline = if !run.is_dry
        && let Some(output) = run.output
    {
        &say::wrote(lang, printable(output))
    } else if is_str {
        say::would_fit(lang)
    } else {
        say::would_be_strx(lang)
    };
    page.line(paint(GOOD.bold(), headline));

    for proof in run.proofs() {
        page.paragraph(&proof);
    }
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
        let ignore = next_step::ignore(&run.release.order, run.site, lang);
        page.paragraph(&sentences([remembered, ignore]));
    }
}

/// Says what keeps a copy with STR from 1.16.1, if anything does.
fn who_can_play(page: &mut Page, map: &EditedMap, lang: Lang) {
    let origin = &map.original.document().origin;
    if classic::is_ruled_out(origin) {
        page.paragraph(&next_step::needs_remastered(origin, lang));
        return;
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
