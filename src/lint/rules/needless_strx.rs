use super::{Context, Definition, Finding, Subject};
use crate::budget::{Readers, RemasteredOnly, classic};
use crate::chk::TableKind;
use crate::lang::sentences;
use crate::lint::{Advice, Target};
use crate::text::Encoding;

pub const RULE: Definition = Definition::new(Subject::Map, title, check).of_releases();

fn check(cx: &Context) -> Option<Finding> {
    let (size, encoding, lang) = (cx.budget.size(), cx.budget.encoding, cx.lang);
    let is_intended = cx.origin.is_compiled() || cx.settings.target == Target::Remastered;
    if cx.origin.table_kind != TableKind::StrX || is_intended || !size.fits() {
        return None;
    }
    let situation = cx.situation();
    let (is_classic, mut still) = (situation.aims_for_classic(), Readers::of(cx.document));
    // Any copy has STR, is packed anew, and is in the judged encoding.
    still.remastered_only.retain(|reason| match reason {
        RemasteredOnly::Strx | RemasteredOnly::Zlib | RemasteredOnly::Bzip2 => false,
        RemasteredOnly::Utf8Text => !is_classic && encoding != Encoding::Cp949,
        reason => !(is_classic && reason.is_mended_by_copy()),
    });
    let (help, remedy) = match cx.origin.refusal {
        _ if classic::is_ruled_out(cx.origin) => ("", vec![Advice::NeedsRemastered]),
        None if is_classic => ("", situation.to_fit()),
        _ => (help(lang), situation.fix(&[])),
    };
    let judged = lang.pick(encoding.judged_as(lang), encoding.when_saved_as());
    let fits = fits(lang, judged, lang.bytes(size.left() as usize));
    let still = (!still.remastered_only.is_empty()).then(|| still_needs(lang, still.reasons(lang)));
    let in_app = if cx.origin.refusal.is_none() { copy_has_str } else { save_with_str };
    Some(Finding {
        remedy,
        help_in_app: Some(in_app(lang).to_owned()),
        // Under the target `classic`, `remastered-only` has said it all.
        is_minor: still.is_some() || cx.settings.target == Target::Classic,
        ..Finding::new(sentences([fits].into_iter().chain(still)), help)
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
        "If STRx is what you want, use `--target remastered`. Otherwise save the map with STR.",
        "일부러 STRx를 쓴다면 `--target remastered` 옵션을 쓰세요. 아니라면 STR로 저장하세요.";
    save_with_str:
        "Unless STRx is what you want, save the map with STR.",
        "일부러 STRx를 쓰는 것이 아니라면 STR로 저장하세요.";
    copy_has_str: "The copy will have STR.", "복사본은 STR로 저장됩니다.";
}
