//! Parsing the command line, with help and usage errors in the user's language.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches};
use strlint::config::{Hint, encoding_hint};
use strlint::error::Error;

use super::args::{Args, Lint};
use super::language::say;
use super::outcome::Status;
use super::{files, language, output, raw_args, usage_report, wildcards};
use crate::cli::error::{CliError, Misuse};
use crate::cli::words as help;

pub fn command() -> clap::Command {
    let template = say(help::template);
    let mut command = Args::command()
        .help_template(template)
        .mut_subcommands(|command| command.help_template(template));
    // A command's own copy of a global flag takes that flag's place in its help.
    let format = command.get_arguments().find(|flag| flag.get_id() == "format").cloned();
    let format = format.map(|flag| flag.help(say(help::two_formats)));
    for name in ["log", "fit", "fix", "import"] {
        command = command.mut_subcommand(name, |own| own.args(format.clone()));
    }
    let of_diff = format.clone().map(|flag| flag.help(say(help::formats_of_diff)));
    command = command.mut_subcommand("diff", |own| own.args(of_diff));
    let no_format = format.map(|flag| flag.hide(true));
    command.mut_subcommand("export", |own| own.args(no_format))
}

/// Prints the help or the error itself, and then gives the status to exit with.
pub fn parse(arguments: &[OsString]) -> Result<Args, Status> {
    if let Some(args) = only_maps(arguments) {
        return Ok(args);
    }
    let lang = language::choose_for_help(raw_args::value_of("--lang", arguments));
    output::choose_color(raw_args::value_of("--color", arguments));
    let command = command();
    let expanded =
        if cfg!(windows) { wildcards::expand(arguments, &command) } else { arguments.to_vec() };
    let expanded = raw_args::keep_folders(raw_args::keep_dashed_files(expanded), &command);
    let parsed =
        command.try_get_matches_from(expanded).and_then(|matches| Args::from_arg_matches(&matches));
    let error = match parsed {
        Ok(args) if args.command.is_none() || args.lint == Lint::default() => return Ok(args),
        Ok(_) => CliError::Usage(Misuse::CommandAfterLint, None),
        Err(shown) if !shown.use_stderr() => {
            // A closed pipe is no fault of the help.
            let _ = shown.print();
            return Err(Status::Pass);
        }
        Err(error) => sort(&error),
    };
    usage_report::print(&Error::from(error).into(), arguments, &self::command(), lang);
    Err(Status::Trouble)
}

/// Building clap's tree of commands takes as long as a small map does, so the plainest run does not.
fn only_maps(arguments: &[OsString]) -> Option<Args> {
    let paths: Vec<_> = arguments.iter().skip(1).map(PathBuf::from).collect();
    let is_flag = |path: &Path| path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let are_maps =
        paths.iter().all(|it| !is_flag(it) && files::has_map_extension(it) && it.is_file());
    are_maps.then(|| Args { lint: Lint { paths, ..Lint::default() }, ..Args::default() })
}

/// clap's own wording is English only, and prints a mistyped file name's control codes.
fn sort(error: &clap::Error) -> CliError {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let flag = part(ContextKind::InvalidArg).or_else(|| part(ContextKind::InvalidSubcommand));
    let (flag, value) = (flag.unwrap_or_default(), part(ContextKind::InvalidValue));

    let encoding = value.as_deref().filter(|_| flag.starts_with("--encoding"));
    let nearest = part(ContextKind::SuggestedArg).or_else(|| part(ContextKind::SuggestedValue));
    let is_codepage = value.is_some() && flag.starts_with("--codepage");
    let hint = (encoding.and_then(encoding_hint::for_name))
        .or(nearest.map(Hint::Nearest))
        .or(part(ContextKind::ValidValue).map(Hint::OneOf))
        .or(is_codepage.then_some(Hint::CodepageLabels));
    let misuse = match (error.kind(), value, part(ContextKind::PriorArg)) {
        (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, ..) => Misuse::Unexpected(flag),
        (ErrorKind::MissingRequiredArgument, ..) => Misuse::Missing(flag),
        (ErrorKind::ArgumentConflict, _, Some(other)) => Misuse::Conflict(flag, other),
        (_, Some(value), _) => Misuse::BadValue { flag, value },
        (ErrorKind::InvalidValue, ..) => Misuse::NoValue(flag),
        _ => Misuse::Unreadable,
    };
    CliError::Usage(misuse, hint)
}
