//! Settings say how a map is read and what it is judged against.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Rule, Severity};
use crate::budget::Size;
use crate::chk::{STR_LIMIT, StringId};
use crate::document::Origin;
use crate::lang::Lang;
use crate::text::{Codepage, Encoding, notation};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub encoding: Encoding,
    pub codepage: Option<Codepage>,
    pub target: Target,
    /// A flag, the configuration or a recipe has named the target, so no other is advised.
    pub is_target_chosen: bool,
    pub lang: Lang,
    pub budget: Option<usize>,
    pub max_strings: Option<usize>,
    pub warn_at: Option<usize>,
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

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Fullness {
    Fits,
    Near,
    Over,
    /// The table is over the limit, and the target allows STRx.
    Strx,
    /// The map has releases, and its own size does not matter.
    Source,
    Unlimited,
}

impl Fullness {
    pub fn room(self, size: Size, lang: Lang) -> String {
        let (over, syllables) = (lang.bytes(size.over()), lang.syllables(size.syllables_left()));
        match self {
            Self::Fits | Self::Near => tr!(lang, "{syllables} left", "{syllables} 남음"),
            Self::Over => tr!(lang, "{over} over", "{over} 초과"),
            Self::Strx => tr!(lang, "takes STRx, as intended", "의도한 대로 STRx 사용"),
            Self::Source => tr!(lang, "the source", "원본"),
            Self::Unlimited => tr!(lang, "no limit", "용량 제한 없음"),
        }
    }
}

impl Settings {
    /// Drops the settings that mean nothing for this kind of input.
    pub fn suited_to(&self, origin: &Origin) -> Self {
        Self {
            target: if origin.kind.allows_strx() { self.target } else { Target::Str },
            max_strings: self.max_strings.filter(|_| !origin.kind.has_fixed_ids()),
            ..self.clone()
        }
    }

    /// Gives `None` if the rule is off, or is accepted as a whole.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        if self.accepts(rule, None) {
            return None;
        }
        self.levels.get(&rule).copied().unwrap_or_else(|| rule.defaults().level).severity()
    }

    pub fn fullness(&self, size: Size, origin: &Origin) -> Fullness {
        match size.used {
            _ if !origin.has_limit() => Fullness::Unlimited,
            _ if !size.fits() && self.target == Target::Remastered && origin.damage().is_none() => {
                Fullness::Strx
            }
            _ if !size.fits() => Fullness::Over,
            used if used >= self.threshold(size.limit) => Fullness::Near,
            _ => Fullness::Fits,
        }
    }

    pub fn limit(&self, origin: &Origin) -> Option<usize> {
        self.budget
            .or((self.target != Target::Remastered && origin.has_limit()).then_some(STR_LIMIT))
    }

    /// Gives the least size that counts as near this limit.
    pub fn threshold(&self, limit: usize) -> usize {
        let default = || Rule::NearLimit.defaults().warn_at;
        (limit * self.warn_at.or_else(default).unwrap_or(100)).div_ceil(100)
    }

    /// `string` is an id and its text, or `None` for the finding as a whole.
    pub fn accepts(&self, rule: Rule, string: Option<(StringId, &str)>) -> bool {
        self.accepted.iter().filter(|accepted| accepted.rule == rule).any(|accepted| {
            let has_id = |wanted| string.is_some_and(|(id, _)| id == wanted);
            let has_text = |part: &str| {
                string.is_some_and(|(_, text)| {
                    text.contains(part) || text.contains(&notation::unescape(part))
                })
            };
            accepted.string.is_none_or(has_id) && accepted.text.as_deref().is_none_or(has_text)
        })
    }
}
