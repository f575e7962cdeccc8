//! Rows without an anchor: those of the five-column workbook that earlier releases wrote, and those
//! that a maker has pasted in. They have only their text, and perhaps an id, a place and a size.

use std::collections::{HashMap, HashSet};

use super::table::SheetRow;
use super::{Column, comparable, is_clipped, text_cell};
use crate::chk::UseKind;
use crate::document::{Entry, whereabouts};
use crate::edits::anchor::Hash;
use crate::edits::export::uses_in_words;
use crate::edits::{Anchor, Anchors, Key, NewText};
use crate::lang::{Lang, Words};
use crate::text::{notation, with_bare_breaks};

pub struct Legacy<'a> {
    anchors: &'a Anchors<'a>,
    /// The map's strings, by the text of their cell.
    strings: HashMap<String, Vec<&'a Entry>>,
    /// For each such text, how many rows and how many strings have it in use.
    counts: HashMap<String, (usize, usize)>,
    /// Every row has its id, its text and its place in the map at hand.
    is_same_map: bool,
    /// The widths that the untouched rows show the exported map to have had.
    widths: HashSet<Width>,
}

impl<'a> Legacy<'a> {
    pub fn new(rows: &[SheetRow], anchors: &'a Anchors<'a>) -> Self {
        let (document, mut strings) = (anchors.document, HashMap::<_, Vec<_>>::new());
        for entry in document.entries() {
            strings.entry(comparable(&text_cell(entry.as_str()))).or_default().push(entry);
        }
        let in_use = |equals: &[&Entry]| equals.iter().filter(|it| !it.uses.is_empty()).count();
        let mut counts: HashMap<_, _> =
            strings.iter().map(|(cell, equals)| (cell.clone(), (0, in_use(equals)))).collect();
        let mut seen = HashSet::new();
        for row in rows.iter().filter(|row| row.id.is_none_or(|id| seen.insert(id))) {
            let is_in_use = !is_unused(&row.place);
            counts
                .entry(comparable(&row.text))
                .and_modify(|(rows, _)| *rows += usize::from(is_in_use));
        }
        let is_unmoved = |row: &SheetRow| {
            let Some(entry) = row.id.and_then(|id| document.entry(id)) else { return false };
            let is_in_place =
                |lang| comparable(&uses_in_words(document, entry, lang)) == comparable(&row.place);
            comparable(&text_cell(entry.as_str())) == comparable(&row.text)
                && (row.place.is_empty() || Lang::ALL.into_iter().any(is_in_place))
        };
        let is_same_map =
            rows.iter().filter(|row| row.id.is_some() && !row.may_be_title).all(is_unmoved);
        let untouched = rows
            .iter()
            .filter(|row| !row.text.is_ascii() && strings.contains_key(&comparable(&row.text)));
        let widths =
            untouched.flat_map(|row| Width::fitting(&row.text, row.bytes.unwrap_or(0))).collect();
        Self { anchors, strings, counts, is_same_map, widths }
    }

    /// Gives the row's key, unless it is a title and no string's row, and its text in the map.
    pub fn key(&self, row: &SheetRow) -> (Option<Key>, Option<&'a str>) {
        let (cell, typed) = (comparable(&row.text), notation::unescape(&row.text));
        let Some(equals) = self.strings.get(&cell) else {
            return ((!row.may_be_title).then(|| Key::Anchor(anchor(&typed, 1, &row.place))), None);
        };
        let (rows, in_use) = self.counts[&cell];
        // An id proves nothing of twins unless the file shows that none has come since.
        if let Some(id) = row.id.filter(|_| self.is_same_map && rows >= in_use) {
            return (Some(Key::Id(id)), Some(self.anchors.document.text(id)));
        }
        let exact = self.anchors.with_text(Hash::of(&typed)).next();
        let entry = exact.unwrap_or(equals[0]);
        let twins = rows.max(in_use);
        (Some(Key::Anchor(anchor(entry.as_str(), twins, &row.place))), Some(entry.as_str()))
    }

