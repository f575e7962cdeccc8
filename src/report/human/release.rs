//! A release gets one line, with its room and size, in a lint and from `build`.

use super::findings::Findings;
use super::style::{BAD, BOLD, CLOSE, GOOD, fullness_style, paint};
use super::{Page, fix, lint};
use crate::lang::{Lang, printable};
use crate::lint::{Diagnostic, ReleaseSummary, Remedy, Severity};
use crate::report::{Built, Delivery, FixRun, Help, RoomAndSize, View, words as say};
use crate::verdict::Verdict;

/// `build` lists so many of a release's conflicts without `--top`.
const USUAL_CONFLICTS: usize = 3;

/// Writes "release/story.scx: 2,110 syllables left (61,315 / 65,535 bytes, 93%)".
pub fn line(release: &ReleaseSummary, lang: Lang) -> String {
    let room_and_size = match release.measured {
        Ok(measured) => {
            let RoomAndSize { room, size } = RoomAndSize::of_measured(measured, lang);
            format!("{} ({size})", paint(fullness_style(measured.fullness), room))
        }
        Err(_) => paint(BAD, say::cannot_be_made(lang)),
    };
    let mut line = format!("{}: {room_and_size}", paint(BOLD, printable(&release.order.output)));
    if !release.conflicts.is_empty() {
        let count = lang.count(release.conflicts.len(), "conflict", "개");
        line += &format!(", {}", paint(CLOSE, say::conflicts(lang, count)));
    }
    line
}

/// Gives the map's next step, or nothing if it needs none. A source that is in danger or has an
/// error is said first, since no release's line shows it.
pub fn what_to_do(verdict: &Verdict, view: &View) -> String {
    let urgent = verdict.report().diagnostics_about(None).filter(|it| is_urgent(it));
    let findings = Findings::new(verdict, urgent.collect(), view);

    let mut page = Page::default();
    if !findings.is_empty() {
        page.line("");
        page.line(lint::first_line(verdict.report(), None));
    }
    findings.list(&mut page);
    findings.next_step(&mut page);
    page.finish()
}

fn is_urgent(diagnostic: &Diagnostic) -> bool {
    if diagnostic.requires_lift() {
        return true;
    }
    match diagnostic.finding.remedy {
        Remedy::Mend => true,
        // These findings only repeat why a release was refused.
        Remedy::Unblock(_) | Remedy::UpdateText(_) => false,
        _ => diagnostic.severity == Severity::Error,
    }
}

/// Says what became of a release. A refusal is left to standard error.
pub fn built(built: &Built, verdict: Option<&Verdict>, view: &View) -> String {
    let lang = view.lang;
    let findings = match verdict {
        Some(verdict) => findings_to_show(verdict, built, view),
        None => Vec::new(),
    };
    let cautions = built.run.as_ref().map(FixRun::cautions).unwrap_or_default();
    let is_fine =
        matches!(built.delivery, Delivery::Written | Delivery::UpToDate | Delivery::WouldBeWritten);
    if view.quiet && is_fine && findings.is_empty() && cautions.is_empty() {
        return String::new();
    }

    let mut page = Page::default();
    let state = state(built.delivery, lang);
    if built.is_output_refused() {
        page.line(format!("{}: {state}", paint(BOLD, printable(&built.summary.order.output))));
    } else {
        page.line(format!("{}, {state}", line(&built.summary, lang)));
    }
    let (Some(verdict), Some(run)) = (verdict, &built.run) else { return page.finish() };

    if run.is_held_back {
        page.paragraph(&say::has_errors(lang, rules_with_errors(run)));
    }
    let conflicts = &run.release.conflicts;
    if !conflicts.is_empty() {
        page.paragraph(&fix::skipped(conflicts, lang));
        fix::list_conflicts(&mut page, conflicts, view.rows_or(USUAL_CONFLICTS), lang);
    }
    Findings::new(verdict, findings, view).list(&mut page);
    for (_, words) in &cautions {
        page.labelled(Severity::Warning, words, lang);
    }
    page.finish()
}

fn findings_to_show<'a>(
    verdict: &'a Verdict,
    built: &'a Built,
    view: &View,
) -> Vec<&'a Diagnostic> {
    let mut shown = Vec::new();
    for diagnostic in verdict.report().diagnostics_about(Some(&built.summary.order)) {
        // A build is no place for notes on what could be saved.
        let hides_note = view.quiet || diagnostic.rule.judges_releases();
        if diagnostic.severity != Severity::Note || !hides_note {
            shown.push(diagnostic);
        }
    }
    shown
}

fn rules_with_errors(run: &FixRun) -> String {
    let errors = run.map().copy().diagnostics().iter().filter(|it| it.severity == Severity::Error);
    let rules: Vec<_> = errors.map(|diagnostic| diagnostic.rule.id()).collect();
    rules.join(", ")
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
    let Err(refusal) = &built.summary.measured else { return None };
    let has_step = verdict.is_some_and(|verdict| verdict.step_of(&built.summary.order).is_some());
    if has_step && !built.is_output_refused() {
        return Some(lint::error_with_help(&refusal.file, &refusal.error, &Help::default(), lang));
    }
    Some(lint::error(&refusal.file, &refusal.error, lang))
}
