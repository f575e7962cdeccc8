//! A piece of a string with a caret under one syllable, drawn by miette. miette prints control
//! bytes and never shortens a line, so it gets only an escaped and clipped excerpt.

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

/// `at` is a byte of the entry's text, or its end.
pub fn render(entry: &Entry, at: usize, label: &str, severity: Severity) -> String {
    let text = entry.as_str();
    let mut graphemes = text.grapheme_indices(true).map(|(start, it)| start..start + it.len());
    let place = graphemes.find(|place| place.end > at).unwrap_or(text.len()..text.len());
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
    drawn
        .lines()
        // The frame's first and last line would say nothing.
        .filter(|line| line.contains(['│', '·']))
        .map(|line| format!("   {line}\n"))
        .collect()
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

/// A one-line source whose line number is the string's id.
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
        let (whole, line) = ((0..self.text.len()).into(), self.number.saturating_sub(1));
        Ok(Box::new(MietteSpanContents::new(self.text.as_bytes(), whole, line, 0, 1)))
    }
}
