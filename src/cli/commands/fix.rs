//! `strlint fix MAP -o NEW`, and `strlint import`, which is the same with a file of edits.

use std::path::Path;
use std::sync::Arc;

use strlint::edits::ImportOptions;
use strlint::error::Result;
use strlint::lang::printable;
use strlint::lint::{Order, Recipe, Refusal, Standing, Target};
use strlint::release::{Release, Source};
use strlint::report::{FixRun, Format, command, human, json};
use strlint::verdict::Verdict;
use strlint::write::NewMap;

use crate::cli::args::FixArgs;
use crate::cli::delivery::{self, Replaces, WriteMode};
use crate::cli::output::{self, Output};
use crate::cli::remember::{self, RememberedRelease};
use crate::cli::saving::{self, IfExists};
use crate::cli::{console, overwriting, words};
use crate::host::error::{Failure, Misuse, RunError, Status};
use crate::host::file_system::FileSystem;
use crate::host::project::Project;
use crate::host::session::{Flags, Session};
use crate::host::{files, git, releases};

/// The file of edits that `import` has, and how to read it.
#[derive(Clone, Copy)]
pub struct ImportRequest<'a> {
    pub path: &'a Path,
    pub options: ImportOptions,
}

/// One run of `fix`, or of `import` if it has edits.
struct Fixer<'a> {
    session: &'a Session,
    args: &'a FixArgs,
    import: Option<ImportRequest<'a>>,
    /// Only a dry run may lack an output.
    output: Option<&'a Path>,
}

/// A run that has come as far as its verdict.
struct Done {
    verdict: Verdict,
    release: Release,
    /// The copy is `None` if it is too large.
    new: Result<Option<NewMap>, Refusal>,
    fate: CopyFate,
}

/// Says what became of the copy. A dry run makes the same checks, but writes nothing.
#[derive(PartialEq)]
enum CopyFate {
    /// There is no copy, or no output for it.
    Undelivered,
    /// The copy could be made, but is not remembered or written because it does not pass.
    HeldBack,
    /// The copy went to its output, and no configuration was changed.
    Copy,
    /// The copy went to its output as a release. A dry run adds it to no configuration.
    Release { remembered_in: Option<String> },
}

pub fn run(
    session: &Session,
    args: &FixArgs,
    import: Option<ImportRequest>,
) -> Result<Status, Failure> {
    let wants_json = console::wants_json(session)?;
    let fixer = Fixer { session, args, import, output: session.flags.output.as_deref() };
    let done = match fixer.carry_out() {
        Ok(done) => done,
        Err(failure) if wants_json => {
            fixer.print_json(&json::FixResult { run: Err(failure.parts()), verdict: None })?;
            return Ok(Status::Error);
        }
        Err(failure) => return Err(failure),
    };

    match &done.new {
        Ok(new) => {
            fixer.report(&done, new.as_ref())?;
            Ok(if done.verdict.passes() { Status::Pass } else { Status::Findings })
        }
        Err(refusal) => {
            fixer.report_refusal(refusal, &done.verdict)?;
            Ok(Status::Error)
        }
    }
}

impl<'a> Fixer<'a> {
    /// Checks all that can be checked before any work is spent, and then makes the copy.
    fn carry_out(&self) -> Result<Done, Failure> {
        let map = &self.args.map;
        self.check_usage()?;
        let map_bytes = git::read_map(map).map_err(Failure::about(map))?;
        let text = self.read_text()?;
        let mut project = Project::of(self.session, map)?;
        // Here the flag `--encoding` converts. The configuration says how the copy is judged, as it
        // will for a lint.
        project.settings.encoding = self.session.configured(map)?.encoding;
        if let Some(output) = self.output {
            self.check_output(output, &map_bytes, text.as_deref())
                .map_err(Failure::about(output))?;
        }

        let source = Source::new(&project.site.map, map_bytes, &project.settings)
            .map_err(Failure::about(map))?;
        let order = self.order(&project, &source);
        // No advice may start from a recipe that could not be remembered.
        if let Some(request) = self.request_to_remember(&order) {
            self.remembered(&request)?;
        }
        self.make_copy(project, &source, order, text.as_deref())
    }

