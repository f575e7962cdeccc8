//! Whether a draft would fit into the map.

use serde::Serialize;

use crate::app::workspace::Workspace;
use crate::budget::{Draft, Fit};
use crate::error::Result;
use crate::lang::{Lang, printable};
use crate::report::{next_step, prose, words};
use crate::verdict::DraftVerdict;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftView {
    fits: bool,
    answer: String,
    remarks: Vec<String>,
}

/// Answers as `strlint fit` does. Where that is for the maker's own file, the copy is added.
pub fn draft(workspace: &Workspace, text: &str) -> Result<DraftView> {
    let &Workspace { ref map, lang, .. } = workspace;
    let verdict = workspace.verdict();
    let drafts = [Draft::parse("", text.as_bytes())?];
    let DraftVerdict { report, release, fit, first_step } =
        verdict.fit(&drafts).map_err(|refusal| refusal.error)?;

    let mut remarks = Vec::new();
    if let Some(step) = first_step {
        remarks.push(next_step::before_draft(&step).to_owned());
    }
    remarks.push(words::draft_cost(&fit, lang));
    if let Some(line) = fit.lines.iter().find(|line| !line.fits) {
        remarks.push(over_from_line(lang, line.number));
    }
    if let Some(release) = release {
        remarks.push(words::fullest_of_releases(lang, printable(&release.output)));
    } else {
        let in_copy = map.fit_in_copy(&drafts);
        if in_copy.size != fit.size {
            remarks.push(in_the_copy(lang, prose::fit_answer(map.copy(), &in_copy)));
        }
    }
    remarks.extend(first_slips(&fit, lang));
    Ok(DraftView { fits: fit.fits(), answer: prose::fit_answer(report, &fit), remarks })
}

fn first_slips(fit: &Fit, lang: Lang) -> Vec<String> {
    const MOST_SLIPS: usize = 10;
    let mut slips = Vec::new();
    for line in &fit.lines {
        for slip in line.warnings.iter().take(MOST_SLIPS - slips.len()) {
            slips.push(in_line(lang, line.number, slip.words(lang)));
        }
    }
    slips
}

messages! {
    in_line(number, words): "Line {number}: {words}.", "{number}번째 줄: {words}.";
    over_from_line(number):
        "Line {number} is the first that does not fit.",
        "{number}번째 줄부터 넘칩니다.";
    in_the_copy(answer): "In the copy that you can download: {answer}", "내려받을 복사본 기준: {answer}";
}
