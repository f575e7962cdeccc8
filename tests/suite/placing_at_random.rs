//! Imports edits into made-up histories, and judges every use by what the generator knows.
//!
//! No program can tell a line that was moved from one that was deleted and typed again. So the
//! judge does not ask how alike two uses look. It asks whether the generator has left a use
//! *settled*, in a place that is still its own, and it allows a mix-up only among the others.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use strlint::edits::FileFormat;

use crate::history::{FIRST_OWN_TIMER, History, history};
use crate::sandbox::seeded;
use crate::save::{Kind, Mark, Save, Scene};
use crate::workbook;

#[derive(Clone, Copy, Debug)]
enum File {
    Anchored(FileFormat),
    /// Some tools drop the comments of a PO file.
    PoWithoutAnchors,
    WorkbookWithoutAnchors,
}

fn file() -> impl Strategy<Value = File> {
    // A workbook is slow to write.
    prop_oneof![
        12 => Just(File::Anchored(FileFormat::Text)),
        12 => Just(File::Anchored(FileFormat::Po)),
        1 => Just(File::Anchored(FileFormat::Workbook)),
        6 => Just(File::PoWithoutAnchors),
        2 => Just(File::WorkbookWithoutAnchors),
    ]
}

impl File {
    fn write(self, history: &History) -> Vec<u8> {
        let new_texts = history.wanted.iter().cloned().enumerate().collect();
        let export = |format| history.exported.export(&new_texts, format);
        match self {
            Self::Anchored(format) => export(format),
            Self::PoWithoutAnchors => {
                let file = String::from_utf8(export(FileFormat::Po)).unwrap();
                let lines = file.split_inclusive('\n').filter(|line| !line.starts_with("#."));
                String::from_iter(lines).into_bytes()
            }
            Self::WorkbookWithoutAnchors => {
                workbook::without_anchors(&export(FileFormat::Workbook))
            }
        }
    }
}

/// Every format has its rows in the same order, and a text file starts each with its string's id.
fn string_of_each_row(save: &Save) -> Vec<usize> {
    let file = String::from_utf8(save.export(&BTreeMap::new(), FileFormat::Text)).unwrap();
    let rows = file.lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(id, _)| id.parse().unwrap()).collect()
}

/// One use in the exported save or in the later one.
#[derive(Debug)]
struct Line {
    mark: Option<Mark>,
    kind: Kind,
    text: String,
    string: usize,
    /// The position of its scene, unless it is a name.
    scene: Option<usize>,
    /// It is a name, or its scene has a timer that no other scene has.
    has_own_place: bool,
}

fn lines(save: &Save) -> Vec<Line> {
    let mut scenes = vec![None; save.names.len()];
    for (position, scene) in save.scenes.iter().enumerate() {
        scenes.extend(scene.actions.iter().flatten().map(|_| Some(position)));
    }
    let has_own_timer = |scene: &Scene| !scene.is_briefing && scene.timer >= FIRST_OWN_TIMER;

    let mut lines = Vec::new();
    for ((usage, string), scene) in save.uses().zip(save.ids()).zip(scenes) {
        lines.push(Line {
            mark: usage.mark,
            kind: usage.kind,
            text: usage.text.clone(),
            string,
            scene,
            has_own_place: scene.is_none_or(|scene| has_own_timer(&save.scenes[scene])),
        });
    }
    lines
}

struct Judge<'a> {
    history: &'a History,
    file: File,
    exported: Vec<Line>,
    now: Vec<Line>,
    /// The exported strings whose edits were conflicts.
    in_conflict: BTreeSet<usize>,
}

