//! In each round of `--watch`, `build` renews the releases whose files have changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use strlint::lang::Lang;

use super::run::{BuildRun, Prepared};
use super::sources::projects;
use crate::cli::delivery::Replaces;
use crate::cli::output::Output;
use crate::cli::watch::{self, Job};
use crate::cli::{args, words};
use crate::host::error::{Failure, Status};
use crate::host::project::Project;
use crate::host::session::Session;
use crate::host::watch::{Round, WatchResult, WatchedMap};

pub fn run(session: &Session, args: &args::BuildArgs, stdout: Output) -> Result<Status, Failure> {
    let job = BuildWatch { session, args, stdout, maps: HashMap::new(), files: Vec::new() };
    watch::run(session, &[], job)
}

struct BuildWatch<'a> {
    session: &'a Session,
    args: &'a args::BuildArgs,
    stdout: Output,
    maps: HashMap<PathBuf, LastBuild>,
    files: Vec<PathBuf>,
}

struct LastBuild {
    map: WatchedMap,
    /// Why releases were not written, as the screen has it.
    reasons: String,
}

impl Job for BuildWatch<'_> {
    const WATCHING: fn(Lang) -> &'static str = words::watching_to_build;

    fn catch_up(&mut self, round: &Round) -> Result<(), Failure> {
        let projects = projects(self.session, self.args)?;
        let mut earlier = std::mem::take(&mut self.maps);
        self.files.clear();
        for project in &projects {
            self.files.extend(project.inputs().chain(project.outputs()).map(Path::to_owned));
            let mut last = earlier.remove(&project.path).unwrap_or_else(|| LastBuild {
                map: WatchedMap::with_outputs(),
                reasons: String::new(),
            });
            self.renew(&mut last, project, round)?;
            self.maps.insert(project.path.clone(), last);
        }
        Ok(())
    }

    fn files(&self) -> Vec<PathBuf> {
        self.files.clone()
    }

    fn is_over(&self) -> bool {
        self.stdout.is_closed()
    }
}

impl BuildWatch<'_> {
    /// Builds the map's releases if anything may have changed, and says so if there is news.
    fn renew(
        &mut self,
        last: &mut LastBuild,
        project: &Project,
        round: &Round,
    ) -> Result<(), Failure> {
        let Some(WatchResult { result, is_new }) =
            last.map.renew(project, round, || Prepared::of(project))
        else {
            return Ok(());
        };

        let replaces = if self.args.force && round.is_first {
            // The maker has seen only the files that were there at the start.
            Replaces::Anything
        } else if is_new {
            Replaces::Known
        } else {
            Replaces::Own
        };
        let mut run = BuildRun::new(self.session, self.args, replaces);
        run.build(project, result);

        if run.refused_outputs > 0 {
            last.map.retry_later();
        }
        if run.has_written {
            last.map.forget_outputs();
        }

        let reasons = format!("{}{}", run.problems, run.errors);
        if is_new || run.has_written || reasons != last.reasons {
            run.print(&mut self.stdout)?;
        }
        last.reasons = reasons;
        Ok(())
    }
}
