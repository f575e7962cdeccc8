//! One line of a text file, which is a comment or a string.

use std::ops::Range;

use super::REVIEW;
use crate::chk::StringId;
use crate::edits::EditFault;
use crate::text;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    pub whole: &'a str,
}

impl<'a> Line<'a> {
    /// Lists the lines that are not blank.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        text::lines(text).map(|(number, whole)| Self { number, whole })
    }

    /// Gives the line without its indent, and without a BOM that an editor passes on.
    pub fn content(self) -> &'a str {
        self.whole.trim_start_matches('\u{FEFF}').trim_start()
    }

    pub fn comment(self) -> Option<&'a str> {
        Some(self.content().strip_prefix('#')?.trim())
    }

    /// Gives the id, and the rest of the line behind its tab.
    pub fn string(self) -> Result<(StringId, &'a str), EditFault> {
        let (id, typed) = self.content().split_once('\t').ok_or(EditFault::NoId)?;
        let id = id.trim_end().parse().map_err(|_| EditFault::NoId)?;
        Ok((StringId(id), typed))
    }

    /// Gives what stands behind the tab, or all of a line that has none.
    pub fn typed(self) -> &'a str {
        self.string().map_or(self.content(), |(_, typed)| typed)
    }

    /// Finds the digits that the line starts with.
    pub fn id_span(self) -> Range<usize> {
        let rest = self.content().trim_start_matches(|it: char| it.is_ascii_digit());
        self.span_of(self.content()).start..self.span_of(rest).start
    }

    /// Finds `rest`, which must run to the end of the line.
    pub fn span_of(self, rest: &str) -> Range<usize> {
        self.whole.len() - rest.len()..self.whole.len()
    }

    /// Gives the string's line that stands behind a `#?`, if this is such a line.
    pub(super) fn behind_review_mark(self) -> Option<Self> {
        let whole = self.content().strip_prefix('#')?.strip_prefix(REVIEW)?;
        let line = Self { whole, ..self };
        line.string().is_ok().then_some(line)
    }

    /// Gives the value of a comment that starts with this key.
    pub(super) fn value(self, key: &str) -> Option<&'a str> {
        Some(self.comment()?.strip_prefix(key)?.trim())
    }
}
