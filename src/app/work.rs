//! All that a maker has done to one map. The page stores it, so old forms must keep reading.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::config::{self, Config};
use crate::edits::ConflictReason;
use crate::error::Result;
use crate::lang::Lang;
use crate::lint::{Settings, Target};
use crate::text::Encoding;

/// By string id, as typed in a text box.
pub type Typed = BTreeMap<u32, String>;

#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Work {
    pub edits: Typed,
    /// The ids of the ticked steps.
    pub steps: Vec<String>,
    pub encoding: Encoding,
    pub codepage: Option<String>,
    pub target: Target,
    pub conflicts: Vec<Unsettled>,
    /// The text of a `strlint.toml`.
    pub config: Option<String>,
    /// The edits that each file held when it was last imported, by its name.
    pub imported: BTreeMap<String, Typed>,
}

/// An edit that has no certain string in this save. It counts for nothing until it is settled.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unsettled {
    pub reason: ConflictReason,
    /// The text that it was made for.
    pub then: Option<String>,
    pub likeliest: Option<u32>,
    pub yours: String,
}

impl Work {
    /// What has a menu overrules the configuration. The encoding is a step of the copy.
    pub fn settings(&self, map_name: &str, lang: Lang) -> Result<Settings> {
        let codepage = self.codepage.as_deref().map(str::parse).transpose()?;
        let (target, encoding) = (self.target, Encoding::Stored);
        Ok(Settings { lang, target, encoding, codepage, ..self.configured(map_name)? })
    }

    /// Takes up a `strlint.toml`, and sets the menus as it says.
    pub fn with_config(&self, file: &[u8], map_name: &str) -> Result<Self> {
        Config::<Vec<String>>::parse(file)?;
        let work = Self { config: crate::text::decode_file(file).map(Into::into), ..self.clone() };
        let Settings { target, encoding, codepage, .. } = work.configured(map_name)?;
        let codepage = codepage.map(|it| it.label).or(work.codepage.clone());
        Ok(Self { target, encoding, codepage, ..work })
    }

    fn configured(&self, map_name: &str) -> Result<Settings> {
        let Some(text) = &self.config else { return Ok(Settings::default()) };
        let config = Config::<Vec<String>>::parse(text.as_bytes())?;
        Ok(config.settings(|patterns| has_name(patterns, map_name)))
    }
}

/// A browser does not tell a file's folder, so a pattern that names one matches nothing.
fn has_name(patterns: &[String], name: &str) -> bool {
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let name: String = name.nfc().collect();
    let deciding = patterns.iter().rfind(|line| {
        let pattern = config::pattern(line.trim_start_matches('!'));
        glob::Pattern::new(pattern.trim_start_matches('/'))
            .is_ok_and(|it| it.matches_with(&name, options))
    });
    deciding.is_some_and(|line| !line.starts_with('!'))
}
