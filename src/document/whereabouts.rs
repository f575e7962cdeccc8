//! These words say where a maker finds a string in the editor. Everything is counted from 1, except
//! unit ids.

use crate::chk::{StringId, TriggerId, TriggerList, Use, UseKind, units};
use crate::document::{Document, Entry};
use crate::lang::Lang;
use crate::text::clip;

/// Writes "string 12, force 1 and 2 more".
pub fn of_string(document: &Document, id: StringId, lang: Lang) -> String {
    with_id(id, uses_of_string(document, id, lang), lang)
}

/// Names the string with just this one of its uses.
pub fn of_string_at(document: &Document, id: StringId, usage: &Use, lang: Lang) -> String {
    with_id(id, of_use(document, usage, lang), lang)
}

fn with_id(id: StringId, uses: String, lang: Lang) -> String {
    tr!(lang, "string {id}, {uses}", "스트링 {id}번, {uses}")
}

/// Writes "string 12 (trigger 3, trigger 7, …)".
pub fn string_and_uses(document: &Document, id: StringId, lang: Lang) -> String {
    const MOST_USES: usize = 3;
    let uses = document.uses_of(id);
    let mut names: Vec<_> = uses.iter().take(MOST_USES).map(|it| brief(it, lang)).collect();
    names.dedup();
    if uses.len() > MOST_USES {
        names.push("…".to_owned());
    }
    let uses = if names.is_empty() { uses_of_string(document, id, lang) } else { names.join(", ") };
    tr!(lang, "string {id} ({uses})", "스트링 {id}번({uses})")
}

pub fn uses_of_string(document: &Document, id: StringId, lang: Lang) -> String {
    match document.uses_of(id) {
        [] if document.entry(id).is_some_and(|it| document.is_unused(it)) => {
            tr!(lang, "unused", "쓰이지 않음")
        }
        [] => tr!(lang, "no visible use", "쓰이는 곳을 알 수 없음"),
        [first, others @ ..] => and_more(of_use(document, first, lang), others.len(), lang),
    }
}

/// Writes "trigger 57 and 2 more", which is short enough for a table's column.
pub fn used_by(document: &Document, entry: &Entry, lang: Lang) -> String {
    match &*entry.uses {
        [] if document.is_unused(entry) => tr!(lang, "nothing", "없음"),
        [] => tr!(lang, "unknown", "알 수 없음"),
        [first, others @ ..] => and_more(brief(first, lang), others.len(), lang),
    }
}

fn and_more(first: String, others: usize, lang: Lang) -> String {
    if others == 0 {
        first
    } else {
        tr!(lang, "{first} and {others} more", "{first} 외 {others}곳")
    }
}

pub fn of_use(document: &Document, usage: &Use, lang: Lang) -> String {
    if let Some(action) = usage.action
        && let Some(trigger) = usage.trigger()
    {
        let trigger = of_trigger(document, trigger, lang);
        let slot = action.slot + 1;
        let name = action.name();
        tr!(lang, "{trigger}, action {slot} {name}", "{trigger}, 액션 {slot} {name}")
    } else if usage.kind == UseKind::UnitName {
        format!("{} {}", brief(usage, lang), units::name(usage.index.0))
    } else {
        brief(usage, lang)
    }
}

fn brief(usage: &Use, lang: Lang) -> String {
    if let Some(trigger) = usage.trigger() {
        return trigger_number(trigger, lang);
    }
    let index = usage.index.0;
    let number = usage.index.number();
    match usage.kind {
        UseKind::MapTitle => tr!(lang, "map title", "맵 제목"),
        UseKind::MapDescription => tr!(lang, "map description", "맵 설명"),
        UseKind::ForceName => tr!(lang, "force {number}", "세력 {number}"),
        UseKind::UnitName => tr!(lang, "unit {index}", "유닛 {index}"),
        UseKind::LocationName => tr!(lang, "location {number}", "로케이션 {number}"),
        UseKind::SwitchName => tr!(lang, "switch {number}", "스위치 {number}"),
        UseKind::ButtonText => tr!(lang, "button", "버튼 설명"),
        UseKind::TableText => tr!(lang, "game text", "게임 문구"),
        // Of the other kinds, only a sound's path occurs outside triggers.
        _ => tr!(lang, "sound {number}", "사운드 {number}"),
    }
}

/// Writes `trigger 57 "Intro" (P1)`.
pub fn of_trigger(document: &Document, trigger: TriggerId, lang: Lang) -> String {
    const TITLE_COLUMNS: usize = 24;
    let number = trigger_number(trigger, lang);
    let owners = owners(document, trigger, lang);
    match title(document, trigger) {
        Some(title) => format!("{number} \"{}\" ({owners})", clip::preview(title, TITLE_COLUMNS)),
        None => format!("{number} ({owners})"),
    }
}

/// Writes `trigger (P1)`, which stays the same when another is put before it.
pub fn without_number(document: &Document, trigger: TriggerId, lang: Lang) -> String {
    format!("{} ({})", list_name(trigger.list, lang), owners(document, trigger, lang))
}

pub fn trigger_number(trigger: TriggerId, lang: Lang) -> String {
    format!("{} {}", list_name(trigger.list, lang), trigger.index.number())
}

pub fn list_name(list: TriggerList, lang: Lang) -> &'static str {
    match list {
        TriggerList::Triggers => lang.pick("trigger", "트리거"),
        TriggerList::Briefings => lang.pick("briefing", "브리핑"),
    }
}

/// Gives the start of the trigger's Comment, which editors show in place of the trigger. Thousands
/// of triggers may share one, so its length must not count for each.
pub fn title(document: &Document, trigger: TriggerId) -> Option<&str> {
    const MOST_BYTES: usize = 400;
    let text = document.entry(document.origin.triggers.get(trigger).comment)?.as_str();
    Some(&text[..text.floor_char_boundary(MOST_BYTES)])
}

pub fn owners(document: &Document, trigger: TriggerId, lang: Lang) -> String {
    let trigger = document.origin.triggers.get(trigger);
    let mut named = Vec::new();
    if trigger.is_for_all_players() {
        named.push(tr!(lang, "All Players", "모든 플레이어"));
    }
    let forces = trigger.forces();
    if !forces.is_empty() {
        let forces = ranges(&forces);
        named.push(tr!(lang, "Force {forces}", "세력 {forces}"));
    }
    let player_numbers = trigger.players();
    if !player_numbers.is_empty() {
        named.push(players(&player_numbers));
    }
    if named.is_empty() { tr!(lang, "no player", "플레이어 없음") } else { named.join(", ") }
}

/// Writes "P1-4,7".
pub fn players(numbers: &[u32]) -> String {
    format!("P{}", ranges(numbers))
}

/// Writes "1-4,7".
fn ranges(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
