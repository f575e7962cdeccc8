//! The maps of a workspace folder, which a thread watches so that typing never waits for them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lsp_types::{Diagnostic, Position, Range};
use strlint::config::ConfigMistake;
use strlint::error::Error;
use strlint::lang::Lang;
use strlint::lint::Severity;
use strlint::report::{Help, prose};
use strlint::verdict::Verdict;

use super::budget_status::BudgetStatus;
use super::event::{CheckedFile, Event};
use super::launch::Launch;
use super::problem::Problem;
use crate::host::error::Failure;
use crate::host::files;
use crate::host::inputs::{Input, Inputs};
use crate::host::watch::{Round, WatchedMap, Watcher};

/// A workspace can be large, so without word of a change it is searched only this often.
const SEARCH_EVERY: Duration = Duration::from_secs(30);

/// A folder's thread runs until this is dropped, and then takes its diagnostics back.
pub struct WatchHandle {
    _keeps_running: Arc<()>,
}

pub struct WatchedFolder {
    root: PathBuf,
    launch: Launch,
    events: Sender<Event>,
    maps: Vec<(Input, WatchedMap)>,
    bad_config: Option<Failure>,
    lang: Lang,
}

impl WatchedFolder {
    pub fn watch(root: PathBuf, launch: Launch, events: Sender<Event>) -> WatchHandle {
        let keeps_running = Arc::new(());
        let handle = Arc::downgrade(&keeps_running);
        std::thread::spawn(move || {
            let folder = Self {
                root,
                launch,
                events,
                maps: Vec::new(),
                bad_config: None,
                lang: Lang::default(),
            };
            folder.run(&handle);
        });
        WatchHandle { _keeps_running: keeps_running }
    }

    fn run(mut self, handle: &Weak<()>) {
        let Ok(mut watcher) = Watcher::new(&[&self.root]) else { return };
        self.search();
        self.report(&Round::first());

        let mut last_search = Instant::now();
        while handle.strong_count() > 0 {
            let round = watcher.wait();
            if round.has_events || last_search.elapsed() > SEARCH_EVERY {
                self.search();
                last_search = Instant::now();
            }
            self.report(&round);
        }

        self.set_maps(Vec::new());
        self.set_bad_config(None);
    }

    /// Under a bad configuration the maps keep their last settings.
    fn search(&mut self) {
        let mut session = self.launch.session(&self.root);
        // A suggested command is run in the editor's terminal, which starts in the root.
        session.here = Some(self.root.clone());
        let found = Inputs::collect(&session, &[&self.root]);
        self.lang = session.lang();
        match found {
            Ok(Inputs { mut maps, .. }) => {
                self.set_bad_config(None);
                maps.retain(|map| !may_be_source_code(map.path()));
                self.set_maps(maps);
            }
            Err(failure) => self.set_bad_config(Some(failure)),
        }
    }

    fn set_bad_config(&mut self, failure: Option<Failure>) {
        if failure == self.bad_config {
            return;
        }
        if let Some(old) = std::mem::replace(&mut self.bad_config, failure) {
            publish(&self.events, old.name.as_ref(), Vec::new(), None);
        }
        if let Some(new) = &self.bad_config {
            publish(&self.events, new.name.as_ref(), vec![of_error(&new.error, self.lang)], None);
        }
    }

    fn set_maps(&mut self, inputs: Vec<Input>) {
        let mut old: HashMap<_, _> =
            self.maps.drain(..).map(|(it, map)| (it.project.path, map)).collect();
        for input in inputs {
            let map = old.remove(input.path()).unwrap_or_default();
            self.maps.push((input, map));
        }
        for gone in old.keys() {
            publish(&self.events, gone, Vec::new(), None);
        }
    }

    fn report(&mut self, round: &Round) {
        for (input, map) in &mut self.maps {
            let Some(version) = map.renew(&input.project, round, || input.judge()) else {
                continue;
            };
            match version.result {
                Ok(verdict) => {
                    let budget = BudgetStatus::of_map(verdict.report());
                    publish(&self.events, input.path(), of_map(&verdict), Some(budget));
                }
                Err(error) => {
                    publish(&self.events, input.path(), vec![of_error(&error, self.lang)], None);
                }
            }
        }
    }
}

/// A lint passes over Scheme that it can recognise. An editor also meets files that were only just
/// begun, so here any `.scm` that is plain text or empty is left alone.
fn may_be_source_code(path: &Path) -> bool {
    const SAMPLE_BYTES: usize = 4096;
    files::has_extension(path, &["scm"])
        && files::with_map(path, |file| Ok(files::is_text(&file.part(0..SAMPLE_BYTES)))) == Ok(true)
}

fn publish(
    events: &Sender<Event>,
    path: &Path,
    diagnostics: Vec<Diagnostic>,
    budget: Option<BudgetStatus>,
) {
    let file = CheckedFile { path: files::absolute(path), diagnostics, budget };
    // Nobody listens once the server is ending.
    let _ = events.send(Event::Checked(file));
}

/// A map has no lines, so each message names its place.
fn of_map(verdict: &Verdict) -> Vec<Diagnostic> {
    let report = verdict.report();
    let mut diagnostics = Vec::new();
    for found in report.diagnostics() {
        let message = prose::message(report, &found.finding);
        let help = Help::of(verdict, found).in_one_line();
        let words = format!("{message} {help}");
        let problem = Problem::new(Range::default(), found.severity, found.rule.id(), words);
        diagnostics.push(problem.diagnostic);
    }
    diagnostics
}

pub fn of_error(error: &Error, lang: Lang) -> Diagnostic {
    // The protocol takes a column past the end of a line for its end.
    const LAST_COLUMN: u32 = i32::MAX as u32;

    let range = match error.reason() {
        Some(&ConfigMistake::OnLine { number, .. }) => {
            let line = number as u32 - 1;
            Range::new(Position::new(line, 0), Position::new(line, LAST_COLUMN))
        }
        _ => Range::default(),
    };
    Problem::new(range, Severity::Error, error.code(), error.message(lang)).diagnostic
}
