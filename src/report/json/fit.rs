//! `strlint fit` as JSON.

use serde::Serialize;

use crate::budget::{Fit, FitLine, Placement};
use crate::error::Error;
use crate::lang::Lang;

#[derive(Default, Serialize)]
struct Body<'a> {
    fits: bool,
    encoding: Option<&'static str>,
    cost: Option<usize>,
    left: Option<i64>,
    lines: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    path: &'a str,
    line: usize,
    text: &'a str,
    cost: usize,
    left: i64,
    fits: bool,
    slot: &'static str,
}

pub fn fit<'a>(result: Result<&Fit<'a>, (&str, &Error)>, lang: Lang) -> String {
    let line = |line: &FitLine<'a>| Line {
        path: line.draft,
        line: line.number,
        text: line.text,
        cost: line.cost,
        left: line.left,
        fits: line.fits(),
        slot: match line.placement {
            Placement::Existing => "existing",
            Placement::FreeSlot => "free",
            Placement::NewSlot => "new",
        },
    };
    let body = result.map(|fit| Body {
        fits: fit.fits(),
        encoding: Some(fit.encoding.id()),
        cost: Some(fit.cost),
        left: Some(fit.left),
        lines: fit.lines.iter().map(line).collect(),
    });
    super::command_result(body, lang)
}
