//! The paths on the command line lead to the maps of a run, in a stable order.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Mutex;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder};
use strlint::bytes::MapFile;
use strlint::error::{Cause, Error, Result};
use strlint::input::Kind;
use strlint::lang::printable;
use strlint::limits::Limit;
use strlint::lint::{Report, Settings, Severity};
use strlint::release;
use strlint::report::Change;
use strlint::report::human::Page;

use super::args::Lint;
use super::error::{CliError, Failure, cannot_read};
use super::git::{Blob, Changed, Index, Repository};
use super::releases::{self, Configured};
use super::session::Session;
use super::{config, files, git, words};

#[derive(Default)]
pub struct Inputs {
    pub maps: Vec<Input>,
    /// The remarks go to standard error, and leave the exit status as it is.
    pub remarks: BTreeSet<String>,
}

pub struct Input {
    pub path: PathBuf,
    pub settings: Settings,
    pub releases: Vec<Configured>,
    source: Source,
}

enum Source {
    File,
    Staged {
        blob: Blob,
        committed: Option<Blob>,
    },
    /// The map is as it was committed, but a text file or the configuration of its releases is staged.
    Unchanged(Blob),
    /// A folder that could not be listed may hide maps, and a path that leads nowhere may be a typo.
    Unlisted(Error),
}

impl Input {
    /// Judges the map, or its releases if it has any.
    pub fn check(&self) -> (Result<Report>, Option<Change>) {
        let report = self.check_as(&self.path, Path::new("."));
        let change = match (&self.source, &report) {
            (Source::Staged { committed, .. }, Ok(new)) => {
                // A committed version that cannot be read gives no change, and is no fault now.
                let old_used =
                    committed.as_ref().map(|old| self.check_blob(old).map(|it| it.used()));
                old_used.transpose().ok().map(|old| Change::between(old, new))
            }
            (Source::Unchanged(_), Ok(_)) => Some(Change::Bytes(0)),
            _ => None,
        };
        (report, change)
    }

    /// The report calls the map `name`, and spells its releases' paths as seen from `here`.
    pub fn check_as(&self, name: &Path, here: &Path) -> Result<Report> {
        let source = match &self.source {
            Source::Unlisted(error) => return Err(error.clone()),
            Source::File if self.releases.is_empty() && name == self.path => {
                return git::check_map(name, &self.settings);
            }
            Source::File if self.releases.is_empty() => {
                return files::check(&self.path, name, &self.settings);
            }
            Source::Staged { blob, .. } | Source::Unchanged(blob) if self.releases.is_empty() => {
                return self.check_blob(blob);
            }
            Source::Staged { blob, .. } | Source::Unchanged(blob) => {
                let name = name.to_string_lossy();
                release::Source::new(&name, &name, blob.read()?, &self.settings)
            }
            Source::File => releases::source(&self.path, name, &self.settings),
        };
        Ok(releases::judge(&source?, &self.releases, here))
    }

    fn check_blob(&self, blob: &Blob) -> Result<Report> {
        blob.check(&self.path, &blob.read()?, &self.settings)
    }
}

impl Inputs {
    pub fn collect(session: &Session, args: &Lint) -> Result<Self, Failure> {
        let mut inputs = Self::default();
        if args.staged {
            inputs.add_staged(session, &args.paths)?;
        } else if args.force_exclude {
            inputs.add_from_pre_commit(session, &args.roots())?;
        } else {
            for root in args.roots() {
                match !files::is_stdin(root) && root.is_dir() {
                    true => inputs.add_folder(session, root)?,
                    false => inputs.add(session, root.to_owned(), Source::File)?,
                }
            }
        }
        Ok(inputs)
    }

    /// Leaves the releases out, for a command that only reads the maps.
    pub fn without_releases(mut self) -> Self {
        self.maps.retain(|it| it.releases.is_empty() || it.path.exists());
        self.maps.iter_mut().for_each(|it| it.releases.clear());
        self
    }

    /// pre-commit passes maps, configurations and any text files, as they are staged.
    fn add_from_pre_commit(&mut self, session: &Session, paths: &[&Path]) -> Result<(), Failure> {
        let (here, mut touched) = (Path::new("."), Vec::new());
        for &path in paths {
            if config::has_the_name(path) && !session.configs.is_in_excluded_folder(path) {
                config::check(path, files::read(path, Limit::Config))?;
            }
            let sources = sources_that_depend_on(session, path);
            if !files::is_stdin(path) && path.is_dir() {
                self.add_folder(session, path)?;
            } else if config::has_the_name(path)
                || files::has_export_extension(path)
                || !sources.is_empty()
            {
                touched.extend(sources);
            } else if !is_not_included(session, path) && !is_excluded(session, path, here)? {
                self.add_unless_foreign(session, path.to_owned(), Source::File)?;
            }
        }
        self.pass_over_outputs(session, 0, here);
        touched.into_iter().try_for_each(|map| self.add_source(session, &map, Source::File))
    }

