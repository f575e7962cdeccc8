//! A map that is being worked on, as a whole page and as a row in a list of maps.

use serde::Serialize;

use super::Rewritten;
use crate::advice::Ticks;
use crate::app::configuration;
use crate::app::verdict::VerdictView;
use crate::app::work::Unsettled;
use crate::app::workspace::{Switch, Workspace};
use crate::budget::Step;
use crate::chk::StringId;
use crate::document::{Entry, whereabouts};
use crate::edits;
use crate::forecast::{self, Forecast};
use crate::lang::printable;
use crate::lint::{Finding, Recipe, Remedy, Report, Severity, Subject};
use crate::report::html::{Card, Overview, PageData, PlanData, Run};
use crate::report::{Help, Ranking};
use crate::text::{Encoding, codes};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapView<'a> {
    verdict: VerdictView,
    /// The releases of the map, each with the change that brings it into view.
    releases: Vec<(String, Switch)>,
    /// The release in view has this position in `releases`.
    release: usize,
    page: PageData<'a>,
    /// The changes are in id order, so that the list holds still while one is reverted.
    changes: Vec<Rewritten>,
    /// The conflicts keep the order that they have in the work.
    conflicts: Vec<ConflictView<'a>>,
    /// The edits whose text the save holds already.
    adopted: usize,
    left_to_do: usize,
    forecast: Option<String>,
    /// The conversion that the target takes, whatever the maker chooses.
    fixed_encoding: Option<Encoding>,
    /// These name the settings of the configuration that the app cannot follow.
    config_remarks: Vec<String>,
    palette: Vec<Run<'static>>,
}

pub fn whole<'a>(workspace: &'a Workspace) -> MapView<'a> {
    let &Workspace { ref map, work, ref ticked, lang, .. } = workspace;
    let verdict = workspace.verdict();
    let cards = cards(workspace, verdict.report());
    let unticked = workspace.unticked();
    let ticks = Ticks::new(&unticked, ticked);
    let plan = PlanData::new(&ticks, [ticks.set_of(ticked)], |_| None);
    let mut page = PageData::new(&map.edited, &Ranking::of(&verdict), cards, plan);
    if map.has_work() {
        page.follow(map);
    }

    let tables = &workspace.setup.releases;
    let mut releases = Vec::new();
    for table in tables {
        releases.push((printable(&table.output), workspace.switch_to_release(table)));
    }
    MapView {
        verdict: VerdictView::new(workspace, &verdict),
        releases,
        release: tables.iter().position(|table| workspace.shows(table)).unwrap_or(0),
        page,
        changes: changes(workspace),
        conflicts: work.conflicts.iter().map(|it| ConflictView::new(workspace, it)).collect(),
        adopted: workspace.adopted().count(),
        left_to_do: forecast::left_to_do(map, &work.marks),
        forecast: Forecast::with_marks(map, &work.marks).map(|forecast| forecast.words(lang)),
        fixed_encoding: fixed_encoding(workspace),
        config_remarks: configuration::remarks(workspace),
        palette: codes::palette().into_iter().map(Run::new).collect(),
    }
}

/// Gives a card for each finding that the verdict does not state already.
fn cards(workspace: &Workspace, report: &Report) -> Vec<Card> {
    let mut cards = Vec::new();
    for diagnostic in report.diagnostics() {
        // The verdict says how full the table is, but not by a `stat_txt`'s or a configuration's limits.
        let is_in_verdict = diagnostic.rule.subject() == Subject::Size
            && diagnostic.finding.remedy != Remedy::SuitClassic
            && report.budget.in_buffer().is_none()
            && workspace.work.config.is_none();
        if !is_in_verdict {
            let help = Help::words(help_for_page(workspace, &diagnostic.finding));
            cards.push(Card::new(report, diagnostic, help));
        }
    }
    cards
}

fn help_for_page<'a>(workspace: &Workspace, finding: &'a Finding) -> &'a str {
    if let Some(in_app) = &finding.help_in_app {
        return in_app;
    }
    match &finding.help_in_text {
        Some(in_text) if workspace.map.check_writable().is_ok() => in_text,
        _ => &finding.help,
    }
}

/// Lists the edited strings, with the faulty edits.
fn changes(workspace: &Workspace) -> Vec<Rewritten> {
    let &Workspace { ref map, ref faults, lang, .. } = workspace;
    let left_out = map.left_out();
    let mut changes = Vec::new();
    for entry in workspace.document().entries() {
        let id = entry.id;
        let has_fault = faults.contains_key(&id);
        if !has_fault && !map.edits.contains_key(&id) {
            continue;
        }
        let new = if has_fault { &workspace.wanted_text(id) } else { map.text(id) };
        let growth = if left_out.contains_key(&id) { 0 } else { map.growth(id) };
        let mut change = Rewritten::new(&map.original, id, entry.as_str(), new, growth);
        if left_out.contains_key(&id) {
            change.note(is_left_out(lang));
        }
        if has_fault {
            change.note(is_faulty(lang));
        }
        changes.push(change);
    }
    changes
}

/// A recipe whose target does not allow its encoding is refused, and must stay open to change.
fn fixed_encoding(workspace: &Workspace) -> Option<Encoding> {
    let target = workspace.map.original.settings.target;
    if !workspace.map.is_classic() || !target.allows(workspace.work.encoding) {
        return None;
    }
    let without_choice = Recipe { encoding: Encoding::Stored, ..workspace.map.recipe.clone() };
    let steps = workspace.map.with_recipe(&without_choice).steps;
    Step::conversion_among(&steps)?.encoding()
}

/// A list of maps shows the copy of one that has been worked on, and says so.
pub fn overview(workspace: &Workspace) -> Overview {
    let verdict = workspace.verdict();
    let mut overview = Overview::new(verdict.report());
    let is_failing = verdict.releases().any(|release| release.map.fails_its_target());
    overview.gauge = overview.gauge.failing(is_failing);
    if workspace.map.has_work() {
        overview.tags.push((Severity::Note, with_your_work(workspace.lang)));
    }
    overview
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ConflictView<'a> {
    why: &'static str,
    place: Option<String>,
    then: Option<Vec<Run<'a>>>,
    now: Option<Vec<Run<'a>>>,
    yours: Vec<Run<'a>>,
    /// The edit that settles it the maker's way, if it has a likeliest string.
    edit: Option<(u32, String)>,
    /// The page pastes this into another string's box.
    typed: String,
}

impl<'a> ConflictView<'a> {
    fn new(workspace: &'a Workspace, conflict: &'a Unsettled) -> Self {
        let document = workspace.document();
        let lang = workspace.lang;
        let entry = conflict.likeliest.and_then(|id| document.entry(StringId(id)));
        let typed = edits::in_lines(&conflict.yours, entry.map_or("", Entry::as_str));
        Self {
            why: if conflict.is_for_review {
                is_for_review(lang)
            } else {
                conflict.reason.words(lang)
            },
            place: entry.map(|it| whereabouts::of_string(document, it.id, lang)),
            then: conflict.then.as_deref().map(Run::all),
            now: entry.map(|it| Run::all(workspace.map.text(it.id))),
            yours: Run::all(&conflict.yours),
            edit: entry.map(|it| (it.id.0, typed.clone())),
            typed,
        }
    }
}

messages! {
    with_your_work: "your copy", "작업한 복사본 기준";
    is_for_review: "Its file marks it for review.", "가져온 파일에 검토 표시가 붙어 있습니다.";
    is_left_out: "not in the copy", "복사본에 들어가지 않음";
    is_faulty: "cannot go into a map", "맵에 넣을 수 없음";
}
