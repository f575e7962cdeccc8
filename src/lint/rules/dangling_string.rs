use super::{Context, Definition, Finding, Mark, Subject};
use crate::chk::{Use, UseKind};

pub const RULE: Definition = Definition::new(Subject::Map, title, check);

fn check(cx: &Context) -> Option<Finding> {
    if !cx.origin.is_regular || cx.origin.is_compiled() {
        return None;
    }
    let missed = cx.origin.dangling.iter().copied().filter(|&id| {
        let mut uses = cx.document.uses_of(id).iter();
        uses.any(|usage| usage.is_shown() && !is_junk(usage)) && !cx.is_accepted(id, "")
    });
    Finding::about(missed.map(|id| Mark::at(id, 0..0)).collect(), cx.lang, message, help(cx.lang))
}

/// Protectors give units that the maker never renamed a random id with its top bit set, which
/// crashes editors. No text was lost there.
fn is_junk(usage: &Use) -> bool {
    usage.kind == UseKind::UnitName && usage.id.0 >= 0x8000
}

messages! {
    title: "missing string", "없는 스트링";
    message(strings):
        "The map refers to {strings} that its table does not have, so that text is missing in the game.",
        "테이블에 없는 {strings}를 쓰고 있어서, 게임에서 그 텍스트가 나오지 않습니다.";
    help:
        "Open each place in the editor and enter its text again, or remove the action.",
        "에디터에서 해당 위치를 열어 텍스트를 다시 입력하거나 그 액션을 지우세요.";
}
