//! The numbers in a text, as players read them.

use std::ops::Range;

use super::search::{self, Letter, Strictness};

pub struct Number {
    /// The digits, without separators or colour codes.
    pub digits: String,
    pub bytes: Range<usize>,
}

/// A comma or a point belongs to a number if three digits follow it, so `1,000` is one number.
pub fn all_in(text: &str) -> Vec<Number> {
    if !text.contains(|it| ascii_digit(it).is_some()) {
        return Vec::new();
    }
    let letters: Vec<_> = search::letters(text, Strictness::NONE).collect();

    let mut numbers: Vec<Number> = Vec::new();
    let mut is_in_number = false;
    for (position, Letter { character, bytes }) in letters.iter().enumerate() {
        let Some(digit) = ascii_digit(*character) else {
            let is_separator =
                matches!(character, ',' | '.') && starts_with_group(&letters[position + 1..]);
            is_in_number = is_in_number && is_separator;
            continue;
        };
        if is_in_number && let Some(number) = numbers.last_mut() {
            number.digits.push(digit);
            number.bytes.end = bytes.end;
        } else {
            numbers.push(Number { digits: digit.into(), bytes: bytes.clone() });
            is_in_number = true;
        }
    }
    numbers
}

/// Whether the letters start with three digits, and no more.
fn starts_with_group(letters: &[Letter]) -> bool {
    const GROUP_DIGITS: usize = 3;
    let first = letters.iter().take(GROUP_DIGITS + 1);
    first.take_while(|letter| ascii_digit(letter.character).is_some()).count() == GROUP_DIGITS
}

fn ascii_digit(letter: char) -> Option<char> {
    match letter {
        '0'..='9' => Some(letter),
        '０'..='９' => char::from_digit(u32::from(letter) - u32::from('０'), 10),
        _ => None,
    }
}
