//! A release gets one line, with its verdict, in a lint and from `build`.

use super::findings::Findings;
use super::{BAD, BOLD, CLOSE, GOOD, Page, lint, paint};
use crate::lang::{Lang, printable};
use crate::lint::{Outcome, Severity};
use crate::report::{Built, Delivery, Paths, View, prose, words as say};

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

/// An error is left to standard error.
pub fn built(built: &Built, view: &View) -> String {
    let (mut page, lang) = (Page::default(), view.lang);
    let is_shown = |severity| severity != Severity::Note || !view.quiet;
    // A build is no place for notes on what could be saved.
    let findings = built
        .findings
        .iter()
        .filter(|it| it.severity != Severity::Note || !it.rule.judges_releases());
    let findings: Vec<_> = findings.filter(|it| is_shown(it.severity)).collect();
    let cautions = built.run.as_ref().map(|run| run.cautions()).unwrap_or_default();
    if view.quiet && built.delivery != Delivery::None && findings.is_empty() && cautions.is_empty()
    {
        return String::new();
    }
    let state = match built.delivery {
        Delivery::Written => paint(GOOD.bold(), say::written(lang)),
        Delivery::UpToDate => say::up_to_date(lang).to_owned(),
        Delivery::WouldBeWritten => say::would_be_written(lang).to_owned(),
        Delivery::None => paint(BAD.bold(), say::not_written(lang)),
    };
    page.wrapped("", "  ", &format!("{}, {state}", line(&built.outcome, lang)));
    let Some(run) = &built.run else { return page.finish() };
    if !run.conflicts.is_empty() {
        page.paragraph(&say::skipped(lang, lang.count(run.conflicts.len(), "edit", "개")));
        let shown = view.rows_or(3);
        run.conflicts.iter().take(shown).for_each(|it| page.list(&it.lines(lang)));
        page.remainder("    ", run.conflicts.len(), shown, lang);
    }
    let findings = Findings::new(&run.map.original, findings, Paths::of(&run.map.original), view);
    findings.list(&mut page);
    findings.way_out(&mut page);
    cautions.iter().for_each(|(_, words)| page.labelled(Severity::Warning, words, lang));
    page.finish()
}
