//! `strlint log MAP` gives a map's size at each commit that changed it.

mod history;
mod json;
mod page;

use std::path::Path;

use self::history::SizeLog;
pub use self::json::to_json;
use crate::cli::{console, output};
use crate::host::error::{Failure, Status};
use crate::host::project::Project;
use crate::host::session::Session;

pub fn run(session: &Session, map: &Path) -> Result<Status, Failure> {
    let wants_json = console::wants_json(session)?;
    let log = read(session, map);
    let status = if log.is_ok() { Status::Pass } else { Status::Error };
    let text = if wants_json {
        to_json(log.as_ref().map_err(Failure::parts), session.lang())
    } else {
        page::write(&log?, &map.to_string_lossy(), session.lang())
    };
    console::print(session, &text, &[map], status)
}

fn read(session: &Session, map: &Path) -> Result<SizeLog, Failure> {
    let project = Project::of(session, map)?;
    output::remark(&project.overruled_flags());
    history::read(session, map, &project).map_err(Failure::about(map))
}
