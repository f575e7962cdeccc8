//! In a savings plan, each step edits a document and saves what that shrinks by, so no byte is
//! counted twice. `fix` writes that same document out.

use std::cell::OnceCell;

use super::step::edits;
use super::{Budget, Layout, Saving, Size, Step};
use crate::chk::STR_LIMIT;
use crate::document::{Document, Edit};
use crate::lang::Amount;
use crate::text::Encoding;

#[derive(Clone)]
pub struct Plan {
    pub document: Document,
    /// Each step that changed anything has a row, in order.
    pub savings: Vec<Saving>,
    layout: Layout,
    taken: Vec<Step>,
}

impl Plan {
    pub(super) fn new(document: Document, layout: Layout) -> Self {
        Self { document, savings: Vec::new(), layout, taken: Vec::new() }
    }

    /// Takes the steps in their own order, and those that are unsafe for this map not at all.
    pub(super) fn then(mut self, steps: &[Step]) -> Self {
        for step in Step::in_order(steps) {
            let is_done =
                self.taken.contains(&step) || step.encoding() == Some(self.layout.encoding);
            if !is_done && step.is_offered(self.document.origin.obstacle) {
                self.take(step);
            }
        }
        self
    }

    fn take(&mut self, step: Step) {
        let mut string_ids = self.no_longer_projected(step);
        let has_edits = self.apply(step, self.layout.encoding, &mut string_ids);
        // A conversion is real, so after it the text is measured as it is stored.
        let converts = step.encoding().is_some() && !string_ids.is_empty();
        let encoding = if converts { Encoding::Stored } else { self.layout.encoding };
        // A later step can make new duplicates and spare slots. It gets the credit for them.
        let changes_strings = step != Step::SpareSlots && (has_edits || converts);
        for earlier in [Step::Duplicates, Step::SpareSlots] {
            if changes_strings && self.taken.contains(&earlier) {
                self.apply(earlier, encoding, &mut string_ids);
            }
        }
        self.taken.push(step);
        if !has_edits && !converts {
            return;
        }
        string_ids.sort_unstable();
        string_ids.dedup();

        let before = std::mem::replace(&mut self.layout, Layout::new(&self.document, encoding));
        let bytes = self.size().left() - before.size.left();
        if bytes != 0 || !string_ids.is_empty() {
            self.savings.push(Saving { step, bytes, string_ids });
        }
    }

    fn apply(&mut self, step: Step, encoding: Encoding, touched: &mut Vec<u32>) -> bool {
        let edits = edits(step, &self.document, encoding);
        touched.extend(edits.iter().filter_map(Edit::id).map(|id| id.0));
        let has_edits = !edits.is_empty();
        self.document.apply(edits);
        has_edits
    }

    /// Lists the strings that a conversion leaves alone, but that were measured in another form.
    fn no_longer_projected(&self, step: Step) -> Vec<u32> {
        let entries = self.document.entries().iter().filter(|entry| {
            step.encoding().is_some_and(|encoding| entry.text.charset.is_in(encoding))
                && !entry.text.charset.is_in(self.layout.encoding)
        });
        entries.filter(|entry| !entry.is_sound_path()).map(|entry| entry.id.0).collect()
    }

    pub fn size(&self) -> Size {
        // Converting a map without Korean text does not change how Korean would be added to it.
        let conversion = self.document.origin.usual.korean.and(Step::conversion_among(&self.taken));
        let after = |encoding| Size::new(self.layout.size.used, encoding, &self.document);
        conversion.and_then(Step::encoding).map_or(self.layout.size, after)
    }

    /// Lists the steps that saved something.
    pub fn useful_steps(&self) -> Vec<Step> {
        self.savings.iter().filter(|saving| saving.bytes > 0).map(|saving| saving.step).collect()
    }
}

/// A shortfall is what is still over after every step that helps.
#[derive(Clone)]
pub struct Shortfall {
    pub steps: Vec<Step>,
    pub rest: Amount,
}