    fn add_staged(&mut self, session: &Session, paths: &[PathBuf]) -> Result<(), Failure> {
        let repository = Repository::here()?;
        let index = Rc::new(Index::of(&repository)?);
        session.configs.read_from(index.clone());
        let is_wanted = |path: &Path| is_taken_from_git(session, path, paths) == Ok(true);
        let (changes, mut touched) = (repository.staged(paths, &is_wanted)?, Vec::new());
        for path in mistyped(paths, &changes) {
            self.add(session, path.clone(), Source::Unlisted(CliError::NotFound.into()))?;
        }
        for Changed { path, old: committed, new } in changes {
            touched.extend(sources_that_depend_on(session, &path));
            let Some(blob) = new else { continue };
            if config::has_the_name(&path) && !session.configs.is_in_excluded_folder(&path) {
                config::check(&path, blob.read())?;
            } else if is_taken_from_git(session, &path, paths)? {
                self.add_unless_foreign(session, path, Source::Staged { blob, committed })?;
            }
        }
        self.pass_over_outputs(session, 0, Path::new("."));

        // A configuration that git does not have may name files that it does not have either.
        let is_in_git =
            |map: &Path| session.configs.nearest(map).is_ok_and(|it| index.get(&it.path).is_some());
        for map in touched {
            let source = match index.get(&map) {
                Some(blob) => Source::Unchanged(blob.clone()),
                None if is_in_git(&map) => Source::Unlisted(CliError::NotStaged.into()),
                None => Source::File,
            };
            self.add_source(session, &map, source)?;
        }
        for Input { path, releases, .. } in &mut self.maps {
            for release in releases {
                let blob = release.text.as_ref().and_then(|text| index.get(text));
                release.staged_text = (blob.is_some() || is_in_git(path)).then(|| blob.cloned());
            }
        }
        Ok(())
    }

    /// Adds a map that has releases, unless it is there already or is excluded.
    fn add_source(&mut self, session: &Session, map: &Path, source: Source) -> Result<(), Failure> {
        let path = files::from_here(map);
        if self.maps.iter().any(|it| files::leads_to(map, &it.path))
            || is_excluded(session, &path, Path::new("."))?
        {
            return Ok(());
        }
        self.add(session, path, source)
    }

    /// A release is judged through its source. The maps before `first` were named, and stay.
    fn pass_over_outputs(&mut self, session: &Session, first: usize, searched: &Path) {
        // A bad configuration has been reported by whoever needed its settings.
        let _ = session.configs.nearest(searched);
        let (outputs, found) = (session.configs.outputs(), self.maps.split_off(first));
        let is_output = |it: &Input| {
            !outputs.is_empty()
                && it.releases.is_empty()
                && outputs.contains(&files::absolute(&it.path))
        };
        self.maps.extend(found.into_iter().filter(|it| !is_output(it)));
    }

    fn add_folder(&mut self, session: &Session, root: &Path) -> Result<(), Failure> {
        // A bad configuration is reported even where no map is found.
        let (mut configs, mut tables) = (vec![session.configs.nearest(root)?], Vec::new());
        let first = self.maps.len();
        for (path, source) in walk(root) {
            if config::has_the_name(&path) {
                let is_used = is_excluded(session, &path, root) == Ok(false);
                configs.extend(session.configs.nearest(&path).ok().filter(|_| is_used));
                continue;
            }
            tables.extend(needs_include(&path).then(|| path.clone()));
            if !is_not_included(session, &path) && !is_excluded(session, &path, root)? {
                self.add_unless_foreign(session, path, source)?;
            }
        }
        self.pass_over_outputs(session, first, root);
        // A release whose map is missing would otherwise go unnoticed.
        let sources = configs.iter().flat_map(|it| &it.releases).map(|it| &it.map);
        for map in sources.filter(|it| it.starts_with(files::absolute(root)) && !it.exists()) {
            self.add_source(session, map, Source::File)?;
        }
        // Only a search of a configuration's whole folder shows that a pattern matches nothing.
        for config in configs.iter().filter(|it| it.folder.starts_with(files::absolute(root))) {
            for pattern in config.unmatched_includes(&tables) {
                let (mut page, lang) = (Page::default(), session.lang());
                let file = files::from_here(&config.path);
                let text = words::include_matches_nothing(lang, pattern, file.display());
                page.labelled(Severity::Warning, &printable(&text), lang);
                self.remarks.insert(page.finish());
            }
        }
        Ok(())
    }

