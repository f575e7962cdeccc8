//! An anchor is what an exported row remembers of its string: its text, and what stands around
//! its uses. Files hold anchors, so their hashes never change, and every spelling stays readable.
//!
//! | File | Job |
//! |---|---|
//! | [`index`] | Lists the uses of the map at hand, each with its [`surroundings`] and its [`order`] |
//! | [`making`] | Makes the anchor of each of its strings |
//! | [`contexts`] | Names twins, for the `msgctxt` of a PO file |
//! | [`spelling`] | Writes an anchor as text, and reads it |
//! | [`brief`] | Makes today's anchors of those that strlint 0.1 wrote |

pub(super) mod brief;
mod contexts;
mod hash;
mod index;
mod making;
mod order;
mod spelling;
mod surroundings;

pub use self::hash::Hash;
pub use self::index::{Anchors, MapString, Occurrence, OccurrenceId};
pub use self::order::OrderHash;
pub use self::surroundings::{PartHash, PartSets, Parts, Surroundings};
use crate::chk::{StringId, UseKind, UseKinds};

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

/// An anchor lists this many uses at the most.
const MOST_USES: usize = 8;
/// Only its uses tell a string from its twins, so an anchor lists many more for a twin.
const MOST_USES_OF_A_TWIN: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// The string's id, which holds only in the table that was exported.
    pub id: StringId,
    pub table: Hash,
    pub text: Hash,
    /// How many strings in use had this text, of any kind and with this one included.
    pub twins: usize,
    purposes: Purposes,
    pub uses: Vec<AnchoredUse>,
    /// The string had more uses than `uses` lists.
    pub has_more_uses: bool,
    /// An anchor of strlint 0.1 has these in place of `uses`.
    brief_uses: Vec<brief::BriefUse>,
    /// The one kind of use that a row without a written anchor is known to have had.
    stated_kind: Option<UseKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnchoredUse {
    pub surroundings: Surroundings,
    pub kind: UseKind,
    /// This is `None` if no twin had a use of the same kind.
    pub twins: Option<TwinsOfKind>,
}

/// How a use stood to the twins that had a use of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwinsOfKind {
    /// The use's own string is counted too.
    pub count: usize,
    /// The sets of parts that a twin's use had too, and that so cannot tell the two apart.
    pub shared: PartSets,
    /// A use has an order if a twin's use was equal to it in every part.
    pub order: Option<OrderHash>,
}

impl Anchor {
    /// Makes do for a row that has only its original text, and perhaps its kind of use.
    pub fn of_text(text: &str, twins: usize, kind: Option<UseKind>) -> Self {
        let purposes = match kind {
            Some(kind) => Purposes::of(UseKinds::of(kind)),
            None => Purposes { is_in_game: true, ..Purposes::default() },
        };
        let stated_kind = kind.map(kind_for_placing);
        Self { twins, purposes, stated_kind, ..Self::of_unused_text(text) }
    }

    pub fn of_unused_text(text: &str) -> Self {
        Self {
            id: StringId::NONE,
            table: Hash::default(),
            text: Hash::of(text),
            twins: 0,
            purposes: Purposes::default(),
            uses: Vec::new(),
            has_more_uses: false,
            brief_uses: Vec::new(),
            stated_kind: None,
        }
    }

    pub fn has_twins(&self) -> bool {
        self.twins > 1
    }

    pub fn is_unused(&self) -> bool {
        self.purposes == Purposes::default()
    }

    /// Whether a copy that loses these kinds of use loses the string.
    pub fn is_dropped_with(&self, dropped: UseKinds) -> bool {
        !self.purposes.is_in_game && self.purposes.in_editor.without(dropped).is_empty()
    }

    /// The kinds of use that the string is known to have had, as [`KINDS`] groups them.
    pub fn kinds(&self) -> UseKinds {
        let listed = self.uses.iter().map(|usage| usage.kind);
        let kinds = UseKinds::from_iter(listed).with(self.purposes.in_editor);
        match self.stated_kind {
            Some(kind) => kinds.with(UseKinds::of(kind)),
            None => kinds,
        }
    }
}

/// What a string was for. This covers all of its uses, also those that its anchor does not list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Purposes {
    /// Those of its kinds of use that only an editor shows.
    in_editor: UseKinds,
    /// The game read it, or may have.
    is_in_game: bool,
}

impl Purposes {
    fn of(kinds: UseKinds) -> Self {
        let in_game = kinds.without(UseKinds::EDITOR_ONLY);
        Self { in_editor: kinds.without(in_game), is_in_game: !in_game.is_empty() }
    }
}
