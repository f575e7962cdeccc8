//! From a workbook's rows to strings. A row finds its string by the text column, so that it
//! survives an editor's renumbering.

use std::collections::HashMap;

use super::imported_rows::Imported;
use super::new_texts::{Edits, Gatherer};
use super::sheet::{Extent, comparable};
use super::typed_over::TypedOver;
use super::workbook_cells::{Contents, Row};
use super::{NewText, Remark, sheet, text_box, words as say, workbook_cells};
use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::edits::EditFault;
use crate::error::Result;
use crate::lang::Lang;
use crate::limits::Limit;

pub(super) fn read(file: &[u8], document: &Document) -> Result<(Edits, Vec<Remark>)> {
    let Contents { rows, faults, remarks } = workbook_cells::read(file)?;
    Limit::Strings.check(rows.iter().filter(|row| row.is_edited()).count())?;
    let (finder, mut gatherer) = (Finder::new(document), Gatherer::default());
    let imported = Imported::new(document, &rows);
    let mut first_rows: HashMap<StringId, &Row> = HashMap::new();
    let typed_over = TypedOver::new(document, &rows);
    for (spot, fault) in faults {
        gatherer.fault(spot, fault)?;
    }
    for row in &rows {
        if typed_over.has(row) {
            gatherer.fault(row.text_spot(), EditFault::TypedOver)?;
            continue;
        }
        let found = finder.find(row);
        if !row.is_edited() || row.may_be_title && matches!(found, Err(EditFault::NoSuchText)) {
            continue;
        }
        if imported.has(row, found.as_ref().ok().copied()) {
            continue;
        }
        let edit = row.new_text.as_ref().map_err(Clone::clone).and_then(|typed| {
            let entry = found?;
            match *first_rows.entry(entry.id).or_insert(row) {
                first if first.new_text != row.new_text => Err(EditFault::Twice(first.spot())),
                _ if sheet::text_cell(entry).1 == Extent::Whole => {
                    Ok((entry, NewText::typed(text_box::read(typed, entry.as_str()))))
                }
                _ if *typed == row.text => Ok((entry, NewText::plain(entry.as_str()))),
                _ => Err(EditFault::TooLongForCell),
            }
        });
        match edit {
            Ok((entry, text)) => gatherer.offer(row.spot(), entry, text)?,
            Err(fault @ EditFault::NoSuchText) => gatherer.fault(row.text_spot(), fault)?,
            Err(fault) => gatherer.fault(row.spot(), fault)?,
        }
    }
    Ok((gatherer.finish()?, remarks))
}

struct Finder<'a> {
    by_text: HashMap<String, Vec<&'a Entry>>,
    /// Only the strings whose text another has too.
    by_text_and_place: HashMap<(String, String), Vec<&'a Entry>>,
}

impl<'a> Finder<'a> {
    fn new(document: &'a Document) -> Self {
        let mut by_text: HashMap<_, Vec<_>> = HashMap::new();
        for entry in document.entries() {
            by_text.entry(comparable(&sheet::text_cell(entry).0)).or_default().push(entry);
        }
        let mut by_text_and_place: HashMap<_, Vec<_>> = HashMap::new();
        for (text, equals) in by_text.iter().filter(|(_, equals)| equals.len() > 1) {
            for (&entry, lang) in
                equals.iter().flat_map(|entry| Lang::ALL.map(|lang| (entry, lang)))
            {
                let place = comparable(&say::place(document, entry, lang));
                by_text_and_place.entry((text.clone(), place)).or_default().push(entry);
            }
        }
        Self { by_text, by_text_and_place }
    }

    /// Among equal strings the place decides, and then the id, since only the id changes on a save.
    fn find(&self, row: &Row) -> Result<&'a Entry, EditFault> {
        let text = comparable(&row.text);
        let equals = self.by_text.get(&text).ok_or(EditFault::NoSuchText)?;
        let in_place = self.by_text_and_place.get(&(text, comparable(&row.place)));
        let with_id = |entries: &[&'a Entry]| {
            let id = row.id?;
            Some(entries[entries.binary_search_by_key(&id, |entry| entry.id).ok()?])
        };
        match in_place.unwrap_or(equals).as_slice() {
            [only] => Ok(only),
            several => with_id(several).ok_or(EditFault::SeveralStrings),
        }
    }
}
