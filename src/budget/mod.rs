//! A budget says what the text costs, where the bytes go, and what could be saved.

mod breakdown;
pub mod classic;
mod compatibility;
mod diff;
mod fit;
mod layout;
mod plan;
mod similar;
mod step;

use std::cmp::Reverse;
use std::sync::OnceLock;

pub use breakdown::{Category, Share, TriggerCost};
pub use compatibility::{Readers, RemasteredOnly};
pub use diff::Diff;
pub use fit::{Draft, Fit, FitLine, LineWarning, Placement};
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
    /// Nearly every plan starts with these steps.
    lossless: ByEncoding<Plan>,
    savings: ByEncoding<Vec<Saving>>,
    breakdown: OnceLock<Vec<Share>>,
}

type ByEncoding<T> = [OnceLock<T>; Encoding::ALL.len()];

impl Budget {
    pub fn new(document: Document, encoding: Encoding) -> Self {
        let (layouts, lossless, savings, breakdown) = Default::default();
        Self { document, encoding, layouts, lossless, savings, breakdown }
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

    /// The judged one comes first.
    pub fn encodings(&self) -> impl Iterator<Item = Encoding> {
        let others = Encoding::ALL.into_iter().filter(|&encoding| encoding != self.encoding);
        [self.encoding].into_iter().chain(others)
    }

    pub fn cost(&self, entry: &Entry) -> usize {
        self.judged().cost(entry)
    }

    /// Says how much more a string costs here than it did `before`, both in `encoding`.
    pub fn growth(&self, before: &Self, id: StringId, encoding: Encoding) -> i64 {
        let cost = |side: &Self| {
            side.document.entry(id).map_or(0, |it| side.projected(encoding).cost(it) as i64)
        };
        cost(self) - cost(before)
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
        let untouched = || Plan::new(self.document.clone(), self.projected(start).clone());
        if !Step::LOSSLESS.iter().all(|step| steps.contains(step)) {
            return untouched().then(steps);
        }
        let lossless =
            self.lossless[start as usize].get_or_init(|| untouched().then(&Step::LOSSLESS));
        lossless.clone().then(steps)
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
        let (document, layout) = (&self.document, self.projected(encoding));
        let converted = |(index, &len): (usize, &usize)| {
            let entry = document.entry(StringId(index as u32 + 1));
            entry.map_or(len, |it| (len + layout.span(it).len()).saturating_sub(it.stored_len()))
        };
        let lens = document.origin.tbl_entry_lens.as_ref()?;
        Some(tbl::padded_len(lens.iter().enumerate().map(converted)))
    }

    /// Measures a `stat_txt` against the game's buffer, which no other input has to fit.
    pub fn in_buffer(&self) -> Option<Size> {
        let used =
            self.padded_len(self.encoding).filter(|_| tbl::is_stat_txt(self.document.slots()))?;
        Some(Size { used, limit: tbl::BUFFER, ..self.size() })
    }

    /// Gives the size against the limit that would be met first.
    pub fn tightest(&self) -> Size {
        self.in_buffer().filter(|padded| padded.left() < self.size().left()).unwrap_or(self.size())
    }
}
