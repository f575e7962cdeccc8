//! What the control codes in a string do on the screen, as Remastered draws a message.

use super::notation;

/// Red, green and blue, lightened where the game's own colour is hard to read on a dark ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

const DEFAULT: Colour = Colour(0xB8B8E8);
/// The game ignores later colours until the line ends.
const GREY: Colour = Colour(0x9A8C8C);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Right,
    Centre,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ControlCode {
    Colour(Colour),
    PreviousColour,
    /// The code hides the text until the line ends, whatever colour follows.
    Hide,
    LineBreak,
    NoEffect,
    Align(Side),
    /// The code moves or cuts text, which a row of a list cannot show.
    Layout,
}

impl ControlCode {
    fn of(character: char) -> Option<Self> {
        let rgb = match character {
            '\x01' => return Some(Self::PreviousColour),
            '\x0B' | '\x14' => return Some(Self::Hide),
            '\n' => return Some(Self::LineBreak),
            '\r' | '\x1A' => return Some(Self::NoEffect),
            '\x12' => return Some(Self::Align(Side::Right)),
            '\x13' => return Some(Self::Align(Side::Centre)),
            '\x02' => DEFAULT.0,
            '\x03' => 0xDCDC3C,
            '\x04' => 0xFFFFFF,
            '\x05' => GREY.0,
            '\x06' => 0xF0524A,
            '\x07' => 0x10FC18,
            '\x08' => 0xFF4438,
            '\x0E' => 0x5888FF,
            '\x0F' => 0x2CB494,
            '\x10' => 0xB870CC,
            '\x11' => 0xF88C14,
            '\x15' => 0xB87848,
            '\x16' => 0xCCE0D0,
            '\x17' => 0xFCFC38,
            '\x18' => 0x30A830,
            '\x19' => 0xFCFC7C,
            '\x1B' => 0xECC4B0,
            '\x1C' => 0x6890F0,
            '\x1D' => 0x74A47C,
            '\x1E' => 0x9090B8,
            '\x1F' => 0x00E4FC,
            _ => return notation::is_unprintable(character).then_some(Self::Layout),
        };
        Some(Self::Colour(Colour(rgb)))
    }

    /// Gives the look of a code that is a run by itself.
    fn own_look(self) -> Option<Look> {
        match self {
            Self::LineBreak => Some(Look::LineBreaks(1)),
            Self::Align(side) => Some(Look::Aligned(side)),
            Self::Layout => Some(Look::Code),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Coloured(Colour),
    Hidden,
    /// The run's codes end so many lines.
    LineBreaks(usize),
    /// The run's codes move the whole line.
    Aligned(Side),
    /// The run's codes are best shown as they are typed.
    Code,
}

/// Some codes, and the text behind them that looks alike.
#[derive(Debug, PartialEq, Eq)]
pub struct StyledRun<'a> {
    /// The codes are in the notation. With `text` behind them, all runs spell the whole string.
    pub codes: String,
    pub text: &'a str,
    pub look: Look,
}

pub fn colour(code: char) -> Option<Colour> {
    match ControlCode::of(code) {
        Some(ControlCode::Colour(colour)) => Some(colour),
        _ => None,
    }
}

/// Whether it is a code that takes no room in a line, unlike a tab or a line break.
pub fn is_invisible(character: char) -> bool {
    !matches!(character, '\t' | '\n' | '\r') && ControlCode::of(character).is_some()
}

/// Gives the invisible codes of a text.
pub fn only(text: &str) -> String {
    text.matches(is_invisible).collect()
}

/// Gives a text without its invisible codes.
pub fn without(text: &str) -> String {
    text.replace(is_invisible, "")
}

/// The game shows nothing behind this code.
const CUT: char = '\x0C';

/// Which kinds of code a text has.
pub struct Effects {
    pub colours: bool,
    pub centres: bool,
    pub aligns_right: bool,
    pub hides: bool,
}

impl Effects {
    pub fn of(text: &str) -> Self {
        let has = |code| text.chars().any(|it| ControlCode::of(it) == Some(code));
        Self {
            colours: text.chars().any(|it| colour(it).is_some()),
            centres: has(ControlCode::Align(Side::Centre)),
            aligns_right: has(ControlCode::Align(Side::Right)),
            hides: has(ControlCode::Hide) || text.contains(CUT),
        }
    }

