//! A map's text in a file that a maker edits: out as text, a workbook or PO, and back as edits.
//!
//! Each format only turns its file into [`Row`]s, and an [`Export`] into its file. An editor may
//! renumber the strings on any save, so a row names its string by an [`Anchor`], and a
//! [`PlacedFile`] finds that in the map at hand.

mod anchor;
mod carry;
mod conflict;
mod edited_copy;
mod error;
mod export;
pub mod for_diff;
mod notes;
mod placed_file;
mod placing;
pub mod po;
pub mod suggestion;
pub mod text_file;
mod workbook;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use anchor::{Anchor, Anchors, Hash};
pub use conflict::{Conflict, ConflictReason};
pub use error::{EditFault, FileError, FileErrorCode, Remark, Spot, Staleness};
pub use export::{Carried, Export, Scope};
pub use notes::Notes;
pub use placed_file::PlacedFile;
pub use placing::{Landing, Placed};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::error::Result;
use crate::file_names;
use crate::lang::{Lang, printable};
use crate::limits::Limit;
use crate::text::{self, Slip, compose_hangul, notation};

pub type Edits = BTreeMap<StringId, NewText>;

/// What a maker wants a string to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewText {
    /// The text as it goes into the map, with its Hangul composed.
    pub text: String,
    /// The text in the notation, with whatever slips the maker made.
    pub typed: String,
}

/// An empty cell or `msgstr` changes nothing, so it takes a mark to empty a string there.
const EMPTY_MARK: &str = "<empty>";

impl NewText {
    pub fn typed(typed: impl Into<String>) -> Self {
        let typed = typed.into();
        Self { text: compose_hangul(&notation::unescape(&typed)), typed }
    }

    pub fn plain(text: &str) -> Self {
        Self::typed(notation::escape_line(text))
    }

    /// Reads a box that has lines of its own, such as a cell. Its line breaks become those of the
    /// `original`, or else CR LF, which editors write.
    pub fn from_box(typed: &str, original: &str) -> Self {
        if typed.trim().eq_ignore_ascii_case(EMPTY_MARK) {
            return Self::typed("");
        }
        Self::typed(typed.replace("\r\n", "\n").replace('\n', line_break(original)))
    }

    /// Spells it on one line. A mistyped code stays as it was typed, so that it is found again.
    pub fn spelled(&self) -> String {
        match Slip::all_in(&self.typed).next() {
            Some(_) => printable(&self.typed),
            None => notation::escape_line(&self.text),
        }
    }

    /// Spells it for the app's box, where a mistyped code must be found again too.
    pub fn in_lines(&self, original: &str) -> String {
        let has_slip = Slip::all_in(&self.typed).next().is_some();
        if has_slip { self.spelled() } else { in_lines(&self.text, original) }
    }

    /// Spells it for a cell or a `msgstr`.
    fn spelled_in_box(&self) -> String {
        if self.text.is_empty() { EMPTY_MARK.to_owned() } else { without_mark(self.spelled()) }
    }

    /// Gives `None` for text that is as it was, so that the string keeps its bytes.
    pub fn for_entry(self, document: &Document, entry: &Entry) -> Result<Option<Self>, EditFault> {
        if self.is_same_as(|text| text == entry.as_str()) {
            Ok(None)
        } else if self.text.contains('\0') {
            Err(EditFault::Nul)
        } else if !document.is_editable(entry) {
            Err(EditFault::FileName)
        } else {
            Ok(Some(self))
        }
    }

    /// macOS can decompose the Hangul of a whole file, which nobody means as an edit.
    pub fn is_same_as(&self, is_original: impl Fn(&str) -> bool) -> bool {
        let text = notation::unescape(&self.typed);
        if is_original(&text) {
            return true;
        }
        // Composing is slow, and the app asks this of every edit at every keystroke.
        if is_nfc(&text) {
            return false;
        }
        let composed: String = text.nfc().collect();
        composed.len() < text.len() && is_original(&composed)
    }
}

/// Spells a text for the app's box: in the notation, but with real line breaks.
pub fn in_lines(text: &str, original: &str) -> String {
    without_mark(
        text.split(line_break(original)).map(notation::escape).collect::<Vec<_>>().join("\n"),
    )
}

fn without_mark(spelled: String) -> String {
    let is_mark = spelled.trim().eq_ignore_ascii_case(EMPTY_MARK);
    if is_mark { spelled.replace('<', "\\<") } else { spelled }
}

fn line_break(original: &str) -> &'static str {
    if original.contains('\n') && !original.contains("\r\n") { "\n" } else { "\r\n" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    Text,
    Workbook,
    Po,
}

impl FileFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => file_names::TEXT_FILES[0],
            Self::Workbook => file_names::WORKBOOKS[0],
            Self::Po => file_names::PO_FILES[0],
        }
    }

    /// Tells the format of a file that has been written.
    pub fn of_content(file: &[u8]) -> Self {
        if file.starts_with(b"PK") {
            Self::Workbook
        } else if po::is_po(&encoding_rs::UTF_8.decode(file).0) {
            Self::Po
        } else {
            Self::Text
        }
    }

    /// Any name that is no workbook's and no PO file's is a text file's.
    pub fn of_name(name: &str) -> Self {
        match name {
            _ if file_names::has_extension(name, &file_names::WORKBOOKS) => Self::Workbook,
            _ if file_names::has_extension(name, &file_names::PO_FILES) => Self::Po,
            _ => Self::Text,
        }
    }

    /// `map` is the map's path as seen from the file.
    pub fn write(self, export: &Export, map: &str, lang: Lang) -> Result<Vec<u8>> {
        match self {
            Self::Text => Ok(text_file::write(export, map, lang).into_bytes()),
            Self::Workbook => workbook::write(export, lang),
            Self::Po => Ok(po::write(export, map, lang).into_bytes()),
        }
    }
}

