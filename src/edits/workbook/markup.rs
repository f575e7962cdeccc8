//! What calamine does not tell about an `.xlsx`: struck runs, quote prefixes, hidden rows and
//! columns, and the styles that Hancell wraps, which calamine counts twice.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::io::{BufReader, Cursor, Read};
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::edits::FileError;
use crate::error::{Error, Result};
use crate::limits::Limit;

/// The zip that holds a workbook's parts.
pub struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    parts: HashMap<String, usize>,
}

/// The XML of a part is read as a stream of these, with names that have no namespace prefix.
enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// What all the sheets of a workbook share.
pub struct Book {
    /// Each sheet's part, by the sheet's name.
    sheet_parts: HashMap<String, String>,
    styles: Vec<Style>,
    shared_strings: Vec<Runs>,
}

#[derive(Clone, Copy, Default)]
pub struct Style {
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

#[derive(Default)]
pub struct SheetMarkup {
    /// The cells that hold anything, each with its number among all of the sheet's cells.
    pub cells: Vec<(u32, CellMarkup)>,
    pub merged: Vec<Area>,
    pub hidden_rows: HashSet<u32>,
    row_styles: HashMap<u32, u32>,
    /// The runs of columns, by their first column.
    columns: BTreeMap<u32, Columns>,
}

#[derive(Clone, Copy, Default)]
pub struct CellMarkup {
    pub is_formula: bool,
    style: Option<u32>,
    runs: Runs,
}

struct Columns {
    last: u32,
    style: Option<u32>,
    is_hidden: bool,
}

/// Rows and columns count from 0, and both ends belong to the area.
#[derive(Clone, Copy)]
pub struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

impl<'a> Package<'a> {
    /// A zip can declare any size, so the limit is on what comes out.
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
        let (mut parts, mut unpacked) = (HashMap::new(), 0);
        for index in 0..zip.len() {
            let part = zip.by_index(index).map_err(damaged)?;
            // calamine might read the other one of two parts with one name.
            if parts.insert(part_key(&String::from_utf8_lossy(part.name_raw())), index).is_some() {
                return Err(damaged(()));
            }
            let room = Limit::Unpacked.max() as u64 + 1 - unpacked;
            unpacked += io::copy(&mut part.take(room), &mut io::sink()).map_err(damaged)?;
            Limit::Unpacked.check(unpacked as usize)?;
        }
        Ok(Self { zip, parts })
    }

