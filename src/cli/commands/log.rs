//! `strlint log MAP` gives a map's size at each commit that changed it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use strlint::budget::Size;
use strlint::error::{Cause, Error, Result};
use strlint::lang::{Lang, Num, printable, sentences};
use strlint::lint::{Fullness, Outcome, Report, Severity};
use strlint::report::human::Align::{Left, Right, Text};
use strlint::report::human::{BOLD, DIM, Page, SHORT_GAUGE_CELLS, gauge, paint};
use strlint::report::{json, prose, words as say};

use crate::cli::{console, output};
use crate::host::error::{Failure, RunError, Status};
use crate::host::files;
use crate::host::git::{self, Blob, Repository, Store};
use crate::host::project::Project;
use crate::host::session::Session;

pub struct SizeLog {
    /// The newest comes first.
    commits: Vec<Revision>,
    /// The number of commits, with those that `--top` leaves out.
    all: usize,
    is_shallow: bool,
}

struct Revision {
    commit: git::Commit,
    /// The map's name at this commit, from the current folder.
    path: String,
    /// The map's size, or `None` if the commit deleted the map.
    measure: Option<Result<Measure>>,
    /// The source has grown by `delta`, and the size that is judged by `growth`.
    delta: Option<i64>,
    growth: Option<i64>,
    /// The commit took the source's own STR past the limit.
    overfills_source: bool,
}

/// Nothing else is kept of a version, so that thousands take no memory to speak of.
#[derive(Clone)]
struct Measure {
    /// The source's size.
    size: Size,
    /// The source's text fits STR, as its editor has it.
    fits_in_editor: bool,
    /// The size that is judged: that of the fullest release, or else the source's.
    judged: Size,
    fullness: Fullness,
    /// The verdict in a few words.
    room: String,
    /// The map has releases, and these words say that its own STR is nearly full or more.
    full_source: Option<String>,
    releases: Vec<Outcome>,
}

impl Measure {
    fn of(report: &Report) -> Self {
        let judged = report.fullest_release().map_or(report.measured(), |(_, measured)| measured);
        let [room, _] = prose::room_and_size_by(report, report.fullest_release());
        Self {
            size: report.budget.size(),
            fits_in_editor: report.size_in_editor().fits(),
            judged: judged.size,
            fullness: judged.fullness,
            room,
            full_source: full_source(report),
            releases: report.releases.clone(),
        }
    }
}

fn full_source(report: &Report) -> Option<String> {
    if report.releases.is_empty() || !report.warns_of_full_str() {
        return None;
    }
    let room = source_is_full(report.settings.lang, report.room(report.size_in_editor()));
    Some(sentences([room, report.growth_when_saved().unwrap_or_default()]))
}

impl Revision {
    fn readable(&self) -> Option<&Measure> {
        self.measure.as_ref()?.as_ref().ok()
    }

    fn error(&self) -> Option<&Error> {
        self.measure.as_ref()?.as_ref().err()
    }

    fn short_id(&self) -> &str {
        self.commit.id.get(..7).unwrap_or(&self.commit.id)
    }

    fn day(&self) -> &str {
        self.commit.date.split('T').next().unwrap_or_default()
    }
}

pub fn run(session: &Session, map: &Path) -> Result<Status, Failure> {
    let (wants_json, lang) = (console::wants_json(session)?, session.lang());
    let history = Project::of(session, map).and_then(|project| {
        output::remark(&project.overruled_flags());
        read(session, map, &project).map_err(Failure::about(map))
    });
    let status = if history.is_ok() { Status::Pass } else { Status::Error };
    let text = if wants_json {
        json(history.as_ref().map_err(Failure::parts), lang)
    } else {
        human(&history?, &map.to_string_lossy(), lang)
    };
    console::print(session, &text, &[map], status)
}

