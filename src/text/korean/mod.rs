//! Many Korean endings have two forms, and the last sound of the word before them decides which:
//! 검객이 but 기사가. So a word that is changed can leave a wrong ending behind it.

mod agreement;
mod link;
mod mismatch;
mod renames;
mod rewording;
mod sound;
mod split;
mod table;
mod word;

pub use agreement::{Agreement, Case, Form, StemKind, agree, shows_given_name};
pub use link::Link;
pub use mismatch::{Mismatch, mismatches};
pub use rewording::OldAndNew;
pub use sound::is_syllable;
pub use word::Word;
