//! `strlint build [MAP...]` writes the releases in `strlint.toml`, and with `--watch` does so again
//! on every save.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use strlint::error::Result;
use strlint::lang::printable;
use strlint::lint::{Outcome, Refusal};
use strlint::release::{Release, Source};
use strlint::report::{Built, Delivery, FixRun, Format, human, json};
use strlint::text::Encoding;
use strlint::verdict::Verdict;
use strlint::write::NewMap;

use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::output::Output;
use crate::cli::project::Project;
use crate::cli::releases::Configured;
use crate::cli::session::Session;
use crate::cli::watcher::{WatchedMap, Watcher};
use crate::cli::{args, files, ledger, output, words};

#[derive(Clone, Copy)]
pub struct WriteMode {
    pub force: bool,
    pub dry_run: bool,
}

/// What a run has to say of some releases.
#[derive(Default)]
struct Summary {
    human: String,
    errors: String,
    /// What to do comes last, behind the errors that it may end.
    next_steps: Vec<String>,
    has_written: bool,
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
        return watch(session, args, stdout);
    }
    let mut summary = Summary::default();
    for project in &projects {
        build(session, args, project, project.source(), &mut summary);
    }
    summary.print(session, &mut stdout)?;
    Ok(summary.status)
}

/// Lists the sources, each with the releases that are asked for.
fn projects(session: &Session, args: &args::Build) -> Result<Vec<Project>, Failure> {
    let maps = match &args.maps[..] {
        [] => &[PathBuf::from(".")],
        maps => maps,
    };
    let mut projects = Vec::<Project>::new();
    for named in maps {
        let config = session.configs.nearest(named)?;
        let is_named = |it: &&Configured| {
            args.maps.is_empty()
                || it.is_of(named)
                || named.is_dir() && it.map.starts_with(files::absolute(named))
        };
        let releases: Vec<_> = config.checked_releases().iter().filter(is_named).collect();
        if releases.is_empty() {
            let name = if args.maps.is_empty() { Path::new("") } else { named };
            return Err(Failure::about(name)(CliError::NoReleases));
        }
        for release in releases {
            match projects.iter_mut().find(|project| project.releases[0].map == release.map) {
                Some(project) if project.releases.contains(release) => {}
                Some(project) => project.releases.push(release.clone()),
                None => {
                    let project = Project::of(session, &files::from_here(&release.map))?;
                    projects.push(Project { releases: vec![release.clone()], ..project });
                }
            }
        }
    }
    Ok(projects)
}

fn build(
    session: &Session,
    args: &args::Build,
    project: &Project,
    source: Result<Source>,
    summary: &mut Summary,
) {
    let source = match source {
        Ok(source) => source,
        Err(error) => {
            let refusal = Refusal { file: project.site.map.clone(), error };
            let refused = |release: &Configured| Built {
                outcome: Outcome {
                    order: release.order(&project.here).into(),
                    measured: Err(refusal.clone()),
                    conflicts: Vec::new(),
                },
                delivery: Delivery::None,
                run: None,
            };
            let all: Vec<_> = project.releases.iter().map(refused).collect();
            return summary.add(session, project, &all, None);
        }
    };
    let verdict = project.judge_source(&source, &project.read_texts());
    let mode = WriteMode { force: args.force, dry_run: args.dry_run };
    let mut made = Vec::new();
    for (configured, release) in project.releases.iter().zip(verdict.releases()) {
        made.push((release, make(session, &source, release, &configured.output, mode)));
    }
    let mut all = Vec::new();
    for (release, result) in &made {
        all.push(match result {
            Ok((new, delivery)) => Built {
                outcome: release.outcome(),
                delivery: *delivery,
                run: Some(FixRun::new(release, &project.site, new.as_ref())),
            },
            Err(refusal) => Built {
                outcome: Outcome { measured: Err(refusal.clone()), ..release.outcome() },
                delivery: Delivery::None,
                run: None,
            },
        });
    }
    summary.add(session, project, &all, Some(&verdict));
}

