//! From the paths on the command line to the maps of a run, in a stable order.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder};
use strlint::error::{Error, Result};
use strlint::limits::Limit;
use strlint::lint::{Report, Settings};
use strlint::report::Change;
use strlint::text::notation;

use super::args::Lint;
use super::git::{Blob, Changed, Repository};
use super::gitignores::Gitignores;
use super::outcome::Failure;
use super::session::Session;
use super::{configs, files, git, revision, stray_chk};
use crate::cli::error::CliError;
use crate::cli::words;

#[derive(Default)]
pub struct Found {
    pub maps: Vec<Input>,
    /// The `.chk` files that are no scenarios, and were not named by hand.
    pub strays: Vec<PathBuf>,
}

pub struct Input {
    pub path: PathBuf,
    pub settings: Settings,
    origin: Origin,
}

enum Origin {
    File,
    Staged {
        blob: Blob,
        committed: Option<Blob>,
    },
    /// A folder that could not be listed, and so may hide maps, or a path that leads nowhere.
    Unlisted(Error),
}

impl Origin {
    fn is_stray_chk(&self, path: &Path) -> bool {
        let is_stray = |blob: &Blob| stray_chk::are_stray(path, &revision::read(blob));
        match self {
            Self::File => stray_chk::is_stray_on_disk(path),
            // What was a scenario at the last commit has been damaged since.
            Self::Staged { blob, committed } => {
                stray_chk::is_chk(path) && is_stray(blob) && committed.iter().all(is_stray)
            }
            Self::Unlisted(_) => false,
        }
    }
}

impl Input {
    pub fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    pub fn check(&self) -> (Result<Report>, Option<Change>) {
        let check =
            |blob| revision::check(&self.name(), blob, &revision::read(blob)?, &self.settings);
        match &self.origin {
            Origin::File => (revision::check_map(&self.path, &self.settings), None),
            Origin::Unlisted(error) => (Err(error.clone()), None),
            Origin::Staged { blob, committed } => {
                // A committed version that cannot be read gives no change, and is no fault now.
                let old_used = committed
                    .as_ref()
                    .map(|old| check(old).map(|report| report.used()))
                    .transpose();
                let report = check(blob);
                let change = old_used
                    .ok()
                    .zip(report.as_ref().ok())
                    .map(|(old, new)| Change::between(old, new));
                (report, change)
            }
        }
    }
}

pub fn note_stray(session: &Session, path: &Path) {
    let name = notation::printable(&path.to_string_lossy());
    if !session.view.quiet {
        session.remark(&(words::passed_over(session.lang(), name) + "\n"));
    }
}

pub fn roots(args: &Lint) -> Vec<&Path> {
    if args.paths.is_empty() {
        vec![Path::new(".")]
    } else {
        args.paths.iter().map(PathBuf::as_path).collect()
    }
}

pub fn collect(session: &Session, args: &Lint) -> Result<Found, Failure> {
    let mut found = Found::default();
    // `searched` is the folder that a map was found in, if exclusions apply to it.
    let mut add = |path: PathBuf, origin: Origin, searched: Option<&Path>| {
        if let Some(folder) = searched {
            if is_excluded(session, &path, folder)? {
                return Ok(());
            }
            if origin.is_stray_chk(&path) {
                found.strays.push(path);
                return Ok(());
            }
        }
        found.maps.push(Input { settings: session.settings(&path)?, path, origin });
        Ok::<(), Failure>(())
    };
    let here = Path::new(".");
    if args.staged {
        let changes = git::staged(&Repository::here()?, &args.paths)?;
        for path in mistyped(&args.paths, &changes) {
            add(path.clone(), Origin::Unlisted(CliError::NotFound.into()), None)?;
        }
        for Changed { path, old: committed, new } in changes {
            let Some(blob) = new else { continue };
            if configs::has_the_name(&path) && !session.configs.is_in_excluded_folder(&path) {
                configs::check(&path, revision::read(&blob))?;
            } else if is_taken_from_git(session, &path, &args.paths)? {
                add(path, Origin::Staged { blob, committed }, Some(here))?;
            }
        }
        return Ok(found);
    }
    for root in roots(args) {
        // pre-commit passes the configuration along with the maps.
        if args.force_exclude && configs::has_the_name(root) {
            if !session.configs.is_in_excluded_folder(root) {
                configs::check(root, files::read(root, Limit::Config))?;
            }
            continue;
        }
        if files::is_stdin(root) || !root.is_dir() {
            if !(args.force_exclude && is_unasked_tbl(session, root)) {
                add(root.to_owned(), Origin::File, args.force_exclude.then_some(here))?;
            }
            continue;
        }
        // A bad configuration is reported even where no map is found.
        session.configs.nearest(root)?;
        for (path, origin) in walk(root).filter(|(path, _)| !is_unasked_tbl(session, path)) {
            add(path, origin, Some(root))?;
        }
    }
    Ok(found)
}

