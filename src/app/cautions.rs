//! What the maker must know of the copy. The page says it at the top, and again at the download.

use serde::Serialize;

use super::workspace::Workspace;
use crate::budget::Step;
use crate::chk::StringId;
use crate::lang::{Lang, printable};
use crate::text::Unconverted;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caution {
    pub words: String,
    pub about: About,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum About {
    Changes,
    MissingText,
    #[serde(untagged)]
    Strings(Vec<u32>),
}

pub fn all(workspace: &Workspace) -> Vec<Caution> {
    let &Workspace { ref map, work, lang, .. } = workspace;
    let mut cautions = Vec::new();
    cautions.extend(of_text_file(workspace));
    if !work.conflicts.is_empty() {
        let words = lacks_conflicts(lang, lang.edits(work.conflicts.len()));
        cautions.push(Caution { words, about: About::Changes });
    }
    if map.check_writable().is_err() || !map.has_work() {
        return cautions;
    }
    let left_out: Vec<StringId> = map.left_out().into_keys().collect();
    cautions.extend(of_strings(needs_remastered, &map.needing_remastered(), lang));
    cautions.extend(of_strings(not_in_copy, &left_out, lang));
    cautions.extend(of_unconverted(workspace));
    cautions
}

/// Says so if the edits are not those that the configuration gives the release in view.
pub fn of_text_file(workspace: &Workspace) -> Option<Caution> {
    if let Some(text) = workspace.foreign_text() {
        let words = has_foreign_text(workspace.lang, printable(text));
        return Some(Caution { words, about: About::Changes });
    }
    let words = lacks_text(workspace.lang, printable(workspace.missing_text()?));
    Some(Caution { words, about: About::MissingText })
}

fn of_strings(words: fn(Lang, String) -> String, ids: &[StringId], lang: Lang) -> Option<Caution> {
    if ids.is_empty() {
        return None;
    }
    let about = About::Strings(StringId::numbers(ids));
    Some(Caution { words: words(lang, lang.strings(ids.len())), about })
}

fn of_unconverted(workspace: &Workspace) -> Option<Caution> {
    let &Workspace { ref map, lang, .. } = workspace;
    let is_converted = Step::conversion_among(&map.steps).is_some();
    if !is_converted {
        return None;
    }
    let mut kept = map.unconverted();
    kept.retain(|_, why| *why != Unconverted::FileName);
    let first_why = kept.values().next()?;
    Some(Caution {
        words: not_converted(lang, lang.strings(kept.len()), first_why.words(lang)),
        about: About::Strings(kept.keys().map(|id| id.0).collect()),
    })
}

messages! {
    has_foreign_text(text):
        "The copy has the edits of {text}, which are for another release. Choose that release in the settings, or revert them.",
        "복사본에 다른 배포본용인 {text} 파일의 내용이 들어 있습니다. 설정에서 그 배포본을 고르거나, 고친 내용을 되돌리세요.";
    lacks_text(text):
        "The copy lacks the edits of {text}, which the release takes. Import that file under “Tools”.",
        "이 배포본에 들어갈 {text} 파일의 내용이 복사본에 아직 없습니다. ‘도구’ 탭에서 그 파일을 가져오세요.";
    needs_remastered(strings):
        "Your edits put UTF-8 into {strings}, so the copy is Remastered-only.",
        "고친 {strings}가 UTF-8로 저장되어 복사본은 리마스터 전용이 됩니다.";
    lacks_conflicts(edits):
        "The copy lacks {edits} that you have yet to settle under “Changes”.",
        "‘바꾼 내용’ 탭에서 아직 정하지 않은 {edits}는 복사본에 들어가지 않습니다.";
    not_in_copy(strings):
        "The copy leaves out {strings} that you edited, as unused or as dropped by a step.",
        "고친 {strings}는 안 쓰는 스트링이거나 지우기로 한 것이라 복사본에 들어가지 않습니다.";
    not_converted(strings, why):
        "Not converted: {strings}. The first: {why}.",
        "{strings}는 인코딩을 바꾸지 못했습니다. 첫 스트링의 이유: {why}.";
}
