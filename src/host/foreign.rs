//! Other tools use a map's extensions too. A search and a hook pass over their files, but never
//! over a map that is damaged.

use std::path::Path;

use strlint::bytes::MapFile;
use strlint::error::Cause;
use strlint::input::InputKind;
use strlint::lang::printable;
use strlint::limits::Limit;
use strlint::mpq;

use super::file_system::FileSystem;
use super::files;
use super::git::Blob;
use super::session::Session;

/// The note is empty under `--quiet`.
pub fn passed_over(session: &Session, path: &Path) -> String {
    if session.view.quiet {
        return String::new();
    }
    note_passed_over(session.lang(), printable(&path.to_string_lossy())) + "\n"
}

pub fn is_foreign_file(path: &Path) -> bool {
    may_be_foreign(path) && files::with_map(path, |file| Ok(is_foreign(path, file))) == Ok(true)
}

pub fn is_foreign_in(file_system: &FileSystem, path: &Path) -> bool {
    may_be_foreign(path)
        && file_system.read(path, Limit::File).is_ok_and(|it| is_foreign(path, &it.as_slice()))
}

pub fn is_foreign_blob(blob: &Blob) -> bool {
    may_be_foreign(&blob.path) && blob.read().is_ok_and(|it| is_foreign(&blob.path, &it.as_slice()))
}

/// TrigEditPlus keeps bare trigger records in `Ctemp/TRIGP1.chk`, and Scheme programs and
/// tree-sitter queries end in `.scm`.
fn may_be_foreign(path: &Path) -> bool {
    files::has_extension(path, &["chk", "scm"])
}

/// Tells a file that never was a map from a map that is damaged.
fn is_foreign(path: &Path, file: &dyn MapFile) -> bool {
    if starts_as_map(file) {
        return false;
    }
    if files::has_extension(path, &["scm"]) {
        return is_scheme(&file.whole());
    }
    if is_trigger_dump(path, file) {
        return true;
    }
    match strlint::input::open(file) {
        Ok((_, scenario)) => InputKind::of(&scenario) != InputKind::Map,
        Err(error) => error.is(Cause::NotAMap) && !is_wrecked_map(&file.whole()),
    }
}

fn starts_as_map(file: &dyn MapFile) -> bool {
    /// The files that editors write begin with one of these.
    const OPENINGS: [&[u8]; 6] = [b"TYPE", b"VER ", b"IVER", b"IVE2", b"VCOD", mpq::MAGIC];

    let start = file.part(0..4);
    !start.is_empty() && OPENINGS.iter().any(|opening| opening.starts_with(&start))
}

fn is_scheme(bytes: &[u8]) -> bool {
    // A download that failed leaves a web page, which is text too.
    let is_web_page = bytes.trim_ascii().starts_with(b"<");
    files::is_text(bytes) && !is_web_page && bytes.iter().any(|byte| b"(;[\"".contains(byte))
}

/// Recognises TrigEditPlus's files by their name or their folder, and by their size.
fn is_trigger_dump(path: &Path, file: &dyn MapFile) -> bool {
    const TRIGGER_BYTES: usize = 2400;

    let name = path.file_name().unwrap_or_default().to_ascii_lowercase();
    let folder = files::absolute(files::folder_of(path));
    let is_named_so = name.as_encoded_bytes().starts_with(b"trigp")
        || folder.file_name().is_some_and(|folder| folder.eq_ignore_ascii_case("ctemp"));
    is_named_so && file.size().is_multiple_of(TRIGGER_BYTES)
}

fn is_wrecked_map(bytes: &[u8]) -> bool {
    /// The names of sections that show through in a scenario whose start is destroyed.
    const LANDMARKS: [&[u8]; 6] = [b"VCOD", b"MTXM", b"MRGN", b"SPRP", b"FORC", b"SWNM"];

    // A crash in the middle of a save can leave nothing but zeros.
    if bytes.iter().all(|&byte| byte == 0) {
        return true;
    }
    let found = LANDMARKS.iter().filter(|name| memchr::memmem::find(bytes, name).is_some());
    found.count() > 1
}

messages! {
    note_passed_over(name):
        "note: Passed over {name}, which is not a scenario.",
        "참고: 맵 시나리오가 아니어서 건너뜁니다: {name}";
}
