//! Where a maker finds a string in the editor. Everything is counted from 1, except unit ids.

use super::units;
use crate::chk::{List, Use, UseKind};
use crate::lang::{Lang, tr};
use crate::text::{Map, escape};

const TITLE_COLUMNS: usize = 24;

/// "string 12, force 1's name (+2 more places)".
pub fn of_string(map: &Map, id: u32, lang: Lang) -> String {
    let uses = uses_of_string(map, id, lang);
    tr!(lang, "string {id}, {uses}", "스트링 {id}번, {uses}")
}

pub fn uses_of_string(map: &Map, id: u32, lang: Lang) -> String {
    match map.uses_of_id(id) {
        [] if map.entry(id).is_some_and(|entry| map.is_unused(entry)) => {
            tr!(lang, "unused", "쓰이지 않음")
        }
        [] => tr!(lang, "no visible use", "쓰이는 곳을 알 수 없음"),
        [only] => of_use(map, only, lang),
        [first, others @ ..] => {
            let (first, others) = (of_use(map, first, lang), others.len());
            tr!(lang, "{first} and {others} more", "{first} 외 {others}곳")
        }
    }
}

pub fn of_use(map: &Map, found: &Use, lang: Lang) -> String {
    let place = brief(found, lang);
    match found.action {
        Some(action) => {
            let (trigger, slot, name) =
                (of_trigger(map, action.list, found.index, lang), action.slot + 1, action.name());
            tr!(lang, "{trigger}, action {slot} {name}", "{trigger}, 액션 {slot} {name}")
        }
        None if found.kind == UseKind::UnitName => format!("{place} {}", units::name(found.index)),
        None => place,
    }
}

/// Short enough for a table's column.
pub fn brief(found: &Use, lang: Lang) -> String {
    let (index, number) = (found.index, found.index + 1);
    match (found.kind, found.action) {
        (_, Some(action)) => trigger_number(action.list, index, lang),
        (UseKind::MapTitle, _) => tr!(lang, "map title", "맵 제목"),
        (UseKind::MapDescription, _) => tr!(lang, "map description", "맵 설명"),
        (UseKind::ForceName, _) => tr!(lang, "force {number}", "세력 {number}"),
        (UseKind::UnitName, _) => tr!(lang, "unit {index}", "유닛 {index}"),
        (UseKind::LocationName, _) => tr!(lang, "location {number}", "로케이션 {number}"),
        (UseKind::SwitchName, _) => tr!(lang, "switch {number}", "스위치 {number}"),
        _ => tr!(lang, "sound {number}", "사운드 {number}"),
    }
}

/// `trigger 57 "Intro" (Player 1)`.
pub fn of_trigger(map: &Map, list: List, index: u32, lang: Lang) -> String {
    let title = title(map, list, index)
        .map(|title| format!(" \"{}\"", escape::preview(title, TITLE_COLUMNS)));
    let (number, owners) = (trigger_number(list, index, lang), owners(map, list, index, lang));
    format!("{number}{} ({owners})", title.unwrap_or_default())
}

pub fn trigger_number(list: List, index: u32, lang: Lang) -> String {
    let number = index + 1;
    match list {
        List::Triggers => tr!(lang, "trigger {number}", "트리거 {number}"),
        List::Briefings => tr!(lang, "briefing {number}", "브리핑 {number}"),
    }
}

/// The start of the trigger's Comment, which editors show in place of the trigger. Thousands of
/// triggers may share one, so its length must not count for each.
pub fn title(map: &Map, list: List, index: u32) -> Option<&str> {
    const MOST_BYTES: usize = 400;
    let text = &map.entry(map.scenario.trigger(list, index).comment)?.text;
    Some(&text[..text.floor_char_boundary(MOST_BYTES)])
}

pub fn owners(map: &Map, list: List, index: u32, lang: Lang) -> String {
    let bits = map.scenario.trigger(list, index).owners;
    let group = |name: &str, first_bit: u32, count: u32| {
        let numbers: Vec<_> =
            (1..=count).filter(|number| bits >> (first_bit + number - 1) & 1 == 1).collect();
        (!numbers.is_empty()).then(|| format!("{name}{}", ranges(&numbers)))
    };
    let groups = [
        (bits >> 17 & 1 == 1).then(|| tr!(lang, "All Players", "모든 플레이어")),
        group(lang.pick("Force ", "세력 "), 18, 4),
        group("P", 0, 12),
    ];
    let named: Vec<_> = groups.into_iter().flatten().collect();
    if named.is_empty() { tr!(lang, "no player", "플레이어 없음") } else { named.join(", ") }
}

/// "1-4,7".
fn ranges(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
