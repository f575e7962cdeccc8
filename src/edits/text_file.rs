//! The text format: a header, and then one `id`, tab, text line for each string, under a comment
//! that ends in its anchor.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::io::{Read, Write};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use md5::{Digest, Md5};

use super::anchor::Hash;
use super::export::{Status, known_uses, uses_in_words};
use super::{
    Anchor, Anchors, EditFault, EditedFile, Export, FileError, Key, NewText, Notes, Remark, Row,
    Spot, Staleness, workbook,
};
use crate::chk::StringId;
use crate::document::{Document, Entry};
use crate::error::{Cause, Error, Result};
use crate::lang::{Lang, Words};
use crate::limits::Limit;
use crate::text::{self, Codepage, notation};

/// The version is raised only with a migration. Version 1 had no anchors.
const VERSION: u32 = 2;
const FORMAT: &str = "strlint text";
const MAP: &str = "map:";
const TABLE: &str = "table:";
const CODEPAGE: &str = "codepage:";
const ENCODING: &str = "encoding:";
/// No Windows code page has this character, so it shows any damage to the file's encoding.
const ENCODING_MARK: &str = "✓ UTF-8";
const THEN: &str = "then:";
const NOTE: &str = "note:";
/// The character behind the `#` of a line that is marked for review.
const REVIEW: char = '?';
const SCOPE: &str = "strlint scope:";
const ORIGINALS: &str = "originals:";

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    pub whole: &'a str,
}

impl<'a> Line<'a> {
    /// Leaves out the blank ones.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        text::lines(text).map(|(number, whole)| Self { number, whole })
    }

    /// Leaves out its indent, and a BOM that an editor passes on.
    pub fn content(self) -> &'a str {
        self.whole.trim_start_matches('\u{FEFF}').trim_start()
    }

    pub fn comment(self) -> Option<&'a str> {
        Some(self.content().strip_prefix('#')?.trim())
    }

    /// Gives the id, and the rest of the line behind its tab.
    pub fn string(self) -> Result<(StringId, &'a str), EditFault> {
        let (id, typed) = self.content().split_once('\t').ok_or(EditFault::NoId)?;
        Ok((StringId(id.trim_end().parse().map_err(|_| EditFault::NoId)?), typed))
    }

    /// Gives what stands behind the tab, or all of a line that has none.
    pub fn typed(self) -> &'a str {
        self.string().map_or(self.content(), |(_, typed)| typed)
    }

    /// Finds the digits that it starts with.
    pub fn id_span(self) -> Range<usize> {
        let rest = self.content().trim_start_matches(|it: char| it.is_ascii_digit());
        self.span_of(self.content()).start..self.span_of(rest).start
    }

    /// `rest` runs to the end of the line.
    pub fn span_of(self, rest: &str) -> Range<usize> {
        self.whole.len() - rest.len()..self.whole.len()
    }

    fn for_review(self) -> Option<Self> {
        let whole = self.content().strip_prefix('#')?.strip_prefix(REVIEW)?;
        Some(Self { whole, ..self }).filter(|line| line.string().is_ok())
    }
}

pub(super) fn write(export: &Export, map: &str, lang: Lang) -> String {
    let document = export.anchors.document;
    let mut lines = vec![
        format!("# {FORMAT} {VERSION}"),
        format!("# {MAP} {}", notation::escape_line(map)),
        format!("# {TABLE} {}", export.anchors.table),
    ];
    lines.extend(document.origin.codepage.as_ref().map(|it| format!("# {CODEPAGE} {}", it.label)));
    lines.extend([format!("# {ENCODING} {ENCODING_MARK}"), format!("# {}", how_to_edit(lang))]);
    for row in &export.rows {
        lines.extend(row.starts_scene.then(String::new));
        lines.extend(row.notes.as_comments().map(|note| format!("# {NOTE} {}", disarmed(&note))));
        let mark = if row.status == Status::New { new_mark(lang) } else { "" };
        let heading = format!("# {mark}{}  {}", row.used_in(document, lang), row.anchor);
        let line = |typed: &str| format!("{}\t{}", row.anchor.id, disarmed(typed));
        let unedited = line(&notation::escape_line(row.text()));
        let own = row.new.as_ref().map_or(unedited.clone(), |new| line(&new.spelled()));
        lines.push(heading.clone());
        if let Status::Review { then } = &row.status {
            lines.push(format!("# {}", how_to_review(lang)));
            lines.extend(then.as_ref().map(|then| format!("# {THEN} {}", spell(then))));
        }
        let counts = row.entry.is_some() && !row.is_for_review();
        lines.push(if counts { own } else { format!("#{REVIEW} {own}") });
        if row.is_for_review() && row.entry.is_some() && !row.is_second {
            lines.extend([heading, unedited]);
        }
    }
    let originals = pack(export.rows.iter().map(|row| row.text()));
    lines.extend([
        String::new(),
        format!("# {SCOPE} {}", export.scope),
        format!("# {}", keep_originals(lang)),
        format!("# {ORIGINALS} {originals}\n"),
    ]);
    lines.join("\n")
}

