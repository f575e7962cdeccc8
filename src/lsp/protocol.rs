//! Messages on standard input and output, and the protocol's URIs.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use lsp_server::{Message, Notification};
use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};
use serde_json::json;
use strlint::limits::Limit;
use url::Url;

use super::budget_status::BudgetStatus;

/// Reads until the editor closes its end, and passes over what is no message. `lsp-server`'s own
/// reader stops at the first bad one, and aborts on a length that it cannot allocate.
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

/// The remains of a bad message may stand in front of the header.
fn content_length(line: &[u8]) -> Option<u64> {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    line.rsplit_once("content-length:")?.1.trim().parse().ok()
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
    Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| Uri(url.into()))
}
