//! The text of a `strlint.toml` gives the settings for one map. A front end finds the file.
//! The keys' doc comments go into the JSON Schema.

mod mistakes;
mod patterns;
mod release;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

pub use mistakes::{ConfigMistake, Fault, Hint};
pub use patterns::Patterns;
pub use release::ReleaseTable;
use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use self::values::{
    OrFault, Value, check_keys, codepage, get, levels, list, number_up_to, one_of, patterns,
    readable, require, rule,
};
use crate::chk::{STR_LIMIT, StringId};
use crate::error::Result;
use crate::lang::Lang;
use crate::limits::Limit;
use crate::lint::{Acceptance, Level, Rule, Settings, Target};
use crate::text::{self, Codepage, Encoding};

pub const FILE_NAME: &str = "strlint.toml";

/// Spells a TOML string in double quotes, where `toml` itself would choose among four kinds of quotes.
fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

const MOST_PERCENT: usize = 100;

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
    #[cfg_attr(test, schemars(range(min = 1, max = MOST_PERCENT)))]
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

impl Config {
    pub fn parse(file: &[u8]) -> Result<Self> {
        Limit::Config.check(file.len())?;
        let text = text::decode_file(file).ok_or(ConfigMistake::NotText)?;
        Self::parse_text(&text).map_err(|fault| ConfigMistake::new(fault, &text).into())
    }

    fn parse_text(text: &str) -> OrFault<Self> {
        let top = DeTable::parse(text).map_err(|error| Fault::of_syntax(&error, text))?;
        Self::read(&Spanned::new(0..0, DeValue::Table(top.into_inner())))
    }

    fn read(table: &Value) -> OrFault<Self> {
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
        self.options.apply_to(&mut settings);
        for Override { options, files } in &self.overrides {
            if files.matches(map) {
                options.apply_to(&mut settings);
            }
        }
        for accept in &self.accept {
            if accept.files.as_ref().is_none_or(|files| files.matches(map)) {
                settings.accepted.push(Acceptance {
                    rule: accept.rule,
                    string: accept.string.map(StringId),
                    text: accept.text.clone(),
                });
            }
        }
        settings
    }
}

impl Options {
    fn read(table: &Value) -> OrFault<Self> {
        Ok(Self {
            target: get(table, "target", |it| one_of(it, Target::VARIANTS))?,
            encoding: get(table, "encoding", |it| one_of(it, Encoding::VARIANTS))?,
            codepage: get(table, "codepage", codepage)?,
            budget: get(table, "budget", |it| number_up_to(it, STR_LIMIT))?,
            max_strings: get(table, "max-strings", |it| number_up_to(it, STR_LIMIT))?,
            warn_at: get(table, "warn-at", |it| number_up_to(it, MOST_PERCENT))?,
            rules: get(table, "rules", levels)?.unwrap_or_default(),
        })
    }

    /// An option that is left out keeps what the settings have.
    fn apply_to(&self, settings: &mut Settings) {
        if let Some(target) = self.target {
            settings.target = target;
            settings.is_target_chosen = true;
        }
        if let Some(encoding) = self.encoding {
            settings.encoding = encoding;
        }
        if let Some(codepage) = &self.codepage {
            settings.codepage = Some(codepage.clone());
        }
        settings.budget = self.budget.or(settings.budget);
        settings.max_strings = self.max_strings.or(settings.max_strings);
        settings.warn_at = self.warn_at.or(settings.warn_at);
        settings.levels.extend(&self.rules);
    }
}

impl Override {
    fn read(table: &Value) -> OrFault<Self> {
        check_keys(table, &[&OPTION_KEYS[..], &["files"]].concat())?;
        let files = require(table, "files", patterns)?;
        Ok(Self { options: Options::read(table)?, files })
    }
}

impl Accept {
    fn read(table: &Value) -> OrFault<Self> {
        check_keys(table, &["rule", "files", "string", "text"])?;
        let rule = require(table, "rule", rule)?;
        let string = get(table, "string", readable)?;
        let text = get(table, "text", readable)?;
        if !rule.defaults().per_string && (string.is_some() || text.is_some()) {
            return Err(Fault::NotPerString.at(table));
        }
        Ok(Self { rule, files: get(table, "files", patterns)?, string, text })
    }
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
