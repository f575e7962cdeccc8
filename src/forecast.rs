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
struct Tally<'a> {
    kept: Vec<&'a Entry>,
    done: Vec<&'a Entry>,
    rest: Vec<&'a Entry>,
}

impl<'a> Tally<'a> {
    fn new(map: &'a EditedMap, marks: &BTreeMap<u32, Progress>) -> Self {
        let mut tally = Self { kept: Vec::new(), done: Vec::new(), rest: Vec::new() };
        for entry in map.original.document().entries().iter().filter(|entry| entry.is_shown()) {
            match marks.get(&entry.id.0) {
                Some(Progress::NeedsNone) => tally.kept.push(entry),
                None if map.edits.contains_key(&entry.id) => tally.done.push(entry),
                Some(Progress::ToDo) | None => tally.rest.push(entry),
            }
        }
        tally
    }
}

/// Counts the strings that a translator has yet to do.
pub fn left_to_do(map: &EditedMap, marks: &BTreeMap<u32, Progress>) -> usize {
    Tally::new(map, marks).rest.len()
}

impl Forecast {
    pub fn of(map: &EditedMap) -> Option<Self> {
        Self::with_marks(map, &BTreeMap::new())
    }

    /// A string that needs no translation counts as done, but says nothing of how the rest grows.
    pub fn with_marks(map: &EditedMap, marks: &BTreeMap<u32, Progress>) -> Option<Self> {
        let Tally { kept, done, rest } = Tally::new(map, marks);
        if done.len() < FEWEST_EDITS || rest.is_empty() {
            return None;
        }
        let (copy, edited) = (map.copy(), map.edited.document());
        let old: usize = done.iter().map(|entry| entry.stored_len()).sum();
        let size_in = |encoding| {
            let len = |entry: &Entry| entry.len_in(encoding).unwrap_or(entry.stored_len());
            let new: usize = done.iter().filter_map(|it| edited.entry(it.id)).map(len).sum();
            // Equal strings are merged in the copy, and will be once they are translated.
            let to_do = rest
                .iter()
                .filter_map(|it| Some((it.stored_len(), len(copy.document().entry(it.id)?))));
            let (originals, in_copy) =
                to_do.fold((0, 0), |sums, (old, now)| (sums.0 + old as u64, sums.1 + now));
            let size = copy.budget.projected(encoding).size;
            Size {
                used: size.used.saturating_sub(in_copy)
                    + (originals * new as u64 / old as u64) as usize,
                ..size
            }
        };
        let (judged, size) = (copy.budget.encoding, size_in(copy.budget.encoding));
        let charset = copy.document().writing_charset(judged);
        let can_convert = !size.fits() && charset == Charset::Utf8;
        Some(Self {
            edited: kept.len() + done.len(),
            total: kept.len() + done.len() + rest.len(),
            size,
            is_shortening: map.table().is_none() && size.used < copy.used(),
            encoding: copy.document().charset_label(charset).to_uppercase(),
            as_cp949: can_convert
                .then(|| size_in(Encoding::Cp949))
                .filter(|it| it.used < size.used),
        })
    }

    /// Gives no words to someone who is shortening, and so will not edit all the rest.
    pub fn words_unless_shortening(&self, lang: Lang) -> Option<String> {
        (!self.is_shortening).then(|| self.words(lang))
    }

    pub fn words(&self, lang: Lang) -> String {
        // It is an estimate, so it is not given to the byte.
        let about =
            |bytes: usize| lang.bytes(if bytes < 100 { bytes } else { (bytes + 50) / 100 * 100 });
        let outcome = match self.as_cp949 {
            _ if self.size.fits() => fits(lang).to_owned(),
            None => is_over(lang, about(self.size.over())),
            Some(size) if size.fits() => fits_as_cp949(lang, about(self.size.over())),
            Some(size) => is_over_as_cp949(lang, about(self.size.over()), about(size.over())),
        };
        let (edited, total) = (Num(self.edited), Num(self.total));
        progress(lang, edited, total, about(self.size.used), &self.encoding) + &outcome
    }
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
