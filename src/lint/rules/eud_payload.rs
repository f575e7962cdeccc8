use crate::lang::tr;
use crate::lint::{Context, Finding};

pub fn check(cx: &Context) -> Option<Finding> {
    if !cx.map.is_compiled() {
        return None;
    }
    let (lang, table) = (cx.lang, cx.map.table());
    let (text, code) =
        (lang.bytes(table.section.len() - table.payload_len), lang.bytes(table.payload_len));
    let kind = table.kind.name();
    Some(Finding {
        message: tr!(
            lang,
            "This is a compiled EUD map. Its {kind} section holds {text} of text and offsets, and {code} of code, which is not counted.",
            "컴파일된 EUD 맵입니다. {kind} 섹션 가운데 텍스트와 오프셋은 {text}이고, 나머지 {code}는 코드라서 계산에 넣지 않았습니다.",
        ),
        help: tr!(
            lang,
            "Lint the source map that you edit. The compiler's output is not held to the limit.",
            "에디터로 편집하는 원본 맵을 검사하세요. 컴파일된 맵은 스트링 용량의 제한을 받지 않습니다.",
        ),
        ..Finding::default()
    })
}
