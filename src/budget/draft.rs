//! A draft is a file of lines that a maker means to add to a map, one string a line.

use crate::edits::FileError;
use crate::error::Result;
use crate::limits::Limit;
use crate::text::{self, Slip, notation};

pub struct Draft {
    pub name: String,
    pub lines: Vec<DraftLine>,
}

pub struct DraftLine {
    pub number: usize,
    pub text: String,
    /// The first slip in the line, as it was typed.
    pub(super) slip: Option<Slip>,
}

impl Draft {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Limit::Draft.check(bytes.len())?;
        // UTF-16 without a BOM can be valid UTF-8, but is full of NULs.
        let Some(file) = text::decode_file(bytes).filter(|file| !file.contains('\0')) else {
            return Err(FileError::DraftEncoding.into());
        };

        let mut lines = Vec::new();
        for (number, typed) in text::lines(&file) {
            let text = notation::unescape(typed);
            if text.contains('\0') {
                return Err(FileError::DraftNul(number).into());
            }
            lines.push(DraftLine { number, text, slip: Slip::all_in(typed).next() });
            Limit::Strings.check(lines.len())?;
        }
        Ok(Self { name: name.to_owned(), lines })
    }
}
