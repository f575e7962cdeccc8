//! `strlint diff` prints these types as JSON.

use serde::Serialize;

use super::entry::Entry;
use super::release::Release;
use super::{Envelope, command_result};
use crate::error::Error;
use crate::lang::Lang;
use crate::lint::Report;
use crate::report::{Compared, Versions};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct OneMap<'a> {
    /// The earlier version is null for a map that was added.
    old: Option<MapVersion<'a>>,
    /// The later version is null for a map that was deleted.
    new: Option<MapVersion<'a>>,
    /// `used` has changed by this many bytes.
    delta: Option<i64>,
    added: Vec<Entry<'a>>,
    removed: Vec<Entry<'a>>,
    changed: Vec<ChangedString<'a>>,
    /// The uses of these old strings show the same text from another string now.
    merged: Vec<Entry<'a>>,
    /// The uses of these new strings showed the same text from another string before.
    split: Vec<Entry<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Side"))]
struct MapVersion<'a> {
    path: &'a str,
    used: usize,
    left: i64,
    syllables_left: usize,
    /// Both sides have the releases that today's recipes would make of them. The other figures are the source's.
    releases: Vec<Release>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Changed"))]
struct ChangedString<'a> {
    delta: i64,
    old: Entry<'a>,
    new: Entry<'a>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EveryMap<'a> {
    /// The list has each map that differs, in name order.
    maps: Vec<Envelope<'a, OneMap<'a>>>,
}

pub fn diff(map: Compared, lang: Lang) -> String {
    command_result(map.map(OneMap::new), lang)
}

pub fn diff_all(maps: Result<&[Compared], (&str, &Error)>, lang: Lang) -> String {
    command_result(maps.map(|maps| EveryMap::new(maps, lang)), lang)
}

impl<'a> EveryMap<'a> {
    fn new(maps: &[Compared<'a>], lang: Lang) -> Self {
        let maps = maps.iter().map(|map| Envelope::of_result(map.map(OneMap::new), lang));
        Self { maps: maps.collect() }
    }
}

impl<'a> OneMap<'a> {
    fn new(versions: &'a Versions) -> Self {
        let old = &versions.earliest().budget;
        let new = &versions.latest().budget;
        let diff = versions.diff();
        let changed = diff.changed.iter().map(|change| ChangedString {
            delta: change.delta,
            old: Entry::new(old, change.old),
            new: Entry::new(new, change.new),
        });
        Self {
            old: versions.before().map(MapVersion::new),
            new: versions.after().map(MapVersion::new),
            delta: Some(diff.delta),
            added: Entry::all(new, diff.added),
            removed: Entry::all(old, diff.removed),
            changed: changed.collect(),
            merged: Entry::all(old, diff.merged),
            split: Entry::all(new, diff.split),
        }
    }
}

impl<'a> MapVersion<'a> {
    fn new(report: &'a Report) -> Self {
        let size = report.budget.size();
        Self {
            path: &report.name,
            used: size.used,
            left: size.left(),
            syllables_left: size.syllables_left(),
            releases: Release::all(report),
        }
    }
}
