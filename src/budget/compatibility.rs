//! A map's table, version, text and compression decide which games can show it.

use strum::IntoStaticStr;

use super::classic;
use crate::chk::{SectionFault, Version};
use crate::document::Document;
use crate::lang::Lang;
use crate::mpq::Method;
use crate::text::{Charset, Codepage, Doubt, Encoding};

worded! {
    /// Each of these keeps 1.16.1 from opening a map or from showing its text.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
    #[strum(serialize_all = "kebab-case", const_into_str)]
    pub enum RemasteredOnly in lang {
        Strx: ["STRx", "STRx"];
        Version(version: Version): ["map version {version}", "맵 버전 {version}"];
        /// 1.16.1 reads every string in the system's code page.
        Utf8Text: ["UTF-8 text", "UTF-8 텍스트"];
        /// Compilers have put their code in STRx since Remastered. An older payload proves nothing.
        EudPayload: ["EUD payload", "컴파일된 EUD 코드"];
        Zlib: ["zlib compression", "zlib 압축"];
        /// bzip2 came to MPQ archives later still than zlib.
        Bzip2: ["bzip2 compression", "bzip2 압축"];
        Terrain: ["Remastered's terrain", "리마스터 전용 지형"];
        MaskedEud: ["EUD triggers with a bit mask", "비트 마스크를 쓰는 EUD 트리거"];
        UnknownTriggers: ["conditions or actions that 1.16.1 does not know", "1.16.1에 없는 조건이나 액션"];
    }
}

impl RemasteredOnly {
    /// Whether a copy for the target `classic` is rid of it, as far as its text can be converted.
    pub fn is_mended_by_copy(self) -> bool {
        !matches!(self, Self::EudPayload | Self::Terrain | Self::MaskedEud | Self::UnknownTriggers)
    }
}

#[derive(Clone)]
pub struct Readers {
    pub remastered_only: Vec<RemasteredOnly>,
    /// These keep 1.16.1 from the map too, but Remastered may not take it either.
    pub section_faults: Vec<SectionFault>,
    /// 1.16.1 shows CP949 text only on Korean Windows.
    pub has_cp949: bool,
    /// 1.16.1 shows foreign text only on Windows of its language, and Remastered may misread it.
    pub has_foreign_text: bool,
}

impl Readers {
    pub fn of(document: &Document) -> Self {
        Self {
            remastered_only: remastered_only(document),
            section_faults: document.origin.section_faults.clone(),
            has_cp949: document.origin.usual.korean == Some(Encoding::Cp949),
            has_foreign_text: shows_foreign_text(document),
        }
    }

    /// Whether strlint knows of nothing that keeps 1.16.1 from the map.
    pub fn includes_classic(&self) -> bool {
        self.remastered_only.is_empty() && self.section_faults.is_empty()
    }

    pub fn reasons(&self, lang: Lang) -> String {
        self.remastered_only.iter().map(|it| it.words(lang)).collect::<Vec<_>>().join(", ")
    }

    /// Says who can read the map's text.
    #[rustfmt::skip]
    pub fn words(&self, lang: Lang) -> String {
        let reasons = self.reasons(lang);
        if reasons.is_empty() && !self.section_faults.is_empty() {
            let faults = SectionFault::list(&self.section_faults, lang);
            return tr!(lang,
                "1.16.1 would refuse this as Use Map Settings: {faults}.",
                "1.16.1에서는 유즈맵으로 열리지 않습니다: {faults}");
        }
        if !reasons.is_empty() && self.has_foreign_text {
            tr!(lang,
                "Remastered only: {reasons}. It may garble the text that is not UTF-8.",
                "리마스터 전용: {reasons}. UTF-8이 아닌 텍스트는 리마스터에서 깨질 수 있습니다.")
        } else if !reasons.is_empty() {
            tr!(lang, "Remastered only: {reasons}.", "리마스터 전용: {reasons}")
        } else if self.has_foreign_text {
            tr!(lang,
                "1.16.1 shows this text only on Windows of its language, and Remastered may garble it.",
                "1.16.1에서는 그 언어의 윈도우에서만 텍스트가 보이고, 리마스터에서는 깨질 수 있습니다.")
        } else if self.has_cp949 {
            tr!(lang,
                "1.16.1 (on Korean Windows) and Remastered can both show this text.",
                "1.16.1(한국어 윈도우)과 리마스터 모두에서 텍스트가 보입니다.")
        } else {
            tr!(lang,
                "1.16.1 and Remastered can both show this text.",
                "1.16.1과 리마스터 모두에서 텍스트가 보입니다.")
        }
    }
}

fn remastered_only(document: &Document) -> Vec<RemasteredOnly> {
    let origin = &document.origin;
    let mut reasons = Vec::new();
    if origin.has_strx() {
        reasons.push(RemasteredOnly::Strx);
    }
    if let Some(version) = origin.version
        && version.is_remastered()
    {
        reasons.push(RemasteredOnly::Version(version));
    }
    if classic::utf8_text(document).next().is_some() {
        reasons.push(RemasteredOnly::Utf8Text);
    }
    if origin.has_code_in_strx() {
        reasons.push(RemasteredOnly::EudPayload);
    }
    if origin.compression.contains(&Method::Zlib) {
        reasons.push(RemasteredOnly::Zlib);
    }
    if origin.compression.contains(&Method::Bzip2) {
        reasons.push(RemasteredOnly::Bzip2);
    }
    if origin.has_new_tiles() {
        reasons.push(RemasteredOnly::Terrain);
    }
    if origin.triggers.masked.is_some() {
        reasons.push(RemasteredOnly::MaskedEud);
    }
    if origin.triggers.unknown.is_some() {
        reasons.push(RemasteredOnly::UnknownTriggers);
    }
    reasons
}

/// Whether players see text in a code page that is neither Korean nor Western.
fn shows_foreign_text(document: &Document) -> bool {
    let has_foreign_codepage = document.origin.codepage.as_ref().is_some_and(Codepage::is_foreign);
    document.entries().iter().any(|entry| {
        let is_foreign = entry.text.doubt == Some(Doubt::ForeignCodepage)
            || has_foreign_codepage && entry.text.charset == Charset::Legacy;
        is_foreign && entry.is_shown()
    })
}
