//! Advice comes with commands that a maker can paste into any shell.

use crate::budget::Step;
use crate::document::Document;
use crate::lang::is_unprintable;
use crate::lint::{Advice, Order, Recipe, Report, Target};
use crate::text::Codepage;

#[derive(Clone, Copy)]
pub struct Paths<'a> {
    pub map: &'a str,
    /// What new files are named after.
    pub file_name: &'a str,
    /// The copy gets a name beside the map's, unless this gives one.
    pub output: Option<&'a str>,
    pub edits: Option<&'a str>,
    /// The flags that a command has besides those for the steps that are advised.
    pub recipe: Option<&'a Recipe>,
    /// A command renews the release that has its output.
    pub remembers: bool,
}

impl<'a> Paths<'a> {
    pub fn beside(map: &'a str) -> Self {
        Self { map, file_name: map, output: None, edits: None, recipe: None, remembers: false }
    }

    pub fn of(report: &'a Report) -> Self {
        Self { file_name: &report.file_name, ..Self::beside(&report.name) }
    }

    pub fn for_release(self, Order { output, text, recipe }: &'a Order) -> Self {
        Self {
            output: Some(output),
            edits: text.as_deref(),
            recipe: Some(recipe),
            remembers: true,
            ..self
        }
    }
}

pub fn of(advice: &Advice, document: &Document, paths: &Paths) -> Vec<String> {
    let codepage =
        paths.recipe.and_then(|it| it.codepage.as_ref()).or(document.origin.codepage.as_ref());
    match *advice {
        Advice::Fix { ref steps, is_classic, .. } => vec![fix(paths, steps, is_classic, codepage)],
        Advice::Export { ref steps, is_classic } => {
            let workbook = format!("{}.xlsx", stem_and_extension(paths.file_name).0);
            let [map, file] = arguments([paths.map, &workbook], ["MAP.scx", "TEXT.xlsx"]);
            let export = format!("strlint export {map} -o {file}{}", codepage_flag(codepage));
            vec![
                export,
                fix(&Paths { edits: Some(&workbook), ..*paths }, steps, is_classic, codepage),
            ]
        }
        Advice::Carry(ref text) => {
            let (stem, extension) = stem_and_extension(text);
            let paths = [paths.map, text, &format!("{stem}-new{extension}")];
            let [map, old, new] = arguments(paths, ["MAP.scx", "OLD.po", "NEW.po"]);
            vec![format!("strlint export {map} --from {old} -o {new}{}", codepage_flag(codepage))]
        }
        _ => Vec::new(),
    }
}

/// Gives `strlint import` instead if there is a file of edits.
pub fn fix(paths: &Paths, steps: &[Step], is_classic: bool, codepage: Option<&Codepage>) -> String {
    let (&Paths { map, edits, remembers, .. }, beside) = (paths, copy_name(paths.file_name, 1));
    let files = [map, edits.unwrap_or_default(), paths.output.unwrap_or(&beside)];
    let [old, file, new] = arguments(files, ["MAP.scx", "TEXT.xlsx", "NEW.scx"]);
    let mut command = match edits {
        Some(_) => format!("strlint import {old} {file} -o {new}"),
        None => format!("strlint fix {old} -o {new}"),
    };
    let recipe = paths.recipe.cloned().unwrap_or_default();
    let (steps, target) = (
        [steps, &recipe.steps()].concat(),
        is_classic.then_some(Target::Classic).or(recipe.target),
    );
    if let Some(target) = target {
        command += &format!(" --target {}", <&str>::from(target));
    }
    let drops: Vec<_> =
        Step::DROPS.into_iter().filter(|step| steps.contains(step)).map(Step::id).collect();
    if !drops.is_empty() {
        command += &format!(" --drop {}", drops.join(","));
    }
    // The target `classic` brings its own conversion.
    if let Some(conversion) =
        Step::conversion_among(&steps).filter(|_| target != Some(Target::Classic))
    {
        command += &format!(" --encoding {}", conversion.id());
    }
    command += &codepage_flag(codepage);
    let import = recipe.import;
    let switches = [(import.skips_conflicts, " --skip-conflicts"), (import.by_id, " --by-id")]
        .into_iter()
        .filter(|_| edits.is_some());
    command.extend(
        switches
            .chain([(remembers, " --remember")])
            .filter_map(|(is_on, flag)| is_on.then_some(flag)),
    );
    command
}

fn codepage_flag(codepage: Option<&Codepage>) -> String {
    codepage.map(|codepage| format!(" --codepage {}", codepage.label)).unwrap_or_default()
}

/// `fix` overwrites nothing, so commands that are offered together number their copies.
pub fn copy_name(map: &str, number: usize) -> String {
    let (stem, extension) = stem_and_extension(map);
    let number = if number > 1 { format!("-{number}") } else { String::new() };
    format!("{stem}-fixed{number}{extension}")
}

pub fn needs_placeholder(path: &str) -> bool {
    argument(path).is_none()
}

pub fn stem_and_extension(map: &str) -> (&str, &str) {
    let dot = map.rfind('.').filter(|&dot| !map[dot..].contains(['/', '\\']));
    map.split_at(dot.unwrap_or(map.len()))
}

/// Gives the paths, or if one of them cannot be spelt, placeholders for the maker to fill in.
pub fn arguments<const N: usize>(paths: [&str; N], placeholders: [&str; N]) -> [String; N] {
    let spelt = paths.map(argument);
    if spelt.contains(&None) {
        placeholders.map(str::to_owned)
    } else {
        spelt.map(Option::unwrap_or_default)
    }
}

/// Spells a path as sh, cmd and PowerShell all read it, since a report travels. Gives `None` if no
/// such spelling exists.
fn argument(path: &str) -> Option<String> {
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() };
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    let is_plain = |c: char| c.is_alphanumeric() || "._-/:".contains(c);
    let acts_in_quotes = |c: char| "\"$`\\!%“”„\u{FFFD}".contains(c) || is_unprintable(c);
    if path == "./-" || path.contains("##[") {
        None
    } else if path.chars().all(is_plain) {
        Some(path)
    } else {
        (!path.chars().any(acts_in_quotes)).then(|| format!("\"{path}\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_names_the_map_and_the_steps() {
        let steps = [Step::Unused, Step::Comments, Step::SpareSlots, Step::Cp949];
        assert_eq!(
            fix(&Paths::beside("maps/달빛.scx"), &steps, false, None),
            "strlint fix maps/달빛.scx -o maps/달빛-fixed.scx --drop comments,spare-slots --encoding cp949"
        );
    }

    #[test]
    fn a_name_is_quoted_or_left_out_so_that_it_cannot_run() {
        let command = |name| fix(&Paths::beside(name), &[], false, None);
        assert_eq!(
            command("a & b;(1).scx"),
            r#"strlint fix "a & b;(1).scx" -o "a & b;(1)-fixed.scx""#
        );
        assert_eq!(command("-x.scx"), "strlint fix ./-x.scx -o ./-x-fixed.scx");
        for name in ["$(id).scx", "`id`.scx", "a\".scx", "%PATH%.scx", "a\n.scx", "a”b.scx", "-"]
        {
            assert_eq!(command(name), "strlint fix MAP.scx -o NEW.scx");
        }
    }
}
