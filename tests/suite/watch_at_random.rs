//! Random things happen to a project under `build --watch`. After each, every output comes to be
//! what `fix` or `import` would write now, or the screen says why not.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::builder::{Line, Map, Use};
use crate::sandbox::{Sandbox, seeded};

/// The promise is five seconds, but other tests share this machine.
const DEADLINE: Duration = Duration::from_secs(60);
const OUTPUTS: [&str; 2] = ["project/out/old.scx", "project/en.scx"];

#[derive(Clone, Copy, Debug)]
enum Input {
    Map,
    Text,
}

#[derive(Clone, Copy, Debug)]
enum Way {
    InPlace,
    ByRename,
    InTwoHalves,
    WithTheSameTime,
    /// The file cannot be read for so many milliseconds afterwards.
    Locked(u64),
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Save(Input, Way),
    /// A `classic` release cannot have this save.
    SaveEmoji,
    ChangeRecipe,
    BreakConfigForAMoment,
    DeleteOutput(usize),
    DeleteOutputFolder,
    CopyFirstOutputBack(usize),
    EditOutput(usize),
    /// The folder is moved away, and another with a later save takes its name.
    ReplaceFolder,
}

fn event() -> impl Strategy<Value = Event> {
    let input = prop_oneof![Just(Input::Map), Just(Input::Text)];
    let way = prop_oneof![
        Just(Way::InPlace),
        Just(Way::ByRename),
        Just(Way::InTwoHalves),
        Just(Way::WithTheSameTime),
        (300..3500_u64).prop_map(Way::Locked),
    ];
    prop_oneof![
        6 => (input, way).prop_map(|(input, way)| Event::Save(input, way)),
        1 => Just(Event::SaveEmoji),
        1 => Just(Event::ChangeRecipe),
        1 => Just(Event::BreakConfigForAMoment),
        1 => (0..2_usize).prop_map(Event::DeleteOutput),
        1 => Just(Event::DeleteOutputFolder),
        1 => (0..2_usize).prop_map(Event::CopyFirstOutputBack),
        1 => (0..2_usize).prop_map(Event::EditOutput),
        1 => Just(Event::ReplaceFolder),
    ]
}

struct Game {
    sandbox: Sandbox,
    watch: Option<Child>,
    exported: String,
    /// Every save has another number, and the same size.
    saves: usize,
    has_emoji: bool,
    drops_comments: bool,
    first_outputs: Vec<Vec<u8>>,
    /// What the maker has put in each output's place.
    by_hand: [Option<Vec<u8>>; 2],
}

impl Game {
    fn start() -> Self {
        let mut game = Self {
            sandbox: Sandbox::new(),
            watch: None,
            exported: String::new(),
            saves: 100,
            has_emoji: false,
            drops_comments: false,
            first_outputs: Vec::new(),
            by_hand: [None, None],
        };
        game.save(Input::Map, Way::InPlace);
        game.exported = game.sandbox.run("export project/map.scx").exits(0).out;
        game.save(Input::Text, Way::InPlace);
        game.configure();

        let screen = File::create(game.sandbox.path("screen")).unwrap();
        // The watcher runs as another user, so that a file can be closed to it.
        let mut command = game.sandbox.unprivileged();
        game.sandbox.set_mode(".", 0o777);
        game.sandbox.set_mode("project", 0o777);
        command.current_dir(game.sandbox.path("project")).args(["build", "--watch"]);
        game.watch =
            Some(command.stdout(screen.try_clone().unwrap()).stderr(screen).spawn().unwrap());
        game.assert_caught_up(&[]);
        game.first_outputs = OUTPUTS.map(|output| game.sandbox.read(output)).into();
        game
    }

    fn configure(&self) {
        let drop = if self.drops_comments { "drop = ['comments']" } else { "" };
        let config = format!(
            "[[release]]\nmap = 'map.scx'\noutput = 'out/old.scx'\ntarget = 'classic'\n{drop}\n\
             [[release]]\nmap = 'map.scx'\noutput = 'en.scx'\ntext = 'texts/en.txt'\n"
        );
        self.sandbox.write("project/strlint.toml", config);
    }

    fn save(&mut self, input: Input, way: Way) {
        self.saves += 1;
        let (name, bytes) = match input {
            Input::Map => {
                let line = format!("{} {}", if self.has_emoji { "😀" } else { "배 " }, self.saves);
                let lines =
                    [Line::message("달빛"), Line::message(line), Line::new(Use::Comment, "1장")];
                // An archive's size would change with its text.
                ("project/map.scx", Map::of(lines).chk())
            }
            Input::Text => {
                let text = self.exported.replacen("달빛", &format!("Moon {}", self.saves), 1);
                ("project/texts/en.txt", text.into_bytes())
            }
        };
        let sandbox = &self.sandbox;
        match way {
            Way::InPlace => sandbox.write(name, bytes),
            Way::WithTheSameTime => sandbox.write_unseen(name, bytes),
            Way::ByRename => {
                sandbox.write("saved", bytes);
                fs::rename(sandbox.path("saved"), sandbox.path(name)).unwrap();
            }
            Way::InTwoHalves => {
                sandbox.write(name, &bytes[..bytes.len() / 2]);
                sleep(Duration::from_millis(400));
                sandbox.write(name, bytes);
            }
            Way::Locked(milliseconds) => {
                sandbox.write("saved", bytes);
                sandbox.set_mode("saved", 0o000);
                fs::rename(sandbox.path("saved"), sandbox.path(name)).unwrap();
                sleep(Duration::from_millis(milliseconds));
                sandbox.set_mode(name, 0o666);
            }
        }
    }

