//! A next step is the one thing that a maker should do, as data. The terminal words it as a
//! command, the app as a button and the language server as help, and none of them chooses one.
//!
//! `table.rs` chooses the step, by the [`Needs`] of a map or a copy. Start reading there.
//!
//! | File | Works out |
//! |---|---|
//! | `source.rs` | How to mend the map that the maker edits, or give it STRx |
//! | `remastered.rs` | When to give up 1.16.1 or STR |
//! | `rewording.rs` | When the text must be updated or retyped |
//! | `shrinking.rs`, `savings.rs` | Which savings reach a goal, and how much is left to cut |
//! | `refusal.rs` | The step for a copy that is refused |
//! | `after_copy.rs` | What the source needs after `fix` or `import` |
//! | `naming.rs` | The names of new files |
//!
//! Every recipe that is advised has been measured as it would be written.

mod adviser;
mod after_copy;
mod naming;
mod needs;
mod refusal;
mod remastered;
mod rewording;
mod savings;
mod shrinking;
mod site;
mod source;
mod table;
mod ticks;

use std::rc::Rc;

pub use adviser::Adviser;
pub use naming::{PathParts, RELEASE_FOLDER};
pub use needs::Needs;
pub use site::{Folder, Site};
pub use table::Urgency;
pub use ticks::{TickEffect, TickSet, Ticks};

use crate::budget::Step;
use crate::edited::EditedMap;
use crate::error::Error;
use crate::lang::ByteAmount;
use crate::lint::{Goal, Order, StuckText};

#[derive(Clone)]
pub struct NextStep {
    pub action: Action,
    /// The copy that the step is about, with the recipe that it should have afterwards.
    pub order: Order,
    /// The map under that recipe.
    pub copy: Rc<EditedMap>,
    /// The target is the map's own, so another is chosen for the map and not in this copy's recipe.
    pub is_about_map: bool,
    /// This copy for Remastered would serve as well as the step, and is offered beside it.
    pub or_remastered: Option<Order>,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    /// The map is damaged, and no copy can mend it.
    Restore,
    /// The map is damaged. The maker makes the cut, if there is one, writes the copy, and goes on
    /// with that in the map's place.
    Mend(Option<Cut>),
    /// The copy that was written is the mended map, so the maker goes on with it.
    UseMended,
    /// The map is a release's output, so its source is what has to change.
    LintSource(String),
    ChooseRemastered {
        why: Why,
        /// The map has a full STR, so this copy with STRx takes its place first.
        lift: Option<Order>,
    },
    /// The maker writes the copy, which has STRx, and goes on with that in place of the source.
    Lift,
    /// The copy that was written has STRx, so the maker goes on with it.
    UseLifted {
        /// The map had STRx already and the copy has no edits, so the copy can be deleted.
        is_needless: bool,
    },
    /// strlint cannot give the source STRx, for this reason, so the maker starts in the editor.
    LiftByHand(Error),
    /// The map lacks sections, which the editor writes when it saves.
    Resave,
    /// The text file is brought up to date with the map.
    UpdateText {
        /// The file has ids and no anchors.
        lacks_anchors: bool,
    },
    /// The maker replaces the characters that keep strings in UTF-8.
    Retype(StuckText),
    /// The maker writes the copy, whose steps reach the goal.
    Copy {
        /// The advice adds these steps to the recipe.
        new_steps: Vec<Step>,
        /// Where the map fits already, the copy has so many bytes fewer.
        frees: Option<usize>,
    },
    /// The steps do not reach the goal, so text has to go as well.
    Cut(Cut),
    /// strlint cannot write the map, so the maker does all in the editor.
    CutByHand {
        cut: Cut,
        /// Without the steps, so much would have to go.
        without_steps: ByteAmount,
    },
    /// The maker may go on with the copy, in place of the source.
    NewSource,
}

/// Says why the map is better made for Remastered alone.
#[derive(Clone, PartialEq)]
pub enum Why {
    /// The terrain, a trigger or compiled code rules 1.16.1 out.
    RuledOut,
    /// The target is `classic`, and no copy can meet it. The maker may rather change the map.
    NotClassic,
    /// This file of an EUD project lies beside the map.
    EudProject(String),
    /// So many percent of the text would have to go after every step.
    TooLong(usize),
}

#[derive(Clone, PartialEq)]
pub struct Cut {
    /// So much must go once the steps are taken.
    pub amount: ByteAmount,
    pub goal: Goal,
    /// The advice adds these steps to the recipe.
    pub new_steps: Vec<Step>,
    /// UTF-8 was asked for, and without it no text would have to go.
    pub is_for_utf8: bool,
    /// The copy's text file has too few of the map's strings to make the cut in.
    pub lacks_rows: bool,
    /// So many edits in that file are marked for review, and are not counted.
    pub for_review: usize,
}

impl Cut {
    fn by_hand(amount: ByteAmount, goal: Goal, new_steps: Vec<Step>) -> Self {
        Self { amount, goal, new_steps, is_for_utf8: false, lacks_rows: false, for_review: 0 }
    }
}

impl Action {
    /// Gives the stable name that JSON has for it.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Restore | Self::Mend(_) | Self::UseMended => "mend",
            Self::LintSource(_) => "lint-source",
            Self::ChooseRemastered { .. } => "choose-remastered",
            Self::Lift | Self::UseLifted { .. } | Self::LiftByHand(_) => "strx",
            Self::Resave => "resave",
            Self::UpdateText { .. } => "update-text",
            Self::Retype(_) => "retype",
            Self::Copy { .. } | Self::NewSource => "copy",
            Self::Cut(_) | Self::CutByHand { .. } => "cut",
        }
    }

    pub fn cut(&self) -> Option<&Cut> {
        match self {
            Self::Cut(cut) | Self::CutByHand { cut, .. } | Self::Mend(Some(cut)) => Some(cut),
            _ => None,
        }
    }
}

impl NextStep {
    /// Whether `copy` changes no more of the map's text than this step's would, edits aside.
    pub fn covers(&self, copy: &EditedMap) -> bool {
        let is_taken = |step: &Step| step.is_lossless() || self.copy.steps.contains(step);
        !copy.is_classic() && copy.steps.iter().all(is_taken)
    }
}
