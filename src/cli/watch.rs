//! `--watch` has one loop, in which the lint or `build` catches up with the disk.

use std::path::{Path, PathBuf};

use strlint::lang::Lang;

use super::{console, words};
use crate::host::error::{Failure, Status};
use crate::host::session::Session;
use crate::host::watch::{Round, Watcher, cannot_watch};

/// What the lint or `build` does in each round.
pub trait Job {
    /// Says that the watch has begun.
    const WATCHING: fn(Lang) -> &'static str;

    /// Brings the screen and the outputs up to date with the disk.
    fn catch_up(&mut self, round: &Round) -> Result<(), Failure>;
    /// Lists the files that the last round has depended on.
    fn files(&self) -> Vec<PathBuf>;
    /// Whether nobody reads the reports any more.
    fn is_over(&self) -> bool;
}

/// `roots` are the paths on the command line. Folders among them are searched, and so watched whole.
pub fn run<J: Job>(session: &Session, roots: &[&Path], mut job: J) -> Result<Status, Failure> {
    let mut watcher = Watcher::new(roots)?;
    let needs_home = roots.is_empty() || roots.iter().any(|root| root.is_relative());
    let home = if needs_home { std::env::current_dir().ok() } else { None };

    let mut round = Round::first();
    let mut last_failure = None;
    while !job.is_over() {
        let failure = return_to(home.as_deref()).and_then(|()| job.catch_up(&round)).err();
        if let Some(failure) = &failure {
            if round.is_first {
                return Err(failure.clone());
            }
            if last_failure.as_ref() != Some(failure) {
                console::complain(session, failure);
            }
        }
        last_failure = failure;

        watcher.follow(&[job.files(), session.configs.files()].concat());
        if round.is_first {
            console::say(session, J::WATCHING);
            if watcher.is_polling() && !session.view.quiet {
                console::say(session, words::polling);
            }
        }

        round = watcher.wait();
        // Once the error is mended, a whole report shows that it is.
        round.reports_all = last_failure.is_some();
        session.configs.forget();
    }
    Ok(Status::Pass)
}

/// A process stays in its folder when that is moved or deleted, and would see nothing of a new one
/// of the same name.
fn return_to(home: Option<&Path>) -> Result<(), Failure> {
    let Some(home) = home else { return Ok(()) };
    std::env::set_current_dir(home).map_err(cannot_watch).map_err(Failure::about(home))
}
