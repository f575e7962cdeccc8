//! A translator's own cells and comments, which `export --from` carries along.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::lang::printable;

/// The title of the workbook's column that comments from the other formats go to.
const COMMENTS: &str = "comment";

/// The notes on one row, in the order of their columns.
#[derive(Clone, Debug, Default)]
pub struct Notes(pub Vec<Note>);

#[derive(Clone, Debug)]
pub struct Note {
    /// The title of the note's column.
    pub title: Arc<str>,
    pub text: String,
}

/// Two of a translator's columns may have one title, or none, so each has its rank among those.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NoteColumn<'a> {
    pub title: &'a str,
    rank: usize,
}

impl<'a> NoteColumn<'a> {
    /// Gives the columns that have these titles, from left to right.
    pub fn all(titles: impl Iterator<Item = &'a Arc<str>>) -> Vec<Self> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut columns = Vec::new();
        for title in titles {
            let count = counts.entry(title).or_default();
            columns.push(Self { title, rank: *count });
            *count += 1;
        }
        columns
    }
}

impl Notes {
    pub fn of_comments(lines: &[impl AsRef<str>]) -> Self {
        let lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
        let text = lines.join("\n");
        if text.trim().is_empty() {
            return Self::default();
        }
        Self(vec![Note { title: COMMENTS.into(), text }])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Joins the notes of several rows. Where they have filled one column, its cell gets each text
    /// that has a line which the cell does not hold yet.
    pub fn merged<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut merged: Vec<Note> = Vec::new();
        let mut positions: HashMap<NoteColumn, usize> = HashMap::new();
        let mut held_lines = HashSet::new();
        for (column, note) in all.into_iter().flat_map(Self::by_column) {
            let mut has_new_line = false;
            for line in note.text.lines() {
                has_new_line |= held_lines.insert((column, line));
            }
            match positions.get(&column) {
                None => {
                    positions.insert(column, merged.len());
                    merged.push(note.clone());
                }
                Some(&position) if has_new_line => {
                    merged[position].text += &format!("\n{}", note.text);
                }
                Some(_) => {}
            }
        }
        Self(merged)
    }

    pub fn by_column(&self) -> impl Iterator<Item = (NoteColumn<'_>, &Note)> {
        let columns = NoteColumn::all(self.0.iter().map(|note| &note.title));
        columns.into_iter().zip(&self.0)
    }

    /// Gives the lines for a format that has comments and no columns.
    pub fn as_comments(&self) -> Vec<String> {
        let mut comments = Vec::new();
        for Note { title, text } in &self.0 {
            for line in text.lines() {
                if title.is_empty() || &**title == COMMENTS {
                    comments.push(printable(line));
                } else {
                    comments.push(printable(&format!("{title}: {line}")));
                }
            }
        }
        comments
    }
}
