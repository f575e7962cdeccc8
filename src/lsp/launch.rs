//! The server is started with flags and a language, from which each session begins.

use std::path::Path;

use strlint::lang::Lang;

use crate::host::session::{Flags, Session};

#[derive(Clone)]
pub struct Launch {
    pub flags: Flags,
    /// The editor's language, or else the system's.
    pub locale: Lang,
}

impl Launch {
    /// Each session reads the configuration afresh.
    pub fn session(&self, location: &Path) -> Session {
        Session::new(&self.flags, location, || self.locale)
    }
}
