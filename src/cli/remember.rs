//! `--remember` writes a run into `strlint.toml`: that of `fix` or `import` as a release, and that
//! of a lint as the settings of its paths. All else in the file stays as it is.

use std::path::{Path, PathBuf};

use strlint::config::ReleaseTable;
use strlint::error::Result;
use strlint::limits::Limit;
use strlint::lint::Recipe;
use strlint::text;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::config::{self, Config};
use super::error::{CliError, Failure, Misuse, cannot_read};
use super::session::Session;
use super::{files, git, output};

/// Gives the file that a choice about this map is written to: the one that it has, or else a new
/// one in the folder `here`, or beside a map that lies elsewhere.
pub fn config_for(map: &Path, existing: Option<&Path>, here: &Path) -> PathBuf {
    let folder = match existing {
        Some(existing) => return files::from_here(existing),
        None if files::absolute(map).starts_with(files::absolute(here)) => here,
        None if map.is_dir() => map,
        None => files::folder_of(map),
    };
    files::from_here(&folder.join(config::FILE_NAME))
}

/// The configuration with the run in it. It has been checked, but not yet written.
pub struct Remembered {
    pub path: PathBuf,
    text: String,
    pub config: Config,
}

impl Remembered {
    /// Adds a release, or renews the one that has this output.
    pub fn release(
        session: &Session,
        map: &Path,
        text: Option<&Path>,
        output: &Path,
        recipe: &Recipe,
    ) -> Result<Self, Failure> {
        if [map].into_iter().chain(text).any(|it| files::is_stdin(it) || git::split(it).is_some()) {
            return Err(Misuse::RemembersNoFile.into());
        }
        let earlier = session.configs.nearest(map)?;
        let path = config_for(map, earlier.file(), Path::new("."));
        let folder = files::absolute(files::folder_of(&path));
        if let Some(outside) =
            [map].into_iter().chain(text).find(|it| !files::absolute(it).starts_with(&folder))
        {
            return Err(Failure::about(outside)(CliError::LeadsOut));
        }
        let spelled = |path: &Path| {
            let is_elsewhere = path.is_absolute() && !files::absolute(path).starts_with(&folder);
            let relative = || files::seen_from(&folder, &files::absolute(path));
            files::with_slashes(&if is_elsewhere { path.to_owned() } else { relative() })
        };
        let release = ReleaseTable {
            map: spelled(map),
            text: text.map(spelled),
            output: spelled(output),
            recipe: recipe.clone(),
        };
        let keys = release
            .keys()
            .map(|(key, value)| (key, value.and_then(|it| it.parse().ok())))
            .collect();
        let position = earlier.releases.iter().position(|it| files::leads_to(&it.output, output));
        Self::changed(path, |document| set_table(document, "release", position, keys))
    }

