//! Renames words in lines as Replace does, for `check.py`. It reads a task as JSON on standard
//! input, and writes each match.

use std::io;

use serde::{Deserialize, Serialize};
use strlint::text::korean::{self, OldAndNew};
use strlint::text::replace::{self, MatchDoubt, ReplaceOptions, Replacement};

#[derive(Deserialize)]
struct Task {
    lines: Vec<String>,
    /// Each old word with its new one.
    renames: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct Outcome {
    matches: Vec<Found>,
    /// What `wrong-particle` says once the certain matches are replaced.
    alarms: Vec<String>,
}

#[derive(Serialize)]
struct Found {
    line: usize,
    /// Counts characters.
    start: usize,
    verdict: &'static str,
    /// The line with this match alone replaced, in its first form.
    rewritten: String,
}

fn main() -> io::Result<()> {
    let task: Task = serde_json::from_reader(io::stdin().lock())?;
    let outcomes: Vec<_> =
        task.renames.iter().map(|[old, new]| rename(&task.lines, old, new)).collect();
    Ok(serde_json::to_writer(io::BufWriter::new(io::stdout().lock()), &outcomes)?)
}

fn rename(lines: &[String], old: &str, new: &str) -> Outcome {
    let mut replacement = Replacement::new(old, new, ReplaceOptions::default());
    let lines: Vec<_> = lines.iter().enumerate().filter(|(_, text)| text.contains(old)).collect();
    for (_, text) in &lines {
        replacement.study(text);
    }
    let mut matches = Vec::new();
    let mut edits = Vec::new();
    for (line, text) in lines {
        let all = replacement.matches(text);
        for found in &all {
            let verdict = match found.doubt {
                None => "certain",
                Some(MatchDoubt::SeveralForms) => "choice",
                Some(_) => "unknown",
            };
            let start = text[..found.start].chars().count();
            let rewritten = replace::rewritten(text, [&found.spellings[0]]);
            matches.push(Found { line, start, verdict, rewritten });
        }
        let certain = all.iter().filter(|it| it.doubt.is_none()).map(|it| &it.spellings[0]);
        edits.push((text.as_str(), replace::rewritten(text, certain)));
    }
    Outcome { matches, alarms: alarms(&edits) }
}

fn alarms(edits: &[(&str, String)]) -> Vec<String> {
    let edits: Vec<_> = edits.iter().map(|(old, new)| OldAndNew { old, new }).collect();
    let mismatches = korean::mismatches(&edits, edits.iter().copied());
    mismatches.into_iter().flatten().map(|it| it.word.stem + &it.word.rest).collect()
}
