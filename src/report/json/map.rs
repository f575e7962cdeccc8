//! One map of the JSON report.

use schemars::JsonSchema;
use serde::Serialize;

use super::Failure;
use crate::budget::{self, RemasteredOnly};
use crate::chk::{self, List, STR_LIMIT};
use crate::lang::Lang;
use crate::lint::{self, Report, Severity};
use crate::report::{Change, Checked, prose};
use crate::text::{self, Encoding};
use crate::words::place;

#[derive(Serialize, JsonSchema)]
pub struct MapReport<'a> {
    path: &'a str,
    /// Set for an unreadable input. `table`, `budget` and `compatibility` are then null.
    error: Option<Failure>,
    table: Option<Table>,
    budget: Option<Budget>,
    compatibility: Option<Compatibility>,
    /// With `--staged` or `--watch`: the change in `used`, unless the map is new.
    #[serde(skip_serializing_if = "Option::is_none")]
    delta: Option<i64>,
    /// With `--budget`: the triggers that hold text, costliest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    triggers: Option<Vec<Trigger>>,
    /// With `--budget`: every entry, in id order.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<Entry<'a>>>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> MapReport<'a> {
    pub fn new(checked: &Checked<'a>, is_detailed: bool, lang: Lang) -> Self {
        let report = checked.result.ok();
        let detailed = report.filter(|_| is_detailed);
        Self {
            path: checked.name,
            error: checked.result.err().map(|error| Failure::new(error, lang)),
            table: report.map(|report| Table::new(report.map().table())),
            budget: report.map(|report| Budget::new(&report.budget)),
            compatibility: report
                .map(|report| Compatibility::new(&RemasteredOnly::reasons(report.map()))),
            delta: checked.change.and_then(Change::bytes),
            triggers: detailed.map(|report| Trigger::all(report, lang)),
            entries: is_detailed.then(|| detailed.map(Entry::all).unwrap_or_default()),
            diagnostics: report.map(Diagnostic::all).unwrap_or_default(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Table {
    /// `STR` or `STRx`.
    kind: &'static str,
    section_bytes: usize,
    slots: u32,
    payload_bytes: usize,
}

impl Table {
    fn new(table: &chk::Table) -> Self {
        Self {
            kind: table.kind.name(),
            section_bytes: table.section.len(),
            slots: table.slots,
            payload_bytes: table.payload_len,
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Budget {
    limit: usize,
    /// The judged encoding: `stored`, `utf-8` or `cp949`.
    encoding: &'static str,
    used: usize,
    /// Negative if the table is over the limit.
    left: i64,
    syllables_left: usize,
    projected: Projected,
    /// Adds up to `used`.
    breakdown: Vec<Row>,
    /// Safest first. Each step counts only what the earlier ones left.
    savings: Vec<Saving>,
}

#[derive(Serialize, JsonSchema)]
struct Projected {
    stored: usize,
    utf8: usize,
    cp949: usize,
}

#[derive(Serialize, JsonSchema)]
struct Row {
    /// `offset-table`, `gaps`, `unused`, `untraced` or a kind of use.
    category: &'static str,
    bytes: usize,
}

impl Budget {
    fn new(budget: &budget::Budget) -> Self {
        let [stored, utf8, cp949] = Encoding::ALL.map(|encoding| budget.projected(encoding).used);
        let row = |(category, bytes): (budget::Category, _)| Row { category: category.id(), bytes };
        Self {
            limit: STR_LIMIT,
            encoding: budget.encoding.id(),
            used: budget.used(),
            left: budget.judged().left(),
            syllables_left: budget.syllables_left(budget.encoding),
            projected: Projected { stored, utf8, cp949 },
            breakdown: budget.breakdown().into_iter().map(row).collect(),
            savings: budget.planner().savings().iter().map(Saving::new).collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Saving {
    kind: &'static str,
    bytes: i64,
    string_ids: Vec<u32>,
}

impl Saving {
    pub fn new(saving: &budget::Saving) -> Self {
        Self { kind: saving.step.id(), bytes: saving.bytes, string_ids: saving.string_ids.clone() }
    }
}

/// Whether 1.16.1 can show the map's text.
#[derive(Serialize, JsonSchema)]
pub struct Compatibility {
    remastered_only: bool,
    /// Of `strx`, `version`, `utf8-text` and `eud-payload`.
    reasons: Vec<&'static str>,
}

impl Compatibility {
    pub fn new(reasons: &[RemasteredOnly]) -> Self {
        Self {
            remastered_only: !reasons.is_empty(),
            reasons: reasons.iter().map(|reason| reason.id()).collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Trigger {
    /// From 0; reports for people count from 1.
    index: u32,
    briefing: bool,
    /// Its number, title and owners, in the report's language.
    label: String,
    bytes: usize,
    /// The strings that are charged to it.
    string_ids: Vec<u32>,
}

impl Trigger {
    fn all(report: &Report, lang: Lang) -> Vec<Self> {
        let trigger = |budget::TriggerCost { list, index, bytes, string_ids }| {
            let label = place::of_trigger(report.map(), list, index, lang);
            Self { index, briefing: list == List::Briefings, label, bytes, string_ids }
        };
        report.budget.trigger_costs().into_iter().map(trigger).collect()
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Entry<'a> {
    id: u32,
    /// With its control codes.
    text: &'a str,
    /// `ascii`, `utf-8`, `cp949`, `cp1252` or the `--codepage` label.
    encoding: &'a str,
    graphemes: usize,
    bytes: Bytes,
    /// What it is charged in the judged encoding, NUL included; 0 if it shares another's text.
    cost: usize,
    offset: usize,
    /// Its NUL lies beyond the limit, which editors refuse.
    forces_strx: bool,
    /// Its start lies beyond the limit too, where the game cannot reach it.
    starts_past_limit: bool,
    uses: Vec<Use>,
}

/// Without the NUL.
#[derive(Serialize, JsonSchema)]
struct Bytes {
    stored: usize,
    utf8: usize,
    /// Null for text that CP949 cannot hold.
    cp949: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Use {
    kind: &'static str,
    /// Which force, unit, location, switch, sound, trigger or briefing, from 0.
    index: u32,
    /// Which of the trigger's or briefing's actions, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<u8>,
    /// With `action`: whether `index` counts briefings.
    #[serde(skip_serializing_if = "Option::is_none")]
    briefing: Option<bool>,
}

impl<'a> Entry<'a> {
    fn all(report: &'a Report) -> Vec<Self> {
        report.map().entries.iter().map(|entry| Self::new(&report.budget, entry)).collect()
    }

    pub fn new(budget: &'a budget::Budget, entry: &'a text::Entry) -> Self {
        let (map, layout) = (&budget.map, budget.judged());
        let found = |found: &chk::Use| Use {
            kind: found.kind.id(),
            index: found.index,
            action: found.action.map(|action| action.slot),
            briefing: found.action.map(|action| action.list == List::Briefings),
        };
        let [_, utf8, cp949] = Encoding::ALL.map(|encoding| entry.len_in(encoding));
        Self {
            id: entry.id,
            text: &entry.text,
            encoding: map.charset_label(entry.charset),
            graphemes: entry.graphemes(),
            bytes: Bytes {
                stored: entry.span.len(),
                utf8: utf8.unwrap_or(entry.text.len()),
                cp949,
            },
            cost: budget.cost(entry),
            offset: layout.place(entry).start,
            forces_strx: layout.forces_strx(entry),
            starts_past_limit: layout.starts_past_limit(entry),
            uses: map.uses_of(entry).iter().map(found).collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Diagnostic {
    rule: &'static str,
    severity: Severity,
    message: String,
    /// Ends with `command`, if there is one.
    help: String,
    /// The `strlint fix` command that mends it.
    command: Option<String>,
    string_ids: Vec<u32>,
}

impl Diagnostic {
    fn all(report: &Report) -> Vec<Self> {
        (report.diagnostics.iter())
            .map(|lint::Diagnostic { rule, severity, finding }| Self {
                rule: rule.id,
                severity: *severity,
                message: prose::message(report, finding),
                help: prose::help(finding),
                command: finding.command.clone(),
                string_ids: finding.items.iter().map(|item| item.id).collect(),
            })
            .collect()
    }
}
