//! The files that Git LFS has fetched. Looking there never asks a server, or for a password in
//! the middle of a commit.

use std::cell::OnceCell;
use std::path::PathBuf;

use strlint::input;

use super::repository::Repository;
use crate::cli::files;

pub struct Lfs {
    repository: Repository,
    objects: OnceCell<Option<PathBuf>>,
}

impl Lfs {
    pub fn of(repository: &Repository) -> Self {
        Self { repository: repository.clone(), objects: OnceCell::new() }
    }

    /// The file that a pointer stands for, if it is here. Any other bytes come back as they are.
    pub fn resolve(&self, stored: Vec<u8>) -> Vec<u8> {
        let object = input::is_lfs_pointer(&stored).then(|| self.object(&stored)).flatten();
        object.and_then(|path| files::read_map(&path).ok()).unwrap_or(stored)
    }

    fn object(&self, pointer: &[u8]) -> Option<PathBuf> {
        let mut lines = str::from_utf8(pointer).ok()?.lines();
        let id = lines.find_map(|line| line.strip_prefix("oid sha256:"))?;
        let id =
            Some(id).filter(|id| id.len() == 64 && id.bytes().all(|it| it.is_ascii_hexdigit()))?;
        let objects = self.objects.get_or_init(|| {
            let storage = self.repository.path_setting("lfs.storage");
            let storage = storage.map_or("lfs".into(), |(path, _)| path);
            Some(self.repository.common_folder().ok()?.join(storage).join("objects"))
        });
        Some(objects.as_ref()?.join(&id[..2]).join(&id[2..4]).join(id))
    }
}
