//! An input is an archive, a bare scenario or a `.tbl`. A file that people pass by mistake, such as
//! a replay, gets an error of its own.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;

use crate::bytes::{ByteSource, MapFile};
use crate::chk::{Obstacle, Scenario, StringId, TableKind, Use, UseKind};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::mpq::{Archive, Method, Names};
use crate::{file_names, tbl};

/// So many bytes at a file's start tell its kind.
const SIGNATURE_BYTES: usize = 32;

/// Each way in which a map and a `.tbl` differ is a method here, with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Map,
    Tbl,
}

impl InputKind {
    pub fn of(scenario: &Scenario) -> Self {
        if scenario.obstacle == Some(Obstacle::Tbl) { Self::Tbl } else { Self::Map }
    }

    /// The game's own code reads a `.tbl` by number, so no entry can be added, moved or merged.
    pub fn has_fixed_ids(self) -> bool {
        self == Self::Tbl
    }

    /// A map comes from an editor, and strlint can write a copy of it. A `.tbl` comes from a build
    /// tool, and only that tool changes it.
    pub fn is_editable(self) -> bool {
        self == Self::Map
    }

    /// A `.tbl` has no wider format to turn to when it is full.
    pub fn allows_strx(self) -> bool {
        self == Self::Map
    }

    /// The game tries UTF-8 first for a map's text, and CP949 first for a `.tbl`'s.
    pub fn tries_cp949_first(self) -> bool {
        self == Self::Tbl
    }

    /// A `.tbl` has the layout of STR, but reports call it by its own name.
    pub fn table_name(self, layout: TableKind) -> &'static str {
        match self {
            Self::Map => layout.name(),
            Self::Tbl => "TBL",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Container<'a> {
    Archive(Archive<'a>),
    Bare(&'a dyn MapFile),
}

impl<'a> Container<'a> {
    pub fn is_bare(self) -> bool {
        matches!(self, Self::Bare(_))
    }

    pub fn compression(self) -> Vec<Method> {
        match self {
            Self::Bare(_) => Vec::new(),
            Self::Archive(archive) => archive.scenario_methods(),
        }
    }

    pub fn names(self) -> Option<Names> {
        match self {
            Self::Bare(_) => None,
            Self::Archive(archive) => archive.names(),
        }
    }

    /// Lists the sound paths that name no file, in id order.
    pub fn missing_sounds(self, scenario: &Scenario) -> Vec<StringId> {
        let sounds = scenario.uses.iter().filter(|usage| usage.kind == UseKind::SoundPath);
        let mut ids: Vec<_> = sounds.map(|usage| usage.id).collect();
        ids.dedup();

        let names = LazyCell::new(|| self.names());
        let mut missing = Vec::new();
        for id in ids {
            let path = scenario.table.text_of(id).to_ascii_lowercase();
            if path.is_empty() || is_of_game(&path) {
                continue;
            }
            let may_be_there = match self {
                Self::Archive(_) => names.as_ref().is_none_or(|names| names.has(&path)),
                // A bare scenario's archive is elsewhere, and may hold any sound.
                Self::Bare(_) => path.ends_with(b".wav") || path.ends_with(b".ogg"),
            };
            if !may_be_there {
                missing.push(id);
            }
        }
        missing
    }

    /// Finds an action that plays an Ogg sound. Makers name such files `.wav` too.
    pub fn ogg_sound(self, scenario: &Scenario) -> Option<Use> {
        let mut played: Vec<_> = scenario.uses.iter().filter(|it| it.is_played()).collect();
        played.dedup_by_key(|usage| usage.id);
        let paths: Vec<_> = played.iter().map(|it| scenario.table.text_of(it.id)).collect();
        let found = match self {
            Self::Archive(archive) => archive.member_starting(&paths, b"OggS")?,
            // A bare scenario has nothing of its sounds but their names.
            Self::Bare(_) => paths.iter().find(|it| it.to_ascii_lowercase().ends_with(b".ogg"))?,
        };
        played.into_iter().find(|usage| scenario.table.text_of(usage.id) == found).copied()
    }

    pub fn scenario(self) -> Result<Box<dyn ByteSource + 'a>> {
        Ok(match self {
            Self::Bare(file) => Box::new(file.whole()),
            Self::Archive(archive) => Box::new(archive.scenario()?),
        })
    }
}

/// Says whether a path in lower case names one of the game's own files, which no map has to hold.
fn is_of_game(path: &[u8]) -> bool {
    const FOLDERS: [&[u8]; 4] = [b"sound", b"music", b"campaign", b"locales"];
    let slash = path.iter().position(|byte| matches!(byte, b'\\' | b'/'));
    slash.is_some_and(|slash| FOLDERS.contains(&&path[..slash]))
}

/// Unpacks only as much of the scenario as its strings and their uses take.
pub fn open(file: &dyn MapFile) -> Result<(Container<'_>, Scenario)> {
    open_with(file, |container| Scenario::read(&mut *container.scenario()?, container.is_bare()))
}

pub struct WholeInput<'a> {
    pub container: Container<'a>,
    pub scenario: Scenario,
    /// These are all of the scenario's bytes.
    pub bytes: Vec<u8>,
}

/// Unpacks the whole scenario, just once.
pub fn open_whole(file: &dyn MapFile) -> Result<WholeInput<'_>> {
    let mut bytes = Vec::new();
    let (container, scenario) = open_with(file, |container| {
        let mut packed = container.scenario()?;
        bytes = packed.read(0..packed.len())?;
        Scenario::read(&mut Cow::from(&bytes[..]), container.is_bare())
    })?;
    Ok(WholeInput { container, scenario, bytes })
}

