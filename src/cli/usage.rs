//! The command line is parsed so that help and usage errors come in the user's language and format.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use clap::FromArgMatches;
use clap::error::{ContextKind, ErrorKind};
use strlint::config::Hint;
use strlint::error::Error;
use strlint::lang::Lang;
use strlint::report::{Checked, Format, View, human, json, render};

use super::args::{Args, Command, CommandName, LintArgs, command};
use super::commands::log;
use super::help;
use super::output::{self, Output};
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
fn value_of<T: std::str::FromStr>(flag: &str, arguments: &[OsString]) -> Option<T> {
    let words: Vec<_> = words(arguments).collect();
    words.windows(2).rfind(|pair| pair[0] == flag).and_then(|pair| pair[1].parse().ok())
}

fn words(arguments: &[OsString]) -> impl Iterator<Item = &str> {
    let flags = arguments.iter().take_while(|argument| *argument != "--");
    flags.filter_map(|argument| argument.to_str()).flat_map(|argument| argument.splitn(2, '='))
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
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let flag = part(ContextKind::InvalidArg).or_else(|| part(ContextKind::InvalidSubcommand));
    let (flag, value) = (flag.unwrap_or_default(), part(ContextKind::InvalidValue));

    let encoding = value.as_deref().filter(|_| flag.starts_with("--encoding"));
    let nearest = part(ContextKind::SuggestedArg).or_else(|| part(ContextKind::SuggestedValue));
    let is_codepage = value.is_some() && flag.starts_with("--codepage");
    let hint = (encoding.and_then(Hint::for_encoding))
        .or(nearest.map(Hint::Nearest))
        .or(part(ContextKind::ValidValue).map(Hint::OneOf))
        .or(is_codepage.then_some(Hint::CodepageLabels));
    let misuse = match (error.kind(), value, part(ContextKind::PriorArg)) {
        (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, ..) => Misuse::Unexpected(flag),
        (ErrorKind::MissingRequiredArgument, ..) => Misuse::Missing(flag),
        (ErrorKind::ArgumentConflict, _, Some(other)) => Misuse::Conflict(flag, other),
        (_, Some(value), _) => Misuse::BadValue(flag, value),
        (ErrorKind::InvalidValue, ..) => Misuse::NoValue(flag),
        _ => Misuse::Unreadable,
    };
    RunError::Usage(misuse, hint)
}

/// Prints a usage error, as the command's JSON if the arguments ask for that.
pub fn report(error: &Error, arguments: &[OsString], lang: Lang) {
    let wants_json = value_of("--format", arguments) == Some(Format::Json);
    let json = wants_json.then(|| as_json(error, arguments, lang)).flatten();
    if json.is_none_or(|json| Output::stdout(Format::Json).write(&json).is_err()) {
        output::remark(&human::error("", error, lang));
    }
}

fn as_json(error: &Error, arguments: &[OsString], lang: Lang) -> Option<String> {
    // clap gives no command if the mistake stands before it. `-o fix` names none.
    let command = command();
    let takes_value = |word: &str| {
        let mut flags = command.get_arguments().filter(|flag| flag.get_action().takes_values());
        word == "-o" || flags.any(|it| it.get_long().is_some_and(|it| word == format!("--{it}")))
    };
    let mut pairs = arguments.windows(2).filter(|pair| !takes_value(&pair[0].to_string_lossy()));
    let subcommand = pairs.find_map(|pair| command.find_subcommand(&pair[1]));
    let (failure, has_base) = (("", error), words(arguments).any(|word| word == "--base"));
    let Some(subcommand) = subcommand else {
        let view = View { format: Format::Json, lang, ..View::default() };
        return Some(render::alone(&Checked::new("", Err(error)), &view));
    };
    let refused = json::FixResult { run: Err(failure), verdict: None };
    Some(match subcommand.get_name().parse().ok()? {
        CommandName::Diff if has_base => json::diff_all(Err(failure), lang),
        CommandName::Diff => json::diff(Err(failure), lang),
        CommandName::Log => log::json(Err(failure), lang),
        CommandName::Find => json::find(&[], &[], Some(failure), lang),
        CommandName::Fit => json::fit(Err(failure), lang),
        CommandName::Fix => json::fix(&refused, lang),
        CommandName::Import => json::import(&refused, lang),
        CommandName::Build => json::build(Err(failure), lang),
        CommandName::Export
        | CommandName::Explain
        | CommandName::InstallHook
        | CommandName::Lsp
        | CommandName::Completions => return None,
    })
}

