use super::{Context, Definition, Finding, Mark, Subject};
use crate::document::Entry;
use crate::lang::Lang;
use crate::text::{Doubt, clip};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// A note quotes each reading from so many bytes before they differ.
const BYTES_BEFORE: usize = 12;
const COLUMNS: usize = 28;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks(|entry| mark(entry, cx.lang));
    if cx.origin.kind.tries_cp949_first() {
        Finding::about(marks, cx.lang, in_tbl, add_thin_space(cx.lang))
    } else {
        Finding::about(marks, cx.lang, in_map, add_syllable(cx.lang))
    }
}

fn mark(entry: &Entry, lang: Lang) -> Option<Mark> {
    let has_two_readings = matches!(entry.text.doubt, Some(Doubt::AlsoUtf8 | Doubt::AlsoCp949));
    if !has_two_readings || !entry.is_shown() {
        return None;
    }

    // The readings agree up to the first byte that is not ASCII.
    let text = entry.as_str();
    let start = text.find(|character: char| !character.is_ascii())?;
    let readings = entry.text.both_readings();
    let note = both_readings(lang, excerpt(&readings.cp949, start), excerpt(&readings.utf8, start));
    Some(Mark::at(entry.id, start..text.len()).note(note))
}

fn excerpt(reading: &str, first_difference: usize) -> String {
    let start = first_difference.saturating_sub(BYTES_BEFORE);
    clip::head(reading.get(start..).unwrap_or(reading), COLUMNS)
}

messages! {
    title: "may be misread", "잘못 읽힐 수 있음";
    in_map(strings):
        "Remastered will read {strings} of this CP949 map as UTF-8, and probably show the wrong characters.",
        "CP949 맵이지만 리마스터가 {strings}를 UTF-8로 읽습니다. 엉뚱한 글자로 나올 가능성이 큽니다.";
    add_syllable:
        "If the CP949 reading is the one you meant, add or change a Korean syllable. If the UTF-8 reading is, nothing is wrong.",
        "CP949 쪽이 원래 의도한 텍스트라면 한글을 한 글자 더하거나 바꾸세요. UTF-8 쪽이 맞다면 그대로 두어도 됩니다.";
    in_tbl(strings):
        "The game will probably take the UTF-8 of {strings} for CP949, and show other characters.",
        "UTF-8로 저장된 {strings}를 게임이 CP949로 읽어서 엉뚱한 글자가 나올 수 있습니다.";
    add_thin_space:
        "End each of these with a thin space (U+2009), which CP949 cannot read, or save the table as CP949.",
        "해당 스트링의 끝에 좁은 공백(U+2009)을 붙여 CP949로 읽히지 않게 하거나, 테이블을 CP949로 저장하세요.";
    both_readings(cp949, utf8):
        "\"{cp949}\" as CP949, \"{utf8}\" as UTF-8",
        "CP949로는 \"{cp949}\", UTF-8로는 \"{utf8}\"";
}
