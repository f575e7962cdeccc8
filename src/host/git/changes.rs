//! Git lists the files that differ between two states of a repository, and the commits that changed
//! one.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::Command;

use strlint::error::Result;
use strlint::lint::{self, Settings};

use super::{Blob, Repository, Store, path_from, run};
use crate::host::files;

/// Only a map that passes this is paired by its strings, so that a backup is not taken for the
/// next version.
type Filter<'a> = &'a dyn Fn(&Path) -> bool;

pub struct FileDiff {
    /// The earlier version, under its old name if it was renamed, or `None` if the file was added.
    pub old: Option<Blob>,
    /// The later version, or `None` if the file was deleted. One that is only on the disk has no
    /// id.
    pub new: Option<Blob>,
    pub path: PathBuf,
}

impl FileDiff {
    fn is_same_content(&self) -> bool {
        self.old.as_ref().map(|old| &old.id) == self.new.as_ref().map(|new| &new.id)
    }
}

pub struct Commit {
    pub id: String,
    /// The author's date, in ISO 8601.
    pub date: String,
    pub subject: String,
    /// The old side is the first parent's.
    pub file: FileDiff,
}

impl Repository {
    /// Compares HEAD with the index, among `paths` if any are given.
    pub fn staged(&self, paths: &[PathBuf], is_wanted: Filter) -> Result<Vec<FileDiff>> {
        let changes = self.diff(&["--cached", "--diff-filter=ACDMRT"], paths)?;
        self.pair_renamed_maps(&["--cached"], changes, is_wanted)
    }

    pub fn between(&self, old: &str, new: &str, is_wanted: Filter) -> Result<Vec<FileDiff>> {
        self.pair_renamed_maps(&[old, new], self.diff(&[old, new], &[])?, is_wanted)
    }

    /// Compares a commit with the disk, where a file counts before it is added to git.
    pub fn since(
        &self,
        commit: &str,
        paths: &[PathBuf],
        is_wanted: Filter,
    ) -> Result<Vec<FileDiff>> {
        let mut changes = self.diff(&[commit], paths)?;
        let top = [self.relative(b"").join(".")];
        let untracked = run(self
            .git()
            .args(["ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--"])
            .args(if paths.is_empty() { &top } else { paths }))?;
        for listed in untracked.split(|&byte| byte == 0).filter(|listed| !listed.is_empty()) {
            let path = self.relative(listed);
            let new = Some(Blob { id: String::new(), path: path.clone() });
            changes.push(FileDiff { old: None, new, path });
        }
        changes.sort_by(|one, other| one.path.cmp(&other.path));
        // After `git rm --cached`, a file is listed as deleted and again as untracked.
        changes.dedup_by(|untracked, deleted| {
            let is_same = untracked.path == deleted.path;
            if is_same {
                deleted.new = untracked.new.take();
            }
            is_same
        });
        // Git may list the id of a version that it has not stored.
        let edited = changes.iter_mut().filter(|it| !it.is_same_content());
        edited.flat_map(|it| &mut it.new).for_each(|new| new.id.clear());
        self.pair_renamed_maps(&[commit], changes, is_wanted)
    }

    fn diff(&self, options: &[&str], paths: &[PathBuf]) -> Result<Vec<FileDiff>> {
        let listed =
            self.list(self.raw("diff").arg("--find-renames").args(options).arg("--").args(paths))?;
        Ok(listed.into_iter().map(|(_, changed)| changed).collect())
    }

