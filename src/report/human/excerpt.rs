//! A piece of a string with a caret under one syllable, drawn by miette. miette prints control
//! bytes and never shortens a line, so it gets only an escaped and clipped excerpt.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::lint::{Caret, Severity};
use crate::text::escape;

const COLUMNS_BEFORE: usize = 28;
const COLUMNS_AFTER: usize = 30;

pub fn render(id: u32, text: &str, caret: &Caret, severity: Severity) -> String {
    let at_caret =
        text.grapheme_indices(true).find(|(start, grapheme)| start + grapheme.len() > caret.at);
    let (start, grapheme) = at_caret.unwrap_or((text.len(), ""));
    let before = escape::tail(&text[..start], COLUMNS_BEFORE);
    let marked = escape::grapheme(if grapheme.is_empty() { "\0" } else { grapheme });
    let after = escape::head(&text[start + grapheme.len()..], COLUMNS_AFTER);

    let label = LabeledSpan::at(before.len()..before.len() + marked.len(), &caret.label);
    let line = NumberedLine { number: id as usize, text: before + &marked + &after };
    let diagnostic =
        miette::Report::new(MietteDiagnostic::new("").with_label(label)).with_source_code(line);
    let mut theme = GraphicalTheme::unicode();
    theme.styles.highlights =
        vec![if severity == Severity::Error { theme.styles.error } else { theme.styles.warning }];
    let mut drawn = String::new();
    // Writing to a String cannot fail.
    let _ = GraphicalReportHandler::new_themed(theme)
        .with_context_lines(0)
        .render_report(&mut drawn, diagnostic.as_ref());
    let frame = drawn.lines().skip_while(|line| !line.contains('╭'));
    frame.map(|line| format!("   {line}\n")).collect()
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
