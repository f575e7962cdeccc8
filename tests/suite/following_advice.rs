//! A maker who knows nothing but what strlint prints comes to an end, and loses nothing on the way.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::builder::{Charset, Map, Use};
use crate::projects::{self, EMOJI, Kind, Project, Release, arguments, project, rewrite};
use crate::sandbox::{Run, Sandbox};
use crate::workbook;

/// Advice that names a new file each time is never the same, and may still go round in a circle.
const MOST_STEPS: usize = 40;

struct Maker<'a> {
    project: &'a Project,
    sandbox: Sandbox,
    /// The maker's editor has this open.
    map: Map,
    met: HashSet<String>,
    /// A failure shows all that was run and printed.
    history: String,
}

impl<'a> Maker<'a> {
    fn new(project: &'a Project, sandbox: Sandbox) -> Self {
        project.write(&sandbox);
        Self { project, sandbox, map: project.map(), met: HashSet::new(), history: String::new() }
    }

    /// Runs a command, and does what it says, until it has no more to say. Gives its last status.
    fn follow(&mut self, command: &str) -> i32 {
        let is_lint = !command.starts_with("strlint build") && !writes_copy(command);
        loop {
            let dry = if is_lint { "" } else { "--dry-run" };
            let said = self.project.run(&self.sandbox, &format!("{command} {dry} --format json"));
            let run = self.run(command);
            let said = said.json();
            let Some(next) = next_steps(&said).into_iter().next() else {
                if run.status != 0 && self.do_by_hand(&said["maps"][0]) {
                    continue;
                }
                if is_lint && run.status == 0 {
                    self.assert_source_is_safe(&said["maps"][0]);
                }
                return run.status;
            };

            let key =
                json!([next["action"], next["release"], next["cut"]["reaches"], next["commands"]]);
            assert!(self.met.insert(key.to_string()), "the same advice again:\n{}", self.history);
            assert!(self.met.len() < MOST_STEPS, "the advice does not end:\n{}", self.history);
            let mut commands: Vec<String> =
                serde_json::from_value(next["commands"].clone()).unwrap();
            for advised in &mut commands {
                // The dry run has not written the file that a second run replaces.
                if run.times(&format!("{advised} --force")) > 0 {
                    *advised += " --force";
                }
                let forced = advised.replace(" --remember", " --force --remember");
                if run.times(&forced) > 0 {
                    *advised = forced;
                }
                let is_printed = run.times(advised) > 0 || has_mended(&run);
                assert!(is_printed, "{advised} is not printed:\n{}", self.history);
            }
            if next["action"] == "mend" {
                self.mend(&next, &commands, command, &run);
                if writes_copy(command) && run.status == 0 {
                    return 0;
                }
                continue;
            }
            if commands.first().is_some_and(|it| it.contains("--strx")) {
                self.lift(&commands.remove(0));
            } else if next["action"] == "strx" || next["action"] == "resave" {
                self.save_anew(next["action"] == "strx");
            }
            self.take(&next, &commands, command);
            // The advice for one copy ends in the command that takes the place of this one.
            if let Some(last) = commands.last().filter(|it| writes_copy(command) && writes_copy(it))
            {
                return self.follow(last);
            }
            if let Some(last) = commands.last().filter(|it| writes_copy(it)) {
                assert_eq!(self.follow(last), 0, "{}", self.history);
            }
        }
    }

    /// A maker who is told that there is nothing to do goes on adding text.
    fn assert_source_is_safe(&self, report: &Value) {
        let is_edited = report["table"]["kind"] == "STR" && report["table"]["payload_bytes"] == 0;
        let is_full = report["budget"]["used"].as_u64().unwrap() * 10 >= 65_535 * 9;
        assert!(!(is_edited && is_full), "the source is in danger:\n{}", self.history);
    }

    /// Writes the source with STRx, and puts that in its place.
    fn lift(&mut self, command: &str) {
        assert_eq!(self.run(command).status, 0, "{}", self.history);
        let copy = self.sandbox.path(&argument_behind(command, "-o"));
        std::fs::rename(copy, self.sandbox.path(self.project.name)).unwrap();
        self.map = Map { version: None, ..self.map.clone().strx() };
    }

    /// Saves the map as a whole Brood War map. In one that strlint cannot write, the editor itself
    /// switches to STRx.
    fn save_anew(&mut self, is_for_strx: bool) {
        if is_for_strx && self.project.kind != Kind::Ordinary {
            self.map = self.map.clone().strx();
        }
        self.map = Map { version: None, without: Vec::new(), ..self.map.clone() };
        self.save();
    }