/// Spells a string as it stands behind its id and tab.
pub fn spell(text: &str) -> String {
    disarmed(&notation::escape_line(text))
}

/// GitHub's runner obeys `##[` wherever it is printed.
fn disarmed(typed: &str) -> String {
    typed.replace("##[", "#<23>[")
}

/// An edit takes the place of its original, which a conflict must still show. Packed, the
/// originals are out of the maker's way and out of the reach of a search and replace.
fn pack<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    let packed = encoder
        .write_all(Vec::from_iter(texts).join("\0").as_bytes())
        .and_then(|()| encoder.finish());
    BASE64.encode(packed.unwrap_or_default())
}

/// The originals serve only to be shown, so what cannot be read is passed over.
fn unpack(text: &str) -> HashMap<Hash, String> {
    let (mut bytes, most) = (Vec::new(), 4 * Limit::Text.max());
    for packed in values(text, ORIGINALS).filter_map(|(_, packed)| BASE64.decode(packed).ok()) {
        let room = most.saturating_sub(bytes.len()) as u64;
        let _ = DeflateDecoder::new(packed.as_slice()).take(room).read_to_end(&mut bytes);
        bytes.push(0);
    }
    let all = String::from_utf8_lossy(&bytes);
    all.split('\0').take(Limit::Rows.max()).map(|text| (Hash::of(text), text.to_owned())).collect()
}

/// Whether it starts as an exported text does.
pub fn has_header(text: &str) -> bool {
    Line::all(text).next().is_some_and(|first| versions(first.whole).next().is_some())
}

pub fn map(text: &str) -> Option<(Line<'_>, String)> {
    values(text, MAP).next().map(|(line, path)| (line, notation::unescape(path)))
}

pub fn codepage(text: &str) -> Result<Option<Codepage>> {
    values(text, CODEPAGE).try_fold(None, |_, (_, label)| label.parse().map(Some))
}

/// Finds the line that an error is about. One that is not the header's own is about the map.
pub fn line_of<'a>(text: &'a str, error: &Error) -> Option<Line<'a>> {
    let key = match (error.reason(), error.reason()) {
        (Some(FileError::NewerText(_)), _) => FORMAT,
        (Some(FileError::StaleText(..)), _) => TABLE,
        (Some(FileError::GarbledText), _) => ENCODING,
        (Some(FileError::OtherCodepage(_)), _) | (_, Some(Cause::BadCodepage(_))) => CODEPAGE,
        _ => MAP,
    };
    values(text, key).next().map(|(line, _)| line)
}

fn versions(text: &str) -> impl Iterator<Item = u32> {
    values(text, FORMAT).filter_map(|(_, version)| version.parse().ok())
}

fn values<'a>(text: &'a str, key: &str) -> impl Iterator<Item = (Line<'a>, &'a str)> {
    Line::all(text).filter_map(move |line| Some((line, line.comment()?.strip_prefix(key)?.trim())))
}

/// Refuses a file that is of another kind or version, or was read in another code page.
fn check_header(text: &str, document: &Document) -> Result<()> {
    if let Some(version) = versions(text).find(|version| !(1..=VERSION).contains(version)) {
        return Err(FileError::NewerText(version).into());
    }
    let strings = || Line::all(text).filter(|line| line.comment().is_none());
    let (codepage, has_header) = (codepage(text)?, versions(text).next().is_some());
    let encodings =
        [&codepage, &document.origin.codepage].map(|it| it.as_ref().map(|it| it.encoding));
    if has_header && encodings[0] != encodings[1] {
        // Read another way, every line would seem edited, and a misreading would be written for good.
        Err(FileError::OtherCodepage(codepage.map(|codepage| codepage.label)).into())
    } else if workbook::is_saved_as_text(strings().map(Line::content)) {
        Err(FileError::NotXlsx.into())
    } else if !has_header && strings().all(|line| line.string().is_err()) {
        Err(FileError::NotExported.into())
    } else {
        Ok(())
    }
}

