use super::{Context, Definition, Finding, Mark, Subject};
use crate::chk::UseKind;
use crate::document::Entry;
use crate::lang::Lang;
use crate::text::codes::{self, Effects};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

/// A code that acts on its own line, with the words for losing and for gaining it.
struct LineCode {
    is_in: fn(&Effects) -> bool,
    lost: fn(Lang) -> &'static str,
    gained: fn(Lang) -> &'static str,
}

const LINE_CODES: [LineCode; 3] = [
    LineCode { is_in: |it| it.centres, lost: lost_centring, gained: gained_centring },
    LineCode { is_in: |it| it.aligns_right, lost: lost_right, gained: gained_right },
    LineCode { is_in: |it| it.hides, lost: lost_hiding, gained: gained_hiding },
];

/// Says whether a line has one such code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Present,
    Absent,
    /// The line has nothing to see, so its codes do not matter.
    Blank,
}

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, edit| mark(entry, edit.old.as_str(), cx.lang));
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

fn mark(entry: &Entry, old: &str, lang: Lang) -> Option<Mark> {
    let new = entry.as_str();
    let mut changes = Vec::new();
    if let Some(change) = change_of_breaks(old, new, lang) {
        changes.push(change);
    }
    for code in &LINE_CODES {
        changes.extend(changes_of_code(code, old, new, lang));
    }
    if Effects::of(old).colours && !Effects::of(new).colours {
        changes.push(lost_colours(lang).to_owned());
    }
    if entry.kinds.contains(UseKind::MapTitle) && is_risky_title(new) && !is_risky_title(old) {
        changes.push(risks_lobby(lang).to_owned());
    }

    if changes.is_empty() {
        return None;
    }
    Some(Mark::whole(entry).note(changes.join(", ")))
}

fn is_risky_title(text: &str) -> bool {
    text.contains('\n') || Effects::of(text).aligns()
}

fn change_of_breaks(old: &str, new: &str, lang: Lang) -> Option<String> {
    let old_breaks = old.matches('\n').count();
    let new_breaks = new.matches('\n').count();
    if old_breaks == new_breaks {
        return None;
    }
    let count = lang.count(old_breaks.abs_diff(new_breaks), "line break", "개");
    Some(if new_breaks < old_breaks {
        lost_breaks(lang, count)
    } else {
        gained_breaks(lang, count)
    })
}

/// Names the first line that has lost the code, and the first that has gained it.
fn changes_of_code(code: &LineCode, old: &str, new: &str, lang: Lang) -> Vec<String> {
    let old = presence_by_line(code, old);
    let new = presence_by_line(code, new);
    let on_line = |index: usize, words: &str| {
        if new.len() > 1 { in_line(lang, index + 1, words) } else { words.to_owned() }
    };

    let mut changes = Vec::new();
    if let Some(index) = first_line_turned(&old, &new, Presence::Present, Presence::Absent) {
        changes.push(on_line(index, (code.lost)(lang)));
    }
    if let Some(index) = first_line_turned(&old, &new, Presence::Absent, Presence::Present) {
        changes.push(on_line(index, (code.gained)(lang)));
    }
    changes
}

fn presence_by_line(code: &LineCode, text: &str) -> Vec<Presence> {
    text.split('\n').map(|line| presence_in(code, line)).collect()
}

fn presence_in(code: &LineCode, line: &str) -> Presence {
    if line.chars().all(|it| it.is_whitespace() || codes::is_invisible(it)) {
        Presence::Blank
    } else if (code.is_in)(&Effects::of(line)) {
        Presence::Present
    } else {
        Presence::Absent
    }
}

/// Lines are compared one by one if there are as many as before. Otherwise nobody knows which line
/// is which, so a line has turned only if all of the original's lines were alike.
fn first_line_turned(
    old: &[Presence],
    new: &[Presence],
    from: Presence,
    to: Presence,
) -> Option<usize> {
    if old.len() == new.len() {
        return old.iter().zip(new).position(|(&before, &after)| before == from && after == to);
    }
    if !old.contains(&from) || old.contains(&to) {
        return None;
    }
    new.iter().position(|&line| line == to)
}

messages! {
    title: "changed codes", "코드가 달라짐";
    message(strings):
        "The new text of {strings} is laid out or coloured unlike the original.",
        "고친 {strings}의 줄바꿈이나 정렬, 색이 원문과 다릅니다.";
    help:
        "If you did not mean that, copy the codes from the original.",
        "의도한 것이 아니라면 원문의 코드를 그대로 옮겨 적으세요.";
    in_line(number, words): "line {number} {words}", "{number}번째 줄 {words}";
    lost_breaks(count): "lost {count}", "줄바꿈 {count} 빠짐";
    gained_breaks(count): "gained {count}", "줄바꿈 {count} 추가됨";
    risks_lobby:
        "which in a title is reported to keep players from joining the game",
        "맵 제목에 줄바꿈이나 정렬 코드가 있으면 방에 들어갈 수 없다는 보고가 있음";
    lost_centring: "lost its centring <13>", "가운데 정렬 <13> 빠짐";
    lost_right: "lost its right alignment <12>", "오른쪽 정렬 <12> 빠짐";
    lost_hiding: "shows what was hidden", "숨기는 코드 빠짐";
    lost_colours: "lost its colours", "색상 코드가 모두 빠짐";
    gained_centring: "is now centred <13>", "가운데 정렬 <13> 추가됨";
    gained_right: "is now aligned right <12>", "오른쪽 정렬 <12> 추가됨";
    gained_hiding: "now hides text", "숨기는 코드 추가됨";
}
