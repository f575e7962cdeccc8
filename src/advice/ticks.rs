//! A page lets a maker tick steps, and shows what the copy would then come to.

use std::cell::OnceCell;

use crate::budget::{Saving, Size, Step};
use crate::edited::EditedMap;
use crate::lint::Recipe;
use crate::text::Encoding;

/// The `optional` steps can be added to a copy's recipe. A set of ticks has a bit for each.
pub struct Ticks<'a> {
    pub optional: Vec<Step>,
    /// The copy without any tick.
    pub base: &'a EditedMap,
    trials: Vec<OnceCell<Trial>>,
}

#[derive(Clone, Copy)]
struct Trial {
    size: Size,
    is_writable: bool,
}

impl<'a> Ticks<'a> {
    /// Offers the steps that save something, and those `ticked` already, unless the recipe or its
    /// target takes them anyway.
    pub fn new(base: &'a EditedMap, ticked: &[Step]) -> Self {
        let start = Step::encoding_after(&base.steps);
        let mut optional = ticked.to_vec();
        optional.extend(base.before_steps().savings_from(start).iter().map(|saving| saving.step));
        optional.retain(|step| !step.is_lossless() && !base.steps.contains(step));
        let optional = Step::in_order(&optional);
        Self { trials: vec![OnceCell::new(); 1 << optional.len()], optional, base }
    }

    pub fn sets(&self) -> impl Iterator<Item = usize> {
        0..self.trials.len()
    }

    pub fn set_of(&self, ticked: &[Step]) -> usize {
        let bits = self.optional.iter().enumerate().filter(|(_, step)| ticked.contains(step));
        bits.map(|(bit, _)| 1 << bit).sum()
    }

    fn steps(&self, set: usize) -> Vec<Step> {
        let ticked = self.optional.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        ticked.map(|(_, &step)| step).collect()
    }

    pub fn recipe(&self, set: usize) -> Recipe {
        self.base.recipe.with_steps(&self.steps(set))
    }

    pub fn size(&self, set: usize) -> Size {
        self.trial(set).size
    }

    pub fn is_writable(&self, set: usize) -> bool {
        self.trial(set).is_writable
    }

    /// Measures exactly what the recipe writes, or where strlint can write no copy, what the maker
    /// would get by taking the steps in the editor.
    fn trial(&self, set: usize) -> Trial {
        *self.trials[set].get_or_init(|| {
            if self.base.original.document().origin.refusal.is_some() {
                let steps = [self.steps(set), self.base.steps.clone()].concat();
                return Trial {
                    size: self.base.edited.budget.plan(&steps).size(),
                    is_writable: false,
                };
            }
            let copy = self.base.with_recipe(&self.recipe(set));
            Trial { size: copy.size(), is_writable: copy.check().is_ok() && copy.table().is_some() }
        })
    }

    /// Measures the copy without and with each optional step, while the other ticks stay.
    pub fn either_way(&self, set: usize) -> impl Iterator<Item = [Size; 2]> {
        (0..self.optional.len())
            .map(move |bit| [self.size(set & !(1 << bit)), self.size(set | 1 << bit)])
    }

    /// Gives what the copy takes, ticked or not.
    pub fn always(&self) -> Vec<Saving> {
        let plan = self.base.before_steps().plan_from(Encoding::Stored, &self.base.steps);
        plan.savings.into_iter().filter(|saving| saving.bytes != 0).collect()
    }
}
