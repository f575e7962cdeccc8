//! The flags and subcommands, with their help in both languages.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{
    NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser,
};
use clap::{Arg, ArgAction, ColorChoice, CommandFactory, Parser, Subcommand, ValueHint};
use strlint::budget::Step;
use strlint::lang::Lang;
use strlint::lint::{Rule, Target};
use strlint::report::Format;
use strlint::text::{Codepage, Encoding};
use strum::VariantNames;

use super::help::{self, say};
use crate::host::session::Flags;

#[derive(Parser)]
#[command(
    name = "strlint",
    bin_name = "strlint",
    version,
    about = say(help::about),
    after_help = say(help::start_here),
    subcommand_help_heading = say(help::commands),
    disable_help_subcommand = true,
    disable_help_flag = true,
    disable_version_flag = true,
    args_override_self = true,
)]
pub struct Args {
    #[command(flatten, next_help_heading = say(help::linting))]
    pub lint: LintArgs,
    #[command(flatten, next_help_heading = say(help::options))]
    pub shared: SharedArgs,
    #[command(subcommand)]
    pub command: Option<Command>,
}

impl Args {
    /// Gives the place whose configuration chooses the run's language.
    pub fn location(&self) -> &Path {
        let input = match &self.command {
            // Git passes one side as a temporary file, and both must be in one language.
            Some(Command::Export(export)) if export.for_diff => None,
            Some(Command::Export(export)) => Some(&export.map),
            Some(Command::Find { paths, .. }) => paths.first(),
            Some(Command::Build(build)) => build.maps.first(),
            Some(Command::Diff { maps, .. }) => maps.last(),
            Some(Command::Log { map } | Command::Fit { map, .. }) => Some(map),
            Some(Command::Fix(fix) | Command::Import { fix, .. }) => Some(&fix.map),
            _ => self.lint.paths.first(),
        };
        input.map_or(Path::new("."), PathBuf::as_path)
    }
}

pub fn command() -> clap::Command {
    let command = Args::command().help_template(say(help::template));
    let global_flags: Vec<Arg> = command.get_arguments().cloned().collect();
    command.mut_subcommands(|subcommand| {
        let own_flags = own_flags(&subcommand, &global_flags);
        subcommand.help_template(say(help::template)).args(own_flags)
    })
}

/// Copies the global flags that mean something else in this subcommand. In its help, each copy
/// takes the global flag's place.
fn own_flags(subcommand: &clap::Command, global_flags: &[Arg]) -> Vec<Arg> {
    let Ok(name) = subcommand.get_name().parse() else { return Vec::new() };
    let mut own = Vec::new();
    for flag in global_flags {
        if flag.get_id() == "format" {
            own.extend(own_format_flag(name, flag.clone()));
        }
        if flag.get_id() == "encoding" && matches!(name, CommandName::Fix | CommandName::Import) {
            own.push(flag.clone().help(say(help::encoding_of_copy)));
        }
    }
    own
}

fn own_format_flag(name: CommandName, flag: Arg) -> Option<Arg> {
    use CommandName::{
        Build, Completions, Diff, Explain, Export, Find, Fit, Fix, Import, InstallHook, Log, Lsp,
    };
    match name {
        Log | Fit | Fix | Import | Build | Find => Some(flag.help(say(help::two_formats))),
        Diff => Some(flag.help(say(help::formats_of_diff))),
        Export => Some(flag.hide(true)),
        Explain | InstallHook | Lsp | Completions => None,
    }
}

#[derive(clap::Args, Default, PartialEq, Eq)]
pub struct LintArgs {
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath, help = say(help::paths))]
    pub paths: Vec<PathBuf>,
    #[arg(long, help = say(help::budget))]
    pub budget: bool,
    #[arg(long, help = say(help::deny_warnings))]
    pub deny_warnings: bool,
    #[arg(long, conflicts_with = "watch", help = say(help::staged))]
    pub staged: bool,
    #[arg(long, help = say(help::watch))]
    pub watch: bool,
    #[arg(long, conflicts_with_all = ["staged", "watch", "force_exclude"], help = say(help::remember_settings))]
    pub remember: bool,
    #[arg(long, help = say(help::force_exclude))]
    pub force_exclude: bool,
}

impl LintArgs {
    pub fn roots(&self) -> Vec<&Path> {
        or_here(&self.paths)
    }
}

