//! A map takes its settings from the nearest `strlint.toml`, whose file patterns are matched here.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
pub use strlint::config::FILE_NAME;
use strlint::config::{self, BAD_PATTERN};
use strlint::error::Result;
use strlint::lang::Lang;
use strlint::limits::Limit;
use strlint::lint::Settings;
use unicode_normalization::UnicodeNormalization;

use super::error::Failure;
use super::files;
use super::folder::Script;
use super::git::Index;
use super::releases::{self, Configured};

pub fn has_the_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE_NAME))
}

/// Checks a file that is being edited or committed, whether or not a map of this run uses it.
pub fn check(path: &Path, bytes: Result<Vec<u8>>) -> Result<(), Failure> {
    Config::parse(path, bytes).map(drop)
}

#[derive(Default)]
pub struct Config {
    pub path: PathBuf,
    /// Patterns count from here.
    pub folder: PathBuf,
    pub releases: Vec<Configured>,
    pub outputs: Arc<[PathBuf]>,
    checked_releases: OnceCell<Vec<Configured>>,
    file: config::Config<Patterns>,
}

impl Config {
    pub fn parse(path: &Path, bytes: Result<Vec<u8>>) -> Result<Self, Failure> {
        let file: config::Config<Patterns> =
            bytes.and_then(|it| config::Config::parse(&it)).map_err(Failure::about(path))?;
        let folder = files::absolute(files::folder_of(path));
        let releases: Vec<_> =
            file.releases.iter().map(|table| Configured::new(table, &folder)).collect();
        let outputs = releases.iter().map(|release| release.output.clone()).collect();
        Ok(Self {
            path: path.to_owned(),
            folder,
            releases,
            outputs,
            checked_releases: OnceCell::new(),
            file,
        })
    }

    /// Gives `None` where no file was found, and the defaults hold.
    pub fn file(&self) -> Option<&Path> {
        Some(&*self.path).filter(|path| !path.as_os_str().is_empty())
    }

    /// Gives the releases with the faults of their paths, which are looked for once.
    pub fn checked_releases(&self) -> &[Configured] {
        self.checked_releases.get_or_init(|| {
            let mut checked = self.releases.clone();
            releases::check_paths(&mut checked, &self.folder);
            checked
        })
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

    /// Lists the patterns of `include` that match none of these files.
    pub fn unmatched_includes(&self, tables: &[PathBuf]) -> impl Iterator<Item = &String> {
        self.file.include.lines.iter().filter(move |&line| {
            let alone = Patterns::try_from(vec![line.clone()]).unwrap_or_default();
            !line.starts_with('!') && !tables.iter().any(|it| alone.matches(&self.relative(it)))
        })
    }

    pub fn settings(&self, map: &Path) -> Settings {
        let map = self.relative(map);
        self.file.settings(|patterns| patterns.matches(&map))
    }

    /// A map outside the folder, under `--config`, is matched by the folders in its own path.
    pub fn relative(&self, map: &Path) -> PathBuf {
        let map = files::absolute(map);
        let below_root = || map.components().filter(|it| matches!(it, Component::Normal(_)));
        map.strip_prefix(&self.folder).map_or_else(|_| below_root().collect(), Path::to_owned)
    }
}

/// The configurations of a run, each of which is read once for all the maps in a folder.
pub struct Configs {
    named: Option<PathBuf>,
    by_folder: RefCell<HashMap<PathBuf, Rc<Config>>>,
    /// A file is listed here whether or not it could be read.
    found: RefCell<HashSet<PathBuf>>,
    /// Under `--staged`, a file that git's index has is read from there.
    index: RefCell<Rc<Index>>,
    scripts: RefCell<HashMap<PathBuf, Script>>,
}

impl Configs {
    pub fn new(named: Option<PathBuf>) -> Self {
        Self {
            named,
            by_folder: RefCell::default(),
            found: RefCell::default(),
            index: RefCell::default(),
            scripts: RefCell::default(),
        }
    }

    pub fn read_from(&self, index: Rc<Index>) {
        self.index.replace(index);
        self.forget();
    }

    /// The files that this run has used.
    pub fn files(&self) -> Vec<PathBuf> {
        self.found.borrow().iter().cloned().collect()
    }

    /// The outputs of the releases in every file that this run has read.
    pub fn outputs(&self) -> HashSet<PathBuf> {
        self.by_folder
            .borrow()
            .values()
            .flat_map(|it| &it.releases)
            .map(|it| it.output.clone())
            .collect()
    }

    /// Gives the file that `--config` names, or else the first in or above this place.
    pub fn nearest(&self, path: &Path) -> Result<Rc<Config>, Failure> {
        let folder = match &self.named {
            Some(_) => PathBuf::new(),
            None if path.is_dir() => files::absolute(path),
            None => files::absolute(files::folder_of(path)),
        };
        if let Some(config) = self.by_folder.borrow().get(&folder) {
            return Ok(Rc::clone(config));
        }
        let index = self.index.borrow();
        let is_there = |file: &PathBuf| file.is_file() || index.get(file).is_some();
        let found = || folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(is_there);
        let file = self.named.clone().or_else(found);
        self.found.borrow_mut().extend(file.clone());
        let read = |file: &Path| {
            index.get(file).map_or_else(|| files::read(file, Limit::Config), |blob| blob.read())
        };
        let config = file.map(|file| Config::parse(&file, read(&file)));
        let config = Rc::new(config.transpose()?.unwrap_or_default());
        self.by_folder.borrow_mut().insert(folder, Rc::clone(&config));
        Ok(config)
    }

    /// Says whether this run uses the file, under whatever name, or a later run would find it.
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

    /// Gives the place where the maps of this folder keep what was found of an EUD project.
    pub fn script_in(&self, folder: &Path) -> Script {
        self.scripts.borrow_mut().entry(folder.to_owned()).or_default().clone()
    }

    /// Makes the next question read the files again.
    pub fn forget(&self) {
        self.by_folder.borrow_mut().clear();
        self.scripts.borrow_mut().clear();
    }
}

/// Patterns are written as in `.gitignore`. They ignore letter case, as Windows does, and whether
/// Hangul is decomposed, as macOS writes it.
#[derive(Default, serde::Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Patterns {
    lines: Vec<String>,
    matcher: Option<Gitignore>,
}

impl TryFrom<Vec<String>> for Patterns {
    type Error = &'static str;

    fn try_from(lines: Vec<String>) -> Result<Self, Self::Error> {
        let mut builder = GitignoreBuilder::new("");
        builder.case_insensitive(true).map_err(|_| BAD_PATTERN)?;
        for line in &lines {
            let line = config::pattern(line);
            // In double quotes, TOML reads the `\t` of `maps\test` as a tab.
            if line.contains(char::is_control) || builder.add_line(None, &line).is_err() {
                return Err(BAD_PATTERN);
            }
        }
        Ok(Self { lines, matcher: Some(builder.build().map_err(|_| BAD_PATTERN)?) })
    }
}

impl Patterns {
    fn matches(&self, relative: &Path) -> bool {
        self.matcher.as_ref().is_some_and(|matcher| {
            let composed: String = relative.to_string_lossy().nfc().collect();
            matcher.matched_path_or_any_parents(composed, false).is_ignore()
        })
    }
}
