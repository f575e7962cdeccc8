//! A `[[release]]` of `strlint.toml`. The file may come from a stranger, so its paths are checked
//! here as far as their spelling goes. Links are left to whoever opens them.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use strum::VariantNames;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use super::mistakes::Fault;
use super::quoted;
use super::values::{OrFault, Value, check_keys, codepage, get, list, one_of, require, typed};
use crate::budget::Step;
use crate::edits::ImportOptions;
use crate::file_names;
use crate::lint::{Recipe, Target};
use crate::text::Encoding;

pub const KEYS: [&str; 9] =
    ["map", "text", "output", "target", "encoding", "codepage", "drop", "skip-conflicts", "by-id"];

/// One `[[release]]` as it is written. The paths start at the file's folder, and have `/` between their parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReleaseTable {
    pub map: String,
    pub text: Option<String>,
    pub output: String,
    pub recipe: Recipe,
}

impl ReleaseTable {
    /// Gives each of [`KEYS`] with its value as TOML, or with `None` where it has its default.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, Option<String>)> + use<> {
        let Recipe { target, codepage, encoding, drop, import, lifts_limit: _ } = &self.recipe;
        let drops: Vec<_> = drop.iter().map(|step| quoted(step.id())).collect();
        let encoding = if *encoding == Encoding::Stored { None } else { Some(encoding.id()) };
        let drop = if drops.is_empty() { None } else { Some(format!("[{}]", drops.join(", "))) };
        let skip_conflicts = if import.skips_conflicts { Some("true".to_owned()) } else { None };
        let keys: [_; KEYS.len()] = [
            ("map", Some(quoted(&self.map))),
            ("text", self.text.as_deref().map(quoted)),
            ("output", Some(quoted(&self.output))),
            ("target", target.map(|target| quoted(target.into()))),
            ("encoding", encoding.map(quoted)),
            ("codepage", codepage.as_ref().map(|codepage| quoted(&codepage.label))),
            ("drop", drop),
            ("skip-conflicts", skip_conflicts),
            ("by-id", None),
        ];
        keys.into_iter()
    }

    /// Lists what would be lost if `new` took this release's place, as the file spells it.
    pub fn lost_to(&self, new: &Self) -> Vec<String> {
        let mut lost = Vec::new();
        for (key, value) in self.keys() {
            if let Some(value) = value
                && self.loses_key_to(new, key)
            {
                lost.push(format!("{key} = {value}"));
            }
        }
        lost
    }

    /// To name another target or encoding is a choice, but to leave one out may be a slip.
    fn loses_key_to(&self, new: &Self, key: &str) -> bool {
        match key {
            "map" => self.map != new.map,
            "text" => self.text != new.text,
            "target" => new.recipe.target.is_none(),
            "encoding" => {
                let of_target = new.recipe.target.and_then(Target::korean_encoding);
                new.recipe.encoding == Encoding::Stored && of_target != Some(self.recipe.encoding)
            }
            "codepage" => new.recipe.codepage.is_none(),
            "drop" => self.recipe.drop.iter().any(|step| !new.recipe.drop.contains(step)),
            _ => false,
        }
    }
}

impl fmt::Display for ReleaseTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "[[release]]")?;
        for (key, value) in self.keys() {
            if let Some(value) = value {
                writeln!(f, "{key} = {value}")?;
            }
        }
        Ok(())
    }
}

/// A release with the place of its `output`, which a clash with another release is blamed on.
struct LocatedRelease {
    release: ReleaseTable,
    output_at: Range<usize>,
}

/// Reads every release. No output may be a file that any release reads, or that another writes.
pub(super) fn read_all(top: &Value) -> OrFault<Vec<ReleaseTable>> {
    let located = list(top, "release", read)?;

    let mut inputs = HashSet::new();
    for LocatedRelease { release, .. } in &located {
        inputs.insert(ComparablePath::of(&release.map));
        if let Some(text) = &release.text {
            inputs.insert(ComparablePath::of(text));
        }
    }

    let mut outputs = HashSet::new();
    let mut releases = Vec::new();
    for LocatedRelease { release, output_at } in located {
        let output = ComparablePath::of(&release.output);
        if inputs.contains(&output) {
            return Err(Spanned::new(output_at, Fault::OutputIsSource));
        }
        if !outputs.insert(output) {
            return Err(Spanned::new(output_at, Fault::SharedOutput));
        }
        releases.push(release);
    }
    Ok(releases)
}

fn read(table: &Value) -> OrFault<LocatedRelease> {
    check_keys(table, &KEYS)?;
    let map = require(table, "map", input_path)?;
    let output = require(table, "output", output_path)?;
    let recipe = read_recipe(table)?;
    let text = get(table, "text", input_path)?;
    Ok(LocatedRelease {
        release: ReleaseTable { map, text, output, recipe },
        output_at: span_of(table, "output"),
    })
}

