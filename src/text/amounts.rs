//! What the numbers in a text come to with their units, so that `90 seconds` equals `1분 30초`.

use std::ops::Range;

use super::codes;
use super::numbers::{self, Number};

/// Values are counted in thousandths, so that 1.5 is exact.
const ONE: u128 = 1000;

const MINUTE: u128 = 60;

/// The units are powers of ten, and times in seconds. A name comes before any shorter one that it
/// starts with.
const UNITS: [(u128, &[&str]); 12] = [
    (100_000_000_000, &["천억", "千億", "千亿"]),
    (10_000_000_000, &["백억", "百億", "百亿"]),
    (100_000_000, &["억", "億", "亿"]),
    (10_000_000, &["천만", "千万", "千萬"]),
    (1_000_000, &["백만", "百万", "百萬", "million", "M"]),
    (10_000, &["만", "万", "萬"]),
    (1000, &["천", "千", "thousand", "k"]),
    (100, &["백", "百"]),
    (86_400, &["days", "day", "일"]),
    (3600, &["시간", "時間", "小时", "小時", "hours", "hour", "hrs", "hr", "h"]),
    (MINUTE, &["분", "分", "minutes", "minute", "mins", "min", "m"]),
    (1, &["초", "秒", "seconds", "second", "secs", "sec", "s"]),
];

/// One number of a text.
pub struct Amount {
    pub digits: String,
    /// What it comes to with its unit, in thousandths. The 5 of `1만 5천` stands for 5,000.
    pub value: u128,
    /// What it comes to with the other parts of its whole, which there is 15,000.
    pub value_of_whole: u128,
    /// The bytes of that whole.
    pub bytes: Range<usize>,
}

pub fn all_in(text: &str) -> Vec<Amount> {
    let numbers = numbers::all_in(text);
    let mut parts = Vec::new();
    for decimal in numbers.chunk_by(|number, next| has_point_between(text, number, next)) {
        parts.push(Part::new(text, decimal));
    }
    share_units_in_ranges(text, &mut parts);

    let mut amounts = Vec::new();
    for whole in parts.chunk_by(|part, next| are_one_whole(text, part, next)) {
        let sum = whole.iter().map(Part::scaled).fold(0, u128::saturating_add);
        let bytes = whole[0].bytes.start..whole[whole.len() - 1].bytes.end;
        for part in whole {
            for number in part.numbers {
                let digits = number.digits.trim_start_matches('0').to_owned();
                amounts.push(Amount {
                    digits,
                    value: part.scaled(),
                    value_of_whole: sum,
                    bytes: bytes.clone(),
                });
            }
        }
    }
    amounts
}

fn has_point_between(text: &str, number: &Number, next: &Number) -> bool {
    &text[number.bytes.end..next.bytes.start] == "."
}

/// Gives the start of a range the unit of its end, since both ends of `1~2분` are minutes.
fn share_units_in_ranges(text: &str, parts: &mut [Part]) {
    for end in 1..parts.len() {
        let start = end - 1;
        let lacks_unit = parts[start].factor == 1;
        if lacks_unit && matches!(gap(text, &parts[start], &parts[end]).as_str(), "~" | "-") {
            parts[start].factor = parts[end].factor;
        }
    }
}

/// Whether the next part goes on in a smaller unit, as in `1분 30초`.
fn are_one_whole(text: &str, part: &Part, next: &Part) -> bool {
    part.factor > next.factor && matches!(gap(text, part, next).as_str(), "" | "and")
}

fn gap(text: &str, part: &Part, next: &Part) -> String {
    let between = text.get(part.bytes.end..next.bytes.start).unwrap_or_default();
    codes::without(between).trim().to_owned()
}

/// A number with its decimals and its unit.
struct Part<'a> {
    numbers: &'a [Number],
    thousandths: u128,
    /// The unit is worth this much.
    factor: u128,
    bytes: Range<usize>,
}

impl<'a> Part<'a> {
    /// Points join the `numbers`, of which there is at least one.
    fn new(text: &str, numbers: &'a [Number]) -> Self {
        let integer = &numbers[0];
        let decimals = numbers.get(1).map_or("", |it| &it.digits);
        // The decimals are padded or cut to three digits.
        let digits = format!("{}{decimals:0<3.3}", integer.digits);
        let mut thousandths = digits.parse().unwrap_or(u128::MAX);

        let mut factor = 1;
        let mut rest = &text[numbers[numbers.len() - 1].bytes.end..];
        if let Some((unit, behind_unit)) = unit_at_start(rest) {
            factor = unit;
            rest = behind_unit;
            // 1분 반 is a minute and a half.
            if let Some(behind_half) = rest.strip_prefix(" 반").or(rest.strip_prefix('반')) {
                thousandths = thousandths.saturating_add(ONE / 2);
                rest = behind_half;
            }
        }
        Self { numbers, thousandths, factor, bytes: integer.bytes.start..text.len() - rest.len() }
    }

    fn scaled(&self) -> u128 {
        self.thousandths.saturating_mul(self.factor)
    }
}

/// Gives the unit's factor, and the text behind it. The colon of 1:30 stands for minutes.
fn unit_at_start(text: &str) -> Option<(u128, &str)> {
    if let [b':', b'0'..=b'5', b'0'..=b'9', ..] = text.as_bytes() {
        return Some((MINUTE, &text[1..]));
    }
    let word = text.trim_start_matches(|it| it == ' ' || codes::is_invisible(it));
    for (factor, names) in UNITS {
        for name in names {
            let Some((start, rest)) = word.split_at_checked(name.len()) else { continue };
            let is_name = start == *name || start.to_ascii_lowercase() == *name;
            let goes_on = name.is_ascii() && rest.starts_with(|it: char| it.is_ascii_alphabetic());
            if is_name && !goes_on {
                return Some((factor, rest));
            }
        }
    }
    None
}