impl Judge<'_> {
    /// The text that a use is to show. A new one is to keep its own.
    fn wanted<'a>(&'a self, line: &'a Line) -> &'a str {
        match line.mark {
            Some(Mark(position)) => &self.history.wanted[position],
            None => &line.text,
        }
    }

    fn is_settled(&self, line: &Line) -> bool {
        let Some(mark) = line.mark else { return false };
        // Only an anchor remembers the order of scenes that are alike.
        let has_kept_order = self.history.scene_changes == 0 && self.is_anchored();
        let is_in_place = line.has_own_place || has_kept_order;
        is_in_place && !self.history.disturbed.contains(&mark)
    }

    fn is_anchored(&self) -> bool {
        matches!(self.file, File::Anchored(_))
    }

    fn has_either_text(&self, line: &Line, edit: &Line) -> bool {
        line.text == edit.text || line.text == self.wanted(edit)
    }

    /// Whether a use may show an edit that was not made for it.
    fn may_show_anothers_edit(&self, line: &Line, shown: &str) -> bool {
        if self.is_settled(line) {
            return false;
        }
        let mut edits = self
            .exported
            .iter()
            .filter(|edit| edit.text == line.text && self.wanted(edit) == shown);
        edits.any(|edit| {
            // An edit reaches every use of its string, but no further than it did in the export.
            let is_in_bounds = line.kind.is_editor_only() || self.was_for_players(edit);
            let mut on_its_string = self.now.iter().filter(|other| other.string == line.string);
            is_in_bounds && on_its_string.any(|other| self.may_pass_for(other, edit))
        })
    }

    fn may_pass_for(&self, line: &Line, edit: &Line) -> bool {
        if line.mark == edit.mark || !self.is_anchored() {
            return true;
        }
        let twins =
            || self.exported.iter().filter(|it| it.kind == edit.kind && it.text == edit.text);
        let twins_agree = twins().any(|twin| twin.string != edit.string)
            && twins().all(|twin| self.wanted(twin) == self.wanted(edit));
        line.kind == edit.kind && (twins_agree || !self.is_settled(line) && !self.is_settled(edit))
    }

    fn was_for_players(&self, edit: &Line) -> bool {
        let is_for_players = |it: &Line| it.string == edit.string && !it.kind.is_editor_only();
        !self.is_anchored() || self.exported.iter().any(is_for_players)
    }

    /// Whether some other use, with the original or the new text, may have been taken for this one
    /// or for another use of its string.
    fn has_stand_in(&self, edit: &Line) -> bool {
        let uses_of_string = || self.exported.iter().filter(|usage| usage.string == edit.string);
        self.now.iter().filter(|line| line.mark != edit.mark).any(|line| {
            // Without an anchor, nothing tells a new line from the settled one.
            if self.is_settled(edit) && (self.is_anchored() || line.mark.is_some()) {
                return false;
            }
            if line.text == edit.text {
                return uses_of_string().any(|usage| self.may_pass_for(line, usage));
            }
            let is_of_kind = uses_of_string().any(|usage| usage.kind == line.kind);
            line.text == self.wanted(edit) && (is_of_kind || !self.is_anchored())
        })
    }

    /// Whether the contract leaves no doubt where this use's edit goes.
    fn must_land(&self, edit: &Line, line: &Line) -> bool {
        let shares_string = |all: &[Line], own: &Line| {
            all.iter().any(|other| other.string == own.string && other.mark != own.mark)
        };
        if shares_string(&self.exported, edit) || shares_string(&self.now, line) {
            return false;
        }
        // A text that stands nowhere else outlasts any one change.
        if self.has_own_texts(edit) && self.history.scene_changes <= 1 {
            return true;
        }
        // A twin is found in its own place, unless the other twin is in that scene too.
        let is_beside_it = |other: &&Line| {
            line.scene.is_some() && other.scene == line.scene && other.mark != line.mark
        };
        let is_alone =
            !self.now.iter().filter(is_beside_it).any(|it| self.has_either_text(it, edit));
        self.is_anchored() && self.is_settled(edit) && edit.has_own_place && is_alone
    }

    /// Whether no other use ever had, or was to get, this one's original or new text.
    fn has_own_texts(&self, edit: &Line) -> bool {
        let texts = [&edit.text, self.wanted(edit)];
        let mut others = self.exported.iter().chain(&self.now).filter(|it| it.mark != edit.mark);
        !texts.contains(&"")
            && others.all(|it| !texts.contains(&&*it.text) && !texts.contains(&self.wanted(it)))
    }

    fn judge(&self, shown: &[String]) -> Result<(), TestCaseError> {
        for (line, shown) in self.now.iter().zip(shown) {
            if *shown != line.text && shown != self.wanted(line) {
                let is_allowed = self.may_show_anothers_edit(line, shown);
                prop_assert!(is_allowed, "{line:?} took another's edit: {shown}");
            }
        }

        for edit in self.exported.iter().filter(|edit| edit.text != self.wanted(edit)) {
            let is_conflict = self.in_conflict.contains(&edit.string);
            let Some(at) = self.now.iter().position(|line| line.mark == edit.mark) else {
                let is_accounted_for = is_conflict || self.has_stand_in(edit);
                prop_assert!(is_accounted_for, "{edit:?} is gone, and its edit was not named");
                continue;
            };
            let has_landed = shown[at] == self.wanted(edit);
            if self.must_land(edit, &self.now[at]) {
                prop_assert!(has_landed && !is_conflict, "{edit:?} was refused");
            }
            prop_assert!(
                has_landed || is_conflict || self.has_stand_in(edit),
                "{edit:?} lost its edit"
            );
        }
        Ok(())
    }
}

fn cases() -> u32 {
    std::env::var("HISTORIES").map_or(2000, |count| count.parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: cases(), ..seeded() })]

    #[test]
    fn an_edit_lands_on_its_own_uses_or_is_a_conflict(history in history(), file in file()) {
        let (shown, conflicts) = history.now.import(&file.write(&history));
        let strings = string_of_each_row(&history.exported);
        let judge = Judge {
            history: &history,
            file,
            exported: lines(&history.exported),
            now: lines(&history.now),
            in_conflict: conflicts.iter().map(|conflict| strings[conflict.row.index()]).collect(),
        };
        judge.judge(&shown)?;
    }
}
