//! What the server was started with.

use std::path::Path;

use strlint::lang::Lang;
use strlint::report::{Format, View};

use crate::cli::args::Shared;
use crate::cli::configs::Configs;
use crate::cli::session::Session;

#[derive(Clone)]
pub struct Setup {
    pub flags: Shared,
    /// The editor's language, or else the system's.
    pub locale: Lang,
}

impl Setup {
    /// With the configuration as it is now, in the language of the one at this place.
    pub fn session(&self, place: &Path) -> Session<'_> {
        let configs = Configs::new(self.flags.config.clone());
        let configured = || configs.nearest(place).ok()?.lang();
        let lang = self.flags.lang.or_else(configured).unwrap_or(self.locale);
        let view = View { format: Format::Human, lang, budget: false, top: None, quiet: true };
        Session { flags: &self.flags, view, configs }
    }
}
