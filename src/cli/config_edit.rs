//! Changes keys in a maker's `strlint.toml`. Every comment stays, and so does the layout.

use strlint::error::Result;
use strlint::text;
use toml_edit::{Array, Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

/// A key that is `None` has its default, and is left out.
pub type KeyChanges = Vec<(&'static str, Option<Value>)>;

/// Sets the keys of the table at this position in a list of tables, or else of a new one. Gives
/// the new one if it has to be added at the file's end.
pub fn set_table(
    document: &mut DocumentMut,
    list: &str,
    position: Option<usize>,
    keys: KeyChanges,
) -> Option<String> {
    let tables = document.as_table_mut().get_mut(list);
    if let Some(position) = position {
        set(tables?.get_mut(position)?.as_table_like_mut()?, keys);
        return None;
    }
    let mut new = Table::new();
    set(&mut new, keys);
    if let Some(inline) = tables.and_then(Item::as_array_mut) {
        inline.push(new.into_inline_table());
        return None;
    }
    Some(format!("[[{list}]]\n{new}"))
}

/// `change` gives the text that is to be added at the file's end, if there is any.
pub fn rewritten(
    file: &[u8],
    change: impl FnOnce(&mut DocumentMut) -> Option<String>,
) -> Result<String> {
    let unreadable = || strlint::config::ConfigMistake::NotText;
    let before = text::decode_file(file).ok_or_else(unreadable)?;
    let mut document: DocumentMut = before.parse().map_err(|_| unreadable())?;
    let added = change(&mut document);
    let mut after = document.to_string();
    if let Some(added) = added {
        after += match after.as_bytes() {
            [] | [.., b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        after += &added;
    }
    // The file keeps the line ends and the mark that Notepad gave it.
    if before.contains("\r\n") {
        after = after.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(if encoding_rs::Encoding::for_bom(file).is_some() {
        format!("\u{FEFF}{after}")
    } else {
        after
    })
}

/// A value that is renewed keeps the comment behind it, and one that is as it was keeps its spelling.
pub fn set(table: &mut dyn TableLike, keys: KeyChanges) {
    for (key, value) in keys {
        match (table.get_mut(key).and_then(Item::as_value_mut), value) {
            (Some(old), Some(new)) if is_same_word(old, &new) => {}
            (Some(Value::Array(old)), Some(Value::Array(new))) => renew_list(old, &new),
            (Some(old), Some(mut new)) => {
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (None, Some(new)) => drop(table.insert(key, new.into())),
            (_, None) => remove(table, key),
        }
    }
}

fn is_same_word(one: &Value, other: &Value) -> bool {
    one.as_str().is_some() && one.as_str() == other.as_str()
}

/// The words that stay keep their order and their comments, and new ones go at the end.
fn renew_list(list: &mut Array, new: &Array) {
    for word in new {
        if !list.iter().any(|it| is_same_word(it, word)) {
            push(list, word.clone());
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
fn push(list: &mut Array, word: Value) {
    let mut end = text_of(Some(list.trailing())).to_owned();
    let mut indent = String::new();
    if let Some(last) = list.iter_mut().last() {
        // A list without a last comma has that comment in front of the comma that comes now.
        end.insert_str(0, suffix(last.decor()));
        last.decor_mut().set_suffix("");
        indent = prefix(last.decor()).rsplit('\n').next().unwrap_or_default().to_owned();
    }
    let (before, behind) = match end.rfind('\n') {
        Some(last_break) => (end[..=last_break].to_owned() + &indent, &end[last_break..]),
        None if list.is_empty() => (String::new(), &*end),
        None => (" ".to_owned(), &*end),
    };
    list.push_formatted(word.decorated(before, ""));
    list.set_trailing(behind);
}

/// A comment stands in the space in front of a word, which so goes to whatever follows it.
fn remove_word(list: &mut Array, position: usize) {
    let word = list.remove(position);
    let space = format!("{}{}", prefix(word.decor()), suffix(word.decor()));
    let joined = |following: &str| {
        if following.contains('#') || space.contains('#') && following.contains('\n') {
            // The removed word's line would stay empty.
            let own_line =
                space.rfind('\n').filter(|_| following.trim_start_matches('\r').starts_with('\n'));
            format!("{}{following}", &space[..own_line.unwrap_or(space.len())])
        } else {
            space.clone()
        }
    };
    if let Some(next) = list.get_mut(position) {
        let prefix = joined(prefix(next.decor()));
        next.decor_mut().set_prefix(prefix);
    } else if space.contains('#') {
        list.set_trailing(joined(text_of(Some(list.trailing()))));
    }
}

/// The comments above the key, in its value and behind it stay, above the key that follows it, or
/// else above the last one.
fn remove(table: &mut dyn TableLike, key: &str) {
    let above = |table: &dyn TableLike, key: &str| {
        table.key(key).map(|it| prefix(it.leaf_decor()).to_owned()).unwrap_or_default()
    };
    let mut comments = above(table, key);
    if let Some(value) = table.get(key).and_then(Item::as_value) {
        comments += &comments_of(value);
    }
    let Some(position) = table.iter().position(|(name, _)| name == key) else { return };
    table.remove(key);
    if !comments.contains('#') {
        return;
    }
    let Some((heir, _)) = table.iter().take(position + 1).last() else { return };
    let heir = heir.to_owned();
    comments += &above(table, &heir);
    if let Some(mut heir) = table.key_mut(&heir) {
        heir.leaf_decor_mut().set_prefix(comments);
    }
}

/// Gives each comment in and behind the value a line of its own.
fn comments_of(value: &Value) -> String {
    let mut spaces = Vec::new();
    if let Value::Array(list) = value {
        for word in list {
            spaces.extend([prefix(word.decor()), suffix(word.decor())]);
        }
        spaces.push(text_of(Some(list.trailing())));
    }
    spaces.push(suffix(value.decor()));
    let lines = spaces.into_iter().flat_map(str::lines).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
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
