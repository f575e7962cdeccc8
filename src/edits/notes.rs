//! A translator's own cells and comments, which `export --from` carries along.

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

    /// Adds what another row has. Where both have filled one column, the cell gets both texts.
    pub fn merge(&mut self, other: &Self) {
        let own = self.0.len();
        for (title, text) in &other.0 {
            match self.0[..own].iter_mut().find(|(it, _)| it == title) {
                None => self.0.push((title.clone(), text.clone())),
                Some((_, cell)) if format!("\n{cell}\n").contains(&format!("\n{text}\n")) => {}
                Some((_, cell)) => *cell += &format!("\n{text}"),
            }
        }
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
