//! Git gives a `textconv` program a temporary copy of a file, and does not say of which.

use std::path::{Path, PathBuf};

use super::{Repository, path_from, run};

impl Repository {
    /// Finds the file of which git has made this copy. The copy keeps only the base name, so its
    /// content decides among the files of that name.
    pub fn original_of(&self, copy: &Path) -> Option<PathBuf> {
        let file_name = copy.file_name()?.to_string_lossy();
        let name = NameOfCopy::new(&file_name);
        let tracked = run(self.git().args(["ls-files", "-z"])).ok()?;
        let mut tracked = tracked.split(|&byte| byte == 0).map(path_from);
        let namesake = tracked.find(|path| name.fits(path)).unwrap_or_else(|| name.bare.into());

        // With a path, git undoes its filters, such as that of Git LFS.
        let id = run(self.git().args(["hash-object", "--path"]).arg(&namesake).arg(copy)).ok()?;
        let id = str::from_utf8(&id).ok()?.trim();
        Some(self.path_of_version(id, &name).unwrap_or(namesake))
    }

    /// Of equal files, the one that is being changed is the one in the diff. So the disk and the
    /// index are searched before the history.
    fn path_of_version(&self, id: &str, name: &NameOfCopy) -> Option<PathBuf> {
        let on_disk = self.raw("diff-files");
        let mut in_index = self.raw("diff");
        in_index.arg("--cached");
        let mut in_history = self.log();
        in_history.args(["--all", "--full-history", "-m", "-n1", &format!("--find-object={id}")]);

        let pattern = format!("*{}", name.bare.replace(['[', '\\'], "?"));
        for mut search in [on_disk, in_index, in_history] {
            search.env("GIT_LITERAL_PATHSPECS", "0").args(["--", &pattern]);
            for listed in self.list(&mut search).unwrap_or_default() {
                for side in [listed.file.old.as_ref(), listed.file.new_blob()] {
                    if let Some(blob) = side
                        && blob.id == id
                        && name.fits(&blob.path)
                    {
                        return Some(blob.path.clone());
                    }
                }
            }
        }
        None
    }
}

/// Older versions of git put six random characters and `_` before the name.
struct NameOfCopy<'a> {
    whole: &'a str,
    /// The name without what may be such a prefix.
    bare: &'a str,
}

impl<'a> NameOfCopy<'a> {
    fn new(whole: &'a str) -> Self {
        const RANDOM_CHARACTERS: usize = 6;
        let bare = whole.get(RANDOM_CHARACTERS..).and_then(|rest| rest.strip_prefix('_'));
        Self { whole, bare: bare.unwrap_or(whole) }
    }

    fn fits(&self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| name == self.whole || name == self.bare)
    }
}