    fn add_unless_foreign(
        &mut self,
        session: &Session,
        path: PathBuf,
        source: Source,
    ) -> Result<(), Failure> {
        let is_foreign = match &source {
            Source::File => is_foreign_file(&path),
            // What was a scenario at the last commit has been damaged since.
            Source::Staged { blob, committed } => {
                committed.iter().chain([blob]).all(is_foreign_blob)
            }
            Source::Unchanged(_) | Source::Unlisted(_) => false,
        };
        if is_foreign {
            self.remarks.insert(passed_over(session, &path));
            return Ok(());
        }
        self.add(session, path, source)
    }

    fn add(&mut self, session: &Session, path: PathBuf, source: Source) -> Result<(), Failure> {
        let (settings, releases) = (session.settings(&path)?, session.releases_of(&path)?);
        self.maps.push(Input { path, settings, releases, source });
        Ok(())
    }
}

/// Lists the maps that have a release with this text file, or in this configuration.
fn sources_that_depend_on(session: &Session, path: &Path) -> Vec<PathBuf> {
    let Ok(config) = session.configs.nearest(path) else { return Vec::new() };
    let is_config = files::absolute(path) == files::absolute(&config.path)
        && !session.configs.is_in_excluded_folder(path);
    config
        .releases
        .iter()
        .filter(|it| is_config || it.has_text(path))
        .map(|it| it.map.clone())
        .collect()
}

/// The note is empty under `--quiet`.
pub fn passed_over(session: &Session, path: &Path) -> String {
    let note = words::passed_over(session.lang(), printable(&path.to_string_lossy())) + "\n";
    if session.view.quiet { String::new() } else { note }
}

/// Says whether a file that git lists is checked.
pub fn is_taken_from_git(
    session: &Session,
    path: &Path,
    named: &[PathBuf],
) -> Result<bool, Failure> {
    let is_named = || named.iter().any(|it| files::absolute(it) == files::absolute(path));
    let is_wanted = is_candidate(path) && (!is_not_included(session, path) || is_named());
    Ok(is_wanted && !is_excluded(session, path, Path::new("."))?)
}

fn is_candidate(path: &Path) -> bool {
    files::has_map_extension(path) || needs_include(path)
}

/// Many other programs use the extension `.tbl`, so it takes `include` to ask for such a file.
fn needs_include(path: &Path) -> bool {
    files::has_extension(path, &strlint::file_names::TABLES)
}

fn is_not_included(session: &Session, path: &Path) -> bool {
    needs_include(path) && !session.configs.nearest(path).is_ok_and(|config| config.includes(path))
}

/// The searched folder's configuration is asked first, since a backup may bring a `strlint.toml`
/// of its own.
fn is_excluded(session: &Session, path: &Path, searched: &Path) -> Result<bool, Failure> {
    let outer = session.configs.nearest(searched)?;
    Ok(outer.covers(path) && outer.excludes(path) || session.configs.nearest(path)?.excludes(path))
}

/// Finds the paths that are neither on the disk nor among git's changes.
pub fn mistyped<'a>(
    paths: &'a [PathBuf],
    changes: &[Changed],
) -> impl Iterator<Item = &'a PathBuf> {
    paths.iter().filter(|path| !path.exists()).filter(|path| {
        let path = files::absolute(path);
        !changes.iter().any(|changed| files::absolute(&changed.path).starts_with(&path))
    })
}

pub fn is_foreign_file(path: &Path) -> bool {
    may_be_foreign(path) && files::with_map(path, |file| Ok(is_foreign(path, file))) == Ok(true)
}

pub fn is_foreign_blob(blob: &Blob) -> bool {
    may_be_foreign(&blob.path) && blob.read().is_ok_and(|it| is_foreign(&blob.path, &it.as_slice()))
}

/// Other tools use these extensions too. TrigEditPlus keeps bare trigger records in
/// `Ctemp/TRIGP1.chk`, and Scheme programs and tree-sitter queries end in `.scm`.
fn may_be_foreign(path: &Path) -> bool {
    files::has_extension(path, &["chk", "scm"])
}

