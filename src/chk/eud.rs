//! Proving that a map's EUD triggers reach no string, id or table. It assumes that the game keeps
//! no pointer to the table but those below.

use std::ops::Range;

use super::record::{DeathCounter, Record};
use super::uses::Index;

/// A trigger that may reach a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hazard {
    pub trigger: Index,
    /// `None` for a condition or an action that the game does not have, as compilers mark code.
    pub address: Option<u32>,
}

const LAST_CONDITION: u8 = 23;
const LAST_ACTION: u8 = 59;

/// Neither read nor written.
const GUARDED: [Range<u64>; 11] = [
    0..0x40_0000,         // Unknown memory
    0x51_A280..0x51_A2E0, // The trigger lists
    0x58_D6C4..0x58_D6F4, // The objectives' ids
    0x58_D714..0x58_D718, // The leaderboard's id
    0x59_93D4..0x59_93D8, // The table's pointer
    0x59_94D8..0x59_94DC, // The table's size
    0x65_09AC..0x65_09B0, // The running trigger
    0x66_0260..0x66_0428, // The unit names' ids
    0x6D_1238..0x6D_123C, // A pointer to stat_txt
    0x6D_5A30..0x6D_5A34, // Another
    0x6D_E000..u64::MAX,  // The heap, with the table and all that moves with its size
];
const CODE: Range<u64> = 0..0x50_C000;
/// Once it is written, player 13 can stand for any address.
const CURRENT_PLAYER: u64 = 0x65_09B0;
const TEXT_ON_SCREEN: Range<u64> = 0x64_0B60..0x64_1672;
const LOCATIONS: Range<u64> = 0x58_DC60..0x58_DC60 + 255 * LOCATION_BYTES;
const LOCATION_BYTES: u64 = 20;
const LOCATION_NAME_AT: u64 = 16;

/// Disabled steps count, and those behind a list's end, since other triggers can switch them on.
pub fn hazard(record: Record, trigger: Index) -> Option<Hazard> {
    let read = record.conditions().filter_map(|it| it.counter()).flat_map(addresses);
    let written = record.actions().filter_map(|it| it.counter()).flat_map(addresses);
    let mut guarded =
        read.filter(|&at| !may_read(at.into())).chain(written.filter(|&at| !may_write(at.into())));
    let address = guarded.next();
    let has_marker = || {
        record.conditions().any(|it| it.code() > LAST_CONDITION)
            || record.actions().any(|it| it.code() > LAST_ACTION)
    };
    (address.is_some() || has_marker()).then_some(Hazard { trigger, address })
}

/// Each is the start of four bytes.
fn addresses(DeathCounter { player, unit }: DeathCounter) -> impl Iterator<Item = u32> {
    const DEATH_TABLE: u32 = 0x58_A364;
    let players = if matches!(player, 13..=26) { 0..=11 } else { player..=player };
    let is_group_of_units = matches!(unit, 229..=232);
    let first = DEATH_TABLE + 48 * u32::from(unit);
    players
        .filter(move |_| !is_group_of_units)
        .map(move |it| first.wrapping_add(it.wrapping_mul(4)))
}

fn is_guarded(address: u64) -> bool {
    GUARDED.iter().any(|range| range.contains(&address))
}

fn may_read(address: u64) -> bool {
    let is_name = LOCATIONS.contains(&address)
        && (address - LOCATIONS.start) % LOCATION_BYTES == LOCATION_NAME_AT;
    !(is_guarded(address) || is_name || TEXT_ON_SCREEN.contains(&address))
}

fn may_write(address: u64) -> bool {
    !(is_guarded(address) || CODE.contains(&address) || address == CURRENT_PLAYER)
}
