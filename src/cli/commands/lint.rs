//! `strlint [PATH...]` checks every map on all cores, and `--watch` does so again on every save.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use rayon::prelude::*;
use strlint::error::Result;
use strlint::lang::printable;
use strlint::report::markdown::Section;
use strlint::report::{Change, Checked, Format, Summary, View, human, render};
use strlint::verdict::Verdict;

use crate::cli::args::Lint;
use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::inputs::{Input, Inputs, Judged};
use crate::cli::output::{self, Output};
use crate::cli::remember::Remembered;
use crate::cli::session::Session;
use crate::cli::watcher::{self, WatchedMap, Watcher};
use crate::cli::{files, words};

/// Only so many maps wait to be printed, so memory does not grow with their number.
const BATCH_PER_THREAD: usize = 32;

pub fn run(session: &Session, args: &Lint) -> Result<Status, Failure> {
    let remembered = if args.remember { remember(session, args) } else { Ok(()) };
    if let Err(failure) = &remembered
        && let Some(CliError::Usage(..)) = failure.error.reason()
    {
        return Err(failure.clone());
    }
    let (view, inputs) = (&session.view, remembered.and_then(|()| Inputs::collect(session, args)));
    inputs.iter().flat_map(|it| &it.remarks).for_each(|remark| session.remark(remark));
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
            session.say(words::none_staged)
        }
        Ok([]) if args.staged || args.force_exclude => {}
        Ok([]) => session.say(words::no_maps),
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
    printer.finish(true)?;
    Ok(if unreadable > 0 {
        Status::Error
    } else if errors > 0 || args.deny_warnings && warnings > 0 {
        Status::Findings
    } else {
        Status::Pass
    })
}

/// Writes the run's choices into `strlint.toml`. Nothing is written unless every path can have them.
fn remember(session: &Session, args: &Lint) -> Result<(), Failure> {
    for root in args.roots() {
        Remembered::settings(session, root)?;
    }
    let mut written = BTreeSet::new();
    for root in args.roots() {
        let remembered = Remembered::settings(session, root)?;
        remembered.write()?;
        session.configs.forget();
        written.insert(printable(&remembered.path.to_string_lossy()));
    }
    for config in written.iter().filter(|_| !session.view.quiet) {
        session.remark(&(words::settings_remembered(session.lang(), config) + "\n"));
    }
    Ok(())
}

/// A map's part of the report is made on whichever thread checked it.
struct Rendered {
    text: String,
    section: Option<Section>,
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
    sections: Vec<Section>,
    summary: Summary,
}

impl<'a> Printer<'a> {
    fn start(session: &'a Session, maps: &[Input]) -> Result<Self, Failure> {
        let mut output = session.output(&Vec::from_iter(maps.iter().map(Input::path)))?;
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
        if let Some(error) = map.error.filter(|_| !is_shown || self.session.output_file().is_some())
        {
            self.session.remark(&error);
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

    /// With `spares_earlier`, a run that could read no map leaves an earlier report in its place.
    fn finish(mut self, spares_earlier: bool) -> Result<Delivery, Failure> {
        let has_failed = self.summary.unreadable >= self.summary.maps.max(1);
        if has_failed && spares_earlier && self.session.keeps_earlier_report() {
            return Ok(Delivery::Withheld);
        }
        self.output.write(&render::closing(&self.summary, self.sections, &self.session.view))?;
        let delivery =
            if self.output.is_closed() { Delivery::PipeClosed } else { Delivery::Written };
        self.output.finish().map(|()| delivery)
    }
}

#[derive(PartialEq)]
enum Delivery {
    Written,
    Withheld,
    PipeClosed,
}

pub fn watch(session: &Session, args: &Lint) -> Result<Status, Failure> {
    let roots = args.roots();
    if roots.iter().any(|root| files::is_stdin(root)) {
        return Err(Misuse::WatchesStdin.into());
    }
    let mut watcher = Watcher::new(&roots)?;
    let home = std::env::current_dir().ok().filter(|_| roots.iter().any(|root| root.is_relative()));
    let mut watch = Watch::default();
    let mut round = watch.report(session, args, true);
    round.as_ref().map_err(Failure::clone)?;
    session.say(words::watching);
    if watcher.is_polling() && !session.view.quiet {
        session.say(words::polling);
    }
    while round != Ok(Delivery::PipeClosed) {
        watcher.wait();
        session.configs.forget();
        // A process stays in its deleted folder, and sees nothing of a new one of the same name.
        let returned = home.iter().try_for_each(|home| {
            std::env::set_current_dir(home)
                .map_err(watcher::cannot_watch)
                .map_err(Failure::about(home))
        });
        let next = returned.and_then(|()| watch.report(session, args, false));
        if let Err(failure) = &next {
            if next != round {
                session.complain(failure);
            }
            // Once the error is mended, a whole report shows that it is.
            watch.maps.values_mut().for_each(|last| last.map.forget());
        }
        round = next;
    }
    Ok(Status::Pass)
}

#[derive(Default)]
struct Watch {
    maps: HashMap<PathBuf, LastReport>,
    map_count: usize,
    remarks: BTreeSet<String>,
}

#[derive(Default)]
struct LastReport {
    map: WatchedMap,
    used: Option<usize>,
    change: Option<Change>,
}

impl Watch {
    /// Reports the maps that have changed since the last round.
    fn report(
        &mut self,
        session: &Session,
        args: &Lint,
        is_first: bool,
    ) -> Result<Delivery, Failure> {
        let Inputs { maps, remarks } = Inputs::collect(session, args)?;
        remarks.difference(&self.remarks).for_each(|remark| session.remark(remark));
        self.remarks = remarks;
        if is_first && maps.is_empty() {
            session.say(words::no_maps);
        }
        let (view, is_to_file) = (&session.view, session.output_file().is_some());
        let changed: Vec<_> =
            maps.iter().map(|it| self.render_if_changed(it, is_first, view)).collect();
        let has_lost_a_map = std::mem::replace(&mut self.map_count, maps.len()) > maps.len();
        if !(is_to_file && has_lost_a_map) && changed.iter().all(Option::is_none) {
            return Ok(Delivery::Withheld);
        }
        if !is_to_file && !is_first {
            session.remark("\n");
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
        let delivery = printer.finish(is_first)?;
        if is_to_file && delivery == Delivery::Written && !view.quiet {
            session.say(words::wrote_report);
        }
        Ok(delivery)
    }

    fn render_if_changed(
        &mut self,
        input: &Input,
        is_first: bool,
        view: &View,
    ) -> Option<Rendered> {
        let last = self.maps.entry(input.path().to_owned()).or_default();
        let result = last.map.check_if_changed(&input.project, !is_first, || input.judge())?;
        let report = result.as_ref().ok().map(Verdict::report);
        last.change = report.filter(|_| !is_first).map(|it| Change::between(last.used, it));
        last.used = report.map(|it| it.used()).or(last.used);
        Some(rendered_with(input, &result, last.change, view))
    }
}

fn rendered_with(
    input: &Input,
    verdict: &Result<Verdict>,
    change: Option<Change>,
    view: &View,
) -> Rendered {
    let name = input.path().to_string_lossy();
    Rendered::new(&Checked { change, ..Checked::new(&name, verdict.as_ref()) }, view)
}
