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
        let [lost_text, gained_text] =
            [&old[lost], &new[gained.clone()]].map(|it| it.replace(codes::is_invisible, ""));
        Some(Mark::at(entry.id, gained).note(format!("{lost_text} → {gained_text}")))
    });
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

/// A number, with each value that it may stand for.
struct Amount {
    bytes: Range<usize>,
    values: Vec<u64>,
}

/// A number counts as itself, and as the whole that it is a part of: `1만 5천` is also 15,000.
fn amounts(text: &str) -> Vec<Amount> {
    let numbers = numbers::all_in(text);
    let scaled = |number: &numbers::Number| {
        let (len, factor) = multiplier(&text[number.bytes.end..]);
        let value: u64 = number.digits.parse().unwrap_or(u64::MAX);
        (value, value.saturating_mul(factor), number.bytes.end + len)
    };
    let goes_on = |first: &numbers::Number, next: &numbers::Number| {
        let (.., end) = scaled(first);
        end > first.bytes.end
            && text.get(end..next.bytes.start).is_some_and(|gap| gap.trim().is_empty())
    };
    let parts = numbers.chunk_by(goes_on).flat_map(|parts| {
        let whole = parts.iter().fold(0, |sum: u64, part| sum.saturating_add(scaled(part).1));
        parts.iter().map(move |part| (part, whole))
    });
    parts
        .map(|(part, whole)| Amount {
            bytes: part.bytes.clone(),
            values: vec![scaled(part).0, scaled(part).1, whole],
        })
        .collect()
}

/// The length and the value of the words for powers of ten that a text starts with.
fn multiplier(text: &str) -> (usize, u64) {
    let power = |letter| match letter {
        '백' | '百' => Some(100),
        '천' | '千' | 'k' | 'K' => Some(1000),
        '만' | '万' | '萬' => Some(10_000),
        '억' | '億' | '亿' => Some(100_000_000),
        _ => None,
    };
    let powers = text.chars().take(2).map_while(|letter| Some((letter.len_utf8(), power(letter)?)));
    powers.fold((0, 1), |(len, factor), (bytes, power)| (len + bytes, factor * power))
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