/// Which of the files that git lists are checked.
pub fn is_taken_from_git(
    session: &Session,
    path: &Path,
    named: &[PathBuf],
) -> Result<bool, Failure> {
    let is_named = || named.iter().any(|it| files::absolute(it) == files::absolute(path));
    let is_wanted = is_candidate(path) && (!is_unasked_tbl(session, path) || is_named());
    Ok(is_wanted && !is_excluded(session, path, Path::new("."))?)
}

fn is_candidate(path: &Path) -> bool {
    files::has_map_extension(path) || files::is_tbl(path)
}

/// Many other programs use the extension, so it takes `include` to ask for one.
fn is_unasked_tbl(session: &Session, path: &Path) -> bool {
    files::is_tbl(path) && !session.configs.nearest(path).is_ok_and(|config| config.includes(path))
}

/// The searched folder's configuration is asked first, since a backup may bring a `strlint.toml`
/// of its own.
fn is_excluded(session: &Session, path: &Path, searched: &Path) -> Result<bool, Failure> {
    let outer = session.configs.nearest(searched)?;
    Ok(outer.covers(path) && outer.excludes(path) || session.configs.nearest(path)?.excludes(path))
}

/// The paths that are neither on the disk nor among git's changes.
pub fn mistyped<'a>(
    paths: &'a [PathBuf],
    changes: &[Changed],
) -> impl Iterator<Item = &'a PathBuf> {
    paths.iter().filter(|path| !path.exists()).filter(|path| {
        let path = files::absolute(path);
        !changes.iter().any(|changed| files::absolute(&changed.path).starts_with(&path))
    })
}

/// Links to folders are not followed, so no loop is met. Pipes and devices are passed over.
fn walk(folder: &Path) -> impl Iterator<Item = (PathBuf, Origin)> {
    let shown = |path: &Path| {
        path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).to_owned()
    };
    let (typed, real) =
        (folder.to_owned(), folder.canonicalize().unwrap_or_else(|_| files::absolute(folder)));
    let gitignores = Mutex::new(Gitignores::new());
    let is_wanted = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let path = real.join(entry.path().strip_prefix(&typed).unwrap_or(entry.path()));
        (is_folder || is_candidate(&path))
            && !gitignores.lock().is_ok_and(|mut gitignores| gitignores.hide(&path, is_folder))
    };
    let entries = WalkBuilder::new(folder)
        .standard_filters(false)
        .hidden(true)
        .filter_entry(is_wanted)
        .sort_by_file_name(Ord::cmp)
        .build();
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (is_candidate(entry.path()) && may_be_file(entry.path()))
            .then(|| (shown(entry.path()), Origin::File)),
        Err(error) => {
            let path =
                if let ignore::Error::WithPath { path, .. } = &error { path } else { folder };
            Some((shown(path), Origin::Unlisted(files::cannot_read(error.io_error()?))))
        }
    })
}

/// A folder that can be listed but not entered gives only names. Reading one then says why.
fn may_be_file(path: &Path) -> bool {
    match path.metadata() {
        Ok(metadata) => metadata.is_file(),
        // A link that leads nowhere is no map.
        Err(error) if path.is_symlink() => error.kind() == ErrorKind::PermissionDenied,
        Err(error) => error.kind() != ErrorKind::NotFound,
    }
}
