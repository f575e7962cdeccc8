//! A use is a place in a map that refers to a string. Outside triggers, uses lie at fixed
//! positions.

use std::collections::HashSet;
use std::fmt;
use std::ops::{Range, RangeInclusive};

use strum::IntoStaticStr;

use super::eud::Hazard;
use super::record::Action;
use super::sections::{Name, Section, Sections};
use super::{List, Version};
use crate::bytes::{ByteSource, u16_at, u32_at};
use crate::error::Result;
use crate::lang::Lang;
use crate::limits::Limit;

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
    /// An entry of a `stat_txt` that has a hotkey.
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
    pub list: List,
    pub index: Index,
}

#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The string's id in the file, even after a merge.
    pub id: StringId,
    pub kind: UseKind,
    pub index: Index,
    pub action: Option<Action>,
    /// The game never reads editor-only text, or that of a disabled action, of a trigger without
    /// owners, or of a unit that uses its defaults.
    pub in_game: bool,
    pub field_at: usize,
    pub field_bytes: u8,
}

impl Use {
    pub fn is_shown(&self) -> bool {
        self.in_game && !UseKinds::FILE_NAMES.contains(self.kind)
    }

    /// Whether it is the sound of an action that can run.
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

#[derive(Default)]
pub struct References {
    pub uses: Vec<Use>,
    /// Something may still read these ids, though it is no use. They are left exactly as they are.
    pub pinned: HashSet<StringId>,
    /// The Comments that stand behind the end of an action list. In a protected map they are junk.
    pub leftover_comments: Vec<Use>,
    /// A section that has a wrong size, and so may hide uses.
    pub unreadable: Option<Name>,
    pub has_repeated_section: bool,
    pub has_eud_triggers: bool,
    /// What would keep EUD triggers from being harmless, if the map has any.
    pub hazard: Option<Hazard>,
}

impl References {
    pub fn add(&mut self, usage: Use) -> Result<()> {
        self.uses.extend(Some(usage).filter(|usage| usage.id != StringId::NONE));
        self.check_count()
    }

    pub fn add_leftover_comment(&mut self, usage: Use) -> Result<()> {
        self.leftover_comments.extend(Some(usage).filter(|usage| usage.id != StringId::NONE));
        self.check_count()
    }

    fn check_count(&self) -> Result<()> {
        Ok(Limit::Uses.check(self.uses.len() + self.leftover_comments.len())?)
    }

    pub fn sort(&mut self) {
        self.uses.sort_unstable_by_key(|usage| (usage.id, usage.claim_order()));
    }

    /// The uses must be sorted.
    pub fn has(&self, id: StringId) -> bool {
        self.uses.binary_search_by_key(&id, |usage| usage.id).is_ok()
    }

    pub fn pin(&mut self, id: StringId) {
        // A larger id is junk, and would let the set grow with the map.
        if (1..=u32::from(u16::MAX)).contains(&id.0) {
            self.pinned.insert(id);
        }
    }
}

/// A section holds an array of ids.
struct Fields {
    section: &'static Name,
    valid_len: RangeInclusive<usize>,
    kind: UseKind,
    first: usize,
    stride: usize,
    count: usize,
    bytes: u8,
}

/// The game never loads these two, so no size is wrong.
const ANY_LEN: RangeInclusive<usize> = 0..=usize::MAX;

#[rustfmt::skip]
const FIELDS: [Fields; 8] = [
    Fields { section: b"SPRP", valid_len: 4..=4,       kind: UseKind::MapTitle,       first: 0,    stride: 2,  count: 1,   bytes: 2 },
    Fields { section: b"SPRP", valid_len: 4..=4,       kind: UseKind::MapDescription, first: 2,    stride: 2,  count: 1,   bytes: 2 },
    Fields { section: b"FORC", valid_len: 0..=20,      kind: UseKind::ForceName,      first: 8,    stride: 2,  count: 4,   bytes: 2 },
    Fields { section: b"UNIS", valid_len: 4048..=4048, kind: UseKind::UnitName,       first: 3192, stride: 2,  count: 228, bytes: 2 },
    Fields { section: b"UNIx", valid_len: 4168..=4168, kind: UseKind::UnitName,       first: 3192, stride: 2,  count: 228, bytes: 2 },
    Fields { section: b"MRGN", valid_len: 0..=5100,    kind: UseKind::LocationName,   first: 16,   stride: 20, count: 255, bytes: 2 },
    Fields { section: b"SWNM", valid_len: ANY_LEN,     kind: UseKind::SwitchName,     first: 0,    stride: 4,  count: 256, bytes: 4 },
    Fields { section: b"WAV ", valid_len: ANY_LEN,     kind: UseKind::SoundPath,      first: 0,    stride: 4,  count: 512, bytes: 4 },
];

pub fn read(
    source: &mut dyn ByteSource,
    sections: &Sections,
    version: Option<Version>,
    references: &mut References,
) -> Result<()> {
    for fields in &FIELDS {
        let copies = || sections.named(fields.section);
        let is_valid =
            |copy: &&Section| copy.is_whole() && fields.valid_len.contains(&copy.body.len());
        references.has_repeated_section |= copies().count() > 1;
        if !copies().all(|copy| is_valid(&copy)) {
            references.unreadable = Some(*fields.section);
        }
        if let Some(copy) = copies().rfind(is_valid).or_else(|| copies().next_back()) {
            fields.read(source, copy, version, references)?;
        }
    }
    Ok(())
}

impl Fields {
    fn read(
        &self,
        source: &mut dyn ByteSource,
        copy: &Section,
        version: Option<Version>,
        references: &mut References,
    ) -> Result<()> {
        let len = copy.body.len().min(self.first + self.stride * self.count);
        let body = source.read(copy.body.start..copy.body.start + len)?;
        let loaded = match self.section {
            b"UNIS" => version.is_none_or(|version| version < Version::BROOD_WAR),
            b"WAV " => false,
            _ => !UseKinds::EDITOR_ONLY.contains(self.kind),
        };
        for index in 0..self.count {
            let at = self.first + self.stride * index;
            let id =
                if self.bytes == 2 { u16_at(&body, at).map(u32::from) } else { u32_at(&body, at) };
            let Some(id) = id else { break };
            let uses_defaults = self.kind == UseKind::UnitName && body[index] != 0;
            references.add(Use {
                id: StringId(id),
                kind: self.kind,
                index: Index(index as u32),
                action: None,
                in_game: loaded && !uses_defaults,
                field_at: copy.body.start + at,
                field_bytes: self.bytes,
            })?;
        }
        Ok(())
    }
}