impl Budget {
    /// Gives the lossless steps, `wanted`, and as few and as safe others as reach `goal` from
    /// `start`. A conversion that is wanted rules out the other.
    pub fn way_out(
        &self,
        start: Encoding,
        goal: usize,
        wanted: &[Step],
    ) -> Result<Vec<Step>, Shortfall> {
        let required = Step::in_order(&[&Step::LOSSLESS, wanted].concat());
        let reaches = |steps: &[Step]| self.plan_from(start, steps).size().used <= goal;
        if reaches(&required) {
            return Ok(required);
        }
        let useful = self.savings_from(start).iter().map(|saving| saving.step);
        let mut steps = Step::in_order(&required.iter().copied().chain(useful).collect::<Vec<_>>());
        let all = self.plan_from(start, &steps);
        if all.size().used > goal {
            return Err(Shortfall { steps: all.useful_steps(), rest: all.size().above(goal) });
        }
        for costliest in steps.clone().into_iter().rev().filter(|step| !required.contains(step)) {
            let without: Vec<_> = steps.iter().copied().filter(|&step| step != costliest).collect();
            if reaches(&without) {
                steps = without;
            }
        }
        Ok(steps)
    }

    /// Gives `wanted`, and whatever else `fix` needs to make the map fit. `fix` starts from the
    /// stored text, and keeps strings that a projection converts.
    pub fn steps_to_fix(&self, wanted: &[Step]) -> Option<Vec<Step>> {
        let is_writable = self.document.origin.refusal.is_none();
        is_writable.then(|| self.way_out(Encoding::Stored, STR_LIMIT, wanted).ok())?
    }
}

/// A maker ticks some of the `optional` steps. A set of ticks has a bit for each.
pub struct Choices<'a> {
    pub optional: Vec<Step>,
    budget: &'a Budget,
    encoding: Encoding,
    sizes: Vec<OnceCell<Size>>,
}

impl<'a> Choices<'a> {
    /// Offers the steps that save something, and those `ticked` already, for a copy in `encoding`.
    pub fn new(budget: &'a Budget, encoding: Encoding, ticked: &[Step]) -> Self {
        let useful = budget.savings_from(encoding).iter().map(|saving| saving.step);
        let mut optional =
            Step::in_order(&useful.chain(ticked.iter().copied()).collect::<Vec<_>>());
        optional.retain(|step| !step.is_lossless());
        Self { sizes: vec![OnceCell::new(); 1 << optional.len()], optional, budget, encoding }
    }

    pub fn sets(&self) -> impl Iterator<Item = usize> {
        0..self.sizes.len()
    }

    pub fn set_of(&self, ticked: &[Step]) -> usize {
        let bits = self.optional.iter().enumerate().filter(|(_, step)| ticked.contains(step));
        bits.map(|(bit, _)| 1 << bit).sum()
    }

    pub fn steps(&self, set: usize) -> Vec<Step> {
        let ticked = self.optional.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        Step::for_copy(&ticked.map(|(_, &step)| step).collect::<Vec<_>>(), self.encoding)
    }

    /// Measures exactly what `fix` writes.
    pub fn size(&self, set: usize) -> Size {
        *self.sizes[set]
            .get_or_init(|| self.budget.plan_from(Encoding::Stored, &self.steps(set)).size())
    }

    /// Measures the copy without and with each optional step, while the other ticks stay.
    pub fn either_way(&self, set: usize) -> impl Iterator<Item = [Size; 2]> {
        (0..self.optional.len())
            .map(move |bit| [self.size(set & !(1 << bit)), self.size(set | 1 << bit)])
    }

    /// Gives what every copy takes, ticked or not.
    pub fn always(&self) -> Vec<Saving> {
        let all = self.budget.plan_from(Encoding::Stored, &self.steps(0)).savings;
        all.into_iter().filter(|saving| saving.bytes != 0).collect()
    }
}
