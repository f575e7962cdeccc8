//! GitHub's runner obeys a line that starts with `::`, even after white space, and `##[` anywhere.
//! Disarming keeps a file's name or a map's text from giving it orders.

use std::borrow::Cow;

use anstream::adapter::strip_str;
use strlint::report::github;
use unicode_width::UnicodeWidthChar;

/// The text must be whole lines.
pub fn disarm(text: &str) -> String {
    text.split_inclusive(['\n', '\r']).map(disarm_line).collect()
}

fn disarm_line(line: &str) -> Cow<'_, str> {
    // Styles may be stripped on the way out, which joins what they stand between.
    let plain = strip_str(line).to_string();
    let rest = plain.trim_start_matches(|c: char| c.is_whitespace() || c.width() == Some(0));
    let starts_command = rest.starts_with("::");
    if !starts_command && !plain.contains("##[") {
        return line.into();
    }

    let indent = &plain[..plain.len() - rest.len()];
    // Behind `./`, a name still leads to its file.
    let guard = if starts_command { "./" } else { "" };
    github::disarmed(&format!("{indent}{guard}{rest}")).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_found_behind_white_space_and_styles() {
        let text = "a::b\n \u{3000}\x1B[1m:\x1B[0m:error::x\n\x1B[1mkept\x1B[0m\nx #\x1B[0m##[y]\n";
        assert_eq!(disarm(text), "a::b\n \u{3000}./::error::x\n\x1B[1mkept\x1B[0m\nx ### [y]\n");
    }
}
