//! Every format puts results into the same words.

use super::versions::total_cost;
use super::{SizeChange, words as say};
use crate::budget::{Diff, Fit, Readers};
use crate::chk::STR_LIMIT;
use crate::document::Document;
use crate::lang::{Lang, sentences};
use crate::lint::{Diagnostic, Finding, Mark, Report};
use crate::text::{Charset, Doubt, Text};

/// Gives the message with its first place, for a format that lists no places under it.
pub fn message(report: &Report, finding: &Finding) -> String {
    let message = finding.whole_message();
    let Some(first) = finding.marks.first() else { return message };
    say::with_first_place(report.settings.lang, message, place_and_note(report, first))
}

pub fn place_and_note(report: &Report, mark: &Mark) -> String {
    let place = mark.place(report.document(), report.settings.lang);
    match &mark.note {
        Some(note) => format!("{place}: {note}"),
        None => place,
    }
}

/// Words a finding for a place where only one string is in view.
pub fn at_mark(diagnostic: &Diagnostic, mark: &Mark, lang: Lang) -> String {
    let summary = diagnostic.rule.summary(lang);
    match &mark.note {
        Some(note) => format!("{}: {note}.", summary.trim_end_matches('.')),
        None => summary.to_owned(),
    }
}

/// Says what the size alone does not tell.
pub fn caveat(report: &Report) -> Option<String> {
    let lang = report.settings.lang;
    if let Some(padded) = report.budget.in_buffer() {
        return Some(say::nearer_limit(lang, lang.bytes(padded.limit)));
    }
    // The rule `near-limit` tells such a source how much it grows.
    if report.is_held_only_by_str() && report.warns_of_full_str() {
        return None;
    }

    let growth = report.growth_when_saved()?;
    if report.warns_of_full_str() && report.document().origin.check_liftable().is_ok() {
        return Some(sentences([&growth, say::lift_before_editing(lang)]));
    }
    Some(growth)
}

/// Says who can read the text.
pub fn readers(report: &Report) -> String {
    let lang = report.settings.lang;
    if report.document().origin.kind.tries_cp949_first() {
        return say::read_as_cp949(lang).to_owned();
    }
    Readers::of(report.document()).words(lang)
}

pub fn change(change: SizeChange, lang: Lang) -> String {
    match change {
        SizeChange::New => say::new_map(lang).to_owned(),
        SizeChange::Bytes(bytes) => lang.bytes_more(bytes),
    }
}

/// Says whether the drafts fit, and by how much.
pub fn fit_answer(report: &Report, fit: &Fit) -> String {
    let lang = report.settings.lang;
    if fit.limit.is_none() {
        if !report.document().origin.has_limit() {
            return say::draft_fits_compiled(lang).to_owned();
        }
        if !fit.size.fits() {
            return say::draft_fits_strx(lang, lang.bytes(fit.size.over()));
        }
    }

    let limit = fit.limit.unwrap_or(STR_LIMIT);
    if fit.fits() {
        say::draft_fits(lang, lang.amount(fit.size.below(limit)))
    } else {
        say::draft_is_over(lang, lang.amount(fit.size.above(limit)))
    }
}

/// Says what changed the size but no text.
pub fn diff_remarks(old: &Report, new: &Report, diff: &Diff) -> Vec<String> {
    let lang = new.settings.lang;
    let mut remarks = Vec::new();
    if !diff.merged.is_empty() {
        let bytes = lang.bytes_more(-total_cost(old, &diff.merged));
        remarks.push(say::merged(lang, lang.strings(diff.merged.len()), bytes));
    }
    if !diff.split.is_empty() {
        let bytes = lang.bytes_more(total_cost(new, &diff.split));
        remarks.push(say::split(lang, lang.strings(diff.split.len()), bytes));
    }
    remarks
}

/// Writes "STR, CP949 + UTF-8, 812 strings, limit 65,535 bytes".
pub fn headline(document: &Document, lang: Lang) -> String {
    let table = document.origin.table_name();
    let charsets = charsets(document);
    let strings = lang.strings(document.entries().len());
    let limit = if document.origin.has_limit() {
        say::limit(lang, lang.bytes(STR_LIMIT))
    } else {
        say::compiled(lang).to_owned()
    };
    format!("{table}, {charsets}, {strings}, {limit}")
}

/// Writes "CP949 + UTF-8".
fn charsets(document: &Document) -> String {
    let mut labels = Vec::new();
    for charset in [Charset::Cp949, Charset::Utf8, Charset::Legacy] {
        if document.entries().iter().any(|entry| likeliest_charset(&entry.text) == charset) {
            labels.push(document.charset_label(charset).to_uppercase());
        }
    }
    if labels.is_empty() { "ASCII".to_owned() } else { labels.join(" + ") }
}

fn likeliest_charset(text: &Text) -> Charset {
    let is_western = text.doubt == Some(Doubt::MayBeWestern) && text.looks_western();
    if is_western { Charset::Legacy } else { text.charset }
}
