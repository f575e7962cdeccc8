//! The text format: a header, and then one `id`, tab, text line for each string.

use std::collections::HashMap;
use std::fmt::Write;

use super::new_texts::{Gatherer, NewTexts, is_as_exported};
use super::text_line::Line;
use super::{order, sheet, text_header, words as say};
use crate::document::{Document, Entry};
use crate::edits::{EditFault, FileError, Spot};
use crate::error::Result;
use crate::lang::Lang;
use crate::text;
use crate::text::notation;

/// `map` is the map's path as seen from the file.
pub fn write(document: &Document, edits: &NewTexts, map: &str, lang: Lang) -> String {
    let mut file = format!("{}# {}\n", text_header::write(document, map), say::how_to_edit(lang));
    for scene in order::scenes(document) {
        file.push('\n');
        for entry in scene {
            let text = spell(edits.get(&entry.id).map_or(entry.as_str(), String::as_str));
            // Writing to a String cannot fail.
            let _ = writeln!(file, "# {}\n{}\t{text}", say::place(document, entry, lang), entry.id);
        }
    }
    file
}

/// A string as it stands behind its id and tab.
pub fn spell(text: &str) -> String {
    // GitHub's runner obeys `##[` wherever it is printed.
    notation::escape_line(text).replace("##[", "#<23>[")
}

pub(super) fn read(bytes: &[u8], document: &Document) -> Result<NewTexts> {
    // UTF-16 without its BOM has a NUL in its first character.
    let text = text::decode_file(bytes).filter(|text| !text.bytes().take(2).any(|byte| byte == 0));
    let text = text.ok_or(FileError::TextEncoding)?;
    let has_header = text_header::check(&text, document)?;
    let mut first_lines = string_lines(&text).take(sheet::ROWS_ABOVE_HEADER);
    if first_lines.any(|line| sheet::is_header_line(line.content())) {
        return Err(FileError::NotXlsx.into());
    }
    if !has_header && string_lines(&text).all(|line| line.string().is_err()) {
        return Err(FileError::NotExported.into());
    }
    let mut gatherer = Gatherer::default();
    for (line, string) in strings(&text, document) {
        match string {
            Ok((entry, text)) => gatherer.offer(Spot::Line(line.number), entry, text)?,
            Err(fault) => gatherer.fault(Spot::Line(line.number), fault)?,
        }
    }
    gatherer.finish()
}

/// Each line that is no comment, with its string and the text that it gives that.
pub fn strings<'a, 'd>(
    text: &'a str,
    document: &'d Document,
) -> impl Iterator<Item = (Line<'a>, Result<(&'d Entry, String), EditFault>)> {
    let mut first_lines = HashMap::new();
    string_lines(text).map(move |line| {
        let string = line.string().and_then(|(id, typed)| {
            let entry = document.entry(id).ok_or(EditFault::UnknownId(id.0))?;
            match *first_lines.entry(id).or_insert(line.number) {
                first if first == line.number => Ok((entry, text_of(typed, entry.as_str())?)),
                first => Err(EditFault::Twice(Spot::Line(first))),
            }
        });
        (line, string)
    })
}

fn string_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    Line::all(text).filter(|line| line.comment().is_none())
}

/// Export protects a string's own last white space, so a line that only gained some is unchanged.
fn text_of(typed: &str, exported: &str) -> Result<String, EditFault> {
    let typed = typed.trim_end_matches('\t');
    let trimmed = notation::unescape(typed.trim_end());
    if is_as_exported(&trimmed, exported) {
        Ok(trimmed)
    } else if typed.contains('\t') {
        Err(EditFault::SecondTab)
    } else {
        Ok(notation::unescape(typed))
    }
}
