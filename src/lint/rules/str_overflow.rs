use super::{Context, Definition, Finding, Remedy, SpeaksOf, Subject};
use crate::budget::Layout;
use crate::lang::{Num, sentences};
use crate::lint::Goal;

pub const RULE: Definition =
    Definition::new(Subject::Size, title, check).speaking_of(SpeaksOf::ReleasesAndSource);

fn check(cx: &Context) -> Option<Finding> {
    let encoding = cx.encoding_to_fit();
    let layout = cx.budget.projected(encoding);
    if layout.size.fits() || cx.origin.is_compiled() {
        return None;
    }

    let over = cx.lang.bytes(layout.size.over());
    let judged = cx.judged_as(encoding);
    let finding = if cx.report.is_copy || cx.origin.kind.allows_strx() {
        let figure = over_in_map(cx.lang, over, judged);
        Finding { figure, ..Finding::new(consequences(cx, layout), "") }
    } else {
        Finding::new(over_in_tbl(cx.lang, over, judged), "")
    };

    let is_source = cx.report.is_held_only_by_str();
    let remedy = if is_source { Remedy::Lift } else { Remedy::Shrink(Goal::STR) };
    Some(cx.about_str_limit(Finding { marks: cx.past_limit(layout), remedy, ..finding }))
}

/// Says what it means for a map to be over the limit.
fn consequences(cx: &Context, layout: &Layout) -> String {
    let lang = cx.lang;
    let past = layout.past_limit(cx.document);
    let no_room =
        if past.is_empty() { String::new() } else { past_limit(lang, lang.strings(past.len())) };
    // No editor saves a copy, and no game reads one that was not written.
    if cx.report.is_copy {
        return no_room;
    }
    if cx.origin.has_strx() {
        return sentences([has_strx(lang), &no_room]);
    }

    let mut message = vec![needs_strx(lang).to_owned()];
    if !past.is_empty() {
        message.push(at_risk(lang, lang.strings(past.len())));
    }
    let unreachable = past.iter().filter(|entry| layout.starts_past_limit(entry)).count();
    if unreachable > 0 {
        message.push(unread(lang, Num(unreachable)));
    }
    sentences(message)
}

messages! {
    title: "over the limit", "용량 초과";
    over_in_map(over, judged):
        "The text is {over} over the STR limit {judged}.",
        "{judged}스트링 용량을 {over} 넘습니다.";
    over_in_tbl(over, judged):
        "The table is {over} over a .tbl's limit of 65,535 bytes, {judged}.",
        "{judged}.tbl의 한도인 65,535바이트를 {over} 넘습니다.";
    needs_strx: "The map needs STRx, which only Remastered opens.", "이대로는 리마스터 전용인 STRx로 저장해야 합니다.";
    has_strx:
        "The map has STRx, which only Remastered opens, and its text is too large for STR.",
        "리마스터 전용인 STRx로 저장된 맵이고, 텍스트가 많아서 이대로는 STR에 들어가지 않습니다.";
    past_limit(strings): "STR would have no room for {strings}.", "STR에서는 {strings}가 한도 밖으로 밀려납니다.";
    at_risk(strings):
        "An editor may damage {strings} past the limit.",
        "한도를 벗어난 {strings}는 에디터에서 저장하면 손상될 수 있습니다.";
    unread(count): "The game cannot reach {count} of them.", "그중 {count}개는 게임도 읽지 못합니다.";
}