    fn make_copy(
        &self,
        mut project: Project,
        source: &Source,
        order: Order,
        text: Option<&[u8]>,
    ) -> Result<Done, Failure> {
        let request = self.request_to_remember(&order);
        let was_configured = project.releases.iter().any(|release| release.is(&order));
        let mut release = source.release(order, Ok(text));
        let written = source.write(&release);

        let fate = match &written {
            Ok(Some(copy)) => self.deliver(&release, copy, request.as_ref())?,
            Ok(None) | Err(_) => CopyFate::Undelivered,
        };
        // A command that follows has to replace the file that this one has written.
        if fate == CopyFate::Copy && !self.args.dry_run {
            Arc::make_mut(&mut release.order).force = true;
        }

        let is_configured = was_configured || matches!(fate, CopyFate::Release { .. });
        project.site.has_releases |= is_configured;
        let judged = as_judged(&release, written.as_ref().err(), is_configured);
        // A refusal is reported as the verdict has it.
        let new = written.map_err(|refusal| judged.refusal.clone().unwrap_or(refusal));
        let verdict = if self.args.dry_run {
            Verdict::of_dry_run(judged, project.site)
        } else {
            Verdict::of_copy(judged, project.site)
        };
        Ok(Done { verdict, release, new, fate })
    }

    fn check_usage(&self) -> Result<(), Failure> {
        let lacks_output = match self.output {
            Some(output) => files::is_stdin(output),
            None => !self.args.dry_run || self.args.remember,
        };
        if lacks_output {
            return Err(Misuse::NoNewMap.into());
        }
        if self.args.strx {
            check_flags_of_strx(&self.session.flags)?;
        }
        Ok(())
    }

    fn read_text(&self) -> Result<Option<Vec<u8>>, Failure> {
        let Some(ImportRequest { path, .. }) = self.import else { return Ok(None) };
        let text =
            releases::read_edits(&FileSystem::default(), path).map_err(Failure::about(path))?;
        Ok(Some(text))
    }

    fn check_output(&self, output: &Path, map_bytes: &[u8], text: Option<&[u8]>) -> Result<()> {
        overwriting::check_not_folder(output)?;
        overwriting::check_not_text_or_config(output, &self.session.configs)?;
        if overwriting::is_input(output, &git::on_disk(&self.args.map), map_bytes) {
            return Err(RunError::SameFile.into());
        }
        if let Some(import) = self.import
            && let Some(text) = text
        {
            overwriting::check_not_input(output, import.path, text)?;
        }
        if files::is_other_document(output) || files::has_export_extension(output) {
            return Err(RunError::WrongExtension.into());
        }

        // A release may replace what strlint has written, which is looked at when it is delivered.
        if self.args.remember {
            return Ok(());
        }
        overwriting::check_destination(output, IfExists::of_flag(self.args.force))
    }

    fn order(&self, project: &Project, source: &Source) -> Order {
        let site = &project.site;
        let flags = if self.args.strx { site.flags.lifting() } else { site.flags.clone() };
        let recipe = Recipe {
            drop: self.args.drop.clone(),
            import: self.import.map(|import| import.options).unwrap_or_default(),
            ..flags
        };
        let text = self.import.map(|import| import.path.to_string_lossy().into_owned());

        let Some(output) = self.output else {
            let origin = &source.report.document().origin;
            let mut order = site.new_order(text.as_deref(), recipe, origin.is_bare);
            // A damaged map is mended before it gets a release.
            if origin.damage().is_some() {
                order.standing = Standing::Once;
            }
            return order;
        };
        Order {
            output: output.to_string_lossy().into_owned(),
            text,
            recipe,
            standing: if self.args.remember { Standing::Remembered } else { Standing::Once },
            force: self.args.force,
        }
    }

