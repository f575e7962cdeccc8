use super::{Context, Definition, Finding, Subject};
use crate::budget::Step;

pub const RULE: Definition = Definition::new(Subject::Saving, title, check);

fn check(cx: &Context) -> Option<Finding> {
    cx.saving(&[Step::Duplicates], message, help(cx.lang))
}

messages! {
    title: "duplicates", "중복 스트링";
    message(strings, saves):
        "Merging {strings} whose text is stored twice saves {saves}.",
        "같은 텍스트가 중복 저장된 {strings}를 합치면 {saves}가 줄어듭니다.";
    help:
        "Point every use of a text at one string. Players see no difference.",
        "텍스트가 같으면 스트링 하나를 함께 쓰게 하세요. 게임에서는 똑같이 보입니다.";
}
