//! What a half-done translation will come to, if the rest grows as the done part has.

use std::collections::BTreeMap;

use crate::budget::Size;
use crate::document::Entry;
use crate::edited::EditedMap;
use crate::lang::{Lang, Num};
use crate::text::{Charset, Encoding};

/// Fewer edits say too little about the rest.
const FEWEST_EDITS: usize = 20;

/// What a translator says of a string, whether or not it is edited.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Progress {
    ToDo,
    NeedsNone,
}

pub struct Forecast {
    /// `edited` and `total` count the strings that players see.
    pub edited: usize,
    pub total: usize,
    pub size: Size,
    /// The label of the encoding that the size is in.
    encoding: String,
    /// The size after a conversion, where that would be smaller.
    as_cp949: Option<Size>,
    /// The copy is too large now, and the edits have made their strings shorter.
    is_shortening: bool,
}

/// The strings that players see, by how far a translator is with them.
#[derive(Default)]
struct Workload<'a> {
    /// These need no translation.
    kept: Vec<&'a Entry>,
    done: Vec<&'a Entry>,
    rest: Vec<&'a Entry>,
}

impl<'a> Workload<'a> {
    fn new(map: &'a EditedMap, marks: &BTreeMap<u32, Progress>) -> Self {
        let mut workload = Self::default();
        for entry in map.original.document().entries().iter().filter(|entry| entry.is_shown()) {
            match marks.get(&entry.id.0) {
                Some(Progress::NeedsNone) => workload.kept.push(entry),
                None if map.edits.contains_key(&entry.id) => workload.done.push(entry),
                Some(Progress::ToDo) | None => workload.rest.push(entry),
            }
        }
        workload
    }

    /// Gives the copy's size in this encoding, once the rest has grown as the done part has. There
    /// must be a done part.
    fn final_size(&self, map: &EditedMap, encoding: Encoding) -> Size {
        let mut done_before = 0;
        let mut done_after = 0;
        for original in &self.done {
            done_before += original.stored_len() as u64;
            if let Some(edited) = map.edited.document().entry(original.id) {
                done_after += saved_len(edited, encoding) as u64;
            }
        }

        let mut rest_before = 0;
        let mut rest_in_copy = 0;
        for original in &self.rest {
            // Equal strings are merged in the copy, and will be once they are translated.
            let Some(in_copy) = map.copy().document().entry(original.id) else { continue };
            rest_before += original.stored_len() as u64;
            rest_in_copy += saved_len(in_copy, encoding);
        }

        let rest_after = (rest_before * done_after / done_before) as usize;
        let size = map.copy().budget.projected(encoding).size;
        Size { used: size.used.saturating_sub(rest_in_copy) + rest_after, ..size }
    }
}

/// Text that the encoding cannot hold stays as stored.
fn saved_len(entry: &Entry, encoding: Encoding) -> usize {
    entry.len_in(encoding).unwrap_or(entry.stored_len())
}

/// Counts the strings that a translator has yet to do.
pub fn left_to_do(map: &EditedMap, marks: &BTreeMap<u32, Progress>) -> usize {
    Workload::new(map, marks).rest.len()
}

impl Forecast {
    pub fn of(map: &EditedMap) -> Option<Self> {
        Self::with_marks(map, &BTreeMap::new())
    }

    /// A string that needs no translation counts as done, but says nothing of how the rest grows.
    pub fn with_marks(map: &EditedMap, marks: &BTreeMap<u32, Progress>) -> Option<Self> {
        let workload = Workload::new(map, marks);
        if workload.done.len() < FEWEST_EDITS || workload.rest.is_empty() {
            return None;
        }

        let copy = map.copy();
        let size = workload.final_size(map, copy.budget.encoding);
        let charset = copy.document().writing_charset(copy.budget.encoding);
        let mut as_cp949 = None;
        if !size.fits() && charset == Charset::Utf8 {
            let converted = workload.final_size(map, Encoding::Cp949);
            if converted.used < size.used {
                as_cp949 = Some(converted);
            }
        }

        let edited = workload.kept.len() + workload.done.len();
        Some(Self {
            edited,
            total: edited + workload.rest.len(),
            size,
            encoding: copy.document().charset_label(charset).to_uppercase(),
            as_cp949,
            is_shortening: map.table().is_none() && size.used < copy.used(),
        })
    }

    /// Gives no words to someone who is shortening, and so will not edit all the rest.
    pub fn words_unless_shortening(&self, lang: Lang) -> Option<String> {
        if self.is_shortening { None } else { Some(self.words(lang)) }
    }

    pub fn words(&self, lang: Lang) -> String {
        let used = lang.bytes(rounded(self.size.used));
        progress(lang, Num(self.edited), Num(self.total), used, &self.encoding)
            + &self.outcome(lang)
    }

    fn outcome(&self, lang: Lang) -> String {
        if self.size.fits() {
            return fits(lang).to_owned();
        }
        let over = lang.bytes(rounded(self.size.over()));
        match self.as_cp949 {
            None => is_over(lang, over),
            Some(size) if size.fits() => fits_as_cp949(lang, over),
            Some(size) => is_over_as_cp949(lang, over, lang.bytes(rounded(size.over()))),
        }
    }
}

/// A forecast is an estimate, so it is not given to the byte.
fn rounded(bytes: usize) -> usize {
    const UNIT: usize = 100;
    if bytes < UNIT { bytes } else { (bytes + UNIT / 2) / UNIT * UNIT }
}

messages! {
    progress(edited, total, bytes, encoding):
        "{edited} of {total} strings done; at this rate {bytes} as {encoding}, ",
        "스트링 {total}개 중 {edited}개를 고쳤습니다. 이대로 끝까지 가면 {encoding} 기준 약 {bytes}로, ";
    fits: "which fits.", "한도 안입니다.";
    is_over(over): "which is {over} over.", "한도를 {over} 넘습니다.";
    fits_as_cp949(over):
        "which is {over} over; as CP949 it fits.",
        "한도를 {over} 넘습니다. CP949로 저장하면 들어갑니다.";
    is_over_as_cp949(over, as_cp949):
        "which is {over} over; as CP949 it is {as_cp949} over.",
        "한도를 {over} 넘습니다. CP949로 저장해도 {as_cp949} 넘습니다.";
}
