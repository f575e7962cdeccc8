//! A rule reports a finding. That names strings, and each front end finds their places.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use strum::IntoStaticStr;

use super::{Order, ReleaseIndex, Rule};
use crate::budget::{SimilarGroup, Step};
use crate::chk::{STR_LIMIT, StringId, Use};
use crate::document::{Document, Entry, whereabouts};
use crate::lang::{Lang, sentences};
use crate::text::Unconverted;

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", const_into_str)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::Error => lang.pick("error", "오류"),
            Self::Warning => lang.pick("warning", "경고"),
            Self::Note => lang.pick("note", "참고"),
        }
    }
}

/// A diagnostic adds to a finding its rule, and the severity that the settings give it.
#[derive(Clone)]
pub struct Diagnostic {
    pub rule: Rule,
    pub severity: Severity,
    pub finding: Finding,
    /// The release that the finding is about, if it is not about the map itself.
    pub release: Option<Arc<Order>>,
}

impl Diagnostic {
    /// Whether the source has to get STRx, and is not merely offered that.
    pub fn requires_lift(&self) -> bool {
        match self.finding.remedy {
            Remedy::Lift => true,
            Remedy::MayLift => self.severity == Severity::Error,
            _ => false,
        }
    }

    /// Gives the steps of the release that would end the finding, if the finding fails the map.
    pub fn required_steps(&self) -> Option<&[Step]> {
        match &self.finding.remedy {
            Remedy::Release(steps) if self.severity == Severity::Error => Some(steps),
            _ => None,
        }
    }
}

/// A rule gives one finding for a map, however many strings it concerns.
#[derive(Clone, Default)]
pub struct Finding {
    /// This sentence opens the message. It stands apart because a report's first line has the same
    /// figure, and that report leaves it out.
    pub figure: String,
    pub message: String,
    /// The mark that matters most comes first.
    pub marks: Vec<Mark>,
    /// What to do in the map editor, or with a flag.
    pub help: String,
    /// Takes the place of `help` where a maker can type a string's text: in the app, and in an
    /// exported text.
    pub help_in_text: Option<String>,
    /// Takes the place of both in the app, which has controls and no flags.
    pub help_in_app: Option<String>,
    pub remedy: Remedy,
    /// Reports list these groups of strings in place of the marks.
    pub groups: Vec<SimilarGroup>,
    /// The finding is a note, whatever level the rule has.
    pub is_only_a_note: bool,
    /// Leaves a note out of the terminal's short report, since it asks nothing of the maker.
    pub is_minor: bool,
}

/// Says what kind of step would end a finding. The step itself depends on the whole project, and so
/// is worked out by a later stage.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Remedy {
    /// The help says all that there is to do.
    #[default]
    None,
    /// The map is damaged.
    Mend,
    /// The table must come down to this size.
    Shrink(Goal),
    /// The source is in danger, and must get STRx before its editor saves it with more text.
    Lift,
    /// The maker may give the source STRx.
    MayLift,
    /// The map must become one that 1.16.1 can open and show.
    SuitClassic,
    /// This release cannot be made.
    Unblock(ReleaseIndex),
    /// The text of this release must be brought up to date.
    UpdateText(ReleaseIndex),
    /// Any copy that takes these steps is rid of the finding.
    Steps(Vec<Step>),
    /// The maker may want a release with STR that takes these steps.
    Release(Vec<Step>),
    /// The maker may go on with a copy that takes these steps, in place of the source.
    NewSource(Vec<Step>),
}

/// A size to come down to, with what that reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A `stat_txt` must stay below STR's limit, to fit the game's buffer.
    Limit(usize),
    /// This is the largest size of which `near-limit` does not warn.
    Threshold(usize),
    /// This is the `budget` of the configuration.
    Budget(usize),
}

impl Goal {
    pub const STR: Self = Self::Limit(STR_LIMIT);

    pub fn bytes(self) -> usize {
        let (Self::Limit(bytes) | Self::Threshold(bytes) | Self::Budget(bytes)) = self;
        bytes
    }
}

impl Finding {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), ..Self::default() }
    }

    /// Gives `None` if nothing is marked. `message` is handed a count such as "3 strings".
    pub fn about(
        marks: Vec<Mark>,
        lang: Lang,
        message: impl FnOnce(Lang, String) -> String,
        help: impl Into<String>,
    ) -> Option<Self> {
        let count = marks.chunk_by(|a, b| a.id == b.id).count();
        if count == 0 {
            return None;
        }
        Some(Self { marks, ..Self::new(message(lang, lang.strings(count)), help) })
    }

    pub fn whole_message(&self) -> String {
        sentences([&self.figure, &self.message])
    }

    pub fn string_ids(&self) -> Vec<u32> {
        self.marks.chunk_by(|a, b| a.id == b.id).map(|marks| marks[0].id.0).collect()
    }
}

/// A mark is a place in a string that a finding concerns. Marks in one string stand together.
#[derive(Clone)]
pub struct Mark {
    pub id: StringId,
    /// The finding concerns this one of the string's uses, and not all of them.
    pub usage: Option<Use>,
    /// The range counts bytes of the decoded text. It is empty at the NUL, and for an id without
    /// text.
    pub range: Range<usize>,
    /// The terminal puts these few words under a caret.
    pub label: Option<&'static str>,
    /// A note says more than the string's text does, and is shown in its place.
    pub note: Option<String>,
    pub fixes: Vec<QuickFix>,
}

/// A text for a range of a string, which code editors offer as a quick fix.
#[derive(Clone)]
pub struct QuickFix {
    pub title: String,
    pub range: Range<usize>,
    pub text: String,
    /// The text surely belongs there, so an editor may write it unasked.
    pub is_certain: bool,
}

impl Mark {
    pub fn at(id: StringId, range: Range<usize>) -> Self {
        Self { id, usage: None, range, label: None, note: None, fixes: Vec::new() }
    }

    pub fn whole(entry: &Entry) -> Self {
        Self::at(entry.id, 0..entry.as_str().len())
    }

    /// Marks where the text first has this character.
    pub fn character(entry: &Entry, character: char) -> Option<Self> {
        let at = entry.as_str().find(character)?;
        Some(Self::at(entry.id, at..at + character.len_utf8()))
    }

    /// Marks the character that keeps the text from being converted, or else the whole text.
    pub fn unconverted(entry: &Entry, why: Unconverted) -> Self {
        if let Some(missing) = why.missing()
            && let Some(mark) = Self::character(entry, missing)
        {
            return mark;
        }
        Self::whole(entry)
    }

    /// Says where a maker finds it in the editor.
    pub fn place(&self, document: &Document, lang: Lang) -> String {
        match &self.usage {
            Some(usage) => whereabouts::of_string_at(document, self.id, usage, lang),
            None => whereabouts::of_string(document, self.id, lang),
        }
    }

    pub fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub fn note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    /// Gives the mark its one certain fix.
    pub fn fix(
        self,
        title: impl Into<String>,
        range: Range<usize>,
        text: impl Into<String>,
    ) -> Self {
        let fix = QuickFix { title: title.into(), range, text: text.into(), is_certain: true };
        Self { fixes: vec![fix], ..self }
    }
}
