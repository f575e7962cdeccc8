//! What each finding says, and what to do about it.

use super::{tbl, terms};
use crate::budget::Step;
use crate::chk::{Incomplete, TableKind, section_label};
use crate::document::{Damage, Document};
use crate::error::{Cause, Error};
use crate::lang::{Lang, Num};
use crate::lint::{Advice, Detail, Excess, Finding, Message};
use crate::text::Unconverted;

#[rustfmt::skip]
pub fn message(finding: &Finding, document: &Document, lang: Lang) -> String {
    if let Some(message) = document.origin.is_tbl().then(|| tbl::message(finding, lang)).flatten() {
        return message;
    }
    let strings = lang.strings(finding.marks.len());
    match finding.message {
        Message::Incomplete(Incomplete::Cut(name)) => {
            let name = section_label(name);
            tr!(lang,
                "The map was only partly saved: it ends in the middle of its {name} section.",
                "맵이 끝까지 저장되지 않았습니다. {name} 섹션 중간에서 파일이 끝납니다.")
        }
        Message::Incomplete(Incomplete::Zeroed(name)) => {
            let name = section_label(name);
            tr!(lang,
                "The map was only partly saved: from its {name} section on, it holds only zeros.",
                "맵이 끝까지 저장되지 않았습니다. {name} 섹션 중간부터는 0으로만 채워져 있습니다.")
        }
        Message::Incomplete(Incomplete::Missing(name)) => {
            let name = section_label(name);
            tr!(lang,
                "The map was only partly saved: it has no {name} section.",
                "맵이 끝까지 저장되지 않았습니다. {name} 섹션이 없습니다.")
        }
        Message::Wrapped => tr!(lang,
            "The table is already damaged. It was saved past the limit, so the game and editors read the wrong text for {strings}.",
            "스트링 테이블이 이미 손상되었습니다. 한도를 넘은 채 저장되어, 게임과 에디터에서 {strings}가 엉뚱한 텍스트로 나옵니다."),
        Message::Overflow { over, encoding, unreachable } => {
            let (over, judged, count) = (lang.bytes(over), terms::judged_as(encoding, lang), Num(unreachable));
            let saved = terms::when_saved_as(encoding, lang);
            sentences([
                Some(tr!(lang,
                    "The text is {over} over the STR limit {judged}, so the map needs STRx, which opens only in Remastered.",
                    "{saved}스트링 용량을 {over} 넘습니다. 이대로는 리마스터 전용인 STRx로 저장해야 합니다.")),
                (!finding.marks.is_empty()).then(|| tr!(lang,
                    "Editors refuse a STR with {strings} ending past the limit.",
                    "{strings}가 한도를 벗어나 에디터에서 STR로 저장할 수 없습니다.")),
                (unreachable > 0).then(|| tr!(lang,
                    "The game could not read the {count} starting past it.",
                    "그중 {count}개는 시작부터 한도 밖이라 게임도 읽지 못합니다.")),
            ])
        }
        Message::StatTxtOverflow(padded) => {
            let (over, buffer) = (lang.bytes(padded.over()), Num(padded.limit));
            tr!(lang,
                "Padded by eudplib, the table is {over} over the game's buffer of {buffer}, and may overwrite the map's own strings.",
                "eudplib이 여백을 붙이면 게임의 버퍼({buffer}바이트)를 {over} 넘습니다. 맵의 스트링을 덮어쓸 수 있습니다.")
        }
        Message::NearLimit { near, budget, strings } => sentences([
            near.map(|size| {
                let (percent, left) = (size.percent(), lang.bytes(size.left() as usize));
                let syllables = lang.syllables(size.syllables_left());
                tr!(lang,
                    "The string table is {percent}% full: {left} left, about {syllables}.",
                    "스트링 용량의 {percent}%를 썼습니다. {left}(약 {syllables})가 남았습니다.")
            }),
            budget.map(|Excess { amount, allowed }| {
                let (over, budget) = (lang.bytes(amount - allowed), Num(allowed));
                tr!(lang,
                    "The text is {over} over the `budget` of {budget} in strlint.toml.",
                    "strlint.toml에 정한 `budget`({budget}바이트)을 {over} 넘었습니다.")
            }),
            strings.map(|Excess { amount, allowed }| {
                let (strings, max) = (lang.strings(amount), Num(allowed));
                tr!(lang,
                    "The map has {strings}, more than the `max-strings` of {max} in strlint.toml.",
                    "{strings}가 있어서 strlint.toml에 정한 `max-strings`({max}개)를 넘었습니다.")
            }),
        ]),
        Message::Utf8Overflow(over) => {
            let over = lang.bytes(over.bytes);
            tr!(lang,
                "Saved as UTF-8, the text would be {over} over the STR limit: {strings} would force STRx, which opens only in Remastered.",
                "UTF-8로 저장하면 스트링 용량을 {over} 넘습니다. 그러면 {strings}가 한도 밖으로 밀려나 리마스터 전용인 STRx가 필요해집니다.")
        }
        Message::BrokenText => tr!(lang,
            "Players will see broken text in {strings}.",
            "게임에 나오는 {strings}의 글자가 깨져 있습니다."),
        Message::AmbiguousEncoding => tr!(lang,
            "Remastered will read {strings} of this CP949 map as UTF-8, and probably show the wrong characters.",
            "CP949 맵이지만 리마스터가 {strings}를 UTF-8로 읽습니다. 엉뚱한 글자로 나올 가능성이 큽니다."),
        Message::DecomposedHangul { wasted } => {
            let wasted = lang.bytes(wasted);
            tr!(lang,
                "Hangul is stored as separate jamo in {strings}, which wastes {wasted} and has no CP949 form.",
                "{strings}에 자모가 분리된 한글이 있습니다. {wasted}가 낭비되고 CP949로 바꿀 수도 없습니다.")
        }
        Message::NotInCp949 => tr!(lang,
            "CP949 lacks a character of {strings}. Such text is counted as it is stored.",
            "CP949에 없는 글자가 든 {strings}가 있습니다. 이런 스트링은 지금 저장된 크기로 계산했습니다."),
        Message::Dangling => tr!(lang,
            "The map refers to {strings} that its table does not have, so that text is missing in the game.",
            "테이블에 없는 {strings}를 쓰고 있어서, 게임에서 그 텍스트가 나오지 않습니다."),
        Message::ForeignCodepage => tr!(lang,
            "The text seems to be neither Korean nor Western, so strlint misreads {strings}.",
            "한국어나 서유럽어 맵이 아닌 것 같습니다. {strings}를 제대로 읽지 못했습니다."),
        Message::StrxVersion(version) => {
            let version = version.0;
            tr!(lang,
                "The table is STRx, but the map's version is {version}, in which the game may show none of its text.",
                "STRx로 저장되어 있는데 맵 버전({version})이 리마스터용이 아닙니다. 게임에서 텍스트가 하나도 나오지 않을 수 있습니다.")
        }
        Message::MixedEncoding { cp949, utf8, .. } => {
            let (cp949, utf8) = (Num(cp949), Num(utf8));
            tr!(lang,
                "The Korean text is in two encodings: {cp949} in CP949 and {utf8} in UTF-8. Remastered shows both, and 1.16.1 only CP949.",
                "한글 스트링의 인코딩이 섞여 있습니다. CP949가 {cp949}개, UTF-8이 {utf8}개입니다. 리마스터에서는 둘 다 보이지만 1.16.1에서는 CP949만 보입니다.")
        }
        Message::NeedlessStrx { spare, encoding, ref still } => {
            let (spare, judged) = (lang.bytes(spare), terms::judged_as(encoding, lang));
            let (saved, reasons) = (terms::when_saved_as(encoding, lang), terms::reasons(still, lang));
            sentences([
                Some(tr!(lang,
                    "The table is STRx, which only Remastered reads, but {judged} the text fits STR with {spare} to spare.",
                    "리마스터 전용인 STRx로 저장되어 있지만, {saved}STR에 넣어도 {spare}가 남습니다.")),
                (!still.is_empty()).then(|| tr!(lang,
                    "As STR it would still need Remastered, for its {reasons}.",
                    "다만 STR로 바꿔도 {reasons} 때문에 여전히 리마스터 전용입니다.")),
            ])
        }
        Message::Compiled { table, text, code } => {
            let (table, text, code) = (table.name(), lang.bytes(text), lang.bytes(code));
            tr!(lang,
                "This is a compiled EUD map. Its {table} section holds {text} of text, and {code} of code. Text that scripts keep in the code is not counted.",
                "컴파일된 EUD 맵입니다. {table} 섹션에 텍스트 {text}와 코드 {code}가 들어 있습니다. 스크립트가 코드 안에 넣은 텍스트는 계산하지 않았습니다.")
        }
        Message::Similar(ref groups) => {
            let (saves, count) = (lang.bytes(groups.iter().map(|it| it.saves).sum()), lang.count(groups.len(), "group", "묶음"));
            tr!(lang,
                "Apart from colours, spaces and digits, {strings} repeat the same words, in {count}. One text for each group saves {saves}.",
                "색상 코드, 공백, 숫자만 다른 {strings}가 있습니다({count}). 묶음마다 하나로 통일하면 {saves}가 줄어듭니다.")
        }
        Message::Unused { saves } => {
            let saves = lang.bytes(saves);
            tr!(lang,
                "Removing {strings} that nothing uses saves {saves}.",
                "아무 데도 쓰이지 않는 {strings}를 지우면 {saves}가 줄어듭니다.")
        }
        Message::Duplicates { saves } => {
            let saves = lang.bytes(saves);
            tr!(lang,
                "Merging {strings} whose text is stored twice saves {saves}.",
                "같은 텍스트가 중복 저장된 {strings}를 합치면 {saves}가 줄어듭니다.")
        }
        Message::EditorOnly { saves } => {
            let saves = lang.bytes(saves);
            tr!(lang,
                "Dropping {strings} that only the editor shows saves {saves}.",
                "에디터에서만 보이는 {strings}를 지우면 {saves}가 줄어듭니다.")
        }
    }
}

