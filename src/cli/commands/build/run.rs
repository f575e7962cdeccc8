//! Makes and delivers the releases of some maps, and gathers what there is to say of them.

use std::collections::HashSet;

use strlint::error::{Error, Result};
use strlint::lint::{Refusal, ReleaseSummary, Report};
use strlint::release::{Release, Source};
use strlint::report::{Built, Delivery, FixRun, Format, human, json};
use strlint::verdict::Verdict;
use strlint::write::NewMap;

use crate::cli::delivery::{self, Replaces, WriteMode};
use crate::cli::output::{self, Output};
use crate::cli::{args, words};
use crate::host::error::{Failure, Status};
use crate::host::project::Project;
use crate::host::releases::Configured;
use crate::host::session::Session;

/// A source whose releases have been worked out.
pub struct Prepared {
    source: Source,
    verdict: Verdict,
}

impl Prepared {
    pub fn of(project: &Project) -> Result<Self> {
        let source = project.source()?;
        let verdict = project.judge_source(&source, &project.read_texts());
        Ok(Self { source, verdict })
    }
}

impl AsRef<Report> for Prepared {
    fn as_ref(&self) -> &Report {
        self.verdict.report()
    }
}

/// What became of a release that was not refused.
struct Delivered {
    /// The copy is `None` if it is too large.
    new: Option<NewMap>,
    delivery: Delivery,
}

pub struct BuildRun<'a> {
    session: &'a Session,
    args: &'a args::BuildArgs,
    replaces: Replaces,
    /// The report, unless it is JSON.
    human: String,
    pub errors: String,
    /// Releases that are refused for one cause share its error.
    known_errors: HashSet<String>,
    /// What to do comes last, behind the errors that it may end.
    next_steps: String,
    json: Vec<json::BuiltRelease>,
    pub status: Status,
    /// What became of each release that is neither written nor up to date.
    pub problems: String,
    pub has_written: bool,
    has_stale_output: bool,
    pub refused_outputs: usize,
}

impl<'a> BuildRun<'a> {
    pub fn new(session: &'a Session, args: &'a args::BuildArgs, replaces: Replaces) -> Self {
        Self {
            session,
            args,
            replaces,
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

    pub fn build(&mut self, project: &Project, prepared: Result<Prepared>) {
        let Prepared { source, verdict } = match prepared {
            Ok(prepared) => prepared,
            Err(error) => return self.refuse_all(project, error),
        };

        let refused_before = self.refused_outputs;
        for (configured, release) in project.releases.iter().zip(verdict.releases()) {
            let made = self.make(&source, release, configured);
            let built = match &made {
                Ok(Delivered { new, delivery }) => Built {
                    summary: release.summary(),
                    delivery: *delivery,
                    run: Some(FixRun {
                        is_held_back: new.is_some() && !release.passes(),
                        ..FixRun::new(release, &project.site, new.as_ref())
                    }),
                },
                Err(refusal) => Built {
                    summary: ReleaseSummary { measured: Err(refusal.clone()), ..release.summary() },
                    delivery: Delivery::None,
                    run: None,
                },
            };
            self.add(project, &built, Some(&verdict));
        }

        // If an output was refused, a step that writes it would be refused too.
        if self.refused_outputs == refused_before && self.session.view.format != Format::Json {
            self.next_steps += &human::what_to_do(&verdict, &self.session.view);
        }
    }

    fn refuse_all(&mut self, project: &Project, error: Error) {
        let refusal = Refusal { file: project.site.map.clone(), error };
        for release in &project.releases {
            let summary = ReleaseSummary {
                order: release.order(&project.here).into(),
                measured: Err(refusal.clone()),
                conflicts: Vec::new(),
                for_review: 0,
            };
            self.add(project, &Built { summary, delivery: Delivery::None, run: None }, None);
        }
    }

    fn make(
        &self,
        source: &Source,
        release: &Release,
        configured: &Configured,
    ) -> Result<Delivered, Refusal> {
        let new = source.write(release)?;
        let mut delivery = Delivery::None;
        if let Some(new) = &new
            && release.passes()
        {
            delivery = self
                .deliver(configured, new)
                .map_err(|error| Refusal::new(&release.order.output, error))?;
        }
        Ok(Delivered { new, delivery })
    }

    fn deliver(&self, release: &Configured, new: &NewMap) -> Result<Delivery> {
        if self.args.check {
            return delivery::check(self.session, &release.output, new);
        }
        let mode = WriteMode {
            project: &release.folder,
            replaces: self.replaces,
            dry_run: self.args.dry_run,
        };
        delivery::deliver(self.session, &release.output, new, mode)
    }

    fn add(&mut self, project: &Project, built: &Built, verdict: Option<&Verdict>) {
        self.count(built);
        self.add_words(project, built, verdict);
    }

    fn count(&mut self, built: &Built) {
        let status = match built.delivery {
            Delivery::Written | Delivery::UpToDate | Delivery::WouldBeWritten => Status::Pass,
            Delivery::None if built.run.is_none() => Status::Error,
            Delivery::None | Delivery::Absent | Delivery::OutOfDate => Status::Findings,
        };
        self.status = self.status.max(status);
        self.has_written |= built.delivery == Delivery::Written;
        self.has_stale_output |= matches!(built.delivery, Delivery::Absent | Delivery::OutOfDate);
        if built.is_output_refused() {
            self.refused_outputs += 1;
        }
    }

    fn add_words(&mut self, project: &Project, built: &Built, verdict: Option<&Verdict>) {
        let view = &self.session.view;
        let lang = self.session.lang();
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

    pub fn print(&self, stdout: &mut Output) -> Result<(), Failure> {
        let lang = self.session.lang();
        if self.session.view.format == Format::Json {
            return stdout.write(&json::build(Ok(&self.json), lang));
        }
        stdout.write(&self.human)?;
        output::remark(&self.errors);
        stdout.write(&self.next_steps)?;
        if self.has_stale_output {
            stdout.write(&format!("\n{}\n", words::run_without_check(lang)))?;
        }
        Ok(())
    }
}
