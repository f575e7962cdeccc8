//! An exported text that is open in the editor, and the map that it names.

use std::path::{Component, Path, PathBuf, Prefix};
use std::rc::Rc;

use lsp_types::Uri;
use strlint::edits::text_header;
use strlint::error::Result;
use strlint::lang::Lang;
use strlint::lint::{Report, Settings};

use super::setup::Setup;
use super::{board, uri};
use crate::cli::error::CliError;
use crate::cli::followed::Followed;
use crate::cli::session::Session;
use crate::cli::{files, on_disk};
use crate::lsp::Review;

pub struct OpenText {
    pub text: String,
    pub review: Review,
    pub lang: Lang,
    path: PathBuf,
    version: i32,
    pub is_reviewed: bool,
    map: Map,
}

struct Map {
    path: Option<PathBuf>,
    followed: Followed,
    report: Result<Rc<Report>>,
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
    pub fn renew(&mut self, uri: &Uri, setup: &Setup) -> bool {
        let folder = files::folder_of(&self.path);
        let map = text_header::map(&self.text).and_then(|(_, name)| resolve(folder, &name));
        let session = setup.session(map.as_deref().unwrap_or(folder));
        let is_same_map = map == self.map.path;
        if !is_same_map {
            self.map = Map::at(map);
        }
        let has_news = self.map.renew(&session, &self.text, folder, is_same_map);
        if self.is_reviewed && !has_news {
            return false;
        }
        (self.lang, self.is_reviewed) = (session.lang(), true);
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.review = Review::new(&self.text, uri, &name, self.map.report.clone(), self.lang);
        board::publish(uri, Some(self.version), self.review.diagnostics());
        board::publish_budget(uri, self.map.path.as_deref().and_then(uri::of), self.review.gauge());
        true
    }
}

impl Map {
    fn at(path: Option<PathBuf>) -> Self {
        Self { path, followed: Followed::default(), report: Err(CliError::NotFound.into()) }
    }

    /// Whether the report has changed. Commands name the map as seen from `folder`.
    fn renew(&mut self, session: &Session, text: &str, folder: &Path, is_patient: bool) -> bool {
        let Some(path) = &self.path else { return false };
        let news = match settings(session, path, text) {
            Ok(settings) => {
                let check = || on_disk::check_as(path, &files::seen_from(folder, path), &settings);
                self.followed.news(path, &settings, is_patient, check)
            }
            Err(error) => {
                self.followed.forget();
                (self.report.as_ref().err() != Some(&error)).then_some(Err(error))
            }
        };
        news.map(|report| self.report = report.map(Rc::new)).is_some()
    }
}

/// Where nothing else names a code page, the text is read as it was exported.
fn settings(session: &Session, map: &Path, text: &str) -> Result<Settings> {
    let settings = session.settings(map).map_err(|failure| failure.error)?;
    let codepage = settings.codepage.clone().or(text_header::codepage(text)?);
    Ok(Settings { codepage, ..settings })
}

/// Opening a stranger's text must not make Windows log on to a server that it names.
fn resolve(folder: &Path, name: &str) -> Option<PathBuf> {
    let map = files::absolute(&folder.join(name));
    let start = map.components().next()?;
    let is_drive = matches!(start, Component::Prefix(it) if matches!(it.kind(), Prefix::Disk(_)));
    (is_drive || Some(start) == folder.components().next()).then_some(map)
}
