//! Highlights an exported text, by the protocol's semantic tokens.

use lsp_types::{Position, Range, SemanticToken, SemanticTokens};
use strlint::edits::text_file::Line;

use super::position;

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
    let mut list = TokenList::default();
    for line in Line::all(text) {
        if line.comment().is_some() {
            list.push(Highlight::Comment, position::whole(line));
        }
        if line.string().is_ok() {
            list.push(Highlight::Id, position::range(line, line.id_span()));
        }
        for escape in position::escapes(line) {
            let highlight =
                if is_code(escape.character) { Highlight::Code } else { Highlight::Escape };
            list.push(highlight, escape.range);
        }
    }
    SemanticTokens { result_id: None, data: list.tokens }
}

fn is_code(character: char) -> bool {
    character.is_control() && !['\r', '\n', '\t'].contains(&character)
}

/// The protocol counts each token's place from the start of the one before it.
#[derive(Default)]
struct TokenList {
    tokens: Vec<SemanticToken>,
    last_start: Position,
}

impl TokenList {
    fn push(&mut self, highlight: Highlight, Range { start, end }: Range) {
        let delta_line = start.line - self.last_start.line;
        let counted_from = if delta_line == 0 { self.last_start.character } else { 0 };
        self.tokens.push(SemanticToken {
            delta_line,
            delta_start: start.character - counted_from,
            length: end.character - start.character,
            token_type: highlight as u32,
            token_modifiers_bitset: 0,
        });
        self.last_start = start;
    }
}
