//! `strlint fix MAP -o NEW`, and `strlint import`, which is the same with a file of edits.

use std::path::Path;
use std::sync::Arc;

use strlint::edits::ImportOptions;
use strlint::error::Result;
use strlint::lang::printable;
use strlint::lint::{Order, Recipe, Refusal, Standing, Target};
use strlint::release::{Release, Source};
use strlint::report::{FixRun, command, human, json};
use strlint::verdict::Verdict;
use strlint::write::NewMap;

use crate::cli::delivery::{self, Replaces, WriteMode};
use crate::cli::output::{self, Output};
use crate::cli::remember::{self, Remembered, RememberedRelease};
use crate::cli::saving::{self, IfExists};
use crate::cli::{args, console, overwriting, words};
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

impl ImportRequest<'_> {
    fn read(self) -> Result<Vec<u8>, Failure> {
        releases::read_edits(&FileSystem::default(), self.path).map_err(Failure::about(self.path))
    }
}

/// A run that has come as far as its verdict.
struct Done {
    verdict: Verdict,
    release: Release,
    /// The copy is `None` if it is too large.
    new: Result<Option<NewMap>, Refusal>,
    is_held_back: bool,
    /// The configuration that the run was added to.
    remembered_in: Option<String>,
}

pub fn run(
    session: &Session,
    args: &args::FixArgs,
    edits: Option<ImportRequest>,
) -> Result<Status, Failure> {
    let (wants_json, lang) = (console::wants_json(session)?, session.lang());
    let mut stdout = Output::stdout(session.view.format);
    let to_json = if edits.is_some() { json::import } else { json::fix };
    let Done { verdict, release, new, is_held_back, remembered_in } =
        match carry_out(session, args, edits) {
            Err(failure) if wants_json => {
                stdout.write(&to_json(
                    &json::FixResult { run: Err(failure.parts()), verdict: None },
                    lang,
                ))?;
                return Ok(Status::Error);
            }
            done => done?,
        };
    let new = match new {
        Ok(new) => new,
        Err(refusal) if wants_json => {
            let run = Err((&*refusal.file, &refusal.error));
            stdout.write(&to_json(&json::FixResult { run, verdict: Some(&verdict) }, lang))?;
            return Ok(Status::Error);
        }
        Err(refusal) => {
            output::remark(&human::refused(&refusal, &verdict, lang));
            return Ok(Status::Error);
        }
    };
    let output = session.flags.output.as_deref().map(Path::to_string_lossy);
    let run = FixRun {
        output: output.as_deref(),
        is_dry: args.dry_run,
        is_held_back,
        remembered_in: remembered_in.as_deref(),
        ..FixRun::new(&release, &verdict.site, new.as_ref())
    };
    stdout.write(&if wants_json {
        to_json(&json::FixResult { run: Ok(&run), verdict: Some(&verdict) }, lang)
    } else {
        human::fix(&run, &verdict, &session.view)
    })?;
    Ok(if verdict.passes() { Status::Pass } else { Status::Findings })
}

fn carry_out(
    session: &Session,
    args: &args::FixArgs,
    edits: Option<ImportRequest>,
) -> Result<Done, Failure> {
    let output = session.flags.output.as_deref();
    if output.map_or(!args.dry_run || args.remember, files::is_stdin) {
        return Err(Misuse::NoNewMap.into());
    }
    if args.strx {
        check_flags_of_strx(&session.flags)?;
    }
    let file = git::read_map(&args.map).map_err(Failure::about(&args.map))?;
    let text = edits.map(ImportRequest::read).transpose()?;
    let mut project = Project::of(session, &args.map)?;
    // Here the flag `--encoding` converts. The configuration says how the copy is judged, as it
    // will for a lint.
    project.settings.encoding = session.configured(&args.map)?.encoding;
    if let Some(output) = output {
        let text = edits.map(|it| it.path).zip(text.as_deref());
        check_output(session, output, args, &file, text).map_err(Failure::about(output))?;
    }

    let source = Source::new(&project.site.map, file, &project.settings)
        .map_err(Failure::about(&args.map))?;
    let order = order(session, args, edits, &project, &source);
    let request = output.filter(|_| args.remember).map(|output| remember::Request {
        map: &args.map,
        text: edits.map(|it| it.path),
        output,
        recipe: order.recipe.clone(),
    });
    // No advice may start from a recipe that could not be remembered.
    if let Some(request) = &request {
        remember(session, args, request)?;
    }
    let mut is_configured = project.releases.iter().any(|release| release.is(&order));
    let mut release = source.release(order, Ok(text.as_deref()));
    let new = source.write(&release);
    let is_held_back = args.remember && matches!(new, Ok(Some(_))) && !release.passes();
    let mut remembered_in = None;
    if let (Ok(Some(copy)), Some(output), false) = (&new, output, is_held_back) {
        if let Some(request) = &request {
            remembered_in = deliver_release(session, args, request, copy)?;
            is_configured = true;
        } else {
            deliver_copy(args, output, copy).map_err(Failure::about(output))?;
            // A command that follows has to replace the file that this one has written.
            Arc::make_mut(&mut release.order).force |= !args.dry_run;
        }
    }
    project.site.has_releases |= is_configured;
    let judged = as_judged(&release, new.as_ref().err(), is_configured);
    let new = new.map_err(|refusal| judged.refusal.clone().unwrap_or(refusal));
    let judge = if args.dry_run { Verdict::of_dry_run } else { Verdict::of_copy };
    Ok(Done { verdict: judge(judged, project.site), release, new, is_held_back, remembered_in })
}

