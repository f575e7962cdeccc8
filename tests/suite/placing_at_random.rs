//! A maker edits a map full of twins, and then changes the source or the edited copy at random.
//! The generator knows which use is which, and judges every use of the result by that.

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use strlint::edits::{FileFormat, Spot};

use crate::sandbox::seeded;
use crate::save::{Kind, Save, Scene, Spoken};

/// There are few texts and few timers, so that twins abound and some cannot be told apart.
fn text() -> impl Strategy<Value = String> + Clone {
    prop_oneof![3 => 0..4, 2 => 4..40].prop_map(|it| format!("대사 {it}"))
}

fn timer() -> impl Strategy<Value = u32> {
    prop_oneof![1 => 0..2_u32, 2 => 2..1000_u32]
}

fn scene() -> impl Strategy<Value = Scene> {
    let kind = prop_oneof![4 => Just(Kind::Message), 1 => Just(Kind::Comment)];
    let actions = vec(prop::option::weighted(0.85, (kind, text())), 1..5);
    (weighted(0.2), timer(), actions).prop_map(|(is_briefing, timer, actions)| {
        let spoken =
            |(kind, text)| Spoken::new(if is_briefing { Kind::Message } else { kind }, text);
        let actions = actions.into_iter().map(|it| it.map(spoken)).collect();
        Scene { is_briefing, timer: if is_briefing { 0 } else { timer }, actions }
    })
}

fn name() -> impl Strategy<Value = ((Kind, usize), Spoken)> {
    (select(&Kind::NAMES[..]), 0..3_usize, text()).prop_map(|(kind, index, text)| {
        ((kind, if kind <= Kind::Description { 0 } else { index }), Spoken::new(kind, text))
    })
}

#[derive(Clone, Debug)]
enum Change {
    Insert(Index, Scene),
    Move(Index, Index),
    Delete(Index),
    Retime(Index, u32),
    /// Puts a Wait or a line into a scene.
    AddAction(Index, Index, Option<String>),
    SwapActions(Index, Index, Index),
    Reword(Index, String),
    Name((Kind, usize), Spoken),
    Unname(Index),
}

fn change() -> impl Strategy<Value = Change> {
    let wording = prop_oneof![text(), (0..99).prop_map(|it| format!("고쳐 쓴 말 {it}"))];
    prop_oneof![
        (any::<Index>(), scene()).prop_map(|(at, scene)| Change::Insert(at, scene)),
        any::<(Index, Index)>().prop_map(|(from, to)| Change::Move(from, to)),
        any::<Index>().prop_map(Change::Delete),
        (any::<Index>(), timer()).prop_map(|(at, timer)| Change::Retime(at, timer)),
        (any::<(Index, Index)>(), prop::option::of(wording.clone()))
            .prop_map(|((scene, at), text)| Change::AddAction(scene, at, text)),
        any::<(Index, Index, Index)>().prop_map(|(scene, a, b)| Change::SwapActions(scene, a, b)),
        (any::<Index>(), wording).prop_map(|(at, text)| Change::Reword(at, text)),
        name().prop_map(|(key, name)| Change::Name(key, name)),
        any::<Index>().prop_map(Change::Unname),
    ]
}

impl Change {
    fn apply(self, save: &mut Save) {
        let (count, uses) = (save.scenes.len(), save.uses().count().max(1));
        match self {
            Self::Insert(at, scene) => save.scenes.insert(at.index(count + 1), scene),
            Self::Move(from, to) => {
                let scene = save.scenes.remove(from.index(count));
                save.scenes.insert(to.index(count), scene);
            }
            Self::Delete(at) if count > 1 => drop(save.scenes.remove(at.index(count))),
            Self::Delete(_) => {}
            Self::Retime(at, timer) => at.get_mut(&mut save.scenes).timer = timer,
            Self::AddAction(scene, at, text) => {
                let actions = &mut scene.get_mut(&mut save.scenes).actions;
                actions.insert(
                    at.index(actions.len() + 1),
                    text.map(|it| Spoken::new(Kind::Message, it)),
                );
            }
            Self::SwapActions(scene, a, b) => {
                let actions = &mut scene.get_mut(&mut save.scenes).actions;
                let count = actions.len();
                actions.swap(a.index(count), b.index(count));
            }
            Self::Reword(at, text) => {
                if let Some(usage) =
                    save.uses_mut().nth(at.index(uses)).filter(|it| it.text != text)
                {
                    *usage = Spoken::new(usage.kind, text);
                }
            }
            Self::Name(key, name)
                if save.names.get(&key).is_some_and(|it| it.text == name.text) => {}
            Self::Name(key, name) => drop(save.names.insert(key, name)),
            Self::Unname(at) => {
                let key = save.names.keys().nth(at.index(save.names.len().max(1))).copied();
                save.names.retain(|&it, _| Some(it) != key);
            }
        }
    }
}

