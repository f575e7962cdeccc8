//! A next step names files, so it depends on where the map lies and on how strlint was run.

use std::sync::Arc;

use crate::lint::Recipe;

/// A front end answers these questions about the disk. They are asked only when there is advice to
/// give, so a healthy map costs none. Paths are spelled as commands show them.
pub trait Folder: Send + Sync {
    /// Whether a file has this name, or a release is going to be written there.
    fn is_taken(&self, path: &str) -> bool;
    /// Names a file of an EUD project that lies beside the map.
    fn eud_script(&self) -> Option<String>;
    /// Whether the path is in a git repository that does not ignore it.
    fn would_be_committed(&self, path: &str) -> bool;
    /// Whether the map is the file on the disk, and not a version from git or a pipe.
    fn is_on_disk(&self) -> bool;
    /// Whether a `strlint.toml` can name this file as a release's map or text.
    fn can_be_remembered(&self, path: &str) -> bool;
}

#[derive(Clone, Default)]
pub struct Site {
    /// What commands call the map.
    pub map: String,
    /// New files are named after this. For a map on the disk it is `map`.
    pub file_name: String,
    /// The flags of this run that a command must have too, to come to the same figures.
    pub flags: Recipe,
    /// The file that `--config` has named.
    pub config: Option<String>,
    /// The map is itself the output of a release, which is made from this source.
    pub made_from: Option<String>,
    /// The configuration has releases of the map, whether or not this run is about them.
    pub has_releases: bool,
    /// A map that comes from a pipe, from git or through a browser has no folder.
    pub folder: Option<Arc<dyn Folder>>,
}

impl Site {
    /// Knows nothing of the map but its name.
    pub fn of(map: &str) -> Self {
        Self { map: map.to_owned(), file_name: map.to_owned(), ..Self::default() }
    }

    pub fn eud_script(&self) -> Option<String> {
        self.folder.as_ref()?.eud_script()
    }

    pub fn is_on_disk(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.is_on_disk())
    }

    pub fn can_remember(&self, path: &str) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.can_be_remembered(path))
    }
}
