//! A run's output is an opening, a piece for each map and a closing, so that no format needs every
//! map in memory at once. Only Markdown, which is ranked and cut to a size, waits for the closing.

use super::markdown::MarkdownSection;
use super::{Checked, Format, Summary, View, github, html, human, json, markdown, one_line, sarif};

pub fn opening(view: &View) -> String {
    match view.format {
        Format::Json => json::opening(),
        Format::Html => html::opening(view.lang),
        Format::Sarif => sarif::opening(view.lang),
        Format::Human | Format::Concise | Format::Github | Format::Markdown => String::new(),
    }
}

pub fn map(checked: &Checked, view: &View) -> String {
    match view.format {
        Format::Human => human::map(checked, view),
        Format::Concise => one_line::concise(checked, view),
        Format::Github => github::map(checked, view),
        Format::Json => json::map(checked, view),
        Format::Html => html::map(checked, view),
        Format::Sarif => sarif::map(checked, view),
        Format::Markdown => String::new(),
    }
}

/// Gives what the closing needs of a map.
pub fn section(checked: &Checked, view: &View) -> Option<MarkdownSection> {
    if view.format == Format::Markdown { markdown::map(checked, view) } else { None }
}

/// Gives what stands between two maps' pieces.
pub fn separator(previous: &str, next: &str, view: &View) -> &'static str {
    match view.format {
        Format::Json | Format::Sarif => ",\n",
        Format::Human if has_several_lines(previous) || has_several_lines(next) => "\n",
        _ => "",
    }
}

fn has_several_lines(piece: &str) -> bool {
    piece.trim_end().contains('\n')
}

pub fn closing(summary: &Summary, sections: Vec<MarkdownSection>, view: &View) -> String {
    match view.format {
        Format::Human if summary.maps > 1 && !view.quiet => human::summary(summary, view.lang),
        Format::Json => json::CLOSING.to_owned(),
        Format::Html => html::closing(),
        Format::Sarif => sarif::closing(summary),
        Format::Markdown => markdown::report(sections, summary, view),
        Format::Human | Format::Concise | Format::Github => String::new(),
    }
}

/// Gives the whole output for one input.
pub fn alone(checked: &Checked, view: &View) -> String {
    let sections = Vec::from_iter(section(checked, view));
    opening(view) + &map(checked, view) + &closing(&Summary::of(checked), sections, view)
}
