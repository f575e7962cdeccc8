//! EUD triggers are harmless if they provably reach no string, id or table. The proof assumes that
//! the game keeps no pointer to the table but those below.

use std::ops::Range;

use super::Index;
use super::record::{DeathCounter, LAST_ACTION, LAST_CONDITION, Record};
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

/// The memory that harmless triggers neither read nor write.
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
const NOT_WRITTEN: [(Range<u64>, Words); 2] = [
    (0..0x50_C000, ["the game's code", "게임 코드"]),
    // Once it is written, player 13 can stand for any address.
    (0x65_09B0..0x65_09B4, ["the current player", "현재 플레이어(CP)"]),
];
const NOT_READ: [(Range<u64>, Words); 1] =
    [(0x64_0B60..0x64_1672, ["the text on the screen", "화면에 표시된 텍스트"])];
const LOCATION_NAME: Words = ["a location name's string number", "로케이션 이름의 스트링 번호"];
const LOCATIONS: Range<u64> = 0x58_DC60..0x58_DC60 + 255 * LOCATION_BYTES;
const LOCATION_BYTES: u64 = 20;
const LOCATION_NAME_AT: u64 = 16;

/// Disabled steps count, and those behind a list's end, since other triggers can switch them on.
pub fn hazard(record: Record, trigger: Index) -> Option<Hazard> {
    let read = record.conditions().filter_map(|it| it.counter()).flat_map(addresses);
    let written = record.actions().filter_map(|it| it.counter()).flat_map(addresses);
    let read = read.filter_map(|at| Some((at, among(&NOT_READ, at).or(location_name(at))?)));
    let address = read.chain(written.filter_map(|at| Some((at, among(&NOT_WRITTEN, at)?)))).next();
    let has_marker = || {
        record.conditions().any(|it| it.code() > LAST_CONDITION)
            || record.actions().any(|it| it.code() > LAST_ACTION)
    };
    (address.is_some() || has_marker()).then_some(Hazard { trigger, address, count: 1 })
}

/// Each is the start of four bytes.
fn addresses(DeathCounter { player, unit }: DeathCounter) -> impl Iterator<Item = u32> {
    const DEATH_TABLE: u32 = 0x58_A364;
    let players = if matches!(player, 13..=26) { 0..=11 } else { player..=player };
    // Nearly every counter lies in the death table itself, where nothing is guarded, and a
    // group of units stands for such counters.
    let is_in_table = matches!((unit, player), (0..=227, 0..=11 | 13..=26) | (229..=232, _));
    let first = DEATH_TABLE + 48 * u32::from(unit);
    (!is_in_table)
        .then_some(players)
        .into_iter()
        .flatten()
        .map(move |it| first.wrapping_add(it.wrapping_mul(4)))
}

/// Gives what lies at the address, if it is guarded or in one of these ranges.
fn among(ranges: &[(Range<u64>, Words)], address: u32) -> Option<Words> {
    let mut all = GUARDED.iter().chain(ranges);
    all.find(|(range, _)| range.contains(&address.into())).map(|&(_, name)| name)
}

fn location_name(address: u32) -> Option<Words> {
    let address = u64::from(address);
    (LOCATIONS.contains(&address)
        && (address - LOCATIONS.start) % LOCATION_BYTES == LOCATION_NAME_AT)
        .then_some(LOCATION_NAME)
}
