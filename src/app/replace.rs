//! Find and replace, in every string that a maker may edit.

use serde::Serialize;

use super::desk::Desk;
use super::question::{Edits, Work};
use crate::edits::text_box;
use crate::error::Result;
use crate::limits::Limit;
use crate::text::notation;
use crate::words::app as say;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proposal {
    /// What it would do, or has done, to the copy.
    pub summary: String,
    /// Only those that it makes.
    pub edits: Edits,
}

impl Proposal {
    pub fn new(desk: &Desk, edits: Edits) -> Self {
        let mut work = Work::clone(desk.work);
        work.edits.extend(edits.clone());
        let after = Desk::new(desk.map, &work, desk.lang).copy().size();
        let growth = desk.copy().size().left() - after.left();
        Self { summary: say::edits_change(edits.len(), growth, desk.lang), edits }
    }
}

pub fn all(desk: &Desk, find: &str, with: &str) -> Result<Proposal> {
    let (find, with) = (notation::unescape(find), notation::unescape(with));
    let (mut edits, mut added) = (Edits::new(), 0_usize);
    for entry in desk.map.document.entries().iter().filter(|entry| !entry.is_file_name()) {
        let text = desk.text_now(entry);
        if !find.is_empty() && find != with && text.contains(&find) {
            added = added.saturating_add(text.matches(&find).count().saturating_mul(with.len()));
            Limit::Text.check(added)?;
            edits.insert(entry.id.0, text_box::show(&text.replace(&find, &with), entry));
        }
    }
    Ok(Proposal::new(desk, edits))
}
