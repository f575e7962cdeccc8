//! `strlint export MAP [-o FILE] [--from FILE]`, and `strlint export MAP --update FILE`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use strlint::edits::{
    Anchors, BareIds, EditedFile, Edits, Export, FileFormat, PlacedFile, Remark, Scope,
};
use strlint::error::Result;
use strlint::lint::{self, Report, Settings};
use strlint::release::Release;
use strlint::report::Format;
use strlint::report::human::{self, Exported, FileChange};
use strlint::verdict::Verdict;

use crate::cli::output::{self, Output};
use crate::cli::saving::{self, IfExists};
use crate::cli::{args, console, overwriting, words};
use crate::host::error::{Failure, Misuse, RunError, Status};
use crate::host::file_system::FileSystem;
use crate::host::project::Project;
use crate::host::session::Session;
use crate::host::{files, git, releases};

pub fn run(session: &Session, args: &args::ExportArgs) -> Result<Status, Failure> {
    if session.view.format != Format::Human {
        return Err(Misuse::FormatOfExport.into());
    }
    if args.update.is_some() && session.flags.output.is_some() {
        return Err(Misuse::OutputOfUpdate.into());
    }

    let project = Project::of(session, &args.map)?;
    let verdict = project.judge_map()?;
    let file = args.update.as_deref().or(console::output_file(session));
    let release = release_with_text(&project, &verdict, file);

    // The text must be read in the code page of the release that it goes into or comes from.
    let mut report = verdict.report();
    if session.flags.codepage.is_none() {
        let related =
            release.or_else(|| release_with_text(&project, &verdict, args.from.as_deref()));
        if let Some(related) = related {
            report = &related.map.original;
        }
    }
    let anchors = Anchors::of(report.document());
    let exporter = Exporter { session, args, verdict: &verdict, anchors: &anchors, release };

    let remarks = match &args.update {
        Some(file) => exporter.update(file).map_err(Failure::about(file))?,
        None => exporter.export(report)?,
    };
    output::remark(&human::export_warnings(report, &remarks));
    Ok(Status::Pass)
}

fn release_with_text<'a>(
    project: &Project,
    verdict: &'a Verdict,
    file: Option<&Path>,
) -> Option<&'a Release> {
    let file = file?;
    let position = project.releases.iter().position(|release| release.has_text(file))?;
    verdict.releases().nth(position)
}

struct Exporter<'a> {
    session: &'a Session,
    args: &'a args::ExportArgs,
    verdict: &'a Verdict,
    anchors: &'a Anchors<'a>,
    /// The release that takes the file which is written.
    release: Option<&'a Release>,
}

impl<'a> Exporter<'a> {
    /// Gives the remarks on the earlier file, if there is one.
    fn export(&self, report: &Report) -> Result<Vec<Remark>, Failure> {
        let mut export = Export::new(self.anchors, &Edits::new());
        let mut remarks = Vec::new();
        if let Some(from) = &self.args.from {
            let earlier = self.read_earlier(from, report).map_err(Failure::about(from))?;
            export = self.carry(&earlier).map_err(Failure::about(from))?;
            remarks = earlier.file.remarks;
        }
        if self.args.in_game {
            export = export.in_game();
        }

        if let Some(file) = console::output_file(self.session) {
            let format = FileFormat::of_name(&file.to_string_lossy());
            self.save(&mut export, format, file).map_err(Failure::about(file))?;
            self.report(&export, format, file, FileChange::Written)?;
        } else {
            self.print(&mut export)?;
        }
        Ok(remarks)
    }

    /// The content says whether it is an edited copy of the map, or an earlier export.
    fn read_earlier(&self, path: &Path, original: &Report) -> Result<PlacedFile> {
        files::refuse_other_spreadsheet(path)?;
        let name = path.to_string_lossy();
        let bytes = git::read_map(path)?;
        let mut edited = match lint::check(&name, &bytes, &original.settings) {
            Ok(edited) => edited,
            Err(error) if files::has_map_extension(path) => return Err(error),
            Err(_) => return PlacedFile::read(&bytes, self.anchors, self.bare_ids(), None),
        };

        // A translation may be in another code page than the original.
        if edited.document().reads_as_korean() {
            edited = lint::check(&name, &bytes, &Settings::default())?;
        }
        edited.document().origin.require_map()?;
        let file = EditedFile::from_map(original.document(), edited.document());
        PlacedFile::new(file, self.anchors, None)
    }

    fn bare_ids(&self) -> BareIds {
        BareIds::trusted_if(self.args.by_id)
    }

