//! The styles of a workbook, as far as they tell what a maker typed or meant.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use super::package::{Package, XmlEvent, attribute, damaged, flag};
use crate::error::Result;
use crate::limits::Limit;

const GENERAL_FORMAT: u32 = 0;
const WHOLE_NUMBER_FORMAT: u32 = 1;
/// The format `@` keeps Excel from taking what is typed for a number, a date or a formula.
pub const TEXT_FORMAT: u32 = 49;

#[derive(Clone, Copy, Default)]
pub struct CellStyle {
    pub is_struck: bool,
    /// The maker typed `'` in front, and the spreadsheet took it off.
    pub has_quote_prefix: bool,
    pub numbers: NumberFormat,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum NumberFormat {
    #[default]
    Plain,
    Rounded,
    Other,
}

impl NumberFormat {
    fn built_in(id: u32) -> Self {
        match id {
            GENERAL_FORMAT | TEXT_FORMAT => Self::Plain,
            WHOLE_NUMBER_FORMAT => Self::Rounded,
            _ => Self::Other,
        }
    }

    fn of_code(code: &str) -> Self {
        match code.to_ascii_lowercase().as_str() {
            "" | "general" | "g/표준" | "@" => Self::Plain,
            "0" | "0_ " => Self::Rounded,
            _ => Self::Other,
        }
    }
}

/// Lists the styles in the order by which cells name them.
pub fn read(package: &mut Package, path: &str) -> Result<Vec<CellStyle>> {
    check_copies(package, path)?;
    let mut reader = StyleReader::default();
    package.walk(path, |event| reader.read(&event))?;
    Ok(reader.records.iter().map(|record| reader.style(record)).collect())
}

/// calamine copies a font's name and a number's format into every style that uses them, so a small
/// file could fill the memory.
fn check_copies(package: &mut Package, path: &str) -> Result<()> {
    let mut styles = 0_usize;
    let mut longest = 0;
    package.walk(path, |event| match event {
        XmlEvent::Open("xf", _) => styles += 1,
        XmlEvent::Open("numFmt" | "name" | "rFont" | "family" | "scheme", tag) => {
            longest = tag.len().max(longest);
        }
        _ => {}
    })?;
    let copied = styles.saturating_mul(longest + size_of::<calamine::Style>());
    Limit::Unpacked.check(copied).map_err(damaged)
}

#[derive(Default)]
struct StyleReader {
    open_list: Option<StyleList>,
    number_formats: HashMap<u32, NumberFormat>,
    /// Says of each font whether it is struck.
    struck_fonts: Vec<bool>,
    records: Vec<StyleRecord>,
    /// How long the lists were at the start of each `AlternateContent` that is open.
    before_branches: Vec<ListLengths>,
}

#[derive(Clone, Copy, PartialEq)]
enum StyleList {
    NumberFormats,
    Fonts,
    Records,
}

/// A style as the file has it, which names its font and its number format by their ids.
struct StyleRecord {
    font: u32,
    number_format: u32,
    has_quote_prefix: bool,
}

struct ListLengths {
    fonts: usize,
    records: usize,
}

impl StyleReader {
    fn read(&mut self, event: &XmlEvent) {
        match *event {
            XmlEvent::Open("numFmts", _) => self.open_list = Some(StyleList::NumberFormats),
            XmlEvent::Open("fonts", _) => self.open_list = Some(StyleList::Fonts),
            XmlEvent::Open("cellXfs", _) => self.open_list = Some(StyleList::Records),
            XmlEvent::Close("numFmts" | "fonts" | "cellXfs") => self.open_list = None,

            XmlEvent::Open("AlternateContent", _) => {
                let lengths =
                    ListLengths { fonts: self.struck_fonts.len(), records: self.records.len() };
                self.before_branches.push(lengths);
            }
            // Each branch gives the same entries again, so only the last one counts.
            XmlEvent::Open("Choice" | "Fallback", _) => {
                if let Some(before) = self.before_branches.last() {
                    self.struck_fonts.truncate(before.fonts);
                    self.records.truncate(before.records);
                }
            }
            XmlEvent::Close("AlternateContent") => {
                self.before_branches.pop();
            }

            XmlEvent::Open(name, tag) => self.read_entry(name, tag),
            XmlEvent::Close(_) | XmlEvent::Text(_) => {}
        }
    }

    fn read_entry(&mut self, name: &str, tag: &BytesStart) {
        let Some(list) = self.open_list else { return };
        match (list, name) {
            (StyleList::NumberFormats, "numFmt") => {
                if let Some(id) = attribute(tag, "numFmtId")
                    && let Some(code) = attribute::<String>(tag, "formatCode")
                {
                    self.number_formats.insert(id, NumberFormat::of_code(&code));
                }
            }
            (StyleList::Fonts, "font") => self.struck_fonts.push(false),
            (StyleList::Fonts, "strike") => {
                if let Some(is_struck) = self.struck_fonts.last_mut() {
                    *is_struck = flag(tag, "val").unwrap_or(true);
                }
            }
            (StyleList::Records, "xf") => self.records.push(StyleRecord {
                font: attribute(tag, "fontId").unwrap_or(0),
                number_format: attribute(tag, "numFmtId").unwrap_or(0),
                has_quote_prefix: flag(tag, "quotePrefix").unwrap_or(false),
            }),
            _ => {}
        }
    }

    fn style(&self, record: &StyleRecord) -> CellStyle {
        let own_format = self.number_formats.get(&record.number_format).copied();
        CellStyle {
            is_struck: self.struck_fonts.get(record.font as usize) == Some(&true),
            has_quote_prefix: record.has_quote_prefix,
            numbers: own_format.unwrap_or(NumberFormat::built_in(record.number_format)),
        }
    }
}