/// What a file that came back holds, whatever its format.
#[derive(Default)]
pub struct EditedFile {
    /// The rows that were left alone are here too, since they say which strings take no edit.
    pub rows: Vec<Row>,
    pub faults: Vec<(Spot, EditFault)>,
    pub remarks: Vec<Remark>,
    /// Why the file's ids cannot be trusted, if it has nothing else to name its strings by.
    pub staleness: Option<Staleness>,
    /// Which strings were exported. A file from before 0.3 does not tell.
    pub scope: Option<Scope>,
    /// The titles of the columns that a translator has added.
    pub columns: Vec<Arc<str>>,
    /// The header of a PO file, and the messages that a merge has made obsolete.
    pub po_header: Option<po::Message>,
    pub obsolete: Vec<po::Message>,
}

/// One line, row or entry.
pub struct Row {
    pub spot: Spot,
    pub key: Key,
    /// The text that was exported, where the file still tells.
    pub original: Option<String>,
    /// The still earlier text that an edit for review was made for.
    pub made_for: Option<String>,
    /// Where the string was used, in the words of the export. It is empty if the file does not tell.
    pub used_in: String,
    /// The new text, or `None` for a row that is known to be unedited.
    pub new: Option<NewText>,
    /// The new text is marked for review, and is not applied.
    pub is_for_review: bool,
    pub notes: Notes,
}

/// How a row names its string.
pub enum Key {
    Anchor(Anchor),
    /// The id holds in the map at hand.
    Id(StringId),
    /// Nothing proves which string is meant, though this one is the likeliest.
    Unproven(Option<StringId>),
}

impl Row {
    pub fn new(spot: Spot, key: Key, new: Option<NewText>) -> Self {
        let (original, made_for, used_in, notes) = Default::default();
        Self { spot, key, original, made_for, used_in, new, is_for_review: false, notes }
    }

    /// The text that the new text was made for.
    pub fn then(&self) -> Option<&str> {
        self.made_for.as_deref().or(self.original.as_deref())
    }

    /// The new text, unless it is still to be reviewed.
    fn edit(&self) -> Option<&NewText> {
        self.new.as_ref().filter(|_| !self.is_for_review)
    }
}

impl EditedFile {
    /// Tells the format by the content. With `by_id`, the maker vouches for the ids of a bare text
    /// file, which has no anchors and names no table.
    pub fn read(file: &[u8], anchors: &Anchors, by_id: bool) -> Result<Self> {
        /// The start of `.xls`, `.cell` and workbooks behind a password.
        const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
        Limit::Edited.check(file.len())?;
        if file.starts_with(COMPOUND_FILE) {
            return Err(FileError::NotXlsx.into());
        }
        match FileFormat::of_content(file) {
            FileFormat::Workbook => workbook::read(file, anchors),
            // A PO file names its own charset.
            FileFormat::Po => {
                check_lines(file)?;
                po::read(file, anchors)
            }
            FileFormat::Text => {
                check_lines(file)?;
                // UTF-16 without its BOM has a NUL in its first character.
                let text =
                    text::decode_file(file).filter(|it| !it.bytes().take(2).any(|it| it == 0));
                text_file::read(&text.ok_or(FileError::TextEncoding)?, anchors, by_id)
            }
        }
    }

    /// Whether both files have the same strings of the same save, with the same edits and marks.
    /// Their order and their spelling do not count.
    pub fn has_same_rows(&self, other: &Self) -> bool {
        self.sorted_rows() == other.sorted_rows()
    }

    fn sorted_rows(&self) -> Vec<(Option<String>, Option<&str>, bool)> {
        let mut rows = Vec::new();
        for row in &self.rows {
            let anchor = match &row.key {
                Key::Anchor(anchor) => Some(anchor.to_string()),
                Key::Id(_) | Key::Unproven(_) => None,
            };
            rows.push((anchor, row.new.as_ref().map(|new| &*new.text), row.is_for_review));
        }
        rows.sort_unstable();
        rows
    }

    fn push(&mut self, row: Row) -> Result<()> {
        self.rows.push(row);
        Ok(Limit::Rows.check(self.rows.len())?)
    }

    fn fault(&mut self, spot: Spot, fault: EditFault) -> Result<()> {
        self.faults.push((spot, fault));
        Ok(Limit::Strings.check(self.faults.len())?)
    }
}

/// A line ends in LF, in CR or in both.
fn check_lines(file: &[u8]) -> Result<()> {
    let count = |end| memchr::memchr_iter(end, file).count();
    Ok(Limit::Lines.check(count(b'\n').max(count(b'\r')))?)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// A conflict is left out, and is no error.
    pub skips_conflicts: bool,
    /// See [`EditedFile::read`].
    pub by_id: bool,
}