    /// Whether the map has the row's new text already, as the result of an earlier import does.
    pub fn has_arrived(&self, row: &SheetRow, new: &NewText) -> bool {
        const MOST_CHECKED: usize = 100;
        let (document, cell) = (self.anchors.document, comparable(&row.text));
        let texts = [new.text.clone(), with_bare_breaks(&new.text)].map(Hash::of);
        let holders =
            || texts.iter().flat_map(|&text| self.anchors.with_text(text)).take(MOST_CHECKED);
        // An import merges equal strings, so any use of one may be the row's.
        let is_in_place = |entry: &Entry| {
            let places = entry
                .uses
                .iter()
                .take(MOST_CHECKED)
                .flat_map(|it| Lang::ALL.map(|lang| whereabouts::of_use(document, it, lang)));
            places.into_iter().any(|own| {
                row.place.strip_prefix(&own).is_some_and(|rest| !rest.starts_with(char::is_numeric))
            })
        };
        let fit = |entry: &Entry| (is_in_place(entry), Some(entry.id) == row.id);
        let new_fit = || holders().map(fit).max().unwrap_or_default();
        match self.strings.get(&cell) {
            Some(_) if self.is_same_map => false,
            Some(old) => {
                new_fit()
                    > old.iter().take(MOST_CHECKED).map(|it| fit(it)).max().unwrap_or_default()
            }
            // The id is gone where the new text was merged into an equal string.
            None => {
                new_fit() > (false, false)
                    || holders().next().is_some()
                        && row.id.is_none_or(|id| document.entry(id).is_none())
            }
        }
    }

    /// Tells text that was typed over the `text` column from a string that the map has reworded.
    /// The `bytes` cell still gives the size of what was exported, so a row that was left alone
    /// agrees with itself, whatever became of the map.
    pub fn is_typed_over(&self, row: &SheetRow) -> bool {
        // A title or a total may have a number under `bytes` too, but it has no id.
        if row.id.is_none() && row.has(Column::Id) {
            return false;
        }
        let Some(bytes) = row.bytes.filter(|_| Width::can_measure(&row.text)) else { return false };
        let equals = self.strings.get(&comparable(&row.text));
        let has_size = |entry: &Entry| entry.stored_len() == bytes;
        if equals.is_some_and(|equals| has_size(equals[0]) || has_size(equals[equals.len() - 1])) {
            return false;
        }
        let own_has_size =
            row.id.and_then(|id| self.anchors.document.entry(id)).is_some_and(has_size);
        let mut fitting = Width::fitting(&row.text, bytes).peekable();
        if fitting.peek().is_none() {
            return equals.is_none() || own_has_size;
        }
        // Four syllables of UTF-8 are as long as six of CP949, so the size may fit by chance.
        equals.is_none()
            && !self.widths.is_empty()
            && own_has_size
            && !fitting.any(|width| self.widths.contains(&width))
    }
}

fn is_unused(used_in: &str) -> bool {
    ["unused", "쓰이지 않음"].contains(&used_in)
}

/// Such a row says only in words what kind of use its string had.
fn anchor(text: &str, twins: usize, used_in: &str) -> Anchor {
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
    if is_unused(used_in) {
        return Anchor::of_unused_text(text);
    }
    let start = STARTS.iter().find(|(_, words)| words.iter().any(|it| used_in.starts_with(it)));
    let is_comment = used_in.rsplit(')').next().is_some_and(|action| action.contains(" Comment"));
    let kind = start.map(|&(kind, _)| if is_comment { UseKind::Comment } else { kind });
    Anchor::of_text(text, twins, kind)
}

/// How a map may have stored the characters beyond ASCII. The `bytes` column depends on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Width {
    Utf8,
    TwoBytes,
    OneByte,
}

impl Width {
    /// Lists the widths at which a text cell has this many bytes, as it is or as it was before a
    /// spreadsheet padded or decomposed it.
    pub fn fitting(cell: &str, bytes: usize) -> impl Iterator<Item = Self> + use<> {
        let texts = [notation::unescape(cell), notation::unescape(&comparable(cell))];
        let fits = move |width: &Self| texts.iter().any(|text| width.size(text) == Some(bytes));
        [Self::Utf8, Self::TwoBytes, Self::OneByte].into_iter().filter(fits)
    }

    /// A clipped cell, broken text and half-width kana do not show how many bytes they stand for.
    pub fn can_measure(cell: &str) -> bool {
        let is_irregular = |it| matches!(it, '\u{FFFD}' | '\u{FF61}'..='\u{FF9F}');
        !cell.is_empty() && !is_clipped(cell) && !notation::unescape(cell).contains(is_irregular)
    }

    fn size(self, text: &str) -> Option<usize> {
        const FIRST_CJK: char = '\u{2E80}';
        match self {
            Self::Utf8 => Some(text.len()),
            Self::TwoBytes => Some(text.chars().map(|it| it.len_utf8().min(2)).sum()),
            Self::OneByte => text.chars().all(|it| it < FIRST_CJK).then(|| text.chars().count()),
        }
    }
}
