//! `strlint build [MAP...]` writes the releases in `strlint.toml`, and with `--watch` does so again
//! on every save.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use strlint::error::Result;
use strlint::lang::printable;
use strlint::lint::Refusal;
use strlint::release::{self, Release, Source};
use strlint::report::{Built, Delivery, FixRun, Format, human, json};
use strlint::write::NewMap;

use super::fix;
use crate::cli::error::{CliError, Failure, Misuse, Protected, Status, cannot_write};
use crate::cli::output::Output;
use crate::cli::releases::{self, Configured};
use crate::cli::session::Session;
use crate::cli::watcher::{WatchedMap, Watcher};
use crate::cli::{args, files, ledger, output, words};

const HERE: &str = ".";

/// A source, and the releases that are made from it.
struct Job {
    map: PathBuf,
    releases: Vec<Configured>,
    /// Every release of the configuration, since none may be written over another's files.
    all: Vec<Configured>,
}

/// What a run has to say of some releases.
#[derive(Default)]
struct Summary {
    human: String,
    errors: String,
    json: Vec<json::BuiltRelease>,
    status: Status,
    /// An output could not be written, which may mend itself when the game lets go of it.
    is_worth_retrying: bool,
}

pub fn run(session: &Session, args: &args::Build) -> Result<Status, Failure> {
    let wants_json = session.wants_json()?;
    if session.flags.output.is_some() {
        return Err(Misuse::OutputOfBuild.into());
    }
    let mut stdout = Output::stdout(session.view.format);
    let jobs = match jobs(session, args) {
        Err(failure) if wants_json => {
            stdout.write(&json::build(Err(failure.parts()), session.lang()))?;
            return Ok(Status::Error);
        }
        jobs => jobs?,
    };
    if args.watch {
        return watch(session, args, stdout);
    }
    let mut summary = Summary::default();
    for job in &jobs {
        job.build(session, args, job.read(session), &mut summary);
    }
    summary.print(session, &mut stdout)?;
    Ok(summary.status)
}

fn jobs(session: &Session, args: &args::Build) -> Result<Vec<Job>, Failure> {
    let maps = match &args.maps[..] {
        [] => &[PathBuf::from(HERE)],
        maps => maps,
    };
    let mut jobs = Vec::<Job>::new();
    for named in maps {
        let all = &session.configs.nearest(named)?.releases;
        let is_named = |it: &&Configured| {
            args.maps.is_empty()
                || it.is_of(named)
                || named.is_dir() && it.map.starts_with(files::absolute(named))
        };
        if !all.iter().any(|it| is_named(&it)) {
            let name = if args.maps.is_empty() { Path::new("") } else { named };
            return Err(Failure::about(name)(CliError::NoReleases));
        }
        for release in all.iter().filter(is_named) {
            match jobs.iter_mut().find(|job| job.releases[0].map == release.map) {
                Some(job) if job.releases.contains(release) => {}
                Some(job) => job.releases.push(release.clone()),
                None => jobs.push(Job {
                    map: files::from_here(&release.map),
                    releases: vec![release.clone()],
                    all: all.clone(),
                }),
            }
        }
    }
    Ok(jobs)
}

impl Job {
    fn read(&self, session: &Session) -> Result<Source> {
        let settings = session.settings(&self.map).map_err(|failure| failure.error)?;
        self.releases[0].check_within(&self.map)?;
        releases::source(&self.releases[0].map, &self.map, &settings)
    }

    fn build(
        &self,
        session: &Session,
        args: &args::Build,
        source: Result<Source>,
        summary: &mut Summary,
    ) {
        let name = self.map.to_string_lossy();
        let source = source.map_err(Refusal::about(&name));
        for configured in &self.releases {
            let order = Arc::new(configured.order(Path::new(HERE)));
            let make = |source: &Source| -> Result<(Release, Option<NewMap>, Delivery), Refusal> {
                let about_output = || Refusal::about(&order.output);
                check_output(session, &configured.output, &self.all).map_err(about_output())?;
                let release = source.release(&order.recipe, configured.read_text(&order))?;
                let Some(new) = source.write(&release)? else {
                    return Ok((release, None, Delivery::None));
                };
                let delivery = output::check_extension(&configured.output, &new).and_then(|()| {
                    deliver(session, &configured.output, &new, args.force, args.dry_run)
                });
                Ok((release, Some(new), delivery.map_err(about_output())?))
            };
            let made = source.as_ref().map_err(Clone::clone).and_then(make);
            let run = made.as_ref().ok().map(|(release, new, _)| FixRun {
                script: fix::script_beside(&self.map, release),
                ..FixRun::of_release(release, new.as_ref())
            });
            let built = Built {
                map: &name,
                findings: made.iter().flat_map(|(release, ..)| release.findings(&order)).collect(),
                outcome: release::outcome(
                    order.clone(),
                    made.as_ref().map(|(release, ..)| release),
                ),
                delivery: made.as_ref().map_or(Delivery::None, |&(.., delivery)| delivery),
                run,
            };
            summary.add(session, &built);
        }
    }
}