fn read_recipe(table: &Value) -> OrFault<Recipe> {
    let encoding = get(table, "encoding", |it| one_of(it, Encoding::VARIANTS))?.unwrap_or_default();
    // Files from 0.2 may have this key. It has no effect, since nobody can vouch for later saves.
    switch(table, "by-id")?;
    let recipe = Recipe {
        target: get(table, "target", |it| one_of(it, Target::VARIANTS))?,
        codepage: get(table, "codepage", codepage)?,
        encoding,
        drop: list(table, "drop", step)?,
        import: ImportOptions { skips_conflicts: switch(table, "skip-conflicts")?, by_id: false },
        lifts_limit: false,
    };

    // A target that comes from the map is not known here, and is checked when the release is made.
    if let Some(target) = recipe.target
        && !target.allows(encoding)
    {
        return Err(Spanned::new(span_of(table, "encoding"), Fault::ClassicAsUtf8));
    }
    Ok(recipe)
}

/// Gives the place of a key's value, or of the table if it lacks the key.
fn span_of(table: &Value, key: &str) -> Range<usize> {
    table.get_ref().get(key).unwrap_or(table).span()
}

/// A switch that is left out is off.
fn switch(table: &Value, key: &str) -> OrFault<bool> {
    let value = get(table, key, |it| typed(it).ok_or(Fault::NotTrueOrFalse.at(it)))?;
    Ok(value.unwrap_or(false))
}

fn step(value: &Value) -> OrFault<Step> {
    let named = Step::DROPS.into_iter().find(|step| value.get_ref().as_str() == Some(step.id()));
    named.ok_or_else(|| Fault::not_one_of(value, &Step::DROPS.map(Step::id)))
}

fn input_path(value: &Value) -> OrFault<String> {
    let path = path(value)?;
    if leads_out(&path) {
        return Err(Fault::OutsideFolder.at(value));
    }
    Ok(path)
}

fn output_path(value: &Value) -> OrFault<String> {
    let path = path(value)?;
    if !file_names::is_map(&path) {
        return Err(Fault::OutputIsNoMap.at(value));
    }
    Ok(path)
}

fn path(value: &Value) -> OrFault<String> {
    let path = value.get_ref().as_str().unwrap_or_default();
    // In double quotes, TOML reads the `\r` of `maps\release` as a control character.
    if path.is_empty() || path.contains(char::is_control) {
        return Err(Fault::BadPath.at(value));
    }
    Ok(path.replace('\\', "/"))
}

fn leads_out(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    starts_at_root_or_home(path) || has_drive || parts(path).first() == Some(&"..")
}

fn starts_at_root_or_home(path: &str) -> bool {
    path.starts_with('/') || path.starts_with("~/")
}

/// Works out `.` and `..`, as far as the path itself goes.
fn parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts
}

/// Windows and macOS take two names for one if they differ only in letter case or composition.
#[derive(PartialEq, Eq, Hash)]
struct ComparablePath {
    starts_at_root_or_home: bool,
    folded: String,
}

impl ComparablePath {
    fn of(path: &str) -> Self {
        Self {
            starts_at_root_or_home: starts_at_root_or_home(path),
            folded: parts(path).join("/").to_lowercase().nfc().collect(),
        }
    }
}

/// A release is a copy that `strlint build` makes from a map, again after each save.
#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[schemars(rename = "Release", rename_all = "kebab-case", deny_unknown_fields)]
#[expect(dead_code, reason = "this type is only described")]
pub struct Described {
    /// The source map lies in or below this file's folder.
    map: String,
    /// The edits of this file are imported. It lies in or below this file's folder.
    text: Option<String>,
    /// The release is written to this map, which may lie anywhere. A leading `~` is the user's folder.
    output: String,
    /// The target says which games the release is for. Without it, the map's own holds.
    target: Option<Target>,
    /// The text is converted to this encoding.
    encoding: Option<Encoding>,
    /// The map is read in this legacy code page. Without it, the map's own holds.
    codepage: Option<String>,
    /// The release leaves these things out.
    #[schemars(default, extend("items" = { "enum": Step::DROPS.map(Step::id) }))]
    drop: Vec<String>,
    /// If this is true, the release is built without the edits that are in conflict with the map.
    skip_conflicts: Option<bool>,
    /// This key has no effect. A text file that has only ids and text is refused.
    by_id: Option<bool>,
}

#[test]
fn the_schema_describes_the_keys_that_are_read() {
    let schema = schemars::schema_for!(Described);
    let keys = schema.get("properties").unwrap().as_object().unwrap().keys();
    assert_eq!(HashSet::from(KEYS), keys.map(String::as_str).collect());
}
