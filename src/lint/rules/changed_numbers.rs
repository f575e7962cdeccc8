use std::collections::HashSet;
use std::ops::Range;

use super::{Context, Definition, Finding, Mark, Subject};
use crate::text::{codes, numbers};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        let (old, new) = (change.old.as_str(), entry.as_str());
        let (before, after) = (amounts(old), amounts(new));
        let (lost, gained) = (first_lacking(&before, &after)?, first_lacking(&after, &before)?);
        let [lost_text, gained_text] = [&old[lost], &new[gained.clone()]].map(codes::without);
        Some(Mark::at(entry.id, gained).note(format!("{lost_text} → {gained_text}")))
    });
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

/// A number, with each value that it may stand for.
struct Amount {
    bytes: Range<usize>,
    values: Vec<u64>,
}

/// A number counts as itself, and as the whole that it is a part of: `1만 5천` is also 15,000, and
/// `1분 30초` is also 90 seconds.
fn amounts(text: &str) -> Vec<Amount> {
    let numbers = numbers::all_in(text);
    let parts: Vec<_> = numbers.iter().map(|number| Part::new(text, number)).collect();
    let mut amounts = Vec::new();
    for whole in parts.chunk_by(|part, next| part.goes_on_in(next, text)) {
        let sum = whole.iter().fold(0, |sum: u64, part| sum.saturating_add(part.scaled()));
        for part in whole {
            let values = vec![part.value, part.scaled(), sum];
            amounts.push(Amount { bytes: part.bytes.clone(), values });
        }
    }
    amounts
}

/// A number with its unit, if that is a power of ten or a time.
struct Part {
    bytes: Range<usize>,
    value: u64,
    unit: Unit,
}

#[derive(Clone, Copy)]
struct Unit {
    /// The bytes that it takes behind the number.
    len: usize,
    /// A time is counted in seconds.
    factor: u64,
}

impl Part {
    fn new(text: &str, number: &numbers::Number) -> Self {
        let behind = &text[number.bytes.end..];
        let unit = time_unit(behind).unwrap_or_else(|| multiplier(behind));
        Self { bytes: number.bytes.clone(), value: number.digits.parse().unwrap_or(u64::MAX), unit }
    }

    fn scaled(&self) -> u64 {
        self.value.saturating_mul(self.unit.factor)
    }

    /// Whether the next part is the smaller rest of the same amount.
    fn goes_on_in(&self, next: &Self, text: &str) -> bool {
        let Some(gap) = text.get(self.bytes.end + self.unit.len..next.bytes.start) else {
            return false;
        };
        self.unit.factor > next.unit.factor && matches!(codes::without(gap).trim(), "" | "and")
    }
}

/// Finds the unit of time that a text starts with. The colon of 1:30 stands for minutes.
fn time_unit(text: &str) -> Option<Unit> {
    const UNITS: [(u64, &[&str]); 2] = [
        (3600, &["시간", "時間", "小时", "小時", "hours", "hour", "hrs", "hr", "h"]),
        (60, &["분", "分", "minutes", "minute", "mins", "min", "m", ":"]),
    ];
    let word = text.trim_start_matches(|it| it == ' ' || codes::is_invisible(it));
    for (factor, names) in UNITS {
        for name in names {
            let Some((start, rest)) = word.split_at_checked(name.len()) else { continue };
            let is_whole =
                !name.is_ascii() || !rest.starts_with(|it: char| it.is_ascii_alphabetic());
            if start.eq_ignore_ascii_case(name) && is_whole {
                return Some(Unit { len: text.len() - rest.len(), factor });
            }
        }
    }
    None
}

/// Reads the words for powers of ten that a text starts with.
fn multiplier(text: &str) -> Unit {
    let power = |letter| match letter {
        '백' | '百' => Some(100),
        '천' | '千' | 'k' | 'K' => Some(1000),
        '만' | '万' | '萬' => Some(10_000),
        '억' | '億' | '亿' => Some(100_000_000),
        _ => None,
    };
    let mut unit = Unit { len: 0, factor: 1 };
    for letter in text.chars().take(2) {
        let Some(power) = power(letter) else { break };
        unit.len += letter.len_utf8();
        unit.factor *= power;
    }
    unit
}

fn first_lacking(amounts: &[Amount], others: &[Amount]) -> Option<Range<usize>> {
    let known: HashSet<_> = others.iter().flat_map(|amount| &amount.values).collect();
    let lacking = amounts.iter().find(|amount| !amount.values.iter().any(|it| known.contains(it)));
    lacking.map(|amount| amount.bytes.clone())
}

messages! {
    title: "changed number", "숫자가 달라짐";
    message(strings):
        "The new text of {strings} has another number than the original.",
        "고친 {strings}의 숫자가 원문과 다릅니다.";
    help:
        "Check the number. The triggers still use the old one.",
        "숫자가 맞는지 확인하세요. 텍스트를 고쳐도 트리거의 수치는 그대로입니다.";
}
