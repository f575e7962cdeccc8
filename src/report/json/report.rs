//! The report on a run's maps is written as JSON a map at a time.

use serde::Serialize;

use super::diagnostic::Diagnostic;
use super::entry::Entry;
use super::next_step::NextStep;
use super::release::Release;
use super::{Failure, SCHEMA_VERSION, to_string};
use crate::budget::{self, Readers};
use crate::chk::{STR_LIMIT, StringId, TriggerList};
use crate::document::whereabouts;
use crate::lang::Lang;
use crate::lint::Report;
use crate::report::{Checked, SizeChange, View};
use crate::text::Encoding;
use crate::verdict::Verdict;

pub fn opening() -> String {
    format!("{{\"schema_version\":{SCHEMA_VERSION},\"maps\":[\n")
}

pub const CLOSING: &str = "\n]}\n";

pub fn map(checked: &Checked, view: &View) -> String {
    let map = match checked.result {
        Ok(verdict) => MapReport::new(checked, verdict, view),
        Err(error) => MapReport::unreadable(checked, Failure::new(error, view.lang), view),
    };
    to_string(&map)
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MapReport<'a> {
    path: &'a str,
    /// An unreadable input has an error. `table`, `budget` and `compatibility` are then null.
    error: Option<Failure>,
    table: Option<Table>,
    budget: Option<Budget>,
    compatibility: Option<Compatibility>,
    /// The refusal says why `strlint fix` would write no copy of the map.
    refusal: Option<Failure>,
    /// With `--staged` or `--watch`, `used` has changed by this many bytes. A new map has no delta.
    #[serde(skip_serializing_if = "Option::is_none")]
    delta: Option<i64>,
    /// `--budget` lists the triggers that hold text, costliest first. They count as in the fullest release, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    triggers: Option<Vec<Trigger>>,
    /// `--budget` lists every string, in id order.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<Entry<'a>>>,
    /// If the map has releases, the findings on size are about those, while `budget` stays the source's.
    releases: Vec<Release>,
    diagnostics: Vec<Diagnostic>,
    /// The next step is null if the map needs none.
    next: Option<NextStep>,
}

impl<'a> MapReport<'a> {
    fn new(checked: &Checked<'a>, verdict: &'a Verdict, view: &View) -> Self {
        let report = verdict.report();
        let mut map = Self {
            path: checked.name,
            error: None,
            table: Some(Table::new(&report.budget)),
            budget: Some(Budget::new(&report.budget)),
            compatibility: Some(Compatibility::new(&Readers::of(report.document()))),
            refusal: report.refusal().map(|refusal| Failure::new(&refusal, view.lang)),
            delta: checked.change.and_then(SizeChange::bytes),
            triggers: None,
            entries: None,
            releases: Release::all(report),
            diagnostics: Diagnostic::all(verdict),
            next: NextStep::of(verdict),
        };
        if view.budget {
            map.triggers = Some(Trigger::all(verdict, view.lang));
            map.entries = Some(Entry::all(&report.budget, report.document().entries()));
        }
        map
    }

