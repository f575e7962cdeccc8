//! Every byte has one owner, so that the rows add up: by kind of use, and by trigger.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Layout;
use crate::chk::{StringId, TriggerId, Use, UseKind};
use crate::document::Document;
use crate::lang::Lang;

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
            Self::Use(kind) => kind.into_str(),
        }
    }

    #[rustfmt::skip]
    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::OffsetTable => lang.pick("offset table (2 bytes a slot)", "스트링 번호 목록 (번호당 2바이트)"),
            Self::Gaps => lang.pick("gaps between strings", "스트링 사이의 빈틈"),
            Self::Unused => lang.pick("unused strings", "안 쓰는 스트링"),
            Self::Untraced => lang.pick("strings with no visible use", "쓰이는 곳을 알 수 없는 스트링"),
            Self::Use(kind) => kind.name(lang),
        }
    }
}

pub struct Share {
    pub category: Category,
    pub bytes: usize,
    /// The cost of each trigger, in their order. Text that several triggers use is charged to the
    /// first.
    pub triggers: Vec<TriggerCost>,
    /// The strings that are charged to no trigger.
    pub ids: Vec<StringId>,
}

impl Share {
    fn new(category: Category, bytes: usize) -> Self {
        Self { category, bytes, triggers: Vec::new(), ids: Vec::new() }
    }
}

#[derive(Clone)]
pub struct TriggerCost {
    pub trigger: TriggerId,
    pub bytes: usize,
    pub ids: Vec<StringId>,
}

pub(super) fn rows(document: &Document, layout: &Layout) -> Vec<Share> {
    let mut rows = BTreeMap::new();
    rows.insert(Category::OffsetTable, Share::new(Category::OffsetTable, layout.offsets_len));
    rows.insert(Category::Gaps, Share::new(Category::Gaps, layout.gaps));

    for (owner, claim) in document.owners().into_iter().zip(claims(document)) {
        let Some(owner) = owner else { continue };
        let category = match claim {
            Some(claim) => Category::Use(claim.usage.kind),
            None if document.is_unused(owner) => Category::Unused,
            None => Category::Untraced,
        };
        let bytes = layout.cost(owner);
        let row = rows.entry(category).or_insert_with(|| Share::new(category, 0));
        row.bytes += bytes;
        match claim.and_then(|claim| claim.usage.trigger()) {
            Some(trigger) => row.triggers.push(TriggerCost { trigger, bytes, ids: vec![owner.id] }),
            None => row.ids.push(owner.id),
        }
    }

    let mut rows: Vec<_> = rows.into_values().filter(|row| row.bytes > 0).collect();
    for row in &mut rows {
        row.triggers = one_per_trigger(std::mem::take(&mut row.triggers));
    }
    rows.sort_by_key(|row| Reverse(row.bytes));
    rows
}

pub(super) fn by_trigger(rows: &[Share]) -> Vec<TriggerCost> {
    let mut costs = one_per_trigger(rows.iter().flat_map(|row| row.triggers.clone()).collect());
    for cost in &mut costs {
        cost.ids.sort_unstable();
    }
    costs.sort_by_key(|cost| Reverse(cost.bytes));
    costs
}

/// Adds up the costs of each trigger, and gives them in the triggers' order.
fn one_per_trigger(mut costs: Vec<TriggerCost>) -> Vec<TriggerCost> {
    costs.sort_by_key(|cost| cost.trigger);
    let mut sums: Vec<TriggerCost> = Vec::with_capacity(costs.len());
    for cost in costs {
        match sums.last_mut() {
            Some(sum) if sum.trigger == cost.trigger => {
                sum.bytes += cost.bytes;
                sum.ids.extend(cost.ids);
            }
            _ => sums.push(cost),
        }
    }
    sums
}

/// A use that could be charged for the piece that its string lies in.
#[derive(Clone, Copy)]
struct Claim<'a> {
    usage: &'a Use,
    string_len: usize,
}

impl Claim<'_> {
    /// The lowest wins: a use in the game, then the first kind, then the longest string.
    fn rank(self) -> impl Ord {
        (!self.usage.in_game, self.usage.kind, Reverse(self.string_len))
    }
}

/// Finds the use that is charged for each piece, among those of all the entries that share it.
fn claims(document: &Document) -> Vec<Option<Claim<'_>>> {
    let mut claims: Vec<Option<Claim>> = vec![None; document.pieces().all().len()];
    for entry in document.entries() {
        let Some(usage) = entry.uses.first() else { continue };
        let claim = Claim { usage, string_len: entry.stored_len() };
        let best = &mut claims[entry.piece.0];
        if best.is_none_or(|best| claim.rank() < best.rank()) {
            *best = Some(claim);
        }
    }
    claims
}
