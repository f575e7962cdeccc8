//! A translator's own cells and comments, which `export --from` carries along.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::lang::printable;

/// The title of the workbook's column that comments from the other formats go to.
const COMMENTS: &str = "comment";

/// The notes on one row, each with its column's title.
#[derive(Clone, Debug, Default)]
pub struct Notes(pub Vec<(Arc<str>, String)>);

impl Notes {
    pub fn of_comments(lines: &[impl AsRef<str>]) -> Self {
        let text = Vec::from_iter(lines.iter().map(AsRef::as_ref)).join("\n");
        Self(Vec::from_iter((!text.trim().is_empty()).then(|| (COMMENTS.into(), text))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Joins the notes of several rows. Where they have filled one column, its cell gets each text
    /// that it does not hold yet.
    pub fn merged<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut cells: Vec<(Arc<str>, String)> = Vec::new();
        let mut positions = HashMap::new();
        let mut held = HashSet::new();
        for notes in all {
            for (column, (title, text)) in notes.columns().zip(&notes.0) {
                let position = *positions.entry(column).or_insert(cells.len());
                let lines_before = held.len();
                held.extend(text.lines().map(|line| (position, line)));
                if position == cells.len() {
                    cells.push((title.clone(), text.clone()));
                } else if held.len() > lines_before {
                    cells[position].1 += &format!("\n{text}");
                }
            }
        }
        Self(cells)
    }

    /// Names the column of each cell.
    pub fn columns(&self) -> impl Iterator<Item = (&str, usize)> {
        ranked(self.0.iter().map(|(title, _)| title))
    }

    /// Gives the lines for a format that has comments and no columns.
    pub fn as_comments(&self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|(title, text)| {
            let title = if [COMMENTS, ""].contains(&&**title) {
                String::new()
            } else {
                format!("{title}: ")
            };
            text.lines().map(move |line| printable(&format!("{title}{line}")))
        })
    }
}

/// Two of a translator's columns may have one title, or none, so each gets its rank among those.
pub fn ranked<'a>(
    titles: impl Iterator<Item = &'a Arc<str>>,
) -> impl Iterator<Item = (&'a str, usize)> {
    let mut counts = HashMap::new();
    titles.map(move |title| (&**title, *counts.entry(title).and_modify(|it| *it += 1).or_insert(0)))
}
