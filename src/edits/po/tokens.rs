//! A PO file is split into keywords, strings and comments. As in gettext, they may stand on any
//! lines, with any white space between them.

use encoding_rs::Encoding;

use crate::edits::EditFault;

pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub line: usize,
    /// The token stands behind `#~`.
    pub is_obsolete: bool,
    /// The token stands behind `#|`.
    pub is_previous: bool,
}

#[derive(PartialEq, Eq)]
pub enum Kind<'a> {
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
        self.rest.strip_prefix(start).inspect(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|it| !is_wanted(it)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    /// A backslash at the end of a line joins the next one to it.
    fn take_joint(&mut self) -> bool {
        let is_joint = self.take("\\\n") || self.take("\\\r\n");
        self.line += usize::from(is_joint);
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
            _ if self.has_string_in_line => Err(EditFault::PoQuotes),
            _ => Err(EditFault::NotPo),
        }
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

    /// Reads from behind the backslash. As in C, a number that is too large keeps its low byte.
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
        if let Some((_, byte)) = NAMED.into_iter().find(|(name, _)| self.take(name)) {
            return Some(byte);
        }
        let (radix, most_digits) = if self.take("x") { (16, usize::MAX) } else { (8, 3) };
        let digits = self.rest.chars().take(most_digits).map_while(|it| it.to_digit(radix));
        let (count, byte) =
            digits.fold((0, 0), |(count, byte), digit| (count + 1, (byte * radix + digit) % 256));
        self.rest = &self.rest[count..];
        (count > 0).then_some(byte as u8)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.pass_space_and_marks();
        let Self { line, is_obsolete, is_previous, .. } = *self;
        let read = if self.rest.is_empty() {
            return None;
        } else if self.take("#") {
            Ok(Kind::Comment(self.take_while(|it| it != '\n').trim_end()))
        } else if self.take("\"") {
            self.string().map(Kind::String)
        } else {
            self.keyword().map(Kind::Keyword)
        };
        let kind = read.unwrap_or_else(|fault| {
            self.take_while(|it| it != '\n');
            Kind::Fault(fault)
        });
        Some(Token { kind, line, is_obsolete, is_previous })
    }
}
