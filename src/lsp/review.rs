//! All that is known of an exported text after a change: what `import` would make of it, and the
//! problems at their places.

use std::collections::HashMap;
use std::ops::Range as Bytes;
use std::rc::Rc;

use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity,
    Location, Range, TextEdit, Uri, WorkspaceEdit,
};
use strlint::chk::StringId;
use strlint::config::ConfigMistake;
use strlint::document::Entry;
use strlint::edited::EditedMap;
use strlint::edits::text_file::Line;
use strlint::edits::{
    Conflict, EditFault, FileError, FileErrorCode, Landing, PlacedFile, Spot, text_file,
};
use strlint::error::{Error, Result};
use strlint::lang::{Lang, sentences};
use strlint::lint::{self, Mark, Refusal, Severity, Subject};
use strlint::release::Release;
use strlint::report::{Help, command, next_step, prose};
use strlint::text::notation;
use strlint::verdict::Verdict;

use super::budget_status::BudgetStatus;
use super::position;
use super::problem::{Problem, ProblemFix};
use crate::host::error::RunError;

/// An editor shows no more for one file.
const MOST_PROBLEMS: usize = 1000;

#[derive(Default)]
pub struct Review {
    /// `None` if the text cannot be laid over its map.
    pub overlay: Option<Overlay>,
    problems: Vec<Problem>,
}

impl Review {
    /// `verdict` is on the copy that has the text.
    pub fn new(text: &str, uri: &Uri, verdict: Result<Verdict>, lang: Lang) -> Self {
        let failed = |error| Self { overlay: None, problems: vec![only(text, error, lang)] };
        let verdict = match &verdict {
            Ok(verdict) => verdict,
            Err(error) => return failed(error),
        };
        let Some(release) = verdict.copy() else { return Self::default() };
        let Some(placed) = &release.text else {
            return release.refusal.as_ref().map(|it| failed(&it.error)).unwrap_or_default();
        };
        if let Err(error) = placed.check_ids() {
            return failed(&error);
        }
        let overlay = Overlay::new(release, placed, command::update(&verdict.site, &release.order));
        let findings = FindingsInText {
            map: &overlay.map,
            lines: overlay.strings(text).map(|(line, entry)| (entry.id, line)).collect(),
            top: text_file::map(text).map(|(line, _)| position::whole(line)).unwrap_or_default(),
            uri,
            verdict,
            release,
            lang,
        };
        let faults = Line::all(text).filter_map(|line| overlay.problem_on(line));
        let problems = findings.about_the_map().chain(faults).chain(findings.about_strings());
        let problems = problems.take(MOST_PROBLEMS).collect();
        Self { overlay: Some(overlay), problems }
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.problems.iter().map(|problem| problem.diagnostic.clone()).collect()
    }

    pub fn budget(&self) -> Option<BudgetStatus> {
        self.overlay.as_ref().map(|overlay| BudgetStatus::of_copy(&overlay.map))
    }