fn read(session: &Session, map: &Path, project: &Project) -> Result<SizeLog> {
    if map.is_dir() {
        return Err(RunError::NotAFile.into());
    }
    let place = git::find(map)?.map_or(map.to_owned(), |blob| blob.path);
    // The map may be in another repository, or deleted along with its folder.
    let folder = place.ancestors().skip(1).find(|it| it.is_dir()).unwrap_or(Path::new(""));
    let repository = Repository::containing(&Path::new(".").join(folder))?;
    let start = match git::split(map) {
        Some((revision, _)) => repository.commit(revision)?,
        None => repository.commit("HEAD").map_err(|_| RunError::NoHistory)?,
    };
    let mut commits = repository.history(start, place.strip_prefix(folder).unwrap_or(&place))?;
    let all = commits.len();
    if all == 0 {
        return Err(if map.exists() { RunError::NoHistory } else { RunError::NotFound }.into());
    }
    commits.truncate(session.view.rows_or(usize::MAX));

    let measures = measure(session, &repository, &commits, project)?;
    let of = |blob: &Option<Blob>| measures.get(&blob.as_ref()?.id).cloned();
    let (mut rows, mut last_readable) = (Vec::new(), None);
    for commit in commits.into_iter().rev() {
        // Behind an unreadable version, a change counts from the last readable one, so that no
        // growth goes unseen.
        let before = of(&commit.file.old).and_then(|it| it.ok().or(last_readable.take()));
        let measure = of(&commit.file.new);
        let after = measure.clone().and_then(Result::ok);
        let both = before.as_ref().zip(after.as_ref());
        let delta = both.map(|(old, new)| old.size.left() - new.size.left());
        let growth = both.map(|(old, new)| old.judged.left() - new.judged.left());
        let overfills_source =
            both.is_some_and(|(old, new)| old.fits_in_editor && !new.fits_in_editor);
        let path = files::from_here(&folder.join(&commit.file.path)).display().to_string();
        last_readable = after.or(before);
        rows.push(Revision { commit, path, measure, delta, growth, overfills_source });
    }
    rows.reverse();
    Ok(SizeLog { commits: rows, all, is_shallow: repository.is_shallow() })
}

/// Measures each version once, by its id. One thread reads at a time, and all of them measure.
fn measure(
    session: &Session,
    repository: &Repository,
    commits: &[git::Commit],
    project: &Project,
) -> Result<HashMap<String, Result<Measure>>> {
    let mut seen = HashSet::new();
    // Git stores a version as a change to its neighbour, so their order is kept.
    let versions = commits.iter().flat_map(|it| it.file.new.iter().chain(&it.file.old));
    let versions: Vec<_> = versions.filter(|blob| seen.insert(&blob.id)).collect();
    let progress = output::progress_bar(versions.len(), &session.view);
    let mut store = Store::open(repository)?;
    let read = versions.into_iter().map(move |blob| (blob, store.read(blob)));
    let texts = project.read_texts();
    let measured = read.par_bridge().map(|(blob, bytes)| {
        let verdict =
            bytes.and_then(|it| project.judge_bytes(&blob.path.to_string_lossy(), it, &texts));
        let measure = verdict.map(|verdict| Measure::of(verdict.report()));
        progress.inc(1);
        (blob.id.clone(), measure)
    });
    let measures = measured.collect();
    progress.finish_and_clear();
    Ok(measures)
}

