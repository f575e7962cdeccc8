//! The text of a `strlint.toml` gives the settings for one map. A front end finds the file.
//! The keys' doc comments go into the JSON Schema.
//!
//! The tables are read key by key, because serde tells a mistake only as an English sentence.

mod mistakes;
mod patterns;
mod release;

use std::collections::BTreeMap;
use std::path::Path;

pub use mistakes::{ConfigMistake, Fault, Hint};
pub use patterns::Patterns;
pub use release::ReleaseTable;
use serde::de::{DeserializeOwned, IntoDeserializer};
use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::chk::{STR_LIMIT, StringId};
use crate::error::Result;
use crate::lang::Lang;
use crate::limits::Limit;
use crate::lint::{Acceptance, Level, Rule, Settings, Target};
use crate::text::{self, Codepage, Encoding};

pub const FILE_NAME: &str = "strlint.toml";

/// Spells a TOML string in double quotes, where `toml` itself would choose among four kinds of quotes.
pub fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

const OPTION_KEYS: [&str; 7] =
    ["target", "encoding", "codepage", "budget", "max-strings", "warn-at", "rules"];
const TOP_KEYS: [&str; 6] = ["lang", "exclude", "include", "overrides", "accept", "release"];

/// strlint uses these settings for the maps in and below this file's folder.
#[derive(Default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(title = "strlint.toml", default, deny_unknown_fields))]
pub struct Config {
    #[cfg_attr(test, schemars(flatten))]
    options: Options,
    /// Messages are written in this language.
    pub lang: Option<Lang>,
    /// Folder searches and `--staged` pass over these maps, written as in `.gitignore`.
    pub exclude: Patterns,
    /// Folder searches and hooks also take these `.tbl` files, written as in `.gitignore`.
    pub include: Patterns,
    /// An override gives some maps other settings. A later one wins.
    overrides: Vec<Override>,
    /// An accepted finding is not reported.
    accept: Vec<Accept>,
    /// `strlint build` makes these copies. A map that has releases is judged by them.
    #[cfg_attr(test, schemars(rename = "release", with = "Vec<release::Described>"))]
    pub releases: Vec<ReleaseTable>,
}

#[derive(Default)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename_all = "kebab-case"))]
struct Options {
    /// The target says which games the map is meant for.
    target: Option<Target>,
    /// The size is judged in this encoding. Nothing is converted to it.
    encoding: Option<Encoding>,
    /// A map that is neither Korean nor Western needs its code page, such as `gbk`.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    codepage: Option<Codepage>,
    /// `near-limit` fires past this many bytes.
    #[cfg_attr(test, schemars(range(min = 1, max = STR_LIMIT)))]
    budget: Option<usize>,
    /// `near-limit` fires past this many strings.
    #[cfg_attr(test, schemars(range(min = 1, max = STR_LIMIT)))]
    max_strings: Option<usize>,
    /// `near-limit` fires from this percentage of the limit on.
    #[cfg_attr(test, schemars(range(min = 1, max = 100)))]
    warn_at: Option<usize>,
    /// A rule can be given another level, or be turned off.
    #[cfg_attr(test, schemars(default, with = "BTreeMap<tests::RuleId, Level>"))]
    rules: BTreeMap<Rule, Level>,
}

#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
struct Override {
    #[cfg_attr(test, schemars(flatten))]
    options: Options,
    /// The override applies to these maps.
    files: Patterns,
}

#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
struct Accept {
    #[cfg_attr(test, schemars(with = "tests::RuleId"))]
    rule: Rule,
    /// The finding is accepted in these maps, or in all if this is left out.
    files: Option<Patterns>,
    /// Only the string with this number is accepted.
    string: Option<u32>,
    /// Only strings that hold this text are accepted.
    text: Option<String>,
}

type Value<'a> = Spanned<DeValue<'a>>;
type Checked<T> = Result<T, Spanned<Fault>>;

