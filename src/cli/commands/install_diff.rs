//! `strlint install-hook --diff`: strlint as this clone's `textconv`.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::{fs, io};

use strlint::edits::for_diff;

use crate::cli::git::Repository;
use crate::cli::outcome::{Failure, Status};
use crate::cli::session::Session;
use crate::cli::{files, own_program, words};

pub fn run(session: &Session) -> Result<Status, Failure> {
    let repository = Repository::here()?;
    let assignment = own_program::assignment().map_err(|error| files::cannot_read(&error))?;
    let command = assignment.replace('\n', "; ") + r#"; "$strlint" export --for-diff --"#;
    repository.set("diff.strlint.textconv", &command)?;
    repository.set("diff.strlint.xfuncname", for_diff::HEADING_PATTERN)?;
    // This file outranks `.gitattributes`, where `binary` and Git LFS each set `diff` too.
    let attributes = repository.own_path("info/attributes")?;
    add_attributes(&attributes).map_err(|error| {
        Failure::about(attributes.to_string_lossy())(files::cannot_write(&error))
    })?;
    session.print(words::diff_installed(session.lang()), &[], Status::Pass)
}

fn add_attributes(path: &Path) -> io::Result<()> {
    let present = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        bytes => String::from_utf8_lossy(&bytes?).into_owned(),
    };
    let in_any_case = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    let lines = files::MAP_EXTENSIONS.map(|extension| {
        format!("*.{} diff=strlint", extension.chars().map(in_any_case).collect::<String>())
    });
    fs::create_dir_all(files::folder_of(path))?;
    let mut file = fs::File::options().create(true).append(true).open(path)?;
    if !present.is_empty() && !present.ends_with('\n') {
        writeln!(file)?;
    }
    let mut missing = lines.iter().filter(|line| present.lines().all(|other| other != *line));
    missing.try_for_each(|line| writeln!(file, "{line}"))
}
