use super::{Context, Definition, Finding, InputKind, Mark, Subject};

pub const RULE: Definition =
    Definition::new(Subject::Strings, title, check).only_for(InputKind::Map).of_releases();

fn check(cx: &Context) -> Option<Finding> {
    if cx.origin.is_compiled() || !cx.is_tight() {
        return None;
    }
    let (groups, lang) = (cx.budget.similar_groups(), cx.lang);
    let mut marks = Vec::new();
    for group in &groups {
        let (count, saves) = (lang.strings(group.ids.len()), lang.bytes(group.saves));
        for &id in &group.ids {
            let other = group.ids[usize::from(id == group.ids[0])];
            let mark = Mark::at(id, 0..cx.document.text(id).len());
            marks.push(mark.note(like(lang, other, &count, &saves)));
        }
    }
    let saves = lang.bytes(groups.iter().map(|group| group.saves).sum());
    let count = lang.count(groups.len(), "group", "묶음");
    let finding =
        Finding::about(marks, lang, |lang, it| message(lang, it, count, saves), help(lang))?;
    Some(Finding { groups, is_minor: cx.needs_no_saving(), ..finding })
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
