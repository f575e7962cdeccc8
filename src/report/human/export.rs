//! `strlint export`: what was written, and how it goes back.

use super::{GOOD, Page, paint};
use crate::lang::sentences;
use crate::lint::{Diagnostic, Report, Severity};
use crate::report::command::Paths;
use crate::report::prose::{Help, Way};
use crate::report::{command, words as say};
use crate::text::notation;

pub fn exported(report: &Report, file: &str) -> String {
    let (mut page, lang, origin) =
        (Page::default(), report.settings.lang, &report.document().origin);
    let strings = lang.strings(report.document().entries().len());
    page.line(format!(
        "{} ({strings})",
        paint(GOOD.bold(), say::wrote(lang, notation::printable(file)))
    ));
    if origin.refusal.is_none() {
        let is_workbook = file.to_ascii_lowercase().ends_with(".xlsx");
        let text = if is_workbook { say::fill_workbook(lang) } else { say::edit_text_file(lang) };
        let paths = Paths { edits: Some(file), ..Paths::of(report) };
        let commands = vec![command::fix(&paths, &[], origin.codepage.as_ref())];
        page.ways("  ", &Help(vec![Way { text: text.to_owned(), commands }]));
    }
    page.finish()
}

/// What a maker should know before spending work on the file.
pub fn export_warnings(report: &Report) -> String {
    let (mut page, document, lang) = (Page::default(), report.document(), report.settings.lang);
    if let Some(refusal) = &document.origin.refusal {
        page.labelled(Severity::Warning, &say::cannot_come_back(lang, refusal.message(lang)), lang);
    }
    let mut all = report.diagnostics().iter();
    if let Some(Diagnostic { finding, .. }) = all.find(|it| it.rule.id() == "foreign-codepage") {
        page.labelled(Severity::Warning, &sentences([&finding.message, &finding.help]), lang);
    }
    page.finish()
}
