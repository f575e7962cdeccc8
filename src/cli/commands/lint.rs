//! `strlint [PATH...]` checks every map on all cores, and `--watch` does so again on every save.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use strlint::error::Result;
use strlint::lang::{Lang, printable};
use strlint::report::markdown::MarkdownSection;
use strlint::report::{Checked, Format, SizeChange, Summary, View, human, render};
use strlint::verdict::Verdict;

use crate::cli::args::LintArgs;
use crate::cli::output::{self, Output};
use crate::cli::remember::{self, Remembered};
use crate::cli::watch::{self, Job};
use crate::cli::{console, hook, words};
use crate::host::error::{Failure, Misuse, RunError, Status};
use crate::host::files;
use crate::host::inputs::{Input, Inputs, Judged};
use crate::host::session::Session;
use crate::host::watch::{Round, WatchResult, WatchedMap};

/// Only so many maps wait to be printed, so memory does not grow with their number.
const BATCH_PER_THREAD: usize = 32;

pub fn run(session: &Session, args: &LintArgs) -> Result<Status, Failure> {
    let remembered = if args.remember { remember(session, args) } else { Ok(()) };
    if let Err(failure) = &remembered
        && let Some(RunError::Usage(..)) = failure.error.reason()
    {
        return Err(failure.clone());
    }
    let (view, inputs) = (&session.view, remembered.and_then(|()| collect(session, args)));
    inputs.iter().flat_map(|it| &it.remarks).for_each(|remark| output::remark(remark));
    let maps = inputs.as_ref().map(|inputs| &inputs.maps[..]);
    let mut printer = Printer::start(session, maps.unwrap_or_default())?;
    let check = |input: &Input| {
        let Judged { verdict, change, committed } = input.judge_with_history();
        let (name, committed) =
            (input.path().to_string_lossy(), committed.as_ref().map(Verdict::report));
        Rendered::new(&Checked { name: &name, result: verdict.as_ref(), change, committed }, view)
    };
    match maps {
        Err(failure) => {
            printer
                .print(Rendered::new(&Checked::new(&failure.name, Err(&failure.error)), view))?;
            // The run stopped before it came to any map.
            printer.summary.maps = 0;
        }
        Ok([]) if args.staged && !args.paths.is_empty() && !view.quiet => {
            console::say(session, words::none_staged)
        }
        Ok([]) if args.staged || args.force_exclude => {}
        Ok([]) => console::say(session, words::no_maps),
        // Starting threads would take longer than a small map does.
        Ok([only]) => printer.print(check(only))?,
        Ok(maps) => {
            let progress = output::progress_bar(maps.len(), view);
            for batch in maps.chunks(BATCH_PER_THREAD * rayon::current_num_threads()) {
                let batch = batch.par_iter().with_max_len(1).map(check);
                let batch: Vec<_> = batch.inspect(|_| progress.inc(1)).collect();
                progress.suspend(|| batch.into_iter().try_for_each(|it| printer.print(it)))?;
            }
            progress.finish_and_clear();
        }
    }
    let Summary { unreadable, errors, warnings, .. } = printer.summary;
    printer.finish(EarlierReport::KeptOnFailure)?;
    Ok(if unreadable > 0 {
        Status::Error
    } else if errors > 0 || args.deny_warnings && warnings > 0 {
        Status::Findings
    } else {
        Status::Pass
    })
}

fn collect(session: &Session, args: &LintArgs) -> Result<Inputs, Failure> {
    if args.staged || args.force_exclude {
        return hook::collect(session, args);
    }
    Inputs::collect(session, &args.roots())
}

/// Writes the run's choices into `strlint.toml`. Nothing is written unless every path can have them.
fn remember(session: &Session, args: &LintArgs) -> Result<(), Failure> {
    for root in args.roots() {
        Remembered::settings(session, root)?;
    }
    let mut written = BTreeSet::new();
    for root in args.roots() {
        let _lock = remember::lock(session, root)?;
        let remembered = Remembered::settings(session, root)?;
        remembered.write()?;
        session.configs.forget();
        written.insert(printable(&remembered.path.to_string_lossy()));
    }
    for config in written.iter().filter(|_| !session.view.quiet) {
        output::remark(&(words::settings_remembered(session.lang(), config) + "\n"));
    }
    Ok(())
}

