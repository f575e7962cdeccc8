//! The keys of `strlint.toml`. The doc comments here become the descriptions in its JSON Schema.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::mistakes::Mistake;
use super::patterns::Patterns;
use crate::chk::STR_LIMIT;
use crate::lang::Lang;
use crate::lint::{Acceptance, Level, RULE_IDS, Rule, Target};
use crate::text::{Codepage, Encoding};

/// The keys that the top level and an override share.
pub struct Options<'a> {
    pub target: Option<Target>,
    pub encoding: Option<Encoding>,
    pub codepage: Option<&'a Label>,
    pub budget: Option<UpTo<STR_LIMIT>>,
    pub max_strings: Option<UpTo<STR_LIMIT>>,
    pub warn_at: Option<UpTo<100>>,
    pub rules: &'a BTreeMap<RuleId, Level>,
}

/// Adds the [`Options`] to a table. serde's `flatten` would lose a misspelt key's line.
macro_rules! with_options {
    ($(#[$meta:meta])* pub struct $name:ident { $($own:tt)* }) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            /// The table that the map is meant to have.
            target: Option<Target>,
            /// The encoding whose size is judged.
            encoding: Option<Encoding>,
            /// The legacy code page of a map that is neither Korean nor Western, such as `gbk`.
            codepage: Option<Label>,
            /// `near-limit` fires past this many bytes.
            budget: Option<UpTo<STR_LIMIT>>,
            /// `near-limit` fires past this many strings.
            max_strings: Option<UpTo<STR_LIMIT>>,
            /// `near-limit` fires from this percentage of the limit on.
            warn_at: Option<UpTo<100>>,
            /// Each rule's level.
            #[serde(default)]
            rules: BTreeMap<RuleId, Level>,
            $($own)*
        }

        impl $name {
            pub fn options(&self) -> Options<'_> {
                let &Self { target, encoding, budget, max_strings, warn_at, .. } = self;
                let (codepage, rules) = (self.codepage.as_ref(), &self.rules);
                Options { target, encoding, codepage, budget, max_strings, warn_at, rules }
            }
        }
    };
}

with_options! {
    /// strlint's settings for the maps in and below this file's folder.
    #[derive(Default)]
    #[schemars(title = "strlint.toml")]
    pub struct File {
        /// The language of messages.
        pub lang: Option<Lang>,
        /// Maps to pass over in folders and under `--staged`, written as in `.gitignore`.
        #[serde(default)]
        pub exclude: Patterns,
        /// Other settings for some maps. A later override wins.
        #[serde(default)]
        pub overrides: Vec<Override>,
        /// Findings to keep quiet about.
        #[serde(default)]
        pub accept: Vec<Accept>,
    }
}

with_options! {
    pub struct Override {
        /// The maps that it applies to.
        pub files: Patterns,
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "AcceptKeys")]
#[schemars(with = "AcceptKeys")]
pub struct Accept {
    pub files: Option<Patterns>,
    pub acceptance: Acceptance,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AcceptKeys {
    rule: RuleId,
    /// The maps that it applies to; all of them if left out.
    files: Option<Patterns>,
    /// Only the string with this number.
    string: Option<u32>,
    /// Only strings that hold this text.
    text: Option<String>,
}

impl TryFrom<AcceptKeys> for Accept {
    type Error = &'static str;

    fn try_from(AcceptKeys { rule, files, string, text }: AcceptKeys) -> Result<Self, Self::Error> {
        let is_per_string = Rule::named(rule.0).is_some_and(|rule| rule.defaults().per_string);
        if !is_per_string && (string.is_some() || text.is_some()) {
            return Err(Mistake::NOT_PER_STRING);
        }
        Ok(Self { files, acceptance: Acceptance { rule: rule.0, string, text } })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct Label(pub Codepage);

impl TryFrom<String> for Label {
    type Error = &'static str;

    fn try_from(label: String) -> Result<Self, Self::Error> {
        label.parse().map(Self).map_err(|_| Mistake::BAD_CODEPAGE)
    }
}

/// A whole number from 1 to `MAX`.
#[derive(Clone, Copy, JsonSchema)]
#[schemars(inline)]
pub struct UpTo<const MAX: usize>(#[schemars(range(min = 1, max = MAX))] pub usize);

impl<'de, const MAX: usize> Deserialize<'de> for UpTo<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number =
            usize::deserialize(deserializer).ok().filter(|number| (1..=MAX).contains(number));
        number.map(Self).ok_or_else(|| D::Error::custom(format!("{}{MAX}", Mistake::NOT_UP_TO)))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub &'static str);

impl<'de> Deserialize<'de> for RuleId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        Rule::named(&id)
            .map(|rule| Self(rule.id))
            .ok_or_else(|| D::Error::unknown_variant(&id, RULE_IDS))
    }
}

impl JsonSchema for RuleId {
    fn schema_name() -> Cow<'static, str> {
        "RuleId".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": RULE_IDS })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_is_that_of_these_types() {
        let settings = schemars::generate::SchemaSettings::draft07();
        let schema = settings.into_generator().into_root_schema_for::<super::File>();
        let published = snapbox::file!["../../../docs/schemas/config.json": Text].raw();
        snapbox::assert_data_eq!(format!("{:#}\n", schema.as_value()), published);
    }
}
