//! Changes keys in a maker's `strlint.toml`. Every comment stays, and so does the layout.

use strlint::config::ConfigMistake;
use strlint::error::Result;
use strlint::text;
use toml_edit::{Array, Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

#[derive(Clone)]
pub struct KeyChange {
    pub key: &'static str,
    /// A key without a value has its default, and is left out.
    pub value: Option<Value>,
}

impl KeyChange {
    pub fn to(key: &'static str, value: impl Into<Value>) -> Self {
        Self { key, value: Some(value.into()) }
    }
}

/// The text of a configuration that is being changed.
pub struct ConfigEdit {
    document: DocumentMut,
    /// New tables are kept as text, so that they come behind the comments that end the file.
    new_tables: Vec<String>,
    has_crlf: bool,
    has_bom: bool,
}

impl ConfigEdit {
    pub fn parse(file: &[u8]) -> Result<Self> {
        let text = text::decode_file(file).ok_or(ConfigMistake::NotText)?;
        Ok(Self {
            document: text.parse().map_err(|_| ConfigMistake::NotText)?,
            new_tables: Vec::new(),
            has_crlf: text.contains("\r\n"),
            has_bom: encoding_rs::Encoding::for_bom(file).is_some(),
        })
    }

    /// Gives the tables that the file has in a list such as `overrides`.
    pub fn tables(&self, list: &str) -> Vec<&Item> {
        let Some(tables) = self.document.get(list) else { return Vec::new() };
        (0..).map_while(|position| tables.get(position)).collect()
    }

    pub fn change_top_level(&mut self, changes: Vec<KeyChange>) {
        apply(self.document.as_table_mut(), changes);
    }

    pub fn change_table(&mut self, list: &str, position: usize, changes: Vec<KeyChange>) {
        if let Some(tables) = self.document.as_table_mut().get_mut(list)
            && let Some(table) = tables.get_mut(position).and_then(Item::as_table_like_mut)
        {
            apply(table, changes);
        }
    }

    pub fn add_table(&mut self, list: &str, keys: Vec<KeyChange>) {
        let mut table = Table::new();
        apply(&mut table, keys);
        match self.document.as_table_mut().get_mut(list).and_then(Item::as_array_mut) {
            Some(inline_tables) => inline_tables.push(table.into_inline_table()),
            None => self.new_tables.push(format!("[[{list}]]\n{table}")),
        }
    }

    pub fn text(&self) -> String {
        let mut text = self.document.to_string();
        for table in &self.new_tables {
            end_with_empty_line(&mut text);
            text += table;
        }

        // The file keeps the line ends and the byte order mark that Notepad gave it.
        if self.has_crlf {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        if self.has_bom {
            text.insert(0, '\u{FEFF}');
        }
        text
    }
}

fn end_with_empty_line(text: &mut String) {
    while !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
}

fn apply(table: &mut dyn TableLike, changes: Vec<KeyChange>) {
    for KeyChange { key, value } in changes {
        let Some(new) = value else {
            remove_key(table, key);
            continue;
        };
        if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
            renew(old, new);
        } else {
            table.insert(key, new.into());
        }
    }
}

/// A value that is renewed keeps the comment behind it, and one that is as it was keeps its spelling.
fn renew(old: &mut Value, mut new: Value) {
    if is_same_word(old, &new) {
        return;
    }
    if let Some(old_list) = old.as_array_mut()
        && let Some(new_list) = new.as_array()
    {
        renew_list(old_list, new_list);
        return;
    }
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn is_same_word(one: &Value, other: &Value) -> bool {
    one.as_str().is_some() && one.as_str() == other.as_str()
}

/// The words that stay keep their order and their comments, and new ones go at the end.
fn renew_list(list: &mut Array, new: &Array) {
    for word in new {
        if !list.iter().any(|it| is_same_word(it, word)) {
            push_word(list, word.clone());
        }
    }
    for position in (0..list.len()).rev() {
        let Some(word) = list.get(position) else { continue };
        if !new.iter().any(|it| is_same_word(it, word)) {
            remove_word(list, position);
        }
    }
}

/// In a list of several lines the word gets its own, below the comment on the word before it.
fn push_word(list: &mut Array, word: Value) {
    // This is the space, with its comments, between the last word and the closing bracket.
    let mut end = trailing(list).to_owned();
    let mut indent = String::new();
    if let Some(last) = list.iter_mut().last() {
        // Without a last comma, that space belongs to the last word. The new comma goes before it.
        end.insert_str(0, suffix(last.decor()));
        last.decor_mut().set_suffix("");
        indent = prefix(last.decor()).rsplit('\n').next().unwrap_or_default().to_owned();
    }

    if let Some(last_break) = end.rfind('\n') {
        let before = format!("{}{indent}", &end[..=last_break]);
        list.push_formatted(word.decorated(before, ""));
        list.set_trailing(&end[last_break..]);
    } else {
        let before = if list.is_empty() { "" } else { " " };
        list.push_formatted(word.decorated(before, ""));
        list.set_trailing(end);
    }
}

/// The space around the word may hold comments, so it goes to whatever follows the word.
fn remove_word(list: &mut Array, position: usize) {
    let word = list.remove(position);
    let space = format!("{}{}", prefix(word.decor()), suffix(word.decor()));
    if let Some(next) = list.get_mut(position) {
        let joined = join_spaces(&space, prefix(next.decor()));
        next.decor_mut().set_prefix(joined);
    } else if has_comment(&space) {
        list.set_trailing(join_spaces(&space, trailing(list)));
    }
}

/// Makes one space of that around a removed word and that which followed it.
fn join_spaces(removed: &str, following: &str) -> String {
    let needs_both = has_comment(following) || (has_comment(removed) && following.contains('\n'));
    if !needs_both {
        return removed.to_owned();
    }

    // A word that had a line of its own takes that line along, which would otherwise stay empty.
    let ended_its_line = following.trim_start_matches('\r').starts_with('\n');
    if ended_its_line && let Some((earlier_lines, _)) = removed.rsplit_once('\n') {
        return format!("{earlier_lines}{following}");
    }
    format!("{removed}{following}")
}

/// The comments above the key, in its value and behind it stay. They move above the key that
/// follows it, or else above the last one.
fn remove_key(table: &mut dyn TableLike, key: &str) {
    let Some(position) = table.iter().position(|(name, _)| name == key) else { return };
    let mut comments = space_above(table, key).to_owned();
    if let Some(value) = table.get(key).and_then(Item::as_value) {
        comments += &comments_of(value);
    }
    table.remove(key);
    if !has_comment(&comments) {
        return;
    }

    let Some((heir, _)) = table.iter().take(position + 1).last() else { return };
    let heir = heir.to_owned();
    comments += space_above(table, &heir);
    if let Some(mut heir) = table.key_mut(&heir) {
        heir.leaf_decor_mut().set_prefix(comments);
    }
}

fn space_above<'a>(table: &'a dyn TableLike, key: &str) -> &'a str {
    table.key(key).map_or("", |key| prefix(key.leaf_decor()))
}

/// Gives each comment in and behind the value a line of its own.
fn comments_of(value: &Value) -> String {
    let mut spaces = Vec::new();
    if let Value::Array(list) = value {
        for word in list {
            spaces.extend([prefix(word.decor()), suffix(word.decor())]);
        }
        spaces.push(trailing(list));
    }
    spaces.push(suffix(value.decor()));

    let mut comments = String::new();
    for line in spaces.into_iter().flat_map(str::lines) {
        let comment = line.trim();
        if !comment.is_empty() {
            comments += comment;
            comments.push('\n');
        }
    }
    comments
}

fn has_comment(space: &str) -> bool {
    space.contains('#')
}

fn trailing(list: &Array) -> &str {
    list.trailing().as_str().unwrap_or_default()
}

fn prefix(decor: &Decor) -> &str {
    text_of(decor.prefix())
}

fn suffix(decor: &Decor) -> &str {
    text_of(decor.suffix())
}

fn text_of(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or_default()
}