/// Tries the file as an archive, then as a known mistake, and last as a bare scenario or a table.
fn open_with(
    file: &dyn MapFile,
    mut read: impl FnMut(Container) -> Result<Option<Scenario>>,
) -> Result<(Container<'_>, Scenario)> {
    Limit::File.check(file.size())?;
    let start = file.part(0..SIGNATURE_BYTES);

    let archive_error = match Archive::find(file) {
        Some(Ok(archive)) => match read(Container::Archive(archive)) {
            Ok(Some(scenario)) => return Ok((Container::Archive(archive), scenario)),
            Ok(None) => Some(without_table(archive).into()),
            Err(error) => Some(error),
        },
        Some(Err(error)) => Some(error),
        None => None,
    };
    if let Some(mistake) = mistaken(&start) {
        return Err(mistake.into());
    }

    let scenario = match archive_error {
        None => read_bare(file, read)?,
        Some(error) if start.starts_with(b"MPQ") => return Err(error),
        // A scenario's own bytes may spell an archive header.
        Some(error) => read_bare(file, read).map_err(|_| error)?,
    };
    Ok((Container::Bare(file), scenario))
}

fn read_bare(
    file: &dyn MapFile,
    mut read: impl FnMut(Container) -> Result<Option<Scenario>>,
) -> Result<Scenario> {
    if let Some(scenario) = read(Container::Bare(file))? {
        return Ok(scenario);
    }
    match tbl::read(file) {
        // Two zeros are an empty table only under a table's name.
        Ok(scenario) if scenario.table.slots > 0 => Ok(scenario),
        _ => Err(Cause::NotAMap.into()),
    }
}

/// What the game finds may be a decoy, with the real scenario under another locale.
fn without_table(archive: Archive) -> Cause {
    match archive.foreign_locale() {
        Some(locale) => Cause::NoScenario(Some(locale)),
        None => Cause::NoStringTable,
    }
}

/// The content decides what a file is. Its name only says what it failed to be.
pub fn open_named<'a>(name: &str, file: &'a dyn MapFile) -> Result<(Container<'a>, Scenario)> {
    match open(file) {
        Err(error)
            if error.is(Cause::NotAMap) && file_names::has_extension(name, &file_names::TABLES) =>
        {
            Ok((Container::Bare(file), tbl::read(file)?))
        }
        opened => opened,
    }
}

pub fn is_lfs_pointer(file: &[u8]) -> bool {
    file.starts_with(b"version https://git-lfs.")
}

fn mistaken(start: &[u8]) -> Option<Cause> {
    const BUNDLES: [(&[u8], &str); 5] = [
        (b"PK\x03\x04", "zip"),
        (b"7z\xBC\xAF", "7z"),
        (b"Rar!", "RAR"),
        (b"ALZ\x01", "ALZ"),
        (b"EGGA", "EGG"),
    ];
    const REPLAY_MAGIC: Range<usize> = 12..16;
    if start.is_empty() {
        Some(Cause::Empty)
    } else if is_lfs_pointer(start) {
        Some(Cause::LfsPointer)
    } else if matches!(start.get(REPLAY_MAGIC), Some(b"reRS" | b"seRS")) {
        Some(Cause::Replay)
    } else {
        let (_, kind) = BUNDLES.iter().find(|(magic, _)| start.starts_with(magic))?;
        Some(Cause::Zip(kind))
    }
}
