//! The numbers in a text, as players read them.

use std::ops::Range;

use super::search::{self, Strictness};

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
    let digit = |at: usize| letters.get(at).and_then(|&(letter, _)| ascii_digit(letter));
    let (mut numbers, mut is_open) = (Vec::<Number>::new(), false);
    for (at, (letter, bytes)) in letters.iter().enumerate() {
        match (digit(at), numbers.last_mut().filter(|_| is_open)) {
            (Some(digit), Some(number)) => {
                number.digits.push(digit);
                number.bytes.end = bytes.end;
            }
            (Some(digit), None) => {
                numbers.push(Number { digits: digit.into(), bytes: bytes.clone() });
                is_open = true;
            }
            (None, _) => {
                is_open &= matches!(letter, ',' | '.')
                    && (1..=4).all(|it| digit(at + it).is_some() == (it < 4))
            }
        }
    }
    numbers
}

fn ascii_digit(letter: char) -> Option<char> {
    match letter {
        '0'..='9' => Some(letter),
        '０'..='９' => char::from_digit(u32::from(letter) - u32::from('０'), 10),
        _ => None,
    }
}
