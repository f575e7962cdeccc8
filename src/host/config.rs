//! A map takes its settings from the nearest `strlint.toml`.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use file_id::FileId;
use strlint::config;
pub use strlint::config::FILE_NAME;
use strlint::error::Result;
use strlint::lang::Lang;
use strlint::limits::Limit;
use strlint::lint::Settings;

use super::error::Failure;
use super::file_system::FileSystem;
use super::files;
use super::releases::Releases;
use super::scripts::SharedScript;

pub fn has_the_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE_NAME))
}

/// Gives the file that a choice about this map is written to: the one that it has, or else a new
/// one in the folder `here`, or beside a map that lies elsewhere.
pub fn file_for(map: &Path, existing: Option<&Path>, here: &Path) -> PathBuf {
    if let Some(existing) = existing {
        return files::from_here(existing);
    }
    let folder = if files::absolute(map).starts_with(files::absolute(here)) {
        here
    } else if map.is_dir() {
        map
    } else {
        files::folder_of(map)
    };
    files::from_here(&folder.join(FILE_NAME))
}

/// Checks a file that is being edited, whether or not a map uses it.
pub fn check(bytes: &[u8]) -> Result<()> {
    config::Config::parse(bytes)?;
    Ok(())
}

#[derive(Default)]
pub struct LoadedConfig {
    pub path: PathBuf,
    /// Patterns count from here.
    pub folder: PathBuf,
    pub releases: Releases,
    content: config::Config,
}

impl LoadedConfig {
    /// The files of its releases are looked for in `file_system`.
    pub fn parse(path: &Path, bytes: &[u8], file_system: FileSystem) -> Result<Self> {
        let content = config::Config::parse(bytes)?;
        let folder = files::absolute(files::folder_of(path));
        let releases = Releases::new(&content.releases, &folder, file_system);
        Ok(Self { path: path.to_owned(), folder, releases, content })
    }

    /// Gives `None` where no file was found, and the defaults hold.
    pub fn file(&self) -> Option<&Path> {
        if self.path.as_os_str().is_empty() { None } else { Some(&self.path) }
    }

    pub fn lang(&self) -> Option<Lang> {
        self.content.lang
    }

    pub fn covers(&self, map: &Path) -> bool {
        files::absolute(map).starts_with(&self.folder)
    }

    pub fn excludes(&self, map: &Path) -> bool {
        self.content.exclude.matches(&self.relative(map))
    }

    pub fn includes(&self, table: &Path) -> bool {
        self.content.include.matches(&self.relative(table))
    }

    /// Lists the patterns of `include` that match none of these files.
    pub fn unmatched_includes(&self, tables: &[PathBuf]) -> Vec<&str> {
        let tables: Vec<_> = tables.iter().map(|table| self.relative(table)).collect();
        self.content.include.unmatched_lines(&tables)
    }

    pub fn settings(&self, map: &Path) -> Settings {
        self.content.settings(&self.relative(map))
    }

    /// A map outside the folder, under `--config`, is matched by the folders in its own path.
    pub fn relative(&self, map: &Path) -> PathBuf {
        let map = files::absolute(map);
        match map.strip_prefix(&self.folder) {
            Ok(below_folder) => below_folder.to_owned(),
            Err(_) => map.components().filter(|it| matches!(it, Component::Normal(_))).collect(),
        }
    }
}

/// The configurations of a run, each of which is read once.
pub struct Configs {
    /// `--config` names this file.
    named: Option<PathBuf>,
    file_system: RefCell<FileSystem>,
    cache: RefCell<ConfigCache>,
}

/// What a run has found out so far.
#[derive(Default)]
struct ConfigCache {
    /// The configuration files in and above each folder, the nearest first.
    above: HashMap<PathBuf, Rc<[PathBuf]>>,
    by_file: HashMap<PathBuf, Result<Rc<LoadedConfig>, Failure>>,
    /// The ids of the files in `by_file`.
    ids: HashSet<FileId>,
    /// The outputs of their releases, from [`files::comparable`].
    outputs: HashSet<PathBuf>,
    scripts: HashMap<PathBuf, SharedScript>,
}

