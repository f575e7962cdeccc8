//! A PO file is read as `msgfmt` reads it. The crates that were tried each differ from gettext in
//! escapes, charsets or `#|` lines, and the grammar is small.

use std::iter::Peekable;

use encoding_rs::{Encoding, UTF_8};

use super::catalog::Message;
use super::tokens::{Keyword, Token, TokenKind, Tokens};
use crate::edits::{EditFault, FileError, Spot};
use crate::error::Result;
use crate::limits::Limit;
use crate::text::Codepage;

type SyntaxFault = (Spot, EditFault);

/// Lists the file's messages, with its header and the obsolete ones.
pub fn messages(file: &[u8]) -> Result<Vec<Message>> {
    let (text, charset, is_malformed) = declared_charset(file).unwrap_or(UTF_8).decode(file);
    if is_malformed {
        return Err(FileError::TextEncoding.into());
    }
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n").into() };
    check_tokens(&text)?;

    let mut faults = Vec::new();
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
    refuse_faults(faults)?;
    Ok(messages)
}

/// A line that is no PO upsets the entries around it, so such lines are reported alone.
fn check_tokens(text: &str) -> Result<()> {
    let mut faults = Vec::new();
    for token in Tokens::new(text, UTF_8) {
        if let TokenKind::Fault(fault) = token.kind {
            faults.push((Spot::Line(token.line), fault));
            Limit::Strings.check(faults.len())?;
        }
    }
    refuse_faults(faults)
}

fn refuse_faults(faults: Vec<SyntaxFault>) -> Result<()> {
    if faults.is_empty() {
        return Ok(());
    }
    Err(FileError::BadEdits(faults, Vec::new()).into())
}

/// The header is ASCII where it matters, so it can be read before its charset is known.
fn declared_charset(file: &[u8]) -> Option<&'static Encoding> {
    let text = encoding_rs::mem::decode_latin1(file);
    let header = Messages::new(&text, UTF_8).flatten().find(Message::is_header)?;
    let (_, rest) = header.translation.split_once("charset=")?;
    let label = rest.split_whitespace().next()?;
    // On the web this label means Windows-1252, but such a file is likelier to be UTF-8.
    if label.ends_with("ASCII") {
        return None;
    }
    let codepage: Codepage = label.parse().ok()?;
    Some(codepage.encoding)
}

struct Messages<'a> {
    tokens: Peekable<Tokens<'a>>,
    charset: &'static Encoding,
}

/// A keyword with the strings behind it.
struct MessageField {
    text: String,
    line: usize,
    is_obsolete: bool,
}

impl<'a> Messages<'a> {
    fn new(text: &'a str, charset: &'static Encoding) -> Self {
        Self { tokens: Tokens::new(text, charset).peekable(), charset }
    }

    /// Takes the next field, if it has this keyword and does not stand behind `#|`.
    fn field(&mut self, keyword: Keyword) -> Result<Option<MessageField>, SyntaxFault> {
        self.field_if(|token| token.kind == TokenKind::Keyword(keyword) && !token.is_previous)
    }

    /// Takes the next field, if it has this keyword and stands behind `#|`.
    fn previous_field(&mut self, keyword: Keyword) -> Result<Option<MessageField>, SyntaxFault> {
        self.field_if(|token| token.kind == TokenKind::Keyword(keyword) && token.is_previous)
    }

    fn field_if(
        &mut self,
        is_wanted: impl Fn(&Token) -> bool,
    ) -> Result<Option<MessageField>, SyntaxFault> {
        let Some(keyword) = self.tokens.next_if(is_wanted) else { return Ok(None) };
        let Token { line, is_obsolete, is_previous, .. } = keyword;
        let belongs = |token: &Token| {
            matches!(token.kind, TokenKind::String(_))
                && token.is_previous == is_previous
                && token.is_obsolete == is_obsolete
        };
        if !self.tokens.peek().is_some_and(belongs) {
            return Err((Spot::Line(line), EditFault::PoIncomplete));
        }

        let mut bytes = Vec::new();
        while let Some(Token { kind: TokenKind::String(more), .. }) = self.tokens.next_if(belongs) {
            bytes.extend(more);
        }
        match self.charset.decode_without_bom_handling_and_without_replacement(&bytes) {
            Some(text) => Ok(Some(MessageField { text: text.into_owned(), line, is_obsolete })),
            None => Err((Spot::Line(line), EditFault::PoBytes)),
        }
    }

    fn comment(&mut self) -> Option<&'a str> {
        let TokenKind::Comment(comment) = self.tokens.peek()?.kind else { return None };
        self.tokens.next();
        Some(comment)
    }

    /// Reads all that stands in front of a message: comments and `#|` fields, in any order.
    fn preamble(&mut self) -> Result<Message, SyntaxFault> {
        let mut message = Message::default();
        loop {
            if let Some(comment) = self.comment() {
                add_comment(&mut message, comment);
            } else if let Some(previous) = self.previous_field(Keyword::Id)? {
                message.previous = Some(previous.text);
            } else if !self.pass_unneeded_field()? {
                return Ok(message);
            }
        }
    }

    /// Passes a field of a preamble that strlint has no use for, and says whether there was one.
    fn pass_unneeded_field(&mut self) -> Result<bool, SyntaxFault> {
        Ok(self.previous_field(Keyword::Context)?.is_some()
            || self.previous_field(Keyword::PluralId)?.is_some()
            || self.field(Keyword::Domain)?.is_some())
    }

    /// Passes the rest of a faulty message, so that the next one can be read.
    fn pass_to_next_message(&mut self) {
        let starts_message = |token: &Token| {
            matches!(
                token.kind,
                TokenKind::Comment(_) | TokenKind::Keyword(Keyword::Context | Keyword::Id)
            )
        };
        while self.tokens.next_if(|token| !starts_message(token)).is_some() {}
    }

    fn message(&mut self) -> Result<Option<Message>, SyntaxFault> {
        let message = self.preamble()?;
        let Some(first) = self.tokens.peek() else { return Ok(None) };
        let incomplete = (Spot::Line(first.line), EditFault::PoIncomplete);

        let context = self.field(Keyword::Context)?;
        let Some(id) = self.field(Keyword::Id)? else { return Err(incomplete) };
        let has_plural = self.field(Keyword::PluralId)?.is_some();
        let Some(translation) = self.field(Keyword::Translation)? else { return Err(incomplete) };
        if translation.is_obsolete != id.is_obsolete {
            return Err(incomplete);
        }
        if has_plural {
            // Only the first plural form is kept.
            while self.field(Keyword::Translation)?.is_some() {}
        }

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
    type Item = Result<Message, SyntaxFault>;

    fn next(&mut self) -> Option<Self::Item> {
        let message = self.message();
        if message.is_err() {
            self.pass_to_next_message();
        }
        message.transpose()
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
