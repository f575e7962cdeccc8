//! A catalog is what a PO file holds, as gettext sees it. This module writes one, and
//! [`super::grammar`] reads one.

use std::fmt::{self, Write};

pub const FUZZY: &str = "fuzzy";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// The translator's own comments.
    pub comments: Vec<String>,
    /// The `#.` comments, which come from the program that made the file.
    pub extracted: Vec<String>,
    /// An item of these two is a line's whole list, since a line may have millions of words.
    pub references: Vec<String>,
    pub flags: Vec<String>,
    /// The `#| msgid`, which a fuzzy translation was made for.
    pub previous: Option<String>,
    pub context: Option<String>,
    pub id: String,
    /// The `msgstr`, or the first of them for a message with plural forms.
    pub translation: String,
    /// The message is commented out with `#~`, since its original has gone.
    pub is_obsolete: bool,
    /// The numbers of the lines that have the keywords `msgid` and `msgstr`.
    pub id_line: usize,
    pub translation_line: usize,
}

impl Message {
    pub fn is_header(&self) -> bool {
        self.id.is_empty() && self.context.is_none() && !self.is_obsolete
    }

    pub fn is_fuzzy(&self) -> bool {
        let is_separator = |it: char| it == ',' || it.is_whitespace();
        self.flags.iter().flat_map(|list| list.split(is_separator)).any(|flag| flag == FUZZY)
    }

    /// The fields of a header, by their names.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = self.translation.lines().filter_map(|line| line.split_once(':'));
        fields.map(|(name, value)| (name.trim(), value.trim()))
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |words: &[String], by| (!words.is_empty()).then(|| words.join(by));
        self.comments.iter().try_for_each(|it| writeln!(f, "{}", format!("# {it}").trim_end()))?;
        self.extracted.iter().try_for_each(|it| writeln!(f, "#. {it}"))?;
        joined(&self.references, " ").iter().try_for_each(|it| writeln!(f, "#: {it}"))?;
        joined(&self.flags, ", ").iter().try_for_each(|it| writeln!(f, "#, {it}"))?;
        let (mark, previous_mark) = if self.is_obsolete { ("#~ ", "#~| ") } else { ("", "#| ") };
        self.previous.iter().try_for_each(|it| write_field(f, previous_mark, "msgid", it))?;
        self.context.iter().try_for_each(|it| write_field(f, mark, "msgctxt", it))?;
        write_field(f, mark, "msgid", &self.id)?;
        write_field(f, mark, "msgstr", &self.translation)
    }
}

/// Text of several lines gets a quoted string for each, as gettext writes it.
fn write_field(f: &mut fmt::Formatter<'_>, mark: &str, keyword: &str, text: &str) -> fmt::Result {
    write!(f, "{mark}{keyword} ")?;
    if !text.contains('\n') {
        return write_quoted(f, text);
    }
    write_quoted(f, "")?;
    text.split_inclusive('\n').try_for_each(|line| f.write_str(mark).and(write_quoted(f, line)))
}

fn write_quoted(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", character.escape_default())?,
            _ if character.is_ascii_control() => write!(f, "\\{:03o}", character as u8)?,
            _ => f.write_char(character)?,
        }
    }
    f.write_str("\"\n")
}
