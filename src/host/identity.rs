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
}

/// Finds the positions in some list that are about a file, without going through that list.
#[derive(Default)]
pub struct FileIndex {
    /// The keys come from [`files::comparable`].
    by_name: HashMap<PathBuf, Vec<usize>>,
    by_id: HashMap<FileId, Vec<usize>>,
}

impl FileIndex {
    pub fn insert(&mut self, file: &Identity, position: usize) {
        if let Some(real) = &file.real {
            self.by_name.entry(files::comparable(real)).or_default().push(position);
        }
        if let Some(id) = file.id {
            self.by_id.entry(id).or_default().push(position);
        }
    }

    pub fn has(&self, file: &Identity) -> bool {
        self.with_name_of(file).is_some() || self.with_id_of(file).is_some()
    }

    /// Gives the positions in order.
    pub fn find(&self, file: &Identity) -> Vec<usize> {
        let mut positions = Vec::new();
        positions.extend(self.with_name_of(file).unwrap_or_default());
        positions.extend(self.with_id_of(file).unwrap_or_default());
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    fn with_name_of(&self, file: &Identity) -> Option<&[usize]> {
        let name = files::comparable(file.real.as_ref()?);
        self.by_name.get(&name).map(Vec::as_slice)
    }

    fn with_id_of(&self, file: &Identity) -> Option<&[usize]> {
        self.by_id.get(&file.id?).map(Vec::as_slice)
    }
}