/// Gives the paths that were named, or else the current folder.
pub fn or_here(paths: &[PathBuf]) -> Vec<&Path> {
    if paths.is_empty() {
        return vec![Path::new(".")];
    }
    paths.iter().map(PathBuf::as_path).collect()
}

#[derive(clap::Args)]
pub struct SharedArgs {
    #[arg(long, global = true, ignore_case = true, value_parser = one_of::<Encoding>(), hide_possible_values = true, help = say(help::encoding))]
    pub encoding: Option<Encoding>,
    #[arg(long, global = true, value_name = "LABEL", help = say(help::codepage))]
    pub codepage: Option<Codepage>,
    #[arg(long, global = true, ignore_case = true, value_parser = one_of::<Target>(), hide_possible_values = true, help = say(help::target))]
    pub target: Option<Target>,
    #[arg(long, global = true, value_name = "N", help = say(help::top))]
    pub top: Option<usize>,
    #[arg(long, global = true, ignore_case = true, value_parser = one_of::<Format>(), hide_possible_values = true, help = say(help::format))]
    pub format: Option<Format>,
    #[arg(short, long, global = true, value_name = "FILE", help = say(help::output))]
    pub output: Option<PathBuf>,
    #[arg(long, global = true, ignore_case = true, value_parser = one_of::<Lang>(), hide_possible_values = true, help = say(help::lang))]
    pub lang: Option<Lang>,
    #[arg(long, global = true, value_name = "WHEN", hide_possible_values = true, help = say(help::color))]
    pub color: Option<ColorChoice>,
    #[arg(long, global = true, value_name = "FILE", help = say(help::config))]
    pub config: Option<PathBuf>,
    #[arg(short, long, global = true, help = say(help::quiet))]
    pub quiet: bool,
    #[arg(short, long, global = true, action = ArgAction::Help, help = say(help::help))]
    help: Option<bool>,
    #[arg(short = 'V', long, action = ArgAction::Version, help = say(help::version))]
    version: Option<bool>,
}

impl SharedArgs {
    pub fn flags(&self) -> Flags {
        Flags {
            encoding: self.encoding,
            codepage: self.codepage.clone(),
            target: self.target,
            top: self.top,
            format: self.format,
            output: self.output.clone(),
            lang: self.lang,
            config: self.config.clone(),
            quiet: self.quiet,
        }
    }
}