/// Gives the copy as its verdict must see it, now that the run is over.
fn as_judged(release: &Release, refusal: Option<&Refusal>, is_configured: bool) -> Release {
    let mut judged = release.clone();
    // The archive and the verifier refuse a copy only once it is written.
    if let Some(refusal) = refusal.filter(|_| release.check().is_ok()) {
        judged = judged.refused(refusal.clone());
    }
    // A run that is one of the map's releases gets the advice that the lint has for that release.
    if is_configured { judged.configured() } else { judged }
}

/// A conversion is a step, and any other target asks for STR. clap does not see global flags that
/// stand before the command.
fn check_flags_of_strx(flags: &Flags) -> Result<(), Failure> {
    let conflict = |flag: String| Err(Misuse::Conflict("--strx".to_owned(), flag).into());
    if let Some(target) = flags.target.filter(|&target| target != Target::Remastered) {
        return conflict(command::target_flag(target));
    }
    if let Some(flag) = flags.encoding.and_then(command::encoding_flag) {
        return conflict(flag);
    }
    Ok(())
}

fn order(
    session: &Session,
    args: &args::FixArgs,
    edits: Option<ImportRequest>,
    project: &Project,
    source: &Source,
) -> Order {
    let flags = if args.strx { project.site.flags.lifting() } else { project.site.flags.clone() };
    let recipe = Recipe {
        drop: args.drop.clone(),
        import: edits.map(|it| it.options).unwrap_or_default(),
        ..flags
    };
    let text = edits.map(|it| it.path.to_string_lossy().into_owned());
    let Some(output) = &session.flags.output else {
        let origin = &source.report.document().origin;
        let mut order = project.site.new_order(text.as_deref(), recipe, origin.is_bare);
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
        standing: if args.remember { Standing::Remembered } else { Standing::Once },
        force: args.force,
    }
}

/// Gives the configuration with the run in it, unless a release would lose something by that.
fn remember(
    session: &Session,
    args: &args::FixArgs,
    request: &remember::Request,
) -> Result<RememberedRelease, Failure> {
    let remembered = Remembered::release(session, request)?;
    if !remembered.lost.is_empty() && !args.force {
        return Err(Failure::about(request.output)(RunError::RenewalLoses(remembered.lost)));
    }
    Ok(remembered)
}

/// Writes the release and then its recipe. Gives the configuration's name, if that was written.
fn deliver_release(
    session: &Session,
    args: &args::FixArgs,
    request: &remember::Request,
    copy: &NewMap,
) -> Result<Option<String>, Failure> {
    let _lock = if args.dry_run { None } else { remember::lock(session, request.map)? };
    let RememberedRelease { file, is_renewal, lost } = remember(session, args, request)?;
    let replaces = if args.force {
        Replaces::Anything
    } else if is_renewal {
        Replaces::Known
    } else {
        // Even a file that strlint wrote is then another map's, or an old version that is kept.
        Replaces::Nothing
    };
    let mode = WriteMode { project: &file.config.folder, replaces, dry_run: args.dry_run };
    delivery::deliver(session, request.output, copy, mode)
        .map_err(Failure::about(request.output))?;
    if args.dry_run {
        return Ok(None);
    }
    file.write()?;
    if !lost.is_empty() {
        output::remark(
            &(printable(&words::release_has_lost(session.lang(), lost.join(", "))) + "\n"),
        );
    }
    Ok(Some(file.path.to_string_lossy().into_owned()))
}

fn deliver_copy(args: &args::FixArgs, output: &Path, copy: &NewMap) -> Result<()> {
    overwriting::check_extension(output, copy)?;
    if args.dry_run {
        Ok(())
    } else {
        saving::write_file(output, &copy.file, IfExists::of_flag(args.force))
    }
}

fn check_output(
    session: &Session,
    new: &Path,
    args: &args::FixArgs,
    map: &[u8],
    text: Option<(&Path, &[u8])>,
) -> Result<()> {
    overwriting::check_not_folder(new)?;
    overwriting::check_not_text_or_config(new, &session.configs)?;
    if overwriting::is_input(new, &git::on_disk(&args.map), map) {
        return Err(RunError::SameFile.into());
    }
    if let Some((path, bytes)) = text {
        overwriting::check_not_input(new, path, bytes)?;
    }
    if files::is_other_document(new) || files::has_export_extension(new) {
        return Err(RunError::WrongExtension.into());
    }
    // A release may replace what strlint has written, which is looked at when it is delivered.
    if args.remember {
        Ok(())
    } else {
        overwriting::check_destination(new, IfExists::of_flag(args.force))
    }
}
