use super::{Context, Definition, Finding, Subject};

pub const RULE: Definition = Definition::new(Subject::Map, title, check);

fn check(cx: &Context) -> Option<Finding> {
    if !cx.origin.is_compiled() {
        return None;
    }
    let text = cx.lang.bytes(cx.budget.size().used);
    let code = cx.lang.bytes(cx.origin.payload_len);
    Some(Finding::new(message(cx.lang, cx.origin.table_name(), text, code), help(cx.lang)))
}

messages! {
    title: "EUD code", "EUD 코드";
    message(table, text, code):
        "This is a compiled EUD map. Its {table} section holds {text} of text, and {code} of code. Text that scripts keep in the code is not counted.",
        "컴파일된 EUD 맵입니다. {table} 섹션에 텍스트 {text}와 코드 {code}가 들어 있습니다. 스크립트가 코드 안에 넣은 텍스트는 계산하지 않았습니다.";
    help:
        "Lint the source map that you edit. Its text is what you can change.",
        "에디터로 편집하는 원본 맵을 검사하세요. 텍스트는 원본에서만 고칠 수 있습니다.";
}