/// What the translator does with a string.
#[derive(Clone, Debug)]
enum Wish {
    Leave,
    /// All twins with this wish get the same new text.
    Usual,
    Own,
    /// The new text is one that the map may have elsewhere, which makes chains and swaps.
    Existing(String),
    Empty,
}

fn wish() -> impl Strategy<Value = Wish> {
    prop_oneof![
        5 => Just(Wish::Leave),
        8 => Just(Wish::Usual),
        4 => Just(Wish::Own),
        2 => text().prop_map(Wish::Existing),
        1 => Just(Wish::Empty),
    ]
}

/// A use, and all that a reader of the map can see around it.
#[derive(Clone, Debug)]
struct Seen {
    usage: Spoken,
    id: usize,
    /// The use's timer or its name's number, its scene's actions, and the texts before, behind and
    /// elsewhere in its scene.
    clues: [String; 5],
    /// The position of its scene.
    scene: Option<usize>,
}

fn seen(save: &Save) -> Vec<Seen> {
    let alone =
        |key| [format!("{key:?}"), format!("{key:?}"), String::new(), String::new(), String::new()];
    let mut around: Vec<_> = save.names.keys().map(|key| (alone(key), None)).collect();
    for (position, Scene { is_briefing, timer, actions }) in save.scenes.iter().enumerate() {
        let kinds = Vec::from_iter(actions.iter().map(|it| it.as_ref().map(|it| it.kind)));
        for slot in (0..actions.len()).filter(|&slot| actions[slot].is_some()) {
            let [mut before, mut behind] = [&actions[..slot], &actions[slot + 1..]].map(|side| {
                Vec::from_iter(
                    side.iter().flatten().map(|it| &*it.text).filter(|it| !it.is_empty()),
                )
            });
            behind.reverse();
            let [previous, next] =
                [before.pop(), behind.pop()].map(|it| it.unwrap_or_default().to_owned());
            before.extend(behind);
            before.sort_unstable();
            let logic =
                [format!("{is_briefing} {timer}"), format!("{is_briefing} {kinds:?} {slot}")];
            let [timer, actions] = logic;
            around.push(([timer, actions, previous, next, before.join("|")], Some(position)));
        }
    }
    let all = save.uses().cloned().zip(save.ids()).zip(around);
    all.map(|((usage, id), (clues, scene))| Seen { usage, id, clues, scene }).collect()
}

/// What happened, as only the generator knows it.
struct History {
    exported: Vec<Seen>,
    /// The same uses before the changes, in the source or in the edited copy.
    base: Vec<Seen>,
    now: Vec<Seen>,
    /// The text that each exported use is to show.
    wanted: Vec<String>,
}

impl History {
    fn origin(usage: &Seen) -> Option<usize> {
        usage.usage.mark.checked_sub(1)
    }

    fn survivor(&self, exported: usize) -> Option<&Seen> {
        self.now.iter().find(|it| Self::origin(it) == Some(exported))
    }

    fn is_intact(&self, exported: usize) -> bool {
        self.survivor(exported).is_some_and(|it| it.clues == self.base[exported].clues)
    }

    fn edit_of(&self, exported: usize) -> [&str; 2] {
        [&self.exported[exported].usage.text, &self.wanted[exported]]
    }

    fn is_edited(&self, exported: usize) -> bool {
        self.exported[exported].usage.text != self.wanted[exported]
    }

    fn twins(&self, exported: usize) -> impl Iterator<Item = usize> {
        let own = &self.exported[exported].usage;
        (0..self.exported.len()).filter(move |&it| {
            (self.exported[it].usage.kind, &self.exported[it].usage.text) == (own.kind, &own.text)
        })
    }

    /// Whether a careful reader could take this use for the exported one. That takes the same kind,
    /// and a change that has made it resemble that use at least as well as the true one does.
    fn passes_for(&self, usage: &Seen, exported: usize) -> bool {
        let then = [&self.exported[exported], &self.base[exported]];
        let has_clue =
            |it: &Seen, clue: usize| then.iter().any(|then| then.clues[clue] == it.clues[clue]);
        let is_as_alike = |own: &Seen| {
            (0..5).any(|clue| has_clue(usage, clue) && !has_clue(own, clue))
                || (0..5).all(|clue| has_clue(usage, clue) || !has_clue(own, clue))
        };
        // A use that has kept nothing but its timer, or its actions, is as good as lost.
        let is_recognisable = |own: &&Seen| {
            let kept = || (0..5).filter(|&clue| has_clue(own, clue) && !own.clues[clue].is_empty());
            kept().count() > 1
                || kept().any(|clue| clue == 2 || clue == 3)
                || own.clues[2..].iter().all(String::is_empty) && kept().count() > 0
        };
        let is_itself = |own: usize| {
            self.is_intact(own) && usage.clues != then[0].clues && !self.is_tangled(own)
        };
        usage.usage.kind == then[0].usage.kind
            && self.survivor(exported).filter(is_recognisable).is_none_or(is_as_alike)
            && !Self::origin(usage).is_some_and(|own| is_itself(own) && !self.has_double(own))
    }

