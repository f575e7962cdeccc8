//! Says when a map is better made for Remastered alone, and gives that step.

use super::shrinking::{counts_utf8, is_too_much_to_cut};
use super::{Action, Adviser, NextStep, Why};
use crate::budget::{Step, classic};
use crate::chk::STR_LIMIT;
use crate::lint::{Fullness, Order, Target};
use crate::text::Encoding;

impl Adviser<'_> {
    /// Says why the target `classic` cannot be met, if it cannot.
    pub(super) fn reason_to_give_up_classic(&self) -> Option<Why> {
        let origin = self.origin();
        if classic::is_ruled_out(origin) || origin.has_code_in_strx() {
            Some(Why::NotClassic)
        } else {
            None
        }
    }

    /// Says why a map that is too large should rather not be made to fit STR, if that is so.
    pub(super) fn reason_to_give_up_str(&self) -> Option<Why> {
        if !self.could_choose_remastered() {
            return None;
        }
        if classic::is_ruled_out(self.origin()) {
            return Some(Why::RuledOut);
        }
        if self.origin().has_strx()
            && let Some(script) = self.site.eud_script()
        {
            return Some(Why::EudProject(script));
        }
        self.large_share_to_cut().map(Why::TooLong)
    }

    /// Whether nobody has chosen a target, and STRx would lift the limit that the map is up against.
    fn could_choose_remastered(&self) -> bool {
        let fullness = self.judged.fullness(self.judged.budget.size());
        let is_tight = matches!(fullness, Fullness::Near | Fullness::Over);
        let keeps_strx = !self.is_of_copy() && self.origin().has_strx();
        !self.judged.settings.is_target_chosen
            && is_tight
            && (keeps_strx || self.origin().can_have_strx())
    }

    /// Gives the percentage of the text that would have to go after every step, if that is too much
    /// to ask.
    fn large_share_to_cut(&self) -> Option<usize> {
        if self.judged.used() <= STR_LIMIT {
            return None;
        }

        let conversion = if counts_utf8(self.map()) { Step::Utf8 } else { Step::Cp949 };
        let mut steps = vec![conversion];
        steps.extend(Step::SAVINGS);
        let plan = self.map().before_steps().plan_from(Encoding::Stored, &steps);

        let cut = plan.size().over();
        let text = plan.text_bytes();
        if !is_too_much_to_cut(cut, text) {
            return None;
        }
        Some(100 * cut / text.max(1))
    }

    pub(super) fn choose_remastered(&self, why: Why) -> NextStep {
        let lift = if self.must_lift_first() { Some(self.order_to_lift()) } else { None };
        self.step_with(Action::ChooseRemastered { why, lift }, &self.order_for_remastered().recipe)
    }

    pub(super) fn order_for_remastered(&self) -> Order {
        self.order().with_recipe(self.order().recipe.with_target(Target::Remastered))
    }

    /// Gives the copy for Remastered, if that would spare the maker the steps and the cut.
    pub(super) fn remastered_as_alternative(&self) -> Option<Order> {
        // An editor holds a map with STR to the limit, whatever its target.
        let is_free_of_str = self.origin().has_strx() || self.is_of_copy();
        // A `budget` holds under any target.
        let keeps_budget = !self.judged.is_over_budget(self.judged.budget.size());
        if self.could_choose_remastered() && is_free_of_str && keeps_budget {
            return Some(self.order_for_remastered());
        }
        None
    }
}
