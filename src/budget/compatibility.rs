//! What keeps 1.16.1 from showing a map's text.

use crate::chk::TableKind;
use crate::text::{Charset, Map};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemasteredOnly {
    Strx,
    Version(u16),
    /// 1.16.1 reads every string in the system's code page.
    Utf8Text,
    /// Compilers have put their code in STRx since Remastered. An older payload proves nothing.
    EudPayload,
}

impl RemasteredOnly {
    pub fn reasons(map: &Map) -> Vec<Self> {
        let is_strx = map.table().kind == TableKind::StrX;
        let shows_utf8 =
            map.entries.iter().any(|entry| entry.charset == Charset::Utf8 && map.is_shown(entry));
        let reasons = [
            is_strx.then_some(Self::Strx),
            map.scenario.version.filter(|version| matches!(version, 64 | 206)).map(Self::Version),
            shows_utf8.then_some(Self::Utf8Text),
            (is_strx && map.is_compiled()).then_some(Self::EudPayload),
        ];
        reasons.into_iter().flatten().collect()
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Strx => "strx",
            Self::Version(_) => "version",
            Self::Utf8Text => "utf8-text",
            Self::EudPayload => "eud-payload",
        }
    }
}
