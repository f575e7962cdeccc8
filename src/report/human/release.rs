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

/// Says what became of a map's releases. An error is left to standard error.
pub fn built(all: &[Built], verdict: Option<&Verdict>, view: &View) -> String {
    let mut page = Page::default();
    for built in all {
        one(&mut page, built, verdict, view);
    }
    page.finish()
}

/// Gives the map's next step, or nothing if it needs none. A source in danger is said first, since no
/// release's line shows it.
pub fn what_to_do(verdict: &Verdict, view: &View) -> String {
    let mut page = Page::default();
    let is_danger = |it: &&Diagnostic| it.requires_lift() || it.finding.remedy == Remedy::Mend;
    let of_source = verdict.report().diagnostics().iter().filter(is_danger);
    let findings = Findings::new(verdict, of_source.collect(), view);
    if !findings.is_empty() {
        page.line("");
        page.line(lint::one_line(verdict.report(), None));
    }
    findings.list(&mut page);
    findings.next_step(&mut page);
    page.finish()
}

fn one(page: &mut Page, built: &Built, verdict: Option<&Verdict>, view: &View) {
    let lang = view.lang;
    // A build is no place for notes on what could be saved.
    let is_shown = |it: &&Diagnostic| {
        let is_own = it.release.as_ref() == Some(&built.outcome.order);
        is_own && (it.severity != Severity::Note || !view.quiet && !it.rule.judges_releases())
    };
    let all = verdict.map_or(&[][..], |verdict| verdict.report().diagnostics());
    let findings: Vec<_> = all.iter().filter(is_shown).collect();
    let cautions = built.run.as_ref().map(|run| run.cautions()).unwrap_or_default();
    if view.quiet && built.delivery != Delivery::None && findings.is_empty() && cautions.is_empty()
    {
        return;
    }
    let state = match built.delivery {
        Delivery::Written => paint(GOOD.bold(), say::written(lang)),
        Delivery::UpToDate => say::up_to_date(lang).to_owned(),
        Delivery::WouldBeWritten => say::would_be_written(lang).to_owned(),
        Delivery::None => paint(BAD.bold(), say::not_written(lang)),
    };
    page.wrapped("", "  ", &format!("{}, {state}", line(&built.outcome, lang)));
    let (Some(verdict), Some(run)) = (verdict, &built.run) else { return };
    let conflicts = &run.release.conflicts;
    if !conflicts.is_empty() {
        page.paragraph(&say::skipped(lang, lang.count(conflicts.len(), "edit", "개")));
        let shown = view.rows_or(3);
        conflicts.iter().take(shown).for_each(|it| page.list(&it.lines(lang)));
        page.remainder("    ", conflicts.len(), shown, lang);
    }
    Findings::new(verdict, findings, view).list(page);
    cautions.iter().for_each(|(_, words)| page.labelled(Severity::Warning, words, lang));
}

/// Says why releases were refused, each cause once. One that a step will end has no other help.
pub fn built_errors(all: &[Built], verdict: Option<&Verdict>, lang: Lang) -> String {
    let mut errors = Vec::new();
    for built in all {
        let Err(refusal) = &built.outcome.measured else { continue };
        let is_ended = verdict.is_some_and(|it| it.step_of(&built.outcome.order).is_some());
        let is_about_output = refusal.file == built.outcome.order.output;
        let advice =
            if is_ended && !is_about_output { String::new() } else { refusal.error.advice(lang) };
        let error =
            lint::error_with_help(&refusal.file, &refusal.error, &Help::words(&advice), lang);
        if !errors.contains(&error) {
            errors.push(error);
        }
    }
    errors.concat()
}
