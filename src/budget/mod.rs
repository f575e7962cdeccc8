//! A budget says what the text costs, where the bytes go, and what could be saved.

mod breakdown;
pub mod classic;
mod compatibility;
mod diff;
mod draft;
mod fit;
mod layout;
mod moves;
mod partners;
mod plan;
mod similar;
mod step;
mod step_edits;

use std::cmp::Reverse;
use std::sync::OnceLock;

pub use breakdown::{Category, Share, TriggerCost};
pub use compatibility::{Readers, RemasteredOnly};
pub use diff::Diff;
pub use draft::Draft;
pub use fit::{Fit, FitLine, LineWarning, Placement};
pub use layout::{Layout, Size};
pub use plan::Plan;
pub use similar::SimilarGroup;
pub use step::{Saving, Step};

use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::tbl;
use crate::text::Encoding;

pub struct Budget {
    pub document: Document,
    pub encoding: Encoding,
    layouts: ByEncoding<Layout>,
    /// The lossless steps are taken once, since nearly every plan starts with them.
    lossless: ByEncoding<Plan>,
    savings: ByEncoding<Vec<Saving>>,
    breakdown: OnceLock<Vec<Share>>,
}

type ByEncoding<T> = [OnceLock<T>; Encoding::ALL.len()];

impl Budget {
    pub fn new(document: Document, encoding: Encoding) -> Self {
        Self {
            document,
            encoding,
            layouts: ByEncoding::default(),
            lossless: ByEncoding::default(),
            savings: ByEncoding::default(),
            breakdown: OnceLock::new(),
        }
    }

    pub fn projected(&self, encoding: Encoding) -> &Layout {
        self.layouts[encoding as usize].get_or_init(|| Layout::new(&self.document, encoding))
    }

    pub fn judged(&self) -> &Layout {
        self.projected(self.encoding)
    }

    pub fn size(&self) -> Size {
        self.judged().size
    }

    /// Lists all encodings, the judged one first.
    pub fn encodings(&self) -> impl Iterator<Item = Encoding> {
        let mut all = Encoding::ALL;
        all.sort_by_key(|&encoding| encoding != self.encoding);
        all.into_iter()
    }

    pub fn cost(&self, entry: &Entry) -> usize {
        self.judged().cost(entry)
    }

    /// Says how much more a string costs here than it did `before`, both in `encoding`.
    pub fn growth(&self, before: &Self, id: StringId, encoding: Encoding) -> i64 {
        self.cost_in(encoding, id) as i64 - before.cost_in(encoding, id) as i64
    }

    fn cost_in(&self, encoding: Encoding, id: StringId) -> usize {
        self.document.entry(id).map_or(0, |entry| self.projected(encoding).cost(entry))
    }

    /// Ranks the costliest first, and equals by id.
    pub fn by_cost<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Vec<&'a Entry> {
        let mut ranked: Vec<_> = entries.into_iter().collect();
        ranked.sort_by_cached_key(|entry| (Reverse(self.cost(entry)), entry.id));
        ranked
    }

    /// The largest row comes first, and empty ones are left out.
    pub fn breakdown(&self) -> &[Share] {
        self.breakdown.get_or_init(|| breakdown::rows(&self.document, self.judged()))
    }

    /// The costliest comes first.
    pub fn trigger_costs(&self) -> Vec<TriggerCost> {
        breakdown::by_trigger(self.breakdown())
    }

    /// Takes these steps, in their own order, on the table as it is in `start`.
    pub fn plan_from(&self, start: Encoding, steps: &[Step]) -> Plan {
        if !Step::LOSSLESS.iter().all(|step| steps.contains(step)) {
            return self.empty_plan(start).with_steps(steps);
        }
        let lossless = self.lossless[start as usize]
            .get_or_init(|| self.empty_plan(start).with_steps(&Step::LOSSLESS));
        lossless.clone().with_steps(steps)
    }

    fn empty_plan(&self, start: Encoding) -> Plan {
        Plan::new(self.document.clone(), self.projected(start).clone())
    }

    pub fn plan(&self, steps: &[Step]) -> Plan {
        self.plan_from(self.encoding, steps)
    }

    /// Lists the steps that save something. A conversion that parts shared endings may not.
    pub fn savings_from(&self, start: Encoding) -> &[Saving] {
        self.savings[start as usize].get_or_init(|| {
            let all = self.plan_from(start, &Step::SAVINGS).savings;
            all.into_iter().filter(|saving| saving.bytes > 0).collect()
        })
    }

    pub fn savings(&self) -> &[Saving] {
        self.savings_from(self.encoding)
    }

    /// Gives the size that eudplib pads a `.tbl` to. A map has none.
    pub fn padded_len(&self, encoding: Encoding) -> Option<usize> {
        let stored_lens = self.document.origin.tbl_entry_lens.as_ref()?;
        let layout = self.projected(encoding);
        let lens = stored_lens.iter().enumerate().map(|(index, &stored_len)| {
            let id = StringId(index as u32 + 1);
            let Some(entry) = self.document.entry(id) else { return stored_len };
            // Only the text changes its length, and not what lies behind its NUL.
            (stored_len + layout.span(entry).len()).saturating_sub(entry.stored_len())
        });
        Some(tbl::padded_len(lens))
    }

    /// Measures a `stat_txt` against the game's buffer, which no other input has to fit.
    pub fn in_buffer(&self) -> Option<Size> {
        if !tbl::is_stat_txt(self.document.slots()) {
            return None;
        }
        let used = self.padded_len(self.encoding)?;
        Some(Size { used, limit: tbl::BUFFER, ..self.size() })
    }

    /// Gives the size against the limit that would be met first.
    pub fn tightest(&self) -> Size {
        match self.in_buffer() {
            Some(padded) if padded.left() < self.size().left() => padded,
            _ => self.size(),
        }
    }
}