    /// Offers those for the lines of this range, wherever in them the cursor is.
    pub fn quick_fixes(&self, uri: &Uri, range: Range) -> Vec<CodeAction> {
        let mut actions = Vec::new();
        for Problem { diagnostic, fixes } in &self.problems {
            if !(range.start.line..=range.end.line).contains(&diagnostic.range.start.line) {
                continue;
            }
            for fix in fixes {
                let changes = HashMap::from([(uri.clone(), vec![fix.edit.clone()])]);
                actions.push(CodeAction {
                    title: fix.title.clone(),
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![diagnostic.clone()]),
                    is_preferred: Some(fix.is_certain),
                    edit: Some(WorkspaceEdit {
                        changes: Some(changes),
                        ..WorkspaceEdit::default()
                    }),
                    ..CodeAction::default()
                });
            }
        }
        actions
    }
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
    fn new(release: &Release, PlacedFile { file, placed }: &PlacedFile, update: String) -> Self {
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

    /// Says why `import` would refuse the line, if it would.
    fn problem_on(&self, line: Line) -> Option<Problem> {
        let (spot, lang) = (Spot::Line(line.number), self.map.original.settings.lang);
        if let Some(conflict) = self.conflicts.get(&spot) {
            let words = [
                vec![conflict.why(lang).to_owned()],
                conflict.versions(lang),
                vec![settle(lang, &self.update)],
            ];
            return Some(Problem::new(
                position::whole(line),
                Severity::Error,
                "conflict",
                words.concat().join("\n"),
            ));
        }
        let fault = self.faults.get(&spot)?;
        let (span, mend) = text_file::locate(fault, line, self.map.original.document());
        let code = FileErrorCode::BadEdits.into();
        let problem =
            Problem::new(position::range(line, span), Severity::Error, code, fault.words(lang));
        Some(match mend {
            Some(mend) => {
                problem.with_fix(lang.of(mend.title), position::range(line, mend.span), mend.text)
            }
            None => problem,
        })
    }

    /// Gives the lines that count, each with its string as the map has it.
    pub fn strings<'a>(&self, text: &'a str) -> impl Iterator<Item = (Line<'a>, &Entry)> {
        Line::all(text).filter_map(|line| Some((line, self.string_on(line)?)))
    }

    pub fn string_on(&self, line: Line) -> Option<&Entry> {
        let id = self.ids.get(&Spot::Line(line.number)).filter(|_| line.comment().is_none())?;
        self.map.original.document().entry(*id)
    }
}

/// Says why nothing else can be said, on the line of the header that it concerns.
fn only(text: &str, error: &Error, lang: Lang) -> Problem {
    let line = text_file::line_of(text, error).or_else(|| Line::all(text).next());
    let message = if error.is(RunError::NotFound) {
        no_such_map(lang).to_owned()
    } else if error.reason::<ConfigMistake>().is_some() {
        format!("strlint.toml: {}", error.message(lang))
    } else {
        error.message(lang)
    };
    Problem::new(
        line.map(position::whole).unwrap_or_default(),
        Severity::Error,
        error.code(),
        message,
    )
}

/// Puts the copy's findings at their places in the text.
struct FindingsInText<'a> {
    map: &'a EditedMap,
    lines: HashMap<StringId, Line<'a>>,
    /// The place of what has none of its own.
    top: Range,
    uri: &'a Uri,
    verdict: &'a Verdict,
    release: &'a Release,
    lang: Lang,
}

