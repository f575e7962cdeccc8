//! The scenario (`scenario.chk`) is read for its sections, its string table and every use of a
//! string.

mod eud;
mod id_arrays;
mod incomplete;
mod lazy_section;
mod loader;
mod payload;
mod players;
mod record;
mod references;
mod sections;
mod table;
mod terrain;
mod triggers;
pub mod units;
mod uses;
mod version;
mod wrapped;

use std::collections::HashSet;
use std::ops::Range;

pub use incomplete::Incomplete;
pub use loader::{SectionFault, standard_colours};
pub use players::Players;
pub use record::{TriggerAction, TriggerList, TriggerLogic};
pub use sections::{HEADER_BYTES, section_bytes, section_label};
pub use table::{STR_LIMIT, StoredString, Table, TableKind};
pub use terrain::{Terrain, TerrainSections, TilePosition};
pub use triggers::{Tally, Triggers};
pub use uses::{Index, StringId, TriggerId, Use, UseKind, UseKinds};
pub use version::Version;
pub use wrapped::{LAP, Wrapped};

use self::eud::Hazard;
use self::record::RECORD_BYTES;
use self::references::References;
use self::sections::{Section, SectionName, Sections};
use crate::bytes::{ByteSource, u16_at};
use crate::error::{Cause, Result};

/// An obstacle keeps strlint from accounting for everything that may read the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Incomplete(Incomplete),
    Payload,
    Irregular,
    StrandedText,
    EudTriggers(Hazard),
    Unreadable(SectionName),
    Stacked,
    /// The table is a `.tbl`, whose readers are the game's own code.
    Tbl,
}

pub struct Scenario {
    pub len: usize,
    pub version: Option<Version>,
    pub version_field: Option<Range<usize>>,
    pub table: Table,
    /// The uses of all strings are sorted by id and then by [`Use::claim_order`].
    pub uses: Vec<Use>,
    /// Something may still read these ids, though it is no use.
    pub pinned: HashSet<StringId>,
    /// Of several, the weightiest is kept. With any, no string may be called unused.
    pub obstacle: Option<Obstacle>,
    pub has_several_tables: bool,
    pub triggers: Triggers,
    pub section_faults: Vec<SectionFault>,
    pub terrain: TerrainSections,
}

impl Scenario {
    /// Gives `None` if these bytes are no scenario at all. `is_bare` says that no archive vouches
    /// for the scenario's length.
    pub fn read(scenario: &mut dyn ByteSource, is_bare: bool) -> Result<Option<Self>> {
        let sections = Sections::walk(scenario)?;
        if !sections.recognised {
            return Ok(None);
        }
        let mut incomplete = Incomplete::find(scenario, &sections)?;
        if is_bare && incomplete.is_none() && sections.overrun.as_ref().is_some_and(was_cut) {
            return Err(Cause::CutShort.into());
        }

        let version_field = sections.first_bytes_of(b"VER ", size_of::<u16>());
        let version = match version_field.clone() {
            Some(field) => u16_at(&scenario.read(field)?, 0).map(Version),
            None => None,
        };

        let mut references = References::default();
        id_arrays::read(scenario, &sections, version, &mut references)?;
        let triggers = Triggers::read(scenario, &sections, &mut references)?;
        references.sort();

        let Some(table) = Table::read(scenario, &sections, &references)? else {
            let is_cut = is_bare && sections.overrun.is_some();
            return Err(if is_cut { Cause::CutShort } else { Cause::NoStringTable }.into());
        };
        if table.is_regular {
            references.accept_leftover_comments();
        }
        if table.payload_len > 0 {
            // The compiler keeps code in the location section, so its name ids are noise.
            references.uses.retain(|usage| usage.kind != UseKind::LocationName);
        }
        if incomplete.is_none() && has_lost_triggers(&table, &sections, &references) {
            incomplete = Some(Incomplete::Missing(*b"TRIG"));
        }

        let tables =
            sections.count(TableKind::Str.section()) + sections.count(TableKind::StrX.section());
        Ok(Some(Self {
            len: scenario.len(),
            version,
            version_field,
            obstacle: weightiest_obstacle(incomplete, &table, &sections, &references),
            has_several_tables: tables > 1,
            table,
            uses: references.uses,
            pinned: references.pinned,
            triggers,
            section_faults: SectionFault::find(&sections, version),
            terrain: TerrainSections::find(&sections),
        }))
    }
}

/// A stripped melee map has no TRIG, but then it has no text that triggers used either.
fn has_lost_triggers(table: &Table, sections: &Sections, references: &References) -> bool {
    !sections.has(b"TRIG") && table.strings.iter().any(|string| !references.has(string.id))
}

/// Protectors end a map with an overlong section too, but with one that the game does not load,
/// or of a size that no editor writes.
fn was_cut(overrun: &Section) -> bool {
    const LARGEST_ORDINARY_SECTION: usize = 1 << 20;
    match &overrun.name {
        b"TRIG" | b"MBRF" => overrun.declared_len.is_multiple_of(RECORD_BYTES),
        b"TYPE" | b"IVER" | b"IVE2" | b"ISOM" | b"TILE" | b"DD2 " | b"SWNM" | b"WAV " | b"UPUS"
        | b"IOWN" | b"KSTR" => false,
        _ => overrun.declared_len <= LARGEST_ORDINARY_SECTION,
    }
}

fn weightiest_obstacle(
    incomplete: Option<Incomplete>,
    table: &Table,
    sections: &Sections,
    references: &References,
) -> Option<Obstacle> {
    if let Some(incomplete) = incomplete {
        Some(Obstacle::Incomplete(incomplete))
    } else if table.payload_len > 0 {
        Some(Obstacle::Payload)
    } else if table.wrapped.is_in_doubt && (table.is_regular || !table.wrapped.ids.is_empty()) {
        Some(Obstacle::StrandedText)
    } else if !table.is_regular || table.is_unterminated() {
        Some(Obstacle::Irregular)
    } else if references.has_eud_triggers
        && let Some(hazard) = references.hazard
    {
        Some(Obstacle::EudTriggers(hazard))
    } else if let Some(name) = references.unreadable {
        Some(Obstacle::Unreadable(name))
    } else if let Some(overrun) = &sections.overrun {
        Some(Obstacle::Unreadable(overrun.name))
    } else if sections.stacked || references.has_repeated_section {
        Some(Obstacle::Stacked)
    } else {
        None
    }
}
