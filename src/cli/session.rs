//! What every command of one run shares: the flags, the language and the configuration.

use std::path::{Path, PathBuf};

use strlint::lang::{Lang, printable};
use strlint::lint::Settings;
use strlint::report::{Format, View, human};

use super::args::{Args, Command, Shared};
use super::config::Configs;
use super::error::{Failure, Misuse, Status};
use super::file_system::FileSystem;
use super::output::{self, Output};
use super::{files, git, words};

pub struct Session {
    pub flags: Shared,
    pub view: View,
    pub configs: Configs,
    /// The language server spells paths from this folder. A command leaves them as they were typed.
    pub here: Option<PathBuf>,
}

impl Session {
    /// One run speaks one language. A flag chooses it, or else the configuration at `location`.
    pub fn new(flags: &Shared, location: &Path, locale: impl FnOnce() -> Lang) -> Self {
        let configs = Configs::new(flags.config.clone());
        let lang =
            flags.lang.or_else(|| configs.nearest(location).ok()?.lang()).unwrap_or_else(locale);
        let format = flags.format.unwrap_or_default();
        let view = View { format, lang, budget: false, top: flags.top, quiet: flags.quiet };
        let mut flags = flags.clone();
        flags.output = flags.output.as_deref().map(files::with_home);
        Self { flags, view, configs, here: None }
    }

    pub fn of_command(args: &Args) -> Self {
        let input = match &args.command {
            // Git passes one side as a temporary file, and both must be in one language.
            Some(Command::Export(export)) => Some(&export.map).filter(|_| !export.for_diff),
            Some(Command::Find { paths, .. }) => paths.first(),
            Some(Command::Build(build)) => build.maps.first(),
            Some(Command::Diff { maps, .. }) => maps.last(),
            Some(Command::Log { map } | Command::Fit { map, .. }) => Some(map),
            Some(Command::Fix(fix) | Command::Import { fix, .. }) => Some(&fix.map),
            _ => args.lint.paths.first(),
        };
        let location = input.map_or(Path::new("."), PathBuf::as_path);
        let mut session = Self::new(&args.shared, location, system_lang);
        session.view.budget = args.lint.budget;
        session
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

    /// Most commands have no format for machines but JSON.
    pub fn wants_json(&self) -> Result<bool, Failure> {
        match self.view.format {
            Format::Human | Format::Json => Ok(self.view.format == Format::Json),
            _ => Err(Misuse::NoSuchFormat.into()),
        }
    }

    /// `-o -` means standard output, and so names no file.
    pub fn output_file(&self) -> Option<&Path> {
        self.flags.output.as_deref().filter(|path| !files::is_stdin(path))
    }

    /// Opens standard output, or `--output` if nothing of worth is lost by that.
    pub fn output(&self, inputs: &[&Path]) -> Result<Output, Failure> {
        let Some(path) = self.output_file() else { return Ok(Output::stdout(self.view.format)) };
        output::check_report(path, inputs, &self.configs)
            .and_then(|()| Output::create(path, self.view.format))
            .map_err(Failure::about(path))
    }

    /// Prints a command's whole result. A failure goes to standard output rather than over an
    /// earlier report.
    pub fn print(&self, text: &str, inputs: &[&Path], status: Status) -> Result<Status, Failure> {
        let mut output = self.output(inputs)?;
        if status == Status::Error && self.keeps_earlier_report() {
            output = Output::stdout(self.view.format);
        }
        output.write(text)?;
        output.finish()?;
        Ok(status)
    }

    /// A run that has failed asks this, and the user is told if the answer is yes.
    pub fn keeps_earlier_report(&self) -> bool {
        let Some(file) = self.output_file().filter(|it| output::has_content(it)) else {
            return false;
        };
        let name = printable(&file.to_string_lossy());
        self.remark(&(words::kept_earlier(self.lang(), name) + "\n"));
        true
    }

    /// Writes to standard error, beside the report.
    pub fn remark(&self, text: &str) {
        output::remark(text);
    }

    pub fn say(&self, words: fn(Lang) -> &'static str) {
        self.remark(&format!("{}\n", words(self.lang())));
    }

    pub fn complain(&self, failure: &Failure) {
        self.remark(&human::error(&failure.name, &failure.error, self.lang()));
    }
}

pub fn system_lang() -> Lang {
    lang_of_locale(&sys_locale::get_locale().unwrap_or_default())
}

pub fn lang_of_locale(locale: &str) -> Lang {
    if locale.split(['-', '_']).next() == Some("ko") { Lang::Ko } else { Lang::En }
}
