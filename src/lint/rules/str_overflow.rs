use super::{Context, Definition, Finding, Remedy, Subject};
use crate::lang::{Num, sentences};
use crate::lint::Goal;

pub const RULE: Definition = Definition::new(Subject::Size, title, check).of_releases_and_source();

fn check(cx: &Context) -> Option<Finding> {
    let is_source = cx.report.is_held_only_by_str();
    let encoding = cx.encoding_to_fit();
    let (layout, lang) = (cx.budget.projected(encoding), cx.lang);
    if layout.size.fits() || cx.origin.is_compiled() {
        return None;
    }
    let judged = lang.pick(encoding.judged_as(lang), encoding.when_saved_as());
    let (over, past) = (lang.bytes(layout.size.over()), layout.past_limit(cx.document));
    let unreachable = past.iter().filter(|entry| layout.starts_past_limit(entry)).count();
    let no_room =
        if past.is_empty() { String::new() } else { past_limit(lang, lang.strings(past.len())) };
    let (figure, message) = if cx.report.is_copy {
        // No editor saves a copy, and no game reads one that was not written.
        (over_in_map(lang, over, judged), no_room)
    } else if cx.origin.has_strx() {
        (over_in_map(lang, over, judged), sentences([has_strx(lang), &no_room]))
    } else if cx.origin.kind.allows_strx() {
        let message = sentences([
            needs_strx(lang).to_owned(),
            if past.is_empty() { String::new() } else { at_risk(lang, lang.strings(past.len())) },
            if unreachable == 0 { String::new() } else { unread(lang, Num(unreachable)) },
        ]);
        (over_in_map(lang, over, judged), message)
    } else {
        (String::new(), over_in_tbl(lang, over, judged))
    };
    Some(cx.about_str_limit(Finding {
        figure,
        marks: cx.past_limit(layout),
        remedy: if is_source { Remedy::Lift } else { Remedy::Shrink(Goal::STR) },
        ..Finding::new(message, "")
    }))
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
