//! Answers what advice asks about the disk around a map.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use strlint::advice::Folder;

use super::file_system::FileSystem;
use super::gitignores::{Gitignores, PathKind};
use super::scripts::{SharedScript, first_script};
use super::{config, files};

pub struct MapFolder {
    /// Paths in commands count from here.
    pub here: PathBuf,
    pub map: PathBuf,
    /// The map is a file, and comes from neither a pipe nor git.
    pub is_on_disk: bool,
    /// The map's `strlint.toml`, if it has one.
    pub config: Option<PathBuf>,
    /// The outputs of every release in that file, in lower case.
    pub outputs: Arc<HashSet<PathBuf>>,
    pub script: SharedScript,
}

impl MapFolder {
    fn absolute(&self, path: &str) -> PathBuf {
        files::absolute(&self.here.join(path))
    }
}

impl Folder for MapFolder {
    fn is_taken(&self, path: &str) -> bool {
        let path = self.absolute(path);
        path.symlink_metadata().is_ok() || self.outputs.contains(&files::in_lower_case(&path))
    }

    fn eud_script(&self) -> Option<String> {
        if files::is_stdin(&self.map) {
            return None;
        }
        self.script.get_or_init(|| first_script(files::folder_of(&self.map))).clone()
    }

    fn would_be_committed(&self, path: &str) -> bool {
        let path = self.absolute(path);
        if !path.ancestors().any(|folder| folder.join(".git").exists()) {
            return false;
        }
        let mut gitignores = Gitignores::new();
        !gitignores.hide(files::folder_of(&path), PathKind::Folder)
            && !gitignores.hide(&path, PathKind::File)
    }

    fn is_on_disk(&self) -> bool {
        self.is_on_disk
    }

    fn can_be_remembered(&self, path: &str) -> bool {
        let path = self.absolute(path);
        let config = config::file_for(&self.map, self.config.as_deref(), &self.here);
        let folder = files::absolute(files::folder_of(&config));
        self.is_on_disk
            && path.starts_with(&folder)
            && FileSystem::default().lies_within(&path, &folder)
    }
}
