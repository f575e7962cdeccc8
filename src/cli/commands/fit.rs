//! `strlint fit MAP DRAFT...` says whether new lines of text would still fit.

use std::path::{Path, PathBuf};

use strlint::budget::Draft;
use strlint::error::Result;
use strlint::limits::Limit;
use strlint::report::{Format, human, json};

use crate::cli::{console, output, overwriting};
use crate::host::error::{Failure, Status};
use crate::host::files;
use crate::host::project::Project;
use crate::host::session::Session;

/// A draft's file is read before anything else, and its error is reported after the map's.
struct DraftFile<'a> {
    path: &'a Path,
    content: Result<Vec<u8>>,
}

/// What the command prints, and how it ends.
struct FitReport {
    text: String,
    status: Status,
}

pub fn run(session: &Session, map: &Path, drafts: &[PathBuf]) -> Result<Status, Failure> {
    let wants_json = console::wants_json(session)?;
    let mut draft_files = Vec::new();
    for path in drafts {
        draft_files.push(DraftFile { path, content: files::read(path, Limit::Draft) });
    }
    // This check comes before any other, since a failure in JSON goes to the output too.
    if let Some(output) = console::output_file(session) {
        check_not_draft(output, &draft_files).map_err(Failure::about(output))?;
    }

    let report = match judge(session, map, draft_files) {
        Ok(report) => report,
        Err(failure) if wants_json => FitReport {
            text: json::fit(Err(failure.parts()), session.lang()),
            status: Status::Error,
        },
        Err(failure) => return Err(failure),
    };
    let mut inputs: Vec<_> = drafts.iter().map(PathBuf::as_path).collect();
    inputs.push(map);
    console::print(session, &report.text, &inputs, report.status)
}

fn check_not_draft(output: &Path, draft_files: &[DraftFile]) -> Result<()> {
    for file in draft_files {
        if let Ok(bytes) = &file.content {
            overwriting::check_not_input(output, file.path, bytes)?;
        }
    }
    Ok(())
}

fn judge(session: &Session, map: &Path, draft_files: Vec<DraftFile>) -> Result<FitReport, Failure> {
    let project = Project::of(session, map)?;
    output::remark(&project.overruled_flags());
    let verdict = project.judge_map()?;

    let mut drafts = Vec::new();
    for DraftFile { path, content } in draft_files {
        let bytes = content.map_err(Failure::about(path))?;
        drafts.push(Draft::parse(&path.to_string_lossy(), &bytes).map_err(Failure::about(path))?);
    }

    let answer = verdict.fit(&drafts)?;
    let text = match session.view.format {
        Format::Json => json::fit(Ok((&answer, &verdict.site)), session.lang()),
        _ => human::fit(&answer, &verdict.site, &session.view),
    };
    let status = if answer.fit.fits() { Status::Pass } else { Status::Findings };
    Ok(FitReport { text, status })
}