/// Windows shells leave `*` and `?` to the program. Only the names of inputs are expanded.
fn expand_wildcards(mut args: Args) -> Args {
    let all = |paths: &mut Vec<PathBuf>| *paths = paths.iter().flat_map(|it| glob(it)).collect();
    let one = |path: &mut PathBuf| {
        if let [only] = &glob(path)[..] {
            path.clone_from(only);
        }
    };
    match &mut args.command {
        None => all(&mut args.lint.paths),
        Some(Command::Diff { maps, .. } | Command::Find { paths: maps, .. }) => all(maps),
        Some(Command::Build(build)) => all(&mut build.maps),
        Some(Command::Log { map }) => one(map),
        Some(Command::Export(export)) => {
            export.from.iter_mut().chain(&mut export.update).chain([&mut export.map]).for_each(one)
        }
        Some(Command::Fit { map, drafts }) => {
            one(map);
            all(drafts);
        }
        Some(Command::Fix(fix)) => one(&mut fix.map),
        Some(Command::Import { fix, file, .. }) => [&mut fix.map, file].into_iter().for_each(one),
        Some(
            Command::Explain { .. }
            | Command::InstallHook { .. }
            | Command::Lsp { .. }
            | Command::Completions { .. },
        ) => {}
    }
    args
}

/// A name that matches nothing comes back as it is, and so does a folder that cannot be listed, so
/// that the run reports them.
fn glob(typed: &Path) -> Vec<PathBuf> {
    // The `?` of a `\\?\` prefix is no wildcard, nor are the brackets that fill the names of maps.
    let is_wild =
        |part| matches!(part, Component::Normal(it) if it.to_string_lossy().contains(['*', '?']));
    let pattern = typed.to_str().filter(|_| typed.components().any(is_wild));
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let found = pattern.and_then(|it| glob::glob_with(&it.replace('[', "[[]"), options).ok());
    let paths =
        found.into_iter().flatten().map(|it| it.unwrap_or_else(|error| error.path().into()));
    let paths: Vec<_> = paths.collect();
    if paths.is_empty() { vec![typed.to_owned()] } else { paths }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    /// Fills in each of a command's own arguments, by what clap says of it.
    fn arguments_for(command: &clap::Command, path: &Path) -> Vec<OsString> {
        let mut arguments = vec!["strlint".into(), command.get_name().into()];
        let mut positionals: Vec<_> = command.get_positionals().collect();
        positionals.sort_by_key(|it| it.get_index());
        for positional in positionals {
            arguments.push(match positional.get_possible_values().first() {
                Some(value) => value.get_name().into(),
                None if takes_path(positional) => path.into(),
                None => "text".into(),
            });
        }
        arguments
    }

    fn takes_path(argument: &clap::Arg) -> bool {
        argument.get_value_parser().type_id() == std::any::TypeId::of::<PathBuf>()
    }

    #[test]
    fn every_command_that_takes_a_path_expands_it() {
        let folder = tempfile::tempdir().unwrap();
        let (pattern, map) = (folder.path().join("*.scx"), folder.path().join("a.scx"));
        std::fs::write(&map, "").unwrap();
        for command in command().get_subcommands() {
            let parse = |path| Args::parse_from(arguments_for(command, path));
            assert!(expand_wildcards(parse(&pattern)).command == parse(&map).command, "{command}");
        }
    }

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

    #[test]
    fn only_stars_and_question_marks_expand_and_only_in_inputs() {
        let folder = tempfile::tempdir().unwrap();
        let paths = |names: &str| Vec::from_iter(names.split(' ').map(|it| folder.path().join(it)));
        for path in paths("map1.scx map[1].scx [EUD]달빛.SCX") {
            std::fs::write(path, "").unwrap();
        }
        for (typed, meant) in [
            ("*.scx", "[EUD]달빛.SCX map1.scx map[1].scx"),
            ("map[?].scx [EUD]*", "map[1].scx [EUD]달빛.SCX"),
            ("map[1].scx none*.scx", "map[1].scx none*.scx"),
        ] {
            let start = ["strlint".into(), "-o".into(), folder.path().join("*")];
            let args = expand_wildcards(Args::parse_from(start.into_iter().chain(paths(typed))));
            assert_eq!((args.lint.paths, args.shared.output), (paths(meant), paths("*").pop()));
        }
    }
}
