//! Settings say how a map is read and what it is judged against.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Fullness, Rule, Severity};
use crate::budget::Size;
use crate::chk::{STR_LIMIT, StringId};
use crate::document::Origin;
use crate::lang::Lang;
use crate::text::{Codepage, Encoding, notation};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The size is judged in this encoding. Nothing is converted to it.
    pub encoding: Encoding,
    pub codepage: Option<Codepage>,
    pub target: Target,
    /// A flag, the configuration or a recipe has named the target, so no other is advised.
    pub is_target_chosen: bool,
    pub lang: Lang,
    /// `near-limit` fires past so many bytes.
    pub budget: Option<usize>,
    /// `near-limit` fires past so many strings.
    pub max_strings: Option<usize>,
    /// `near-limit` fires from this percentage of the limit on.
    pub warn_at: Option<usize>,
    /// These rules do not have their default levels.
    pub levels: BTreeMap<Rule, Level>,
    pub accepted: Vec<Acceptance>,
    /// The report says which games can open the map, so even a healthy map's terrain is read.
    pub tells_who_can_play: bool,
    /// The map is a release's output.
    pub is_output: bool,
}

/// The games that a map is meant for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    Serialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// The text must fit STR.
    #[default]
    Str,
    /// 1.16.1 must open the map and show its text.
    Classic,
    /// STRx is intended, so passing STR's limit is only a note.
    Remastered,
}

impl Target {
    /// Whether the target's games show text in this encoding. Only here is it decided that
    /// `classic` excludes UTF-8.
    pub fn allows(self, encoding: Encoding) -> bool {
        !(self == Self::Classic && encoding == Encoding::Utf8)
    }

    /// Gives the encoding that a copy for this target converts Korean text to, unasked.
    pub fn korean_encoding(self) -> Option<Encoding> {
        match self {
            Self::Classic => Some(Encoding::Cp949),
            Self::Str | Self::Remastered => None,
        }
    }
}

/// What the configuration makes of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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

/// The maker has seen a finding and keeps it: all of it, or its part about some strings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Acceptance {
    pub rule: Rule,
    pub string: Option<StringId>,
    /// A part of the text, as reports show it. Unlike a number, it outlives an editor's save.
    pub text: Option<String>,
}

impl Acceptance {
    fn covers(&self, id: StringId, text: &str) -> bool {
        if self.string.is_some_and(|wanted| wanted != id) {
            return false;
        }
        match &self.text {
            Some(part) => text.contains(part) || text.contains(&notation::unescape(part)),
            None => true,
        }
    }
}

impl Settings {
    /// Drops the settings that mean nothing for this kind of input.
    pub fn suited_to(&self, origin: &Origin) -> Self {
        let mut settings = self.clone();
        if !origin.kind.allows_strx() {
            settings.target = Target::Str;
        }
        if origin.kind.has_fixed_ids() {
            settings.max_strings = None;
        }
        settings
    }

    /// Gives `None` if the rule is off, or is accepted as a whole.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        if self.accepts_finding(rule) {
            return None;
        }
        match self.levels.get(&rule) {
            Some(level) => level.severity(),
            None => rule.defaults().level.severity(),
        }
    }

    pub fn fullness(&self, size: Size, origin: &Origin) -> Fullness {
        if !origin.has_limit() {
            return Fullness::Unlimited;
        }
        if !size.fits() {
            let is_intended = self.target == Target::Remastered && origin.damage().is_none();
            return if is_intended { Fullness::Strx } else { Fullness::Over };
        }
        if size.used >= self.threshold(size.limit) { Fullness::Near } else { Fullness::Fits }
    }

    /// Gives the most bytes that a map may have, if anything limits it.
    pub fn limit(&self, origin: &Origin) -> Option<usize> {
        if self.budget.is_some() {
            return self.budget;
        }
        if self.target == Target::Remastered || !origin.has_limit() {
            return None;
        }
        Some(STR_LIMIT)
    }

    /// Gives the least size that counts as near this limit.
    pub fn threshold(&self, limit: usize) -> usize {
        let percent = match self.warn_at {
            Some(percent) => percent,
            None => Rule::NearLimit.defaults().warn_at.unwrap_or(100),
        };
        (limit * percent).div_ceil(100)
    }

    /// Whether the maker has accepted all that this rule finds.
    pub(super) fn accepts_finding(&self, rule: Rule) -> bool {
        self.accepted.iter().any(|it| it.rule == rule && it.string.is_none() && it.text.is_none())
    }

    /// Whether the maker has accepted what this rule finds in one string.
    pub(super) fn accepts_string(&self, rule: Rule, id: StringId, text: &str) -> bool {
        self.accepted.iter().any(|it| it.rule == rule && it.covers(id, text))
    }
}