/// The page says where the map stands and what grew it most, and then lists each commit.
fn human(history: &SizeLog, name: &str, lang: Lang) -> String {
    let (mut page, rows) = (Page::default(), &history.commits);
    let state = match rows.first().and_then(|newest| newest.measure.as_ref()) {
        Some(Ok(measure)) => measure.room.clone(),
        Some(Err(_)) => say::unreadable(lang).to_owned(),
        None => say::deleted(lang).to_owned(),
    };
    page.line(format!("{}: {}", paint(BOLD, printable(name)), at_last_commit(lang, state)));
    if let Some(row) = first_over(history) {
        page.paragraph(&over_since(lang, row.short_id(), row.day()));
    }
    if let Some(words) = rows.first().and_then(|newest| newest.readable()?.full_source.as_ref()) {
        page.paragraph(words);
    }
    if let Some(row) = first_with_source_over(rows) {
        page.paragraph(&source_over_since(lang, row.short_id(), row.day()));
    }
    let largest = rows.iter().max_by_key(|row| row.growth).filter(|_| rows.len() == history.all);
    if let Some(row @ &Revision { growth: Some(delta @ 1..), .. }) = largest {
        page.paragraph(&grew_most(lang, row.short_id(), row.day(), lang.bytes_more(delta)));
    }

    page.line("");
    let columns = [
        (commit(lang), Left),
        (date(lang), Left),
        (say::bytes(lang), Right),
        (change(lang), Right),
        ("", Left),
        (subject(lang), Text),
    ];
    page.table(columns, rows.iter().map(|row| cells(row, lang)));
    page.remainder("  ", history.all, rows.len(), lang);
    let notes = notes(history, lang);
    if !notes.is_empty() {
        page.line("");
    }
    notes.iter().for_each(|note| page.labelled(Severity::Note, note, lang));
    page.finish()
}

/// Finds where the run of commits over the limit began, if it lasts and its start is in view.
fn first_over(history: &SizeLog) -> Option<&Revision> {
    let is_over = |row: &&Revision| row.readable().is_some_and(|it| it.fullness == Fullness::Over);
    let row =
        history.commits.iter().filter(|row| row.error().is_none()).take_while(is_over).last()?;
    let (left, was_added) = (row.readable()?.judged.left(), row.commit.file.old.is_none());
    row.growth.map_or(was_added && !history.is_shallow, |delta| left + delta >= 0).then_some(row)
}

/// Finds the commit that took the source's own STR past the limit, if it is still there. The one
/// before it is the backup to go back to.
fn first_with_source_over(rows: &[Revision]) -> Option<&Revision> {
    let is_over = |row: &&Revision| {
        row.readable().is_some_and(|it| it.full_source.is_some() && !it.fits_in_editor)
    };
    rows.iter().take_while(is_over).last().filter(|row| row.overfills_source)
}

fn cells(row: &Revision, lang: Lang) -> [String; 6] {
    let (bytes, bar) = match &row.measure {
        Some(Ok(it)) => {
            (Num(it.judged.used).to_string(), gauge(it.judged, it.fullness, SHORT_GAUGE_CELLS))
        }
        Some(Err(_)) => (String::new(), say::unreadable(lang).to_owned()),
        None => (String::new(), say::deleted(lang).to_owned()),
    };
    let change = match row.growth {
        Some(0) => "0".to_owned(),
        Some(delta) => format!("{:+}", Num(delta)),
        None if row.commit.file.old.is_none() => say::new_map(lang).to_owned(),
        None => String::new(),
    };
    [paint(DIM, row.short_id()), row.day().into(), bytes, change, bar, row.commit.subject.clone()]
}

fn notes(SizeLog { commits: rows, is_shallow, .. }: &SizeLog, lang: Lang) -> Vec<String> {
    let renames = rows.windows(2).filter(|pair| pair[0].path != pair[1].path);
    let mut notes: Vec<_> =
        renames.map(|it| renamed(lang, it[0].short_id(), printable(&it[1].path))).collect();
    if rows.iter().filter_map(Revision::readable).any(|it| !it.releases.is_empty()) {
        notes.push(sizes_of_releases(lang).to_owned());
    }
    let mut kinds = HashSet::new();
    for row in rows {
        let Some(error) = row.error().filter(|error| kinds.insert(error.kind())) else { continue };
        // An old version cannot be saved again, so only one that can be fetched gets advice.
        let reason =
            if error.is(Cause::LfsPointer) { error.message(lang) } else { error.cause(lang) };
        let alike = rows.iter().filter_map(Revision::error).filter(|it| it.kind() == error.kind());
        notes.push(match alike.count() {
            1 => format!("{}: {reason}", row.short_id()),
            all => unreadable_commits(lang, row.short_id(), all - 1, reason),
        });
    }
    notes.extend(is_shallow.then(|| shallow(lang).to_owned()));
    notes
}

