//! An `.xlsx` is a zip of XML parts.

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};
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
    /// Each part's index in the zip, by its [`part_key`].
    parts: HashMap<String, usize>,
}

/// The XML of a part is read as a stream of these, with names that have no namespace prefix.
pub enum XmlEvent<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
}

impl<'a> Package<'a> {
    /// A zip can declare any size, so the limit is on what comes out.
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
        let mut parts = HashMap::new();
        let mut unpacked = 0;
        for index in 0..zip.len() {
            let part = zip.by_index(index).map_err(damaged)?;
            // calamine might read the other one of two parts with one name.
            if parts.insert(part_key(&String::from_utf8_lossy(part.name_raw())), index).is_some() {
                return Err(FileError::NotXlsx.into());
            }
            let room = Limit::Unpacked.max() as u64 + 1 - unpacked;
            unpacked += io::copy(&mut part.take(room), &mut io::sink()).map_err(damaged)?;
            Limit::Unpacked.check(unpacked as usize)?;
        }
        Ok(Self { zip, parts })
    }

    /// A part that is absent has no events.
    pub fn walk(&mut self, path: &str, mut visit: impl FnMut(XmlEvent)) -> Result<()> {
        let Some(&index) = self.parts.get(&part_key(path)) else { return Ok(()) };
        let part = self.zip.by_index(index).map_err(damaged)?;
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
        xml.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(tag) => visit(XmlEvent::Open(tag.local_name().as_ref(), &tag)),
                Event::End(tag) => visit(XmlEvent::Close(tag.local_name().as_ref())),
                event @ (Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)) => {
                    visit(XmlEvent::Text(&event));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// Visits the start tag of each element of this name.
    pub fn each_element(
        &mut self,
        path: &str,
        name: &str,
        mut visit: impl FnMut(&BytesStart),
    ) -> Result<()> {
        self.walk(path, |event| {
            if let XmlEvent::Open(found, tag) = event
                && found == name
            {
                visit(tag);
            }
        })
    }
}

pub fn attribute<T: FromStr>(tag: &BytesStart, name: &str) -> Option<T> {
    let mut attributes = tag.attributes();
    let attributes = attributes.with_checks(false).map_while(Result::ok);
    // calamine takes the last of two with one name.
    let found = attributes.filter(|it| it.key.local_name().as_ref() == name).last()?;
    found.normalized_value(XmlVersion::Implicit1_0).ok()?.parse().ok()
}

pub fn flag(tag: &BytesStart, name: &str) -> Option<bool> {
    attribute(tag, name).map(|value: String| !matches!(value.trim(), "0" | "false"))
}

/// Writers differ in the case and the slashes of a part's name.
pub fn part_key(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

/// Whatever is wrong with the zip or its XML, the maker can only save the file again.
pub fn damaged<E>(_: E) -> Error {
    FileError::NotXlsx.into()
}
