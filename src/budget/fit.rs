//! Whether the lines of a draft, which are not in the map yet, would fit.

use std::collections::HashSet;
use std::sync::Arc;

use strum::IntoStaticStr;

use super::Budget;
use super::layout::{Layout, Size};
use crate::document::Edit;
use crate::edits::FileError;
use crate::error::Result;
use crate::limits::Limit;
use crate::text;
use crate::text::{Charset, Codepage, Encoding, Text, first_loose_syllable, notation};

pub struct Draft {
    pub name: String,
    pub lines: Vec<DraftLine>,
}

pub struct DraftLine {
    pub number: usize,
    pub text: String,
    /// `\x07` or the like, which stands for itself here.
    pub script_escape: Option<String>,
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
            let script_escape = notation::script_escape(typed).map(str::to_owned);
            lines.push(DraftLine { number, text, script_escape });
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
    ScriptEscape(&'a str),
    /// The line is costed as UTF-8.
    NotInEncoding(char),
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
    /// What the lines are costed in, unless there is a code page.
    encoding: Encoding,
    codepage: Option<&'a Codepage>,
    pub lines: Vec<FitLine<'a>>,
    pub cost: usize,
    pub size: Size,
    /// The most bytes that the table may have, if anything limits it.
    pub limit: Option<usize>,
}

impl<'a> Fit<'a> {
    pub fn new(budget: &'a Budget, limit: Option<usize>, drafts: &'a [Draft]) -> Self {
        let document = &budget.document;
        let encoding = document.writing_encoding(budget.encoding);
        let (codepage, size) = (own_codepage(budget), budget.size());
        let mut fit = Self { encoding, codepage, lines: Vec::new(), cost: 0, size, limit };

        let mut known: HashSet<_> = document.entries().iter().map(|entry| entry.as_str()).collect();
        let (mut free_ids, mut edits, mut ids) = (document.free_ids(), Vec::new(), Vec::new());
        for (draft, line) in
            drafts.iter().flat_map(|it| it.lines.iter().map(move |line| (it, line)))
        {
            let (text, missing) = fit.saved(&line.text);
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

    /// As an editor would save the line, and the character for which that is UTF-8 instead.
    fn saved(&self, line: &str) -> (Arc<Text>, Option<char>) {
        let saved = match (self.codepage, self.encoding) {
            (Some(codepage), _) => Text::encoded(line, codepage.encoding, Charset::Legacy),
            (None, Encoding::Cp949) => Text::encoded(line, encoding_rs::EUC_KR, Charset::Cp949),
            (None, _) => Ok(Text::utf8(line)),
        };
        let missing = saved.as_ref().err().copied();
        (Arc::new(saved.unwrap_or_else(|_| Text::utf8(line))), missing)
    }

    pub fn encoding_label(&self) -> &'a str {
        self.codepage.map_or(self.encoding.id(), |codepage| &codepage.label)
    }

    pub fn fits(&self) -> bool {
        self.limit.is_none_or(|limit| self.size.used <= limit)
    }
}

/// The code page that the map's editor saves in, unless the map's text is UTF-8 already.
fn own_codepage(budget: &Budget) -> Option<&Codepage> {
    let count =
        |charset| budget.document.entries().iter().filter(|it| it.text.charset == charset).count();
    let is_used = count(Charset::Legacy) + count(Charset::Cp949) >= count(Charset::Utf8);
    budget
        .document
        .origin
        .codepage
        .as_ref()
        .filter(|_| budget.encoding == Encoding::Stored && is_used)
}

fn slips(line: &DraftLine, missing: Option<char>) -> Vec<Slip<'_>> {
    let loose = first_loose_syllable(&line.text).map(|_| Slip::DecomposedHangul);
    // No legacy encoding has conjoining jamo, which is the same slip.
    let spelling = loose.or(missing.map(Slip::NotInEncoding));
    spelling.into_iter().chain(line.script_escape.as_deref().map(Slip::ScriptEscape)).collect()
}
