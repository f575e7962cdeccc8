//! SARIF 2.1.0 is written a map at a time.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::json::to_string;
use super::{Checked, Summary, View, render};
use crate::lang::Lang;
use crate::lint::Rule;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn opening(lang: Lang) -> String {
    let tool = json!({ "driver": {
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "language": lang.pick("en", "ko"),
        "rules": Rule::all().map(|rule| descriptor(rule, lang)).collect::<Vec<_>>(),
    }});
    let tool = to_string(&tool);
    format!(r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"results":["#)
        + "\n"
}

fn descriptor(rule: Rule, lang: Lang) -> Value {
    let (summary, page) = (json!({ "text": rule.summary(lang) }), rule.page(lang));
    json!({
        "id": rule.id(),
        "shortDescription": summary,
        "fullDescription": summary,
        "help": { "text": page, "markdown": page },
        "defaultConfiguration": {
            "level": rule.defaults().level.severity().map_or("none", |it| it.into_str()),
        },
    })
}

/// An unreadable map is a result too, with the error's code for a rule, so that no viewer hides it.
pub fn map(checked: &Checked, view: &View) -> String {
    let uri = uri(checked.name);
    let results = render::each(checked, view, |severity, id, release, text| {
        let subject = [&*uri, release.map_or("", |it| &it.output)].concat();
        let mut result = json!({
            "ruleId": id,
            "level": severity.into_str(),
            "message": { "text": plain(&text) },
            // A rule fires once for a map or a release, so its alert stays the same one as the map changes. GitHub's
            // upload computes `primaryLocationLineHash` itself, and warns of any other value.
            "partialFingerprints": {
                "ruleAndMap/v1": format!("{id}:{:08x}", crc32fast::hash(subject.as_bytes())),
            },
        });
        if !uri.is_empty() {
            // A map has no lines, but GitHub asks for one.
            let place = json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": 1 } });
            result["locations"] = json!([{ "physicalLocation": place }]);
        }
        to_string(&result)
    });
    results.join(",\n")
}

/// GitHub refuses the whole file of a run that was not successful. An unreadable map is a result, so
/// only an error that stopped the run before any map, such as a bad configuration, counts.
pub fn closing(summary: &Summary) -> String {
    let invocations =
        json!([{ "executionSuccessful": summary.maps > 0 || summary.unreadable == 0 }]);
    format!("\n],\"invocations\":{invocations}}}]}}\n")
}

/// In a message, `[text](target)` is a link and `{0}` a placeholder.
fn plain(text: &str) -> String {
    text.replace("](", "] (").replace('{', "{{").replace('}', "}}")
}

fn uri(name: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let path = if cfg!(windows) { name.replace('\\', "/") } else { name.to_owned() };
    let (start, rest) = match path.as_bytes() {
        [b'/', b'/', ..] => ("file:".to_owned(), &*path),
        [b'/', ..] => ("file://".to_owned(), &*path),
        [drive, b':', b'/', ..] => (format!("file:///{}:", char::from(*drive)), &path[2..]),
        _ => (String::new(), path.trim_start_matches("./")),
    };
    format!("{start}{}", utf8_percent_encode(rest, ESCAPED))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_becomes_a_uri() {
        assert_eq!(
            ["./a b/달#1:.scx", "/maps/[a].scx", "C:/maps/a.scx"].map(super::uri),
            ["a%20b/%EB%8B%AC%231%3A.scx", "file:///maps/%5Ba%5D.scx", "file:///C:/maps/a.scx"]
        );
    }
}
