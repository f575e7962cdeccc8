//! What the page shows of a map that is being worked on, and of two that are compared.

use serde::Serialize;

use super::configuration;
use super::verdict::VerdictView;
use super::work::Unsettled;
use super::workspace::{Switch, Workspace};
use crate::advice::Ticks;
use crate::budget::{Diff, Draft, Step};
use crate::chk::StringId;
use crate::document::{Entry, whereabouts};
use crate::edits::{self, NewText};
use crate::error::Result;
use crate::forecast::{self, Forecast};
use crate::lang::printable;
use crate::lint::{Diagnostic, Finding, Recipe, Remedy, Report, Severity, Subject};
use crate::report::html::{Card, Gauge, Overview, PageData, PlanData, Run};
use crate::report::{Help, Ranking, next_step, prose, words};
use crate::text::{Doubt, Encoding, codes};
use crate::verdict::DraftVerdict;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapView<'a> {
    verdict: VerdictView,
    /// The releases of the map, each with the change that brings it into view.
    releases: Vec<(String, Switch)>,
    /// The position of the one in view.
    release: usize,
    page: PageData<'a>,
    /// In id order, so that the list holds still while one is reverted.
    changes: Vec<Rewritten>,
    /// In the work's order.
    conflicts: Vec<ConflictView<'a>>,
    /// The edits whose text the save holds already.
    adopted: usize,
    left_to_do: usize,
    forecast: Option<String>,
    /// The conversion that the target takes, whatever the maker chooses.
    fixed_encoding: Option<Encoding>,
    /// What of the configuration the app cannot follow.
    config_remarks: Vec<String>,
    palette: Vec<Run<'static>>,
}

pub fn whole<'a>(workspace: &'a Workspace) -> MapView<'a> {
    let Workspace { map, work, ticked, faults, .. } = workspace;
    let verdict = workspace.verdict();
    let (edited, latest, lang) = (&map.edited, verdict.report(), workspace.lang);
    let card = |diagnostic: &Diagnostic| {
        let Finding { help, help_in_text, help_in_app, .. } = &diagnostic.finding;
        let in_text = help_in_text.as_ref().filter(|_| map.check_writable().is_ok());
        Card::new(latest, diagnostic, Help::words(help_in_app.as_ref().or(in_text).unwrap_or(help)))
    };
    // The verdict says how full the table is, but not by a `stat_txt`'s or a configuration's limits.
    let is_news = |it: &&Diagnostic| {
        it.rule.subject() != Subject::Size
            || it.finding.remedy == Remedy::SuitClassic
            || latest.budget.in_buffer().is_some()
            || work.config.is_some()
    };
    let cards = latest.diagnostics().iter().filter(is_news).map(card).collect();
    let unticked = workspace.unticked();
    let ticks = Ticks::new(&unticked, ticked);
    let plan = PlanData::new(&ticks, [ticks.set_of(ticked)].into_iter(), |_| None);
    let is_edited = |it: &&Entry| map.edits.contains_key(&it.id) || faults.contains_key(&it.id);
    let left_out = map.left_out();
    let change = |&Entry { id, .. }: &Entry| {
        let old = workspace.document().text(id);
        let faulty = faults.get(&id).map(|_| NewText::from_box(&work.edits[&id.0], old).text);
        let new = faulty.as_deref().unwrap_or(map.text(id));
        let growth = if left_out.contains_key(&id) { 0 } else { map.growth(id) };
        let notes = [
            left_out.contains_key(&id).then(|| is_left_out(lang)),
            faulty.as_ref().map(|_| is_faulty(lang)),
        ];
        Rewritten::new(&map.original, id, [old, new], growth).noting(notes.into_iter().flatten())
    };
    let mut page = PageData::new(edited, &Ranking::of(&verdict), cards, plan);
    if map.has_work() {
        page.follow(map);
    }
    let tables = &workspace.setup.releases;
    MapView {
        verdict: VerdictView::new(workspace, &verdict),
        releases: tables
            .iter()
            .map(|it| (printable(&it.output), workspace.switch_to_release(it)))
            .collect(),
        release: tables
            .iter()
            .position(|it| it.output == workspace.release.order.output)
            .unwrap_or(0),
        page,
        conflicts: work.conflicts.iter().map(|it| ConflictView::new(workspace, it)).collect(),
        adopted: workspace.adopted().count(),
        left_to_do: forecast::left_to_do(map, &work.marks),
        fixed_encoding: fixed_encoding(workspace),
        forecast: Forecast::with_marks(map, &work.marks).map(|forecast| forecast.words(lang)),
        changes: workspace.document().entries().iter().filter(is_edited).map(change).collect(),
        config_remarks: configuration::remarks(workspace),
        palette: codes::palette().into_iter().map(Run::new).collect(),
    }
}