/// See [`EditedFile::read`] for `by_id`.
pub fn read(text: &str, anchors: &Anchors, by_id: bool) -> Result<EditedFile> {
    check_header(text, anchors.document)?;
    let reader = Reader::new(text, anchors, by_id);
    let has_lines = Line::all(text).any(|line| line.for_review().unwrap_or(line).string().is_ok());
    let staleness = reader.staleness.filter(|_| reader.headings.is_empty() && has_lines);
    let scope = values(text, SCOPE).find_map(|(_, scope)| scope.parse().ok());
    let mut file = EditedFile { staleness, scope, ..EditedFile::default() };
    file.remarks.extend((staleness == Some(Staleness::Bare)).then_some(Remark::BareText));

    let (mut above, mut first_lines) = (Vec::new(), HashMap::new());
    for whole in Line::all(text) {
        let (line, spot) = (whole.for_review().unwrap_or(whole), Spot::Line(whole.number));
        if let Some(comment) = line.comment() {
            above.push(comment);
            continue;
        }
        let (is_for_review, above) = (whole.comment().is_some(), std::mem::take(&mut above));
        let (id, typed) = match line.string() {
            Ok((id, typed)) => (id, typed.trim_end_matches('\t')),
            Err(fault) => {
                file.fault(spot, fault)?;
                continue;
            }
        };
        let row = reader.row(line.number, (id, typed), &above, is_for_review);
        let table = if let Key::Anchor(anchor) = &row.key { Some(anchor.table) } else { None };
        let first = *first_lines.entry((id, table, is_for_review)).or_insert(line.number);
        if first != line.number && !is_for_review {
            file.fault(spot, EditFault::Twice(Spot::Line(first)))?;
        } else if row.new.is_some() && typed.contains('\t') {
            file.fault(spot, EditFault::SecondTab)?;
        } else {
            file.push(row)?;
        }
    }
    if is_garbled(text, &file.rows) { Err(FileError::GarbledText.into()) } else { Ok(file) }
}

/// A comment that ends in an anchor.
struct Heading<'a> {
    line: usize,
    used_in: &'a str,
    anchor: Anchor,
}

/// Turns the lines of one file into rows.
struct Reader<'a> {
    text: &'a str,
    anchors: &'a Anchors<'a>,
    headings: Vec<Heading<'a>>,
    /// A line that was moved away from its heading still finds it, by the id in the anchor.
    headings_by_id: HashMap<StringId, usize>,
    /// Why a line without an anchor cannot be taken by its id.
    staleness: Option<Staleness>,
    originals: OnceCell<HashMap<Hash, String>>,
    ids_by_uses: OnceCell<HashMap<String, StringId>>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, anchors: &'a Anchors<'a>, by_id: bool) -> Self {
        let heading = |line: Line<'a>| {
            let comment = line.comment()?;
            let (anchor, words) = (Anchor::parse(comment)?, comment.rsplit_once('@')?.0.trim_end());
            let unmarked =
                Lang::ALL.into_iter().find_map(|lang| words.strip_prefix(new_mark(lang)));
            Some(Heading { line: line.number, used_in: unmarked.unwrap_or(words), anchor })
        };
        let headings: Vec<_> = Line::all(text).filter_map(heading).collect();
        let headings_by_id =
            headings.iter().enumerate().rev().map(|(at, it)| (it.anchor.id, at)).collect();
        let (staleness, (originals, ids_by_uses)) =
            (staleness(text, &headings, anchors, by_id), Default::default());
        Self { text, anchors, headings, headings_by_id, staleness, originals, ids_by_uses }
    }

    /// `above` is the comments between this line and the string before it.
    fn row(
        &self,
        line: usize,
        (id, typed): (StringId, &str),
        above: &[&str],
        is_for_review: bool,
    ) -> Row {
        let (document, heading) = (self.anchors.document, self.heading(line, id));
        let holder = |text: &str| self.anchors.with_text(Hash::of(text)).next().map(|it| it.id);
        let is_original = |text: &str| match (heading, self.staleness) {
            (Some(heading), _) => Hash::of(text) == heading.anchor.text,
            (None, Some(Staleness::Renumbered)) => holder(text).is_some(),
            (None, _) => document.entry(id).is_some_and(|it| it.as_str() == text),
        };
        // Export protects a string's own last white space, so a line that only gained some is unchanged.
        let trimmed = NewText { text: String::new(), typed: typed.trim_end().to_owned() };
        let new = (!trimmed.is_same_as(is_original)).then(|| NewText::typed(typed));
        let key = match (heading, self.staleness) {
            (Some(heading), _) => Key::Anchor(heading.anchor.clone()),
            (None, None) if !is_for_review => Key::Id(id),
            (None, Some(Staleness::Bare)) => Key::Unproven(document.entry(id).map(|it| it.id)),
            (None, _) if new.is_none() => Key::Unproven(holder(&notation::unescape(typed))),
            (None, _) => Key::Unproven(above.last().and_then(|it| self.id_used_in(it))),
        };
        // Without anchors, the export's own comments cannot be told from a translator's.
        let notes = above.iter().filter(|_| !self.headings.is_empty()).filter_map(|it| note(it));
        let notes = Notes::of_comments(&Vec::from_iter(notes));
        let original = match &key {
            Key::Anchor(anchor) if anchor.table != self.anchors.table => {
                let originals = || self.originals.get_or_init(|| unpack(self.text));
                let kept = || originals().get(&anchor.text).cloned();
                if new.is_some() { kept() } else { Some(notation::unescape(&trimmed.typed)) }
            }
            Key::Anchor(_) | Key::Id(_) => Some(document.text(id).to_owned()),
            Key::Unproven(_) => None,
        };
        let then = above.last().and_then(|it| it.strip_prefix(THEN)).filter(|_| is_for_review);
        Row {
            original,
            made_for: then.map(|it| notation::unescape(it.strip_prefix(' ').unwrap_or(it))),
            used_in: heading.map(|it| known_uses(it.used_in)).unwrap_or_default(),
            is_for_review,
            notes,
            ..Row::new(Spot::Line(line), key, new)
        }
    }

    fn heading(&self, line: usize, id: StringId) -> Option<&Heading<'a>> {
        let nearest = self.headings[..self.headings.partition_point(|it| it.line < line)].last();
        let by_id = || Some(&self.headings[*self.headings_by_id.get(&id)?]);
        nearest.filter(|it| it.anchor.id == id).or_else(by_id)
    }

    fn id_used_in(&self, words: &str) -> Option<StringId> {
        self.ids_by_uses.get_or_init(|| ids_by_uses(self.anchors.document)).get(words).copied()
    }
}

