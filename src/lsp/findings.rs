//! The rules' findings, at their places in an exported text.

use std::collections::HashMap;

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, Range, Uri};
use strlint::chk::StringId;
use strlint::edits::{Line, text_header};
use strlint::lint::{Advice, Detail, Diagnostic, Mark, Message, Report, Rule, Severity};
use strlint::report::prose::Help;
use strlint::report::{Paths, prose};
use strlint::text::notation;
use strlint::words::findings as say;

use super::judged::Judged;
use super::problem::Problem;
use super::{position, slips, words as lsp};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// Said once, of what `import` would write.
    Whole,
    EachString,
    /// No edit to the text changes it, so the map's own diagnostics say it.
    Map,
}

fn rules(wanted: Scope) -> impl Iterator<Item = Rule> {
    let scope = |rule| match rule {
        Rule::StrOverflow | Rule::NearLimit | Rule::Utf8Overflow | Rule::ForeignCodepage => {
            Scope::Whole
        }
        Rule::BrokenText
        | Rule::AmbiguousEncoding
        | Rule::DecomposedHangul
        | Rule::NotInCp949
        | Rule::MixedEncoding
        | Rule::SimilarStrings
        | Rule::UnusedStrings
        | Rule::DuplicateStrings
        | Rule::EditorOnlyStrings => Scope::EachString,
        Rule::IncompleteScenario
        | Rule::WrappedOffsets
        | Rule::DanglingString
        | Rule::StatTxtOverflow
        | Rule::StrxVersion
        | Rule::NeedlessStrx
        | Rule::EudPayload => Scope::Map,
    };
    Rule::ALL.iter().copied().filter(move |&rule| scope(rule) == wanted)
}

pub struct Findings<'a> {
    judged: &'a Judged,
    lines: HashMap<StringId, Line<'a>>,
    /// For what has no place of its own.
    top: Range,
    uri: &'a Uri,
    paths: Paths<'a>,
}

impl<'a> Findings<'a> {
    pub fn new(judged: &'a Judged, text: &'a str, uri: &'a Uri, paths: Paths<'a>) -> Self {
        let lines = judged.strings(text).map(|(line, entry)| (entry.id, line)).collect();
        let top = text_header::map(text).map(|(line, _)| position::whole(line)).unwrap_or_default();
        Self { judged, lines, top, uri, paths }
    }

    pub fn about_the_whole(&self) -> impl Iterator<Item = Problem> {
        let Judged { copy, lang, .. } = self.judged;
        let refusal = copy.document().origin.refusal.as_ref().map(|error| {
            Problem::new(self.top, Severity::Warning, error.code(), say::refusal(error, *lang))
        });
        let findings = rules(Scope::Whole).filter_map(|rule| Some(self.once(&copy.judge(rule)?)));
        refusal.into_iter().chain(findings)
    }

    /// Lazily, since only so many are shown.
    pub fn about_strings(&self) -> impl Iterator<Item = Problem> {
        let diagnostics =
            rules(Scope::EachString).filter_map(|rule| self.judged.edited.judge(rule));
        diagnostics.flat_map(move |diagnostic| {
            let marks = 0..diagnostic.finding.marks.len();
            marks.filter_map(move |index| {
                self.at_mark(&diagnostic, &diagnostic.finding.marks[index])
            })
        })
    }

    fn once(&self, Diagnostic { rule, severity, finding, .. }: &Diagnostic) -> Problem {
        let Judged { copy, lang, .. } = self.judged;
        let place = finding.marks.first().and_then(|mark| self.place(copy, mark));
        let opening = say::sentences([
            Some(match finding.message {
                Message::Overflow { over, .. } if place.is_some() => {
                    lsp::crossed(*lang, lang.bytes(over))
                }
                _ => say::message(finding, copy.document(), *lang),
            }),
            say::help(&finding.message, copy.document(), *lang),
        ]);
        // The text is out already, and a refusal is said at the top.
        let remedy = finding
            .remedy
            .iter()
            .filter(|it| !matches!(it, Advice::Export { .. } | Advice::Refused));
        let message = Help::of_remedy(opening, remedy, copy.document(), &self.paths, *lang);
        let range = place.map_or(self.top, |(_, range)| range);
        let mut problem = Problem::new(range, *severity, rule.id(), message.in_one_line());
        problem.diagnostic.related_information =
            finding.message.is_about_str_limit().then(|| self.costliest_edits().collect());
        problem
    }

    /// The limit is crossed at the end of the table, which may be far from the line that grew.
    fn costliest_edits(&self) -> impl Iterator<Item = DiagnosticRelatedInformation> {
        const MOST: usize = 3;
        let growths = self.judged.new_texts.keys().map(|&id| (self.judged.growth(id), id));
        let mut growths: Vec<_> = growths.filter(|&(growth, _)| growth > 0).collect();
        growths.sort_by_key(|&(growth, _)| -growth);
        growths.into_iter().take(MOST).filter_map(|(growth, id)| {
            let lang = self.judged.lang;
            let location = Location::new(self.uri.clone(), position::whole(*self.lines.get(&id)?));
            let message = lsp::edit_adds(lang, id, lang.bytes(growth as usize));
            Some(DiagnosticRelatedInformation { location, message })
        })
    }

    fn at_mark(&self, diagnostic: &Diagnostic, mark: &Mark) -> Option<Problem> {
        let (Judged { edited, lang, .. }, message) = (self.judged, &diagnostic.finding.message);
        let (line, range) = self.place(edited, mark)?;
        let words = say::sentences([
            Some(diagnostic.rule.summary(*lang).to_owned()),
            prose::note(edited, mark).map(|note| format!("{note}.")),
            lsp::help(message, mark.id, *lang)
                .or_else(|| say::help(message, edited.document(), *lang)),
        ]);
        let mut problem = Problem::new(range, diagnostic.severity, diagnostic.rule.id(), words);
        // A full map has hundreds of notes, which would bury the rest in an editor's list.
        if diagnostic.severity == Severity::Note
            && !matches!(message, Message::MixedEncoding { .. })
        {
            problem.diagnostic.severity = Some(DiagnosticSeverity::Hint);
        }
        Some(match mark.detail {
            Some(Detail::LooseJamo) => slips::with_composing(problem, line, *lang),
            _ => problem,
        })
    }

    /// All of the line's text where the mark is empty, or the string is not quite what was typed.
    fn place(&self, report: &Report, mark: &Mark) -> Option<(Line<'a>, Range)> {
        let line = *self.lines.get(&mark.id)?;
        let (text, (_, typed)) = (report.document().entry(mark.id)?.as_str(), line.string().ok()?);
        let all = line.place_of(typed);
        let is_part = !mark.range.is_empty() && mark.range.len() < text.len();
        let part = (is_part && notation::unescape(typed).starts_with(text)).then(|| {
            let [start, end] =
                [mark.range.start, mark.range.end].map(|at| notation::typed_at(typed, at));
            all.start + start..all.start + end
        });
        Some((line, position::range(line, part.unwrap_or(all))))
    }
}
