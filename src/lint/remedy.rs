//! A remedy says what to do about a map that is too large or that 1.16.1 cannot open. Every front
//! end gets it from here, with the one thing to do first.

use super::{Advice, Target};
use crate::budget::{Budget, Readers, Shortfall, Step, classic};
use crate::chk::{STR_LIMIT, TableKind, Version};
use crate::document::Origin;
use crate::text::Encoding;

/// A map, and what has been asked of it so far.
pub struct Situation<'a> {
    budget: &'a Budget,
    target: Target,
    /// The encoding that sizes are measured in before any step.
    start: Encoding,
    asked: Vec<Step>,
}

impl<'a> Situation<'a> {
    /// A map that is linted is measured in the judged encoding, and its copy converted to that.
    pub fn of_lint(budget: &'a Budget, target: Target) -> Self {
        let asked = Vec::from_iter(Step::converting_to(budget.encoding));
        Self { budget, target, start: budget.encoding, asked }
    }

    /// A copy has been tried with the `asked` steps.
    pub fn of_copy(budget: &'a Budget, target: Target, asked: &[Step]) -> Self {
        Self { budget, target, start: Encoding::Stored, asked: asked.to_vec() }
    }

    fn origin(&self) -> &Origin {
        &self.budget.document.origin
    }

    /// Gives every way to end an overflow, with STRx as the last.
    pub fn to_fit(&self) -> Vec<Advice> {
        let offers_strx = can_have_strx(self.origin()) && !self.needs_remastered();
        self.way_out(STR_LIMIT)
            .into_iter()
            .chain(offers_strx.then_some(Advice::AllowStrx))
            .collect()
    }

    /// Says how to bring the map down to `goal` bytes.
    pub fn way_out(&self, goal: usize) -> Vec<Advice> {
        if !self.origin().kind.is_editable() {
            return vec![Advice::Cut(self.budget.size().above(goal)), Advice::Refused];
        } else if !self.needs_remastered() {
            return self.by_cutting(goal);
        }
        // An editor still holds a map with STR to the limit.
        let is_of_use = self.target == Target::Str && self.origin().table_kind == TableKind::Str;
        let anyway = [Advice::StayWithStr].into_iter().chain(self.by_cutting(goal));
        [Advice::NeedsRemastered].into_iter().chain(anyway.filter(|_| is_of_use)).collect()
    }

    fn needs_remastered(&self) -> bool {
        self.target != Target::Remastered && classic::is_ruled_out(self.origin())
    }

    /// Whether to advise a copy for 1.16.1: the maker wants one, or it would mend all that makes
    /// the map Remastered's alone.
    pub fn aims_for_classic(&self) -> bool {
        let document = &self.budget.document;
        let could_open = || {
            let reasons = Readers::of(document).remastered_only;
            !reasons.is_empty()
                && reasons.iter().all(|reason| reason.is_mended_by_copy())
                && classic::text_that_stays_utf8(document).next().is_none()
        };
        match self.target {
            Target::Classic => true,
            Target::Str => {
                !self.asked.contains(&Step::Utf8)
                    && document.origin.refusal.is_none()
                    && could_open()
            }
            Target::Remastered => false,
        }
    }

    /// The steps that the advised copy takes, whatever its size.
    fn wanted(&self, is_classic: bool) -> Vec<Step> {
        let conversion = classic::conversion(&self.budget.document).filter(|_| is_classic);
        Step::in_order(&[conversion.as_slice(), &self.asked].concat())
    }

    fn by_cutting(&self, goal: usize) -> Vec<Advice> {
        let is_classic = self.aims_for_classic();
        let wanted = self.wanted(is_classic);
        let mut remedy = match self.budget.way_out(self.start, goal, &wanted) {
            Ok(steps) => self.by_steps(&steps, goal, is_classic),
            Err(shortfall) => self.by_shortening(shortfall, goal, &wanted, is_classic),
        };
        remedy.extend(self.origin().refusal.as_ref().map(|_| Advice::Refused));
        remedy
    }

