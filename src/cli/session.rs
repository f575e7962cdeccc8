//! What every command of one run shares: the flags, the language and the configuration.

use std::path::{Path, PathBuf};

use strlint::lang::Lang;
use strlint::lint::{Report, Settings};
use strlint::report::{Format, View, human};

use super::args::{Args, Command, Shared};
use super::configs::Configs;
use super::outcome::{Failure, Status};
use super::output::Output;
use super::{files, language, output, overwrite, revision};
use crate::cli::error::Misuse;

pub struct Session<'a> {
    pub flags: &'a Shared,
    pub view: View,
    pub configs: Configs,
}

impl<'a> Session<'a> {
    pub fn new(args: &'a Args) -> Self {
        let (flags, configs) = (&args.shared, Configs::new(args.shared.config.clone()));
        output::choose_color(flags.color);
        // One run speaks one language: that of its first input's configuration.
        let first_input = match &args.command {
            // Git passes one side as a temporary file, and both must be in one language.
            Some(Command::Export { for_diff: true, .. }) => None,
            Some(Command::Diff { maps, .. }) => maps.last(),
            Some(Command::Log { map } | Command::Fit { map, .. } | Command::Export { map, .. }) => {
                Some(map)
            }
            Some(Command::Fix(fix) | Command::Import { fix, .. }) => Some(&fix.map),
            _ => args.lint.paths.first(),
        };
        let configured =
            || configs.nearest(first_input.map_or(Path::new("."), PathBuf::as_path)).ok()?.lang();
        let view = View {
            format: flags.format.unwrap_or_default(),
            lang: flags.lang.or_else(configured).unwrap_or_else(language::system_lang),
            budget: args.lint.budget,
            top: flags.top,
            quiet: flags.quiet,
        };
        Self { flags, view, configs }
    }

    pub fn lang(&self) -> Lang {
        self.view.lang
    }

    /// The settings for the map at this path. Flags win over the file.
    pub fn settings(&self, map: &Path) -> Result<Settings, Failure> {
        let map = revision::place(map);
        let configured = self.configs.nearest(&map)?.settings(&map);
        Ok(Settings {
            encoding: self.flags.encoding.unwrap_or(configured.encoding),
            target: self.flags.target.unwrap_or(configured.target),
            codepage: self.flags.codepage.clone().or(configured.codepage.clone()),
            lang: self.lang(),
            ..configured
        })
    }

    pub fn check_file(&self, map: &Path, settings: &Settings) -> Result<Report, Failure> {
        revision::check_map(map, settings).map_err(Failure::about(map.to_string_lossy()))
    }

    /// For a command that cannot take a `.tbl`.
    pub fn check_map(&self, map: &Path) -> Result<Report, Failure> {
        let report = self.check_file(map, &self.settings(map)?)?;
        report.document().origin.require_map().map_err(Failure::about(map.to_string_lossy()))?;
        Ok(report)
    }

    /// Whether `log`, `fit` or `fix` is to print JSON. They have no other format for machines.
    pub fn wants_json(&self) -> Result<bool, Failure> {
        match self.view.format {
            Format::Human | Format::Json => Ok(self.view.format == Format::Json),
            _ => Err(Misuse::NoSuchFormat.into()),
        }
    }

    /// `--output`, unless it is `-`, which means standard output.
    pub fn output_file(&self) -> Option<&Path> {
        self.flags.output.as_deref().filter(|path| !files::is_stdin(path))
    }

    /// Standard output, or `--output` if nothing of worth is lost by that.
    pub fn output<'p>(&self, inputs: impl Iterator<Item = &'p Path>) -> Result<Output, Failure> {
        let Some(path) = self.output_file() else {
            return Ok(Output::stdout(self.view.format));
        };
        overwrite::check_report(path, inputs, &self.configs)
            .map_err(Failure::about(path.to_string_lossy()))?;
        Output::create(path, self.view.format)
    }

    /// Prints a command's whole result.
    pub fn print(&self, text: &str, inputs: &[&Path], status: Status) -> Result<Status, Failure> {
        self.output(inputs.iter().copied())?.write(text)?;
        Ok(status)
    }

    /// A remark beside the report, on standard error.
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
