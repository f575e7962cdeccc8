//! Telling what kind of file came back, by its content.

use super::new_texts::Edits;
use super::{Remark, text_file, workbook_rows};
use crate::document::Document;
use crate::edits::FileError;
use crate::error::Result;
use crate::limits::Limit;

/// The text of each string that the file changes.
pub fn read(file: &[u8], document: &Document) -> Result<(Edits, Vec<Remark>)> {
    /// How `.xls`, `.cell` and workbooks behind a password begin.
    const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
    Limit::Edited.check(file.len())?;
    if file.starts_with(b"PK") {
        workbook_rows::read(file, document)
    } else if file.starts_with(COMPOUND_FILE) {
        Err(FileError::NotXlsx.into())
    } else {
        Ok((text_file::read(file, document)?, Vec::new()))
    }
}