    /// Gives `None` without `--remember`.
    fn request_to_remember(&self, order: &Order) -> Option<remember::Request<'a>> {
        if !self.args.remember {
            return None;
        }
        Some(remember::Request {
            map: &self.args.map,
            text: self.import.map(|import| import.path),
            output: self.output?,
            recipe: order.recipe.clone(),
        })
    }

    /// Gives the configuration with the run in it, unless a release would lose something by that.
    fn remembered(&self, request: &remember::Request) -> Result<RememberedRelease, Failure> {
        let remembered = remember::release(self.session, request)?;
        if !remembered.lost.is_empty() && !self.args.force {
            return Err(Failure::about(request.output)(RunError::RenewalLoses(remembered.lost)));
        }
        Ok(remembered)
    }

    fn deliver(
        &self,
        release: &Release,
        copy: &NewMap,
        request: Option<&remember::Request>,
    ) -> Result<CopyFate, Failure> {
        let Some(output) = self.output else { return Ok(CopyFate::Undelivered) };
        let Some(request) = request else {
            self.deliver_copy(output, copy).map_err(Failure::about(output))?;
            return Ok(CopyFate::Copy);
        };
        if !release.passes() {
            return Ok(CopyFate::HeldBack);
        }
        let remembered_in = self.deliver_release(request, copy)?;
        Ok(CopyFate::Release { remembered_in })
    }

    /// Writes the release and then its recipe. Gives the configuration's name, if that was written.
    fn deliver_release(
        &self,
        request: &remember::Request,
        copy: &NewMap,
    ) -> Result<Option<String>, Failure> {
        let dry_run = self.args.dry_run;
        let _lock = if dry_run { None } else { remember::lock(self.session, request.map)? };
        let RememberedRelease { file, is_renewal, lost } = self.remembered(request)?;

        let replaces = if self.args.force {
            Replaces::Anything
        } else if is_renewal {
            Replaces::Known
        } else {
            // Even a file that strlint wrote is then another map's, or an old version that is kept.
            Replaces::Nothing
        };
        let mode = WriteMode { project: &file.config.folder, replaces, dry_run };
        delivery::deliver(self.session, request.output, copy, mode)
            .map_err(Failure::about(request.output))?;
        if dry_run {
            return Ok(None);
        }

        file.write()?;
        if !lost.is_empty() {
            let note = words::release_has_lost(self.session.lang(), lost.join(", "));
            output::remark_line(&printable(&note));
        }
        Ok(Some(file.path.to_string_lossy().into_owned()))
    }

    fn deliver_copy(&self, output: &Path, copy: &NewMap) -> Result<()> {
        overwriting::check_extension(output, copy)?;
        if self.args.dry_run {
            return Ok(());
        }
        saving::write_file(output, &copy.file, IfExists::of_flag(self.args.force))
    }

    fn report(&self, done: &Done, new: Option<&NewMap>) -> Result<(), Failure> {
        let view = &self.session.view;
        let output = self.output.map(Path::to_string_lossy);
        let remembered_in = match &done.fate {
            CopyFate::Release { remembered_in } => remembered_in.as_deref(),
            CopyFate::Undelivered | CopyFate::HeldBack | CopyFate::Copy => None,
        };
        let run = FixRun {
            output: output.as_deref(),
            is_dry: self.args.dry_run,
            is_held_back: done.fate == CopyFate::HeldBack,
            remembered_in,
            ..FixRun::new(&done.release, &done.verdict.site, new)
        };
        if view.format == Format::Json {
            return self
                .print_json(&json::FixResult { run: Ok(&run), verdict: Some(&done.verdict) });
        }
        Output::stdout(view.format).write(&human::fix(&run, &done.verdict, view))
    }

    fn report_refusal(&self, refusal: &Refusal, verdict: &Verdict) -> Result<(), Failure> {
        if self.session.view.format == Format::Json {
            let run = Err((refusal.file.as_str(), &refusal.error));
            return self.print_json(&json::FixResult { run, verdict: Some(verdict) });
        }
        output::remark(&human::refused(refusal, verdict, self.session.lang()));
        Ok(())
    }

    fn print_json(&self, result: &json::FixResult) -> Result<(), Failure> {
        let text = match self.import {
            Some(_) => json::import(result, self.session.lang()),
            None => json::fix(result, self.session.lang()),
        };
        Output::stdout(Format::Json).write(&text)
    }
}

/// Gives the copy as its verdict must see it once the run is over.
fn as_judged(release: &Release, refusal: Option<&Refusal>, is_configured: bool) -> Release {
    let mut judged = release.clone();
    // The archive and the verifier refuse a copy only once it is written.
    if let Some(refusal) = refusal
        && release.check().is_ok()
    {
        judged = judged.refused(refusal.clone());
    }
    // A run that is one of the map's releases gets the advice that the lint has for that release.
    if is_configured { judged.configured() } else { judged }
}

/// `--strx` changes only the table's format, so it allows no conversion and no target that asks for
/// STR. clap cannot check this, since it does not see global flags that stand before the command.
fn check_flags_of_strx(flags: &Flags) -> Result<(), Misuse> {
    if let Some(target) = flags.target
        && target != Target::Remastered
    {
        return Err(Misuse::Conflict("--strx".to_owned(), command::target_flag(target)));
    }
    if let Some(flag) = flags.encoding.and_then(command::encoding_flag) {
        return Err(Misuse::Conflict("--strx".to_owned(), flag));
    }
    Ok(())
}
