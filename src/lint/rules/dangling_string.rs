use crate::chk::{Use, UseKind};
use crate::lang::tr;
use crate::lint::{Context, Finding, Item};

pub fn check(cx: &Context) -> Option<Finding> {
    let (lang, table) = (cx.lang, cx.map.table());
    if !table.is_regular || cx.map.is_compiled() {
        return None;
    }
    let dangling = cx
        .map
        .scenario
        .uses
        .iter()
        .filter(|found| found.is_shown() && !table.has_id(found.id) && !is_junk(found));
    let mut ids: Vec<_> =
        dangling.map(|found| found.id).filter(|&id| !cx.is_accepted(id, "")).collect();
    ids.dedup();
    if ids.is_empty() {
        return None;
    }
    let strings = lang.strings(ids.len());
    Some(Finding {
        message: tr!(
            lang,
            "The map refers to {strings} that its table does not have, so that text is missing in the game.",
            "테이블에 없는 {strings}를 가리키고 있어서, 게임에서 그 글이 나오지 않습니다.",
        ),
        help: tr!(
            lang,
            "Open each place in the editor and enter its text again, or remove the action.",
            "에디터에서 해당 위치를 열어 글을 다시 입력하거나 그 액션을 지우세요.",
        ),
        items: ids.into_iter().map(Item::from).collect(),
        ..Finding::default()
    })
}

/// Protectors give units that the maker never renamed a random id with its top bit set, which
/// crashes editors. No text was lost there.
fn is_junk(found: &Use) -> bool {
    found.kind == UseKind::UnitName && found.id >= 0x8000
}
