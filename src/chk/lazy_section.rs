//! The string table's section is loaded only as far as it is looked at, since megabytes of code may
//! follow its text.

use std::ops::Range;

use crate::bytes::ByteSource;
use crate::error::Result;
use crate::limits::Limit;

pub struct LazySection<'a> {
    scenario: &'a mut dyn ByteSource,
    section: Range<usize>,
    pub loaded: Vec<u8>,
}

impl<'a> LazySection<'a> {
    const STEP: usize = 256;

    pub fn new(scenario: &'a mut dyn ByteSource, section: Range<usize>) -> Self {
        Self { scenario, section, loaded: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.section.len()
    }

    /// Loads at least the first `len` bytes, or all that there are.
    pub fn load(&mut self, len: usize) -> Result<()> {
        if len > self.loaded.len() {
            Limit::Text.check(len)?;
            let end = self.len().min(len.next_multiple_of(Self::STEP));
            let start = self.section.start;
            self.scenario.append(start + self.loaded.len()..start + end, &mut self.loaded)?;
        }
        Ok(())
    }

    /// Says whether a byte other than NUL lies here.
    pub fn has_text_at(&mut self, at: usize) -> Result<bool> {
        if at < self.len() {
            self.load(at + 1)?;
        }
        Ok(self.loaded.get(at).is_some_and(|&byte| byte != 0))
    }

    /// Gives the position of the first NUL from `from` on, or the end of the section.
    pub fn end_of(&mut self, mut from: usize) -> Result<usize> {
        while from < self.len() {
            self.load(from + 1)?;
            if let Some(distance) = memchr::memchr(0, &self.loaded[from..]) {
                return Ok(from + distance);
            }
            from = self.loaded.len();
        }
        Ok(self.len())
    }
}
