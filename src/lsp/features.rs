//! Answers the questions about an exported text that need its map: costs, hovers and the outline.

use lsp_types::{
    DocumentSymbol, Hover, InlayHint, MarkupContent, MarkupKind, Position, Range, SymbolKind,
};
use strlint::budget::Category;
use strlint::chk::{StringId, TriggerId, UseKind};
use strlint::document::{Document, Entry, whereabouts};
use strlint::edits::text_file::Line;
use strlint::lang::{Lang, Num};
use strlint::text::{Encoding, Unconverted};

use super::overlay::{LineOfString, Overlay};
use super::{codes, position};

/// Puts each line's cost at its end.
pub fn hints(overlay: &Overlay, text: &str, range: Range) -> Vec<InlayHint> {
    let wanted_lines = range.start.line..=range.end.line;
    let mut hints = Vec::new();
    for LineOfString { line, entry } in overlay.strings(text) {
        if !wanted_lines.contains(&position::index_of(line)) {
            continue;
        }
        hints.push(InlayHint {
            position: position::at(line, line.whole.len()),
            label: cost(overlay, entry.id).into(),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        });
    }
    hints
}

/// Gives a cost such as "45 bytes (+12)", or says why the string costs nothing.
fn cost(overlay: &Overlay, id: StringId) -> String {
    let lang = overlay.lang();
    let edited = overlay.map.edited.document();
    let cost = overlay.map.cost(id);
    let bytes = lang.bytes(cost);
    if cost == 0
        && let Some(entry) = edited.entry(id)
    {
        let reason = if edited.is_unused(entry) { unused(lang) } else { shared(lang) };
        return format!("{bytes} ({reason})");
    }
    match overlay.map.growth(id) {
        0 => bytes,
        growth => format!("{bytes} ({:+})", Num(growth)),
    }
}

/// Gives a string's sizes and uses, for the line under the pointer.
pub fn hover(overlay: &Overlay, text: &str, cursor: Position) -> Option<Hover> {
    let (line, _) = position::find(text, cursor)?;
    let id = overlay.string_on(line)?.id;
    let document = overlay.map.edited.document();
    let lang = overlay.lang();

    let mut lines = Vec::new();
    if let Some(code) = code_under(line, cursor)
        && let Some(label) = codes::label(code, lang)
    {
        lines.push(label);
    }
    lines.push(string_costs(lang, id, cost(overlay, id)));
    if let Some(entry) = document.entry(id) {
        let utf8 = size_in(Encoding::Utf8, entry, lang);
        let cp949 = size_in(Encoding::Cp949, entry, lang);
        lines.push(both_sizes(lang, utf8, cp949));
    }
    for place in places_of_uses(document, id, lang) {
        lines.push(format!("· {place}"));
    }

    // The hover is not Markdown, so that a trigger's title stays text.
    let contents = MarkupContent { kind: MarkupKind::PlainText, value: lines.join("\n") };
    Some(Hover { contents: contents.into(), range: Some(position::whole(line)) })
}

fn code_under(line: Line, cursor: Position) -> Option<char> {
    let mut escapes = position::escapes(line).into_iter();
    let escape = escapes.find(|it| (it.range.start..it.range.end).contains(&cursor))?;
    Some(escape.character)
}

fn size_in(encoding: Encoding, entry: &Entry, lang: Lang) -> String {
    match entry.len_in(encoding) {
        Ok(len) => format!("{} {}", encoding.id().to_uppercase(), lang.bytes(len)),
        Err(missing) => Unconverted::NotInCp949(missing).words(lang),
    }
}

fn places_of_uses(document: &Document, id: StringId, lang: Lang) -> Vec<String> {
    const MOST_USES: usize = 10;

    let uses = document.uses_of(id);
    if uses.is_empty() {
        return vec![whereabouts::uses_of_string(document, id, lang)];
    }
    let mut places = Vec::new();
    for usage in uses.iter().take(MOST_USES) {
        places.push(whereabouts::of_use(document, usage, lang));
    }
    if uses.len() > MOST_USES {
        places.push(more_uses(lang, uses.len() - MOST_USES));
    }
    places
}

/// A string stands in the outline under its first use.
#[derive(PartialEq)]
enum OutlineGroup {
    Trigger(TriggerId),
    Kind(UseKind),
    NoUse,
}

impl OutlineGroup {
    fn of(entry: &Entry) -> Self {
        let Some(usage) = entry.uses.first() else { return Self::NoUse };
        match usage.trigger() {
            Some(trigger) => Self::Trigger(trigger),
            None => Self::Kind(usage.kind),
        }
    }
}

/// Gives the outline: each trigger, and each kind of name.
pub fn symbols(overlay: &Overlay, text: &str) -> Vec<DocumentSymbol> {
    let strings: Vec<_> = overlay.strings(text).collect();
    let groups = strings.chunk_by(|a, b| OutlineGroup::of(a.entry) == OutlineGroup::of(b.entry));
    groups.filter_map(|group| symbol(overlay, group)).collect()
}

fn symbol(overlay: &Overlay, strings: &[LineOfString]) -> Option<DocumentSymbol> {
    let first = strings.first()?;
    let last = strings.last()?;
    let document = overlay.map.edited.document();
    let lang = overlay.lang();

    let group = OutlineGroup::of(first.entry);
    let name = match group {
        OutlineGroup::Trigger(trigger) => whereabouts::of_trigger(document, trigger, lang),
        OutlineGroup::Kind(kind) => Category::Use(kind).name(lang).to_owned(),
        OutlineGroup::NoUse => whereabouts::uses_of_string(document, first.entry.id, lang),
    };
    let kind = match group {
        OutlineGroup::Trigger(_) => SymbolKind::Event,
        OutlineGroup::Kind(_) | OutlineGroup::NoUse => SymbolKind::Namespace,
    };
    let cost = strings.iter().map(|string| overlay.map.cost(string.entry.id)).sum();

    #[expect(deprecated, reason = "the type has no constructor that leaves the old field out")]
    Some(DocumentSymbol {
        name,
        kind,
        detail: Some(lang.bytes(cost)),
        range: Range::new(position::at(first.line, 0), position::whole(last.line).end),
        selection_range: position::range(first.line, first.line.id_span()),
        tags: None,
        deprecated: None,
        children: None,
    })
}

messages! {
    unused: "unused", "쓰이지 않음";
    shared: "stored once with another", "다른 스트링과 함께 저장";
    string_costs(id, cost):
        "String {id} costs {cost}, with its end mark",
        "스트링 {id}번: {cost}, 끝 표시 포함";
    both_sizes(utf8, cp949): "Its text: {utf8}, {cp949}", "텍스트 크기: {utf8}, {cp949}";
    more_uses(count): "and {count} more", "외 {count}곳";
}
