use super::{Context, Definition, Finding, Mark, Subject};
use crate::chk::Use;
use crate::document::Entry;
use crate::input::InputKind;
use crate::text::clip;

pub const RULE: Definition =
    Definition::new(Subject::Strings, title, check).only_for(InputKind::Map);

const COLUMNS: usize = 48;

fn check(cx: &Context) -> Option<Finding> {
    // A compiler or a protector may give the files other names.
    let is_disguised = cx.origin.is_compiled() || cx.origin.is_protected();
    if cx.origin.missing_sounds.is_empty() || cx.origin.is_bare || is_disguised {
        return None;
    }
    let marks = cx.marks(|entry| mark(cx, entry));
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

fn mark(cx: &Context, entry: &Entry) -> Option<Mark> {
    let is_missing = |usage: &Use| {
        usage.is_played() && cx.origin.missing_sounds.binary_search(&usage.id).is_ok()
    };
    let usage = entry.uses.iter().copied().find(is_missing)?;
    let mark = Mark { usage: Some(usage), ..Mark::whole(entry) };

    let is_misnamed = cx.origin.misnamed_sounds.binary_search(&usage.id).is_ok();
    if is_misnamed {
        return Some(mark.note(other_encoding(cx.lang, clip::preview(entry.as_str(), COLUMNS))));
    }
    Some(mark)
}

messages! {
    title: "missing sound", "사운드 파일 없음";
    message(strings):
        "Triggers play sounds that are not in the map, by the names in {strings}.",
        "맵에 없는 사운드 파일을 재생하는 트리거가 있습니다({strings}).";
    other_encoding(name):
        "{name} is in the map, but its name is in another encoding",
        "{name} 파일은 맵에 있지만 이름의 인코딩이 다름";
    help:
        "Add the sound again in the editor, or remove the action that plays it.",
        "에디터에서 사운드를 다시 넣거나, 그 사운드를 재생하는 액션을 지우세요.";
}
