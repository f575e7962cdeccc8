//! An adviser holds what every step is worked out from. The other files of this folder give it
//! its methods.

use std::rc::Rc;

use super::{Action, NextStep, Site};
use crate::document::Origin;
use crate::edited::EditedMap;
use crate::lint::{Order, Recipe, Report, Standing};
use crate::release::Release;

/// Advises on one copy, or on the map itself.
pub struct Adviser<'a> {
    /// The copy that the steps start from.
    pub(super) release: &'a Release,
    pub(super) site: &'a Site,
    /// The report whose findings are to be ended: that of the copy, or that of the map.
    pub(super) judged: &'a Report,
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

    pub(super) fn is_of_copy(&self) -> bool {
        self.judged.is_copy
    }

    pub(super) fn order(&self) -> &Order {
        &self.release.order
    }

    /// Gives the map with the copy's edits and steps.
    pub(super) fn map(&self) -> &EditedMap {
        &self.release.map
    }

    /// Gives the map that the copy is made from.
    pub(super) fn source(&self) -> &Rc<Report> {
        &self.map().original
    }

    pub(super) fn origin(&self) -> &Origin {
        &self.source().document().origin
    }

    /// Whether the copy could be written, if it were small enough. If not, its error has the advice.
    pub(super) fn is_writable(&self) -> bool {
        self.map().check_writable().is_ok()
    }

    /// Gives a step that leaves the recipe as it is.
    pub(super) fn step(&self, action: Action) -> NextStep {
        self.new_step(action, self.order().clone(), self.release.map.clone())
    }

    /// Gives a step that has this recipe in place of the copy's.
    pub(super) fn step_with(&self, action: Action, recipe: &Recipe) -> NextStep {
        let order = self.order().with_recipe(recipe.clone());
        self.new_step(action, order, Rc::new(self.map().with_recipe(recipe)))
    }

    pub(super) fn new_step(&self, action: Action, order: Order, copy: Rc<EditedMap>) -> NextStep {
        let inherits_target =
            self.order().standing == Standing::Configured && self.order().recipe.target.is_none();
        let is_about_map = inherits_target || !self.is_of_copy();
        NextStep { action, order, copy, is_about_map, or_remastered: None }
    }
}
