//! A lint's `--remember` keeps `--target` and `--codepage` as the settings of its paths.

use std::path::Path;

use strlint::lint::Recipe;
use toml_edit::{Item, Value};

use super::{Remembered, check_on_disk, start_edit};
use crate::cli::config_edit::KeyChange;
use crate::host::config::{self, LoadedConfig};
use crate::host::error::{Failure, Misuse, cannot_read};
use crate::host::file_system::FileSystem;
use crate::host::files;
use crate::host::session::{Flags, Session};

/// The key of the configuration's list of overrides.
const OVERRIDES: &str = "overrides";

/// Gives a map or a folder this run's target and code page. Those of the configuration's own
/// folder stand at its top, and all others in an override.
pub fn settings(session: &Session, named: &Path) -> Result<Remembered, Failure> {
    check_on_disk(named)?;
    if let Err(error) = named.metadata() {
        return Err(Failure::about(named)(cannot_read(&error)));
    }
    let earlier = session.configs.nearest(named)?;
    let choices = choices(&session.flags);
    if choices.is_empty() {
        return Err(Misuse::NothingToRemember.into());
    }

    let path = config::file_for(named, earlier.file(), Path::new("."));
    let relative = LoadedConfig::parse(&path, &[], FileSystem::default())?.relative(named);
    let is_own_folder = relative.as_os_str().is_empty();
    let pattern = if is_own_folder {
        "*".to_owned()
    } else if named.is_dir() {
        pattern_for(&relative) + "/"
    } else {
        pattern_for(&relative)
    };
    let mut override_keys = vec![KeyChange::to("files", Value::from_iter([pattern.as_str()]))];
    override_keys.extend(choices.clone());

    let mut edit = start_edit(&path)?;
    let overrides = edit.tables(OVERRIDES);
    let may_be_overruled;
    if let Some(position) = overrides.iter().rposition(|table| has_only(table, &pattern)) {
        may_be_overruled = any_differs(&overrides[position + 1..], &choices);
        edit.change_table(OVERRIDES, position, override_keys.clone());
    } else if is_own_folder {
        may_be_overruled = any_differs(&overrides, &choices);
        edit.change_top_level(choices);
    } else {
        may_be_overruled = false;
        edit.add_table(OVERRIDES, override_keys.clone());
    }
    let renewed = Remembered::checked(path.clone(), &edit)?;
    if !may_be_overruled || surely_has_choices(named, &renewed.config, &session.flags) {
        return Ok(renewed);
    }

    // A later override has the last word, so the choices go into a new one behind it instead.
    let mut edit = start_edit(&path)?;
    edit.add_table(OVERRIDES, override_keys);
    Remembered::checked(path, &edit)
}

fn choices(flags: &Flags) -> Vec<KeyChange> {
    let mut choices = Vec::new();
    if let Some(target) = flags.target {
        choices.push(KeyChange::to("target", <&str>::from(target)));
    }
    if let Some(codepage) = &flags.codepage {
        choices.push(KeyChange::to("codepage", codepage.label.as_str()));
    }
    choices
}

/// Spells a pattern that matches this path alone.
fn pattern_for(relative: &Path) -> String {
    let mut pattern = String::from("/");
    for character in files::with_slashes(relative).chars() {
        if matches!(character, '[' | '*' | '?' | '{' | '}') {
            pattern.extend(['[', character, ']']);
        } else if character == '\\' || character.is_control() {
            // A pattern can spell neither of these.
            pattern.push('?');
        } else {
            pattern.push(character);
        }
    }
    pattern
}

/// Whether the override's `files` is this pattern alone.
fn has_only(table: &Item, pattern: &str) -> bool {
    let Some(files) = table.get("files").and_then(Item::as_array) else { return false };
    files.len() == 1 && files.get(0).and_then(Value::as_str) == Some(pattern)
}

/// Whether one of the overrides gives a chosen key another value.
fn any_differs(overrides: &[&Item], choices: &[KeyChange]) -> bool {
    for table in overrides {
        for choice in choices {
            let chosen = choice.value.as_ref().and_then(Value::as_str);
            if table.get(choice.key).is_some_and(|value| value.as_str() != chosen) {
                return true;
            }
        }
    }
    false
}

/// Only a map's settings can be looked up. In a folder, an override may match a map that is yet
/// to be made.
fn surely_has_choices(named: &Path, config: &LoadedConfig, flags: &Flags) -> bool {
    if named.is_dir() {
        return false;
    }
    let settings = config.settings(named);
    let chosen =
        Recipe { target: flags.target, codepage: flags.codepage.clone(), ..Recipe::default() };
    chosen.settings(&settings) == settings
}
