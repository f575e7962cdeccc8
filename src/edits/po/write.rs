//! An export becomes a PO file.

use std::collections::HashSet;

use super::catalog::{FUZZY, Message};
use super::{SCOPE, TABLE, UNKNOWN_ORIGINAL};
use crate::chk::{List, Use};
use crate::edits::export::{ExportRow, Status};
use crate::edits::{Export, NewText};
use crate::file_names;
use crate::lang::{Lang, printable};
use crate::text::notation;

const PROJECT: &str = "Project-Id-Version";
/// A string that thousands of triggers show would otherwise fill the translator's screen.
const MOST_REFERENCES: usize = 20;

pub fn write(export: &Export, map: &str, lang: Lang) -> String {
    let (contexts, mut keys) = (export.anchors.contexts(), HashSet::new());
    let mut file = header(export, map, lang).to_string();
    // A file name cannot be edited, and a translator would only be tempted.
    let is_editable =
        |row: &&ExportRow| row.entry.is_none_or(|it| export.anchors.document.is_editable(it));
    for (number, row) in export.rows.iter().filter(is_editable).enumerate() {
        let mut message = row.obsolete.as_deref().cloned().unwrap_or_else(|| Message {
            context: row.entry.and_then(|entry| contexts.get(&entry.id)).cloned(),
            ..message(export, row, lang)
        });
        // gettext takes each context and text only once.
        let is_homeless = row.entry.is_none() && !message.is_obsolete;
        if is_homeless || !keys.insert((message.context.clone(), message.id.clone())) {
            message.context = Some(format!("review {number}"));
        }
        file += &format!("\n{message}");
    }
    file
}

fn message(export: &Export, row: &ExportRow, lang: Lang) -> Message {
    let spelled = |text: &str| {
        if text.is_empty() { UNKNOWN_ORIGINAL.into() } else { notation::escape_line(text) }
    };
    let mut references: Vec<_> = row
        .entry
        .iter()
        .flat_map(|it| it.uses.iter())
        .take(MOST_REFERENCES)
        .map(reference)
        .collect();
    references.dedup();
    Message {
        comments: row.notes.as_comments().collect(),
        extracted: vec![row.used_in(export.anchors.document, lang), row.anchor.to_string()],
        references,
        flags: Vec::from_iter(row.is_for_review().then(|| FUZZY.to_owned())),
        previous: match &row.status {
            Status::Review { then } => then.as_deref().map(notation::escape_line),
            _ => None,
        },
        id: spelled(row.text()),
        translation: row.new.as_ref().map(NewText::spelled_in_box).unwrap_or_default(),
        ..Message::default()
    }
}

/// Tools take `trigger:12` for a file and a line, and so can sort and filter by it.
fn reference(usage: &Use) -> String {
    match usage.trigger().map(|trigger| trigger.list) {
        Some(List::Triggers) => format!("trigger:{}", usage.index.0 + 1),
        Some(List::Briefings) => format!("briefing:{}", usage.index.0 + 1),
        None => usage.kind.into_str().to_owned(),
    }
}

/// An earlier file's header keeps all but what describes this file.
fn header(export: &Export, map: &str, lang: Lang) -> Message {
    let (map, table) = (printable(map).replace('\\', "/"), export.anchors.table.to_string());
    let scope = export.scope.to_string();
    let own = [
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
        (TABLE, &table),
        (SCOPE, &scope),
    ];
    let mut fields = vec![
        (PROJECT, &*map),
        ("PO-Revision-Date", "2000-01-01 00:00+0000"),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", ""),
    ];
    let earlier = export.po_header.iter().flat_map(Message::fields);
    let mut earlier: Vec<_> =
        earlier.filter(|&(name, value)| !(name == PROJECT && file_names::is_map(value))).collect();
    earlier.retain(|(name, _)| !own.iter().any(|(it, _)| it.eq_ignore_ascii_case(name)));
    fields.retain(|(name, _)| !earlier.iter().any(|(it, _)| it.eq_ignore_ascii_case(name)));
    let fields = fields.into_iter().chain(earlier).chain(own);
    let comments =
        export.po_header.as_ref().map(|it| it.comments.clone()).filter(|it| !it.is_empty());
    Message {
        comments: comments.unwrap_or_else(|| vec![how_to_translate(lang).into()]),
        translation: fields.map(|(name, value)| format!("{name}: {value}\n")).collect(),
        ..Message::default()
    }
}

messages! {
    how_to_translate:
        "Keep the codes: <04> is a colour, \\r\\n a line break, <20> a last space. <empty> empties a string.",
        "코드는 그대로 두세요. <04>는 색상 코드, \\r\\n은 줄바꿈, <20>은 줄 끝의 공백입니다. 스트링을 비우려면 <empty>라고 씁니다.";
}
