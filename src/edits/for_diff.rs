//! The text as git compares it: a line for each use. It has no number of a string, a trigger or an
//! action, so renumbering changes no line, and a new trigger changes only its own.

use std::collections::{BTreeSet, HashSet};

use crate::chk::{Use, UseKind};
use crate::document::{Document, Entry, whereabouts};
use crate::error::Error;
use crate::lang::Lang;
use crate::limits::Limit;
use crate::text::{clip, notation};

/// What git shows above a change is the nearest line that matches.
pub const HEADING_PATTERN: &str = "^# (.*)$";

pub fn write(document: &Document, lang: Lang) -> String {
    let entries = document.entries().iter();
    let mut uses: Vec<(&Use, &Entry)> =
        entries.clone().flat_map(|entry| entry.uses.iter().map(move |it| (it, entry))).collect();
    uses.sort_by_key(|(it, _)| (it.trigger(), it.action.map(|it| it.slot), it.kind, it.index));

    let mut lines = Lines::default();
    for scene in uses.chunk_by(|(one, _), (other, _)| one.trigger() == other.trigger()) {
        let Some(trigger) = scene[0].0.trigger() else {
            for (usage, entry) in scene {
                // In a `.tbl` the number is the place.
                let place = match document.origin.kind.has_fixed_ids() {
                    true => whereabouts::of_string(document, entry.id, lang),
                    false => whereabouts::of_use(document, usage, lang),
                };
                lines.push(&place, entry.as_str());
            }
            continue;
        };
        let heading = format!("\n# {}", whereabouts::without_number(document, trigger, lang));
        let title = scene.iter().position(|(usage, _)| usage.kind == UseKind::Comment);
        lines.push(&heading, title.map_or("", |at| scene[at].1.as_str()));
        for (_, (usage, entry)) in scene.iter().enumerate().filter(|(at, _)| Some(*at) != title) {
            lines.push(usage.action.map_or("", |action| action.name()), entry.as_str());
        }
    }
    let placeless: BTreeSet<_> =
        entries.filter(|it| it.uses.is_empty()).map(Entry::as_str).collect();
    if !placeless.is_empty() {
        lines.push(&format!("\n# {}", no_visible_use(lang)), "");
        placeless.into_iter().for_each(|text| lines.push(placeless_string(lang), text));
    }
    lines.file
}

/// With a checksum, so that two unreadable versions still differ.
pub fn unreadable(error: &Error, file: &[u8], lang: Lang) -> String {
    let (cause, advice) = (error.cause(lang), error.advice(lang));
    let checksum = crc32fast::hash(file);
    format!("# {} (CRC {checksum:08x})\n{cause}\n{advice}\n", no_text(lang, error.code()))
}

#[derive(Default)]
struct Lines {
    file: String,
    /// By address, since comparing a long text for each of its uses is slow.
    written: HashSet<*const u8>,
}

impl Lines {
    fn push(&mut self, label: &str, text: &str) {
        const REMINDER_COLUMNS: usize = 40;
        self.file += label;
        if !text.is_empty() {
            // One long string can have so many uses that repeating it would take gigabytes.
            let is_new = self.written.insert(text.as_ptr());
            self.file += ": ";
            self.file += &if is_new || Limit::Text.check(self.file.len()).is_ok() {
                notation::escape_line(text)
            } else {
                clip::head(text, REMINDER_COLUMNS)
            };
        }
        self.file.push('\n');
    }
}

messages! {
    no_visible_use: "no visible use", "쓰이는 곳을 알 수 없는 스트링";
    placeless_string: "string", "스트링";
    no_text(code): "strlint cannot read this version: {code}", "strlint가 읽을 수 없는 버전입니다: {code}";
}
