//! Each string is read in the light of the rest of its map. That gives two exceptions to the game's
//! rule, and shows which readings are in doubt.

use std::borrow::Cow;
use std::sync::Arc;

use encoding_rs::{EUC_KR, UTF_8};

use super::charset::{decode, decode_cut, expects_cp949};
use super::signs::{Counts, Pair};
use super::{Charset, Codepage, Doubt, Text, hangul_count, signs};

/// A reader knows what all of a map's strings say together.
pub struct Reader<'a> {
    codepage: Option<&'a Codepage>,
    /// The doubt that falls on all legacy text, if its code page is not the one that it is read in.
    other_codepage: Option<Doubt>,
    has_korean: bool,
    is_mostly_cp949: bool,
}

impl<'a> Reader<'a> {
    /// Tells what can be told of a string without knowing its map.
    pub fn first_look(bytes: &[u8], codepage: Option<&Codepage>) -> Arc<Text> {
        let in_game = Text::as_remastered_reads(bytes, codepage);
        let is_utf8 = matches!(in_game.charset, Charset::Ascii | Charset::Utf8);
        if !is_utf8
            && let Some(whole_characters) = decode_cut(UTF_8, bytes)
            && !whole_characters.is_ascii()
        {
            return cut(bytes, whole_characters, Charset::Utf8);
        }
        Arc::new(in_game)
    }

    /// Takes back a second look. Most strings had no need of one, and keep what they have cached.
    pub fn first_look_again(text: &Arc<Text>, codepage: Option<&Codepage>) -> Arc<Text> {
        let may_be_cut = str::from_utf8(text.bytes()).is_err_and(|it| it.error_len().is_none());
        if text.doubt.is_some() || may_be_cut {
            Self::first_look(text.bytes(), codepage)
        } else {
            text.clone()
        }
    }

    /// `texts` are the first looks at a map's strings, shared ones once.
    pub fn of_map(codepage: Option<&'a Codepage>, texts: &[&Text]) -> Self {
        let is_legacy = |text: &&Text| matches!(text.charset, Charset::Cp949 | Charset::Legacy);
        let legacy: Vec<_> = texts.iter().copied().filter(is_legacy).collect();
        let other_codepage = doubt_about_codepage(codepage, &legacy);

        let cp949 = counts_in(Charset::Cp949, texts);
        let utf8 = counts_in(Charset::Utf8, texts);
        let has_cp949 = other_codepage.is_none() && cp949.plainly_hangul > 0;
        Self {
            codepage,
            other_codepage,
            has_korean: has_cp949 || codepage.is_some() || utf8.hangul > 0,
            // All of the UTF-8 counts against CP949, so that one stray string does not turn a
            // Western map's accents into Hangul.
            is_mostly_cp949: has_cp949 && cp949.hangul > utf8.non_ascii,
        }
    }

    /// Entries that are valid both ways say nothing of the others.
    pub fn of_tbl(codepage: Option<&'a Codepage>, texts: &[&Text]) -> Self {
        let plain: Vec<_> = texts.iter().copied().filter(|it| also_cp949(it).is_none()).collect();
        Self::of_map(codepage, &plain)
    }

    /// Reads a string again, with what the rest of its map has shown.
    pub fn second_look(&self, text: Arc<Text>) -> Arc<Text> {
        match text.charset {
            Charset::Ascii => text,
            Charset::Utf8 => self.korean_behind_utf8(&text).unwrap_or(text),
            Charset::Cp949 | Charset::Legacy => self.second_look_at_legacy(text),
        }
    }

    fn second_look_at_legacy(&self, text: Arc<Text>) -> Arc<Text> {
        if self.other_codepage.is_some() {
            return with_doubt(text, self.other_codepage);
        }
        if !expects_cp949(self.codepage) {
            return text;
        }

        let bytes = text.bytes();
        if text.charset == Charset::Cp949 {
            let doubt = self.may_be_western(bytes).then_some(Doubt::MayBeWestern);
            return with_doubt(text, doubt);
        }

        // The bytes are valid neither as UTF-8 nor as CP949.
        if self.has_korean
            && let Some(korean) = decode_cut(EUC_KR, bytes)
            && hangul_count(&korean) > 0
        {
            return cut(bytes, korean, Charset::Cp949);
        }
        let is_broken = self.has_korean || has_utf8_or_hangul(bytes);
        with_doubt(text, is_broken.then_some(Doubt::Invalid))
    }

