//! File patterns, written as in `.gitignore`. Letter case is ignored, as Windows ignores it,
//! and so is whether Hangul is decomposed, as macOS writes it.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use strlint::config::BAD_PATTERN;
use unicode_normalization::UnicodeNormalization;

#[derive(Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Patterns(Option<Gitignore>);

impl TryFrom<Vec<String>> for Patterns {
    type Error = String;

    fn try_from(patterns: Vec<String>) -> Result<Self, String> {
        // In double quotes, TOML reads the `\t` of `maps\test` as a tab.
        if patterns.iter().any(|pattern| pattern.contains(char::is_control)) {
            return Err(BAD_PATTERN.to_owned());
        }
        let build = || {
            let mut builder = GitignoreBuilder::new("");
            builder.case_insensitive(true)?;
            for pattern in &patterns {
                // Windows users write `maps\old` and `.\maps`. `[[]` stands for a bracket.
                let pattern = pattern.replace('\\', "/").nfc().collect::<String>();
                builder.add_line(
                    None,
                    pattern
                        .strip_prefix('.')
                        .filter(|rest| rest.starts_with('/'))
                        .unwrap_or(&pattern),
                )?;
            }
            builder.build()
        };
        build().map(|matcher| Self(Some(matcher))).map_err(|_| BAD_PATTERN.to_owned())
    }
}

impl Patterns {
    pub fn matches(&self, relative: &Path) -> bool {
        self.0.as_ref().is_some_and(|matcher| {
            let composed: String = relative.to_string_lossy().nfc().collect();
            matcher.matched_path_or_any_parents(composed, false).is_ignore()
        })
    }
}
