//! Windows shells leave `*` and `?` to the program. Only the names of inputs are expanded.

use std::path::{Component, Path, PathBuf};

use super::args::{Args, Command};

pub fn expand_wildcards(mut args: Args) -> Args {
    match &mut args.command {
        None => expand_list(&mut args.lint.paths),
        Some(Command::Diff { maps, .. }) => expand_list(maps),
        Some(Command::Find { paths, .. }) => expand_list(paths),
        Some(Command::Build(build)) => expand_list(&mut build.maps),
        Some(Command::Log { map }) => expand_one(map),
        Some(Command::Export(export)) => {
            expand_one(&mut export.map);
            if let Some(from) = &mut export.from {
                expand_one(from);
            }
            if let Some(update) = &mut export.update {
                expand_one(update);
            }
        }
        Some(Command::Fit { map, drafts }) => {
            expand_one(map);
            expand_list(drafts);
        }
        Some(Command::Fix(fix)) => expand_one(&mut fix.map),
        Some(Command::Import { fix, file, .. }) => {
            expand_one(&mut fix.map);
            expand_one(file);
        }
        Some(
            Command::Explain { .. }
            | Command::InstallHook { .. }
            | Command::Lsp { .. }
            | Command::Completions { .. },
        ) => {}
    }
    args
}

/// A name that matches nothing stays as it is, so that the run reports it.
fn expand_list(paths: &mut Vec<PathBuf>) {
    for typed in std::mem::take(paths) {
        let matches = matches_of(&typed);
        if matches.is_empty() {
            paths.push(typed);
        } else {
            paths.extend(matches);
        }
    }
}

/// Where one file is needed, a name that matches none or several stays as it is.
fn expand_one(path: &mut PathBuf) {
    if let [only] = &matches_of(path)[..] {
        path.clone_from(only);
    }
}

/// A name without a wildcard has no matches.
fn matches_of(typed: &Path) -> Vec<PathBuf> {
    if !typed.components().any(has_wildcard) {
        return Vec::new();
    }
    let Some(pattern) = typed.to_str() else { return Vec::new() };
    // Brackets fill the names of maps, so they match only themselves.
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let Ok(entries) = glob::glob_with(&pattern, options) else { return Vec::new() };

    let mut matches = Vec::new();
    for entry in entries {
        match entry {
            Ok(path) => matches.push(path),
            // A folder that cannot be listed is passed on, so that the run reports it.
            Err(error) => matches.push(error.path().to_owned()),
        }
    }
    matches
}

/// The `?` of a `\\?\` prefix is no wildcard.
fn has_wildcard(part: Component) -> bool {
    matches!(part, Component::Normal(name) if name.to_string_lossy().contains(['*', '?']))
}

#[cfg(test)]
mod tests {
    use std::ffi::OsString;

    use clap::Parser;

    use super::*;
    use crate::cli::args::command;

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
