//! `--budget` starts with a gauge for each encoding that the map could be in.

use textwrap::core::display_width;

use super::page::Align::{Left, Right};
use super::page::{Page, WIDTH};
use super::style::{BOLD, fullness_style, paint};
use crate::budget::Size;
use crate::lang::{Num, printable};
use crate::lint::{Fullness, Report};
use crate::report::room::has_bar;
use crate::report::{SizeChange, prose, words as say};
use crate::text::Encoding;

const GAUGE_CELLS: usize = 20;
pub const SHORT_GAUGE_CELLS: usize = 10;

pub fn gauges(page: &mut Page, report: &Report, change: Option<SizeChange>) {
    header(page, report, change);

    let budget = &report.budget;
    let lang = report.settings.lang;
    let cells = gauge_cells(report);
    let row = |label: String, size: Size, encoding: Encoding| {
        let gauge = gauge(size, report.fullness(size), cells);
        [label, gauge, Num(size.used).to_string(), room(report, size, encoding)]
    };

    let mut rows = Vec::new();
    if let Some(padded) = budget.in_buffer() {
        rows.push(row(paint(BOLD, say::padded(lang)), padded, budget.judged().encoding));
    }
    for encoding in budget.encodings().filter(|&encoding| is_worth_a_row(report, encoding)) {
        let label = encoding.judged_as(lang);
        let label = if encoding == budget.encoding { paint(BOLD, label) } else { label.to_owned() };
        let layout = budget.projected(encoding);
        rows.push(row(label, layout.size, layout.encoding));
    }
    page.table([("", Left), ("", Left), ("", Right), ("", Left)], rows);
    page.paragraph(&prose::readers(report));
}

/// The headline stands beside the map's name, or under it if the line would be too long.
fn header(page: &mut Page, report: &Report, change: Option<SizeChange>) {
    let lang = report.settings.lang;
    let name = paint(BOLD, printable(&report.name));
    let mut headline = prose::headline(report.document(), lang);
    if let Some(change) = change {
        headline += &format!(", {}", prose::change(change, lang));
    }

    let one_line = format!("{name}  {headline}");
    if display_width(&one_line) <= WIDTH {
        page.line(one_line);
    } else {
        page.line(format!("{name}\n  {headline}"));
    }
}

/// Long figures take their room from the gauges.
fn gauge_cells(report: &Report) -> usize {
    const SIX_DIGITS: usize = 100_000;
    let budget = &report.budget;
    let has_long_figure = budget.encodings().any(|it| budget.projected(it).size.used >= SIX_DIGITS);
    if has_long_figure { SHORT_GAUGE_CELLS } else { GAUGE_CELLS }
}

/// A projection that changes nothing would only repeat the stored figures. A map without Korean
/// has every row, since only the projections say how many syllables it has room for.
fn is_worth_a_row(report: &Report, encoding: Encoding) -> bool {
    let budget = &report.budget;
    let stored = budget.projected(Encoding::Stored).size;
    encoding == budget.encoding
        || encoding == Encoding::Stored
        || !stored.has_korean
        || budget.projected(encoding).size != stored
}

fn room(report: &Report, size: Size, encoding: Encoding) -> String {
    let lang = report.settings.lang;
    let fullness = report.fullness(size);
    if !matches!(fullness, Fullness::Fits | Fullness::Near) {
        return fullness.room(size, lang);
    }
    // A map without Korean does not show how many bytes its syllables would take.
    if encoding == Encoding::Stored && !size.has_korean {
        return say::bytes_left(lang, Num(size.left()));
    }
    say::gauge_left(lang, Num(size.left()), lang.syllables(size.syllables_left()))
}

/// The gauge is never empty, and is full only when nothing is left.
pub fn gauge(size: Size, fullness: Fullness, cells: usize) -> String {
    if !has_bar(fullness) {
        return String::new();
    }
    let filled = (cells * size.used.min(size.limit) / size.limit).max(1);
    paint(fullness_style(fullness), "█".repeat(filled)) + &"░".repeat(cells - filled)
}
