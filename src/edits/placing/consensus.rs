//! Several rows may have a say about one string or one text. They agree, or they do not.

use crate::edits::anchor::Hash;

/// The text that some rows want, if they agree on one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Consensus {
    #[default]
    Nobody,
    On(Hash),
    Split,
}

impl Consensus {
    pub fn add(&mut self, text: Hash) {
        *self = if self.allows(text) { Self::On(text) } else { Self::Split };
    }

    /// Whether nobody wants another text.
    pub fn allows(self, text: Hash) -> bool {
        self == Self::Nobody || self == Self::On(text)
    }
}
