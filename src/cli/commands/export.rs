//! `strlint export MAP [-o FILE] [--from FILE]`.

use std::io::{self, IsTerminal};
use std::path::Path;

use strlint::edits::{Anchors, EditedFile, Edits, Export, FileFormat};
use strlint::error::Result;
use strlint::lint::{self, Report, Settings};
use strlint::report::{Format, human};

use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::output::{self, Output};
use crate::cli::session::Session;
use crate::cli::{args, files, git, words};

pub fn run(session: &Session, args: &args::Export) -> Result<Status, Failure> {
    if session.view.format != Format::Human {
        return Err(Misuse::FormatOfExport.into());
    }
    let (report, lang) = (session.check_map(&args.map)?, session.lang());
    let anchors = Anchors::of(report.document());
    let (export, earlier) = match &args.from {
        None => (Export::new(&anchors, &Edits::new()), EditedFile::default()),
        Some(from) => read_earlier(from, &report, &anchors, args.by_id)
            .and_then(|earlier| {
                Ok((Export::from_file(&anchors, &earlier)?.with_suggestions(), earlier))
            })
            .map_err(Failure::about(from))?,
    };
    let export = if args.in_game { export.in_game() } else { export };

    let mut stdout = Output::stdout(Format::Human);
    if let Some(file) = session.output_file() {
        save(session, args, &export, file).map_err(Failure::about(file))?;
        if !session.view.quiet {
            stdout.write(&human::exported(&report, &export, &file.to_string_lossy()))?;
        }
    } else {
        let text = FileFormat::Text.write(&export, &seen_from(Path::new("."), &args.map), lang)?;
        stdout.write(&String::from_utf8_lossy(&text))?;
        session.remark(&human::carried(&export, FileFormat::Text, lang));
        if cfg!(windows) && !io::stdout().is_terminal() {
            session.say(words::pipe_garbles);
        }
    }
    session.remark(&human::export_warnings(&report, &earlier.remarks));
    Ok(Status::Pass)
}

/// The content says whether it is an edited copy of the map, or an earlier export.
fn read_earlier(
    path: &Path,
    original: &Report,
    anchors: &Anchors,
    by_id: bool,
) -> Result<EditedFile> {
    files::refuse_other_spreadsheet(path)?;
    let file = git::read_map(path)?;
    // A translation may be in another code page than the original.
    let read_as = |settings: &Settings| lint::check(&path.to_string_lossy(), &file, settings);
    match read_as(&original.settings) {
        Ok(edited) => {
            let as_korean = edited
                .document()
                .reads_as_korean()
                .then(|| read_as(&Settings::default()))
                .transpose()?;
            let edited = as_korean.as_ref().unwrap_or(&edited).document();
            edited.origin.require_map()?;
            Ok(EditedFile::from_map(original.document(), edited))
        }
        Err(error) if files::has_map_extension(path) => Err(error),
        Err(_) => EditedFile::read(&file, anchors, by_id),
    }
}

fn save(session: &Session, args: &args::Export, export: &Export, file: &Path) -> Result<()> {
    files::refuse_other_spreadsheet(file)?;
    if files::is_other_document(file) {
        return Err(CliError::WrongExtension.into());
    }
    output::check_export(file, &args.map, &session.configs)?;
    // The earlier file is only read, so that nothing is lost if the new one is not what was wanted.
    args.from.iter().try_for_each(|from| output::check_not_input(file, from, &[]))?;
    // It may hold days of a translator's work.
    output::check_destination(file, args.force)?;
    let format = FileFormat::of_name(&file.to_string_lossy());
    let bytes =
        format.write(export, &seen_from(files::folder_of(file), &args.map), session.lang())?;
    output::write_file(file, &bytes, args.force)
}

/// Spells the path with `/` on every system, since the file travels with its map.
fn seen_from(folder: &Path, map: &Path) -> String {
    files::with_slashes(&files::seen_from(&files::absolute(folder), &files::absolute(map)))
}
