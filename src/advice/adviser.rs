//! Works out the next step for one copy, or for a map that has none yet. [`Adviser::next_step`] is
//! the table in `docs/advice.md`. Every recipe that is advised has been measured as it would be
//! written.

use std::rc::Rc;

use super::steps::{self, Chosen};
use super::{Action, Cut, NextStep, Site, Why};
use crate::budget::{Readers, Saving, Step, classic};
use crate::chk::{STR_LIMIT, TableKind, Version};
use crate::document::{Damage, Entry, Origin};
use crate::edited::EditedMap;
use crate::edits::{FileError, PlacedFile};
use crate::error::Cause;
use crate::lint::{
    Diagnostic, Fullness, Goal, Order, Recipe, Remedy, Report, Rule, Severity, Standing, Target,
};
use crate::release::Release;
use crate::text::Encoding;

pub struct Adviser<'a> {
    release: &'a Release,
    site: &'a Site,
    /// The report whose findings are to be ended.
    judged: &'a Report,
}

impl<'a> Adviser<'a> {
    /// Advises on a copy that has been asked for.
    pub fn of_copy(release: &'a Release, site: &'a Site) -> Self {
        Self { release, site, judged: release.map.copy() }
    }

    /// Advises on the map itself. `proposal` is the copy that it would get first.
    pub fn of_map(map: &'a Report, proposal: &'a Release, site: &'a Site) -> Self {
        Self { release: proposal, site, judged: map }
    }

    /// The first that holds decides.
    pub fn next_step(&self) -> Option<NextStep> {
        if self.judged.is_copy && self.release.refusal.is_some() {
            return self.unblock();
        }
        let goal = self.goal();
        let must_suit_classic = self.remedies().any(|it| *it == Remedy::SuitClassic);
        if goal.is_none() && !must_suit_classic {
            return self.update_text().or_else(|| self.required_release());
        }
        if !self.judged.is_copy
            && let Some(source) = self.site.made_from.clone()
        {
            return Some(self.step(Action::LintSource(source)));
        }
        if must_suit_classic && self.only_lacks_sections() {
            return Some(self.resave());
        }
        if let Some(why) = self.reason_for_remastered(must_suit_classic) {
            return Some(self.choose_remastered(why));
        }
        if let Some(step) = self.update_text() {
            return Some(step);
        }
        if must_suit_classic && let Some(step) = self.retype() {
            return Some(step);
        }
        if self.origin().refusal.is_some() {
            return Some(match goal {
                Some(goal) => self.cut_by_hand(goal),
                None => self.choose_remastered(Why::NotClassic),
            });
        }
        // What else keeps the copy from being written has its own advice.
        self.map().check_writable().ok()?;
        if goal.is_none() && self.judged.is_copy {
            return None;
        }
        Some(self.shrink(&self.recipe_to_start_from(), goal.unwrap_or(Goal::STR)))
    }

    /// Gives the step for a damaged map. Its copy becomes the source, so it loses as little as it can.
    pub fn mend(&self) -> NextStep {
        if self.origin().refusal.is_some() {
            return self.step(Action::Restore);
        }
        let lossless = self.recipe_of_source();
        let mut step = self.step_with(Action::Mend(None), &lossless);
        // With STR the mended map would soon be damaged again, so it keeps that only for 1.16.1.
        let gains_nothing_by_str = step.copy.table() != Some(TableKind::Str)
            || self.judged.is_held_only_by_str()
            || self.site.has_releases
            || self.origin().version.is_some_and(Version::is_remastered);
        if gains_nothing_by_str && self.origin().check_liftable().is_ok() {
            return self.step_to_lifted(Action::Mend(None));
        }
        if step.copy.table().is_none() && self.origin().can_have_strx() {
            step = self.step_with(Action::Mend(None), &lossless.with_target(Target::Remastered));
        } else if step.copy.table().is_none() || step.copy.check().is_err() {
            step = self.shrink(&lossless.with_target(Target::Str), Goal::STR);
            step.action = Action::Mend(step.action.cut().cloned());
        }
        NextStep { order: self.single_copy(step.order.recipe), or_remastered: None, ..step }
    }

    /// Gives the step that frees the map itself from STR's limit.
    pub fn lift(&self) -> NextStep {
        match self.origin().check_liftable() {
            Ok(()) => self.step_to_lifted(Action::Lift),
            Err(error) => self.step(Action::LiftByHand(error)),
        }
    }

    fn step_to_lifted(&self, action: Action) -> NextStep {
        let order = self.order_to_lift();
        let step = self.step_with(action, &order.recipe);
        NextStep { order, ..step }
    }

