//! `strlint fix MAP -o NEW`, and `strlint import`, which is the same with a file of edits.

use std::path::Path;

use strlint::edits::ImportOptions;
use strlint::error::Result;
use strlint::lint::{Recipe, Settings, Target};
use strlint::release::{Release, Source};
use strlint::report::{FixRun, Paths, human, json};
use strlint::text::Encoding;
use strlint::write::NewMap;

use super::build;
use crate::cli::error::{CliError, Failure, Misuse, Status};
use crate::cli::output::Output;
use crate::cli::remember::Remembered;
use crate::cli::session::Session;
use crate::cli::{args, files, git, output, releases};

/// `import` is the file of edits, and how to read it.
pub fn run(
    session: &Session,
    args: &args::Fix,
    import: Option<(&Path, ImportOptions)>,
) -> Result<Status, Failure> {
    let (wants_json, mut stdout) = (session.wants_json()?, Output::stdout(session.view.format));
    let ((edits, options), flags) = (import.unzip(), &session.flags);
    let recipe = Recipe {
        target: flags.target,
        codepage: flags.codepage.clone(),
        encoding: flags.encoding.unwrap_or_default(),
        drop: args.drop.clone(),
        import: options.unwrap_or_default(),
    };
    let to_json = if edits.is_some() { json::import } else { json::fix };
    let (release, new, config) = match carry_out(session, args, edits, &recipe) {
        Err(failure) if wants_json => {
            stdout.write(&to_json(Err(failure.parts()), session.lang()))?;
            return Ok(Status::Error);
        }
        done => done?,
    };
    let [output, edits] = [flags.output.as_deref(), edits].map(|it| it.map(Path::to_string_lossy));
    // A suggested command names its own steps, and keeps the other flags.
    let other_flags = Recipe { import: recipe.import, ..Recipe::default() };
    let run = FixRun {
        paths: Paths {
            output: output.as_deref(),
            edits: edits.as_deref(),
            recipe: Some(&other_flags),
            remembers: args.remember,
            ..Paths::of(&release.map.original)
        },
        is_dry: args.dry_run,
        script: script_beside(&args.map, &release),
        remembered_in: config.as_deref(),
        ..FixRun::of_release(&release, new.as_ref())
    };
    stdout.write(&if wants_json {
        to_json(Ok(&run), session.lang())
    } else {
        human::fix(&run, &session.view)
    })?;
    Ok(if run.passes() { Status::Pass } else { Status::Findings })
}

/// Also gives the name of the configuration that the run was added to.
fn carry_out(
    session: &Session,
    args: &args::Fix,
    edits: Option<&Path>,
    recipe: &Recipe,
) -> Result<(Release, Option<NewMap>, Option<String>), Failure> {
    let (path, output) = (&args.map, session.flags.output.as_deref());
    if output.map_or(!args.dry_run || args.remember, files::is_stdin) {
        return Err(Misuse::NoNewMap.into());
    }
    let file = git::read_map(path).map_err(Failure::about(path))?;
    let read = |it| releases::read_edits(it).map(|bytes| (it, bytes)).map_err(Failure::about(it));
    let edited = edits.map(read).transpose()?;
    let settings = settings(session, path, recipe)?;
    let remembered = output
        .filter(|_| args.remember)
        .map(|it| Remembered::new(session, path, edits, it, recipe));
    let remembered = remembered.transpose()?;
    if let Some(output) = output {
        check_output(session, output, args, &file, edited.as_ref())
            .and_then(|()| match &remembered {
                Some(it) => build::check_output(session, output, &it.config.releases),
                None => output::check_destination(output, args.force),
            })
            .map_err(Failure::about(output))?;
    }

    let source = Source::new(&path.to_string_lossy(), &git::file_name(path), file, &settings)
        .map_err(Failure::about(path))?;
    let name = edits.map(Path::to_string_lossy);
    let release =
        source.release(recipe, name.as_deref().zip(edited.map(|(_, bytes)| Ok(bytes))))?;
    let new = source.write(&release)?;
    let Some((copy, output)) = new.as_ref().zip(output) else { return Ok((release, new, None)) };
    let delivered = output::check_extension(output, copy).and_then(|()| match &remembered {
        Some(_) => build::deliver(session, output, copy, args.force, args.dry_run).map(drop),
        None if args.dry_run => Ok(()),
        None => output::write_file(output, &copy.file, args.force),
    });
    delivered.map_err(Failure::about(output))?;
    let remembered = remembered.filter(|_| !args.dry_run);
    remembered.iter().try_for_each(Remembered::write)?;
    Ok((release, new, remembered.map(|it| it.path.to_string_lossy().into_owned())))
}

/// The flag `--encoding` converts the text. The configuration says how the copy is judged, as it
/// will for a lint.
fn settings(session: &Session, map: &Path, recipe: &Recipe) -> Result<Settings, Failure> {
    let mut settings = session.settings(map)?;
    if recipe.encoding != Encoding::Stored {
        settings.encoding = session.configured(map)?.encoding;
    }
    match (settings.target, recipe.encoding) {
        (Target::Classic, Encoding::Utf8) => Err(Misuse::ClassicAsUtf8.into()),
        _ => Ok(settings),
    }
}

fn check_output(
    session: &Session,
    new: &Path,
    args: &args::Fix,
    map: &[u8],
    edits: Option<&(&Path, Vec<u8>)>,
) -> Result<()> {
    output::check_not_text_or_config(new, &session.configs)?;
    if output::is_input(new, &git::on_disk(&args.map), map) {
        return Err(CliError::SameFile.into());
    }
    edits.map_or(Ok(()), |(path, bytes)| output::check_not_input(new, path, bytes))?;
    if files::is_other_document(new) || files::has_export_extension(new) {
        return Err(CliError::WrongExtension.into());
    }
    Ok(())
}

/// Finds a file of an EUD project in the map's folder, if the copy lacks names that it may need.
pub fn script_beside(map: &Path, release: &Release) -> Option<String> {
    const EXTENSIONS: [&str; 5] = ["eps", "lua", "eds", "edd", "e3s"];
    let folder = release.map.changes_names().then(|| files::folder_of(map))?;
    let names = std::fs::read_dir(folder).ok()?.flatten().map(|it| it.file_name());
    let script = names.filter(|name| files::has_extension(Path::new(name), &EXTENSIONS)).min()?;
    Some(script.to_string_lossy().into_owned())
}
