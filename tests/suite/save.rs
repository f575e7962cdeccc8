//! One save of a map as its maker sees it, with every kind of use, for the tests of placing.

use std::collections::BTreeMap;

use strlint::edits::{Anchors, Conflict, Export, FileFormat, ImportOptions, NewText};
use strlint::lang::Lang;
use strlint::lint::{Order, Recipe, Settings, check};
use strlint::release::Source;

use crate::builder::sections::put;
use crate::builder::{Line, Map, Sections, Trigger, Use};
use crate::reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Title,
    Description,
    Force,
    Unit,
    Location,
    Switch,
    Comment,
    Message,
}

impl Kind {
    pub const NAMES: [Self; 6] =
        [Self::Title, Self::Description, Self::Force, Self::Unit, Self::Location, Self::Switch];

    pub fn is_editor_only(self) -> bool {
        matches!(self, Self::Location | Self::Switch | Self::Comment)
    }

    /// The section and the position of a name's id.
    fn field(self, index: usize) -> (&'static [u8; 4], usize) {
        match self {
            Self::Title => (b"SPRP", 0),
            Self::Description => (b"SPRP", 2),
            Self::Force => (b"FORC", 8 + 2 * index),
            Self::Unit => (b"UNIx", 3192 + 2 * index),
            Self::Location => (b"MRGN", 20 * index + 16),
            _ => (b"SWNM", 4 * index),
        }
    }
}

/// Follows a use from save to save. It is the use's position in the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub usize);

/// One use of a string.
#[derive(Clone, Debug)]
pub struct Spoken {
    pub kind: Kind,
    pub text: String,
    /// Uses with one number and equal text share a string. Without one, the use has its own.
    pub string: Option<usize>,
    /// A use that is new or reworded has no mark.
    pub mark: Option<Mark>,
}

impl Spoken {
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), string: None, mark: None }
    }

    /// Reads a text of a sketch.
    fn of(kind: Kind, text: &str) -> Self {
        match text.strip_prefix('=') {
            Some(text) => Self { string: Some(0), ..Self::new(kind, text) },
            None => Self::new(kind, text),
        }
    }
}

/// A trigger or a briefing. An action that is `None` is a Wait.
#[derive(Clone, Debug)]
pub struct Scene {
    pub is_briefing: bool,
    pub timer: u32,
    pub actions: Vec<Option<Spoken>>,
}

#[derive(Clone, Debug, Default)]
pub struct Save {
    pub names: BTreeMap<(Kind, usize), Spoken>,
    pub scenes: Vec<Scene>,
    /// The editor stores equal texts as one string.
    pub merges: bool,
    /// The ids below the first string's.
    pub skipped_ids: usize,
}

impl Save {
    /// Reads a sketch such as `unit 0: Guard; 10: #Intro | Hello | wait; briefing: Go`, where a
    /// number is a trigger's timer and `#` starts a Comment. Equal texts that start with `=` share a
    /// string, and behind `merged` at the start all equal texts do.
    pub fn of(sketch: &str) -> Self {
        let rest = sketch.strip_prefix("merged ");
        let mut save = Self { merges: rest.is_some(), ..Self::default() };
        for part in rest.unwrap_or(sketch).split("; ") {
            let (head, texts) = part.split_once(": ").unwrap();
            let (word, index) = head.split_once(' ').unwrap_or((head, "0"));
            let is_named = |kind: &Kind| format!("{kind:?}").eq_ignore_ascii_case(word);
            if let Some(kind) = Kind::NAMES.into_iter().find(is_named) {
                save.names.insert((kind, index.parse().unwrap()), Spoken::of(kind, texts));
                continue;
            }
            let mut actions = Vec::new();
            for text in texts.split(" | ") {
                actions.push(match text.strip_prefix('#') {
                    Some(title) => Some(Spoken::of(Kind::Comment, title)),
                    None if text == "wait" => None,
                    None => Some(Spoken::of(Kind::Message, text)),
                });
            }
            let timer = head.parse().unwrap_or(0);
            save.scenes.push(Scene { is_briefing: head == "briefing", timer, actions });
        }
        save
    }

