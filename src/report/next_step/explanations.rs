//! The parts of a next step that hold whether it is taken with a command or with a button. A part
//! that has nothing to say is empty.

use super::{lang_of, origin_of, words as say};
use crate::advice::{Action, Cut, NextStep, RELEASE_FOLDER, Site, Why};
use crate::budget::{RemasteredOnly, Step, classic};
use crate::document::{Damage, Origin};
use crate::error::{Cause, Error};
use crate::lang::{ByteAmount, Lang, printable, sentences};
use crate::lint::{Goal, Order, Standing, StuckText};
use crate::text::Encoding;

pub fn reason_for_remastered(step: &NextStep, why: &Why) -> String {
    let lang = lang_of(step);
    let origin = origin_of(step);
    match why {
        Why::NotClassic if !classic::is_ruled_out(origin) => say::no_copy(lang).to_owned(),
        Why::RuledOut | Why::NotClassic => needs_remastered(origin, lang),
        Why::EudProject(script) => say::eud_project(lang, printable(script)),
        Why::TooLong(percent) => say::too_long(lang, percent),
    }
}

/// Says what rules 1.16.1 out. Where no obstacle is named, that is compiled code.
pub fn needs_remastered(origin: &Origin, lang: Lang) -> String {
    let obstacles = classic::obstacles(origin, lang);
    say::needs_remastered(lang, obstacles.unwrap_or_else(|| RemasteredOnly::EudPayload.words(lang)))
}

/// Says why strlint writes no copy, and what to do about that.
pub fn refusal(error: &Error, lang: Lang) -> String {
    match error.reason() {
        Some(Cause::IsTable) => error.advice(lang),
        _ => say::refused(lang, error.message(lang)),
    }
}

/// Says why strlint writes no copy, unless the run has asked for one and has just been told.
fn unwritable(step: &NextStep, error: &Error) -> String {
    let lang = lang_of(step);
    if step.is_about_map { say::refused(lang, error.cause(lang)) } else { String::new() }
}

/// Says why strlint does not make a cut itself.
pub fn why_by_hand(step: &NextStep) -> String {
    match &origin_of(step).refusal {
        Some(error) => refusal(error, lang_of(step)),
        None => String::new(),
    }
}

pub fn str_is_dangerous(lang: Lang) -> String {
    sentences([say::lift_first(lang), say::past_limit(lang)])
}

/// Says why this step must be taken before a draft is added to the map.
pub fn before_draft(step: &NextStep) -> &'static str {
    match origin_of(step).damage() {
        Some(_) => say::draft_for_damaged(lang_of(step)),
        None => say::draft_fills_source(lang_of(step)),
    }
}

/// Says how the source gets STRx, where `error` keeps strlint from doing that.
pub fn lift_by_hand(step: &NextStep, error: &Error) -> String {
    let lang = lang_of(step);
    let map = &step.copy.original;
    let safely_advised = map.with_safe_advice(error.clone());
    match error.reason() {
        // This error's own advice says to add no text first, so `lift_first` would repeat it.
        Some(Cause::OldVersion(..)) => {
            sentences([say::past_limit(lang), &safely_advised.message(lang), say::then_lint(lang)])
        }
        Some(Cause::EudTriggers(..)) => {
            let cut_first = map.before_saving(lang);
            let care = if cut_first.is_empty() { say::keep_backup(lang) } else { &cut_first };
            let reason = unwritable(step, error);
            sentences([&str_is_dangerous(lang), &reason, care, say::switch_in_editor(lang)])
        }
        _ => sentences([str_is_dangerous(lang), refusal(&safely_advised, lang)]),
    }
}

/// Gives only the advice, since the finding or the error has named the missing sections.
pub fn resave(step: &NextStep) -> String {
    match step.copy.original.refusal() {
        Some(error) => error.advice(lang_of(step)),
        None => String::new(),
    }
}

/// Says what to do about damage that no copy can mend.
pub fn restore(step: &NextStep) -> String {
    let lang = lang_of(step);
    let Some(error) = &step.copy.original.own_refusal() else { return String::new() };
    if origin_of(step).damage() != Some(Damage::Wrapped) {
        return error.advice(lang);
    }
    sentences([say::keep_from_editor(lang), &unwritable(step, error), &error.advice(lang)])
}

/// `text_file` names the file that has the edits, if the maker makes them in one.
pub fn retype(step: &NextStep, text_file: Option<&str>, stuck: StuckText) -> String {
    let lang = lang_of(step);
    let words = say::retype(lang, where_to_retype(text_file, stuck, lang));
    if stuck.map == 0 {
        return words;
    }
    sentences([words, step.copy.original.before_saving(lang)])
}

fn where_to_retype(text_file: Option<&str>, stuck: StuckText, lang: Lang) -> String {
    if stuck.edits == 0 {
        return say::in_editor(lang).to_owned();
    }
    match text_file {
        Some(file) if stuck.map == 0 => say::in_file(lang, printable(file)),
        Some(file) => say::in_both(lang, printable(file)),
        None => say::in_edits(lang).to_owned(),
    }
}

