use crate::budget::Step;
use crate::lang::tr;
use crate::lint::{Context, Finding};

pub fn check(cx: &Context) -> Option<Finding> {
    let (bytes, savings) = cx.savings(&[Step::Unused])?;
    let (lang, items) = (cx.lang, cx.items(&savings));
    let (strings, bytes) = (lang.strings(items.len()), lang.bytes(bytes));
    let finding = Finding {
        message: tr!(
            lang,
            "Removing {strings} that nothing uses saves {bytes}.",
            "아무 데도 쓰이지 않는 {strings}를 지우면 {bytes}가 줄어듭니다.",
        ),
        help: tr!(
            lang,
            "Delete them in the editor's string list. The game never shows them.",
            "게임에 나오지 않는 글입니다. 에디터의 스트링 목록에서 지우세요.",
        ),
        items,
        ..Finding::default()
    };
    Some(cx.with_command(&[], finding))
}
