use crate::chk::STR_LIMIT;
use crate::lang::{Num, tr};
use crate::lint::{Context, Finding};
use crate::words::terms;

pub fn check(cx: &Context) -> Option<Finding> {
    let (lang, layout) = (cx.lang, cx.budget.judged());
    if layout.fits() || cx.map.is_compiled() {
        return None;
    }
    let finding = cx.overflow(layout);
    let (over, judged) = (lang.bytes(layout.over()), terms::judged_as(layout.encoding, lang));
    let mut message = tr!(
        lang,
        "The text is {over} over the STR limit {judged}, so the map needs STRx, which opens only in Remastered.",
        "스트링 용량이 한도를 {over}만큼 넘었습니다({judged}). 이대로는 리마스터 전용인 STRx로 저장해야 합니다.",
    );
    if !finding.items.is_empty() {
        let strings = lang.strings(finding.items.len());
        message += &tr!(
            lang,
            " Editors refuse a STR with {strings} ending past the limit.",
            " {strings}가 한도를 벗어나 에디터에서 STR로 저장할 수 없습니다.",
        );
    }
    let unreachable = cx.map.entries.iter().filter(|entry| layout.starts_past_limit(entry)).count();
    if unreachable > 0 {
        let count = Num(unreachable);
        message += &tr!(
            lang,
            " The game could not read the {count} starting past it.",
            " 그중 {count}개는 시작부터 한도 밖이라 게임도 읽지 못합니다.",
        );
    }
    let syllables = lang.syllables(cx.budget.syllables_in(layout.over(), layout.encoding));
    let help = tr!(
        lang,
        "Free {over} (about {syllables}) anywhere in the map.",
        "맵 어디에서든 {over}(약 {syllables})를 줄이세요.",
    );
    Some(cx.with_way_out(STR_LIMIT, Finding { message, help, ..finding }))
}
