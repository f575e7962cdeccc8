//! The surroundings of a use are five hashes, its parts. Two uses are as alike as the parts that
//! they have in common.

use super::{Hash, KINDS};
use crate::chk::{Use, UseKind};

/// The parts are in the order of the constants of [`Parts`], and an absent one is 0. A name has
/// only the first two, which stand for its unit, force or location, and for its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Surroundings(pub [u32; 5]);

/// A set of the parts of [`Surroundings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts(u8);

impl Parts {
    /// The trigger's owners and conditions.
    pub const CONDITIONS: Self = Self(1);
    /// The trigger's actions without their text, and which of them the use is.
    pub const ACTIONS: Self = Self(2);
    /// The text in front of the use, in its trigger.
    pub const BEFORE: Self = Self(4);
    pub const BEHIND: Self = Self(8);
    /// All other texts of the trigger.
    pub const OTHERS: Self = Self(16);

    pub const LOGIC: Self = Self(Self::CONDITIONS.0 | Self::ACTIONS.0);
    pub const ADJACENT: Self = Self(Self::BEFORE.0 | Self::BEHIND.0);
    pub const TEXTS: Self = Self(Self::ADJACENT.0 | Self::OTHERS.0);
    pub const ALL: Self = Self(Self::LOGIC.0 | Self::TEXTS.0);

    /// Lists all 32 sets.
    pub fn every_set() -> impl Iterator<Item = Self> {
        (0..=Self::ALL.0).map(Self)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.and(other) == other
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    fn of(has: impl Fn(usize) -> bool) -> Self {
        Self((0..5).map(|part| u8::from(has(part)) << part).sum())
    }
}

/// Any number of the 32 sets of [`Parts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartSets(pub(super) u32);

impl PartSets {
    pub fn of(has: impl Fn(Parts) -> bool) -> Self {
        Self(Parts::every_set().map(|set| u32::from(has(set)) << set.0).sum())
    }

    pub fn contains(self, set: Parts) -> bool {
        self.0 >> set.0 & 1 == 1
    }

    pub fn insert(&mut self, set: Parts) {
        self.0 |= 1 << set.0;
    }
}

impl Surroundings {
    /// A real part has only 24 bits.
    const NO_OTHER_TEXT: u32 = u32::MAX;

    pub(super) fn of_name(kind: UseKind, index: u32) -> Self {
        let kind = kind_number(kind);
        Self([part(&[kind, index.into()]), part(&[kind]), 0, 0, 0])
    }

    /// `before` and `behind` are the trigger's texts on either side of the use, in their order.
    pub(super) fn in_trigger(
        usage: &Use,
        [conditions, actions]: [u32; 2],
        before: &[Hash],
        behind: &[Hash],
    ) -> Self {
        let slot = usage.action.map_or(0, |action| action.slot);
        let others = before.iter().rev().skip(1).chain(behind.iter().skip(1));
        let others = others.map(|text| text.0).reduce(u64::wrapping_add);
        Self([
            part(&[conditions.into()]),
            part(&[actions.into(), slot.into(), kind_number(usage.kind)]),
            before.last().map_or(0, |&text| Self::part_for(text)),
            behind.first().map_or(0, |&text| Self::part_for(text)),
            others.map_or(0, |sum| part(&[sum])),
        ])
    }

    /// The part that a text gives to the uses beside it.
    pub fn part_for(text: Hash) -> u32 {
        part(&[text.0])
    }

    /// The kind of use, if these are the surroundings of a name.
    pub fn kind_of_name(self) -> Option<UseKind> {
        KINDS.into_iter().find(|&kind| self.0[1] == part(&[kind_number(kind)]))
    }

    /// Gives the surroundings as they are compared. A name's kind says nothing among names of that
    /// kind, and being a trigger's only text says a little.
    pub fn to_compare(self, kind: UseKind) -> Self {
        match self.0 {
            [name, ..] if !is_in_trigger(kind) => Self([name, 0, 0, 0, 0]),
            [conditions, actions, 0, 0, 0] => {
                Self([conditions, actions, 0, 0, Self::NO_OTHER_TEXT])
            }
            _ => self,
        }
    }

    /// The parts that are not absent.
    pub fn parts(self) -> Parts {
        Parts::of(|part| self.0[part] != 0)
    }

    /// The parts that stand for a text.
    pub fn texts(self) -> Parts {
        Parts::of(|part| !matches!(self.0[part], 0 | Self::NO_OTHER_TEXT)).and(Parts::TEXTS)
    }

    /// The parts that are equal in both, or absent from both.
    pub fn agreement(self, other: Self) -> Parts {
        Parts::of(|part| self.0[part] == other.0[part])
    }

    /// Leaves every other part absent.
    pub fn only(self, parts: Parts) -> Self {
        Self(std::array::from_fn(|part| self.0[part] * u32::from(parts.0 >> part & 1)))
    }
}

fn is_in_trigger(kind: UseKind) -> bool {
    use UseKind::{Comment, NextScenario, SoundPath, TriggerText};
    matches!(kind, TriggerText | Comment | SoundPath | NextScenario)
}

fn kind_number(kind: UseKind) -> u64 {
    crc32fast::hash(kind.into_str().as_bytes()).into()
}

/// Hashes numbers into 24 bits, and never to 0.
pub fn part(values: &[u64]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    values.iter().for_each(|value| hasher.update(&value.to_le_bytes()));
    (hasher.finalize() >> 8).max(1)
}
