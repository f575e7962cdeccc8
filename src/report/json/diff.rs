//! `strlint diff` prints these types as JSON.

use serde::Serialize;

use super::release::Release;
use super::report::Entry;
use super::{Envelope, command_result};
use crate::error::Error;
use crate::lang::Lang;
use crate::lint::Report;
use crate::report::{Compared, Versions};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "OneMap"))]
pub struct Body<'a> {
    /// The earlier version is null for a map that was added.
    old: Option<Side<'a>>,
    /// The later version is null for a map that was deleted.
    new: Option<Side<'a>>,
    /// `used` has changed by this many bytes.
    delta: Option<i64>,
    added: Vec<Entry<'a>>,
    removed: Vec<Entry<'a>>,
    changed: Vec<Changed<'a>>,
    /// The uses of these old strings show the same text from another string now.
    merged: Vec<Entry<'a>>,
    /// The uses of these new strings showed the same text from another string before.
    split: Vec<Entry<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Side<'a> {
    path: &'a str,
    used: usize,
    left: i64,
    syllables_left: usize,
    /// Both sides have the releases that today's recipes would make of them. The other figures are the source's.
    releases: Vec<Release>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Changed<'a> {
    delta: i64,
    old: Entry<'a>,
    new: Entry<'a>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "EveryMap"))]
pub struct All<'a> {
    /// The list has each map that differs, in name order.
    maps: Vec<Envelope<'a, Body<'a>>>,
}

pub fn diff(map: Compared, lang: Lang) -> String {
    command_result(map.map(Body::of), lang)
}

pub fn diff_all<'a>(maps: Result<&[Compared<'a>], (&str, &Error)>, lang: Lang) -> String {
    let one = |map: &Compared<'a>| Envelope::new(map.map(Body::of), lang);
    command_result(maps.map(|maps| All { maps: maps.iter().map(one).collect() }), lang)
}

impl<'a> Body<'a> {
    fn of(versions: &'a Versions) -> Self {
        let (old, new, diff) = (versions.earliest(), versions.latest(), versions.diff());
        let side = |report @ Report { name, budget, .. }: &'a Report| Side {
            path: name,
            used: budget.size().used,
            left: budget.size().left(),
            syllables_left: budget.size().syllables_left(),
            releases: Release::all(report),
        };
        Self {
            old: (!matches!(versions, Versions::Added(_))).then(|| side(old)),
            new: (!matches!(versions, Versions::Deleted(_))).then(|| side(new)),
            delta: Some(diff.delta),
            added: Entry::all(&new.budget, diff.added),
            removed: Entry::all(&old.budget, diff.removed),
            merged: Entry::all(&old.budget, diff.merged),
            split: Entry::all(&new.budget, diff.split),
            changed: (diff.changed.iter())
                .map(|change| Changed {
                    delta: change.delta,
                    old: Entry::new(&old.budget, change.old),
                    new: Entry::new(&new.budget, change.new),
                })
                .collect(),
        }
    }
}
