//! `fix --remember` and `import --remember` keep their run as a `[[release]]`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use strlint::config::{ConfigMistake, Fault, ReleaseTable};
use strlint::error::Error;
use strlint::lint::Recipe;

use super::{Remembered, check_on_disk, start_edit};
use crate::cli::config_edit::KeyChange;
use crate::host::error::{Failure, Protected, RunError, other_name};
use crate::host::releases::Configured;
use crate::host::session::Session;
use crate::host::{config, files, release_paths};

/// The key of the configuration's list of releases.
const RELEASES: &str = "release";

/// A run of `fix` or `import`, with its paths as they were typed.
pub struct Request<'a> {
    pub map: &'a Path,
    pub text: Option<&'a Path>,
    pub output: &'a Path,
    pub recipe: Recipe,
}

/// A configuration with a release in it that was added or renewed.
pub struct RememberedRelease {
    pub file: Remembered,
    /// The file had a release with this output.
    pub is_renewal: bool,
    /// The release had these lines, and the run lacks them. Only `--force` may take them away.
    pub lost: Vec<String>,
}

/// Adds a release, or renews the one that has this output.
pub fn release(session: &Session, request: &Request) -> Result<RememberedRelease, Failure> {
    for input in request.inputs() {
        check_on_disk(input)?;
    }
    let config = session.configs.nearest(request.map)?;
    let path = config::file_for(request.map, config.file(), Path::new("."));
    let mut table = request.table(&files::absolute(files::folder_of(&path)))?;
    let position = config.releases.writing_to(request.output).first().copied();

    let mut edit = start_edit(&path)?;
    let mut lost = Vec::new();
    if let Some(position) = position {
        let earlier = &config.releases.all[position];
        keep_spelling_of_paths(&mut table, earlier, request);
        lost = earlier.table.lost_to(&table);
        edit.change_table(RELEASES, position, changes(&table, Some(&earlier.table)));
    } else {
        edit.add_table(RELEASES, changes(&table, None));
    }

    let file = Remembered::checked(path, &edit)
        .map_err(|failure| as_fault_of_output(failure, request.output))?;
    let all = &file.config.releases.all;
    let release = &all[position.unwrap_or(all.len() - 1)];
    release_paths::checked(release, &file.config, &session.configs).check(Path::new("."))?;
    Ok(RememberedRelease { file, is_renewal: position.is_some(), lost })
}

impl Request<'_> {
    fn inputs(&self) -> Vec<&Path> {
        match self.text {
            Some(text) => vec![self.map, text],
            None => vec![self.map],
        }
    }

    /// Gives the run as a release of the configuration in `folder`.
    fn table(&self, folder: &Path) -> Result<ReleaseTable, Failure> {
        for input in self.inputs() {
            if files::below(input, folder).is_none() {
                return Err(Failure::about(input)(RunError::LeadsOut));
            }
        }
        Ok(ReleaseTable {
            map: spelled(self.map, folder)?,
            text: self.text.map(|text| spelled(text, folder)).transpose()?,
            output: spelled(self.output, folder)?,
            recipe: self.recipe.clone(),
        })
    }
}

/// Spells a path as the configuration in `folder` reads it back.
fn spelled(typed: &Path, folder: &Path) -> Result<String, Failure> {
    let path = path_in_config(typed, folder);
    let text = files::with_slashes(&path);
    if path.to_str().is_none() || text.contains(|c: char| c == '\\' || c.is_control()) {
        return Err(Failure::about(typed)(RunError::UnwritableName));
    }
    Ok(text)
}

/// The path starts at `folder`, unless it lies outside and was typed in full.
fn path_in_config(typed: &Path, folder: &Path) -> PathBuf {
    let whole = files::absolute(typed);
    let relative = match files::below(&whole, folder) {
        Some(inside) => inside,
        None if typed.is_absolute() => return with_tilde(whole),
        None => files::seen_from(folder, &whole),
    };
    // A folder that is named `~` must not be read back as the home folder.
    if relative.starts_with("~") { Path::new(".").join(relative) } else { relative }
}

/// Writes the home folder as `~`, since a teammate's has another name.
fn with_tilde(whole: PathBuf) -> PathBuf {
    if let Some(home) = std::env::home_dir()
        && let Some(rest) = files::below(&whole, &home)
    {
        return Path::new("~").join(rest);
    }
    whole
}

/// A path that leads to the same file as before stays as the maker wrote it.
fn keep_spelling_of_paths(table: &mut ReleaseTable, earlier: &Configured, request: &Request) {
    table.output.clone_from(&earlier.table.output);
    if files::leads_to(&earlier.map, request.map) {
        table.map.clone_from(&earlier.table.map);
    }
    if request.text.is_some_and(|text| earlier.has_text(text)) {
        table.text.clone_from(&earlier.table.text);
    }
}

/// Leaves out each key that keeps its value, so that it also keeps the maker's spelling.
fn changes(table: &ReleaseTable, earlier: Option<&ReleaseTable>) -> Vec<KeyChange> {
    let earlier_values: HashMap<_, _> = match earlier {
        Some(earlier) => earlier.keys().collect(),
        None => HashMap::new(),
    };
    let mut changes = Vec::new();
    for (key, value) in table.keys() {
        let keeps_value = value.is_some() && earlier_values.get(key) == Some(&value);
        if !keeps_value {
            changes.push(KeyChange { key, value: value.and_then(|toml| toml.parse().ok()) });
        }
    }
    changes
}

/// The line that the configuration refuses was never written, so the maker hears of `-o` instead.
fn as_fault_of_output(failure: Failure, output: &Path) -> Failure {
    let Some(ConfigMistake::OnLine { fault, .. }) = failure.error.reason() else { return failure };
    let protected = match fault {
        Fault::OutputIsNoMap => return Failure::about(output)(RunError::WrongExtension),
        Fault::OutputIsSource => Protected::ReleaseInput,
        Fault::SharedOutput => Protected::OtherRelease,
        _ => return failure,
    };
    let error = Error::from(RunError::OutputIsInput(protected));
    Failure::about(output)(error.advising(|lang| other_name(lang).to_owned()))
}
