//! Gives the step for a copy that is refused, where strlint has a command for the cause. For any
//! other cause, the error's own advice says what to do.

use super::{Action, Adviser, NextStep, Why};
use crate::document::Damage;
use crate::edits::FileError;
use crate::error::Cause;
use crate::lint::{Goal, Target};

impl Adviser<'_> {
    pub(super) fn step_for_refusal(&self) -> Option<NextStep> {
        let error = &self.release.refusal.as_ref()?.error;
        if let Some(FileError::StaleText(..)) = error.reason() {
            return Some(self.step(Action::UpdateText { lacks_anchors: true }));
        }

        let cause: &Cause = error.reason()?;
        // An editor's save would lose the text that a damaged map still has.
        if cause.sends_to_editor() && self.origin().damage() == Some(Damage::Wrapped) {
            let mend = self.mend_source();
            return Some(self.mend_with_edits(&mend).unwrap_or(mend));
        }

        let recipe = &self.order().recipe;
        match cause {
            Cause::IncompleteScenario => Some(self.step(Action::Restore)),
            Cause::MissingSections(..) => Some(self.resave()),
            Cause::EudTriggers(..) if recipe.lifts_limit && !self.origin().has_strx() => {
                Some(self.step(Action::LiftByHand(error.clone())))
            }
            // The recipe has asked for UTF-8, and has only inherited the target that excludes it.
            Cause::ClassicAsUtf8 if recipe.target.is_none() => Some(self.keep_utf8()),
            Cause::NeedsRemastered(..) if self.origin().refusal.is_none() => {
                Some(self.give_up_classic())
            }
            _ => None,
        }
    }

    fn keep_utf8(&self) -> NextStep {
        // A copy for another target would stop at the conflicts.
        if let Some(step) = self.update_text() {
            return step;
        }
        self.shrink(&self.order().recipe.with_target(Target::Str), Goal::STR)
    }

    fn give_up_classic(&self) -> NextStep {
        // A copy for Remastered would stop at the conflicts.
        if let Some(step) = self.update_text() {
            return step;
        }
        self.choose_remastered(Why::NotClassic)
    }
}
