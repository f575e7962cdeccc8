use super::{Context, Definition, Finding, Subject};
use crate::budget::Step;

pub const RULE: Definition = Definition::new(Subject::Saving, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let message = if cx.origin.may_hide_uses() { may_be_shown } else { never_shown };
    cx.saving(&[Step::Comments, Step::Locations, Step::Switches], message, help(cx.lang))
}

messages! {
    title: "editor-only text", "에디터 전용 텍스트";
    never_shown(strings, saves):
        "Dropping {strings} that only the editor shows saves {saves}.",
        "에디터에서만 보이는 {strings}를 지우면 {saves}가 줄어듭니다.";
    may_be_shown(strings, saves):
        "Dropping the comments and names in {strings} saves {saves}, but EUD code may show them in the game.",
        "주석과 이름인 {strings}를 지우면 {saves}가 줄어들지만, EUD 코드가 게임에서 그 텍스트를 쓸 수도 있습니다.";
    help:
        "Shorten comments, location names and switch names, or drop them from a release copy. Keep them in your source map: EUD scripts need the names.",
        "주석(Comment), 로케이션 이름, 스위치 이름을 짧게 줄이거나 배포용 복사본에서만 지우세요. EUD 스크립트에는 이름이 필요하니 원본에는 남겨 두세요.";
}
