//! The outline: each trigger, and each kind of name.

use lsp_types::{DocumentSymbol, Range, SymbolKind};
use strlint::budget::Category;
use strlint::document::{Entry, place};
use strlint::words::terms;

use super::judged::Judged;
use super::position;

pub fn all(judged: &Judged, text: &str) -> Vec<DocumentSymbol> {
    let (document, lang) = (judged.edited.document(), judged.lang);
    let group = |entry: &Entry| entry.uses.first().map(|usage| usage.trigger().ok_or(usage.kind));
    let strings: Vec<_> = judged.strings(text).collect();
    let symbols = strings.chunk_by(|(_, a), (_, b)| group(a) == group(b)).map(|strings| {
        let ((first, entry), (last, _)) = (strings[0], strings[strings.len() - 1]);
        let (name, kind) = match group(entry) {
            Some(Ok(trigger)) => (place::of_trigger(document, trigger, lang), SymbolKind::Event),
            Some(Err(kind)) => {
                (terms::category(Category::Use(kind), lang).to_owned(), SymbolKind::Namespace)
            }
            None => (place::uses_of_string(document, entry.id, lang), SymbolKind::Namespace),
        };
        #[expect(deprecated, reason = "the type has no constructor that leaves the old field out")]
        DocumentSymbol {
            name,
            kind,
            detail: Some(lang.bytes(strings.iter().map(|(_, entry)| judged.cost(entry.id)).sum())),
            range: Range::new(position::at(first, 0), position::whole(last).end),
            selection_range: position::range(first, first.id_place()),
            tags: None,
            deprecated: None,
            children: None,
        }
    });
    symbols.collect()
}
