//! The server is one loop over the editor's messages and the folders' findings.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types as types;
use lsp_types::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as WholeDocument;
use lsp_types::{Diagnostic, LspNotificationMethod as Method, LspRequestMethod, Uri};
use serde_json::{Value, from_value, json};
use strlint::edits::text_file;

use super::event::{CheckedFile, Event};
use super::launch::Launch;
use super::open_text::OpenText;
use super::workspace::{WatchHandle, WatchedFolder};
use super::{protocol, requests, workspace};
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
    folders: HashMap<PathBuf, WatchHandle>,
    texts: HashMap<Uri, OpenText>,
    /// The last diagnostics of each file on the disk.
    on_disk: HashMap<PathBuf, Vec<Diagnostic>>,
    /// While a configuration is open, what is typed counts, and not what is on the disk.
    open_configs: HashMap<Uri, PathBuf>,
    events: Sender<Event>,
}

pub fn run(flags: &Flags) -> Status {
    let (events, inbox) = mpsc::channel();
    let from_editor = events.clone();
    std::thread::spawn(move || listen_to_editor(&from_editor));

    let mut server = Server::new(flags, events);
    loop {
        // All events that wait are taken first, so that only the last of several changes is reviewed.
        let mut next = inbox.recv_timeout(TICK).ok();
        while let Some(event) = next {
            match event {
                Event::Editor(message) => server.receive(message),
                Event::Checked(file) => server.publish(file),
                Event::Exit => return server.exit_status(),
            }
            next = inbox.try_recv().ok();
        }
        server.renew();
    }
}

fn listen_to_editor(events: &Sender<Event>) {
    let mut input = std::io::stdin().lock();
    while let Some(message) = protocol::read_message(&mut input) {
        if matches!(&message, Message::Notification(it) if it.method == "exit") {
            break;
        }
        if events.send(Event::Editor(message)).is_err() {
            return;
        }
    }
    // The loop takes events until it has this one.
    let _ = events.send(Event::Exit);
}

impl Server {
    fn new(flags: &Flags, events: Sender<Event>) -> Self {
        Self {
            phase: Phase::Starting,
            launch: Launch { flags: flags.clone(), locale: session::system_lang() },
            refreshes: Vec::new(),
            requests_sent: 0,
            folders: HashMap::new(),
            texts: HashMap::new(),
            on_disk: HashMap::new(),
            open_configs: HashMap::new(),
            events,
        }
    }

    /// The protocol asks for status 1 if no `shutdown` came before the end.
    fn exit_status(&self) -> Status {
        if self.phase == Phase::ShutDown { Status::Pass } else { Status::Findings }
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Request(request) => protocol::send(self.answer(request)),
            Message::Notification(notification) => {
                // A notification has no answer, so one that cannot be read is only passed over.
                let _ = self.handle(notification);
            }
            Message::Response(_) => {}
        }
    }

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

    /// The parameters are read loosely, so that an oddity in those that are ignored does no harm.
    fn initialize(&mut self, params: &Value) {
        self.phase = Phase::Running;
        if let Some(locale) = params["locale"].as_str() {
            self.launch.locale = session::lang_of_locale(locale);
        }

        for feature in ["inlayHint", "codeLens"] {
            if params["capabilities"]["workspace"][feature]["refreshSupport"] == true {
                self.refreshes.push(format!("workspace/{feature}/refresh"));
            }
        }

        let roots = match params["workspaceFolders"].as_array() {
            Some(folders) if !folders.is_empty() => folders.iter().map(|it| &it["uri"]).collect(),
            _ => vec![&params["rootUri"]],
        };
        for root in roots.into_iter().filter_map(Value::as_str) {
            self.watch(&root.into());
        }
    }

    fn watch(&mut self, root: &Uri) {
        let Some(root) = protocol::path_of(root) else { return };
        if self.folders.contains_key(&root) {
            return;
        }
        let handle = WatchedFolder::watch(root.clone(), self.launch.clone(), self.events.clone());
        self.folders.insert(root, handle);
    }

    fn stop_watching(&mut self, root: &Uri) {
        if let Some(root) = protocol::path_of(root) {
            self.folders.remove(&root);
        }
    }

    fn handle(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        if self.phase != Phase::Running {
            return Ok(());
        }
        match Method::from(method.as_str()) {
            Method::TextDocumentDidOpen => {
                let opened: types::DidOpenTextDocumentParams = from_value(params)?;
                let file = opened.text_document;
                self.update(file.uri, file.version, file.text);
            }
            Method::TextDocumentDidChange => {
                let mut changed: types::DidChangeTextDocumentParams = from_value(params)?;
                let file = changed.text_document;
                if let Some(WholeDocument(last)) = changed.content_changes.pop() {
                    self.update(file.text_document_identifier.uri, file.version, last.text);
                }
            }
            Method::TextDocumentDidClose => {
                let closed: types::DidCloseTextDocumentParams = from_value(params)?;
                self.close(&closed.text_document.uri);
            }
            Method::WorkspaceDidChangeWorkspaceFolders => {
                let changed: types::DidChangeWorkspaceFoldersParams = from_value(params)?;
                for folder in &changed.event.removed {
                    self.stop_watching(&folder.uri);
                }
                for folder in &changed.event.added {
                    self.watch(&folder.uri);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, uri: Uri, version: i32, text: String) {
        let Some(path) = protocol::path_of(&uri) else { return };
        if config::has_the_name(&path) {
            let lang = self.launch.session(&path).lang();
            let diagnostics = match config::check(text.as_bytes()) {
                Ok(()) => Vec::new(),
                Err(mistake) => vec![workspace::of_error(&mistake, lang)],
            };
            protocol::publish(&uri, Some(version), diagnostics);
            self.open_configs.insert(uri, path);
        } else if text_file::has_header(&text) {
            self.texts.entry(uri).or_insert_with(|| OpenText::new(path)).change(version, text);
        } else {
            self.close(&uri);
        }
    }

    fn publish(&mut self, CheckedFile { path, diagnostics, budget }: CheckedFile) {
        let is_open = self.open_configs.values().any(|open| *open == path);
        if !is_open && let Some(uri) = protocol::uri_of(&path) {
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
        let mut needs_refresh = false;
        for (uri, text) in &mut self.texts {
            // After typing, the editor asks again by itself.
            let was_typed_in = !text.is_reviewed;
            let has_new_review = text.renew(uri, &self.launch);
            if has_new_review && !was_typed_in {
                needs_refresh = true;
            }
        }
        if !needs_refresh {
            return;
        }
        for method in &self.refreshes {
            self.requests_sent += 1;
            protocol::send(Request::new(self.requests_sent.into(), method.clone(), ()));
        }
    }
}
