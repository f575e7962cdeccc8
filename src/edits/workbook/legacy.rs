//! Rows without an anchor: those of the five-column workbook that earlier releases wrote, and those
//! that a maker has pasted in. They have only their text, and perhaps an id, a place and a size.

use std::collections::{HashMap, HashSet};

use super::UNUSED;
use super::cell_text::{comparable, comparable_cell_of};
use super::column::Column;
use super::header::SheetRow;
use super::width::Width;
use crate::chk::UseKind;
use crate::document::{Document, Entry, whereabouts};
use crate::edits::anchor::kind_for_placing;
use crate::edits::export::uses_in_words;
use crate::edits::{Anchor, Anchors, Hash, Key, NewText};
use crate::lang::{Lang, Words};
use crate::text::{notation, with_bare_breaks};

/// Only so many strings, and so many uses of each, are compared with a row. Time must stay linear.
const MOST_CHECKED: usize = 100;

pub struct Legacy<'a> {
    anchors: &'a Anchors<'a>,
    /// The map's strings, by the comparable text of their cell.
    by_cell: HashMap<String, EqualStrings<'a>>,
    /// The comparable text of every row.
    exported_texts: HashSet<String>,
    /// Every row has its id, its text and its place in the map at hand.
    is_same_map: bool,
    /// Every row's place has the text that the row wants there, as in the file's own edited copy.
    is_edited_copy: bool,
    /// The widths that the untouched rows show the exported map to have had.
    widths: HashSet<Width>,
}

/// The strings that have one text in their cells. There is at least one.
#[derive(Default)]
struct EqualStrings<'a> {
    entries: Vec<&'a Entry>,
    /// How many of them are in use.
    in_use: usize,
    /// How many of the file's rows have this text, and do not call it unused.
    rows_in_use: usize,
    /// How many uses the strings have together.
    uses: usize,
    /// A use of one of those rows may be on any of the strings. See [`may_have_strayed`].
    has_stray_use: bool,
}

impl EqualStrings<'_> {
    /// A stray use counts as one more twin, whose row the file lacks. No edit of this text is then
    /// certain, even if all rows agree, since an edit reaches only the kind of use that its row states.
    fn twins(&self) -> usize {
        let twins = self.rows_in_use.max(self.in_use);
        if twins > 1 && self.has_stray_use { twins + 1 } else { twins }
    }
}

/// What speaks for a string being a row's own. The place counts for more than the id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    has_place: bool,
    has_id: bool,
}

impl<'a> Legacy<'a> {
    pub fn new(rows: &[SheetRow], anchors: &'a Anchors<'a>) -> Self {
        let document = anchors.document;
        let rows_in_use = rows_in_use(rows);
        let by_cell = strings_by_cell(&rows_in_use, document);
        let mut rows_of_strings = rows.iter().filter(|row| row.id.is_some() && !row.may_be_title);
        let is_same_map = rows_of_strings.all(|row| is_unmoved(row, document));

        let mut widths = HashSet::new();
        for row in rows {
            if !row.text.is_ascii() && by_cell.contains_key(&comparable(&row.text)) {
                widths.extend(Width::fitting(&row.text, row.bytes.unwrap_or(0)));
            }
        }
        let exported_texts = rows.iter().map(|row| comparable(&row.text)).collect();
        let is_edited_copy = rows.iter().all(|row| holds_wanted_text(row, &by_cell, document))
            && !has_replaced_text(&rows_in_use, &by_cell);
        Self { anchors, by_cell, exported_texts, is_same_map, is_edited_copy, widths }
    }

    /// Gives the row's key, and its text in the map if it is there. A title has no key.
    pub fn key(&self, row: &SheetRow) -> Option<(Key, Option<&'a str>)> {
        let row_text = notation::unescape(&row.text);
        let Some(equals) = self.by_cell.get(&comparable(&row.text)) else {
            if row.may_be_title {
                return None;
            }
            return Some((Key::Anchor(anchor(&row_text, 1, &row.place)), None));
        };
        // An id proves nothing of twins unless the file shows that none has come since.
        if let Some(id) = row.id
            && self.is_same_map
            && equals.rows_in_use >= equals.in_use
        {
            return Some((Key::Id(id), Some(self.anchors.document.text(id))));
        }
        let exact = self.anchors.with_text(Hash::of(&row_text)).next();
        let text = exact.unwrap_or(equals.entries[0]).as_str();
        Some((Key::Anchor(anchor(text, equals.twins(), &row.place)), Some(text)))
    }

