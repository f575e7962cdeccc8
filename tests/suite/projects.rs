//! Makes a maker's folder at random: a map, its configuration, its releases and their texts.

use std::fmt::Write;

use calamine::Data;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::builder::{Archive, Charset, Line, Map, Table, Use, story};
use crate::sandbox::{Run, STRLINT, Sandbox, seeded};
use crate::workbook;

/// CP949 cannot hold this, so it keeps a string in UTF-8.
pub const EMOJI: &str = "😀";
/// Only Remastered has this tile.
const NEW_TILE: u16 = 26_640;
const STEPS: [&str; 5] = ["comments", "locations", "switches", "spare-slots", "carriage-returns"];

#[derive(Clone, Debug)]
pub struct Project {
    pub lang: &'static str,
    pub name: &'static str,
    table: Table,
    charset: Charset,
    /// The text grows until STR would have about this size.
    size: usize,
    has_editor_text: bool,
    has_emoji: bool,
    has_new_terrain: bool,
    is_hybrid: bool,
    /// The map lacks these sections.
    without: Vec<&'static str>,
    pub kind: Kind,
    pub has_eud_script: bool,
    /// These are top-level lines of `strlint.toml`.
    pub settings: Vec<&'static str>,
    pub releases: Vec<Release>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Ordinary,
    EudTriggers,
    Compiled,
    Protected,
}

#[derive(Clone, Debug)]
pub struct Release {
    target: Option<&'static str>,
    encoding: Option<&'static str>,
    drop: Vec<&'static str>,
    pub text: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub extension: &'static str,
    is_in_game: bool,
    /// So many of the first lines are edited, and each grows by about half.
    pub edits: usize,
    has_emoji: bool,
    /// The map's first line has been reworded since the export.
    has_conflict: bool,
    skips_conflicts: bool,
}

/// Gives `true` once in so many times.
fn rarely(times: u32) -> impl Strategy<Value = bool> {
    prop::bool::weighted(1.0 / f64::from(times))
}

fn text() -> impl Strategy<Value = Text> {
    let form = (select(vec!["txt", "xlsx", "po"]), any::<bool>(), select(vec![1, 3, 40, 200]));
    (form, rarely(5), rarely(3), rarely(4)).prop_map(
        |((extension, is_in_game, edits), has_emoji, has_conflict, skips_conflicts)| Text {
            extension,
            is_in_game,
            edits,
            has_emoji,
            has_conflict,
            skips_conflicts,
        },
    )
}

pub fn release() -> impl Strategy<Value = Release> {
    (
        select(vec![None, None, Some("str"), Some("classic"), Some("remastered")]),
        select(vec![None, None, None, Some("cp949"), Some("utf-8")]),
        subsequence(STEPS.to_vec(), 0..=2),
        prop::option::of(text()),
    )
        .prop_map(|(target, encoding, drop, text)| {
            // A recipe that asks for both is a mistake in the file, and no project.
            let is_contradiction = target == Some("classic") && encoding == Some("utf-8");
            Release { target, encoding: encoding.filter(|_| !is_contradiction), drop, text }
        })
}

fn settings() -> impl Strategy<Value = Vec<&'static str>> {
    let targets = ["target = 'str'", "target = 'classic'", "target = 'remastered'"];
    let encodings = ["encoding = 'utf-8'", "encoding = 'cp949'"];
    let levels = [
        "budget = 50000",
        "warn-at = 70",
        "rules.near-limit = 'error'",
        "rules.utf8-overflow = 'error'",
    ];
    (
        prop::option::weighted(0.4, select(targets.to_vec())),
        prop::option::weighted(0.2, select(encodings.to_vec())),
        prop_oneof![Just(Vec::new()), subsequence(levels.to_vec(), 1..=2)],
    )
        .prop_map(|(target, encoding, levels)| {
            target.into_iter().chain(encoding).chain(levels).collect()
        })
}

prop_compose! {
    pub fn project()(
        lang in select(vec!["en", "ko"]),
        name in select(vec!["map.scx", "내 맵/달빛 (1).scx"]),
        table in select(vec![Table::Str, Table::StrX]),
        charset in select(vec![Charset::Utf8, Charset::Cp949]),
        size in prop_oneof![3000..20_000_usize, 55_000..67_000_usize, 65_000..100_000_usize, 100_000..170_000_usize],
        (has_editor_text, has_emoji, has_new_terrain) in (any::<bool>(), rarely(6), rarely(6)),
        (is_hybrid, without) in (rarely(8), select(vec![vec![], vec![], vec![], vec![], vec![], vec!["COLR"], vec!["VCOD"]])),
        kind in prop_oneof![
            12 => Just(Kind::Ordinary),
            1 => Just(Kind::EudTriggers),
            1 => Just(Kind::Compiled),
            1 => Just(Kind::Protected),
        ],
        has_eud_script in rarely(6),
        settings in settings(),
        releases in prop::collection::vec(release(), 0..=2),
    ) -> Project {
        Project {
            lang, name, table, charset, size, has_editor_text, has_emoji, has_new_terrain, kind,
            is_hybrid, without, has_eud_script, settings, releases,
        }
    }
}

