//! Reads someone else's hook, as far as it takes to tell whether it runs strlint.

use std::path::Path;

/// Behind one of these words, a script may not come to its next line.
const BRANCHES: [&str; 9] =
    ["if", "case", "for", "while", "until", "exit", "exec", "return", "trap"];

/// Says whether the hook surely reaches `strlint --staged`, and fails when that does.
/// The call must come before any line that could branch or leave. A wrong "yes" would leave maps
/// unchecked, while a wrong "no" only asks for one more line, so the shell is not parsed further.
pub fn stops_on_findings(script: &str) -> bool {
    let mut exits_on_error = false;
    let first_line = script.lines().next().unwrap_or_default();
    if let Some(interpreter) = first_line.strip_prefix("#!") {
        let is_shell = interpreter.split_whitespace().any(|word| word.ends_with("sh"));
        if !is_shell {
            return false;
        }
        exits_on_error = interpreter.contains(" -e");
    }

    let lines = lines_of_words(script);
    for (position, line) in lines.iter().enumerate() {
        let words: Vec<_> = line.iter().map(String::as_str).collect();
        let is_last = lines.get(position + 1).is_none_or(|next| next == &["exit", "$?"]);
        let stops_on_findings = match command_that_exits(&words) {
            Some(command) => calls_strlint(command),
            None => (exits_on_error || is_last) && calls_strlint(&words),
        };
        if stops_on_findings {
            return true;
        }

        if words.iter().any(|word| may_branch(word)) || goes_on_in_next_line(&words) {
            return false;
        }
        if let ["set", options @ ..] = &words[..] {
            if names_errexit(options, '+') {
                exits_on_error = false;
            } else if names_errexit(options, '-') {
                exits_on_error = true;
            }
        }
    }
    false
}

/// Joins continued lines, and leaves out those without words.
fn lines_of_words(script: &str) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    for line in script.replace("\\\n", "").lines() {
        // A line with an open quote cannot be read, and counts as one that leaves.
        let words = shlex::split(line).unwrap_or_else(|| vec!["exit".to_owned()]);
        if !words.is_empty() {
            lines.push(words);
        }
    }
    lines
}

/// Gives the command of a line that itself ends the script if that command fails.
fn command_that_exits<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    match words {
        ["exec", command @ ..]
        | [command @ .., "||", "exit"]
        | [command @ .., "||", "exit", "1" | "2" | "$?"] => Some(command),
        _ => None,
    }
}

fn calls_strlint(command: &[&str]) -> bool {
    let Some((program, arguments)) = command.split_first() else { return false };
    let name = Path::new(program).file_stem().unwrap_or_default();
    (name == "strlint" || name == "$strlint")
        && arguments.contains(&"--staged")
        && !arguments.iter().any(|argument| hides_status(argument))
}

fn hides_status(argument: &str) -> bool {
    argument.contains(['|', ';']) || argument.ends_with('&') || matches!(argument, "-h" | "--help")
}

/// A here-document, a subshell and a function count too, since their lines may not be run.
fn may_branch(word: &str) -> bool {
    word.split([';', '&', '|']).any(|part| BRANCHES.contains(&part))
        || word.contains("<<")
        || word.starts_with('(')
        || word.ends_with(['{', '('])
}

fn goes_on_in_next_line(words: &[&str]) -> bool {
    words.last().is_some_and(|word| word.ends_with(['|', '&']))
}

/// Whether the options of `set` have `e` or `o errexit` behind this sign. A `-` turns it on, and a
/// `+` off.
fn names_errexit(options: &[&str], sign: char) -> bool {
    let has_long_name = options.contains(&"errexit");
    options.iter().any(|option| option.starts_with(sign) && (option.contains('e') || has_long_name))
}
