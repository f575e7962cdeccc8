//! A map as a list of strings and their uses. The recipes under `rules/` are this type in TOML.

use serde::Deserialize;

use super::archive::Archive;
use super::sections::{self, Sections, Trigger, put};
use super::story;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Table {
    #[default]
    #[serde(rename = "STR")]
    Str,
    #[serde(rename = "STRx")]
    StrX,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Charset {
    #[default]
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "cp949")]
    Cp949,
    #[serde(rename = "cp1252")]
    Cp1252,
    #[serde(rename = "gbk")]
    Gbk,
    #[serde(rename = "cp1251")]
    Cp1251,
}

impl Charset {
    /// Text that the charset cannot hold stays UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let encoding = [
            encoding_rs::UTF_8,
            encoding_rs::EUC_KR,
            encoding_rs::WINDOWS_1252,
            encoding_rs::GBK,
            encoding_rs::WINDOWS_1251,
        ][self as usize];
        let (bytes, _, is_lossy) = encoding.encode(text);
        if is_lossy { text.into() } else { bytes.into_owned() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Use {
    #[default]
    Message,
    Title,
    Description,
    Force,
    Unit,
    Location,
    Switch,
    Sound,
    /// Starts a new trigger.
    Comment,
    /// A Comment in the one trigger that is disabled and has no condition.
    Held,
    Briefing,
    NextScenario,
    None,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Line {
    pub text: String,
    /// In place of `text`, for what no charset holds.
    pub bytes: Option<Vec<u8>>,
    #[serde(rename = "use")]
    pub usage: Use,
    /// A second use of the same id.
    pub also: Option<Use>,
    pub encoding: Option<Charset>,
    /// Bytes missing from the end.
    pub cut: usize,
    /// Stores no text, and points so many bytes into the string before it.
    pub shares_from: Option<usize>,
    /// With `shares_from`: the id of the string to point into, if it is not the one before.
    pub shares_with: Option<usize>,
    /// Stray NULs in front of it.
    pub gap: usize,
    /// Other stray bytes in front of it.
    pub stray: Vec<u8>,
}

impl Line {
    pub fn new(usage: Use, text: impl Into<String>) -> Self {
        Self { text: text.into(), usage, ..Self::default() }
    }

    pub fn message(text: impl Into<String>) -> Self {
        Self::new(Use::Message, text)
    }

    pub fn stored_as(self, charset: Charset) -> Self {
        Self { encoding: Some(charset), ..self }
    }

    fn bytes(&self, usual: Charset) -> Vec<u8> {
        let encoded = || self.encoding.unwrap_or(usual).encode(&self.text);
        let mut bytes = self.bytes.clone().unwrap_or_else(encoded);
        bytes.truncate(bytes.len().saturating_sub(self.cut));
        bytes
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Map {
    pub table: Table,
    /// 1,024 unless the strings need more.
    pub slots: Option<usize>,
    pub encoding: Charset,
    /// The strings get the ids from 1.
    pub strings: Vec<Line>,
    /// Adds Korean messages until the table, as STR, has exactly this size.
    pub fill_to: Option<usize>,
    /// Bytes of code behind the text, with the EUD trigger that starts it.
    pub payload: usize,
    /// Other bytes behind the text.
    pub tail: Vec<u8>,
    /// 205 for STR and 206 for STRx unless set.
    pub version: Option<u16>,
    /// Sections to leave out.
    pub without: Vec<String>,
    pub eud_trigger: bool,
    /// A message and a unit name with these ids, whatever the table holds.
    pub show_id: Option<u32>,
    pub unit_name_id: Option<u32>,
    /// 4 unless set.
    pub actions_per_trigger: Option<usize>,
    /// The column, the row and the number of each tile that is not 0. The map is 64 tiles wide.
    pub tiles: Vec<(usize, usize, u16)>,
}

impl Map {
    pub fn of(strings: impl IntoIterator<Item = Line>) -> Self {
        Self { strings: strings.into_iter().collect(), ..Self::default() }
    }

    pub fn saying(messages: &[&str]) -> Self {
        Self::of(messages.iter().copied().map(Line::message))
    }

    pub fn filled(encoding: Charset, size: usize) -> Self {
        Self { encoding, fill_to: Some(size), ..Self::default() }
    }

    pub fn strx(self) -> Self {
        Self { table: Table::StrX, ..self }
    }

    pub fn chk(&self) -> Vec<u8> {
        self.sections().bytes()
    }

    pub fn scx(&self) -> Vec<u8> {
        Archive::of(self.chk()).bytes()
    }

    pub fn sections(&self) -> Sections {
        let (version, name, width) = match self.table {
            Table::Str => (205_u16, b"STR ", 2),
            Table::StrX => (206, b"STRx", 4),
        };
        let lines = self.lines();
        let mut uses = Uses::new(self.actions_per_trigger.unwrap_or(4));
        for (id, line) in (1..).zip(&lines) {
            [line.usage].into_iter().chain(line.also).for_each(|usage| uses.add(usage, id));
        }
        self.show_id.into_iter().for_each(|id| uses.add(Use::Message, id));
        self.unit_name_id.into_iter().for_each(|id| uses.add(Use::Unit, id));
        uses.triggers.extend(uses.holder.take());
        uses.triggers.extend((self.eud_trigger || self.payload > 0).then(Trigger::eud));

        let mut table = self.table_bytes(&lines, width);
        table.extend(Trigger::eud().bytes.iter().cycle().take(self.payload));
        table.extend(&self.tail);
        let records = |triggers: &[Trigger]| {
            triggers.iter().flat_map(|trigger| &trigger.bytes).copied().collect::<Vec<_>>()
        };
        let mut tiles = [0; 2 * 64 * 64];
        for &(x, y, tile) in &self.tiles {
            put(&mut tiles, 2 * (64 * y + x), &tile.to_le_bytes());
        }
        let version = self.version.unwrap_or(version);
        let mut all = Sections::default().with(b"VER ", version.to_le_bytes());
        all.0.extend(Sections::of_settings(version).0);
        all = all.with(b"MTXM", tiles).with(name, table);
        all.0.extend(uses.fixed.0);
        all = all.with(b"TRIG", records(&uses.triggers)).with(b"MBRF", records(&uses.briefings));
        all.0.retain(|(name, _)| self.without.iter().all(|left_out| left_out.as_bytes() != name));
        all
    }

    fn table_bytes(&self, lines: &[Line], width: usize) -> Vec<u8> {
        let slots = self.slots.unwrap_or(1024).max(lines.len());
        let (first, mut text) = (width * (slots + 1), vec![0]);
        let (mut offsets, mut previous) = (vec![first; slots], 0);
        for (index, line) in lines.iter().enumerate() {
            if let Some(skipped) = line.shares_from {
                let shared = line.shares_with.map_or(previous, |id| offsets[id - 1] - first);
                offsets[index] += (shared + skipped).min(text.len() - 1);
                continue;
            }
            text.extend(vec![0; line.gap]);
            text.extend(&line.stray);
            previous = text.len();
            offsets[index] += previous;
            text.extend(line.bytes(self.encoding));
            text.push(0);
        }
        sections::table(width, slots, offsets.into_iter(), &text)
    }

    fn lines(&self) -> Vec<Line> {
        const LAST_LINE: usize = 300;
        let mut lines = self.strings.clone();
        let Some(size) = self.fill_to else { return lines };
        let mut room = size - self.table_bytes(&lines, 2).len();
        while room > LAST_LINE {
            let line = Line::message(story::line(lines.len()));
            room -= line.bytes(self.encoding).len() + 1;
            lines.push(line);
        }
        let syllable = self.encoding.encode("끝").len();
        lines.push(Line::message(
            ".".repeat((room - 1) % syllable) + &"끝".repeat((room - 1) / syllable),
        ));
        lines
    }
}

struct Uses {
    fixed: Sections,
    counts: [usize; Use::None as usize + 1],
    triggers: Vec<Trigger>,
    briefings: Vec<Trigger>,
    holder: Option<Trigger>,
    actions_per_trigger: usize,
}

impl Uses {
    fn new(actions_per_trigger: usize) -> Self {
        let sizes = [
            (b"SPRP", 4),
            (b"FORC", 20),
            (b"UNIx", 4168),
            (b"MRGN", 5100),
            (b"SWNM", 1024),
            (b"WAV ", 2048),
        ];
        let fixed = Sections(sizes.map(|(name, len)| (*name, vec![0; len])).to_vec());
        Self {
            fixed,
            counts: Default::default(),
            triggers: Vec::new(),
            briefings: Vec::new(),
            holder: None,
            actions_per_trigger,
        }
    }

    fn add(&mut self, usage: Use, id: u32) {
        let index = self.counts[usage as usize];
        self.counts[usage as usize] += 1;
        let mut field =
            |name, at, width| put(self.fixed.body(name), at, &id.to_le_bytes()[..width]);
        match usage {
            Use::Title => field(b"SPRP", 0, 2),
            Use::Description => field(b"SPRP", 2, 2),
            Use::Force => field(b"FORC", 8 + 2 * (index % 4), 2),
            Use::Unit => field(b"UNIx", 3192 + 2 * index, 2),
            Use::Location => field(b"MRGN", 20 * index + 16, 2),
            Use::Switch => field(b"SWNM", 4 * index, 4),
            Use::Sound => {
                field(b"WAV ", 4 * index, 4);
                self.act(Trigger::PLAY_WAV, id);
            }
            Use::Message => self.act(Trigger::DISPLAY_TEXT, id),
            Use::Comment => self.act(Trigger::COMMENT, id),
            Use::Held => {
                self.holder.get_or_insert_with(Trigger::holder).push(Trigger::COMMENT, id);
            }
            Use::Briefing => self.act(Trigger::BRIEFING_TEXT, id),
            Use::NextScenario => self.act(Trigger::NEXT_SCENARIO, id),
            Use::None => {}
        }
    }

    fn act(&mut self, code: u8, id: u32) {
        let list =
            if code == Trigger::BRIEFING_TEXT { &mut self.briefings } else { &mut self.triggers };
        if code == Trigger::COMMENT
            || list.last().is_none_or(|last| last.actions == self.actions_per_trigger)
        {
            list.push(Trigger::new());
        }
        list.last_mut().expect("one was just added").push(code, id);
    }
}
