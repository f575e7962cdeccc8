//! What a configuration means for one map.

use serde::de::DeserializeOwned;

use super::file::{Config, Options};
use super::mistakes;
use crate::config::ConfigMistake;
use crate::error::Result;
use crate::limits::Limit;
use crate::lint::Settings;
use crate::text;

impl<Patterns: DeserializeOwned + Default> Config<Patterns> {
    pub fn parse(file: &[u8]) -> Result<Self> {
        Limit::Config.check(file.len())?;
        let text = text::decode_file(file).ok_or(ConfigMistake::NotText)?;
        Ok(toml::from_str(&text).map_err(|error| mistakes::sort(&error, &text))?)
    }

    pub fn settings(&self, is_map: impl Fn(&Patterns) -> bool) -> Settings {
        let mut settings = Settings::default();
        apply(&self.options(), &mut settings);
        for overriding in self.overrides.iter().filter(|overriding| is_map(&overriding.files)) {
            apply(&overriding.options(), &mut settings);
        }
        let accepted = self.accept.iter().filter(|it| it.files.as_ref().is_none_or(&is_map));
        settings.accepted = accepted.map(|accept| accept.acceptance.clone()).collect();
        settings
    }
}

fn apply(options: &Options, settings: &mut Settings) {
    settings.target = options.target.unwrap_or(settings.target);
    settings.encoding = options.encoding.unwrap_or(settings.encoding);
    settings.codepage = options.codepage.map(|label| label.0.clone()).or(settings.codepage.take());
    settings.budget = options.budget.map(|bytes| bytes.0).or(settings.budget);
    settings.max_strings = options.max_strings.map(|count| count.0).or(settings.max_strings);
    settings.warn_at = options.warn_at.map(|percent| percent.0).or(settings.warn_at);
    settings.levels.extend(options.rules.iter().map(|(rule, &level)| (rule.0, level)));
}
