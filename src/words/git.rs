//! The words of a map's history, of a review in Markdown, and of git's own diffs.

use std::fmt::Display;

use crate::error::{Cause, Error};
use crate::lang::Lang;

messages! {
    unreadable: "unreadable", "읽지 못함";
    deleted: "deleted", "삭제됨";

    // log
    at_last_commit(state): "{state} at its last commit", "마지막 커밋 기준 {state}";
    over_since(commit, day): "Over the limit since {commit} ({day}).", "한도를 넘기 시작한 커밋: {commit} ({day})";
    grew_most(commit, day, bytes): "It grew most in {commit} ({day}): {bytes}.", "가장 많이 늘어난 커밋: {commit} ({day}), {bytes}";
    commit: "commit", "커밋";
    date: "date", "날짜";
    change: "change", "증감";
    subject: "subject", "메시지";
    renamed(commit, name): "Before {commit}, its name was {name}", "{commit} 커밋 이전의 파일 이름: {name}";
    shallow:
        "This clone lacks the older commits. `git fetch --unshallow` gets them.",
        "이 저장소에는 예전 커밋이 빠져 있습니다. `git fetch --unshallow` 명령으로 받아 오세요.";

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

/// An old version cannot be saved again, so only one that can be fetched gets advice.
pub fn unreadable_commits(lang: Lang, first: &str, others: usize, error: &Error) -> String {
    let can_be_fetched = error.is(Cause::LfsPointer);
    let reason = if can_be_fetched { error.message(lang) } else { error.cause(lang) };
    match others {
        0 => format!("{first}: {reason}"),
        _ => {
            tr!(lang, "{first} and {others} more: {reason}", "{first} 외 커밋 {others}개: {reason}")
        }
    }
}