    /// A map that was renamed and edited shares few bytes with its old version once it is
    /// compressed, and unrelated maps may share many. So strings decide which map became which,
    /// and git's own guess only where they do not.
    fn pair_renamed_maps(
        &self,
        states: &[&str],
        mut changes: Vec<FileDiff>,
        is_wanted: Filter,
    ) -> Result<Vec<FileDiff>> {
        let mut added = Vec::new();
        for (at, it) in changes.iter_mut().enumerate() {
            let is_other_map =
                |old: &Blob| old.path != it.path && files::has_map_extension(&old.path);
            if files::has_map_extension(&it.path)
                && it.old.iter().all(is_other_map)
                && !it.is_same_content()
                && is_wanted(&it.path)
            {
                added.push((at, it.old.take()));
            }
        }
        if added.is_empty() {
            return Ok(changes);
        }
        // The old name may lie outside the paths that were asked for.
        let deleted = self.diff(&[&["--no-renames", "--diff-filter=D"], states].concat(), &[])?;
        let kept = changes.iter().filter(|it| it.new.is_some() && is_wanted(&it.path));
        let kept: HashSet<_> = kept.flat_map(|it| &it.old).map(|old| &old.path).collect();
        let deleted = deleted.iter().flat_map(|it| &it.old);
        let deleted =
            deleted.filter(|it| files::has_map_extension(&it.path) && !kept.contains(&it.path));

        let mut renamed = HashSet::new();
        for (at, old) in self.likely_pairs(deleted.collect(), &added, &changes)? {
            if changes[at].old.is_none() && renamed.insert(&old.path) {
                changes[at].old = Some(old.clone());
            }
        }
        // A map of git's guess that found no partner was deleted after all.
        let guesses = added.into_iter().filter_map(|(_, guess)| guess);
        changes.extend(guesses.map(|old| FileDiff {
            path: old.path.clone(),
            old: Some(old),
            new: None,
        }));
        changes.retain(|it| it.new.is_some() || !renamed.contains(&it.path));
        changes.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(changes)
    }

