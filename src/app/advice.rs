//! The engine's next step is put into words for the page, with the button that takes it.

use serde::Serialize;

use super::headline::about;
use super::workspace::{Switch, Workspace};
use crate::advice::{Action, Cut, NextStep};
use crate::budget::{Step, classic};
use crate::chk::TableKind;
use crate::lang::sentences;
use crate::lint::Severity;
use crate::report::next_step;
use crate::verdict::Verdict;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Button {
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

pub struct Advice {
    pub words: String,
    pub button: Option<Button>,
}

impl Advice {
    /// A faulty edit comes before any step.
    pub fn new(workspace: &Workspace, verdict: &Verdict, step: Option<&NextStep>) -> Self {
        if let Some(id) = workspace.faults.keys().next() {
            return Self::with_button(mend_string(workspace.lang, id), Button::Mend { id: id.0 });
        }
        let Some(step) = step else { return without_step(workspace, verdict) };
        let Self { words, button } = for_step(workspace, step);
        Self { words: about(&step.order, words), button }
    }

    fn with_button(words: impl Into<String>, button: Button) -> Self {
        Self { words: words.into(), button: Some(button) }
    }

    fn only_words(words: impl Into<String>) -> Self {
        Self { words: words.into(), button: None }
    }
}

fn for_step(workspace: &Workspace, step: &NextStep) -> Advice {
    let lang = workspace.lang;
    match &step.action {
        Action::Restore => Advice::only_words(next_step::restore(step)),
        Action::LintSource(_) | Action::NewSource | Action::UseLifted { .. } => {
            Advice::only_words("")
        }
        Action::UseMended => Advice::with_button(copy_is_mended(lang), Button::Download),
        Action::Mend(cut) => to_mend(workspace, step, cut.as_ref()),
        Action::Lift => Advice::with_button(next_step::str_is_dangerous(lang), Button::Lift),
        Action::LiftByHand(error) => Advice::only_words(next_step::lift_by_hand(step, error)),
        Action::Resave => Advice::only_words(next_step::resave(step)),
        // Once Remastered is chosen, a full STR has its own step.
        Action::ChooseRemastered { why, .. } => Advice::with_button(
            next_step::reason_for_remastered(step, why),
            Button::Remastered { switch: workspace.switch_to(&step.order) },
        ),
        Action::UpdateText { .. } => {
            Advice::with_button(settle(lang), once_in_view(Button::Settle, workspace, step))
        }
        &Action::Retype(stuck) => Advice {
            words: next_step::retype(step, None, stuck),
            button: button_to_retype(workspace, step),
        },
        Action::CutByHand { cut, without_steps } => {
            let amount = next_step::cut_by_hand(step, cut, *without_steps);
            Advice::only_words(sentences([amount, next_step::why_by_hand(step)]))
        }
        Action::Copy { .. } if is_taken(workspace, step) => {
            Advice::with_button(ready_to_download(workspace), Button::Download)
        }
        Action::Copy { .. } => to_tick(workspace, step),
        Action::Cut(cut) => to_cut(workspace, step, cut),
    }
}

/// Whether the copy in view has the step's ticks and its target already.
fn is_taken(workspace: &Workspace, step: &NextStep) -> bool {
    let map = &workspace.map;
    workspace.is_in_view(&step.order)
        && step.copy.steps == map.steps
        && step.copy.original.settings.target == map.original.settings.target
}

/// A button works on the copy in view, so another release is shown first.
fn once_in_view(button: Button, workspace: &Workspace, step: &NextStep) -> Button {
    if workspace.is_in_view(&step.order) {
        return button;
    }
    Button::Show { switch: workspace.switch_to(&step.order) }
}

fn button_to_retype(workspace: &Workspace, step: &NextStep) -> Option<Button> {
    let (entry, _) = classic::text_that_stays_utf8(step.copy.copy().document()).next()?;
    Some(once_in_view(Button::Mend { id: entry.id.0 }, workspace, step))
}

fn to_mend(workspace: &Workspace, step: &NextStep, cut: Option<&Cut>) -> Advice {
    let lang = workspace.lang;
    if step.order.recipe.lifts_limit {
        return Advice::with_button(lifted_is_mended(lang), Button::Lift);
    }
    if workspace.release.is_ready() && step.covers(&workspace.map) {
        return Advice::with_button(copy_is_mended(lang), Button::Download);
    }
    if let Some(cut) = cut {
        return to_cut(workspace, step, cut);
    }
    if step.copy.table() == Some(TableKind::StrX) {
        let switch = workspace.switch_to(&step.order);
        return Advice::with_button(mending_needs_strx(lang), Button::Remastered { switch });
    }
    to_tick(workspace, step)
}

/// Words a step whose ticks are enough.
fn to_tick(workspace: &Workspace, step: &NextStep) -> Advice {
    let lang = workspace.lang;
    let new = match &step.action {
        Action::Copy { new_steps, .. } if !workspace.is_in_view(&step.order) => new_steps.clone(),
        _ => new_steps(workspace, step),
    };
    let mut words = vec![tidying(workspace)];
    if let Some(refusal) = &workspace.release.refusal {
        words.push(refusal.error.cause(lang));
    }
    words.push(next_step::promise_of_button(step));
    if !new.is_empty() {
        words.push(next_step::takes_steps(&new, lang));
    }
    words.extend(Step::cautions(&new, lang).into_iter().map(str::to_owned));
    Advice::with_button(sentences(words), Button::Tick { switch: workspace.switch_to(&step.order) })
}

fn to_cut(workspace: &Workspace, step: &NextStep, cut: &Cut) -> Advice {
    let lang = workspace.lang;
    let new = if workspace.is_in_view(&step.order) {
        new_steps(workspace, step)
    } else {
        cut.new_steps.clone()
    };
    let mut words = vec![tidying(workspace), next_step::amount_to_cut(step, cut)];
    if !new.is_empty() {
        words.push(first_take(lang, Step::names(&new, lang)));
        words.extend(Step::cautions(&new, lang).into_iter().map(str::to_owned));
    }
    words.push(next_step::as_cp949(cut, lang).to_owned());

    let button = if is_taken(workspace, step) {
        Button::Shorten
    } else {
        Button::Tick { switch: workspace.switch_to(&step.order) }
    };
    Advice::with_button(sentences(words), button)
}

/// Lists the steps that the copy in view would gain, with the conversion that a new target brings.
fn new_steps(workspace: &Workspace, step: &NextStep) -> Vec<Step> {
    let is_new = |it: &&Step| !workspace.map.steps.contains(it) && step.copy.took(**it);
    step.copy.steps.iter().filter(is_new).copied().collect()
}

fn without_step(workspace: &Workspace, verdict: &Verdict) -> Advice {
    let &Workspace { ref map, ref release, lang, .. } = workspace;
    if let Some(refusal) = &release.refusal {
        return Advice::only_words(next_step::refusal(&refusal.error, lang));
    }

    let is_copy_wanted = map.has_work() || verdict.releases().count() > 0;
    if let Some(gravest) = verdict.report().diagnostics().first() {
        let comes_before_copy = gravest.severity == Severity::Error
            || (gravest.severity == Severity::Warning && !is_copy_wanted);
        if comes_before_copy {
            return Advice::only_words(see_finding(lang, gravest.rule.summary(lang)));
        }
    }
    if map.table() == Some(TableKind::StrX) {
        return Advice::with_button(copy_is_strx(lang), Button::Download);
    }
    if is_copy_wanted || !map.original.budget.size().fits() {
        let words = about(&release.order, ready_to_download(workspace));
        return Advice::with_button(words, Button::Download);
    }
    Advice::only_words(nothing_to_do(lang))
}

fn ready_to_download(workspace: &Workspace) -> String {
    sentences([&tidying(workspace), copy_fits(workspace.lang)])
}

/// Explains why a copy that nobody has worked on is smaller than its original.
fn tidying(workspace: &Workspace) -> String {
    let &Workspace { ref map, lang, .. } = workspace;
    let freed = map.original.used().saturating_sub(map.size().used);
    if map.has_work() || freed == 0 {
        String::new()
    } else {
        tidying_frees(lang, lang.bytes(freed))
    }
}

messages! {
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
