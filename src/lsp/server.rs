//! The server's life: one loop over the editor's messages and the folders' findings.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types as types;
use lsp_types::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as WholeDocument;
use lsp_types::{Diagnostic, LspNotificationMethod as Method, LspRequestMethod, Uri};
use serde_json::{Value, from_value, json};
use strlint::edits::text_file;

use super::budget_status::BudgetStatus;
use super::event::Event;
use super::launch::Launch;
use super::open_text::OpenText;
use super::workspace::WatchedFolder;
use super::{open_text, protocol, workspace};
use crate::host::config;
use crate::host::error::Status;
use crate::host::session::{self, Flags};

/// An open text's map is looked at this often, since it may lie outside every watched folder.
const TICK: Duration = Duration::from_millis(500);

#[derive(PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server {
    phase: Phase,
    launch: Launch,
    /// The requests that make the editor ask for hints and lenses again.
    refreshes: Vec<String>,
    requests_sent: i32,
    folders: HashMap<PathBuf, Arc<()>>,
    texts: HashMap<Uri, OpenText>,
    on_disk: HashMap<PathBuf, Vec<Diagnostic>>,
    /// While a configuration is open, what is typed counts, and not what is on the disk.
    open_configs: HashMap<Uri, PathBuf>,
    events: Sender<Event>,
}

pub fn run(flags: &Flags) -> Status {
    let (events, inbox) = mpsc::channel();
    let from_editor = events.clone();
    std::thread::spawn(move || {
        let messages = protocol::messages(std::io::stdin().lock()).map(Event::Editor);
        messages.chain([Event::Exit]).try_for_each(|event| from_editor.send(event)).ok()
    });
    let launch = Launch { flags: flags.clone(), locale: session::system_lang() };
    let (refreshes, requests_sent, folders, texts, on_disk, open_configs) = Default::default();
    let phase = Phase::Starting;
    let mut server = Server {
        phase,
        launch,
        refreshes,
        requests_sent,
        folders,
        texts,
        on_disk,
        open_configs,
        events,
    };
    loop {
        // Of several changes that wait, only the last is reviewed.
        for event in inbox.recv_timeout(TICK).into_iter().chain(inbox.try_iter()) {
            match event {
                Event::Editor(Message::Request(request)) => protocol::send(server.answer(request)),
                Event::Editor(Message::Notification(it)) if it.method != "exit" => {
                    drop(server.handle(it))
                }
                Event::Editor(Message::Response(_)) => {}
                Event::Checked(path, diagnostics, budget) => {
                    server.publish(path, diagnostics, budget)
                }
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
                    json!({ "capabilities": open_text::capabilities(), "serverInfo": server });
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
                open_text::answer(request, &self.texts)
            }
        }
    }

    /// The parameters are read loosely, so that an oddity in those that are ignored does no harm.
    fn initialize(&mut self, params: &Value) {
        self.phase = Phase::Running;
        self.launch.locale =
            params["locale"].as_str().map_or(self.launch.locale, session::lang_of_locale);
        let can_refresh = |feature: &&str| {
            params["capabilities"]["workspace"][*feature]["refreshSupport"] == true
        };
        let features = ["inlayHint", "codeLens"].into_iter().filter(can_refresh);
        self.refreshes = features.map(|feature| format!("workspace/{feature}/refresh")).collect();
        let roots = match params["workspaceFolders"].as_array() {
            Some(folders) if !folders.is_empty() => folders.iter().map(|it| &it["uri"]).collect(),
            _ => vec![&params["rootUri"]],
        };
        roots.into_iter().filter_map(Value::as_str).for_each(|root| self.watch(&root.into()));
    }

    fn watch(&mut self, root: &Uri) {
        let Some(root) = protocol::path_of(root) else { return };
        let (launch, events) = (self.launch.clone(), self.events.clone());
        self.folders
            .entry(root.clone())
            .or_insert_with(|| WatchedFolder::watch(root, launch, events));
    }

    /// A notification has no answer, so one that cannot be read is only passed over.
    fn handle(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match Method::from(method.as_str()) {
            _ if self.phase != Phase::Running => {}
            Method::TextDocumentDidOpen => {
                let opened = from_value::<types::DidOpenTextDocumentParams>(params)?.text_document;
                self.update(opened.uri, opened.version, opened.text);
            }
            Method::TextDocumentDidChange => {
                let mut changed = from_value::<types::DidChangeTextDocumentParams>(params)?;
                let (file, last) = (changed.text_document, changed.content_changes.pop());
                if let Some(WholeDocument(whole)) = last {
                    self.update(file.text_document_identifier.uri, file.version, whole.text);
                }
            }
            Method::TextDocumentDidClose => {
                self.close(
                    &from_value::<types::DidCloseTextDocumentParams>(params)?.text_document.uri,
                );
            }
            Method::WorkspaceDidChangeWorkspaceFolders => {
                let change = from_value::<types::DidChangeWorkspaceFoldersParams>(params)?.event;
                for root in
                    change.removed.iter().filter_map(|folder| protocol::path_of(&folder.uri))
                {
                    self.folders.remove(&root);
                }
                change.added.iter().for_each(|folder| self.watch(&folder.uri));
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, uri: Uri, version: i32, text: String) {
        let Some(path) = protocol::path_of(&uri) else { return };
        if config::has_the_name(&path) {
            let lang = self.launch.session(&path).lang();
            let mistake = config::check(text.as_bytes()).err();
            let diagnostics = mistake.map(|error| workspace::of_error(&error, lang));
            protocol::publish(&uri, Some(version), Vec::from_iter(diagnostics));
            self.open_configs.insert(uri, path);
        } else if text_file::has_header(&text) {
            self.texts.entry(uri).or_insert_with(|| OpenText::new(path)).change(version, text);
        } else {
            self.close(&uri);
        }
    }

    fn publish(
        &mut self,
        path: PathBuf,
        diagnostics: Vec<Diagnostic>,
        budget: Option<BudgetStatus>,
    ) {
        let is_open = self.open_configs.values().any(|open| *open == path);
        if let Some(uri) = protocol::uri_of(&path).filter(|_| !is_open) {
            protocol::publish(&uri, None, diagnostics.clone());
            protocol::publish_budget(&uri, None, budget);
        }
        self.on_disk.insert(path, diagnostics);
    }

    fn close(&mut self, uri: &Uri) {
        if let Some(path) = self.open_configs.remove(uri) {
            protocol::publish(uri, None, self.on_disk.get(&path).cloned().unwrap_or_default());
        }
        if self.texts.remove(uri).is_some() {
            protocol::publish(uri, None, Vec::new());
            protocol::publish_budget(uri, None, None);
        }
    }

    fn renew(&mut self) {
        let mut is_unasked = false;
        for (uri, text) in &mut self.texts {
            // After typing, the editor asks again by itself.
            is_unasked |= text.is_reviewed & text.renew(uri, &self.launch);
        }
        for method in self.refreshes.iter().filter(|_| is_unasked) {
            self.requests_sent += 1;
            protocol::send(Request::new(self.requests_sent.into(), method.clone(), ()));
        }
    }
}
