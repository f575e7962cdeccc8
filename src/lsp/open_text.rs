//! An exported text that is open in the editor, the map that it names, and what the editor may ask.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf, Prefix};

use lsp_server::{ErrorCode, Request, Response};
use lsp_types as types;
use lsp_types::{LspRequestMethod as Method, Uri};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use strlint::edits::text_file;
use strlint::error::Result;
use strlint::lang::Lang;
use strlint::lint::Settings;
use strlint::release::Source;
use strlint::verdict::Verdict;

use super::launch::Launch;
use super::review::Review;
use super::{features, protocol};
use crate::host::error::RunError;
use crate::host::project::Project;
use crate::host::releases::Configured;
use crate::host::session::Session;
use crate::host::watch::{Round, WatchedMap};
use crate::host::{files, release_paths};

pub struct OpenText {
    text: String,
    review: Review,
    lang: Lang,
    path: PathBuf,
    version: i32,
    pub is_reviewed: bool,
    map: Map,
}

struct Map {
    path: Option<PathBuf>,
    watched: WatchedMap,
    read: Result<(Project, Source)>,
    /// The release that names the text. Without one, the text is judged as a plain `import` would.
    release: Option<Configured>,
}

impl OpenText {
    pub fn new(path: PathBuf) -> Self {
        let (text, review, lang, version) = Default::default();
        Self { text, review, lang, path, version, is_reviewed: false, map: Map::at(None) }
    }

    pub fn change(&mut self, version: i32, text: String) {
        (self.version, self.text, self.is_reviewed) = (version, text, false);
    }

    /// Publishes a new review if the text, the map or the configuration has changed, and says
    /// whether it did.
    pub fn renew(&mut self, uri: &Uri, launch: &Launch) -> bool {
        let folder = files::folder_of(&self.path);
        let release = release_with_text(&launch.session(folder), &self.path);
        let named = || text_file::map(&self.text).and_then(|(_, name)| resolve(folder, &name));
        let map = release.as_ref().map(|it| it.map.clone()).or_else(named);
        let mut session = launch.session(map.as_deref().unwrap_or(folder));
        session.here = Some(folder.to_owned());
        let is_same_map = map == self.map.path;
        if !is_same_map {
            self.map = Map::at(map);
        }
        let has_other_recipe = self.map.release != release;
        self.map.release = release;
        let has_changed = self.map.renew(&session, &self.text, is_same_map) || has_other_recipe;
        if self.is_reviewed && !has_changed {
            return false;
        }
        (self.lang, self.is_reviewed) = (session.lang(), true);
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.review = Review::new(&self.text, uri, self.map.judge(&name, &self.text), self.lang);
        protocol::publish(uri, Some(self.version), self.review.diagnostics());
        protocol::publish_budget(
            uri,
            self.map.path.as_deref().and_then(protocol::uri_of),
            self.review.budget(),
        );
        true
    }
}

impl Map {
    fn at(path: Option<PathBuf>) -> Self {
        Self {
            path,
            watched: WatchedMap::default(),
            read: Err(RunError::NotFound.into()),
            release: None,
        }
    }

    /// Says whether the map has changed.
    fn renew(&mut self, session: &Session, text: &str, is_patient: bool) -> bool {
        let Some(path) = &self.path else { return false };
        let project = match project(session, path, text) {
            Ok(project) => project,
            Err(error) => {
                self.watched.forget();
                let is_news = self.read.as_ref().err() != Some(&error);
                self.read = Err(error);
                return is_news;
            }
        };
        let round = if is_patient { Round::default() } else { Round::first() };
        let Some(version) = self.watched.renew(&project, &round, || project.source()) else {
            return false;
        };
        self.read = version.result.map(|source| (project, source));
        true
    }

    /// Judges the copy that has this text, which commands call `name`.
    fn judge(&self, name: &str, text: &str) -> Result<Verdict> {
        let (project, source) = self.read.as_ref().map_err(Clone::clone)?;
        let origin = &source.report.document().origin;
        origin.require_map()?;
        let order = match &self.release {
            Some(release) => release.order(&project.here),
            None => project.site.new_order(Some(name), Default::default(), origin.is_bare),
        };
        let mut release = source.release(order, Ok(Some(text.as_bytes())));
        if let Some(Err(refusal)) = self.release.as_ref().map(|it| it.check(&project.here)) {
            release = release.refused(refusal);
        }
        Ok(Verdict::of_copy(release, project.site.clone()))
    }
}

/// The text may lie in a folder that has a configuration of its own, below that of its release.
fn release_with_text(session: &Session, text: &Path) -> Option<Configured> {
    let configs = &session.configs;
    let above = configs.files_above(text);
    let others = above.iter().filter(|_| session.flags.config.is_none()).map(|it| configs.at(it));
    for config in [configs.nearest(text)].into_iter().chain(others).flatten() {
        if let Some(release) = config.releases.with_text(text).first() {
            return Some(release_paths::checked(release, &config, configs));
        }
    }
    None
}

/// The editor has the one text that counts, so no release is watched. Where nothing else names a
/// code page, the text is read as it was exported.
fn project(session: &Session, map: &Path, text: &str) -> Result<Project> {
    let project = Project::of(session, map).map_err(|failure| failure.error)?;
    let codepage = project.settings.codepage.clone().or(text_file::codepage(text)?);
    Ok(Project {
        settings: Settings { codepage, ..project.settings },
        releases: Vec::new(),
        ..project
    })
}

/// Opening a stranger's text must not make Windows log on to a server that it names.
fn resolve(folder: &Path, name: &str) -> Option<PathBuf> {
    let map = files::absolute(&folder.join(name));
    let start = map.components().next()?;
    let is_drive = matches!(start, Component::Prefix(it) if matches!(it.kind(), Prefix::Disk(_)));
    let is_own_share = start.as_os_str().eq_ignore_ascii_case(folder.components().next()?);
    (is_drive || is_own_share).then_some(map)
}

pub fn capabilities() -> Value {
    let legend = json!({ "tokenTypes": features::TOKEN_TYPES, "tokenModifiers": [] });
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
    let overlay = review.and_then(|review| review.overlay.as_ref());

    match Method::from(request.method.clone().as_str()) {
        Method::TextDocumentCodeAction => reply(request, |asked: types::CodeActionParams| {
            review.map(|review| review.quick_fixes(&uri, asked.range))
        }),
        Method::TextDocumentCodeLens => reply(request, |_: types::CodeLensParams| {
            Vec::from_iter(review.and_then(|review| Some(review.budget()?.lens())))
        }),
        Method::TextDocumentColorPresentation => {
            reply(request, |asked: types::ColorPresentationParams| {
                Vec::from_iter(open.and_then(|_| features::nearest(asked.color)))
            })
        }
        Method::TextDocumentCompletion => {
            reply(request, |at: types::TextDocumentPositionParams| {
                features::completions(text, at.position, lang)
            })
        }
        Method::TextDocumentDocumentColor => {
            reply(request, |_: types::DocumentColorParams| features::swatches(text))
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
            reply(request, |_: types::SemanticTokensParams| open.map(|_| features::tokens(text)))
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
