//! Refuses a release whose paths would bring in a file from elsewhere, or write over someone's
//! work. The configuration has checked how they are spelled, and this follows their links.

use std::path::{Path, PathBuf};

use strlint::error::{Error, Result};

use super::config::{Configs, LoadedConfig};
use super::error::{Protected, RunError};
use super::files;
use super::releases::{Configured, Releases};

/// Gives a release of `config` with its fault, if it has one.
pub fn checked(release: &Configured, config: &LoadedConfig, configs: &Configs) -> Configured {
    Configured { fault: fault(release, &config.releases, configs), ..release.clone() }
}

fn fault(release: &Configured, releases: &Releases, configs: &Configs) -> Option<(PathBuf, Error)> {
    if let Err(error) = check_counts(release, configs) {
        return Some((release.map.clone(), error));
    }
    for input in release.inputs() {
        if !releases.file_system.lies_within(input, &release.folder) {
            return Some((input.clone(), RunError::LeadsOut.into()));
        }
    }
    match check_output(release, releases) {
        Ok(real) => fault_by_other_configs(&release.output, &real, configs),
        Err(error) => Some((release.output.clone(), error)),
    }
}

/// Refuses a release whose map has a nearer configuration. A map goes by the nearest alone, so no
/// lint would judge that release.
pub fn check_counts(release: &Configured, configs: &Configs) -> Result<()> {
    let Ok(nearest) = configs.nearest(&release.map) else { return Ok(()) };
    let is_nearer = nearest.folder != release.folder && nearest.folder.starts_with(&release.folder);
    if !is_nearer {
        return Ok(());
    }
    let nearer = files::with_slashes(&files::from_here(&nearest.path));
    Err(RunError::HiddenRelease(nearer).into())
}

/// Refuses an output that is no map's name, or is a file that some release is made from or also
/// writes. Gives the file that it leads to.
fn check_output(release: &Configured, releases: &Releases) -> Result<PathBuf> {
    let output = &release.output;
    if let Some(name) = files::variable_in(release.table.output.as_ref()) {
        return Err(RunError::VariableInPath(name.to_owned()).into());
    }
    let real = releases.file_system.identity(output).real.ok_or(RunError::NotAFile)?;
    if !files::has_map_extension(&real) {
        return Err(RunError::WrongExtension.into());
    }
    if releases.has_input(output) {
        return Err(RunError::OutputIsInput(Protected::ReleaseInput).into());
    }
    if releases.writing_to(output).len() > 1 {
        return Err(RunError::OutputIsInput(Protected::OtherRelease).into());
    }
    Ok(real)
}

/// The output may lie in another project, whose sources are as safe as this one's.
fn fault_by_other_configs(
    output: &Path,
    real: &Path,
    configs: &Configs,
) -> Option<(PathBuf, Error)> {
    for place in [output, real] {
        for (distance, file) in configs.files_above(place).iter().enumerate() {
            match configs.at(file) {
                Ok(other) if other.releases.has_input(output) => {
                    let error = RunError::OutputIsInput(Protected::ReleaseInput);
                    return Some((output.to_owned(), error.into()));
                }
                // Nobody can tell whether the output is one of that project's sources.
                Err(failure) if distance == 0 => return Some((file.clone(), failure.error)),
                _ => {}
            }
        }
    }
    None
}
