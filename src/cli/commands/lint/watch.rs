//! In each round of `--watch`, the lint reports the maps that have changed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use strlint::error::Result;
use strlint::lang::Lang;
use strlint::report::{Checked, Format, SizeChange, View};
use strlint::verdict::Verdict;

use super::collect;
use super::printer::{EarlierReport, Printer, Rendered, ReportFate};
use crate::cli::args::LintArgs;
use crate::cli::watch::{self, Job};
use crate::cli::{console, output, words};
use crate::host::error::{Failure, Misuse, Status};
use crate::host::files;
use crate::host::inputs::{Input, Inputs};
use crate::host::session::Session;
use crate::host::watch::{Round, WatchResult, WatchedMap};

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

    fn catch_up(&mut self, round: &Round) -> Result<(), Failure> {
        let maps = self.list_maps()?;
        if round.is_first && maps.is_empty() {
            console::say(self.session, words::no_maps);
        }

        let mut news = Vec::new();
        for input in &maps {
            let last = self.maps.entry(input.path().to_owned()).or_default();
            news.push(last.renew(input, round, &self.session.view));
        }
        let has_lost_a_map = self.forget_all_but(&maps);

        let has_news = news.iter().any(Option::is_some);
        if has_news || (has_lost_a_map && self.writes_to_file()) {
            self.report(&maps, news, round)?;
        }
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
    /// Lists this round's maps, notes the files that they depend on, and prints the new remarks.
    fn list_maps(&mut self) -> Result<Vec<Input>, Failure> {
        let Inputs { maps, remarks, .. } = collect(self.session, self.args)?;
        for remark in remarks.difference(&self.remarks) {
            output::remark(remark);
        }
        self.remarks = remarks;

        self.files.clear();
        for input in &maps {
            self.files.extend(input.project.inputs().map(Path::to_owned));
        }
        Ok(maps)
    }

    fn writes_to_file(&self) -> bool {
        console::output_file(self.session).is_some()
    }

    /// `news` has an entry for each of the maps, which is `None` if that map is unchanged.
    fn report(
        &mut self,
        maps: &[Input],
        news: Vec<Option<Rendered>>,
        round: &Round,
    ) -> Result<(), Failure> {
        let view = &self.session.view;
        if !self.writes_to_file() && !round.is_first {
            output::remark("\n");
        }

        let mut printer = Printer::start(self.session, maps)?;
        for (input, rendered) in maps.iter().zip(news) {
            if let Some(rendered) = rendered {
                printer.print(rendered)?;
            } else if self.writes_to_file() {
                // A file is rewritten whole, so it needs the unchanged maps too.
                let change = self.maps.get(input.path()).and_then(|last| last.change);
                printer.print(rendered_with(input, &input.judge(), change, view))?;
            }
        }

        let earlier =
            if round.is_first { EarlierReport::KeptOnFailure } else { EarlierReport::Replaced };
        let fate = printer.finish(earlier)?;
        if self.writes_to_file() && fate == ReportFate::Written && !view.quiet {
            console::say(self.session, words::wrote_report);
        }
        self.is_pipe_closed = fate == ReportFate::PipeClosed;
        Ok(())
    }

    /// Says whether a map has gone since the last round. One that comes back is compared with the
    /// size that it had.
    fn forget_all_but(&mut self, maps: &[Input]) -> bool {
        let present: HashSet<_> = maps.iter().map(Input::path).collect();
        let mut has_lost_a_map = false;
        for (path, last) in &mut self.maps {
            if !present.contains(path.as_path()) {
                has_lost_a_map |= last.words.is_some();
                last.words = None;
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