    /// Puts the mended copy in the map's place, or where there is none, the editor's own file.
    fn mend(&mut self, next: &Value, commands: &[String], asked: &str, run: &Run) {
        self.map = Map { version: None, ..self.map.clone().strx() };
        let Some(advised) = commands.last() else { return self.save() };
        let mut writer = asked;
        if !has_mended(run) {
            self.take(next, commands, asked);
            assert!(has_mended(&self.run(advised)), "{}", self.history);
            writer = advised;
        }
        let copy = self.sandbox.read(&argument_behind(writer, "-o"));
        self.sandbox.write(self.project.name, copy);
    }

    /// Does what an error's help says where strlint has no command, and says whether there was such.
    fn do_by_hand(&mut self, report: &Value) -> bool {
        let error = &report["diagnostics"][0];
        assert!(self.met.insert(error.to_string()), "the same help again:\n{}", self.history);
        match error["rule"].as_str() {
            Some("utf8-overflow") => {
                let over = report["budget"]["projected"]["utf8"].as_i64().unwrap() - 65_535;
                self.cut_in_editor(over, &json!([]), Charset::Utf8);
            }
            // No release can be made of a map that strlint does not write.
            Some("release-refused") if self.project.kind != Kind::Ordinary => {
                let mut config = self.config();
                config.as_table_mut().unwrap().remove("release");
                self.sandbox.write("strlint.toml", toml::to_string(&config).unwrap());
            }
            _ => return false,
        }
        true
    }

    /// Does all of a step but the command that writes its copy.
    fn take(&mut self, next: &Value, commands: &[String], asked: &str) {
        for command in commands.iter().filter(|it| !writes_copy(it)) {
            let run = self.run(command);
            assert!(
                run.status == 0 || run.status == 1 && command.contains("--remember"),
                "{}",
                self.history
            );
        }
        if let Some(bytes) = next["cut"]["bytes"].as_i64() {
            let help = next["help"].as_str().unwrap();
            match commands.last() {
                Some(import) => self.cut_in_file(&arguments(import)[3], bytes, help),
                None => {
                    let is_converted = next["steps"].as_array().unwrap().contains(&json!("cp949"));
                    let usual = if is_converted { Charset::Cp949 } else { self.map.encoding };
                    self.cut_in_editor(
                        bytes,
                        &next["steps"],
                        self.project.judged().unwrap_or(usual),
                    );
                }
            }
        }
        if next["action"] == "retype" {
            self.retype(next["help"].as_str().unwrap(), asked);
        }
    }

    /// Runs a command, and sees that no edit and no key of the configuration is lost by it.
    fn run(&mut self, command: &str) -> Run {
        let (config, edits) = (self.config(), self.edits());
        let run = self.project.run(&self.sandbox, command);
        self.history += &format!("$ {command}\n{}{}exit {}\n\n", run.out, run.err, run.status);
        assert_eq!(self.edits(), edits, "{}", self.history);
        let is_choice = command.contains("--target remastered");
        assert!(keeps(&config, &self.config(), is_choice), "{config}\n{}", self.history);
        run
    }

    fn config(&self) -> toml::Value {
        let text = std::fs::read_to_string(self.sandbox.path("strlint.toml")).unwrap_or_default();
        toml::from_str(&text).unwrap()
    }

    fn text_files(&self) -> Vec<String> {
        self.sandbox
            .names()
            .into_iter()
            .filter(|it| it.starts_with('글') && !it.ends_with(".bak"))
            .collect()
    }

    /// Lists the numbers that the edits in each text file have.
    fn edits(&self) -> Vec<BTreeSet<String>> {
        let number = regex::Regex::new(r": \[\d+\]").unwrap();
        let mut edits = Vec::new();
        for name in self.text_files() {
            let file = self.sandbox.read(&name);
            let text = if name.ends_with(".xlsx") {
                format!("{:?}", workbook::rows_of(&file))
            } else {
                String::from_utf8(file).unwrap()
            };
            edits.push(number.find_iter(&text).map(|it| it.as_str().to_owned()).collect());
        }
        edits
    }

    /// Cuts what is asked for, and not a syllable more.
    fn cut_in_file(&mut self, file: &str, mut bytes: i64, help: &str) {
        let charset = match (help.contains("UTF-8"), help.contains("CP949")) {
            (true, _) => Charset::Utf8,
            (false, true) => Charset::Cp949,
            (false, false) => self.map.encoding,
        };
        rewrite(&self.sandbox, file, |line| shortened(line, &mut bytes, charset));
        assert!(bytes <= 0, "there is not so much to cut:\n{}", self.history);
    }

