//! Tells whether two paths lead to one file, which need not exist yet. No file is opened for
//! reading, so this works on one that is locked, and keeps no editor from saving.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use file_id::FileId;

use super::{files, links};

pub struct Identity {
    /// The path with every link followed. A folder, a pipe and a device have none.
    pub real: Option<PathBuf>,
    /// Hard links share this.
    id: Option<FileId>,
}

impl Identity {
    pub fn on_disk(path: &Path) -> Self {
        Self { real: links::real_destination(path), id: files::id_of(path) }
    }

    pub fn of_name(real: PathBuf) -> Self {
        Self { real: Some(real), id: None }
    }

    fn keys(&self) -> impl Iterator<Item = FileKey> {
        let name = self.real.as_deref().map(files::comparable).map(FileKey::Name);
        name.into_iter().chain(self.id.map(FileKey::Id))
    }
}

#[derive(PartialEq, Eq, Hash)]
enum FileKey {
    Name(PathBuf),
    Id(FileId),
}

/// Finds the positions in some list that are about a file, without going through that list.
#[derive(Default)]
pub struct FileIndex(HashMap<FileKey, Vec<usize>>);

impl FileIndex {
    pub fn insert(&mut self, file: &Identity, position: usize) {
        for key in file.keys() {
            self.0.entry(key).or_default().push(position);
        }
    }

    pub fn has(&self, file: &Identity) -> bool {
        file.keys().any(|key| self.0.contains_key(&key))
    }

    /// Gives the positions in order.
    pub fn find(&self, file: &Identity) -> Vec<usize> {
        let mut positions = Vec::new();
        for key in file.keys() {
            positions.extend(self.0.get(&key).into_iter().flatten());
        }
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}
