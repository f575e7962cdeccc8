//! The text as git compares it: a line for each use. It has no number of a string, a trigger or an
//! action, so renumbering changes no line, and a new trigger changes only its own.

use std::collections::{BTreeSet, HashSet};

use crate::chk::{TriggerId, Use, UseKind};
use crate::document::{Document, Entry, whereabouts};
use crate::error::Error;
use crate::lang::Lang;
use crate::limits::Limit;
use crate::text::{clip, notation};

/// What git shows above a change is the nearest line that matches.
pub const HEADING_PATTERN: &str = "^# (.*)$";

/// One use, with its string.
struct UsedString<'a> {
    usage: &'a Use,
    entry: &'a Entry,
}

pub fn write(document: &Document, lang: Lang) -> String {
    let mut text = DiffText { document, lang, file: String::new(), written: HashSet::new() };
    let uses = uses_in_order(document);
    for scene in uses.chunk_by(|one, other| one.usage.trigger() == other.usage.trigger()) {
        match scene[0].usage.trigger() {
            Some(trigger) => text.push_trigger(trigger, scene),
            None => text.push_names(scene),
        }
    }
    text.push_strings_without_use();
    text.file
}

fn uses_in_order(document: &Document) -> Vec<UsedString<'_>> {
    let mut uses = Vec::new();
    for entry in document.entries() {
        uses.extend(entry.uses.iter().map(|usage| UsedString { usage, entry }));
    }
    uses.sort_by_key(|UsedString { usage, .. }| {
        (usage.trigger(), usage.action.map(|action| action.slot), usage.kind, usage.index)
    });
    uses
}

/// With a checksum, so that two unreadable versions still differ.
pub fn unreadable(error: &Error, file: &[u8], lang: Lang) -> String {
    let cause = error.cause(lang);
    let advice = error.advice(lang);
    let checksum = crc32fast::hash(file);
    format!("# {} (CRC {checksum:08x})\n{cause}\n{advice}\n", no_text(lang, error.code()))
}

struct DiffText<'a> {
    document: &'a Document,
    lang: Lang,
    file: String,
    /// The texts in the file are known by their addresses, since comparing long ones is slow.
    written: HashSet<*const u8>,
}

impl DiffText<'_> {
    /// Adds uses that belong to no trigger.
    fn push_names(&mut self, uses: &[UsedString]) {
        for UsedString { usage, entry } in uses {
            // In a `.tbl` the number is the place.
            let place = if self.document.origin.kind.has_fixed_ids() {
                whereabouts::of_string(self.document, entry.id, self.lang)
            } else {
                whereabouts::of_use(self.document, usage, self.lang)
            };
            self.push_line(&place, entry.as_str());
        }
    }

    /// A trigger's first Comment stands in its heading.
    fn push_trigger(&mut self, trigger: TriggerId, uses: &[UsedString]) {
        let name = whereabouts::without_number(self.document, trigger, self.lang);
        let first_comment = uses.iter().position(|it| it.usage.kind == UseKind::Comment);
        let title = first_comment.map_or("", |position| uses[position].entry.as_str());
        self.push_line(&format!("\n# {name}"), title);

        for (position, UsedString { usage, entry }) in uses.iter().enumerate() {
            if Some(position) != first_comment {
                let action = usage.action.map_or("", |action| action.name());
                self.push_line(action, entry.as_str());
            }
        }
    }

    fn push_strings_without_use(&mut self) {
        let entries = self.document.entries().iter().filter(|entry| entry.uses.is_empty());
        let texts: BTreeSet<&str> = entries.map(Entry::as_str).collect();
        if texts.is_empty() {
            return;
        }
        self.push_line(&format!("\n# {}", no_visible_use(self.lang)), "");
        for text in texts {
            self.push_line(placeless_string(self.lang), text);
        }
    }

    fn push_line(&mut self, label: &str, text: &str) {
        const REMINDER_COLUMNS: usize = 40;
        self.file += label;
        if !text.is_empty() {
            self.file += ": ";
            // One long string can have so many uses that repeating it would take gigabytes.
            let is_new = self.written.insert(text.as_ptr());
            if is_new || Limit::Text.check(self.file.len()).is_ok() {
                self.file += &notation::escape_line(text);
            } else {
                self.file += &clip::head(text, REMINDER_COLUMNS);
            }
        }
        self.file.push('\n');
    }
}

messages! {
    no_visible_use: "no visible use", "쓰이는 곳을 알 수 없는 스트링";
    placeless_string: "string", "스트링";
    no_text(code): "strlint cannot read this version: {code}", "strlint가 읽을 수 없는 버전입니다: {code}";
}