    pub fn aligns(&self) -> bool {
        self.centres || self.aligns_right
    }
}

/// Lists the codes that a writer picks from: the colours, and then the alignments.
pub fn palette() -> Vec<StyledRun<'static>> {
    let mut palette = Vec::new();
    for character in '\x01'..' ' {
        let look = match ControlCode::of(character) {
            Some(ControlCode::Colour(colour)) => Look::Coloured(colour),
            Some(ControlCode::Align(side)) => Look::Aligned(side),
            _ => continue,
        };
        palette.push(StyledRun { codes: notation::escape(&character.to_string()), text: "", look });
    }
    palette.sort_by_key(|run| matches!(run.look, Look::Aligned(_)));
    palette
}

/// Cuts a text into the runs that look alike.
pub fn runs(text: &str) -> Vec<StyledRun<'_>> {
    let mut pen = Pen::default();
    let mut runs = Vec::new();
    // These codes have been read, and wait for the run that they start.
    let mut codes = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let typed = notation::escape_part(rest, 0..first.len_utf8());
        if let Some(code) = ControlCode::of(first) {
            pen.obey(code);
            codes += &typed;
            if let Some(look) = code.own_look() {
                push_textless(&mut runs, std::mem::take(&mut codes), look);
            }
            rest = &rest[first.len_utf8()..];
        } else {
            // The backslash that quotes a `\` or a `<` goes with the codes.
            codes += typed.strip_suffix(first).unwrap_or_default();
            let (text, behind) = rest.split_at(run_len(rest));
            runs.push(StyledRun { codes: std::mem::take(&mut codes), text, look: pen.look() });
            rest = behind;
        }
    }

    if !codes.is_empty() {
        runs.push(StyledRun { codes, text: "", look: pen.look() });
    }
    runs
}

/// Measures a run's text, which ends before the next code or character that may need a backslash.
fn run_len(text: &str) -> usize {
    for (at, character) in text.char_indices().skip(1) {
        if matches!(character, '\\' | '<') || ControlCode::of(character).is_some() {
            return at;
        }
    }
    text.len()
}

/// Adds a run of codes alone. Line breaks that follow each other make one run.
fn push_textless(runs: &mut Vec<StyledRun>, codes: String, look: Look) {
    if let Look::LineBreaks(more) = look
        && let Some(last) = runs.last_mut()
        && let Look::LineBreaks(count) = &mut last.look
    {
        *count += more;
        last.codes += &codes;
    } else {
        runs.push(StyledRun { codes, text: "", look });
    }
}

/// The pen holds what the codes so far have done to the text that follows.
struct Pen {
    colour: Colour,
    previous: Colour,
    /// [`GREY`] has been chosen in this line.
    is_locked: bool,
    is_hidden: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self { colour: DEFAULT, previous: DEFAULT, is_locked: false, is_hidden: false }
    }
}

impl Pen {
    fn obey(&mut self, code: ControlCode) {
        match code {
            ControlCode::LineBreak => {
                self.is_locked = false;
                self.is_hidden = false;
            }
            ControlCode::Hide => self.is_hidden = true,
            ControlCode::Colour(colour) if !self.is_locked => {
                self.previous = self.colour;
                self.colour = colour;
                self.is_locked = colour == GREY;
            }
            ControlCode::PreviousColour if !self.is_locked => {
                std::mem::swap(&mut self.colour, &mut self.previous);
            }
            _ => {}
        }
    }

    fn look(&self) -> Look {
        if self.is_hidden { Look::Hidden } else { Look::Coloured(self.colour) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grey_and_hiding_last_until_the_line_ends() {
        let white = Look::Coloured(Colour(0xFFFFFF));
        let green = Look::Coloured(Colour(0x10FC18));
        let grey = Look::Coloured(GREY);
        let looks = |text| {
            let drawn = runs(text).into_iter().filter(|run| !run.text.is_empty());
            drawn.map(|run| run.look).collect::<Vec<_>>()
        };
        assert_eq!(looks("\x04a\x07b\x01c"), [white, green, white]);
        assert_eq!(looks("\x05a\x07b\r\n\x07c"), [grey, grey, green]);
        assert_eq!(looks("\x14a\x04b\nc"), [Look::Hidden, Look::Hidden, white]);
    }

    #[test]
    fn the_runs_spell_the_string_in_the_notation() {
        let text = "\x13\x04a\\b<04><c\r\n\r\n\t\u{202E}가\x07";
        let spelt: String = runs(text).iter().map(|run| run.codes.clone() + run.text).collect();
        assert_eq!(spelt, notation::escape(text));
        assert!(runs(text).iter().any(|run| run.look == Look::LineBreaks(2)));
    }
}