    /// The game tries CP949 first in a `.tbl`, so the doubt about bytes that are both is reversed.
    pub fn second_look_in_tbl(&self, text: Arc<Text>) -> Arc<Text> {
        if !expects_cp949(self.codepage) {
            return self.second_look(text);
        }
        let Some(as_cp949) = also_cp949(&text) else { return self.second_look(text) };

        if self.is_mostly_cp949 && (text.doubt.is_some() || text.counts().hangul == 0) {
            return Arc::new(Text::new(text.bytes(), as_cp949, Charset::Cp949, None));
        }
        if text.doubt.is_some() { text } else { with_doubt(text, Some(Doubt::AlsoCp949)) }
    }

    /// Reads `6000킬` as CP949, though its bytes are UTF-8 too, and leaves `Café` alone.
    fn korean_behind_utf8(&self, text: &Text) -> Option<Arc<Text>> {
        if !self.is_mostly_cp949 || text.counts().hangul > 0 {
            return None;
        }
        let korean = decode(EUC_KR, text.bytes())?;
        let hangul = hangul_count(&korean);
        if hangul == 0 {
            return None;
        }

        if text.doubt.is_some() {
            // It is whole as CP949 and cut as UTF-8, so the game reads CP949 too.
            return Some(Arc::new(Text::new(text.bytes(), korean, Charset::Cp949, None)));
        }

        let is_likely = |pair: &Pair| pair.is_common_syllable() && !pair.touches_letter();
        if Pair::all_in(text.bytes()).filter(is_likely).count() != hangul {
            return None;
        }
        Some(Arc::new(Text::new(text.bytes(), korean, Charset::Cp949, Some(Doubt::AlsoUtf8))))
    }

    fn may_be_western(&self, bytes: &[u8]) -> bool {
        self.codepage.is_none() && !(self.has_korean && Pair::all_in(bytes).any(Pair::is_standard))
    }
}

/// Gives the doubt that falls on all `legacy` strings, if they seem to be in another code page.
fn doubt_about_codepage(codepage: Option<&Codepage>, legacy: &[&Text]) -> Option<Doubt> {
    let Some(given) = codepage else {
        return signs::is_foreign(legacy).then_some(Doubt::ForeignCodepage);
    };
    let is_wrong = !expects_cp949(codepage) && signs::is_plainly_korean(legacy, given);
    is_wrong.then_some(Doubt::ReadsAsKorean)
}

fn counts_in(charset: Charset, texts: &[&Text]) -> Counts {
    texts.iter().filter(|text| text.charset == charset).map(|text| text.counts()).sum()
}

/// Whether some part of invalid bytes shows that they are not Western text.
fn has_utf8_or_hangul(bytes: &[u8]) -> bool {
    bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii())
        || Pair::all_in(bytes).any(Pair::is_plainly_hangul)
}

/// Gives the CP949 reading of UTF-8 text, if its bytes have one.
fn also_cp949(text: &Text) -> Option<Cow<'_, str>> {
    if text.charset == Charset::Utf8 { decode(EUC_KR, text.bytes()) } else { None }
}

fn cut(bytes: &[u8], whole_characters: String, charset: Charset) -> Arc<Text> {
    Arc::new(Text::new(bytes, whole_characters + "\u{FFFD}", charset, Some(Doubt::Cut)))
}