/// Gives a comment's text, unless `export` wrote the comment for a purpose of its own.
fn note(comment: &str) -> Option<&str> {
    let is_key = |key: &&str| comment.starts_with(key);
    let is_help =
        |lang| [how_to_edit, how_to_review, keep_originals].iter().any(|it| it(lang) == comment);
    let is_ours =
        [FORMAT, MAP, TABLE, CODEPAGE, ENCODING, THEN, SCOPE, ORIGINALS].iter().any(is_key)
            || Lang::ALL.into_iter().any(is_help)
            || Anchor::parse(comment).is_some();
    comment.strip_prefix(NOTE).map(str::trim_start).or((!is_ours).then_some(comment))
}

fn staleness(
    text: &str,
    headings: &[Heading],
    anchors: &Anchors,
    by_id: bool,
) -> Option<Staleness> {
    let mut tables = values(text, TABLE).map(|(_, table)| table).peekable();
    let do_ids_hold = if tables.peek().is_some() {
        tables.all(|table| {
            Hash::parse(table) == Some(anchors.table)
                || table.eq_ignore_ascii_case(&table_of_version_1(anchors.document))
        })
    } else if !headings.is_empty() {
        headings.iter().all(|it| it.anchor.table == anchors.table)
    } else if by_id {
        let holds_another = |&(id, typed): &(StringId, &str)| {
            let text = notation::unescape(typed);
            text != anchors.document.text(id) && anchors.with_text(Hash::of(text)).next().is_some()
        };
        Line::all(text).filter_map(|line| line.string().ok()).filter(holds_another).nth(1).is_none()
    } else {
        return Some(Staleness::Bare);
    };
    (!do_ids_hold).then_some(Staleness::Renumbered)
}

