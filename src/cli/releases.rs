//! The releases of a `strlint.toml`, with their paths worked out and checked, and their texts read.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use same_file::Handle;
use strlint::config::ReleaseTable;
use strlint::error::{Error, Result};
use strlint::limits::Limit;
use strlint::lint::{Order, Recipe, Refusal, Standing};

use super::error::{CliError, Protected};
use super::git::Blob;
use super::{files, output};

/// A `[[release]]`. Its paths are absolute.
#[derive(Clone, PartialEq)]
pub struct Configured {
    pub map: PathBuf,
    pub text: Option<PathBuf>,
    pub output: PathBuf,
    pub recipe: Recipe,
    /// The output was given in full, as the game's own folder is, and so is shown in full.
    is_output_absolute: bool,
    /// One of the paths, and why it cannot be used. [`check_paths`] sets this.
    pub fault: Option<(PathBuf, Error)>,
    /// Under `--staged`, the text file as git's index has it, if it does.
    pub staged_text: Option<Option<Blob>>,
}

/// The bytes of a release's text file, if it has one, or else why its files cannot be used.
pub type Text = Result<Option<Vec<u8>>, Refusal>;

impl Configured {
    pub fn new(table: &ReleaseTable, folder: &Path) -> Self {
        let path = |path: &String| files::absolute(&folder.join(path));
        Self {
            map: path(&table.map),
            text: table.text.as_ref().map(path),
            output: path(&table.output),
            recipe: table.recipe.clone(),
            is_output_absolute: Path::new(&table.output).is_absolute(),
            fault: None,
            staged_text: None,
        }
    }

    pub fn is_of(&self, map: &Path) -> bool {
        files::leads_to(&self.map, map)
    }

    /// Whether the order names this release's files, and has its recipe.
    pub fn is(&self, order: &Order) -> bool {
        let has_text =
            order.text.as_ref().map_or(self.text.is_none(), |it| self.has_text(it.as_ref()));
        has_text
            && self.recipe == order.recipe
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
            recipe: self.recipe.clone(),
            standing: Standing::Configured,
            force: false,
        }
    }

    fn spell(&self, path: &Path, here: &Path) -> String {
        if self.is_output_absolute && path == self.output {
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

    pub fn read_text(&self, here: &Path) -> Text {
        self.check(here)?;
        let Some(path) = &self.text else { return Ok(None) };
        let bytes = match &self.staged_text {
            Some(Some(blob)) => blob.read(),
            Some(None) => Err(CliError::NotStaged.into()),
            None => read_edits(path),
        };
        bytes.map(Some).map_err(Refusal::about(&self.spell(path, here)))
    }
}

pub fn read_edits(path: &Path) -> Result<Vec<u8>> {
    files::refuse_other_spreadsheet(path)?;
    files::read(path, Limit::Edited)
}

/// A link in a stranger's repository must not bring a file from elsewhere into a map.
pub fn lies_within(file: &Path, folder: &Path) -> bool {
    match (file.canonicalize(), folder.canonicalize()) {
        (Ok(file), Ok(folder)) => file.starts_with(folder),
        _ => true,
    }
}

/// Gives each release its fault, if it has one. The configuration in `folder` has checked how the
/// paths are spelled, and this follows their links.
pub fn check_paths(releases: &mut [Configured], folder: &Path) {
    let mut inputs = HashMap::new();
    for release in releases.iter() {
        for path in [&release.map].into_iter().chain(&release.text) {
            let input =
                || Input { identity: Identity::of(path), is_within: lies_within(path, folder) };
            inputs.entry(path.clone()).or_insert_with(input);
        }
    }
    let outputs: Vec<_> = releases.iter().map(|it| Identity::of(&it.output)).collect();
    for (release, identity) in releases.iter_mut().zip(&outputs) {
        let mut own_inputs = [&release.map].into_iter().chain(&release.text);
        if let Some(outside) = own_inputs.find(|&path| !inputs[path].is_within) {
            release.fault = Some((outside.clone(), CliError::LeadsOut.into()));
        } else if let Err(error) = check_output(&release.output, identity, &inputs, &outputs) {
            release.fault = Some((release.output.clone(), error));
        }
    }
}

/// Refuses an output that is no map's name, or is a file that some release is made from or also
/// writes.
fn check_output(
    output: &Path,
    identity: &Identity,
    inputs: &HashMap<PathBuf, Input>,
    outputs: &[Identity],
) -> Result<()> {
    output::check_not_text(output)?;
    if !files::has_map_extension(identity.real.as_ref().ok_or(CliError::NotAFile)?) {
        return Err(CliError::WrongExtension.into());
    }
    if inputs.values().any(|input| input.identity.is(identity)) {
        return Err(CliError::OutputIsInput(Protected::Source).into());
    }
    if outputs.iter().filter(|other| other.is(identity)).count() > 1 {
        return Err(CliError::OutputIsInput(Protected::OtherRelease).into());
    }
    Ok(())
}

struct Input {
    identity: Identity,
    is_within: bool,
}

/// Tells whether two paths lead to one file, which need not exist yet.
struct Identity {
    real: Option<PathBuf>,
    /// The hash of the file's handle, which hard links share. An open handle for each release
    /// could be more than the system allows.
    handle: Option<u64>,
}

impl Identity {
    fn of(path: &Path) -> Self {
        // Opening a named pipe would wait forever.
        let handle = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let hash = |handle| BuildHasherDefault::<DefaultHasher>::new().hash_one(handle);
        Self { real: output::real_destination(path), handle: handle.map(hash) }
    }

    fn is(&self, other: &Self) -> bool {
        self.real.is_some() && self.real == other.real
            || self.handle.is_some() && self.handle == other.handle
    }
}
