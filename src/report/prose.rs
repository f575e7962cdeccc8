//! Every format puts results into the same words.

use super::{SizeChange, words as say};
use crate::budget::{Diff, Fit, Readers};
use crate::chk::STR_LIMIT;
use crate::document::{Document, Entry};
use crate::lang::{Lang, Num, printable, sentences};
use crate::lint::{Diagnostic, Finding, Fullness, Mark, Measured, Order, Report};
use crate::text::{Charset, Doubt, Encoding, Text};

/// Gives the message with its first place, for a format that lists no places under it.
pub fn message(report: &Report, finding: &Finding) -> String {
    let lang = report.settings.lang;
    let message = finding.whole_message();
    let Some(first) = finding.marks.first() else { return message };
    say::with_first_place(lang, message, place_and_note(report, first))
}

pub fn place_and_note(report: &Report, mark: &Mark) -> String {
    let place = mark.place(report.document(), report.settings.lang);
    mark.note.iter().fold(place, |place, note| format!("{place}: {note}"))
}

/// Words a finding for a place where only one string is in view.
pub fn at_mark(diagnostic: &Diagnostic, mark: &Mark, lang: Lang) -> String {
    let summary = diagnostic.rule.summary(lang);
    mark.note
        .as_ref()
        .map_or(summary.to_owned(), |note| format!("{}: {note}.", summary.trim_end_matches('.')))
}

/// Says what the size alone does not tell.
pub fn caveat(report: &Report) -> Option<String> {
    let (budget, lang) = (&report.budget, report.settings.lang);
    if let Some(padded) = budget.in_buffer() {
        return Some(say::nearer_limit(lang, lang.bytes(padded.limit)));
    }
    // The rule `near-limit` says this of a source.
    if report.is_held_only_by_str() && report.warns_of_full_str() {
        return None;
    }
    let growth = report.growth_when_saved()?;
    let can_lift = report.warns_of_full_str() && report.document().origin.check_liftable().is_ok();
    Some(if can_lift { sentences([&growth, say::lift_before_editing(lang)]) } else { growth })
}

/// Says who can read the text.
pub fn readers(report: &Report) -> String {
    match (report.document(), report.settings.lang) {
        (document, lang) if document.origin.kind.tries_cp949_first() => {
            say::read_as_cp949(lang).to_owned()
        }
        (document, lang) => Readers::of(document).words(lang),
    }
}

/// Writes "2,110 syllables left" and "61,315 / 65,535 bytes, 93%". A map that has releases is
/// summed up by the fullest, or by its own STR if that is fuller.
pub fn room_and_size(report: &Report) -> [String; 2] {
    room_and_size_by(report, report.tightest_release())
}

/// Sums the map up by this release, or by itself if there is none.
pub fn room_and_size_by(report: &Report, release: Option<(&Order, Measured)>) -> [String; 2] {
    let lang = report.settings.lang;
    if let Some(refused) = report.releases.iter().find(|it| it.measured.is_err()) {
        return [say::cannot_be_made(lang).to_owned(), printable(&refused.order.output)];
    }
    let Some((order, measured)) = release else {
        return own_room_and_size(report);
    };
    let [room, size] = room_and_size_of(measured, lang);
    [room, format!("{}: {size}", printable(&order.output))]
}

pub fn own_room_and_size(report: &Report) -> [String; 2] {
    let [_, size] = room_and_size_of(report.measured(), report.settings.lang);
    [report.room(report.tightest()), size]
}

pub fn room_and_size_of(
    Measured { size, fullness, encoding, .. }: Measured,
    lang: Lang,
) -> [String; 2] {
    let figures = match fullness {
        Fullness::Unlimited => say::compiled_text(lang, lang.bytes(size.used)),
        Fullness::Strx | Fullness::Source => lang.bytes(size.used),
        _ => say::share_of_limit(lang, Num(size.used), Num(STR_LIMIT), size.percent()),
    };
    let figures = match encoding {
        Encoding::Stored => figures,
        encoding => format!("{figures} {}", encoding.judged_as(lang)),
    };
    [fullness.room(size, lang), figures]
}

pub fn change(change: SizeChange, lang: Lang) -> String {
    match change {
        SizeChange::New => say::new_map(lang).to_owned(),
        SizeChange::Bytes(bytes) => lang.bytes_more(bytes),
    }
}

pub fn fit_answer(report: &Report, fit: &Fit) -> String {
    let (limit, lang) = (fit.limit.unwrap_or(STR_LIMIT), report.settings.lang);
    match fit.limit {
        None if !report.document().origin.has_limit() => say::draft_fits_compiled(lang).to_owned(),
        None if !fit.size.fits() => say::draft_fits_strx(lang, lang.bytes(fit.size.over())),
        _ if fit.fits() => say::draft_fits(lang, lang.amount(fit.size.below(limit))),
        _ => say::draft_is_over(lang, lang.amount(fit.size.above(limit))),
    }
}

/// Says what changed the size but no text.
pub fn diff_remarks(old: &Report, new: &Report, diff: &Diff) -> Vec<String> {
    let lang = new.settings.lang;
    let figures = |side: &Report, entries: &[&Entry], sign: i64| {
        let bytes: usize = entries.iter().map(|entry| side.budget.cost(entry)).sum();
        (!entries.is_empty())
            .then(|| (lang.strings(entries.len()), lang.bytes_more(sign * bytes as i64)))
    };
    let merged =
        figures(old, &diff.merged, -1).map(|(count, bytes)| say::merged(lang, count, bytes));
    let split = figures(new, &diff.split, 1).map(|(count, bytes)| say::split(lang, count, bytes));
    merged.into_iter().chain(split).collect()
}

/// Writes "STR, CP949 + UTF-8, 812 strings, limit 65,535 bytes".
pub fn headline(document: &Document, lang: Lang) -> String {
    let is_western = |text: &Text| text.doubt == Some(Doubt::MayBeWestern) && text.looks_western();
    let charset_of = |text: &Text| if is_western(text) { Charset::Legacy } else { text.charset };
    let present = [Charset::Cp949, Charset::Utf8, Charset::Legacy]
        .into_iter()
        .filter(|&charset| document.entries().iter().any(|it| charset_of(&it.text) == charset));
    let labels: Vec<_> = present.map(|it| document.charset_label(it).to_uppercase()).collect();
    let charsets = if labels.is_empty() { "ASCII".to_owned() } else { labels.join(" + ") };
    let (kind, strings) = (document.origin.table_name(), lang.strings(document.entries().len()));
    let limit = match lang.bytes(STR_LIMIT) {
        limit if document.origin.has_limit() => tr!(lang, "limit {limit}", "한도 {limit}"),
        _ => tr!(lang, "compiled", "컴파일된 맵"),
    };
    format!("{kind}, {charsets}, {strings}, {limit}")
}
