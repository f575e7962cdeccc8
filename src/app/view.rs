//! What the page shows of a map that is being worked on, and of two that are compared.

use serde::Serialize;

use super::verdict::Verdict;
use super::workspace::Workspace;
use crate::budget::{Choices, Diff};
use crate::chk::StringId;
use crate::document::{Entry, place};
use crate::edits;
use crate::lint::{Diagnostic, Finding, Report, Subject};
use crate::report::html::{Card, Gauge, PageData, PlanData, Run};
use crate::report::prose;
use crate::report::prose::Help;
use crate::text::{Encoding, codes};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapView<'a> {
    verdict: Verdict,
    page: PageData<'a>,
    /// In id order, so that the list holds still while one is reverted.
    changes: Vec<Rewritten<'a>>,
    palette: Vec<Run<'static>>,
}

pub fn whole<'a>(workspace: &'a Workspace) -> MapView<'a> {
    let Workspace { map, work, ticked, faults, .. } = workspace;
    let (edited, judged) = (&map.edited, if map.has_work() { map.copy() } else { &map.original });
    let card = |diagnostic: &Diagnostic| {
        let Finding { help, help_in_text, help_in_app, .. } = &diagnostic.finding;
        let in_text = help_in_text.as_ref().filter(|_| map.refusal().is_none());
        Card::new(judged, diagnostic, Help::words(help_in_app.as_ref().or(in_text).unwrap_or(help)))
    };
    // The verdict says how full the table is, but for a `stat_txt`'s buffer.
    let is_news = |it: &&Diagnostic| {
        it.rule.subject() != Subject::Size || judged.budget.in_buffer().is_some()
    };
    let cards = judged.diagnostics().iter().filter(is_news).map(card).collect();
    let choices = Choices::new(&edited.budget, work.encoding, ticked);
    let plan = PlanData::new(edited, &choices, [choices.set_of(ticked)].into_iter(), |_| None);
    let is_edited = |it: &&Entry| map.edits.contains_key(&it.id) || faults.contains_key(&it.id);
    let change = |it: &'a Entry| {
        Rewritten::new(&map.original, it.id, [it.as_str(), map.text(it.id)], map.growth(it.id))
    };
    MapView {
        verdict: Verdict::new(workspace),
        page: PageData::new(edited, cards, plan),
        changes: workspace.document().entries().iter().filter(is_edited).map(change).collect(),
        palette: codes::palette().into_iter().map(Run::new).collect(),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StringView<'a> {
    /// For a text box.
    original: String,
    is_editable: bool,
    runs: Vec<Run<'a>>,
    cost: usize,
    growth: i64,
    remarks: Vec<String>,
    copy: Gauge,
}

pub fn string<'a>(workspace: &'a Workspace, id: u32) -> Option<StringView<'a>> {
    let &Workspace { ref map, ref faults, lang, .. } = workspace;
    let (entry, edited) = (workspace.document().entry(StringId(id))?, &map.edited);
    let is_twin =
        |other: &&Entry| other.id != entry.id && other.is_shown() && other.text == entry.text;
    let twins = edited.document().entries().iter().filter(is_twin).count();
    let remarks = [
        entry.text.doubt.map(|_| is_a_guess(lang).to_owned()),
        (twins > 0).then(|| has_twins(lang, lang.strings(twins))),
        entry.is_file_name().then(|| is_file_name(lang).to_owned()),
        faults.get(&entry.id).map(|fault| fault.words(lang)),
    ];
    let alone = map.edit_alone(entry.id);
    let findings = alone.iter().flat_map(|it| it.diagnostics_of(Subject::Strings));
    let findings = findings.flat_map(|it| {
        Vec::from_iter(it.finding.marks.iter().map(|mark| prose::at_mark(&it, mark, lang)))
    });
    Some(StringView {
        original: edits::in_lines(entry.as_str(), entry.as_str()),
        is_editable: !entry.is_file_name() && workspace.document().origin.refusal.is_none(),
        runs: Run::all(map.text(entry.id)),
        cost: edited.document().entry(entry.id).map_or(0, |entry| edited.budget.cost(entry)),
        growth: map.growth(entry.id),
        remarks: remarks.into_iter().flatten().chain(findings).collect(),
        copy: workspace.copy_gauge(),
    })
}

/// A string before and after.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rewritten<'a> {
    id: u32,
    place: String,
    before: Vec<Run<'a>>,
    after: Vec<Run<'a>>,
    growth: i64,
}

impl<'a> Rewritten<'a> {
    fn new(report: &Report, id: StringId, texts: [&'a str; 2], growth: i64) -> Self {
        let place = place::of_string(report.document(), id, report.settings.lang);
        let [before, after] = texts.map(Run::all);
        Self { id: id.0, place, before, after, growth }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison<'a> {
    gauges: [Gauge; 2],
    growth: i64,
    remarks: Vec<String>,
    /// Those that matter most either way come first.
    changes: Vec<Rewritten<'a>>,
}

pub fn comparison<'a>(old: &'a Report, new: &'a Report) -> Comparison<'a> {
    let diff = Diff::new(&old.budget, &new.budget);
    let cost = |side: &Report, entry| side.budget.cost(entry) as i64;
    let added =
        diff.added.iter().map(|it| Rewritten::new(new, it.id, ["", it.as_str()], cost(new, it)));
    let removed =
        diff.removed.iter().map(|it| Rewritten::new(old, it.id, [it.as_str(), ""], -cost(old, it)));
    let changed = (diff.changed.iter())
        .map(|it| Rewritten::new(new, it.new.id, [it.old.as_str(), it.new.as_str()], it.delta));
    let mut changes: Vec<_> = added.chain(removed).chain(changed).collect();
    changes.sort_by_key(|change| -change.growth.abs());
    Comparison {
        gauges: [old, new].map(|report| Gauge::projected(report, Encoding::Stored)),
        growth: diff.delta,
        remarks: prose::diff_remarks(old, new, &diff),
        changes,
    }
}

messages! {
    is_file_name:
        "This is a file name, by which the game finds a sound or a map. It cannot be edited.",
        "사운드나 다음 맵의 파일 이름이라서 고칠 수 없습니다.";
    is_a_guess:
        "Its encoding is a guess. If it looks garbled, choose the map's code page in the settings before you edit it.",
        "인코딩이 확실하지 않은 스트링입니다. 글자가 깨져 보이면 고치기 전에 설정에서 맵의 코드 페이지를 고르세요.";
    has_twins(strings):
        "The same text is also in {strings}, and a copy stores it once. Changing just one makes the copy grow: use find and replace.",
        "같은 텍스트가 다른 {strings}에도 있어서 복사본에는 한 번만 저장됩니다. 하나만 고치면 용량이 오히려 느니 찾아 바꾸기를 쓰세요.";
}
