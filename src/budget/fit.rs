//! Whether the lines of a draft, which are not in the map yet, would fit.

use std::collections::HashSet;

use strum::IntoStaticStr;

use super::Budget;
use super::layout::{Layout, Size};
use crate::document::Edit;
use crate::edits::FileError;
use crate::error::Result;
use crate::lang::Lang;
use crate::limits::Limit;
use crate::text;
use crate::text::notation::NearMiss;
use crate::text::{Unconverted, first_loose_syllable, notation};

pub struct Draft {
    pub name: String,
    pub lines: Vec<DraftLine>,
}

pub struct DraftLine {
    pub number: usize,
    pub text: String,
    near_miss: Option<NearMiss>,
}

impl Draft {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Limit::Draft.check(bytes.len())?;
        let typed = text::decode_file(bytes).filter(|typed| !typed.contains('\0'));
        let mut lines = Vec::new();
        for (number, typed) in text::lines(&typed.ok_or(FileError::DraftEncoding)?) {
            let text = notation::unescape(typed);
            if text.contains('\0') {
                return Err(FileError::DraftNul { line: number }.into());
            }
            lines.push(DraftLine { number, text, near_miss: NearMiss::all_in(typed).next() });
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
    /// In an empty slot.
    Free,
    New,
}

/// Why a line may cost more than its writer expects.
#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Slip<'a> {
    DecomposedHangul,
    #[strum(serialize = "script-escape")]
    NearMiss(&'a NearMiss),
    /// The line is costed as UTF-8.
    NotInEncoding(Unconverted),
}

impl Slip<'_> {
    #[rustfmt::skip]
    pub fn words(self, lang: Lang) -> String {
        match self {
            Self::DecomposedHangul => tr!(lang,
                "its Hangul is in separate jamo, which cost several times as much; type it again",
                "한글 자모가 분리되어 있어서 용량이 몇 배로 듭니다. 다시 입력하세요"),
            Self::NearMiss(miss) => miss.words(lang),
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
    /// The table after this line.
    pub size: Size,
    pub fits: bool,
    pub placement: Placement,
    pub slips: Vec<Slip<'a>>,
}

pub struct Fit<'a> {
    /// The label of the encoding that the lines are costed in.
    pub encoding: &'a str,
    pub lines: Vec<FitLine<'a>>,
    pub cost: usize,
    pub size: Size,
    /// The most bytes that the table may have, if anything limits it.
    pub limit: Option<usize>,
}

impl<'a> Fit<'a> {
    pub fn new(budget: &'a Budget, limit: Option<usize>, drafts: &'a [Draft]) -> Self {
        let document = &budget.document;
        let (encoding, size) =
            (document.charset_label(document.writing_charset(budget.encoding)), budget.size());
        let mut fit = Self { encoding, lines: Vec::new(), cost: 0, size, limit };

        let mut known: HashSet<_> = document.entries().iter().map(|entry| entry.as_str()).collect();
        let (mut free_ids, mut edits, mut ids) = (document.free_ids(), Vec::new(), Vec::new());
        for (draft, line) in
            drafts.iter().flat_map(|it| it.lines.iter().map(move |line| (it, line)))
        {
            let (text, missing) = document.typed(&line.text, budget.encoding);
            let id = known.insert(&line.text).then(|| free_ids.next()).flatten();
            let placement = match id {
                Some(id) if id.0 <= document.slots() => Placement::Free,
                Some(_) => Placement::New,
                None => Placement::Existing,
            };
            edits.extend(id.map(|id| Edit::Add(id, text)));
            ids.push(id);
            let (draft, number, text, slips) =
                (&draft.name, line.number, &line.text, slips(line, missing));
            fit.lines.push(FitLine {
                draft,
                number,
                text,
                cost: 0,
                size,
                fits: true,
                placement,
                slips,
            });
        }

        let mut grown = document.clone();
        grown.apply(edits);
        let layout = Layout::new(&grown, budget.encoding);
        for (line, id) in fit.lines.iter_mut().zip(ids) {
            let slot = if line.placement == Placement::New { Layout::SLOT_BYTES } else { 0 };
            line.cost = slot + id.and_then(|id| grown.entry(id)).map_or(0, |it| layout.cost(it));
            fit.cost += line.cost;
            fit.size.used += line.cost;
            line.size = fit.size;
            line.fits = line.cost == 0 || limit.is_none_or(|limit| line.size.used <= limit);
        }
        fit
    }

    pub fn fits(&self) -> bool {
        self.limit.is_none_or(|limit| self.size.used <= limit)
    }
}

fn slips(line: &DraftLine, missing: Option<Unconverted>) -> Vec<Slip<'_>> {
    let loose = first_loose_syllable(&line.text).map(|_| Slip::DecomposedHangul);
    // No legacy encoding has conjoining jamo, which is the same slip.
    let spelling = loose.or(missing.map(Slip::NotInEncoding));
    spelling.into_iter().chain(line.near_miss.as_ref().map(Slip::NearMiss)).collect()
}
