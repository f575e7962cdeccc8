//! A text knows its bytes, how they read, and what they would be in another encoding.

use std::borrow::Cow;
use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use encoding_rs::{EUC_KR, UTF_8, WINDOWS_1252};

use super::charset::{decode, expects_cp949};
use super::signs::{Counts, Pair};
use super::{Charset, Codepage, Encoding, Unconverted, charset};

/// Documents share a text, so what is worked out for one plan or edit serves the next. Two texts are
/// equal if their bytes are.
pub struct Text {
    /// The decoded text, which its conversions share.
    string: Arc<str>,
    /// The bytes are kept only where they are not the string's own UTF-8.
    bytes: Option<Box<[u8]>>,
    pub charset: Charset,
    pub doubt: Option<Doubt>,
    hash: OnceLock<u64>,
    counts: OnceLock<Counts>,
    cp949_len: OnceLock<Result<usize, char>>,
    as_cp949: OnceLock<Result<Arc<Text>, Unconverted>>,
    as_utf8: OnceLock<Arc<Text>>,
    without_carriage_returns: OnceLock<Option<Arc<Text>>>,
}

/// A reading in doubt may be wrong. Such text is never converted, which would make it permanent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The string ends in the middle of a character, which is read as U+FFFD.
    Cut,
    /// The bytes are valid UTF-8, but make Korean only as CP949.
    AlsoUtf8,
    /// The bytes are UTF-8 in a `.tbl`, but valid CP949 too, which the game tries first there.
    AlsoCp949,
    /// The map is neither Korean nor Western, and no code page was given.
    ForeignCodepage,
    /// The map is plainly Korean, but another code page was given.
    ReadsAsKorean,
    /// The bytes are valid CP949, but may be Western, as `don\x92t` is.
    MayBeWestern,
    /// The string seems to be Korean, UTF-8 or in the given code page, but is not valid there.
    Invalid,
}

/// The same bytes, read as CP1252 and as CP949.
pub struct LegacyReadings<'a> {
    pub western: Cow<'a, str>,
    pub korean: Cow<'a, str>,
}

/// The same bytes, read in each of the two encodings that Korean maps have.
pub struct KoreanReadings<'a> {
    pub cp949: Cow<'a, str>,
    pub utf8: Cow<'a, str>,
}

impl Text {
    pub fn new(
        bytes: &[u8],
        string: impl Into<Arc<str>>,
        charset: Charset,
        doubt: Option<Doubt>,
    ) -> Self {
        let string = string.into();
        let bytes = if bytes == string.as_bytes() { None } else { Some(bytes.into()) };
        Self { bytes, charset, doubt, ..Self::utf8(string) }
    }

    pub fn utf8(string: impl Into<Arc<str>>) -> Self {
        let string = string.into();
        Self {
            charset: if string.is_ascii() { Charset::Ascii } else { Charset::Utf8 },
            string,
            bytes: None,
            doubt: None,
            hash: OnceLock::new(),
            counts: OnceLock::new(),
            cp949_len: OnceLock::new(),
            as_cp949: OnceLock::new(),
            as_utf8: OnceLock::new(),
            without_carriage_returns: OnceLock::new(),
        }
    }

    /// Reads UTF-8 if valid, else CP949 if valid, else CP1252. A code page replaces both fallbacks.
    pub fn as_remastered_reads(bytes: &[u8], codepage: Option<&Codepage>) -> Self {
        if let Some(string) = decode(UTF_8, bytes) {
            return Self::utf8(string);
        }
        if expects_cp949(codepage)
            && let Some(string) = decode(EUC_KR, bytes)
        {
            return Self::new(bytes, string, Charset::Cp949, None);
        }
        let (string, is_invalid) = charset::legacy(codepage).decode_without_bom_handling(bytes);
        Self::new(bytes, string, Charset::Legacy, is_invalid.then_some(Doubt::Invalid))
    }

    /// Gives new text as it is saved in this charset, or why it cannot be.
    pub fn saved_as(
        string: &str,
        charset: Charset,
        codepage: Option<&Codepage>,
    ) -> Result<Self, Unconverted> {
        if string.is_ascii() || charset == Charset::Utf8 {
            return Ok(Self::utf8(string));
        }
        let bytes = charset::to_legacy(string, charset, codepage)?;
        Ok(Self::new(&bytes, string, charset, None))
    }

