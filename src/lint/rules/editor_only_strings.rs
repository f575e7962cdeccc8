use crate::budget::Step;
use crate::lang::tr;
use crate::lint::{Context, Finding};

pub fn check(cx: &Context) -> Option<Finding> {
    let (bytes, savings) = cx.savings(&[Step::Comments, Step::Locations, Step::Switches])?;
    let (lang, items) = (cx.lang, cx.items(&savings));
    let (strings, bytes) = (lang.strings(items.len()), lang.bytes(bytes));
    let steps: Vec<_> = savings.iter().map(|saving| saving.step).collect();
    let finding = Finding {
        message: tr!(
            lang,
            "Dropping {strings} that only the editor shows saves {bytes}.",
            "에디터에서만 보이는 {strings}를 지우면 {bytes}가 줄어듭니다.",
        ),
        help: tr!(
            lang,
            "Shorten comments, location names and switch names, or drop them from a release copy and keep them in your source map.",
            "주석, 로케이션 이름, 스위치 이름을 짧게 줄이세요. 원본에는 남겨 두고 배포용 복사본에서만 지워도 됩니다.",
        ),
        items,
        ..Finding::default()
    };
    Some(cx.with_command(&steps, finding))
}
