//! `strlint find`: under each map's name, the places and what they say.

use super::{BOLD, Page, paint};
use crate::lang::{Num, printable};
use crate::report::{Found, View};
use crate::text::Search;

/// `maps` are those that could be read, with a match or without.
pub fn find(maps: &[Found], search: &Search, view: &View) -> String {
    let (mut page, lang) = (Page::default(), view.lang);
    let with_matches: Vec<_> = maps.iter().filter(|map| !map.matches.is_empty()).collect();
    for (number, map) in with_matches.iter().enumerate() {
        if number > 0 {
            page.line("");
        }
        let (all, shown) = (map.matches.len(), view.rows_or(usize::MAX));
        page.line(format!("{}: {}", paint(BOLD, printable(&map.path)), lang.strings(all)));
        for found in map.matches.iter().take(shown) {
            let excerpt = search.excerpt(&found.text);
            let cut = if excerpt.len() < found.text.len() { "…" } else { "" };
            page.quote(&found.place, &format!("{cut}{excerpt}"));
        }
        page.remainder("  ", all, shown, lang);
    }
    match maps {
        _ if !with_matches.is_empty() => {}
        [] => {}
        [only] => page.paragraph(&not_in_map(lang, printable(&only.path))),
        _ => page.paragraph(&not_in_maps(lang, Num(maps.len()))),
    }
    page.finish()
}

messages! {
    not_in_map(map): "{map}: no string has that text", "{map}: 그 텍스트가 든 스트링이 없습니다";
    not_in_maps(count): "None of the {count} maps has that text.", "맵 {count}개 어디에도 그 텍스트가 없습니다.";
}