#[derive(Subcommand, PartialEq, strum::EnumDiscriminants)]
#[strum_discriminants(
    name(CommandName),
    derive(strum::EnumString),
    strum(serialize_all = "kebab-case")
)]
pub enum Command {
    #[command(about = say(help::explain), next_help_heading = say(help::arguments))]
    Explain {
        #[arg(value_parser = PossibleValuesParser::new(Rule::IDS), hide_possible_values = true, help = say(help::rule))]
        rule: Option<String>,
    },
    #[command(
        about = say(help::diff),
        next_help_heading = say(help::arguments),
        override_usage = "strlint diff [OPTIONS] <OLD> <NEW>\n       strlint diff [OPTIONS] --base <REV> [MAP]...",
    )]
    Diff {
        #[arg(value_name = "MAP", help = say(help::sides))]
        maps: Vec<PathBuf>,
        #[arg(long, value_name = "REV", help_heading = say(help::options), help = say(help::base))]
        base: Option<String>,
    },
    #[command(about = say(help::log), next_help_heading = say(help::arguments))]
    Log {
        #[arg(help = say(help::map))]
        map: PathBuf,
    },
    #[command(about = say(help::fit), next_help_heading = say(help::arguments))]
    Fit {
        #[arg(display_order = 0, help = say(help::map))]
        map: PathBuf,
        #[arg(display_order = 1, value_name = "DRAFT", required = true, help = say(help::drafts))]
        drafts: Vec<PathBuf>,
    },
    #[command(about = say(help::fix))]
    Fix(FixArgs),
    #[command(about = say(help::export))]
    Export(ExportArgs),
    #[command(about = say(help::import), after_help = say(help::import_details))]
    Import {
        #[command(flatten)]
        fix: FixArgs,
        #[arg(display_order = 1, help_heading = say(help::arguments), help = say(help::edited_file))]
        file: PathBuf,
        #[arg(long, help_heading = say(help::options), help = say(help::skip_conflicts))]
        skip_conflicts: bool,
        #[arg(long, help_heading = say(help::options), help = say(help::by_id))]
        by_id: bool,
    },
    #[command(about = say(help::build))]
    Build(BuildArgs),
    #[command(about = say(help::find), next_help_heading = say(help::arguments))]
    Find {
        #[arg(display_order = 0, value_parser = NonEmptyStringValueParser::new(), help = say(help::text_to_find))]
        text: String,
        #[arg(display_order = 1, value_name = "PATH", value_hint = ValueHint::AnyPath, help = say(help::paths))]
        paths: Vec<PathBuf>,
    },
    #[command(about = say(help::install_hook))]
    InstallHook {
        #[arg(long, help_heading = say(help::options), help = say(help::hook_for_diff))]
        diff: bool,
    },
    #[command(about = say(help::lsp))]
    Lsp {
        // Editors pass this flag, though there is no other transport.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    #[command(about = say(help::completions), next_help_heading = say(help::arguments))]
    Completions {
        #[arg(hide_possible_values = true, help = "bash, elvish, fish, powershell, zsh")]
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args, PartialEq)]
#[command(
    next_help_heading = say(help::arguments),
    after_help = say(help::fix_details),
)]
pub struct FixArgs {
    #[arg(display_order = 0, help = say(help::map))]
    pub map: PathBuf,
    #[arg(long, value_name = "KIND,KIND", value_delimiter = ',', value_parser = drop_parser(), hide_possible_values = true, help_heading = say(help::options), help = say(help::drop))]
    pub drop: Vec<Step>,
    #[arg(long, help_heading = say(help::options), help = say(help::dry_run))]
    pub dry_run: bool,
    #[arg(long, help_heading = say(help::options), help = say(help::force))]
    pub force: bool,
    #[arg(long, help_heading = say(help::options), help = say(help::remember))]
    pub remember: bool,
    #[arg(long, conflicts_with_all = ["drop", "remember"], help_heading = say(help::options), help = say(help::strx))]
    pub strx: bool,
}

#[derive(clap::Args, PartialEq)]
#[command(next_help_heading = say(help::options), after_help = say(help::build_details))]
pub struct BuildArgs {
    #[arg(value_name = "MAP", help_heading = say(help::arguments), help = say(help::sources))]
    pub maps: Vec<PathBuf>,
    #[arg(long, help = say(help::dry_run))]
    pub dry_run: bool,
    #[arg(long, help = say(help::force_build))]
    pub force: bool,
    #[arg(long, help = say(help::watch_build))]
    pub watch: bool,
    #[arg(long, conflicts_with_all = ["force", "watch"], help = say(help::check_build))]
    pub check: bool,
}

impl BuildArgs {
    pub fn roots(&self) -> Vec<&Path> {
        or_here(&self.maps)
    }
}

#[derive(clap::Args, PartialEq)]
#[command(next_help_heading = say(help::options), after_help = say(help::export_details))]
pub struct ExportArgs {
    #[arg(help_heading = say(help::arguments), help = say(help::map))]
    pub map: PathBuf,
    #[arg(long, value_name = "FILE", group = "earlier", help = say(help::from))]
    pub from: Option<PathBuf>,
    #[arg(long, value_name = "FILE", group = "earlier", help = say(help::update))]
    pub update: Option<PathBuf>,
    #[arg(long, requires = "earlier", help = say(help::by_id))]
    pub by_id: bool,
    #[arg(long, help = say(help::in_game))]
    pub in_game: bool,
    #[arg(long, help = say(help::force))]
    pub force: bool,
    #[arg(long, conflicts_with_all = ["from", "update", "in_game"], help = say(help::for_diff))]
    pub for_diff: bool,
}

fn drop_parser() -> impl TypedValueParser<Value = Step> {
    let step = |id: String| Step::DROPS.into_iter().find(|step| step.id() == id).ok_or(id);
    PossibleValuesParser::new(Step::DROPS.map(Step::id)).try_map(step)
}

/// Parses one of the engine's enums, which know their names but not clap.
fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + VariantNames + Clone + Send + Sync + 'static,
{
    // The alias lets `utf8` stand for `utf-8`.
    let values =
        T::VARIANTS.iter().map(|&name| PossibleValue::new(name).alias(name.replace('-', "")));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}