    fn order_to_lift(&self) -> Order {
        self.site.new_order(None, self.site.flags.lifting(), self.origin().is_bare)
    }

    /// Offers a copy that takes these steps and no other, for the maker to go on editing.
    pub fn new_source(&self, steps: &[Step]) -> Option<NextStep> {
        if self.site.made_from.is_some() {
            return None;
        }
        let step = self.step_with(Action::NewSource, &self.recipe_of_source().with_steps(steps));
        // Such a copy has STR, which must not bring back a limit that the source has left behind.
        if self.origin().has_strx()
            && (self.judged.may_have_any_size() || step.copy.copy().is_tight())
        {
            let can_keep_strx = steps.is_empty() && self.origin().check_liftable().is_ok();
            return can_keep_strx.then(|| self.step_to_lifted(Action::NewSource));
        }
        if step.copy.check().is_err() || step.copy.table().is_none() {
            return None;
        }
        Some(NextStep { order: self.single_copy(step.order.recipe), ..step })
    }

    /// Offers a release that takes these steps, if that needs no cut. An EUD project builds its
    /// own, from the map.
    pub fn optional_release(&self, steps: &[Step]) -> Option<NextStep> {
        self.map().check_writable().ok()?;
        let is_new = !self.judged.is_copy;
        if is_new && (self.site.eud_script().is_some() || self.site.made_from.is_some()) {
            return None;
        }
        let mut step = self.shrink(&self.recipe_to_start_from().with_steps(steps), Goal::STR);
        step.or_remastered = None;
        step.action.cut().is_none().then_some(step)
    }

    /// Gives the step that the map needs, whatever becomes of this copy of it. A copy that is refused
    /// has its own advice.
    pub fn step_for_source(&self, is_written: bool) -> Option<NextStep> {
        if self.release.refusal.is_some() || self.site.made_from.is_some() {
            return None;
        }
        if self.origin().damage().is_some() {
            return Some(self.mend_or_use_copy(is_written));
        }
        let Order { recipe, standing, .. } = &*self.release.order;
        if recipe.lifts_limit && is_written {
            let origin = self.origin();
            let was_lifted = origin.has_strx() && origin.version == Some(Version::REMASTERED);
            let is_needless = was_lifted && self.map().edits.is_empty();
            return Some(self.step(Action::UseLifted { is_needless }));
        }
        // A maker who has a release goes on saving its source, which must be able to take that.
        let is_release = *standing != Standing::Once && self.release.passes();
        if is_release && self.map().original.warns_of_full_str() {
            return Some(self.of_source(|adviser| adviser.lift()));
        }
        None
    }

    /// A copy takes a damaged map's place only if it loses no more than mending must.
    fn mend_or_use_copy(&self, is_written: bool) -> NextStep {
        let Order { text, recipe, standing, .. } = &*self.release.order;
        let of_source = self.mend_source();
        let with_edits = self.mend_with_edits(&of_source);
        let loses_no_more = match &with_edits {
            Some(step) => step.covers(self.map()) || of_source.covers(self.map()),
            None => text.is_none() && of_source.covers(self.map()),
        };
        if is_written && *standing == Standing::Once && (recipe.lifts_limit || loses_no_more) {
            return self.step(Action::UseMended);
        }
        with_edits.unwrap_or(of_source)
    }

    /// Goes on from this copy's edits, if they are the cut that `mend` asks for or a part of it.
    fn mend_with_edits(&self, mend: &NextStep) -> Option<NextStep> {
        let is_cut = match &self.release.text {
            Some(text) => !text.is_for_translation(),
            None => !self.map().edits.is_empty(),
        };
        if !is_cut || mend.action.cut().is_none() || self.release.order.standing != Standing::Once {
            return None;
        }
        Some(self.update_text().unwrap_or_else(|| self.mend()))
    }

    /// A release that is otherwise only offered is needed where its finding has been made an error.
    fn required_release(&self) -> Option<NextStep> {
        let steps = self.judged.diagnostics().iter().find_map(Diagnostic::required_steps)?;
        self.map().check_writable().ok()?;
        Some(self.shrink(&self.recipe_to_start_from().with_steps(steps), Goal::STR))
    }

    pub fn update_text(&self) -> Option<NextStep> {
        if self.release.conflicts.is_empty() {
            return None;
        }
        let is_bare = self.release.text.as_ref().is_some_and(|it| it.file.staleness.is_some());
        Some(self.step(Action::UpdateText { is_bare }))
    }

