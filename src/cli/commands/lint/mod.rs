//! `strlint [PATH...]` checks every map on all cores, and `--watch` does so again on every save.

mod printer;
mod watch;

use std::collections::BTreeSet;

use rayon::prelude::*;
use strlint::lang::printable;
use strlint::report::{Checked, Summary, View};
use strlint::verdict::Verdict;

use self::printer::{EarlierReport, Printer, Rendered};
pub use self::watch::watch;
use crate::cli::args::LintArgs;
use crate::cli::{console, hook, output, remember, words};
use crate::host::error::{Failure, RunError, Status};
use crate::host::inputs::{Input, Inputs, Judged};
use crate::host::session::Session;

/// Only so many maps wait to be printed, so memory does not grow with their number.
const BATCH_PER_THREAD: usize = 32;

pub fn run(session: &Session, args: &LintArgs) -> Result<Status, Failure> {
    if args.remember
        && let Err(failure) = remember_settings(session, args)
    {
        if let Some(RunError::Usage(..)) = failure.error.reason() {
            return Err(failure);
        }
        return report_failure(session, args, &failure);
    }
    let inputs = match collect(session, args) {
        Ok(inputs) => inputs,
        Err(failure) => return report_failure(session, args, &failure),
    };
    for remark in &inputs.remarks {
        output::remark(remark);
    }

    let mut printer = Printer::start(session, &inputs.maps)?;
    match &inputs.maps[..] {
        [] => say_that_none_is_checked(session, args),
        // Starting threads would take longer than a small map does.
        [only] => printer.print(check(only, &session.view))?,
        maps => check_on_all_cores(maps, &session.view, &mut printer)?,
    }
    finish(printer, args)
}

fn collect(session: &Session, args: &LintArgs) -> Result<Inputs, Failure> {
    if args.staged || args.force_exclude {
        return hook::collect(session, args);
    }
    Inputs::collect(session, &args.roots())
}

/// A run that stops before it comes to any map still writes a report in the format that is asked for.
fn report_failure(
    session: &Session,
    args: &LintArgs,
    failure: &Failure,
) -> Result<Status, Failure> {
    let mut printer = Printer::start(session, &[])?;
    printer.print_failure(failure)?;
    finish(printer, args)
}

fn finish(printer: Printer, args: &LintArgs) -> Result<Status, Failure> {
    let Summary { unreadable, errors, warnings, .. } = *printer.summary();
    printer.finish(EarlierReport::KeptOnFailure)?;
    if unreadable > 0 {
        Ok(Status::Error)
    } else if errors > 0 || (args.deny_warnings && warnings > 0) {
        Ok(Status::Findings)
    } else {
        Ok(Status::Pass)
    }
}

/// A hook says nothing, since most commits have no map.
fn say_that_none_is_checked(session: &Session, args: &LintArgs) {
    if args.staged {
        if !args.paths.is_empty() && !session.view.quiet {
            console::say(session, words::none_staged);
        }
    } else if !args.force_exclude {
        console::say(session, words::no_maps);
    }
}

fn check(input: &Input, view: &View) -> Rendered {
    let Judged { verdict, change, committed } = input.judge_with_history();
    let checked = Checked {
        name: &input.path().to_string_lossy(),
        result: verdict.as_ref(),
        change,
        committed: committed.as_ref().map(Verdict::report),
    };
    Rendered::new(&checked, view)
}

fn check_on_all_cores(maps: &[Input], view: &View, printer: &mut Printer) -> Result<(), Failure> {
    let progress = output::progress_bar(maps.len(), view);
    let check_and_count = |input: &Input| {
        let rendered = check(input, view);
        progress.inc(1);
        rendered
    };
    for batch in maps.chunks(BATCH_PER_THREAD * rayon::current_num_threads()) {
        // Maps differ much in size, so each is a task of its own.
        let rendered: Vec<_> = batch.par_iter().with_max_len(1).map(check_and_count).collect();
        progress.suspend(|| rendered.into_iter().try_for_each(|map| printer.print(map)))?;
    }
    progress.finish_and_clear();
    Ok(())
}

/// Writes the run's choices into `strlint.toml`. Nothing is written unless every path can have them.
fn remember_settings(session: &Session, args: &LintArgs) -> Result<(), Failure> {
    for root in args.roots() {
        remember::settings(session, root)?;
    }

    let mut written = BTreeSet::new();
    for root in args.roots() {
        let _lock = remember::lock(session, root)?;
        let remembered = remember::settings(session, root)?;
        remembered.write()?;
        session.configs.forget();
        written.insert(printable(&remembered.path.to_string_lossy()));
    }

    if !session.view.quiet {
        for config in written {
            output::remark_line(&words::settings_remembered(session.lang(), config));
        }
    }
    Ok(())
}
