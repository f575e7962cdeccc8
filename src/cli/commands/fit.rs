//! `strlint fit MAP DRAFT...` says whether new lines of text would still fit.

use std::path::{Path, PathBuf};

use strlint::budget::Draft;
use strlint::edited::EditedMap;
use strlint::edits::Edits;
use strlint::limits::Limit;
use strlint::report::{human, json};

use crate::cli::error::{Failure, Status};
use crate::cli::releases::{self, Configured};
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
        let copies = copies(session, map)?;
        let drafts = drafts.iter().zip(contents).map(|(path, content)| {
            content
                .and_then(|it| Draft::parse(&path.to_string_lossy(), &it))
                .map_err(Failure::about(path))
        });
        Ok::<_, Failure>((copies, drafts.collect::<Result<Vec<_>, _>>()?))
    };
    let read = read();
    if wants_json && let Err(failure) = &read {
        let text = json::fit(Err(failure.parts()), session.lang());
        return session.print(&text, &inputs, Status::Error);
    }
    let (copies, drafts) = read?;
    let mut fits = Vec::new();
    for (release, map) in &copies {
        fits.push(match release {
            Some(output) => (map.copy(), Some(output.as_str()), map.fit_in_copy(&drafts)),
            None => (&map.edited, None, map.fit(&drafts)?),
        });
    }
    let Some((report, release, fit)) = fits.iter().min_by_key(|(.., fit)| fit.room()) else {
        return Ok(Status::Pass);
    };
    let text = if wants_json {
        json::fit(Ok((fit, *release)), session.lang())
    } else {
        human::fit(report, *release, fit, &session.view)
    };
    session.print(&text, &inputs, if fit.fits() { Status::Pass } else { Status::Findings })
}

/// Gives each release with its output, or else the map as it is.
fn copies(session: &Session, map: &Path) -> Result<Vec<(Option<String>, EditedMap)>, Failure> {
    let configured = session.releases_of(map)?;
    if configured.is_empty() {
        return Ok(vec![(None, EditedMap::new(session.check_map(map)?.into(), Edits::new(), &[]))]);
    }
    let source =
        releases::source(map, map, &session.settings(map)?).map_err(Failure::about(map))?;
    let copy = |configured: &Configured| {
        let order = configured.order(Path::new("."));
        let release =
            source.release_without_conflicts(&order.recipe, configured.read_text(&order))?;
        Ok((Some(order.output), release.map))
    };
    configured.iter().map(copy).collect()
}