    fn unreadable(checked: &Checked<'a>, error: Failure, view: &View) -> Self {
        Self {
            path: checked.name,
            error: Some(error),
            delta: checked.change.and_then(SizeChange::bytes),
            entries: if view.budget { Some(Vec::new()) } else { None },
            ..Self::default()
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Table {
    /// The table is `STR`, `STRx` or `TBL`.
    kind: &'static str,
    section_bytes: usize,
    slots: u32,
    payload_bytes: usize,
    /// A `.tbl` has this size once eudplib has padded it.
    #[serde(skip_serializing_if = "Option::is_none")]
    padded_bytes: Option<usize>,
}

impl Table {
    fn new(budget: &budget::Budget) -> Self {
        let document = &budget.document;
        Self {
            kind: document.origin.table_name(),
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
    /// The size is judged in this encoding: `stored`, `utf-8` or `cp949`.
    encoding: &'static str,
    used: usize,
    /// The bytes that are left are negative if the table is over the limit.
    left: i64,
    syllables_left: usize,
    /// `used` grows to this size when an editor saves apart the strings that share their endings.
    unshared: usize,
    /// A padded `stat_txt` leaves this many bytes of the game's buffer, which are negative if it is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    buffer_left: Option<i64>,
    projected: Projected,
    /// The shares add up to `used`.
    breakdown: Vec<Share>,
    /// The safest step comes first. Each step counts only what the earlier ones left.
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
struct Share {
    /// The category is `offset-table`, `gaps`, `unused`, `untraced` or a kind of use.
    category: &'static str,
    bytes: usize,
}

impl Budget {
    fn new(budget: &budget::Budget) -> Self {
        let used_as = |encoding| budget.projected(encoding).size.used;
        let share = |it: &budget::Share| Share { category: it.category.id(), bytes: it.bytes };
        Self {
            limit: STR_LIMIT,
            encoding: budget.encoding.id(),
            used: budget.size().used,
            left: budget.size().left(),
            syllables_left: budget.size().syllables_left(),
            unshared: budget.judged().unshared(&budget.document),
            buffer_left: budget.in_buffer().map(|padded| padded.left()),
            projected: Projected {
                stored: used_as(Encoding::Stored),
                utf8: used_as(Encoding::Utf8),
                cp949: used_as(Encoding::Cp949),
            },
            breakdown: budget.breakdown().iter().map(share).collect(),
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
        Self {
            kind: saving.step.id(),
            bytes: saving.bytes,
            string_ids: StringId::numbers(&saving.string_ids),
        }
    }
}

/// Compatibility says whether 1.16.1 can open the map and show its text.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Compatibility {
    remastered_only: bool,
    /// Each reason is `strx`, `version`, `utf8-text`, `eud-payload`, `zlib`, `bzip2`, `terrain`, `masked-eud` or `unknown-triggers`.
    reasons: Vec<&'static str>,
    /// 1.16.1's loader would miss these sections, or refuse their size. Remastered may do so too.
    missing_sections: Vec<String>,
    /// The value is true if the map shows text in a code page that is neither Korean nor Western.
    foreign_text: bool,
}

impl Compatibility {
    pub fn new(readers: &Readers) -> Self {
        let reasons = &readers.remastered_only;
        Self {
            remastered_only: !reasons.is_empty(),
            reasons: reasons.iter().map(|reason| reason.into_str()).collect(),
            missing_sections: readers.section_faults.iter().map(|fault| fault.section()).collect(),
            foreign_text: readers.has_foreign_text,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Trigger {
    /// The index counts from 0, where reports for people count from 1.
    index: u32,
    briefing: bool,
    /// The label has the trigger's number, title and owners, in the report's language.
    label: String,
    owners: Owners,
    bytes: usize,
    /// The trigger is charged for the strings with these ids.
    string_ids: Vec<u32>,
}

/// A trigger runs for its owners. Forces and players count from 1, as in the editor.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Owners {
    all_players: bool,
    forces: Vec<u32>,
    players: Vec<u32>,
}

impl Trigger {
    /// Triggers are named as the source has them, since a release may have lost their Comments.
    fn all(verdict: &Verdict, lang: Lang) -> Vec<Self> {
        let costs = verdict.fullest_report().budget.trigger_costs();
        costs.iter().map(|cost| Self::new(verdict.report(), cost, lang)).collect()
    }

    fn new(report: &Report, cost: &budget::TriggerCost, lang: Lang) -> Self {
        let trigger = report.document().origin.triggers.get(cost.trigger);
        Self {
            index: cost.trigger.index.0,
            briefing: cost.trigger.list == TriggerList::Briefings,
            owners: Owners {
                all_players: trigger.is_for_all_players(),
                forces: trigger.forces(),
                players: trigger.players(),
            },
            label: whereabouts::of_trigger(report.document(), cost.trigger, lang),
            bytes: cost.bytes,
            string_ids: StringId::numbers(&cost.ids),
        }
    }
}
