//! The page says where the map stands and what grew it most, and then lists each commit.

use std::collections::HashSet;

use strlint::error::Cause;
use strlint::lang::{Lang, Num, printable};
use strlint::lint::{Fullness, Severity};
use strlint::report::human::Align::{Left, Right, Text};
use strlint::report::human::{BOLD, DIM, Page, SHORT_GAUGE_CELLS, gauge, paint};
use strlint::report::words as say;

use super::history::{Revision, SizeLog};

/// Git shortens a commit's id to so many digits.
const SHORT_ID_DIGITS: usize = 7;

pub fn write(log: &SizeLog, name: &str, lang: Lang) -> String {
    let mut page = Page::default();
    add_summary(&mut page, log, name, lang);

    page.line("");
    let columns = [
        (commit(lang), Left),
        (date(lang), Left),
        (say::bytes(lang), Right),
        (change(lang), Right),
        ("", Left),
        (subject(lang), Text),
    ];
    page.table(columns, log.revisions.iter().map(|revision| cells(revision, lang)));
    page.remainder("  ", log.commit_count, log.revisions.len(), lang);

    let notes = notes(log, lang);
    if !notes.is_empty() {
        page.line("");
    }
    for note in &notes {
        page.labelled(Severity::Note, note, lang);
    }
    page.finish()
}

fn add_summary(page: &mut Page, log: &SizeLog, name: &str, lang: Lang) {
    let newest = log.revisions.first();
    let state = match newest.and_then(|newest| newest.measure.as_ref()) {
        Some(Ok(measure)) => &measure.room,
        Some(Err(_)) => say::unreadable(lang),
        None => say::deleted(lang),
    };
    page.line(format!("{}: {}", paint(BOLD, printable(name)), at_last_commit(lang, state)));

    if let Some(revision) = first_over(log) {
        page.paragraph(&over_since(lang, short_id(revision), day(revision)));
    }
    if let Some(measure) = newest.and_then(Revision::readable)
        && let Some(words) = &measure.full_source
    {
        page.paragraph(words);
    }
    if let Some(revision) = first_with_source_over(log) {
        page.paragraph(&source_over_since(lang, short_id(revision), day(revision)));
    }
    if let Some(words) = largest_growth(log, lang) {
        page.paragraph(&words);
    }
}

/// Finds where the run of commits over the limit began, if it lasts and its start is in view.
fn first_over(log: &SizeLog) -> Option<&Revision> {
    let mut oldest = None;
    for revision in &log.revisions {
        match &revision.measure {
            Some(Ok(measure)) if measure.fullness == Fullness::Over => oldest = Some(revision),
            // An unreadable version does not end the run.
            Some(Err(_)) => {}
            Some(Ok(_)) | None => break,
        }
    }
    let oldest = oldest?;

    let began_here = match oldest.growth {
        Some(growth) => {
            let left_before = oldest.readable()?.judged.left() + growth.of_judged;
            left_before >= 0
        }
        None => oldest.adds_the_map() && !log.is_shallow,
    };
    if began_here { Some(oldest) } else { None }
}

/// Finds the commit that took the source's own STR past the limit, if it is still there. The one
/// before it is the backup to go back to.
fn first_with_source_over(log: &SizeLog) -> Option<&Revision> {
    let oldest = log.revisions.iter().take_while(|revision| is_source_over(revision)).last()?;
    if oldest.growth?.overfills_source { Some(oldest) } else { None }
}

fn is_source_over(revision: &Revision) -> bool {
    let Some(measure) = revision.readable() else { return false };
    measure.full_source.is_some() && !measure.fits_in_editor
}

/// Names the commit that grew the map most, if any grew it and all of them are in view.
fn largest_growth(log: &SizeLog, lang: Lang) -> Option<String> {
    if log.revisions.len() < log.commit_count {
        return None;
    }
    let largest = log.revisions.iter().max_by_key(|revision| judged_growth(revision))?;
    let bytes = judged_growth(largest)?;
    if bytes <= 0 {
        return None;
    }
    Some(grew_most(lang, short_id(largest), day(largest), lang.bytes_more(bytes)))
}