/// Tells a file that never was a map from a map that is damaged.
fn is_foreign(path: &Path, file: &dyn MapFile) -> bool {
    const TRIGGER_BYTES: usize = 2400;
    /// The files that editors write begin with one of these.
    const OPENINGS: [&[u8]; 6] = [b"TYPE", b"VER ", b"IVER", b"IVE2", b"VCOD", b"MPQ\x1A"];
    /// The names of sections that show through in a scenario whose start is destroyed.
    const LANDMARKS: [&[u8]; 6] = [b"VCOD", b"MTXM", b"MRGN", b"SPRP", b"FORC", b"SWNM"];

    let start = file.part(0..4);
    if !start.is_empty() && OPENINGS.iter().any(|opening| opening.starts_with(&start)) {
        return false;
    }
    if files::has_extension(path, &["scm"]) {
        // A download that failed leaves a web page, which is text too.
        let (text, is_syntax) = (file.whole(), |byte: &u8| b"(;[\"".contains(byte));
        return files::is_text(&text)
            && !text.trim_ascii().starts_with(b"<")
            && text.iter().any(is_syntax);
    }
    let name = |path: &Path| path.file_name().unwrap_or_default().to_ascii_lowercase();
    let is_named_as_triggers = name(path).as_encoded_bytes().starts_with(b"trigp")
        || name(&files::absolute(files::folder_of(path))) == "ctemp";
    // A crash in the middle of a save can leave nothing but zeros.
    let is_wreck = |bytes: &[u8]| {
        bytes.iter().all(|&byte| byte == 0)
            || LANDMARKS.iter().filter(|it| memchr::memmem::find(bytes, it).is_some()).count() > 1
    };
    is_named_as_triggers && file.size().is_multiple_of(TRIGGER_BYTES)
        || match strlint::input::open(file) {
            Ok((_, scenario)) => Kind::of(&scenario) != Kind::Map,
            Err(error) => error.is(Cause::NotAMap) && !is_wreck(&file.whole()),
        }
}

/// Lists maps, tables and configurations. Links to folders are not followed, so no loop is met.
fn walk(folder: &Path) -> impl Iterator<Item = (PathBuf, Source)> {
    let is_wanted = |path: &Path| is_candidate(path) || config::has_the_name(path);
    let shown = |path: &Path| {
        path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).to_owned()
    };
    let real = folder.canonicalize().unwrap_or_else(|_| files::absolute(folder));
    let gitignores = Gitignores { by_folder: HashMap::new(), global: Gitignore::global().0 };
    let (typed, gitignores) = (folder.to_owned(), Mutex::new(gitignores));
    let is_visible = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let path = real.join(entry.path().strip_prefix(&typed).unwrap_or(entry.path()));
        (is_folder || is_wanted(&path))
            && !gitignores.lock().is_ok_and(|mut it| it.hide(&path, is_folder))
    };
    let mut walker = WalkBuilder::new(folder);
    walker
        .standard_filters(false)
        .hidden(true)
        .filter_entry(is_visible)
        .sort_by_file_name(Ord::cmp);
    walker.build().filter_map(move |entry| match entry {
        Ok(entry) => (is_wanted(entry.path()) && may_be_file(entry.path()))
            .then(|| (shown(entry.path()), Source::File)),
        Err(error) => {
            let path =
                if let ignore::Error::WithPath { path, .. } = &error { path } else { folder };
            Some((shown(path), Source::Unlisted(cannot_read(error.io_error()?))))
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

/// The walker can read ignore files itself, but it would wait forever on a named pipe of that name.
/// It also either skips those outside a repository, or lets those above one reach into it.
struct Gitignores {
    /// Each folder has its files, the weightiest first, and whether it is the top of a repository.
    by_folder: HashMap<PathBuf, (Vec<Gitignore>, bool)>,
    global: Gitignore,
}

impl Gitignores {
    /// The path is absolute. The nearest rule that matches decides.
    fn hide(&mut self, path: &Path, is_folder: bool) -> bool {
        let verdict = |file: &Gitignore| {
            let found = file.matched(path, is_folder);
            (!found.is_none()).then(|| found.is_ignore())
        };
        for folder in path.ancestors().skip(1) {
            let (files, is_top) =
                self.by_folder.entry(folder.into()).or_insert_with(|| Self::read(folder));
            match files.iter().find_map(verdict) {
                Some(is_hidden) => return is_hidden,
                None if *is_top => break,
                None => {}
            }
        }
        verdict(&self.global).unwrap_or(false)
    }

    fn read(folder: &Path) -> (Vec<Gitignore>, bool) {
        let text_of = |path: &Path| files::text_of(path, Limit::Config);
        let private = folder.join(".git").exists().then(|| {
            // In a worktree or a submodule, `.git` is a file that points to the folder.
            let pointer = text_of(&folder.join(".git"));
            let own = folder.join(pointer.strip_prefix("gitdir: ").map_or(".git", str::trim_end));
            own.join(text_of(&own.join("commondir")).trim_end()).join("info/exclude")
        });
        let parse = |path: &PathBuf| {
            let mut builder = GitignoreBuilder::new(folder);
            for line in text_of(path).trim_start_matches('\u{FEFF}').lines() {
                // Git too passes over a line that is no pattern.
                let _ = builder.add_line(None, line);
            }
            builder.build().ok()
        };
        let files = [folder.join(".gitignore")].iter().chain(&private).filter_map(parse).collect();
        (files, private.is_some())
    }
}
