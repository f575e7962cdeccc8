//! `strlint find TEXT [PATH...]`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use strlint::report::{Found, human, json};
use strlint::text::Search;

use crate::cli::args::LintArgs;
use crate::cli::{console, output, words};
use crate::host::error::{Failure, Misuse, Status};
use crate::host::inputs::{self, Input, Inputs};
use crate::host::session::Session;
use crate::host::{files, scripts};

pub fn run(session: &Session, text: &str, paths: &[PathBuf]) -> Result<Status, Failure> {
    let (wants_json, search, lang) =
        (console::wants_json(session)?, Search::new(text), session.lang());
    if search.is_empty() {
        return Err(Misuse::Missing("<TEXT>".to_owned()).into());
    }
    let (mut found, mut failures) = (Vec::new(), Vec::new());
    let args = LintArgs { paths: paths.to_vec(), ..LintArgs::default() };
    let inputs = Inputs::collect(session, &args.roots());
    let Inputs { maps, remarks, .. } =
        inputs.map_err(|it| failures.push(it)).unwrap_or_default().without_releases();
    remarks.iter().for_each(|remark| output::remark(remark));
    if maps.is_empty() && failures.is_empty() {
        console::say(session, words::no_maps);
    }
    let search_in = |input: &Input| -> Result<_, Failure> {
        let verdict = input.judge().map_err(Failure::about(input.path()))?;
        Ok(Found::new(&input.path().to_string_lossy(), verdict.report().document(), &search, lang))
    };
    for result in maps.par_iter().map(search_in).collect::<Vec<_>>() {
        result.map_or_else(|failure| failures.push(failure), |map| found.push(map));
    }

    let has_match = found.iter().any(|map| !map.matches.is_empty());
    let status = match (failures.is_empty(), has_match) {
        (false, _) => Status::Error,
        (true, false) => Status::Findings,
        (true, true) => Status::Pass,
    };
    // JSON has room for one error, so the others go to standard error.
    failures.iter().skip(wants_json.into()).for_each(|failure| console::complain(session, failure));
    let scripts = scripts(&args.roots());
    let text = if wants_json {
        json::find(&found, &scripts, failures.first().map(Failure::parts), lang)
    } else {
        human::find(&found, &scripts, &search, &session.view)
    };
    console::print(session, &text, &Vec::from_iter(maps.iter().map(Input::path)), status)
}

/// Lists the EUD scripts in the folders that are searched, and those beside a map that is named.
fn scripts(roots: &[&Path]) -> Vec<String> {
    let (mut scripts, mut listed) = (BTreeSet::new(), BTreeSet::new());
    for &root in roots {
        if root.is_dir() {
            scripts.extend(inputs::files_in(root, may_hold_text));
        } else if root.is_file() && listed.insert(files::folder_of(root)) {
            let names = scripts::names_in(files::folder_of(root), may_hold_text);
            scripts.extend(names.map(|name| root.with_file_name(name)));
        }
    }
    scripts.iter().map(|path| path.to_string_lossy().into_owned()).collect()
}

/// A Python file may be an eudplib script, though it is no proof of an EUD project.
fn may_hold_text(path: &Path) -> bool {
    scripts::is_script(path) || files::has_extension(path, &["py"])
}
