//! The file patterns of `exclude`, `include` and `files`, which every front end matches here.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use unicode_normalization::UnicodeNormalization;

/// Patterns are written as in `.gitignore`. They ignore letter case, as Windows does, and whether
/// Hangul is decomposed, as macOS writes it.
#[derive(Default)]
pub struct Patterns {
    lines: Vec<String>,
    /// A key that is left out has no matcher, since even an empty one takes time to build.
    matcher: Option<Gitignore>,
}

impl Patterns {
    /// Gives `None` if a line is no pattern.
    pub fn new(lines: Vec<String>) -> Option<Self> {
        let mut builder = GitignoreBuilder::new("");
        builder.case_insensitive(true).ok()?;
        for line in &lines {
            // In double quotes, TOML reads the `\t` of `maps\test` as a tab.
            if line.contains(char::is_control) {
                return None;
            }
            builder.add_line(None, &as_in_gitignore(line)).ok()?;
        }
        let matcher = builder.build().ok()?;
        Some(Self { lines, matcher: Some(matcher) })
    }

    /// The path counts from the folder of `strlint.toml`.
    pub fn matches(&self, file: &Path) -> bool {
        let Some(matcher) = &self.matcher else { return false };
        // The matcher panics on such a path.
        if file.has_root() {
            return false;
        }
        let composed: String = file.to_string_lossy().nfc().collect();
        matcher.matched_path_or_any_parents(composed, false).is_ignore()
    }

    /// Lists the lines that match none of these files, apart from the exceptions.
    pub fn unmatched_lines(&self, files: &[impl AsRef<Path>]) -> Vec<&str> {
        let mut unmatched = Vec::new();
        for line in &self.lines {
            if line.starts_with('!') {
                continue;
            }
            let alone = Self::new(vec![line.clone()]).unwrap_or_default();
            if !files.iter().any(|file| alone.matches(file.as_ref())) {
                unmatched.push(line.as_str());
            }
        }
        unmatched
    }

    /// Lists the lines that ask which folder a file is in.
    pub fn lines_with_folder(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str).filter(|line| has_folder(line))
    }
}

/// Windows users write `maps\old` and `.\maps`, so a backslash escapes nothing, and a bracket is
/// written `[[]`.
fn as_in_gitignore(line: &str) -> String {
    let pattern: String = line.replace('\\', "/").nfc().collect();
    match pattern.strip_prefix("./") {
        Some(rest) => format!("/{rest}"),
        None => pattern,
    }
}

fn has_folder(line: &str) -> bool {
    let pattern = as_in_gitignore(line.trim_start_matches('!'));
    pattern.trim_start_matches('/').trim_start_matches("**/").contains('/')
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator};

    use super::*;

    /// The JSON Schema describes patterns as the list of their lines.
    impl JsonSchema for Patterns {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> Cow<'static, str> {
            "Patterns".into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            Vec::<String>::json_schema(generator)
        }
    }

    #[test]
    fn a_path_with_a_root_matches_nothing() {
        let patterns = Patterns::new(vec!["*.scx".to_owned()]).unwrap();
        assert!(patterns.matches(Path::new("maps/a.scx")));
        assert!(!patterns.matches(Path::new("/maps/a.scx")));
    }
}
