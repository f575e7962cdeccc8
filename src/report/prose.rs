//! A finding as running text, for the formats that have no layout for its parts.

use crate::lang::tr;
use crate::lint::{Finding, Item, Report};
use crate::words::place;

/// The message with its first place, for a format that lists no places under it.
pub fn message(report: &Report, finding: &Finding) -> String {
    let (lang, message) = (report.settings.lang, &finding.message);
    let Some(first) = finding.items.first() else { return message.clone() };
    let first = item(report, first);
    tr!(lang, "{message} See {first}.", "{message} 위치: {first}.")
}

pub fn item(report: &Report, item: &Item) -> String {
    let place = place::of_string(report.map(), item.id, report.settings.lang);
    item.note.iter().fold(place, |place, note| format!("{place}: {note}"))
}

pub fn help(finding: &Finding) -> String {
    finding.command.iter().fold(finding.help.clone(), |help, command| format!("{help} → {command}"))
}
