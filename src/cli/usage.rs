//! The command line is parsed so that help and usage errors come in the user's language and format.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::str::FromStr;

use clap::FromArgMatches;
use clap::error::{ContextKind, ErrorKind};
use strlint::config::Hint;
use strlint::error::Error;
use strlint::lang::Lang;
use strlint::report::{Checked, Format, View, human, json, render};

use super::args::{Args, CommandName, LintArgs, command};
use super::commands::log;
use super::help;
use super::output::{self, Output};
use super::wildcards::expand_wildcards;
use crate::host::error::{Misuse, RunError, Status};
use crate::host::session;

/// If the arguments ask for help or are refused, this prints that and gives the exit status.
pub fn parse(arguments: &[OsString]) -> Result<Args, Status> {
    let lang = value_of("--lang", arguments).unwrap_or_else(session::system_lang);
    help::choose_lang(lang);
    output::choose_color(value_of("--color", arguments));

    let matches = command().try_get_matches_from(with_dashed_files(arguments));
    let error = match matches.and_then(|matches| Args::from_arg_matches(&matches)) {
        Ok(args) if args.command.is_some() && args.lint != LintArgs::default() => {
            RunError::Usage(Misuse::CommandAfterLint, None)
        }
        Ok(args) => return Ok(if cfg!(windows) { expand_wildcards(args) } else { args }),
        Err(shown) if !shown.use_stderr() => {
            // A closed pipe is no fault of the help.
            let _ = shown.print();
            return Err(Status::Pass);
        }
        Err(error) => reword(&error),
    };
    report(&error.into(), arguments, lang);
    Err(Status::Error)
}

pub fn is_flag(argument: &OsStr) -> bool {
    argument.as_encoded_bytes().starts_with(b"-")
}

/// Finds the last value of a long flag. clap stops at the first mistake even with `ignore_errors`,
/// and the language, colour and format for reporting that mistake may stand behind it.
fn value_of<T: FromStr>(flag: &str, arguments: &[OsString]) -> Option<T> {
    let words = words(arguments);
    let flag_and_value = words.windows(2).rfind(|pair| pair[0] == flag)?;
    flag_and_value[1].parse().ok()
}

/// Lists the arguments before `--`, with `--flag=value` as two words.
fn words(arguments: &[OsString]) -> Vec<&str> {
    let mut words = Vec::new();
    for argument in arguments.iter().take_while(|argument| *argument != "--") {
        if let Some(argument) = argument.to_str() {
            words.extend(argument.splitn(2, '='));
        }
    }
    words
}

/// `-a.scm` is a file if there is one. pre-commit passes such names, and a user's own `args`
/// take the place of the `--` before them.
fn with_dashed_files(arguments: &[OsString]) -> Vec<OsString> {
    let mut arguments = arguments.to_vec();
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        let path = Path::new(argument);
        if is_flag(argument) && path.extension().is_some() && path.is_file() {
            *argument = Path::new(".").join(path).into();
        }
    }
    arguments
}

/// clap's own wording is English only, and prints a mistyped file name's control codes.
fn reword(error: &clap::Error) -> RunError {
    let flag = part(error, ContextKind::InvalidArg)
        .or_else(|| part(error, ContextKind::InvalidSubcommand))
        .unwrap_or_default();
    let value = part(error, ContextKind::InvalidValue);
    let hint = hint(error, &flag, value.as_deref());
    RunError::Usage(misuse(error, flag, value), hint)
}

/// Gives a part of clap's message, unless it is absent or empty.
fn part(error: &clap::Error, kind: ContextKind) -> Option<String> {
    let text = error.get(kind)?.to_string();
    if text.is_empty() { None } else { Some(text) }
}

fn misuse(error: &clap::Error, flag: String, value: Option<String>) -> Misuse {
    let kind = error.kind();
    if matches!(kind, ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand) {
        return Misuse::Unexpected(flag);
    }
    if kind == ErrorKind::MissingRequiredArgument {
        return Misuse::Missing(flag);
    }
    if kind == ErrorKind::ArgumentConflict
        && let Some(other) = part(error, ContextKind::PriorArg)
    {
        return Misuse::Conflict(flag, other);
    }
    if let Some(value) = value {
        return Misuse::BadValue(flag, value);
    }
    if kind == ErrorKind::InvalidValue {
        return Misuse::NoValue(flag);
    }
    Misuse::Unreadable
}