fn cells(revision: &Revision, lang: Lang) -> [String; 6] {
    let bytes = match revision.readable() {
        Some(measure) => Num(measure.judged.used).to_string(),
        None => String::new(),
    };
    let change = match judged_growth(revision) {
        Some(0) => "0".to_owned(),
        Some(growth) => format!("{:+}", Num(growth)),
        None if revision.adds_the_map() => say::new_map(lang).to_owned(),
        None => String::new(),
    };
    let bar = match &revision.measure {
        Some(Ok(measure)) => gauge(measure.judged, measure.fullness, SHORT_GAUGE_CELLS),
        Some(Err(_)) => say::unreadable(lang).to_owned(),
        None => say::deleted(lang).to_owned(),
    };
    let id = paint(DIM, short_id(revision));
    [id, day(revision).to_owned(), bytes, change, bar, revision.commit.subject.clone()]
}

fn notes(log: &SizeLog, lang: Lang) -> Vec<String> {
    let revisions = &log.revisions;
    let mut notes = Vec::new();
    for (newer, older) in revisions.iter().zip(revisions.iter().skip(1)) {
        if newer.path != older.path {
            notes.push(renamed(lang, short_id(newer), printable(&older.path)));
        }
    }
    if revisions.iter().filter_map(Revision::readable).any(|measure| !measure.releases.is_empty()) {
        notes.push(sizes_of_releases(lang).to_owned());
    }
    notes.extend(notes_on_errors(revisions, lang));
    if log.is_shallow {
        notes.push(shallow(lang).to_owned());
    }
    notes
}

/// Each kind of error gets one note, which names the newest commit that has it.
fn notes_on_errors(revisions: &[Revision], lang: Lang) -> Vec<String> {
    let mut notes = Vec::new();
    let mut noted_kinds = HashSet::new();
    for revision in revisions {
        let Some(error) = revision.error() else { continue };
        if !noted_kinds.insert(error.kind()) {
            continue;
        }

        // An old version cannot be saved again, so only one that can be fetched gets advice.
        let reason =
            if error.is(Cause::LfsPointer) { error.message(lang) } else { error.cause(lang) };
        let errors = revisions.iter().filter_map(Revision::error);
        let others = errors.filter(|other| other.kind() == error.kind()).count() - 1;
        if others == 0 {
            notes.push(format!("{}: {reason}", short_id(revision)));
        } else {
            notes.push(unreadable_commits(lang, short_id(revision), others, reason));
        }
    }
    notes
}

fn judged_growth(revision: &Revision) -> Option<i64> {
    revision.growth.map(|growth| growth.of_judged)
}

fn short_id(revision: &Revision) -> &str {
    let id = &revision.commit.id;
    id.get(..SHORT_ID_DIGITS).unwrap_or(id)
}

fn day(revision: &Revision) -> &str {
    revision.commit.date.split('T').next().unwrap_or_default()
}

messages! {
    at_last_commit(state): "{state} at its last commit", "마지막 커밋 기준 {state}";
    over_since(commit, day): "Over the limit since {commit} ({day}).", "한도를 넘기 시작한 커밋: {commit} ({day})";
    source_over_since(commit, day): "That passed the limit in {commit} ({day}).", "원본이 한도를 넘은 커밋: {commit} ({day})";
    grew_most(commit, day, bytes): "It grew most in {commit} ({day}): {bytes}.", "가장 많이 늘어난 커밋: {commit} ({day}), {bytes}";
    commit: "commit", "커밋";
    date: "date", "날짜";
    change: "change", "증감";
    subject: "subject", "메시지";
    renamed(commit, name): "Before {commit}, its name was {name}", "{commit} 커밋 이전의 파일 이름: {name}";
    sizes_of_releases:
        "Each size is that of the fullest release, as today's recipes and texts would make it.",
        "크기는 지금의 설정과 텍스트 파일로 만든 배포본 중 가장 많이 찬 것 기준입니다.";
    shallow:
        "This clone lacks the older commits. `git fetch --unshallow` gets them.",
        "이 저장소에는 예전 커밋이 빠져 있습니다. `git fetch --unshallow` 명령으로 받아 오세요.";
    unreadable_commits(first, others, reason):
        "{first} and {others} more: {reason}",
        "{first} 외 커밋 {others}개: {reason}";
}
