//! SARIF 2.1.0 is written a map at a time.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::command::with_slashes;
use super::json::to_string;
use super::one_line::OneLine;
use super::{Checked, Summary, View};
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
    let summary = json!({ "text": rule.summary(lang) });
    let page = rule.page(lang);
    let level = match rule.defaults().level.severity() {
        Some(severity) => severity.into_str(),
        None => "none",
    };
    json!({
        "id": rule.id(),
        "shortDescription": summary,
        "fullDescription": summary,
        "help": { "text": page, "markdown": page },
        "defaultConfiguration": { "level": level },
    })
}

/// An unreadable map is a result too, with the error's code for a rule, so that no viewer hides it.
pub fn map(checked: &Checked, view: &View) -> String {
    let uri = uri(checked.name);
    let lines = OneLine::all(checked, view);
    let results: Vec<_> = lines.iter().map(|line| to_string(&result(line, &uri))).collect();
    results.join(",\n")
}

fn result(line: &OneLine, uri: &str) -> Value {
    let mut result = json!({
        "ruleId": line.id,
        "level": line.severity.into_str(),
        "message": { "text": plain(&line.text) },
        // GitHub's upload computes `primaryLocationLineHash` itself, and warns of any other value.
        "partialFingerprints": { "ruleAndMap/v1": fingerprint(line, uri) },
    });
    if !uri.is_empty() {
        // A map has no lines, but GitHub asks for one.
        let place = json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": 1 } });
        result["locations"] = json!([{ "physicalLocation": place }]);
    }
    result
}

/// A rule fires once for a map or a release, so its alert stays the same one as the map changes.
fn fingerprint(line: &OneLine, uri: &str) -> String {
    let mut subject = uri.to_owned();
    if let Some(release) = line.release {
        subject += &release.output;
    }
    format!("{}:{:08x}", line.id, crc32fast::hash(subject.as_bytes()))
}

/// GitHub refuses the whole file of a run that was not successful. An unreadable map is a result, so
/// only an error that stopped the run before any map, such as a bad configuration, counts.
pub fn closing(summary: &Summary) -> String {
    let is_successful = summary.maps > 0 || summary.unreadable == 0;
    let invocations = json!([{ "executionSuccessful": is_successful }]);
    format!("\n],\"invocations\":{invocations}}}]}}\n")
}

/// In a message, `[text](target)` is a link and `{0}` a placeholder.
fn plain(text: &str) -> String {
    text.replace("](", "] (").replace('{', "{{").replace('}', "}}")
}

/// An absolute path becomes a `file:` URI, and a relative one stays relative.
fn uri(name: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let path = with_slashes(name);
    let escaped = |part| utf8_percent_encode(part, ESCAPED);
    match path.as_bytes() {
        // A share's path has its host already.
        [b'/', b'/', ..] => format!("file:{}", escaped(&path)),
        [b'/', ..] => format!("file://{}", escaped(&path)),
        [_, b':', b'/', ..] => {
            let (drive, rest) = path.split_at("C:".len());
            format!("file:///{drive}{}", escaped(rest))
        }
        _ => escaped(path.trim_start_matches("./")).to_string(),
    }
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
