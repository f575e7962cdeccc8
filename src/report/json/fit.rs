//! `strlint fit` prints these types as JSON.

use serde::Serialize;

use super::command_result;
use super::next_step::NextStep;
use crate::advice::Site;
use crate::budget;
use crate::error::Error;
use crate::lang::Lang;
use crate::verdict::DraftVerdict;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FitBody<'a> {
    /// The draft fits if the table stays within `limit`.
    fits: bool,
    encoding: Option<&'a str>,
    cost: Option<usize>,
    /// This many of STR's 65,535 bytes are left, whatever `limit` is.
    left: Option<i64>,
    /// The limit is null if nothing limits the map.
    limit: Option<usize>,
    /// For a map that has releases, the figures are those of the one with the least room, which has this output.
    release: Option<&'a str>,
    /// This step must come before the draft is added: the map is damaged, or is a source whose STR has no room for it.
    next: Option<NextStep>,
    lines: Vec<FitLine<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Line"))]
struct FitLine<'a> {
    path: &'a str,
    /// Lines count from 1.
    line: usize,
    text: &'a str,
    cost: usize,
    left: i64,
    fits: bool,
    /// The line's slot is `existing`, `free` or `new`.
    slot: &'static str,
    /// Each warning is `decomposed-hangul`, `bad-escape` or `not-in-encoding`.
    warnings: Vec<&'static str>,
}

pub fn fit(result: Result<(&DraftVerdict, &Site), (&str, &Error)>, lang: Lang) -> String {
    command_result(result.map(|(verdict, site)| FitBody::new(verdict, site)), lang)
}

impl<'a> FitBody<'a> {
    fn new(verdict: &DraftVerdict<'a>, site: &Site) -> Self {
        let DraftVerdict { fit, release, first_step, .. } = verdict;
        Self {
            fits: fit.fits(),
            encoding: Some(fit.encoding),
            cost: Some(fit.cost),
            left: Some(fit.size.left()),
            limit: fit.limit,
            release: release.map(|order| order.output.as_str()),
            next: first_step.as_ref().map(|step| NextStep::new(step, site)),
            lines: fit.lines.iter().map(FitLine::new).collect(),
        }
    }
}

impl<'a> FitLine<'a> {
    fn new(line: &budget::FitLine<'a>) -> Self {
        Self {
            path: line.draft,
            line: line.number,
            text: line.text,
            cost: line.cost,
            left: line.size.left(),
            fits: line.fits,
            slot: line.placement.into_str(),
            warnings: line.warnings.iter().map(|warning| warning.into_str()).collect(),
        }
    }
}
