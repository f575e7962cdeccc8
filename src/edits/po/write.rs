//! An export becomes a PO file.

use std::collections::HashSet;

use super::catalog::{FUZZY, HeaderField, Message};
use super::{SCOPE, TABLE, UNKNOWN_ORIGINAL};
use crate::chk::{TriggerList, Use};
use crate::document::Entry;
use crate::edits::Export;
use crate::edits::export::ExportRow;
use crate::file_names;
use crate::lang::{Lang, printable};
use crate::text::notation;

const PROJECT: &str = "Project-Id-Version";
/// A string that thousands of triggers show would otherwise fill the translator's screen.
const MOST_REFERENCES: usize = 20;

pub fn write(export: &Export, map: &str, lang: Lang) -> String {
    let contexts = export.anchors.contexts();
    // A file name cannot be edited, and a translator would only be tempted.
    let is_editable =
        |row: &&ExportRow| row.entry.is_none_or(|it| export.anchors.document.is_editable(it));

    let mut file = header(export, map, lang).to_string();
    let mut taken_keys = HashSet::new();
    for (number, row) in export.rows.iter().filter(is_editable).enumerate() {
        let mut message = match &row.obsolete {
            Some(obsolete) => Message::clone(obsolete),
            None => Message {
                context: row.entry.and_then(|entry| contexts.get(&entry.id)).cloned(),
                ..message(export, row, lang)
            },
        };
        // gettext takes each context and text only once.
        let is_homeless = row.entry.is_none() && !message.is_obsolete;
        if is_homeless || !taken_keys.insert((message.context.clone(), message.id.clone())) {
            message.context = Some(format!("review {number}"));
        }
        file += &format!("\n{message}");
    }
    file
}

fn message(export: &Export, row: &ExportRow, lang: Lang) -> Message {
    let id = match row.text() {
        "" => UNKNOWN_ORIGINAL.to_owned(),
        text => notation::escape_line(text),
    };
    Message {
        comments: row.notes.as_comments(),
        extracted: vec![row.used_in(export.anchors.document, lang), row.anchor.to_string()],
        references: row.entry.map(references).unwrap_or_default(),
        flags: if row.is_for_review() { vec![FUZZY.to_owned()] } else { Vec::new() },
        previous: row.made_for().map(notation::escape_line),
        id,
        translation: row.new_text_in_box(),
        ..Message::default()
    }
}

fn references(entry: &Entry) -> Vec<String> {
    let mut references: Vec<_> = entry.uses.iter().take(MOST_REFERENCES).map(reference).collect();
    references.dedup();
    references
}

/// Tools take `trigger:12` for a file and a line, and so can sort and filter by it.
fn reference(usage: &Use) -> String {
    match usage.trigger().map(|trigger| trigger.list) {
        Some(TriggerList::Triggers) => format!("trigger:{}", usage.index.number()),
        Some(TriggerList::Briefings) => format!("briefing:{}", usage.index.number()),
        None => usage.kind.into_str().to_owned(),
    }
}

/// An earlier file's header keeps all but what describes this file.
fn header(export: &Export, map: &str, lang: Lang) -> Message {
    let map = printable(map).replace('\\', "/");
    let table = export.anchors.table.to_string();
    let scope = export.scope.to_string();
    let defaults = [
        HeaderField::new(PROJECT, &map),
        HeaderField::new("PO-Revision-Date", "2000-01-01 00:00+0000"),
        HeaderField::new("Last-Translator", ""),
        HeaderField::new("Language-Team", ""),
        HeaderField::new("Language", ""),
    ];
    let own = [
        HeaderField::new("MIME-Version", "1.0"),
        HeaderField::new("Content-Type", "text/plain; charset=UTF-8"),
        HeaderField::new("Content-Transfer-Encoding", "8bit"),
        HeaderField::new(TABLE, &table),
        HeaderField::new(SCOPE, &scope),
    ];

    let mut kept = Vec::new();
    for field in export.po_header.iter().flat_map(Message::fields) {
        let names_earlier_map = field.name == PROJECT && file_names::is_map(field.value);
        if !names_earlier_map && !has_field(&own, field.name) {
            kept.push(field);
        }
    }
    let missing = defaults.iter().filter(|field| !has_field(&kept, field.name));
    let mut translation = String::new();
    for HeaderField { name, value } in missing.chain(&kept).chain(&own) {
        translation += &format!("{name}: {value}\n");
    }

    let comments = match &export.po_header {
        Some(earlier) if !earlier.comments.is_empty() => earlier.comments.clone(),
        _ => vec![how_to_translate(lang).to_owned()],
    };
    Message { comments, translation, ..Message::default() }
}

fn has_field(fields: &[HeaderField], name: &str) -> bool {
    fields.iter().any(|field| field.is_named(name))
}

messages! {
    how_to_translate:
        "Keep the codes: <04> is a colour, \\r\\n a line break, <20> a last space. <empty> empties a string.",
        "코드는 그대로 두세요. <04>는 색상 코드, \\r\\n은 줄바꿈, <20>은 줄 끝의 공백입니다. 스트링을 비우려면 <empty>라고 씁니다.";
}
