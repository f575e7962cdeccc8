//! The map and each of its releases get a step from `advice/table.rs`. Here one of those becomes
//! the next step, and each finding gets the step that ends it.

use super::{Judging, Verdict};
use crate::advice::{Action, Adviser, Needs, NextStep, Urgency};
use crate::budget::Step;
use crate::lint::{Diagnostic, Order, ReleaseIndex, Remedy};

/// Sorts the releases that have a step, field by field. The least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    urgency: Urgency,
    /// A release that fails comes before one that passes.
    passes: bool,
    bytes_left: i64,
    index: ReleaseIndex,
}

impl Verdict {
    /// Gives the one thing to do: the map's own step, or else that of its most urgent release.
    pub fn next_step(&self) -> Option<&NextStep> {
        if let Some(step) = self.own_step() {
            return Some(step);
        }
        if let Some(copy) = self.index_of_copy() {
            return self.step_of_release(copy);
        }
        let most_urgent = *self.most_urgent.get_or_init(|| self.find_most_urgent());
        self.step_of_release(most_urgent?)
    }

    pub(super) fn own_step(&self) -> Option<&NextStep> {
        self.own_step.get_or_init(|| self.find_own_step()).as_ref()
    }

    fn find_own_step(&self) -> Option<NextStep> {
        if let Some(copy) = self.copy() {
            let is_written = copy.is_ready() && self.judging != Judging::DryRun;
            return Adviser::of_copy(copy, &self.site).step_for_source(is_written);
        }
        // An adviser asks about the disk and works out a first copy, which a healthy map is spared.
        if !Needs::of_map(&self.source).any() {
            return None;
        }
        self.map_adviser().next_step()
    }

    fn find_most_urgent(&self) -> Option<ReleaseIndex> {
        let indexes = (0..self.releases.len()).map(ReleaseIndex);
        let has_stuck_release = indexes.clone().any(|index| self.is_stuck(index));

        let mut candidates = Vec::new();
        for index in indexes {
            let release = self.release(index);
            // The help of a stuck release must come before the step for a mere warning.
            if has_stuck_release && release.passes() {
                continue;
            }
            if let Some(step) = self.step_of_release(index) {
                candidates.push(Precedence {
                    urgency: step.urgency(),
                    passes: release.passes(),
                    bytes_left: release.map.size().left(),
                    index,
                });
            }
        }
        Some(candidates.into_iter().min()?.index)
    }

    /// Whether the release is refused for a cause that strlint has no step for.
    fn is_stuck(&self, index: ReleaseIndex) -> bool {
        self.release(index).refusal.is_some() && self.step_of_release(index).is_none()
    }

    /// Gives the step that this release needs, whether or not it is the next.
    pub fn step_of(&self, order: &Order) -> Option<&NextStep> {
        self.step_of_release(self.index_of(order)?)
    }

    fn step_of_release(&self, index: ReleaseIndex) -> Option<&NextStep> {
        let step = &self.releases[index.0].step;
        step.get_or_init(|| self.release_adviser(index).next_step()).as_ref()
    }

    /// Gives the step that ends a finding, if strlint has one.
    pub fn step_for(&self, diagnostic: &Diagnostic) -> Option<NextStep> {
        let remedy = &diagnostic.finding.remedy;
        // An editor's next save would make damage worse, so nothing else is advised beside it.
        if self.is_damaged() {
            return match remedy {
                Remedy::Mend | Remedy::Shrink(_) | Remedy::Lift | Remedy::SuitClassic => {
                    self.own_step().cloned()
                }
                _ => None,
            };
        }

        // A finding without a release is about the map itself.
        let release = match &diagnostic.release {
            Some(order) => self.index_of(order),
            None => self.index_of_copy(),
        };
        match remedy {
            Remedy::None => None,
            Remedy::Mend | Remedy::Shrink(_) | Remedy::SuitClassic => {
                self.step_of_release_or_map(release).cloned()
            }
            Remedy::MayLift if !diagnostic.requires_lift() => self.offer_to_lift(),
            Remedy::Lift | Remedy::MayLift => self.own_step().cloned(),
            Remedy::Unblock(refused) => self.step_of_release(*refused).cloned(),
            Remedy::UpdateText(in_conflict) => self.release_adviser(*in_conflict).update_text(),
            Remedy::Steps(steps) => self.step_that_takes(steps, release).cloned(),
            Remedy::Release(steps) => self.offer_of_release(steps, release),
            Remedy::NewSource(_) if release.is_some() => None,
            Remedy::NewSource(steps) => self.map_adviser().new_source(steps),
        }
    }

    fn step_of_release_or_map(&self, release: Option<ReleaseIndex>) -> Option<&NextStep> {
        match release {
            Some(index) => self.step_of_release(index),
            None => self.own_step(),
        }
    }

    /// STRx is only offered where strlint can write it.
    fn offer_to_lift(&self) -> Option<NextStep> {
        let step = self.map_adviser().lift();
        if step.action == Action::Lift { Some(step) } else { None }
    }

    /// Gives the step that is advised anyway, if it is a copy that takes all of these savings.
    fn step_that_takes(
        &self,
        savings: &[Step],
        release: Option<ReleaseIndex>,
    ) -> Option<&NextStep> {
        let step = self.step_of_release_or_map(release)?;
        let takes_them = savings.iter().all(|saving| step.copy.steps.contains(saving));
        if takes_them && matches!(step.action, Action::Copy { .. }) { Some(step) } else { None }
    }

    fn offer_of_release(&self, steps: &[Step], release: Option<ReleaseIndex>) -> Option<NextStep> {
        // Two commands for one release would undo each other.
        if let Some(step) = self.step_of_release_or_map(release) {
            return Some(step.clone());
        }
        match release {
            Some(index) => self.release_adviser(index).optional_release(steps),
            None => self.map_adviser().optional_release(steps),
        }
    }

    /// Whether the verdict is about a damaged map. A copy has no damage.
    pub(super) fn is_damaged(&self) -> bool {
        self.judging == Judging::Map && self.source.needs_mending()
    }

    pub(super) fn map_adviser(&self) -> Adviser<'_> {
        Adviser::of_map(&self.source, self.proposal(), &self.site)
    }

    fn release_adviser(&self, index: ReleaseIndex) -> Adviser<'_> {
        Adviser::of_copy(self.release(index), &self.site)
    }
}
