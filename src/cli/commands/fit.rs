//! `strlint fit MAP DRAFT...` says whether new lines of text would still fit.

use std::path::{Path, PathBuf};

use strlint::budget::Draft;
use strlint::edited::EditedMap;
use strlint::edits::Edits;
use strlint::limits::Limit;
use strlint::report::{human, json};

use crate::cli::error::{Failure, Status};
use crate::cli::session::Session;
use crate::cli::{files, output};

pub fn run(session: &Session, map: &Path, drafts: &[PathBuf]) -> Result<Status, Failure> {
    let wants_json = session.wants_json()?;
    let inputs: Vec<_> = drafts.iter().map(PathBuf::as_path).chain([map]).collect();
    let contents: Vec<_> = drafts.iter().map(|path| files::read(path, Limit::Draft)).collect();
    // This check comes before any other, since a failure in JSON goes to the output too.
    for (path, content) in drafts.iter().zip(&contents) {
        if let (Some(output), Ok(bytes)) = (session.output_file(), content) {
            output::check_not_input(output, path, bytes).map_err(Failure::about(output))?;
        }
    }
    let read = || {
        let report = session.check_map(map)?;
        let drafts = drafts.iter().zip(contents).map(|(path, content)| {
            content
                .and_then(|it| Draft::parse(&path.to_string_lossy(), &it))
                .map_err(Failure::about(path))
        });
        Ok::<_, Failure>((report, drafts.collect::<Result<Vec<_>, _>>()?))
    };
    let read = read();
    if wants_json && let Err(failure) = &read {
        let text = json::fit(Err(failure.parts()), session.lang());
        return session.print(&text, &inputs, Status::Error);
    }
    let (report, drafts) = read?;
    let map = EditedMap::new(report.into(), Edits::new(), &[]);
    let fit = map.fit(&drafts)?;
    let text = if wants_json {
        json::fit(Ok(&fit), session.lang())
    } else {
        human::fit(&map.edited, &fit, &session.view)
    };
    session.print(&text, &inputs, if fit.fits() { Status::Pass } else { Status::Findings })
}