impl<'a> FindingsInText<'a> {
    fn all(&self, is_by_string: bool) -> impl Iterator<Item = &'a lint::Diagnostic> {
        self.map.copy().diagnostics().iter().filter(move |it| {
            matches!(it.rule.subject(), Subject::Strings | Subject::Saving) == is_by_string
        })
    }

    fn about_the_map(&self) -> impl Iterator<Item = Problem> {
        // What is wrong with the text stands at its own lines.
        let refusal =
            self.release.refusal.as_ref().filter(|it| it.error.reason::<FileError>().is_none());
        let refusal = refusal.map(|Refusal { error, .. }| {
            let step =
                self.verdict.next_step().map(|step| next_step::help(step, &self.verdict.site));
            let words = step
                .map_or_else(|| next_step::refusal(error, self.lang), |help| help.in_one_line());
            Problem::new(self.top, Severity::Warning, error.code(), words)
        });
        refusal.into_iter().chain(self.all(false).map(|diagnostic| self.once(diagnostic)))
    }

    /// Works lazily, since only so many are shown.
    fn about_strings(&self) -> impl Iterator<Item = Problem> {
        let marks =
            self.all(true).flat_map(|it| it.finding.marks.iter().map(move |mark| (it, mark)));
        marks.flat_map(|(diagnostic, mark)| {
            self.lines_of(mark).map(|line| self.at_mark(diagnostic, mark, line))
        })
    }

    /// The copy stores equal strings once, and each of them has its line.
    fn lines_of(&self, mark: &Mark) -> impl Iterator<Item = Line<'a>> {
        let mut ids: Vec<_> = self
            .map
            .copy()
            .document()
            .entry(mark.id)
            .into_iter()
            .flat_map(Entry::merged_ids)
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().filter_map(|id| self.lines.get(&id).copied())
    }

    fn once(&self, diagnostic: &lint::Diagnostic) -> Problem {
        let lint::Diagnostic { rule, severity, finding, .. } = diagnostic;
        let first =
            finding.marks.first().and_then(|mark| Some((mark, self.lines_of(mark).next()?)));
        let range = first.map_or(self.top, |(mark, line)| {
            position::range(line, self.typed_at(line, mark.id, &mark.range).0)
        });
        let help = Help::of(self.verdict, diagnostic);
        let mut problem = Problem::new(
            range,
            *severity,
            rule.id(),
            sentences([finding.whole_message(), help.in_one_line()]),
        );
        problem.diagnostic.related_information =
            (rule.subject() == Subject::Size).then(|| self.costliest_edits().collect());
        problem
    }

    /// The limit is crossed at the end of the table, which may be far from the line that grew.
    fn costliest_edits(&self) -> impl Iterator<Item = DiagnosticRelatedInformation> {
        const MOST: usize = 3;
        let grown = self.map.costliest_edits().into_iter().take_while(|&(_, growth)| growth > 0);
        grown.take(MOST).filter_map(|(entry, growth)| {
            let location =
                Location::new(self.uri.clone(), position::whole(*self.lines.get(&entry.id)?));
            let message = edit_adds(self.lang, entry.id, self.lang.bytes(growth as usize));
            Some(DiagnosticRelatedInformation { location, message })
        })
    }

    fn at_mark(&self, diagnostic: &lint::Diagnostic, mark: &Mark, line: Line) -> Problem {
        let lint::Diagnostic { rule, severity, finding, .. } = diagnostic;
        let help = finding.help_in_text.as_ref().unwrap_or(&finding.help);
        let range = position::range(line, self.typed_at(line, mark.id, &mark.range).0);
        let words = sentences([&prose::at_mark(diagnostic, mark, self.lang), help]);
        let mut problem = Problem::new(range, *severity, rule.id(), words);
        // A full map has hundreds of these, which would bury the rest in an editor's list.
        if *severity == Severity::Note
            && (rule.subject() == Subject::Saving || !finding.groups.is_empty())
        {
            problem.diagnostic.severity = Some(DiagnosticSeverity::Hint);
        }
        problem.fixes = mark.fixes.iter().map(|fix| self.in_line(fix, mark.id, line)).collect();
        problem
    }

    fn in_line(&self, fix: &lint::QuickFix, id: StringId, line: Line) -> ProblemFix {
        let (place, mended) = match self.typed_at(line, id, &fix.range) {
            (part, true) => (part, notation::escape(&fix.text)),
            (all, false) => {
                let mut text = self.map.copy().document().text(id).to_owned();
                text.replace_range(fix.range.clone(), &fix.text);
                (all, text_file::spell(&text))
            }
        };
        let edit = TextEdit::new(position::range(line, place), mended);
        ProblemFix { title: fix.title.clone(), edit, is_certain: fix.is_certain }
    }

    /// Finds where a part of a string was typed, and says whether it did. It gives all of the text
    /// where the part is empty, or the string is not quite what was typed.
    fn typed_at(&self, line: Line, id: StringId, part: &Bytes<usize>) -> (Bytes<usize>, bool) {
        let (text, typed) = (self.map.copy().document().text(id), line.typed());
        let all = line.span_of(typed);
        if part.is_empty()
            || part.len() == text.len()
            || !notation::unescape(typed).starts_with(text)
        {
            return (all, false);
        }
        let [start, end] =
            [part.start, part.end].map(|at| all.start + notation::typed_at(typed, at));
        (start..end, true)
    }
}

messages! {
    no_such_map:
        "The map of this text was not found. Put its path, as seen from this file, behind `# map:`.",
        "이 텍스트의 맵을 찾을 수 없습니다. `# map:` 뒤에 이 파일을 기준으로 한 맵의 경로를 적으세요.";
    settle(command):
        "Delete the line, or save the file and mark its conflicts for review: {command}",
        "필요 없으면 이 줄을 지우세요. 파일을 저장한 뒤 다음 명령을 실행하면 충돌한 곳에 검토 표시가 붙습니다: {command}";
    edit_adds(id, bytes):
        "the edit to string {id} adds {bytes}",
        "스트링 {id}번을 고쳐서 {bytes} 늘었습니다";
}
