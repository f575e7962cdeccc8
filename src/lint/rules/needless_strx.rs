use crate::chk::TableKind;
use crate::lang::tr;
use crate::lint::{Context, Finding, Target};
use crate::words::terms;

pub fn check(cx: &Context) -> Option<Finding> {
    let (lang, layout) = (cx.lang, cx.budget.judged());
    let is_intended = cx.map.is_compiled() || cx.settings.target == Target::Remastered;
    if cx.map.table().kind != TableKind::StrX || is_intended || !layout.fits() {
        return None;
    }
    let (spare, judged) = (
        lang.bytes(layout.left().unsigned_abs() as usize),
        terms::judged_as(layout.encoding, lang),
    );
    Some(Finding {
        message: tr!(
            lang,
            "The table is STRx, which only Remastered reads, but {judged} the text fits STR with {spare} to spare.",
            "리마스터 전용인 STRx로 저장되어 있지만, STR에 넣어도 {spare}가 남습니다({judged}).",
        ),
        help: tr!(
            lang,
            "If STRx is what you want, use `--target remastered`. Otherwise save the map with STR.",
            "일부러 STRx를 쓴다면 `--target remastered` 옵션을 쓰세요. 아니라면 STR로 저장하세요.",
        ),
        command: cx.report.command(&[]),
        ..Finding::default()
    })
}
