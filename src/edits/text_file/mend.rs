//! For an editor, a fault is located within its line, and is given a quick fix if one is certain.

use std::ops::Range;

use super::{Line, spell};
use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::edits::EditFault;
use crate::lang::Words;
use crate::text::notation;

/// A change to a line that surely mends its fault.
pub struct Mend {
    pub title: Words,
    pub span: Range<usize>,
    pub text: String,
}

/// Finds where in its line a fault lies, and how to mend it.
pub fn locate(fault: &EditFault, line: Line, document: &Document) -> (Range<usize>, Option<Mend>) {
    (fault_span(fault, line), mend(fault, line, document))
}

fn fault_span(fault: &EditFault, line: Line) -> Range<usize> {
    let typed = line.typed();
    let within_typed = match fault {
        EditFault::UnknownId(_) | EditFault::Twice(_) => return line.id_span(),
        EditFault::SecondTab => typed.find('\t').map(|at| at..at + 1),
        EditFault::Nul => first_nul(typed),
        _ => None,
    };
    let all = line.span_of(typed);
    match within_typed {
        Some(part) => all.start + part.start..all.start + part.end,
        None => all,
    }
}

fn first_nul(typed: &str) -> Option<Range<usize>> {
    let (_, span) = notation::pieces(typed).find(|&(character, _)| character == '\0')?;
    Some(span)
}

fn mend(fault: &EditFault, line: Line, document: &Document) -> Option<Mend> {
    match fault {
        EditFault::Nul => Some(Mend {
            title: ["Remove the <00>", "<00> 지우기"],
            span: fault_span(fault, line),
            text: String::new(),
        }),
        EditFault::FileName => Some(Mend {
            title: ["Put the file name back", "파일 이름 되돌리기"],
            span: line.span_of(line.typed()),
            text: spell(entry_of(line, document)?.as_str()),
        }),
        EditFault::NoId => Some(Mend {
            title: ["Put the tab back", "공백을 탭으로 되돌리기"],
            span: tab_as_spaces(line, entry_of(line, document)?)?,
            text: "\t".to_owned(),
        }),
        _ => None,
    }
}

/// Finds the string whose id the line starts with, even if no tab follows that.
fn entry_of<'a>(line: Line, document: &'a Document) -> Option<&'a Entry> {
    let id = line.whole[line.id_span()].parse().ok()?;
    document.entry(StringId(id))
}

/// Finds where an editor has made spaces of the tab. Those that the string starts with stay.
fn tab_as_spaces(line: Line, entry: &Entry) -> Option<Range<usize>> {
    let start = line.id_span().end;
    let spaces = leading_spaces(&line.whole[start..]);
    if spaces == 0 {
        return None;
    }
    let from_tab = spaces.saturating_sub(leading_spaces(entry.as_str())).max(1);
    Some(start..start + from_tab)
}

fn leading_spaces(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte == b' ').count()
}
