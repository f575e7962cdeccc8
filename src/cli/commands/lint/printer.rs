//! A lint's report is written a map at a time, so that a long run shows its results as they come.

use strlint::report::markdown::MarkdownSection;
use strlint::report::{Checked, Format, Summary, View, human, render};

use crate::cli::console;
use crate::cli::output::{self, Output};
use crate::host::error::Failure;
use crate::host::inputs::Input;
use crate::host::session::Session;

/// A map's part of the report is made on whichever thread checked it.
pub struct Rendered {
    pub text: String,
    section: Option<MarkdownSection>,
    /// The words for standard error, if the map could not be read.
    pub error: Option<String>,
    summary: Summary,
}

impl Rendered {
    pub fn new(checked: &Checked, view: &View) -> Self {
        Self {
            text: render::map(checked, view),
            section: render::section(checked, view),
            error: checked.result.err().map(|error| human::error(checked.name, error, view.lang)),
            summary: Summary::of(checked),
        }
    }
}

/// A printer writes one report, and keeps count for the exit status.
pub struct Printer<'a> {
    session: &'a Session,
    output: Output,
    /// The text that was printed last, on which the next separator depends.
    previous: Option<String>,
    sections: Vec<MarkdownSection>,
    summary: Summary,
}

impl<'a> Printer<'a> {
    pub fn start(session: &'a Session, maps: &[Input]) -> Result<Self, Failure> {
        let inputs: Vec<_> = maps.iter().map(Input::path).collect();
        let mut output = console::open_report(session, &inputs)?;
        output.write(&render::opening(&session.view))?;
        Ok(Self {
            session,
            output,
            previous: None,
            sections: Vec::new(),
            summary: Summary::default(),
        })
    }

    pub fn print(&mut self, map: Rendered) -> Result<(), Failure> {
        self.summary.add(map.summary);
        self.sections.extend(map.section);
        if let Some(error) = &map.error
            && !self.shows_errors_at_once()
        {
            output::remark(error);
        }
        if map.text.is_empty() {
            return Ok(());
        }

        if let Some(previous) = &self.previous {
            self.output.write(render::separator(previous, &map.text, &self.session.view))?;
        }
        self.output.write(&map.text)?;
        self.previous = Some(map.text);
        Ok(())
    }

    /// Prints a failure of the whole run, which counts as an unreadable input but as no map.
    pub fn print_failure(&mut self, failure: &Failure) -> Result<(), Failure> {
        let checked = Checked::new(&failure.name, Err(&failure.error));
        let summary = Summary { unreadable: 1, ..Summary::default() };
        self.print(Rendered { summary, ..Rendered::new(&checked, &self.session.view) })
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Whether whoever runs the command sees an error in the report itself. A page or a file is
    /// read only later.
    fn shows_errors_at_once(&self) -> bool {
        matches!(self.session.view.format, Format::Concise | Format::Github | Format::Json)
            && console::output_file(self.session).is_none()
    }

    pub fn finish(mut self, earlier: EarlierReport) -> Result<ReportFate, Failure> {
        let Summary { maps, unreadable, .. } = self.summary;
        let has_failed = unreadable > 0 && unreadable >= maps;
        if has_failed
            && earlier == EarlierReport::KeptOnFailure
            && console::keeps_earlier_report(self.session)
        {
            return Ok(ReportFate::Withheld);
        }

        self.output.write(&render::closing(&self.summary, self.sections, &self.session.view))?;
        let fate =
            if self.output.is_closed() { ReportFate::PipeClosed } else { ReportFate::Written };
        self.output.finish()?;
        Ok(fate)
    }
}

/// Says what becomes of a report that is already in the output file.
#[derive(PartialEq)]
pub enum EarlierReport {
    /// It stays if the run could read no map.
    KeptOnFailure,
    Replaced,
}

#[derive(PartialEq)]
pub enum ReportFate {
    Written,
    Withheld,
    PipeClosed,
}
