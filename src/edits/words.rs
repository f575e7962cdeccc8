//! The words in an exported file, and what is wrong with one that came back.

use crate::document::{Document, Entry, place};
use crate::lang::Lang;

messages! {
    how_to_edit:
        "Change the text behind a number and its tab. <04> is a colour, \\r\\n a line break, <20> a last space.",
        "번호와 탭 뒤의 텍스트만 고치세요. <04>는 색상 코드, \\r\\n은 줄바꿈, <20>은 줄 끝의 공백입니다.";
    placeless: "no visible use", "쓰이는 곳을 알 수 없는 스트링";
    placeless_string: "string", "스트링";
    no_text(code): "strlint cannot read this version: {code}", "strlint가 읽을 수 없는 버전입니다: {code}";
    sheet: "Strings", "스트링";

    // Workbooks are read by these five, so a title that was released never changes.
    id: "id", "번호";
    place_column: "place", "위치";
    bytes: "bytes", "바이트";
    text: "text", "텍스트";
    new_text: "new text", "새 텍스트";
}

pub fn place(document: &Document, entry: &Entry, lang: Lang) -> String {
    let uses = place::uses_of_string(document, entry.id, lang);
    if entry.is_file_name() {
        tr!(lang, "{uses} (a file name: leave it)", "{uses} (파일 이름이라 고칠 수 없음)")
    } else {
        uses
    }
}
