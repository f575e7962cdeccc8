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
    /// The `#:` lines. They are not split, since a line may have millions of words.
    pub references: Vec<String>,
    /// The `#,` lines, which are not split either.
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

    /// Lists the fields of a header.
    pub fn fields(&self) -> impl Iterator<Item = HeaderField<'_>> {
        let fields = self.translation.lines().filter_map(|line| line.split_once(':'));
        fields.map(|(name, value)| HeaderField::new(name.trim(), value.trim()))
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|field| field.is_named(name)).map(|field| field.value)
    }
}

pub struct HeaderField<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl<'a> HeaderField<'a> {
    pub fn new(name: &'a str, value: &'a str) -> Self {
        Self { name, value }
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for comment in &self.comments {
            writeln!(f, "{}", format!("# {comment}").trim_end())?;
        }
        for comment in &self.extracted {
            writeln!(f, "#. {comment}")?;
        }
        if !self.references.is_empty() {
            writeln!(f, "#: {}", self.references.join(" "))?;
        }
        if !self.flags.is_empty() {
            writeln!(f, "#, {}", self.flags.join(", "))?;
        }
        if let Some(previous) = &self.previous {
            let mark = if self.is_obsolete { "#~| " } else { "#| " };
            write_field(f, mark, "msgid", previous)?;
        }

        let mark = if self.is_obsolete { "#~ " } else { "" };
        if let Some(context) = &self.context {
            write_field(f, mark, "msgctxt", context)?;
        }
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
    for line in text.split_inclusive('\n') {
        f.write_str(mark)?;
        write_quoted(f, line)?;
    }
    Ok(())
}

fn write_quoted(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        if matches!(character, '"' | '\\' | '\n' | '\r' | '\t') {
            write!(f, "{}", character.escape_default())?;
        } else if character.is_ascii_control() {
            write!(f, "\\{:03o}", character as u8)?;
        } else {
            f.write_char(character)?;
        }
    }
    f.write_str("\"\n")
}
