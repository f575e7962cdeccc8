use super::{Context, Definition, Finding, Remedy, SpeaksOf, Subject};
use crate::budget::{Readers, classic};
use crate::lang::sentences;
use crate::lint::Target;

pub const RULE: Definition =
    Definition::new(Subject::Map, title, check).speaking_of(SpeaksOf::Releases);

fn check(cx: &Context) -> Option<Finding> {
    let lang = cx.lang;
    let size = cx.budget.size();
    let is_intended = cx.origin.is_compiled() || cx.settings.target == Target::Remastered;
    if !cx.origin.has_strx() || is_intended || !size.fits() {
        return None;
    }

    let spare = lang.bytes(size.left() as usize);
    let mut message = vec![fits(lang, cx.judged_as(cx.budget.encoding), spare)];
    let mut readers_of_copy = Readers::of(cx.document);
    readers_of_copy.remastered_only.retain(|reason| !reason.is_mended_by_copy());
    if !readers_of_copy.remastered_only.is_empty() {
        message.push(still_needs(lang, readers_of_copy.reasons(lang)));
    }

    let remedy =
        if classic::is_ruled_out(cx.origin) { Remedy::None } else { Remedy::Release(Vec::new()) };
    let in_app = if cx.origin.refusal.is_none() { copy_has_str(lang) } else { save_with_str(lang) };
    Some(Finding {
        remedy,
        help_in_app: Some(in_app.to_owned()),
        is_minor: true,
        ..Finding::new(sentences(message), help(lang))
    })
}

messages! {
    title: "needless STRx", "불필요한 STRx";
    fits(judged, spare):
        "The table is STRx, which only Remastered reads, but {judged} the text fits STR with {spare} to spare.",
        "리마스터 전용인 STRx로 저장되어 있지만, {judged}STR에 넣어도 {spare}가 남습니다.";
    still_needs(reasons):
        "As STR it would still need Remastered, for its {reasons}.",
        "다만 STR로 바꿔도 {reasons} 때문에 여전히 리마스터 전용입니다.";
    help:
        "STRx does no harm to a map that is only for Remastered.",
        "리마스터용 맵이라면 그대로 두어도 됩니다.";
    save_with_str:
        "Unless STRx is what you want, save the map with STR.",
        "일부러 STRx를 쓰는 것이 아니라면 STR로 저장하세요.";
    copy_has_str: "The copy will have STR.", "복사본은 STR로 저장됩니다.";
}
