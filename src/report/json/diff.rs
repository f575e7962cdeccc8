//! `strlint diff` as JSON.

use serde::Serialize;

use super::map::Entry;
use crate::budget::Diff;
use crate::error::Error;
use crate::lang::Lang;
use crate::lint::Report;

#[derive(Default, Serialize)]
struct Body<'a> {
    old: Option<Side<'a>>,
    new: Option<Side<'a>>,
    delta: Option<i64>,
    added: Vec<Entry<'a>>,
    removed: Vec<Entry<'a>>,
    changed: Vec<Changed<'a>>,
}

#[derive(Serialize)]
struct Side<'a> {
    path: &'a str,
    used: usize,
    left: i64,
    syllables_left: usize,
}

#[derive(Serialize)]
struct Changed<'a> {
    delta: i64,
    old: Entry<'a>,
    new: Entry<'a>,
}

pub fn diff<'a>(
    result: Result<(&'a Report, &'a Report, &Diff<'a>), (&str, &Error)>,
    lang: Lang,
) -> String {
    let side = |Report { name, budget, .. }: &'a Report| Side {
        path: name,
        used: budget.used(),
        left: budget.judged().left(),
        syllables_left: budget.syllables_left(budget.encoding),
    };
    let body = result.map(|(old, new, diff)| Body {
        old: Some(side(old)),
        new: Some(side(new)),
        delta: Some(diff.delta),
        added: diff.added.iter().map(|entry| Entry::new(&new.budget, entry)).collect(),
        removed: diff.removed.iter().map(|entry| Entry::new(&old.budget, entry)).collect(),
        changed: (diff.changed.iter())
            .map(|change| Changed {
                delta: change.delta,
                old: Entry::new(&old.budget, change.old),
                new: Entry::new(&new.budget, change.new),
            })
            .collect(),
    });
    super::command_result(body, lang)
}
