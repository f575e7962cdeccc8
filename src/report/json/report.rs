//! The report on a run's maps is written as JSON a map at a time.

use serde::Serialize;
use unicode_segmentation::UnicodeSegmentation;

use super::next_step::NextStep;
use super::release::Release;
use super::{Failure, SCHEMA_VERSION, to_string};
use crate::budget::{Readers, SimilarGroup};
use crate::chk::{List, STR_LIMIT, StringId};
use crate::document::whereabouts;
use crate::lang::Lang;
use crate::lint::{Report, Severity};
use crate::report::{Checked, Help, SizeChange, View, next_step, prose};
use crate::text::Encoding;
use crate::verdict::Verdict;
use crate::{budget, chk, document, lint};

pub fn opening() -> String {
    format!("{{\"schema_version\":{SCHEMA_VERSION},\"maps\":[\n")
}

pub const CLOSING: &str = "\n]}\n";

pub fn map(checked: &Checked, view: &View) -> String {
    let (verdict, lang) = (checked.result.ok(), view.lang);
    let report = verdict.map(Verdict::report);
    let refusal = report.and_then(Report::refusal);
    let entries = || report.map(|it| Entry::all(&it.budget, it.document().entries()));
    let triggers = |verdict: &Verdict| {
        let counted = verdict.fullest_release().map_or(verdict.report(), |it| it.map.copy());
        let costs = counted.budget.trigger_costs();
        costs.iter().map(|it| Trigger::new(verdict.report(), it, lang)).collect()
    };
    to_string(&MapReport {
        path: checked.name,
        error: checked.result.err().map(|error| Failure::new(error, lang)),
        table: report.map(|report| Table::new(&report.budget)),
        budget: report.map(|report| Budget::new(&report.budget)),
        compatibility: report.map(|report| Compatibility::new(&Readers::of(report.document()))),
        refusal: refusal.map(|refusal| Failure::new(&refusal, lang)),
        delta: checked.change.and_then(SizeChange::bytes),
        triggers: verdict.filter(|_| view.budget).map(triggers),
        entries: view.budget.then(|| entries().unwrap_or_default()),
        releases: report.map(Release::all).unwrap_or_default(),
        diagnostics: verdict.map(Diagnostic::all).unwrap_or_default(),
        next: verdict.and_then(NextStep::of),
    })
}

#[derive(Serialize)]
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
        let [stored, utf8, cp949] =
            Encoding::ALL.map(|encoding| budget.projected(encoding).size.used);
        let row = |row: &budget::Share| Share { category: row.category.id(), bytes: row.bytes };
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
    fn new(report: &Report, cost: &budget::TriggerCost, lang: Lang) -> Self {
        let it = report.document().origin.triggers.get(cost.trigger);
        let (all_players, forces, players) = (it.is_for_all_players(), it.forces(), it.players());
        Self {
            index: cost.trigger.index.0,
            briefing: cost.trigger.list == List::Briefings,
            owners: Owners { all_players, forces, players },
            label: whereabouts::of_trigger(report.document(), cost.trigger, lang),
            bytes: cost.bytes,
            string_ids: StringId::numbers(&cost.ids),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagnostic {
    rule: &'static str,
    severity: Severity,
    message: String,
    /// The help ends with `command`, if there is one.
    help: String,
    /// This command is all that it takes to mend the finding.
    command: Option<String>,
    string_ids: Vec<u32>,
    /// A finding about a release names that release's output. One about the map itself has no such field.
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<String>,
    /// `similar-strings` lists its groups, with the one that would save most first.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<Group>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Group {
    /// One text for all of the strings would save this many bytes.
    bytes: usize,
    string_ids: Vec<u32>,
}

impl Diagnostic {
    pub fn all(verdict: &Verdict) -> Vec<Self> {
        verdict.report().diagnostics().iter().map(|it| Self::new(verdict, it)).collect()
    }

    pub fn new(verdict: &Verdict, it: &lint::Diagnostic) -> Self {
        let group =
            |it: &SimilarGroup| Group { bytes: it.saves, string_ids: StringId::numbers(&it.ids) };
        let step = verdict.step_for(it);
        Self {
            rule: it.rule.id(),
            severity: it.severity,
            message: prose::message(verdict.report(), &it.finding),
            help: Help::with_step(verdict, it, step.as_ref()).in_one_line(),
            command: step.and_then(|step| next_step::sole_command(&step, &verdict.site)),
            string_ids: it.finding.string_ids(),
            release: it.release.as_ref().map(|order| order.output.clone()),
            groups: (!it.finding.groups.is_empty())
                .then(|| it.finding.groups.iter().map(group).collect()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Entry<'a> {
    id: u32,
    /// The text includes its control codes.
    text: &'a str,
    /// The encoding is `ascii`, `utf-8`, `cp949`, `cp1252` or the `--codepage` label.
    encoding: &'a str,
    graphemes: usize,
    bytes: Bytes,
    /// The string is charged this many bytes in the judged encoding, with its NUL, or 0 if it shares another's text.
    cost: usize,
    offset: usize,
    /// The string ends beyond the limit, where an editor refuses the map or damages it.
    forces_strx: bool,
    /// The string starts beyond the limit too, where the game cannot reach it.
    starts_past_limit: bool,
    uses: Vec<Use>,
}

/// A string's sizes leave out its NUL.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Bytes {
    stored: usize,
    utf8: usize,
    /// The size is null for text that CP949 cannot hold.
    cp949: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Use {
    kind: &'static str,
    /// The index says which force, unit, location, switch, sound, trigger or briefing it is, from 0.
    index: u32,
    /// The actions of a trigger or a briefing count from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<u8>,
    /// For a use in an action, the value is true if `index` counts briefings.
    #[serde(skip_serializing_if = "Option::is_none")]
    briefing: Option<bool>,
}

impl Use {
    pub fn new(usage: &chk::Use) -> Self {
        Self {
            kind: usage.kind.into_str(),
            index: usage.index.0,
            action: usage.action.map(|action| action.slot),
            briefing: usage.action.map(|action| action.list == List::Briefings),
        }
    }
}

impl<'a> Entry<'a> {
    pub fn all(
        budget: &'a budget::Budget,
        entries: impl IntoIterator<Item = &'a document::Entry>,
    ) -> Vec<Self> {
        entries.into_iter().map(|entry| Self::new(budget, entry)).collect()
    }

    pub fn new(budget: &'a budget::Budget, entry: &'a document::Entry) -> Self {
        let layout = budget.judged();

        let [_, utf8, cp949] = Encoding::ALL.map(|encoding| entry.len_in(encoding).ok());
        Self {
            id: entry.id.0,
            text: entry.as_str(),
            encoding: budget.document.charset_label(entry.text.charset),
            graphemes: entry.as_str().graphemes(true).count(),
            bytes: Bytes { stored: entry.stored_len(), utf8: utf8.unwrap_or_default(), cp949 },
            cost: budget.cost(entry),
            offset: layout.span(entry).start,
            forces_strx: layout.forces_strx(entry),
            starts_past_limit: layout.starts_past_limit(entry),
            uses: entry.uses.iter().map(Use::new).collect(),
        }
    }
}
