//! What the page shows of a map that is being worked on.

use serde::Serialize;

use super::changes;
use super::changes::Rewritten;
use super::desk::Desk;
use super::verdict::Verdict;
use crate::budget::{Choices, Slip};
use crate::chk::StringId;
use crate::document::Entry;
use crate::edits::text_box;
use crate::lint::{Diagnostic, Message};
use crate::report::html::{Card, Gauge, PageData, PlanData, Run};
use crate::report::prose::{Help, Way};
use crate::text::{codes, notation};
use crate::words::{app as say, terms};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapView<'a> {
    verdict: Verdict,
    page: PageData<'a>,
    changes: Vec<Rewritten<'a>>,
    palette: Vec<Run<'static>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StringView<'a> {
    /// For a text box.
    original: String,
    is_editable: bool,
    runs: Vec<Run<'a>>,
    cost: usize,
    growth: i64,
    remarks: Vec<String>,
    copy: Gauge,
}

pub fn whole<'a>(desk: &'a Desk) -> MapView<'a> {
    let report = &desk.edited;
    // The verdict says how full the table is, and it knows of the ticked steps.
    let is_news = |diagnostic: &&Diagnostic| {
        !matches!(diagnostic.finding.message, Message::Overflow { .. } | Message::NearLimit { .. })
    };
    let card = |diagnostic: &Diagnostic| {
        let text = say::help(&diagnostic.finding.message, report.document(), desk.lang);
        let way = text.map(|text| Way { text, commands: Vec::new() });
        Card::new(report, diagnostic, Help(way.into_iter().collect()))
    };
    let cards = report.diagnostics().iter().filter(is_news).map(card).collect();
    let choices = Choices::new(&report.budget, desk.work.encoding, &desk.ticked);
    let plan =
        PlanData::new(report, &choices, [choices.set_of(&desk.ticked)].into_iter(), |_| None);
    MapView {
        verdict: Verdict::new(desk),
        page: PageData::new(report, cards, plan),
        changes: changes::of(desk),
        palette: codes::palette().into_iter().map(Run::new).collect(),
    }
}

pub fn string<'a>(desk: &'a Desk, id: u32) -> Option<StringView<'a>> {
    let (id, lang, edited) = (StringId(id), desk.lang, &desk.edited);
    let entry = desk.map.document.entry(id)?;
    let [old, new] = [entry.as_str(), desk.text_now(entry)].map(notation::script_escape);
    let is_twin = |other: &&Entry| other.id != id && other.is_shown() && other.text == entry.text;
    let twins = edited.document().entries().iter().filter(is_twin).count();
    let remarks = [
        entry.text.doubt.map(|_| say::is_a_guess(lang).to_owned()),
        (twins > 0).then(|| say::has_twins(lang, lang.strings(twins))),
        entry.is_file_name().then(|| say::is_file_name(lang).to_owned()),
        desk.faults.get(&id).map(|fault| fault.words(lang)),
        desk.unconverted.get(&id).map(|&why| say::stays_utf8(lang, terms::unconverted(why, lang))),
        new.filter(|_| old.is_none()).map(|typed| terms::slip(Slip::ScriptEscape(typed), lang)),
    ];
    Some(StringView {
        original: text_box::show(entry.as_str(), entry),
        is_editable: !entry.is_file_name() && desk.map.document.origin.refusal.is_none(),
        runs: Run::all(desk.text_now(entry)),
        cost: edited.document().entry(id).map_or(0, |entry| edited.budget.cost(entry)),
        growth: desk.growth(id),
        remarks: remarks.into_iter().flatten().collect(),
        copy: desk.copy_gauge(),
    })
}