    fn play(&mut self, event: Event) {
        match event {
            Event::Save(input, way) => {
                self.has_emoji &= matches!(input, Input::Text);
                self.save(input, way);
            }
            Event::SaveEmoji => {
                self.has_emoji = true;
                self.save(Input::Map, Way::InPlace);
            }
            Event::ChangeRecipe => {
                self.drops_comments ^= true;
                self.configure();
            }
            Event::BreakConfigForAMoment => {
                self.sandbox.write("project/strlint.toml", "[[release]");
                sleep(Duration::from_millis(400));
                self.configure();
            }
            Event::DeleteOutput(output) => {
                let _ = fs::remove_file(self.sandbox.path(OUTPUTS[output]));
                self.by_hand[output] = None;
            }
            Event::DeleteOutputFolder => {
                let _ = fs::remove_dir_all(self.sandbox.path("project/out"));
                self.by_hand[0] = None;
            }
            Event::CopyFirstOutputBack(output) => {
                self.put(output, &self.first_outputs[output]);
                self.by_hand[output] = None;
            }
            Event::EditOutput(output) => {
                let edited = Map::saying(&[&format!("손으로 {}", self.saves)]).scx();
                self.put(output, &edited);
                self.by_hand[output] = Some(edited);
            }
            Event::ReplaceFolder => {
                let old = format!("old-{}", self.saves);
                fs::rename(self.sandbox.path("project"), self.sandbox.path(&old)).unwrap();
                self.save(Input::Map, Way::InPlace);
                self.save(Input::Text, Way::InPlace);
                self.sandbox.set_mode("project", 0o777);
                self.configure();
                self.by_hand = [None, None];
            }
        }
    }

    fn put(&self, output: usize, bytes: &[u8]) {
        self.sandbox.write(OUTPUTS[output], bytes);
        self.sandbox.set_mode(OUTPUTS[output], 0o666);
        let _ =
            fs::set_permissions(self.sandbox.path("project/out"), Permissions::from_mode(0o777));
    }

    /// Gives the bytes of each release, or `None` for one with an error.
    fn expected(&self) -> [Option<Vec<u8>>; 2] {
        let drop = if self.drops_comments { "--drop comments" } else { "" };
        let commands = [
            format!("fix project/map.scx --target classic {drop}"),
            "import project/map.scx project/texts/en.txt".to_owned(),
        ];
        commands.map(|command| {
            let run = self.sandbox.run(&format!("{command} -o expected.scx --force"));
            (run.status == 0).then(|| self.sandbox.read("expected.scx"))
        })
    }

    fn screen(&self) -> String {
        String::from_utf8_lossy(&self.sandbox.read("screen")).into_owned()
    }

    /// Whether the last that the screen says of this output is that it was not written.
    fn says_not_written(&self, output: &str) -> bool {
        let screen = self.screen();
        let start = format!("{}: ", output.trim_start_matches("project/"));
        screen
            .lines()
            .rfind(|it| it.starts_with(&start))
            .is_some_and(|it| it.contains("not written"))
    }

    fn assert_falls_quiet(&self) {
        let start = Instant::now();
        let mut screen = String::new();
        while screen != self.screen() {
            screen = self.screen();
            assert!(start.elapsed() < DEADLINE, "{screen}");
            sleep(Duration::from_secs(4));
        }
    }

    fn assert_caught_up(&self, history: &[Vec<Event>]) {
        let start = Instant::now();
        for ((output, expected), by_hand) in OUTPUTS.iter().zip(self.expected()).zip(&self.by_hand)
        {
            let is_right = || {
                let found = fs::read(self.sandbox.path(output)).ok();
                if by_hand.is_some() {
                    assert!(found == *by_hand, "{output} was replaced after {history:?}");
                }
                if by_hand.is_some() || expected.is_none() {
                    return self.says_not_written(output);
                }
                found == expected && !self.says_not_written(output)
            };
            while !is_right() {
                assert!(
                    start.elapsed() < DEADLINE,
                    "{output} after {history:?}:\n{}",
                    self.screen()
                );
                sleep(Duration::from_millis(50));
            }
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if let Some(watch) = &mut self.watch {
            let _ = watch.kill().and_then(|()| watch.wait());
        }
    }
}

#[test]
fn every_output_catches_up_or_the_screen_says_why_not() {
    let games = std::env::var("PROJECTS").map_or(8, |count| count.parse().unwrap());
    let mut runner = TestRunner::new(seeded());
    let rounds = prop::collection::vec(prop::collection::vec(event(), 1..3), 10);
    // A game spends its time waiting, so they are played side by side.
    std::thread::scope(|scope| {
        for _ in 0..games {
            let rounds = rounds.new_tree(&mut runner).unwrap().current();
            scope.spawn(move || {
                let mut game = Game::start();
                for (number, events) in rounds.iter().enumerate() {
                    events.iter().for_each(|&event| game.play(event));
                    game.assert_caught_up(&rounds[..=number]);
                }
                game.assert_falls_quiet();
            });
        }
    });
}