    /// A part that is absent has no nodes.
    fn walk(&mut self, path: &str, mut visit: impl FnMut(Node)) -> Result<()> {
        let Some(&index) = self.parts.get(&part_key(path)) else { return Ok(()) };
        let part = self.zip.by_index(index).map_err(damaged)?;
        let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), vec![]);
        xml.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(tag) => visit(Node::Open(tag.local_name().as_ref(), &tag)),
                Event::End(tag) => visit(Node::Close(tag.local_name().as_ref())),
                event @ (Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)) => {
                    visit(Node::Text(&event));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// Lists two attributes of each element of this name.
    fn pairs(&mut self, path: &str, name: &str, keys: [&str; 2]) -> Result<Vec<(String, String)>> {
        let mut pairs = Vec::new();
        self.walk(path, |node| match node {
            Node::Open(found, tag) if found == name => {
                pairs.extend(attribute(tag, keys[0]).zip(attribute(tag, keys[1])));
            }
            _ => {}
        })?;
        Ok(pairs)
    }

    pub fn property_names(&mut self) -> Result<Vec<String>> {
        let properties = self.pairs("docProps/custom.xml", "property", ["pid", "name"])?;
        Ok(properties.into_iter().map(|(_, name)| name).collect())
    }

    pub fn book(&mut self) -> Result<Book> {
        let roots = self.pairs("_rels/.rels", "Relationship", ["Type", "Target"])?;
        let root = roots.iter().rfind(|(kind, _)| kind.ends_with("/officeDocument"));
        let path = &root.ok_or(FileError::NotXlsx)?.1;
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let targets = format!("{folder}_rels/{name}.rels");
        let mut targets: HashMap<_, _> =
            self.pairs(&targets, "Relationship", ["Id", "Target"])?.into_iter().collect();
        let sheets = self.pairs(path, "sheet", ["name", "id"])?;
        Limit::Sheets.check(sheets.len())?;
        let (mut sheet_parts, mut taken) = (HashMap::new(), HashSet::new());
        for (name, id) in sheets {
            let target = targets.remove(&id).ok_or(FileError::NotXlsx)?;
            let part = if target.starts_with('/') { target } else { format!("{folder}{target}") };
            // Sheets that shared a part would have it read over and over.
            if !taken.insert(part_key(&part)) || sheet_parts.insert(name, part).is_some() {
                return Err(damaged(()));
            }
        }
        Ok(Book {
            sheet_parts,
            styles: self.styles(&format!("{folder}styles.xml"))?,
            shared_strings: self.shared_strings(&format!("{folder}sharedStrings.xml"))?,
        })
    }

    /// calamine copies a font's name and a number's format into every style that uses them.
    fn check_style_copies(&mut self, path: &str) -> Result<()> {
        let (mut styles, mut longest) = (0_usize, 0);
        self.walk(path, |node| match node {
            Node::Open("xf", _) => styles += 1,
            Node::Open("numFmt" | "name" | "rFont" | "family" | "scheme", tag) => {
                longest = tag.len().max(longest)
            }
            _ => {}
        })?;
        let copied = styles.saturating_mul(longest + size_of::<calamine::Style>());
        Limit::Unpacked.check(copied).map_err(damaged)
    }

    fn styles(&mut self, path: &str) -> Result<Vec<Style>> {
        self.check_style_copies(path)?;
        let (mut codes, mut struck_fonts, mut formats) = (HashMap::new(), vec![], vec![]);
        let (mut list, mut before_branches) = (String::new(), Vec::new());
        self.walk(path, |node| match node {
            Node::Open(name @ ("numFmts" | "fonts" | "cellXfs"), _) => name.clone_into(&mut list),
            Node::Close("numFmts" | "fonts" | "cellXfs") => list.clear(),
            // Each branch gives the same entries again, so only the last one counts.
            Node::Open("AlternateContent", _) => {
                before_branches.push((struck_fonts.len(), formats.len()));
            }
            Node::Open("Choice" | "Fallback", _) => {
                if let Some(&(font_count, format_count)) = before_branches.last() {
                    struck_fonts.truncate(font_count);
                    formats.truncate(format_count);
                }
            }
            Node::Close("AlternateContent") => drop(before_branches.pop()),
            Node::Open("numFmt", tag) if list == "numFmts" => {
                let format = attribute::<String>(tag, "formatCode").map(NumberFormat::of_code);
                codes.extend(attribute::<u32>(tag, "numFmtId").zip(format));
            }
            Node::Open("font", _) if list == "fonts" => struck_fonts.push(false),
            Node::Open("strike", tag) if list == "fonts" => {
                if let Some(font) = struck_fonts.last_mut() {
                    *font = flag(tag, "val").unwrap_or(true);
                }
            }
            Node::Open("xf", tag) if list == "cellXfs" => {
                let id = |name| attribute::<u32>(tag, name).unwrap_or(0);
                formats.push((id("fontId"), id("numFmtId"), flag(tag, "quotePrefix")));
            }
            _ => {}
        })?;
        let style = |(font, numbers, quote_prefix): (u32, u32, Option<bool>)| Style {
            is_struck: struck_fonts.get(font as usize) == Some(&true),
            has_quote_prefix: quote_prefix == Some(true),
            numbers: codes.get(&numbers).copied().unwrap_or(NumberFormat::built_in(numbers)),
        };
        Ok(formats.into_iter().map(style).collect())
    }

    fn shared_strings(&mut self, path: &str) -> Result<Vec<Runs>> {
        let (mut strings, mut reader) = (Vec::new(), RunReader::default());
        self.walk(path, |node| match node {
            Node::Close("si") => strings.push(std::mem::take(&mut reader).runs),
            _ => reader.read(&node),
        })?;
        Ok(strings)
    }

    pub fn sheet(&mut self, book: &Book, name: &str) -> Result<SheetMarkup> {
        let (mut sheet, mut reader) = (SheetMarkup::default(), RunReader::default());
        let (mut row_number, mut cell_count) = (0_u32, 0);
        let (mut cell, mut is_filled, mut is_shared) = (CellMarkup::default(), false, false);
        self.walk(book.sheet_parts.get(name).ok_or(FileError::NotXlsx)?, |node| match node {
            Node::Open("col", tag) => {
                let index = |name| attribute::<u32>(tag, name)?.checked_sub(1);
                let style = attribute(tag, "style");
                let is_hidden = is_hidden(tag, "width");
                let columns = index("max").map(|last| Columns { last, style, is_hidden });
                sheet.columns.extend(index("min").zip(columns));
            }
            Node::Open("row", tag) => {
                row_number = attribute(tag, "r").unwrap_or(row_number.saturating_add(1));
                let row = row_number.saturating_sub(1);
                sheet.hidden_rows.extend(is_hidden(tag, "ht").then_some(row));
                let style = attribute(tag, "s").filter(|_| flag(tag, "customFormat") == Some(true));
                sheet.row_styles.extend(style.map(|style: u32| (row, style)));
            }
            Node::Open("c", tag) => {
                cell = CellMarkup { style: attribute(tag, "s"), ..CellMarkup::default() };
                is_shared = attribute(tag, "t") == Some('s');
                (reader, is_filled) = (RunReader::default(), false);
            }
            Node::Open("f", _) => (cell.is_formula, is_filled) = (true, true),
            Node::Open("v" | "is", _) => is_filled = true,
            Node::Text(index) if is_shared && is_filled => {
                let runs = index.trim().parse().map(|index: usize| book.shared_strings.get(index));
                reader.runs = runs.ok().flatten().copied().unwrap_or(reader.runs);
            }
            Node::Close("c") => {
                cell.runs = reader.runs;
                sheet.cells.extend(is_filled.then_some((cell_count, cell)));
                cell_count += 1;
            }
            Node::Open("mergeCell", tag) => sheet.merged.extend(attribute::<Area>(tag, "ref")),
            _ => reader.read(&node),
        })?;
        Ok(sheet)
    }
}