    /// Gives the step for a copy that is refused, where strlint has a command for the cause.
    fn unblock(&self) -> Option<NextStep> {
        let error = &self.release.refusal.as_ref()?.error;
        if let Some(FileError::StaleText(..)) = error.reason() {
            return Some(self.step(Action::UpdateText { is_bare: true }));
        }
        let recipe = &self.release.order.recipe;
        // The recipe has asked for UTF-8, and has only inherited the target that excludes it.
        if error.is(Cause::ClassicAsUtf8) && recipe.target.is_none() {
            return self
                .update_text()
                .or_else(|| Some(self.shrink(&recipe.with_target(Target::Str), Goal::STR)));
        }
        let cause: &Cause = error.reason()?;
        // An editor's save would lose the text that a damaged map still has.
        if cause.sends_to_editor() && self.origin().damage() == Some(Damage::Wrapped) {
            let mend = self.mend_source();
            return Some(self.mend_with_edits(&mend).unwrap_or(mend));
        }
        match cause {
            Cause::IncompleteScenario => Some(self.step(Action::Restore)),
            Cause::MissingSections(..) => Some(self.resave()),
            Cause::EudTriggers(..) if recipe.lifts_limit && !self.origin().has_strx() => {
                Some(self.step(Action::LiftByHand(error.clone())))
            }
            _ if self.origin().refusal.is_some() => None,
            // The copy for Remastered would stop at the conflicts.
            Cause::NeedsRemastered(..) => {
                self.update_text().or_else(|| Some(self.choose_remastered(Why::NotClassic)))
            }
            _ => None,
        }
    }

    /// Gives the step for the damaged map that this copy is made from, without the copy's edits.
    fn mend_source(&self) -> NextStep {
        // This step stays the copy's, whose error has just said why none is written.
        if self.origin().refusal.is_some() {
            return self.step(Action::Restore);
        }
        self.of_source(|adviser| adviser.mend())
    }

    /// Asks for a step on the map that this copy is made from.
    fn of_source(&self, step: impl FnOnce(&Adviser) -> NextStep) -> NextStep {
        let map = &self.map().original;
        step(&Adviser::of_map(map, &Release::unedited(map, Order::default()), self.site))
    }

    /// A full STR may not come out of that save whole, so it is lifted first.
    fn resave(&self) -> NextStep {
        if self.must_lift_first() {
            self.step_to_lifted(Action::Lift)
        } else {
            self.step(Action::Resave)
        }
    }

    fn must_lift_first(&self) -> bool {
        self.map().original.has_full_str() && self.origin().check_liftable().is_ok()
    }

    /// Whether it is for its sections that the map is refused. Remastered is then no way out.
    fn only_lacks_sections(&self) -> bool {
        let refusal = self.map().original.refusal();
        refusal.is_some_and(|it| matches!(it.reason(), Some(Cause::MissingSections(..))))
    }

    fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.judged.diagnostics().iter().map(|it| &it.finding.remedy)
    }

    /// Gives the size that ends the gravest findings on size, if there are any.
    fn goal(&self) -> Option<Goal> {
        let mut goals = Vec::new();
        for diagnostic in self.judged.diagnostics() {
            if let Remedy::Shrink(goal) = diagnostic.finding.remedy {
                goals.push((diagnostic.severity, goal));
            }
        }
        // A copy that does not fit is not written, whatever level its rule has.
        if self.judged.is_copy && self.map().table().is_none() {
            goals.push((Severity::Error, Goal::STR));
        }
        let (_, goal) =
            goals.into_iter().min_by_key(|&(severity, goal)| (severity, goal.bytes()))?;
        if self.judged.settings.severity(Rule::NearLimit) == Some(Severity::Error) {
            // Just below the limit, the map would still fail.
            return [goal, self.judged.goal_of_warning()].into_iter().min_by_key(|it| it.bytes());
        }
        Some(goal)
    }

    fn reason_for_remastered(&self, must_suit_classic: bool) -> Option<Why> {
        let origin = self.origin();
        let has_strx = origin.has_strx();
        if must_suit_classic {
            let is_ruled_out = classic::is_ruled_out(origin) || has_strx && origin.is_compiled();
            return is_ruled_out.then_some(Why::NotClassic);
        }
        if !self.could_choose_remastered() {
            return None;
        }
        if classic::is_ruled_out(origin) {
            return Some(Why::RuledOut);
        }
        if has_strx && let Some(script) = self.site.eud_script() {
            return Some(Why::EudProject(script));
        }
        self.share_to_cut().map(Why::TooLong)
    }

    /// Whether nobody has chosen a target, and STRx would lift the limit that the map is up against.
    fn could_choose_remastered(&self) -> bool {
        let fullness = self.judged.fullness(self.judged.budget.size());
        let has_strx = !self.judged.is_copy && self.origin().has_strx();
        !self.judged.settings.is_target_chosen
            && matches!(fullness, Fullness::Near | Fullness::Over)
            && (has_strx || self.origin().can_have_strx())
    }

    /// Gives the percentage of the text that would have to go after every step, if that is over a
    /// third.
    fn share_to_cut(&self) -> Option<usize> {
        if self.judged.used() <= STR_LIMIT {
            return None;
        }
        let budget = self.map().before_steps();
        let conversion = if counts_utf8(self.map()) { Step::Utf8 } else { Step::Cp949 };
        let plan =
            budget.plan_from(Encoding::Stored, &[&[conversion], &Step::SAVINGS[..]].concat());
        let (over, text) = (plan.size().over(), plan.text_bytes());
        (3 * over > text).then(|| 100 * over / text.max(1))
    }

    fn choose_remastered(&self, why: Why) -> NextStep {
        let lift = self.must_lift_first().then(|| self.order_to_lift());
        self.step_with(Action::ChooseRemastered { why, lift }, &self.order_for_remastered().recipe)
    }

    fn order_for_remastered(&self) -> Order {
        self.release.order.with_recipe(self.release.order.recipe.with_target(Target::Remastered))
    }

    fn retype(&self) -> Option<NextStep> {
        let stuck = self.judged.text_that_stays_utf8();
        if stuck.map + stuck.edits == 0 {
            return None;
        }
        let needs_editor = stuck.map > 0;
        if needs_editor && self.origin().damage().is_some() {
            return Some(self.mend_source());
        }
        let could_be_lifted = self.origin().check_liftable().is_ok();
        if needs_editor && self.map().original.overflows_when_saved() && could_be_lifted {
            return Some(self.of_source(|adviser| adviser.lift()));
        }
        let or_remastered = Some(self.order_for_remastered());
        Some(NextStep { or_remastered, ..self.step(Action::Retype(stuck)) })
    }

    /// A first copy is made for 1.16.1, if nobody has chosen a target and that would mend all that
    /// keeps the map from it.
    fn recipe_to_start_from(&self) -> Recipe {
        let Order { recipe, standing, .. } = &*self.release.order;
        let (settings, document) = (&self.map().original.settings, self.map().edited.document());
        let wants_utf8 = [recipe.encoding, settings.encoding].contains(&Encoding::Utf8);
        if *standing == Standing::Configured || settings.is_target_chosen || wants_utf8 {
            return recipe.clone();
        }
        let reasons = Readers::of(document).remastered_only;
        let could_open = !reasons.is_empty()
            && reasons.iter().all(|reason| reason.is_mended_by_copy())
            && classic::text_that_stays_utf8(document).next().is_none();
        if !could_open || self.site.eud_script().is_some() {
            return recipe.clone();
        }
        let classic = recipe.with_target(Target::Classic);
        if self.map().with_recipe(&classic).check_writable().is_ok() {
            classic
        } else {
            recipe.clone()
        }
    }

    /// The copy of a source must not be converted or lowered because the map's target is `classic`.
    fn recipe_of_source(&self) -> Recipe {
        let target = match self.judged.settings.target {
            Target::Str => None,
            Target::Classic => Some(Target::Str),
            Target::Remastered => Some(Target::Remastered),
        };
        Recipe { target, import: self.release.order.recipe.import, ..Recipe::default() }
    }

    fn single_copy(&self, recipe: Recipe) -> Order {
        let output = self.site.copy_name(self.origin().is_bare);
        Order { output, text: self.release.order.text.clone(), recipe, ..Order::default() }
    }

    /// Adds steps to the recipe, and a cut if they do not reach the goal.
    fn shrink(&self, recipe: &Recipe, goal: Goal) -> NextStep {
        let start = self.map().with_recipe(recipe);
        let size_with = |steps: &[Step]| match steps {
            [] => start.size(),
            steps => start.with_recipe(&recipe.with_steps(steps)).size(),
        };
        let offered = if start.size().used > goal.bytes() { offered(&start) } else { Vec::new() };
        let Chosen { steps: new_steps, size } = steps::choose(&offered, goal.bytes(), size_with);
        let copy = if new_steps.is_empty() {
            start
        } else {
            start.with_recipe(&recipe.with_steps(&new_steps))
        };
        let action = if size.used <= goal.bytes() {
            let frees = self.judged.used().saturating_sub(size.used);
            let is_making_room = self.judged.used() <= STR_LIMIT && goal != Goal::STR;
            Action::Copy { new_steps, frees: is_making_room.then_some(frees) }
        } else {
            let (text, amount) = (self.release.text.as_ref(), size.above(goal.bytes()));
            Action::Cut(Cut {
                amount,
                goal,
                new_steps,
                is_for_utf8: is_over_for_utf8(&copy, goal),
                lacks_rows: text.is_some_and(|text| lacks_rows(text, &copy, amount.bytes)),
                for_review: text.map_or(0, |text| text.for_review()),
            })
        };
        NextStep {
            action,
            order: self.release.order.with_recipe(copy.recipe.clone()),
            copy: Rc::new(copy),
            is_about_map: self.is_about_map(),
            or_remastered: self.or_remastered(),
        }
    }

    fn cut_by_hand(&self, goal: Goal) -> NextStep {
        let map = &self.map().original;
        let without_steps = self.judged.budget.size().above(goal.bytes());
        let action = if map.can_be_saved_after_cut(without_steps.bytes) {
            let Chosen { steps, size } = self.steps_in_editor(goal);
            let cut = Cut::by_hand(size.above(goal.bytes()), goal, steps);
            Action::CutByHand { cut, without_steps }
        } else {
            // The editor must be able to save the map, which takes more if its strings share bytes.
            let amount = map.size_when_saved().above(STR_LIMIT);
            let cut = Cut::by_hand(amount, Goal::STR, Vec::new());
            Action::CutByHand { cut, without_steps: amount }
        };
        NextStep { or_remastered: self.or_remastered(), ..self.step(action) }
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
        steps::choose(&offered, goal.bytes(), |steps| budget.plan(steps).size())
    }

    /// An editor holds a map with STR to the limit whatever its target, so only STRx or a copy is
    /// helped.
    fn or_remastered(&self) -> Option<Order> {
        let has_strx = self.origin().has_strx();
        let would_help = self.could_choose_remastered() && (has_strx || self.judged.is_copy);
        // A `budget` holds under any target.
        let keeps_budget = self.judged.settings.budget.is_none_or(|it| self.judged.used() <= it);
        (would_help && keeps_budget).then(|| self.order_for_remastered())
    }

    fn is_about_map(&self) -> bool {
        let order = &self.release.order;
        let inherits = order.standing == Standing::Configured && order.recipe.target.is_none();
        inherits || !self.judged.is_copy
    }

    /// Gives a step that leaves the recipe as it is.
    fn step(&self, action: Action) -> NextStep {
        NextStep {
            action,
            order: Order::clone(&self.release.order),
            copy: self.release.map.clone(),
            is_about_map: self.is_about_map(),
            or_remastered: None,
        }
    }

    fn step_with(&self, action: Action, recipe: &Recipe) -> NextStep {
        NextStep {
            action,
            order: self.release.order.with_recipe(recipe.clone()),
            copy: Rc::new(self.map().with_recipe(recipe)),
            is_about_map: self.is_about_map(),
            or_remastered: None,
        }
    }

    fn map(&self) -> &EditedMap {
        &self.release.map
    }

    fn origin(&self) -> &Origin {
        &self.map().original.document().origin
    }
}

