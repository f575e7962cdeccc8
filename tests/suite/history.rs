//! Makes up the history of a map: a save full of twins, a translator's edits to it, and the maker's
//! later changes. A history knows which use is which, and which uses its changes have disturbed.

use std::collections::BTreeSet;

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::save::{Kind, Mark, Save, Scene, Spoken};

#[derive(Clone, Debug)]
pub struct History {
    pub exported: Save,
    /// The text that each exported use is to show, in the order of their marks.
    pub wanted: Vec<String>,
    /// The later save, which descends from the source or from the edited copy.
    pub now: Save,
    /// The exported uses whose scene or name has changed by more than a Wait or a move.
    pub disturbed: BTreeSet<Mark>,
    /// How many changes have added, moved, altered or deleted a scene.
    pub scene_changes: usize,
}

pub fn history() -> impl Strategy<Value = History> {
    let source = (vec(scene(), 1..8), vec(name(), 0..5));
    let later = (weighted(0.3), vec(change(), 0..5), storage(), 1..3_usize);
    (source, vec(wish(), 32), later).prop_map(|((scenes, names), wishes, later)| {
        let (is_from_copy, changes, storage, skipped_ids) = later;
        let mut timers = Timers::default();
        let mut exported = Save { names: names.into_iter().collect(), ..Save::default() };
        for scene in scenes {
            exported.scenes.push(timers.set(scene));
        }
        let wanted = translate(&mut exported, wishes);

        let mut now = Save { skipped_ids, ..exported.clone() };
        if is_from_copy {
            for (usage, text) in now.uses_mut().zip(&wanted) {
                usage.text = text.clone();
            }
        }
        let disturbed = BTreeSet::new();
        let mut history = History { exported, wanted, now, disturbed, scene_changes: 0 };
        for change in changes {
            history.apply(change, &mut timers);
        }
        storage.apply(&mut history.now);
        history
    })
}

/// There are few texts, so that twins abound.
fn text() -> impl Strategy<Value = String> + Clone {
    prop_oneof![3 => 0..4, 2 => 4..40].prop_map(|number| format!("대사 {number}"))
}

/// Any number of scenes may have a timer below this one, and so be alike in their conditions.
pub const FIRST_OWN_TIMER: u32 = 2;

fn timer() -> impl Strategy<Value = u32> {
    prop_oneof![1 => 0..FIRST_OWN_TIMER, 2 => Just(FIRST_OWN_TIMER)]
}

/// Gives each scene that is to have a timer of its own one that no scene has had.
#[derive(Default)]
struct Timers {
    given: u32,
}

impl Timers {
    fn next(&mut self, asked: u32) -> u32 {
        if asked < FIRST_OWN_TIMER {
            return asked;
        }
        self.given += 1;
        10 * self.given
    }

    fn set(&mut self, scene: Scene) -> Scene {
        Scene { timer: self.next(scene.timer), ..scene }
    }
}

fn scene() -> impl Strategy<Value = Scene> {
    let kind = prop_oneof![4 => Just(Kind::Message), 1 => Just(Kind::Comment)];
    let line = (kind, text()).prop_map(|(kind, text)| Spoken::new(kind, text));
    let actions = vec(prop::option::weighted(0.85, line), 1..5);
    (weighted(0.2), timer(), actions).prop_map(|(is_briefing, timer, mut actions)| {
        if !is_briefing {
            return Scene { is_briefing, timer, actions };
        }
        for line in actions.iter_mut().flatten() {
            line.kind = Kind::Message;
        }
        Scene { is_briefing, timer: 0, actions }
    })
}

fn name() -> impl Strategy<Value = ((Kind, usize), Spoken)> {
    (select(&Kind::NAMES[..]), 0..3_usize, text()).prop_map(|(kind, index, text)| {
        let is_only_one = matches!(kind, Kind::Title | Kind::Description);
        let index = if is_only_one { 0 } else { index };
        ((kind, index), Spoken::new(kind, text))
    })
}

/// What the translator does with a use's string.
#[derive(Clone, Debug)]
struct Wish {
    edit: Edit,
    /// The use takes the string of an earlier use with its text, and so that string's edit.
    shares_string: bool,
}

#[derive(Clone, Debug)]
enum Edit {
    Leave,
    /// All twins with this edit get the same new text.
    Usual,
    Own,
    /// The new text is one that the map may have elsewhere, which makes chains and swaps.
    Existing(String),
    Empty,
}

fn wish() -> impl Strategy<Value = Wish> {
    let edit = prop_oneof![
        5 => Just(Edit::Leave),
        8 => Just(Edit::Usual),
        4 => Just(Edit::Own),
        2 => text().prop_map(Edit::Existing),
        1 => Just(Edit::Empty),
    ];
    (edit, weighted(0.25)).prop_map(|(edit, shares_string)| Wish { edit, shares_string })
}

/// Marks the uses, lets some share a string, and gives the text that each is to show.
fn translate(source: &mut Save, wishes: Vec<Wish>) -> Vec<String> {
    let mut earlier: Vec<Spoken> = Vec::new();
    let mut wanted: Vec<String> = Vec::new();
    for (position, (usage, wish)) in source.uses_mut().zip(wishes).enumerate() {
        usage.mark = Some(Mark(position));
        let equal = earlier.iter().rposition(|it| it.text == usage.text);
        if let Some(equal) = equal
            && wish.shares_string
        {
            usage.string = earlier[equal].string;
            wanted.push(wanted[equal].clone());
        } else {
            usage.string = Some(position);
            wanted.push(match wish.edit {
                Edit::Leave => usage.text.clone(),
                Edit::Usual => format!("{} 번역", usage.text),
                Edit::Own => format!("{} 번역 {position}", usage.text),
                Edit::Existing(text) => text,
                Edit::Empty => String::new(),
            });
        }
        earlier.push(usage.clone());
    }
    wanted
}

