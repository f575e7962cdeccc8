//! The one string that is being edited. The page asks for it after each keystroke.

use serde::Serialize;

use crate::app::workspace::Workspace;
use crate::chk::StringId;
use crate::document::Entry;
use crate::edits;
use crate::lint::Subject;
use crate::report::html::{Gauge, Run};
use crate::report::prose;
use crate::text::Doubt;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StringView<'a> {
    /// The text is spelled as a text box holds it.
    original: String,
    original_runs: Vec<Run<'a>>,
    is_editable: bool,
    runs: Vec<Run<'a>>,
    cost: usize,
    growth: i64,
    remarks: Vec<String>,
    copy: Gauge,
}

pub fn string<'a>(workspace: &'a Workspace, id: u32) -> Option<StringView<'a>> {
    let map = &workspace.map;
    let document = workspace.document();
    let entry = document.entry(StringId(id))?;
    let edited = map.edited.document().entry(entry.id);
    let is_left_out = map.left_out().contains_key(&entry.id);
    Some(StringView {
        original: edits::in_lines(entry.as_str(), entry.as_str()),
        original_runs: Run::all(entry.as_str()),
        is_editable: document.is_editable(entry) && document.origin.refusal.is_none(),
        runs: Run::all(map.text(entry.id)),
        cost: edited.map_or(0, |edited| map.edited.budget.cost(edited)),
        growth: if is_left_out { 0 } else { map.growth(entry.id) },
        remarks: remarks(workspace, entry, is_left_out),
        copy: workspace.copy_gauge(),
    })
}

fn remarks(workspace: &Workspace, entry: &Entry, is_left_out: bool) -> Vec<String> {
    let &Workspace { ref map, ref faults, lang, .. } = workspace;
    let mut remarks = Vec::new();
    if let Some(remark) = remark_on_reading(workspace, entry) {
        remarks.push(remark.to_owned());
    }
    if is_left_out {
        remarks.push(will_be_removed(lang).to_owned());
    }
    if map.needing_remastered().contains(&entry.id) {
        remarks.push(is_utf8(lang).to_owned());
    }
    let is_twin =
        |other: &&Entry| other.id != entry.id && other.is_shown() && other.text == entry.text;
    let twins = map.edited.document().entries().iter().filter(is_twin).count();
    if twins > 0 {
        remarks.push(has_twins(lang, lang.strings(twins)));
    }
    if !workspace.document().is_editable(entry) {
        remarks.push(is_file_name(lang).to_owned());
    }
    if let Some(fault) = faults.get(&entry.id) {
        remarks.push(fault.words(lang));
    }

    if let Some(of_edit) = map.edit_alone(entry.id) {
        for diagnostic in of_edit.diagnostics_of(Subject::Strings) {
            for mark in &diagnostic.finding.marks {
                remarks.push(prose::at_mark(&diagnostic, mark, lang));
            }
        }
    }
    remarks
}

/// The remark goes once the edit has left nothing of what was in doubt.
fn remark_on_reading(workspace: &Workspace, entry: &Entry) -> Option<&'static str> {
    let &Workspace { ref map, lang, .. } = workspace;
    let doubt = entry.text.doubt?;
    if doubt == Doubt::Cut {
        let is_still_cut = map.text(entry.id).contains(char::REPLACEMENT_CHARACTER);
        return is_still_cut.then(|| is_cut(lang));
    }
    let is_still_in_doubt = map.edited.document().entry(entry.id)?.text.doubt.is_some();
    is_still_in_doubt.then(|| is_a_guess(lang))
}

messages! {
    will_be_removed:
        "Your edit is not in the copy: this string is unused, or a ticked step drops it.",
        "안 쓰는 스트링이거나 지우기로 한 것이라서, 고쳐도 복사본에 들어가지 않습니다.";
    is_utf8:
        "This text is saved as UTF-8, which makes the copy Remastered-only.",
        "이 텍스트는 UTF-8로 저장되어 복사본이 리마스터 전용이 됩니다.";
    is_cut:
        "The original is cut in the middle of its last character, which shows as �. Type its end again.",
        "원본의 마지막 글자가 중간에서 잘려 �로 보입니다. 끝부분을 다시 입력하세요.";
    is_file_name:
        "This is a file name, by which the game finds a sound or a map. It cannot be edited.",
        "사운드나 다음 맵의 파일 이름이라서 고칠 수 없습니다.";
    is_a_guess:
        "Its encoding is a guess. If it looks garbled, choose the map's code page in the settings before you edit it.",
        "인코딩이 확실하지 않은 스트링입니다. 글자가 깨져 보이면 고치기 전에 설정에서 맵의 코드 페이지를 고르세요.";
    has_twins(strings):
        "The same text is also in {strings}, and a copy stores it once. Changing just one makes the copy grow: use find and replace.",
        "같은 텍스트가 다른 {strings}에도 있어서 복사본에는 한 번만 저장됩니다. 하나만 고치면 용량이 오히려 느니 찾아 바꾸기를 쓰세요.";
}
