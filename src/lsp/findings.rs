//! Puts the findings on a copy at their places in the text that it is made from.

use std::collections::HashMap;
use std::ops::Range as Bytes;

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, Range, TextEdit, Uri};
use strlint::chk::StringId;
use strlint::edited::EditedMap;
use strlint::edits::FileError;
use strlint::edits::text_file::{self, Line};
use strlint::error::Error;
use strlint::lang::{Lang, sentences};
use strlint::lint::{self, Mark, Rule, Severity, Subject};
use strlint::release::Release;
use strlint::report::{Help, next_step, prose};
use strlint::text::notation;
use strlint::verdict::Verdict;

use super::overlay::Overlay;
use super::position;
use super::problem::{Problem, ProblemFix};

pub struct FindingsInText<'a> {
    map: &'a EditedMap,
    lines: HashMap<StringId, Line<'a>>,
    /// A problem without a place of its own stands on the line that names the map.
    top: Range,
    uri: &'a Uri,
    verdict: &'a Verdict,
    lang: Lang,
}

impl<'a> FindingsInText<'a> {
    pub fn new(
        text: &'a str,
        uri: &'a Uri,
        overlay: &'a Overlay,
        verdict: &'a Verdict,
        lang: Lang,
    ) -> Self {
        let lines = overlay.strings(text).map(|string| (string.entry.id, string.line)).collect();
        let top = match text_file::map(text) {
            Some((line, _)) => position::whole(line),
            None => Range::default(),
        };
        Self { map: &overlay.map, lines, top, uri, verdict, lang }
    }

    /// Gives one problem if the copy is refused, and one for each finding on the map as a whole.
    pub fn about_the_map(&self, copy: &Release) -> Vec<Problem> {
        let mut problems = Vec::new();
        // What is wrong with the text stands at its own lines.
        if let Some(refusal) = &copy.refusal
            && refusal.error.reason::<FileError>().is_none()
        {
            problems.push(self.problem_of_refusal(&refusal.error));
        }
        for diagnostic in self.map.copy().diagnostics() {
            if !is_shown_at_each_mark(diagnostic.rule) {
                problems.push(self.problem_of_finding(diagnostic));
            }
        }
        problems
    }

    /// Gives a problem for each mark on a string. This works lazily, since only so many are shown.
    pub fn about_strings(&self) -> impl Iterator<Item = Problem> {
        let diagnostics = self.map.copy().diagnostics().iter();
        diagnostics
            .filter(|it| is_shown_at_each_mark(it.rule))
            .flat_map(|it| self.problems_of_marks(it))
    }

    fn problems_of_marks(&self, diagnostic: &'a lint::Diagnostic) -> impl Iterator<Item = Problem> {
        diagnostic.finding.marks.iter().flat_map(move |mark| {
            let lines = self.lines_of(mark).into_iter();
            lines.map(move |line| self.problem_of_mark(diagnostic, mark, line))
        })
    }