/// How the editor stores the uses that have equal text.
#[derive(Clone, Copy, Debug)]
enum Storage {
    AsBefore,
    Merged,
    Split,
}

fn storage() -> impl Strategy<Value = Storage> {
    prop_oneof![6 => Just(Storage::AsBefore), 3 => Just(Storage::Merged), 1 => Just(Storage::Split)]
}

impl Storage {
    fn apply(self, save: &mut Save) {
        match self {
            Self::AsBefore => {}
            Self::Merged => save.merges = true,
            Self::Split => {
                for usage in save.uses_mut() {
                    usage.string = None;
                }
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Change {
    /// Changes one of the scenes.
    Scene(Index, SceneChange),
    Name((Kind, usize), Spoken),
    Unname(Index),
}

#[derive(Clone, Debug)]
enum SceneChange {
    InsertBefore(Scene),
    CopyTo(Index),
    MoveTo(Index),
    Delete,
    Retime(u32),
    /// The scene trades timers with another, as when a maker reorders the stages.
    TradeTimers(Index),
    AddWait(Index),
    AddLine(Index, String),
    SwapActions(Index, Index),
    Reword(Index, String),
}

fn change() -> impl Strategy<Value = Change> {
    let wording = prop_oneof![text(), (0..99).prop_map(|number| format!("고쳐 쓴 말 {number}"))];
    let of_scene = prop_oneof![
        2 => scene().prop_map(SceneChange::InsertBefore),
        1 => any::<Index>().prop_map(SceneChange::CopyTo),
        2 => any::<Index>().prop_map(SceneChange::MoveTo),
        2 => Just(SceneChange::Delete),
        2 => timer().prop_map(SceneChange::Retime),
        1 => any::<Index>().prop_map(SceneChange::TradeTimers),
        1 => any::<Index>().prop_map(SceneChange::AddWait),
        1 => (any::<Index>(), wording.clone()).prop_map(|(at, text)| SceneChange::AddLine(at, text)),
        2 => any::<(Index, Index)>().prop_map(|(one, other)| SceneChange::SwapActions(one, other)),
        2 => (any::<Index>(), wording).prop_map(|(at, text)| SceneChange::Reword(at, text)),
    ];
    prop_oneof![
        8 => (any::<Index>(), of_scene).prop_map(|(at, change)| Change::Scene(at, change)),
        1 => name().prop_map(|(key, name)| Change::Name(key, name)),
        1 => any::<Index>().prop_map(Change::Unname),
    ]
}

impl History {
    fn apply(&mut self, change: Change, timers: &mut Timers) {
        let names = &mut self.now.names;
        let old_name = match change {
            Change::Scene(at, change) => {
                self.scene_changes += 1;
                return self.change_scene(at.index(self.now.scenes.len()), change, timers);
            }
            Change::Name(key, name) => names.insert(key, name),
            Change::Unname(_) if names.is_empty() => None,
            Change::Unname(at) => {
                let keys = Vec::from_iter(names.keys().copied());
                names.remove(at.get(&keys))
            }
        };
        if let Some(Spoken { mark: Some(mark), .. }) = old_name {
            self.disturbed.insert(mark);
        }
    }

    fn change_scene(&mut self, at: usize, change: SceneChange, timers: &mut Timers) {
        let is_harmless = matches!(
            change,
            SceneChange::InsertBefore(_) | SceneChange::MoveTo(_) | SceneChange::AddWait(_)
        );
        if !is_harmless {
            self.disturb(at);
        }
        let scenes = &mut self.now.scenes;
        let scene_count = scenes.len();
        let action_count = scenes[at].actions.len();
        match change {
            SceneChange::InsertBefore(scene) => scenes.insert(at, timers.set(scene)),
            SceneChange::CopyTo(to) => {
                let mut copy = scenes[at].clone();
                for line in copy.actions.iter_mut().flatten() {
                    *line = Spoken::new(line.kind, &line.text);
                }
                scenes.insert(to.index(scene_count + 1), copy);
            }
            SceneChange::MoveTo(to) => {
                let scene = scenes.remove(at);
                scenes.insert(to.index(scene_count), scene);
            }
            SceneChange::Delete if scene_count == 1 => scenes[at].actions = vec![None],
            SceneChange::Delete => drop(scenes.remove(at)),
            SceneChange::Retime(timer) => scenes[at].timer = timers.next(timer),
            SceneChange::TradeTimers(other) => {
                let other = other.index(scene_count);
                let timer = scenes[at].timer;
                scenes[at].timer = std::mem::replace(&mut scenes[other].timer, timer);
                self.disturb(other);
            }
            SceneChange::AddWait(slot) => {
                scenes[at].actions.insert(slot.index(action_count + 1), None);
            }
            SceneChange::AddLine(slot, text) => {
                let line = Spoken::new(Kind::Message, text);
                scenes[at].actions.insert(slot.index(action_count + 1), Some(line));
            }
            SceneChange::SwapActions(one, other) => {
                scenes[at].actions.swap(one.index(action_count), other.index(action_count));
            }
            SceneChange::Reword(slot, text) => {
                if let Some(line) = slot.get_mut(&mut scenes[at].actions) {
                    *line = Spoken::new(line.kind, text);
                }
            }
        }
    }

    fn disturb(&mut self, scene: usize) {
        for line in self.now.scenes[scene].actions.iter().flatten() {
            self.disturbed.extend(line.mark);
        }
    }
}
