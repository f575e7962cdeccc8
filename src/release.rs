//! Copies are made from a source by a recipe. Every command and front end goes through here, so a
//! release is exactly what `fix` and `import` write.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::budget::Step;
use crate::edited::EditedMap;
use crate::edits::{Anchors, BareIds, Conflict, Edits, FileError, PlacedFile, Remark};
use crate::error::{Cause, Error, Result};
use crate::lang::printable;
use crate::lint::{
    self, Diagnostic, Finding, Mark, Order, Recipe, Refusal, ReleaseSummary, Report, Settings,
    Standing,
};
use crate::text::clip;
use crate::write::{NewMap, Original};

/// A map that copies are made from. It is read once, however many there are.
pub struct Source {
    pub report: Rc<Report>,
    file: Rc<Vec<u8>>,
    unpacked: OnceCell<Result<Original>>,
}

/// The bytes of an order's text file, if it has one, or else why its files cannot be used.
pub type Files<'a> = Result<Option<&'a [u8]>, Refusal>;

/// A copy that has been worked out, and not yet written.
#[derive(Clone)]
pub struct Release {
    pub order: Arc<Order>,
    /// The map has the edits that could be placed, even if the release is refused.
    pub map: Rc<EditedMap>,
    /// The text file, if it could be read.
    pub text: Option<Rc<PlacedFile>>,
    /// The edits that have no certain string. The copy is measured without them.
    pub conflicts: Vec<Conflict>,
    pub refusal: Option<Refusal>,
}

impl Source {
    pub fn new(name: &str, file: Vec<u8>, settings: &Settings) -> Result<Self> {
        Self::of_shared(name, Rc::new(file), settings)
    }

    /// Reads the same file by other settings.
    pub fn under(&self, settings: &Settings) -> Result<Self> {
        Self::of_shared(&self.report.name, self.file.clone(), settings)
    }

    fn of_shared(name: &str, file: Rc<Vec<u8>>, settings: &Settings) -> Result<Self> {
        let report = Rc::new(lint::check(name, &file, settings)?);
        Ok(Self { report, file, unpacked: OnceCell::new() })
    }

    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// Gives the map as this recipe has it read.
    fn read_for(&self, recipe: &Recipe) -> Result<Rc<Report>> {
        let settings = recipe.settings(&self.report.settings);
        if settings.codepage == self.report.settings.codepage {
            return Ok(self.report.clone());
        }
        Ok(Rc::new(lint::check(&self.report.name, &self.file, &settings)?))
    }

    /// Works out the copy that an order asks for.
    pub fn release(&self, order: Order, files: Files) -> Release {
        let map = match self.read_for(&order.recipe) {
            Ok(map) => map,
            Err(error) => {
                let refusal = Refusal::new(&self.report.name, error);
                return Release::unedited(&self.report, order).refused(refusal);
            }
        };
        let bytes = match files {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Release::unedited(&map, order),
            Err(refusal) => return Release::unedited(&map, order).refused(refusal),
        };

        let text_name = order.text.clone().unwrap_or_default();
        let text = match place(bytes, &map, &order) {
            Ok(text) => text,
            Err(error) => {
                let refusal = Refusal::new(&text_name, error);
                return Release::unedited(&map, order).or_refused(refusal);
            }
        };

        let mut release = Release::new(&map, order, text.placed.edits.clone());
        if let Err(error) = check_text(&text) {
            release = release.or_refused(Refusal::new(&text_name, error));
        }
        release.conflicts = text.placed.conflicts.clone();
        release.text = Some(Rc::new(text));
        release
    }

    /// Makes the release's file, and verifies it. Gives `None` if it is too large.
    pub fn write(&self, release: &Release) -> Result<Option<NewMap>, Refusal> {
        release.check()?;
        let written = match self.unpacked.get_or_init(|| Original::of(&self.file)) {
            Ok(original) => release.map.write(&self.file, original),
            Err(error) => Err(error.clone()),
        };
        written.map_err(|error| Refusal::new(&self.report.name, error))
    }
}

impl AsRef<Report> for Source {
    fn as_ref(&self) -> &Report {
        &self.report
    }
}

fn place(bytes: &[u8], map: &Report, order: &Order) -> Result<PlacedFile> {
    let anchors = Anchors::of(map.document());
    let dropped = Step::dropped_by(&order.recipe.drop);
    PlacedFile::read(bytes, &anchors, BareIds::trusted_if(order.trusts_ids()), Some(dropped))
}

fn check_text(text: &PlacedFile) -> Result<()> {
    text.check_ids()?;
    text.check_faults()
}

/// The usual advice for these causes is to change the map's text in another way. That would not make
/// a release possible, so a release gets advice of its own.
fn with_advice_for_release(error: Error) -> Error {
    match error.reason() {
        Some(Cause::Compiled) => error.advising(|lang| release_of_compiled(lang).to_owned()),
        Some(Cause::EudTriggers(..)) => error.advising(|lang| release_of_eud(lang).to_owned()),
        _ => error,
    }
}

