//! A session is one run of a command, or one look of the server: its flags, language and configuration.

use std::path::{Path, PathBuf};

use strlint::lang::Lang;
use strlint::lint::{Settings, Target};
use strlint::report::{Format, View};
use strlint::text::{Codepage, Encoding};

use super::config::Configs;
use super::error::Failure;
use super::file_system::FileSystem;
use super::{files, git};

/// The flags that every command takes, and that the server is started with.
#[derive(Clone)]
pub struct Flags {
    pub encoding: Option<Encoding>,
    pub codepage: Option<Codepage>,
    pub target: Option<Target>,
    pub top: Option<usize>,
    pub format: Option<Format>,
    pub output: Option<PathBuf>,
    pub lang: Option<Lang>,
    pub config: Option<PathBuf>,
    pub quiet: bool,
}

pub struct Session {
    pub flags: Flags,
    pub view: View,
    pub configs: Configs,
    /// The language server spells paths from this folder. A command leaves them as they were typed.
    pub here: Option<PathBuf>,
}

impl Session {
    /// One run speaks one language. A flag chooses it, or else the configuration at `location`.
    pub fn new(flags: &Flags, location: &Path, locale: impl FnOnce() -> Lang) -> Self {
        let configs = Configs::new(flags.config.clone());
        let mut lang = flags.lang;
        if lang.is_none()
            && let Ok(config) = configs.nearest(location)
        {
            lang = config.lang();
        }
        let lang = lang.unwrap_or_else(locale);

        let format = flags.format.unwrap_or_default();
        let view = View { format, lang, budget: false, top: flags.top, quiet: flags.quiet };
        let mut flags = flags.clone();
        flags.output = flags.output.as_deref().map(files::with_home);
        Self { flags, view, configs, here: None }
    }

    /// Gives the same run on other files.
    pub fn reading(&self, file_system: FileSystem) -> Self {
        let configs = Configs::new(self.flags.config.clone());
        configs.read_from(file_system);
        Self { flags: self.flags.clone(), view: self.view, configs, here: self.here.clone() }
    }

    pub fn lang(&self) -> Lang {
        self.view.lang
    }

    /// Paths in reports and commands count from this folder.
    pub(super) fn working_folder(&self) -> &Path {
        self.here.as_deref().unwrap_or(Path::new("."))
    }

    /// Spells a path for a report or a command.
    pub(super) fn spell(&self, path: &Path) -> String {
        let spelled = match &self.here {
            Some(here) => &files::seen_from(here, &files::absolute(path)),
            None => path,
        };
        spelled.to_string_lossy().into_owned()
    }

    pub fn settings(&self, map: &Path) -> Result<Settings, Failure> {
        Ok(self.with_flags(self.configured(map)?))
    }

    /// Flags win over the map's configuration.
    pub fn with_flags(&self, configured: Settings) -> Settings {
        Settings {
            is_target_chosen: self.flags.target.is_some() || configured.is_target_chosen,
            encoding: self.flags.encoding.unwrap_or(configured.encoding),
            target: self.flags.target.unwrap_or(configured.target),
            codepage: self.flags.codepage.clone().or(configured.codepage.clone()),
            lang: self.lang(),
            tells_who_can_play: self.view.budget
                || matches!(self.view.format, Format::Json | Format::Html),
            ..configured
        }
    }

    pub fn configured(&self, map: &Path) -> Result<Settings, Failure> {
        let map = git::on_disk(map);
        Ok(self.configs.nearest(&map)?.settings(&map))
    }
}

pub fn system_lang() -> Lang {
    lang_of_locale(&sys_locale::get_locale().unwrap_or_default())
}

pub fn lang_of_locale(locale: &str) -> Lang {
    if locale.split(['-', '_']).next() == Some("ko") { Lang::Ko } else { Lang::En }
}
