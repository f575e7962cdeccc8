//! A watcher says when to look at the disk again: soon after a save, and else every second.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use file_id::FileId;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use strlint::error::Error;

use crate::host::error::{Failure, RunError};
use crate::host::files;

/// A save is several writes, or a delete and a rename. It is over after so long without one.
const QUIET: Duration = Duration::from_millis(200);
/// A linked file and a network drive send no event, and a busy folder is never quiet.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// One look at the disk.
#[derive(Default)]
pub struct Round {
    /// The first round waits for no save to be finished.
    pub is_first: bool,
    /// Every map is reported, whether or not it has changed.
    pub reports_all: bool,
    /// The system has reported something since the last round.
    pub has_events: bool,
    /// The names of the files that it has reported, in lower case.
    names: HashSet<PathBuf>,
    /// The system may have left some files out.
    has_gaps: bool,
}

impl Round {
    pub fn first() -> Self {
        Self { is_first: true, ..Self::default() }
    }

    /// Whether the file may have been saved, even if its size and its times do not show that.
    pub fn doubts(&self, file: &Path) -> bool {
        // On Unix, every write changes a time that no program can set back.
        let misses_saves = self.has_gaps && cfg!(not(unix));
        misses_saves || self.names.contains(&name_of(file))
    }

    fn take(&mut self, event: notify::Result<Event>) {
        self.has_events = true;
        match event {
            Ok(event) if !event.need_rescan() => {
                self.names.extend(event.paths.iter().map(|path| name_of(path)));
            }
            _ => self.has_gaps = true,
        }
    }
}

/// The system may spell a file's folder in another way, and a namesake only costs a second look.
fn name_of(file: &Path) -> PathBuf {
    files::in_lower_case(file.file_name().unwrap_or_default().as_ref())
}

type Folders = BTreeMap<PathBuf, RecursiveMode>;

pub struct Watcher {
    roots: Folders,
    /// The roots, and the folders of other files. A save by rename replaces the file itself.
    folders: Folders,
    /// The folders that had those names when the subscription was made.
    watched: Vec<FolderStamp>,
    subscription: Option<RecommendedWatcher>,
    /// A save may have fallen between the last round and the subscription.
    is_subscription_new: bool,
    /// The sender is kept so that a wait takes its time when there is no subscription.
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
}

/// Tells a folder from a later one of the same name, which may even get its id.
#[derive(PartialEq)]
struct FolderStamp {
    path: PathBuf,
    id: Option<FileId>,
    created: Option<SystemTime>,
}

impl Watcher {
    pub fn new(paths: &[&Path]) -> Result<Self, Failure> {
        let mut roots = Folders::new();
        for path in paths {
            if path.is_dir() {
                roots.insert(files::absolute(path), RecursiveMode::Recursive);
                continue;
            }
            let folder = files::folder_of(path);
            if let Err(error) = folder.metadata() {
                return Err(Failure::about(path)(cannot_watch(error)));
            }
            roots.entry(files::absolute(folder)).or_insert(RecursiveMode::NonRecursive);
        }
        let (sender, events) = mpsc::channel();
        let mut watcher = Self {
            folders: roots.clone(),
            roots,
            watched: Vec::new(),
            subscription: None,
            is_subscription_new: false,
            sender,
            events,
        };
        watcher.renew_subscription();
        watcher.is_subscription_new = false;
        Ok(watcher)
    }

    /// Watches these files beside the roots, in place of those that it was given before.
    pub fn follow(&mut self, files: &[PathBuf]) {
        self.folders = self.roots.clone();
        for file in files {
            let folder = files::absolute(files::folder_of(file));
            let is_watched_whole = |it| self.roots.get(it) == Some(&RecursiveMode::Recursive);
            if !folder.ancestors().any(is_watched_whole) {
                self.folders.insert(folder, RecursiveMode::NonRecursive);
            }
        }
        self.renew_subscription();
    }

    /// Where the system gives no word of a save, only looking now and then finds one.
    pub fn is_polling(&self) -> bool {
        self.subscription.is_none() && !self.watched.is_empty()
    }

    pub fn wait(&mut self) -> Round {
        let start = Instant::now();
        let mut round = Round::default();
        let mut timeout = LOOK_EVERY;
        while let Ok(event) = self.events.recv_timeout(timeout) {
            round.take(event);
            timeout = QUIET;
            if start.elapsed() > LOOK_EVERY + QUIET {
                break;
            }
        }
        self.renew_subscription();
        if self.is_subscription_new || self.is_polling() {
            round.has_gaps = true;
        }
        self.is_subscription_new = false;
        round
    }

    /// A subscription stays with a deleted folder, so a new one of the same name needs another.
    fn renew_subscription(&mut self) {
        let mut present = Vec::new();
        for folder in self.folders.keys() {
            let Ok(metadata) = folder.metadata() else { continue };
            present.push(FolderStamp {
                path: folder.clone(),
                id: file_id::get_file_id(folder).ok(),
                created: metadata.created().ok(),
            });
        }
        if present != self.watched {
            self.watched = present;
            // The old subscription ends first, since the system allows only so many.
            self.subscription = None;
            self.subscription = self.subscribe().ok();
            self.is_subscription_new = true;
        }
    }

    fn subscribe(&self) -> notify::Result<RecommendedWatcher> {
        let sender = self.sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                // Nobody listens once the run is ending.
                let _ = sender.send(event);
            }
        })?;
        for folder in &self.watched {
            watcher.watch(&folder.path, self.folders[&folder.path])?;
        }
        Ok(watcher)
    }
}

pub fn cannot_watch(error: io::Error) -> Error {
    RunError::CannotWatch(error.to_string()).into()
}
