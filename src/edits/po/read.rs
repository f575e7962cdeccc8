//! The messages of a PO file become rows.

use std::cell::OnceCell;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Message, SCOPE, TABLE, UNKNOWN_ORIGINAL, messages};
use crate::chk::StringId;
use crate::edits::anchor::Hash;
use crate::edits::export::known_uses;
use crate::edits::{Anchor, Anchors, EditFault, EditedFile, Key, NewText, Notes, Row, Spot};
use crate::error::Result;
use crate::text::{self, notation};

/// strlint 0.1 wrote the earlier original in a comment that starts so.
const THEN: &str = "then: ";

/// A PO keyword must come before any line of a text file. Other lines do not count, so that a
/// stray one at the top gets its own error.
pub fn is_po(text: &str) -> bool {
    let verdict = |line: &str| {
        let line = line.trim_start().trim_start_matches("#~").trim_start();
        let is_keyword = line.starts_with("msgid") || line.starts_with("msgctxt");
        let is_string =
            line.split_once('\t').is_some_and(|(id, _)| id.trim().parse::<u32>().is_ok());
        (is_keyword || is_string).then_some(is_keyword)
    };
    text::lines(text).find_map(|(_, line)| verdict(line)).unwrap_or(false)
}

pub fn read(bytes: &[u8], anchors: &Anchors) -> Result<EditedFile> {
    let (mut file, mut live) = (EditedFile::default(), Vec::new());
    for message in messages(bytes)? {
        match message {
            _ if message.is_header() => file.po_header = Some(message),
            _ if message.is_obsolete => file.obsolete.push(message),
            _ => live.push(message),
        }
    }
    file.scope = file.po_header.as_ref().and_then(|header| header.field(SCOPE)?.parse().ok());
    let table = file.po_header.as_ref().and_then(|header| header.field(TABLE));
    let mut reader = Reader {
        anchors,
        is_same_save: table.is_some_and(|table| Hash::parse(table) == Some(anchors.table)),
        is_another_save: table.is_some_and(|table| Hash::parse(table) != Some(anchors.table)),
        twins: HashMap::new(),
        by_context: OnceCell::new(),
    };
    live.iter().for_each(|message| *reader.twins.entry(&message.id).or_default() += 1);
    for message in &live {
        match reader.row(message) {
            Some(row) => file.push(row)?,
            None => file.fault(Spot::Line(message.id_line), EditFault::MsgidTypedOver)?,
        }
    }
    Ok(file)
}

struct Reader<'a> {
    anchors: &'a Anchors<'a>,
    /// A file without its header is known to be of neither.
    is_same_save: bool,
    is_another_save: bool,
    /// How many messages have each `msgid`.
    twins: HashMap<&'a str, usize>,
    by_context: OnceCell<HashMap<(Hash, String), StringId>>,
}

impl Reader<'_> {
    /// Gives `None` if the message's anchor shows that its `msgid` was typed over.
    fn row(&self, message: &Message) -> Option<Row> {
        let (comments, id) =
            (with_whole_anchors(&message.extracted), notation::unescape(&message.id));
        let anchors: Vec<_> = comments.iter().filter_map(|it| Anchor::parse(it)).collect();
        let is_for = |text: &str| {
            let hash = Hash::of(text);
            anchors.iter().find(|it| it.text == hash).cloned()
        };
        let made_for = message
            .previous
            .as_deref()
            .or_else(|| comments.iter().find_map(|it| it.strip_prefix(THEN)));
        let made_for = made_for.filter(|_| message.is_fuzzy()).map(notation::unescape);

        // macOS can decompose the Hangul of a whole file.
        let originals = [id.clone(), id.nfc().collect()]
            .into_iter()
            .chain((id == UNKNOWN_ORIGINAL).then(String::new));
        let (key, original) =
            match originals.into_iter().find_map(|text| Some((is_for(&text)?, text))) {
                Some((anchor, original)) => (Key::Anchor(anchor), original),
                // A tool that merges may leave the comments of the previous original in place.
                None if anchors.is_empty() || made_for.as_deref().and_then(is_for).is_some() => {
                    (self.key_without_anchor(message, &id), id)
                }
                None => return None,
            };
        let new =
            message.new_text(&original).filter(|new| !new.is_same_as(|text| text == original));
        let used_in = comments.first().filter(|it| Anchor::parse(it).is_none());
        Some(Row {
            is_for_review: message.is_fuzzy(),
            notes: Notes::of_comments(&message.comments),
            original: Some(original),
            made_for,
            used_in: used_in.map(|it| known_uses(it)).unwrap_or_default(),
            ..Row::new(Spot::Line(message.translation_line), key, new)
        })
    }

    /// Some tools drop the comments, and then the context is all that tells twins apart.
    fn key_without_anchor(&self, message: &Message, original: &str) -> Key {
        let hash = Hash::of(original);
        let Some(context) = &message.context else {
            if self.is_same_save && self.anchors.twins(hash).next().is_none() {
                let mut equals = self.anchors.with_text(hash);
                if let Some(unused) = equals.find(|it| self.anchors.document.is_unused(it)) {
                    return Key::Id(unused.id);
                }
            }
            return Key::Anchor(Anchor::of_text(original, 1, None));
        };
        if let Some(&id) = self.by_context().get(&(hash, context.clone())) {
            return Key::Id(id);
        }
        let twins = self.twins[&*message.id].max(self.anchors.twins(hash).count()).max(2);
        Key::Anchor(Anchor::of_text(original, twins, None))
    }

    fn by_context(&self) -> &HashMap<(Hash, String), StringId> {
        self.by_context.get_or_init(|| {
            // A context such as `2/3` goes by order, which another save does not prove.
            let holds =
                |(_, context): &(_, String)| !(self.is_another_save && context.contains('/'));
            let contexts = self.anchors.contexts().into_iter().filter(holds);
            let text = |id| Hash::of(self.anchors.document.text(id));
            contexts.map(|(id, context)| ((text(id), context), id)).collect()
        })
    }
}

impl Message {
    /// An empty `msgstr` changes nothing.
    pub fn new_text(&self, original: &str) -> Option<NewText> {
        (!self.translation.trim().is_empty())
            .then(|| NewText::from_box(&self.translation, original))
    }
}

/// polib and others wrap a long comment, which splits an anchor over several lines.
fn with_whole_anchors(comments: &[String]) -> Vec<String> {
    let (mut whole, mut is_in_anchor) = (Vec::<String>::new(), false);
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
