//! A string's sizes and uses, for the line under the pointer.

use lsp_types::{Hover, MarkupContent, MarkupKind, Position};
use strlint::document::{Entry, place};
use strlint::lang::Lang;
use strlint::text::{Encoding, Unconverted, notation};
use strlint::words::terms;

use super::judged::Judged;
use super::{hints, position, words as say};

const MOST_USES: usize = 10;

pub fn at(judged: &Judged, text: &str, cursor: Position) -> Option<Hover> {
    let (line, _) = position::find(text, cursor)?;
    let (id, document, lang) = (judged.string_on(line)?.id, judged.edited.document(), judged.lang);
    let code = position::escapes(line).find(|(_, at)| (at.start..at.end).contains(&cursor));
    let code = code.and_then(|(code, _)| {
        Some(format!("{} {}", notation::escape(&code.to_string()), say::code_name(code, lang)?))
    });
    let uses = document.uses_of(id);
    let places = uses.iter().take(MOST_USES).map(|usage| place::of_use(document, usage, lang));
    let rest = match uses.len() {
        0 => Some(place::uses_of_string(document, id, lang)),
        count => (count > MOST_USES).then(|| say::more_uses(lang, count - MOST_USES)),
    };
    let lines: Vec<_> = (code.into_iter())
        .chain([say::string_costs(lang, id, hints::cost(judged, id))])
        .chain(document.entry(id).map(|entry| sizes(entry, lang)))
        .chain(places.chain(rest).map(|place| format!("· {place}")))
        .collect();
    // Not Markdown, so that a trigger's title stays text.
    let contents = MarkupContent { kind: MarkupKind::PlainText, value: lines.join("\n") };
    Some(Hover { contents: contents.into(), range: Some(position::whole(line)) })
}

fn sizes(entry: &Entry, lang: Lang) -> String {
    let [utf8, cp949] = [Encoding::Utf8, Encoding::Cp949].map(|it| match entry.len_in(it) {
        Ok(len) => format!("{} {}", it.id().to_uppercase(), lang.bytes(len)),
        Err(missing) => terms::unconverted(Unconverted::NotInCp949(missing), lang),
    });
    say::sizes(lang, utf8, cp949)
}
