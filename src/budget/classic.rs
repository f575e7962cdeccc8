//! What a copy for 1.16.1 can mend, and what it cannot.

use crate::document::{Document, Entry, Origin, whereabouts};
use crate::error::{Cause, Error};
use crate::lang::{Lang, Num};
use crate::text::{Charset, Encoding, Unconverted};

/// A copy for 1.16.1 has its Korean text in CP949, and leaves the text of other maps as it is.
pub fn is_converted(document: &Document) -> bool {
    document.origin.usual.korean.is_some()
}

/// Whether the terrain or a trigger needs Remastered, so that no change to the text would help.
pub fn is_ruled_out(origin: &Origin) -> bool {
    origin.has_new_tiles() || origin.triggers.masked.is_some()
}

/// Names what rules 1.16.1 out, and where it is.
pub fn obstacles(origin: &Origin, lang: Lang) -> Option<String> {
    let tiles = origin.scenery.get().filter(|it| it.new_tiles > 0).map(|scenery| {
        let first =
            Vec::from_iter(scenery.first_new_tiles.iter().map(|(x, y)| format!("({x}, {y})")));
        new_tiles(lang, lang.count(scenery.new_tiles, "tile", "개"), first.join(", "))
    });
    let masks = origin.triggers.masked.map(|(first, count)| {
        masked_eud(lang, whereabouts::trigger_number(first, lang), Num(count))
    });
    [tiles, masks].into_iter().flatten().reduce(|tiles, masks| format!("{tiles}; {masks}"))
}

pub fn refusal(origin: &Origin) -> Option<Error> {
    let [english, korean] = Lang::ALL.map(|lang| obstacles(origin, lang));
    Some(Cause::NeedsRemastered(english?, korean?).into())
}

/// The strings that players see and that 1.16.1 would garble.
pub fn utf8_text(document: &Document) -> impl Iterator<Item = &Entry> {
    document.entries().iter().filter(|it| it.text.charset == Charset::Utf8 && it.is_shown())
}

/// The part of [`utf8_text`] that a copy for 1.16.1 would not convert, and why, if it tries to.
pub fn text_that_stays_utf8(
    document: &Document,
) -> impl Iterator<Item = (&Entry, Option<Unconverted>)> {
    utf8_text(document).filter_map(|entry| {
        if !is_converted(document) {
            return Some((entry, None));
        }
        Some((entry, Some(document.converted(entry, Encoding::Cp949).err()?)))
    })
}

/// Whether players of 1.16.1 would hear nothing where a trigger plays a sound.
pub fn has_ogg_sounds(document: &Document) -> bool {
    let is_played = |entry: &&Entry| entry.uses.iter().any(|it| it.in_game && !it.is_shown());
    let mut sounds = document.entries().iter().filter(|it| it.is_sound_path()).filter(is_played);
    sounds.any(|entry| entry.text.bytes().to_ascii_lowercase().ends_with(b".ogg"))
}

messages! {
    new_tiles(tiles, first):
        "terrain that only Remastered has ({tiles}, first at {first})",
        "리마스터 전용 지형 타일 {tiles}(좌표 {first}부터)";
    masked_eud(first, count):
        "EUD triggers with a bit mask ({count}, first {first})",
        "비트 마스크를 쓰는 EUD 트리거 {count}개({first}부터)";
}
