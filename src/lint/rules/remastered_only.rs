use super::{Context, Definition, Finding, Kind, Mark, Subject};
use crate::budget::{Readers, RemasteredOnly, classic};
use crate::chk::STR_LIMIT;
use crate::lang::sentences;
use crate::lint::{Advice, Target};
use crate::text::clip;

pub const RULE: Definition =
    Definition::new(Subject::Size, title, check).only_for(Kind::Map).of_releases();

fn check(cx: &Context) -> Option<Finding> {
    const COLUMNS: usize = 28;
    let (reasons, lang) = (cx.settings.target == Target::Classic)
        .then(|| (Readers::of(cx.document).remastered_only, cx.lang))?;
    reasons.first()?;
    let stuck: Vec<_> = classic::text_that_stays_utf8(cx.document).collect();
    let is_mended = |reason: &&RemasteredOnly| match reason {
        RemasteredOnly::Utf8Text => classic::utf8_text(cx.document).count() > stuck.len(),
        reason => reason.is_mended_by_copy(),
    };
    let mended: Vec<_> = reasons.iter().filter(is_mended).map(|it| it.words(lang)).collect();
    let for_editor: Vec<_> = [
        classic::obstacles(cx.origin, lang),
        reasons
            .contains(&RemasteredOnly::EudPayload)
            .then(|| RemasteredOnly::EudPayload.words(lang)),
        (!stuck.is_empty()).then(|| stays_utf8(lang, lang.strings(stuck.len()))),
    ]
    .into_iter()
    .flatten()
    .collect();
    let by_copy = if cx.origin.refusal.is_none() { copy_mends } else { save_mends };
    let message = sentences([
        not_in_classic(lang).to_owned(),
        if for_editor.is_empty() {
            String::new()
        } else {
            editor_mends(lang, for_editor.join("; "))
        },
        if mended.is_empty() { String::new() } else { by_copy(lang, mended.join(", ")) },
    ]);
    let marks = stuck.iter().map(|&(entry, why)| {
        let note = why.map_or_else(|| clip::preview(entry.as_str(), COLUMNS), |it| it.words(lang));
        why.and_then(|it| Mark::character(entry, it.missing()?))
            .unwrap_or(Mark::whole(entry))
            .note(note)
    });
    let needs_a_copy = !mended.is_empty() || classic::is_ruled_out(cx.origin);
    let mut remedy = if needs_a_copy { cx.situation().way_out(STR_LIMIT) } else { Vec::new() };
    remedy
        .extend((!stuck.is_empty() && !classic::is_ruled_out(cx.origin)).then_some(Advice::Retype));
    Some(Finding { marks: marks.collect(), remedy, ..Finding::new(message, "") })
}

messages! {
    title: "Remastered only", "리마스터 전용";
    not_in_classic:
        "1.16.1 cannot open this map, or cannot show all of its text.",
        "1.16.1에서는 이 맵이 열리지 않거나 텍스트가 깨집니다.";
    copy_mends(reasons): "A copy mends: {reasons}.", "복사본을 만들면 해결되는 것: {reasons}.";
    save_mends(reasons):
        "The map must also be saved without: {reasons}.",
        "에디터에서 저장 방식을 바꿔야 하는 것: {reasons}.";
    editor_mends(reasons): "Only the editor can mend: {reasons}.", "에디터에서 직접 고쳐야 하는 것: {reasons}.";
    stays_utf8(strings): "{strings} that would stay UTF-8", "UTF-8로 남는 {strings}";
}
