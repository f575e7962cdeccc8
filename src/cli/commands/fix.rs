//! `strlint fix MAP -o NEW`, and `strlint import`, which is the same with a file of edits.

use std::path::Path;
use std::rc::Rc;

use strlint::budget::Step;
use strlint::edited::EditedMap;
use strlint::edits::{FileError, Import, ImportOptions};
use strlint::error::Error;
use strlint::limits::Limit;
use strlint::lint::Settings;
use strlint::report::{FixRun, Paths, human, json};
use strlint::write::NewMap;
use strlint::{edits, lint};

use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::{args, files, git, output};

/// `import` is the file of edits, and whether its conflicts are to be skipped.
pub fn run(
    session: &Session,
    args: &args::Fix,
    import: Option<(&Path, ImportOptions)>,
) -> Result<Status, Failure> {
    let (wants_json, mut stdout) = (session.wants_json()?, Output::stdout(session.view.format));
    let (edits, options) = import.unzip();
    let to_json = if edits.is_some() { json::import } else { json::fix };
    let (map, new, import) = match carry_out(session, args, edits, options.unwrap_or_default()) {
        Err(failure) if wants_json => {
            stdout.write(&to_json(Err(failure.parts()), session.lang()))?;
            return Ok(Status::Error);
        }
        done => done?,
    };
    let [output, edits] =
        [session.flags.output.as_deref(), edits].map(|it| it.map(Path::to_string_lossy));
    let run = FixRun {
        paths: Paths {
            output: output.as_deref(),
            edits: edits.as_deref(),
            ..Paths::of(&map.original)
        },
        is_dry: args.dry_run,
        script: map.changes_names().then(|| script_beside(&args.map)).flatten(),
        remarks: &import.remarks,
        conflicts: &import.conflicts,
        ..FixRun::of(&map, new.as_ref())
    };
    stdout.write(&if wants_json {
        to_json(Ok(&run), session.lang())
    } else {
        human::fix(&run, &session.view)
    })?;
    Ok(if run.passes() { Status::Pass } else { Status::Findings })
}

fn carry_out(
    session: &Session,
    args: &args::Fix,
    edits: Option<&Path>,
    options: ImportOptions,
) -> Result<(EditedMap, Option<NewMap>, Import), Failure> {
    let (path, output) = (&args.map, session.flags.output.as_deref());
    if output.map_or(!args.dry_run, files::is_stdin) {
        return Err(Misuse::NoNewMap.into());
    }
    let file = git::read_map(path).map_err(Failure::about(path))?;
    let edited = edits
        .map(|it| read_edits(it).map(|bytes| (it, bytes)).map_err(Failure::about(it)))
        .transpose()?;
    // The flag converts the text. The configuration says how the copy is judged, as it will for a lint.
    let conversion = session.flags.encoding.and_then(Step::converting_to);
    let mut settings: Settings = session.settings(path)?;
    if conversion.is_some() {
        settings.encoding = session.configured(path)?.encoding;
    }
    if let Some(output) = output {
        check_output(session, output, args, &file, edited.as_ref())
            .map_err(Failure::about(output))?;
    }

    let mut original =
        lint::check(&path.to_string_lossy(), &file, &settings).map_err(Failure::about(path))?;
    original.file_name = git::file_name(path);
    original.document().origin.refusal.clone().map_or(Ok(()), Err).map_err(Failure::about(path))?;
    let read = edited.map(|(it, bytes)| {
        edits::import(&bytes, original.document(), Step::dropped_by(&args.drop), options)
            .map_err(Failure::about(it))
    });
    let mut import = read.transpose()?.unwrap_or_default();
    let edits = std::mem::take(&mut import.edits);
    let map =
        EditedMap::new(Rc::new(original), edits, &[&args.drop, conversion.as_slice()].concat());
    let new = map.write(&file).map_err(Failure::about(path))?;
    if let Some((new, output)) = new.as_ref().zip(output) {
        if !new.is_bare && files::has_extension(output, &["chk"]) {
            return Err(Failure::about(output)(CliError::WrongExtension));
        }
        if !args.dry_run {
            output::write_file(output, &new.file, args.force).map_err(Failure::about(output))?;
        }
    }
    Ok((map, new, import))
}

fn check_output(
    session: &Session,
    new: &Path,
    args: &args::Fix,
    map: &[u8],
    edits: Option<&(&Path, Vec<u8>)>,
) -> Result<(), Error> {
    output::check_not_text_or_config(new, &session.configs)?;
    if output::is_input(new, &git::place(&args.map), map) {
        return Err(CliError::SameFile.into());
    }
    edits.map_or(Ok(()), |(path, bytes)| output::check_not_input(new, path, bytes))?;
    if files::is_document(new) || files::has_extension(new, &["txt", "xlsx", "po"]) {
        return Err(CliError::WrongExtension.into());
    }
    output::check_destination(new, args.force)
}

/// A CSV is told by its name, since one from Korean Excel is not even UTF-8.
fn read_edits(path: &Path) -> Result<Vec<u8>, Error> {
    if files::is_other_spreadsheet(path) {
        return Err(FileError::NotXlsx.into());
    }
    files::read(path, Limit::Edited)
}

/// Finds a file of an EUD project in the map's folder.
fn script_beside(map: &Path) -> Option<String> {
    const EXTENSIONS: [&str; 5] = ["eps", "lua", "eds", "edd", "e3s"];
    let names = std::fs::read_dir(files::folder_of(map)).ok()?.flatten().map(|it| it.file_name());
    let script = names.filter(|name| files::has_extension(Path::new(name), &EXTENSIONS)).min()?;
    Some(script.to_string_lossy().into_owned())
}
