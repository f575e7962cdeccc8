//! An export becomes a text file.

use super::{
    CODEPAGE, ENCODING, ENCODING_MARK, FORMAT, MAP, NOTE, ORIGINALS, REVIEW, SCOPE, TABLE, THEN,
    VERSION, how_to_edit, how_to_review, keep_originals, new_mark, originals,
};
use crate::document::Document;
use crate::edits::Export;
use crate::edits::export::{ExportRow, RowStatus};
use crate::lang::Lang;
use crate::text::notation;

pub fn write(export: &Export, map: &str, lang: Lang) -> String {
    let document = export.anchors.document;
    let mut lines = vec![
        format!("# {FORMAT} {VERSION}"),
        format!("# {MAP} {}", notation::escape_line(map)),
        format!("# {TABLE} {}", export.anchors.table),
    ];
    if let Some(codepage) = &document.origin.codepage {
        lines.push(format!("# {CODEPAGE} {}", codepage.label));
    }
    lines.push(format!("# {ENCODING} {ENCODING_MARK}"));
    lines.push(format!("# {}", how_to_edit(lang)));

    for row in &export.rows {
        push_row(&mut lines, row, document, lang);
    }

    let texts: Vec<&str> = export.rows.iter().map(ExportRow::text).collect();
    lines.extend([
        String::new(),
        format!("# {SCOPE} {}", export.scope),
        format!("# {}", keep_originals(lang)),
        format!("# {ORIGINALS} {}\n", originals::pack(&texts)),
    ]);
    lines.join("\n")
}

fn push_row(lines: &mut Vec<String>, row: &ExportRow, document: &Document, lang: Lang) {
    if row.starts_scene {
        lines.push(String::new());
    }
    for note in row.notes.as_comments() {
        lines.push(format!("# {NOTE} {}", without_runner_commands(&note)));
    }

    let mark = if row.status == RowStatus::New { new_mark(lang) } else { "" };
    let heading = format!("# {mark}{}  {}", row.used_in(document, lang), row.anchor);
    let id = row.anchor.id;
    let typed = match &row.new {
        Some(new) => without_runner_commands(&new.spelled()),
        None => spell(row.text()),
    };
    if row.entry.is_some() && !row.is_for_review() {
        lines.push(heading);
        lines.push(format!("{id}\t{typed}"));
        return;
    }

    // The row is for review or its string is gone, so an import must not apply it.
    lines.push(heading.clone());
    if row.is_for_review() {
        lines.push(format!("# {}", how_to_review(lang)));
    }
    if let Some(made_for) = row.made_for() {
        lines.push(format!("# {THEN} {}", spell(made_for)));
    }
    lines.push(format!("#{REVIEW} {id}\t{typed}"));

    // The string still needs a line of its own, unless the row before was that.
    if row.entry.is_some() && !row.is_second {
        lines.push(heading);
        lines.push(format!("{id}\t{}", spell(row.text())));
    }
}

/// Spells a string as it stands behind its id and tab.
pub fn spell(text: &str) -> String {
    without_runner_commands(&notation::escape_line(text))
}

/// GitHub's runner obeys `##[` wherever it is printed.
fn without_runner_commands(typed: &str) -> String {
    typed.replace("##[", "#<23>[")
}
