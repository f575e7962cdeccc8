//! Results in words and commands, for every format.

use super::command;
use super::command::Paths;
use super::view::Change;
use crate::budget::{Diff, Fit, Readers};
use crate::chk::STR_LIMIT;
use crate::document::{Document, Entry, place};
use crate::lang::{Lang, Num};
use crate::lint::{Advice, Detail, Diagnostic, Finding, Fullness, Mark, Report};
use crate::text::{Encoding, clip};
use crate::words::{findings, reports as say, tbl, terms};

/// What to do, as one way or as several to choose from.
pub struct Help(pub Vec<Way>);

#[derive(Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Way {
    pub text: String,
    /// Kept apart, so that they are never wrapped.
    pub commands: Vec<String>,
}

impl Help {
    pub fn of(report: &Report, diagnostic: &Diagnostic) -> Self {
        Self::with(report, diagnostic, &Paths::beside(&report.name), |_| true)
    }

    /// For a report that says elsewhere why the map cannot be written.
    pub fn without_refusal(report: &Report, diagnostic: &Diagnostic, paths: &Paths) -> Self {
        Self::with(report, diagnostic, paths, |advice| !matches!(advice, Advice::Refused))
    }

    fn with(
        report: &Report,
        diagnostic: &Diagnostic,
        paths: &Paths,
        is_wanted: fn(&&Advice) -> bool,
    ) -> Self {
        let (document, lang, finding) =
            (report.document(), report.settings.lang, &diagnostic.finding);
        let opening = findings::sentences([
            diagnostic.mend_first.map(|damage| findings::mend_first(damage, lang)),
            findings::help(&finding.message, document, lang),
        ]);
        let remedy = finding.remedy.iter().filter(is_wanted);
        Self::of_remedy(opening, remedy, document, paths, lang)
    }

    pub fn of_remedy<'a>(
        opening: String,
        remedy: impl Iterator<Item = &'a Advice>,
        document: &Document,
        paths: &Paths,
        lang: Lang,
    ) -> Self {
        let (mut ways, mut way) = (Vec::new(), Way { text: opening, commands: Vec::new() });
        for advice in remedy {
            if advice.is_alternative() && !way.text.is_empty() {
                ways.push(std::mem::take(&mut way));
            }
            let so_far = Some(way.text).filter(|text| !text.is_empty());
            way.text = findings::sentences([so_far, findings::advice(advice, document, lang)]);
            way.commands.extend(command::of(advice, document, paths));
        }
        ways.push(way);
        Self(ways)
    }

    /// All the words and then all the commands, so that a `fix` command ends the line.
    pub fn in_one_line(&self) -> String {
        let text = findings::sentences(self.0.iter().map(|way| Some(way.text.clone())));
        self.0
            .iter()
            .flat_map(|way| &way.commands)
            .fold(text, |line, command| format!("{line} → {command}"))
    }
}

/// The `strlint fix` command among a remedy's advice.
pub fn fix_command(remedy: &[Advice], document: &Document, paths: &Paths) -> Option<String> {
    let fix = remedy.iter().find(|advice| matches!(advice, Advice::Fix { .. }))?;
    command::of(fix, document, paths).pop()
}

/// The message with its first place, for a format that lists no places under it.
pub fn message(report: &Report, finding: &Finding) -> String {
    let lang = report.settings.lang;
    let message = findings::message(finding, report.document(), lang);
    let Some(first) = finding.marks.first() else { return message };
    findings::with_first_place(lang, message, place_and_note(report, first))
}

pub fn place_and_note(report: &Report, mark: &Mark) -> String {
    let place = place::of_string(report.document(), mark.id, report.settings.lang);
    note(report, mark).iter().fold(place, |place, note| format!("{place}: {note}"))
}

/// What says more about a mark than the start of its text does.
pub fn note(report: &Report, mark: &Mark) -> Option<String> {
    const BYTES_BEFORE: usize = 12;
    const COLUMNS: usize = 28;
    let (document, lang) = (report.document(), report.settings.lang);
    match mark.detail? {
        detail @ Detail::NotInCp949(_) => findings::label(detail, lang),
        Detail::TwoReadings => {
            let from = mark.range.start.saturating_sub(BYTES_BEFORE);
            let readings = document.entry(mark.id)?.text.both_readings();
            let [cp949, utf8] =
                readings.map(|text| clip::head(text.get(from..).unwrap_or(&text), COLUMNS));
            Some(findings::both_readings(lang, cp949, utf8))
        }
        _ => None,
    }
}

/// What the size alone does not tell.
pub fn caveat(report: &Report) -> Option<String> {
    let (budget, lang) = (&report.budget, report.settings.lang);
    let unshared = || Some(say::grows_unshared(lang, lang.bytes(budget.overflow_when_unshared()?)));
    budget
        .in_buffer()
        .map(|padded| tbl::nearer_limit(lang, lang.bytes(padded.limit)))
        .or_else(unshared)
}

/// Who can read the text.
pub fn readers(report: &Report) -> String {
    match (report.document(), report.settings.lang) {
        (document, lang) if document.origin.is_tbl() => tbl::read_as_cp949(lang).to_owned(),
        (document, lang) => terms::readers(&Readers::of(document), lang),
    }
}

/// "2,110 syllables left" and "61,315 / 65,535 bytes, 93%".
pub fn room_and_size(report: &Report) -> [String; 2] {
    let (size, lang) = (report.budget.size(), report.settings.lang);
    let fullness = report.fullness(size);
    let figures = match fullness {
        Fullness::Unlimited => say::compiled_text(lang, lang.bytes(size.used)),
        _ => say::share_of_limit(lang, Num(size.used), Num(STR_LIMIT), size.percent()),
    };
    let figures = match report.budget.encoding {
        Encoding::Stored => figures,
        encoding => format!("{figures} {}", terms::judged_as(encoding, lang)),
    };
    let tightest = report.budget.tightest();
    [terms::room(tightest, report.fullness(tightest), lang), figures]
}

pub fn change(change: Change, lang: Lang) -> String {
    match change {
        Change::New => say::new_map(lang).to_owned(),
        Change::Bytes(bytes) => lang.bytes_more(bytes),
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

/// What changed the size but no text.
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
