//! A map's strings as the page draws them, and where their bytes go.

use serde::Serialize;

use crate::budget::{Row, TriggerCost};
use crate::chk::StringId;
use crate::document::{Entry, place};
use crate::lint::Report;
use crate::text::codes::{Colour, Look, Side};
use crate::text::{Encoding, clip, codes};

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
            forces_strx: layout.forces_strx(entry) && document.origin.kind.allows_strx(),
            kinds,
            places: match &*entry.uses {
                [] => vec![place::uses_of_string(document, entry.id, lang)],
                uses => uses.iter().map(|usage| place::of_use(document, usage, lang)).collect(),
            },
        }
    }
}

/// Its codes in the notation, its text, and its look. A map has tens of thousands, so it is a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Run<'a>(String, &'a str, Drawn);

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

    pub fn new(run: codes::Run<'a>) -> Self {
        let drawn = match run.look {
            Look::Coloured(Colour(rgb)) => Drawn::As(format!("#{rgb:06x}")),
            Look::Hidden => Drawn::As("hidden".to_owned()),
            Look::Aligned(Side::Right) => Drawn::As("right".to_owned()),
            Look::Aligned(Side::Centre) => Drawn::As("center".to_owned()),
            Look::Code => Drawn::As("code".to_owned()),
            Look::LineBreaks(count) => Drawn::LineBreaks(count),
        };
        Self(run.codes, run.text, drawn)
    }
}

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
            label: row.category.name(lang),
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
