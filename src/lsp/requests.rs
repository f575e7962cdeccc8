//! What the editor may ask about an exported text.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::{self as types, LspRequestMethod as Method, Uri};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::open_text::OpenText;
use crate::lsp::{colours, completion, hints, hover, symbols};

pub fn capabilities() -> Value {
    let legend = json!({ "tokenTypes": colours::TOKEN_TYPES, "tokenModifiers": [] });
    json!({
        "textDocumentSync": { "openClose": true, "change": types::TextDocumentSyncKind::Full },
        "codeActionProvider": { "codeActionKinds": [types::CodeActionKind::QuickFix] },
        "codeLensProvider": {},
        "colorProvider": true,
        "completionProvider": { "triggerCharacters": ["<"] },
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "semanticTokensProvider": { "legend": legend, "full": true },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

/// About any other file, the answer is empty.
pub fn answer(request: Request, texts: &HashMap<Uri, OpenText>) -> Response {
    let uri = Uri::from(request.params["textDocument"]["uri"].as_str().unwrap_or_default());
    let open = texts.get(&uri);
    let (text, lang) = open.map(|open| (open.text.as_str(), open.lang)).unwrap_or_default();
    let review = open.map(|open| &open.review);
    let judged = review.and_then(|review| review.judged.as_ref());

    match Method::from(request.method.clone().as_str()) {
        Method::TextDocumentCodeAction => reply(request, |asked: types::CodeActionParams| {
            review.map(|review| review.quick_fixes(&uri, asked.range).collect::<Vec<_>>())
        }),
        Method::TextDocumentCodeLens => reply(request, |_: types::CodeLensParams| {
            Vec::from_iter(review.and_then(|review| Some(review.gauge()?.lens())))
        }),
        Method::TextDocumentColorPresentation => {
            reply(request, |asked: types::ColorPresentationParams| {
                Vec::from_iter(open.and_then(|_| colours::nearest(asked.color)))
            })
        }
        Method::TextDocumentCompletion => {
            reply(request, |at: types::TextDocumentPositionParams| {
                completion::at(text, at.position, lang)
            })
        }
        Method::TextDocumentDocumentColor => {
            reply(request, |_: types::DocumentColorParams| colours::swatches(text))
        }
        Method::TextDocumentDocumentSymbol => reply(request, |_: types::DocumentSymbolParams| {
            judged.map(|judged| symbols::all(judged, text))
        }),
        Method::TextDocumentHover => reply(request, |at: types::TextDocumentPositionParams| {
            hover::at(judged?, text, at.position)
        }),
        Method::TextDocumentInlayHint => reply(request, |asked: types::InlayHintParams| {
            judged.map(|judged| hints::within(judged, text, asked.range))
        }),
        Method::TextDocumentSemanticTokensFull => {
            reply(request, |_: types::SemanticTokensParams| open.map(|_| colours::tokens(text)))
        }
        _ => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, request.method),
    }
}

fn reply<P: DeserializeOwned, R: Serialize>(
    request: Request,
    work: impl FnOnce(P) -> R,
) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, work(params)),
        Err(error) => {
            Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string())
        }
    }
}
