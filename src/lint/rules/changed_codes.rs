use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::codes::Effects;

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        let [old, new] = [change.old.as_str(), entry.as_str()].map(Effects::of);
        let changes = [
            (old.centres && !new.centres, lost_centring(cx.lang)),
            (old.aligns_right && !new.aligns_right, lost_right(cx.lang)),
            (old.hides && !new.hides, lost_hiding(cx.lang)),
            (old.colours && !new.colours, lost_colours(cx.lang)),
            (new.centres && !old.centres, gained_centring(cx.lang)),
            (new.aligns_right && !old.aligns_right, gained_right(cx.lang)),
            (new.hides && !old.hides, gained_hiding(cx.lang)),
        ];
        let changes: Vec<_> = changes.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        (!changes.is_empty()).then(|| Mark::whole(entry).note(changes.join(", ")))
    });
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

messages! {
    title: "changed codes", "코드가 달라짐";
    message(strings):
        "The new text of {strings} is laid out or coloured unlike the original.",
        "고친 {strings}의 정렬이나 색이 원문과 다릅니다.";
    help:
        "If you did not mean that, copy the codes from the original.",
        "의도한 것이 아니라면 원문의 코드를 그대로 옮겨 적으세요.";
    lost_centring: "lost its centring <13>", "가운데 정렬 <13> 빠짐";
    lost_right: "lost its right alignment <12>", "오른쪽 정렬 <12> 빠짐";
    lost_hiding: "shows what was hidden", "숨기는 코드 빠짐";
    lost_colours: "lost its colours", "색상 코드가 모두 빠짐";
    gained_centring: "is now centred <13>", "가운데 정렬 <13> 추가됨";
    gained_right: "is now aligned right <12>", "오른쪽 정렬 <12> 추가됨";
    gained_hiding: "now hides text", "숨기는 코드 추가됨";
}
