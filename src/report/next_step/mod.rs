//! Words a next step. Its explanations name no command, so the app shares them. Its instructions
//! join those to the commands, for whoever can type one.

mod explanations;
mod instructions;
mod words;

pub use explanations::{
    about_copy, amount_to_cut, as_cp949, before_draft, cut_by_hand, ignore, lift_by_hand,
    needs_remastered, promise_of_button, reason_for_remastered, refusal, resave, restore, retype,
    str_is_dangerous, takes_steps, why_by_hand,
};
pub use instructions::{help, help_with_choice, offer_to_lift, sole_command};
pub use words::replace_source;

use crate::advice::NextStep;
use crate::document::Origin;
use crate::lang::Lang;

fn lang_of(step: &NextStep) -> Lang {
    step.copy.original.settings.lang
}

fn origin_of(step: &NextStep) -> &Origin {
    &step.copy.original.document().origin
}
