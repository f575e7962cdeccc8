//! Every format puts results into the same words and commands.

use super::{Change, Paths, command, words as say};
use crate::budget::{Diff, Fit, Readers};
use crate::chk::STR_LIMIT;
use crate::document::{Document, Entry, whereabouts};
use crate::lang::{Lang, Num, printable, sentences};
use crate::lint::{Advice, Diagnostic, Finding, Fullness, Mark, Measured, Report, Rule, Subject};
use crate::text::{Charset, Doubt, Encoding, Text};

/// Help says what to do, as one way or as several to choose from.
pub struct Help(pub Vec<Way>);

#[derive(Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Way {
    pub text: String,
    /// Kept apart, so that they are never wrapped.
    pub commands: Vec<String>,
}

impl Help {
    pub fn words(text: &str) -> Self {
        Self(Vec::from_iter(
            (!text.is_empty()).then(|| Way { text: text.to_owned(), commands: Vec::new() }),
        ))
    }

    pub fn of(report: &Report, diagnostic: &Diagnostic) -> Self {
        Self::new(report, diagnostic, &Paths::of(report), |_| true)
    }

    /// Leaves out the advice that is not wanted, because it is said elsewhere.
    pub fn new(
        report: &Report,
        Diagnostic { rule, finding, release, .. }: &Diagnostic,
        paths: &Paths,
        is_wanted: impl Fn(&Advice) -> bool,
    ) -> Self {
        let lang = report.settings.lang;
        // Most help sends the maker to the editor, whose save would make damage worse.
        let is_damage = |rule: &Rule| rule.subject() == Subject::Damage;
        let damage = report.diagnostics().iter().map(|it| it.rule).find(is_damage);
        let first = damage.filter(|_| !is_damage(rule)).map(|it| say::mend_first(lang, it.id()));
        let opening = sentences(first.iter().chain([&finding.help]));
        let remedy = finding.remedy.iter().filter(|it| is_wanted(it));
        let paths = release.as_ref().map_or(*paths, |order| paths.for_release(order));
        Self::of_remedy(opening, remedy, report.document(), &paths, lang)
    }

    pub fn of_remedy<'a>(
        opening: String,
        remedy: impl IntoIterator<Item = &'a Advice>,
        document: &Document,
        paths: &Paths,
        lang: Lang,
    ) -> Self {
        let (mut ways, mut way) = (Vec::new(), Way { text: opening, commands: Vec::new() });
        // Text that is out already is not exported again, and a recipe is not remembered twice.
        let is_done = |advice: &&Advice| match advice {
            Advice::Export { .. } => paths.edits.is_some(),
            Advice::Remember => paths.remembers,
            _ => false,
        };
        for advice in remedy.into_iter().filter(|it| !is_done(it)) {
            if advice.starts_paragraph() && !way.text.is_empty() {
                ways.push(std::mem::take(&mut way));
            }
            way.text = sentences([way.text, advice.words(document, lang)]);
            way.commands.extend(command::of(advice, document, paths));
        }
        ways.extend((!way.text.is_empty() || !way.commands.is_empty()).then_some(way));
        Self(ways)
    }

    /// The commands follow all the words, so that a `fix` command ends the line.
    pub fn in_one_line(&self) -> String {
        let text = sentences(self.0.iter().map(|way| &way.text));
        let commands = self.0.iter().flat_map(|way| &way.commands);
        commands.fold(text, |line, command| format!("{line} → {command}"))
    }
}

/// Gives the `strlint fix` command among a remedy's advice.
pub fn fix_command(remedy: &[Advice], document: &Document, paths: &Paths) -> Option<String> {
    let fix = remedy.iter().find(|advice| matches!(advice, Advice::Fix { .. }))?;
    command::of(fix, document, paths).pop()
}

/// Gives the message with its first place, for a format that lists no places under it.
pub fn message(report: &Report, finding: &Finding) -> String {
    let lang = report.settings.lang;
    let message = finding.whole_message();
    let Some(first) = finding.marks.first() else { return message };
    say::with_first_place(lang, message, place_and_note(report, first))
}

pub fn place_and_note(report: &Report, mark: &Mark) -> String {
    let place = whereabouts::of_string(report.document(), mark.id, report.settings.lang);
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
    let unshared = || Some(say::grows_unshared(lang, lang.bytes(budget.overflow_when_unshared()?)));
    let nearer = budget.in_buffer().map(|padded| say::nearer_limit(lang, lang.bytes(padded.limit)));
    nearer.or_else(unshared)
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
/// summed up by the fullest.
pub fn room_and_size(report: &Report) -> [String; 2] {
    let lang = report.settings.lang;
    if let Some(refused) = report.releases.iter().find(|it| it.measured.is_err()) {
        return [say::cannot_be_made(lang).to_owned(), printable(&refused.order.output)];
    }
    let Some((order, measured)) = report.fullest_release() else {
        return own_room_and_size(report);
    };
    let [room, size] = room_and_size_of(measured, lang);
    [room, format!("{}: {size}", printable(&order.output))]
}

pub fn own_room_and_size(report: &Report) -> [String; 2] {
    let [_, size] = room_and_size_of(report.measured(), report.settings.lang);
    [report.room(report.budget.tightest()), size]
}

pub fn room_and_size_of(
    Measured { size, fullness, encoding }: Measured,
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