/// Lists the steps that the recipe lacks. It keeps a conversion that it has, and CP949 saves
/// nothing where UTF-8 is judged.
fn offered(map: &EditedMap) -> Vec<Saving> {
    let may_convert = Step::conversion_among(&map.steps).is_none()
        && map.original.settings.encoding != Encoding::Utf8
        && !map.original.document().reads_as_korean();
    let mut savings = map.before_steps().savings_from(Encoding::Stored).to_vec();
    savings.retain(|it| !map.steps.contains(&it.step) && (may_convert || it.step != Step::Cp949));
    savings
}

/// Whether the cut would take over a third of the text in the file, while players see other text
/// that has no row there.
fn lacks_rows(text: &PlacedFile, copy: &EditedMap, cut: usize) -> bool {
    let (ids, document) = (text.ids(), copy.original.document());
    let is_prose = |entry: &&Entry| entry.is_shown() && document.is_editable(entry);
    if document.entries().iter().filter(is_prose).all(|entry| ids.contains(&entry.id)) {
        return false;
    }
    let sizes = copy.sizes_in_copy();
    3 * cut > ids.iter().filter_map(|id| sizes.get(id)).sum()
}

/// Whether the copy is converted to UTF-8, or is judged as if it were.
fn counts_utf8(copy: &EditedMap) -> bool {
    copy.steps.contains(&Step::Utf8) || copy.original.settings.encoding == Encoding::Utf8
}

fn is_over_for_utf8(copy: &EditedMap, goal: Goal) -> bool {
    counts_utf8(copy) && copy.copy().budget.projected(Encoding::Cp949).size.used <= goal.bytes()
}
