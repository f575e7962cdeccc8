//! Advice comes with commands that a maker can paste into any shell.

use crate::advice::Site;
use crate::lang::is_unprintable;
use crate::lint::{Order, Recipe, Standing, Target};
use crate::text::Encoding;

/// These stand for a path that no shell would read rightly.
const MAP_PLACEHOLDER: &str = "MAP.scx";
const TEXT_PLACEHOLDER: &str = "TEXT.xlsx";
const OUTPUT_PLACEHOLDER: &str = "NEW.scx";
const CONFIG_PLACEHOLDER: &str = "CONFIG.toml";

/// Gives the `fix` that writes this copy, or the `import` if it has a text.
pub fn copy(site: &Site, order: &Order) -> String {
    let remembers = order.standing != Standing::Once && site.can_remember(&site.map);
    // A version from git must not take the place of the release that is made from the disk's.
    let is_elsewhere = order.standing == Standing::Configured && !remembers;
    let output = if is_elsewhere { &site.copy_name(false) } else { &order.output };
    let [map, text, output] = arguments(
        [&site.map, order.text.as_deref().unwrap_or_default(), output],
        [MAP_PLACEHOLDER, TEXT_PLACEHOLDER, OUTPUT_PLACEHOLDER],
    );
    let mut words = match order.text {
        Some(_) => vec![format!("strlint import {map} {text} -o {output}")],
        None => vec![format!("strlint fix {map} -o {output}")],
    };

    words.extend(recipe_flags(site, &order.recipe));
    words.extend(reading_flags(site, &order.recipe));
    if order.text.is_some() && order.recipe.import.skips_conflicts {
        words.push("--skip-conflicts".to_owned());
    }
    if order.text.is_some() && order.trusts_ids() {
        words.push("--by-id".to_owned());
    }
    if order.force {
        words.push("--force".to_owned());
    }
    if remembers {
        words.push("--remember".to_owned());
    }
    words.join(" ")
}

pub fn export(site: &Site, recipe: &Recipe, file: &str) -> String {
    let [map, file] = arguments([&site.map, file], [MAP_PLACEHOLDER, TEXT_PLACEHOLDER]);
    let mut words = vec![format!("strlint export {map} -o {file}")];
    // The target and the encoding decide how the sizes are counted, and what `export` leads on to.
    if let Some(target) = site.flags.target {
        words.push(target_flag(target));
    }
    if let Some(flag) = encoding_flag(site.flags.encoding) {
        words.push(flag);
    }
    words.extend(reading_flags(site, recipe));
    words.join(" ")
}

/// Gives the `export` that brings the copy's text file up to date.
pub fn update(site: &Site, order: &Order) -> String {
    let text = order.text.as_deref().unwrap_or_default();
    // A release's text goes with the map on the disk, whichever version was linted.
    let map = if order.standing == Standing::Configured { &site.file_name } else { &site.map };
    let [map, text] = arguments([map, text], [MAP_PLACEHOLDER, TEXT_PLACEHOLDER]);
    let mut words = vec![format!("strlint export {map} --update {text}")];
    if order.recipe.import.by_id {
        words.push("--by-id".to_owned());
    }
    words.extend(reading_flags(site, &order.recipe));
    words.join(" ")
}

/// Gives the lint that records the choice of Remastered.
pub fn choose_remastered(site: &Site) -> String {
    let command = lint(site, &site.map, &[&target_flag(Target::Remastered)]);
    if site.is_on_disk() { command + " --remember" } else { command }
}

pub fn lint(site: &Site, map: &str, flags: &[&str]) -> String {
    let [map] = arguments([map], [MAP_PLACEHOLDER]);
    let mut words = vec![format!("strlint {map}")];
    words.extend(flags.iter().map(ToString::to_string));
    words.extend(reading_flags(site, &Recipe::default()));
    words.join(" ")
}

pub fn build(site: &Site) -> String {
    let [map] = arguments([&site.file_name], [MAP_PLACEHOLDER]);
    let mut words = vec![format!("strlint build {map}")];
    words.extend(reading_flags(site, &Recipe::default()));
    words.join(" ")
}

pub fn target_flag(target: Target) -> String {
    format!("--target {}", <&str>::from(target))
}

/// Text stays as it is stored without any flag.
pub fn encoding_flag(encoding: Encoding) -> Option<String> {
    if encoding == Encoding::Stored {
        return None;
    }
    Some(format!("--encoding {}", encoding.id()))
}

/// Lists the flags that say what the copy is to be.
fn recipe_flags(site: &Site, recipe: &Recipe) -> Vec<String> {
    let mut flags = Vec::new();
    if recipe.lifts_limit {
        flags.push("--strx".to_owned());
    } else if let Some(target) = recipe.target.or(site.flags.target) {
        flags.push(target_flag(target));
    }
    if !recipe.drop.is_empty() {
        let drops: Vec<_> = recipe.drop.iter().map(|step| step.id()).collect();
        flags.push(format!("--drop {}", drops.join(",")));
    }
    if let Some(flag) = encoding_flag(recipe.encoding) {
        flags.push(flag);
    }
    flags
}

/// Lists the flags without which a command would read the map otherwise than this run has.
fn reading_flags(site: &Site, recipe: &Recipe) -> Vec<String> {
    let mut flags = Vec::new();
    if let Some(codepage) = recipe.codepage.as_ref().or(site.flags.codepage.as_ref()) {
        flags.push(format!("--codepage {}", codepage.label));
    }
    if let Some(config) = &site.config {
        let [config] = arguments([config], [CONFIG_PLACEHOLDER]);
        flags.push(format!("--config {config}"));
    }
    flags
}

pub fn needs_placeholder(path: &str) -> bool {
    argument(path).is_none()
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
    let mut path = with_slashes(path);
    // A lone hyphen stands for standard input, and GitHub's runner obeys `##[`.
    if path == "-" || path == "./-" || path.contains("##[") {
        return None;
    }
    // A leading hyphen would make a flag of the path.
    if path.starts_with('-') {
        path = format!("./{path}");
    }

    if path.chars().all(needs_no_quotes) {
        return Some(path);
    }
    if path.chars().any(acts_in_quotes) {
        return None;
    }
    Some(format!("\"{path}\""))
}

fn needs_no_quotes(character: char) -> bool {
    character.is_alphanumeric() || "._-/:".contains(character)
}

/// Whether some shell does not take the character as it is, even between double quotes. PowerShell
/// ends a string at a curly quote too, and U+FFFD stands for a byte that is lost.
fn acts_in_quotes(character: char) -> bool {
    "\"$`\\!%“”„\u{FFFD}".contains(character) || is_unprintable(character)
}

/// Windows takes both separators, while elsewhere a backslash is part of a name.
pub fn with_slashes(path: &str) -> String {
    if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::budget::Step;

    fn fix(map: &str, steps: &[Step]) -> String {
        let site = Site::of(map);
        copy(&site, &site.new_order(None, Recipe::default().with_steps(steps), false))
    }

    #[test]
    fn the_command_names_the_map_and_the_steps() {
        let steps = [Step::Unused, Step::Comments, Step::SpareSlots, Step::Cp949];
        assert_eq!(
            fix("maps/달빛.scx", &steps),
            "strlint fix maps/달빛.scx -o maps/달빛-fixed.scx --drop comments,spare-slots --encoding cp949"
        );
    }

    #[test]
    fn a_name_is_quoted_or_left_out_so_that_it_cannot_run() {
        let command = |name| fix(name, &[]);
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
