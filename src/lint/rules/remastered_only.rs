use super::{Context, Definition, Finding, InputKind, Mark, Remedy, Subject};
use crate::budget::{Readers, RemasteredOnly, classic};
use crate::chk::SectionFault;
use crate::lang::sentences;
use crate::lint::Target;
use crate::text::clip;

pub const RULE: Definition =
    Definition::new(Subject::Size, title, check).only_for(InputKind::Map).of_releases();

fn check(cx: &Context) -> Option<Finding> {
    const COLUMNS: usize = 28;
    if cx.settings.target != Target::Classic {
        return None;
    }
    let readers = Readers::of(cx.document);
    if readers.includes_classic() {
        return None;
    }
    let (reasons, lang) = (readers.remastered_only, cx.lang);
    let stuck: Vec<_> = classic::text_that_stays_utf8(cx.document).collect();
    let stuck_in = cx.report.text_that_stays_utf8();
    let is_mended = |reason: &&RemasteredOnly| match reason {
        RemasteredOnly::Utf8Text => classic::utf8_text(cx.document).count() > stuck.len(),
        reason => reason.is_mended_by_copy(),
    };
    let mut mended: Vec<_> = reasons.iter().filter(is_mended).map(|it| it.words(lang)).collect();
    if classic::lacks_colours(cx.origin) {
        mended.push(SectionFault::NO_COLOURS.words(lang));
    }
    let mut for_editor = Vec::from_iter(classic::obstacles(cx.origin, lang));
    for_editor.extend(classic::missing_sections(cx.origin, lang));
    if reasons.contains(&RemasteredOnly::EudPayload) {
        for_editor.push(RemasteredOnly::EudPayload.words(lang));
    }

    let mut message = vec![not_in_classic(lang).to_owned()];
    if stuck_in.edits > 0 {
        message.push(edits_stay_utf8(lang, lang.strings(stuck_in.edits)));
    }
    if stuck_in.map > 0 {
        message.push(text_mends(lang, lang.strings(stuck_in.map)));
    }
    if !for_editor.is_empty() {
        message.push(editor_mends(lang, for_editor.join("; ")));
    }
    if !mended.is_empty() {
        let mends = if cx.origin.refusal.is_none() { copy_mends } else { save_mends };
        message.push(mends(lang, mended.join(", ")));
    }
    let marks = stuck.iter().map(|&(entry, why)| {
        let note = why.map_or_else(|| clip::preview(entry.as_str(), COLUMNS), |it| it.words(lang));
        why.and_then(|it| Mark::character(entry, it.missing()?))
            .unwrap_or(Mark::whole(entry))
            .note(note)
    });
    Some(Finding {
        marks: marks.collect(),
        remedy: Remedy::SuitClassic,
        ..Finding::new(sentences(message), "")
    })
}

messages! {
    title: "Remastered only", "리마스터 전용";
    not_in_classic:
        "1.16.1 cannot open this map, or cannot show all of its text.",
        "1.16.1에서는 이 맵이 열리지 않거나 텍스트가 깨집니다.";
    copy_mends(reasons): "A copy mends: {reasons}.", "복사본을 만들면 해결되는 것: {reasons}.";
    save_mends(reasons):
        "Saving it otherwise mends: {reasons}.",
        "에디터에서 저장 방식을 바꿔야 하는 것: {reasons}.";
    editor_mends(reasons): "Only the editor can mend: {reasons}.", "에디터에서 직접 고쳐야 하는 것: {reasons}.";
    edits_stay_utf8(strings):
        "The new text of {strings} would stay UTF-8.",
        "고친 {strings}의 새 텍스트가 UTF-8로 남습니다.";
    text_mends(strings):
        "Only a change to the text can mend: {strings} that would stay UTF-8.",
        "텍스트를 직접 고쳐야 하는 것: UTF-8로 남는 {strings}.";
}
