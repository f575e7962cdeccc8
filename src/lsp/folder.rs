//! The maps of one workspace folder, followed on a thread so that typing never waits for them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use strlint::lang::Lang;

use super::board::Notice;
use super::setup::Setup;
use crate::cli::args::Lint;
use crate::cli::followed::Followed;
use crate::cli::inputs::{self, Input};
use crate::cli::outcome::Failure;
use crate::cli::saves::Saves;
use crate::cli::{files, on_disk};
use crate::lsp::{self, Gauge};

/// A workspace can be large, so without word of a change it is searched only this often.
const SEARCH_EVERY: Duration = Duration::from_secs(30);

/// Dropping it ends the thread, which takes its notices back.
pub struct Folder {
    _is_wanted: Arc<()>,
}

impl Folder {
    pub fn follow(
        root: PathBuf,
        setup: Setup,
        post: impl Fn(PathBuf, Notice) + Send + 'static,
    ) -> Self {
        let is_wanted = Arc::new(());
        let weak = Arc::downgrade(&is_wanted);
        std::thread::spawn(move || {
            let (maps, followed) = Default::default();
            Follower { root, setup, post, maps, followed, bad_config: None, lang: Lang::En }
                .run(&weak);
        });
        Self { _is_wanted: is_wanted }
    }
}

struct Follower<Post> {
    root: PathBuf,
    setup: Setup,
    post: Post,
    maps: Vec<Input>,
    followed: HashMap<PathBuf, Followed>,
    bad_config: Option<Failure>,
    lang: Lang,
}

impl<Post: Fn(PathBuf, Notice)> Follower<Post> {
    fn run(mut self, is_wanted: &Weak<()>) {
        let Ok(mut saves) = Saves::of(&[&self.root]) else { return };
        self.search();
        self.report(false);
        let mut searched = Instant::now();
        while is_wanted.strong_count() > 0 {
            if saves.wait() || searched.elapsed() > SEARCH_EVERY {
                self.search();
                searched = Instant::now();
            }
            self.report(true);
        }
        self.keep(Vec::new());
        self.blame(None);
    }

    /// Under a bad configuration the maps keep their last settings.
    fn search(&mut self) {
        let session = self.setup.session(&self.root);
        let found =
            inputs::collect(&session, &Lint { paths: vec![self.root.clone()], ..Lint::default() });
        self.lang = session.lang();
        self.blame(found.as_ref().err().cloned());
        if let Ok(found) = found {
            self.keep(found.maps);
        }
    }

    fn blame(&mut self, failure: Option<Failure>) {
        if failure.as_ref().map(Failure::parts) == self.bad_config.as_ref().map(Failure::parts) {
            return;
        }
        let path = |failure: &Failure| files::absolute(Path::new(&failure.name));
        if let Some(old) = std::mem::replace(&mut self.bad_config, failure) {
            (self.post)(path(&old), Notice::default());
        }
        if let Some(new) = &self.bad_config {
            let diagnostics = vec![lsp::files::of_error(&new.error, self.lang)];
            (self.post)(path(new), Notice { diagnostics, gauge: None });
        }
    }

    fn keep(&mut self, maps: Vec<Input>) {
        let mut gone = std::mem::take(&mut self.followed);
        self.followed = maps.iter().filter_map(|map| gone.remove_entry(&map.path)).collect();
        gone.into_keys().for_each(|path| (self.post)(path, Notice::default()));
        self.maps = maps;
    }

    fn report(&mut self, is_patient: bool) {
        for Input { path, settings, .. } in &self.maps {
            // A suggested command is run in the editor's terminal, which starts in the root.
            let check = || on_disk::check_as(path, &files::seen_from(&self.root, path), settings);
            let followed = self.followed.entry(path.clone()).or_default();
            let notice = match followed.news(path, settings, is_patient, check) {
                Some(Ok(report)) => Notice {
                    diagnostics: lsp::files::of_map(&report),
                    gauge: Some(Gauge::of_map(&report)),
                },
                Some(Err(error)) => Notice {
                    diagnostics: vec![lsp::files::of_error(&error, self.lang)],
                    gauge: None,
                },
                None => continue,
            };
            (self.post)(path.clone(), notice);
        }
    }
}
