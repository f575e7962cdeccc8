//! `strlint find` as JSON.

use serde::Serialize;

use super::Envelope;
use super::entry::Use;
use crate::error::Error;
use crate::lang::Lang;
use crate::report::Found;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FindBody<'a> {
    /// The list has the matches in the maps that could be read, even if `error` names one that could not.
    matches: Vec<FoundString<'a>>,
    /// Text in these places can reach players too.
    not_searched: Vec<NotSearched<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NotSearched<'a> {
    path: &'a str,
    /// The kind is `compiled-code` for the code in a map, or `script` for a file of an EUD project.
    kind: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Match"))]
struct FoundString<'a> {
    path: &'a str,
    id: u32,
    text: &'a str,
    uses: Vec<Use>,
}

pub fn find(
    maps: &[Found],
    scripts: &[String],
    failure: Option<(&str, &Error)>,
    lang: Lang,
) -> String {
    let mut matches = Vec::new();
    let mut not_searched = Vec::new();
    for map in maps {
        for found in &map.matches {
            let uses = found.uses.iter().map(Use::new).collect();
            matches.push(FoundString { path: &map.path, id: found.id.0, text: &found.text, uses });
        }
        if map.is_compiled {
            not_searched.push(NotSearched { path: &map.path, kind: "compiled-code" });
        }
    }
    for path in scripts {
        not_searched.push(NotSearched { path, kind: "script" });
    }
    Envelope::new(FindBody { matches, not_searched }, failure, lang).to_line()
}

#[cfg(test)]
mod tests {
    use crate::report::json::{Envelope, assert_schema_is_published};

    #[test]
    fn the_published_schema_is_that_of_these_types() {
        assert_schema_is_published::<Envelope<super::FindBody>>("find");
    }
}