impl SheetMarkup {
    /// A cell without a style takes its row's, or else its column's.
    pub fn style(&self, book: &Book, cell: CellMarkup, (row, column): (u32, u32)) -> Style {
        let own = cell.style.or_else(|| self.row_styles.get(&row).copied());
        let own = own.or_else(|| self.column(column)?.style);
        let style = book.styles.get(own.unwrap_or(0) as usize).copied().unwrap_or_default();
        let is_struck = cell.runs.is_struck || style.is_struck && cell.runs.uses_cell_font();
        Style { is_struck, ..style }
    }

    pub fn hides_column(&self, column: u32) -> bool {
        self.column(column).is_some_and(|columns| columns.is_hidden)
    }

    fn column(&self, column: u32) -> Option<&Columns> {
        let (_, columns) = self.columns.range(..=column).next_back()?;
        (column <= columns.last).then_some(columns)
    }
}

/// The fonts of a string's runs. A run that has its own font takes nothing from the cell's.
#[derive(Clone, Copy, Default)]
struct Runs {
    is_struck: bool,
    some_have_a_font: bool,
    some_lack_a_font: bool,
}

impl Runs {
    fn uses_cell_font(self) -> bool {
        self.some_lack_a_font || !self.some_have_a_font
    }
}

#[derive(Default)]
struct RunReader {
    runs: Runs,
    /// Whether the present run is struck, if it has a font of its own.
    strike: Option<bool>,
    is_in_text: bool,
}

impl RunReader {
    fn read(&mut self, node: &Node) {
        match *node {
            Node::Open("r", _) => self.strike = None,
            Node::Open("rPr", _) => self.strike = Some(false),
            Node::Open("strike", tag) => self.strike = flag(tag, "val").or(Some(true)),
            Node::Open("t", _) => self.is_in_text = true,
            Node::Close("t") => self.is_in_text = false,
            Node::Text(_) if self.is_in_text => {
                self.runs.is_struck |= self.strike == Some(true);
                self.runs.some_have_a_font |= self.strike.is_some();
                self.runs.some_lack_a_font |= self.strike.is_none();
            }
            _ => {}
        }
    }
}

impl NumberFormat {
    fn built_in(id: u32) -> Self {
        match id {
            0 | 49 => Self::Plain,
            1 => Self::Rounded,
            _ => Self::Other,
        }
    }

    fn of_code(code: String) -> Self {
        match code.to_ascii_lowercase().as_str() {
            "" | "general" | "g/표준" | "@" => Self::Plain,
            "0" | "0_ " => Self::Rounded,
            _ => Self::Other,
        }
    }
}

impl FromStr for Area {
    type Err = ();

    /// Reads a reference such as `E5:E6`.
    fn from_str(reference: &str) -> Result<Self, ()> {
        let corner = |name: &str| {
            let name = name.replace('$', "");
            let (letters, digits) = name.split_at(name.find(|it: char| it.is_ascii_digit())?);
            let column = letters.chars().try_fold(0_u32, |column, letter| {
                column.checked_mul(26)?.checked_add(letter.to_digit(36)?.checked_sub(9)?)
            });
            Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column?.checked_sub(1)?))
        };
        let (from, to) = reference.split_once(':').ok_or(())?;
        let (from, to) = corner(from).zip(corner(to)).ok_or(())?;
        let (top, bottom) = (from.0.min(to.0), from.0.max(to.0));
        Ok(Self { top, bottom, left: from.1.min(to.1), right: from.1.max(to.1) })
    }
}

fn attribute<T: FromStr>(tag: &BytesStart, name: &str) -> Option<T> {
    let mut attributes = tag.attributes();
    let attributes = attributes.with_checks(false).map_while(Result::ok);
    // calamine takes the last of two with one name.
    let found = attributes.filter(|it| it.key.local_name().as_ref() == name).last()?;
    found.normalized_value(XmlVersion::Implicit1_0).ok()?.parse().ok()
}

fn flag(tag: &BytesStart, name: &str) -> Option<bool> {
    attribute(tag, name).map(|value: String| !matches!(value.trim(), "0" | "false"))
}

/// A row or a column that was dragged shut is hidden too.
fn is_hidden(tag: &BytesStart, size: &str) -> bool {
    flag(tag, "hidden") == Some(true) || attribute(tag, size) == Some(0.0)
}

/// Writers differ in the case and the slashes of a part's name.
fn part_key(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

pub fn damaged<E>(_: E) -> Error {
    FileError::NotXlsx.into()
}
