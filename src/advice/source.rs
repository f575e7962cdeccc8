//! These steps change the map that the maker edits: they mend it, give it STRx, or put another
//! copy in its place.

use std::rc::Rc;

use super::{Action, Adviser, NextStep};
use crate::budget::Step;
use crate::chk::{TableKind, Version};
use crate::lint::{Goal, Order, Recipe, Standing, Target};
use crate::release::Release;

impl Adviser<'_> {
    /// Gives the step for a damaged map. Its copy becomes the source, so it loses as little as it can.
    pub(super) fn mend(&self) -> NextStep {
        if self.origin().refusal.is_some() {
            return self.step(Action::Restore);
        }

        let recipe = self.recipe_of_source();
        let lossless = self.step_with(Action::Mend(None), &recipe);
        let table = lossless.copy.table();

        // With STR the mended map would soon be damaged again, so it keeps that only for 1.16.1.
        let gains_nothing_by_str = table != Some(TableKind::Str)
            || self.judged.is_held_only_by_str()
            || self.site.has_releases
            || self.origin().version.is_some_and(Version::is_remastered);
        if gains_nothing_by_str && self.can_lift() {
            return self.step_to_lifted(Action::Mend(None));
        }

        let is_too_large = table.is_none();
        let step = if is_too_large && self.origin().can_have_strx() {
            self.step_with(Action::Mend(None), &recipe.with_target(Target::Remastered))
        } else if is_too_large || lossless.copy.check().is_err() {
            let shrunk = self.shrink(&recipe.with_target(Target::Str), Goal::STR);
            NextStep { action: Action::Mend(shrunk.action.cut().cloned()), ..shrunk }
        } else {
            lossless
        };
        self.as_single_copy(step)
    }

    /// Gives the step for the damaged map that this copy is made from, without the copy's edits.
    pub(super) fn mend_source(&self) -> NextStep {
        // This step stays the copy's, whose error has just said why none is written.
        if self.origin().refusal.is_some() {
            return self.step(Action::Restore);
        }
        let unedited = Release::unedited(self.source(), Order::default());
        Adviser::of_map(self.source(), &unedited, self.site).mend()
    }

    /// Goes on from this copy's edits, if they are the cut that `mend` asks for or a part of it.
    pub(super) fn mend_with_edits(&self, mend: &NextStep) -> Option<NextStep> {
        let edits_are_a_cut = match &self.release.text {
            Some(text) => !text.is_for_translation(),
            None => !self.map().edits.is_empty(),
        };
        let is_single_copy = self.order().standing == Standing::Once;
        if !edits_are_a_cut || mend.action.cut().is_none() || !is_single_copy {
            return None;
        }
        Some(self.update_text().unwrap_or_else(|| self.mend()))
    }

    /// Gives the step that frees the map itself from STR's limit.
    pub fn lift(&self) -> NextStep {
        match self.origin().check_liftable() {
            Ok(()) => self.step_to_lifted(Action::Lift),
            Err(error) => self.step(Action::LiftByHand(error)),
        }
    }

    /// Gives that step for the map that this copy is made from, without the copy's edits.
    pub(super) fn lift_source(&self) -> NextStep {
        let unedited = Release::unedited(self.source(), Order::default());
        Adviser::of_map(self.source(), &unedited, self.site).lift()
    }

    pub(super) fn can_lift(&self) -> bool {
        self.origin().check_liftable().is_ok()
    }

    /// Whether the map should get STRx before an editor saves it, which may damage a full STR.
    pub(super) fn must_lift_first(&self) -> bool {
        self.source().has_full_str() && self.can_lift()
    }

    pub(super) fn order_to_lift(&self) -> Order {
        self.site.new_order(None, self.site.flags.lifting(), self.origin().is_bare)
    }

    fn step_to_lifted(&self, action: Action) -> NextStep {
        let order = self.order_to_lift();
        let copy = Rc::new(self.map().with_recipe(&order.recipe));
        self.new_step(action, order, copy)
    }

    /// Gives the step for a map that lacks sections.
    pub(super) fn resave(&self) -> NextStep {
        if self.must_lift_first() {
            return self.step_to_lifted(Action::Lift);
        }
        self.step(Action::Resave)
    }

    /// Offers a copy that takes these steps and no other, for the maker to go on editing.
    pub fn new_source(&self, steps: &[Step]) -> Option<NextStep> {
        if self.site.made_from.is_some() {
            return None;
        }
        let step = self.step_with(Action::NewSource, &self.recipe_of_source().with_steps(steps));

        // Such a copy has STR, which must not bring back a limit that the source has left behind.
        let must_keep_strx = self.origin().has_strx()
            && (self.judged.may_have_any_size() || step.copy.copy().is_tight());
        if must_keep_strx {
            // A copy from `--strx` takes no steps.
            if !steps.is_empty() || !self.can_lift() {
                return None;
            }
            return Some(self.step_to_lifted(Action::NewSource));
        }

        if step.copy.check().is_err() || step.copy.table().is_none() {
            return None;
        }
        Some(self.as_single_copy(step))
    }

    /// A new source must not be converted or lowered because the map's target is `classic`.
    fn recipe_of_source(&self) -> Recipe {
        let target = match self.judged.settings.target {
            Target::Str => None,
            Target::Classic => Some(Target::Str),
            Target::Remastered => Some(Target::Remastered),
        };
        Recipe { target, import: self.order().recipe.import, ..Recipe::default() }
    }

    /// A new source is written once and beside the map, and is no release.
    fn as_single_copy(&self, step: NextStep) -> NextStep {
        let order = Order {
            output: self.site.copy_name(self.origin().is_bare),
            text: self.order().text.clone(),
            recipe: step.order.recipe,
            ..Order::default()
        };
        NextStep { order, or_remastered: None, ..step }
    }
}
