//! Highlighting, and a swatch for each colour code. Neither needs the map.

use lsp_types::{
    Color, ColorInformation, ColorPresentation, Position, Range, SemanticToken, SemanticTokens,
};
use strlint::edits::Line;
use strlint::text::codes::{self, Colour};
use strlint::text::notation;

use super::position;

/// The protocol's names for each [`Token`], which every theme colours.
pub const TOKEN_TYPES: [&str; 4] = ["comment", "number", "keyword", "regexp"];

#[derive(Clone, Copy)]
enum Token {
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

fn tokens_of(line: Line) -> impl Iterator<Item = (Token, Range)> {
    let comment = line.comment().map(|_| (Token::Comment, position::whole(line)));
    let id = line.string().ok().map(|_| (Token::Id, position::range(line, line.id_place())));
    let escapes = position::escapes(line).map(|(character, range)| {
        let is_code = character.is_control() && !['\r', '\n', '\t'].contains(&character);
        (if is_code { Token::Code } else { Token::Escape }, range)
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
