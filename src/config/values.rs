//! Reads the keys of a table one by one, because serde tells a mistake only as an English sentence.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::DeValue;

use super::{Fault, Hint, OPTION_KEYS, Patterns, TOP_KEYS};
use crate::lint::{Level, Rule};
use crate::text::Codepage;

pub type Value<'a> = Spanned<DeValue<'a>>;
pub type OrFault<T> = Result<T, Spanned<Fault>>;

pub fn check_keys(table: &Value, valid: &[&str]) -> OrFault<()> {
    let entries = table.get_ref().as_table().ok_or(Fault::Unreadable.at(table))?;
    for key in entries.keys() {
        let name: &str = key.get_ref();
        if valid.contains(&name) {
            continue;
        }
        let hint = if OPTION_KEYS.contains(&name) || TOP_KEYS.contains(&name) {
            Hint::KeyBelongsOnTop(name.to_owned())
        } else {
            Hint::nearest(name, valid)
        };
        return Err(Fault::UnknownName(hint).at(key));
    }
    Ok(())
}

pub fn get<T>(table: &Value, key: &str, read: impl Fn(&Value) -> OrFault<T>) -> OrFault<Option<T>> {
    table.get_ref().get(key).map(read).transpose()
}

pub fn require<T>(table: &Value, key: &'static str, read: fn(&Value) -> OrFault<T>) -> OrFault<T> {
    get(table, key, read)?.ok_or(Fault::MissingKey(key).at(table))
}

/// A list that is left out is empty.
pub fn list<T>(table: &Value, key: &str, read: fn(&Value) -> OrFault<T>) -> OrFault<Vec<T>> {
    let Some(list) = table.get_ref().get(key) else { return Ok(Vec::new()) };
    let items = list.get_ref().as_array().ok_or_else(|| Fault::not_a_list(key, list))?;
    items.iter().map(read).collect()
}

pub fn typed<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value.clone().into_deserializer()).ok()
}

pub fn one_of<T: DeserializeOwned>(value: &Value, valid: &[&str]) -> OrFault<T> {
    typed(value).ok_or_else(|| Fault::not_one_of(value, valid))
}

pub fn codepage(value: &Value) -> OrFault<Codepage> {
    value.get_ref().as_str().and_then(|it| it.parse().ok()).ok_or(Fault::BadCodepage.at(value))
}

pub fn patterns(value: &Value) -> OrFault<Patterns> {
    typed(value).and_then(Patterns::new).ok_or(Fault::BadPattern.at(value))
}

pub fn readable<T: DeserializeOwned>(value: &Value) -> OrFault<T> {
    typed(value).ok_or(Fault::Unreadable.at(value))
}

pub fn number_up_to(value: &Value, max: usize) -> OrFault<usize> {
    match typed(value) {
        Some(number) if (1..=max).contains(&number) => Ok(number),
        _ => Err(Fault::NotUpTo(max).at(value)),
    }
}

pub fn rule(value: &Value) -> OrFault<Rule> {
    let named = value.get_ref().as_str().and_then(Rule::named);
    named.ok_or_else(|| Fault::not_one_of(value, Rule::IDS))
}

/// Reads the table `[rules]`.
pub fn levels(table: &Value) -> OrFault<BTreeMap<Rule, Level>> {
    check_keys(table, Rule::IDS)?;
    let entries = table.get_ref().as_table().ok_or(Fault::Unreadable.at(table))?;

    let mut levels = BTreeMap::new();
    for (id, level) in entries {
        if let Some(rule) = Rule::named(id.get_ref()) {
            levels.insert(rule, one_of(level, &["error", "warning", "note", "off"])?);
        }
    }
    Ok(levels)
}
