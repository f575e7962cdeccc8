//! Whether lines that are not in the map yet would fit.

use std::collections::HashSet;

use super::measure::Budget;
use crate::error::{Result, error, save_as_utf8};
use crate::limits;
use crate::text::{Encoding, escape, to_cp949};

/// A text file with one string a line.
pub struct Draft {
    name: String,
    /// Each string and its line number.
    lines: Vec<(usize, String)>,
}

impl Draft {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        limits::DRAFT.check(bytes.len())?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed || text.contains('\0') {
            return Err(error!(
                "draft-encoding",
                "The draft is not UTF-8 text.",
                "원고가 UTF-8 텍스트가 아닙니다.";
                save_as_utf8
            ));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let string = escape::unescape(line);
            if string.contains('\0') {
                return Err(error!(
                    "draft-nul",
                    "Line {number} holds <00>, which would end the string there.",
                    "{number}번째 줄에 <00>이 있어서 스트링이 거기서 끊깁니다.";
                    "Remove it, or write \\<00> to show it as text.",
                    "지우거나, 글자 그대로 보이게 하려면 \\<00>으로 쓰세요."
                ));
            }
            lines.push((number, string));
            limits::STRINGS.check(lines.len())?;
        }
        Ok(Self { name: name.to_owned(), lines })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// The map, or an earlier line, has this text.
    Existing,
    FreeSlot,
    NewSlot,
}

pub struct FitLine<'a> {
    pub draft: &'a str,
    pub number: usize,
    pub text: &'a str,
    pub cost: usize,
    /// What remains after this line.
    pub left: i64,
    pub placement: Placement,
    /// A character that CP949 lacks. The line is then costed as UTF-8.
    pub not_in_cp949: Option<char>,
}

impl FitLine<'_> {
    pub fn fits(&self) -> bool {
        self.left >= 0 || self.cost == 0
    }
}

pub struct Fit<'a> {
    pub encoding: Encoding,
    pub lines: Vec<FitLine<'a>>,
    pub cost: usize,
    pub left: i64,
}

impl<'a> Fit<'a> {
    pub fn new(budget: &'a Budget, drafts: &'a [Draft]) -> Self {
        let encoding = budget.writing_encoding(budget.encoding);
        let mut known: HashSet<&str> =
            budget.map.entries.iter().map(|entry| entry.text.as_str()).collect();
        let mut free_slots = free_slots(budget);
        let mut fit = Self { encoding, lines: Vec::new(), cost: 0, left: budget.judged().left() };
        for draft in drafts {
            for (number, text) in &draft.lines {
                let as_cp949 = (encoding == Encoding::Cp949).then(|| to_cp949(text));
                let len = as_cp949
                    .as_ref()
                    .and_then(|bytes| bytes.as_ref().ok())
                    .map_or(text.len(), Vec::len);
                let (placement, cost) = if !known.insert(text) {
                    (Placement::Existing, 0)
                } else if free_slots > 0 {
                    free_slots -= 1;
                    (Placement::FreeSlot, len + 1)
                } else {
                    (Placement::NewSlot, len + 1 + 2)
                };
                fit.cost += cost;
                fit.left -= cost as i64;
                let not_in_cp949 = as_cp949.and_then(Result::err);
                let (number, left) = (*number, fit.left);
                fit.lines.push(FitLine {
                    draft: &draft.name,
                    number,
                    text,
                    cost,
                    left,
                    placement,
                    not_in_cp949,
                });
            }
        }
        fit
    }

    pub fn fits(&self) -> bool {
        self.left >= 0
    }
}

/// In an irregular table a slot that looks free may be another string's text.
fn free_slots(budget: &Budget) -> usize {
    let (map, table) = (&budget.map, budget.map.table());
    let is_free = |&id: &u32| map.entry(id).is_none() && map.uses_of_id(id).is_empty();
    if table.is_regular { (1..=table.slots).filter(is_free).count() } else { 0 }
}
