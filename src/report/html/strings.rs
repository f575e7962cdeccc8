//! The table of strings has a row for each, whose text is drawn as the game draws it.

use std::borrow::Cow;

use serde::Serialize;

use crate::chk::StringId;
use crate::document::{Document, Entry, whereabouts};
use crate::lang::Lang;
use crate::lint::Report;
use crate::text::codes::{Colour, Look, Side};
use crate::text::{Encoding, codes};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StringRow<'a> {
    id: u32,
    runs: Vec<Run<'a>>,
    encoding: &'a str,
    /// The cost includes the NUL.
    cost: usize,
    /// These are the bytes as stored, as UTF-8 and as CP949, without the NUL.
    lengths: [Option<usize>; 3],
    offset: usize,
    forces_strx: bool,
    /// Players see the string.
    is_shown: bool,
    kinds: Vec<&'static str>,
    places: Vec<String>,
}

impl<'a> StringRow<'a> {
    pub fn new(report: &'a Report, entry: &'a Entry) -> Self {
        let document = report.document();
        let layout = report.budget.judged();
        let mut kinds: Vec<_> = entry.uses.iter().map(|usage| usage.kind.into_str()).collect();
        kinds.dedup();
        Self {
            id: entry.id.0,
            runs: Run::all(entry.as_str()),
            encoding: document.charset_label(entry.text.charset),
            cost: layout.cost(entry),
            lengths: Encoding::ALL.map(|encoding| entry.len_in(encoding).ok()),
            offset: layout.span(entry).start,
            forces_strx: forces_strx(report, entry),
            is_shown: entry.is_shown(),
            kinds,
            places: places(document, entry, report.settings.lang),
        }
    }

    /// The row keeps the places that the string has in the `original`, and has no text.
    pub fn emptied(original: &'a Report, entry: &'a Entry) -> Self {
        Self {
            runs: Vec::new(),
            cost: 0,
            lengths: [Some(0); Encoding::ALL.len()],
            forces_strx: false,
            ..Self::new(original, entry)
        }
    }

    /// Makes the row say whether its string is past the limit in this copy.
    pub fn judge_in(&mut self, copy: &Report) {
        let entry = copy.document().entry(StringId(self.id));
        self.forces_strx = entry.is_some_and(|entry| forces_strx(copy, entry));
    }
}

fn forces_strx(report: &Report, entry: &Entry) -> bool {
    report.budget.judged().forces_strx(entry) && report.document().origin.kind.allows_strx()
}

/// Names each use of the string, or says why it has none.
fn places(document: &Document, entry: &Entry, lang: Lang) -> Vec<String> {
    if entry.uses.is_empty() {
        return vec![whereabouts::uses_of_string(document, entry.id, lang)];
    }
    entry.uses.iter().map(|usage| whereabouts::of_use(document, usage, lang)).collect()
}

/// A run has its codes in the notation, its text and its look. A map has tens of thousands, so each
/// is sent as a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Run<'a>(String, Cow<'a, str>, Drawn);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Drawn {
    /// A CSS colour, `hidden`, `right`, `center` or `code`.
    As(String),
    LineBreaks(usize),
}

impl<'a> Run<'a> {
    pub fn all(text: &'a str) -> Vec<Self> {
        codes::runs(text).into_iter().map(Self::new).collect()
    }

    pub fn new(run: codes::StyledRun<'a>) -> Self {
        let drawn = match run.look {
            Look::Coloured(Colour(rgb)) => Drawn::As(format!("#{rgb:06x}")),
            Look::Hidden => Drawn::As("hidden".to_owned()),
            Look::Aligned(Side::Right) => Drawn::As("right".to_owned()),
            Look::Aligned(Side::Centre) => Drawn::As("center".to_owned()),
            Look::Code => Drawn::As("code".to_owned()),
            Look::LineBreaks(count) => Drawn::LineBreaks(count),
        };
        Self(run.codes, run.text.into(), drawn)
    }

    pub fn into_owned(self) -> Run<'static> {
        let Self(codes, text, drawn) = self;
        Run(codes, text.into_owned().into(), drawn)
    }
}