/// The hints are tried from the most exact to the most general.
fn hint(error: &clap::Error, flag: &str, value: Option<&str>) -> Option<Hint> {
    if flag.starts_with("--encoding")
        && let Some(hint) = value.and_then(Hint::for_encoding)
    {
        return Some(hint);
    }
    if let Some(nearest_flag) = part(error, ContextKind::SuggestedArg) {
        return Some(Hint::Nearest(nearest_flag));
    }
    if let Some(nearest_value) = part(error, ContextKind::SuggestedValue) {
        return Some(Hint::Nearest(nearest_value));
    }
    if let Some(values) = part(error, ContextKind::ValidValue) {
        return Some(Hint::OneOf(values));
    }
    if flag.starts_with("--codepage") && value.is_some() {
        return Some(Hint::CodepageLabels);
    }
    None
}

/// Prints a usage error, as the command's JSON if the arguments ask for that.
pub fn report(error: &Error, arguments: &[OsString], lang: Lang) {
    if value_of("--format", arguments) == Some(Format::Json)
        && let Some(json) = as_json(error, arguments, lang)
    {
        let printed = Output::stdout(Format::Json).write(&json);
        if printed.is_ok() {
            return;
        }
    }
    output::remark(&human::error("", error, lang));
}

/// Gives `None` for a command that has no JSON.
fn as_json(error: &Error, arguments: &[OsString], lang: Lang) -> Option<String> {
    let Some(name) = command_named_in(arguments) else {
        let view = View { format: Format::Json, lang, ..View::default() };
        return Some(render::alone(&Checked::new("", Err(error)), &view));
    };

    let failure = ("", error);
    let refused = json::FixResult { run: Err(failure), verdict: None };
    let has_base = words(arguments).contains(&"--base");
    match name {
        CommandName::Diff if has_base => Some(json::diff_all(Err(failure), lang)),
        CommandName::Diff => Some(json::diff(Err(failure), lang)),
        CommandName::Log => Some(log::to_json(Err(failure), lang)),
        CommandName::Find => Some(json::find(&[], &[], Some(failure), lang)),
        CommandName::Fit => Some(json::fit(Err(failure), lang)),
        CommandName::Fix => Some(json::fix(&refused, lang)),
        CommandName::Import => Some(json::import(&refused, lang)),
        CommandName::Build => Some(json::build(Err(failure), lang)),
        CommandName::Export
        | CommandName::Explain
        | CommandName::InstallHook
        | CommandName::Lsp
        | CommandName::Completions => None,
    }
}

/// Finds the command without clap, which gives none if the mistake stands before it.
fn command_named_in(arguments: &[OsString]) -> Option<CommandName> {
    let strlint = command();
    for (previous, argument) in arguments.iter().zip(arguments.iter().skip(1)) {
        // In `-o fix`, the word is a file's name.
        if takes_value(&strlint, &previous.to_string_lossy()) {
            continue;
        }
        if let Some(subcommand) = strlint.find_subcommand(argument) {
            return subcommand.get_name().parse().ok();
        }
    }
    None
}

fn takes_value(strlint: &clap::Command, word: &str) -> bool {
    let Some(long) = word.strip_prefix("--") else { return word == "-o" };
    strlint
        .get_arguments()
        .any(|flag| flag.get_long() == Some(long) && flag.get_action().takes_values())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_that_offers_json_gives_its_bad_usage_as_json() {
        let error = RunError::Usage(Misuse::Unreadable, None).into();
        for command in command().get_subcommands() {
            let format = command.get_arguments().find(|it| it.get_id() == "format");
            let offers_json = format.is_some_and(|it| !it.is_hide_set());
            let arguments = ["strlint", command.get_name()].map(OsString::from);
            assert_eq!(as_json(&error, &arguments, Lang::En).is_some(), offers_json, "{command}");
            assert!(command.get_name().parse::<CommandName>().is_ok(), "{command}");
        }
    }
}
