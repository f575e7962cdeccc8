//! `--remember` writes a run into `strlint.toml`: that of `fix` or `import` as a release, and that
//! of a lint as the settings of its paths. All else in the file stays as it is.

mod release;
mod settings;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use strlint::bytes::fingerprint;
use strlint::limits::Limit;

pub use self::release::{RememberedRelease, Request, release};
pub use self::settings::settings;
use super::config_edit::ConfigEdit;
use super::overwriting;
use super::saving::{self, IfExists};
use crate::host::config::{self, LoadedConfig};
use crate::host::error::{Failure, Misuse};
use crate::host::file_system::FileSystem;
use crate::host::session::Session;
use crate::host::{files, git, links};

/// The configuration with the run in it. It has been checked, but not yet written.
pub struct Remembered {
    pub path: PathBuf,
    text: String,
    pub config: LoadedConfig,
}

impl Remembered {
    fn checked(path: PathBuf, edit: &ConfigEdit) -> Result<Self, Failure> {
        let text = edit.text();
        let config = LoadedConfig::parse(&path, text.as_bytes(), FileSystem::default())
            .map_err(Failure::about(&path))?;
        overwriting::check_destination(&path, IfExists::Replace).map_err(Failure::about(&path))?;
        Ok(Self { path, text, config })
    }

    pub fn write(&self) -> Result<(), Failure> {
        saving::write_file(&self.path, self.text.as_bytes(), IfExists::Replace)
            .map_err(Failure::about(&self.path))
    }
}

/// A configuration that is still to be made starts empty.
fn start_edit(config: &Path) -> Result<ConfigEdit, Failure> {
    let mut bytes = Vec::new();
    if config.exists() {
        bytes = files::read(config, Limit::Config).map_err(Failure::about(config))?;
    }
    ConfigEdit::parse(&bytes).map_err(Failure::about(config))
}

/// A configuration can name neither standard input nor `REV:path`.
fn check_on_disk(input: &Path) -> Result<(), Failure> {
    if files::is_stdin(input) || git::split(input).is_some() {
        return Err(Misuse::RemembersNoFile.into());
    }
    Ok(())
}

/// Keeps other runs from changing this map's configuration until the result is dropped, and makes
/// the session read what they have written. The system ends the lock of a run that is killed.
pub fn lock(session: &Session, map: &Path) -> Result<Option<File>, Failure> {
    let config = config::file_for(map, session.configs.nearest(map)?.file(), Path::new("."));
    // A user who has no folder of their own can still run one command at a time.
    let lock = lock_file(&config).ok();
    session.configs.forget();
    Ok(lock)
}

/// The configuration itself cannot be locked, since it is replaced or is still to be made.
fn lock_file(config: &Path) -> io::Result<File> {
    let real = links::real_destination(config).unwrap_or_default();
    let name = fingerprint(files::comparable(&real).as_os_str().as_encoded_bytes());
    let folder = files::in_state_folder("locks")?;
    fs::create_dir_all(&folder)?;
    let file = File::options().write(true).create(true).truncate(false).open(folder.join(name))?;
    file.lock()?;
    Ok(file)
}
