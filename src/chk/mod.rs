//! The scenario (`scenario.chk`) is read for its sections, its string table and every use of a
//! string.

mod eud;
mod loader;
mod players;
mod record;
mod sections;
mod table;
mod terrain;
mod triggers;
pub mod units;
mod uses;
mod wrapped;

use std::collections::HashSet;
use std::ops::Range;

pub use loader::{SectionFault, standard_colours};
pub use players::Players;
pub use record::List;
pub use sections::{HEADER_BYTES, Incomplete, Version, section_bytes, section_label};
pub use table::{STR_LIMIT, StoredString, Table, TableKind};
pub use terrain::{Terrain, TerrainSections};
pub use triggers::{Tally, Triggers};
pub use uses::{Index, StringId, TriggerId, Use, UseKind, UseKinds};
pub use wrapped::{LAP, Wrapped};

use self::eud::Hazard;
use self::record::RECORD_BYTES;
use self::sections::{Name, Section, Sections};
use self::uses::References;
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
    Unreadable(Name),
    Stacked,
    /// The table is a `.tbl`, whose readers are the game's own code.
    Tbl,
}

pub struct Scenario {
    pub len: usize,
    pub version: Option<Version>,
    pub version_field: Option<Range<usize>>,
    pub table: Table,
    /// Every use of a string, sorted by id and then by [`Use::claim_order`].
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
    pub fn read(source: &mut dyn ByteSource, is_bare: bool) -> Result<Option<Self>> {
        let sections = Sections::walk(source)?;
        if !sections.recognised {
            return Ok(None);
        }
        let incomplete = Incomplete::find(source, &sections)?;
        if is_bare && incomplete.is_none() && sections.overrun.as_ref().is_some_and(was_cut) {
            return Err(Cause::CutShort.into());
        }
        let version_copy = sections.named(b"VER ").rfind(|copy| copy.body.len() >= 2);
        let version_field = version_copy.map(|copy| copy.body.start..copy.body.start + 2);
        let version_bytes = version_field.clone().map(|field| source.read(field)).transpose()?;
        let version = version_bytes.and_then(|bytes| u16_at(&bytes, 0)).map(Version);

        let mut references = References::default();
        uses::read(source, &sections, version, &mut references)?;
        let triggers = Triggers::read(source, &sections, &mut references)?;
        references.sort();

        let Some(table) = Table::read(source, &sections, &references)? else {
            let is_cut = is_bare && sections.overrun.is_some();
            return Err(if is_cut { Cause::CutShort } else { Cause::NoStringTable }.into());
        };
        if table.is_regular && !references.leftover_comments.is_empty() {
            references.uses.append(&mut references.leftover_comments);
            references.sort();
        }
        if table.payload_len > 0 {
            // The compiler keeps code in the location section, so its name ids are noise.
            references.uses.retain(|usage| usage.kind != UseKind::LocationName);
        }
        // A stripped melee map has no TRIG, but then it has no text that triggers used either.
        let has_lost_triggers = sections.named(b"TRIG").next().is_none()
            && table.strings.iter().any(|string| !references.has(string.id));
        let incomplete = incomplete.or(has_lost_triggers.then_some(Incomplete::Missing(*b"TRIG")));
        let obstacle = obstacle(&table, &sections, &references);
        let tables =
            [TableKind::Str, TableKind::StrX].map(|kind| sections.named(kind.section()).count());
        Ok(Some(Self {
            len: source.len(),
            version,
            version_field,
            obstacle: incomplete.map(Obstacle::Incomplete).or(obstacle),
            has_several_tables: tables.iter().sum::<usize>() > 1,
            table,
            uses: references.uses,
            pinned: references.pinned,
            triggers,
            section_faults: SectionFault::find(&sections, version),
            terrain: TerrainSections::find(&sections),
        }))
    }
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

fn obstacle(table: &Table, sections: &Sections, references: &References) -> Option<Obstacle> {
    let overrun = sections.overrun.as_ref().map(|section| section.name);
    if table.payload_len > 0 {
        Some(Obstacle::Payload)
    } else if table.wrapped.is_in_doubt && (table.is_regular || !table.wrapped.ids.is_empty()) {
        Some(Obstacle::StrandedText)
    } else if !table.is_regular || table.is_unterminated() {
        Some(Obstacle::Irregular)
    } else if let Some(hazard) = references.hazard.filter(|_| references.has_eud_triggers) {
        Some(Obstacle::EudTriggers(hazard))
    } else if let Some(name) = references.unreadable.or(overrun) {
        Some(Obstacle::Unreadable(name))
    } else {
        (sections.stacked || references.has_repeated_section).then_some(Obstacle::Stacked)
    }
}