impl Release {
    pub fn output(number: usize) -> String {
        format!("out/{number}.scx")
    }

    pub fn text_name(&self, number: usize) -> Option<String> {
        self.text.as_ref().map(|text| format!("글 {number}.{}", text.extension))
    }

    fn table(&self, map: &str, number: usize) -> String {
        let output = Self::output(number);
        let mut table = format!("[[release]]\nmap = '{map}'\noutput = '{output}'\n");
        let keys = [("target", self.target), ("encoding", self.encoding)];
        for (key, value) in keys.into_iter().chain([("text", self.text_name(number).as_deref())]) {
            if let Some(value) = value {
                writeln!(table, "{key} = '{value}'").unwrap();
            }
        }
        if !self.drop.is_empty() {
            writeln!(table, "drop = {:?}", self.drop).unwrap();
        }
        if self.text.as_ref().is_some_and(|text| text.skips_conflicts) {
            table += "skip-conflicts = true\n";
        }
        table
    }

    /// Gives the `fix` or `import` that has this recipe in its flags, without an output.
    pub fn command(&self, map: &str, number: usize) -> String {
        let mut command = match self.text_name(number) {
            Some(text) => format!("strlint import \"{map}\" \"{text}\""),
            None => format!("strlint fix \"{map}\""),
        };
        let drop = Some(self.drop.join(",")).filter(|list| !list.is_empty());
        let flags =
            [("target", self.target), ("encoding", self.encoding), ("drop", drop.as_deref())];
        for (flag, value) in flags {
            if let Some(value) = value {
                write!(command, " --{flag} {value}").unwrap();
            }
        }
        if self.text.as_ref().is_some_and(|text| text.skips_conflicts) {
            command += " --skip-conflicts";
        }
        command
    }
}

impl Project {
    pub fn map(&self) -> Map {
        let mut strings = vec![Line::new(Use::Title, "달빛 등대"), Line::message("출발\r\n도착")];
        if self.has_emoji {
            strings.push(Line::message(format!("반가워 {EMOJI}")));
        }
        let (mut size, mut number) = (2100, 0);
        while size < self.size {
            let mut scene = vec![Line::message(format!("{number} {}", story::line(number)))];
            if self.has_editor_text && number % 8 == 0 {
                scene.push(Line::new(Use::Comment, format!("{number}번째 장면의 대화")));
                scene.push(Line::new(Use::Location, format!("{number}번 입구")));
            }
            if self.has_editor_text && number % 100 == 0 {
                scene.push(Line::new(Use::None, format!("옛 대사 {number}")));
                scene.push(Line::message("항해 일지에 새 이야기가 기록되었습니다."));
                scene.push(Line::new(Use::Switch, format!("{number}장 완료")));
            }
            size += scene.iter().map(|it| self.charset.encode(&it.text).len() + 1).sum::<usize>();
            strings.extend(scene);
            number += 1;
        }
        Map {
            table: self.table,
            version: self.is_hybrid.then_some(if self.table == Table::Str { 63 } else { 64 }),
            without: self.without.iter().map(|&name| name.to_owned()).collect(),
            encoding: self.charset,
            tiles: if self.has_new_terrain { vec![(3, 2, NEW_TILE)] } else { Vec::new() },
            eud_trigger: self.kind == Kind::EudTriggers,
            payload: if self.kind == Kind::Compiled { 4800 } else { 0 },
            actions_per_trigger: Some(16),
            ..Map::of(strings)
        }
    }

    /// Gives the file that the maker's editor would write.
    pub fn saved(&self, map: &Map) -> Vec<u8> {
        Archive { is_header_last: self.kind == Kind::Protected, ..Archive::of(map.chk()) }.bytes()
    }

    pub fn judged(&self) -> Option<Charset> {
        if self.settings.contains(&"encoding = 'utf-8'") {
            return Some(Charset::Utf8);
        }
        self.settings.contains(&"encoding = 'cp949'").then_some(Charset::Cp949)
    }

