//! A usage error, in the format that the arguments ask for though they were refused.

use std::ffi::OsString;

use clap::Command;
use strlint::lang::Lang;
use strlint::report::{Checked, Format, View, human, json, render};

use super::outcome::Failure;
use super::output::{self, Output};
use super::raw_args;

pub fn print(failure: &Failure, arguments: &[OsString], command: &Command, lang: Lang) {
    let wants_json = raw_args::value_of("--format", arguments) == Some(Format::Json);
    let mut operands = raw_args::operands(arguments, command).into_iter();
    let subcommand = operands.find_map(|place| command.find_subcommand(&arguments[place]));
    let json =
        wants_json.then(|| as_json(failure, subcommand.map(Command::get_name), arguments, lang));
    if json.flatten().is_none_or(|json| Output::stdout(Format::Json).write(&json).is_err()) {
        output::remark(&human::error(&failure.name, &failure.error, lang));
    }
}

/// `None` for a command that has no JSON.
fn as_json(
    failure: &Failure,
    subcommand: Option<&str>,
    arguments: &[OsString],
    lang: Lang,
) -> Option<String> {
    match subcommand {
        None => {
            let view = View { format: Format::Json, lang, ..View::default() };
            let checked =
                Checked { name: &failure.name, result: Err(&failure.error), change: None };
            Some(render::alone(&checked, &view))
        }
        Some("diff") if raw_args::has_flag("--base", arguments) => {
            Some(json::diff_all(Err(failure.parts()), lang))
        }
        Some("log") => Some(json::log(Err(failure.parts()), lang)),
        Some("diff") => Some(json::diff(Err(failure.parts()), lang)),
        Some("fit") => Some(json::fit(Err(failure.parts()), lang)),
        Some("fix") => Some(json::fix(Err(failure.parts()), lang)),
        Some("import") => Some(json::import(Err(failure.parts()), lang)),
        Some(_) => None,
    }
}
