//! What an editor can ask about an exported text: costs, hovers, the outline, completion and colours.

use lsp_types::{
    Color, ColorInformation, ColorPresentation, CompletionItem, CompletionItemKind, CompletionList,
    DocumentSymbol, Hover, InlayHint, MarkupContent, MarkupKind, Position, Range, SemanticToken,
    SemanticTokens, SymbolKind, TextEdit,
};
use strlint::budget::Category;
use strlint::chk::StringId;
use strlint::document::{Entry, whereabouts};
use strlint::edits::text_file::Line;
use strlint::lang::{Lang, Num};
use strlint::text::codes::Colour;
use strlint::text::{Encoding, Unconverted, codes, notation};

use super::position;
use super::review::Overlay;

/// Puts each line's cost at its end.
pub fn hints(overlay: &Overlay, text: &str, range: Range) -> Vec<InlayHint> {
    let wanted = range.start.line as usize..=range.end.line as usize;
    let strings = overlay.strings(text).filter(|(line, _)| wanted.contains(&(line.number - 1)));
    let hints = strings.map(|(line, entry)| InlayHint {
        position: position::at(line, line.whole.len()),
        label: cost(overlay, entry.id).into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    });
    hints.collect()
}

/// "45 bytes (+12)", or why it costs nothing.
fn cost(overlay: &Overlay, id: StringId) -> String {
    let (cost, edited, lang) =
        (overlay.map.cost(id), overlay.map.edited.document(), overlay.map.original.settings.lang);
    let remark = match (edited.entry(id), overlay.map.growth(id)) {
        (Some(entry), _) if cost == 0 && edited.is_unused(entry) => unused(lang).to_owned(),
        (Some(_), _) if cost == 0 => shared(lang).to_owned(),
        (_, 0) => return lang.bytes(cost),
        (_, growth) => format!("{:+}", Num(growth)),
    };
    format!("{} ({remark})", lang.bytes(cost))
}

const MOST_USES: usize = 10;

/// Gives a string's sizes and uses, for the line under the pointer.
pub fn hover(overlay: &Overlay, text: &str, cursor: Position) -> Option<Hover> {
    let (line, _) = position::find(text, cursor)?;
    let (id, document, lang) = (
        overlay.string_on(line)?.id,
        overlay.map.edited.document(),
        overlay.map.original.settings.lang,
    );
    let code = position::escapes(line).find(|(_, at)| (at.start..at.end).contains(&cursor));
    let code = code.and_then(|(code, _)| {
        Some(format!("{} {}", notation::escape(&code.to_string()), code_name(code, lang)?))
    });
    let uses = document.uses_of(id);
    let places =
        uses.iter().take(MOST_USES).map(|usage| whereabouts::of_use(document, usage, lang));
    let rest = match uses.len() {
        0 => Some(whereabouts::uses_of_string(document, id, lang)),
        count => (count > MOST_USES).then(|| more_uses(lang, count - MOST_USES)),
    };
    let lines: Vec<_> = (code.into_iter())
        .chain([string_costs(lang, id, cost(overlay, id))])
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
        Err(missing) => Unconverted::NotInCp949(missing).words(lang),
    });
    both_sizes(lang, utf8, cp949)
}

/// Gives the outline: each trigger, and each kind of name.
pub fn symbols(overlay: &Overlay, text: &str) -> Vec<DocumentSymbol> {
    let (document, lang) = (overlay.map.edited.document(), overlay.map.original.settings.lang);
    let group = |entry: &Entry| entry.uses.first().map(|usage| usage.trigger().ok_or(usage.kind));
    let strings: Vec<_> = overlay.strings(text).collect();
    let symbols = strings.chunk_by(|(_, a), (_, b)| group(a) == group(b)).map(|strings| {
        let ((first, entry), (last, _)) = (strings[0], strings[strings.len() - 1]);
        let (name, kind) = match group(entry) {
            Some(Ok(trigger)) => {
                (whereabouts::of_trigger(document, trigger, lang), SymbolKind::Event)
            }
            Some(Err(kind)) => (Category::Use(kind).name(lang).to_owned(), SymbolKind::Namespace),
            None => (whereabouts::uses_of_string(document, entry.id, lang), SymbolKind::Namespace),
        };
        #[expect(deprecated, reason = "the type has no constructor that leaves the old field out")]
        DocumentSymbol {
            name,
            kind,
            detail: Some(
                lang.bytes(strings.iter().map(|(_, entry)| overlay.map.cost(entry.id)).sum()),
            ),
            range: Range::new(position::at(first, 0), position::whole(last).end),
            selection_range: position::range(first, first.id_span()),
            tags: None,
            deprecated: None,
            children: None,
        }
    });
    symbols.collect()
}

