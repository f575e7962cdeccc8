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
    pub ids: Vec<StringId>,
}

#[derive(Clone)]
pub struct TriggerCost {
    pub trigger: TriggerId,
    pub bytes: usize,
    pub ids: Vec<StringId>,
}

pub(super) fn rows(document: &Document, layout: &Layout) -> Vec<Share> {
    let row = |category, bytes| Share { category, bytes, triggers: Vec::new(), ids: Vec::new() };
    let fixed = [row(Category::OffsetTable, layout.offsets_len), row(Category::Gaps, layout.gaps)];
    let mut rows = BTreeMap::from(fixed.map(|row| (row.category, row)));
    for (owner, claim) in document.owners().into_iter().zip(claims(document)) {
        let Some(owner) = owner else { continue };
        let category = match claim {
            Some(claim) => Category::Use(claim.kind),
            None if document.is_unused(owner) => Category::Unused,
            None => Category::Untraced,
        };
        let (row, bytes) =
            (rows.entry(category).or_insert_with(|| row(category, 0)), layout.cost(owner));
        row.bytes += bytes;
        match claim.and_then(Use::trigger) {
            Some(trigger) => row.triggers.push(TriggerCost { trigger, bytes, ids: vec![owner.id] }),
            None => row.ids.push(owner.id),
        }
    }
    let mut rows: Vec<_> = rows.into_values().filter(|row| row.bytes > 0).collect();
    rows.iter_mut().for_each(|row| join(&mut row.triggers));
    rows.sort_by_key(|row| Reverse(row.bytes));
    rows
}

pub(super) fn by_trigger(rows: &[Share]) -> Vec<TriggerCost> {
    let mut costs: Vec<_> = rows.iter().flat_map(|row| row.triggers.clone()).collect();
    join(&mut costs);
    costs.iter_mut().for_each(|cost| cost.ids.sort_unstable());
    costs.sort_by_key(|cost| Reverse(cost.bytes));
    costs
}

/// Leaves one cost for each trigger.
fn join(costs: &mut Vec<TriggerCost>) {
    costs.sort_by_key(|cost| cost.trigger);
    costs.dedup_by(|later, first| {
        let is_same = later.trigger == first.trigger;
        if is_same {
            first.bytes += later.bytes;
            first.ids.append(&mut later.ids);
        }
        is_same
    });
}

/// Finds the use that is charged for each piece, among those of all the entries that share it.
fn claims(document: &Document) -> Vec<Option<&Use>> {
    let mut claims = vec![None; document.pieces().all().len()];
    for entry in document.entries() {
        let rank = |usage: &Use| (!usage.in_game, usage.kind, Reverse(entry.stored_len()));
        let own = entry.uses.first().map(|usage| (rank(usage), usage));
        let claim = &mut claims[entry.piece.0];
        *claim = claim.take().into_iter().chain(own).min_by_key(|&(rank, _)| rank);
    }
    claims.into_iter().map(|claim| claim.map(|(_, usage)| usage)).collect()
}