    /// An edit that keeps part of a doubtful reading is saved as that was read, which keeps those
    /// bytes. Any other encoding would make a wrong guess permanent.
    pub fn edited_in_doubt(&self, string: &str, codepage: Option<&Codepage>) -> Option<Self> {
        if matches!(self.doubt, None | Some(Doubt::Cut | Doubt::AlsoUtf8)) {
            return None;
        }
        let doubtful: HashSet<_> = self.string.chars().filter(|it| !it.is_ascii()).collect();
        if !string.contains(|it| doubtful.contains(&it)) {
            return None;
        }

        let bytes = charset::encode_as(self.charset, string, codepage).ok()?;
        if Self::as_remastered_reads(&bytes, codepage).as_str() != string {
            return None;
        }
        Some(Self::new(&bytes, string, self.charset, self.doubt))
    }

    /// Says whether it is valid CP949 only by chance, as `Größe` and `don’t` are in CP1252.
    pub fn looks_western(&self) -> bool {
        let is_accent = |pair: Pair| !pair.is_symbol() && pair.touches_letter();
        Pair::all_in(self.bytes()).any(is_accent)
    }

    /// Gives its readings as CP1252 and as CP949, if it is valid in both and not UTF-8.
    pub fn western_and_korean(&self) -> Option<LegacyReadings<'_>> {
        if !matches!(self.charset, Charset::Cp949 | Charset::Legacy) {
            return None;
        }
        let korean = decode(EUC_KR, self.bytes())?;
        let western = decode(WINDOWS_1252, self.bytes())?;
        Some(LegacyReadings { western, korean })
    }

    pub(super) fn counts(&self) -> Counts {
        *self.counts.get_or_init(|| Counts::of(self))
    }

    /// Gives its reading as CP949, and as UTF-8.
    pub fn both_readings(&self) -> KoreanReadings<'_> {
        let (cp949, _) = EUC_KR.decode_without_bom_handling(self.bytes());
        let (utf8, _) = UTF_8.decode_without_bom_handling(self.bytes());
        KoreanReadings { cp949, utf8 }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The NUL is left out.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.string.as_bytes())
    }

    /// Counts its syllables and jamo, unless they may be another language misread.
    pub fn korean_letters(&self) -> usize {
        match self.doubt {
            Some(Doubt::ForeignCodepage | Doubt::MayBeWestern) => 0,
            _ => self.counts().hangul,
        }
    }

    /// Gives its size in an encoding, or the first character that the encoding lacks.
    pub fn len_in(&self, encoding: Encoding) -> Result<usize, char> {
        if self.charset.is_in(encoding) {
            return Ok(self.bytes().len());
        }
        if encoding == Encoding::Utf8 {
            return Ok(self.string.len());
        }
        *self.cp949_len.get_or_init(|| charset::encode(EUC_KR, &self.string).map(|it| it.len()))
    }

    /// Gives `None` if no CR stands before a LF. No encoding has these bytes inside a character.
    pub fn without_carriage_returns(&self) -> Option<&Arc<Self>> {
        let shorter = self.without_carriage_returns.get_or_init(|| {
            if !self.string.contains("\r\n") {
                return None;
            }
            let bytes = super::without_carriage_returns(self.bytes());
            let string = super::with_bare_breaks(&self.string);
            Some(Arc::new(Self::new(&bytes, string, self.charset, self.doubt)))
        });
        shorter.as_ref()
    }

    /// Gives `None` if it is in that encoding already. `codepage` is that of its map.
    pub fn converted(
        &self,
        encoding: Encoding,
        codepage: Option<&Codepage>,
    ) -> Result<Option<&Arc<Self>>, Unconverted> {
        if self.doubt.is_some() {
            return Err(Unconverted::InDoubt);
        }
        if self.charset.is_in(encoding) {
            return Ok(None);
        }
        if encoding == Encoding::Utf8 {
            let as_utf8 = self.as_utf8.get_or_init(|| Arc::new(Self::utf8(self.string.clone())));
            return Ok(Some(as_utf8));
        }
        match self.as_cp949.get_or_init(|| self.to_cp949(codepage)) {
            Ok(as_cp949) => Ok(Some(as_cp949)),
            Err(reason) => Err(*reason),
        }
    }

    fn to_cp949(&self, codepage: Option<&Codepage>) -> Result<Arc<Self>, Unconverted> {
        let bytes = charset::to_legacy(&self.string, Charset::Cp949, codepage)?;
        if bytes.len() > self.bytes().len() {
            return Err(Unconverted::WouldGrow);
        }
        Ok(Arc::new(Self::new(&bytes, self.string.clone(), Charset::Cp949, None)))
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        static HASHER: OnceLock<foldhash::quality::RandomState> = OnceLock::new();
        let of_bytes = || HASHER.get_or_init(Default::default).hash_one(self.bytes());
        state.write_u64(*self.hash.get_or_init(of_bytes));
    }
}
