//! The messages of a PO file become rows.

use std::cell::OnceCell;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Message, SCOPE, TABLE, UNKNOWN_ORIGINAL, messages};
use crate::chk::StringId;
use crate::edits::export::known_uses;
use crate::edits::{Anchor, Anchors, EditFault, EditedFile, Hash, Key, NewText, Notes, Row, Spot};
use crate::error::Result;
use crate::text::{self, notation};

/// strlint 0.1 wrote the earlier original in a comment that starts so.
const THEN: &str = "then: ";

/// A PO keyword must come before any line of a text file. Other lines do not count, so that a
/// stray one at the top gets its own error.
pub fn is_po(text: &str) -> bool {
    for (_, line) in text::lines(text) {
        let line = line.trim_start().trim_start_matches("#~").trim_start();
        if line.starts_with("msgid") || line.starts_with("msgctxt") {
            return true;
        }
        if line.split_once('\t').is_some_and(|(id, _)| id.trim().parse::<u32>().is_ok()) {
            return false;
        }
    }
    false
}

pub fn read(bytes: &[u8], anchors: &Anchors) -> Result<EditedFile> {
    let mut file = EditedFile::default();
    let mut live = Vec::new();
    for message in messages(bytes)? {
        if message.is_header() {
            file.po_header = Some(message);
        } else if message.is_obsolete {
            file.obsolete.push(message);
        } else {
            live.push(message);
        }
    }

    let mut exported_from = ExportedFrom::Unknown;
    if let Some(header) = &file.po_header {
        file.scope = header.field(SCOPE).and_then(|scope| scope.parse().ok());
        exported_from = ExportedFrom::of(header, anchors);
    }
    let reader = MessageReader::new(&live, anchors, exported_from);
    for message in &live {
        match reader.row(message) {
            Some(row) => file.push(row)?,
            None => file.fault(Spot::Line(message.id_line), EditFault::MsgidTypedOver)?,
        }
    }
    Ok(file)
}

/// Which save the file's header names.
#[derive(Clone, Copy, PartialEq)]
enum ExportedFrom {
    ThisSave,
    AnotherSave,
    Unknown,
}

impl ExportedFrom {
    fn of(header: &Message, anchors: &Anchors) -> Self {
        match header.field(TABLE) {
            Some(table) if Hash::parse(table) == Some(anchors.table) => Self::ThisSave,
            Some(_) => Self::AnotherSave,
            None => Self::Unknown,
        }
    }
}

struct MessageReader<'a> {
    anchors: &'a Anchors<'a>,
    exported_from: ExportedFrom,
    /// How many messages have each `msgid`.
    twins: HashMap<&'a str, usize>,
    /// The map's strings, by the hash of their text and the context that an export gives them.
    by_context: OnceCell<HashMap<(Hash, String), StringId>>,
}

impl<'a> MessageReader<'a> {
    fn new(messages: &'a [Message], anchors: &'a Anchors<'a>, exported_from: ExportedFrom) -> Self {
        let mut twins = HashMap::new();
        for message in messages {
            *twins.entry(message.id.as_str()).or_default() += 1;
        }
        Self { anchors, exported_from, twins, by_context: OnceCell::new() }
    }

    /// Gives `None` if the message's anchor shows that its `msgid` was typed over.
    fn row(&self, message: &Message) -> Option<Row> {
        let comments = with_whole_anchors(&message.extracted);
        let written: Vec<Anchor> = comments.iter().filter_map(|it| Anchor::parse(it)).collect();
        let made_for = made_for(message, &comments);
        let msgid = notation::unescape(&message.id);

        let (key, original) = match anchored_original(&msgid, &written) {
            Some((anchor, original)) => (Key::Anchor(anchor.clone()), original),
            None => {
                // A tool that merges may leave the comments of the previous original in place.
                let are_left_over =
                    made_for.as_ref().is_some_and(|text| anchor_of(text, &written).is_some());
                if !written.is_empty() && !are_left_over {
                    return None;
                }
                (self.key_without_anchor(message, &msgid), msgid)
            }
        };
        let new = message.new_text(&original).filter(|new| !new.is_same_as(&original));
        let used_in = match comments.first() {
            Some(first) if Anchor::parse(first).is_none() => known_uses(first),
            _ => String::new(),
        };
        Some(Row {
            spot: Spot::Line(message.translation_line),
            key,
            original: Some(original),
            made_for,
            used_in,
            new,
            is_for_review: message.is_fuzzy(),
            notes: Notes::of_comments(&message.comments),
        })
    }

