//! A PO file is read as `msgfmt` reads it. The crates that were tried each differ from gettext in
//! escapes, charsets or `#|` lines, and the grammar is small.

use std::iter::Peekable;

use encoding_rs::{Encoding, UTF_8};

use super::catalog::Message;
use super::tokens::{Keyword, Kind, Token, Tokens};
use crate::edits::{EditFault, FileError, Spot};
use crate::error::Result;
use crate::limits::Limit;
use crate::text::Codepage;

type Fault = (Spot, EditFault);

/// Lists the file's messages, with its header and the obsolete ones.
pub fn messages(file: &[u8]) -> Result<Vec<Message>> {
    let (text, charset, is_malformed) = declared_charset(file).decode(file);
    if is_malformed {
        return Err(FileError::TextEncoding.into());
    }
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
    // A line that is no PO upsets the entries around it, so such lines are reported alone.
    let mut faults = Vec::new();
    for token in Tokens::new(&text, UTF_8) {
        if let Kind::Fault(fault) = token.kind {
            faults.push((Spot::Line(token.line), fault));
            Limit::Strings.check(faults.len())?;
        }
    }
    if !faults.is_empty() {
        return Err(FileError::BadEdits(faults, Vec::new()).into());
    }
    let mut messages = Vec::new();
    for message in Messages::new(&text, charset.output_encoding()) {
        match message {
            Ok(message) => {
                Limit::Text.check(message.translation.len())?;
                messages.push(message);
            }
            Err(fault) => faults.push(fault),
        }
        Limit::Rows.check(messages.len() + faults.len())?;
    }
    if faults.is_empty() {
        Ok(messages)
    } else {
        Err(FileError::BadEdits(faults, Vec::new()).into())
    }
}

/// The header is ASCII where it matters, so it can be read before its charset is known.
fn declared_charset(file: &[u8]) -> &'static Encoding {
    let text = encoding_rs::mem::decode_latin1(file);
    let charset = |header: Message| {
        let (_, label) = header.translation.split_once("charset=")?;
        let label = label.split_whitespace().next().filter(|it| !it.ends_with("ASCII"))?;
        label.parse::<Codepage>().ok()
    };
    let header = Messages::new(&text, UTF_8).flatten().find(Message::is_header);
    header.and_then(charset).map_or(UTF_8, |codepage| codepage.encoding)
}

struct Messages<'a> {
    tokens: Peekable<Tokens<'a>>,
    charset: &'static Encoding,
}

/// A keyword with the strings behind it.
struct Field {
    text: String,
    line: usize,
    is_obsolete: bool,
}

impl<'a> Messages<'a> {
    fn new(text: &'a str, charset: &'static Encoding) -> Self {
        Self { tokens: Tokens::new(text, charset).peekable(), charset }
    }

    /// Takes the next field, if it has this keyword and stands behind `#|` or not, as is asked.
    fn field(&mut self, keyword: Keyword, is_previous: bool) -> Result<Option<Field>, Fault> {
        let is_keyword =
            |it: &Token| it.kind == Kind::Keyword(keyword) && it.is_previous == is_previous;
        let Some(Token { line, is_obsolete, .. }) = self.tokens.next_if(is_keyword) else {
            return Ok(None);
        };
        let belongs = |it: &Token| {
            matches!(it.kind, Kind::String(_))
                && (it.is_previous, it.is_obsolete) == (is_previous, is_obsolete)
        };
        let fault = |fault| (Spot::Line(line), fault);
        if !self.tokens.peek().is_some_and(belongs) {
            return Err(fault(EditFault::PoIncomplete));
        }
        let mut bytes = Vec::new();
        while let Some(Token { kind: Kind::String(more), .. }) = self.tokens.next_if(belongs) {
            bytes.extend(more);
        }
        match self.charset.decode_without_bom_handling_and_without_replacement(&bytes) {
            Some(text) => Ok(Some(Field { text: text.into_owned(), line, is_obsolete })),
            None => Err(fault(EditFault::PoBytes)),
        }
    }

    /// Reads all that stands in front of a message: comments and `#|` fields, in any order.
    fn preamble(&mut self) -> Result<Message, Fault> {
        let mut message = Message::default();
        loop {
            let is_comment = |it: &Token| matches!(it.kind, Kind::Comment(_));
            if let Some(Token { kind: Kind::Comment(comment), .. }) =
                self.tokens.next_if(is_comment)
            {
                add_comment(&mut message, comment);
            } else if let Some(previous) = self.field(Keyword::Id, true)? {
                message.previous = Some(previous.text);
            } else if self.field(Keyword::Context, true)?.is_none()
                && self.field(Keyword::PluralId, true)?.is_none()
                && self.field(Keyword::Domain, false)?.is_none()
            {
                return Ok(message);
            }
        }
    }

    fn message(&mut self) -> Result<Option<Message>, Fault> {
        let message = self.preamble()?;
        let Some(start) = self.tokens.peek().map(|token| token.line) else { return Ok(None) };
        let incomplete = (Spot::Line(start), EditFault::PoIncomplete);
        let context = self.field(Keyword::Context, false)?;
        let id = self.field(Keyword::Id, false)?.ok_or(incomplete.clone())?;
        let has_plural = self.field(Keyword::PluralId, false)?.is_some();
        let translation = self.field(Keyword::Translation, false)?;
        let translation =
            translation.filter(|it| it.is_obsolete == id.is_obsolete).ok_or(incomplete)?;
        while has_plural && self.field(Keyword::Translation, false)?.is_some() {}
        Ok(Some(Message {
            context: context.map(|it| it.text),
            id: id.text,
            translation: translation.text,
            is_obsolete: id.is_obsolete,
            id_line: id.line,
            translation_line: translation.line,
            ..message
        }))
    }
}

impl Iterator for Messages<'_> {
    type Item = Result<Message, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let message = self.message().transpose()?;
        let starts_message = |it: &Token| {
            matches!(it.kind, Kind::Comment(_) | Kind::Keyword(Keyword::Context | Keyword::Id))
        };
        while message.is_err() && self.tokens.next_if(|it| !starts_message(it)).is_some() {}
        Some(message)
    }
}

fn add_comment(message: &mut Message, comment: &str) {
    let without_space = |text: &str| text.strip_prefix(' ').unwrap_or(text).to_owned();
    match comment.split_at_checked(1) {
        Some((".", text)) => message.extracted.push(without_space(text)),
        Some((":", list)) => message.references.push(without_space(list)),
        Some(("," | "=" | "!", list)) => message.flags.push(without_space(list)),
        _ => message.comments.push(without_space(comment)),
    }
}
