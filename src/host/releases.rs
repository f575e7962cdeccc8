//! The releases of a `strlint.toml`, with their paths worked out and their texts read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use strlint::config::ReleaseTable;
use strlint::error::{Error, Result};
use strlint::limits::Limit;
use strlint::lint::{Order, Refusal, Standing};

use super::error::RunError;
use super::file_system::FileSystem;
use super::files;
use super::identity::FileIndex;

/// A `[[release]]`. Its paths are absolute.
#[derive(Clone, PartialEq)]
pub struct Configured {
    pub table: ReleaseTable,
    /// The folder of its `strlint.toml`.
    pub folder: PathBuf,
    pub map: PathBuf,
    pub text: Option<PathBuf>,
    pub output: PathBuf,
    /// A file, and why it keeps the release from being made. [`super::release_paths`] finds it.
    pub fault: Option<(PathBuf, Error)>,
}

/// The bytes of a release's text file, if it has one, or else why its files cannot be used.
pub type ReleaseText = Result<Option<Vec<u8>>, Refusal>;

impl Configured {
    fn new(table: &ReleaseTable, folder: &Path) -> Self {
        let path = |path: &String| files::absolute(&folder.join(files::with_home(path.as_ref())));
        Self {
            table: table.clone(),
            folder: folder.to_owned(),
            map: path(&table.map),
            text: table.text.as_ref().map(path),
            output: path(&table.output),
            fault: None,
        }
    }

    /// Gives the map, and then the text if there is one.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let mut inputs = vec![&self.map];
        if let Some(text) = &self.text {
            inputs.push(text);
        }
        inputs.into_iter()
    }

    /// Whether the order names this release's files, and has its recipe.
    pub fn is(&self, order: &Order) -> bool {
        let has_same_text = match &order.text {
            Some(text) => self.has_text(text.as_ref()),
            None => self.text.is_none(),
        };
        has_same_text
            && self.table.recipe == order.recipe
            && files::leads_to(&self.output, order.output.as_ref())
    }

    pub fn has_text(&self, file: &Path) -> bool {
        self.text.as_ref().is_some_and(|text| files::leads_to(text, file))
    }

    /// Spells the paths as they are typed in the folder `here`.
    pub fn order(&self, here: &Path) -> Order {
        Order {
            output: self.spell(&self.output, here),
            text: self.text.as_deref().map(|text| self.spell(text, here)),
            recipe: self.table.recipe.clone(),
            standing: Standing::Configured,
            force: false,
        }
    }

    /// An output that was given in full, as the game's own folder is, is shown in full.
    fn spell(&self, path: &Path, here: &Path) -> String {
        if path == self.output && files::with_home(self.table.output.as_ref()).is_absolute() {
            return files::with_slashes(path);
        }
        files::with_slashes(&files::seen_from(&files::absolute(here), path))
    }

    /// Refuses the release if one of its paths cannot be used.
    pub fn check(&self, here: &Path) -> Result<(), Refusal> {
        match &self.fault {
            Some((path, error)) => {
                Err(Refusal { file: self.spell(path, here), error: error.clone() })
            }
            None => Ok(()),
        }
    }

    pub fn read_text(&self, file_system: &FileSystem, here: &Path) -> ReleaseText {
        self.check(here)?;
        let Some(path) = &self.text else { return Ok(None) };
        match read_edits(file_system, path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) => {
                Err(Refusal { file: self.spell(path, here), error: as_input_of_release(error) })
            }
        }
    }
}

pub fn read_edits(file_system: &FileSystem, path: &Path) -> Result<Vec<u8>> {
    files::refuse_other_spreadsheet(path)?;
    file_system.read(path, Limit::Edited)
}

/// The usual advice on a missing file is to check what was typed, but this name comes from a release.
pub fn as_input_of_release(error: Error) -> Error {
    if !error.is(RunError::NotFound) {
        return error;
    }
    error.advising(|lang| release_names_it(lang).to_owned())
}

/// The releases of one file, which can be looked up by their files however many they are.
#[derive(Default)]
pub struct Releases {
    pub all: Vec<Configured>,
    /// The outputs are kept in lower case, so that no new file differs from one only in letter case.
    pub taken_names: Arc<HashSet<PathBuf>>,
    pub file_system: FileSystem,
    by_map: FileIndex,
    by_text: FileIndex,
    by_output: FileIndex,
}

impl Releases {
    pub fn new(tables: &[ReleaseTable], folder: &Path, file_system: FileSystem) -> Self {
        let mut releases = Self::default();
        let mut taken_names = HashSet::new();
        for (position, table) in tables.iter().enumerate() {
            let release = Configured::new(table, folder);
            releases.by_map.insert(&file_system.identity(&release.map), position);
            if let Some(text) = &release.text {
                releases.by_text.insert(&file_system.identity(text), position);
            }
            releases.by_output.insert(&file_system.identity(&release.output), position);
            taken_names.insert(files::in_lower_case(&release.output));
            releases.all.push(release);
        }
        Self { taken_names: Arc::new(taken_names), file_system, ..releases }
    }

    pub fn of_map(&self, map: &Path) -> Vec<&Configured> {
        self.at(self.positions(&self.by_map, map))
    }

    pub fn with_text(&self, text: &Path) -> Vec<&Configured> {
        self.at(self.positions(&self.by_text, text))
    }

    /// Gives the positions of the releases that are written to this file.
    pub fn writing_to(&self, output: &Path) -> Vec<usize> {
        self.positions(&self.by_output, output)
    }

    /// Whether a release is made from this file.
    pub fn has_input(&self, path: &Path) -> bool {
        let file = self.file_system.identity(path);
        self.by_map.has(&file) || self.by_text.has(&file)
    }

    fn positions(&self, index: &FileIndex, path: &Path) -> Vec<usize> {
        if self.all.is_empty() || files::is_stdin(path) {
            return Vec::new();
        }
        index.find(&self.file_system.identity(path))
    }

    fn at(&self, positions: Vec<usize>) -> Vec<&Configured> {
        positions.into_iter().map(|position| &self.all[position]).collect()
    }
}

messages! {
    release_names_it:
        "A release in strlint.toml names it. Put the file back, or change that release.",
        "strlint.toml의 배포본에 적혀 있는 파일입니다. 파일을 제자리에 돌려놓거나, 그 배포본의 설정을 고치세요.";
}
