//! An origin holds the facts about a document's file, which no edit changes.

use std::sync::OnceLock;

use crate::chk::{Obstacle, SectionFault, StringId, TableKind, Terrain, Triggers, Version};
use crate::error::{Cause, Error, MapType, Result, TOO_OLD_TO_LIFT};
use crate::input::InputKind;
use crate::mpq::Method;
use crate::text::{Codepage, Usual};

#[derive(Clone)]
pub struct Origin {
    pub kind: InputKind,
    pub version: Option<Version>,
    pub table_kind: TableKind,
    pub section_len: usize,
    pub payload_len: usize,
    pub is_regular: bool,
    pub wrapped: Vec<StringId>,
    /// These ids are in use, but the game finds no string for them, not even an empty one.
    pub dangling: Vec<StringId>,
    /// So many empty strings are in use, and have no NUL of their own in the file.
    pub shared_empty_strings: usize,
    /// Something may read these ids by their number, with or without text.
    pub pinned: Vec<StringId>,
    /// These sound paths name no file. They are in id order.
    pub missing_sounds: Vec<StringId>,
    /// The files of these missing sounds are there, with their names in another encoding.
    pub misnamed_sounds: Vec<StringId>,
    /// The scenario came without its archive.
    pub is_bare: bool,
    pub triggers: Triggers,
    pub section_faults: Vec<SectionFault>,
    /// The terrain is unpacked only where a report or a copy depends on it.
    pub terrain: OnceLock<Terrain>,
    pub obstacle: Option<Obstacle>,
    /// This says why no copy of the map can be written.
    pub refusal: Option<Error>,
    pub compression: Vec<Method>,
    pub codepage: Option<Codepage>,
    pub usual: Usual,
    /// An entry of a `.tbl` takes all the bytes from its offset to the next.
    pub tbl_entry_lens: Option<Vec<usize>>,
}

/// An editor's next save would make damage worse, so it comes before all other advice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Damage {
    Incomplete,
    Wrapped,
}

impl Origin {
    pub fn is_protected(&self) -> bool {
        let cause = self.refusal.as_ref().and_then(Error::reason);
        matches!(cause, Some(Cause::Protected(_) | Cause::IrregularTable | Cause::StackedSections))
    }

    pub fn table_name(&self) -> &'static str {
        self.kind.table_name(self.table_kind)
    }

    pub fn require_map(&self) -> Result<()> {
        if self.kind.is_editable() { Ok(()) } else { Err(Cause::IsTable.into()) }
    }

    /// Code or an unread section may show a string that seems to be the editor's alone.
    pub fn may_hide_uses(&self) -> bool {
        self.obstacle.is_some()
    }

    /// Says whether the terrain was read, and has tiles that 1.16.1 lacks.
    pub fn has_new_tiles(&self) -> bool {
        self.terrain.get().is_some_and(|terrain| terrain.new_tiles > 0)
    }

    pub fn has_strx(&self) -> bool {
        self.table_kind == TableKind::StrX
    }

    /// Gives the type that advice tells a maker to save this map as.
    pub fn map_type(&self) -> MapType {
        match self.table_kind {
            TableKind::Str => MapType::BroodWar,
            TableKind::StrX => MapType::Remastered,
        }
    }

    pub fn is_compiled(&self) -> bool {
        self.payload_len > 0
    }

    /// Says whether a copy with STRx can be written.
    pub fn can_have_strx(&self) -> bool {
        self.refusal.is_none() && self.version.and_then(Version::for_strx).is_some()
    }

    /// Says whether an editor saves this map, and holds it to STR's limit when it does.
    pub fn is_edited_as_str(&self) -> bool {
        self.kind.is_editable() && self.table_kind == TableKind::Str && !self.is_compiled()
    }

    /// Refuses a map of which no copy with STRx can be made that an editor could go on with.
    pub fn check_liftable(&self) -> Result<()> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if self.version.and_then(Version::for_strx) != Some(Version::REMASTERED) {
            return Err(Cause::OldVersion(TOO_OLD_TO_LIFT, self.map_type()).into());
        }
        Ok(())
    }

    pub fn has_code_in_strx(&self) -> bool {
        self.is_compiled() && self.has_strx()
    }

    /// A compiler's STRx is never saved by an editor or turned into STR.
    pub fn has_limit(&self) -> bool {
        !self.has_code_in_strx()
    }

    pub fn damage(&self) -> Option<Damage> {
        if matches!(self.obstacle, Some(Obstacle::Incomplete(_))) {
            Some(Damage::Incomplete)
        } else if !self.wrapped.is_empty() {
            Some(Damage::Wrapped)
        } else {
            None
        }
    }
}
