//! The encodings that a map's text is mostly in.

use super::{Charset, Doubt, Encoding, Text};

#[derive(Clone, Copy)]
pub struct Usual {
    /// The encoding of most of the map's Korean, if it has any.
    pub korean: Option<Encoding>,
    /// Most of its non-ASCII text is in this one, so new text is saved in it.
    pub charset: Charset,
}

impl Usual {
    /// `texts` have had their second look, and shared ones count once.
    pub fn of(texts: &[&Text]) -> Self {
        let mut hangul = ByCharset::default();
        let mut non_ascii = ByCharset::default();
        for text in texts {
            hangul.add(text.charset, text.korean_letters());
            if let Some(charset) = charset_to_follow(text) {
                non_ascii.add(charset, text.counts().non_ascii);
            }
        }

        let korean = if hangul.cp949 > hangul.utf8 {
            Some(Encoding::Cp949)
        } else if hangul.utf8 > 0 {
            Some(Encoding::Utf8)
        } else {
            None
        };
        Self { korean, charset: non_ascii.commonest() }
    }
}

/// Gives the charset that new text should have if the whole map were like this text.
fn charset_to_follow(text: &Text) -> Option<Charset> {
    match text.doubt {
        // Without its code page, nothing but UTF-8 can be added.
        Some(Doubt::ForeignCodepage) => Some(Charset::Utf8),
        Some(Doubt::MayBeWestern) if text.looks_western() => Some(Charset::Legacy),
        Some(Doubt::Invalid) => None,
        _ => Some(text.charset),
    }
}

/// Counts characters by the charset of their strings.
#[derive(Default)]
struct ByCharset {
    utf8: usize,
    cp949: usize,
    legacy: usize,
}

impl ByCharset {
    fn add(&mut self, charset: Charset, count: usize) {
        match charset {
            Charset::Ascii => {}
            Charset::Utf8 => self.utf8 += count,
            Charset::Cp949 => self.cp949 += count,
            Charset::Legacy => self.legacy += count,
        }
    }

    fn commonest(&self) -> Charset {
        if self.utf8 >= self.cp949.max(self.legacy) {
            Charset::Utf8
        } else if self.cp949 >= self.legacy {
            Charset::Cp949
        } else {
            Charset::Legacy
        }
    }
}
