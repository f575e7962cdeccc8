//! Says which string each line of an exported text stands for, or why `import` would refuse the line.

use std::collections::HashMap;
use std::rc::Rc;

use strlint::chk::StringId;
use strlint::document::Entry;
use strlint::edited::EditedMap;
use strlint::edits::text_file::{self, Line};
use strlint::edits::{Conflict, EditFault, FileErrorCode, Landing, PlacedFile, Spot};
use strlint::lang::Lang;
use strlint::lint::Severity;
use strlint::release::Release;

use super::position;
use super::problem::Problem;

/// A line that counts, with its string as the map has it.
pub struct LineOfString<'a> {
    pub line: Line<'a>,
    pub entry: &'a Entry,
}

/// An exported text laid over its map.
pub struct Overlay {
    pub map: Rc<EditedMap>,
    /// The command that marks the conflicts for review.
    update: String,
    /// A line with a fault counts for nothing until it is mended.
    faults: HashMap<Spot, EditFault>,
    conflicts: HashMap<Spot, Conflict>,
    /// The string that each of the other lines stands for.
    ids: HashMap<Spot, StringId>,
}

impl Overlay {
    pub fn new(
        release: &Release,
        PlacedFile { file, placed }: &PlacedFile,
        update: String,
    ) -> Self {
        let faults: HashMap<_, _> = placed.faults.iter().cloned().collect();
        let conflicts = placed.conflicts.iter().map(|it| (it.spot.clone(), it.clone())).collect();
        let mut ids = HashMap::new();
        for (row, &landing) in file.rows.iter().zip(&placed.landings) {
            if let Landing::Sure(id) = landing
                && !faults.contains_key(&row.spot)
            {
                ids.insert(row.spot.clone(), id);
            }
        }
        Self { map: release.map.clone(), update, faults, conflicts, ids }
    }

    pub fn lang(&self) -> Lang {
        self.map.original.settings.lang
    }

    /// Gives a problem for each line that `import` would refuse.
    pub fn problems(&self, text: &str) -> impl Iterator<Item = Problem> {
        Line::all(text).filter_map(|line| self.problem_on(line))
    }

    fn problem_on(&self, line: Line) -> Option<Problem> {
        let spot = Spot::Line(line.number);
        if let Some(conflict) = self.conflicts.get(&spot) {
            return Some(self.problem_of_conflict(conflict, line));
        }
        let fault = self.faults.get(&spot)?;
        Some(self.problem_of_fault(fault, line))
    }

    fn problem_of_conflict(&self, conflict: &Conflict, line: Line) -> Problem {
        let lang = self.lang();
        let mut lines = vec![conflict.why(lang).to_owned()];
        lines.extend(conflict.versions(lang));
        lines.push(settle(lang, &self.update));
        Problem::new(position::whole(line), Severity::Error, "conflict", lines.join("\n"))
    }

    fn problem_of_fault(&self, fault: &EditFault, line: Line) -> Problem {
        let lang = self.lang();
        let (span, mend) = text_file::locate(fault, line, self.map.original.document());
        let code = FileErrorCode::BadEdits.into();
        let problem =
            Problem::new(position::range(line, span), Severity::Error, code, fault.words(lang));

        let Some(mend) = mend else { return problem };
        problem.with_fix(lang.of(mend.title), position::range(line, mend.span), mend.text)
    }

    /// Gives the lines that count.
    pub fn strings<'a>(&'a self, text: &'a str) -> impl Iterator<Item = LineOfString<'a>> {
        Line::all(text).filter_map(|line| Some(LineOfString { line, entry: self.string_on(line)? }))
    }

    pub fn string_on(&self, line: Line) -> Option<&Entry> {
        if line.comment().is_some() {
            return None;
        }
        let id = self.ids.get(&Spot::Line(line.number))?;
        self.map.original.document().entry(*id)
    }
}

messages! {
    settle(command):
        "Delete the line, or save the file and mark its conflicts for review: {command}",
        "필요 없으면 이 줄을 지우세요. 파일을 저장한 뒤 다음 명령을 실행하면 충돌한 곳에 검토 표시가 붙습니다: {command}";
}
