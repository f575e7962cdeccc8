//! Finds the maps whose releases a run of `build` is asked for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::cli::args;
use crate::host::config::LoadedConfig;
use crate::host::error::{Failure, Protected, RunError};
use crate::host::identity::{FileIndex, Identity};
use crate::host::project::Project;
use crate::host::releases::Configured;
use crate::host::session::Session;
use crate::host::{files, release_paths};

/// Lists the sources, each with the releases that are asked for.
pub fn projects(session: &Session, args: &args::BuildArgs) -> Result<Vec<Project>, Failure> {
    let mut sources = SourceList::default();
    for named in args.roots() {
        let config = session.configs.nearest(named)?;
        let releases = asked_for(&config, args, named);
        if releases.is_empty() {
            let name = if args.maps.is_empty() { Path::new("") } else { named };
            let file = config.file().map(|file| files::with_slashes(&files::from_here(file)));
            return Err(Failure::about(name)(RunError::NoReleases(file)));
        }
        for release in releases {
            sources.add(session, &config, release)?;
        }
    }
    Ok(sources.projects)
}

#[derive(Default)]
struct SourceList {
    projects: Vec<Project>,
    /// Each map has its position in `projects`.
    positions: HashMap<PathBuf, usize>,
    /// Two arguments may ask for the same release.
    listed: HashSet<ReleaseKey>,
    outputs: FileIndex,
}

#[derive(PartialEq, Eq, Hash)]
struct ReleaseKey {
    map: PathBuf,
    output: PathBuf,
}

impl SourceList {
    fn add(
        &mut self,
        session: &Session,
        config: &LoadedConfig,
        release: &Configured,
    ) -> Result<(), Failure> {
        let key = ReleaseKey { map: release.map.clone(), output: release.output.clone() };
        if !self.listed.insert(key) {
            return Ok(());
        }
        let position = self.find_or_add_project(session, &release.map)?;

        let mut release = release_paths::checked(release, config, &session.configs);
        // Each configuration has compared only its own outputs.
        let output = Identity::on_disk(&release.output);
        if release.fault.is_none() && self.outputs.has(&output) {
            let error = RunError::OutputIsInput(Protected::OtherRelease);
            release.fault = Some((release.output.clone(), error.into()));
        }
        self.outputs.insert(&output, position);
        self.projects[position].releases.push(release);
        Ok(())
    }

    /// Gives the position of the map's project.
    fn find_or_add_project(&mut self, session: &Session, map: &Path) -> Result<usize, Failure> {
        if let Some(&position) = self.positions.get(map) {
            return Ok(position);
        }
        let position = self.projects.len();
        self.projects.push(Project::without_releases(session, &files::from_here(map))?);
        self.positions.insert(map.to_owned(), position);
        Ok(position)
    }
}

fn asked_for<'a>(
    config: &'a LoadedConfig,
    args: &args::BuildArgs,
    named: &Path,
) -> Vec<&'a Configured> {
    let all = config.releases.all.iter();
    if args.maps.is_empty() {
        return all.collect();
    }
    if !named.is_dir() {
        return config.releases.of_map(named);
    }
    let folder = files::absolute(named);
    all.filter(|release| release.map.starts_with(&folder)).collect()
}
