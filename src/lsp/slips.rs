//! What is wrong with a line as it was typed, and how to mend it.

use strlint::chk::StringId;
use strlint::document::Entry;
use strlint::edits::{EditFault, FileErrorCode, Line, text_file};
use strlint::lang::Lang;
use strlint::lint::{Rule, Severity};
use strlint::text::notation::NearMiss;
use strlint::text::{Encoding, Unconverted, compose_hangul, first_loose_syllable, notation};
use strlint::words::{app, terms};

use super::judged::Judged;
use super::problem::Problem;
use super::{position, words as say};

/// The lines that `import` would refuse.
pub fn faults<'a>(judged: &'a Judged, text: &'a str) -> impl Iterator<Item = Problem> {
    Line::all(text).filter_map(|line| Some(fault(judged, line, judged.faults.get(&line.number)?)))
}

fn fault(judged: &Judged, line: Line, fault: &EditFault) -> Problem {
    let lang = judged.lang;
    let typed = line.string().map_or(line.content(), |(_, typed)| typed);
    let within = |part: std::ops::Range<usize>| {
        let start = line.place_of(typed).start;
        start + part.start..start + part.end
    };
    let place = match fault {
        EditFault::UnknownId(_) | EditFault::Twice(_) => Some(line.id_place()),
        EditFault::SecondTab => typed.find('\t').map(|at| within(at..at + 1)),
        EditFault::Nul => notation::pieces(typed).find(|it| it.0 == '\0').map(|it| within(it.1)),
        _ => None,
    };
    let range = position::range(line, place.unwrap_or(line.place_of(typed)));
    let words = fault.words(lang);
    let problem = Problem::new(range, Severity::Error, FileErrorCode::BadEdits.into(), words);

    let id = line.whole[line.id_place()].parse().map(StringId);
    match (fault, id.ok().and_then(|id| judged.original.document().entry(id))) {
        (EditFault::Nul, _) => problem.with_fix(say::remove_nul(lang), range, ""),
        (EditFault::FileName, Some(entry)) => {
            problem.with_fix(say::restore_name(lang), range, text_file::spell(entry.as_str()))
        }
        (EditFault::NoId, Some(entry)) if let Some(spaces) = tab_as_spaces(line, entry) => {
            problem.with_fix(say::restore_tab(lang), position::range(line, spaces), "\t")
        }
        _ => problem,
    }
}

/// Where an editor has made spaces of the tab. Those that the string starts with stay.
fn tab_as_spaces(line: Line, entry: &Entry) -> Option<std::ops::Range<usize>> {
    let spaces = |text: &str| text.bytes().take_while(|&byte| byte == b' ').count();
    let start = line.id_place().end;
    let count = spaces(&line.whole[start..]);
    (count > 0).then(|| start..start + count.saturating_sub(spaces(entry.as_str())).max(1))
}

/// What `import` would accept, but the writer hardly meant.
pub fn in_edits<'a>(judged: &'a Judged, text: &'a str) -> impl Iterator<Item = Problem> {
    let edited = judged.strings(text).filter(|(_, entry)| judged.new_texts.contains_key(&entry.id));
    edited.flat_map(|(line, entry)| {
        let typed = line.string().map_or("", |(_, typed)| typed);
        near_misses(line, typed, entry, judged.lang)
            .chain(loose_jamo(line, typed, judged.lang))
            .chain(stays_utf8(judged, line, typed, entry))
    })
}

fn near_misses(line: Line, typed: &str, old: &Entry, lang: Lang) -> impl Iterator<Item = Problem> {
    const MOST: usize = 10;
    let start = line.place_of(typed).start;
    // What the string held before was meant.
    let misses = notation::near_misses(typed).take(MOST);
    misses.filter(|(_, at)| !old.as_str().contains(&typed[at.clone()])).map(move |(miss, at)| {
        let (piece, range) =
            (&typed[at.clone()], position::range(line, start + at.start..start + at.end));
        let words = say::near_miss(miss, piece, lang);
        let problem = Problem::new(range, Severity::Warning, "bad-escape", words);
        match miss {
            NearMiss::Script(meant) => {
                let code = notation::escape(&meant.to_string());
                problem.with_fix(say::write_as(lang, &code), range, code)
            }
            NearMiss::Backslash | NearMiss::Code => problem,
        }
    })
}

fn loose_jamo(line: Line, typed: &str, lang: Lang) -> Option<Problem> {
    let (start, at) = (line.place_of(typed).start, first_loose_syllable(typed)?);
    let range = position::range(line, start + at.start..start + at.end);
    let (code, words) = (Rule::DecomposedHangul.id(), say::typed_jamo(lang).to_owned());
    Some(with_composing(Problem::new(range, Severity::Note, code, words), line, lang))
}

pub fn with_composing(problem: Problem, line: Line, lang: Lang) -> Problem {
    problem.with_fix(say::compose(lang), position::whole(line), compose_hangul(line.whole))
}

/// Where CP949 is judged, `not-in-cp949` says it.
fn stays_utf8(judged: &Judged, line: Line, typed: &str, entry: &Entry) -> Option<Problem> {
    let (lang, is_said) = (judged.lang, judged.edited.budget.encoding == Encoding::Cp949);
    let why = *judged.unconverted.get(&entry.id)?;
    let (place, is_said) = match why {
        Unconverted::NotInCp949(missing) => {
            let start = line.place_of(typed).start;
            (typed.find(missing).map(|at| start + at..start + at + missing.len_utf8()), is_said)
        }
        _ => (None, false),
    };
    let range = position::range(line, place.unwrap_or(line.place_of(typed)));
    let words = app::stays_utf8(lang, terms::unconverted(why, lang));
    (!is_said).then(|| Problem::new(range, Severity::Warning, "stays-utf8", words))
}
