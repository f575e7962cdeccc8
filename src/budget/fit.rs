//! A draft's lines are added to a copy of the map, to see whether they would fit.

use std::collections::HashSet;

use strum::IntoStaticStr;

use super::draft::{Draft, DraftLine};
use super::{Budget, Layout, Size};
use crate::chk::StringId;
use crate::document::{Document, Edit};
use crate::lang::Lang;
use crate::text::{Encoding, Slip, Unconverted, first_loose_syllable};

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Placement {
    /// The map, or an earlier line, has this text.
    Existing,
    /// The line takes a slot that the table has to spare.
    Free,
    /// The table grows by a slot.
    New,
}

/// A line may cost more than its writer expects.
#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum LineWarning<'a> {
    DecomposedHangul,
    #[strum(serialize = "bad-escape")]
    Slip(&'a Slip),
    /// The line is costed as UTF-8.
    NotInEncoding(Unconverted),
}

impl LineWarning<'_> {
    #[rustfmt::skip]
    pub fn words(self, lang: Lang) -> String {
        match self {
            Self::DecomposedHangul => tr!(lang,
                "its Hangul is in separate jamo, which cost several times as much; type it again",
                "한글 자모가 분리되어 있어서 용량이 몇 배로 듭니다. 다시 입력하세요"),
            Self::Slip(slip) => slip.words(lang),
            Self::NotInEncoding(reason) => {
                let reason = reason.words(lang);
                tr!(lang, "counted as UTF-8, since {reason}", "UTF-8로 계산했습니다. {reason}")
            }
        }
    }
}

pub struct FitLine<'a> {
    pub draft: &'a str,
    pub number: usize,
    pub text: &'a str,
    pub cost: usize,
    /// The table has this size after the line.
    pub size: Size,
    pub fits: bool,
    pub placement: Placement,
    pub warnings: Vec<LineWarning<'a>>,
}

pub struct Fit<'a> {
    /// The lines are costed in the encoding with this label.
    pub encoding: &'a str,
    pub lines: Vec<FitLine<'a>>,
    pub cost: usize,
    pub size: Size,
    /// The table may have this many bytes, if anything limits it.
    pub limit: Option<usize>,
}

impl<'a> Fit<'a> {
    /// The lines are added in `encoding`.
    pub fn new(
        budget: &'a Budget,
        encoding: Encoding,
        limit: Option<usize>,
        drafts: &'a [Draft],
    ) -> Self {
        let document = &budget.document;
        let grown = GrownMap::new(document, drafts, encoding);
        let layout = Layout::new(&grown.document, budget.encoding);

        let mut lines = Vec::new();
        let mut size = budget.size();
        for AddedLine { draft, line, id, unconverted } in grown.lines {
            let placement = match id {
                None => Placement::Existing,
                Some(id) if id.0 <= document.slots() => Placement::Free,
                Some(_) => Placement::New,
            };
            let entry = id.and_then(|id| grown.document.entry(id));
            let mut cost = entry.map_or(0, |entry| layout.cost(entry));
            if placement == Placement::New {
                cost += Layout::SLOT_BYTES;
            }

            size.used += cost;
            lines.push(FitLine {
                draft: &draft.name,
                number: line.number,
                text: &line.text,
                cost,
                size,
                fits: cost == 0 || limit.is_none_or(|limit| size.used <= limit),
                placement,
                warnings: warnings(line, unconverted),
            });
        }

        let encoding = document.charset_label(document.writing_charset(encoding));
        Self { encoding, lines, cost: size.used - budget.size().used, size, limit }
    }

    /// Gives what the limit leaves after the drafts, or the largest number if there is no limit.
    pub fn room(&self) -> i64 {
        self.limit.map_or(i64::MAX, |limit| limit as i64 - self.size.used as i64)
    }

    pub fn fits(&self) -> bool {
        self.room() >= 0
    }
}

/// A copy of a map, with the lines of some drafts in it.
struct GrownMap<'a> {
    document: Document,
    lines: Vec<AddedLine<'a>>,
}

struct AddedLine<'a> {
    draft: &'a Draft,
    line: &'a DraftLine,
    /// A line gets no string of its own if the map has its text already.
    id: Option<StringId>,
    unconverted: Option<Unconverted>,
}

impl<'a> GrownMap<'a> {
    fn new(original: &Document, drafts: &'a [Draft], encoding: Encoding) -> Self {
        let mut known: HashSet<_> = original.entries().iter().map(|entry| entry.as_str()).collect();
        let mut free_ids = original.free_ids();
        let mut edits = Vec::new();
        let mut lines = Vec::new();
        for draft in drafts {
            for line in &draft.lines {
                let (text, unconverted) = original.typed(&line.text, encoding);
                let is_new = known.insert(&line.text);
                let id = if is_new { free_ids.next() } else { None };
                if let Some(id) = id {
                    edits.push(Edit::Add(id, text));
                }
                lines.push(AddedLine { draft, line, id, unconverted });
            }
        }

        let mut document = original.clone();
        document.apply(edits);
        Self { document, lines }
    }
}

fn warnings(line: &DraftLine, unconverted: Option<Unconverted>) -> Vec<LineWarning<'_>> {
    let mut warnings = Vec::new();
    // No legacy encoding has conjoining jamo, so one warning does for both faults.
    if first_loose_syllable(&line.text).is_some() {
        warnings.push(LineWarning::DecomposedHangul);
    } else if let Some(reason) = unconverted {
        warnings.push(LineWarning::NotInEncoding(reason));
    }
    if let Some(slip) = &line.slip {
        warnings.push(LineWarning::Slip(slip));
    }
    warnings
}