/// A map's part of the report is made on whichever thread checked it.
struct Rendered {
    text: String,
    section: Option<MarkdownSection>,
    error: Option<String>,
    summary: Summary,
}

impl Rendered {
    fn new(checked: &Checked, view: &View) -> Self {
        let error = checked.result.err().map(|error| human::error(checked.name, error, view.lang));
        let (text, section) = (render::map(checked, view), render::section(checked, view));
        Self { text, section, error, summary: Summary::of(checked) }
    }
}

/// A printer writes one report a map at a time, and keeps count for the exit status.
struct Printer<'a> {
    session: &'a Session,
    output: Output,
    previous: Option<String>,
    sections: Vec<MarkdownSection>,
    summary: Summary,
}

impl<'a> Printer<'a> {
    fn start(session: &'a Session, maps: &[Input]) -> Result<Self, Failure> {
        let mut output =
            console::open_report(session, &Vec::from_iter(maps.iter().map(Input::path)))?;
        output.write(&render::opening(&session.view))?;
        let (previous, sections, summary) = Default::default();
        Ok(Self { session, output, previous, sections, summary })
    }

    fn print(&mut self, map: Rendered) -> Result<(), Failure> {
        let view = &self.session.view;
        self.summary.add(map.summary);
        self.sections.extend(map.section);
        // A page or a file is read later, so whoever runs the command hears of an error now.
        let is_shown = matches!(view.format, Format::Concise | Format::Github | Format::Json);
        if let Some(error) =
            map.error.filter(|_| !is_shown || console::output_file(self.session).is_some())
        {
            output::remark(&error);
        }
        if !map.text.is_empty() {
            if let Some(previous) = &self.previous {
                self.output.write(render::separator(previous, &map.text, view))?;
            }
            self.output.write(&map.text)?;
            self.previous = Some(map.text);
        }
        Ok(())
    }

    fn finish(mut self, earlier: EarlierReport) -> Result<ReportFate, Failure> {
        let has_failed = self.summary.unreadable >= self.summary.maps.max(1);
        if has_failed
            && earlier == EarlierReport::KeptOnFailure
            && console::keeps_earlier_report(self.session)
        {
            return Ok(ReportFate::Withheld);
        }
        self.output.write(&render::closing(&self.summary, self.sections, &self.session.view))?;
        let fate =
            if self.output.is_closed() { ReportFate::PipeClosed } else { ReportFate::Written };
        self.output.finish().map(|()| fate)
    }
}

/// Says what becomes of a report that is already in the output file.
#[derive(PartialEq)]
enum EarlierReport {
    /// It stays if the run could read no map.
    KeptOnFailure,
    Replaced,
}

#[derive(PartialEq)]
enum ReportFate {
    Written,
    Withheld,
    PipeClosed,
}

pub fn watch(session: &Session, args: &LintArgs) -> Result<Status, Failure> {
    let roots = args.roots();
    if roots.iter().any(|root| files::is_stdin(root)) {
        return Err(Misuse::WatchesStdin.into());
    }
    let job = LintWatch {
        session,
        args,
        maps: HashMap::new(),
        files: Vec::new(),
        remarks: BTreeSet::new(),
        is_pipe_closed: false,
    };
    watch::run(session, &roots, job)
}

struct LintWatch<'a> {
    session: &'a Session,
    args: &'a LintArgs,
    maps: HashMap<PathBuf, LastReport>,
    files: Vec<PathBuf>,
    remarks: BTreeSet<String>,
    is_pipe_closed: bool,
}

