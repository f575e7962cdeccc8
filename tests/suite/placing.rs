//! Edits outlive the save: a maker edits a map full of twins, and then an editor saves it again.

use std::collections::{BTreeMap, HashMap, HashSet};

use proptest::prelude::*;
use proptest::sample::Index;
use strlint::edited::EditedMap;
use strlint::edits::{self, Anchors, Edits, Export, FileFormat, NewText};
use strlint::lang::Lang;
use strlint::lint::{Settings, check};

use crate::builder::{Line, Map, Trigger, Use};
use crate::reader;
use crate::sandbox::seeded;

/// One use. Only the test knows its `mark`, by which it follows the use through a save.
#[derive(Clone, Debug)]
struct Spoken {
    mark: usize,
    /// The id of its string in the first save.
    string: usize,
    text: String,
}

#[derive(Clone, Debug)]
struct Scene {
    condition: u32,
    lines: Vec<Spoken>,
}

#[derive(Clone, Debug)]
enum Change {
    Insert(Index, Scene),
    Move(Index, Index),
    Delete(Index),
    Reword(Index, Index),
}

/// Few texts and few conditions, so that twins abound and some cannot be told apart.
fn scene() -> impl Strategy<Value = Scene> {
    let line = prop_oneof![3 => 0..4, 1 => 4..40].prop_map(|it| Spoken {
        mark: 0,
        string: 0,
        text: format!("대사 {it}"),
    });
    (prop_oneof![0..2_u32, 2..1000_u32], prop::collection::vec(line, 1..4))
        .prop_map(|(condition, lines)| Scene { condition, lines })
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        (any::<Index>(), scene()).prop_map(|(at, scene)| Change::Insert(at, scene)),
        any::<(Index, Index)>().prop_map(|(from, to)| Change::Move(from, to)),
        any::<Index>().prop_map(Change::Delete),
        any::<(Index, Index)>().prop_map(|(scene, line)| Change::Reword(scene, line)),
    ]
}

fn spoken(scenes: &[Scene]) -> impl Iterator<Item = &Spoken> {
    scenes.iter().flat_map(|scene| &scene.lines)
}

/// What the editor adds or rewords has the mark 0.
fn changed(mut scenes: Vec<Scene>, changes: Vec<Change>) -> Vec<Scene> {
    for (number, change) in changes.into_iter().enumerate() {
        let count = scenes.len();
        match change {
            Change::Insert(at, scene) => scenes.insert(at.index(count + 1), scene),
            Change::Move(from, to) => {
                let scene = scenes.remove(from.index(count));
                scenes.insert(to.index(count), scene);
            }
            Change::Delete(at) if count > 1 => drop(scenes.remove(at.index(count))),
            Change::Delete(_) => {}
            Change::Reword(scene, line) => {
                *line.get_mut(&mut scene.get_mut(&mut scenes).lines) =
                    Spoken { mark: 0, string: 0, text: format!("고쳐 쓴 말 {number}") };
            }
        }
    }
    scenes
}

/// If it `merges`, equal texts become one string. The ids start at `first`.
fn save(scenes: &[Scene], merges: bool, first: usize) -> Vec<u8> {
    let (mut strings, mut triggers) = (Vec::<&Spoken>::new(), Vec::new());
    for scene in scenes {
        let mut trigger = Trigger::waiting(scene.condition);
        for line in &scene.lines {
            let is_shared = |it: &&Spoken| {
                if merges {
                    it.text == line.text
                } else {
                    it.string == line.string && it.string != 0
                }
            };
            let index = strings.iter().position(is_shared).unwrap_or(strings.len());
            strings.extend((index == strings.len()).then_some(line));
            trigger.push(Trigger::DISPLAY_TEXT, (first + index) as u32);
        }
        triggers.extend(trigger.bytes);
    }
    let texts = std::iter::repeat_n("", first - 1).chain(strings.iter().map(|it| it.text.as_str()));
    let mut sections =
        Map { slots: Some(0), ..Map::of(texts.map(|it| Line::new(Use::None, it))) }.sections();
    *sections.body(b"TRIG") = triggers;
    sections.bytes()
}

fn export(map: &[u8], edits: &BTreeMap<usize, String>, format: FileFormat) -> Vec<u8> {
    let report = check("map.chk", map, &Settings::default()).unwrap();
    let entries = report.document().entries().iter();
    let edits: Edits = entries
        .filter_map(|it| Some((it.id, NewText::plain(edits.get(&(it.id.0 as usize))?))))
        .collect();
    format
        .write(&Export::new(&Anchors::of(report.document()), &edits), "map.chk", Lang::En)
        .unwrap()
}