    /// Whether another use now has all that this one has.
    fn has_double(&self, exported: usize) -> bool {
        let own = &self.base[exported];
        let is_double = |it: &&Seen| it.clues == own.clues && it.usage.text == own.usage.text;
        self.now.iter().filter(is_double).count() > 1
    }

    /// Whether the use's original or new text is also the other of the two for some use.
    fn is_tangled(&self, exported: usize) -> bool {
        let [original, new] = self.edit_of(exported);
        let is_elsewhere = |it: &Seen| it.usage.text == new && it.usage.mark == 0;
        (0..self.exported.len()).any(|other| {
            let [its_original, its_new] = self.edit_of(other);
            self.is_edited(other) && its_new == original
                || self.is_edited(exported) && its_original == new
        }) || self.is_edited(exported) && self.now.iter().any(is_elsewhere)
    }

    /// Whether this use may take an edit that turns its text into `shown`.
    fn may_take(&self, usage: &Seen, shown: &str) -> bool {
        let mut edits =
            (0..self.exported.len()).filter(|&it| self.edit_of(it) == [&usage.usage.text, shown]);
        edits.any(|edit| {
            let twins = || self.twins(edit);
            let all_agree = twins().all(|it| self.wanted[it] == shown)
                && twins().any(|it| self.exported[it].id != self.exported[edit].id);
            // A use that was left, or given other text, takes the edit only if it is not known again.
            let is_unknown = |it: &Seen| {
                Self::origin(it).is_none_or(|own| {
                    self.passes_for(it, edit) || !self.is_intact(own) || self.has_double(own)
                })
            };
            let is_target = |it: &Seen| {
                Self::origin(it) == Some(edit)
                    || self.passes_for(it, edit)
                    || it.usage.kind == self.exported[edit].usage.kind && all_agree
            };
            let is_new_on_its_string = self.now.iter().any(|it| it.id == usage.id && is_target(it))
                && is_unknown(usage)
                && (usage.usage.kind.is_editor_only() || self.is_for_players(edit));
            is_target(usage) || is_new_on_its_string
        })
    }

    fn uses_of_string(&self, exported: usize) -> impl Iterator<Item = usize> {
        (0..self.exported.len())
            .filter(move |&it| self.exported[it].id == self.exported[exported].id)
    }

    fn is_for_players(&self, exported: usize) -> bool {
        self.uses_of_string(exported).any(|it| !self.exported[it].usage.kind.is_editor_only())
    }

    /// Whether the contract leaves no doubt that the use's edit has a place, or has been made.
    fn is_certain(&self, exported: usize) -> bool {
        let Some(now) = self.survivor(exported) else { return false };
        let then = &self.base[exported];
        let rivals = |all: &[Seen], own: &Seen| {
            let is_rival =
                |it: &&Seen| (it.usage.kind, &it.usage.text) == (own.usage.kind, &own.usage.text);
            all.iter().filter(is_rival).count() - 1
        };
        let has_own_timer = |all: &[Seen]| {
            all.iter().filter(|it| it.clues[0] == then.clues[0]).all(|it| {
                it.scene == all.iter().find(|it| it.usage.mark == then.usage.mark).unwrap().scene
            })
        };
        let is_singled_out =
            self.is_intact(exported) && has_own_timer(&self.base) && has_own_timer(&self.now);
        // A Wait, a timer or a line was added to the scene of a text that stands only there.
        let is_unique = rivals(&self.exported, &self.exported[exported]) + rivals(&self.now, now)
            == 0
            && self.now.iter().all(|it| it.usage.mark != 0 || it.scene == now.scene)
            && (now.clues[0] == then.clues[0] || now.clues[1..] == then.clues[1..])
            && !self.is_tangled(exported)
            && !now.usage.text.is_empty();
        let is_merged =
            self.now.iter().any(|it| it.id == now.id && it.usage.mark != now.usage.mark);
        let is_to_be_made = now.usage.text != self.wanted[exported];
        (is_singled_out || is_unique)
            && self.uses_of_string(exported).count() == 1
            && !(is_merged && is_to_be_made)
    }