/// The copy is `None` if it is too large.
fn make(
    session: &Session,
    source: &Source,
    release: &Release,
    output: &Path,
    mode: WriteMode,
) -> Result<(Option<NewMap>, Delivery), Refusal> {
    let Some(new) = source.write(release)? else { return Ok((None, Delivery::None)) };
    let delivery =
        deliver(session, output, &new, mode).map_err(Refusal::about(&release.order.output))?;
    Ok((Some(new), delivery))
}

impl Summary {
    fn add(
        &mut self,
        session: &Session,
        project: &Project,
        all: &[Built],
        verdict: Option<&Verdict>,
    ) {
        let mut is_output_refused = false;
        for built in all {
            let status = match &built.run {
                Some(run) if run.release.passes() => Status::Pass,
                Some(_) => Status::Findings,
                None => Status::Error,
            };
            self.status = self.status.max(status);
            self.has_written |= built.delivery == Delivery::Written;
            if let Err(refusal) = &built.outcome.measured {
                is_output_refused |= refusal.file == built.outcome.order.output;
            }
        }
        self.is_worth_retrying |= is_output_refused;
        if session.view.format == Format::Json {
            let to_json =
                |built| json::BuiltRelease::new(&project.site.map, built, verdict, session.lang());
            self.json.extend(all.iter().map(to_json));
        } else {
            self.human += &human::built(all, verdict, &session.view);
            // A step would be refused for that output too.
            let advised = verdict.filter(|_| !is_output_refused);
            self.next_steps
                .extend(advised.map(|verdict| human::what_to_do(verdict, &session.view)));
        }
        self.errors += &human::built_errors(all, verdict, session.lang());
    }

    fn print(&self, session: &Session, stdout: &mut Output) -> Result<(), Failure> {
        if session.view.format == Format::Json {
            return stdout.write(&json::build(Ok(&self.json), session.lang()));
        }
        stdout.write(&self.human)?;
        session.remark(&self.errors);
        stdout.write(&self.next_steps.concat())
    }
}

/// Writes a release, unless its output is up to date or may hold someone's work.
pub fn deliver(
    session: &Session,
    output: &Path,
    new: &NewMap,
    mode: WriteMode,
) -> Result<Delivery> {
    output::check_not_config(output, &session.configs)?;
    output::check_extension(output, new)?;
    let is_up_to_date = files::read_map(output).is_ok_and(|bytes| bytes == new.file);
    if !is_up_to_date {
        output::check_destination(output, true)?;
        let is_taken = output.symlink_metadata().is_ok();
        if is_taken && !mode.force && !ledger::wrote(output) {
            return Err(CliError::OutputExists(true).into());
        } else if mode.dry_run {
            return Ok(Delivery::WouldBeWritten);
        }
        output::write_file(output, &new.file, is_taken)?;
    }
    if !mode.dry_run
        && let Err(error) = ledger::record(output, &new.file)
    {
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
        let round = projects(session, args).and_then(|projects| {
            let inputs = projects
                .iter()
                .flat_map(|project| &project.releases)
                .flat_map(|it| [&it.map].into_iter().chain(&it.text));
            watcher.follow(inputs.cloned().chain(session.configs.files()));
            projects.iter().try_for_each(|project| {
                let watched = maps.entry(project.path.clone()).or_default();
                watched.build_if_changed(session, args, project, is_first, &mut stdout)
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

impl Watched {
    fn build_if_changed(
        &mut self,
        session: &Session,
        args: &args::Build,
        project: &Project,
        is_first: bool,
        stdout: &mut Output,
    ) -> Result<(), Failure> {
        let Some(source) = self.map.check_if_changed(project, !is_first, || project.source())
        else {
            return Ok(());
        };
        let mut summary = Summary::default();
        build(session, args, project, source, &mut summary);
        if summary.has_written || self.retried.as_ref() != Some(&summary.errors) {
            summary.print(session, stdout)?;
        }
        self.retried = summary.is_worth_retrying.then_some(summary.errors);
        if self.retried.is_some() {
            self.map.forget();
        }
        Ok(())
    }
}
