//! `strlint export MAP [-o FILE]`.

use std::io;
use std::io::IsTerminal;
use std::path::Path;

use strlint::edits::{Edits, FileError, text_file, workbook};
use strlint::error::Result;
use strlint::lint::Report;
use strlint::report::{Format, human};

use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::{files, output, words};

pub fn run(session: &Session, map: &Path, force: bool) -> Result<Status, Failure> {
    if session.view.format != Format::Human {
        return Err(Misuse::FormatOfExport.into());
    }
    let report = session.check_map(map)?;
    let (mut stdout, lang) = (Output::stdout(Format::Human), session.lang());
    match session.output_file() {
        None => stdout.write(&text_file::write(
            report.document(),
            &Edits::new(),
            &seen_from(Path::new("."), map),
            lang,
        ))?,
        Some(file) => {
            let name = file.to_string_lossy();
            save(session, &report, map, file, force).map_err(Failure::about(&*name))?;
            if !session.view.quiet {
                stdout.write(&human::exported(&report, &name))?;
            }
        }
    }
    if cfg!(windows) && session.output_file().is_none() && !io::stdout().is_terminal() {
        session.say(words::pipe_garbles);
    }
    session.remark(&human::export_warnings(&report));
    Ok(Status::Pass)
}

fn save(session: &Session, report: &Report, map: &Path, file: &Path, force: bool) -> Result<()> {
    if files::is_other_spreadsheet(file) {
        return Err(FileError::NotXlsx.into());
    }
    if files::is_document(file) {
        return Err(CliError::WrongExtension.into());
    }
    output::check_export(file, map, &session.configs)?;
    // It may hold days of a translator's work.
    output::check_destination(file, force)?;
    let (document, edits) = (report.document(), Edits::new());
    let bytes = if files::has_extension(file, &["xlsx"]) {
        workbook::write(document, &edits, session.lang())?
    } else {
        text_file::write(document, &edits, &seen_from(files::folder_of(file), map), session.lang())
            .into_bytes()
    };

    output::write_file(file, &bytes, force)
}

/// With `/` on every system, since the file travels with its map.
fn seen_from(folder: &Path, map: &Path) -> String {
    files::with_slashes(&files::seen_from(&files::absolute(folder), &files::absolute(map)))
}