    /// Whether something else in the map could be taken for the use, with or without its edit.
    fn has_stand_in(&self, exported: usize) -> bool {
        self.uses_of_string(exported).any(|own| {
            self.now.iter().any(|it| {
                Self::origin(it) != Some(own)
                    && self.edit_of(own).contains(&&*it.usage.text)
                    && self.passes_for(it, own)
            })
        })
    }
}

/// Finds the id of the string that a conflict's line or cell is about.
fn id_at(spot: &Spot, file: &[u8]) -> usize {
    let lines = String::from_utf8_lossy(file);
    match *spot {
        Spot::Kept => unreachable!("a file has lines or cells"),
        Spot::Line(line) => {
            let above = Vec::from_iter(lines.lines().take(line));
            let anchor = above.iter().rev().find_map(|it| it.split_once(" @")).unwrap().1;
            anchor.split('-').next().unwrap().parse().unwrap()
        }
        Spot::Cell { row, .. } => {
            crate::workbook::rows_of(file)[row as usize][0].to_string().parse().unwrap()
        }
    }
}

/// Marks the uses, lets some share a string, and gives the text that each is to show.
fn translate(source: &mut Save, wishes: Vec<(Wish, bool)>) -> Vec<String> {
    let (mut strings, mut wanted) = (Vec::<[String; 2]>::new(), Vec::new());
    for ((mark, usage), (wish, shares)) in (1..).zip(source.uses_mut()).zip(wishes) {
        let shared = strings.iter().rposition(|[text, _]| shares && *text == usage.text);
        (usage.mark, usage.string) = (mark, shared.unwrap_or(strings.len()) + 1);
        let new = match wish {
            Wish::Leave => usage.text.clone(),
            Wish::Usual => format!("{} → 번역", usage.text),
            Wish::Own => format!("{} → {mark}", usage.text),
            Wish::Existing(text) => text,
            Wish::Empty => String::new(),
        };
        strings.extend(shared.is_none().then(|| [usage.text.clone(), new]));
        wanted.push(strings[usage.string - 1][1].clone());
    }
    wanted
}

/// `in_conflict` has the exported ids of the strings whose edits were conflicts.
fn judge(history: &History, shown: &[String], in_conflict: &[usize]) -> Result<(), TestCaseError> {
    for (usage, shown) in history.now.iter().zip(shown) {
        let (origin, is_untouched) = (History::origin(usage), *shown == usage.usage.text);
        let has_landed = origin.is_some_and(|it| history.wanted[it] == *shown);
        let is_right = is_untouched || has_landed || history.may_take(usage, shown);
        prop_assert!(is_right, "{usage:?} took another's edit: {shown}");
        let Some(origin) = origin else { continue };
        let is_named = in_conflict.contains(&history.exported[origin].id);
        let is_dropped = is_untouched && !has_landed && !is_named;
        prop_assert!(!is_dropped || history.has_stand_in(origin), "{usage:?} lost its edit");
        let is_refused = is_named || !has_landed;
        prop_assert!(!is_refused || !history.is_certain(origin), "{usage:?} was refused");
    }
    Ok(())
}

fn format() -> impl Strategy<Value = FileFormat> {
    use FileFormat::{Po, Text, Workbook};
    prop_oneof![12 => Just(Text), 12 => Just(Po), 1 => Just(Workbook)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn an_edit_lands_on_its_own_uses_or_is_a_conflict(
        (scenes, names) in (vec(scene(), 1..8), vec(name(), 0..5)),
        wishes in vec((wish(), weighted(0.25)), 32),
        changes in vec(change(), 0..5),
        (is_copy, merges, skipped_ids) in (weighted(0.3), weighted(0.3), 1..3_usize),
        format in format(),
    ) {
        let mut source = Save { scenes, names: names.into_iter().collect(), ..Save::default() };
        let wanted = translate(&mut source, wishes);
        let file = source.export(&wanted.iter().cloned().enumerate().collect(), format);
        let mut base = source.clone();
        if is_copy {
            base.uses_mut().zip(&wanted).for_each(|(usage, text)| usage.text = text.clone());
        }
        let mut now = Save { merges, skipped_ids, ..base.clone() };
        changes.into_iter().for_each(|change| change.apply(&mut now));

        let (shown, conflicts) = now.import(&file);
        let in_conflict: Vec<_> = conflicts.iter().map(|it| id_at(&it.spot, &file)).collect();
        let [exported, base, now] = [&source, &base, &now].map(seen);
        judge(&History { exported, base, now, wanted }, &shown, &in_conflict)?;
    }
}
