//! The comments that describe a text file: its version, its map, its save and its code page.

use std::cell::LazyCell;

use md5::{Digest, Md5};

use super::{CODEPAGE, ENCODING, FORMAT, Line, MAP, TABLE, VERSION};
use crate::document::Document;
use crate::edits::{Anchors, FileError, Hash, workbook};
use crate::error::{Cause, Error, Result};
use crate::text::{Codepage, notation};

/// Whether the text starts as an exported file does.
pub fn has_header(text: &str) -> bool {
    Line::all(text).next().is_some_and(|first| versions(first.whole).next().is_some())
}

/// Finds the line that names the map, and the path that it gives.
pub fn map(text: &str) -> Option<(Line<'_>, String)> {
    let line = line_with(text, MAP)?;
    Some((line, notation::unescape(line.value(MAP)?)))
}

/// Of several lines that name a code page, all must be valid, and the last counts.
pub fn codepage(text: &str) -> Result<Option<Codepage>> {
    let mut codepage = None;
    for label in values(text, CODEPAGE) {
        codepage = Some(label.parse()?);
    }
    Ok(codepage)
}

/// Finds the line that an error is about. One that is not the header's own is about the map.
pub fn line_of<'a>(text: &'a str, error: &Error) -> Option<Line<'a>> {
    if let Some(Cause::BadCodepage(_)) = error.reason() {
        return line_with(text, CODEPAGE);
    }
    let key = match error.reason() {
        Some(FileError::NewerText(_)) => FORMAT,
        Some(FileError::StaleText(..)) => TABLE,
        Some(FileError::GarbledText) => ENCODING,
        Some(FileError::OtherCodepage(_)) => CODEPAGE,
        _ => MAP,
    };
    line_with(text, key)
}

fn line_with<'a>(text: &'a str, key: &str) -> Option<Line<'a>> {
    Line::all(text).find(|line| line.value(key).is_some())
}

/// Lists the values of all comments with this key, wherever in the file they stand.
pub fn values<'a>(text: &'a str, key: &str) -> impl Iterator<Item = &'a str> {
    Line::all(text).filter_map(move |line| line.value(key))
}

fn versions(text: &str) -> impl Iterator<Item = u32> {
    values(text, FORMAT).filter_map(|version| version.parse().ok())
}

/// Refuses a file that is of another kind or version, or was read in another code page.
pub fn check(text: &str, document: &Document) -> Result<()> {
    if let Some(version) = versions(text).find(|version| !(1..=VERSION).contains(version)) {
        return Err(FileError::NewerText(version).into());
    }

    let has_version = versions(text).next().is_some();
    let codepage = codepage(text)?;
    let exported_as = codepage.as_ref().map(|it| it.encoding);
    let read_as = document.origin.codepage.as_ref().map(|it| it.encoding);
    if has_version && exported_as != read_as {
        // Read another way, every line would seem edited, and a misreading would be written for good.
        return Err(FileError::OtherCodepage(codepage.map(|it| it.label)).into());
    }

    if workbook::is_saved_as_text(without_comments(text).map(Line::content)) {
        return Err(FileError::NotXlsx.into());
    }
    if !has_version && without_comments(text).all(|line| line.string().is_err()) {
        return Err(FileError::NotExported.into());
    }
    Ok(())
}

fn without_comments(text: &str) -> impl Iterator<Item = Line<'_>> {
    Line::all(text).filter(|line| line.comment().is_none())
}

/// Whether the values of these `# table:` lines all stand for the save at hand.
pub fn are_tables_of(tables: &[&str], anchors: &Anchors) -> bool {
    let in_version_1 = LazyCell::new(|| table_of_version_1(anchors.document));
    tables.iter().all(|table| {
        Hash::parse(table) == Some(anchors.table) || table.eq_ignore_ascii_case(&in_version_1)
    })
}

/// The `# table:` of version 1 stood for the ids and their bytes.
fn table_of_version_1(document: &Document) -> String {
    let mut digest = Md5::new();
    for entry in document.entries() {
        digest.update(entry.id.0.to_le_bytes());
        digest.update(entry.text.bytes());
        digest.update([0]);
    }
    digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