impl Summary {
    fn add(&mut self, session: &Session, built: &Built) {
        let status = match &built.run {
            Some(run) if run.passes() => Status::Pass,
            Some(_) => Status::Findings,
            None => Status::Error,
        };
        self.status = self.status.max(status);
        self.human += &human::built(built, &session.view);
        self.json.push(json::BuiltRelease::new(built, session.lang()));
        if let Err(Refusal { file, error }) = &built.outcome.measured {
            // All releases of an unreadable map have one error.
            let error = human::error(file, error, session.lang());
            if !self.errors.contains(&error) {
                self.errors += &error;
            }
            self.is_worth_retrying |= *file == built.outcome.order.output;
        }
    }

    fn print(&self, session: &Session, stdout: &mut Output) -> Result<(), Failure> {
        if session.view.format == Format::Json {
            return stdout.write(&json::build(Ok(&self.json), session.lang()));
        }
        stdout.write(&self.human)?;
        session.remark(&self.errors);
        Ok(())
    }
}

/// Refuses an output that is no map's name, or is a file that some release is made from or also
/// writes. The configuration has checked how the paths are spelled, and this follows their links.
pub fn check_output(session: &Session, output: &Path, releases: &[Configured]) -> Result<()> {
    output::check_not_text_or_config(output, &session.configs)?;
    let real = output::real_destination(output).ok_or(CliError::NotAFile)?;
    let is_here = |path: &PathBuf| {
        files::is_same(path, output) || output::real_destination(path).as_ref() == Some(&real)
    };
    if !files::has_map_extension(&real) {
        return Err(CliError::WrongExtension.into());
    } else if releases.iter().any(|it| is_here(&it.map) || it.text.iter().any(is_here)) {
        return Err(CliError::OutputIsInput(Protected::Source).into());
    } else if releases.iter().filter(|it| is_here(&it.output)).count() > 1 {
        return Err(CliError::OutputIsInput(Protected::OtherRelease).into());
    }
    Ok(())
}

/// Writes a release, unless its output is up to date or may hold someone's work.
pub fn deliver(
    session: &Session,
    output: &Path,
    new: &NewMap,
    force: bool,
    is_dry: bool,
) -> Result<Delivery> {
    let is_up_to_date = files::read_map(output).is_ok_and(|bytes| bytes == new.file);
    if !is_up_to_date {
        output::check_destination(output, true)?;
        let is_taken = output.symlink_metadata().is_ok();
        if is_taken && !force && !ledger::wrote(output) {
            return Err(CliError::OutputExists(true).into());
        } else if is_dry {
            return Ok(Delivery::WouldBeWritten);
        }
        std::fs::create_dir_all(files::folder_of(output)).map_err(cannot_write)?;
        output::write_file(output, &new.file, is_taken)?;
    }
    if !is_dry && let Err(error) = ledger::record(output, &new.file) {
        session.remark(&format!("{}\n", printable(&words::not_recorded(session.lang(), error))));
    }
    Ok(if is_up_to_date { Delivery::UpToDate } else { Delivery::Written })
}

/// What the last build of one map has left.
#[derive(Default)]
struct Watched {
    map: WatchedMap,
    /// The errors of a build that is tried again until it works, and that are not repeated meanwhile.
    retried: Option<String>,
}

fn watch(session: &Session, args: &args::Build, mut stdout: Output) -> Result<Status, Failure> {
    let (mut watcher, mut maps) = (Watcher::new(&[])?, HashMap::<PathBuf, Watched>::new());
    let (mut last_failure, mut is_first) = (None, true);
    while !stdout.is_closed() {
        let round = jobs(session, args).and_then(|jobs| {
            let inputs = jobs
                .iter()
                .flat_map(|job| &job.releases)
                .flat_map(|it| [&it.map].into_iter().chain(&it.text));
            watcher.follow(inputs.cloned().chain(session.configs.files()));
            jobs.iter().try_for_each(|job| {
                let watched = maps.entry(job.map.clone()).or_default();
                job.build_if_changed(session, args, watched, is_first, &mut stdout)
            })
        });
        if let Err(failure) = &round {
            if last_failure.as_ref() != Some(failure) {
                session.complain(failure);
            }
            // Once the error is mended, a whole report shows that it is.
            maps.clear();
        }
        last_failure = round.err();
        if std::mem::take(&mut is_first) {
            session.say(words::watching_to_build);
        }
        watcher.wait();
        session.configs.forget();
    }
    Ok(Status::Pass)
}

impl Job {
    fn build_if_changed(
        &self,
        session: &Session,
        args: &args::Build,
        watched: &mut Watched,
        is_first: bool,
        stdout: &mut Output,
    ) -> Result<(), Failure> {
        let settings = session.settings(&self.map)?;
        let read = || self.read(session);
        let Some(source) =
            watched.map.check_if_changed((&self.map, &self.releases), &settings, !is_first, read)
        else {
            return Ok(());
        };
        let mut summary = Summary::default();
        self.build(session, args, source, &mut summary);
        let has_written = summary.json.iter().any(|release| release.written);
        if has_written || watched.retried.as_ref() != Some(&summary.errors) {
            summary.print(session, stdout)?;
        }
        watched.retried = summary.is_worth_retrying.then_some(summary.errors);
        if watched.retried.is_some() {
            watched.map.forget();
        }
        Ok(())
    }
}
