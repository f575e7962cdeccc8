//! `strlint fix MAP -o NEW`, and `strlint import`, which is the same with a file of edits.

use std::path::Path;

use strlint::budget::Step;
use strlint::edits;
use strlint::edits::FileError;
use strlint::error::Error;
use strlint::limits::Limit;
use strlint::report::{FixRun, Paths, human, json};
use strlint::write::{Fix, Original, Request};

use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::{args, files, git, output};

pub fn run(session: &Session, args: &args::Fix, edits: Option<&Path>) -> Result<Status, Failure> {
    let (wants_json, mut stdout) = (session.wants_json()?, Output::stdout(session.view.format));
    let to_json = if edits.is_some() { json::import } else { json::fix };
    let fix = match carry_out(session, args, edits) {
        Err(failure) if wants_json => {
            stdout.write(&to_json(Err(failure.parts()), session.lang()))?;
            return Ok(Status::Error);
        }
        fix => fix?,
    };
    let map = args.map.to_string_lossy();
    let [output, edits] =
        [session.flags.output.as_deref(), edits].map(|it| it.map(Path::to_string_lossy));
    let paths = Paths { map: &map, output: output.as_deref(), edits: edits.as_deref() };
    let script = args.drop.iter().any(|step| step.drops_names()).then(|| script_beside(&args.map));
    let run = FixRun { fix: &fix, paths, is_dry: args.dry_run, script: script.flatten() };
    stdout.write(&if wants_json {
        to_json(Ok(&run), session.lang())
    } else {
        human::fix(&run, &session.view)
    })?;
    Ok(if fix.outcome.is_ok() { Status::Pass } else { Status::Findings })
}

fn carry_out(session: &Session, args: &args::Fix, edits: Option<&Path>) -> Result<Fix, Failure> {
    let new = session.flags.output.as_deref();
    if new.map_or(!args.dry_run, files::is_stdin) {
        return Err(Misuse::NoNewMap.into());
    }
    let settings = session.settings(&args.map)?;
    let file = git::read_map(&args.map).map_err(about(&args.map))?;
    let edited = edits.map(|path| read_edits(path).map_err(about(path))).transpose()?;
    if let Some(new) = new {
        output::check_not_text_or_config(new, &session.configs).map_err(about(new))?;
        if output::is_input(new, &git::place(&args.map), &file) {
            return Err(about(new)(CliError::SameFile.into()));
        }
        if let Some((path, bytes)) = edits.zip(edited.as_deref()) {
            output::check_not_input(new, path, bytes).map_err(about(new))?;
        }
        output::check_destination(new, args.force).map_err(about(new))?;
    }

    let bytes = file.as_slice();
    let original = Original::open(&bytes, settings.codepage).map_err(about(&args.map))?;
    let new_texts = match edits.zip(edited) {
        Some((path, edited)) => {
            Some(edits::read(&edited, &original.document).map_err(about(path))?)
        }
        None => None,
    };
    // `encoding` in the configuration says what to judge. Only the flag asks for a conversion.
    let conversion = session.flags.encoding.and_then(Step::converting_to);
    let steps = args.drop.iter().copied().chain(conversion).collect();
    let fix = Fix::new(original, Request { steps, target: settings.target, new_texts })
        .map_err(about(&args.map))?;
    if let (Ok(copy), Some(new), false) = (&fix.outcome, new, args.dry_run) {
        let is_true_copy = |written: &[u8]| fix.promise.verify(&file, written).map(drop);
        output::write_file(new, &copy.file, args.force, is_true_copy).map_err(about(new))?;
    }
    Ok(fix)
}

fn about(path: &Path) -> impl FnOnce(Error) -> Failure {
    Failure::about(path)
}

/// By its name, since a CSV from Korean Excel is not even UTF-8.
fn read_edits(path: &Path) -> Result<Vec<u8>, Error> {
    if files::is_other_spreadsheet(path) {
        return Err(FileError::NotXlsx.into());
    }
    files::read(path, Limit::Edited)
}

/// Whether the map's folder holds an EUD project, by one of its files.
fn script_beside(map: &Path) -> Option<String> {
    const EXTENSIONS: [&str; 5] = ["eps", "lua", "eds", "edd", "e3s"];
    let names = std::fs::read_dir(files::folder_of(map)).ok()?.flatten().map(|it| it.file_name());
    let script = names.filter(|name| files::has_extension(Path::new(name), &EXTENSIONS)).min()?;
    Some(script.to_string_lossy().into_owned())
}
