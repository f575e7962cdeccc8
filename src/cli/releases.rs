//! The releases of a `strlint.toml`, with their paths worked out and their files read.

use std::path::{Path, PathBuf};

use strlint::config::ReleaseTable;
use strlint::error::Result;
use strlint::limits::Limit;
use strlint::lint::{Order, Recipe, Report, Settings};
use strlint::release::{Source, Text};

use super::error::CliError;
use super::git::Blob;
use super::{files, git};

/// A `[[release]]`. Its paths are absolute.
#[derive(Clone, PartialEq)]
pub struct Configured {
    pub map: PathBuf,
    pub text: Option<PathBuf>,
    pub output: PathBuf,
    pub recipe: Recipe,
    /// The configuration's folder, which the map and the text must not leave.
    folder: PathBuf,
    /// The output was given in full, as the game's own folder is, and so is shown in full.
    is_output_absolute: bool,
    /// Under `--staged`, the text file as git's index has it, if it does.
    pub staged_text: Option<Option<Blob>>,
}

impl Configured {
    pub fn new(table: &ReleaseTable, folder: &Path) -> Self {
        let path = |path: &String| files::absolute(&folder.join(path));
        Self {
            map: path(&table.map),
            text: table.text.as_ref().map(path),
            output: path(&table.output),
            recipe: table.recipe.clone(),
            folder: folder.to_owned(),
            is_output_absolute: Path::new(&table.output).is_absolute(),
            staged_text: None,
        }
    }

    pub fn is_of(&self, map: &Path) -> bool {
        files::leads_to(&self.map, map)
    }

    pub fn has_text(&self, file: &Path) -> bool {
        self.text.as_ref().is_some_and(|text| files::leads_to(text, file))
    }

    /// Spells the paths as they are typed in the folder `here`.
    pub fn order(&self, here: &Path) -> Order {
        let shown =
            |path: &Path| files::with_slashes(&files::seen_from(&files::absolute(here), path));
        Order {
            output: if self.is_output_absolute {
                files::with_slashes(&self.output)
            } else {
                shown(&self.output)
            },
            text: self.text.as_deref().map(shown),
            recipe: self.recipe.clone(),
        }
    }

    pub fn read_text<'a>(&self, order: &'a Order) -> Option<Text<'a>> {
        let (name, path) = order.text.as_deref().zip(self.text.as_deref())?;
        let bytes = match &self.staged_text {
            Some(Some(blob)) => blob.read(),
            Some(None) => Err(CliError::NotStaged.into()),
            None => self.check_within(path).and_then(|()| read_edits(path)),
        };
        Some((name, bytes))
    }

    /// A link in a stranger's repository must not bring a file from elsewhere into a map.
    pub fn check_within(&self, file: &Path) -> Result<()> {
        match (file.canonicalize(), self.folder.canonicalize()) {
            (Ok(file), Ok(folder)) if !file.starts_with(&folder) => Err(CliError::LeadsOut.into()),
            _ => Ok(()),
        }
    }
}

/// Reads a map that copies are to be made from, from the disk or from git.
pub fn source(map: &Path, name: &Path, settings: &Settings) -> Result<Source> {
    Source::new(&name.to_string_lossy(), &git::file_name(name), git::read_map(map)?, settings)
}

/// Gives the source's report with its releases, whose paths are spelled as seen from `here`.
pub fn judge(source: &Source, releases: &[Configured], here: &Path) -> Report {
    let orders: Vec<_> = releases.iter().map(|release| release.order(here)).collect();
    source.judged_by(
        orders.iter().zip(releases).map(|(order, release)| (order, release.read_text(order))),
    )
}

pub fn read_edits(path: &Path) -> Result<Vec<u8>> {
    files::refuse_other_spreadsheet(path)?;
    files::read(path, Limit::Edited)
}
