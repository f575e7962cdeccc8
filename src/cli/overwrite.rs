//! The files that `--output` must not take the place of.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use strlint::error::Result;
use strlint::input;

use super::configs::Configs;
use super::{files, on_disk};
use crate::cli::error::CliError;

/// A map shows a byte that no text has long before this.
const BYTES_SAMPLED: u64 = 1 << 20;

pub fn check_report<'a>(
    path: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
    configs: &Configs,
) -> Result<()> {
    spare_config(path, configs)?;
    let would_destroy =
        path.is_file() && (may_be_map(path) || inputs.any(|input| files::is_same(input, path)));
    if files::has_map_extension(path) || would_destroy {
        return Err(CliError::OutputIsInput { is_config: false }.into());
    }
    Ok(())
}

/// A workbook is no text, but unlike a map it may be replaced by another.
pub fn check_export(path: &Path, map: &Path, configs: &Configs) -> Result<()> {
    if files::has_extension(path, &["xlsx"])
        && !files::is_same(map, path)
        && !on_disk::holds_map(path)
    {
        return spare_config(path, configs);
    }
    check_report(path, [map].into_iter(), configs)
}

/// A pipe does not say which file feeds it, so only the bytes can.
pub fn is_input(path: &Path, input: &Path, input_bytes: &[u8]) -> bool {
    files::is_same(input, path)
        || files::is_stdin(input) && files::read_map(path).is_ok_and(|held| held == input_bytes)
}

pub fn spare_input(path: &Path, input: &Path, input_bytes: &[u8]) -> Result<()> {
    if is_input(path, input, input_bytes) {
        return Err(CliError::OutputIsInput { is_config: false }.into());
    }
    Ok(())
}

pub fn spare_config(path: &Path, configs: &Configs) -> Result<()> {
    if configs.is_config(path) {
        return Err(CliError::OutputIsInput { is_config: true }.into());
    }
    Ok(())
}

/// A damaged map may have lost every mark of one, so only what is seen to be text is let go.
fn may_be_map(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(BYTES_SAMPLED).read_to_end(&mut start));
    read.is_err() || !is_text(&start) || input::is_lfs_pointer(&start) || on_disk::holds_map(path)
}

fn is_text(bytes: &[u8]) -> bool {
    match bytes {
        // UTF-16, as Windows PowerShell's `>` saves a report.
        [0xFF, 0xFE, rest @ ..] => !rest.as_chunks().0.contains(&[0, 0]),
        // 0x1A ends an archive's magic, which may be all that is left of it.
        _ => memchr::memchr2(0, 0x1A, bytes).is_none(),
    }
}
