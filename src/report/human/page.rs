//! A page lays text out for a terminal of 80 columns. Terminals disagree on the width of many Korean
//! symbols, so a map's own text always stands in a table's last column.

use std::fmt::Display;

use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::style::{ADVICE, BOLD, DIM, paint, severity_style};
use crate::lang::{Lang, Num};
use crate::lint::Severity;
use crate::report::{Help, words as say};
use crate::text::clip;

pub const WIDTH: usize = 80;

const INDENT: &str = "  ";
const BULLET: &str = "  - ";
/// Lines up with the text behind a bullet.
pub const ITEM_INDENT: &str = "    ";
/// Stands before each of a table's columns.
pub const COLUMN_GAP: &str = "  ";
/// This character of private use stands for a space at which no line may break.
const GLUE: &str = "\u{F8FF}";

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
    fn wrapped(&mut self, first_indent: &str, indent: &str, text: &str) {
        let options = Options::new(WIDTH)
            .initial_indent(first_indent)
            .subsequent_indent(indent)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        self.line(textwrap::fill(&glue_flags(text), options).replace(GLUE, " "));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.wrapped(INDENT, INDENT, text);
    }

    /// Writes a paragraph that starts with the label and a colon.
    pub fn behind_label(&mut self, label: &str, text: &str) {
        self.wrapped(&format!("{label}: "), INDENT, text);
    }

    pub fn labelled(&mut self, severity: Severity, text: &str, lang: Lang) {
        self.behind_label(&paint(severity_style(severity), severity.name(lang)), text);
    }

    /// Writes the help behind its label, as it stands under a finding or an error.
    pub fn labelled_help(&mut self, help: &Help, lang: Lang) {
        self.ways(&format!("{INDENT}{} ", paint(ADVICE, say::help(lang))), help);
    }

    pub fn help(&mut self, help: &Help) {
        self.ways(INDENT, help);
    }

    /// The first way stands behind the label, and the others under the first.
    fn ways(&mut self, label: &str, help: &Help) {
        let indent = " ".repeat(display_width(label));
        for (index, way) in help.ways.iter().enumerate() {
            self.wrapped(if index == 0 { label } else { &indent }, &indent, &way.text);
            // A command stays on one line however long, so that it can be pasted.
            for command in &way.commands {
                self.line(format!("{indent}{INDENT}{}", paint(BOLD, command)));
            }
        }
    }

    pub fn bullet(&mut self, text: &str) {
        self.wrapped(BULLET, ITEM_INDENT, text);
    }

    /// Makes an item of each line, but for those that are indented under the one before.
    pub fn list(&mut self, lines: &[String]) {
        for line in lines {
            if line.starts_with(' ') {
                self.line(format!("{INDENT}{line}"));
            } else {
                self.bullet(line);
            }
        }
    }

    /// A place's detail moves to a line of its own before it is broken.
    pub fn item(&mut self, place: &str, detail: &str) {
        if display_width(detail) <= room_beside(place) {
            self.line(format!("{BULLET}{place}: {detail}"));
        } else {
            self.bullet(&format!("{place}:"));
            self.wrapped(ITEM_INDENT, ITEM_INDENT, detail);
        }
    }

    /// Shows as much of the text as fits beside its place, or if that is little, under it.
    pub fn quote(&mut self, place: &str, text: &str) {
        const FEWEST_COLUMNS: usize = 30;
        const QUOTATION_MARKS: usize = 2;
        let beside = room_beside(place);
        let room = if beside >= FEWEST_COLUMNS { beside } else { WIDTH - ITEM_INDENT.len() };
        self.item(place, &format!("\"{}\"", clip::preview(text, room - QUOTATION_MARKS)));
    }

    /// Says how many rows were left out, if any were.
    pub fn remainder(&mut self, indent: &str, all: usize, shown: usize, lang: Lang) {
        if all > shown {
            let text = say::more_rows(lang, Num(all - shown));
            self.line(format!("{indent}{}", paint(DIM, text)));
        }
    }

    /// Each column has a title and an alignment. The header is left out if all titles are empty.
    pub fn table<const N: usize>(
        &mut self,
        columns: [(&str, Align); N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let grid = Grid::new(columns, &rows);
        let titles = columns.map(|(title, _)| title);
        if titles.iter().any(|title| !title.is_empty()) {
            self.line(paint(DIM, grid.line(&titles).trim_end()));
        }
        for row in &rows {
            self.line(grid.line(row));
        }
    }

    pub fn finish(self) -> String {
        self.0
    }
}

/// A flag and its value in backticks are typed together, so they stay on one line.
fn glue_flags(text: &str) -> String {
    let mut parts = Vec::new();
    for part in text.split('`') {
        let is_flag = part.starts_with("--");
        parts.push(if is_flag { part.replacen(' ', GLUE, 1) } else { part.to_owned() });
    }
    parts.join("`")
}

fn room_beside(place: &str) -> usize {
    WIDTH.saturating_sub(BULLET.len() + display_width(place) + ": ".len())
}

/// The columns of a table, as wide as their cells need them.
pub struct Grid<const N: usize> {
    aligns: [Align; N],
    /// The width of an [`Align::Text`] is 0, since it takes what the others leave.
    widths: [usize; N],
}

impl<const N: usize> Grid<N> {
    pub fn new(columns: [(&str, Align); N], rows: &[[String; N]]) -> Self {
        let mut widths = [0; N];
        for (column, (title, align)) in columns.into_iter().enumerate() {
            if align != Align::Text {
                let widest_cell = rows.iter().map(|row| display_width(&row[column])).max();
                widths[column] = widest_cell.unwrap_or(0).max(display_width(title));
            }
        }
        Self { aligns: columns.map(|(_, align)| align), widths }
    }

    /// Gives the room that the table leaves for its [`Align::Text`].
    pub fn room_for_text(&self) -> usize {
        const FEWEST_COLUMNS: usize = 16;
        let taken = self.widths.iter().sum::<usize>() + N * COLUMN_GAP.len();
        WIDTH.saturating_sub(taken).max(FEWEST_COLUMNS)
    }

    fn line(&self, cells: &[impl AsRef<str>; N]) -> String {
        let mut line = String::new();
        for (column, cell) in cells.iter().enumerate() {
            let cell = cell.as_ref();
            let padding = || " ".repeat(self.widths[column] - display_width(cell));
            line += COLUMN_GAP;
            line += &match self.aligns[column] {
                Align::Left => format!("{cell}{}", padding()),
                Align::Right => format!("{}{cell}", padding()),
                Align::Text => clip::preview(cell, self.room_for_text()),
            };
        }
        line
    }
}