    fn print(&self, export: &mut Export) -> Result<(), Failure> {
        let text = self.bytes(export, FileFormat::Text, Path::new("."))?;
        Output::stdout(Format::Human).write(&String::from_utf8_lossy(&text))?;
        output::remark(&human::carried(export, FileFormat::Text, self.session.lang()));
        if cfg!(windows) && !io::stdout().is_terminal() {
            console::say(self.session, words::pipe_garbles);
        }
        Ok(())
    }

    /// The file keeps its format and its scope, and is not touched if its rows would be the same.
    fn update(&self, file: &Path) -> Result<Vec<Remark>> {
        if files::is_stdin(file) {
            return Err(RunError::NotAFile.into());
        }
        let old = releases::read_edits(&FileSystem::default(), file)?;
        overwriting::check_export(file, &self.args.map, &self.session.configs)?;

        let earlier = PlacedFile::read(&old, self.anchors, self.bare_ids(), None)?;
        let mut export = self.carry(&earlier)?;
        if self.args.in_game || earlier.scope(self.anchors.document) == Scope::InGame {
            export = export.in_game();
        }
        let format = FileFormat::of_content(&old);
        let new = self.bytes(&mut export, format, files::folder_of(file))?;

        let is_unchanged =
            EditedFile::read(&new, self.anchors, BareIds::Doubted)?.has_same_rows(&earlier.file);
        let backup = backup_for(file);
        let backup_name = backup.to_string_lossy();
        let change = if is_unchanged {
            FileChange::None
        } else {
            replace_with_backup(file, &new, &backup, &old)?;
            FileChange::Updated(&backup_name)
        };
        self.report(&export, format, file, change).map_err(|failure| failure.error)?;
        Ok(earlier.file.remarks)
    }

    fn carry(&self, earlier: &PlacedFile) -> Result<Export<'a>> {
        Ok(Export::from_file(self.anchors, earlier)?.with_suggestions())
    }

    fn bytes(&self, export: &mut Export, format: FileFormat, folder: &Path) -> Result<Vec<u8>> {
        if format == FileFormat::Workbook {
            export.sizes_in_copy = self.verdict.sizes_with(export.edits());
        }
        format.write(export, &seen_from(folder, &self.args.map), self.session.lang())
    }

    fn save(&self, export: &mut Export, format: FileFormat, file: &Path) -> Result<()> {
        let args = self.args;
        files::refuse_other_spreadsheet(file)?;
        if files::is_other_document(file) {
            return Err(RunError::WrongExtension.into());
        }
        overwriting::check_export(file, &args.map, &self.session.configs)?;
        // The earlier file is only read, so that nothing is lost if the new one is not what was wanted.
        if let Some(from) = &args.from {
            overwriting::check_not_input(file, from, &[])?;
        }
        // A file that is there may hold days of a translator's work.
        let if_exists = IfExists::of_flag(args.force);
        overwriting::check_destination(file, if_exists)?;

        let bytes = self.bytes(export, format, files::folder_of(file))?;
        saving::write_file(file, &bytes, if_exists)
    }

    fn report(
        &self,
        export: &Export,
        format: FileFormat,
        file: &Path,
        change: FileChange,
    ) -> Result<(), Failure> {
        if self.session.view.quiet {
            return Ok(());
        }
        let release = self.release.map(|release| &*release.order);
        let exported = Exported { file: &file.to_string_lossy(), format, change, release };
        Output::stdout(Format::Human).write(&human::exported(self.verdict, export, &exported))
    }
}

/// Every earlier version is kept, since each may hold work that the next has lost.
fn backup_for(file: &Path) -> PathBuf {
    let mut name = file.with_added_extension("bak");
    let mut number = 1;
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = file.with_added_extension(format!("{number}.bak"));
    }
    name
}

fn replace_with_backup(file: &Path, new: &[u8], backup: &Path, old: &[u8]) -> Result<()> {
    overwriting::check_destination(file, IfExists::Replace)?;
    saving::write_file(backup, old, IfExists::Refuse)?;
    if let Err(error) = saving::write_file(file, new, IfExists::Replace) {
        // The file is as it was, as when Excel holds it open, so its backup is of no use.
        let _ = std::fs::remove_file(backup);
        return Err(error);
    }
    Ok(())
}

/// Spells the path with `/` on every system, since the file travels with its map.
fn seen_from(folder: &Path, map: &Path) -> String {
    files::with_slashes(&files::seen_from(&files::absolute(folder), &files::absolute(map)))
}
