//! Says what the editor may ask about an exported text, and hands each request to its feature.

use std::collections::HashMap;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types as types;
use lsp_types::{LspRequestMethod as Method, Uri};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::open_text::OpenText;
use super::review::Review;
use super::{codes, features, highlights};

pub fn capabilities() -> Value {
    let legend = json!({ "tokenTypes": highlights::TOKEN_TYPES, "tokenModifiers": [] });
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
    let text = open.map_or("", |open| &open.text);
    let review = open.map(|open| &open.review);
    let overlay = review.and_then(|review| review.overlay.as_ref());

    match Method::from(request.method.clone().as_str()) {
        Method::TextDocumentCodeAction => reply(request, |asked: types::CodeActionParams| {
            review.map(|review| review.quick_fixes(&uri, asked.range))
        }),
        Method::TextDocumentCodeLens => {
            reply(request, |_: types::CodeLensParams| match review.and_then(Review::budget) {
                Some(budget) => vec![budget.lens()],
                None => Vec::new(),
            })
        }
        Method::TextDocumentColorPresentation => {
            reply(request, |asked: types::ColorPresentationParams| {
                if open.is_some()
                    && let Some(nearest) = codes::nearest(asked.color)
                {
                    return vec![nearest];
                }
                Vec::new()
            })
        }
        Method::TextDocumentCompletion => {
            reply(request, |at: types::TextDocumentPositionParams| {
                codes::completions(text, at.position, open?.lang)
            })
        }
        Method::TextDocumentDocumentColor => {
            reply(request, |_: types::DocumentColorParams| codes::swatches(text))
        }
        Method::TextDocumentDocumentSymbol => reply(request, |_: types::DocumentSymbolParams| {
            overlay.map(|overlay| features::symbols(overlay, text))
        }),
        Method::TextDocumentHover => reply(request, |at: types::TextDocumentPositionParams| {
            features::hover(overlay?, text, at.position)
        }),
        Method::TextDocumentInlayHint => reply(request, |asked: types::InlayHintParams| {
            overlay.map(|overlay| features::hints(overlay, text, asked.range))
        }),
        Method::TextDocumentSemanticTokensFull => {
            reply(request, |_: types::SemanticTokensParams| {
                open.map(|open| highlights::tokens(&open.text))
            })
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
