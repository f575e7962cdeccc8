//! An exported text that is open in the editor follows the map that it names.

use std::path::{Component, Path, PathBuf, Prefix};

use lsp_types::Uri;
use strlint::edits::text_file;
use strlint::error::Result;
use strlint::lang::Lang;
use strlint::lint::Recipe;
use strlint::release::Source;
use strlint::verdict::Verdict;

use super::launch::Launch;
use super::protocol;
use super::review::Review;
use crate::host::error::RunError;
use crate::host::project::Project;
use crate::host::releases::Configured;
use crate::host::session::Session;
use crate::host::watch::{Round, WatchedMap};
use crate::host::{files, release_paths};

pub struct OpenText {
    pub text: String,
    pub review: Review,
    pub lang: Lang,
    path: PathBuf,
    version: i32,
    pub is_reviewed: bool,
    map: MapOfText,
}

struct MapOfText {
    path: Option<PathBuf>,
    watched: WatchedMap,
    /// The map as it was last read.
    read: Result<(Project, Source)>,
    /// The release that names the text. Without one, the text is judged as a plain `import` would.
    release: Option<Configured>,
}

impl OpenText {
    pub fn new(path: PathBuf) -> Self {
        Self {
            text: String::new(),
            review: Review::default(),
            lang: Lang::default(),
            path,
            version: 0,
            is_reviewed: false,
            map: MapOfText::at(None),
        }
    }

    pub fn change(&mut self, version: i32, text: String) {
        self.version = version;
        self.text = text;
        self.is_reviewed = false;
    }

    /// Publishes a new review if the text, the map or the configuration has changed, and says
    /// whether it did.
    pub fn renew(&mut self, uri: &Uri, launch: &Launch) -> bool {
        let folder = files::folder_of(&self.path);
        let release = release_with_text(&launch.session(folder), &self.path);
        let map_path = match &release {
            Some(release) => Some(release.map.clone()),
            None => map_named_in(&self.text, folder),
        };
        let mut session = launch.session(map_path.as_deref().unwrap_or(folder));
        session.here = Some(folder.to_owned());

        let mut round = Round::default();
        if map_path != self.map.path {
            self.map = MapOfText::at(map_path);
            round = Round::first();
        }
        let has_release_changed = self.map.release != release;
        self.map.release = release;
        let has_map_changed = self.map.renew(&session, &self.text, &round);
        if self.is_reviewed && !has_map_changed && !has_release_changed {
            return false;
        }

        self.lang = session.lang();
        self.publish_new_review(uri);
        true
    }

    fn publish_new_review(&mut self, uri: &Uri) {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let verdict = self.map.judge(&name, &self.text);
        self.review = Review::new(&self.text, uri, verdict, self.lang);
        self.is_reviewed = true;

        let map = self.map.path.as_deref().and_then(protocol::uri_of);
        protocol::publish(uri, Some(self.version), self.review.diagnostics());
        protocol::publish_budget(uri, map, self.review.budget());
    }
}

impl MapOfText {
    fn at(path: Option<PathBuf>) -> Self {
        Self {
            path,
            watched: WatchedMap::default(),
            read: Err(RunError::NotFound.into()),
            release: None,
        }
    }

    /// Says whether the map has changed.
    fn renew(&mut self, session: &Session, text: &str, round: &Round) -> bool {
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
        let Some(version) = self.watched.renew(&project, round, || project.source()) else {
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
            None => project.site.new_order(Some(name), Recipe::default(), origin.is_bare),
        };
        let mut release = source.release(order, Ok(Some(text.as_bytes())));
        if let Some(configured) = &self.release
            && let Err(refusal) = configured.check(&project.here)
        {
            release = release.refused(refusal);
        }
        Ok(Verdict::of_copy(release, project.site.clone()))
    }
}

/// The text may lie in a folder that has a configuration of its own, below that of its release.
fn release_with_text(session: &Session, text: &Path) -> Option<Configured> {
    let configs = &session.configs;
    let mut candidates = vec![configs.nearest(text)];
    if session.flags.config.is_none() {
        candidates.extend(configs.files_above(text).iter().map(|file| configs.at(file)));
    }
    for config in candidates {
        let Ok(config) = config else { continue };
        if let Some(release) = config.releases.with_text(text).first() {
            return Some(release_paths::checked(release, &config, configs));
        }
    }
    None
}

/// The editor has the one text that counts, so no release is watched. Where nothing else names a
/// code page, the text is read as it was exported.
fn project(session: &Session, map: &Path, text: &str) -> Result<Project> {
    let mut project = Project::of(session, map).map_err(|failure| failure.error)?;
    project.releases.clear();
    let exported_in = text_file::codepage(text)?;
    if project.settings.codepage.is_none() {
        project.settings.codepage = exported_in;
    }
    Ok(project)
}

/// Gives the map that the text's header names, from the text's folder.
fn map_named_in(text: &str, folder: &Path) -> Option<PathBuf> {
    let (_, name) = text_file::map(text)?;
    let map = files::absolute(&folder.join(name));

    // Opening a stranger's text must not make Windows log on to a server that it names.
    let start = map.components().next()?;
    let is_drive = matches!(start, Component::Prefix(it) if matches!(it.kind(), Prefix::Disk(_)));
    let is_own_share = start.as_os_str().eq_ignore_ascii_case(folder.components().next()?);
    (is_drive || is_own_share).then_some(map)
}
