//! The pieces of a [remedy](super::remedy), and their words.

use crate::budget::{Shortfall, Step, classic};
use crate::chk::TableKind;
use crate::document::{Document, Origin};
use crate::error::{Cause, Error};
use crate::lang::{Amount, Lang, sentences};

#[derive(Clone)]
pub enum Advice {
    /// The terrain or a trigger rules 1.16.1 out, so the maker should aim for Remastered.
    NeedsRemastered,
    /// What follows keeps STR in a map that needs Remastered anyway.
    StayWithStr,
    /// The command that follows is all that it takes. Where the map fits already, it frees so much.
    CommandIsEnough {
        frees: Option<usize>,
        is_classic: bool,
    },
    /// The maker runs `fix` with these steps, of which no words so far have named the `unasked`.
    Fix {
        steps: Vec<Step>,
        unasked: Vec<Step>,
        is_classic: bool,
    },
    /// No steps are enough.
    Shorten {
        shortfall: Shortfall,
        is_utf8: bool,
    },
    /// The maker shortens the text in an exported file, and imports it with these steps.
    Export {
        steps: Vec<Step>,
        is_classic: bool,
    },
    /// What a copy with these steps gives up, and that the source stays the file to edit.
    AboutCopy(Vec<Step>),
    Remember,
    /// The maker cuts so much by hand, since no command can.
    Cut(Amount),
    /// The maker cuts so much by hand, in place of the command.
    OrCut(Amount),
    /// The maker takes these steps in the editor, and they are enough.
    Take {
        steps: Vec<Step>,
        frees: usize,
    },
    /// What follows does not keep the UTF-8 that was asked for.
    GiveUpUtf8,
    /// The maker replaces the characters that keep strings in UTF-8.
    Retype,
    /// The maker carries the edits of this file over to the present save.
    Carry(String),
    /// `fix` would refuse the map.
    Refused,
    /// STRx is the way out that loses 1.16.1.
    AllowStrx,
}

impl Advice {
    /// Whether the advice is a command, or makes sense only beside one.
    pub fn is_about_command(&self) -> bool {
        use Advice::{AboutCopy, Carry, CommandIsEnough, Export, Fix, Remember};
        matches!(
            self,
            CommandIsEnough { .. }
                | Fix { .. }
                | Export { .. }
                | Carry(_)
                | AboutCopy(_)
                | Remember
        )
    }

    /// Whether the advice starts a new paragraph, behind the commands of the one before.
    pub fn starts_paragraph(&self) -> bool {
        use Advice::{AboutCopy, AllowStrx, GiveUpUtf8, OrCut, Refused, Retype, StayWithStr};
        matches!(
            self,
            StayWithStr | AboutCopy(_) | OrCut(_) | GiveUpUtf8 | Retype | Refused | AllowStrx
        )
    }

    /// Gives no words where a command says it all.
    pub fn words(&self, Document { origin, .. }: &Document, lang: Lang) -> String {
        match self {
            Self::NeedsRemastered => {
                sentences([&needs_remastered(origin, lang), say::aim_for_remastered(lang)])
            }
            Self::StayWithStr => say::stay_with_str(lang).to_owned(),
            &Self::CommandIsEnough { frees, is_classic } => match frees.map(|it| lang.bytes(it)) {
                Some(frees) if is_classic => say::classic_copy_frees(lang, frees),
                Some(frees) => say::copy_frees(lang, frees),
                None if is_classic => say::classic_copy_fits(lang).to_owned(),
                None => say::copy_fits(lang).to_owned(),
            },
            Self::Fix { unasked, .. } if unasked.is_empty() => String::new(),
            Self::Fix { unasked, .. } => {
                with_timing(&say::more_steps(lang, Step::names(unasked, lang)), unasked, lang)
            }
            Self::Shorten { shortfall: Shortfall { steps, rest }, is_utf8 } => {
                let rest = match steps.iter().all(|it| it.is_lossless()) {
                    true => say::shorten(lang, lang.amount(*rest)),
                    false => say::shorten_after_steps(lang, lang.amount(*rest)),
                };
                let by_hand = origin.refusal.as_ref().filter(|_| !steps.is_empty());
                let names = by_hand.map(|_| say::steps_by_hand(lang, Step::names(steps, lang)));
                sentences([
                    if *is_utf8 { say::not_as_utf8(lang) } else { "" },
                    &rest,
                    &names.unwrap_or_default(),
                ])
            }
            Self::Export { .. } => say::export(lang).to_owned(),
            Self::AboutCopy(steps) => {
                let lossy = steps.iter().filter(|step| !step.is_lossless());
                let mut prices: Vec<_> = lossy.map(|step| step.gives_up(origin, lang)).collect();
                prices.dedup();
                let price = (!prices.is_empty()).then(|| {
                    with_timing(&say::copy_gives_up(lang, prices.join(", ")), steps, lang)
                });
                sentences([&price.unwrap_or_default(), say::edit_the_source(lang)])
            }
            Self::Remember => say::remember(lang).to_owned(),
            &Self::Cut(amount) => say::cut(lang, lang.amount(amount)),
            &Self::OrCut(amount) => say::or_cut(lang, lang.amount(amount)),
            Self::Take { steps, frees } => {
                let is_sure = !origin.may_hide_uses() || !steps.iter().any(|it| it.removes_text());
                let words = if is_sure { say::take } else { say::take_with_care };
                with_timing(&words(lang, lang.bytes(*frees), Step::names(steps, lang)), steps, lang)
            }
            Self::GiveUpUtf8 => say::give_up_utf8(lang).to_owned(),
            Self::Retype => say::retype(lang).to_owned(),
            Self::Carry(_) => String::new(),
            Self::Refused => {
                origin.refusal.as_ref().map(|it| refusal(it, lang)).unwrap_or_default()
            }
            Self::AllowStrx if origin.table_kind == TableKind::StrX => {
                say::keep_strx(lang).to_owned()
            }
            Self::AllowStrx => say::get_strx(lang).to_owned(),
        }
    }
}

