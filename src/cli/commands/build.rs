//! `strlint build [MAP...]` writes the releases in `strlint.toml`, and with `--watch` keeps them up
//! to date.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use strlint::error::{Error, Result};
use strlint::lang::Lang;
use strlint::lint::{Outcome, Refusal, Report};
use strlint::release::{Release, Source};
use strlint::report::{Built, Delivery, FixRun, Format, human, json};
use strlint::text::Encoding;
use strlint::verdict::Verdict;
use strlint::write::NewMap;

use crate::cli::config::Config;
use crate::cli::delivery::{self, Replaces, WriteMode};
use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::output::Output;
use crate::cli::project::Project;
use crate::cli::releases::Configured;
use crate::cli::session::Session;
use crate::cli::watch::{self, Job, Round, Version, WatchedMap};
use crate::cli::{args, files, release_paths, words};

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
        let job = Watch { session, args, stdout, maps: HashMap::new(), files: Vec::new() };
        return watch::run(session, &[], job);
    }
    let mut run = Run::new(session, args, args.force);
    for project in &projects {
        run.build(project, Judged::of(project));
    }
    run.print(&mut stdout)?;
    Ok(run.status)
}

/// Lists the sources, each with the releases that are asked for.
fn projects(session: &Session, args: &args::Build) -> Result<Vec<Project>, Failure> {
    let maps = match &args.maps[..] {
        [] => &[PathBuf::from(".")],
        maps => maps,
    };
    let mut projects = Vec::new();
    let mut positions = HashMap::new();
    let mut listed = HashSet::new();
    for named in maps {
        let config = session.configs.nearest(named)?;
        let releases = asked_for(&config, args, named);
        if releases.is_empty() {
            let name = if args.maps.is_empty() { Path::new("") } else { named };
            return Err(Failure::about(name)(CliError::NoReleases));
        }
        for release in releases {
            if !listed.insert((release.map.clone(), release.output.clone())) {
                continue;
            }
            let position = *positions.entry(release.map.clone()).or_insert(projects.len());
            if position == projects.len() {
                let project = Project::of(session, &files::from_here(&release.map))?;
                projects.push(Project { releases: Vec::new(), ..project });
            }
            let release = release_paths::checked(release, &config, &session.configs);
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

/// A source whose releases have been worked out.
struct Judged {
    source: Source,
    verdict: Verdict,
}

impl Judged {
    fn of(project: &Project) -> Result<Self> {
        let source = project.source()?;
        let verdict = project.judge_source(&source, &project.read_texts());
        Ok(Self { source, verdict })
    }
}

impl AsRef<Report> for Judged {
    fn as_ref(&self) -> &Report {
        self.verdict.report()
    }
}

/// A run builds some releases, and gathers what it has to say of them.
struct Run<'a> {
    session: &'a Session,
    args: &'a args::Build,
    force: bool,
    human: String,
    errors: String,
    /// Releases that are refused for one cause share its error.
    known_errors: HashSet<String>,
    /// What to do comes last, behind the errors that it may end.
    next_steps: String,
    json: Vec<json::BuiltRelease>,
    status: Status,
    /// What became of each release that is neither written nor up to date.
    problems: String,
    has_written: bool,
    has_stale_output: bool,
    refused_outputs: usize,
}

impl<'a> Run<'a> {
    fn new(session: &'a Session, args: &'a args::Build, force: bool) -> Self {
        Self {
            session,
            args,
            force,
            human: String::new(),
            errors: String::new(),
            known_errors: HashSet::new(),
            next_steps: String::new(),
            json: Vec::new(),
            status: Status::Pass,
            problems: String::new(),
            has_written: false,
            has_stale_output: false,
            refused_outputs: 0,
        }
    }

    fn build(&mut self, project: &Project, judged: Result<Judged>) {
        let Judged { source, verdict } = match judged {
            Ok(judged) => judged,
            Err(error) => return self.refuse_all(project, error),
        };
        let refused_before = self.refused_outputs;
        for (configured, release) in project.releases.iter().zip(verdict.releases()) {
            let made = self.make(&source, release, configured);
            let built = match &made {
                Ok((new, delivery)) => Built {
                    outcome: release.outcome(),
                    delivery: *delivery,
                    run: Some(FixRun {
                        is_held_back: new.is_some() && !release.passes(),
                        ..FixRun::new(release, &project.site, new.as_ref())
                    }),
                },
                Err(refusal) => Built {
                    outcome: Outcome { measured: Err(refusal.clone()), ..release.outcome() },
                    delivery: Delivery::None,
                    run: None,
                },
            };
            self.add(project, &built, Some(&verdict));
        }
        // A step would be refused for that output too.
        if self.refused_outputs == refused_before && self.session.view.format != Format::Json {
            self.next_steps += &human::what_to_do(&verdict, &self.session.view);
        }
    }

    fn refuse_all(&mut self, project: &Project, error: Error) {
        let refusal = Refusal { file: project.site.map.clone(), error };
        for release in &project.releases {
            let outcome = Outcome {
                order: release.order(&project.here).into(),
                measured: Err(refusal.clone()),
                conflicts: Vec::new(),
            };
            self.add(project, &Built { outcome, delivery: Delivery::None, run: None }, None);
        }
    }

    /// The copy is `None` if it is too large.
    fn make(
        &self,
        source: &Source,
        release: &Release,
        configured: &Configured,
    ) -> Result<(Option<NewMap>, Delivery), Refusal> {
        let new = source.write(release)?;
        let delivery = match &new {
            Some(new) if release.passes() => self.deliver(configured, new),
            _ => Ok(Delivery::None),
        };
        Ok((new, delivery.map_err(Refusal::about(&release.order.output))?))
    }

    fn deliver(&self, release: &Configured, new: &NewMap) -> Result<Delivery> {
        if self.args.check {
            return delivery::check(self.session, &release.output, new);
        }
        let replaces = if self.force {
            Replaces::Anything
        } else {
            Replaces::Known { project: &release.folder }
        };
        let mode = WriteMode { replaces, dry_run: self.args.dry_run };
        delivery::deliver(self.session, &release.output, new, mode)
    }

    fn add(&mut self, project: &Project, built: &Built, verdict: Option<&Verdict>) {
        let (view, lang) = (&self.session.view, self.session.lang());
        let status = match built.delivery {
            Delivery::Written | Delivery::UpToDate | Delivery::WouldBeWritten => Status::Pass,
            Delivery::None if built.run.is_none() => Status::Error,
            Delivery::None | Delivery::Absent | Delivery::OutOfDate => Status::Findings,
        };
        self.status = self.status.max(status);
        self.has_written |= built.delivery == Delivery::Written;
        self.has_stale_output |= matches!(built.delivery, Delivery::Absent | Delivery::OutOfDate);
        self.refused_outputs += usize::from(built.is_output_refused());

        let words = human::built(built, verdict, view);
        if !matches!(built.delivery, Delivery::Written | Delivery::UpToDate) {
            self.problems += &words;
        }
        if view.format == Format::Json {
            self.json.push(json::BuiltRelease::new(&project.site.map, built, verdict, lang));
        } else {
            self.human += &words;
        }
        if let Some(error) = human::built_error(built, verdict, lang)
            && self.known_errors.insert(error.clone())
        {
            self.errors += &error;
        }
    }

    fn print(&self, stdout: &mut Output) -> Result<(), Failure> {
        let lang = self.session.lang();
        if self.session.view.format == Format::Json {
            return stdout.write(&json::build(Ok(&self.json), lang));
        }
        stdout.write(&self.human)?;
        self.session.remark(&self.errors);
        stdout.write(&self.next_steps)?;
        if self.has_stale_output {
            stdout.write(&format!("\n{}\n", words::run_without_check(lang)))?;
        }
        Ok(())
    }
}

struct Watch<'a> {
    session: &'a Session,
    args: &'a args::Build,
    stdout: Output,
    maps: HashMap<PathBuf, LastBuild>,
    files: Vec<PathBuf>,
}

struct LastBuild {
    map: WatchedMap,
    /// Why releases were not written, as the screen has it.
    reasons: String,
}

impl Job for Watch<'_> {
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

impl Watch<'_> {
    /// Builds the map's releases if anything may have changed, and says so if there is news.
    fn renew(
        &mut self,
        last: &mut LastBuild,
        project: &Project,
        round: &Round,
    ) -> Result<(), Failure> {
        let Some(Version { result, is_new }) =
            last.map.renew(project, round, || Judged::of(project))
        else {
            return Ok(());
        };
        // The maker has seen only the files that were there at the start.
        let mut run = Run::new(self.session, self.args, self.args.force && round.is_first);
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
