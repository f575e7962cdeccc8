//! An anchor is what an exported row remembers of its string: its text, and what stands around
//! its uses. Files hold anchors, so their spelling and their hashes never change, and only grow.

mod index;
mod surroundings;

use std::fmt::{self, Write};

pub use index::Anchors;
use md5::{Digest, Md5};
pub use surroundings::{PartSets, Parts, Surroundings};

use crate::chk::{StringId, UseKind, UseKinds};

/// The hash of a text, or of a whole table.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Deserialize,
    serde::Serialize,
)]
pub struct Hash(u64);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Md5::digest(bytes)[..6].iter().fold(0, |hash, &byte| hash << 8 | u64::from(byte)))
    }

    pub fn parse(hex: &str) -> Option<Self> {
        u64::from_str_radix(hex, 16).ok().map(Self)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

/// The kinds of use that placing keeps apart. An anchor spells a kind by its position here.
pub const KINDS: [UseKind; 10] = [
    UseKind::TriggerText,
    UseKind::MapTitle,
    UseKind::MapDescription,
    UseKind::ForceName,
    UseKind::UnitName,
    UseKind::Comment,
    UseKind::LocationName,
    UseKind::SwitchName,
    UseKind::SoundPath,
    UseKind::NextScenario,
];

/// Gives one of [`KINDS`]. All text that triggers and briefings show is one kind.
pub fn kind_for_placing(kind: UseKind) -> UseKind {
    if KINDS.contains(&kind) { kind } else { UseKind::TriggerText }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// The string's id, which holds only in the table that was exported.
    pub id: StringId,
    pub table: Hash,
    pub text: Hash,
    /// How many strings in use had this text, of any kind and with this one included.
    pub twins: usize,
    /// A bit for each of [`DROPPABLE`], then [`OTHER_KIND`] and [`MORE_USES`].
    flags: u8,
    pub uses: Vec<AnchoredUse>,
    /// The one kind of use that a row without a written anchor is known to have had.
    pub stated_kind: Option<UseKind>,
}

const DROPPABLE: [UseKind; 3] = [UseKind::Comment, UseKind::LocationName, UseKind::SwitchName];
const OTHER_KIND: u8 = 1 << DROPPABLE.len();
/// The string had more uses than the anchor lists.
const MORE_USES: u8 = OTHER_KIND << 1;
/// Only its uses tell a string from its twins, so an anchor lists many more for a twin.
const MOST_USES_OF_A_TWIN: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnchoredUse {
    pub surroundings: Surroundings,
    pub details: Details,
}

/// What an anchor tells of a use besides its surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Details {
    /// strlint 0.1 wrote only how many parts the most similar use of a twin had in common with it.
    Brief {
        most_in_common: u8,
    },
    Full {
        kind: UseKind,
        twins: Option<TwinsOfKind>,
    },
}

/// How a use stood to the twins that had a use of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwinsOfKind {
    /// The use's own string is included.
    pub count: usize,
    /// The sets of parts that a twin's use had too, and that so cannot tell the two apart.
    pub shared: PartSets,
    /// See [`Anchors::order_of`].
    pub order: u32,
}

/// The `most_in_common` of a use whose surroundings a twin had in full.
const ALL_IN_COMMON: u8 = 6;

impl Anchor {
    /// Makes do for a row that has only its original text, and perhaps its kind of use.
    pub fn of_text(text: &str, twins: usize, kind: Option<UseKind>) -> Self {
        Self {
            id: StringId::NONE,
            table: Hash::default(),
            text: Hash::of(text),
            twins,
            flags: kind.map_or(OTHER_KIND, |kind| kind_flags(UseKinds::of(kind))),
            uses: Vec::new(),
            stated_kind: kind.map(kind_for_placing),
        }
    }

    pub fn of_unused_text(text: &str) -> Self {
        Self { flags: 0, ..Self::of_text(text, 0, None) }
    }

    pub fn is_unused(&self) -> bool {
        self.flags == 0
    }

    /// Whether a copy that loses these kinds of use loses the string.
    pub fn is_dropped_with(&self, dropped: UseKinds) -> bool {
        self.flags & !MORE_USES & !kind_flags(dropped) == 0
    }

    /// Whether strlint 0.1 wrote the anchor.
    pub fn is_brief(&self) -> bool {
        self.uses.iter().any(|it| matches!(it.details, Details::Brief { .. }))
    }

    /// Whether the string may have had uses that the anchor does not list.
    pub fn has_more_uses(&self) -> bool {
        let brief_list = if self.twins > 1 { MOST_USES_OF_A_TWIN } else { 4 };
        self.flags & MORE_USES != 0 || self.is_brief() && self.uses.len() >= brief_list
    }