/// Gives the copy, and the new texts that were in conflict.
fn import(map: &[u8], file: &[u8]) -> (Vec<u8>, Vec<String>) {
    let report = check("map.chk", map, &Settings::default()).unwrap();
    let import = edits::import(file, report.document(), Default::default(), true).unwrap();
    let copy = EditedMap::new(report.into(), import.edits, &[]).write(map).unwrap().unwrap();
    (copy.file, import.conflicts.into_iter().map(|it| it.new_text).collect())
}

/// Whether the contract leaves no doubt that this use's edit has a place.
fn must_land(
    line: &Spoken,
    [before, after]: [&[Scene]; 2],
    edits: &BTreeMap<usize, String>,
    merges: bool,
) -> bool {
    let equals = |scenes| spoken(scenes).filter(|it| it.text == line.text);
    let home = |scenes: &[Scene]| {
        scenes.iter().find(|it| it.lines.iter().any(|it| it.mark == line.mark)).cloned().unwrap()
    };
    let is_alone_in = |scenes: &[Scene]| {
        scenes.iter().filter(|it| it.condition == home(scenes).condition).count() == 1
    };
    let is_singled_out = is_alone_in(before)
        && is_alone_in(after)
        && home(after).lines.iter().all(|it| it.mark != 0);
    let all_agree = equals(before).all(|it| edits.get(&it.string) == edits.get(&line.string));
    let has_one_use = spoken(before).filter(|it| it.string == line.string).count() == 1;
    all_agree || is_singled_out && has_one_use && !merges
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..seeded() })]

    #[test]
    fn an_edit_lands_on_its_own_uses_or_is_a_conflict(
        mut before in prop::collection::vec(scene(), 1..9),
        wishes in prop::collection::vec((prop::option::of(0..3_u8), prop::bool::weighted(0.25)), 24),
        changes in prop::collection::vec(change(), 0..5),
        (merges, first) in (prop::bool::weighted(0.3), 1..4_usize),
        format in prop_oneof![8 => Just(FileFormat::Text), 8 => Just(FileFormat::Po), 1 => Just(FileFormat::Workbook)],
    ) {
        let (mut edits, mut texts) = (BTreeMap::new(), Vec::new());
        for ((mark, line), (wish, shares)) in (1..).zip(before.iter_mut().flat_map(|it| &mut it.lines)).zip(wishes) {
            let shared = texts.iter().rposition(|text| shares && *text == line.text);
            (line.mark, line.string) = (mark, shared.unwrap_or(texts.len()) + 1);
            if shared.is_none() {
                texts.push(line.text.clone());
                // Twins often get one new text, and else each its own.
                let new = wish.map(|wish| format!("{} → {}", line.text, if wish == 0 { mark } else { 0 }));
                edits.extend(new.map(|new| (line.string, new)));
            }
        }
        let file = export(&save(&before, false, 1), &edits, format);
        let after = changed(before.clone(), changes);
        let (copy, conflicts) = import(&save(&after, merges, first), &file);

        let shown = reader::messages(&copy);
        let mut unplaced = HashMap::<&String, HashSet<usize>>::new();
        for (line, shown) in spoken(&after).zip(&shown).filter(|(line, _)| line.mark != 0) {
            match edits.get(&line.string) {
                Some(new) if new == shown => {}
                Some(new) => {
                    prop_assert!(!must_land(line, [&before, &after], &edits, merges), "{line:?} was refused");
                    prop_assert_eq!(shown, &line.text, "{:?} took another's edit", line);
                    unplaced.entry(new).or_default().insert(line.string);
                }
                None => prop_assert_eq!(shown, &line.text, "{:?} was left, and took an edit", line),
            }
        }
        for (new, strings) in unplaced {
            prop_assert!(conflicts.iter().filter(|it| *it == new).count() >= strings.len(), "{new} was dropped");
        }
        // A file that has gone in whole has nothing more to do in its own result.
        let has_every_use = spoken(&after).filter(|it| it.mark != 0).count() == spoken(&before).count();
        if conflicts.is_empty() && has_every_use {
            let (again, conflicts) = import(&copy, &file);
            prop_assert_eq!((reader::messages(&again), conflicts), (shown, Vec::new()));
        }
    }
}