    /// Whether the map has the row's new text already, as the result of an earlier import does.
    pub fn has_arrived(&self, row: &SheetRow, new: &NewText) -> bool {
        let with_old_text = self.by_cell.get(&comparable(&row.text));
        if with_old_text.is_some() && self.is_same_map {
            return false;
        }
        // A text that the map had all along may only have moved, so it takes all rows to prove its import.
        if !self.is_edited_copy && self.exported_texts.contains(&comparable_cell_of(&new.text)) {
            return false;
        }

        let as_typed = self.anchors.with_text(Hash::of(&new.text));
        let with_other_breaks = self.anchors.with_text(Hash::of(with_bare_breaks(&new.text)));
        let with_new_text: Vec<_> = as_typed.chain(with_other_breaks).take(MOST_CHECKED).collect();
        let evidence = self.best_evidence(row, &with_new_text);
        if let Some(equals) = with_old_text {
            // The original is still there, and an id may have moved to any string.
            return evidence.has_place && evidence > self.best_evidence(row, &equals.entries);
        }
        // The id is gone where the new text was merged into an equal string.
        let is_id_gone = row.id.is_none_or(|id| self.anchors.document.entry(id).is_none());
        evidence.has_place || evidence.has_id || (is_id_gone && !with_new_text.is_empty())
    }

    fn best_evidence(&self, row: &SheetRow, entries: &[&Entry]) -> Evidence {
        let mut best = Evidence::default();
        for entry in entries.iter().take(MOST_CHECKED) {
            let has_place = has_use_at(entry, &row.place, self.anchors.document);
            best = best.max(Evidence { has_place, has_id: Some(entry.id) == row.id });
        }
        best
    }

    /// Tells text that was typed over the `text` column from a string that the map has reworded.
    /// The `bytes` cell still gives the size of what was exported, so a row that was left alone
    /// agrees with itself, whatever became of the map.
    pub fn is_typed_over(&self, row: &SheetRow) -> bool {
        // A title or a total may have a number under `bytes` too, but it has no id.
        if row.id.is_none() && row.has(Column::Id) {
            return false;
        }
        let Some(bytes) = row.bytes else { return false };
        if !Width::can_measure(&row.text) {
            return false;
        }

        let has_size = |entry: &Entry| entry.stored_len() == bytes;
        let own_has_size =
            row.id.and_then(|id| self.anchors.document.entry(id)).is_some_and(has_size);
        let fitting = Width::fitting(&row.text, bytes);
        if let Some(EqualStrings { entries, .. }) = self.by_cell.get(&comparable(&row.text)) {
            // The map has this text, but it may be another string's that was pasted here.
            let equal_has_size = has_size(entries[0]) || has_size(entries[entries.len() - 1]);
            return own_has_size && !equal_has_size && fitting.is_empty();
        }
        if fitting.is_empty() {
            return true;
        }
        // Four syllables of UTF-8 are as long as six of CP949, so the size may fit by chance.
        own_has_size
            && !self.widths.is_empty()
            && !fitting.iter().any(|width| self.widths.contains(width))
    }
}

/// Leaves out the rows of unused strings, and those that repeat an id.
fn rows_in_use(rows: &[SheetRow]) -> Vec<&SheetRow> {
    let mut seen_ids = HashSet::new();
    let mut in_use = Vec::new();
    for row in rows {
        let is_repeated = row.id.is_some_and(|id| !seen_ids.insert(id));
        if !is_repeated && !is_unused(&row.place) {
            in_use.push(row);
        }
    }
    in_use
}

fn strings_by_cell<'a>(
    rows_in_use: &[&SheetRow],
    document: &'a Document,
) -> HashMap<String, EqualStrings<'a>> {
    let mut by_cell: HashMap<String, EqualStrings> = HashMap::new();
    for entry in document.entries() {
        let equals = by_cell.entry(comparable_cell_of(entry.as_str())).or_default();
        equals.entries.push(entry);
        if !entry.uses.is_empty() {
            equals.in_use += 1;
            equals.uses += entry.uses.len();
        }
    }

    for row in rows_in_use {
        let Some(equals) = by_cell.get_mut(&comparable(&row.text)) else { continue };
        equals.rows_in_use += 1;
        equals.has_stray_use |= may_have_strayed(&row.place, &equals.entries);
    }
    by_cell
}

/// A row tells only the kind of its first use, and its further uses may be of any later kind. That
/// matters once its string has lost a use: a use of such a kind may then be the row's, or a twin's.
fn may_have_strayed(used_in: &str, entries: &[&Entry]) -> bool {
    let Some(further) = further_uses(used_in) else { return false };
    let Some(stated) = stated_kind(used_in) else { return false };
    let mut has_later_kind = false;
    for entry in entries.iter().take(MOST_CHECKED) {
        let (Some(first), Some(last)) = (entry.uses.first(), entry.uses.last()) else { continue };
        let is_whole = kind_for_placing(first.kind) == stated && entry.uses.len() > further;
        if is_whole {
            return false;
        }
        has_later_kind |= kind_for_placing(last.kind) > stated;
    }
    has_later_kind
}