fn with_doubt(text: Arc<Text>, doubt: Option<Doubt>) -> Arc<Text> {
    if text.doubt == doubt {
        return text;
    }
    Arc::new(Text::new(text.bytes(), text.as_str(), text.charset, doubt))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{
        BIG5, Encoding as Page, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253,
    };

    use super::*;
    use crate::text::Usual;

    const KOREAN: &str = "네 명이 함께 떠나는 이야기|등대에 불을 밝혀라|선장이 부두에서 기다린다";

    /// Strings that are parted by bars.
    fn saved(page: &'static Page, strings: &str) -> Vec<Vec<u8>> {
        strings.split('|').map(|text| page.encode(text).0.into_owned()).collect()
    }

    fn read(strings: &[Vec<u8>], codepage: Option<&str>) -> Vec<Arc<Text>> {
        let codepage = codepage.map(|label| label.parse().unwrap());
        let texts: Vec<_> =
            strings.iter().map(|it| Reader::first_look(it, codepage.as_ref())).collect();
        let reader =
            Reader::of_map(codepage.as_ref(), &Vec::from_iter(texts.iter().map(|it| &**it)));
        texts.iter().map(|text| reader.second_look(text.clone())).collect()
    }

    fn has(doubt: Doubt, strings: &[Vec<u8>], codepage: Option<&str>) -> bool {
        read(strings, codepage).iter().any(|text| text.doubt == Some(doubt))
    }

    const FOREIGN: [(&Page, &str); 6] = [
        (GBK, "月光下的灯塔还没有点亮|船长正在码头等待你们回来|找到钥匙以后打开洞穴的门"),
        (BIG5, "月光下的燈塔還沒有點亮|船長正在碼頭等待你們回來|找到鑰匙以後打開洞穴的門"),
        (SHIFT_JIS, "灯台に火をともせ|船長が港で待っている|カギを見つけて洞窟のドアを開けよう"),
        (WINDOWS_1251, "Игроки|Зажгите огонь на маяке|Капитан ждёт вас в порту|Найдите ключ"),
        (WINDOWS_1251, "ИГРОКИ|ЗАЖГИТЕ ОГОНЬ НА МАЯКЕ|КАПИТАН В ПОРТУ|НАЙДИТЕ КЛЮЧ"),
        (WINDOWS_1253, "Παίκτες|Ανάψτε τον φάρο|Ο καπετάνιος περιμένει στο λιμάνι"),
    ];

    #[test]
    fn foreign_text_is_in_doubt_until_its_code_page_is_given() {
        for (page, strings) in FOREIGN {
            let bytes = saved(page, strings);
            assert!(read(&bytes, None).iter().all(|text| text.doubt.is_some()), "{strings}");
            assert!(has(Doubt::ForeignCodepage, &bytes, None), "{strings}");
            assert!(
                read(&bytes, Some(page.name())).iter().all(|it| it.doubt.is_none()),
                "{strings}"
            );
        }
    }

    #[test]
    fn korean_and_western_text_is_not_foreign_whatever_stands_beside_it() {
        let junk = (0..400_u32).map(|at| (at * 151 % 255 + 1) as u8).collect::<Vec<_>>();
        for (page, strings) in [
            (
                EUC_KR,
                "月光燈臺에 불을 밝히러 떠나는 이야기입니다|선장은 부두에서 기다리고 있습니다",
            ),
            (EUC_KR, "さようなら、ありがとうございました|カタカナのテキスト|똠방각하 햏햏 뷁"),
            (
                WINDOWS_1252,
                "Détérioré, hätäänsä, päivää, Größe, AÇÃO, été, élève, näkö, mañana, Bündnis",
            ),
            (
                WINDOWS_1252,
                "———————————————————————————————————————————————|•·•·•·•·•·•·•·•·•·•·•·•·|ÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿÿ",
            ),
        ] {
            let mut bytes = saved(page, &[strings; 3].join("|"));
            assert!(!has(Doubt::ForeignCodepage, &bytes, None), "{strings}");
            bytes.push(junk.clone());
            assert!(!has(Doubt::ForeignCodepage, &bytes, None), "{strings} and junk");
        }
    }

    #[test]
    fn korean_is_seen_through_a_wrong_code_page() {
        for label in ["cp1252", "gbk", "shift_jis", "cp1251"] {
            assert!(has(Doubt::ReadsAsKorean, &saved(EUC_KR, KOREAN), Some(label)), "{label}");
        }
        assert!(!has(
            Doubt::ReadsAsKorean,
            &saved(WINDOWS_1252, "AÇÃO «»«» Größe"),
            Some("cp1252")
        ));
    }

    #[test]
    fn in_a_cp949_map_only_common_syllables_apart_from_letters_outrank_utf8() {
        let reading = |page, text| {
            let strings = [saved(page, text), saved(EUC_KR, KOREAN)].concat();
            read(&strings, None)[0].as_str().to_owned()
        };
        assert_eq!(reading(EUC_KR, "6000킬"), "6000킬");
        assert_eq!(reading(UTF_8, "45°"), "45째");
        for text in ["Café", "étoile", "1\u{A0}000", "Café 45°"] {
            assert_eq!(reading(UTF_8, text), text);
        }
    }

    #[test]
    fn new_text_goes_into_the_encoding_of_most_of_the_old() {
        let usual = |strings: Vec<Vec<u8>>, codepage| {
            Usual::of(&Vec::from_iter(read(&strings, codepage).iter().map(|it| &**it))).charset
        };
        assert_eq!(usual(saved(UTF_8, "plain"), None), Charset::Utf8);
        assert_eq!(usual(saved(EUC_KR, KOREAN), None), Charset::Cp949);
        assert_eq!(usual(saved(EUC_KR, "★ Boss ★"), None), Charset::Cp949);
        assert_eq!(usual(saved(WINDOWS_1252, "Größe|don’t"), None), Charset::Legacy);
        assert_eq!(usual(saved(GBK, FOREIGN[0].1), Some("gbk")), Charset::Legacy);
        assert_eq!(usual(saved(GBK, FOREIGN[0].1), None), Charset::Utf8);
    }
}