/// What always helps against a message. A remedy may follow it.
#[rustfmt::skip]
pub fn help(message: &Message, document: &Document, lang: Lang) -> Option<String> {
    Some(match *message {
        Message::Wrapped if document.origin.is_tbl() => return None,
        Message::AmbiguousEncoding if document.origin.is_tbl() => tbl::add_thin_space(lang).to_owned(),
        Message::Utf8Overflow(_) | Message::MixedEncoding { .. } if document.origin.is_tbl() => tbl::keep_cp949(lang).to_owned(),
        Message::Incomplete(_) => crate::error::save_it_whole(lang).to_owned(),
        Message::Wrapped if document.origin.refusal.is_some() => tr!(lang,
            "Do not save this map from an editor, which would lose the text that is still in the file.",
            "이 맵을 에디터에서 저장하지 마세요. 파일 안에 남아 있는 원래 텍스트까지 사라집니다."),
        Message::Wrapped => tr!(lang,
            "The right text is still in the file. Do not save this map from an editor, which would lose it: let strlint write a mended copy, or go back to a backup.",
            "원래 텍스트는 아직 파일 안에 남아 있지만, 에디터에서 저장하면 사라집니다. 저장하지 말고 strlint로 복구한 복사본을 만들거나 백업 파일을 쓰세요."),
        Message::NearLimit { near: None, budget: None, .. } => tr!(lang,
            "Remove or merge strings, or raise `max-strings`.",
            "스트링을 지우거나 합치세요. 아니면 `max-strings` 값을 올리세요."),
        Message::Overflow { .. } | Message::StatTxtOverflow(_) | Message::NearLimit { .. } => return None,
        Message::Utf8Overflow(over) => {
            let over = lang.amount(over);
            tr!(lang,
                "Keep the editor from saving this map as UTF-8, or first free {over}. `--encoding utf-8 --budget` shows what to cut.",
                "에디터가 이 맵을 UTF-8로 저장하지 않게 하거나, 먼저 {over}를 줄이세요. 줄일 곳은 `--encoding utf-8 --budget`으로 볼 수 있습니다.")
        }
        Message::BrokenText => tr!(lang,
            "Type the text again in the editor. If the editor cuts it off, make it shorter.",
            "에디터에서 텍스트를 다시 입력하세요. 입력 칸이 짧아서 잘린 것이라면 더 짧게 쓰세요."),
        Message::AmbiguousEncoding => tr!(lang,
            "If the CP949 reading is the one you meant, add or change a Korean syllable. If the UTF-8 reading is, nothing is wrong.",
            "CP949 쪽이 원래 의도한 텍스트라면 한글을 한 글자 더하거나 바꾸세요. UTF-8 쪽이 맞다면 그대로 두어도 됩니다."),
        Message::DecomposedHangul { .. } => tr!(lang,
            "Type the text again in the editor. It usually comes from pasting a macOS file name.",
            "에디터에서 텍스트를 직접 다시 입력하세요. 주로 macOS의 파일 이름을 붙여 넣을 때 생깁니다."),
        Message::NotInCp949 => tr!(lang,
            "Replace the character in the editor, or leave the string as it is: Remastered reads each string by itself, but 1.16.1 will garble it.",
            "에디터에서 그 글자를 다른 글자로 바꾸세요. 그대로 두면 리마스터에서는 잘 나오지만 1.16.1에서는 깨집니다."),
        Message::Dangling => tr!(lang,
            "Open each place in the editor and enter its text again, or remove the action.",
            "에디터에서 해당 위치를 열어 텍스트를 다시 입력하거나 그 액션을 지우세요."),
        Message::ForeignCodepage => tr!(lang,
            "Name the map's code page: `--codepage gbk` for Chinese.",
            "맵의 코드 페이지를 지정하세요. 중국어 맵이면 `--codepage gbk`입니다."),
        Message::StrxVersion(_) => tr!(lang,
            "Save it from the editor as a Remastered map, or with STR.",
            "에디터에서 리마스터용 맵으로 저장하거나 STR로 저장하세요."),
        Message::MixedEncoding { usual, .. } => {
            let usual = usual.id().to_uppercase();
            tr!(lang,
                "An editor may garble one of the two. Most of the text is {usual}, so convert the rest to it in the source map.",
                "에디터에서는 한쪽이 깨질 수 있습니다. 대부분이 {usual}이니 원본 맵에서 나머지도 같은 인코딩으로 맞추세요.")
        }
        Message::NeedlessStrx { .. } => tr!(lang,
            "If STRx is what you want, use `--target remastered`. Otherwise save the map with STR.",
            "일부러 STRx를 쓴다면 `--target remastered` 옵션을 쓰세요. 아니라면 STR로 저장하세요."),
        Message::Compiled { .. } => tr!(lang,
            "Lint the source map that you edit. The compiler's output is not held to the limit.",
            "에디터로 편집하는 원본 맵을 검사하세요. 컴파일된 맵은 스트링 용량의 제한을 받지 않습니다."),
        Message::Similar(_) => tr!(lang,
            "Where the difference does not matter, give a group one text. strlint then stores it once.",
            "차이가 중요하지 않은 묶음은 텍스트를 똑같이 맞추세요. 그러면 strlint가 하나로 합칩니다."),
        Message::Unused { .. } => tr!(lang,
            "Delete them in the editor's string list. The game never shows them.",
            "게임에 나오지 않는 텍스트입니다. 에디터의 스트링 목록에서 지우세요."),
        Message::Duplicates { .. } => tr!(lang,
            "Point every use of a text at one string. Players see no difference.",
            "텍스트가 같으면 스트링 하나를 함께 쓰게 하세요. 게임에서는 똑같이 보입니다."),
        Message::EditorOnly { .. } => tr!(lang,
            "Shorten comments, location names and switch names, or drop them from a release copy. Keep them in your source map: EUD scripts need the names.",
            "주석(Comment), 로케이션 이름, 스위치 이름을 짧게 줄이거나 배포용 복사본에서만 지우세요. EUD 스크립트에는 이름이 필요하니 원본에는 남겨 두세요."),
    })
}

