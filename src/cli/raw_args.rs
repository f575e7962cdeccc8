//! What must be known of the arguments before clap has accepted them.

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, Command};

/// The last value given to a long flag, if it is a valid one.
pub fn value_of<T: std::str::FromStr>(flag: &str, arguments: &[OsString]) -> Option<T> {
    let words: Vec<_> = words(arguments).collect();
    words.windows(2).rfind(|pair| pair[0] == flag).and_then(|pair| pair[1].parse().ok())
}

pub fn has_flag(flag: &str, arguments: &[OsString]) -> bool {
    words(arguments).any(|word| word == flag)
}

/// Up to `--`, with `--flag=value` as two.
fn words(arguments: &[OsString]) -> impl Iterator<Item = &str> {
    let flags = arguments.iter().take_while(|argument| *argument != "--");
    flags.filter_map(|argument| argument.to_str()).flat_map(|argument| argument.splitn(2, '='))
}

/// The places of the arguments that are neither the program, a flag nor a flag's value.
pub fn operands(arguments: &[OsString], command: &Command) -> Vec<usize> {
    let mut places = Vec::new();
    let mut rest = arguments.iter().map(|argument| argument.to_string_lossy()).enumerate().skip(1);
    while let Some((place, argument)) = rest.next() {
        if argument == "--" {
            places.extend(place + 1..arguments.len());
            break;
        } else if argument == "-" || !argument.starts_with('-') {
            places.push(place);
        } else if awaits_value(&argument, command) {
            rest.next();
        }
    }
    places
}

/// Commands that came after the first release, when their names could only be paths.
const LATER_COMMANDS: [&str; 4] = ["export", "import", "log", "lsp"];

/// A folder with the name of such a command stays a path, unless that command gets its operands.
pub fn keep_folders(mut arguments: Vec<OsString>, command: &Command) -> Vec<OsString> {
    let operands = operands(&arguments, command);
    let runs_command = |&first: &usize| {
        let name = &arguments[first];
        let is_later = LATER_COMMANDS.iter().any(|later| name == later);
        let is_server = arguments.iter().any(|argument| argument == "--stdio");
        let has_operands =
            operands.get(1).is_some_and(|&second| !Path::new(&arguments[second]).is_dir());
        command.find_subcommand(name).is_some() && (!is_later || has_operands || is_server)
    };
    if !operands.first().is_some_and(runs_command) {
        for place in operands {
            let path = Path::new(&arguments[place]);
            if LATER_COMMANDS.iter().any(|later| path == Path::new(later)) && path.is_dir() {
                arguments[place] = Path::new(".").join(path).into();
            }
        }
    }
    arguments
}

/// `-a.scm` is a file if there is one. pre-commit passes such names, and a user's own `args`
/// take the place of the `--` before them.
pub fn keep_dashed_files(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        let path = Path::new(argument);
        if argument.as_encoded_bytes().starts_with(b"-")
            && path.extension().is_some()
            && path.is_file()
        {
            *argument = Path::new(".").join(path).into();
        }
    }
    arguments
}

fn awaits_value(flag: &str, command: &Command) -> bool {
    let options = || {
        let all = command.get_subcommands().chain([command]).flat_map(Command::get_arguments);
        all.filter(|option| option.get_action().takes_values())
    };
    if let Some(long) = flag.strip_prefix("--") {
        return options().any(|option| option.get_long() == Some(long));
    }
    // In `-qo` the value is the next argument, and in `-qofile` it is the rest of this one.
    let shorts: Vec<_> = options().filter_map(Arg::get_short).collect();
    flag.split_once(&shorts[..]).is_some_and(|(_, value)| value.is_empty())
}
