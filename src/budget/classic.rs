//! What a copy for 1.16.1 can mend, and what it cannot.

use crate::chk::{SectionFault, Tally};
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
    origin.has_new_tiles() || origin.triggers.masked.is_some() || origin.triggers.unknown.is_some()
}

/// Names what rules 1.16.1 out, and where it is.
pub fn obstacles(origin: &Origin, lang: Lang) -> Option<String> {
    let mut obstacles = Vec::new();
    if let Some(terrain) = origin.terrain.get().filter(|it| it.new_tiles > 0) {
        let mut first = Vec::new();
        for tile in &terrain.first_new_tiles {
            first.push(format!("({}, {})", tile.column, tile.row));
        }
        let tiles = lang.count(terrain.new_tiles, "tile", "개");
        obstacles.push(new_tiles(lang, tiles, first.join(", ")));
    }
    if let Some(Tally { first, count }) = origin.triggers.masked {
        obstacles.push(masked_eud(lang, whereabouts::trigger_number(first, lang), Num(count)));
    }
    if let Some(Tally { first, count }) = origin.triggers.unknown {
        obstacles.push(unknown_types(lang, whereabouts::trigger_number(first, lang), Num(count)));
    }
    if obstacles.is_empty() { None } else { Some(obstacles.join("; ")) }
}

/// Whether the map lacks the players' colours, which a copy for 1.16.1 adds.
pub fn lacks_colours(origin: &Origin) -> bool {
    origin.section_faults.contains(&SectionFault::NO_COLOURS)
}

/// Whether 1.16.1's loader would refuse even a copy, for a section that only an editor can write.
pub fn lacks_sections(origin: &Origin) -> bool {
    lasting_faults(origin).next().is_some()
}

/// Names those sections, and what is wrong with each.
pub fn missing_sections(origin: &Origin, lang: Lang) -> Option<String> {
    let faults: Vec<_> = lasting_faults(origin).copied().collect();
    if faults.is_empty() { None } else { Some(SectionFault::list(&faults, lang)) }
}

fn lasting_faults(origin: &Origin) -> impl Iterator<Item = &SectionFault> {
    origin.section_faults.iter().filter(|&&fault| fault != SectionFault::NO_COLOURS)
}

/// Says why no copy of the map would open in 1.16.1, if none would.
pub fn refusal(origin: &Origin) -> Option<Error> {
    if let Some(english) = obstacles(origin, Lang::En)
        && let Some(korean) = obstacles(origin, Lang::Ko)
    {
        return Some(Cause::NeedsRemastered(english, korean).into());
    }
    let english = missing_sections(origin, Lang::En)?;
    let korean = missing_sections(origin, Lang::Ko)?;
    Some(Cause::MissingSections(english, korean, origin.map_type()).into())
}

/// Lists the strings that players see and that 1.16.1 would garble.
pub fn utf8_text(document: &Document) -> impl Iterator<Item = &Entry> {
    document.entries().iter().filter(|it| it.text.charset == Charset::Utf8 && it.is_shown())
}

/// Lists the part of [`utf8_text`] that a copy for 1.16.1 would not convert. Each string comes with
/// the reason, unless the copy converts nothing at all.
pub fn text_that_stays_utf8(
    document: &Document,
) -> impl Iterator<Item = (&Entry, Option<Unconverted>)> {
    utf8_text(document).filter_map(|entry| {
        if !is_converted(document) {
            return Some((entry, None));
        }
        match document.converted(entry, Encoding::Cp949) {
            Ok(_) => None,
            Err(reason) => Some((entry, Some(reason))),
        }
    })
}

messages! {
    new_tiles(tiles, first):
        "terrain that only Remastered has ({tiles}, first at {first})",
        "리마스터 전용 지형 타일 {tiles}(좌표 {first}부터)";
    masked_eud(first, count):
        "EUD triggers with a bit mask ({count}, first {first})",
        "비트 마스크를 쓰는 EUD 트리거 {count}개({first}부터)";
    unknown_types(first, count):
        "triggers with a condition or an action that 1.16.1 does not know ({count}, first {first})",
        "1.16.1에 없는 조건이나 액션을 쓰는 트리거 {count}개({first}부터)";
}
