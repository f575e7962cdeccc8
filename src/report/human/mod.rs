//! The reports for a terminal of 80 columns. Terminals disagree on the width of many Korean
//! symbols, so a map's own text always stands in a table's last column.

mod budget;
mod diff;
mod explain;
mod export;
mod find;
mod findings;
mod fit;
mod fix;
mod lint;
mod release;

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
pub use diff::{diff, diff_all};
pub use explain::{rule_list, rule_page};
pub use export::{Exported, FileChange, carried, export_warnings, exported};
pub use find::find;
pub use fit::fit;
pub use fix::{fix, refused};
pub use lint::{SHORT_GAUGE_CELLS, error, error_with_help, gauge, map, summary};
pub use release::{built, built_error, what_to_do};
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::{Help, words as say};
use crate::lang::{Lang, Num};
use crate::lint::Severity;
use crate::text::clip;

pub const WIDTH: usize = 80;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const CLOSE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
const ADVICE: Style = AnsiColor::Cyan.on_default();

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD.bold(),
        Severity::Warning => CLOSE.bold(),
        Severity::Note => ADVICE.bold(),
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    /// The last column may hold unescaped text, which is clipped to the room that remains.
    Text,
}

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.0 += line.as_ref().trim_end();
        self.0.push('\n');
    }

    pub fn heading(&mut self, heading: impl Display) {
        self.line(format!("\n{}", paint(BOLD, heading)));
    }

    /// Breaks at spaces only, as Korean is best read.
    pub fn wrapped(&mut self, first_indent: &str, indent: &str, text: &str) {
        let options = Options::new(WIDTH)
            .initial_indent(first_indent)
            .subsequent_indent(indent)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        // A flag and its value in backticks are typed together, so they stay on one line.
        const GLUE: &str = "\u{F8FF}";
        let glue = |part: &str| {
            if part.starts_with("--") { part.replacen(' ', GLUE, 1) } else { part.to_owned() }
        };
        let glued = text.split('`').map(glue).collect::<Vec<_>>().join("`");
        self.line(textwrap::fill(&glued, options).replace(GLUE, " "));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.wrapped("  ", "  ", text);
    }

    pub fn remedy(&mut self, help: &Help, lang: Lang) {
        self.ways(&format!("  {} ", paint(ADVICE, say::help(lang))), help);
    }

    /// The first stands behind the label, and the others under the first.
    pub fn ways(&mut self, label: &str, help: &Help) {
        let indent = " ".repeat(display_width(label));
        for (index, way) in help.0.iter().enumerate() {
            self.wrapped(if index == 0 { label } else { &indent }, &indent, &way.text);
            // A command stays on one line however long, so that it can be pasted.
            for command in &way.commands {
                self.line(format!("{indent}  {}", paint(BOLD, command)));
            }
        }
    }

    pub fn labelled(&mut self, severity: Severity, text: &str, lang: Lang) {
        let label = paint(severity_style(severity), severity.name(lang));
        self.wrapped(&format!("{label}: "), "  ", text);
    }

    pub fn bullet(&mut self, text: &str) {
        self.wrapped("  - ", "    ", text);
    }

    /// Makes an item of each line, but for those that are indented under the one before.
    pub fn list(&mut self, lines: &[String]) {
        for line in lines {
            if line.starts_with(' ') { self.line(format!("  {line}")) } else { self.bullet(line) }
        }
    }

    /// A place's detail moves to a line of its own before it is broken.
    pub fn item(&mut self, place: &str, detail: &str) {
        if display_width(detail) <= room_beside(place) {
            self.line(format!("  - {place}: {detail}"));
        } else {
            self.bullet(&format!("{place}:"));
            self.wrapped("    ", "    ", detail);
        }
    }

    /// Shows as much of the text as fits beside its place, or if that is little, under it.
    pub fn quote(&mut self, place: &str, text: &str) {
        const ENOUGH: usize = 30;
        let room = Some(room_beside(place)).filter(|&room| room >= ENOUGH).unwrap_or(WIDTH - 4);
        self.item(place, &format!("\"{}\"", clip::preview(text, room - 2)));
    }

    /// Says how many rows were left out, if any were.
    pub fn remainder(&mut self, indent: &str, all: usize, shown: usize, lang: Lang) {
        if all > shown {
            let text = say::more_rows(lang, Num(all - shown));
            self.line(format!("{indent}{}", paint(DIM, text)));
        }
    }

    /// The header is left out if all its cells are empty.
    pub fn table<const N: usize>(
        &mut self,
        columns: [(&str, Align); N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let (widths, room) = (widths(columns, &rows), Self::room_for_text(columns, &rows));
        let has_header = columns.iter().any(|(title, _)| !title.is_empty());
        let header = has_header.then(|| columns.map(|(title, _)| title.to_owned()));
        for (index, row) in header.iter().chain(&rows).enumerate() {
            let mut line = String::new();
            for ((cell, width), (_, align)) in row.iter().zip(widths).zip(columns) {
                let padding = || " ".repeat(width - display_width(cell));
                line += &match align {
                    Align::Left => format!("  {cell}{}", padding()),
                    Align::Right => format!("  {}{cell}", padding()),
                    Align::Text => format!("  {}", clip::preview(cell, room)),
                };
            }
            self.line(if has_header && index == 0 { paint(DIM, line.trim_end()) } else { line });
        }
    }

    /// Gives the cells that a table leaves for its [`Align::Text`].
    pub fn room_for_text<const N: usize>(
        columns: [(&str, Align); N],
        rows: &[[String; N]],
    ) -> usize {
        WIDTH.saturating_sub(widths(columns, rows).iter().sum::<usize>() + 2 * N).max(16)
    }

    pub fn finish(self) -> String {
        self.0
    }
}

fn widths<const N: usize>(columns: [(&str, Align); N], rows: &[[String; N]]) -> [usize; N] {
    std::array::from_fn(|column| match columns[column] {
        (_, Align::Text) => 0,
        (title, _) => rows
            .iter()
            .map(|row| display_width(&row[column]))
            .fold(display_width(title), usize::max),
    })
}

fn room_beside(place: &str) -> usize {
    WIDTH.saturating_sub(display_width(place) + "  - : ".len())
}