impl Config {
    pub fn parse(file: &[u8]) -> Result<Self> {
        Limit::Config.check(file.len())?;
        let text = text::decode_file(file).ok_or(ConfigMistake::NotText)?;
        let top = DeTable::parse(&text).map_err(|error| Fault::of_syntax(&error, &text));
        let config =
            top.and_then(|top| Self::read(&Spanned::new(0..0, DeValue::Table(top.into_inner()))));
        Ok(config.map_err(|fault| ConfigMistake::new(fault, &text))?)
    }

    fn read(table: &Value) -> Checked<Self> {
        check_keys(table, &[&OPTION_KEYS[..], &TOP_KEYS].concat())?;
        Ok(Self {
            options: Options::read(table)?,
            lang: get(table, "lang", |it| one_of(it, Lang::VARIANTS))?,
            exclude: get(table, "exclude", patterns)?.unwrap_or_default(),
            include: get(table, "include", patterns)?.unwrap_or_default(),
            overrides: list(table, "overrides", Override::read)?,
            accept: list(table, "accept", Accept::read)?,
            releases: release::read_all(table)?,
        })
    }

    /// Lists the patterns that decide a map's settings.
    pub fn patterns(&self) -> impl Iterator<Item = &Patterns> {
        let accepted = self.accept.iter().filter_map(|it| it.files.as_ref());
        self.overrides.iter().map(|it| &it.files).chain(accepted)
    }

    /// The map's path counts from the folder of this file.
    pub fn settings(&self, map: &Path) -> Settings {
        let mut settings = Settings::default();
        let overriding =
            self.overrides.iter().filter(|it| it.files.matches(map)).map(|it| &it.options);
        for options in [&self.options].into_iter().chain(overriding) {
            settings.target = options.target.unwrap_or(settings.target);
            settings.is_target_chosen |= options.target.is_some();
            settings.encoding = options.encoding.unwrap_or(settings.encoding);
            settings.codepage = options.codepage.clone().or(settings.codepage);
            settings.budget = options.budget.or(settings.budget);
            settings.max_strings = options.max_strings.or(settings.max_strings);
            settings.warn_at = options.warn_at.or(settings.warn_at);
            settings.levels.extend(&options.rules);
        }
        for accept in &self.accept {
            if accept.files.as_ref().is_some_and(|files| !files.matches(map)) {
                continue;
            }
            let (string, text) = (accept.string.map(StringId), accept.text.clone());
            settings.accepted.push(Acceptance { rule: accept.rule, string, text });
        }
        settings
    }
}

impl Options {
    fn read(table: &Value) -> Checked<Self> {
        let number = |key, max| {
            let parse = |it: &Value| typed(it).filter(|number| (1..=max).contains(number));
            get(table, key, |it| parse(it).ok_or(Fault::NotUpTo(max).at(it)))
        };
        let levels = |rules: &Value| {
            check_keys(rules, Rule::IDS)?;
            let given = rules.get_ref().as_table().into_iter().flatten();
            let named = given.filter_map(|(id, level)| Some((Rule::named(id.get_ref())?, level)));
            named
                .map(|(rule, it)| Ok((rule, one_of(it, &["error", "warning", "note", "off"])?)))
                .collect()
        };
        Ok(Self {
            target: get(table, "target", |it| one_of(it, Target::VARIANTS))?,
            encoding: get(table, "encoding", |it| one_of(it, Encoding::VARIANTS))?,
            codepage: get(table, "codepage", codepage)?,
            budget: number("budget", STR_LIMIT)?,
            max_strings: number("max-strings", STR_LIMIT)?,
            warn_at: number("warn-at", 100)?,
            rules: get(table, "rules", levels)?.unwrap_or_default(),
        })
    }
}

impl Override {
    fn read(table: &Value) -> Checked<Self> {
        check_keys(table, &[&OPTION_KEYS[..], &["files"]].concat())?;
        let files = get(table, "files", patterns)?.ok_or(Fault::MissingKey("files").at(table))?;
        Ok(Self { options: Options::read(table)?, files })
    }
}

