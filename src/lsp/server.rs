//! The server's life: one loop over the editor's messages and the folders' notices.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{self as types, LspNotificationMethod, LspRequestMethod, Uri};
use serde_json::{Value, from_value, json};
use strlint::edits::text_header;

use super::board::{self, Board, Notice};
use super::folder::Folder;
use super::open_text::OpenText;
use super::setup::Setup;
use super::{requests, transport, uri};
use crate::cli::args::Shared;
use crate::cli::outcome::Status;
use crate::cli::{configs, language};
use crate::lsp;

/// How often an open text's map is looked at, which may lie outside every watched folder.
const TICK: Duration = Duration::from_millis(500);

enum Event {
    Editor(Message),
    Folder(PathBuf, Notice),
    Exit,
}

#[derive(PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server {
    phase: Phase,
    setup: Setup,
    /// The requests by which this editor can be made to ask for hints and lenses again.
    refreshes: Vec<String>,
    requests_sent: i32,
    folders: HashMap<PathBuf, Folder>,
    texts: HashMap<Uri, OpenText>,
    board: Board,
    events: Sender<Event>,
}

pub fn run(flags: &Shared) -> Status {
    let (events, inbox) = mpsc::channel();
    let from_editor = events.clone();
    std::thread::spawn(move || {
        let messages = transport::messages(std::io::stdin().lock()).map(Event::Editor);
        messages.chain([Event::Exit]).try_for_each(|event| from_editor.send(event)).ok()
    });
    let setup = Setup { flags: flags.clone(), locale: language::system_lang() };
    let (refreshes, requests_sent, folders, texts, board) = Default::default();
    let phase = Phase::Starting;
    let mut server =
        Server { phase, setup, refreshes, requests_sent, folders, texts, board, events };
    loop {
        // Of several changes that wait, only the last is judged.
        for event in inbox.recv_timeout(TICK).into_iter().chain(inbox.try_iter()) {
            match event {
                Event::Editor(Message::Request(request)) => transport::send(server.answer(request)),
                Event::Editor(Message::Notification(it)) if it.method != "exit" => {
                    drop(server.hear(it))
                }
                Event::Editor(Message::Response(_)) => {}
                Event::Folder(path, notice) => server.board.post(path, notice),
                _ if server.phase == Phase::ShutDown => return Status::Pass,
                _ => return Status::Findings,
            }
        }
        server.renew();
    }
}

impl Server {
    fn answer(&mut self, request: Request) -> Response {
        let refuse = |code: ErrorCode| {
            Response::new_err(request.id.clone(), code as i32, format!("{code:?}"))
        };
        match (&self.phase, LspRequestMethod::from(request.method.as_str())) {
            (Phase::Starting, LspRequestMethod::Initialize) => {
                self.initialize(&request.params);
                let server = json!({ "name": "strlint", "version": env!("CARGO_PKG_VERSION") });
                let result =
                    json!({ "capabilities": requests::capabilities(), "serverInfo": server });
                Response::new_ok(request.id, result)
            }
            (Phase::Starting, _) => refuse(ErrorCode::ServerNotInitialized),
            (Phase::ShutDown, _) | (_, LspRequestMethod::Initialize) => {
                refuse(ErrorCode::InvalidRequest)
            }
            (Phase::Running, LspRequestMethod::Shutdown) => {
                self.phase = Phase::ShutDown;
                Response::new_ok(request.id, ())
            }
            (Phase::Running, _) => {
                self.renew();
                requests::answer(request, &self.texts)
            }
        }
    }

    /// Read loosely: of all that editors send here, an oddity in what we ignore must not stop us.
    fn initialize(&mut self, params: &Value) {
        self.phase = Phase::Running;
        self.setup.locale =
            params["locale"].as_str().map_or(self.setup.locale, language::of_locale);
        let can_refresh = |feature: &&str| {
            params["capabilities"]["workspace"][*feature]["refreshSupport"] == true
        };
        let features = ["inlayHint", "codeLens"].into_iter().filter(can_refresh);
        self.refreshes = features.map(|feature| format!("workspace/{feature}/refresh")).collect();
        let roots = match params["workspaceFolders"].as_array() {
            Some(folders) if !folders.is_empty() => folders.iter().map(|it| &it["uri"]).collect(),
            _ => vec![&params["rootUri"]],
        };
        roots.into_iter().filter_map(Value::as_str).for_each(|root| self.follow(&root.into()));
    }

    fn follow(&mut self, root: &Uri) {
        let Some(root) = uri::to_path(root) else { return };
        let (setup, events) = (self.setup.clone(), self.events.clone());
        // Nobody listens once the server is ending.
        let post = move |path, notice| drop(events.send(Event::Folder(path, notice)));
        self.folders.entry(root.clone()).or_insert_with(|| Folder::follow(root, setup, post));
    }

    /// A notification has no answer, so one that cannot be read is only passed over.
    fn hear(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match LspNotificationMethod::from(method.as_str()) {
            _ if self.phase != Phase::Running => {}
            LspNotificationMethod::TextDocumentDidOpen => {
                let opened = from_value::<types::DidOpenTextDocumentParams>(params)?.text_document;
                self.typed(opened.uri, opened.version, opened.text);
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let mut changed = from_value::<types::DidChangeTextDocumentParams>(params)?;
                let (file, last) = (changed.text_document, changed.content_changes.pop());
                if let Some(
                    types::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(
                        whole,
                    ),
                ) = last
                {
                    self.typed(file.text_document_identifier.uri, file.version, whole.text);
                }
            }
            LspNotificationMethod::TextDocumentDidClose => {
                self.close(
                    &from_value::<types::DidCloseTextDocumentParams>(params)?.text_document.uri,
                );
            }
            LspNotificationMethod::WorkspaceDidChangeWorkspaceFolders => {
                let change = from_value::<types::DidChangeWorkspaceFoldersParams>(params)?.event;
                for root in change.removed.iter().filter_map(|folder| uri::to_path(&folder.uri)) {
                    self.folders.remove(&root);
                }
                change.added.iter().for_each(|folder| self.follow(&folder.uri));
            }
            _ => {}
        }
        Ok(())
    }

    fn typed(&mut self, uri: Uri, version: i32, text: String) {
        let Some(path) = uri::to_path(&uri) else { return };
        if configs::has_the_name(&path) {
            let lang = self.setup.session(&path).lang();
            let failure = configs::check(&path, Ok(text.into_bytes())).err();
            let diagnostics = failure.map(|failure| lsp::files::of_error(&failure.error, lang));
            self.board.post_typed(&uri, path, version, Vec::from_iter(diagnostics));
        } else if text_header::opens(&text) {
            self.texts.entry(uri).or_insert_with(|| OpenText::new(path)).change(version, text);
        } else {
            self.close(&uri);
        }
    }

    fn close(&mut self, uri: &Uri) {
        self.board.close(uri);
        if self.texts.remove(uri).is_some() {
            board::publish(uri, None, Vec::new());
            board::publish_budget(uri, None, None);
        }
    }

    fn renew(&mut self) {
        let mut is_unasked = false;
        for (uri, text) in &mut self.texts {
            // After typing, the editor asks again by itself.
            is_unasked |= text.is_reviewed & text.renew(uri, &self.setup);
        }
        for method in self.refreshes.iter().filter(|_| is_unasked) {
            self.requests_sent += 1;
            transport::send(Request::new(self.requests_sent.into(), method.clone(), ()));
        }
    }
}