    /// The kinds that the flags prove or, for a message, allow.
    pub fn flagged_kinds(&self) -> impl Iterator<Item = UseKind> {
        let kinds = DROPPABLE.into_iter().chain([UseKind::TriggerText]);
        kinds.filter(|&kind| self.flags & kind_flags(UseKinds::of(kind)) != 0)
    }

    /// The sets of parts by which this use cannot be told from the use of a twin.
    pub fn shared_with_twins(&self, usage: &AnchoredUse) -> PartSets {
        match usage.details {
            Details::Full { twins, .. } => twins.map(|it| it.shared).unwrap_or_default(),
            Details::Brief { .. } if self.twins <= 1 => PartSets::default(),
            Details::Brief { most_in_common } => PartSets::of(|set| {
                // A single part in common was not written down.
                let count = set.and(usage.surroundings.parts()).count();
                most_in_common == ALL_IN_COMMON
                    || set != Parts::ALL && count <= most_in_common.max(1)
            }),
        }
    }

    /// Reads the anchor that ends a comment or fills a cell. One that a search and replace has
    /// touched fails its checksum, and counts as none.
    pub fn parse(text: &str) -> Option<Self> {
        let (body, written) = text.trim_end().rsplit_once('@')?.1.rsplit_once('-')?;
        (u16::from_str_radix(written, 16).ok()? == checksum(body)).then_some(())?;
        let mut fields = body.split('-');
        let [id, table, text, twins, flags] = [(); 5].map(|()| fields.next().unwrap_or_default());
        Some(Self {
            id: StringId(id.parse().ok()?),
            table: Hash::parse(table)?,
            text: Hash::parse(text)?,
            twins: twins.parse().ok()?,
            flags: u8::from_str_radix(flags, 16).ok()?,
            uses: fields
                .take(MOST_USES_OF_A_TWIN)
                .map(AnchoredUse::parse)
                .collect::<Option<_>>()?,
            stated_kind: None,
        })
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, table, text, twins, flags, .. } = self;
        let mut body = format!("{id}-{table}-{text}-{twins}-{flags:x}");
        for usage in &self.uses {
            let numbers = usage.numbers(*twins > 1);
            write!(body, "-{:x}", numbers[0])?;
            let last = numbers.iter().rposition(|&number| number != 0).unwrap_or(0);
            numbers[1..=last].iter().try_for_each(|number| write!(body, ".{number:x}"))?;
        }
        write!(f, "@{body}-{:04x}", checksum(&body))
    }
}

impl AnchoredUse {
    /// A use is spelled as these numbers, without the zeros at the end.
    fn numbers(&self, has_twins: bool) -> [u32; 10] {
        let [conditions, actions, before, behind, others] = self.surroundings.0;
        let (in_common, kind, twins) = match self.details {
            Details::Brief { most_in_common } => (most_in_common, None, None),
            // A reader that knows no details must take this use for one that a twin has too.
            Details::Full { kind, twins } => {
                (if has_twins { ALL_IN_COMMON } else { 0 }, Some(kind), twins)
            }
        };
        let kind = KINDS.iter().position(|&it| Some(it) == kind).map_or(0, |at| at as u32 + 1);
        let [count, shared, order] =
            twins.map_or([0; 3], |it| [it.count as u32, it.shared.0, it.order]);
        [in_common.into(), conditions, actions, before, behind, others, kind, count, shared, order]
    }

    fn parse(field: &str) -> Option<Self> {
        let mut numbers = field.split('.').map(|it| u32::from_str_radix(it, 16).unwrap_or(0));
        let [in_common, parts @ .., kind, count, shared, order] =
            [(); 10].map(|()| numbers.next().unwrap_or(0));
        let twins = TwinsOfKind { count: count as usize, shared: PartSets(shared), order };
        let details = match (kind as usize).checked_sub(1) {
            None => Details::Brief { most_in_common: in_common as u8 },
            Some(at) => {
                Details::Full { kind: *KINDS.get(at)?, twins: (count > 1).then_some(twins) }
            }
        };
        Some(Self { surroundings: Surroundings(parts), details })
    }
}

fn checksum(body: &str) -> u16 {
    crc32fast::hash(body.as_bytes()) as u16
}

fn kind_flags(kinds: UseKinds) -> u8 {
    let own = (0..).zip(DROPPABLE).map(|(bit, kind)| u8::from(kinds.contains(kind)) << bit);
    own.sum::<u8>() + if kinds.without(UseKinds::EDITOR_ONLY).is_empty() { 0 } else { OTHER_KIND }
}