/// Says what the copy that the app's button gives would be.
pub fn promise_of_button(step: &NextStep) -> String {
    promise_by(step, say::button_gives(lang_of(step)))
}

/// Says what the command's copy would be, and which steps it takes that the recipe did not have.
pub fn promise_of_command(step: &NextStep, new_steps: &[Step]) -> String {
    let lang = lang_of(step);
    let promise = promise_by(step, say::command_writes(lang));
    if new_steps.is_empty() {
        return promise;
    }
    sentences([&promise, &takes_steps(new_steps, lang), shorter_display(new_steps, lang)])
}

/// `subject` starts the sentence, as "This command writes" does.
fn promise_by(step: &NextStep, subject: &str) -> String {
    let lang = lang_of(step);
    let copy = if step.copy.is_classic() { say::classic_copy(lang) } else { say::copy(lang) };
    let size = match step.action {
        Action::Copy { frees: Some(frees), .. } if frees > 0 => {
            say::copy_frees(lang, subject, copy, lang.bytes(frees))
        }
        _ => say::copy_fits(lang, subject, copy),
    };
    let text =
        if step.copy.edits.is_empty() { say::same_words(lang) } else { say::only_your_edits(lang) };
    sentences([&size, text])
}

pub fn takes_steps(steps: &[Step], lang: Lang) -> String {
    say::takes_steps(lang, Step::names(steps, lang))
}

/// Warns that text is shown for a shorter time, if one of the steps does that.
fn shorter_display(steps: &[Step], lang: Lang) -> &'static str {
    if steps.contains(&Step::CarriageReturns) { Step::shorter_display(lang) } else { "" }
}

/// Says what a maker must know who has not had this copy before.
pub fn about_copy(step: &NextStep, site: &Site) -> String {
    let lang = lang_of(step);
    if origin_of(step).damage().is_some() {
        return say::keep_from_editor(lang).to_owned();
    }
    match step.order.standing {
        Standing::Configured => String::new(),
        Standing::Once => say::edit_the_source(lang).to_owned(),
        Standing::Remembered => {
            sentences([say::build_again(lang), &ignore(&step.order, site, lang)])
        }
    }
}

/// Says how to keep the copy out of git, if git would take it.
pub fn ignore(order: &Order, site: &Site, lang: Lang) -> String {
    if site.would_commit(order) { say::ignore(lang, RELEASE_FOLDER) } else { String::new() }
}

/// Says how much must go, in which encoding, and what that reaches.
pub fn amount_to_cut(step: &NextStep, cut: &Cut) -> String {
    let lang = lang_of(step);
    let encoding = match step.copy.copy().budget.encoding {
        Encoding::Stored => Step::encoding_after(&step.copy.steps),
        judged => judged,
    };
    let mut amount = lang.amount(cut.amount);
    if encoding != Encoding::Stored && !matches!(step.action, Action::CutByHand { .. }) {
        amount = say::counted_as(lang, amount, encoding.id().to_uppercase());
    }
    say::shorten(lang, to_reach(cut.goal, lang), amount)
}

/// Points to CP949, if UTF-8 is all that makes the cut needed.
pub fn as_cp949(cut: &Cut, lang: Lang) -> &'static str {
    if cut.is_for_utf8 { say::fits_as_cp949(lang) } else { "" }
}

fn to_reach(goal: Goal, lang: Lang) -> String {
    match goal {
        Goal::Limit(_) => say::to_fit(lang).to_owned(),
        // The goal is the largest size that gets no warning.
        Goal::Threshold(most) => say::to_end_warning(lang, lang.bytes(most + 1)),
        Goal::Budget(budget) => say::to_keep_budget(lang, lang.bytes(budget)),
    }
}

/// Says how much must go in the editor, and how much of that the steps would free.
pub fn cut_by_hand(step: &NextStep, cut: &Cut, without_steps: ByteAmount) -> String {
    let lang = lang_of(step);
    let map = &step.copy.original;
    let whole_cut = if cut.goal == Goal::STR && map.overflows_when_saved() {
        map.before_saving(lang)
    } else {
        say::shorten(lang, to_reach(cut.goal, lang), lang.amount(without_steps))
    };
    if cut.new_steps.is_empty() {
        return whole_cut;
    }

    let names = Step::names(&cut.new_steps, lang);
    let by_steps = if cut.amount.bytes == 0 {
        say::steps_are_enough(lang, names)
    } else {
        say::steps_free(lang, lang.bytes(without_steps.bytes - cut.amount.bytes), names)
    };
    let may_drop_shown_text =
        origin_of(step).may_hide_uses() && cut.new_steps.iter().any(|step| step.removes_text());
    let care = if may_drop_shown_text { say::take_care(lang) } else { "" };
    sentences([&whole_cut, &by_steps, care, shorter_display(&cut.new_steps, lang)])
}
