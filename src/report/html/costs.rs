//! Where the bytes go, for the treemap and the lists beside it.

use serde::Serialize;

use crate::budget::{Row, TriggerCost};
use crate::chk::StringId;
use crate::document::place;
use crate::lint::Report;
use crate::text::clip;
use crate::words::terms;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Costs {
    categories: Vec<CategoryCost>,
    /// Costliest first, each with its Comment, as the terminal ranks them.
    triggers: Vec<TriggerRow>,
    in_triggers: usize,
    /// What each group would save, and its strings.
    similar: Vec<(usize, Vec<u32>)>,
    payload: usize,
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TriggerRow {
    name: String,
    title: Option<String>,
    owners: String,
    bytes: usize,
    ids: Vec<u32>,
}

impl Costs {
    pub fn new(report: &Report) -> Self {
        const TITLE_COLUMNS: usize = 40;
        let (budget, document, lang) = (&report.budget, report.document(), report.settings.lang);
        let sum = |costs: &[TriggerCost]| costs.iter().map(|cost| cost.bytes).sum::<usize>();
        let category = |row: &Row| CategoryCost {
            id: row.category.id(),
            label: terms::category(row.category, lang),
            bytes: row.bytes,
            outside_triggers: row.bytes - sum(&row.triggers),
            loose_ids: numbers(&row.ids),
            trigger_ids: row.triggers.iter().flat_map(|cost| numbers(&cost.ids)).collect(),
        };
        let trigger = |cost: &TriggerCost| TriggerRow {
            name: place::trigger_number(cost.trigger, lang),
            title: place::title(document, cost.trigger).map(|it| clip::preview(it, TITLE_COLUMNS)),
            owners: place::owners(document, cost.trigger, lang),
            bytes: cost.bytes,
            ids: numbers(&cost.ids),
        };
        let triggers = budget.trigger_costs();
        Self {
            categories: budget.breakdown().iter().map(category).collect(),
            triggers: triggers.iter().map(trigger).collect(),
            in_triggers: sum(&triggers),
            similar: budget
                .similar_groups()
                .iter()
                .map(|it| (it.saves, numbers(&it.ids)))
                .collect(),
            payload: document.origin.payload_len,
        }
    }
}

fn numbers(ids: &[StringId]) -> Vec<u32> {
    ids.iter().map(|id| id.0).collect()
}
