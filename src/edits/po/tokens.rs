//! A PO file is split into keywords, strings and comments. As in gettext, they may stand on any
//! lines, with any white space between them.

use encoding_rs::Encoding;

use crate::edits::EditFault;

pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub line: usize,
    /// The token stands behind `#~`.
    pub is_obsolete: bool,
    /// The token stands behind `#|`.
    pub is_previous: bool,
}

#[derive(PartialEq, Eq)]
pub enum TokenKind<'a> {
    Keyword(Keyword),
    /// What stands between two quotes, with its escapes worked out. It is in the file's charset,
    /// since an escape gives a byte that may be only part of a character.
    String(Vec<u8>),
    /// The rest of a line behind its `#`.
    Comment(&'a str),
    /// The rest of the line is passed over.
    Fault(EditFault),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Context,
    Id,
    PluralId,
    Translation,
    Domain,
}

pub struct Tokens<'a> {
    rest: &'a str,
    charset: &'static Encoding,
    line: usize,
    is_obsolete: bool,
    is_previous: bool,
    has_string_in_line: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(rest: &'a str, charset: &'static Encoding) -> Self {
        Self {
            rest,
            charset,
            line: 1,
            is_obsolete: false,
            is_previous: false,
            has_string_in_line: false,
        }
    }

    fn take(&mut self, start: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(start) else { return false };
        self.rest = rest;
        true
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|it| !is_wanted(it)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    /// A backslash at the end of a line joins the next one to it.
    fn take_joint(&mut self) -> bool {
        let is_joint = self.take("\\\n") || self.take("\\\r\n");
        if is_joint {
            self.line += 1;
        }
        is_joint
    }

    fn pass_space_and_marks(&mut self) {
        loop {
            self.take_while(|it| it != '\n' && it.is_whitespace());
            if self.take("\n") {
                *self = Self { line: self.line + 1, ..Self::new(self.rest, self.charset) };
            } else if self.take("#~") {
                self.is_obsolete = true;
                self.is_previous |= self.take("|");
            } else if self.take("#|") {
                self.is_previous = true;
            } else if !self.take_joint() {
                return;
            }
        }
    }

    fn keyword(&mut self) -> Result<Keyword, EditFault> {
        match self.take_while(|it| it.is_ascii_alphanumeric() || it == '_') {
            "msgctxt" => Ok(Keyword::Context),
            "msgid" => Ok(Keyword::Id),
            "msgid_plural" => Ok(Keyword::PluralId),
            "msgstr" => {
                // The index of a plural form does not matter, since only the first form is kept.
                self.take_while(|it| matches!(it, '[' | ']' | ' ' | '\t' | '0'..='9'));
                Ok(Keyword::Translation)
            }
            "domain" => Ok(Keyword::Domain),
            _ => Err(self.fault_of_stray_text()),
        }
    }

    /// Behind a string, stray text shows that a quote in the text has ended the string early.
    fn fault_of_stray_text(&self) -> EditFault {
        if self.has_string_in_line { EditFault::PoQuotes } else { EditFault::NotPo }
    }

    /// Reads from behind the opening quote.
    fn string(&mut self) -> Result<Vec<u8>, EditFault> {
        self.has_string_in_line = true;
        let mut bytes = Vec::new();
        loop {
            let text = self.take_while(|it| !matches!(it, '"' | '\\' | '\n'));
            bytes.extend_from_slice(&self.charset.encode(text).0);
            if self.take("\"") {
                return Ok(bytes);
            } else if self.take_joint() {
                continue;
            } else if !self.take("\\") {
                return Err(EditFault::PoQuotes);
            }
            bytes.push(self.escape().ok_or(EditFault::PoEscape)?);
        }
    }

    /// Reads from behind the backslash.
    fn escape(&mut self) -> Option<u8> {
        const NAMED: [(&str, u8); 9] = [
            ("n", b'\n'),
            ("t", b'\t'),
            ("r", b'\r'),
            ("a", 0x07),
            ("b", 0x08),
            ("v", 0x0B),
            ("f", 0x0C),
            ("\\", b'\\'),
            ("\"", b'"'),
        ];
        for (name, byte) in NAMED {
            if self.take(name) {
                return Some(byte);
            }
        }
        if self.take("x") { self.number(16, usize::MAX) } else { self.number(8, 3) }
    }

    /// As in C, a number that is too large keeps its low byte.
    fn number(&mut self, radix: u8, most_digits: usize) -> Option<u8> {
        let mut byte = 0_u8;
        let mut digits = 0;
        for character in self.rest.chars().take(most_digits) {
            let Some(digit) = character.to_digit(radix.into()) else { break };
            byte = byte.wrapping_mul(radix).wrapping_add(digit as u8);
            digits += 1;
        }
        self.rest = &self.rest[digits..];
        (digits > 0).then_some(byte)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.pass_space_and_marks();
        if self.rest.is_empty() {
            return None;
        }
        let Self { line, is_obsolete, is_previous, .. } = *self;
        let read = if self.take("#") {
            Ok(TokenKind::Comment(self.take_while(|it| it != '\n').trim_end()))
        } else if self.take("\"") {
            self.string().map(TokenKind::String)
        } else {
            self.keyword().map(TokenKind::Keyword)
        };
        let kind = match read {
            Ok(kind) => kind,
            Err(fault) => {
                self.take_while(|it| it != '\n');
                TokenKind::Fault(fault)
            }
        };
        Some(Token { kind, line, is_obsolete, is_previous })
    }
}
