//! Finds the maps whose releases a run of `build` is asked for.

use std::collections::{HashMap, HashSet};
use std::path::Path;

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
    let mut projects = Vec::new();
    let mut positions = HashMap::new();
    let mut listed = HashSet::new();
    let mut outputs = FileIndex::default();
    for named in args.roots() {
        let config = session.configs.nearest(named)?;
        let releases = asked_for(&config, args, named);
        if releases.is_empty() {
            let name = if args.maps.is_empty() { Path::new("") } else { named };
            let file = config.file().map(|it| files::with_slashes(&files::from_here(it)));
            return Err(Failure::about(name)(RunError::NoReleases(file)));
        }
        for release in releases {
            if !listed.insert((release.map.clone(), release.output.clone())) {
                continue;
            }
            let position = *positions.entry(release.map.clone()).or_insert(projects.len());
            if position == projects.len() {
                projects.push(Project::without_releases(session, &files::from_here(&release.map))?);
            }
            let mut release = release_paths::checked(release, &config, &session.configs);
            // Each configuration has compared only its own outputs.
            let output = Identity::on_disk(&release.output);
            if release.fault.is_none() && outputs.has(&output) {
                let error = RunError::OutputIsInput(Protected::OtherRelease);
                release.fault = Some((release.output.clone(), error.into()));
            }
            outputs.insert(&output, position);
            projects[position].releases.push(release);
        }
    }
    Ok(projects)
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
