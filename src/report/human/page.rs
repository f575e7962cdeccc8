//! Lines, paragraphs and tables, with their styles.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::lang::{Lang, Num, tr};
use crate::lint::Severity;
use crate::text::escape;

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
    /// The last column only: unescaped text, which is clipped to the room that remains.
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
        self.line(textwrap::fill(text, options));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.wrapped("  ", "  ", text);
    }

    pub fn help(&mut self, text: &str, lang: Lang) {
        let label = format!("  {} ", paint(ADVICE, lang.pick("help:", "도움말:")));
        self.wrapped(&label, &" ".repeat(display_width(&label)), text);
    }

    pub fn bullet(&mut self, text: &str) {
        self.wrapped("  - ", "    ", text);
    }

    /// A place and its detail, which moves to a line of its own before it is broken.
    pub fn item(&mut self, place: &str, detail: &str) {
        if display_width(detail) <= room_beside(place) {
            self.line(format!("  - {place}: {detail}"));
        } else {
            self.bullet(&format!("{place}:"));
            self.wrapped("    ", "    ", detail);
        }
    }

    /// A place and as much of its text as fits beside it, or if that is little, under it.
    pub fn quote(&mut self, place: &str, text: &str) {
        const ENOUGH: usize = 30;
        let room = Some(room_beside(place)).filter(|&room| room >= ENOUGH).unwrap_or(WIDTH - 4);
        self.item(place, &format!("\"{}\"", escape::preview(text, room - 2)));
    }

    /// On one line however long, so that it can be pasted.
    pub fn command(&mut self, command: &str) {
        self.line(format!("    {}", paint(BOLD, command)));
    }

    /// Says how many rows were left out, if any were.
    pub fn remainder(&mut self, indent: &str, all: usize, shown: usize, lang: Lang) {
        if all > shown {
            let more = Num(all - shown);
            let text = tr!(
                lang,
                "and {more} more (--top 0 lists all)",
                "외 {more}개 (모두 보려면 --top 0)"
            );
            self.line(format!("{indent}{}", paint(DIM, text)));
        }
    }

    /// The header is left out if all its cells are empty.
    pub fn table<const N: usize>(
        &mut self,
        columns: [(&str, Align); N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let header = columns
            .iter()
            .any(|(title, _)| !title.is_empty())
            .then(|| columns.map(|(title, _)| title.to_owned()));
        let has_header = header.is_some();
        let rows: Vec<_> = header.into_iter().chain(rows).collect();
        let widths: [usize; N] = std::array::from_fn(|column| match columns[column].1 {
            Align::Text => 0,
            _ => rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0),
        });
        let room = WIDTH.saturating_sub(widths.iter().sum::<usize>() + 2 * N).max(16);
        for (index, row) in rows.iter().enumerate() {
            let mut line = String::new();
            for ((cell, width), (_, align)) in row.iter().zip(widths).zip(columns) {
                let padding = || " ".repeat(width - display_width(cell));
                line += &match align {
                    Align::Left => format!("  {cell}{}", padding()),
                    Align::Right => format!("  {}{cell}", padding()),
                    Align::Text => format!("  {}", escape::preview(cell, room)),
                };
            }
            self.line(if has_header && index == 0 { paint(DIM, line.trim_end()) } else { line });
        }
    }

    pub fn finish(self) -> String {
        self.0
    }
}

fn room_beside(place: &str) -> usize {
    WIDTH.saturating_sub(display_width(place) + "  - : ".len())
}