impl Release {
    /// Takes edits that have their strings already. The map must have been read for the recipe.
    pub fn new(map: &Rc<Report>, order: Order, edits: Edits) -> Self {
        let edited = EditedMap::new(map, edits, &order.recipe);
        let release = Self {
            refusal: edited.check().err().map(|error| Refusal::new(&map.name, error)),
            order: Arc::new(order),
            map: Rc::new(edited),
            text: None,
            conflicts: Vec::new(),
        };
        if release.order.standing == Standing::Configured { release.configured() } else { release }
    }

    /// Marks the copy as one of the configuration's releases, whose refusals have other advice.
    pub fn configured(mut self) -> Self {
        Arc::make_mut(&mut self.order).standing = Standing::Configured;
        if let Some(refusal) = &mut self.refusal
            && self.map.original.document().origin.damage().is_none()
        {
            refusal.error = with_advice_for_release(refusal.error.clone());
        }
        self
    }

    pub fn unedited(map: &Rc<Report>, order: Order) -> Self {
        Self::new(map, order, Edits::new())
    }

    pub fn refused(self, refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..self }
    }

    /// A fault of the map comes before one of its text, since mending the text would not help.
    pub fn or_refused(self, refusal: Refusal) -> Self {
        if self.refusal.is_some() { self } else { self.refused(refusal) }
    }

    /// Refuses a release that cannot be made, or has conflicts that its recipe does not skip.
    pub fn check(&self) -> Result<(), Refusal> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if self.conflicts.is_empty() || self.order.recipe.import.skips_conflicts {
            return Ok(());
        }
        let error = FileError::BadEdits(Vec::new(), self.conflicts.clone()).into();
        Err(Refusal { file: self.order.text.clone().unwrap_or_default(), error })
    }

    /// Whether nothing keeps the copy from being written.
    pub fn is_ready(&self) -> bool {
        self.check().is_ok() && self.map.table().is_some()
    }

    /// Whether it can be written, and a lint of it would pass.
    pub fn passes(&self) -> bool {
        self.is_ready() && self.map.copy().count(lint::Severity::Error) == 0
    }

    /// Says what the text file holds that is not in the copy.
    pub fn remarks(&self) -> Vec<Remark> {
        self.text.as_ref().map(|text| text.remarks()).unwrap_or_default()
    }

    pub fn summary(&self) -> ReleaseSummary {
        let measured = match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => Ok(self.map.copy().measured()),
        };
        ReleaseSummary {
            order: self.order.clone(),
            measured,
            conflicts: self.conflicts.clone(),
            for_review: self.for_review(),
        }
    }

    /// Counts the edits that the text file marks for review.
    pub fn for_review(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.for_review())
    }

    /// Lists what the rules say of the copy's size, and of what its edits and steps have brought
    /// about. The findings name the release, and can be shown beside the source.
    pub fn findings(&self) -> Vec<Diagnostic> {
        if self.refusal.is_some() {
            return Vec::new();
        }
        let new_on_strings = self.map.new_findings_on_strings();
        let mut findings = Vec::new();
        for diagnostic in self.map.copy().diagnostics() {
            let is_new = new_on_strings.iter().any(|new| new.rule == diagnostic.rule);
            if is_new || diagnostic.rule.judges_releases() {
                findings.push(self.beside_source(diagnostic));
            }
        }
        findings
    }

    fn beside_source(&self, diagnostic: &Diagnostic) -> Diagnostic {
        let in_copy = &diagnostic.finding;
        let finding = Finding {
            figure: String::new(),
            message: format!("{}: {}", printable(&self.order.output), in_copy.whole_message()),
            marks: in_copy.marks.iter().map(|mark| self.mark_beside_source(mark)).collect(),
            ..in_copy.clone()
        };
        Diagnostic {
            rule: diagnostic.rule,
            severity: diagnostic.severity,
            finding,
            release: Some(self.order.clone()),
        }
    }

    /// The source has other text under the mark's id, so a mark without a note quotes the copy's.
    fn mark_beside_source(&self, mark: &Mark) -> Mark {
        const COLUMNS: usize = 40;
        let note = match &mark.note {
            Some(note) => note.clone(),
            None => {
                let text = self.map.copy().document().text(mark.id);
                format!("\"{}\"", clip::preview(text, COLUMNS))
            }
        };
        Mark::at(mark.id, 0..0).note(note)
    }
}

messages! {
    release_of_compiled:
        "In strlint.toml, give the release the map from before it was compiled, or take the release out.",
        "strlint.toml에서 이 배포본의 `map`을 컴파일하기 전의 맵으로 바꾸거나, 배포본을 지우세요.";
    release_of_eud:
        "strlint cannot make a release of a map with such triggers. Take the release out of strlint.toml.",
        "이런 트리거가 있는 맵은 strlint로 배포본을 만들 수 없습니다. strlint.toml에서 이 배포본을 지우세요.";
}
