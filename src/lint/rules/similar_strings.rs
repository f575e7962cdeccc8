use super::{Context, Definition, Finding, InputKind, Mark, SpeaksOf, Subject};
use crate::budget::SimilarGroup;

pub const RULE: Definition = Definition::new(Subject::Strings, title, check)
    .only_for(InputKind::Map)
    .speaking_of(SpeaksOf::Releases)
    .suggesting_savings();

fn check(cx: &Context) -> Option<Finding> {
    if cx.origin.is_compiled() || !cx.report.is_tight() {
        return None;
    }
    let lang = cx.lang;
    let groups = cx.budget.similar_groups();
    let marks = groups.iter().flat_map(|group| marks_in(cx, group)).collect();

    let count = lang.count(groups.len(), "group", "묶음");
    let saves = lang.bytes(groups.iter().map(|group| group.saves).sum());
    let message = |lang, strings| message(lang, strings, count, saves);
    let finding = Finding::about(marks, lang, message, help(lang))?;
    Some(Finding { groups, is_minor: cx.needs_no_saving(), ..finding })
}

/// Each mark names another string of the group.
fn marks_in(cx: &Context, group: &SimilarGroup) -> Vec<Mark> {
    let [first, second, ..] = group.ids[..] else { return Vec::new() };
    let count = cx.lang.strings(group.ids.len());
    let saves = cx.lang.bytes(group.saves);

    let mut marks = Vec::new();
    for &id in &group.ids {
        let other = if id == first { second } else { first };
        let mark = Mark::at(id, 0..cx.document.text(id).len());
        marks.push(mark.note(like(cx.lang, other, &count, &saves)));
    }
    marks
}

messages! {
    title: "similar strings", "비슷한 스트링";
    message(strings, count, saves):
        "Apart from colours, spaces and digits, {strings} repeat the same words, in {count}. One text for each group saves {saves}.",
        "색상 코드, 공백, 숫자만 다른 {strings}가 있습니다({count}). 묶음마다 하나로 통일하면 {saves}가 줄어듭니다.";
    help:
        "Where the difference does not matter, give a group one text. strlint then stores it once.",
        "차이가 중요하지 않은 묶음은 텍스트를 똑같이 맞추세요. 그러면 strlint가 하나로 합칩니다.";
    like(other, count, saves):
        "like string {other}; one text for all {count} saves {saves}",
        "스트링 {other}번과 비슷합니다. {count}를 똑같이 맞추면 {saves}가 줄어듭니다";
}
