//! Where a map's bytes go: by kind of use, by trigger and by string.

use serde::Serialize;

use crate::budget::{Share, TriggerCost};
use crate::chk::StringId;
use crate::document::{Document, whereabouts};
use crate::lang::Lang;
use crate::lint::Report;
use crate::report::Ranking;
use crate::text::clip;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Costs {
    categories: Vec<CategoryCost>,
    triggers: Vec<TriggerRow>,
    in_triggers: usize,
    /// What each group would save, and its strings.
    similar: Vec<(usize, Vec<u32>)>,
    payload: usize,
}

impl Costs {
    pub fn new(report: &Report) -> Self {
        let budget = &report.budget;
        let lang = report.settings.lang;
        let triggers = budget.trigger_costs();
        let similar = budget.similar_groups();
        Self {
            categories: budget.breakdown().iter().map(|it| CategoryCost::new(it, lang)).collect(),
            triggers: TriggerRow::all(report.document(), &triggers, lang),
            in_triggers: total_bytes(&triggers),
            similar: similar.iter().map(|it| (it.saves, StringId::numbers(&it.ids))).collect(),
            payload: report.document().origin.payload_len,
        }
    }
}

/// The rankings, as the terminal has them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranked {
    /// Each string's id and bytes.
    strings: Vec<(u32, usize)>,
    triggers: Vec<TriggerRow>,
    remark: String,
}

impl Ranked {
    pub fn new(ranking: &Ranking) -> Self {
        let layout = ranking.counted.budget.judged();
        let lang = ranking.counted.settings.lang;
        let strings = ranking.strings();
        Self {
            strings: strings.iter().map(|entry| (entry.id.0, layout.span(entry).len())).collect(),
            triggers: TriggerRow::all(ranking.source, &ranking.triggers(), lang),
            remark: ranking.remark(lang),
        }
    }
}

/// A row of the breakdown.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CategoryCost {
    id: &'static str,
    label: &'static str,
    bytes: usize,
    outside_triggers: usize,
    loose_ids: Vec<u32>,
    trigger_ids: Vec<u32>,
}

impl CategoryCost {
    fn new(share: &Share, lang: Lang) -> Self {
        let trigger_ids = share.triggers.iter().flat_map(|cost| StringId::numbers(&cost.ids));
        Self {
            id: share.category.id(),
            label: share.category.name(lang),
            bytes: share.bytes,
            outside_triggers: share.bytes - total_bytes(&share.triggers),
            loose_ids: StringId::numbers(&share.ids),
            trigger_ids: trigger_ids.collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TriggerRow {
    name: String,
    title: Option<String>,
    owners: String,
    bytes: usize,
    ids: Vec<u32>,
}

impl TriggerRow {
    fn all(document: &Document, costs: &[TriggerCost], lang: Lang) -> Vec<Self> {
        costs.iter().map(|cost| Self::new(document, cost, lang)).collect()
    }

    fn new(document: &Document, cost: &TriggerCost, lang: Lang) -> Self {
        const TITLE_COLUMNS: usize = 40;
        let title = whereabouts::title(document, cost.trigger);
        Self {
            name: whereabouts::trigger_number(cost.trigger, lang),
            title: title.map(|it| clip::preview(it, TITLE_COLUMNS)),
            owners: whereabouts::owners(document, cost.trigger, lang),
            bytes: cost.bytes,
            ids: StringId::numbers(&cost.ids),
        }
    }
}

fn total_bytes(costs: &[TriggerCost]) -> usize {
    costs.iter().map(|cost| cost.bytes).sum()
}
