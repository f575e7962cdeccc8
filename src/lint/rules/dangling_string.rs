use super::{Context, Definition, Finding, Mark, Subject};
use crate::chk::{Use, UseKind};

pub const RULE: Definition = Definition::new(Subject::Map, title, check);

const TOP_BIT: u32 = 0x8000;

fn check(cx: &Context) -> Option<Finding> {
    if !cx.origin.is_regular || cx.origin.is_compiled() {
        return None;
    }

    let mut marks = Vec::new();
    for &id in &cx.origin.dangling {
        let uses = cx.document.uses_of(id);
        let is_missed = uses.iter().any(|usage| usage.is_shown() && !is_junk(usage));
        if is_missed && !cx.is_accepted(id, "") {
            marks.push(Mark::at(id, 0..0));
        }
    }
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

/// Protectors give units that the maker never renamed a random id with its top bit set, which
/// crashes editors. No text was lost there.
fn is_junk(usage: &Use) -> bool {
    usage.kind == UseKind::UnitName && usage.id.0 >= TOP_BIT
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
