//! With Git LFS, a commit holds only a pointer to a file.

use std::path::PathBuf;

use strlint::error::Result;
use strlint::input;

use super::{Blob, Repository, path_from, run};
use crate::host::files;

impl Repository {
    /// Reads the file that a Git LFS pointer stands for, if that has been fetched. This never asks
    /// a server, or for a password in the middle of a commit.
    pub fn lfs_object(&self, pointer: &[u8]) -> Option<Vec<u8>> {
        let id = object_id(pointer)?;
        let objects = self.lfs_objects.get_or_init(|| self.find_lfs_objects()).as_ref()?;
        files::read_map(&objects.join(&id[..2]).join(&id[2..4]).join(id)).ok()
    }

    fn find_lfs_objects(&self) -> Option<PathBuf> {
        let common_folder = path_from(&self.ask(["rev-parse", "--git-common-dir"]).ok()?);
        let storage = match self.path_setting("lfs.storage") {
            Some(setting) => setting.path,
            None => PathBuf::from("lfs"),
        };
        Some(self.folder.join(common_folder).join(storage).join("objects"))
    }

    /// Reads the file as a checkout would, for which Git LFS may ask its server.
    pub(super) fn read_through_filters(&self, blob: &Blob) -> Result<Vec<u8>> {
        let top = files::absolute(&self.folder.join(self.top()));
        let file = files::absolute(&self.folder.join(&blob.path));
        let path = format!("--path={}", files::with_slashes(&files::seen_from(&top, &file)));
        run(self.git().args(["cat-file", "--filters", &path, &blob.id]))
    }
}

/// The id becomes part of a path, so it must be nothing but a hash.
fn object_id(pointer: &[u8]) -> Option<&str> {
    const SHA256_DIGITS: usize = 64;

    if !input::is_lfs_pointer(pointer) {
        return None;
    }
    let text = str::from_utf8(pointer).ok()?;
    let id = text.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    let is_hash = id.len() == SHA256_DIGITS && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash.then_some(id)
}
