//! What a rule reports, as data. Words and commands are made of it when it is shown.

use std::ops::Range;

use super::level::Severity;
use super::remedy::Advice;
use super::rule::Rule;
use crate::budget::{RemasteredOnly, SimilarGroup, Size};
use crate::chk::{Incomplete, StringId, TableKind, Version};
use crate::document::{Damage, Entry};
use crate::lang::Amount;
use crate::text::Encoding;

/// A finding, with the rule that gave it and the severity that the settings give it.
pub struct Diagnostic {
    pub rule: Rule,
    pub severity: Severity,
    pub finding: Finding,
    /// Most help sends the maker to the editor, whose save would make this worse.
    pub mend_first: Option<Damage>,
}

/// A rule gives one for a map, however many strings it concerns.
pub struct Finding {
    pub message: Message,
    /// The one to look at first comes first.
    pub marks: Vec<Mark>,
    /// What to do, beyond what always helps against this message.
    pub remedy: Vec<Advice>,
}

impl Finding {
    pub fn new(message: Message) -> Self {
        Self { message, marks: Vec::new(), remedy: Vec::new() }
    }

    /// `None` if no string is marked.
    pub fn about(marks: Vec<Mark>, message: Message) -> Option<Self> {
        (!marks.is_empty()).then(|| Self { marks, ..Self::new(message) })
    }
}

pub enum Message {
    Incomplete(Incomplete),
    Wrapped,
    Overflow {
        over: usize,
        encoding: Encoding,
        unreachable: usize,
    },
    StatTxtOverflow(Size),
    NearLimit {
        near: Option<Size>,
        budget: Option<Excess>,
        strings: Option<Excess>,
    },
    Utf8Overflow(Amount),
    BrokenText,
    AmbiguousEncoding,
    DecomposedHangul {
        wasted: usize,
    },
    NotInCp949,
    Dangling,
    ForeignCodepage,
    StrxVersion(Version),
    MixedEncoding {
        cp949: usize,
        utf8: usize,
        usual: Encoding,
    },
    /// `still` is what keeps the map from 1.16.1 even as STR.
    NeedlessStrx {
        spare: usize,
        encoding: Encoding,
        still: Vec<RemasteredOnly>,
    },
    Compiled {
        table: TableKind,
        text: usize,
        code: usize,
    },
    Similar(Vec<SimilarGroup>),
    Unused {
        saves: usize,
    },
    Duplicates {
        saves: usize,
    },
    EditorOnly {
        saves: usize,
    },
}

/// More than the configuration allows.
#[derive(Clone, Copy)]
pub struct Excess {
    pub amount: usize,
    pub allowed: usize,
}

impl Message {
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Incomplete(_) | Self::Wrapped)
    }

    /// Such findings share one way out, which a report gives once.
    pub fn is_about_size(&self) -> bool {
        self.is_damage()
            || matches!(
                self,
                Self::Overflow { .. } | Self::StatTxtOverflow(_) | Self::NearLimit { .. }
            )
    }

    /// Such a finding is a step of the savings plan.
    pub fn is_saving(&self) -> bool {
        matches!(self, Self::Unused { .. } | Self::Duplicates { .. } | Self::EditorOnly { .. })
    }

    /// Such a finding is only a note where STRx is intended.
    pub fn is_about_str_limit(&self) -> bool {
        matches!(
            self,
            Self::Overflow { .. }
                | Self::Utf8Overflow(_)
                | Self::NearLimit { budget: None, strings: None, .. }
        )
    }
}

/// A string that a finding concerns.
pub struct Mark {
    pub id: StringId,
    /// Bytes of its decoded text. It is empty at the NUL, and for an id without text.
    pub range: Range<usize>,
    pub detail: Option<Detail>,
}

impl Mark {
    pub fn whole(entry: &Entry) -> Self {
        Self { id: entry.id, range: 0..entry.as_str().len(), detail: None }
    }

    pub fn at(entry: &Entry, range: Range<usize>, detail: Detail) -> Self {
        Self { id: entry.id, range, detail: Some(detail) }
    }

    pub fn without_text(id: StringId) -> Self {
        Self { id, range: 0..0, detail: None }
    }
}

/// What is wrong at a mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    LimitFallsHere,
    StartsPastLimit,
    OnlyNulIsOver,
    Cut,
    LostCharacter,
    LooseJamo,
    NotInCp949(char),
    TwoReadings,
}