    /// The steps are enough, so a command comes first wherever strlint can write the map.
    fn by_steps(&self, steps: &[Step], goal: usize, is_classic: bool) -> Vec<Advice> {
        let size = self.budget.projected(self.start).size;
        let plan = self.budget.plan_from(self.start, steps);
        let (cut, frees) = (size.above(goal), size.used.saturating_sub(plan.size().used));
        let Some(steps) = self.budget.steps_to_fix(steps) else {
            let take = (frees > 0).then(|| Advice::Take { steps: plan.useful_steps(), frees });
            return (cut.bytes > 0).then_some(Advice::Cut(cut)).into_iter().chain(take).collect();
        };
        let taken = self.budget.plan_from(Encoding::Stored, &steps).savings;
        let mut remedy = vec![
            Advice::CommandIsEnough { frees: (goal < STR_LIMIT).then_some(frees), is_classic },
            Advice::Fix { steps, unasked: Vec::new(), is_classic },
            Advice::AboutCopy(taken.iter().map(|saving| saving.step).collect()),
            Advice::Remember,
        ];
        // Cutting the text by hand would leave the map Remastered's.
        let is_editors_choice = cut.bytes > 0 && !is_classic && !self.has_tried_a_copy();
        remedy.extend(is_editors_choice.then_some(Advice::OrCut(cut)));
        remedy
    }

    fn has_tried_a_copy(&self) -> bool {
        self.asked.iter().any(|step| step.is_lossless())
    }

    fn by_shortening(
        &self,
        shortfall: Shortfall,
        goal: usize,
        wanted: &[Step],
        is_classic: bool,
    ) -> Vec<Advice> {
        let is_utf8 = wanted.contains(&Step::Utf8);
        let steps = Step::in_order(&[wanted, &shortfall.steps].concat());
        let mut remedy = vec![Advice::Shorten { shortfall: shortfall.clone(), is_utf8 }];
        if self.origin().refusal.is_none() {
            remedy.extend([
                Advice::Export { steps, is_classic },
                Advice::AboutCopy(shortfall.steps),
                Advice::Remember,
            ]);
        }
        let others: Vec<_> = wanted.iter().copied().filter(|&step| step != Step::Utf8).collect();
        if is_utf8 && let Ok(steps) = self.budget.way_out(self.start, goal, &others) {
            remedy.push(Advice::GiveUpUtf8);
            remedy.extend(self.fix_with(&steps, &[&others[..], &[Step::Cp949]].concat(), false));
        }
        remedy
    }

    /// Gives the `fix` that takes these steps, if there is one. It writes only a map that fits, so
    /// it may take more.
    pub fn fix(&self, steps: &[Step]) -> Vec<Advice> {
        let is_classic = !steps.contains(&Step::Utf8) && self.aims_for_classic();
        let wanted = [&self.wanted(is_classic), steps].concat();
        let is_of_use = !(is_classic && self.needs_remastered());
        Vec::from_iter(self.fix_with(&wanted, &wanted, is_classic).filter(|_| is_of_use))
    }

    fn fix_with(&self, steps: &[Step], named: &[Step], is_classic: bool) -> Option<Advice> {
        let steps = self.budget.steps_to_fix(steps)?;
        let unasked = steps.iter().filter(|step| !step.is_lossless() && !named.contains(step));
        Some(Advice::Fix { unasked: unasked.copied().collect(), steps, is_classic })
    }

    /// Where the text must be shortened anyway, gives the steps that are still worth what they
    /// give up, for a front end that takes them one press at a time.
    pub fn steps_worth_taking(&self, shortfall: &Shortfall) -> Vec<Step> {
        /// A step must free at least one part in so many of what is over.
        const SMALLEST_SHARE: usize = 20;
        let size_with = |steps: &[Step]| {
            self.budget.plan_from(self.start, &[steps, &self.asked].concat()).size()
        };
        // A step that is taken makes the others count for more, so they are weighed again.
        let mut taken = Vec::new();
        loop {
            let size = size_with(&taken);
            let is_worth_it = |step: &&Step| {
                let freed =
                    size.used.saturating_sub(size_with(&[&taken[..], &[**step]].concat()).used);
                !self.asked.contains(step)
                    && !taken.contains(*step)
                    && !step.drops_names()
                    && freed * SMALLEST_SHARE >= size.over()
            };
            match shortfall.steps.iter().find(is_worth_it) {
                Some(&step) => taken.push(step),
                None => return Step::in_order(&taken),
            }
        }
    }
}

/// Says whether the table is STRx already, or a copy with STRx can be written.
pub fn can_have_strx(origin: &Origin) -> bool {
    origin.table_kind == TableKind::StrX
        || origin.refusal.is_none() && origin.version.and_then(Version::for_strx).is_some()
}
