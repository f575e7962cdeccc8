//! The comments that tie a text file to its map.

use md5::{Digest, Md5};

use super::text_line::Line;
use crate::document::Document;
use crate::edits::FileError;
use crate::error::{Cause, Error, Result};
use crate::text::{Codepage, notation};

/// Raised only with a migration: every earlier version stays readable.
const VERSION: u32 = 1;
const FORMAT: &str = "strlint text";
const MAP: &str = "map:";
const TABLE: &str = "table:";
const CODEPAGE: &str = "codepage:";

/// `map` is the map's path as seen from the file.
pub fn write(document: &Document, map: &str) -> String {
    let (map, table) = (notation::escape_line(map), fingerprint(document));
    let codepage = document.origin.codepage.as_ref();
    let codepage = codepage.map(|it| format!("# {CODEPAGE} {}\n", it.label)).unwrap_or_default();
    format!("# {FORMAT} {VERSION}\n# {MAP} {map}\n# {TABLE} {table}\n{codepage}")
}

/// Whether it starts as an exported text does.
pub fn opens(text: &str) -> bool {
    Line::all(text).next().is_some_and(|first| versions(first.whole).next().is_some())
}

pub fn map(text: &str) -> Option<(Line<'_>, String)> {
    values(text, MAP).next().map(|(line, path)| (line, notation::unescape(path)))
}

pub fn codepage(text: &str) -> Result<Option<Codepage>> {
    values(text, CODEPAGE).try_fold(None, |_, (_, label)| label.parse().map(Some))
}

/// Whether there is one. Without its `table` line a file is applied by id.
pub fn check(text: &str, document: &Document) -> Result<bool> {
    if let Some(version) = versions(text).find(|version| !(1..=VERSION).contains(version)) {
        return Err(FileError::NewerText { version }.into());
    }
    let (codepage, own) = (codepage(text)?, fingerprint(document));
    if values(text, TABLE).any(|(_, table)| !table.eq_ignore_ascii_case(&own)) {
        return Err(FileError::StaleText.into());
    }
    // Read another way, every line would seem edited, and a misreading would be written for good.
    let has_header = versions(text).next().is_some();
    let encodings =
        [&codepage, &document.origin.codepage].map(|it| it.as_ref().map(|it| it.encoding));
    if has_header && encodings[0] != encodings[1] {
        return Err(FileError::OtherCodepage(codepage.map(|codepage| codepage.label)).into());
    }
    Ok(has_header)
}

/// The line that an error is about. One that is not the header's own is about the map.
pub fn line_of<'a>(text: &'a str, error: &Error) -> Option<Line<'a>> {
    let key = match (error.reason(), error.reason()) {
        (Some(FileError::NewerText { .. }), _) => FORMAT,
        (Some(FileError::StaleText), _) => TABLE,
        (Some(FileError::OtherCodepage(_)), _) | (_, Some(Cause::BadCodepage(_))) => CODEPAGE,
        _ => MAP,
    };
    values(text, key).next().map(|(line, _)| line)
}

fn versions(text: &str) -> impl Iterator<Item = u32> {
    values(text, FORMAT).filter_map(|(_, version)| version.parse().ok())
}

fn values<'a>(text: &'a str, key: &str) -> impl Iterator<Item = (Line<'a>, &'a str)> {
    Line::all(text).filter_map(move |line| Some((line, line.comment()?.strip_prefix(key)?.trim())))
}

/// Of the ids and their bytes, which an editor's save changes.
fn fingerprint(document: &Document) -> String {
    let mut digest = Md5::new();
    for entry in document.entries() {
        digest.update(entry.id.0.to_le_bytes());
        digest.update(entry.text.bytes());
        digest.update([0]);
    }
    digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