impl Configs {
    pub fn new(named: Option<PathBuf>) -> Self {
        Self { named, file_system: RefCell::default(), cache: RefCell::default() }
    }

    /// A hook reads the configurations and their files from a commit.
    pub fn read_from(&self, file_system: FileSystem) {
        self.file_system.replace(file_system);
        self.forget();
    }

    /// Lists the files that this run has tried to read.
    pub fn files(&self) -> Vec<PathBuf> {
        self.cache.borrow().by_file.keys().cloned().collect()
    }

    /// Whether a release in any file that this run has read is written there.
    pub fn is_output(&self, path: &Path) -> bool {
        let outputs = &self.cache.borrow().outputs;
        !outputs.is_empty() && outputs.contains(&files::comparable(path))
    }

    /// Gives the file that `--config` names, or else the first in or above this place.
    pub fn nearest(&self, path: &Path) -> Result<Rc<LoadedConfig>, Failure> {
        if let Some(named) = &self.named {
            return self.at(named);
        }
        if let Some(nearest) = self.files_above(path).first() {
            return self.at(nearest);
        }
        let releases = Releases::new(&[], path, self.file_system.borrow().clone());
        Ok(Rc::new(LoadedConfig { releases, ..LoadedConfig::default() }))
    }

    /// Lists the files in and above this place, the nearest first. In a commit, an untracked one
    /// counts only if git ignores it, since it is then the maker's own and not a forgotten one.
    pub fn files_above(&self, path: &Path) -> Rc<[PathBuf]> {
        let folder = files::absolute(if path.is_dir() { path } else { files::folder_of(path) });
        if let Some(found) = self.cache.borrow().above.get(&folder) {
            return found.clone();
        }
        let file_system = self.file_system.borrow().with_ignored();
        let candidates = folder.ancestors().map(|folder| folder.join(FILE_NAME));
        let found: Rc<[_]> = candidates.filter(|file| file_system.is_file(file)).collect();
        self.cache.borrow_mut().above.insert(folder, found.clone());
        found
    }

    pub fn at(&self, file: &Path) -> Result<Rc<LoadedConfig>, Failure> {
        if let Some(config) = self.cache.borrow().by_file.get(file) {
            return config.clone();
        }
        let config = self.read(file).map(Rc::new).map_err(Failure::about(file));
        let mut cache = self.cache.borrow_mut();
        if let Some(id) = files::id_of(file) {
            cache.ids.insert(id);
        }
        if let Ok(config) = &config {
            for release in &config.releases.all {
                cache.outputs.insert(files::comparable(&release.output));
            }
        }
        cache.by_file.insert(file.to_owned(), config.clone());
        config
    }

    /// A configuration that git does not have may name files that git ignores too.
    fn read(&self, file: &Path) -> Result<LoadedConfig> {
        let file_system = self.file_system.borrow();
        if file_system.is_tracked(file) {
            let bytes = file_system.read(file, Limit::Config)?;
            return LoadedConfig::parse(file, &bytes, file_system.clone());
        }
        LoadedConfig::parse(file, &files::read(file, Limit::Config)?, file_system.with_ignored())
    }

    /// Says whether this run uses the file, under whatever name, or a later run would find it.
    pub fn is_config(&self, path: &Path) -> bool {
        has_the_name(path)
            || path.canonicalize().is_ok_and(|target| has_the_name(&target))
            || self.named.as_ref().is_some_and(|named| files::is_same(named, path))
            || files::id_of(path).is_some_and(|id| self.cache.borrow().ids.contains(&id))
    }

    /// A backup may bring a `strlint.toml` that no run will use.
    pub fn is_in_excluded_folder(&self, config: &Path) -> bool {
        let Ok(outer) = self.nearest(Path::new(".")) else { return false };
        let folder = files::absolute(files::folder_of(config));
        outer.covers(config) && folder != outer.folder && outer.excludes(config)
    }

    /// Gives the place where the maps of this folder keep what was found of an EUD project.
    pub fn script_in(&self, folder: &Path) -> SharedScript {
        self.cache.borrow_mut().scripts.entry(folder.to_owned()).or_default().clone()
    }

    /// Makes the next question read the files again.
    pub fn forget(&self) {
        self.cache.take();
    }
}
