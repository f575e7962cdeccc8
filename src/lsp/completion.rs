//! The codes by name, after a `<`.

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, Position, TextEdit};
use strlint::lang::Lang;
use strlint::text::{codes, notation};

use super::{position, words as say};

pub fn at(text: &str, cursor: Position, lang: Lang) -> Option<CompletionList> {
    let (line, end) = position::find(text, cursor)?;
    let (_, typed) = line.string().ok()?;
    let (first, before) =
        (line.place_of(typed).start, line.whole.get(line.place_of(typed).start..end)?);
    let opening = notation::pieces(before).filter(|(it, at)| *it == '<' && at.len() == 1).last()?;
    let begun = &before[opening.1.start..];
    let wanted = begun[1..].to_lowercase();
    // An editor may have closed the bracket already.
    let end = end + usize::from(line.whole[end..].starts_with('>'));
    let range = position::range(line, first + opening.1.start..end);

    let item = |code: char| {
        let (spelt, name) = (notation::escape(&code.to_string()), say::code_name(code, lang)?);
        let mut names = Lang::ALL.into_iter().filter_map(|lang| say::code_name(code, lang));
        let is_wanted = spelt[1..].to_lowercase().starts_with(&wanted) && !wanted.ends_with('>')
            || names.any(|name| name.contains(&wanted));
        // An editor draws a swatch for a colour whose documentation is its value.
        let colour = codes::colour(code).map(|colour| format!("#{:06X}", colour.0));
        is_wanted.then(|| CompletionItem {
            label: format!("{spelt} {name}"),
            kind: Some(if colour.is_some() {
                CompletionItemKind::Color
            } else {
                CompletionItemKind::Keyword
            }),
            documentation: colour.map(Into::into),
            // The list is filtered here, since an editor would match only one language.
            filter_text: Some(begun.to_owned()),
            text_edit: Some(TextEdit::new(range, spelt).into()),
            ..CompletionItem::default()
        })
    };
    let items = ('\x01'..' ').filter_map(item).collect();
    Some(CompletionList { is_incomplete: true, items, ..CompletionList::default() })
}
