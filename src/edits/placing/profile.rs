//! What is compared of two uses, and how alike that makes them.

use super::exported::{ExportedUseId, Wish};
use crate::chk::{StringId, UseKind};
use crate::edits::anchor::{Hash, OccurrenceId, OrderHash, PartSets, Parts, Surroundings};

/// Only uses with the same text and kind can be paired.
#[derive(Clone, Copy)]
pub struct Profile {
    /// This is `None` on both sides where uses are sought by their surroundings alone.
    pub text: Option<Hash>,
    pub kind: UseKind,
    pub surroundings: Surroundings,
    pub order: Option<OrderHash>,
}

/// A use that the file remembers, as one search expects to find it.
pub struct Sought {
    pub usage: ExportedUseId,
    pub profile: Profile,
    /// Uses with the same wish may take each other's partners, since the result is the same.
    pub wish: Wish,
    /// The sets of parts that prove nothing. See [`super::twins::Twins::shared_parts`].
    pub shared: PartSets,
}

/// A use in the map at hand.
pub struct Candidate {
    pub occurrence: OccurrenceId,
    pub profile: Profile,
    pub string: StringId,
}

/// An exported use, and the use in the map at hand that it was paired with.
#[derive(Clone, Copy)]
pub struct UsePair {
    pub usage: ExportedUseId,
    pub occurrence: OccurrenceId,
    pub likeness: Likeness,
}

/// How alike two uses are: the weight of the parts that they have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness(u8);

impl Likeness {
    pub const NONE: Self = Self(0);
    /// The two uses agree in every part, and lack the same ones. No set of parts weighs as much.
    pub const EQUAL: Self = Self(7);
    /// The two uses are equal, and have the same order among their equals.
    pub const EQUAL_IN_ORDER: Self = Self(8);

    /// Conditions count double, since they say more about a trigger than anything else in it.
    pub fn of(parts: Parts) -> Self {
        if parts.includes(Parts::CONDITIONS) {
            Self(parts.count() + 1)
        } else {
            Self(parts.count())
        }
    }

    /// Lists the degrees that a pair can have, the most alike first.
    pub fn descending() -> impl Iterator<Item = Self> {
        (1..=Self::EQUAL_IN_ORDER.0).rev().map(Self)
    }
}
