use super::{Context, Definition, Finding, InputKind, Mark, Remedy, SpeaksOf, Subject};
use crate::budget::{Readers, RemasteredOnly, classic};
use crate::chk::SectionFault;
use crate::document::Entry;
use crate::lang::{Lang, sentences};
use crate::lint::{StuckText, Target};
use crate::text::{Unconverted, clip};

pub const RULE: Definition = Definition::new(Subject::Size, title, check)
    .only_for(InputKind::Map)
    .speaking_of(SpeaksOf::Releases);

const COLUMNS: usize = 28;

fn check(cx: &Context) -> Option<Finding> {
    if cx.settings.target != Target::Classic {
        return None;
    }
    let readers = Readers::of(cx.document);
    if readers.includes_classic() {
        return None;
    }

    let stuck = classic::text_that_stays_utf8(cx.document);
    let marks = stuck.map(|(entry, why)| mark(entry, why, cx.lang)).collect();
    let message = message(cx, &readers.remastered_only);
    Some(Finding { marks, remedy: Remedy::SuitClassic, ..Finding::new(message, "") })
}

/// Marks a string that a copy would leave in UTF-8. It has no `why` if the map is not converted.
fn mark(entry: &Entry, why: Option<Unconverted>, lang: Lang) -> Mark {
    match why {
        Some(why) => Mark::unconverted(entry, why).note(why.words(lang)),
        None => Mark::whole(entry).note(clip::preview(entry.as_str(), COLUMNS)),
    }
}

/// Sorts what keeps the map from 1.16.1 by what would mend it.
fn message(cx: &Context, reasons: &[RemasteredOnly]) -> String {
    let lang = cx.lang;
    let mut message = vec![not_in_classic(lang).to_owned()];

    let stuck = cx.report.text_that_stays_utf8();
    if stuck.edits > 0 {
        message.push(edits_stay_utf8(lang, lang.strings(stuck.edits)));
    }
    if stuck.map > 0 {
        message.push(text_mends(lang, lang.strings(stuck.map)));
    }

    let by_editor = mended_by_editor(cx, reasons);
    if !by_editor.is_empty() {
        message.push(editor_mends(lang, by_editor.join("; ")));
    }

    let by_copy = mended_by_copy(cx, reasons, stuck);
    if !by_copy.is_empty() {
        let mends = if cx.origin.refusal.is_none() { copy_mends } else { save_mends };
        message.push(mends(lang, by_copy.join(", ")));
    }
    sentences(message)
}

fn mended_by_editor(cx: &Context, reasons: &[RemasteredOnly]) -> Vec<String> {
    let mut faults = Vec::new();
    if let Some(obstacles) = classic::obstacles(cx.origin, cx.lang) {
        faults.push(obstacles);
    }
    if let Some(sections) = classic::missing_sections(cx.origin, cx.lang) {
        faults.push(sections);
    }
    if reasons.contains(&RemasteredOnly::EudPayload) {
        faults.push(RemasteredOnly::EudPayload.words(cx.lang));
    }
    faults
}

fn mended_by_copy(cx: &Context, reasons: &[RemasteredOnly], stuck: StuckText) -> Vec<String> {
    let mut faults = Vec::new();
    for reason in reasons {
        let is_mended = match reason {
            // It is enough that some of the text is converted.
            RemasteredOnly::Utf8Text => {
                classic::utf8_text(cx.document).count() > stuck.map + stuck.edits
            }
            _ => reason.is_mended_by_copy(),
        };
        if is_mended {
            faults.push(reason.words(cx.lang));
        }
    }
    if classic::lacks_colours(cx.origin) {
        faults.push(SectionFault::NO_COLOURS.words(cx.lang));
    }
    faults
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
        "You must retype {strings} that would stay UTF-8.",
        "텍스트를 직접 고쳐야 하는 것: UTF-8로 남는 {strings}.";
}