    /// Gives a map or a folder this run's target and code page. Those of the configuration's own
    /// folder stand at its top, and all others in an override.
    pub fn settings(session: &Session, named: &Path) -> Result<Self, Failure> {
        if files::is_stdin(named) || git::split(named).is_some() {
            return Err(Misuse::RemembersNoFile.into());
        }
        named.metadata().map_err(|error| Failure::about(named)(cannot_read(&error)))?;
        let (flags, earlier) = (&session.flags, session.configs.nearest(named)?);
        let mut keys = Keys::new();
        if let Some(target) = flags.target {
            keys.push(("target", Some(<&str>::from(target).into())));
        }
        if let Some(codepage) = &flags.codepage {
            keys.push(("codepage", Some(codepage.label.as_str().into())));
        }
        if keys.is_empty() {
            return Err(Misuse::NothingToRemember.into());
        }

        let path = config_for(named, earlier.file(), Path::new("."));
        let relative = Config::parse(&path, Ok(Vec::new()))?.relative(named);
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

    /// `change` gives the text that is to be added at the file's end, if there is any.
    fn changed(
        path: PathBuf,
        change: impl FnOnce(&mut DocumentMut) -> Option<String>,
    ) -> Result<Self, Failure> {
        let before = if path.exists() { files::read(&path, Limit::Config) } else { Ok(Vec::new()) };
        let text = before.and_then(|it| rewritten(&it, change)).map_err(Failure::about(&path))?;
        let config = Config::parse(&path, Ok(text.clone().into_bytes()))?;
        output::check_destination(&path, true).map_err(Failure::about(&path))?;
        Ok(Self { path, text, config })
    }

    pub fn write(&self) -> Result<(), Failure> {
        output::write_file(&self.path, self.text.as_bytes(), true)
            .map_err(Failure::about(&self.path))
    }
}

/// A key that is `None` has its default, and is left out.
type Keys = Vec<(&'static str, Option<Value>)>;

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
fn overrides_differ(document: &DocumentMut, from: usize, keys: &Keys) -> bool {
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

/// Sets the keys of the table at this position in a list of tables, or else of a new one. Gives
/// the new one if it has to be added at the file's end.
fn set_table(
    document: &mut DocumentMut,
    list: &str,
    position: Option<usize>,
    keys: Keys,
) -> Option<String> {
    let tables = document.as_table_mut().get_mut(list);
    if let Some(position) = position {
        set(tables?.get_mut(position)?.as_table_like_mut()?, keys);
        return None;
    }
    let mut new = Table::new();
    set(&mut new, keys);
    if let Some(inline) = tables.and_then(Item::as_array_mut) {
        inline.push(new.into_inline_table());
        return None;
    }
    Some(format!("[[{list}]]\n{new}"))
}

fn rewritten(
    file: &[u8],
    change: impl FnOnce(&mut DocumentMut) -> Option<String>,
) -> Result<String> {
    let unreadable = || strlint::config::ConfigMistake::NotText;
    let before = text::decode_file(file).ok_or_else(unreadable)?;
    let mut document: DocumentMut = before.parse().map_err(|_| unreadable())?;
    let added = change(&mut document);
    let mut after = document.to_string();
    if let Some(added) = added {
        after += match after.as_bytes() {
            [] | [.., b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        after += &added;
    }
    // The file keeps the line ends and the mark that Notepad gave it.
    if before.contains("\r\n") {
        after = after.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(if encoding_rs::Encoding::for_bom(file).is_some() {
        format!("\u{FEFF}{after}")
    } else {
        after
    })
}

/// A value that is renewed keeps the comment behind it, and one that is as it was keeps its spelling.
fn set(table: &mut dyn TableLike, keys: Keys) {
    for (key, value) in keys {
        match (table.get_mut(key).and_then(Item::as_value_mut), value) {
            (Some(old), Some(new)) if old.as_str().is_some() && old.as_str() == new.as_str() => {}
            (Some(old), Some(mut new)) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (None, Some(new)) => drop(table.insert(key, new.into())),
            (_, None) => remove(table, key),
        }
    }
}

/// The comments above and behind the key stay, above the key that follows it.
fn remove(table: &mut dyn TableLike, key: &str) {
    let prefix = |table: &dyn TableLike, key: &str| {
        table
            .key(key)
            .and_then(|it| it.leaf_decor().prefix()?.as_str().map(str::to_owned))
            .unwrap_or_default()
    };
    let behind =
        table.get(key).and_then(|it| it.as_value()?.decor().suffix()?.as_str()).unwrap_or_default();
    let behind = if behind.contains('#') { format!("{}\n", behind.trim()) } else { String::new() };
    let comments = prefix(table, key) + &behind;
    let next = table.iter().map(|(name, _)| name).skip_while(|&name| name != key).nth(1);
    let heir = next.unwrap_or("output").to_owned();
    table.remove(key);
    let comments = comments.contains('#').then(|| comments + &prefix(table, &heir));
    if let Some((comments, mut heir)) = comments.zip(table.key_mut(&heir)) {
        heir.leaf_decor_mut().set_prefix(comments);
    }
}
