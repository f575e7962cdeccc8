//! Reads a file into a report.

use super::{Report, Settings, Target};
use crate::bytes::MapFile;
use crate::document::Document;
use crate::error::Result;
use crate::input;

/// The terrain is most of a map's bytes, and most lints do without it.
#[derive(PartialEq, Eq)]
enum ReadTerrain {
    Always,
    IfNeeded,
}

/// Measures the bytes of a `.scx`, `.scm`, `.chk` or `.tbl` file.
pub fn check(name: &str, file: &[u8], settings: &Settings) -> Result<Report> {
    read(name, &file, settings, ReadTerrain::Always)
}

/// Reads no more of the file than the report needs, so no copy may be made from that report.
pub fn check_file(name: &str, file: &dyn MapFile, settings: &Settings) -> Result<Report> {
    read(name, file, settings, ReadTerrain::IfNeeded)
}

fn read(
    name: &str,
    file: &dyn MapFile,
    settings: &Settings,
    read_terrain: ReadTerrain,
) -> Result<Report> {
    let (container, scenario) = input::open_named(name, file)?;
    let document = Document::new(container, &scenario, settings.codepage.clone());
    let report = Report::new(name, document, settings);
    if read_terrain == ReadTerrain::IfNeeded && !needs_terrain(&report) {
        return Ok(report);
    }

    match container.scenario().and_then(|mut packed| scenario.terrain.read(&mut *packed)) {
        Ok(terrain) => {
            report.document().origin.terrain.get_or_init(|| terrain);
        }
        Err(error) if report.settings.target == Target::Classic => return Err(error),
        // Terrain that does not unpack keeps nobody from measuring the text.
        Err(_) => {}
    }
    Ok(report)
}

/// Whether any finding or advice depends on the terrain.
fn needs_terrain(report: &Report) -> bool {
    if report.settings.tells_who_can_play {
        return true;
    }
    let origin = &report.document().origin;
    match report.settings.target {
        Target::Classic => true,
        Target::Str => !origin.is_compiled() && (origin.has_strx() || report.is_tight()),
        Target::Remastered => false,
    }
}
