//! `strlint fix` as JSON.

use serde::Serialize;

use super::map::{Compatibility, Saving};
use crate::chk::STR_LIMIT;
use crate::error::Error;
use crate::fix::{Fix, Outcome};
use crate::lang::Lang;
use crate::report::FixRun;
use crate::words::fix_command;

#[derive(Default, Serialize)]
struct Body<'a> {
    path: Option<&'a str>,
    output: Option<&'a str>,
    fits: bool,
    written: bool,
    before: Option<usize>,
    after: Option<usize>,
    left: Option<i64>,
    steps: Vec<Saving>,
    removed: Vec<Removed<'a>>,
    not_converted: Vec<NotConverted>,
    compatibility: Option<Compatibility>,
    /// A command that would be enough, if this one is not.
    command: Option<String>,
}

#[derive(Serialize)]
struct Removed<'a> {
    id: u32,
    step: &'static str,
    text: &'a str,
}

#[derive(Serialize)]
struct NotConverted {
    id: u32,
    reason: &'static str,
}

pub fn fix(result: Result<(&FixRun, &Fix), (&str, &Error)>, lang: Lang) -> String {
    let body = result.map(|(run, fix)| {
        let (compatibility, command) = match &fix.outcome {
            Outcome::Fits { remastered_only, .. } => {
                (Some(Compatibility::new(remastered_only)), None)
            }
            Outcome::NeedsSteps(steps) => (
                None,
                Some(fix_command(run.name, run.output, steps, fix.budget.map.codepage.as_ref())),
            ),
            Outcome::NeedsCuts(_) => (None, None),
        };
        Body {
            path: Some(run.name),
            output: run.output,
            fits: fix.fits(),
            written: fix.fits() && !run.is_dry,
            before: Some(fix.budget.used()),
            after: Some(fix.after),
            left: Some(STR_LIMIT as i64 - fix.after as i64),
            steps: fix.savings.iter().map(Saving::new).collect(),
            removed: fix
                .removed()
                .map(|(step, entry)| Removed { id: entry.id, step: step.id(), text: &entry.text })
                .collect(),
            not_converted: fix
                .kept
                .iter()
                .map(|&(id, reason)| NotConverted { id, reason: reason.id() })
                .collect(),
            compatibility,
            command,
        }
    });
    super::command_result(body, lang)
}
