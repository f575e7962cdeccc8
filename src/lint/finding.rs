//! What a rule reports. It names strings by id; a renderer turns those into places and excerpts.

use super::rule::Rule;
use crate::lang::Lang;

/// The gravest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn id(self) -> &'static str {
        self.name(Lang::En)
    }

    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::Error => lang.pick("error", "오류"),
            Self::Warning => lang.pick("warning", "경고"),
            Self::Note => lang.pick("note", "참고"),
        }
    }
}

/// A finding, with the rule that gave it and the severity that the settings give it.
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub finding: Finding,
}

/// A rule gives one for a map, however many strings it concerns. Its words are safe to print.
#[derive(Default)]
pub struct Finding {
    pub message: String,
    pub help: String,
    /// Kept apart from the help, so that it is never wrapped.
    pub command: Option<String>,
    /// The one to look at first comes first.
    pub items: Vec<Item>,
    /// Points into the first item's text.
    pub caret: Option<Caret>,
    /// Such a finding is only a note where STRx is intended.
    pub is_about_str_limit: bool,
}

pub struct Item {
    pub id: u32,
    /// What to show in place of the start of the text.
    pub note: Option<String>,
}

impl From<u32> for Item {
    fn from(id: u32) -> Self {
        Self { id, note: None }
    }
}

pub struct Caret {
    /// A byte position in the decoded text, which may be its end.
    pub at: usize,
    pub label: String,
}
