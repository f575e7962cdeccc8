//! Copies are made from a source by a recipe. `fix`, `import`, `build` and the lint of a map that
//! has releases all go through here, so a release is exactly what those commands write.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::budget::Step;
use crate::edited::EditedMap;
use crate::edits::{self, Conflict, FileError, Import, ImportOptions, Remark};
use crate::error::Result;
use crate::lang::printable;
use crate::lint::{
    self, Diagnostic, Finding, Mark, Order, Outcome, Recipe, Refusal, Report, Settings,
};
use crate::text::clip;
use crate::write::{NewMap, Original};

/// A map that copies are made from. It is read once, however many there are.
pub struct Source {
    pub report: Rc<Report>,
    file: Vec<u8>,
    /// The settings as they were given, of which the report keeps those that suit the map.
    settings: Settings,
    unpacked: OnceCell<Result<Original>>,
}

/// A file of edits: its name, and its bytes if they could be read.
pub type Text<'a> = (&'a str, Result<Vec<u8>>);

/// A copy that has been worked out, and not yet written.
pub struct Release {
    pub map: EditedMap,
    /// The edits that are not in the copy.
    pub conflicts: Vec<Conflict>,
    pub remarks: Vec<Remark>,
}

impl Source {
    /// `file_name` is what files that are made from the map are named after.
    pub fn new(name: &str, file_name: &str, file: Vec<u8>, settings: &Settings) -> Result<Self> {
        let mut report = lint::check(name, &file, settings)?;
        file_name.clone_into(&mut report.file_name);
        Ok(Self {
            report: Rc::new(report),
            file,
            settings: settings.clone(),
            unpacked: OnceCell::new(),
        })
    }

    /// Gives the map as this recipe has it read and judged.
    pub fn report_for(&self, recipe: &Recipe) -> Result<Rc<Report>> {
        let (settings, own) = (recipe.settings(&self.settings), &self.report);
        if settings == self.settings {
            return Ok(own.clone());
        }
        let mut report = match settings.codepage == self.settings.codepage {
            true => Report::new(&own.name, own.document().clone(), &settings),
            false => lint::check(&own.name, &self.file, &settings)?,
        };
        report.file_name.clone_from(&own.file_name);
        Ok(Rc::new(report))
    }

    pub fn release(&self, recipe: &Recipe, text: Option<Text>) -> Result<Release, Refusal> {
        let about_map = || Refusal::about(&self.report.name);
        let original = self.report_for(recipe).map_err(about_map())?;
        original.refusal().map_or(Ok(()), Err).map_err(about_map())?;
        let import = text.map(|(name, file)| {
            let dropped = Step::dropped_by(&recipe.drop);
            let import =
                |file: Vec<u8>| edits::import(&file, original.document(), dropped, recipe.import);
            file.and_then(import).map_err(Refusal::about(name))
        });
        let Import { edits, conflicts, remarks } = import.transpose()?.unwrap_or_default();
        let map = EditedMap::new(original, edits, &recipe.steps());
        map.refusal().or_else(|| map.lack_of_strx()).map_or(Ok(()), Err).map_err(about_map())?;
        Ok(Release { map, conflicts, remarks })
    }

    /// Works a release out without its conflicts, whether or not its recipe skips them.
    pub fn release_without_conflicts(
        &self,
        recipe: &Recipe,
        text: Option<Text>,
    ) -> Result<Release, Refusal> {
        let import = ImportOptions { skips_conflicts: true, ..recipe.import };
        self.release(&Recipe { import, ..recipe.clone() }, text)
    }

    /// Makes the release's file, and verifies it. Gives `None` if it is too large.
    pub fn write(&self, release: &Release) -> Result<Option<NewMap>, Refusal> {
        let original = self.unpacked.get_or_init(|| Original::of(&self.file)).as_ref();
        let new =
            original.map_err(Clone::clone).and_then(|it| release.map.write_from(&self.file, it));
        new.map_err(Refusal::about(&self.report.name))
    }

    /// Gives the source's report, in which the rules on size speak of these releases.
    pub fn judged_by<'a>(
        &self,
        orders: impl IntoIterator<Item = (&'a Order, Option<Text<'a>>)>,
    ) -> Report {
        let own = &self.report;
        let mut report = Report::new(&own.name, own.document().clone(), &self.settings);
        report.file_name.clone_from(&own.file_name);
        for (order, text) in orders {
            let (order, release) =
                (Arc::new(order.clone()), self.release_without_conflicts(&order.recipe, text));
            report.release_findings.extend(release.iter().flat_map(|it| it.findings(&order)));
            report.releases.push(outcome(order, release.as_ref()));
        }
        report
    }
}

pub fn outcome(order: Arc<Order>, release: Result<&Release, &Refusal>) -> Outcome {
    let conflicts = match release {
        Ok(release) => &release.conflicts,
        Err(refusal) => refusal.error.reason().map(FileError::conflicts).unwrap_or_default(),
    };
    let measured = release.map(|it| it.map.copy().measured()).map_err(Clone::clone);
    Outcome { order, measured, conflicts: conflicts.to_vec() }
}

impl Release {
    /// What the rules say of the copy's size, and of what its edits and steps have brought about.
    /// The findings name the release, and can be shown beside the source.
    pub fn findings(&self, order: &Arc<Order>) -> Vec<Diagnostic> {
        let (copy, new) = (self.map.copy(), self.map.new_findings_on_strings());
        let is_own = |it: &&Diagnostic| {
            it.rule.judges_releases() || new.iter().any(|new| new.rule == it.rule)
        };
        copy.diagnostics().iter().filter(is_own).map(|it| self.beside_source(it, order)).collect()
    }

    fn beside_source(&self, diagnostic: &Diagnostic, order: &Arc<Order>) -> Diagnostic {
        const COLUMNS: usize = 40;
        let Diagnostic { rule, mut severity, ref finding, .. } = *diagnostic;
        // The source has other text under these ids, so each mark brings its own.
        let mark = |mark: &Mark| {
            let quoted = || {
                format!("\"{}\"", clip::preview(self.map.copy().document().text(mark.id), COLUMNS))
            };
            Mark::at(mark.id, 0..0).note(mark.note.clone().unwrap_or_else(quoted))
        };
        let is_moot = self.map.recipe_answers(rule);
        if is_moot && !self.map.original.settings.levels.contains_key(&rule) {
            severity = lint::Severity::Note;
        }
        let finding = Finding {
            figure: String::new(),
            message: format!("{}: {}", printable(&order.output), finding.whole_message()),
            marks: finding.marks.iter().map(mark).collect(),
            help: if is_moot {
                recipe_converts(self.map.original.settings.lang).to_owned()
            } else {
                finding.help.clone()
            },
            is_minor: finding.is_minor || is_moot,
            ..finding.clone()
        };
        Diagnostic { rule, severity, finding, release: Some(order.clone()) }
    }
}

impl AsRef<Report> for Source {
    fn as_ref(&self) -> &Report {
        &self.report
    }
}

messages! {
    recipe_converts:
        "There is nothing to do, since this release is always converted to CP949.",
        "이 배포본은 항상 CP949로 저장되므로 고칠 것은 없습니다.";
}
