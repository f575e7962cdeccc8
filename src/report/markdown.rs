//! Markdown goes into a pull request's comment or a job's summary. A table of the maps comes first,
//! and then their details.

use anstream::adapter::strip_str;

use super::{Checked, Compared, Summary, Versions, View, human, prose, words as say};
use crate::budget::Diff;
use crate::document::{Entry, whereabouts};
use crate::error::Error;
use crate::lang::{Lang, Num, printable};
use crate::lint::{Report, Severity};
use crate::text::clip;

/// Gives `None` for a healthy map under `--quiet`.
pub fn map(checked: &Checked, view: &View) -> Option<MarkdownSection> {
    let (name, lang) = (checked.name, view.lang);
    let report = match checked.result {
        Ok(verdict) => verdict.report(),
        Err(error) => {
            return Some(unreadable(name, error, &[String::new(), code_span(error.code())], lang));
        }
    };
    let (gravity, findings) = findings(report);
    if view.quiet && gravity.is_none() {
        return None;
    }
    let [room, size] = prose::room_and_size(report);
    // The size of a map with releases starts with a file's name.
    let size = if report.releases.is_empty() { size } else { code_span(&size) };
    let change = checked.change.map(|it| format!(" ({})", prose::change(it, lang)));
    let cells = vec![code_span(name), room, size + &change.unwrap_or_default(), findings];
    let details = strip_str(&human::map(checked, view)).to_string();
    // A single line says no more than the row does.
    let details = if details.lines().count() > 1 { details } else { String::new() };
    Some(MarkdownSection { gravity, cells, heading: String::new(), details })
}

pub fn report(sections: Vec<MarkdownSection>, summary: &Summary, view: &View) -> String {
    let lang = view.lang;
    let columns = [say::map(lang), say::room(lang), say::size_column(lang), say::findings(lang)];
    page(&summary.words(lang), &columns, "text", sections, lang)
}

/// A reviewer reads the lines themselves, so more is shown than in a terminal.
const ROWS: usize = 50;
const TEXT_COLUMNS: usize = 400;

pub fn diff(maps: &[Compared], base: Option<&str>, view: &View) -> String {
    let lang = view.lang;
    let title = match base {
        Some(base) => say::maps_differ(lang, maps.len(), code_span(base)),
        None => say::text_changes(lang).to_owned(),
    };
    let columns = [
        say::map,
        say::change_column,
        say::room,
        say::added,
        say::removed,
        say::changed,
        say::findings,
    ]
    .map(|words| words(lang));
    let sections = maps.iter().map(|&map| match map {
        Ok(versions) => section(versions, view),
        Err((name, error)) => unreadable(name, error, &[], lang),
    });
    page(&title, &columns, "diff", sections.collect(), lang)
}

fn section(versions: &Versions, view: &View) -> MarkdownSection {
    let (report, diff, lang) = (versions.latest(), versions.diff(), view.lang);
    let (name, [room, _]) = (code_span(&report.name), prose::room_and_size(report));
    let (change, room, (gravity, findings)) = match versions.change(&diff) {
        Some(change) => (prose::change(change, lang), room, findings(report)),
        None => (say::deleted(lang).to_owned(), String::new(), Default::default()),
    };
    let [added, removed, changed] =
        [diff.added.len(), diff.removed.len(), diff.changed.len()].map(|it| Num(it).to_string());
    MarkdownSection {
        gravity,
        heading: format!("#### {name}\n\n"),
        cells: vec![name, change, room, added, removed, changed, findings],
        details: patch(versions, &diff, view),
    }
}

fn unreadable(name: &str, error: &Error, more_cells: &[String], lang: Lang) -> MarkdownSection {
    MarkdownSection {
        gravity: Some(Severity::Error),
        cells: [&[code_span(name), say::unreadable(lang).to_owned()], more_cells].concat(),
        heading: String::new(),
        details: strip_str(&human::error(name, error, lang)).to_string(),
    }
}

/// Changes come first, since a long list is cut from its end.
fn patch(versions: &Versions, diff: &Diff, view: &View) -> String {
    let (old, new, lang) = (versions.earliest(), versions.latest(), view.lang);
    let heading = |side: &Report, entry: &Entry, bytes: i64| {
        let place = whereabouts::uses_of_string(side.document(), entry.id, lang);
        format!("@@ {place}: {} @@\n", lang.bytes_more(bytes))
    };
    let whole = |side: &Report, entry: &Entry, sign: char, factor: i64| {
        let heading = heading(side, entry, factor * side.budget.cost(entry) as i64);
        format!("{heading}{sign} {}\n", clip::head(entry.as_str(), TEXT_COLUMNS))
    };
    let changed = diff.changed.iter().map(|it| {
        let [before, after] = clip::difference(it.old.as_str(), it.new.as_str(), TEXT_COLUMNS);
        format!("{}- {before}\n+ {after}\n", heading(new, it.new, it.delta))
    });
    let remarks = prose::diff_remarks(old, new, diff).into_iter().map(|it| format!("# {it}\n"));
    remarks.collect::<String>()
        + &first_rows(changed, view)
        + &first_rows(diff.added.iter().map(|entry| whole(new, entry, '+', 1)), view)
        + &first_rows(diff.removed.iter().map(|entry| whole(old, entry, '-', -1)), view)
}