fn with_timing(words: &str, steps: &[Step], lang: Lang) -> String {
    let timing = steps.contains(&Step::CarriageReturns).then(|| Step::shorter_display(lang));
    sentences([words, timing.unwrap_or_default()])
}

pub fn needs_remastered(origin: &Origin, lang: Lang) -> String {
    say::needs_remastered(lang, classic::obstacles(origin, lang).unwrap_or_default())
}

pub fn refusal(error: &Error, lang: Lang) -> String {
    match error.reason() {
        Some(Cause::IsTable) => error.advice(lang),
        _ => say::refused(lang, error.message(lang)),
    }
}

mod say {
    messages! {
        needs_remastered(obstacles):
            "No cut would make 1.16.1 open this map, since it has {obstacles}.",
            "텍스트를 아무리 줄여도 1.16.1에서는 열 수 없는 맵입니다. 이유: {obstacles}.";
        aim_for_remastered:
            "Write `target = \"remastered\"` in strlint.toml, or add `--target remastered`, and the limit no longer matters.",
            "strlint.toml에 `target = \"remastered\"`라고 적거나 `--target remastered`를 붙이세요. 그러면 용량을 신경 쓰지 않아도 됩니다.";
        stay_with_str: "You can also keep to STR.", "STR을 계속 쓰는 방법도 있습니다.";
        copy_fits:
            "This command writes a copy that fits, and changes no word that players see:",
            "아래 명령만 실행하면 한도 안에 들어가는 복사본이 생깁니다. 게임에 나오는 말은 그대로입니다.";
        classic_copy_fits:
            "This command writes a copy for 1.16.1 that fits, and changes no word that players see:",
            "아래 명령만 실행하면 한도 안에 들어가는 1.16.1용 복사본이 생깁니다. 게임에 나오는 말은 그대로입니다.";
        copy_frees(bytes):
            "This command writes a copy that is {bytes} smaller, and changes no word that players see:",
            "아래 명령만 실행하면 {bytes} 줄어든 복사본이 생깁니다. 게임에 나오는 말은 그대로입니다.";
        classic_copy_frees(bytes):
            "This command writes a copy for 1.16.1 that is {bytes} smaller, and changes no word that players see:",
            "아래 명령만 실행하면 {bytes} 줄어든 1.16.1용 복사본이 생깁니다. 게임에 나오는 말은 그대로입니다.";
        more_steps(names):
            "To make it fit, this command takes more steps: {names}.",
            "한도 안에 들어가도록 아래 명령에 다음 방법을 추가했습니다: {names}.";
        not_as_utf8: "No option makes it fit as UTF-8.", "UTF-8로는 어떤 옵션을 써도 들어가지 않습니다.";
        shorten(rest): "Shorten the text by {rest}.", "텍스트를 {rest} 줄이세요.";
        shorten_after_steps(rest):
            "Shorten the text by {rest}, even after every step.",
            "텍스트를 {rest} 줄이세요. 자동으로 줄이는 방법을 모두 써도 그만큼 넘칩니다.";
        steps_by_hand(names): "The steps are: {names}.", "함께 쓸 방법: {names}.";
        export: "Take the text out, shorten it, and put it back:", "텍스트를 내보내서 줄인 다음 다시 넣으면 됩니다.";
        copy_gives_up(prices): "The copy gives up: {prices}.", "복사본에서 달라지는 점: {prices}.";
        edit_the_source:
            "Keep editing the source.",
            "편집은 계속 원본에서 하고, 복사본은 배포에만 쓰세요.";
        remember:
            "Add `--remember`, and `strlint build` makes the copy again after each save.",
            "`--remember`를 붙여 두면 다음부터는 저장한 뒤 `strlint build`만 실행하면 됩니다.";
        cut(amount): "Cut {amount}, anywhere.", "어느 텍스트에서든 {amount}를 줄이세요.";
        or_cut(amount): "Or cut {amount} in the editor.", "에디터에서 {amount}를 직접 줄여도 됩니다.";
        take(frees, names):
            "These steps free {frees} and change no word that players see: {names}.",
            "게임에 나오는 말은 그대로 두고 {frees}를 줄일 수 있습니다: {names}.";
        take_with_care(frees, names):
            "These steps free {frees}, if no EUD code shows what they drop: {names}.",
            "지우는 텍스트를 EUD 코드가 쓰지 않는다면 {frees}를 줄일 수 있습니다: {names}.";
        give_up_utf8: "Or give up UTF-8.", "UTF-8을 포기하는 방법도 있습니다.";
        retype:
            "Reword the strings that would stay UTF-8, without the characters that cause it. 1.16.1 garbles them.",
            "UTF-8로 남는 스트링은 1.16.1에서 깨집니다. 문제가 되는 글자를 빼거나 다른 말로 바꾸세요.";
        refused(why):
            "strlint cannot write a copy of this map. {why}",
            "strlint로는 고칠 수 없는 맵입니다. {why}";
        keep_strx:
            "Or give up 1.16.1 and keep STRx, with `--target remastered`.",
            "1.16.1을 포기하고 STRx를 그대로 쓰려면 `--target remastered`를 붙이세요.";
        get_strx:
            "Or give up 1.16.1: with `--target remastered`, the copy gets STRx.",
            "1.16.1을 포기하고 STRx로 저장하려면 `--target remastered`를 붙이세요.";
    }
}
