//! A string is stored in a charset, and a budget is judged in an encoding.

use std::borrow::Cow;
use std::collections::HashSet;
use std::str::FromStr;

use encoding_rs::{DecoderResult, EUC_KR, EncoderResult};
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::signs::Pair;
use crate::error::{Cause, Error};
use crate::lang::{Lang, printable};

/// The encoding whose size is judged.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    serde::Serialize,
    EnumString,
    VariantNames,
)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Encoding {
    /// Each string as it is in the file.
    #[default]
    Stored,
    /// Three bytes a Korean syllable. Only Remastered reads it.
    #[strum(to_string = "utf-8", serialize = "utf8")]
    #[serde(rename = "utf-8")]
    #[serde(alias = "utf8")]
    Utf8,
    /// Two bytes a Korean syllable.
    Cp949,
}

impl Encoding {
    pub const ALL: [Self; 3] = [Self::Stored, Self::Utf8, Self::Cp949];

    pub fn id(self) -> &'static str {
        match self {
            Self::Stored => "stored",
            Self::Utf8 => "utf-8",
            Self::Cp949 => "cp949",
        }
    }

    pub fn judged_as(self, lang: Lang) -> &'static str {
        match self {
            Self::Stored => lang.pick("as stored", "현재 상태"),
            Self::Utf8 => lang.pick("as UTF-8", "UTF-8 기준"),
            Self::Cp949 => lang.pick("as CP949", "CP949 기준"),
        }
    }

    /// A Korean sentence opens with this where an English one has [`Self::judged_as`].
    pub fn when_saved_as(self) -> &'static str {
        match self {
            Self::Stored => "",
            Self::Utf8 => "UTF-8로 저장하면 ",
            Self::Cp949 => "CP949로 저장하면 ",
        }
    }
}

/// A map that is neither Korean nor Western needs its code page, which is parsed from a label such
/// as `gbk`, `shift_jis` or `cp1251`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Codepage {
    pub label: String,
    pub encoding: &'static encoding_rs::Encoding,
}

impl FromStr for Codepage {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let label = label.trim().to_ascii_lowercase();
        match encoding_labelled(&label) {
            // The game's strings end at a zero byte and take ASCII control codes.
            Some(encoding) if encoding.is_ascii_compatible() && encoding != encoding_rs::UTF_8 => {
                Ok(Self { label, encoding })
            }
            _ => Err(Cause::BadCodepage(label).into()),
        }
    }
}

/// Takes a label of the web, or the number of a Windows code page.
fn encoding_labelled(label: &str) -> Option<&'static encoding_rs::Encoding> {
    if let Some(encoding) = encoding_rs::Encoding::for_label(label.as_bytes()) {
        return Some(encoding);
    }
    let number = label.trim_start_matches("cp").parse().ok()?;
    codepage::to_encoding(number)
}

impl Codepage {
    pub fn is_western(&self) -> bool {
        self.encoding == encoding_rs::WINDOWS_1252
    }

    /// Says whether it is neither of the two that Remastered falls back on.
    pub fn is_foreign(&self) -> bool {
        self.encoding != EUC_KR && !self.is_western()
    }
}

/// Each string is stored in one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Ascii,
    Utf8,
    Cp949,
    /// CP1252, or the [`Codepage`] if one is given.
    Legacy,
}

impl Charset {
    pub fn len_of(self, character: char, codepage: Option<&Codepage>) -> usize {
        match (self, codepage) {
            (Self::Utf8, _) => character.len_utf8(),
            (Self::Cp949, _) if !character.is_ascii() => 2,
            (Self::Legacy, Some(codepage)) if character != char::REPLACEMENT_CHARACTER => {
                codepage.encoding.encode(character.encode_utf8(&mut [0; 4])).0.len()
            }
            _ => 1,
        }
    }

    /// Says whether bytes in this charset need no conversion to be in `encoding`.
    pub fn is_in(self, encoding: Encoding) -> bool {
        matches!(
            (self, encoding),
            (Self::Ascii, _)
                | (_, Encoding::Stored)
                | (Self::Utf8, Encoding::Utf8)
                | (Self::Cp949, Encoding::Cp949)
        )
    }
}

pub fn expects_cp949(codepage: Option<&Codepage>) -> bool {
    codepage.is_none_or(|codepage| codepage.encoding == EUC_KR)
}

pub fn decode<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

/// Gives the whole characters of invalid text, if its only fault is that more bytes should follow.
pub fn decode_cut(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Option<String> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, false);
    (result == DecoderResult::InputEmpty).then_some(text)
}

worded! {
    /// Says why a string is not in the encoding that was asked for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
    #[strum(serialize_all = "kebab-case", const_into_str)]
    pub enum Unconverted in lang {
        FileName: ["a file name", "파일 이름"];
        #[strum(serialize = "guessed")]
        InDoubt: ["its encoding is a guess", "인코딩이 확실하지 않음"];
        NotInCp949(missing: char): { cp949_lacks(lang, with_code_point(*missing)) };
        NotInCodepage(missing: char): { codepage_lacks(lang, with_code_point(*missing)) };
        Misread: ["Remastered would misread it in that encoding", "그 인코딩으로는 리마스터에서 깨짐"];
        /// Western text, which Remastered reads as it is, can be longer in CP949.
        WouldGrow: ["longer as CP949", "CP949로 바꾸면 더 길어짐"];
    }
}