messages! {
    at_last_commit(state): "{state} at its last commit", "마지막 커밋 기준 {state}";
    over_since(commit, day): "Over the limit since {commit} ({day}).", "한도를 넘기 시작한 커밋: {commit} ({day})";
    source_is_full(room): "The map that you edit has STR: {room}.", "편집하는 원본은 STR입니다: {room}.";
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

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LogJson<'a> {
    /// The newest commit comes first.
    commits: Vec<CommitJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Commit"))]
struct CommitJson<'a> {
    /// The commit's id is given in full.
    commit: &'a str,
    /// The date and time are the author's, in ISO 8601.
    date: &'a str,
    subject: &'a str,
    /// The map had this name at the commit, as seen from the current folder.
    path: &'a str,
    /// The size is null if the commit deleted the map, or left it unreadable.
    used: Option<usize>,
    left: Option<i64>,
    /// `used` has changed by so much since the first parent or, if that is unreadable, the last
    /// readable version. The delta is null if there is none, or no `used`.
    delta: Option<i64>,
    /// The error says why this version could not be read.
    #[cfg_attr(test, schemars(with = "Option<tests::FailureStub>"))]
    error: Option<json::Failure>,
    /// Today's recipes and texts would make these releases of this version. The other figures are the source's.
    #[cfg_attr(test, schemars(with = "Vec<tests::ReleaseStub>"))]
    releases: Vec<json::Release>,
}

pub fn json<'a>(result: Result<&'a SizeLog, (&str, &Error)>, lang: Lang) -> String {
    let commit = |row: &'a Revision| CommitJson {
        commit: &row.commit.id,
        date: &row.commit.date,
        subject: &row.commit.subject,
        path: &row.path,
        used: row.readable().map(|it| it.size.used),
        left: row.readable().map(|it| it.size.left()),
        delta: row.delta,
        error: row.error().map(|error| json::Failure::new(error, lang)),
        releases: row
            .readable()
            .iter()
            .flat_map(|it| &it.releases)
            .map(|it| json::Release::new(it, lang))
            .collect(),
    };
    let body = result.map(|it| LogJson { commits: it.commits.iter().map(commit).collect() });
    json::command_result(body, lang)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[derive(schemars::JsonSchema)]
    #[schemars(rename = "Failure")]
    pub struct FailureStub {}

    #[derive(schemars::JsonSchema)]
    #[schemars(rename = "Release")]
    pub struct ReleaseStub {}

    /// The engine's types have a schema only in its own tests, so those come from its other pages.
    #[test]
    fn the_published_schema_is_that_of_these_types() {
        let pages = [
            include_str!("../../../docs/schemas/fit.json"),
            include_str!("../../../docs/schemas/report.json"),
        ];
        let [fit, report] = pages.map(|page| page.parse::<Value>().unwrap());
        let settings = schemars::generate::SchemaSettings::draft07().for_serialize();
        let mut schema =
            settings.into_generator().into_root_schema_for::<super::LogJson>().to_value();
        for name in ["Failure", "Release", "Conflict"] {
            schema["definitions"][name] = report["definitions"][name].clone();
        }
        schema["definitions"]["Located"] = fit["definitions"]["Located"].clone();
        schema["properties"]["error"] = fit["properties"]["error"].clone();
        schema["properties"]["schema_version"] = fit["properties"]["schema_version"].clone();
        schema["title"] = "strlint log".into();
        schema["required"] = json!(["schema_version", "error", "commits"]);
        let published = snapbox::file!["../../../docs/schemas/log.json": Text];
        snapbox::assert_data_eq!(format!("{schema:#}\n"), published.raw());
    }
}