/// The `# table:` of version 1 stood for the ids and their bytes.
fn table_of_version_1(document: &Document) -> String {
    let mut digest = Md5::new();
    for entry in document.entries() {
        digest.update(entry.id.0.to_le_bytes());
        digest.update(entry.text.bytes());
        digest.update([0]);
    }
    digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn ids_by_uses(document: &Document) -> HashMap<String, StringId> {
    let used = document.entries().iter().filter(|entry| !entry.uses.is_empty());
    used.flat_map(|entry| Lang::ALL.map(|lang| (uses_in_words(document, entry, lang), entry.id)))
        .collect()
}

/// Says whether the file went through a pipe or a save that took its UTF-8 for a code page.
fn is_garbled(text: &str, rows: &[Row]) -> bool {
    let edits = || {
        rows.iter().filter_map(|row| {
            Some((row.original.as_deref().unwrap_or_default(), &row.edit()?.text))
        })
    };
    let marks = |text: &str| text.matches('?').count();
    match values(text, ENCODING).next() {
        Some((_, mark)) if mark == ENCODING_MARK => false,
        // Plain ASCII comes through any such damage unharmed.
        Some(_) => {
            edits().any(|(old, new)| !old.is_ascii() || !new.is_ascii() || marks(new) > marks(old))
        }
        // Without the mark, most of the non-ASCII lines must be what such damage makes of them.
        None => {
            let at_risk =
                rows.iter().filter(|row| row.original.as_ref().is_some_and(|it| !it.is_ascii()));
            let mangled = edits().filter(|(old, new)| is_mangled(old, new)).count();
            mangled >= 2 && 2 * mangled > at_risk.count()
        }
    }
}

/// Whether all that is new in a text is question marks, and its own UTF-8 read in a code page.
fn is_mangled(old: &str, new: &str) -> bool {
    let (known, mut pairs): (HashSet<_>, HashSet<_>) = (
        notation::escape(old).chars().chain(old.chars()).collect(),
        old.as_bytes().windows(2).collect(),
    );
    pairs.extend(old.as_bytes().chunks(1));
    let is_misread = |character: char| {
        [EUC_KR, WINDOWS_1252, GBK, SHIFT_JIS]
            .iter()
            .any(|page| pairs.contains(&*page.encode(character.encode_utf8(&mut [0; 4])).0))
    };
    let strange = || new.chars().filter(|it| !known.contains(it));
    let has_changed =
        strange().next().is_some() || new.matches('?').count() > old.matches('?').count();
    !old.is_ascii()
        && has_changed
        && strange().all(|it| matches!(it, '?' | '\u{FFFD}') || !it.is_ascii() && is_misread(it))
}

/// A change to a line that surely mends its fault.
pub struct Mend {
    pub title: Words,
    pub span: Range<usize>,
    pub text: String,
}

/// Finds where in its line a fault lies, and how to mend it.
pub fn locate(fault: &EditFault, line: Line, document: &Document) -> (Range<usize>, Option<Mend>) {
    let (typed, all) = (line.typed(), line.span_of(line.typed()));
    let part = match fault {
        EditFault::SecondTab => typed.find('\t').map(|at| at..at + 1),
        EditFault::Nul => notation::pieces(typed).find(|it| it.0 == '\0').map(|it| it.1),
        _ => None,
    };
    let span = match fault {
        EditFault::UnknownId(_) | EditFault::Twice(_) => line.id_span(),
        _ => part.map_or(all.clone(), |part| all.start + part.start..all.start + part.end),
    };
    let entry = line.whole[line.id_span()].parse().ok().and_then(|id| document.entry(StringId(id)));
    let mend = |title, span, text: &str| Some(Mend { title, span, text: text.to_owned() });
    let mend = match (fault, entry) {
        (EditFault::Nul, _) => mend(["Remove the <00>", "<00> 지우기"], span.clone(), ""),
        (EditFault::FileName, Some(entry)) => {
            mend(["Put the file name back", "파일 이름 되돌리기"], all, &spell(entry.as_str()))
        }
        (EditFault::NoId, Some(entry)) if let Some(spaces) = tab_as_spaces(line, entry) => {
            mend(["Put the tab back", "공백을 탭으로 되돌리기"], spaces, "\t")
        }
        _ => None,
    };
    (span, mend)
}

/// Finds where an editor has made spaces of the tab. Those that the string starts with stay.
fn tab_as_spaces(line: Line, entry: &Entry) -> Option<Range<usize>> {
    let spaces = |text: &str| text.bytes().take_while(|&byte| byte == b' ').count();
    let start = line.id_span().end;
    let count = spaces(&line.whole[start..]);
    (count > 0).then(|| start..start + count.saturating_sub(spaces(entry.as_str())).max(1))
}

messages! {
    how_to_edit:
        "Change the text behind a number and its tab. <04> is a colour, \\r\\n a line break, <20> a last space.",
        "번호와 탭 뒤의 텍스트만 고치세요. <04>는 색상 코드, \\r\\n은 줄바꿈, <20>은 줄 끝의 공백입니다.";
    new_mark: "[new] ", "[새 스트링] ";
    how_to_review:
        "REVIEW: your text behind #? is not applied. To use it, copy it into the string's own line, and delete the #? line.",
        "검토 필요: #? 줄의 텍스트는 맵에 넣지 않습니다. 쓰려면 해당 스트링의 줄에 옮겨 적고 #? 줄은 지우세요.";
    keep_originals:
        "strlint keeps the original text here, to show it if the map changes. Leave it as it is.",
        "맵이 바뀌었을 때 보여 줄 원문을 strlint가 보관하는 곳입니다. 그대로 두세요.";
}