/// A recipe that asks for UTF-8 under 1.16.1 is refused, and must stay open to change.
fn fixed_encoding(workspace: &Workspace) -> Option<Encoding> {
    if !workspace.map.is_classic() || workspace.work.encoding == Encoding::Utf8 {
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
    let has_work = workspace.map.has_work();
    overview.tags.extend(has_work.then(|| (Severity::Note, with_your_work(workspace.lang))));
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
    /// For pasting into another string's box.
    typed: String,
}

impl<'a> ConflictView<'a> {
    fn new(workspace: &'a Workspace, conflict: &'a Unsettled) -> Self {
        let (document, lang) = (workspace.document(), workspace.lang);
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StringView<'a> {
    /// For a text box.
    original: String,
    original_runs: Vec<Run<'a>>,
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
    let is_gone = map.left_out().contains_key(&entry.id);
    let remarks = [
        remark_on_reading(workspace, entry).map(str::to_owned),
        is_gone.then(|| will_be_removed(lang).to_owned()),
        map.needing_remastered().contains(&entry.id).then(|| is_utf8(lang).to_owned()),
        (twins > 0).then(|| has_twins(lang, lang.strings(twins))),
        (!workspace.document().is_editable(entry)).then(|| is_file_name(lang).to_owned()),
        faults.get(&entry.id).map(|fault| fault.words(lang)),
    ];
    let alone = map.edit_alone(entry.id);
    let findings = alone.iter().flat_map(|it| it.diagnostics_of(Subject::Strings));
    let findings = findings.flat_map(|it| {
        Vec::from_iter(it.finding.marks.iter().map(|mark| prose::at_mark(&it, mark, lang)))
    });
    Some(StringView {
        original: edits::in_lines(entry.as_str(), entry.as_str()),
        original_runs: Run::all(entry.as_str()),
        is_editable: workspace.document().is_editable(entry)
            && workspace.document().origin.refusal.is_none(),
        runs: Run::all(map.text(entry.id)),
        cost: edited.document().entry(entry.id).map_or(0, |entry| edited.budget.cost(entry)),
        growth: if is_gone { 0 } else { map.growth(entry.id) },
        remarks: remarks.into_iter().flatten().chain(findings).collect(),
        copy: workspace.copy_gauge(),
    })
}

/// An instruction goes once the edit has left nothing of what was in doubt.
fn remark_on_reading(workspace: &Workspace, entry: &Entry) -> Option<&'static str> {
    let text = workspace.map.text(entry.id);
    if entry.text.doubt? == Doubt::Cut {
        return text.contains(char::REPLACEMENT_CHARACTER).then(|| is_cut(workspace.lang));
    }
    let edited = workspace.map.edited.document().entry(entry.id)?;
    edited.text.doubt.map(|_| is_a_guess(workspace.lang))
}

/// A string before and after.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rewritten {
    id: u32,
    place: String,
    before: Vec<Run<'static>>,
    after: Vec<Run<'static>>,
    growth: i64,
    notes: Vec<&'static str>,
}

impl Rewritten {
    pub fn new(report: &Report, id: StringId, texts: [&str; 2], growth: i64) -> Self {
        let place = whereabouts::of_string(report.document(), id, report.settings.lang);
        let [before, after] =
            texts.map(|it| Run::all(it).into_iter().map(Run::into_owned).collect());
        Self { id: id.0, place, before, after, growth, notes: Vec::new() }
    }

