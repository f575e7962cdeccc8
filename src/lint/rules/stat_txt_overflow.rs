use super::{Context, Definition, Finding, InputKind, Remedy, Subject};
use crate::lang::Num;
use crate::lint::Goal;

pub const RULE: Definition = Definition::new(Subject::Size, title, check).only_for(InputKind::Tbl);

fn check(cx: &Context) -> Option<Finding> {
    let padded = cx.budget.in_buffer()?;
    if padded.fits() {
        return None;
    }
    let message = message(cx.lang, cx.lang.bytes(padded.over()), Num(padded.limit));
    // A goal counts the table without its padding.
    let goal = Goal::Limit(cx.report.used().saturating_sub(padded.over()));
    Some(Finding { remedy: Remedy::Shrink(goal), ..Finding::new(message, "") })
}

messages! {
    title: "over the game's buffer", "버퍼 초과";
    message(over, buffer):
        "Padded by eudplib, the table is {over} over the game's buffer of {buffer}, and may overwrite the map's own strings.",
        "eudplib이 여백을 붙이면 게임의 버퍼({buffer}바이트)를 {over} 넘습니다. 맵의 스트링을 덮어쓸 수 있습니다.";
}
