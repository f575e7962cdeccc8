//! `strlint fit MAP DRAFT...` says whether new lines of text would still fit.

use std::path::{Path, PathBuf};

use strlint::budget::Draft;
use strlint::error::Result;
use strlint::limits::Limit;
use strlint::report::{human, json};
use strlint::verdict::Verdict;

use crate::cli::{console, output, overwriting};
use crate::host::error::{Failure, Status};
use crate::host::files;
use crate::host::project::Project;
use crate::host::session::Session;

pub fn run(session: &Session, map: &Path, drafts: &[PathBuf]) -> Result<Status, Failure> {
    let wants_json = console::wants_json(session)?;
    let inputs: Vec<_> = drafts.iter().map(PathBuf::as_path).chain([map]).collect();
    let contents: Vec<_> = drafts.iter().map(|path| files::read(path, Limit::Draft)).collect();
    // This check comes before any other, since a failure in JSON goes to the output too.
    for (path, content) in drafts.iter().zip(&contents) {
        if let (Some(output), Ok(bytes)) = (console::output_file(session), content) {
            overwriting::check_not_input(output, path, bytes).map_err(Failure::about(output))?;
        }
    }
    let read = read(session, map, drafts, contents);
    let answer = read
        .as_ref()
        .map_err(Failure::clone)
        .and_then(|(verdict, drafts)| Ok((verdict.fit(drafts)?, &verdict.site)));
    let status = match &answer {
        Ok((answer, _)) if answer.fit.fits() => Status::Pass,
        Ok(_) => Status::Findings,
        Err(_) => Status::Error,
    };
    let text = if wants_json {
        json::fit(
            answer.as_ref().map(|(answer, site)| (answer, *site)).map_err(Failure::parts),
            session.lang(),
        )
    } else {
        let (answer, site) = answer?;
        human::fit(&answer, site, &session.view)
    };
    console::print(session, &text, &inputs, status)
}

fn read(
    session: &Session,
    map: &Path,
    paths: &[PathBuf],
    contents: Vec<Result<Vec<u8>>>,
) -> Result<(Verdict, Vec<Draft>), Failure> {
    let project = Project::of(session, map)?;
    output::remark(&project.overruled_flags());
    let verdict = project.judge_map()?;
    let mut drafts = Vec::new();
    for (path, content) in paths.iter().zip(contents) {
        let draft = content.and_then(|bytes| Draft::parse(&path.to_string_lossy(), &bytes));
        drafts.push(draft.map_err(Failure::about(path))?);
    }
    Ok((verdict, drafts))
}