    /// Some tools drop the comments, and then the context is all that tells twins apart.
    fn key_without_anchor(&self, message: &Message, original: &str) -> Key {
        let hash = Hash::of(original);
        let Some(context) = &message.context else {
            return match self.unused_string(hash) {
                Some(id) => Key::Id(id),
                None => Key::Anchor(Anchor::of_text(original, 1, None)),
            };
        };
        let by_context = self.by_context.get_or_init(|| self.strings_by_context());
        if let Some(&id) = by_context.get(&(hash, context.clone())) {
            return Key::Id(id);
        }
        // Only a twin gets a context, so there were at least two.
        let twins = self.twins[&*message.id].max(self.anchors.twin_count(hash)).max(2);
        Key::Anchor(Anchor::of_text(original, twins, None))
    }

    /// In the save that was exported, a text that no string in use has belongs to an unused one.
    fn unused_string(&self, text: Hash) -> Option<StringId> {
        let is_in_use = self.anchors.twin_count(text) > 0;
        if self.exported_from != ExportedFrom::ThisSave || is_in_use {
            return None;
        }
        let unused = self.anchors.with_text(text).find(|it| self.anchors.document.is_unused(it))?;
        Some(unused.id)
    }

    fn strings_by_context(&self) -> HashMap<(Hash, String), StringId> {
        let mut strings = HashMap::new();
        for (id, context) in self.anchors.contexts() {
            // A context such as `2/3` goes by order, which another save does not prove.
            if self.exported_from == ExportedFrom::AnotherSave && context.contains('/') {
                continue;
            }
            strings.insert((Hash::of(self.anchors.document.text(id)), context), id);
        }
        strings
    }
}

/// Gives the text that a fuzzy translation was made for.
fn made_for(message: &Message, comments: &[String]) -> Option<String> {
    if !message.is_fuzzy() {
        return None;
    }
    let typed = match &message.previous {
        Some(previous) => previous,
        None => comments.iter().find_map(|comment| comment.strip_prefix(THEN))?,
    };
    Some(notation::unescape(typed))
}

/// Finds the anchor that was exported with this `msgid`, and the original as it was exported.
fn anchored_original<'a>(msgid: &str, written: &'a [Anchor]) -> Option<(&'a Anchor, String)> {
    if let Some(anchor) = anchor_of(msgid, written) {
        return Some((anchor, msgid.to_owned()));
    }
    // The `msgid` may stand for no text, or macOS may have decomposed the whole file's Hangul.
    let original: String =
        if msgid == UNKNOWN_ORIGINAL { String::new() } else { msgid.nfc().collect() };
    Some((anchor_of(&original, written)?, original))
}

fn anchor_of<'a>(text: &str, written: &'a [Anchor]) -> Option<&'a Anchor> {
    let hash = Hash::of(text);
    written.iter().find(|anchor| anchor.text == hash)
}

impl Message {
    /// An empty `msgstr` changes nothing.
    pub fn new_text(&self, original: &str) -> Option<NewText> {
        if self.translation.trim().is_empty() {
            return None;
        }
        Some(NewText::from_box(&self.translation, original))
    }
}

/// polib and others wrap a long comment, which splits an anchor over several lines.
fn with_whole_anchors(comments: &[String]) -> Vec<String> {
    let mut whole: Vec<String> = Vec::new();
    let mut is_in_anchor = false;
    for comment in comments.iter().map(|it| it.trim()) {
        let could_go_on =
            comment.chars().all(|it| it.is_ascii_hexdigit() || it == '-' || it == '.');
        match whole.last_mut() {
            Some(anchor) if is_in_anchor && could_go_on => *anchor += comment,
            _ => {
                is_in_anchor = comment.contains('@');
                whole.push(comment.to_owned());
            }
        }
    }
    whole
}
