//! gettext's PO format, which Poedit, Weblate and Crowdin open. `msgid` is the original and `msgstr`
//! the new text, both in the notation, and the anchor is a comment.

use std::collections::{HashMap, HashSet};

use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions};

use super::anchor::Hash;
use super::export::{Status, known_uses};
use super::{
    Anchor, Anchors, EditFault, EditedFile, Export, FileError, Key, NewText, Notes, Row, Spot,
};
use crate::error::Result;
use crate::lang::{Lang, printable};
use crate::limits::Limit;
use crate::text::{self, notation};

const FUZZY: &str = "fuzzy";
/// The header field that names the exported save.
const TABLE: &str = "X-Strlint-Table";
const THEN: &str = "then: ";

pub fn is_po(text: &str) -> bool {
    let mut lines = text::lines(text).map(|(_, line)| line.trim_start());
    lines.find(|line| !line.starts_with('#')).is_some_and(|line| line.starts_with("msg"))
}

pub fn write(export: &Export, map: &str, lang: Lang) -> String {
    let (contexts, mut keys, mut items) = (export.anchors.contexts(), HashSet::new(), Vec::new());
    // A file name cannot be edited, and a translator would only be tempted.
    let document = export.anchors.document;
    for row in export.rows.iter().filter(|row| row.entry.is_none_or(|it| document.is_editable(it)))
    {
        let mut item = PoItem::new(1);
        item.msgid = Some(notation::escape_line(row.text()))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| "?".into());
        item.msgctxt = row.entry.and_then(|entry| contexts.get(&entry.id)).cloned();
        // gettext takes each context and text only once.
        if row.entry.is_none() || !keys.insert((item.msgctxt.clone(), row.text())) {
            item.msgctxt = Some(format!("review {}", items.len()));
        }
        item.msgstr =
            MsgStr::Singular(row.new.as_ref().map(NewText::spelled_in_box).unwrap_or_default());
        item.extracted_comments.push(row.used_in(export.anchors.document, lang));
        if let Status::Review { then } = &row.status {
            item.flags.push(FUZZY.into());
            then.iter().for_each(|then| {
                item.extracted_comments.push(THEN.to_owned() + &notation::escape_line(then))
            });
        }
        item.extracted_comments.push(row.anchor.to_string());
        row.notes.as_comments().for_each(|note| item.comments.push(note));
        items.push(item);
    }
    let headers = [
        ("Project-Id-Version", &*printable(map).replace('\\', "/")),
        ("PO-Revision-Date", "2000-01-01 00:00+0000"),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", ""),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
        (TABLE, &export.anchors.table.to_string()),
    ]
    .map(|(key, value)| Header { key: key.into(), value: value.into() });
    let file = PoFile {
        comments: vec![how_to_translate(lang).into()],
        headers: headers.into(),
        items,
        ..PoFile::default()
    };
    ferrocat_po::stringify_po(&file, &SerializeOptions::default().with_fold_length(0))
}

pub fn read(text: &str, anchors: &Anchors) -> Result<EditedFile> {
    let lines = entry_lines(text)?;
    let parsed = ferrocat_po::parse_po(text)
        .map_err(|error| bad_line(error.position().map_or(1, |it| it.line())))?;
    let table = parsed.headers.iter().find(|header| header.key == TABLE);
    let is_another_save = table.is_some_and(|it| Hash::parse(&it.value) != Some(anchors.table));
    let items: Vec<_> = parsed.items.into_iter().filter(|item| !item.obsolete).collect();
    let mut twins = HashMap::<_, usize>::new();
    items.iter().for_each(|item| *twins.entry(&item.msgid).or_default() += 1);
    let by_context = std::cell::LazyCell::new(|| {
        // A context such as `2/3` goes by order, which another save does not prove.
        let holds = |(_, context): &(_, String)| !(is_another_save && context.contains('/'));
        let contexts = anchors.contexts().into_iter().filter(holds);
        contexts
            .map(|(id, context)| ((Hash::of(anchors.document.text(id)), context), id))
            .collect::<HashMap<_, _>>()
    });

    let mut file = EditedFile::default();
    // The header is the one entry that the parser does not list.
    for (item, &line) in items.iter().zip(&lines[lines.len().saturating_sub(items.len())..]) {
        let original = notation::unescape(&item.msgid);
        let (hash, comments) = (Hash::of(&original), || item.extracted_comments.iter());
        // Some tools drop the comments, and then the context is all that tells twins apart.
        let named = || by_context.get(&(hash, item.msgctxt.clone()?)).copied();
        let key = match comments().filter_map(|it| Anchor::parse(it)).find(|it| it.text == hash) {
            Some(anchor) => Key::Anchor(anchor),
            None if let Some(id) = named() => Key::Id(id),
            None => {
                let twins = item
                    .msgctxt
                    .as_ref()
                    .map_or(1, |_| twins[&item.msgid].max(anchors.twins(hash).count()).max(2));
                Key::Anchor(Anchor::of_text(&original, twins, None))
            }
        };
        let new = item
            .msgstr
            .first()
            .filter(|it| !it.trim().is_empty())
            .map(|it| NewText::from_box(it, &original));
        let is_for_review = item.flags.iter().any(|flag| flag == FUZZY);
        let then = comments()
            .filter(|_| is_for_review)
            .find_map(|it| it.strip_prefix(THEN))
            .map(notation::unescape);
        file.push(Row {
            is_for_review,
            notes: Notes::of_comments(item.comments.as_slice()),
            original: Some(original.clone()),
            made_for: then,
            used_in: comments()
                .next()
                .filter(|it| Anchor::parse(it).is_none())
                .map(|it| known_uses(it))
                .unwrap_or_default(),
            ..Row::new(
                Spot::Line(line),
                key,
                new.filter(|new| !new.is_same_as(|text| text == original)),
            )
        })?;
    }
    Ok(file)
}

/// Gives the number of each `msgstr` line. The parser keeps none, and would take a line with a
/// quote too few or too many for part of its text.
fn entry_lines(text: &str) -> Result<Vec<usize>> {
    let (mut numbers, mut awaits_msgstr) = (Vec::new(), None);
    for (number, line) in text::lines(text)
        .map(|(number, line)| (number, line.trim()))
        .filter(|(_, it)| !it.starts_with('#'))
    {
        let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(0));
        let bare = quoted.replace("\\\\", "").replace("\\\"", "");
        let is_whole =
            bare.len() >= 2 && bare.starts_with('"') && bare[1..].find('"') == Some(bare.len() - 2);
        match (keyword.trim_end(), awaits_msgstr) {
            _ if !is_whole => return Err(bad_line(number)),
            ("msgid", None) => awaits_msgstr = Some(number),
            ("msgstr", Some(_)) => numbers.extend(awaits_msgstr.take().map(|_| number)),
            ("msgctxt", None) | ("", _) => {}
            _ => return Err(bad_line(number)),
        }
        Limit::Rows.check(numbers.len())?;
    }
    awaits_msgstr.map_or(Ok(numbers), |number| Err(bad_line(number)))
}

fn bad_line(number: usize) -> crate::error::Error {
    FileError::BadEdits(vec![(Spot::Line(number), EditFault::NotPo)], Vec::new()).into()
}

messages! {
    how_to_translate:
        "Keep the codes: <04> is a colour, \\r\\n a line break, <20> a last space. <empty> empties a string.",
        "코드는 그대로 두세요. <04>는 색상 코드, \\r\\n은 줄바꿈, <20>은 줄 끝의 공백입니다. 스트링을 비우려면 <empty>라고 씁니다.";
}
