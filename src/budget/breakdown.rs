//! Every byte has one owner, so that the rows add up: by kind of use, and by trigger.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::measure::Budget;
use crate::chk::{List, UseKind};
use crate::text::TextCopy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    OffsetTable,
    Gaps,
    Unused,
    /// No use is visible, but code or an unread section may have one.
    Untraced,
    Use(UseKind),
}

impl Category {
    pub fn id(self) -> &'static str {
        match self {
            Self::OffsetTable => "offset-table",
            Self::Gaps => "gaps",
            Self::Unused => "unused",
            Self::Untraced => "untraced",
            Self::Use(kind) => kind.id(),
        }
    }
}

pub struct TriggerCost {
    pub list: List,
    pub index: u32,
    pub bytes: usize,
    pub string_ids: Vec<u32>,
}

impl Budget {
    pub fn category(&self, copy: &TextCopy) -> Category {
        match copy.claim {
            Some(claim) => Category::Use(claim.kind),
            None if self.map.is_unused(&self.map.entries[copy.owner]) => Category::Unused,
            None => Category::Untraced,
        }
    }

    /// Largest first, without empty rows.
    pub fn breakdown(&self) -> Vec<(Category, usize)> {
        let layout = self.judged();
        let mut totals = BTreeMap::from([
            (Category::OffsetTable, layout.offsets_len),
            (Category::Gaps, layout.gaps),
        ]);
        for (copy, place) in self.map.copies.iter().zip(&layout.copies) {
            *totals.entry(self.category(copy)).or_default() += place.len();
        }
        let mut rows: Vec<_> = totals.into_iter().filter(|&(_, bytes)| bytes > 0).collect();
        rows.sort_by_key(|&(_, bytes)| Reverse(bytes));
        rows
    }

    /// Costliest first. Text that several triggers use is charged to the first.
    pub fn trigger_costs(&self) -> Vec<TriggerCost> {
        let mut costs = BTreeMap::new();
        for (copy, place) in self.map.copies.iter().zip(&self.judged().copies) {
            let Some((list, index)) = copy.claim.and_then(|claim| claim.trigger()) else {
                continue;
            };
            let cost = costs.entry((list, index)).or_insert(TriggerCost {
                list,
                index,
                bytes: 0,
                string_ids: Vec::new(),
            });
            cost.bytes += place.len();
            cost.string_ids.push(self.map.entries[copy.owner].id);
        }
        let mut ranked: Vec<_> = costs.into_values().collect();
        ranked.sort_by_key(|cost| Reverse(cost.bytes));
        ranked
    }
}
