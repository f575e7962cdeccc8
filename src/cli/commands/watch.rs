//! `--watch`: a report on every save, with the change since the last one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use strlint::report::{Change, Checked};

use super::printer::{Piece, Printer};
use crate::cli::args::Lint;
use crate::cli::error::Misuse;
use crate::cli::followed::Followed;
use crate::cli::inputs::Input;
use crate::cli::outcome::{Failure, Status};
use crate::cli::saves::Saves;
use crate::cli::session::Session;
use crate::cli::{files, inputs, saves, words};

#[derive(Default)]
struct Seen {
    followed: Followed,
    used: Option<usize>,
    change: Option<Change>,
}

struct Watch<'a> {
    session: &'a Session<'a>,
    seen: HashMap<PathBuf, Seen>,
    strays: HashSet<PathBuf>,
    map_count: usize,
    is_first: bool,
    is_closed: bool,
}

pub fn run(session: &Session, args: &Lint) -> Result<Status, Failure> {
    let roots = inputs::roots(args);
    if roots.iter().any(|root| files::is_stdin(root)) {
        return Err(Misuse::WatchesStdin.into());
    }
    let mut saves = Saves::of(&roots)?;
    let home = std::env::current_dir().ok().filter(|_| roots.iter().any(|root| root.is_relative()));
    let mut watch = Watch {
        session,
        seen: HashMap::new(),
        strays: HashSet::new(),
        map_count: 0,
        is_first: true,
        is_closed: false,
    };
    let inputs = watch.collect(args)?;
    if inputs.is_empty() {
        session.say(words::no_maps);
    }
    watch.report(&inputs)?;
    watch.is_first = false;
    session.say(words::watching);

    if saves.is_polling() && !session.view.quiet {
        session.say(words::polling);
    }

    let mut last_error = None;
    while !watch.is_closed {
        saves.wait();
        session.configs.forget();
        let round = return_to(home.as_deref())
            .and_then(|()| watch.collect(args))
            .and_then(|inputs| watch.report(&inputs));
        if let Err(failure) = &round {
            if last_error.as_ref() != Some(&failure.error) {
                session.complain(failure);
            }
            // Once the trouble is over, a whole report shows that it is.
            watch.seen.values_mut().for_each(|seen| seen.followed.forget());
        }
        last_error = round.err().map(|failure| failure.error);
    }
    Ok(Status::Pass)
}

/// A process stays in its deleted folder, and sees nothing of a new one of the same name.
fn return_to(home: Option<&Path>) -> Result<(), Failure> {
    let Some(home) = home else { return Ok(()) };
    std::env::set_current_dir(home)
        .map_err(|error| Failure::about(home.to_string_lossy())(saves::cannot_watch(&error)))
}

impl Watch<'_> {
    fn collect(&mut self, args: &Lint) -> Result<Vec<Input>, Failure> {
        let found = inputs::collect(self.session, args)?;
        for path in found.strays.iter().filter(|path| !self.strays.contains(*path)) {
            inputs::note_stray(self.session, path);
        }
        self.strays = found.strays.into_iter().collect();
        Ok(found.maps)
    }

    fn report(&mut self, inputs: &[Input]) -> Result<(), Failure> {
        let mut pieces: Vec<_> = inputs.iter().map(|input| self.news(input)).collect();
        let has_lost_a_map = std::mem::replace(&mut self.map_count, inputs.len()) > inputs.len();
        let is_file_stale = has_lost_a_map && self.session.flags.output.is_some();
        if !is_file_stale && pieces.iter().all(Option::is_none) {
            return Ok(());
        }
        // A file is rewritten whole, so it needs the unchanged maps too.
        if self.session.flags.output.is_some() {
            for (piece, input) in pieces.iter_mut().zip(inputs).filter(|(piece, _)| piece.is_none())
            {
                let change = self.seen.get(&input.path).and_then(|seen| seen.change);
                let (report, _) = input.check();
                let checked = Checked { name: &input.name(), result: report.as_ref(), change };
                *piece = Some(Piece::new(&checked, &self.session.view));
            }
        } else if !self.is_first {
            self.session.remark("\n");
        }
        let mut printer = Printer::start(self.session, inputs)?;
        pieces.into_iter().flatten().try_for_each(|piece| printer.print(piece))?;
        printer.finish(false)?;
        self.is_closed = printer.is_closed();
        if self.session.flags.output.is_some() && !self.session.view.quiet {
            self.session.say(words::wrote_report);
        }
        Ok(())
    }

    /// The map's piece, if it differs from when it was last reported.
    fn news(&mut self, input: &Input) -> Option<Piece> {
        let seen = self.seen.entry(input.path.clone()).or_default();
        let check = || input.check().0;
        let report = seen.followed.news(&input.path, &input.settings, !self.is_first, check)?;
        seen.change = report
            .as_ref()
            .ok()
            .filter(|_| !self.is_first)
            .map(|report| Change::between(seen.used, report));
        seen.used = report.as_ref().map_or(seen.used, |report| Some(report.used()));
        Some(Piece::new(
            &Checked { name: &input.name(), result: report.as_ref(), change: seen.change },
            &self.session.view,
        ))
    }
}