    /// Lists the names, and then each scene's uses.
    pub fn uses(&self) -> impl Iterator<Item = &Spoken> {
        self.names.values().chain(self.scenes.iter().flat_map(|it| it.actions.iter().flatten()))
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Spoken> {
        let spoken = self.scenes.iter_mut().flat_map(|it| it.actions.iter_mut().flatten());
        self.names.values_mut().chain(spoken)
    }

    /// Gives the id of each use's string. They are numbered in order, as editors do.
    pub fn ids(&self) -> Vec<usize> {
        let mut first_uses: Vec<&Spoken> = Vec::new();
        let mut ids = Vec::new();
        for usage in self.uses() {
            let shares_with = |first: &&Spoken| {
                let is_same_string = usage.string.is_some() && first.string == usage.string;
                first.text == usage.text && (self.merges || is_same_string)
            };
            let position = first_uses.iter().position(shares_with).unwrap_or(first_uses.len());
            if position == first_uses.len() {
                first_uses.push(usage);
            }
            ids.push(self.skipped_ids + position + 1);
        }
        ids
    }

    /// Gives the section and the position of each use's id.
    fn fields(&self) -> Vec<(&'static [u8; 4], usize)> {
        let mut fields: Vec<_> = self.names.keys().map(|&(kind, at)| kind.field(at)).collect();
        let mut counts = [0; 2];
        for Scene { is_briefing, actions, .. } in &self.scenes {
            let (name, count) = (section_of(*is_briefing), &mut counts[usize::from(*is_briefing)]);
            let slots = (0..actions.len()).filter(|&slot| actions[slot].is_some());
            fields.extend(slots.map(|slot| (name, 2400 * *count + 324 + 32 * slot)));
            *count += 1;
        }
        fields
    }

    pub fn chk(&self) -> Vec<u8> {
        let ids = self.ids();
        let mut lines = vec![Line::new(Use::None, ""); ids.iter().copied().max().unwrap_or(0)];
        self.uses().zip(&ids).for_each(|(usage, id)| lines[id - 1].text = usage.text.clone());
        let mut sections = Map { slots: Some(0), ..Map::of(lines) }.sections();
        for &Scene { is_briefing, timer, ref actions } in &self.scenes {
            let mut trigger = Trigger::waiting(timer);
            for action in actions {
                let code = match (action.as_ref().map(|it| it.kind), is_briefing) {
                    (None, true) => 1,
                    (None, false) => 4,
                    (_, true) => Trigger::BRIEFING_TEXT,
                    (Some(Kind::Comment), _) => Trigger::COMMENT,
                    _ => Trigger::DISPLAY_TEXT,
                };
                trigger.push(code, 0);
            }
            sections.body(section_of(is_briefing)).extend(trigger.bytes);
        }
        for ((name, at), id) in self.fields().into_iter().zip(ids) {
            put(sections.body(name), at, &(id as u16).to_le_bytes());
        }
        sections.bytes()
    }

    /// Exports the save with a new text for some of its uses, by their positions.
    pub fn export(&self, new_texts: &BTreeMap<usize, String>, format: FileFormat) -> Vec<u8> {
        let (report, ids) =
            (check("map.chk", &self.chk(), &Settings::default()).unwrap(), self.ids());
        let edit = |(&at, text): (&usize, &String)| {
            (strlint::chk::StringId(ids[at] as u32), NewText::plain(text))
        };
        let anchors = Anchors::of(report.document());
        let export = Export::new(&anchors, &new_texts.iter().map(edit).collect());
        format.write(&export, "map.chk", Lang::En).unwrap()
    }

    /// Gives what each use shows in the copy, and the conflicts that were skipped.
    pub fn import(&self, file: &[u8]) -> (Vec<String>, Vec<Conflict>) {
        let (map, options) = (self.chk(), ImportOptions { skips_conflicts: true, by_id: false });
        let source = Source::new("map.chk", map, &Settings::default()).unwrap();
        let recipe = Recipe { import: options, ..Recipe::default() };
        let release = source.release(Order { recipe, ..Order::default() }, Ok(Some(file)));
        let copy = source.write(&release).unwrap().unwrap();
        let mut sections = Sections::parse(&copy.file);
        let shown = |(name, at): (&[u8; 4], usize)| {
            let id = u16::from_le_bytes([sections.body(name)[at], sections.body(name)[at + 1]]);
            reader::decode(reader::string(&sections, id.into()))
        };
        (self.fields().into_iter().map(shown).collect(), release.conflicts)
    }
}

fn section_of(is_briefing: bool) -> &'static [u8; 4] {
    if is_briefing { b"MBRF" } else { b"TRIG" }
}