/// Offers the codes by name, after a `<`.
pub fn completions(text: &str, cursor: Position, lang: Lang) -> Option<CompletionList> {
    let (line, end) = position::find(text, cursor)?;
    let (_, typed) = line.string().ok()?;
    let (first, before) =
        (line.span_of(typed).start, line.whole.get(line.span_of(typed).start..end)?);
    let opening = notation::pieces(before).filter(|(it, at)| *it == '<' && at.len() == 1).last()?;
    let begun = &before[opening.1.start..];
    let wanted = begun[1..].to_lowercase();
    // An editor may have closed the bracket already.
    let end = end + usize::from(line.whole[end..].starts_with('>'));
    let range = position::range(line, first + opening.1.start..end);

    let item = |code: char| {
        let (spelt, name) = (notation::escape(&code.to_string()), code_name(code, lang)?);
        let mut names = Lang::ALL.into_iter().filter_map(|lang| code_name(code, lang));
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

/// The protocol's names for each [`Highlight`], which every theme colours.
pub const TOKEN_TYPES: [&str; 4] = ["comment", "number", "keyword", "regexp"];

#[derive(Clone, Copy)]
enum Highlight {
    Comment,
    Id,
    Code,
    Escape,
}

pub fn tokens(text: &str) -> SemanticTokens {
    let mut last = Position::default();
    let data = Line::all(text).flat_map(tokens_of).map(|(token, Range { start, end })| {
        let last = std::mem::replace(&mut last, start);
        SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - if start.line == last.line { last.character } else { 0 },
            length: end.character - start.character,
            token_type: token as u32,
            token_modifiers_bitset: 0,
        }
    });
    SemanticTokens { result_id: None, data: data.collect() }
}

fn tokens_of(line: Line) -> impl Iterator<Item = (Highlight, Range)> {
    let comment = line.comment().map(|_| (Highlight::Comment, position::whole(line)));
    let id = line.string().ok().map(|_| (Highlight::Id, position::range(line, line.id_span())));
    let escapes = position::escapes(line).map(|(character, range)| {
        let is_code = character.is_control() && !['\r', '\n', '\t'].contains(&character);
        (if is_code { Highlight::Code } else { Highlight::Escape }, range)
    });
    comment.into_iter().chain(id).chain(escapes)
}

pub fn swatches(text: &str) -> Vec<ColorInformation> {
    let escapes = Line::all(text).flat_map(position::escapes);
    let swatch = |(code, range)| {
        let [red, green, blue] = channels(codes::colour(code)?);
        Some(ColorInformation { range, color: Color { red, green, blue, alpha: 1.0 } })
    };
    escapes.filter_map(swatch).collect()
}

/// The game's colour that is nearest to one from an editor's picker.
pub fn nearest(picked: Color) -> Option<ColorPresentation> {
    let distance = |colour| {
        let pairs = channels(colour).into_iter().zip([picked.red, picked.green, picked.blue]);
        pairs.map(|(ours, theirs)| (ours - theirs).powi(2)).sum::<f32>()
    };
    let distances = ('\x01'..' ').filter_map(|code| Some((code, distance(codes::colour(code)?))));
    let (code, _) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let label = notation::escape(&code.to_string());
    Some(ColorPresentation { label, ..ColorPresentation::default() })
}

fn channels(colour: Colour) -> [f32; 3] {
    let [_, rgb @ ..] = colour.0.to_be_bytes();
    rgb.map(|channel| f32::from(channel) / 255.0)
}

/// Names the codes that a writer picks from.
fn code_name(code: char, lang: Lang) -> Option<&'static str> {
    let (english, korean) = match code {
        '\x01' => ("previous colour", "이전 색"),
        '\x02' => ("default colour", "기본 색"),
        '\x03' => ("yellow", "노란색"),
        '\x04' => ("white", "흰색"),
        '\x05' => ("grey, to the end of the line", "회색 (줄 끝까지)"),
        '\x06' => ("red", "빨간색"),
        '\x07' => ("green", "초록색"),
        '\x08' => ("bright red", "밝은 빨간색"),
        '\x0B' | '\x14' => ("hide the rest of the line", "줄 끝까지 숨기기"),
        '\x0E' => ("blue", "파란색"),
        '\x0F' => ("teal", "청록색"),
        '\x10' => ("purple", "보라색"),
        '\x11' => ("orange", "주황색"),
        '\x12' => ("align right", "오른쪽 정렬"),
        '\x13' => ("centre", "가운데 정렬"),
        '\x15' => ("brown", "갈색"),
        '\x16' => ("light grey", "밝은 회색"),
        '\x17' => ("bright yellow", "밝은 노란색"),
        '\x18' => ("dark green", "진한 초록색"),
        '\x19' => ("pale yellow", "연한 노란색"),
        '\x1B' => ("tan", "살구색"),
        '\x1C' => ("azure", "연한 파란색"),
        '\x1D' => ("grey green", "회녹색"),
        '\x1E' => ("grey blue", "회청색"),
        '\x1F' => ("cyan", "하늘색"),
        _ => return None,
    };
    Some(lang.pick(english, korean))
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
