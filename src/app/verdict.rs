//! The engine's verdict and next step, in terms of the page's controls.

use serde::Serialize;

use super::advice::{Advice, Button};
use super::cautions::{self, Caution};
use super::headline::headline;
use super::workspace::{Switch, Workspace};
use crate::advice::{Action, NextStep};
use crate::document::Damage;
use crate::lang::sentences;
use crate::report::html::Gauge;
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
    /// While conflicts are open, the app does not write the copy that it keeps up to date.
    open_conflicts: usize,
    next: Option<Button>,
    /// The other choice, where nobody has chosen a target.
    allow_strx: Option<Switch>,
    /// The source has STR, and can be downloaded with STRx.
    can_lift: bool,
}

impl VerdictView {
    pub fn new(workspace: &Workspace, verdict: &Verdict) -> Self {
        let on_copy = workspace.verdict_on_copy();
        let step = step_to_show(workspace, verdict, &on_copy);
        let Advice { mut words, button } = Advice::new(workspace, verdict, step);
        let origin = &workspace.document().origin;
        if origin.damage() == Some(Damage::Wrapped) && origin.refusal.is_none() {
            words = sentences([keep_out_of_editor(workspace.lang), &words]);
        }

        let for_remastered = step.and_then(|step| step.or_remastered.as_ref());
        Self {
            headline: headline(workspace, verdict),
            is_bad: !verdict.passes() || workspace.map.fails_its_target(),
            gauges: gauges(workspace, verdict),
            copy: origin.refusal.is_none().then(|| workspace.copy_gauge()),
            can_download: workspace.can_download(),
            action: verdict.next_step().map(|step| step.action.id()),
            advice: words,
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

/// The page always makes a copy. Where that cannot be written, its own step comes before a step
/// that is only about the source of a release.
fn step_to_show<'a>(
    workspace: &Workspace,
    verdict: &'a Verdict,
    on_copy: &'a Verdict,
) -> Option<&'a NextStep> {
    let is_blocked = !workspace.release.is_ready() && workspace.document().origin.refusal.is_none();
    if !is_blocked {
        return verdict.next_step();
    }
    let Some(step) = verdict.next_step() else { return on_copy.next_step() };
    if is_about_source(step) && verdict.releases().count() > 0 {
        return on_copy.next_step();
    }
    Some(step)
}

fn is_about_source(step: &NextStep) -> bool {
    matches!(step.action, Action::Mend(_) | Action::Lift | Action::LiftByHand(_))
}

fn gauges(workspace: &Workspace, verdict: &Verdict) -> Vec<Gauge> {
    let original = &workspace.source.report;
    let report = verdict.report();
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

messages! {
    the_original: "Original", "원본";
    keep_out_of_editor:
        "Do not save the original from an editor, which would lose text.",
        "원본을 에디터에서 저장하면 텍스트가 사라집니다. 원본은 저장하지 마세요.";
}