impl Accept {
    fn read(table: &Value) -> Checked<Self> {
        check_keys(table, &["rule", "files", "string", "text"])?;
        let named = |it: &Value| it.get_ref().as_str().and_then(Rule::named);
        let rule =
            get(table, "rule", |it| named(it).ok_or_else(|| Fault::not_one_of(it, Rule::IDS)))?;
        let rule = rule.ok_or(Fault::MissingKey("rule").at(table))?;
        let string = get(table, "string", |it| typed(it).ok_or(Fault::Unreadable.at(it)))?;
        let text = get(table, "text", |it| typed(it).ok_or(Fault::Unreadable.at(it)))?;
        if !rule.defaults().per_string && (string.is_some() || text.is_some()) {
            return Err(Fault::NotPerString.at(table));
        }
        Ok(Self { rule, files: get(table, "files", patterns)?, string, text })
    }
}

fn check_keys(table: &Value, valid: &[&str]) -> Checked<()> {
    let mut keys = table.get_ref().as_table().ok_or(Fault::Unreadable.at(table))?.keys();
    let Some(key) = keys.find(|key| !valid.contains(&key.get_ref().as_ref())) else {
        return Ok(());
    };
    let hint = match key.get_ref().as_ref() {
        name if OPTION_KEYS.contains(&name) || TOP_KEYS.contains(&name) => {
            Hint::KeyBelongsOnTop(name.to_owned())
        }
        name => Hint::nearest(name, valid),
    };
    Err(Fault::UnknownName(hint).at(key))
}

fn get<T>(table: &Value, key: &str, read: impl Fn(&Value) -> Checked<T>) -> Checked<Option<T>> {
    table.get_ref().get(key).map(read).transpose()
}

fn list<T>(table: &Value, key: &str, read: fn(&Value) -> Checked<T>) -> Checked<Vec<T>> {
    let Some(list) = table.get_ref().get(key) else { return Ok(Vec::new()) };
    let items = list.get_ref().as_array().ok_or_else(|| Fault::not_a_list(key, list))?;
    items.iter().map(read).collect()
}

fn typed<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value.clone().into_deserializer()).ok()
}

fn one_of<T: DeserializeOwned>(value: &Value, valid: &[&str]) -> Checked<T> {
    typed(value).ok_or_else(|| Fault::not_one_of(value, valid))
}

fn codepage(value: &Value) -> Checked<Codepage> {
    value.get_ref().as_str().and_then(|it| it.parse().ok()).ok_or(Fault::BadCodepage.at(value))
}

fn patterns(value: &Value) -> Checked<Patterns> {
    typed(value).and_then(Patterns::new).ok_or(Fault::BadPattern.at(value))
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;
    use std::collections::BTreeSet;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    use super::*;

    pub struct RuleId;

    impl JsonSchema for RuleId {
        fn schema_name() -> Cow<'static, str> {
            "RuleId".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({ "type": "string", "enum": Rule::IDS })
        }
    }

    #[test]
    fn the_published_schema_is_that_of_these_types() {
        let settings = schemars::generate::SchemaSettings::draft07();
        let mut schema = settings.into_generator().into_root_schema_for::<Config>();
        // schemars leaves out serde's aliases.
        let encodings = schema.pointer_mut("/definitions/Encoding/oneOf").unwrap();
        let alias = json_schema!({ "const": "utf8", "description": "The same as `utf-8`.", "type": "string" });
        encodings.as_array_mut().unwrap().push(alias.into());
        let keys = schema.get("properties").unwrap().as_object().unwrap().keys();
        let read = BTreeSet::from_iter(OPTION_KEYS.into_iter().chain(TOP_KEYS));
        assert_eq!(read, keys.map(String::as_str).collect());
        let published = snapbox::file!["../../docs/schemas/config.json": Text].raw();
        snapbox::assert_data_eq!(format!("{:#}\n", schema.as_value()), published);
    }
}