/// `None` where a command says it all.
#[rustfmt::skip]
pub fn advice(advice: &Advice, document: &Document, lang: Lang) -> Option<String> {
    Some(match advice {
        Advice::StrxIsIntended => tr!(lang,
            "Nothing has to go: the map has STRx, and the target is Remastered. The rest matters only if you go back to STR.",
            "리마스터용 STRx 맵이니 줄이지 않아도 됩니다. 다음은 STR로 되돌릴 때만 필요합니다."),
        &Advice::Free(amount) if document.origin.is_tbl() => tbl::free(lang, lang.amount(amount)),
        &Advice::Free(amount) => {
            let amount = lang.amount(amount);
            tr!(lang, "Free {amount} anywhere in the map.", "맵 어디에서든 {amount}를 줄이세요.")
        }
        Advice::Take { steps, frees } => {
            let (names, frees) = (terms::steps(steps, lang), lang.bytes(*frees));
            tr!(lang,
                "These steps free {frees} and change no word that players see: {names}.",
                "게임에 나오는 말은 그대로 두고 {frees}를 줄일 수 있습니다: {names}.") + &timing(steps, lang)
        }
        Advice::StillToCut { shortfall, is_utf8 } => {
            // The figure would mislead whoever would not take these.
            let drastic: Vec<_> = shortfall.steps.iter().copied().filter(|step| step.rewrites_text()).collect();
            let (names, rest) = (terms::steps(&drastic, lang), lang.amount(shortfall.rest));
            sentences([
                is_utf8.then(|| tr!(lang,
                    "No option makes it fit as UTF-8.",
                    "UTF-8로는 어떤 옵션을 써도 들어가지 않습니다.")),
                Some(if drastic.is_empty() {
                    tr!(lang,
                        "After every step, {rest} must still go.",
                        "모든 방법을 써도 {rest}를 더 줄여야 합니다.")
                } else {
                    tr!(lang,
                        "After every step (even {names}), {rest} must still go.",
                        "{names}까지 모든 방법을 써도 {rest}를 더 줄여야 합니다.")
                }),
            ])
        }
        Advice::GiveUpUtf8 => tr!(lang,
            "Or give up UTF-8, as the command below does.",
            "아래 명령처럼 UTF-8을 포기하는 방법도 있습니다."),
        Advice::Fix { unasked, .. } if unasked.is_empty() => return None,
        Advice::Fix { unasked, .. } => {
            let names = terms::steps(unasked, lang);
            tr!(lang,
                "To make it fit, this command takes more steps: {names}.",
                "한도 안에 들어가도록 아래 명령에 다음 방법을 추가했습니다: {names}.") + &timing(unasked, lang)
        }
        Advice::Export { .. } => tr!(lang,
            "Take the text out, shorten it, and put it back:",
            "텍스트를 꺼내서 줄인 다음 다시 넣으세요."),
        Advice::AllowStrx if document.origin.table_kind == TableKind::StrX => tr!(lang,
            "As a last choice, give up 1.16.1 and keep STRx: `--target remastered`.",
            "마지막 방법은 1.16.1을 포기하고 STRx를 그대로 쓰는 것입니다: `--target remastered`"),
        Advice::AllowStrx => tr!(lang,
            "As a last choice, give up 1.16.1: with `--target remastered`, the copy gets STRx.",
            "마지막 방법은 1.16.1을 포기하는 것입니다. `--target remastered`를 붙이면 STRx로 저장합니다."),
        Advice::Refused => refusal(document.origin.refusal.as_ref()?, lang),
    })
}

