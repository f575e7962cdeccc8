//! One map of the JSON report.

use serde::Serialize;

use super::entry::Entry;
use super::envelope::Failure;
use crate::budget::{Readers, SimilarGroup};
use crate::chk::{List, STR_LIMIT, TriggerId};
use crate::document::{Document, place};
use crate::lang::Lang;
use crate::lint::{Message, Report, Severity};
use crate::report::command::Paths;
use crate::report::prose;
use crate::report::prose::Help;
use crate::report::view::{Change, Checked};
use crate::text::Encoding;
use crate::{budget, lint};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MapReport<'a> {
    path: &'a str,
    /// Set for an unreadable input. `table`, `budget` and `compatibility` are then null.
    error: Option<Failure>,
    table: Option<Table>,
    budget: Option<Budget>,
    compatibility: Option<Compatibility>,
    /// Why `strlint fix` would refuse the map.
    refusal: Option<Failure>,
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
        let entries = |report: &'a Report| Entry::all(&report.budget, report.document().entries());
        let refusal = report.and_then(|report| report.document().origin.refusal.as_ref());
        let detailed = report.filter(|_| is_detailed);
        Self {
            path: checked.name,
            error: checked.result.err().map(|error| Failure::new(error, lang)),
            table: report.map(|report| Table::new(&report.budget)),
            budget: report.map(|report| Budget::new(&report.budget)),
            compatibility: report.map(|report| Compatibility::new(&Readers::of(report.document()))),
            refusal: refusal.map(|refusal| Failure::new(refusal, lang)),
            delta: checked.change.and_then(Change::bytes),
            triggers: detailed.map(|report| Trigger::all(report, lang)),
            entries: is_detailed.then(|| detailed.map(entries).unwrap_or_default()),
            diagnostics: report.map(Diagnostic::all).unwrap_or_default(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Table {
    /// `STR`, `STRx` or `TBL`.
    kind: &'static str,
    section_bytes: usize,
    slots: u32,
    payload_bytes: usize,
    /// For a `.tbl`: its size once eudplib has padded it.
    #[serde(skip_serializing_if = "Option::is_none")]
    padded_bytes: Option<usize>,
}

impl Table {
    fn new(budget: &budget::Budget) -> Self {
        let document = &budget.document;
        Self {
            kind: document.origin.table_kind.name(),
            section_bytes: document.origin.section_len,
            slots: document.slots(),
            payload_bytes: document.origin.payload_len,
            padded_bytes: budget.padded_len(Encoding::Stored),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Budget {
    limit: usize,
    /// The judged encoding: `stored`, `utf-8` or `cp949`.
    encoding: &'static str,
    used: usize,
    /// Negative if the table is over the limit.
    left: i64,
    syllables_left: usize,
    /// What `used` grows to when an editor saves each string that shares bytes on its own.
    unshared: usize,
    /// For a `stat_txt`: what its padded size leaves of the game's buffer. Negative if it is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    buffer_left: Option<i64>,
    projected: Projected,
    /// Adds up to `used`.
    breakdown: Vec<Row>,
    /// Safest first. Each step counts only what the earlier ones left.
    savings: Vec<Saving>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Projected {
    stored: usize,
    utf8: usize,
    cp949: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Row {
    /// `offset-table`, `gaps`, `unused`, `untraced` or a kind of use.
    category: &'static str,
    bytes: usize,
}

impl Budget {
    fn new(budget: &budget::Budget) -> Self {
        let [stored, utf8, cp949] =
            Encoding::ALL.map(|encoding| budget.projected(encoding).size.used);
        let row = |row: &budget::Row| Row { category: row.category.id(), bytes: row.bytes };
        Self {
            limit: STR_LIMIT,
            encoding: budget.encoding.id(),
            used: budget.size().used,
            left: budget.size().left(),
            syllables_left: budget.size().syllables_left(),
            unshared: budget.judged().unshared(&budget.document),
            buffer_left: budget.in_buffer().map(|padded| padded.left()),
            projected: Projected { stored, utf8, cp949 },
            breakdown: budget.breakdown().iter().map(row).collect(),
            savings: budget.savings().iter().map(Saving::new).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Compatibility {
    remastered_only: bool,
    /// Of `strx`, `version`, `utf8-text`, `eud-payload`, `zlib` and `bzip2`.
    reasons: Vec<&'static str>,
    /// Whether it shows text in a code page that is neither Korean nor Western.
    foreign_text: bool,
}

impl Compatibility {
    pub fn new(readers: &Readers) -> Self {
        let reasons = &readers.remastered_only;
        Self {
            remastered_only: !reasons.is_empty(),
            reasons: reasons.iter().map(|reason| reason.into_str()).collect(),
            foreign_text: readers.has_foreign_text,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Trigger {
    /// From 0; reports for people count from 1.
    index: u32,
    briefing: bool,
    /// Its number, title and owners, in the report's language.
    label: String,
    owners: Owners,
    bytes: usize,
    /// The strings that are charged to it.
    string_ids: Vec<u32>,
}

/// Whom a trigger runs for. Forces and players count from 1, as in the editor.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Owners {
    all_players: bool,
    forces: Vec<u32>,
    players: Vec<u32>,
}

impl Owners {
    fn of(document: &Document, trigger: TriggerId) -> Self {
        let trigger = document.origin.triggers.get(trigger);
        Self {
            all_players: trigger.is_for_all_players(),
            forces: trigger.forces(),
            players: trigger.players(),
        }
    }
}

impl Trigger {
    fn all(report: &Report, lang: Lang) -> Vec<Self> {
        let trigger = |budget::TriggerCost { trigger, bytes, ids }| Self {
            index: trigger.index.0,
            briefing: trigger.list == List::Briefings,
            owners: Owners::of(report.document(), trigger),
            label: place::of_trigger(report.document(), trigger, lang),
            bytes,
            string_ids: ids.iter().map(|id| id.0).collect(),
        };
        report.budget.trigger_costs().into_iter().map(trigger).collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Diagnostic {
    rule: &'static str,
    severity: Severity,
    message: String,
    /// Ends with `command`, if there is one.
    help: String,
    /// The `strlint fix` command that mends it.
    command: Option<String>,
    string_ids: Vec<u32>,
    /// For `similar-strings`: the groups, the one that would save most first.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<Group>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Group {
    /// What one text for all of them would save.
    bytes: usize,
    string_ids: Vec<u32>,
}

impl Group {
    fn all(message: &Message) -> Option<Vec<Self>> {
        let Message::Similar(groups) = message else { return None };
        let group = |it: &SimilarGroup| Self {
            bytes: it.saves,
            string_ids: it.ids.iter().map(|id| id.0).collect(),
        };
        Some(groups.iter().map(group).collect())
    }
}

impl Diagnostic {
    fn all(report: &Report) -> Vec<Self> {
        let diagnostic = |it: &lint::Diagnostic| Self {
            rule: it.rule.id(),
            severity: it.severity,
            message: prose::message(report, &it.finding),
            help: Help::of(report, it).in_one_line(),
            command: prose::fix_command(
                &it.finding.remedy,
                report.document(),
                &Paths::beside(&report.name),
            ),
            string_ids: it.finding.marks.iter().map(|mark| mark.id.0).collect(),
            groups: Group::all(&it.finding.message),
        };
        report.diagnostics().iter().map(diagnostic).collect()
    }
}
