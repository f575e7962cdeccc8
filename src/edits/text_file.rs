//! The text format: a header, and then one `id`, tab, text line for each string.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

use super::new_texts::{Edits, Gatherer, is_as_exported};
use super::text_line::Line;
use super::{NewText, order, sheet, text_header, words as say};
use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::edits::{EditFault, FileError, Spot};
use crate::error::Result;
use crate::lang::{Lang, Words};
use crate::text;
use crate::text::notation;

/// `map` is the map's path as seen from the file.
pub fn write(document: &Document, edits: &Edits, map: &str, lang: Lang) -> String {
    let mut file = format!("{}# {}\n", text_header::write(document, map), say::how_to_edit(lang));
    for scene in order::scenes(document) {
        file.push('\n');
        for entry in scene {
            let text = spell(edits.get(&entry.id).map_or(entry.as_str(), |new| &new.text));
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

pub(super) fn read(bytes: &[u8], document: &Document) -> Result<Edits> {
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
) -> impl Iterator<Item = (Line<'a>, Result<(&'d Entry, NewText), EditFault>)> {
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
fn text_of(typed: &str, exported: &str) -> Result<NewText, EditFault> {
    let typed = typed.trim_end_matches('\t');
    let trimmed = notation::unescape(typed.trim_end());
    if is_as_exported(&trimmed, exported) {
        Ok(NewText::typed(typed.trim_end()))
    } else if typed.contains('\t') {
        Err(EditFault::SecondTab)
    } else {
        Ok(NewText::typed(typed))
    }
}

/// A change to a line that surely mends its fault.
pub struct Mend {
    pub title: Words,
    pub place: Range<usize>,
    pub text: String,
}

/// Finds where in its line a fault lies, and how to mend it.
pub fn locate(fault: &EditFault, line: Line, document: &Document) -> (Range<usize>, Option<Mend>) {
    let (typed, all) = (line.typed(), line.place_of(line.typed()));
    let part = match fault {
        EditFault::SecondTab => typed.find('\t').map(|at| at..at + 1),
        EditFault::Nul => notation::pieces(typed).find(|it| it.0 == '\0').map(|it| it.1),
        _ => None,
    };
    let place = match fault {
        EditFault::UnknownId(_) | EditFault::Twice(_) => line.id_place(),
        _ => part.map_or(all.clone(), |part| all.start + part.start..all.start + part.end),
    };
    let entry =
        line.whole[line.id_place()].parse().ok().and_then(|id| document.entry(StringId(id)));
    let mend = |title, place, text: &str| Some(Mend { title, place, text: text.to_owned() });
    let mend = match (fault, entry) {
        (EditFault::Nul, _) => mend(["Remove the <00>", "<00> 지우기"], place.clone(), ""),
        (EditFault::FileName, Some(entry)) => {
            mend(["Put the file name back", "파일 이름 되돌리기"], all, &spell(entry.as_str()))
        }
        (EditFault::NoId, Some(entry)) if let Some(spaces) = tab_as_spaces(line, entry) => {
            mend(["Put the tab back", "공백을 탭으로 되돌리기"], spaces, "\t")
        }
        _ => None,
    };
    (place, mend)
}

/// Finds where an editor has made spaces of the tab. Those that the string starts with stay.
fn tab_as_spaces(line: Line, entry: &Entry) -> Option<Range<usize>> {
    let spaces = |text: &str| text.bytes().take_while(|&byte| byte == b' ').count();
    let start = line.id_place().end;
    let count = spaces(&line.whole[start..]);
    (count > 0).then(|| start..start + count.saturating_sub(spaces(entry.as_str())).max(1))
}