    pub fn config(&self) -> String {
        let mut config = self.settings.iter().map(|line| format!("{line}\n")).collect::<String>();
        for (number, release) in self.releases.iter().enumerate() {
            config += &release.table(self.name, number);
        }
        config
    }

    /// Writes the project into a folder.
    pub fn write(&self, sandbox: &Sandbox) {
        for (number, release) in self.releases.iter().enumerate() {
            self.write_text(sandbox, release, number);
        }
        sandbox.write(self.name, self.saved(&self.map()));
        if self.has_eud_script {
            sandbox.write(&self.name.replace(".scx", ".eps"), "");
        }
        if !self.config().is_empty() {
            sandbox.write("strlint.toml", self.config());
        }
    }

    /// Exports an earlier save of the map, and edits the file.
    pub fn write_text(&self, sandbox: &Sandbox, release: &Release, number: usize) {
        let (Some(text), Some(file)) = (&release.text, release.text_name(number)) else { return };
        let mut earlier = Map { eud_trigger: false, payload: 0, ..self.map().strx() };
        if text.has_conflict {
            let first = earlier.strings.iter_mut().find(|it| it.text.starts_with("0 ")).unwrap();
            first.text += " 예전에는 그랬지.";
        }
        sandbox.write(self.name, earlier.scx());
        let scope = if text.is_in_game { "--in-game" } else { "" };
        self.run(sandbox, &format!("strlint export \"{}\" -o \"{file}\" {scope}", self.name))
            .exits(0);

        let mut edited = 0;
        rewrite(sandbox, &file, |line| {
            let (speaker, words) = line.split_once(": ")?;
            edited += 1;
            let emoji = if text.has_emoji && edited == text.edits { EMOJI } else { "" };
            (edited <= text.edits).then(|| {
                format!("{speaker}: [{edited}] {words} 정말로 그런 일이 있었다니까.{emoji}")
            })
        });
    }

    /// Runs a command line as a shell would, in the project's language.
    pub fn run(&self, sandbox: &Sandbox, line: &str) -> Run {
        let words = arguments(line);
        assert_eq!(words[0], "strlint");
        Run::of(sandbox.command(STRLINT).args(&words[1..]).args(["--lang", self.lang]))
    }
}

/// Splits a command line at the spaces that are not in quotes.
pub fn arguments(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted { words.push(part) } else { words.extend(part.split_whitespace()) }
    }
    words.into_iter().map(str::to_owned).collect()
}

/// Makes few projects, since each takes many runs. `PROJECTS=1000 cargo test` makes more.
pub fn few() -> ProptestConfig {
    let cases = std::env::var("PROJECTS").map_or(24, |count| count.parse().unwrap());
    ProptestConfig { cases, max_shrink_iters: 0, ..seeded() }
}

/// Offers the present text of each string in an exported file, and writes back what is changed.
/// Texts for review, and those with line breaks, are left out.
pub fn rewrite(sandbox: &Sandbox, file: &str, mut change: impl FnMut(&str) -> Option<String>) {
    if file.ends_with(".xlsx") {
        let mut rows = workbook::rows_of(&sandbox.read(file));
        let status = rows[0].iter().position(|it| *it == "strlint status" || *it == "strlint 상태");
        for row in &mut rows[1..] {
            if status.is_some_and(|at| {
                ["review", "검토"].iter().any(|it| row[at].to_string().contains(it))
            }) {
                continue;
            }
            let present = if row[4].to_string().is_empty() { &row[3] } else { &row[4] };
            if let Some(new) = change(&present.to_string()) {
                row[4] = Data::String(new);
            }
        }
        return sandbox.write(file, workbook::saved([workbook::sheet_of(&rows, (0, 0))]));
    }
    let (old, mut new) = (String::from_utf8(sandbox.read(file)).unwrap(), String::new());
    let (mut original, mut is_fuzzy) = ("", false);
    for line in old.lines() {
        let quoted = |keyword| line.strip_prefix(keyword)?.strip_suffix('"');
        original = quoted("msgid \"").unwrap_or(original);
        is_fuzzy = !line.is_empty() && (is_fuzzy || line.starts_with("#, fuzzy"));
        let changed = match (quoted("msgstr \""), line.split_once('\t')) {
            _ if is_fuzzy || line.starts_with('#') => None,
            (Some(""), _) => change(original).map(|text| format!("msgstr \"{text}\"")),
            (Some(present), _) => change(present).map(|text| format!("msgstr \"{text}\"")),
            (None, Some((id, present))) => change(present).map(|text| format!("{id}\t{text}")),
            (None, None) => None,
        };
        writeln!(new, "{}", changed.as_deref().unwrap_or(line)).unwrap();
    }
    sandbox.write(file, new);
}
