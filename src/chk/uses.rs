//! A use is a place in a map that refers to a string.

use std::fmt;
use std::ops::Range;

use strum::IntoStaticStr;

use super::record::{TriggerAction, TriggerList};
use crate::lang::Lang;

/// Strings are numbered from 1, and id 0 means no string.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Deserialize,
    serde::Serialize,
)]
pub struct StringId(pub u32);

impl StringId {
    pub const NONE: Self = Self(0);

    pub fn numbers(ids: &[Self]) -> Vec<u32> {
        ids.iter().map(|id| id.0).collect()
    }
}

impl fmt::Display for StringId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Forces, units, locations, switches, sounds and triggers are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index(pub u32);

impl Index {
    /// People count from 1.
    pub fn number(self) -> u32 {
        self.0 + 1
    }
}

/// Uses claim a string that they share in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum UseKind {
    MapTitle,
    MapDescription,
    ForceName,
    UnitName,
    SoundPath,
    TriggerText,
    BriefingText,
    NextScenario,
    /// Compiled code shows this Comment's text in the game.
    HeldText,
    LocationName,
    SwitchName,
    Comment,
    /// This entry of a `stat_txt` has a hotkey.
    ButtonText,
    /// Every other entry of a `.tbl` has this kind.
    TableText,
}

impl UseKind {
    #[rustfmt::skip]
    pub fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::MapTitle => lang.pick("map title", "맵 제목"),
            Self::MapDescription => lang.pick("map description", "맵 설명"),
            Self::ForceName => lang.pick("force names", "세력 이름"),
            Self::UnitName => lang.pick("unit names", "유닛 이름"),
            Self::SoundPath => lang.pick("sound paths", "사운드 경로"),
            Self::TriggerText => lang.pick("trigger text", "트리거 텍스트"),
            Self::BriefingText => lang.pick("briefing text", "브리핑 텍스트"),
            Self::NextScenario => lang.pick("next scenario names", "다음 시나리오 이름"),
            Self::HeldText => lang.pick("text that code keeps in Comments", "코드가 주석에 담아 둔 텍스트"),
            Self::LocationName => lang.pick("location names", "로케이션 이름"),
            Self::SwitchName => lang.pick("switch names", "스위치 이름"),
            Self::Comment => lang.pick("comments", "주석(Comment)"),
            Self::ButtonText => lang.pick("button text", "버튼 설명"),
            Self::TableText => lang.pick("other game text", "그 밖의 게임 문구"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UseKinds(u16);

impl UseKinds {
    pub const NAMES: Self = Self::of(UseKind::LocationName).with(Self::of(UseKind::SwitchName));
    pub const EDITOR_ONLY: Self = Self::NAMES.with(Self::of(UseKind::Comment));
    /// The game looks a file's name up by its bytes, and never shows it.
    pub const FILE_NAMES: Self = Self::of(UseKind::SoundPath).with(Self::of(UseKind::NextScenario));

    pub const fn of(kind: UseKind) -> Self {
        Self(1 << kind as u16)
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, kind: UseKind) -> bool {
        self.overlaps(Self::of(kind))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<UseKind> for UseKinds {
    fn from_iter<I: IntoIterator<Item = UseKind>>(kinds: I) -> Self {
        kinds.into_iter().map(Self::of).fold(Self::default(), Self::with)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TriggerId {
    pub list: TriggerList,
    pub index: Index,
}

#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// This is the id that the file has, even after a merge.
    pub id: StringId,
    pub kind: UseKind,
    pub index: Index,
    pub action: Option<TriggerAction>,
    /// The game never reads editor-only text, or that of a disabled action, of a trigger without
    /// owners, or of a unit that uses its defaults.
    pub in_game: bool,
    /// The id lies here in the scenario, and takes `field_bytes`.
    pub field_at: usize,
    pub field_bytes: u8,
}

impl Use {
    pub fn is_shown(&self) -> bool {
        self.in_game && !UseKinds::FILE_NAMES.contains(self.kind)
    }

    /// Says whether it is the sound of an action that can run.
    pub fn is_played(&self) -> bool {
        self.in_game && self.kind == UseKind::SoundPath && self.action.is_some()
    }

    pub fn field(&self) -> Range<usize> {
        self.field_at..self.field_at + usize::from(self.field_bytes)
    }

    /// Gives the trigger or briefing that it is an action of.
    pub fn trigger(&self) -> Option<TriggerId> {
        self.action.map(|action| TriggerId { list: action.list, index: self.index })
    }

    /// Among the uses of a string, the one that is charged for it comes first.
    pub fn claim_order(&self) -> impl Ord + use<> {
        (!self.in_game, self.kind, self.index, self.field_at)
    }
}
