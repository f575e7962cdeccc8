//! The three formats in which a map's text is exported.

use super::{Export, po, text_file, workbook};
use crate::error::Result;
use crate::file_names;
use crate::lang::Lang;

/// A workbook is a zip, which starts with these bytes.
const ZIP_SIGNATURE: &[u8] = b"PK";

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
        if file.starts_with(ZIP_SIGNATURE) {
            Self::Workbook
        } else if po::is_po(&encoding_rs::UTF_8.decode(file).0) {
            Self::Po
        } else {
            Self::Text
        }
    }

    /// Any name that is no workbook's and no PO file's is a text file's.
    pub fn of_name(name: &str) -> Self {
        if file_names::has_extension(name, &file_names::WORKBOOKS) {
            Self::Workbook
        } else if file_names::has_extension(name, &file_names::PO_FILES) {
            Self::Po
        } else {
            Self::Text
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
