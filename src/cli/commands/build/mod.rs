//! `strlint build [MAP...]` writes the releases in `strlint.toml`, and with `--watch` keeps them up
//! to date.

mod run;
mod watch;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use strlint::lang::printable;
use strlint::report::json;
use strlint::text::Encoding;

use self::run::{Prepared, Run};
use crate::cli::config::{self, Config};
use crate::cli::delivery::Replaces;
use crate::cli::error::{CliError, Failure, Misuse, Protected, Status};
use crate::cli::identity::{FileIndex, Identity};
use crate::cli::output::Output;
use crate::cli::project::Project;
use crate::cli::releases::Configured;
use crate::cli::session::Session;
use crate::cli::{args, files, inputs, release_paths, words};

pub fn run(session: &Session, args: &args::Build) -> Result<Status, Failure> {
    let wants_json = session.wants_json()?;
    if session.flags.output.is_some() {
        return Err(Misuse::OutputOfBuild.into());
    }
    let mut stdout = Output::stdout(session.view.format);
    note_other_configs(session, args);
    let projects = match projects(session, args) {
        Err(failure) if wants_json => {
            stdout.write(&json::build(Err(failure.parts()), session.lang()))?;
            return Ok(Status::Error);
        }
        projects => projects?,
    };
    projects.iter().for_each(|project| session.remark(&project.overruled_flags()));
    if session.flags.encoding.is_some_and(|encoding| encoding != Encoding::Stored) {
        session.say(words::encoding_only_judges);
    }
    if args.watch {
        return watch::run(session, args, stdout);
    }
    let replaces = if args.force { Replaces::Anything } else { Replaces::Known };
    let mut run = Run::new(session, args, replaces);
    for project in &projects {
        run.build(project, Prepared::of(project));
    }
    run.print(&mut stdout)?;
    Ok(run.status)
}

/// A subfolder with its own `strlint.toml` may be a backup, whose releases would replace today's. So
/// they are built only if it is named, and the maker hears of them.
fn note_other_configs(session: &Session, args: &args::Build) {
    if session.view.quiet || session.flags.config.is_some() {
        return;
    }
    let mut known = HashSet::new();
    for root in args.roots() {
        known.extend(session.configs.files_above(root).first().cloned());
    }
    for root in args.roots().into_iter().filter(|root| root.is_dir()) {
        for file in inputs::files_in(root, config::has_the_name) {
            if known.insert(files::absolute(&file))
                && inputs::is_excluded(session, &file, root) == Ok(false)
                && session.configs.nearest(&file).is_ok_and(|it| !it.releases.all.is_empty())
            {
                let note = words::other_releases(session.lang(), files::with_slashes(&file));
                session.remark(&(printable(&note) + "\n"));
            }
        }
    }
}

/// Lists the sources, each with the releases that are asked for.
fn projects(session: &Session, args: &args::Build) -> Result<Vec<Project>, Failure> {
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
            return Err(Failure::about(name)(CliError::NoReleases(file)));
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
                let error = CliError::OutputIsInput(Protected::OtherRelease);
                release.fault = Some((release.output.clone(), error.into()));
            }
            outputs.insert(&output, position);
            projects[position].releases.push(release);
        }
    }
    Ok(projects)
}

fn asked_for<'a>(config: &'a Config, args: &args::Build, named: &Path) -> Vec<&'a Configured> {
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
