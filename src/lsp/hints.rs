//! Each line's cost, at its end.

use lsp_types::{InlayHint, Range};
use strlint::chk::StringId;
use strlint::lang::Num;

use super::judged::Judged;
use super::{position, words as say};

pub fn within(judged: &Judged, text: &str, range: Range) -> Vec<InlayHint> {
    let wanted = range.start.line as usize..=range.end.line as usize;
    let strings = judged.strings(text).filter(|(line, _)| wanted.contains(&(line.number - 1)));
    let hints = strings.map(|(line, entry)| InlayHint {
        position: position::at(line, line.whole.len()),
        label: cost(judged, entry.id).into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    });
    hints.collect()
}

/// "45 bytes (+12)", or why it costs nothing.
pub(super) fn cost(judged: &Judged, id: StringId) -> String {
    let (cost, edited, lang) = (judged.cost(id), judged.edited.document(), judged.lang);
    let remark = match (edited.entry(id), judged.growth(id)) {
        (Some(entry), _) if cost == 0 && edited.is_unused(entry) => say::unused(lang).to_owned(),
        (Some(_), _) if cost == 0 => say::shared(lang).to_owned(),
        (_, 0) => return lang.bytes(cost),
        (_, growth) => format!("{:+}", Num(growth)),
    };
    format!("{} ({remark})", lang.bytes(cost))
}
