//! The paths on the command line lead to the maps of a run, in a stable order.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder};
use strlint::bytes::MapFile;
use strlint::error::{Cause, Error, Result};
use strlint::input::Kind;
use strlint::lang::printable;
use strlint::limits::Limit;
use strlint::lint::{self, Severity};
use strlint::report::Change;
use strlint::report::human::Page;
use strlint::verdict::Verdict;

use super::args::Lint;
use super::error::{CliError, Failure, cannot_read};
use super::git::{Blob, Changed, Index, Repository};
use super::gitignores::Gitignores;
use super::project::Project;
use super::releases::Configured;
use super::session::Session;
use super::{config, files, git, words};

#[derive(Default)]
pub struct Inputs {
    pub maps: Vec<Input>,
    /// The remarks go to standard error, and leave the exit status as it is.
    pub remarks: BTreeSet<String>,
}

pub struct Input {
    pub project: Project,
    source: Source,
    /// A hook has passed the map, so its maker has seen the report on the last commit.
    is_from_hook: bool,
}

/// What a run has found of one input.
pub struct Judged {
    pub verdict: Result<Verdict>,
    pub change: Option<Change>,
    /// The verdict at the last commit, where that decides which notes are news.
    pub committed: Option<Verdict>,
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
    pub fn path(&self) -> &Path {
        &self.project.path
    }

    pub fn judge(&self) -> Result<Verdict> {
        let project = &self.project;
        match &self.source {
            Source::Unlisted(error) => Err(error.clone()),
            Source::File => project.judge(),
            Source::Staged { blob, .. } | Source::Unchanged(blob) => {
                project.judge_bytes(&project.site.map, blob.read()?, &project.read_texts())
            }
        }
    }

    /// Also compares the map with the last commit, if a hook has passed it.
    pub fn judge_with_history(&self) -> Judged {
        let verdict = self.judge();
        let Ok(report) = verdict.as_ref().map(Verdict::report) else {
            return Judged { verdict, change: None, committed: None };
        };
        let has_notes = self.is_from_hook && report.count(Severity::Note) > 0;
        let committed = if has_notes { self.judge_committed() } else { None };
        let change = match &self.source {
            Source::Staged { committed: None, .. } => Some(Change::New),
            Source::Staged { committed: Some(blob), .. } => {
                let used =
                    committed.as_ref().map(|it| it.report().used()).or_else(|| self.used_by(blob));
                // A committed version that cannot be read gives no change, and is no fault now.
                used.map(|used| Change::between(Some(used), report))
            }
            Source::Unchanged(_) => Some(Change::Bytes(0)),
            Source::File | Source::Unlisted(_) => None,
        };
        Judged { verdict, change, committed }
    }

    fn used_by(&self, blob: &Blob) -> Option<usize> {
        let report =
            lint::check(&self.project.site.map, &blob.read().ok()?, &self.project.settings);
        Some(report.ok()?.used())
    }

    /// Takes the map and its texts from the last commit, and the recipes as they are now.
    fn judge_committed(&self) -> Option<Verdict> {
        let blob = match &self.source {
            Source::Staged { committed, .. } => committed.clone()?,
            _ => git::at_head(self.path())?,
        };
        let as_committed = |release: &Configured| {
            let mut release = release.clone();
            release.staged_text = Some(release.text.as_deref().and_then(git::at_head));
            release.read_text(&self.project.here)
        };
        let texts: Vec<_> = self.project.releases.iter().map(as_committed).collect();
        self.project.judge_bytes(&self.project.site.map, blob.read().ok()?, &texts).ok()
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
        for input in &mut inputs.maps {
            input.is_from_hook = args.staged || args.force_exclude;
            inputs.remarks.insert(input.project.overruled_flags());
        }
        Ok(inputs)
    }

    /// Leaves the releases out, for a command that only reads the maps.
    pub fn without_releases(mut self) -> Self {
        self.maps.retain(|it| it.project.releases.is_empty() || it.path().exists());
        self.maps.iter_mut().for_each(|it| it.project.releases.clear());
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
        for Input { project: Project { path, releases, .. }, .. } in &mut self.maps {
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
        if self.maps.iter().any(|it| files::leads_to(map, it.path()))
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
                && it.project.releases.is_empty()
                && outputs.contains(&files::absolute(it.path()))
        };
        self.maps.extend(found.into_iter().filter(|it| !is_output(it)));
    }

    fn add_folder(&mut self, session: &Session, root: &Path) -> Result<(), Failure> {
        // A bad configuration is reported even where no map is found.
        let (mut configs, mut tables) = (vec![session.configs.nearest(root)?], Vec::new());
        let first = self.maps.len();
        for (path, source) in walk(root, is_map_or_config) {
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
        self.maps.push(Input {
            project: Project::of(session, &path)?,
            source,
            is_from_hook: false,
        });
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

/// Lists the files that are wanted. Links to folders are not followed, so no loop is met.
fn walk(folder: &Path, is_wanted: fn(&Path) -> bool) -> impl Iterator<Item = (PathBuf, Source)> {
    let shown = |path: &Path| {
        path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).to_owned()
    };
    let real = folder.canonicalize().unwrap_or_else(|_| files::absolute(folder));
    let (typed, gitignores) = (folder.to_owned(), Mutex::new(Gitignores::new()));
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

fn is_map_or_config(path: &Path) -> bool {
    is_candidate(path) || config::has_the_name(path)
}

/// Lists the files of a kind that a search for maps would come across.
pub fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    let listed = walk(folder, is_wanted).filter(|(_, source)| matches!(source, Source::File));
    listed.map(|(path, _)| path)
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
