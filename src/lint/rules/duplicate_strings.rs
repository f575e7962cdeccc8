use crate::budget::Step;
use crate::lang::tr;
use crate::lint::{Context, Finding};

pub fn check(cx: &Context) -> Option<Finding> {
    let (bytes, savings) = cx.savings(&[Step::Duplicates])?;
    let (lang, items) = (cx.lang, cx.items(&savings));
    let (strings, bytes) = (lang.strings(items.len()), lang.bytes(bytes));
    let finding = Finding {
        message: tr!(
            lang,
            "Merging {strings} whose text is stored twice saves {bytes}.",
            "같은 글이 중복 저장된 {strings}를 합치면 {bytes}가 줄어듭니다.",
        ),
        help: tr!(
            lang,
            "Point every use of a text at one string. Players see no difference.",
            "같은 글은 스트링 하나를 함께 쓰게 하세요. 게임에서는 똑같이 보입니다.",
        ),
        items,
        ..Finding::default()
    };
    Some(cx.with_command(&[], finding))
}
