//! Every command and front end gives one project the same verdict, findings, sizes and next step.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::app::Page;
use crate::editor::{Editor, uri};
use crate::projects::{self, Project, Release, project};
use crate::sandbox::{Run, STRLINT, Sandbox, column, rules};

/// A committed project, and what the lint says of it.
struct Linted<'a> {
    project: &'a Project,
    sandbox: Sandbox,
    passes: bool,
    report: Value,
}

impl<'a> Linted<'a> {
    fn new(project: &'a Project) -> Self {
        let sandbox = Sandbox::repository();
        project.write(&sandbox);
        sandbox.git("add .").exits(0);
        sandbox.git("commit -m first").exits(0);
        let run = project.run(&sandbox, &format!("strlint \"{}\" --format json", project.name));
        Self { project, sandbox, passes: run.status == 0, report: run.json()["maps"][0].take() }
    }

    /// `MAP` stands for the map's name.
    fn run(&self, arguments: &str) -> Run {
        let arguments = arguments.replace("MAP", &format!("\"{}\"", self.project.name));
        self.project.run(&self.sandbox, &format!("strlint {arguments}"))
    }

    fn releases(&self) -> &[Value] {
        self.report["releases"].as_array().unwrap()
    }

    /// Gives the size of the fullest release, or of the map if it has none that can be made.
    fn fullest(&self) -> i64 {
        let sizes = self.releases().iter().filter_map(|release| release["used"].as_i64());
        sizes.max().unwrap_or(self.report["budget"]["used"].as_i64().unwrap())
    }

    fn compare_formats(&self) {
        let human = self.run("MAP");
        assert_eq!(human.status == 0, self.passes);
        for command in self.report["next"]["commands"].as_array().into_iter().flatten() {
            assert!(human.times(command.as_str().unwrap()) > 0, "{command}\n{}", human.out);
        }
        assert_eq!(self.run("MAP --format markdown").out.contains('❌'), !self.passes);
    }

    fn compare_history(&self) {
        let diff = self.run("diff MAP MAP --format json").json();
        assert_eq!(diff["new"]["releases"], self.report["releases"]);
        let log = self.run("log MAP --format json").json();
        assert_eq!(log["commits"][0]["releases"], self.report["releases"]);
        assert_eq!(self.run("diff MAP MAP --format markdown").out.contains('❌'), !self.passes);
    }

    fn compare_page(&self) {
        let data = self.run("MAP --format html").page();
        let (summary, page) = (&data[0], &data[1]);
        assert_eq!(column(&page["findings"], "rule"), column(&self.report["diagnostics"], "rule"));
        // A release that takes STRx has no limit, however large it is.
        let mut sizes: Vec<_> = self.releases().iter().map(|it| &it["used"]).collect();
        sizes.retain(|used| !used.is_null());
        sizes.extend(sizes.is_empty().then_some(&self.report["budget"]["used"]));
        assert!(sizes.contains(&&summary["gauge"]["used"]), "{summary}");
    }

    fn compare_copies(&self) {
        if self.releases().is_empty() {
            return;
        }
        let built = self.run("build --dry-run --format json").json();
        for (number, release) in self.project.releases.iter().enumerate() {
            let (linted, built) = (&self.releases()[number], &built["releases"][number]);
            let command = release.command(self.project.name, number);
            let command =
                format!("{command} -o {} --dry-run --format json", Release::output(number));
            let copied = self.project.run(&self.sandbox, &command).json();
            assert_eq!(built["error"]["code"], copied["error"]["code"], "{command}");
            assert_eq!(built["conflicts"], linted["conflicts"]);
            if !linted["error"].is_null() {
                assert_eq!(built["error"]["code"], linted["error"]["code"]);
            }
            if built["error"].is_null() {
                assert_eq!([&built["used"], &copied["after"]], [&linted["used"]; 2]);
                // What is so in the source too is said there, and not again of each release.
                for rule in rules(built) {
                    assert!(rules(&copied).contains(&rule) && rules(&self.report).contains(&rule));
                }
            }
            if self.report["next"]["release"] == linted["output"] && !built["next"].is_null() {
                assert_eq!(built["next"], self.report["next"]);
                for key in ["action", "steps", "cut"] {
                    assert_eq!(copied["next"][key], built["next"][key], "{command}");
                }
            }
        }
    }

    fn compare_server(&self) {
        let folders = json!([{ "uri": uri(&self.sandbox.path("")), "name": "maps" }]);
        let params = json!({ "locale": self.project.lang, "workspaceFolders": folders });
        let mut editor = Editor::start(&mut self.sandbox.command(STRLINT), params);
        let shown = editor.diagnostics(&uri(&self.sandbox.path(self.project.name)));
        let linted = self.report["diagnostics"].as_array().unwrap();
        assert_eq!(column(&shown, "code"), column(&self.report["diagnostics"], "rule"));
        for (shown, linted) in shown.as_array().unwrap().iter().zip(linted) {
            let [message, help] = ["message", "help"].map(|key| linted[key].as_str().unwrap());
            assert_eq!(shown["message"], format!("{message} {help}"));
        }
    }

    fn compare_fit(&self) -> Value {
        self.sandbox.write("draft.txt", draft());
        let fit = self.run("fit MAP draft.txt --format json").json();
        if let (Some(left), Some(cost)) = (fit["left"].as_i64(), fit["cost"].as_i64())
            && self.releases().len() < 2
        {
            assert_eq!(65_535 - left - cost, self.fullest());
        }
        fit
    }

    /// The app is given the map and the configuration. It cannot see the other files beside them.
    fn compare_app(&self, fit: &Value) {
        let project = self.project;
        if project.has_eud_script || project.releases.iter().any(|it| it.text.is_some()) {
            return;
        }
        let mut page = Page::named(project.name, self.sandbox.read(project.name));
        page.configure(&project.config());
        let view = page.ask(json!({"ask": "view"}));
        let (verdict, findings) = (&view["verdict"], &view["page"]["findings"]);
        assert_eq!(verdict["is_bad"], !self.passes, "{verdict}");
        assert_eq!(verdict["action"], self.report["next"]["action"], "{verdict}");
        assert_eq!(column(findings, "rule"), column(&self.report["diagnostics"], "rule"));
        for release in self.releases().iter().filter(|it| it["error"].is_null()) {
            let mut gauges = verdict["gauges"].as_array().unwrap().iter();
            let gauge = gauges.find(|gauge| gauge["label"] == release["output"]);
            assert_eq!(gauge.unwrap()["used"], release["used"], "{verdict}");
        }
        if fit["error"].is_null() {
            assert_eq!(page.ask(json!({"ask": "draft", "text": draft()}))["fits"], fit["fits"]);
        }
    }
}

fn draft() -> String {
    "가".repeat(2000)
}

proptest! {
    #![proptest_config(projects::few())]

    #[test]
    fn all_say_what_the_lint_says(project in project()) {
        let linted = Linted::new(&project);
        linted.compare_formats();
        linted.compare_history();
        linted.compare_page();
        linted.compare_copies();
        linted.compare_server();
        linted.compare_app(&linted.compare_fit());
    }
}
