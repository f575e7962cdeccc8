//! One line of the text format.

use std::ops::Range;

use crate::chk::StringId;
use crate::edits::EditFault;
use crate::text;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub whole: &'a str,
}

impl<'a> Line<'a> {
    /// Without the blank ones.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        text::lines(text).map(|(number, whole)| Self { number, whole })
    }

    /// Without its indent, or a BOM that an editor passes on.
    pub fn content(self) -> &'a str {
        self.whole.trim_start_matches('\u{FEFF}').trim_start()
    }

    pub fn comment(self) -> Option<&'a str> {
        Some(self.content().strip_prefix('#')?.trim())
    }

    /// The id, and the rest of the line behind its tab.
    pub fn string(self) -> Result<(StringId, &'a str), EditFault> {
        let (id, typed) = self.content().split_once('\t').ok_or(EditFault::NoId)?;
        Ok((StringId(id.trim_end().parse().map_err(|_| EditFault::NoId)?), typed))
    }

    /// What stands behind the tab, or all of a line that has none.
    pub fn typed(self) -> &'a str {
        self.string().map_or(self.content(), |(_, typed)| typed)
    }

    /// Where the digits that it starts with lie.
    pub fn id_place(self) -> Range<usize> {
        let rest = self.content().trim_start_matches(|it: char| it.is_ascii_digit());
        self.place_of(self.content()).start..self.place_of(rest).start
    }

    /// `rest` runs to the end of the line.
    pub fn place_of(self, rest: &str) -> Range<usize> {
        self.whole.len() - rest.len()..self.whole.len()
    }
}