    /// The copy stores equal strings once, and each of them has its line.
    fn lines_of(&self, mark: &Mark) -> Vec<Line<'a>> {
        let Some(entry) = self.map.copy().document().entry(mark.id) else { return Vec::new() };
        let mut ids: Vec<_> = entry.merged_ids().collect();
        ids.sort_unstable();
        ids.dedup();
        ids.iter().filter_map(|id| self.lines.get(id).copied()).collect()
    }

    fn problem_of_refusal(&self, error: &Error) -> Problem {
        let words = match self.verdict.next_step() {
            Some(step) => next_step::help(step, &self.verdict.site).in_one_line(),
            None => next_step::refusal(error, self.lang),
        };
        Problem::new(self.top, Severity::Warning, error.code(), words)
    }

    /// The problem stands at the finding's first mark, if that has a line.
    fn problem_of_finding(&self, diagnostic: &lint::Diagnostic) -> Problem {
        let lint::Diagnostic { rule, severity, finding, .. } = diagnostic;
        let mut range = self.top;
        if let Some(mark) = finding.marks.first()
            && let Some(&line) = self.lines_of(mark).first()
        {
            range = self.range_of(mark, line);
        }

        let help = Help::of(self.verdict, diagnostic);
        let words = sentences([finding.whole_message(), help.in_one_line()]);
        let mut problem = Problem::new(range, *severity, rule.id(), words);
        if rule.subject() == Subject::Size {
            problem.diagnostic.related_information = Some(self.costliest_edits());
        }
        problem
    }

    /// The limit is crossed at the end of the table, which may be far from the line that grew.
    fn costliest_edits(&self) -> Vec<DiagnosticRelatedInformation> {
        const MOST_EDITS: usize = 3;

        let mut related = Vec::new();
        for (entry, growth) in self.map.costliest_edits().into_iter().take(MOST_EDITS) {
            if growth <= 0 {
                break;
            }
            let Some(&line) = self.lines.get(&entry.id) else { continue };
            related.push(DiagnosticRelatedInformation {
                location: Location::new(self.uri.clone(), position::whole(line)),
                message: edit_adds(self.lang, entry.id, self.lang.bytes(growth as usize)),
            });
        }
        related
    }

    fn problem_of_mark(&self, diagnostic: &lint::Diagnostic, mark: &Mark, line: Line) -> Problem {
        let lint::Diagnostic { rule, severity, finding, .. } = diagnostic;
        let help = finding.help_in_text.as_ref().unwrap_or(&finding.help);
        let words = sentences([&prose::at_mark(diagnostic, mark, self.lang), help]);
        let mut problem = Problem::new(self.range_of(mark, line), *severity, rule.id(), words);

        // A full map has hundreds of these, which would bury the rest in an editor's list.
        if *severity == Severity::Note && rule.suggests_savings() {
            problem.diagnostic.severity = Some(DiagnosticSeverity::Hint);
        }
        problem.fixes = mark.fixes.iter().map(|fix| self.fix_in_line(fix, mark.id, line)).collect();
        problem
    }

    /// The fix replaces only its part if that is found in the line, and else all of the text.
    fn fix_in_line(&self, fix: &lint::QuickFix, id: StringId, line: Line) -> ProblemFix {
        let edit = match self.typed_part(line, id, &fix.range) {
            Some(part) => TextEdit::new(part, notation::escape(&fix.text)),
            None => {
                let mut text = self.map.copy().document().text(id).to_owned();
                text.replace_range(fix.range.clone(), &fix.text);
                TextEdit::new(all_typed(line), text_file::spell(&text))
            }
        };
        ProblemFix { title: fix.title.clone(), edit, is_certain: fix.is_certain }
    }

    fn range_of(&self, mark: &Mark, line: Line) -> Range {
        self.typed_part(line, mark.id, &mark.range).unwrap_or_else(|| all_typed(line))
    }

    /// Finds where a part of a string was typed. It gives `None` if the part is empty or is all of
    /// the string, and if the string is not quite what was typed.
    fn typed_part(&self, line: Line, id: StringId, part: &Bytes<usize>) -> Option<Range> {
        let text = self.map.copy().document().text(id);
        let typed = line.typed();
        if part.is_empty()
            || part.len() == text.len()
            || !notation::unescape(typed).starts_with(text)
        {
            return None;
        }
        let offset = line.span_of(typed).start;
        let start = offset + notation::typed_at(typed, part.start);
        let end = offset + notation::typed_at(typed, part.end);
        Some(position::range(line, start..end))
    }
}

fn is_shown_at_each_mark(rule: Rule) -> bool {
    matches!(rule.subject(), Subject::Strings | Subject::Saving)
}

fn all_typed(line: Line) -> Range {
    position::range(line, line.span_of(line.typed()))
}

messages! {
    edit_adds(id, bytes):
        "the edit to string {id} adds {bytes}",
        "스트링 {id}번을 고쳐서 {bytes} 늘었습니다";
}