/// Whether the string with the row's id has the row's text, and its place if the row tells one.
fn is_unmoved(row: &SheetRow, document: &Document) -> bool {
    let Some(entry) = row.id.and_then(|id| document.entry(id)) else { return false };
    if comparable_cell_of(entry.as_str()) != comparable(&row.text) {
        return false;
    }
    let has_place =
        |lang| comparable(&uses_in_words(document, entry, lang)) == comparable(&row.place);
    row.place.is_empty() || Lang::ALL.into_iter().any(has_place)
}

/// Whether the row's place has its new text, or else its own. A title and the row of an unused
/// string have no place, and pass.
fn holds_wanted_text(
    row: &SheetRow,
    by_cell: &HashMap<String, EqualStrings>,
    document: &Document,
) -> bool {
    if row.may_be_title || is_unused(&row.place) {
        return true;
    }
    let Some(equals) = by_cell.get(&wanted_text(row)) else { return false };
    equals.entries.iter().take(MOST_CHECKED).any(|entry| has_use_at(entry, &row.place, document))
}

/// Whether an edited row's original has more uses in the map than the rows want it to have. An import
/// would have taken those away.
fn has_replaced_text(rows_in_use: &[&SheetRow], by_cell: &HashMap<String, EqualStrings>) -> bool {
    let mut wanted_uses: HashMap<String, usize> = HashMap::new();
    for row in rows_in_use {
        let uses = further_uses(&row.place).unwrap_or(0).saturating_add(1);
        let sum = wanted_uses.entry(wanted_text(row)).or_default();
        *sum = sum.saturating_add(uses);
    }

    for row in rows_in_use.iter().filter(|row| row.edit().is_some()) {
        let original = comparable(&row.text);
        let Some(equals) = by_cell.get(&original) else { continue };
        if equals.uses > wanted_uses.get(&original).copied().unwrap_or(0) {
            return true;
        }
    }
    false
}

/// Gives the comparable form of the row's edit, or else of its own text.
fn wanted_text(row: &SheetRow) -> String {
    comparable(row.edit().unwrap_or(&row.text))
}

/// Whether `place` starts with a use of the string. An import merges equal strings, so any of its
/// uses may be the one.
fn has_use_at(entry: &Entry, place: &str, document: &Document) -> bool {
    for usage in entry.uses.iter().take(MOST_CHECKED) {
        for lang in Lang::ALL {
            // "force 12" does not start with the place "force 1".
            if let Some(rest) = place.strip_prefix(&whereabouts::of_use(document, usage, lang))
                && !rest.starts_with(char::is_numeric)
            {
                return true;
            }
        }
    }
    false
}

fn is_unused(used_in: &str) -> bool {
    UNUSED.contains(&used_in)
}

fn anchor(text: &str, twins: usize, used_in: &str) -> Anchor {
    if is_unused(used_in) {
        return Anchor::of_unused_text(text);
    }
    Anchor::of_text(text, twins, stated_kind(used_in))
}

/// Gives the 2 of "force 1 and 2 more".
fn further_uses(used_in: &str) -> Option<usize> {
    let start = used_in.strip_suffix(" more").or(used_in.strip_suffix('곳'))?;
    start.rsplit(' ').next()?.parse().ok()
}

/// Such a row says only in words what kind of use its string had first.
fn stated_kind(used_in: &str) -> Option<UseKind> {
    const STARTS: [(UseKind, Words); 8] = [
        (UseKind::MapTitle, ["map title", "맵 제목"]),
        (UseKind::MapDescription, ["map description", "맵 설명"]),
        (UseKind::ForceName, ["force ", "세력 "]),
        (UseKind::UnitName, ["unit ", "유닛 "]),
        (UseKind::LocationName, ["location ", "로케이션 "]),
        (UseKind::SwitchName, ["switch ", "스위치 "]),
        (UseKind::TriggerText, ["trigger ", "트리거 "]),
        (UseKind::TriggerText, ["briefing ", "브리핑 "]),
    ];
    let &(kind, _) =
        STARTS.iter().find(|(_, words)| words.iter().any(|start| used_in.starts_with(start)))?;
    let is_comment = used_in.rsplit(')').next().is_some_and(|action| action.contains(" Comment"));
    Some(if is_comment { UseKind::Comment } else { kind })
}