    pub fn noting(self, notes: impl Iterator<Item = &'static str>) -> Self {
        Self { notes: notes.collect(), ..self }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    gauges: [Gauge; 2],
    growth: i64,
    remarks: Vec<String>,
    /// The changed strings, with the largest growth or saving first.
    changes: Vec<Rewritten>,
}

pub fn comparison(old: &Report, new: &Report) -> Comparison {
    let (diff, lang) = (Diff::new(&old.budget, &new.budget), new.settings.lang);
    let cost = |side: &Report, entry| side.budget.cost(entry) as i64;
    let added = diff.added.iter().map(|it| {
        Rewritten::new(new, it.id, ["", it.as_str()], cost(new, it))
            .noting([is_added(lang)].into_iter())
    });
    let removed = diff.removed.iter().map(|it| {
        Rewritten::new(old, it.id, [it.as_str(), ""], -cost(old, it))
            .noting([is_removed(lang)].into_iter())
    });
    let changed = (diff.changed.iter())
        .map(|it| Rewritten::new(new, it.new.id, [it.old.as_str(), it.new.as_str()], it.delta));
    let mut changes: Vec<_> = added.chain(removed).chain(changed).collect();
    changes.sort_by_key(|change| -change.growth.abs());
    Comparison {
        gauges: [old, new].map(Gauge::foremost),
        growth: diff.delta,
        remarks: prose::diff_remarks(old, new, &diff)
            .into_iter()
            .chain(prose::caveat(new))
            .collect(),
        changes,
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trial {
    fits: bool,
    answer: String,
    remarks: Vec<String>,
}

/// Answers as `strlint fit` does. Where that is for the maker's own file, the copy is added.
pub fn draft(workspace: &Workspace, text: &str) -> Result<Trial> {
    const MOST_SLIPS: usize = 10;
    let (map, lang, verdict) = (&workspace.map, workspace.lang, workspace.verdict());
    let drafts = [Draft::parse("", text.as_bytes())?];
    let DraftVerdict { report, release, fit, first_step } =
        verdict.fit(&drafts).map_err(|refusal| refusal.error)?;
    let whose = match release {
        Some(release) => Some(words::fullest_of_releases(lang, printable(&release.output))),
        None => {
            let in_copy = map.fit_in_copy(&drafts);
            (in_copy.size != fit.size)
                .then(|| in_the_copy(lang, prose::fit_answer(map.copy(), &in_copy)))
        }
    };
    let first_over = fit.lines.iter().find(|line| !line.fits);
    let slips = fit.lines.iter().flat_map(|line| {
        line.warnings.iter().map(|slip| in_line(lang, line.number, slip.words(lang)))
    });
    let remarks = [
        first_step.map(|step| next_step::before_draft(&step).to_owned()),
        Some(words::draft_cost(&fit, lang)),
        first_over.map(|line| over_from_line(lang, line.number)),
        whose,
    ];
    Ok(Trial {
        fits: fit.fits(),
        answer: prose::fit_answer(report, &fit),
        remarks: remarks.into_iter().flatten().chain(slips.take(MOST_SLIPS)).collect(),
    })
}

messages! {
    in_line(number, words): "Line {number}: {words}.", "{number}번째 줄: {words}.";
    over_from_line(number):
        "Line {number} is the first that does not fit.",
        "{number}번째 줄부터 넘칩니다.";
    in_the_copy(answer): "In the copy that you can download: {answer}", "내려받을 복사본 기준: {answer}";
    with_your_work: "your copy", "작업한 복사본 기준";
    is_for_review: "Its file marks it for review.", "가져온 파일에 검토 표시가 붙어 있습니다.";
    is_added: "added", "추가";
    is_removed: "removed", "삭제";
    is_left_out: "not in the copy", "복사본에 들어가지 않음";
    is_faulty: "cannot go into a map", "맵에 넣을 수 없음";
    will_be_removed:
        "Your edit is not in the copy: this string is unused, or a ticked step drops it.",
        "안 쓰는 스트링이거나 지우기로 한 것이라서, 고쳐도 복사본에 들어가지 않습니다.";
    is_utf8:
        "This text is saved as UTF-8, which makes the copy Remastered-only.",
        "이 텍스트는 UTF-8로 저장되어 복사본이 리마스터 전용이 됩니다.";
    is_cut:
        "The original is cut in the middle of its last character, which shows as �. Type its end again.",
        "원본의 마지막 글자가 중간에서 잘려 �로 보입니다. 끝부분을 다시 입력하세요.";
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
