//! The game's per-string rule for telling encodings apart, and our two exceptions to it.

use encoding_rs::{DecoderResult, EUC_KR, UTF_8, WINDOWS_1252};

use super::charset::{Charset, Codepage};

pub struct Reading {
    pub text: String,
    pub charset: Charset,
    pub guess: Option<Guess>,
}

/// Why a string was not read as Remastered reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    /// It ends in the middle of a character, which is read as U+FFFD.
    Cut,
    /// It is valid UTF-8, but makes Korean only as CP949.
    AlsoUtf8,
}

pub fn read(bytes: &[u8], codepage: Option<&Codepage>, map_is_cp949: bool) -> Reading {
    let game = as_remastered(bytes, codepage);
    let korean = |text: Option<String>, charset, guess| {
        text.filter(|text| hangul_count(text) > 0).map(|text| Reading {
            text,
            charset,
            guess: Some(guess),
        })
    };
    let cut_utf8 = || korean(decode_cut(UTF_8, bytes), Charset::Utf8, Guess::Cut);
    let exception = match game.charset {
        Charset::Utf8 if map_is_cp949 && hangul_count(&game.text) == 0 => {
            korean(decode(EUC_KR, bytes), Charset::Cp949, Guess::AlsoUtf8)
        }
        Charset::Ascii | Charset::Utf8 => None,
        Charset::Legacy if expects_cp949(codepage) => {
            cut_utf8().or_else(|| korean(decode_cut(EUC_KR, bytes), Charset::Cp949, Guess::Cut))
        }
        Charset::Cp949 | Charset::Legacy => cut_utf8(),
    };
    exception.unwrap_or(game)
}

/// UTF-8 if valid, else CP949 if valid, else CP1252. A code page replaces both fallbacks.
pub fn as_remastered(bytes: &[u8], codepage: Option<&Codepage>) -> Reading {
    let (text, charset) = if let Some(text) = decode(UTF_8, bytes) {
        (text, if bytes.is_ascii() { Charset::Ascii } else { Charset::Utf8 })
    } else if let Some(text) = expects_cp949(codepage).then(|| decode(EUC_KR, bytes)).flatten() {
        (text, Charset::Cp949)
    } else {
        let legacy = codepage.map_or(WINDOWS_1252, |codepage| codepage.encoding);
        (legacy.decode_without_bom_handling(bytes).0.into_owned(), Charset::Legacy)
    };
    Reading { text, charset, guess: None }
}

fn expects_cp949(codepage: Option<&Codepage>) -> bool {
    codepage.is_none_or(|codepage| codepage.encoding == EUC_KR)
}

fn decode(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
}

/// Invalid text, if its only fault is that more bytes should follow.
fn decode_cut(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Option<String> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, false);
    (result == DecoderResult::InputEmpty).then(|| text + "\u{FFFD}")
}

/// Syllables and jamo.
pub fn hangul_count(text: &str) -> usize {
    // Their first bytes in UTF-8. This loop is vectorised, and spares Western text the decoding.
    if !text.bytes().fold(false, |found, byte| found | matches!(byte, 0xE1 | 0xE3 | 0xEA..=0xED)) {
        return 0;
    }
    text.chars()
        .filter(|c| matches!(c, '가'..='힣' | '\u{1100}'..='\u{11FF}' | 'ㄱ'..='ㆎ'))
        .count()
}
