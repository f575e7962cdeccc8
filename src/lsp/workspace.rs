//! The maps of a workspace folder, which a thread watches so that typing never waits for them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_types::{Diagnostic, Position, Range};
use strlint::config::ConfigMistake;
use strlint::error::Error;
use strlint::lang::Lang;
use strlint::lint::Severity;
use strlint::report::{Help, prose};
use strlint::verdict::Verdict;

use super::budget_status::BudgetStatus;
use super::event::Event;
use super::launch::Launch;
use super::problem::Problem;
use crate::host::error::Failure;
use crate::host::files;
use crate::host::inputs::{Input, Inputs};
use crate::host::watch::{Round, WatchedMap, Watcher};

/// A workspace can be large, so without word of a change it is searched only this often.
const SEARCH_EVERY: Duration = Duration::from_secs(30);

pub struct WatchedFolder {
    root: PathBuf,
    launch: Launch,
    events: Sender<Event>,
    maps: Vec<(Input, WatchedMap)>,
    bad_config: Option<Failure>,
    lang: Lang,
}

impl WatchedFolder {
    /// Dropping the result ends the thread, which then takes its diagnostics back.
    pub fn watch(root: PathBuf, launch: Launch, events: Sender<Event>) -> Arc<()> {
        let handle = Arc::new(());
        let is_wanted = Arc::downgrade(&handle);
        std::thread::spawn(move || {
            let Ok(mut watcher) = Watcher::new(&[&root]) else { return };
            let (maps, bad_config, lang) = Default::default();
            let mut folder = Self { root, launch, events, maps, bad_config, lang };
            folder.search();
            folder.report(&Round::first());
            let mut searched = Instant::now();
            while is_wanted.strong_count() > 0 {
                let round = watcher.wait();
                if round.has_events || searched.elapsed() > SEARCH_EVERY {
                    folder.search();
                    searched = Instant::now();
                }
                folder.report(&round);
            }
            folder.set_maps(Vec::new());
            folder.set_bad_config(None);
        });
        handle
    }

    /// Under a bad configuration the maps keep their last settings.
    fn search(&mut self) {
        let mut session = self.launch.session(&self.root);
        // A suggested command is run in the editor's terminal, which starts in the root.
        session.here = Some(self.root.clone());
        let found = Inputs::collect(&session, &[&self.root]);
        self.lang = session.lang();
        self.set_bad_config(found.as_ref().err().cloned());
        if let Ok(Inputs { mut maps, .. }) = found {
            maps.retain(|map| !may_be_source_code(map.path()));
            self.set_maps(maps);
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
        old.keys().for_each(|path| publish(&self.events, path, Vec::new(), None));
    }

    fn report(&mut self, round: &Round) {
        for (input, map) in &mut self.maps {
            let Some(version) = map.renew(&input.project, round, || input.judge()) else {
                continue;
            };
            let (diagnostics, budget) = match version.result {
                Ok(verdict) => (of_map(&verdict), Some(BudgetStatus::of_map(verdict.report()))),
                Err(error) => (vec![of_error(&error, self.lang)], None),
            };
            publish(&self.events, input.path(), diagnostics, budget);
        }
    }
}

/// A lint passes over Scheme that it can recognise. An editor also meets files that were only just
/// begun, so here any `.scm` that is plain text or empty is left alone.
fn may_be_source_code(path: &Path) -> bool {
    let is_text = || files::with_map(path, |file| Ok(files::is_text(&file.part(0..4096))));
    files::has_extension(path, &["scm"]) && is_text() == Ok(true)
}

fn publish(
    events: &Sender<Event>,
    path: &Path,
    diagnostics: Vec<Diagnostic>,
    budget: Option<BudgetStatus>,
) {
    // Nobody listens once the server is ending.
    let _ = events.send(Event::Checked(files::absolute(path), diagnostics, budget));
}

/// A map has no lines, so each message names its place.
fn of_map(verdict: &Verdict) -> Vec<Diagnostic> {
    let report = verdict.report();
    let diagnostics = report.diagnostics().iter().map(|it| {
        let (message, help) = (prose::message(report, &it.finding), Help::of(verdict, it));
        let message = format!("{message} {}", help.in_one_line());
        Problem::new(Range::default(), it.severity, it.rule.id(), message).diagnostic
    });
    diagnostics.collect()
}

pub fn of_error(error: &Error, lang: Lang) -> Diagnostic {
    let range = match error.reason() {
        // The protocol takes a column past the end of a line for its end.
        Some(&ConfigMistake::OnLine { number, .. }) => {
            let [start, end] = [0, i32::MAX as u32].map(|it| Position::new(number as u32 - 1, it));
            Range::new(start, end)
        }
        _ => Range::default(),
    };
    Problem::new(range, Severity::Error, error.code(), error.message(lang)).diagnostic
}
