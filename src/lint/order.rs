//! A *release* is a copy that is made from a map again and again. An [`Order`] asks for a copy, its
//! [`Recipe`] says how to make it, and a [`ReleaseSummary`] says how it came out. None of them
//! holds the copy itself, so a report can hold them.

use std::sync::Arc;

use super::{Fullness, Settings, Target};
use crate::budget::{Size, Step};
use crate::edits::{Conflict, ImportOptions};
use crate::error::{Cause, Error, Result};
use crate::text::{Codepage, Encoding};

/// How to make a copy: the flags of `fix` and `import`, which are also the keys of a `[[release]]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    /// Without a target or a code page, the copy takes the map's.
    pub target: Option<Target>,
    pub codepage: Option<Codepage>,
    /// The encoding that the text is converted to.
    pub encoding: Encoding,
    pub drop: Vec<Step>,
    pub import: ImportOptions,
    /// The copy is to be the new source, with STRx and every string. No release has this.
    pub lifts_limit: bool,
}

impl Recipe {
    /// Gives the recipe of `--strx`, which reads the map as this one does.
    pub fn lifting(&self) -> Self {
        Self { codepage: self.codepage.clone(), lifts_limit: true, ..Self::default() }
    }

    /// Gives the settings that the map is read with, and its copy judged by.
    pub fn settings(&self, of_map: &Settings) -> Settings {
        let mut settings = of_map.clone();
        if let Some(target) = self.target {
            settings.target = target;
            settings.is_target_chosen = true;
        }
        if let Some(codepage) = &self.codepage {
            settings.codepage = Some(codepage.clone());
        }
        if self.lifts_limit {
            settings.target = Target::Remastered;
            settings.is_target_chosen = true;
            // These limits are meant for the releases, and not for their new source.
            settings.budget = None;
            settings.max_strings = None;
        }
        settings
    }

    /// Refuses a recipe that contradicts itself, or the target that it takes from its map.
    pub fn check(&self, target_of_map: Target) -> Result<()> {
        let target = self.target.unwrap_or(target_of_map);
        if !target.allows(self.encoding) {
            return Err(Cause::ClassicAsUtf8.into());
        }
        Ok(())
    }

    /// Gives every step of the copy, with the conversion that its target brings.
    pub fn steps(&self, target_of_map: Target, has_korean: bool) -> Vec<Step> {
        if self.lifts_limit {
            return Vec::new();
        }
        let target = self.target.unwrap_or(target_of_map);
        let encoding = match target.korean_encoding() {
            Some(encoding) if has_korean => encoding,
            _ => self.encoding,
        };
        Step::for_copy(&self.drop, encoding)
    }

    /// Gives the recipe that takes these steps too. A conversion takes the place of its own.
    pub fn with_steps(&self, steps: &[Step]) -> Self {
        let is_dropped = |step: &Step| self.drop.contains(step) || steps.contains(step);
        let conversion = Step::conversion_among(steps).and_then(Step::encoding);
        Self {
            drop: Step::DROPS.into_iter().filter(is_dropped).collect(),
            encoding: conversion.unwrap_or(self.encoding),
            ..self.clone()
        }
    }

    pub fn with_target(&self, target: Target) -> Self {
        Self { target: Some(target), ..self.clone() }
    }
}

/// A copy as it is asked for. The paths are spelled as reports and commands show them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub output: String,
    /// The file of edits, if the copy has one.
    pub text: Option<String>,
    pub recipe: Recipe,
    pub standing: Standing,
    /// The output may be replaced, whoever wrote it.
    pub force: bool,
}

/// Says whether an order outlasts the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// The copy is written by this run alone.
    #[default]
    Once,
    /// The run adds it to the configuration.
    Remembered,
    /// It is a release of the configuration.
    Configured,
}

impl Order {
    pub fn with_recipe(&self, recipe: Recipe) -> Self {
        Self { recipe, ..self.clone() }
    }

    /// Whether `--by-id` holds. A maker can vouch for a bare text's ids only in the save at hand, so
    /// it never holds for a release, which is made from later saves too.
    pub fn trusts_ids(&self) -> bool {
        self.recipe.import.by_id && self.standing == Standing::Once
    }
}

/// A release's place among those of its map, in `Report::releases` and in a verdict alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReleaseIndex(pub usize);

/// How a release comes out.
#[derive(Clone)]
pub struct ReleaseSummary {
    pub order: Arc<Order>,
    pub measured: Result<Measured, Refusal>,
    /// The edits that have no certain string. The release is measured without them.
    pub conflicts: Vec<Conflict>,
    /// So many edits are marked for review, and so are not in the release either.
    pub for_review: usize,
}

/// A map's or a copy's size, and how that stands to its limit.
#[derive(Clone, Copy)]
pub struct Measured {
    pub size: Size,
    pub fullness: Fullness,
    /// A copy for Remastered has no limit to keep to, even while it fits STR.
    pub is_limited: bool,
    /// The encoding that the size is judged in.
    pub encoding: Encoding,
}

/// Why a copy cannot be made.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The file that the error is about: the map, the text or the output.
    pub file: String,
    pub error: Error,
}

impl Refusal {
    pub fn new(file: &str, error: Error) -> Self {
        Self { file: file.to_owned(), error }
    }
}
