//! miette draws a piece of a string with a label under one place in it. It prints control bytes and
//! never shortens a line, so it gets only escaped and clipped text.

use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::document::Entry;
use crate::lint::Severity;
use crate::text::{clip, notation};

const COLUMNS_BEFORE: usize = 28;
const COLUMNS_AFTER: usize = 30;

/// Puts the label under the syllable at byte `at`, or under the string's NUL if `at` is its end.
pub fn excerpt(entry: &Entry, at: usize, label: &str, severity: Severity) -> String {
    let text = entry.as_str();
    let place = grapheme_at(text, at);
    let before = clip::tail(&text[..place.start], COLUMNS_BEFORE);
    let after = clip::head(&text[place.end..], COLUMNS_AFTER);
    let marked =
        if place.is_empty() { notation::escape("\0") } else { clip::grapheme(text, place) };

    let label = LabeledSpan::at(before.len()..before.len() + marked.len(), label);
    let line = NumberedLine { number: entry.id.0 as usize, text: before + &marked + &after };
    let diagnostic =
        miette::Report::new(MietteDiagnostic::new("").with_label(label)).with_source_code(line);

    let mut drawn = String::new();
    // Writing to a String cannot fail.
    let _ = handler(severity).render_report(&mut drawn, diagnostic.as_ref());
    // The frame's first and last line would say nothing.
    let inside_frame = drawn.lines().filter(|line| line.contains(['│', '·']));
    inside_frame.map(|line| format!("   {line}\n")).collect()
}

/// Gives the bytes of the grapheme that has byte `at`, or none at the end of the text.
fn grapheme_at(text: &str, at: usize) -> Range<usize> {
    for (start, grapheme) in text.grapheme_indices(true) {
        let end = start + grapheme.len();
        if end > at {
            return start..end;
        }
    }
    text.len()..text.len()
}

/// The page has the finding's message, so miette's own heading is given nothing to show.
fn handler(severity: Severity) -> GraphicalReportHandler {
    let mut theme = GraphicalTheme::unicode();
    let styles = &mut theme.styles;
    styles.highlights =
        vec![if severity == Severity::Error { styles.error } else { styles.warning }];
    styles.error = Default::default();
    theme.characters.error.clear();
    GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_links(false)
}

/// A source for miette that has one line, whose number is the string's id.
struct NumberedLine {
    number: usize,
    text: String,
}

impl SourceCode for NumberedLine {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0..self.text.len()).into();
        // miette counts from 0, and shows the count from 1.
        let line = self.number.saturating_sub(1);
        let column = 0;
        let line_count = 1;
        Ok(Box::new(MietteSpanContents::new(self.text.as_bytes(), whole, line, column, line_count)))
    }
}
