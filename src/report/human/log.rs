//! `strlint log`: where the map stands and what grew it most, then each commit.

use super::page::Align::{Left, Right, Text};
use super::page::{BOLD, DIM, Page, paint};
use super::verdict;
use super::verdict::SHORT_GAUGE_CELLS;
use crate::error::Error;
use crate::lang::{Lang, Num};
use crate::lint::{Fullness, Severity};
use crate::report::history::{Commit, History, Measure};
use crate::text::notation::printable;
use crate::words::{git as say, reports, terms};

pub fn log(history: &History, lang: Lang) -> String {
    let (mut page, commits) = (Page::default(), history.with_deltas());
    let state = match history.commits.first().and_then(|newest| newest.after.as_ref()) {
        Some(Ok(Measure { tightest: (size, fullness), .. })) => terms::room(*size, *fullness, lang),
        Some(Err(_)) => say::unreadable(lang).to_owned(),
        None => say::deleted(lang).to_owned(),
    };
    let name = paint(BOLD, printable(&history.name));
    page.line(format!("{name}: {}", say::at_last_commit(lang, state)));
    if let Some(commit) = first_over(&commits, history.is_shallow) {
        page.paragraph(&say::over_since(lang, short_id(commit), day(commit)));
    }
    let growths = commits.iter().filter_map(|&(commit, delta)| Some((commit, delta?)));
    let largest = growths.max_by_key(|&(_, delta)| delta).filter(|&(_, delta)| delta > 0);
    if let Some((commit, delta)) = largest.filter(|_| commits.len() == history.all) {
        page.paragraph(&say::grew_most(
            lang,
            short_id(commit),
            day(commit),
            lang.bytes_more(delta),
        ));
    }

    page.line("");
    let columns = [
        (say::commit(lang), Left),
        (say::date(lang), Left),
        (reports::bytes(lang), Right),
        (say::change(lang), Right),
        ("", Left),
        (say::subject(lang), Text),
    ];
    page.table(columns, commits.iter().map(|&(commit, delta)| row(commit, delta, lang)));
    page.remainder("  ", history.all, commits.len(), lang);
    remarks(&mut page, history, lang);
    page.finish()
}

/// Where the run of commits over the limit began, if it lasts and its start is in view.
fn first_over<'a>(commits: &[(&'a Commit, Option<i64>)], is_shallow: bool) -> Option<&'a Commit> {
    let readable = commits.iter().filter(|(commit, _)| !matches!(commit.after, Some(Err(_))));
    let over = readable.map_while(|&(commit, delta)| {
        Some((commit, commit.measure().filter(|it| it.fullness == Fullness::Over)?, delta))
    });
    let (commit, Measure { size, .. }, delta) = over.last()?;
    let was_added = commit.before.is_none() && !is_shallow;
    delta.map_or(was_added, |delta| size.left() + delta >= 0).then_some(commit)
}

fn row(commit: &Commit, delta: Option<i64>, lang: Lang) -> [String; 6] {
    let (bytes, bar) = match &commit.after {
        Some(Ok(Measure { size, fullness, .. })) => {
            (Num(size.used).to_string(), verdict::gauge(*size, *fullness, SHORT_GAUGE_CELLS))
        }
        Some(Err(_)) => (String::new(), say::unreadable(lang).to_owned()),
        None => (String::new(), say::deleted(lang).to_owned()),
    };
    let change = match delta {
        Some(0) => "0".to_owned(),
        Some(delta) => format!("{:+}", Num(delta)),
        None if commit.before.is_none() => reports::new_map(lang).to_owned(),
        None => String::new(),
    };
    [
        paint(DIM, short_id(commit)),
        day(commit).to_owned(),
        bytes,
        change,
        bar,
        commit.subject.clone(),
    ]
}

fn remarks(page: &mut Page, history: &History, lang: Lang) {
    let mut notes = Vec::new();
    for pair in history.commits.windows(2).filter(|pair| pair[0].path != pair[1].path) {
        notes.push(say::renamed(lang, short_id(&pair[0]), printable(&pair[1].path)));
    }
    let mut faults: Vec<(&Error, &Commit, usize)> = Vec::new();
    for commit in &history.commits {
        let Some(Err(error)) = &commit.after else { continue };
        match faults.iter_mut().find(|(known, ..)| known.code() == error.code()) {
            Some((.., others)) => *others += 1,
            None => faults.push((error, commit, 0)),
        }
    }
    for (error, commit, others) in faults {
        notes.push(say::unreadable_commits(lang, short_id(commit), others, error));
    }
    notes.extend(history.is_shallow.then(|| say::shallow(lang).to_owned()));
    if !notes.is_empty() {
        page.line("");
    }
    notes.iter().for_each(|note| page.labelled(Severity::Note, note, lang));
}

fn short_id(commit: &Commit) -> &str {
    commit.id.get(..7).unwrap_or(&commit.id)
}

fn day(commit: &Commit) -> &str {
    commit.date.split('T').next().unwrap_or_default()
}
