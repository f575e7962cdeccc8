//! `strlint find`: under each map's name, the places and what they say.

use super::{BOLD, Page, paint};
use crate::lang::{Num, printable};
use crate::lint::Severity;
use crate::report::{Found, View};
use crate::text::Search;

/// `maps` are those that could be read, with a match or without. `scripts` were not searched.
pub fn find(maps: &[Found], scripts: &[String], search: &Search, view: &View) -> String {
    let lang = view.lang;
    let with_matches: Vec<_> = maps.iter().filter(|map| !map.matches.is_empty()).collect();

    let mut page = Page::default();
    for (index, map) in with_matches.iter().enumerate() {
        if index > 0 {
            page.line("");
        }
        matches(&mut page, map, search, view);
    }
    if with_matches.is_empty() {
        match maps {
            [] => {}
            [only] => page.paragraph(&not_in_map(lang, printable(&only.path))),
            _ => page.paragraph(&not_in_maps(lang, Num(maps.len()))),
        }
    }

    let compiled: Vec<_> = maps.iter().filter(|map| map.is_compiled).map(|map| &map.path).collect();
    if !compiled.is_empty() {
        page.labelled(Severity::Note, &code_not_searched(lang, listed(&compiled, view)), lang);
    }
    if !scripts.is_empty() {
        page.labelled(Severity::Note, &scripts_not_searched(lang, listed(scripts, view)), lang);
    }
    page.finish()
}

fn matches(page: &mut Page, map: &Found, search: &Search, view: &View) {
    let all = map.matches.len();
    let shown = view.rows_or(usize::MAX);
    page.line(format!("{}: {}", paint(BOLD, printable(&map.path)), view.lang.strings(all)));
    for found in map.matches.iter().take(shown) {
        let excerpt = search.excerpt(&found.text);
        let ellipsis = if excerpt.len() < found.text.len() { "…" } else { "" };
        page.quote(&found.place, &format!("{ellipsis}{excerpt}"));
    }
    page.remainder("  ", all, shown, view.lang);
}

fn listed(paths: &[impl AsRef<str>], view: &View) -> String {
    let shown: Vec<_> = paths.iter().take(view.rows()).map(|it| printable(it.as_ref())).collect();
    match paths.len() - shown.len() {
        0 => shown.join(", "),
        more => and_more(view.lang, shown.join(", "), Num(more)),
    }
}

messages! {
    not_in_map(map): "{map}: no string has that text", "{map}: 그 텍스트가 든 스트링이 없습니다";
    not_in_maps(count): "No string in the {count} maps has that text.", "맵 {count}개의 스트링 어디에도 그 텍스트가 없습니다.";
    and_more(first, count): "{first} and {count} more", "{first} 외 {count}개";
    code_not_searched(maps):
        "A compiled map keeps text in its code too, which was not searched: {maps}. Look in its source and scripts.",
        "컴파일된 맵은 코드 안에도 텍스트가 있는데, 그 부분은 찾아보지 않았습니다({maps}). 원본 맵과 스크립트에서 찾아보세요.";
    scripts_not_searched(scripts):
        "Scripts were not searched: {scripts}. Search those in a text editor.",
        "스크립트는 찾아보지 않았습니다({scripts}). 텍스트 편집기에서 찾아보세요.";
}