#[derive(Default)]
struct LastReport {
    map: WatchedMap,
    used: Option<usize>,
    change: Option<SizeChange>,
    /// The report in words, which shows whether a second look has found anything new.
    words: Option<String>,
}

impl Job for LintWatch<'_> {
    const WATCHING: fn(Lang) -> &'static str = words::watching;

    /// Reports the maps that have changed since the last round.
    fn catch_up(&mut self, round: &Round) -> Result<(), Failure> {
        let (session, view) = (self.session, &self.session.view);
        let Inputs { maps, remarks, .. } = collect(session, self.args)?;
        remarks.difference(&self.remarks).for_each(|remark| output::remark(remark));
        self.remarks = remarks;
        self.files = maps.iter().flat_map(|it| it.project.inputs()).map(Path::to_owned).collect();
        if round.is_first && maps.is_empty() {
            console::say(session, words::no_maps);
        }
        let mut changed = Vec::new();
        for input in &maps {
            let last = self.maps.entry(input.path().to_owned()).or_default();
            changed.push(last.renew(input, round, view));
        }
        let has_lost_a_map = self.forget_all_but(&maps);
        let is_to_file = console::output_file(session).is_some();
        if !(is_to_file && has_lost_a_map) && changed.iter().all(Option::is_none) {
            return Ok(());
        }
        if !is_to_file && !round.is_first {
            output::remark("\n");
        }
        let mut printer = Printer::start(session, &maps)?;
        for (input, rendered) in maps.iter().zip(changed) {
            if let Some(rendered) = rendered {
                printer.print(rendered)?;
            } else if is_to_file {
                // A file is rewritten whole, so it needs the unchanged maps too.
                let change = self.maps.get(input.path()).and_then(|last| last.change);
                printer.print(rendered_with(input, &input.judge(), change, view))?;
            }
        }
        let earlier =
            if round.is_first { EarlierReport::KeptOnFailure } else { EarlierReport::Replaced };
        let fate = printer.finish(earlier)?;
        if is_to_file && fate == ReportFate::Written && !view.quiet {
            console::say(session, words::wrote_report);
        }
        self.is_pipe_closed = fate == ReportFate::PipeClosed;
        Ok(())
    }

    fn files(&self) -> Vec<PathBuf> {
        self.files.clone()
    }

    fn is_over(&self) -> bool {
        self.is_pipe_closed
    }
}

impl LintWatch<'_> {
    /// Says whether a map has gone since the last round. One that comes back is compared with the
    /// size that it had.
    fn forget_all_but(&mut self, maps: &[Input]) -> bool {
        let present: HashSet<_> = maps.iter().map(Input::path).collect();
        let mut has_lost_a_map = false;
        for (path, last) in &mut self.maps {
            if !present.contains(&**path) {
                has_lost_a_map |= last.words.take().is_some();
                last.map.forget();
            }
        }
        has_lost_a_map
    }
}

impl LastReport {
    /// Gives the map's new report, if it has one.
    fn renew(&mut self, input: &Input, round: &Round, view: &View) -> Option<Rendered> {
        let WatchResult { result, is_new } =
            self.map.renew(&input.project, round, || input.judge())?;
        let plain = View { format: Format::Human, quiet: false, ..*view };
        let Rendered { text, error, .. } = rendered_with(input, &result, None, &plain);
        let words = error.unwrap_or(text);
        if !is_new && self.words.as_ref() == Some(&words) {
            return None;
        }
        self.words = Some(words);
        self.change = None;
        if let Ok(verdict) = &result {
            if !round.is_first {
                self.change = Some(SizeChange::between(self.used, verdict.report()));
            }
            self.used = Some(verdict.report().used());
        }
        Some(rendered_with(input, &result, self.change, view))
    }
}

fn rendered_with(
    input: &Input,
    verdict: &Result<Verdict>,
    change: Option<SizeChange>,
    view: &View,
) -> Rendered {
    let name = input.path().to_string_lossy();
    Rendered::new(&Checked { change, ..Checked::new(&name, verdict.as_ref()) }, view)
}
