//! `strlint find TEXT [PATH...]` shows where the maps use a text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use strlint::lang::Lang;
use strlint::report::{Found, human, json};
use strlint::text::Search;

use crate::cli::{args, console, output, words};
use crate::host::error::{Failure, Misuse, Status};
use crate::host::inputs::{self, Input, Inputs};
use crate::host::session::Session;
use crate::host::{files, scripts};

pub fn run(session: &Session, text: &str, paths: &[PathBuf]) -> Result<Status, Failure> {
    let wants_json = console::wants_json(session)?;
    let lang = session.lang();
    let search = Search::new(text);
    if search.is_empty() {
        return Err(Misuse::Missing("<TEXT>".to_owned()).into());
    }

    let roots = args::or_here(paths);
    let mut failures = Vec::new();
    let maps = match collect_maps(session, &roots) {
        Ok(maps) => maps,
        Err(failure) => {
            failures.push(failure);
            Vec::new()
        }
    };

    let results: Vec<_> = maps.par_iter().map(|map| search_in(map, &search, lang)).collect();
    let mut found = Vec::new();
    for result in results {
        match result {
            Ok(in_map) => found.push(in_map),
            Err(failure) => failures.push(failure),
        }
    }
    let status = if !failures.is_empty() {
        Status::Error
    } else if found.iter().any(|in_map| !in_map.matches.is_empty()) {
        Status::Pass
    } else {
        Status::Findings
    };

    // JSON has room for one error, so the others go to standard error.
    let mut failures = failures.iter();
    let failure_in_json = if wants_json { failures.next() } else { None };
    for failure in failures {
        console::complain(session, failure);
    }
    let scripts = scripts(&roots);
    let report = if wants_json {
        json::find(&found, &scripts, failure_in_json.map(Failure::parts), lang)
    } else {
        human::find(&found, &scripts, &search, &session.view)
    };
    let inputs: Vec<_> = maps.iter().map(Input::path).collect();
    console::print(session, &report, &inputs, status)
}

/// Lists the maps to search, and prints the remarks on that list.
fn collect_maps(session: &Session, roots: &[&Path]) -> Result<Vec<Input>, Failure> {
    let inputs = Inputs::collect(session, roots)?.without_releases();
    for remark in &inputs.remarks {
        output::remark(remark);
    }
    if inputs.maps.is_empty() {
        console::say(session, words::no_maps);
    }
    Ok(inputs.maps)
}

fn search_in(map: &Input, search: &Search, lang: Lang) -> Result<Found, Failure> {
    let verdict = map.judge().map_err(Failure::about(map.path()))?;
    Ok(Found::new(&map.path().to_string_lossy(), verdict.report().document(), search, lang))
}

/// Lists the EUD scripts in the folders that are searched, and those beside a map that is named.
fn scripts(roots: &[&Path]) -> Vec<String> {
    let mut scripts = BTreeSet::new();
    let mut listed_folders = BTreeSet::new();
    for &root in roots {
        if root.is_dir() {
            scripts.extend(inputs::files_in(root, may_hold_text));
        } else if root.is_file() && listed_folders.insert(files::folder_of(root)) {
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
