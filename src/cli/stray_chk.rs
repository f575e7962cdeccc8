//! Telling a `.chk` that never was a scenario from one that is damaged. Other tools use the
//! extension too: TrigEditPlus keeps bare trigger records in `Ctemp/TRIGP1.chk`.

use std::path::Path;

use memchr::memmem;
use strlint::bytes::MapFile;
use strlint::chk::TableKind;
use strlint::error::{Cause, Result};
use strlint::input;

use super::{files, on_disk};

const TRIGGER_BYTES: usize = 2400;
/// How the files that editors write begin.
const OPENINGS: [&[u8]; 6] = [b"TYPE", b"VER ", b"IVER", b"IVE2", b"VCOD", b"MPQ\x1A"];
/// Sections that show through in a scenario whose start is destroyed.
const LANDMARKS: [&[u8]; 6] = [b"VCOD", b"MTXM", b"MRGN", b"SPRP", b"FORC", b"SWNM"];

pub fn is_stray_on_disk(path: &Path) -> bool {
    is_chk(path) && on_disk::with_map(path, |file| Ok(is_stray(path, file))) == Ok(true)
}

pub fn are_stray(path: &Path, bytes: &Result<Vec<u8>>) -> bool {
    is_chk(path) && bytes.as_ref().is_ok_and(|bytes| is_stray(path, &bytes.as_slice()))
}

pub fn is_chk(path: &Path) -> bool {
    files::has_extension(path, &["chk"])
}

fn is_stray(path: &Path, file: &dyn MapFile) -> bool {
    let start = file.part(0..4);
    if !start.is_empty() && OPENINGS.iter().any(|opening| opening.starts_with(&start)) {
        return false;
    }
    if is_named_as_trigger_dump(path) && file.size().is_multiple_of(TRIGGER_BYTES) {
        return true;
    }
    match input::open(file) {
        Ok((_, scenario)) => scenario.table.kind == TableKind::Tbl,
        Err(error) => error.is(Cause::NotAMap) && !is_wreck_of_scenario(&file.whole()),
    }
}

fn is_named_as_trigger_dump(path: &Path) -> bool {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_ascii_lowercase();
    name(path).as_encoded_bytes().starts_with(b"trigp")
        || name(&files::absolute(files::folder_of(path))) == "ctemp"
}

/// A crash in the middle of a save can leave nothing but zeros.
fn is_wreck_of_scenario(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
        || LANDMARKS.iter().filter(|name| memmem::find(bytes, name).is_some()).count() > 1
}