    /// Each added map is given as its place in `changes`, with git's guess at its old version.
    /// The likest pairs come first.
    fn likely_pairs<'a>(
        &self,
        deleted: Vec<&'a Blob>,
        added: &[(usize, Option<Blob>)],
        changes: &[FileDiff],
    ) -> Result<Vec<(usize, &'a Blob)>> {
        if deleted.is_empty() {
            return Ok(Vec::new());
        }
        let (mut store, hasher) = (Store::open(self)?, RandomState::new());
        let mut strings = |blob: &Blob| {
            let bytes =
                if blob.id.is_empty() { files::read_map(&blob.path) } else { store.read(blob) };
            bytes.and_then(|bytes| own_strings(&bytes, &hasher)).unwrap_or_default()
        };
        let deleted: Vec<_> = deleted.into_iter().map(|blob| (blob, strings(blob))).collect();
        let mut pairs = Vec::new();
        for (at, guess) in added {
            let new = changes[*at].new.as_ref().map(&mut strings).unwrap_or_default();
            for (blob, old) in &deleted {
                let score = (likeness(old, &new), guess.iter().any(|it| it.path == blob.path));
                pairs.extend((score > (0, false)).then_some((score, (*at, *blob))));
            }
        }
        pairs.sort_by_key(|&(score, _)| Reverse(score));
        Ok(pairs.into_iter().map(|(_, pair)| pair).collect())
    }

    /// Lists the commits that changed a file, from `start` back. `git log --follow` leaves out
    /// merges and loses its way among branches, so each of the file's names gets a log of its own.
    pub fn history(&self, start: String, path: &Path) -> Result<Vec<Commit>> {
        let (mut all, mut next) = (Vec::new(), Some((start, path.to_owned())));
        while let Some((start, path)) = next.take() {
            // `-c` lists a merge whose file differs from that of every parent.
            let listed =
                self.list(self.log().args(["-c", "--date-order", &start, "--"]).arg(&path))?;
            // The path may have been a folder's at one time.
            let depth = path.iter().count();
            for (heading, mut file) in
                listed.into_iter().filter(|(_, it)| it.path.iter().count() == depth)
            {
                let mut words = heading.splitn(3, ' ').map(str::to_owned);
                let [id, date, subject] = [(); 3].map(|()| words.next().unwrap_or_default());
                if file.old.is_none() {
                    // The first commit has no parent to compare with.
                    let parent = format!("{id}^");
                    let changes =
                        self.between(&parent, &id, &|it| it == file.path).unwrap_or_default();
                    file.old =
                        changes.into_iter().find(|it| it.path == file.path).and_then(|it| it.old);
                    next = file.old.as_ref().map(|old| (parent, old.path.clone()));
                }
                all.push(Commit { id, date, subject, file });
                if next.is_some() {
                    break;
                }
            }
        }
        Ok(all)
    }

    /// Finds the file of which git has made this temporary copy for a `textconv`. The copy keeps
    /// only the base name, behind `XXXXXX_` in older versions of git, so its content decides.
    pub fn original_of(&self, copy: &Path) -> Option<PathBuf> {
        let name = copy.file_name()?.to_string_lossy();
        let short = name.get(6..).and_then(|rest| rest.strip_prefix('_')).unwrap_or(&name);
        let is_namesake =
            |path: &Path| path.file_name().is_some_and(|it| it == &*name || it == short);
        let tracked = run(self.git().args(["ls-files", "-z"])).ok()?;
        let first = tracked.split(|&byte| byte == 0).map(path_from).find(|it| is_namesake(it));
        let first = first.unwrap_or_else(|| short.into());

        // With a path, git undoes its filters, such as that of Git LFS.
        let id = run(self.git().args(["hash-object", "--path"]).args([&first, copy])).ok()?;
        let id = str::from_utf8(&id).ok()?.trim();
        let pattern = format!("*{}", short.replace(['[', '\\'], "?"));
        let search = |command: &mut Command| {
            command.env("GIT_LITERAL_PATHSPECS", "0").args(["--", &pattern]);
            let blobs = self.list(command).ok()?.into_iter().flat_map(|(_, it)| [it.old, it.new]);
            blobs.flatten().find(|it| it.id == id && is_namesake(&it.path)).map(|it| it.path)
        };
        // Of equal copies, the one that is being changed is the one in the diff.
        let in_history = ["--all", "--full-history", "-m", "-n1", &format!("--find-object={id}")];
        search(&mut self.raw("diff-files"))
            .or_else(|| search(self.raw("diff").arg("--cached")))
            .or_else(|| search(self.log().args(in_history)))
            .or(Some(first))
    }

    pub(super) fn raw(&self, subcommand: &str) -> Command {
        let mut command = self.git();
        command.args([subcommand, "--raw", "-z", "--no-abbrev"]);
        command
    }

    fn log(&self) -> Command {
        let mut command = self.raw("log");
        // The user's settings could otherwise change what is printed.
        command.args(["--root", "--no-follow", "--no-renames", "--no-show-signature"]);
        command.args(["--encoding=UTF-8", "--format=%H %aI %s"]);
        command
    }

    /// Runs a [`Self::raw`] command. In a log, each file comes with its commit's line.
    fn list(&self, command: &mut Command) -> Result<Vec<(String, FileDiff)>> {
        let listing = run(command)?;
        let (mut fields, mut heading, mut all) =
            (listing.split(|&byte| byte == 0), String::new(), Vec::new());
        while let Some(field) = fields.next() {
            let line = String::from_utf8_lossy(field.trim_ascii_start());
            // A file has a colon for each parent, then each side's mode and id, and the status.
            let parents = line.bytes().take_while(|&byte| byte == b':').count();
            let words: Vec<_> = line[parents..].split(' ').collect();
            if parents == 0 || words.len() != 2 * parents + 3 {
                if !line.is_empty() {
                    heading = line.into_owned();
                }
                continue;
            }
            let (modes, ids) = words.split_at(parents + 1);
            let old_path = fields.next().unwrap_or_default();
            let has_moved = parents == 1 && ids[2].starts_with(['R', 'C']);
            let new_path = if has_moved { fields.next().unwrap_or_default() } else { old_path };
            // Links and submodules have other modes.
            let [old, new] = [(0, old_path), (parents, new_path)].map(|(side, path)| {
                let blob = || Blob { id: ids[side].to_owned(), path: self.relative(path) };
                modes[side].starts_with("100").then(blob)
            });
            if old.is_some() || new.is_some() {
                all.push((heading.clone(), FileDiff { old, new, path: self.relative(new_path) }));
            }
        }
        Ok(all)
    }
}

/// Hashes the map's texts, but for those that an editor puts into every map.
fn own_strings(map: &[u8], hasher: &RandomState) -> Result<HashSet<u64>> {
    const STOCK: [&str; 6] = [
        "Untitled Scenario",
        "Destroy all enemy buildings.",
        "Anywhere",
        "Force",
        "Location",
        "Switch",
    ];
    let is_stock = |text: &str| {
        STOCK.contains(&text.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end())
    };
    let report = lint::check("", map, &Settings::default())?;
    let texts = report.document().entries().iter().map(|entry| entry.as_str());
    Ok(texts.filter(|text| !is_stock(text)).map(|text| hasher.hash_one(text)).collect())
}

/// Two maps are alike if they share half of the smaller one's strings. They must share a tenth of
/// the larger one's too, since a nearly empty map would be like any other. Others score 0.
fn likeness(old: &HashSet<u64>, new: &HashSet<u64>) -> usize {
    let shared = old.intersection(new).count();
    let (smaller, larger) = (old.len().min(new.len()), old.len().max(new.len()));
    if 2 * shared >= smaller && 10 * shared >= larger { 10_000 * shared / larger.max(1) } else { 0 }
}
