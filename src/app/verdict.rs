//! The engine's verdict and next step, in terms of the page's controls.

use serde::Serialize;

use super::cautions::{self, Caution};
use super::workspace::{Switch, Workspace};
use crate::advice::{Action, NextStep};
use crate::budget::{Step, classic};
use crate::chk::TableKind;
use crate::document::Damage;
use crate::lang::{printable, sentences};
use crate::lint::{Fullness, Order, Remedy, Severity, Standing, Subject};
use crate::report::html::Gauge;
use crate::report::next_step;
use crate::text::Encoding;
use crate::verdict::Verdict;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerdictView {
    headline: String,
    is_bad: bool,
    /// The original's and each copy's. They are there from the start, so that no tick moves the page.
    gauges: Vec<Gauge>,
    /// `None` if no copy can be written, whatever the maker chooses.
    copy: Option<Gauge>,
    can_download: bool,
    /// The engine's next step, by its name in JSON.
    action: Option<&'static str>,
    advice: String,
    cautions: Vec<Caution>,
    /// So many conflicts hold back the copy that is kept up to date.
    open_conflicts: usize,
    next: Option<Button>,
    /// The other choice, where nobody has chosen a target.
    allow_strx: Option<Switch>,
    /// The source has STR, and can be downloaded with STRx.
    can_lift: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
enum Button {
    Tick {
        switch: Switch,
    },
    Remastered {
        switch: Switch,
    },
    /// Another release is brought into view.
    Show {
        switch: Switch,
    },
    Shorten,
    Settle,
    Mend {
        id: u32,
    },
    Download,
    /// The source is downloaded with STRx, and without the page's work.
    Lift,
}

struct Advice {
    words: String,
    button: Option<Button>,
}

impl VerdictView {
    pub fn new(workspace: &Workspace, verdict: &Verdict) -> Self {
        let Workspace { release, faults, lang, .. } = workspace;
        // The page always makes a copy, so one that cannot be written has a step of its own.
        let on_copy = workspace.verdict_on_copy();
        let is_blocked = !release.is_ready() && workspace.document().origin.refusal.is_none();
        let step = match verdict.next_step() {
            Some(step)
                if !(is_blocked && is_about_source(step) && verdict.releases().count() > 0) =>
            {
                Some(step)
            }
            _ if is_blocked => on_copy.next_step(),
            _ => None,
        };
        let Advice { words, button } = match (faults.keys().next(), step) {
            (Some(id), _) => {
                Advice { words: mend_string(*lang, id), button: Some(Button::Mend { id: id.0 }) }
            }
            (None, Some(step)) => follow(workspace, step),
            (None, None) => without_step(workspace, verdict),
        };
        let origin = &workspace.document().origin;
        let is_wrapped = origin.damage() == Some(Damage::Wrapped) && origin.refusal.is_none();
        let for_remastered = step.and_then(|step| step.or_remastered.as_ref());
        Self {
            headline: headline(workspace, verdict),
            is_bad: !verdict.passes() || workspace.map.fails_its_target(),
            gauges: gauges(workspace, verdict),
            copy: origin.refusal.is_none().then(|| workspace.copy_gauge()),
            can_download: workspace.can_download(),
            action: verdict.next_step().map(|step| step.action.id()),
            advice: sentences([if is_wrapped { keep_out_of_editor(*lang) } else { "" }, &words]),
            cautions: cautions::all(workspace),
            open_conflicts: workspace.open_conflicts(),
            next: button,
            allow_strx: for_remastered.map(|order| workspace.switch_to(order)),
            can_lift: origin.is_edited_as_str() && origin.check_liftable().is_ok(),
        }
    }

    /// Says why there is no copy.
    pub fn objection(self) -> Vec<String> {
        vec![self.headline, self.advice]
    }
}

fn is_about_source(step: &NextStep) -> bool {
    matches!(step.action, Action::Mend(_) | Action::Lift | Action::LiftByHand(_))
}

fn gauges(workspace: &Workspace, verdict: &Verdict) -> Vec<Gauge> {
    let (original, report) = (&workspace.source.report, verdict.report());
    let of_map = if report.releases.is_empty() { &**original } else { report };
    let mut gauges = vec![Gauge::new(of_map, original.budget.size(), the_original(workspace.lang))];
    for (outcome, release) in report.releases.iter().zip(verdict.releases()) {
        if let Ok(measured) = outcome.measured {
            let gauge = Gauge::of_release(report, &outcome.order, measured);
            gauges.push(gauge.failing(release.map.fails_its_target()));
        }
    }
    if report.releases.is_empty() && workspace.map.check_writable().is_ok() {
        gauges.push(workspace.copy_gauge());
    }
    gauges.extend(Gauge::padded(original));
    gauges
}

fn headline(workspace: &Workspace, verdict: &Verdict) -> String {
    let lang = workspace.lang;
    if let Some(refusal) = verdict.copy().and_then(|copy| copy.refusal.as_ref()) {
        return refusal.error.cause(lang);
    }
    let release = verdict.fullest_release();
    let report = release.map_or(verdict.report(), |release| release.map.copy());
    let size = report.budget.tightest();
    let fullness = report.fullness(size);
    let gravest =
        verdict.report().diagnostics().first().filter(|it| it.severity == Severity::Error);
    match gravest {
        Some(it) if it.rule.subject() == Subject::Damage => {
            return it.rule.summary(lang).to_owned();
        }
        Some(it)
            if fullness != Fullness::Over || !matches!(it.finding.remedy, Remedy::Shrink(_)) =>
        {
            return it.finding.whole_message();
        }
        _ => {}
    }

    let (over, left) = (lang.bytes(size.over()), lang.syllables(size.syllables_left()));
    let Some(release) = release else {
        let is_only_as_judged = fullness != Fullness::Over
            && workspace.map.table().is_none()
            && report.budget.encoding != Encoding::Stored;
        return match fullness {
            Fullness::Unlimited => has_no_limit(lang).to_owned(),
            _ if is_only_as_judged => {
                only_as_judged(lang, report.budget.encoding.id().to_uppercase())
            }
            Fullness::Fits => has_room(lang, left),
            Fullness::Near => is_near(lang, left),
            Fullness::Over => is_over(lang, over),
            Fullness::Strx | Fullness::Source => strx_holds_it(lang).to_owned(),
        };
    };
    let words = match fullness {
        Fullness::Over => copy_is_over(lang, over),
        Fullness::Strx => copy_holds_it(lang).to_owned(),
        _ => copy_has_room(lang, left),
    };
    about(&release.order, words)
}

/// Words about a release start with its name.
fn about(order: &Order, words: String) -> String {
    if order.standing != Standing::Configured {
        return words;
    }
    format!("{}: {words}", printable(&order.output))
}

/// Words the engine's step, with the button that takes it.
fn follow(workspace: &Workspace, step: &NextStep) -> Advice {
    let (now, lang) = (&workspace.map, workspace.lang);
    let is_in_view = workspace.is_in_view(&step.order);
    let is_taken = is_in_view
        && step.copy.steps == now.steps
        && step.copy.original.settings.target == now.original.settings.target;
    let switch = || workspace.switch_to(&step.order);
    let or_show = |button| if is_in_view { button } else { Button::Show { switch: switch() } };
    let (words, button) = match &step.action {
        Action::Restore => (next_step::restore(step), None),
        Action::LintSource(_) | Action::NewSource | Action::UseLifted { .. } => {
            (String::new(), None)
        }
        Action::UseMended => (copy_is_mended(lang).to_owned(), Some(Button::Download)),
        Action::Mend(_) if step.order.recipe.lifts_limit => {
            (lifted_is_mended(lang).to_owned(), Some(Button::Lift))
        }
        Action::Mend(_) if workspace.release.is_ready() && step.covers(now) => {
            (copy_is_mended(lang).to_owned(), Some(Button::Download))
        }
        Action::Mend(None) if step.copy.table() == Some(TableKind::StrX) => {
            (mending_needs_strx(lang).to_owned(), Some(Button::Remastered { switch: switch() }))
        }
        Action::Lift => (next_step::str_is_dangerous(lang), Some(Button::Lift)),
        Action::LiftByHand(error) => (next_step::lift_by_hand(step, error), None),
        Action::Resave => (next_step::resave(step), None),
        // Once Remastered is chosen, a full STR has its own step.
        Action::ChooseRemastered { why, .. } => (
            next_step::reason_for_remastered(step, why),
            Some(Button::Remastered { switch: switch() }),
        ),
        Action::UpdateText { .. } => (settle(lang).to_owned(), Some(or_show(Button::Settle))),
        &Action::Retype(stuck) => {
            let words = next_step::retype(step, None, stuck);
            let first = classic::text_that_stays_utf8(step.copy.copy().document()).next();
            (words, first.map(|(entry, _)| or_show(Button::Mend { id: entry.id.0 })))
        }
        Action::CutByHand { cut, without_steps } => {
            let amount = next_step::cut_by_hand(step, cut, *without_steps);
            (sentences([amount, next_step::why_by_hand(step)]), None)
        }
        Action::Copy { .. } if is_taken => {
            (sentences([&tidying(workspace), copy_fits(lang)]), Some(Button::Download))
        }
        Action::Copy { .. } | Action::Mend(None) => (
            sentences([tidying(workspace), steps_are_enough(workspace, step)]),
            Some(Button::Tick { switch: switch() }),
        ),
        Action::Cut(cut) | Action::Mend(Some(cut)) => {
            let mut words = vec![tidying(workspace), next_step::amount_to_cut(step, cut)];
            let new = if is_in_view { new_steps(workspace, step) } else { cut.new_steps.clone() };
            if !new.is_empty() {
                words.push(first_take(lang, Step::names(&new, lang)));
                words.extend(Step::cautions(&new, lang).into_iter().map(str::to_owned));
            }
            words.push(next_step::as_cp949(cut, lang).to_owned());
            (
                sentences(words),
                Some(if is_taken { Button::Shorten } else { Button::Tick { switch: switch() } }),
            )
        }
    };
    Advice { words: about(&step.order, words), button }
}

/// Lists the steps that the copy in view would gain, with the conversion that a new target brings.
fn new_steps(workspace: &Workspace, step: &NextStep) -> Vec<Step> {
    let is_new = |it: &&Step| !workspace.map.steps.contains(it) && step.copy.took(**it);
    step.copy.steps.iter().filter(is_new).copied().collect()
}

fn steps_are_enough(workspace: &Workspace, step: &NextStep) -> String {
    let lang = workspace.lang;
    let new = match &step.action {
        Action::Copy { new_steps, .. } if !workspace.is_in_view(&step.order) => new_steps.clone(),
        _ => new_steps(workspace, step),
    };
    let mut words = vec![next_step::promise(step, true)];
    if let Some(refusal) = &workspace.release.refusal {
        words.insert(0, refusal.error.cause(lang));
    }
    if !new.is_empty() {
        words.push(next_step::takes_steps(&new, lang));
    }
    words.extend(Step::cautions(&new, lang).into_iter().map(str::to_owned));
    sentences(words)
}

fn without_step(workspace: &Workspace, verdict: &Verdict) -> Advice {
    let (map, lang) = (&workspace.map, workspace.lang);
    if let Some(refusal) = &workspace.release.refusal {
        return Advice { words: next_step::refusal(&refusal.error, lang), button: None };
    }
    let is_wanted = map.has_work() || verdict.releases().count() > 0;
    let gravest = verdict.report().diagnostics().first();
    let words = match gravest {
        Some(it)
            if it.severity == Severity::Error || it.severity == Severity::Warning && !is_wanted =>
        {
            see_finding(lang, it.rule.summary(lang))
        }
        _ if map.table() == Some(TableKind::StrX) => {
            return Advice { words: copy_is_strx(lang).to_owned(), button: Some(Button::Download) };
        }
        _ if is_wanted || !map.original.budget.size().fits() => {
            return Advice {
                words: about(
                    &workspace.release.order,
                    sentences([&tidying(workspace), copy_fits(lang)]),
                ),
                button: Some(Button::Download),
            };
        }
        _ => nothing_to_do(lang).to_owned(),
    };
    Advice { words, button: None }
}

/// Explains why a copy that nobody has worked on is smaller than its original.
fn tidying(&Workspace { ref map, lang, .. }: &Workspace) -> String {
    let freed = map.original.used().saturating_sub(map.size().used);
    if map.has_work() || freed == 0 {
        String::new()
    } else {
        tidying_frees(lang, lang.bytes(freed))
    }
}

messages! {
    the_original: "Original", "원본";
    has_room(left):
        "It fits, with room for about {left}.",
        "한도 안입니다. 약 {left}를 더 넣을 수 있습니다.";
    is_near(left):
        "It fits, but is nearly full: about {left} left.",
        "한도 안이지만 약 {left}밖에 남지 않았습니다.";
    is_over(over): "The text is {over} over the limit.", "스트링 용량이 한도를 {over} 넘었습니다.";
    only_as_judged(encoding):
        "As {encoding} the text is within the limit, but a copy has to be converted to get there.",
        "{encoding} 기준으로는 한도 안이지만, 복사본은 변환해야 그 크기가 됩니다.";
    has_no_limit: "A compiled map has no limit.", "컴파일된 맵에는 용량 제한이 없습니다.";
    strx_holds_it: "STRx holds all of the text.", "STRx에는 텍스트가 모두 들어갑니다.";
    copy_holds_it: "With STRx, your copy holds all of the text.", "복사본은 STRx라서 텍스트가 모두 들어갑니다.";
    copy_has_room(left):
        "Your copy fits, with room for about {left}.",
        "복사본은 한도 안입니다. 약 {left}를 더 넣을 수 있습니다.";
    copy_is_over(over): "Your copy is {over} over the limit.", "복사본이 한도를 {over} 넘습니다.";

    nothing_to_do: "There is nothing to do.", "고칠 것이 없습니다.";
    see_finding(summary):
        "{summary} See the findings under “What to cut”.",
        "{summary} ‘줄이기’ 탭의 검사 결과를 확인하세요.";
    copy_fits:
        "Download the copy, which is within the limit, and keep your original.",
        "한도에 맞춘 복사본을 내려받아서 쓰세요. 원본도 보관해 두세요.";
    copy_is_strx:
        "The copy will have STRx, which only Remastered opens.",
        "복사본은 STRx로 저장되어 리마스터에서만 열립니다.";
    keep_out_of_editor:
        "Do not save the original from an editor, which would lose text.",
        "원본을 에디터에서 저장하면 텍스트가 사라집니다. 원본은 저장하지 마세요.";
    copy_is_mended:
        "Download the copy, which has the right text, and go on with that in place of the original.",
        "텍스트를 복구한 복사본을 내려받아서 원본 대신 쓰세요.";
    lifted_is_mended:
        "Download the map with STRx, which has the right text and no limit, and go on with that in place of the original.",
        "텍스트를 복구하고 한도도 없앤 STRx 맵을 내려받아서 원본 대신 쓰세요.";
    mending_needs_strx:
        "A mended copy needs STRx to hold all of the text.",
        "텍스트를 모두 살린 복사본을 만들려면 STRx가 필요합니다.";
    first_take(names):
        "That much must go even after these steps, so take them first: {names}.",
        "다음 방법을 모두 써도 이만큼은 더 줄여야 하니 먼저 적용하세요: {names}.";
    settle:
        "Settle the edits that are in conflict, under “Changes”.",
        "‘바꾼 내용’ 탭에서 충돌한 텍스트를 정리하세요.";
    tidying_frees(bytes):
        "Every copy is tidied, which frees {bytes}.",
        "복사본은 자동 정리로 {bytes}가 줄어듭니다.";
    mend_string(id):
        "Your edit of string {id} cannot go into a map. Mend it, or revert it.",
        "스트링 {id}번의 고친 내용은 맵에 넣을 수 없습니다. 다시 고치거나 ‘원래대로’를 누르세요.";
}
