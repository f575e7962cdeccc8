//! EUD triggers are harmless if they provably reach no string, id or table. The proof assumes that
//! the game keeps no pointer to the table but those below.

use std::ops::{Range, RangeInclusive};

use super::Index;
use super::record::{
    DeathCounter, LAST_ACTION, LAST_CONDITION, LAST_PLAYER_GROUP, LAST_UNIT_GROUP, Record,
};
use super::units;
use crate::lang::Words;

/// A hazard names the first trigger that may reach a string, and counts all that do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hazard {
    pub trigger: Index,
    /// The address comes with the name of what lies there. It is `None` for a condition or an
    /// action that the game does not have, with which compilers mark code.
    pub address: Option<(u32, Words)>,
    pub count: usize,
}

/// Harmless triggers neither read nor write this memory.
#[rustfmt::skip]
const GUARDED: [(Range<u64>, Words); 11] = [
    (0..0x40_0000, ["unknown memory", "알 수 없는 메모리"]),
    (0x51_A280..0x51_A2E0, ["the trigger lists", "트리거 목록"]),
    (0x58_D6C4..0x58_D6F4, ["the objectives' string numbers", "임무 목표의 스트링 번호"]),
    (0x58_D714..0x58_D718, ["the leaderboard's string number", "리더보드의 스트링 번호"]),
    (0x59_93D4..0x59_93D8, ["the string table's address", "스트링 테이블의 주소"]),
    (0x59_94D8..0x59_94DC, ["the string table's size", "스트링 테이블의 크기"]),
    (0x65_09AC..0x65_09B0, ["the running trigger", "실행 중인 트리거"]),
    (0x66_0260..0x66_0428, ["the unit names' string numbers", "유닛 이름의 스트링 번호"]),
    (0x6D_1238..0x6D_123C, STAT_TXT),
    (0x6D_5A30..0x6D_5A34, STAT_TXT),
    (0x6D_E000..u64::MAX, ["the memory that holds the string table", "스트링 테이블이 놓이는 메모리"]),
];
const STAT_TXT: Words = ["the address of stat_txt", "stat_txt의 주소"];
/// Harmless triggers may read this memory, but do not write it.
const NOT_WRITTEN: [(Range<u64>, Words); 2] = [
    (0..0x50_C000, ["the game's code", "게임 코드"]),
    // Once it is written, player 13 can stand for any address.
    (0x65_09B0..0x65_09B4, ["the current player", "현재 플레이어(CP)"]),
];
/// Harmless triggers may write this memory, but do not read it.
const NOT_READ: [(Range<u64>, Words); 1] =
    [(0x64_0B60..0x64_1672, ["the text on the screen", "화면에 표시된 텍스트"])];
/// Nor do they read the field of a location that has its name.
const LOCATION_NAME: Words = ["a location name's string number", "로케이션 이름의 스트링 번호"];
const LOCATIONS: Range<u64> = 0x58_DC60..0x58_DC60 + 255 * LOCATION_BYTES;
const LOCATION_BYTES: u64 = 20;
const LOCATION_NAME_AT: u64 = 16;

/// The death table has a row for each unit, with a counter for each player.
const DEATH_TABLE: u32 = 0x58_A364;
const COUNTER_BYTES: u32 = 4;
const ROW_BYTES: u32 = 12 * COUNTER_BYTES;
const PLAYERS: RangeInclusive<u32> = 0..=11;
/// The current player, a force and the like may each stand for any of the players.
const PLAYER_GROUPS: RangeInclusive<u32> = 13..=LAST_PLAYER_GROUP;
const UNIT_GROUPS: RangeInclusive<u16> = 229..=LAST_UNIT_GROUP;

/// Disabled steps count, and those behind a list's end, since other triggers can switch them on.
pub fn hazard(record: Record, trigger: Index) -> Option<Hazard> {
    let address = first_forbidden_address(record);
    if address.is_none() && !has_marker(record) {
        return None;
    }
    Some(Hazard { trigger, address, count: 1 })
}

fn has_marker(record: Record) -> bool {
    record.conditions().any(|condition| condition.code() > LAST_CONDITION)
        || record.actions().any(|action| action.code() > LAST_ACTION)
}

fn first_forbidden_address(record: Record) -> Option<(u32, Words)> {
    for counter in record.conditions().filter_map(|condition| condition.counter()) {
        if let Some(found) = forbidden_address(counter, forbidden_to_read) {
            return Some(found);
        }
    }
    for counter in record.actions().filter_map(|action| action.counter()) {
        if let Some(found) = forbidden_address(counter, forbidden_to_write) {
            return Some(found);
        }
    }
    None
}

/// Finds the first of the counter's possible addresses that `forbidden` has a name for.
fn forbidden_address(
    counter: DeathCounter,
    forbidden: fn(u64) -> Option<Words>,
) -> Option<(u32, Words)> {
    if is_in_death_table(counter) {
        return None;
    }
    let DeathCounter { player, unit } = counter;
    let players = if PLAYER_GROUPS.contains(&player) { PLAYERS } else { player..=player };
    let row = DEATH_TABLE + ROW_BYTES * u32::from(unit);
    for player in players {
        let address = row.wrapping_add(player.wrapping_mul(COUNTER_BYTES));
        if let Some(name) = forbidden(address.into()) {
            return Some((address, name));
        }
    }
    None
}

/// Nearly every counter lies in the death table itself, where nothing is guarded. A group of units
/// stands for such counters.
fn is_in_death_table(DeathCounter { player, unit }: DeathCounter) -> bool {
    let is_real_player = PLAYERS.contains(&player) || PLAYER_GROUPS.contains(&player);
    let is_real_unit = usize::from(unit) < units::COUNT;
    (is_real_player && is_real_unit) || UNIT_GROUPS.contains(&unit)
}

fn forbidden_to_read(address: u64) -> Option<Words> {
    if is_location_name(address) {
        return Some(LOCATION_NAME);
    }
    name_among(GUARDED.iter().chain(&NOT_READ), address)
}

fn forbidden_to_write(address: u64) -> Option<Words> {
    name_among(GUARDED.iter().chain(&NOT_WRITTEN), address)
}

fn name_among<'a>(
    mut ranges: impl Iterator<Item = &'a (Range<u64>, Words)>,
    address: u64,
) -> Option<Words> {
    let (_, name) = ranges.find(|(range, _)| range.contains(&address))?;
    Some(*name)
}

fn is_location_name(address: u64) -> bool {
    LOCATIONS.contains(&address) && (address - LOCATIONS.start) % LOCATION_BYTES == LOCATION_NAME_AT
}
