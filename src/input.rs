//! Telling an archive from a bare scenario, and both from what people pass by mistake.

use crate::bytes::{MapFile, Source};
use crate::chk::Scenario;
use crate::error::{Error, Result, error};
use crate::limits;
use crate::mpq::Archive;

/// Enough of a file's start to tell its kind.
const SIGNATURE_BYTES: usize = 32;

#[derive(Clone, Copy)]
pub enum Container<'a> {
    Archive(Archive<'a>),
    Bare(&'a dyn MapFile),
}

impl<'a> Container<'a> {
    pub fn scenario(self) -> Result<Box<dyn Source + 'a>> {
        Ok(match self {
            Self::Bare(file) => Box::new(file.whole()),
            Self::Archive(archive) => Box::new(archive.scenario()?),
        })
    }
}

pub fn open(file: &dyn MapFile) -> Result<(Container<'_>, Scenario)> {
    limits::FILE.check(file.size())?;
    let start = file.part(0..SIGNATURE_BYTES);
    let bare = || {
        let scenario = Scenario::read(&mut file.whole(), true)?.ok_or_else(not_a_map)?;
        Ok((Container::Bare(file), scenario))
    };
    let Some(archive) = Archive::find(file) else {
        return mistaken(&start).map_or_else(bare, Err);
    };
    let packed = archive.and_then(|archive| {
        let scenario = Scenario::read(&mut archive.scenario()?, false)?;
        Ok((Container::Archive(archive), scenario.ok_or_else(Scenario::no_table)?))
    });
    // A scenario's own bytes may spell an archive header.
    packed.or_else(|error| match mistaken(&start) {
        Some(mistake) => Err(mistake),
        None if start.starts_with(b"MPQ") => Err(error),
        None => bare().map_err(|_: Error| error),
    })
}

pub fn is_lfs_pointer(file: &[u8]) -> bool {
    file.starts_with(b"version https://git-lfs.")
}

fn mistaken(start: &[u8]) -> Option<Error> {
    const BUNDLES: [(&[u8], &str); 5] = [
        (b"PK\x03\x04", "zip"),
        (b"7z\xBC\xAF", "7z"),
        (b"Rar!", "RAR"),
        (b"ALZ\x01", "ALZ"),
        (b"EGGA", "EGG"),
    ];
    if start.is_empty() {
        Some(error!(
            "empty",
            "The file is empty.",
            "파일이 비어 있습니다.";
            "The save may have failed: save the map again, or go back to the editor's backup.",
            "저장에 실패했을 수 있습니다. 맵을 다시 저장하거나 에디터의 백업 파일을 쓰세요."
        ))
    } else if is_lfs_pointer(start) {
        Some(error!(
            "lfs-pointer",
            "This is a Git LFS pointer, not the map itself.",
            "맵이 아니라 Git LFS 포인터 파일입니다.";
            "Run `git lfs pull` to fetch the map.",
            "`git lfs pull` 명령으로 실제 맵을 받아 오세요."
        ))
    } else if matches!(start.get(12..16), Some(b"reRS" | b"seRS")) {
        Some(error!(
            "replay",
            "This is a replay, not a map.",
            "맵이 아니라 리플레이 파일입니다.";
            "Give strlint the .scx or .scm that the game was played on.",
            "그 게임에 쓰인 .scx나 .scm 파일을 지정하세요."
        ))
    } else {
        let (_, kind) = BUNDLES.iter().find(|(magic, _)| start.starts_with(magic))?;
        Some(error!(
            "zip",
            "This is a {kind} file, not a map.",
            "맵이 아니라 {kind} 압축 파일입니다.";
            "Unpack it, and give strlint the .scx or .scm inside.",
            "압축을 풀고 안에 든 .scx나 .scm 파일을 지정하세요."
        ))
    }
}

fn not_a_map() -> Error {
    error!(
        "not-a-map",
        "This is not a StarCraft map: it is neither an MPQ archive nor a scenario.",
        "스타크래프트 맵이 아닙니다. MPQ 파일도 시나리오(.chk)도 아닙니다.";
        "Give strlint a .scx, .scm or .chk file.",
        ".scx, .scm, .chk 파일을 지정하세요."
    )
}
