//! Reports for a terminal of 80 columns. Terminals disagree on the width of many Korean symbols,
//! so a map's own text always stands in a table's last column.

mod budget;
mod diff;
mod excerpt;
mod explain;
mod finding;
mod fit;
mod fix;
mod page;
mod savings;
mod verdict;

pub use diff::diff;
pub use explain::{rule_list, rule_page};
pub use fit::fit;
pub use fix::fix;

use self::page::{BOLD, Page, paint, severity_style};
use super::{Change, Summary, View};
use crate::error::{Error, Explanation};
use crate::lang::{Lang, Num, tr};
use crate::lint::{Report, Severity};
use crate::text::escape;

pub fn map(report: &Report, change: Option<Change>, view: &View) -> String {
    let mut page = Page::default();
    if view.budget {
        verdict::gauges(&mut page, report, change);
        budget::rankings(&mut page, report, view);
        savings::plan(&mut page, report);
    } else if !view.quiet || view.diagnostics(report).next().is_some() {
        page.line(verdict::one_line(report, change));
    }
    for diagnostic in view.diagnostics(report) {
        finding::write(&mut page, report, diagnostic, view);
    }
    page.finish()
}

/// `name` is empty for an error that belongs to no file.
pub fn error(name: &str, error: &Error, lang: Lang) -> String {
    let Explanation { cause, advice } = error.explanation(lang);
    let mut page = Page::default();
    let label = paint(severity_style(Severity::Error), Severity::Error.name(lang));
    if name.is_empty() {
        page.wrapped(&format!("{label}: "), "  ", cause);
    } else {
        page.line(format!("{label}: {}", paint(BOLD, escape::visible(name))));
        page.paragraph(cause);
    }
    page.help(advice, lang);
    page.finish()
}

pub fn summary(summary: &Summary, lang: Lang) -> String {
    let (maps, unreadable) = (lang.count(summary.maps, "map", "개"), Num(summary.unreadable));
    let errors = lang.count(summary.errors, "error", "개");
    let warnings = lang.count(summary.warnings, "warning", "개");
    let mut line = tr!(
        lang,
        "Checked {maps}: {errors}, {warnings}",
        "맵 {maps} 검사: 오류 {errors}, 경고 {warnings}"
    );
    if summary.unreadable > 0 {
        line += &tr!(lang, ", {unreadable} unreadable", ", 읽지 못한 파일 {unreadable}개");
    }
    format!("\n{}\n", paint(BOLD, line))
}
