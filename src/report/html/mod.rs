//! The HTML report is one self-contained page. Each map is a block of JSON in it, which the script
//! draws. The browser app is made of the same data and components.

mod page;

pub use page::{Card, Gauge, Overview, PageData, PlanData, Run};
use serde::Serialize;

use super::{Checked, Help, Paths, View, command, json};
use crate::budget::{Choices, Step, classic};
use crate::lang::{Lang, printable};
use crate::lint::{Advice, Recipe, Report, Target};

const TEMPLATE: &str = include_str!("page.html");
const MAPS_GO_HERE: &str = "<!-- maps -->";

/// `npm run bundle` makes these from `web/report`, so that building the program needs no Node.
const STYLE: &str = include_str!("bundle.css");
const SCRIPT: &str = include_str!("bundle.js");

pub fn opening(lang: Lang) -> String {
    let (head, _) = TEMPLATE.split_once(MAPS_GO_HERE).unwrap_or_default();
    head.replace("{lang}", lang.pick("en", "ko")).replace("/* style */", STYLE)
}

pub fn map(checked: &Checked, view: &View) -> String {
    // Inside a script element only `<` can start markup.
    let json = json::to_string(&Reported::new(checked, view.lang)).replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"map\">{json}</script>\n")
}

pub fn closing() -> String {
    let (_, tail) = TEMPLATE.split_once(MAPS_GO_HERE).unwrap_or_default();
    tail.replace("/* script */", SCRIPT)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reported<'a> {
    name: String,
    has_placeholders: bool,
    read: Result<(Overview, PageData<'a>), String>,
}

impl<'a> Reported<'a> {
    pub fn new(checked: &Checked<'a>, lang: Lang) -> Self {
        let read = checked.result.map(|report| (Overview::new(report), page(report)));
        Self {
            name: printable(checked.name),
            has_placeholders: command::needs_placeholder(checked.name),
            read: read.map_err(|error| error.message(lang)),
        }
    }
}

fn page(report: &Report) -> PageData<'_> {
    let (mut copies, beside) = (1, Paths::of(report));
    let card = |diagnostic| {
        let output = command::copy_name(&report.file_name, copies);
        let help =
            Help::new(report, diagnostic, &Paths { output: Some(&output), ..beside }, |it| {
                !matches!(it, Advice::Refused)
            });
        copies += usize::from(help.0.iter().any(|way| !way.commands.is_empty()));
        Card::new(report, diagnostic, help)
    };
    let cards = report.diagnostics().iter().map(card).collect();
    let is_classic = report.settings.target == Target::Classic;
    let target = Some(report.settings.target).filter(|&it| it == Target::Remastered);
    let recipe = Recipe { target, ..Recipe::default() };
    let command = |steps: &[Step]| {
        let output = command::copy_name(&report.file_name, copies);
        copies += 1;
        let codepage = report.document().origin.codepage.as_ref();
        // The figures beside a command hold for the target `classic` only with its conversion.
        let is_classic = is_classic
            && classic::conversion(report.document()).is_none_or(|it| steps.contains(&it));
        let paths = Paths { output: Some(&output), recipe: Some(&recipe), ..beside };
        Some(command::fix(&paths, steps, is_classic, codepage))
    };
    let choices = Choices::new(&report.budget, report.budget.encoding, &[]);
    PageData::new(report, cards, PlanData::new(report, &choices, choices.sets(), command))
}
