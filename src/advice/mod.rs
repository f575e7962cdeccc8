//! A next step is the one thing that a maker should do, as data. The terminal words it as a
//! command, the app as a button and the language server as help, and none of them chooses one.

mod adviser;
mod site;
mod steps;
mod ticks;

use std::rc::Rc;

pub use adviser::Adviser;
pub use site::{Folder, Name, RELEASE_FOLDER, Site};
pub use ticks::Ticks;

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
    /// The map's own target decides, and not one that a run or a recipe has named for this copy.
    pub is_about_map: bool,
    /// This copy for Remastered would end the matter too, and is worth offering.
    pub or_remastered: Option<Order>,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    /// The map is damaged, and no copy can mend it.
    Restore,
    /// The map is damaged. The maker writes the copy, and goes on with that in its place.
    Mend(Option<Cut>),
    /// The copy is that mended one.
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
    /// The copy is that one with STRx.
    UseLifted {
        /// The map was all that already, so the copy can go.
        is_needless: bool,
    },
    /// strlint cannot give the source STRx, for this reason, so the maker starts in the editor.
    LiftByHand(Error),
    /// The map lacks sections, which the editor writes when it saves.
    Resave,
    /// The text file is brought up to date with the map.
    UpdateText {
        /// The file has ids and no anchors.
        is_bare: bool,
    },
    /// The maker replaces the characters that keep strings in UTF-8.
    Retype(StuckText),
    /// The recipe is enough.
    Copy {
        /// The recipe did not have these before.
        new_steps: Vec<Step>,
        /// Where the map fits already, the copy has so many bytes fewer.
        frees: Option<usize>,
    },
    /// The recipe is not enough, so text has to go as well.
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
    /// The recipe did not have these before.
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
    /// Whether that copy changes no more of the map's text than this step's would, edits aside.
    pub fn covers(&self, copy: &EditedMap) -> bool {
        let is_taken = |step: &Step| step.is_lossless() || self.copy.steps.contains(step);
        !copy.is_classic() && copy.steps.iter().all(is_taken)
    }

    /// Of several releases' steps, the one with the lowest rank comes first.
    pub fn rank(&self) -> u8 {
        match self.action {
            Action::Restore
            | Action::Mend(_)
            | Action::UseMended
            | Action::UseLifted { .. }
            | Action::LintSource(_)
            | Action::Resave => 0,
            Action::ChooseRemastered { .. } | Action::Lift | Action::LiftByHand(_) => 1,
            Action::UpdateText { .. } => 2,
            Action::Retype(_) => 3,
            Action::Copy { .. } | Action::NewSource => 4,
            Action::Cut(_) | Action::CutByHand { .. } => 5,
        }
    }
}
