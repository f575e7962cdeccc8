//! A `[[release]]` of `strlint.toml`. The file may come from a stranger, so its paths are checked
//! here as far as their spelling goes. Links are left to whoever opens them.

use std::collections::HashSet;
use std::fmt;

use strum::VariantNames;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use super::mistakes::Fault;
use super::{Checked, Value, check_keys, codepage, get, list, one_of, typed};
use crate::budget::Step;
use crate::edits::ImportOptions;
use crate::file_names;
use crate::lint::{Recipe, Target};
use crate::text::Encoding;

pub const KEYS: [&str; 9] =
    ["map", "text", "output", "target", "encoding", "codepage", "drop", "skip-conflicts", "by-id"];

/// The paths start at the file's folder, and have `/` between their parts.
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
        // JSON spells a string as TOML does, but for the one character that TOML must escape too.
        let quoted =
            |text: &str| serde_json::Value::from(text).to_string().replace('\x7F', "\\u007F");
        let drops: Vec<_> = drop.iter().map(|step| quoted(step.id())).collect();
        KEYS.into_iter().zip([
            Some(quoted(&self.map)),
            self.text.as_deref().map(quoted),
            Some(quoted(&self.output)),
            target.map(|it| quoted(it.into())),
            (*encoding != Encoding::Stored).then(|| quoted(encoding.id())),
            codepage.as_ref().map(|it| quoted(&it.label)),
            (!drops.is_empty()).then(|| format!("[{}]", drops.join(", "))),
            import.skips_conflicts.then(|| true.to_string()),
            None,
        ])
    }

    /// Lists what would be lost if `new` took this release's place, as the file spells it. To name
    /// another target or encoding is a choice, and to leave one out may be a slip.
    pub fn lost_to(&self, new: &Self) -> Vec<String> {
        let (old, recipe) = (&self.recipe, &new.recipe);
        let is_converted = recipe.encoding != Encoding::Stored
            || old.encoding == Encoding::Cp949 && recipe.target == Some(Target::Classic);
        let is_lost = |key: &str| match key {
            "map" => self.map != new.map,
            "text" => self.text != new.text,
            "target" => recipe.target.is_none(),
            "encoding" => !is_converted,
            "codepage" => recipe.codepage.is_none(),
            "drop" => old.drop.iter().any(|step| !recipe.drop.contains(step)),
            _ => false,
        };
        let mut lost = Vec::new();
        for (key, value) in self.keys() {
            if let Some(value) = value
                && is_lost(key)
            {
                lost.push(format!("{key} = {value}"));
            }
        }
        lost
    }
}

impl fmt::Display for ReleaseTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "[[release]]")?;
        self.keys().try_for_each(|(key, value)| {
            value.iter().try_for_each(|it| writeln!(f, "{key} = {it}"))
        })
    }
}

pub(super) fn read_all(top: &Value) -> Checked<Vec<ReleaseTable>> {
    let releases = list(top, "release", read)?;
    let inputs = releases.iter().flat_map(|(it, _)| [Some(&it.map), it.text.as_ref()]);
    let (inputs, mut outputs): (HashSet<_>, _) =
        (inputs.flatten().map(|it| comparable(it)).collect(), HashSet::new());
    for (release, output) in &releases {
        if inputs.contains(&comparable(&release.output)) {
            return Err(Fault::OutputIsSource.at(output));
        } else if !outputs.insert(comparable(&release.output)) {
            return Err(Fault::SharedOutput.at(output));
        }
    }
    Ok(releases.into_iter().map(|(release, _)| release).collect())
}

/// Also gives where its output is named.
fn read(table: &Value) -> Checked<(ReleaseTable, Spanned<()>)> {
    check_keys(table, &KEYS)?;
    let within = |it: &Value| {
        path(it).and_then(|path| {
            if leads_out(&path) { Err(Fault::OutsideFolder.at(it)) } else { Ok(path) }
        })
    };
    let map = get(table, "map", within)?.ok_or(Fault::MissingKey("map").at(table))?;
    let output = get(table, "output", |it| match path(it)? {
        path if file_names::is_map(&path) => Ok((path, Spanned::new(it.span(), ()))),
        _ => Err(Fault::OutputIsNoMap.at(it)),
    });
    let (output, output_at) = output?.ok_or(Fault::MissingKey("output").at(table))?;
    let switch = |key| {
        Checked::Ok(
            get(table, key, |it| typed(it).ok_or(Fault::NotTrueOrFalse.at(it)))?.unwrap_or(false),
        )
    };
    let encoding = get(table, "encoding", |it| Ok((one_of(it, Encoding::VARIANTS)?, it.span())))?;
    let (encoding, encoding_at) = encoding.unwrap_or_default();
    // Files from 0.2 may have this key, though nobody can vouch for the ids of saves to come.
    switch("by-id")?;
    let recipe = Recipe {
        target: get(table, "target", |it| one_of(it, Target::VARIANTS))?,
        codepage: get(table, "codepage", codepage)?,
        encoding,
        drop: list(table, "drop", step)?,
        import: ImportOptions { skips_conflicts: switch("skip-conflicts")?, by_id: false },
        lifts_limit: false,
    };
    // The map's own target is not known here, so the release is checked again when it is made.
    if recipe.check(Target::default()).is_err() {
        return Err(Spanned::new(encoding_at, Fault::ClassicAsUtf8));
    }
    Ok((ReleaseTable { map, text: get(table, "text", within)?, output, recipe }, output_at))
}

fn step(value: &Value) -> Checked<Step> {
    let named = Step::DROPS.into_iter().find(|step| value.get_ref().as_str() == Some(step.id()));
    named.ok_or_else(|| Fault::not_one_of(value, &Step::DROPS.map(Step::id)))
}

/// In double quotes, TOML reads the `\r` of `maps\release` as a control character.
fn path(value: &Value) -> Checked<String> {
    let path =
        value.get_ref().as_str().filter(|it| !it.is_empty() && !it.contains(char::is_control));
    Ok(path.ok_or(Fault::BadPath.at(value))?.replace('\\', "/"))
}

fn leads_out(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    path.starts_with('/')
        || path.starts_with("~/")
        || has_drive
        || parts(path).first() == Some(&"..")
}

/// Works out `.` and `..`, as far as the path itself goes.
fn parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|&part| !part.is_empty() && part != ".") {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts
}

/// Windows and macOS take two names for one if they differ only in letter case or composition.
fn comparable(path: &str) -> (bool, String) {
    (
        path.starts_with('/') || path.starts_with("~/"),
        parts(path).join("/").to_lowercase().nfc().collect(),
    )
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
