//! Changes to many strings are shown before they are made. A proposal holds the whole work that
//! would result, so accepting it twice is the same as accepting it once.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::cautions::{self, About};
use super::view::Rewritten;
use super::work::{Operation, Work};
use super::workspace::Workspace;
use crate::chk::StringId;
use crate::edits::NewText;
use crate::forecast::Progress;
use crate::lang::sentences;
use crate::report::FixRun;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proposal {
    /// What the ticked changes do to the copy.
    pub summary: String,
    pub remarks: Vec<String>,
    pub changes: Vec<Proposed>,
    /// The work that would result, or `None` if nothing would change.
    pub work: Option<Work>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proposed {
    change: Rewritten,
    ticks: Vec<Tick>,
}

/// The ticks that the maker has set, by their keys. Each has the position of a form, or none.
pub type Picks = BTreeMap<String, Option<usize>>;

/// A tick decides on a whole string, or on one match in it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tick {
    key: String,
    /// The position of the form that is taken. A whole string has one form.
    pub chosen: Option<usize>,
    /// Says why it is not ticked at first.
    pub doubt: Option<&'static str>,
    found: Option<MatchView>,
}

/// A match between its neighbours, with what it may become.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchView {
    pub lead: String,
    pub old: String,
    pub trail: String,
    pub forms: Vec<FormView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormView {
    pub text: String,
    /// This form is the right one in these cases.
    pub cases: Vec<&'static str>,
    /// Those of the cases that settle this match along with all others that have them.
    pub shared_cases: Vec<&'static str>,
}

impl Tick {
    pub fn new(
        key: String,
        doubt: Option<&'static str>,
        found: Option<MatchView>,
        picks: &Picks,
    ) -> Self {
        let forms = found.as_ref().map_or(1, |found| found.forms.len());
        let chosen = match picks.get(&key) {
            Some(picked) => picked.filter(|&form| form < forms),
            None if doubt.is_some() => None,
            None => Some(0),
        };
        Self { key, chosen, doubt, found }
    }
}

/// One string's part in a proposal.
pub struct Offer {
    pub id: StringId,
    /// The new text, or `None` to take an edit back.
    pub new: Option<NewText>,
    pub ticks: Vec<Tick>,
    /// The string still needs a translator afterwards.
    pub stays_to_do: bool,
    pub operation: Option<Operation>,
}

impl Offer {
    /// Offers the string with one tick.
    pub fn new(
        id: StringId,
        new: Option<NewText>,
        doubt: Option<&'static str>,
        picks: &Picks,
    ) -> Self {
        let ticks = vec![Tick::new(id.0.to_string(), doubt, None, picks)];
        Self { id, new, ticks, stays_to_do: false, operation: None }
    }

    pub fn is_ticked(&self) -> bool {
        self.ticks.iter().any(|tick| tick.chosen.is_some())
    }

    pub fn has_doubt(&self) -> bool {
        self.ticks.iter().any(|tick| tick.doubt.is_some())
    }

    fn add_to(&self, work: &mut Work, original: &str) {
        let id = self.id;
        match &self.new {
            Some(new) if new.text != original => work.edits.insert(id.0, new.in_lines(original)),
            _ => work.edits.remove(&id.0),
        };
        if let Some(operation) = self.operation {
            work.trace(id, operation);
        }
        if self.stays_to_do {
            work.marks.insert(id.0, Progress::ToDo);
        } else if work.is_to_do(id) {
            work.marks.remove(&id.0);
        }
    }

    fn shown(self, now: &Workspace, after: &Workspace) -> Proposed {
        let old = now.wanted_text(self.id);
        let new = self.new.as_ref().map_or(now.document().text(self.id), |new| &new.text);
        let growth = after.map.growth(self.id) - now.map.growth(self.id);
        let mut change = Rewritten::new(&now.map.original, self.id, &old, new, growth);
        if self.new.is_none() {
            change.note(takes_back(now.lang));
        } else if now.typed(self.id).is_some() {
            change.note(changes_edit(now.lang));
        }
        Proposed { change, ticks: self.ticks }
    }
}

impl Proposal {
    /// Adds the ticked offers to `work`.
    pub fn new(now: &Workspace, mut work: Work, offers: Vec<Offer>) -> Self {
        let lang = now.lang;
        let mut count = 0;
        for offer in offers.iter().filter(|offer| offer.is_ticked()) {
            offer.add_to(&mut work, now.document().text(offer.id));
            count += 1;
        }
        let after = now.with_work(&work);

        let mut remarks = Vec::new();
        let known: HashSet<_> = now.work.conflicts.iter().collect();
        let conflicts = work.conflicts.iter().filter(|it| !known.contains(it)).count();
        if conflicts > 0 {
            remarks.push(to_settle(lang, lang.edits(conflicts)));
        }
        let mut summary = no_change(lang).to_owned();
        if count > 0 {
            let left = now.map.copy().budget.size().left();
            let left_after = after.map.copy().budget.size().left();
            summary = effect(lang, lang.strings(count), lang.bytes_more(left - left_after));
            remarks.extend(warnings(&after));
        }
        let changes = offers.into_iter().map(|offer| offer.shown(now, &after)).collect();
        let is_changed =
            count > 0 || work.conflicts != now.work.conflicts || work.files != now.work.files;
        Self { summary, remarks, changes, work: is_changed.then_some(work) }
    }

    pub fn refused(why: String) -> Self {
        Self { summary: why, remarks: Vec::new(), changes: Vec::new(), work: None }
    }

    pub fn unticked(&self) -> usize {
        self.changes.iter().flat_map(|it| &it.ticks).filter(|it| it.chosen.is_none()).count()
    }

    pub fn add_to_summary(&mut self, sentence: String) {
        self.summary = sentences([format!("{}.", self.summary.trim_end_matches('.')), sentence]);
    }
}

fn warnings(after: &Workspace) -> Vec<String> {
    let run = FixRun::new(&after.release, &after.site, None);
    let mut warnings: Vec<_> = run.warnings().into_iter().map(|(_, words)| words).collect();
    for caution in cautions::all(after) {
        if matches!(caution.about, About::Strings(_)) {
            warnings.push(caution.words);
        }
    }
    warnings
}

messages! {
    no_change: "No string changes.", "바뀌는 스트링이 없습니다.";
    effect(strings, growth): "{strings}, {growth} in the copy", "{strings}, 복사본 용량 {growth}";
    changes_edit: "changes your edit", "고친 내용을 덮어씀";
    takes_back: "takes your edit back", "원문으로 되돌림";
    to_settle(edits):
        "{edits} will wait under “Changes”, as marked for review or without a certain string.",
        "검토 표시가 있거나 넣을 곳이 확실하지 않은 {edits}는 ‘바꾼 내용’ 탭에서 정할 수 있습니다.";
}
