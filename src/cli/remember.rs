//! `--remember` writes a run into `strlint.toml`: that of `fix` or `import` as a release, and that
//! of a lint as the settings of its paths. All else in the file stays as it is.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use strlint::bytes::fingerprint;
use strlint::config::{ConfigMistake, Fault, ReleaseTable};
use strlint::error::Error;
use strlint::limits::Limit;
use strlint::lint::Recipe;
use toml_edit::{DocumentMut, Item, Value};

use super::config_edit::{KeyChanges, rewritten, set, set_table};
use super::overwriting;
use super::saving::{self, IfExists};
use crate::host::config::{self, LoadedConfig};
use crate::host::error::{Failure, Misuse, Protected, RunError, cannot_read, other_name};
use crate::host::file_system::FileSystem;
use crate::host::session::Session;
use crate::host::{files, git, links, release_paths};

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

/// A run of `fix` or `import`, with its paths as they were typed.
pub struct Request<'a> {
    pub map: &'a Path,
    pub text: Option<&'a Path>,
    pub output: &'a Path,
    pub recipe: Recipe,
}

impl Request<'_> {
    /// Gives the run as a release of the configuration in `folder`.
    fn table(&self, folder: &Path) -> Result<ReleaseTable, Failure> {
        for input in [self.map].into_iter().chain(self.text) {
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
fn spelled(path: &Path, folder: &Path) -> Result<String, Failure> {
    let whole = files::absolute(path);
    let in_full = files::below(&whole, folder).is_none() && path.is_absolute();
    let spelled = if in_full {
        // A teammate's folder has another name.
        let below_home = std::env::home_dir().and_then(|home| files::below(&whole, &home));
        below_home.map_or(whole, |rest| Path::new("~").join(rest))
    } else {
        let relative =
            files::below(&whole, folder).unwrap_or_else(|| files::seen_from(folder, &whole));
        if relative.starts_with("~") { Path::new(".").join(relative) } else { relative }
    };
    let text = files::with_slashes(&spelled);
    if spelled.to_str().is_none() || text.contains(|it: char| it == '\\' || it.is_control()) {
        return Err(Failure::about(path)(RunError::UnwritableName));
    }
    Ok(text)
}

/// The configuration with the run in it. It has been checked, but not yet written.
pub struct Remembered {
    pub path: PathBuf,
    text: String,
    pub config: LoadedConfig,
}

/// A configuration with a release in it that was added or renewed.
pub struct RememberedRelease {
    pub file: Remembered,
    /// The file had a release with this output.
    pub is_renewal: bool,
    /// The lines that the release has had, and that are not to be lost by a slip.
    pub lost: Vec<String>,
}

impl Remembered {
    /// Adds a release, or renews the one that has this output.
    pub fn release(session: &Session, request: &Request) -> Result<RememberedRelease, Failure> {
        let is_no_file = |it: &Path| files::is_stdin(it) || git::split(it).is_some();
        if is_no_file(request.map) || request.text.is_some_and(is_no_file) {
            return Err(Misuse::RemembersNoFile.into());
        }
        let config = session.configs.nearest(request.map)?;
        let path = config::file_for(request.map, config.file(), Path::new("."));
        let mut table = request.table(&files::absolute(files::folder_of(&path)))?;
        let position = config.releases.writing_to(request.output).first().copied();
        let mut lost = Vec::new();
        let mut earlier_keys = HashMap::new();
        if let Some(earlier) = position.map(|it| &config.releases.all[it]) {
            table.output.clone_from(&earlier.table.output);
            if files::leads_to(&earlier.map, request.map) {
                table.map.clone_from(&earlier.table.map);
            }
            if request.text.is_some_and(|text| earlier.has_text(text)) {
                table.text.clone_from(&earlier.table.text);
            }
            lost = earlier.table.lost_to(&table);
            earlier_keys.extend(earlier.table.keys());
        }
        let mut keys = KeyChanges::new();
        for (key, value) in table.keys() {
            // What stays keeps the spelling that the maker gave it.
            if value.is_none() || earlier_keys.get(key) != Some(&value) {
                keys.push((key, value.and_then(|value| value.parse().ok())));
            }
        }
        let file = Self::changed(path, |document| set_table(document, "release", position, keys))
            .map_err(|failure| as_fault_of_output(failure, request.output))?;
        let all = &file.config.releases.all;
        let release = &all[position.unwrap_or(all.len() - 1)];
        release_paths::checked(release, &file.config, &session.configs).check(Path::new("."))?;
        Ok(RememberedRelease { file, is_renewal: position.is_some(), lost })
    }

    /// Gives a map or a folder this run's target and code page. Those of the configuration's own
    /// folder stand at its top, and all others in an override.
    pub fn settings(session: &Session, named: &Path) -> Result<Self, Failure> {
        if files::is_stdin(named) || git::split(named).is_some() {
            return Err(Misuse::RemembersNoFile.into());
        }
        named.metadata().map_err(|error| Failure::about(named)(cannot_read(&error)))?;
        let (flags, earlier) = (&session.flags, session.configs.nearest(named)?);
        let mut keys = KeyChanges::new();
        if let Some(target) = flags.target {
            keys.push(("target", Some(<&str>::from(target).into())));
        }
        if let Some(codepage) = &flags.codepage {
            keys.push(("codepage", Some(codepage.label.as_str().into())));
        }
        if keys.is_empty() {
            return Err(Misuse::NothingToRemember.into());
        }

        let path = config::file_for(named, earlier.file(), Path::new("."));
        let relative = LoadedConfig::parse(&path, &[], FileSystem::default())?.relative(named);
        let is_top = relative.as_os_str().is_empty();
        let pattern = if is_top { "*".to_owned() } else { pattern_for(&relative, named.is_dir()) };
        let mut with_files = keys.clone();
        with_files.insert(0, ("files", Some(Value::from_iter([pattern.as_str()]))));
        let mut may_be_overruled = false;
        let renewed = Self::changed(path.clone(), |document| {
            let position = override_for(document, &pattern);
            let is_top_level = is_top && position.is_none();
            let later = if is_top_level { Some(0) } else { position.map(|it| it + 1) };
            may_be_overruled = later.is_some_and(|from| overrides_differ(document, from, &keys));
            if is_top_level {
                set(document.as_table_mut(), keys);
                return None;
            }
            set_table(document, "overrides", position, with_files.clone())
        })?;
        let settings = renewed.config.settings(named);
        let wanted =
            Recipe { target: flags.target, codepage: flags.codepage.clone(), ..Recipe::default() };
        if !may_be_overruled || !named.is_dir() && wanted.settings(&settings) == settings {
            return Ok(renewed);
        }
        // A later override has the last word, so this one must come behind it.
        Self::changed(path, |document| set_table(document, "overrides", None, with_files))
    }

    /// See [`rewritten`] for `change`.
    fn changed(
        path: PathBuf,
        change: impl FnOnce(&mut DocumentMut) -> Option<String>,
    ) -> Result<Self, Failure> {
        let before = if path.exists() { files::read(&path, Limit::Config) } else { Ok(Vec::new()) };
        let text = before.and_then(|it| rewritten(&it, change)).map_err(Failure::about(&path))?;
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

/// Spells a pattern that matches this path alone.
fn pattern_for(relative: &Path, is_folder: bool) -> String {
    let mut pattern = String::from("/");
    for character in files::with_slashes(relative).chars() {
        match character {
            '[' | '*' | '?' | '{' | '}' => pattern.extend(['[', character, ']']),
            // A pattern can spell neither of these.
            _ if character == '\\' || character.is_control() => pattern.push('?'),
            _ => pattern.push(character),
        }
    }
    if is_folder { pattern + "/" } else { pattern }
}

/// Whether an override from this position on gives one of the keys another value.
fn overrides_differ(document: &DocumentMut, from: usize, keys: &KeyChanges) -> bool {
    let Some(overrides) = document.get("overrides") else { return false };
    for table in (from..).map_while(|position| overrides.get(position)) {
        for (key, value) in keys {
            let wanted = value.as_ref().and_then(Value::as_str);
            if table.get(key).is_some_and(|it| it.as_str() != wanted) {
                return true;
            }
        }
    }
    false
}

/// Finds the last override that has this pattern alone.
fn override_for(document: &DocumentMut, pattern: &str) -> Option<usize> {
    let (overrides, mut last) = (document.get("overrides")?, None);
    for (position, table) in (0..).map_while(|position| overrides.get(position)).enumerate() {
        let files = table.get("files").and_then(Item::as_array);
        if files.is_some_and(|files| files.iter().map(Value::as_str).eq([Some(pattern)])) {
            last = Some(position);
        }
    }
    last
}
