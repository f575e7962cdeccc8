//! `--remember` adds a run of `fix` or `import` to `strlint.toml` as a release, or renews the
//! release that has its output. All else in the file stays as it is.

use std::path::{Path, PathBuf};

use strlint::config::ReleaseTable;
use strlint::error::Result;
use strlint::limits::Limit;
use strlint::lint::Recipe;
use strlint::text;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::config::{self, Config};
use super::error::{CliError, Failure, Misuse};
use super::session::Session;
use super::{files, git, output};

/// The configuration with the release in it. It has been checked, but not yet written.
pub struct Remembered {
    pub path: PathBuf,
    text: String,
    pub config: Config,
}

impl Remembered {
    pub fn new(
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
        let is_below_here = files::absolute(map).starts_with(files::absolute(Path::new(".")));
        let path = match earlier.path.as_os_str().is_empty() {
            false => files::from_here(&earlier.path),
            true if is_below_here => config::FILE_NAME.into(),
            true => files::folder_of(map).join(config::FILE_NAME),
        };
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

        let before = if path.exists() { files::read(&path, Limit::Config) } else { Ok(Vec::new()) };
        let text = before
            .and_then(|it| with_release(&it, position, keys))
            .map_err(Failure::about(&path))?;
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

/// Sets the keys of the release at this position, or else of a new one at the end.
fn with_release(file: &[u8], position: Option<usize>, keys: Keys) -> Result<String> {
    let unreadable = || strlint::config::ConfigMistake::NotText;
    let before = text::decode_file(file).ok_or_else(unreadable)?;
    let mut document: DocumentMut = before.parse().map_err(|_| unreadable())?;
    let (mut new, releases) = (Table::new(), document.as_table_mut().get_mut("release"));
    let (is_renewal, is_inline) =
        (position.is_some(), releases.as_ref().is_some_and(|it| it.is_array()));
    let renewed = releases.zip(position).and_then(|(all, at)| all.get_mut(at)?.as_table_like_mut());
    set(renewed.unwrap_or(&mut new), keys);
    if let Some(list) =
        document.get_mut("release").and_then(Item::as_array_mut).filter(|_| !is_renewal)
    {
        list.push(new.clone().into_inline_table());
    }

    let mut after = document.to_string();
    if !is_renewal && !is_inline {
        let gap = match after.as_bytes() {
            [] | [.., b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        after += &format!("{gap}[[release]]\n{new}");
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
