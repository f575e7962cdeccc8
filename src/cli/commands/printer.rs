//! Writing one report a map at a time, and keeping count for the exit status.

use strlint::report::markdown::Section;
use strlint::report::{Checked, Format, Summary, View, human, render};

use crate::cli::inputs::Input;
use crate::cli::outcome::{Failure, Status};
use crate::cli::output::Output;
use crate::cli::session::Session;

/// One map's part of the report, made on whichever thread checked it.
pub struct Piece {
    text: String,
    section: Option<Section>,
    complaint: Option<String>,
    summary: Summary,
}

impl Piece {
    pub fn new(checked: &Checked, view: &View) -> Self {
        // A page is read later, so whoever runs the command hears of an unreadable map now.
        let error = checked.result.err().filter(|_| {
            matches!(view.format, Format::Human | Format::Html | Format::Markdown | Format::Sarif)
        });
        let complaint = error.map(|error| human::error(checked.name, error, view.lang));
        let (text, section) = (render::map(checked, view), render::section(checked, view));
        Self { text, section, complaint, summary: Summary::of(checked) }
    }

    pub fn of_failure(failure: &Failure, view: &View) -> Self {
        Self::new(&Checked { name: &failure.name, result: Err(&failure.error), change: None }, view)
    }
}

pub struct Printer<'a> {
    session: &'a Session<'a>,
    output: Output,
    previous: Option<String>,
    sections: Vec<Section>,
    summary: Summary,
}

impl<'a> Printer<'a> {
    pub fn start(session: &'a Session<'a>, inputs: &[Input]) -> Result<Self, Failure> {
        let mut output = session.output(inputs.iter().map(|input| input.path.as_path()))?;
        output.write(&render::opening(&session.view))?;
        Ok(Self {
            session,
            output,
            previous: None,
            sections: Vec::new(),
            summary: Summary::default(),
        })
    }

    pub fn print(&mut self, piece: Piece) -> Result<(), Failure> {
        self.summary.add(piece.summary);
        self.sections.extend(piece.section);
        if let Some(complaint) = &piece.complaint {
            self.session.remark(complaint);
        }
        if !piece.text.is_empty() {
            if let Some(previous) = &self.previous {
                self.output.write(render::separator(previous, &piece.text, &self.session.view))?;
            }
            self.output.write(&piece.text)?;
            self.previous = Some(piece.text);
        }
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.output.is_closed()
    }

    pub fn finish(&mut self, deny_warnings: bool) -> Result<Status, Failure> {
        let sections = std::mem::take(&mut self.sections);
        self.output.write(&render::closing(&self.summary, sections, &self.session.view))?;
        let Summary { unreadable, errors, warnings, .. } = self.summary;
        Ok(if unreadable > 0 {
            Status::Trouble
        } else if errors > 0 || deny_warnings && warnings > 0 {
            Status::Findings
        } else {
            Status::Pass
        })
    }
}
