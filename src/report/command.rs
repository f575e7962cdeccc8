//! Advice comes with commands that a maker can paste into any shell.

use crate::advice::Site;
use crate::lang::is_unprintable;
use crate::lint::{Order, Recipe, Standing, Target};
use crate::text::Encoding;

/// Gives the `fix` that writes this copy, or the `import` if it has a text.
pub fn copy(site: &Site, order: &Order) -> String {
    let remembers = order.standing != Standing::Once && site.can_remember(&site.map);
    // A version from git must not take the place of the release that is made from the disk's.
    let is_elsewhere = order.standing == Standing::Configured && !remembers;
    let output = if is_elsewhere { &site.copy_name(false) } else { &order.output };
    let files = [&*site.map, order.text.as_deref().unwrap_or_default(), output];
    let [map, text, output] = arguments(files, ["MAP.scx", "TEXT.xlsx", "NEW.scx"]);
    let mut words = match order.text {
        Some(_) => vec![format!("strlint import {map} {text} -o {output}")],
        None => vec![format!("strlint fix {map} -o {output}")],
    };

    let recipe = &order.recipe;
    if recipe.lifts_limit {
        words.push("--strx".to_owned());
    } else {
        words.extend(recipe.target.or(site.flags.target).map(target_flag));
    }
    if !recipe.drop.is_empty() {
        let drops: Vec<_> = recipe.drop.iter().map(|step| step.id()).collect();
        words.push(format!("--drop {}", drops.join(",")));
    }
    words.extend(encoding_flag(recipe.encoding));
    words.extend(reading_flags(site, recipe));
    let has_text = order.text.is_some();
    let switches = [
        (has_text && recipe.import.skips_conflicts, "--skip-conflicts"),
        (has_text && order.trusts_ids(), "--by-id"),
        (order.force, "--force"),
        (remembers, "--remember"),
    ];
    for (is_on, switch) in switches {
        if is_on {
            words.push(switch.to_owned());
        }
    }
    words.join(" ")
}

pub fn export(site: &Site, recipe: &Recipe, file: &str) -> String {
    let [map, file] = arguments([&site.map, file], ["MAP.scx", "TEXT.xlsx"]);
    // The target and the encoding decide how the sizes are counted, and what `export` leads on to.
    let mut words = vec![format!("strlint export {map} -o {file}")];
    words.extend(site.flags.target.map(target_flag));
    words.extend(encoding_flag(site.flags.encoding));
    with_reading_flags(words.join(" "), site, recipe)
}

pub fn target_flag(target: Target) -> String {
    format!("--target {}", <&str>::from(target))
}

pub fn encoding_flag(encoding: Encoding) -> Option<String> {
    (encoding != Encoding::Stored).then(|| format!("--encoding {}", encoding.id()))
}

pub fn update(site: &Site, order: &Order) -> String {
    let text = order.text.as_deref().unwrap_or_default();
    // A release's text goes with the map on the disk, whichever version was linted.
    let map = if order.standing == Standing::Configured { &site.file_name } else { &site.map };
    let [map, file] = arguments([map, text], ["MAP.scx", "TEXT.xlsx"]);
    let by_id = if order.recipe.import.by_id { " --by-id" } else { "" };
    with_reading_flags(format!("strlint export {map} --update {file}{by_id}"), site, &order.recipe)
}

/// Gives the lint that records the choice of Remastered.
pub fn choose_remastered(site: &Site) -> String {
    let command = lint(site, &site.map, "--target remastered");
    if site.is_on_disk() { command + " --remember" } else { command }
}

pub fn lint(site: &Site, map: &str, flags: &str) -> String {
    let [map] = arguments([map], ["MAP.scx"]);
    let command = format!("strlint {map} {flags}").trim_end().to_owned();
    with_reading_flags(command, site, &Recipe::default())
}

pub fn build(site: &Site) -> String {
    let [map] = arguments([&site.file_name], ["MAP.scx"]);
    with_reading_flags(format!("strlint build {map}"), site, &Recipe::default())
}

fn with_reading_flags(command: String, site: &Site, recipe: &Recipe) -> String {
    [vec![command], reading_flags(site, recipe)].concat().join(" ")
}

/// Lists the flags without which a command would read the map otherwise than this run has.
fn reading_flags(site: &Site, recipe: &Recipe) -> Vec<String> {
    let mut flags = Vec::new();
    if let Some(codepage) = recipe.codepage.as_ref().or(site.flags.codepage.as_ref()) {
        flags.push(format!("--codepage {}", codepage.label));
    }
    if let Some(config) = &site.config {
        let [config] = arguments([config], ["CONFIG.toml"]);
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
