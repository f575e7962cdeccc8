//! A file that a maker has edited is read into rows, which are the same for every format.

use std::borrow::Cow;
use std::sync::Arc;

use super::{
    Anchor, Anchors, EditFault, FileError, FileFormat, NewText, Notes, Remark, Scope, Spot,
    Staleness, po, text_file, workbook,
};
use crate::chk::StringId;
use crate::error::Result;
use crate::limits::Limit;
use crate::text;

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

index_vec::define_index_type! {
    /// A position in [`EditedFile::rows`].
    pub struct RowId = u32;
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
        Self {
            spot,
            key,
            original: None,
            made_for: None,
            used_in: String::new(),
            new,
            is_for_review: false,
            notes: Notes::default(),
        }
    }

    /// The text that the new text was made for.
    pub fn text_made_for(&self) -> Option<&str> {
        self.made_for.as_deref().or(self.original.as_deref())
    }

    /// The new text, unless it is still to be reviewed.
    pub(super) fn edit(&self) -> Option<&NewText> {
        if self.is_for_review { None } else { self.new.as_ref() }
    }
}

/// Says what the ids of a bare text file count for. Such a file has no anchors and names no table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BareIds {
    Doubted,
    /// The maker vouches that they hold in the map at hand.
    Trusted,
}

impl BareIds {
    pub fn trusted_if(maker_vouches: bool) -> Self {
        if maker_vouches { Self::Trusted } else { Self::Doubted }
    }
}

impl EditedFile {
    /// Tells the format by the content.
    pub fn read(file: &[u8], anchors: &Anchors, bare_ids: BareIds) -> Result<Self> {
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
                text_file::read(&decode_text_file(file)?, anchors, bare_ids)
            }
        }
    }

    /// Whether both files have the same strings of the same save, with the same edits and marks.
    /// Their order and their spelling do not count.
    pub fn has_same_rows(&self, other: &Self) -> bool {
        self.sorted_rows() == other.sorted_rows()
    }

    fn sorted_rows(&self) -> Vec<ComparedRow<'_>> {
        let mut rows = Vec::new();
        for row in &self.rows {
            let anchor = match &row.key {
                Key::Anchor(anchor) => Some(anchor.to_string()),
                Key::Id(_) | Key::Unproven(_) => None,
            };
            let new_text = row.new.as_ref().map(|new| new.text.as_str());
            rows.push(ComparedRow { anchor, new_text, is_for_review: row.is_for_review });
        }
        rows.sort_unstable();
        rows
    }

    pub fn rows_with_ids(&self) -> impl Iterator<Item = (RowId, &Row)> {
        self.rows.iter().enumerate().map(|(position, row)| (RowId::new(position), row))
    }

    pub(super) fn push(&mut self, row: Row) -> Result<()> {
        self.rows.push(row);
        Ok(Limit::Rows.check(self.rows.len())?)
    }

    pub(super) fn fault(&mut self, spot: Spot, fault: EditFault) -> Result<()> {
        self.faults.push((spot, fault));
        Ok(Limit::Strings.check(self.faults.len())?)
    }
}

/// The parts of a row that count when two files are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ComparedRow<'a> {
    anchor: Option<String>,
    new_text: Option<&'a str>,
    is_for_review: bool,
}

fn decode_text_file(file: &[u8]) -> Result<Cow<'_, str>, FileError> {
    let text = text::decode_file(file).ok_or(FileError::TextEncoding)?;
    // UTF-16 without its BOM has a NUL in its first character.
    if text.bytes().take(2).any(|byte| byte == 0) {
        return Err(FileError::TextEncoding);
    }
    Ok(text)
}

/// Refuses a file with too many lines. A line ends in LF, in CR or in both.
fn check_lines(file: &[u8]) -> Result<()> {
    let count = |end| memchr::memchr_iter(end, file).count();
    Ok(Limit::Lines.check(count(b'\n').max(count(b'\r')))?)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// A conflict is left out, and is no error.
    pub skips_conflicts: bool,
    /// The maker asks for [`BareIds::Trusted`].
    pub by_id: bool,
}
