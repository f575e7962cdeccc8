//! Messages on standard input and output. `lsp-server`'s own reader stops at the first bad one,
//! and allocates whatever length a header claims.

use std::io::{self, BufRead, Read};

use lsp_server::{Message, Notification};
use serde::Serialize;
use strlint::limits::Limit;

/// Until the editor closes its end. What is no message is passed over.
pub fn messages(mut input: impl BufRead) -> impl Iterator<Item = Message> {
    std::iter::from_fn(move || body(&mut input))
        .filter_map(|body| serde_json::from_slice(&body).ok())
}

fn body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let most = Limit::File.max() as u64;
    let (mut length, mut bytes) = (None, Vec::new());
    loop {
        bytes.clear();
        input.by_ref().take(most).read_until(b'\n', &mut bytes).ok().filter(|&read| read > 0)?;
        match length {
            Some(length) if bytes.trim_ascii().is_empty() => {
                bytes.clear();
                return input.take(length).read_to_end(&mut bytes).ok().map(|_| bytes);
            }
            _ => length = content_length(&bytes).filter(|&length| length <= most).or(length),
        }
    }
}

/// At the end of the line, since the remains of a bad message may stand in front of it.
fn content_length(line: &[u8]) -> Option<u64> {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    line.rsplit_once("content-length:")?.1.trim().parse().ok()
}

pub fn send(message: impl Into<Message>) {
    // An editor that has gone closes our input too, which ends the server.
    let _ = message.into().write(&mut io::stdout().lock());
}

pub fn notify(method: &str, params: impl Serialize) {
    send(Notification::new(method.to_owned(), params));
}
