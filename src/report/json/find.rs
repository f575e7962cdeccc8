//! `strlint find` as JSON.

use serde::Serialize;

use super::report::Use;
use super::{Envelope, to_string};
use crate::error::Error;
use crate::lang::Lang;
use crate::report::Found;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Body<'a> {
    /// The list has the matches in the maps that could be read, even if `error` names one that could not.
    matches: Vec<Match<'a>>,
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Match<'a> {
    path: &'a str,
    id: u32,
    text: &'a str,
    uses: Vec<Use>,
}

pub fn find<'a>(
    maps: &'a [Found],
    scripts: &'a [String],
    failure: Option<(&str, &Error)>,
    lang: Lang,
) -> String {
    let of_map = |map: &'a Found| {
        map.matches.iter().map(|it| Match {
            path: &map.path,
            id: it.id.0,
            text: &it.text,
            uses: it.uses.iter().map(Use::new).collect(),
        })
    };
    let mut not_searched = Vec::new();
    for map in maps.iter().filter(|map| map.is_compiled) {
        not_searched.push(NotSearched { path: &map.path, kind: "compiled-code" });
    }
    not_searched.extend(scripts.iter().map(|path| NotSearched { path, kind: "script" }));
    let body = Body { matches: maps.iter().flat_map(of_map).collect(), not_searched };
    to_string(&Envelope { body, ..Envelope::new(failure.map_or(Ok(Body::default()), Err), lang) })
        + "\n"
}

#[cfg(test)]
mod tests {
    use crate::report::json::{Envelope, assert_schema_is_published};

    #[test]
    fn the_published_schema_is_that_of_these_types() {
        assert_schema_is_published::<Envelope<super::Body>>("find");
    }
}