fn timing(steps: &[Step], lang: Lang) -> String {
    let caution = steps.contains(&Step::CarriageReturns).then(|| terms::shorter_display(lang));
    caution.map(|caution| format!(" {caution}")).unwrap_or_default()
}

pub fn refusal(error: &Error, lang: Lang) -> String {
    if error.is(Cause::IsTable) {
        return error.advice(lang);
    }
    let why = error.message(lang);
    tr!(
        lang,
        "strlint cannot write a copy of this map. {why}",
        "strlint로는 고칠 수 없는 맵입니다. {why}"
    )
}

pub fn mend_first(damage: Damage, lang: Lang) -> String {
    let rule = match damage {
        Damage::Incomplete => crate::lint::Rule::IncompleteScenario.id(),
        Damage::Wrapped => crate::lint::Rule::WrappedOffsets.id(),
    };
    tr!(lang, "First mend `{rule}`.", "`{rule}`부터 해결하세요.")
}

/// The words under a caret.
pub fn label(detail: Detail, lang: Lang) -> Option<String> {
    Some(match detail {
        Detail::LimitFallsHere => {
            tr!(lang, "the 65,535 bytes end here", "여기가 65,535바이트 한도입니다")
        }
        Detail::StartsPastLimit => tr!(lang, "starts past byte 65,535", "시작부터 한도 밖입니다"),
        Detail::OnlyNulIsOver => {
            tr!(lang, "only its end mark is over", "끝 표시(NUL)만 한도를 넘습니다")
        }
        Detail::Cut => tr!(lang, "cut inside a character", "글자 중간에서 잘렸습니다"),
        Detail::LostCharacter => tr!(lang, "a character was lost here", "여기서 글자가 깨졌습니다"),
        Detail::LooseJamo => tr!(lang, "stored as separate jamo", "자모가 분리되어 있습니다"),
        Detail::NotInCp949(missing) => terms::unconverted(Unconverted::NotInCp949(missing), lang),
        Detail::TwoReadings => return None,
    })
}

messages! {
    both_readings(cp949, utf8):
        "\"{cp949}\" as CP949, \"{utf8}\" as UTF-8",
        "CP949로는 \"{cp949}\", UTF-8로는 \"{utf8}\"";
    similar_group(saves, id, others): "{saves}: string {id} and {others} like it", "{saves}: 스트링 {id}번 외 {others}개";
    with_first_place(message, place): "{message} See {place}.", "{message} 위치: {place}.";
}

pub fn sentences(all: impl IntoIterator<Item = Option<String>>) -> String {
    all.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
