//! What the page knows about one map: the JSON report, and the figures and words that the script
//! must not work out for itself. `script/types.d.ts` mirrors these types.

use std::collections::BTreeMap;

use serde::Serialize;

use super::choices::Choices;
use crate::budget::{Category, RemasteredOnly};
use crate::chk::{List, STR_LIMIT};
use crate::lang::Lang;
use crate::lint::{Diagnostic, Fullness, Item, Report, Severity};
use crate::report::json::MapReport;
use crate::report::{Checked, prose};
use crate::text::{Encoding, Entry, Map, escape};
use crate::words::{place, terms};

#[derive(Serialize)]
pub struct MapData<'a> {
    name: String,
    report: MapReport<'a>,
    page: Option<Page<'a>>,
}

#[derive(Serialize)]
struct Page<'a> {
    headline: String,
    readers: String,
    /// The judged encoding first.
    gauges: Vec<Gauge>,
    branches: Vec<Branch>,
    /// For each entry, where it is used.
    places: Vec<Vec<String>>,
    use_names: BTreeMap<&'static str, &'static str>,
    findings: Vec<Finding<'a>>,
    plan: Choices,
}

#[derive(Serialize)]
pub struct Gauge {
    label: &'static str,
    used: usize,
    percent: usize,
    room: String,
    state: Fullness,
}

/// A row of the breakdown, and the strings that are charged to it.
#[derive(Serialize)]
struct Branch {
    category: &'static str,
    label: &'static str,
    bytes: usize,
    triggers: Vec<Twig>,
    /// Those outside triggers.
    ids: Vec<u32>,
}

#[derive(Serialize)]
struct Twig {
    label: String,
    bytes: usize,
    ids: Vec<u32>,
}

#[derive(Serialize)]
struct Finding<'a> {
    severity: Severity,
    label: &'static str,
    rule: &'static str,
    message: &'a str,
    help: &'a str,
    command: Option<&'a str>,
    /// The first few strings.
    items: Vec<(u32, String)>,
}

impl<'a> MapData<'a> {
    pub fn new(checked: &Checked<'a>, lang: Lang) -> Self {
        let page = checked.result.ok().map(|report| Page::new(report, lang));
        Self {
            name: escape::visible(checked.name),
            report: MapReport::new(checked, true, lang),
            page,
        }
    }
}

impl<'a> Page<'a> {
    fn new(report: &'a Report, lang: Lang) -> Self {
        let (budget, map) = (&report.budget, report.map());
        let gauge = |encoding| Gauge::new(report, budget.projected(encoding).used, encoding);
        let kinds = map.scenario.uses.iter().map(|found| Category::Use(found.kind));
        Self {
            headline: terms::headline(map, lang),
            readers: terms::readers(&RemasteredOnly::reasons(map), map, lang),
            gauges: budget.encodings().map(gauge).collect(),
            branches: branches(report, lang),
            places: map.entries.iter().map(|entry| places(report, entry, lang)).collect(),
            use_names: kinds.map(|kind| (kind.id(), terms::category(kind, lang))).collect(),
            findings: findings(report, lang),
            plan: Choices::new(report),
        }
    }
}

impl Gauge {
    pub fn new(report: &Report, used: usize, encoding: Encoding) -> Self {
        let lang = report.settings.lang;
        Self {
            label: terms::judged_as(encoding, lang),
            used,
            percent: 100 * used / STR_LIMIT,
            room: terms::room(&report.budget, used, encoding, lang),
            state: report.settings.fullness(used),
        }
    }
}

fn branches(report: &Report, lang: Lang) -> Vec<Branch> {
    let (budget, map) = (&report.budget, report.map());
    let branch = |(category, bytes)| {
        let (mut ids, mut twigs) = (Vec::new(), BTreeMap::new());
        for copy in map.copies.iter().filter(|copy| budget.category(copy) == category) {
            let owner = &map.entries[copy.owner];
            let Some((list, index)) = copy.claim.and_then(|claim| claim.trigger()) else {
                ids.push(owner.id);
                continue;
            };
            let new = || Twig { label: trigger_label(map, list, index), bytes: 0, ids: Vec::new() };
            let twig = twigs.entry((list, index)).or_insert_with(new);
            twig.bytes += budget.cost(owner);
            twig.ids.push(owner.id);
        }
        let label = terms::category(category, lang);
        Branch {
            category: category.id(),
            label,
            bytes,
            triggers: twigs.into_values().collect(),
            ids,
        }
    };
    budget.breakdown().into_iter().map(branch).collect()
}

/// Short enough for a tile, whose branch says what kind of number it is.
fn trigger_label(map: &Map, list: List, index: u32) -> String {
    let title = place::title(map, list, index).map(|title| escape::preview(title, 40));
    format!("#{} {}", index + 1, title.unwrap_or_default())
}

/// The row says how many more there are.
fn places(report: &Report, entry: &Entry, lang: Lang) -> Vec<String> {
    const MOST: usize = 3;
    match report.map().uses_of(entry) {
        [] => vec![place::uses_of_string(report.map(), entry.id, lang)],
        uses => {
            uses.iter().take(MOST).map(|found| place::of_use(report.map(), found, lang)).collect()
        }
    }
}

fn findings(report: &Report, lang: Lang) -> Vec<Finding<'_>> {
    const MOST_ITEMS: usize = 3;
    let item = |item: &Item| (item.id, prose::item(report, item));
    (report.diagnostics.iter())
        .map(|Diagnostic { rule, severity, finding }| Finding {
            severity: *severity,
            label: severity.name(lang),
            rule: rule.id,
            message: &finding.message,
            help: &finding.help,
            command: finding.command.as_deref(),
            items: finding.items.iter().take(MOST_ITEMS).map(item).collect(),
        })
        .collect()
}
