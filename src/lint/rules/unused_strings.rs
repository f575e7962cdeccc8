use super::{Context, Definition, Finding, Subject};
use crate::budget::Step;

pub const RULE: Definition = Definition::new(Subject::Saving, title, check);

fn check(cx: &Context) -> Option<Finding> {
    cx.saving(&[Step::Unused], message, help(cx.lang))
}

messages! {
    title: "unused strings", "안 쓰는 스트링";
    message(strings, saves):
        "Removing {strings} that nothing uses saves {saves}.",
        "아무 데도 쓰이지 않는 {strings}를 지우면 {saves}가 줄어듭니다.";
    help:
        "Delete them in the editor's string list. The game never shows them.",
        "게임에 나오지 않는 텍스트입니다. 에디터의 스트링 목록에서 지우세요.";
}
