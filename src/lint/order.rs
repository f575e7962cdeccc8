//! A *release* is a copy that is made from a map again and again. These types say what was ordered
//! and how it came out, without the copy itself, so that a report can hold them.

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
        let settings = Settings {
            target: self.target.unwrap_or(of_map.target),
            is_target_chosen: self.target.is_some() || of_map.is_target_chosen,
            codepage: self.codepage.clone().or(of_map.codepage.clone()),
            ..of_map.clone()
        };
        if !self.lifts_limit {
            return settings;
        }
        // What the settings ask of the size is asked of the releases, and not of their source.
        Settings {
            target: Target::Remastered,
            is_target_chosen: true,
            budget: None,
            max_strings: None,
            ..settings
        }
    }

    /// Refuses a recipe that contradicts itself, or the target that it takes from its map.
    pub fn check(&self, target_of_map: Target) -> Result<()> {
        let is_classic = self.target.unwrap_or(target_of_map) == Target::Classic;
        if is_classic && self.encoding == Encoding::Utf8 {
            return Err(Cause::ClassicAsUtf8.into());
        }
        Ok(())
    }

    /// Gives every step of the copy. One for 1.16.1 has its Korean text in CP949.
    pub fn steps(&self, target_of_map: Target, has_korean: bool) -> Vec<Step> {
        if self.lifts_limit {
            return Vec::new();
        }
        let is_classic = self.target.unwrap_or(target_of_map) == Target::Classic;
        let encoding = if is_classic && has_korean { Encoding::Cp949 } else { self.encoding };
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

    /// A maker vouches for a bare text's ids in this save, and a release is made from later ones too.
    pub fn trusts_ids(&self) -> bool {
        self.recipe.import.by_id && self.standing == Standing::Once
    }
}

/// How a release comes out.
#[derive(Clone)]
pub struct Outcome {
    pub order: Arc<Order>,
    pub measured: Result<Measured, Refusal>,
    /// The edits that have no certain string. The release is measured without them.
    pub conflicts: Vec<Conflict>,
}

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
    pub fn about(file: &str) -> impl FnOnce(Error) -> Self {
        move |error| Self { file: file.to_owned(), error }
    }
}
