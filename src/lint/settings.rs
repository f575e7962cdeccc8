//! What a map is judged against.

use std::collections::BTreeMap;

use super::finding::Severity;
use super::rule::Rule;
use crate::chk::STR_LIMIT;
use crate::lang::Lang;
use crate::text::{Codepage, Encoding, escape};

/// How to read and judge a map. Start from [`Settings::default`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The encoding whose size is judged.
    pub encoding: Encoding,
    /// The legacy code page, for a map that is neither Korean nor Western.
    pub codepage: Option<Codepage>,
    /// The table that the map is meant to have.
    pub target: Target,
    /// The language of findings.
    pub lang: Lang,
    pub(crate) budget: Option<usize>,
    pub(crate) max_strings: Option<usize>,
    pub(crate) warn_at: Option<usize>,
    pub(crate) levels: BTreeMap<&'static str, Level>,
    pub(crate) accepted: Vec<Acceptance>,
}

/// The table that a map is meant to have.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    clap::ValueEnum,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// The text must fit STR.
    #[default]
    Str,
    /// STRx is intended, so passing STR's limit is only a note.
    Remastered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
    Off,
}

impl Level {
    pub fn severity(self) -> Option<Severity> {
        match self {
            Self::Error => Some(Severity::Error),
            Self::Warning => Some(Severity::Warning),
            Self::Note => Some(Severity::Note),
            Self::Off => None,
        }
    }
}

/// A finding that the maker has seen and keeps: all of it, or its part about some strings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Acceptance {
    pub rule: &'static str,
    pub string: Option<u32>,
    /// Part of the text, as reports show it. Unlike a number, it outlives an editor's save.
    pub text: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fullness {
    Fits,
    Near,
    Over,
}

impl Settings {
    pub(crate) fn fullness(&self, used: usize) -> Fullness {
        match used {
            _ if used > STR_LIMIT => Fullness::Over,
            _ if used >= self.threshold() => Fullness::Near,
            _ => Fullness::Fits,
        }
    }

    /// The least size that counts as near the limit.
    pub(crate) fn threshold(&self) -> usize {
        let default = || Rule::named("near-limit")?.defaults().warn_at;
        (STR_LIMIT * self.warn_at.or_else(default).unwrap_or(100)).div_ceil(100)
    }

    /// `string` is an id and its text, or `None` for the finding as a whole.
    pub(crate) fn accepts(&self, rule: &Rule, string: Option<(u32, &str)>) -> bool {
        self.accepted.iter().filter(|accepted| accepted.rule == rule.id).any(|accepted| {
            let has_id = |wanted| string.is_some_and(|(id, _)| id == wanted);
            let has_text = |part: &str| {
                string.is_some_and(|(_, text)| {
                    text.contains(part) || text.contains(&escape::unescape(part))
                })
            };
            accepted.string.is_none_or(has_id) && accepted.text.as_deref().is_none_or(has_text)
        })
    }
}
