//! `strlint build [MAP...]` writes the releases in `strlint.toml`, and with `--watch` keeps them up
//! to date.

mod run;
mod sources;
mod watch;

use std::collections::HashSet;

use strlint::lang::printable;
use strlint::report::json;
use strlint::text::Encoding;

use self::run::{BuildRun, Prepared};
use crate::cli::delivery::Replaces;
use crate::cli::output::{self, Output};
use crate::cli::{args, console, words};
use crate::host::error::{Failure, Misuse, Status};
use crate::host::session::Session;
use crate::host::{config, files, inputs};

pub fn run(session: &Session, args: &args::BuildArgs) -> Result<Status, Failure> {
    let wants_json = console::wants_json(session)?;
    if session.flags.output.is_some() {
        return Err(Misuse::OutputOfBuild.into());
    }

    let mut stdout = Output::stdout(session.view.format);
    note_other_configs(session, args);
    let projects = match sources::projects(session, args) {
        Ok(projects) => projects,
        Err(failure) if wants_json => {
            stdout.write(&json::build(Err(failure.parts()), session.lang()))?;
            return Ok(Status::Error);
        }
        Err(failure) => return Err(failure),
    };
    for project in &projects {
        output::remark(&project.overruled_flags());
    }
    if session.flags.encoding.is_some_and(|encoding| encoding != Encoding::Stored) {
        console::say(session, words::encoding_only_judges);
    }

    if args.watch {
        return watch::run(session, args, stdout);
    }
    let replaces = if args.force { Replaces::Anything } else { Replaces::Known };
    let mut run = BuildRun::new(session, args, replaces);
    for project in &projects {
        run.build(project, Prepared::of(project));
    }
    run.print(&mut stdout)?;
    Ok(run.status)
}

/// A subfolder with its own `strlint.toml` may be a backup, whose releases would replace today's. So
/// they are built only if it is named, and the maker hears of them.
fn note_other_configs(session: &Session, args: &args::BuildArgs) {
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
                && session
                    .configs
                    .nearest(&file)
                    .is_ok_and(|config| !config.releases.all.is_empty())
            {
                let note = words::other_releases(session.lang(), files::with_slashes(&file));
                output::remark_line(&printable(&note));
            }
        }
    }
}
