//! The words of a comparison, and of a review in Markdown.

use std::fmt::Display;

use crate::lang::Lang;

messages! {
    unreadable: "unreadable", "읽지 못함";
    deleted: "deleted", "삭제됨";

    // Markdown
    map: "Map", "맵";
    room: "Room", "남은 용량";
    size: "Size", "크기";
    findings: "Findings", "검사 결과";
    change_column: "Change", "증감";
    text_changes: "Changes to the map's text", "바뀐 텍스트";
    cut_to_fit:
        "*Cut to fit a comment. Run strlint without `--format markdown` for the rest.*",
        "*댓글 길이 제한 때문에 일부만 실었습니다. 나머지는 `--format markdown` 없이 실행해서 보세요.*";
}

pub fn maps_differ(lang: Lang, count: usize, base: impl Display) -> String {
    let (maps, verb) =
        (lang.count(count, "map", "개"), if count == 1 { "differs" } else { "differ" });
    match count {
        0 => tr!(lang, "No map differs from {base}", "{base} 이후로 바뀐 맵이 없습니다"),
        _ => tr!(lang, "{maps} {verb} from {base}", "{base} 이후로 바뀐 맵 {maps}"),
    }
}
