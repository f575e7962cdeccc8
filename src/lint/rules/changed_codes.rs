use super::{Context, Definition, Finding, Mark, Subject};
use crate::chk::UseKind;
use crate::lang::Lang;
use crate::text::codes::{self, Effects};

pub const RULE: Definition = Definition::new(Subject::Strings, title, check);

type HasCode = fn(&Effects) -> bool;

fn check(cx: &Context) -> Option<Finding> {
    let marks = cx.marks_in_edits(|entry, change| {
        let texts @ [old, new] = [change.old.as_str(), entry.as_str()];
        let mut changes = changes(texts, cx.lang);
        let is_risky = |text: &str| text.contains('\n') || Effects::of(text).aligns();
        if entry.kinds.contains(UseKind::MapTitle) && is_risky(new) && !is_risky(old) {
            changes.push(risks_lobby(cx.lang).to_owned());
        }
        (!changes.is_empty()).then(|| Mark::whole(entry).note(changes.join(", ")))
    });
    Finding::about(marks, cx.lang, message, help(cx.lang))
}

fn changes(texts: [&str; 2], lang: Lang) -> Vec<String> {
    let [old_breaks, new_breaks] = texts.map(|text| text.matches('\n').count());
    let count = lang.count(old_breaks.abs_diff(new_breaks), "line break", "개");
    let mut changes = Vec::from_iter(match new_breaks.cmp(&old_breaks) {
        std::cmp::Ordering::Less => Some(lost_breaks(lang, count)),
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater => Some(gained_breaks(lang, count)),
    });
    let kinds: [(HasCode, _); 3] = [
        (|it| it.centres, [lost_centring(lang), gained_centring(lang)]),
        (|it| it.aligns_right, [lost_right(lang), gained_right(lang)]),
        (|it| it.hides, [lost_hiding(lang), gained_hiding(lang)]),
    ];
    for (has, [lost, gained]) in kinds {
        let [old, new] = texts.map(|text| lines_with(text, has));
        changes.extend(
            first_line_turned(true, &old, &new).map(|line| on_line(lost, line, &new, lang)),
        );
        changes.extend(
            first_line_turned(false, &old, &new).map(|line| on_line(gained, line, &new, lang)),
        );
    }
    let [had_colours, has_colours] = texts.map(|text| Effects::of(text).colours);
    changes.extend((had_colours && !has_colours).then(|| lost_colours(lang).to_owned()));
    changes
}

/// Says for each line whether it has the code, or gives `None` for a line with nothing to see.
fn lines_with(text: &str, has: HasCode) -> Vec<Option<bool>> {
    let is_blank =
        |line: &str| line.chars().all(|it| it.is_whitespace() || codes::is_invisible(it));
    text.split('\n').map(|line| (!is_blank(line)).then(|| has(&Effects::of(line)))).collect()
}

/// Lines are compared one by one if there are as many as before. Otherwise nobody knows which line
/// is which, so a line has turned only if all of the original's lines were alike.
fn first_line_turned(from: bool, old: &[Option<bool>], new: &[Option<bool>]) -> Option<usize> {
    if old.len() == new.len() {
        return old.iter().zip(new).position(|pair| pair == (&Some(from), &Some(!from)));
    }
    let was_on_all = old.contains(&Some(from)) && !old.contains(&Some(!from));
    new.iter().position(|&line| was_on_all && line == Some(!from))
}

fn on_line(words: &str, index: usize, lines: &[Option<bool>], lang: Lang) -> String {
    if lines.len() > 1 { in_line(lang, index + 1, words) } else { words.to_owned() }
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
