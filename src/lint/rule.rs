//! A rule: its logic, and what its folder under `rules/` says about it.

use std::sync::LazyLock;

use serde::Deserialize;

use super::context::Context;
use super::finding::Finding;
use super::settings::Level;
use crate::lang::Lang;

pub struct Rule {
    pub id: &'static str,
    pub(super) check: fn(&Context) -> Option<Finding>,
    pub(super) defaults: LazyLock<Defaults>,
    pub(super) english: &'static str,
    pub(super) korean: &'static str,
}

/// `rule.toml`.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Defaults {
    pub level: Level,
    /// Whether each string is a fault of its own, which can be accepted alone.
    #[serde(default)]
    pub per_string: bool,
    pub warn_at: Option<usize>,
}

impl Defaults {
    pub(super) fn parse(toml: &str) -> Self {
        toml::from_str(toml).expect("the tests read every rule.toml")
    }
}

impl Rule {
    pub fn defaults(&self) -> &Defaults {
        &self.defaults
    }

    pub fn page(&self, lang: Lang) -> &'static str {
        lang.pick(self.english, self.korean)
    }

    /// The line under the page's title.
    pub fn summary(&self, lang: Lang) -> &'static str {
        self.page(lang).lines().nth(2).unwrap_or_default()
    }
}
