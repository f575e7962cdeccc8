//! Helps with the game's colour and layout codes, by completion, swatches and the colour picker.

use lsp_types::{
    Color, ColorInformation, ColorPresentation, CompletionItem, CompletionItemKind, CompletionList,
    Position, Range, TextEdit,
};
use strlint::edits::text_file::Line;
use strlint::lang::Lang;
use strlint::text::{codes, notation};

use super::position;

const ALL_CODES: std::ops::Range<char> = '\x01'..' ';

/// Offers the codes by name, after a `<`.
pub fn completions(text: &str, cursor: Position, lang: Lang) -> Option<CompletionList> {
    let begun = BegunCode::before(text, cursor)?;
    let mut items = Vec::new();
    for code in ALL_CODES {
        if begun.may_mean(code)
            && let Some(label) = label(code, lang)
        {
            items.push(begun.completion(code, label));
        }
    }
    Some(CompletionList { is_incomplete: true, items, ..CompletionList::default() })
}

/// A code that is being typed.
struct BegunCode<'a> {
    /// The text from the `<` to the cursor.
    typed: &'a str,
    /// The same without the `<`, in lower case.
    query: String,
    /// A completion replaces this range.
    range: Range,
}

impl<'a> BegunCode<'a> {
    fn before(text: &'a str, cursor: Position) -> Option<Self> {
        let (line, cursor_byte) = position::find(text, cursor)?;
        let (_, string) = line.string().ok()?;
        let string_start = line.span_of(string).start;
        let start = string_start + last_open_bracket(line.whole.get(string_start..cursor_byte)?)?;

        // An editor may have closed the bracket already.
        let is_closed = line.whole[cursor_byte..].starts_with('>');
        let end = if is_closed { cursor_byte + 1 } else { cursor_byte };
        let typed = &line.whole[start..cursor_byte];
        Some(Self {
            typed,
            query: typed[1..].to_lowercase(),
            range: position::range(line, start..end),
        })
    }

    /// A code is found by its number, and by its name in any language.
    fn may_mean(&self, code: char) -> bool {
        let after_bracket = spell(code)[1..].to_lowercase();
        if after_bracket.starts_with(&self.query) && !self.query.ends_with('>') {
            return true;
        }
        let mut names = Lang::ALL.into_iter().filter_map(|lang| code_name(code, lang));
        names.any(|name| name.contains(&self.query))
    }

    fn completion(&self, code: char, label: String) -> CompletionItem {
        let mut item = CompletionItem {
            label,
            kind: Some(CompletionItemKind::Keyword),
            // The list is filtered here, since an editor would match only one language.
            filter_text: Some(self.typed.to_owned()),
            text_edit: Some(TextEdit::new(self.range, spell(code)).into()),
            ..CompletionItem::default()
        };
        if let Some(colour) = codes::colour(code) {
            // An editor draws a swatch for a colour whose documentation is its value.
            item.kind = Some(CompletionItemKind::Color);
            item.documentation = Some(format!("#{:06X}", colour.0).into());
        }
        item
    }
}

/// Finds the last `<` that is not part of an escape.
fn last_open_bracket(typed: &str) -> Option<usize> {
    let mut last = None;
    for (character, bytes) in notation::pieces(typed) {
        if character == '<' && bytes.len() == 1 {
            last = Some(bytes.start);
        }
    }
    last
}

pub fn swatches(text: &str) -> Vec<ColorInformation> {
    let mut swatches = Vec::new();
    for escape in Line::all(text).flat_map(position::escapes) {
        if let Some(color) = color_of(escape.character) {
            swatches.push(ColorInformation { range: escape.range, color });
        }
    }
    swatches
}

/// Gives the game's colour that is nearest to one from an editor's picker.
pub fn nearest(picked: Color) -> Option<ColorPresentation> {
    let mut distances = Vec::new();
    for code in ALL_CODES {
        if let Some(color) = color_of(code) {
            distances.push((code, squared_distance(&color, &picked)));
        }
    }
    let (code, _) = distances.into_iter().min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(ColorPresentation { label: spell(code), ..ColorPresentation::default() })
}

fn squared_distance(a: &Color, b: &Color) -> f32 {
    (a.red - b.red).powi(2) + (a.green - b.green).powi(2) + (a.blue - b.blue).powi(2)
}

/// The protocol's channels go from 0 to 1.
fn color_of(code: char) -> Option<Color> {
    let [_, red, green, blue] = codes::colour(code)?.0.to_be_bytes();
    let share = |channel| f32::from(channel) / f32::from(u8::MAX);
    Some(Color { red: share(red), green: share(green), blue: share(blue), alpha: 1.0 })
}

fn spell(code: char) -> String {
    notation::escape(&code.to_string())
}

/// Gives a code with its name, such as `<04> white`.
pub fn label(code: char, lang: Lang) -> Option<String> {
    let name = code_name(code, lang)?;
    Some(format!("{} {name}", spell(code)))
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
