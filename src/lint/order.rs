//! A *release* is a copy that is made from a map again and again. These types say what was ordered
//! and how it came out, without the copy itself, so that a report can hold them.

use std::sync::Arc;

use super::{Fullness, Settings, Target};
use crate::budget::{Size, Step};
use crate::edits::{Conflict, ImportOptions};
use crate::error::Error;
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
}

impl Recipe {
    pub fn steps(&self) -> Vec<Step> {
        Step::for_copy(&self.drop, self.encoding)
    }

    /// Gives the settings that the map is read with, and its copy judged by.
    pub fn settings(&self, of_map: &Settings) -> Settings {
        Settings {
            target: self.target.unwrap_or(of_map.target),
            codepage: self.codepage.clone().or(of_map.codepage.clone()),
            ..of_map.clone()
        }
    }
}

/// A release as it is asked for. The paths are spelled as reports and commands show them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub output: String,
    /// The file of edits, if the release has one.
    pub text: Option<String>,
    pub recipe: Recipe,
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
    /// The encoding that the size is judged in.
    pub encoding: Encoding,
}

/// Why a copy cannot be made.
#[derive(Clone, PartialEq)]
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
