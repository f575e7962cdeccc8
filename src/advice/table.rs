//! Chooses the next step. [`ROWS`] is the table in `docs/advice.md`, and each row is a function
//! that gives its step, or `None` if the row does not hold. The map and each of its releases go
//! through it on their own, and `verdict/steps.rs` puts one of their steps first.

use super::{Action, Adviser, Needs, NextStep, Why};
use crate::error::Cause;
use crate::lint::Goal;

type AdviceRow = fn(&Adviser, &Needs) -> Option<NextStep>;

/// The first row that holds decides.
const ROWS: [AdviceRow; 10] = [
    map_is_damaged,
    source_has_full_str,
    map_is_an_output,
    classic_lacks_sections,
    remastered_is_better,
    text_has_conflicts,
    text_stays_utf8,
    no_copy_can_be_written,
    steps_or_a_cut_will_do,
    release_is_required,
];

impl Adviser<'_> {
    pub fn next_step(&self) -> Option<NextStep> {
        // A refused copy has no findings to end, so its step depends only on why it is refused.
        if self.is_of_copy() && self.release.refusal.is_some() {
            return self.step_for_refusal();
        }

        let needs =
            if self.is_of_copy() { Needs::of_copy(self.map()) } else { Needs::of_map(self.judged) };
        ROWS.iter().find_map(|row| row(self, &needs))
    }
}

fn map_is_damaged(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    if !needs.mending {
        return None;
    }
    Some(adviser.mend())
}

fn source_has_full_str(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    if !needs.lifting {
        return None;
    }
    Some(adviser.lift())
}

/// The next build would undo any change to a release's output.
fn map_is_an_output(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    if !needs.misses_goal_or_target() || adviser.is_of_copy() {
        return None;
    }
    let source = adviser.site.made_from.clone()?;
    Some(adviser.step(Action::LintSource(source)))
}

/// An editor's save brings the sections back, so they are no reason to give up 1.16.1.
fn classic_lacks_sections(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    if !needs.suiting_classic {
        return None;
    }
    let refusal = adviser.source().refusal()?;
    match refusal.reason() {
        Some(Cause::MissingSections(..)) => Some(adviser.resave()),
        _ => None,
    }
}

fn remastered_is_better(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    let why = if needs.suiting_classic {
        adviser.reason_to_give_up_classic()?
    } else if needs.goal.is_some() {
        adviser.reason_to_give_up_str()?
    } else {
        return None;
    };
    Some(adviser.choose_remastered(why))
}

/// A copy is measured without the edits that are in conflict, so they are settled before any cut.
fn text_has_conflicts(adviser: &Adviser, _: &Needs) -> Option<NextStep> {
    adviser.update_text()
}

fn text_stays_utf8(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    if !needs.suiting_classic {
        return None;
    }
    adviser.retype()
}

/// strlint cannot rewrite a compiled or a protected map, for example, so the rest is up to the maker.
fn no_copy_can_be_written(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    if !needs.misses_goal_or_target() || adviser.origin().refusal.is_none() {
        return None;
    }
    match needs.goal {
        Some(goal) => Some(adviser.cut_by_hand(goal)),
        None => Some(adviser.choose_remastered(Why::NotClassic)),
    }
}

/// This is two rows of the manual's table, since one measurement tells whether steps are enough.
fn steps_or_a_cut_will_do(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    let goal = match needs.goal {
        Some(goal) => goal,
        // A map comes to suit 1.16.1 by getting a copy, whereas a copy has been converted already.
        None if needs.suiting_classic && !adviser.is_of_copy() => Goal::STR,
        None => return None,
    };
    if !adviser.is_writable() {
        return None;
    }
    Some(adviser.shrink(&adviser.recipe_to_start_from(), goal))
}

/// A release that is otherwise only offered is needed where its finding has been made an error.
fn release_is_required(adviser: &Adviser, needs: &Needs) -> Option<NextStep> {
    let steps = needs.release_with?;
    if needs.misses_goal_or_target() || !adviser.is_writable() {
        return None;
    }
    Some(adviser.shrink(&adviser.recipe_to_start_from().with_steps(steps), Goal::STR))
}

/// Of several releases' steps, the one that is first here comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    RepairSource,
    LeaveStr,
    UpdateText,
    Retype,
    Copy,
    Cut,
}

impl NextStep {
    pub fn urgency(&self) -> Urgency {
        match self.action {
            Action::Restore
            | Action::Mend(_)
            | Action::UseMended
            | Action::UseLifted { .. }
            | Action::LintSource(_)
            | Action::Resave => Urgency::RepairSource,
            Action::ChooseRemastered { .. } | Action::Lift | Action::LiftByHand(_) => {
                Urgency::LeaveStr
            }
            Action::UpdateText { .. } => Urgency::UpdateText,
            Action::Retype(_) => Urgency::Retype,
            Action::Copy { .. } | Action::NewSource => Urgency::Copy,
            Action::Cut(_) | Action::CutByHand { .. } => Urgency::Cut,
        }
    }
}
