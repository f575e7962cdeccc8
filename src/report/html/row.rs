//! One string of the page's table.

use serde::Serialize;

use super::runs::Run;
use crate::document::{Entry, place};
use crate::lint::Report;
use crate::text::Encoding;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StringRow<'a> {
    id: u32,
    runs: Vec<Run<'a>>,
    encoding: &'a str,
    /// With the NUL.
    cost: usize,
    /// As stored, as UTF-8 and as CP949, without the NUL.
    lengths: [Option<usize>; 3],
    offset: usize,
    forces_strx: bool,
    kinds: Vec<&'static str>,
    places: Vec<String>,
}

impl<'a> StringRow<'a> {
    pub fn new(report: &'a Report, entry: &'a Entry) -> Self {
        let (document, layout, lang) =
            (report.document(), report.budget.judged(), report.settings.lang);
        let mut kinds: Vec<_> = entry.uses.iter().map(|usage| usage.kind.into_str()).collect();
        kinds.dedup();
        Self {
            id: entry.id.0,
            runs: Run::all(entry.as_str()),
            encoding: document.charset_label(entry.text.charset),
            cost: layout.cost(entry),
            lengths: Encoding::ALL.map(|encoding| entry.len_in(encoding).ok()),
            offset: layout.place(entry).start,
            forces_strx: layout.forces_strx(entry) && !document.origin.is_tbl(),
            kinds,
            places: match &*entry.uses {
                [] => vec![place::uses_of_string(document, entry.id, lang)],
                uses => uses.iter().map(|usage| place::of_use(document, usage, lang)).collect(),
            },
        }
    }
}
