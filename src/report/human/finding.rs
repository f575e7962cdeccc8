//! One finding: its message, an excerpt with a caret, a short list and the help.

use super::excerpt;
use super::page::{Page, paint, severity_style};
use crate::lint::{Diagnostic, Report};
use crate::report::View;
use crate::words::place;

pub fn write(page: &mut Page, report: &Report, diagnostic: &Diagnostic, view: &View) {
    let &Diagnostic { rule, severity, ref finding } = diagnostic;
    let (map, lang) = (report.map(), view.lang);
    let label = paint(severity_style(severity), format!("{}[{}]", severity.name(lang), rule.id));
    page.line("");
    page.wrapped(&format!("{label}: "), "  ", &finding.message);

    let shown = view.rows_or(3);
    for (index, item) in finding.items.iter().take(shown).enumerate() {
        let (place, text) =
            (place::of_string(map, item.id, lang), map.entry(item.id).map(|entry| &entry.text));
        if let (0, Some(caret), Some(text)) = (index, &finding.caret, text) {
            page.bullet(&place);
            page.line(excerpt::render(item.id, text, caret, severity));
        } else {
            match (&item.note, text) {
                (Some(note), _) => page.item(&place, note),
                (None, Some(text)) => page.quote(&place, text),
                (None, None) => page.bullet(&place),
            }
        }
    }
    page.remainder("    ", finding.items.len(), shown, lang);

    page.help(&finding.help, lang);
    if let Some(command) = &finding.command {
        page.command(command);
    }
}
