//! `strlint.toml`: finding the one for a map.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use strlint::config;
use strlint::error::Result;
use strlint::lang::Lang;
use strlint::limits::Limit;
use strlint::lint::Settings;

use super::files;
use super::outcome::Failure;
use super::patterns::Patterns;

const FILE_NAME: &str = "strlint.toml";

pub fn has_the_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE_NAME))
}

/// For a file that is being committed, whether or not a map of this run uses it.
pub fn check(path: &Path, bytes: Result<Vec<u8>>) -> Result<(), Failure> {
    let parsed = bytes.and_then(|bytes| config::Config::<Patterns>::parse(&bytes));
    parsed.map(drop).map_err(Failure::about(path.to_string_lossy()))
}

#[derive(Default)]
pub struct Config {
    /// Patterns count from here.
    folder: PathBuf,
    file: config::Config<Patterns>,
}

impl Config {
    fn load(path: &Path) -> Result<Self, Failure> {
        let file = files::read(path, Limit::Config).and_then(|bytes| config::Config::parse(&bytes));
        let file = file.map_err(Failure::about(path.to_string_lossy()))?;
        Ok(Self { folder: files::absolute(files::folder_of(path)), file })
    }

    pub fn lang(&self) -> Option<Lang> {
        self.file.lang
    }

    pub fn covers(&self, map: &Path) -> bool {
        files::absolute(map).starts_with(&self.folder)
    }

    pub fn excludes(&self, map: &Path) -> bool {
        self.file.exclude.matches(&self.relative(map))
    }

    pub fn includes(&self, table: &Path) -> bool {
        self.file.include.matches(&self.relative(table))
    }

    pub fn settings(&self, map: &Path) -> Settings {
        let map = self.relative(map);
        self.file.settings(|patterns| patterns.matches(&map))
    }

    /// A map outside the folder, under `--config`, is matched by the folders in its own path.
    fn relative(&self, map: &Path) -> PathBuf {
        let map = files::absolute(map);
        let below_root = || {
            map.components()
                .filter(|part| matches!(part, std::path::Component::Normal(_)))
                .collect()
        };
        map.strip_prefix(&self.folder).map_or_else(|_| below_root(), Path::to_owned)
    }
}

/// Reads each file once, however many maps it serves.
pub struct Configs {
    named: Option<PathBuf>,
    by_folder: RefCell<HashMap<PathBuf, Rc<Config>>>,
    /// Every file that was found, whether or not it could be read.
    found: RefCell<HashSet<PathBuf>>,
}

impl Configs {
    pub fn new(named: Option<PathBuf>) -> Self {
        Self { named, by_folder: RefCell::default(), found: RefCell::default() }
    }

    /// The one that `--config` names, or the first in or above this map's or folder's place.
    pub fn nearest(&self, path: &Path) -> Result<Rc<Config>, Failure> {
        let folder = match &self.named {
            Some(_) => PathBuf::new(),
            None if path.is_dir() => files::absolute(path),
            None => files::absolute(files::folder_of(path)),
        };
        if let Some(config) = self.by_folder.borrow().get(&folder) {
            return Ok(Rc::clone(config));
        }
        let found =
            || folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file());
        let file = self.named.clone().or_else(found);
        self.found.borrow_mut().extend(file.clone());
        let config = Rc::new(file.map(|file| Config::load(&file)).transpose()?.unwrap_or_default());
        self.by_folder.borrow_mut().insert(folder, Rc::clone(&config));
        Ok(config)
    }

    /// Whether this run uses the file, under whatever name, or a later run would find it.
    pub fn is_config(&self, path: &Path) -> bool {
        has_the_name(path)
            || path.canonicalize().is_ok_and(|target| has_the_name(&target))
            || self.named.iter().chain(&*self.found.borrow()).any(|used| files::is_same(used, path))
    }

    /// A backup may bring a `strlint.toml` that no run will use.
    pub fn is_in_excluded_folder(&self, config: &Path) -> bool {
        let folder = files::folder_of(config);
        self.nearest(Path::new(".")).is_ok_and(|outer| {
            outer.covers(config)
                && files::absolute(folder) != outer.folder
                && outer.excludes(config)
        })
    }

    /// Makes the next question read the files again.
    pub fn forget(&self) {
        self.by_folder.borrow_mut().clear();
    }
}
