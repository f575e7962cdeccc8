//! A release gets one line, with its verdict, in a lint and from `build`.

use super::findings::Findings;
use super::{BAD, BOLD, CLOSE, GOOD, Page, lint, paint};
use crate::lang::{Lang, printable};
use crate::lint::{Diagnostic, Outcome, Remedy, Severity};
use crate::report::{Built, Delivery, Help, View, prose, words as say};
use crate::verdict::Verdict;

/// Writes "release/story.scx: 2,110 syllables left (61,315 / 65,535 bytes, 93%)".
pub fn line(release: &Outcome, lang: Lang) -> String {
    let verdict = match release.measured {
        Ok(measured) => {
            let [room, size] = prose::room_and_size_of(measured, lang);
            format!("{} ({size})", paint(lint::style(measured.fullness), room))
        }
        Err(_) => paint(BAD, say::cannot_be_made(lang)),
    };
    let conflicts = match release.conflicts.len() {
        0 => String::new(),
        count => {
            format!(", {}", paint(CLOSE, say::conflicts(lang, lang.count(count, "conflict", "개"))))
        }
    };
    format!("{}: {verdict}{conflicts}", paint(BOLD, printable(&release.order.output)))
}

/// Gives the map's next step, or nothing if it needs none. A source that is in danger or has an
/// error is said first, since no release's line shows it.
pub fn what_to_do(verdict: &Verdict, view: &View) -> String {
    let mut page = Page::default();
    let is_urgent = |it: &&Diagnostic| {
        // Those two rules only repeat why a release was refused.
        let is_refusal = matches!(it.finding.remedy, Remedy::Unblock(_) | Remedy::UpdateText(_));
        it.requires_lift()
            || it.finding.remedy == Remedy::Mend
            || it.severity == Severity::Error && !is_refusal
    };
    let of_source = verdict.report().diagnostics_about(None).filter(is_urgent);
    let findings = Findings::new(verdict, of_source.collect(), view);
    if !findings.is_empty() {
        page.line("");
        page.line(lint::one_line(verdict.report(), None));
    }
    findings.list(&mut page);
    findings.next_step(&mut page);
    page.finish()
}

/// Says what became of a release. A refusal is left to standard error.
pub fn built(built: &Built, verdict: Option<&Verdict>, view: &View) -> String {
    let lang = view.lang;
    // A build is no place for notes on what could be saved.
    let is_shown = |it: &&Diagnostic| {
        it.severity != Severity::Note || !view.quiet && !it.rule.judges_releases()
    };
    let mut findings = Vec::new();
    if let Some(verdict) = verdict {
        let own = verdict.report().diagnostics_about(Some(&built.outcome.order));
        findings.extend(own.filter(is_shown));
    }
    let cautions = built.run.as_ref().map(|run| run.cautions()).unwrap_or_default();
    let is_fine =
        matches!(built.delivery, Delivery::Written | Delivery::UpToDate | Delivery::WouldBeWritten);
    if view.quiet && is_fine && findings.is_empty() && cautions.is_empty() {
        return String::new();
    }
    let mut page = Page::default();
    let opening = if built.is_output_refused() {
        format!("{}:", paint(BOLD, printable(&built.outcome.order.output)))
    } else {
        format!("{},", line(&built.outcome, lang))
    };
    page.line(format!("{opening} {}", state(built.delivery, lang)));
    let (Some(verdict), Some(run)) = (verdict, &built.run) else { return page.finish() };
    if run.is_held_back {
        let errors = run.map().copy().diagnostics().iter();
        let errors = errors.filter(|it| it.severity == Severity::Error);
        let rules: Vec<_> = errors.map(|it| it.rule.id()).collect();
        page.paragraph(&say::has_errors(lang, rules.join(", ")));
    }
    let conflicts = &run.release.conflicts;
    if !conflicts.is_empty() {
        page.paragraph(&say::skipped(lang, lang.count(conflicts.len(), "edit", "개")));
        let shown = view.rows_or(3);
        conflicts.iter().take(shown).for_each(|it| page.list(&it.lines(lang)));
        page.remainder("    ", conflicts.len(), shown, lang);
    }
    Findings::new(verdict, findings, view).list(&mut page);
    cautions.iter().for_each(|(_, words)| page.labelled(Severity::Warning, words, lang));
    page.finish()
}

fn state(delivery: Delivery, lang: Lang) -> String {
    match delivery {
        Delivery::Written => paint(GOOD.bold(), say::written(lang)),
        Delivery::UpToDate => say::up_to_date(lang).to_owned(),
        Delivery::WouldBeWritten => say::would_be_written(lang).to_owned(),
        Delivery::Absent => paint(BAD.bold(), say::absent(lang)),
        Delivery::OutOfDate => paint(BAD.bold(), say::out_of_date(lang)),
        Delivery::None => paint(BAD.bold(), say::not_written(lang)),
    }
}

/// Says why the release was refused, if it was. A cause that a step will end has no other help.
pub fn built_error(built: &Built, verdict: Option<&Verdict>, lang: Lang) -> Option<String> {
    let refusal = built.outcome.measured.as_ref().err()?;
    let is_ended = verdict.is_some_and(|it| it.step_of(&built.outcome.order).is_some());
    let advice = if is_ended && !built.is_output_refused() {
        String::new()
    } else {
        refusal.error.advice(lang)
    };
    Some(lint::error_with_help(&refusal.file, &refusal.error, &Help::words(&advice), lang))
}
