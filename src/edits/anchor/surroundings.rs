//! The surroundings of a use are five hashes, its parts. Two uses are as alike as the parts that
//! they have in common.

use super::Hash;
use crate::chk::{TriggerLogic, Use, UseKind};

/// A name is in no trigger, and has only two parts: `conditions` stands for its unit, force or
/// location, and `actions` for its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Surroundings {
    /// The trigger's owners and conditions.
    pub conditions: PartHash,
    /// The trigger's actions without their text, which of them the use is, and its kind.
    pub actions: PartHash,
    /// The text in front of the use, in its trigger.
    pub before: PartHash,
    pub behind: PartHash,
    /// All other texts of the trigger, in any order.
    pub others: PartHash,
}

impl Surroundings {
    pub(super) fn of_name(kind: UseKind, index: u32) -> Self {
        let kind = kind_number(kind);
        Self {
            conditions: PartHash::of([kind, index.into()]),
            actions: PartHash::of([kind]),
            ..Self::default()
        }
    }

    /// `before` and `behind` are the trigger's texts on either side of the use, in their order.
    pub(super) fn in_trigger(
        usage: &Use,
        logic: TriggerLogic,
        before: &[Hash],
        behind: &[Hash],
    ) -> Self {
        let slot = usage.action.map_or(0, |action| action.slot);
        let mut surroundings = Self {
            conditions: PartHash::of([logic.conditions.into()]),
            actions: PartHash::of([logic.actions.into(), slot.into(), kind_number(usage.kind)]),
            ..Self::default()
        };

        let mut earlier = before;
        if let Some((&previous, rest)) = before.split_last() {
            surroundings.before = PartHash::of_text(previous);
            earlier = rest;
        }
        let mut later = behind;
        if let Some((&next, rest)) = behind.split_first() {
            surroundings.behind = PartHash::of_text(next);
            later = rest;
        }
        if !earlier.is_empty() || !later.is_empty() {
            // A sum does not depend on the order of the texts.
            let mut sum = 0_u64;
            for text in earlier.iter().chain(later) {
                sum = sum.wrapping_add(text.0);
            }
            surroundings.others = PartHash::of([sum]);
        }
        surroundings
    }

    /// Gives the surroundings as they are compared. A name's kind says nothing among names of that
    /// kind, and being a trigger's only text says a little.
    pub fn to_compare(self, kind: UseKind) -> Self {
        if !is_in_trigger(kind) {
            return self.only(Parts::CONDITIONS);
        }
        if !self.present().overlaps(Parts::TEXTS) {
            return Self { others: PartHash::NO_OTHER_TEXT, ..self };
        }
        self
    }

    /// The parts that are not absent.
    pub fn present(self) -> Parts {
        let parts = self.to_array();
        Parts::at_positions(|position| parts[position] != PartHash::ABSENT)
    }

    /// The parts that stand for a text.
    pub fn texts(self) -> Parts {
        let is_only_text = self.others == PartHash::NO_OTHER_TEXT;
        self.present().and(if is_only_text { Parts::ADJACENT } else { Parts::TEXTS })
    }

    /// The parts that are equal in both, or absent from both.
    pub fn in_common_with(self, other: Self) -> Parts {
        let own = self.to_array();
        let other = other.to_array();
        Parts::at_positions(|position| own[position] == other[position])
    }

    /// Leaves every other part absent.
    pub fn only(self, kept: Parts) -> Self {
        let mut parts = self.to_array();
        for (part, bit) in parts.iter_mut().zip(Parts::EACH) {
            if !kept.includes(bit) {
                *part = PartHash::ABSENT;
            }
        }
        Self::from_array(parts)
    }

    /// Lists the parts in the order of [`Parts::EACH`].
    pub(super) fn to_array(self) -> [PartHash; 5] {
        [self.conditions, self.actions, self.before, self.behind, self.others]
    }

    pub(super) fn from_array([conditions, actions, before, behind, others]: [PartHash; 5]) -> Self {
        Self { conditions, actions, before, behind, others }
    }
}

fn is_in_trigger(kind: UseKind) -> bool {
    use UseKind::{Comment, NextScenario, SoundPath, TriggerText};
    matches!(kind, TriggerText | Comment | SoundPath | NextScenario)
}

fn kind_number(kind: UseKind) -> u64 {
    crc32fast::hash(kind.into_str().as_bytes()).into()
}

/// A hash of 24 bits that is never 0, or one of the two constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartHash(pub(super) u32);

impl PartHash {
    pub const ABSENT: Self = Self(0);
    const NO_OTHER_TEXT: Self = Self(u32::MAX);

    pub(super) fn of(numbers: impl IntoIterator<Item = u64>) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        for number in numbers {
            hasher.update(&number.to_le_bytes());
        }
        Self((hasher.finalize() >> 8).max(1))
    }

    /// The part that a text gives to the uses beside it.
    pub fn of_text(text: Hash) -> Self {
        Self::of([text.0])
    }
}

/// A set of the parts of [`Surroundings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts(u8);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const CONDITIONS: Self = Self(1);
    pub const ACTIONS: Self = Self(2);
    pub const BEFORE: Self = Self(4);
    pub const BEHIND: Self = Self(8);
    pub const OTHERS: Self = Self(16);
    pub const EACH: [Self; 5] =
        [Self::CONDITIONS, Self::ACTIONS, Self::BEFORE, Self::BEHIND, Self::OTHERS];

    pub const LOGIC: Self = Self::CONDITIONS.or(Self::ACTIONS);
    pub const ADJACENT: Self = Self::BEFORE.or(Self::BEHIND);
    pub const TEXTS: Self = Self::ADJACENT.or(Self::OTHERS);
    pub const ALL: Self = Self::LOGIC.or(Self::TEXTS);

    /// Lists all 32 sets.
    pub fn every_set() -> impl Iterator<Item = Self> {
        (0..=Self::ALL.0).map(Self)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.and(other) == other
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.and(other) != Self::NONE
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// `is_member` is asked about each position in [`Self::EACH`].
    fn at_positions(is_member: impl Fn(usize) -> bool) -> Self {
        let mut set = Self::NONE;
        for (position, part) in Self::EACH.into_iter().enumerate() {
            if is_member(position) {
                set = set.or(part);
            }
        }
        set
    }
}

/// Any number of the 32 sets of [`Parts`], with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartSets(pub(super) u32);

impl PartSets {
    pub const NONE: Self = Self(0);

    pub fn of(is_member: impl Fn(Parts) -> bool) -> Self {
        let mut sets = Self::NONE;
        for set in Parts::every_set() {
            if is_member(set) {
                sets.insert(set);
            }
        }
        sets
    }

    pub fn contains(self, set: Parts) -> bool {
        self.0 & (1 << set.0) != 0
    }

    pub fn insert(&mut self, set: Parts) {
        self.0 |= 1 << set.0;
    }
}