messages! {
    cp949_lacks(missing): "CP949 lacks {missing}", "CP949에 없는 글자: {missing}";
    codepage_lacks(missing): "the map's code page lacks {missing}", "맵의 코드 페이지에 없는 글자: {missing}";
}

impl Unconverted {
    pub fn missing(self) -> Option<char> {
        match self {
            Self::NotInCp949(missing) | Self::NotInCodepage(missing) => Some(missing),
            _ => None,
        }
    }

    /// Names every character of the text that the encoding lacks, and not only the first.
    pub fn words_for(self, text: &str, codepage: Option<&Codepage>, lang: Lang) -> String {
        match self {
            Self::NotInCp949(_) => cp949_lacks(lang, lacking_in(EUC_KR, text)),
            Self::NotInCodepage(_) => codepage_lacks(lang, lacking_in(legacy(codepage), text)),
            _ => self.words(lang),
        }
    }
}

/// Lists the characters of the text that the encoding lacks, each once.
fn lacking_in(encoding: &'static encoding_rs::Encoding, text: &str) -> String {
    const MOST_NAMED: usize = 20;
    let mut seen = HashSet::new();
    let mut names = Vec::new();
    for character in text.chars() {
        let is_new = seen.insert(character);
        if !is_new || encode(encoding, &character.to_string()).is_ok() {
            continue;
        }
        if names.len() == MOST_NAMED {
            names.push("…".to_owned());
            break;
        }
        names.push(with_code_point(character));
    }
    names.join(", ")
}

/// Many characters look alike or like nothing, so a message gives the code point too.
fn with_code_point(character: char) -> String {
    format!("{} (U+{:04X})", printable(&character.to_string()), u32::from(character))
}

/// Gives the text's bytes, or the first character that the encoding lacks.
pub fn encode(encoding: &'static encoding_rs::Encoding, text: &str) -> Result<Vec<u8>, char> {
    // No character is more than twice as long as in UTF-8; the encoder wants room to spare.
    let mut bytes = vec![0; 2 * text.len() + 4];
    let (result, _, len) =
        encoding.new_encoder().encode_from_utf8_without_replacement(text, &mut bytes, true);
    if let EncoderResult::Unmappable(character) = result {
        return Err(character);
    }
    bytes.truncate(len);
    Ok(bytes)
}

/// Gives the text's bytes in CP949 or the map's code page, if they read back as that text.
pub fn to_legacy(
    text: &str,
    charset: Charset,
    codepage: Option<&Codepage>,
) -> Result<Vec<u8>, Unconverted> {
    let bytes = encode_as(charset, text, codepage)?;
    let is_misread = if charset == Charset::Cp949 {
        !expects_cp949(codepage) || has_western_apostrophe(&bytes)
    } else {
        is_misread_in_codepage(&bytes, text, codepage)
    };
    // The game tries UTF-8 before anything else.
    if is_misread || str::from_utf8(&bytes).is_ok() {
        return Err(Unconverted::Misread);
    }
    Ok(bytes)
}

/// By one account, Remastered takes a certain first byte for an apostrophe wherever it stands.
fn has_western_apostrophe(cp949: &[u8]) -> bool {
    const APOSTROPHE: u8 = 0x92;
    memchr::memchr(APOSTROPHE, cp949).is_some()
        && Pair::all_in(cp949).any(|pair| pair.lead == APOSTROPHE)
}

fn is_misread_in_codepage(bytes: &[u8], text: &str, codepage: Option<&Codepage>) -> bool {
    // Shift JIS takes `¥`, for one, and gives back a backslash.
    if decode(legacy(codepage), bytes).as_deref() != Some(text) {
        return true;
    }
    // Remastered tries CP949 before CP1252.
    let is_foreign = codepage.is_some_and(Codepage::is_foreign);
    !is_foreign && decode(EUC_KR, bytes).is_some()
}

/// Gives the text's bytes in CP949 or the map's code page, however they read back.
pub fn encode_as(
    charset: Charset,
    text: &str,
    codepage: Option<&Codepage>,
) -> Result<Vec<u8>, Unconverted> {
    match charset {
        Charset::Cp949 => encode(EUC_KR, text).map_err(Unconverted::NotInCp949),
        _ => encode(legacy(codepage), text).map_err(Unconverted::NotInCodepage),
    }
}

pub fn legacy(codepage: Option<&Codepage>) -> &'static encoding_rs::Encoding {
    codepage.map_or(encoding_rs::WINDOWS_1252, |codepage| codepage.encoding)
}

/// Gives the text's bytes in each encoding that a map may have, as far as they hold it.
pub fn spellings(text: &str, codepage: Option<&Codepage>) -> impl Iterator<Item = Vec<u8>> {
    let encodings = [EUC_KR, legacy(codepage), encoding_rs::UTF_8];
    encodings.into_iter().filter_map(|encoding| encode(encoding, text).ok())
}
