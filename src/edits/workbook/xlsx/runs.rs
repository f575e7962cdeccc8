//! A string is made of runs, each of which may have a font of its own, and so be struck alone.

use super::package::{Package, XmlEvent, flag};
use crate::error::Result;

/// The fonts of a string's runs. A run that has its own font takes nothing from the cell's.
#[derive(Clone, Copy, Default)]
pub struct RunFonts {
    some_are_struck: bool,
    some_have_a_font: bool,
    some_lack_a_font: bool,
}

impl RunFonts {
    /// Whether any of the string is struck through.
    pub fn is_struck(self, is_cell_font_struck: bool) -> bool {
        let uses_cell_font = self.some_lack_a_font || !self.some_have_a_font;
        self.some_are_struck || (is_cell_font_struck && uses_cell_font)
    }
}

pub fn of_shared_strings(package: &mut Package, path: &str) -> Result<Vec<RunFonts>> {
    let mut strings = Vec::new();
    let mut reader = RunReader::default();
    package.walk(path, |event| match event {
        XmlEvent::Close("si") => strings.push(std::mem::take(&mut reader).fonts),
        _ => reader.read(&event),
    })?;
    Ok(strings)
}

/// Follows the XML of one string.
#[derive(Default)]
pub struct RunReader {
    pub fonts: RunFonts,
    present_font: RunFont,
    is_in_text: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum RunFont {
    #[default]
    OfCell,
    Own,
    OwnStruck,
}

impl RunReader {
    pub fn read(&mut self, event: &XmlEvent) {
        match *event {
            XmlEvent::Open("r", _) => self.present_font = RunFont::OfCell,
            XmlEvent::Open("rPr", _) => self.present_font = RunFont::Own,
            XmlEvent::Open("strike", tag) => {
                let is_struck = flag(tag, "val").unwrap_or(true);
                self.present_font = if is_struck { RunFont::OwnStruck } else { RunFont::Own };
            }
            XmlEvent::Open("t", _) => self.is_in_text = true,
            XmlEvent::Close("t") => self.is_in_text = false,
            XmlEvent::Text(_) if self.is_in_text => {
                self.fonts.some_are_struck |= self.present_font == RunFont::OwnStruck;
                self.fonts.some_have_a_font |= self.present_font != RunFont::OfCell;
                self.fonts.some_lack_a_font |= self.present_font == RunFont::OfCell;
            }
            _ => {}
        }
    }
}
