//! The HTML report is one self-contained page. Each map is a block of JSON in it, which the script
//! draws. The browser app is made of the same data and components.

mod card;
mod costs;
mod gauge;
mod page;
mod plan;
mod strings;

use std::rc::Rc;

pub use card::Card;
pub use gauge::{Gauge, Overview};
pub use page::PageData;
pub use plan::PlanData;
use serde::Serialize;
pub use strings::Run;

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
    fn new(checked: &Checked<'a>, lang: Lang) -> Self {
        let read = match checked.result {
            Ok(verdict) => Ok((Overview::new(verdict.report()), page(verdict))),
            Err(error) => Err(error.message(lang)),
        };
        Self {
            name: printable(checked.name),
            has_placeholders: command::needs_placeholder(checked.name),
            read,
        }
    }
}

fn page(verdict: &Verdict) -> PageData<'_> {
    let report = verdict.report();
    let cards = report.diagnostics().iter().map(|it| Card::new(report, it, help(verdict, it)));
    PageData::new(report, &Ranking::of(verdict), cards.collect(), plan(verdict))
}

/// The page cannot ask the engine, so it is given every set of ticks, each with its command.
fn plan(verdict: &Verdict) -> PlanData {
    let planned = verdict.planned();
    let map = as_commands_judge(&planned.map, &verdict.site);
    let ticks = Ticks::new(&map, &[]);
    let command =
        |recipe: Recipe| Some(command::copy(&verdict.site, &planned.order.with_recipe(recipe)));
    let mut plan = PlanData::new(&ticks, ticks.sets(), command);
    plan.release = verdict.fullest_release().map(|release| printable(&release.order.output));
    plan
}

/// Gives the map as the plan's commands judge it. A lint's `--encoding` only judges, but theirs
/// converts, so this run's flag must not count for their copies.
fn as_commands_judge(map: &Rc<EditedMap>, site: &Site) -> Rc<EditedMap> {
    if site.flags.encoding == Encoding::Stored {
        return map.clone();
    }
    let settings = Settings { encoding: Encoding::Stored, ..map.original.settings.clone() };
    let original = Rc::new(map.original.under(&settings));
    Rc::new(EditedMap::new(&original, map.edits.clone(), &map.recipe))
}

/// A card leaves out what the plan says: the command for some steps, and why a map is refused.
fn help(verdict: &Verdict, diagnostic: &Diagnostic) -> Help {
    let step = match diagnostic.finding.remedy {
        Remedy::Steps(_) => None,
        _ => verdict.step_for(diagnostic),
    };
    if let Some(step) = &step {
        if let Action::CutByHand { cut, without_steps } = &step.action {
            return Help::words(&next_step::cut_by_hand(step, cut, *without_steps));
        }
        if step.or_remastered.is_some() {
            return next_step::help_with_choice(step, &verdict.site);
        }
    }
    Help::with_step(verdict, diagnostic, step.as_ref())
}
