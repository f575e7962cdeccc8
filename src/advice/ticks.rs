//! A page lets a maker tick steps, and shows what the copy would then come to.

use std::cell::OnceCell;

use serde::Serialize;

use crate::budget::{Saving, Size, Step};
use crate::edited::EditedMap;
use crate::lint::Recipe;
use crate::text::Encoding;

/// The `optional` steps can be added to a copy's recipe.
pub struct Ticks<'a> {
    pub optional: Vec<Step>,
    /// The copy without any tick.
    pub base: &'a EditedMap,
    /// The copy that each set gives, by the set's number.
    copies: Vec<OnceCell<TickedCopy>>,
}

/// Bit `n` says whether step `n` of [`Ticks::optional`] is ticked. The page works out the same number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct TickSet(usize);

impl TickSet {
    const EMPTY: Self = Self(0);

    fn has(self, bit: usize) -> bool {
        self.0 & (1 << bit) != 0
    }

    fn with(self, bit: usize) -> Self {
        Self(self.0 | (1 << bit))
    }

    fn without(self, bit: usize) -> Self {
        Self(self.0 & !(1 << bit))
    }
}

/// The copy's size without one tick, and with it.
pub struct TickEffect {
    pub without: Size,
    pub with: Size,
}

#[derive(Clone, Copy)]
struct TickedCopy {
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

        let set_count = 1 << optional.len();
        Self { optional, base, copies: vec![OnceCell::new(); set_count] }
    }

    pub fn sets(&self) -> impl Iterator<Item = TickSet> {
        (0..self.copies.len()).map(TickSet)
    }

    pub fn set_of(&self, ticked: &[Step]) -> TickSet {
        let mut set = TickSet::EMPTY;
        for (bit, step) in self.optional.iter().enumerate() {
            if ticked.contains(step) {
                set = set.with(bit);
            }
        }
        set
    }

    fn steps(&self, set: TickSet) -> Vec<Step> {
        let mut steps = Vec::new();
        for (bit, &step) in self.optional.iter().enumerate() {
            if set.has(bit) {
                steps.push(step);
            }
        }
        steps
    }

    pub fn recipe(&self, set: TickSet) -> Recipe {
        self.base.recipe.with_steps(&self.steps(set))
    }

    pub fn size(&self, set: TickSet) -> Size {
        self.copy(set).size
    }

    pub fn is_writable(&self, set: TickSet) -> bool {
        self.copy(set).is_writable
    }

    fn copy(&self, set: TickSet) -> TickedCopy {
        *self.copies[set.0].get_or_init(|| self.measure(set))
    }

    /// Measures exactly what the recipe writes, or where strlint can write no copy, what the maker
    /// would get by taking the steps in the editor.
    fn measure(&self, set: TickSet) -> TickedCopy {
        if self.base.original.document().origin.refusal.is_some() {
            let mut steps = self.steps(set);
            steps.extend(&self.base.steps);
            let size = self.base.edited.budget.plan(&steps).size();
            return TickedCopy { size, is_writable: false };
        }

        let copy = self.base.with_recipe(&self.recipe(set));
        let is_writable = copy.check().is_ok() && copy.table().is_some();
        TickedCopy { size: copy.size(), is_writable }
    }

    /// Measures the copy without and with each optional step, while the other ticks stay.
    pub fn either_way(&self, set: TickSet) -> impl Iterator<Item = TickEffect> {
        (0..self.optional.len()).map(move |bit| TickEffect {
            without: self.size(set.without(bit)),
            with: self.size(set.with(bit)),
        })
    }

    /// Gives the savings that the copy has without any tick.
    pub fn always(&self) -> Vec<Saving> {
        let plan = self.base.before_steps().plan_from(Encoding::Stored, &self.base.steps);
        plan.savings.into_iter().filter(|saving| saving.bytes != 0).collect()
    }
}
