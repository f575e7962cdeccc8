//! A map leaves the app as a file: the copy, a release, or the source with STRx.

use serde::Serialize;

use super::cautions::{self, About};
use super::configuration;
use super::known_file::KnownFile;
use super::verdict::VerdictView;
use super::workspace::Workspace;
use crate::advice::PathParts;
use crate::bytes::fingerprint;
use crate::error::{Cause, Result};
use crate::lint::{Severity, Standing};
use crate::release::{Release, Source};
use crate::report::{FixRun, next_step};
use crate::write::NewMap;

const COPY_SUFFIX: &str = "-fixed";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    name: String,
    notes: Vec<(Severity, String)>,
    /// What was checked of a map.
    proofs: Vec<String>,
    fingerprint: String,
    /// What the project is to remember of an export that has edits.
    pub(super) known: Option<KnownFile>,
    /// The output of the configured release that the file is.
    release: Option<String>,
}

impl Download {
    pub fn new(name: String, notes: Vec<(Severity, String)>, file: &[u8]) -> Self {
        Self {
            name,
            notes,
            proofs: Vec::new(),
            fingerprint: fingerprint(file),
            known: None,
            release: None,
        }
    }
}

pub enum Made {
    Copy(Box<Download>, Vec<u8>),
    /// The lines say why there is no copy.
    Objection(Vec<String>),
}

/// Gives the verified copy, as `strlint import` would write it.
pub fn copy(workspace: &Workspace) -> Result<Made> {
    if !workspace.can_download() {
        return Ok(Made::Objection(VerdictView::new(workspace, &workspace.verdict()).objection()));
    }
    let (download, file) = verified_copy(workspace)?;
    Ok(Made::Copy(Box::new(download), file))
}

fn verified_copy(workspace: &Workspace) -> Result<(Download, Vec<u8>)> {
    let &Workspace { ref source, ref release, ref map, ref site, lang, .. } = workspace;
    let new = write(source, release)?;
    let run = FixRun::new(release, site, Some(&new));

    let mut notes = Vec::new();
    for caution in cautions::all(workspace) {
        let severity = match caution.about {
            About::Changes | About::MissingText => Severity::Error,
            About::Strings(_) => Severity::Warning,
        };
        notes.push((severity, caution.words));
    }
    for (_, words) in run.warnings() {
        notes.push((Severity::Warning, words));
    }
    let severity = if map.fails_its_target() { Severity::Error } else { Severity::Note };
    notes.push((severity, map.readers().words(lang)));
    let download = Download::new(copy_name(&map.original.name), notes, &new.file);
    Ok((Download { proofs: run.proofs(), ..download }, new.file))
}

/// Gives the copy only if `strlint build` would write it, since nobody looks at it first.
pub fn release(workspace: &Workspace) -> Result<Made> {
    let &Workspace { ref release, lang, .. } = workspace;
    if !workspace.can_download() || !release.passes() {
        let verdict = VerdictView::new(workspace, &workspace.verdict_on_copy());
        return Ok(Made::Objection(verdict.objection()));
    }
    if let Some(caution) = cautions::of_text_file(workspace) {
        return Ok(Made::Objection(vec![caution.words]));
    }
    if workspace.open_conflicts() > 0 {
        let edits = lang.edits(workspace.open_conflicts());
        return Ok(Made::Objection(vec![waits_for_conflicts(lang, edits)]));
    }
    let (mut download, file) = verified_copy(workspace)?;
    if release.order.standing == Standing::Configured {
        download.name = configuration::file_name(&release.order.output).to_owned();
        download.release = Some(release.order.output.clone());
    }
    Ok(Made::Copy(Box::new(download), file))
}

/// Gives the source with STRx, as `strlint fix --strx` would write it. The page's work stays out of
/// it, as it stays out of every save.
pub fn lifted(workspace: &Workspace) -> Result<(Download, Vec<u8>)> {
    let &Workspace { ref source, ref map, ref site, lang, .. } = workspace;
    let order = site.new_order(None, map.recipe.lifting(), workspace.document().origin.is_bare);
    let release = source.release(order, Ok(None));
    let new = write(source, &release)?;
    let run = FixRun::new(&release, site, Some(&new));

    let mut notes = vec![(Severity::Note, next_step::replace_source(lang).to_owned())];
    if map.has_work() {
        notes.push((Severity::Warning, lifted_lacks_work(lang).to_owned()));
    }
    notes.extend(run.warnings().into_iter().map(|(_, words)| (Severity::Warning, words)));
    let download = Download::new(release.order.output.clone(), notes, &new.file);
    Ok((Download { proofs: run.proofs(), ..download }, new.file))
}

/// The page asks only for a copy that fits.
fn write(source: &Source, release: &Release) -> Result<NewMap> {
    let new = source.write(release).map_err(|refusal| refusal.error)?;
    Ok(new.ok_or(Cause::VerificationFailed)?)
}

/// The copy of a copy gets the next number.
fn copy_name(name: &str) -> String {
    let PathParts { stem, extension, .. } = PathParts::of(name);
    match split_copy_number(stem) {
        Some((first, number)) => {
            format!("{first}{COPY_SUFFIX}-{}{extension}", u32::from(number) + 1)
        }
        None => format!("{stem}{COPY_SUFFIX}{extension}"),
    }
}

/// Splits `map-fixed-3` into `map` and 3. The first copy has no number in its name.
fn split_copy_number(stem: &str) -> Option<(&str, u16)> {
    let (first, rest) = stem.rsplit_once(COPY_SUFFIX)?;
    if rest.is_empty() {
        return Some((first, 1));
    }
    Some((first, rest.strip_prefix('-')?.parse().ok()?))
}

messages! {
    waits_for_conflicts(edits):
        "It waits for {edits} in conflict, under “Changes”.",
        "‘바꾼 내용’ 탭에 아직 정하지 않은 충돌이 {edits} 있습니다.";
    lifted_lacks_work:
        "It has none of your edits and ticks. Drop it here as the next save, and they go along.",
        "여기서 고친 텍스트와 체크한 항목은 들어 있지 않습니다. 이 파일을 다음 저장본으로 끌어다 놓으면 그대로 이어집니다.";
}
