//! `strlint [PATH...]`: every map on all cores, printed in order.

use rayon::prelude::*;
use strlint::report::{Checked, View};

use super::printer::{Piece, Printer};
use crate::cli::args::Lint;
use crate::cli::inputs::Input;
use crate::cli::outcome::{Failure, Status};
use crate::cli::session::Session;
use crate::cli::{inputs, progress, words};

/// Only so many pieces wait to be printed, so memory does not grow with the number of maps.
const BATCH_PER_THREAD: usize = 32;

pub fn run(session: &Session, args: &Lint) -> Result<Status, Failure> {
    let inputs = inputs::collect(session, args).map(|found| {
        found.strays.iter().for_each(|path| inputs::note_stray(session, path));
        found.maps
    });
    let mut printer = Printer::start(session, inputs.as_deref().unwrap_or_default())?;
    match inputs.as_deref() {
        Err(failure) => printer.print(Piece::of_failure(failure, &session.view))?,
        Ok([]) if args.staged && !args.paths.is_empty() && !session.view.quiet => {
            session.say(words::none_staged);
        }
        Ok([]) if args.staged || args.force_exclude => {}
        Ok([]) => session.say(words::no_maps),
        // Starting threads would take longer than a small map does.
        Ok([only]) => printer.print(piece(only, &session.view))?,
        Ok(inputs) => print_all(&mut printer, inputs, &session.view)?,
    }
    printer.finish(args.deny_warnings)
}

fn piece(input: &Input, view: &View) -> Piece {
    let (report, change) = input.check();
    Piece::new(&Checked { name: &input.name(), result: report.as_ref(), change }, view)
}

fn print_all(printer: &mut Printer, inputs: &[Input], view: &View) -> Result<(), Failure> {
    let progress = progress::bar(inputs.len(), view);
    for batch in inputs.chunks(BATCH_PER_THREAD * rayon::current_num_threads()) {
        let pieces = batch.par_iter().with_max_len(1).map(|input| piece(input, view));
        let pieces: Vec<_> = pieces.inspect(|_| progress.inc(1)).collect();
        progress.suspend(|| pieces.into_iter().try_for_each(|piece| printer.print(piece)))?;
    }
    progress.finish_and_clear();
    Ok(())
}
