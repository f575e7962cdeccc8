//! A draft's lines are added to a copy of the map, to see whether they would fit.

use std::collections::HashSet;

use strum::IntoStaticStr;

use super::{Budget, Layout, Size};
use crate::document::Edit;
use crate::edits::FileError;
use crate::error::Result;
use crate::lang::Lang;
use crate::limits::Limit;
use crate::text;
use crate::text::Slip;
use crate::text::{Encoding, Unconverted, first_loose_syllable, notation};

pub struct Draft {
    pub name: String,
    pub lines: Vec<DraftLine>,
}

pub struct DraftLine {
    pub number: usize,
    pub text: String,
    slip: Option<Slip>,
}

impl Draft {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Limit::Draft.check(bytes.len())?;
        let typed = text::decode_file(bytes).filter(|typed| !typed.contains('\0'));
        let mut lines = Vec::new();
        for (number, typed) in text::lines(&typed.ok_or(FileError::DraftEncoding)?) {
            let text = notation::unescape(typed);
            if text.contains('\0') {
                return Err(FileError::DraftNul(number).into());
            }
            lines.push(DraftLine { number, text, slip: Slip::all_in(typed).next() });
            Limit::Strings.check(lines.len())?;
        }
        Ok(Self { name: name.to_owned(), lines })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Placement {
    /// The map, or an earlier line, has this text.
    Existing,
    Free,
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
            Self::Slip(miss) => miss.words(lang),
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
        let mut known: HashSet<_> = document.entries().iter().map(|entry| entry.as_str()).collect();
        let (mut free_ids, mut edits, mut placed) = (document.free_ids(), Vec::new(), Vec::new());
        for Draft { name, lines } in drafts {
            for line in lines {
                let (text, missing) = document.typed(&line.text, encoding);
                let id = known.insert(&line.text).then(|| free_ids.next()).flatten();
                edits.extend(id.map(|id| Edit::Add(id, text)));
                placed.push((name, line, id, warnings(line, missing)));
            }
        }
        let mut grown = document.clone();
        grown.apply(edits);
        let layout = Layout::new(&grown, budget.encoding);

        let (mut lines, mut size) = (Vec::new(), budget.size());
        for (draft, &DraftLine { number, ref text, .. }, id, warnings) in placed {
            let (placement, slot) = match id {
                Some(id) if id.0 <= document.slots() => (Placement::Free, 0),
                Some(_) => (Placement::New, Layout::SLOT_BYTES),
                None => (Placement::Existing, 0),
            };
            let cost = slot + id.and_then(|id| grown.entry(id)).map_or(0, |it| layout.cost(it));
            size.used += cost;
            let fits = cost == 0 || limit.is_none_or(|limit| size.used <= limit);
            lines.push(FitLine { draft, number, text, cost, size, fits, placement, warnings });
        }
        let encoding = document.charset_label(document.writing_charset(encoding));
        Self { encoding, lines, cost: size.used - budget.size().used, size, limit }
    }

    /// What the limit leaves after the drafts. Without a limit it is the most that there can be.
    pub fn room(&self) -> i64 {
        self.limit.map_or(i64::MAX, |limit| limit as i64 - self.size.used as i64)
    }

    pub fn fits(&self) -> bool {
        self.room() >= 0
    }
}

fn warnings(line: &DraftLine, missing: Option<Unconverted>) -> Vec<LineWarning<'_>> {
    let loose = first_loose_syllable(&line.text).map(|_| LineWarning::DecomposedHangul);
    // No legacy encoding has conjoining jamo, which is the same mistake.
    let spelling = loose.or(missing.map(LineWarning::NotInEncoding));
    spelling.into_iter().chain(line.slip.as_ref().map(LineWarning::Slip)).collect()
}
