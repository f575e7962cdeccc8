//! These steps bring a map down to a goal: by savings, and by a cut where those are not enough.

use std::rc::Rc;

use super::savings::{self, Chosen};
use super::{Action, Adviser, Cut, NextStep};
use crate::budget::{Readers, Saving, Size, Step, classic};
use crate::chk::STR_LIMIT;
use crate::document::Document;
use crate::edited::EditedMap;
use crate::edits::PlacedFile;
use crate::lint::{Goal, Recipe, Standing, Target};
use crate::text::Encoding;

impl Adviser<'_> {
    /// Adds steps to the recipe, and a cut if they do not reach the goal.
    pub(super) fn shrink(&self, recipe: &Recipe, goal: Goal) -> NextStep {
        let start = self.map().with_recipe(recipe);
        let Chosen { steps: new_steps, size } = steps_to_add(&start, goal);
        let copy = if new_steps.is_empty() {
            start
        } else {
            start.with_recipe(&recipe.with_steps(&new_steps))
        };

        let action = if size.used <= goal.bytes() {
            Action::Copy { new_steps, frees: self.room_made(size, goal) }
        } else {
            let amount = size.above(goal.bytes());
            let text = self.release.text.as_ref();
            Action::Cut(Cut {
                amount,
                goal,
                new_steps,
                is_for_utf8: is_over_for_utf8(&copy, goal),
                lacks_rows: text.is_some_and(|text| lacks_rows(text, &copy, amount.bytes)),
                for_review: self.release.for_review(),
            })
        };

        let order = self.order().with_recipe(copy.recipe.clone());
        let step = self.new_step(action, order, Rc::new(copy));
        NextStep { or_remastered: self.remastered_as_alternative(), ..step }
    }

    /// Gives the bytes that a copy of this size frees, if the map fits already and only needs room.
    fn room_made(&self, size: Size, goal: Goal) -> Option<usize> {
        let used = self.judged.used();
        if used > STR_LIMIT || goal == Goal::STR {
            return None;
        }
        Some(used.saturating_sub(size.used))
    }

    /// Offers a release that takes these steps, if that needs no cut.
    pub fn optional_release(&self, steps: &[Step]) -> Option<NextStep> {
        if !self.is_writable() {
            return None;
        }
        // An EUD project builds its own releases, and a release's output gets none.
        if !self.is_of_copy() && (self.site.eud_script().is_some() || self.site.made_from.is_some())
        {
            return None;
        }

        let step = self.shrink(&self.recipe_to_start_from().with_steps(steps), Goal::STR);
        if step.action.cut().is_some() {
            return None;
        }
        Some(NextStep { or_remastered: None, ..step })
    }

    /// Gives the copy's recipe. A first copy is made for 1.16.1, if nobody has chosen a target and
    /// that would mend all that keeps the map from it.
    pub(super) fn recipe_to_start_from(&self) -> Recipe {
        let recipe = &self.order().recipe;
        if self.may_propose_classic() {
            let classic = recipe.with_target(Target::Classic);
            if self.map().with_recipe(&classic).check_writable().is_ok() {
                return classic;
            }
        }
        recipe.clone()
    }

    fn may_propose_classic(&self) -> bool {
        let order = self.order();
        let settings = &self.source().settings;
        if order.standing == Standing::Configured || settings.is_target_chosen {
            return false;
        }
        Target::Classic.allows(order.recipe.encoding)
            && Target::Classic.allows(settings.encoding)
            && only_a_copy_opens_in_classic(self.map().edited.document())
            && self.site.eud_script().is_none()
    }

    /// Gives the step for a map that strlint cannot write, so that all is done in the editor.
    pub(super) fn cut_by_hand(&self, goal: Goal) -> NextStep {
        let without_steps = self.judged.budget.size().above(goal.bytes());
        let action = if self.source().can_be_saved_after_cut(without_steps.bytes) {
            let Chosen { steps, size } = self.steps_in_editor(goal);
            let cut = Cut::by_hand(size.above(goal.bytes()), goal, steps);
            Action::CutByHand { cut, without_steps }
        } else {
            // The editor must be able to save the map, which takes more if its strings share bytes.
            let amount = self.source().size_when_saved().above(STR_LIMIT);
            let cut = Cut::by_hand(amount, Goal::STR, Vec::new());
            Action::CutByHand { cut, without_steps: amount }
        };
        NextStep { or_remastered: self.remastered_as_alternative(), ..self.step(action) }
    }

    fn steps_in_editor(&self, goal: Goal) -> Chosen {
        let budget = &self.judged.budget;
        let mut offered = Vec::new();
        if self.origin().kind.is_editable() {
            offered.extend_from_slice(budget.savings());
        }
        // A map that is judged as UTF-8 is no smaller for being saved as CP949.
        if budget.encoding == Encoding::Utf8 {
            offered.retain(|saving| saving.step != Step::Cp949);
        }
        savings::choose(&offered, goal.bytes(), |steps| budget.plan(steps).size())
    }
}