fn first_rows(rows: impl ExactSizeIterator<Item = String>, view: &View) -> String {
    let shown = view.rows_or(ROWS);
    let more = match rows.len().saturating_sub(shown) {
        0 => String::new(),
        count => format!("# {}\n", say::more_rows(view.lang, Num(count))),
    };
    rows.take(shown).collect::<String>() + &more
}

/// GitHub takes 65,536 characters. The rest is for a team's own words around the report.
const MOST_BYTES: usize = 60_000;
/// Less than this would say nothing of a map, so the later ones go without.
const FEWEST_BYTES_A_MAP: usize = 2_000;

pub struct MarkdownSection {
    /// The gravest come first, and so are the last to be left out.
    gravity: Option<Severity>,
    cells: Vec<String>,
    /// The Markdown that stands above the details.
    heading: String,
    /// The lines that go into a code block, if there is more to say.
    details: String,
}

/// `language` colours the details.
fn page(
    title: &str,
    columns: &[&str],
    language: &str,
    mut sections: Vec<MarkdownSection>,
    lang: Lang,
) -> String {
    sections.sort_by_key(|section| (section.gravity.is_none(), section.gravity));
    let mut page = format!("### {title}\n");
    if !sections.is_empty() {
        page += &format!("\n| {} |\n{}|\n", columns.join(" | "), "|---".repeat(columns.len()));
    }
    let mut listed = 0;
    for MarkdownSection { gravity, cells, .. } in &sections {
        let row = format!("| {} {} |\n", mark(*gravity), cells.join(" | "));
        if page.len() + row.len() > MOST_BYTES / 2 {
            break;
        }
        page += &row;
        listed += 1;
    }

    let mut is_whole = listed == sections.len();
    let detailed: Vec<_> = sections[..listed].iter().filter(|it| !it.details.is_empty()).collect();
    let notice = format!("\n{}\n", say::cut_to_fit(lang));
    for (at, MarkdownSection { heading, details, .. }) in detailed.iter().enumerate() {
        let room = MOST_BYTES.saturating_sub(page.len() + heading.len() + notice.len() + 1);
        // What the later maps will not need of an even share is this one's.
        let share = (room / (detailed.len() - at)).max(FEWEST_BYTES_A_MAP);
        let later = detailed[at + 1..].iter().map(|it| share.min(it.bytes())).sum();
        let (block, is_all) =
            code_block(language, details, room.saturating_sub(later).max(share).min(room));
        is_whole &= is_all;
        if !block.is_empty() {
            page += &format!("\n{heading}{block}");
        }
    }
    if is_whole { page } else { page + &notice }
}

impl MarkdownSection {
    fn bytes(&self) -> usize {
        const FRAME_BYTES: usize = 32;
        self.heading.len() + self.details.len() + FRAME_BYTES
    }
}

/// Gives the gravest severity above a note, and the cell that names those findings.
fn findings(report: &Report) -> (Option<Severity>, String) {
    let grave = || report.diagnostics().iter().filter(|it| it.severity != Severity::Note);
    let rules: Vec<_> = grave().map(|it| it.rule.title(report.settings.lang)).collect();
    (grave().next().map(|it| it.severity), rules.join(", "))
}

fn mark(gravity: Option<Severity>) -> &'static str {
    match gravity {
        Some(Severity::Error) => "❌",
        Some(Severity::Warning) => "⚠️",
        Some(Severity::Note) | None => "✅",
    }
}

/// No backslash stops GitHub from making a mention of `@name` or a link of `#1`, so whatever comes
/// from a map or a file's name stands in code. This span is safe in a table's cell too.
fn code_span(name: &str) -> String {
    if name.trim().is_empty() {
        return String::new();
    }
    // A table is split at its bars before code is looked for.
    let name = disarmed(&printable(name)).replace('|', "<7C>");
    let ticks = fence(&name, 1);
    let padding = if name.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{name}{padding}{ticks}")
}

/// Gives as many whole lines as fit so many bytes, and whether those are all.
fn code_block(language: &str, lines: &str, most_bytes: usize) -> (String, bool) {
    const CUT: &str = "…\n";
    let lines = disarmed(lines);
    let ticks = fence(&lines, 3);
    let frame = |lines: &str, end: &str| format!("{ticks}{language}\n{lines}{end}{ticks}\n");
    let room = most_bytes.saturating_sub(frame("", CUT).len());
    if lines.len() <= room {
        return (frame(&lines, ""), true);
    }
    let end = lines[..lines.floor_char_boundary(room)].rfind('\n');
    (end.map(|end| frame(&lines[..=end], CUT)).unwrap_or_default(), false)
}

/// A fence is longer than any run of backticks in the text.
fn fence(text: &str, shortest: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest + 1))
}

/// GitHub's runner obeys `##[` wherever it is printed. It is broken up here, where the bytes are
/// counted.
fn disarmed(text: &str) -> String {
    text.replace("##[", "## [")
}