    fn cut_in_editor(&mut self, mut bytes: i64, steps: &Value, charset: Charset) {
        let map = &mut self.map;
        for step in steps.as_array().unwrap() {
            match step.as_str().unwrap() {
                "unused" => map.strings.retain(|it| it.usage != Use::None),
                "duplicates" => {
                    let mut seen = HashSet::new();
                    map.strings.retain(|it| seen.insert(it.text.clone()));
                }
                "comments" => map.strings.retain(|it| it.usage != Use::Comment),
                "locations" => map.strings.retain(|it| it.usage != Use::Location),
                "switches" => map.strings.retain(|it| it.usage != Use::Switch),
                "spare-slots" => map.slots = Some(0),
                "carriage-returns" => map.strings[1].text.retain(|it| it != '\r'),
                "cp949" => map.encoding = Charset::Cp949,
                other => panic!("{other} saves nothing in this map:\n{}", self.history),
            }
        }
        for line in &mut map.strings {
            line.text = shortened(&line.text, &mut bytes, charset).unwrap_or(line.text.clone());
        }
        self.save();
    }

    fn retype(&mut self, help: &str, asked: &str) {
        for file in self.text_files() {
            if help.contains(&file) || asked.contains(&file) {
                rewrite(&self.sandbox, &file, |line| {
                    line.contains(EMOJI).then(|| line.replace(EMOJI, ""))
                });
            }
        }
        if help.contains("editor") || help.contains("에디터") {
            for line in &mut self.map.strings {
                line.text = line.text.replace(EMOJI, "");
            }
            self.save();
        }
    }

    fn save(&self) {
        self.sandbox.write(self.project.name, self.project.saved(&self.map));
    }
}

/// Takes characters off the end of a line of dialogue, while there are bytes to cut.
fn shortened(line: &str, bytes: &mut i64, charset: Charset) -> Option<String> {
    let kept = line.find("] ").or(line.find(": "))? + 1;
    // A string with an emoji is UTF-8 in any map.
    if *bytes <= 0 || line.contains(EMOJI) {
        return None;
    }
    let mut line = line.to_owned();
    while *bytes > 0 && line.len() > kept || line.ends_with(' ') {
        *bytes -= charset.encode(&line.pop()?.to_string()).len() as i64;
    }
    Some(line)
}

/// Whether all that the configuration said still stands. Only the choice of Remastered may change
/// a target.
fn keeps(before: &toml::Value, after: &toml::Value, is_choice: bool) -> bool {
    match (before, after) {
        (toml::Value::Table(before), toml::Value::Table(after)) => {
            before.iter().all(|(key, value)| {
                after
                    .get(key)
                    .is_some_and(|it| is_choice && key == "target" || keeps(value, it, is_choice))
            })
        }
        (toml::Value::Array(before), toml::Value::Array(after)) => {
            before.iter().all(|value| after.iter().any(|it| keeps(value, it, is_choice)))
        }
        _ => before == after,
    }
}

fn next_steps(said: &Value) -> Vec<Value> {
    let items = said["maps"].as_array().or(said["releases"].as_array());
    let steps = items.map_or(vec![said], |items| items.iter().collect());
    steps.into_iter().map(|it| it["next"].clone()).filter(|it| !it.is_null()).collect()
}

/// Whether the run has written a copy that is to take a damaged map's place.
fn has_mended(run: &Run) -> bool {
    let says = |words: [&str; 2]| words.iter().any(|it| run.times(it) > 0);
    says(["Keep the damaged file", "손상된 파일은 이름을 바꿔"])
        && !says(["Do not save", "저장하지 마세요"])
}

fn writes_copy(command: &str) -> bool {
    command.starts_with("strlint fix") || command.starts_with("strlint import")
}

fn argument_behind(command: &str, flag: &str) -> String {
    arguments(command).into_iter().skip_while(|it| it != flag).nth(1).unwrap()
}

proptest! {
    #![proptest_config(projects::few())]

    #[test]
    fn the_advice_of_the_lint_ends(project in project()) {
        let mut maker = Maker::new(&project, Sandbox::new());
        let status = maker.follow(&format!("strlint \"{}\"", project.name));
        prop_assert_eq!(status, 0, "{}", maker.history);
        if maker.config().get("release").is_some() {
            prop_assert_eq!(maker.follow("strlint build"), 0, "{}", maker.history);
        }
    }

    #[test]
    fn the_advice_of_build_ends(project in project(), release in projects::release()) {
        let releases = [project.releases.clone(), vec![release]].concat();
        let mut project = project;
        (project.releases, project.kind) = (releases, Kind::Ordinary);
        let mut maker = Maker::new(&project, Sandbox::new());
        prop_assert_eq!(maker.follow("strlint build"), 0, "{}", maker.history);
    }

    #[test]
    fn the_advice_of_fix_and_import_ends(project in project(), release in projects::release()) {
        let mut project = project;
        (project.releases, project.kind) = (Vec::new(), Kind::Ordinary);
        let sandbox = Sandbox::new();
        project.write_text(&sandbox, &release, 0);
        let mut maker = Maker::new(&project, sandbox);
        let command = format!("{} -o {}", release.command(project.name, 0), Release::output(0));
        prop_assert_eq!(maker.follow(&command), 0, "{}", maker.history);
    }
}