/// Chooses among the steps that the copy lacks, by measuring each choice as it would be written.
fn steps_to_add(copy: &EditedMap, goal: Goal) -> Chosen {
    let size = copy.size();
    if size.used <= goal.bytes() {
        return Chosen { steps: Vec::new(), size };
    }
    savings::choose(&savings_left(copy), goal.bytes(), |steps| {
        if steps.is_empty() {
            return size;
        }
        copy.with_recipe(&copy.recipe.with_steps(steps)).size()
    })
}

fn savings_left(copy: &EditedMap) -> Vec<Saving> {
    let mut savings = copy.before_steps().savings_from(Encoding::Stored).to_vec();
    savings.retain(|saving| !copy.steps.contains(&saving.step));

    // A copy keeps the conversion that it has, CP949 saves nothing where UTF-8 is judged, and
    // Korean text that is read in another code page is never converted.
    let may_convert = Step::conversion_among(&copy.steps).is_none()
        && copy.original.settings.encoding != Encoding::Utf8
        && !copy.original.document().reads_as_korean();
    if !may_convert {
        savings.retain(|saving| saving.step != Step::Cp949);
    }
    savings
}

/// Whether 1.16.1 cannot open the map or show its text, and could do both with a copy.
fn only_a_copy_opens_in_classic(document: &Document) -> bool {
    let reasons = Readers::of(document).remastered_only;
    !reasons.is_empty()
        && reasons.iter().all(|reason| reason.is_mended_by_copy())
        && classic::text_that_stays_utf8(document).next().is_none()
}

/// Nobody is asked to cut more than a third of a text, if there is another way.
pub(super) fn is_too_much_to_cut(cut_bytes: usize, text_bytes: usize) -> bool {
    3 * cut_bytes > text_bytes
}

/// Whether the cut would take too much of the text in the file, while players see other text that
/// has no row there.
fn lacks_rows(text: &PlacedFile, copy: &EditedMap, cut_bytes: usize) -> bool {
    let ids = text.ids();
    let document = copy.original.document();
    let mut prose =
        document.entries().iter().filter(|it| it.is_shown() && document.is_editable(it));
    if prose.all(|entry| ids.contains(&entry.id)) {
        return false;
    }

    let sizes = copy.sizes_in_copy();
    let bytes_in_file = ids.iter().filter_map(|id| sizes.get(id)).sum();
    is_too_much_to_cut(cut_bytes, bytes_in_file)
}

/// Whether the copy is converted to UTF-8, or is judged as if it were.
pub(super) fn counts_utf8(copy: &EditedMap) -> bool {
    copy.steps.contains(&Step::Utf8) || copy.original.settings.encoding == Encoding::Utf8
}

fn is_over_for_utf8(copy: &EditedMap, goal: Goal) -> bool {
    counts_utf8(copy) && copy.copy().budget.projected(Encoding::Cp949).size.used <= goal.bytes()
}
