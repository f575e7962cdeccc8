use std::collections::{HashMap, HashSet};

use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::clip;

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

const COLUMNS: usize = 24;

fn check(cx: &Context) -> Option<Finding> {
    let edits: Vec<_> = cx.edits().filter(|(entry, _)| entry.is_shown()).collect();
    if edits.is_empty() {
        return None;
    }
    // A maker who edits only some strings has picked them, and may well mean to leave a twin.
    let shown = cx.document.entries().iter().filter(|entry| entry.is_shown()).count();
    let edits_most = 2 * edits.len() > shown;
    if !edits_most {
        return None;
    }

    let mut edited = HashSet::new();
    let mut by_original = HashMap::new();
    for (entry, edit) in edits {
        edited.insert(entry.id);
        by_original.insert(edit.old.as_str(), entry);
    }

    let marks = cx.marks(|entry| {
        if !entry.is_shown() || edited.contains(&entry.id) {
            return None;
        }
        let twin = by_original.get(entry.as_str())?;
        let left = clip::preview(entry.as_str(), COLUMNS);
        let new = clip::preview(twin.as_str(), COLUMNS);
        Some(Mark::whole(entry).note(elsewhere(cx.lang, left, new, twin.id)))
    });
    let finding = Finding::about(marks, cx.lang, message, help(cx.lang))?;
    Some(Finding { help_in_app: Some(edit_these(cx.lang).to_owned()), ..finding })
}

messages! {
    title: "equal line not edited", "같은 대사가 남음";
    message(strings):
        "You left {strings} whose text you edited elsewhere.",
        "다른 곳에서는 고친 텍스트가 {strings}에 그대로 남아 있습니다.";
    elsewhere(left, new, id): "\"{left}\" is \"{new}\" in string {id}", "\"{left}\" (스트링 {id}번에서는 \"{new}\")";
    edit_these: "Edit these too.", "남은 곳도 고치세요.";
    help:
        "Edit these too. `strlint export MAP --update FILE` suggests the text for each, which counts once you have reviewed it.",
        "남은 곳도 고치세요. `strlint export 맵 --update 파일`을 실행하면 넣을 텍스트를 미리 채워 주고, 검토를 마치면 맵에 들어갑니다.";
}
