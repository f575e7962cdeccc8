//! The HTML report is one self-contained page. Each map is a block of JSON in it, which the script
//! draws. The browser app is made of the same data and components.

mod page;

use std::rc::Rc;

pub use page::{Card, Gauge, Overview, PageData, PlanData, Run};
use serde::Serialize;

use super::{Checked, Help, Ranking, View, command, json, next_step};
use crate::advice::{Action, Site, Ticks};
use crate::edited::EditedMap;
use crate::lang::{Lang, printable};
use crate::lint::{Diagnostic, Recipe, Remedy, Settings};
use crate::text::Encoding;
use crate::verdict::Verdict;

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
        let read = checked.result.map(|verdict| (Overview::new(verdict.report()), page(verdict)));
        Self {
            name: printable(checked.name),
            has_placeholders: command::needs_placeholder(checked.name),
            read: read.map_err(|error| error.message(lang)),
        }
    }
}

fn page(verdict: &Verdict) -> PageData<'_> {
    let report = verdict.report();
    let cards = report.diagnostics().iter().map(|it| Card::new(report, it, help(verdict, it)));
    let planned = verdict.planned();
    let command =
        |recipe: Recipe| Some(command::copy(&verdict.site, &planned.order.with_recipe(recipe)));
    let map = as_commands_judge(&planned.map, &verdict.site);
    let ticks = Ticks::new(&map, &[]);
    let mut plan = PlanData::new(&ticks, ticks.sets(), command);
    plan.release = verdict.fullest_release().map(|release| printable(&release.order.output));
    PageData::new(report, &Ranking::of(verdict), cards.collect(), plan)
}

/// In the plan's commands `--encoding` converts, so this run's flag does not judge their copies.
fn as_commands_judge(map: &Rc<EditedMap>, site: &Site) -> Rc<EditedMap> {
    if site.flags.encoding == Encoding::Stored {
        return map.clone();
    }
    let settings = Settings { encoding: Encoding::Stored, ..map.original.settings.clone() };
    let original = Rc::new(map.original.under(&settings));
    Rc::new(EditedMap::new(&original, map.edits.clone(), &map.recipe))
}

/// The plan has a command for every choice of steps, and says why a map is refused.
fn help(verdict: &Verdict, diagnostic: &Diagnostic) -> Help {
    if let Remedy::Steps(_) = diagnostic.finding.remedy {
        return Help::with_step(verdict, diagnostic, None);
    }
    let Some(step) = verdict.step_for(diagnostic) else { return Help::of(verdict, diagnostic) };
    match &step.action {
        Action::CutByHand { cut, without_steps } => {
            Help::words(&next_step::cut_by_hand(&step, cut, *without_steps))
        }
        _ if step.or_remastered.is_some() => next_step::help_with_choice(&step, &verdict.site),
        _ => Help::with_step(verdict, diagnostic, Some(&step)),
    }
}
