//! Reads and sends the protocol's messages, and converts its URIs.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use lsp_server::{Message, Notification};
use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};
use serde_json::json;
use strlint::limits::Limit;
use url::Url;

use super::budget_status::BudgetStatus;

/// Passes over what is no message, and gives `None` once the editor has closed its end.
/// `lsp-server`'s own reader stops at the first bad one, and aborts on a length that it cannot
/// allocate.
pub fn read_message(input: &mut impl BufRead) -> Option<Message> {
    loop {
        let length = read_header(input)?;
        let mut body = Vec::new();
        input.by_ref().take(length).read_to_end(&mut body).ok()?;
        if let Ok(message) = serde_json::from_slice(&body) {
            return Some(message);
        }
    }
}

/// Reads up to the first blank line that follows a usable length, and gives that length.
fn read_header(input: &mut impl BufRead) -> Option<u64> {
    let most_bytes = Limit::File.max() as u64;
    let mut length = None;
    let mut line = Vec::new();
    loop {
        line.clear();
        input.by_ref().take(most_bytes).read_until(b'\n', &mut line).ok()?;
        if line.is_empty() {
            return None;
        }
        if length.is_some() && line.trim_ascii().is_empty() {
            return length;
        }
        if let Some(stated) = content_length(&line)
            && stated <= most_bytes
        {
            length = Some(stated);
        }
    }
}

/// The remains of a bad message may stand in front of the header.
fn content_length(line: &[u8]) -> Option<u64> {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    let (_, value) = line.rsplit_once("content-length:")?;
    value.trim().parse().ok()
}

pub fn send(message: impl Into<Message>) {
    // An editor that has gone closes our input too, which ends the server.
    let _ = message.into().write(&mut io::stdout().lock());
}

pub fn publish(uri: &Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    let params = PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics };
    send(Notification::new("textDocument/publishDiagnostics".to_owned(), params));
}

/// `map` is the one that a text was exported from.
pub fn publish_budget(uri: &Uri, map: Option<Uri>, budget: Option<BudgetStatus>) {
    let params = json!({ "uri": uri, "map": map, "budget": budget });
    send(Notification::new("strlint/budget".to_owned(), params));
}

/// An unsaved tab or a revision in git is no file, and has no path.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(&uri.0).ok()?;
    if url.scheme() != "file" {
        return None;
    }
    url.to_file_path().ok()
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| Uri(url.into()))
}
