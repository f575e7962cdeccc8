//! A `strlint.toml` comes into the app, and the work's recipe goes out as a `[[release]]`.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::exchange::Download;
use super::work::{Choices, Work};
use super::workspace::Workspace;
use crate::advice::{PathParts, RELEASE_FOLDER};
use crate::config::{self, Config, Patterns, ReleaseTable};
use crate::error::Result;
use crate::lang::{Lang, printable};
use crate::lint::{Recipe, Settings, Severity, Standing};
use crate::text;

/// What the work says of one map.
pub struct Setup {
    pub settings: Settings,
    /// The configuration's releases of the map.
    pub releases: Vec<ReleaseTable>,
    /// The maker has chosen the settings' target in the menu.
    pub is_target_from_menu: bool,
}

impl Work {
    /// A choice in a menu overrules the configuration, as a flag would. If the map has releases, the
    /// chosen target applies to one of them, and not to the map.
    pub fn setup(&self, map_name: &str, lang: Lang) -> Result<Setup> {
        // An earlier app has stored files that this one refuses. Such work must still open, so it
        // goes without its configuration, and `remarks` says why.
        let config = self.parsed_config().unwrap_or_default();
        let releases = releases_of(&config, map_name);
        let mut settings = settings_of(&config, map_name);
        settings.lang = lang;
        settings.codepage = match &self.codepage {
            Some(label) => Some(label.parse()?),
            None => None,
        };

        let is_target_from_menu = releases.is_empty() && self.target != settings.target;
        if is_target_from_menu {
            settings.target = self.target;
            settings.is_target_chosen = true;
        }
        Ok(Setup { settings, releases, is_target_from_menu })
    }

    fn parsed_config(&self) -> Result<Config> {
        match &self.config {
            Some(text) => Config::parse(text.as_bytes()),
            None => Ok(Config::default()),
        }
    }

    /// Takes up a `strlint.toml`. It sets only the menus that it names, and its first release of
    /// this map sets the whole recipe.
    pub fn with_config(&self, file: &[u8], map_name: &str) -> Result<Self> {
        let config = Config::parse(file)?;
        let settings = settings_of(&config, map_name);
        let own = self.before_config.clone().unwrap_or_else(|| Choices::of(self));
        let choices = match releases_of(&config, map_name).first() {
            Some(release) => Choices::of_recipe(&release.recipe, &settings),
            None => Choices {
                target: if settings.is_target_chosen { settings.target } else { own.target },
                codepage: settings.codepage.map(|codepage| codepage.label),
                ..own.clone()
            },
        };
        Ok(Self {
            steps: choices.steps,
            encoding: choices.encoding,
            target: choices.target,
            codepage: choices.codepage.or(own.codepage.clone()),
            release: None,
            other_releases: Default::default(),
            config: text::decode_file(file).map(Into::into),
            before_config: Some(own),
            ..self.clone()
        })
    }
}

/// Says what of the configuration the app cannot follow.
pub fn remarks(workspace: &Workspace) -> Vec<String> {
    let lang = workspace.lang;
    let config = match workspace.work.parsed_config() {
        Ok(config) => config,
        Err(error) => return vec![not_applied(lang, error.message(lang))],
    };
    let mut remarks = Vec::new();
    for line in config.patterns().flat_map(Patterns::lines_with_folder) {
        remarks.push(folder_unknown(lang, printable(line)));
    }
    if workspace.setup.releases.is_empty() && !config.releases.is_empty() {
        remarks.push(no_release(lang, printable(&workspace.source.report.name)));
    }
    for table in &workspace.setup.releases {
        let Some(text) = &table.text else { continue };
        if table.output != workspace.release.order.output && !workspace.has_edits_for(table) {
            remarks.push(not_judged(lang, printable(&table.output), printable(text)));
        }
    }
    remarks
}

fn releases_of(config: &Config, map_name: &str) -> Vec<ReleaseTable> {
    config.releases.iter().filter(|it| leads_to(&it.map, map_name)).cloned().collect()
}

/// A browser tells only a file's name, so that is all of a configured path that can be compared.
pub fn leads_to(path: &str, name: &str) -> bool {
    let folded = |name: &str| String::from_iter(name.to_lowercase().nfc());
    folded(file_name(path)) == folded(name)
}

pub fn file_name(path: &str) -> &str {
    &path[PathParts::of(path).folder.len()..]
}

/// A browser does not tell a file's folder, so the map is taken to lie beside the configuration.
fn settings_of(config: &Config, map_name: &str) -> Settings {
    config.settings(Path::new(map_name))
}

/// Gives a `strlint.toml` by which `strlint build` makes the copy that the app would.
pub fn recipe(workspace: &Workspace) -> (Download, Vec<u8>) {
    let lang = workspace.lang;
    let release = release_of_copy(workspace);
    let mut notes = vec![(Severity::Note, put_beside(lang).to_owned())];
    if let Some(text) = &release.text {
        notes.push((Severity::Note, export_too(lang, printable(text))));
    }
    let file = release.to_string();
    (Download::new(config::FILE_NAME.to_owned(), notes, file.as_bytes()), file.into())
}

fn release_of_copy(workspace: &Workspace) -> ReleaseTable {
    let map = &workspace.map;
    let order = &workspace.release.order;
    let name = &map.original.name;
    let settings = &map.original.settings;

    let recipe = Recipe {
        target: settings.is_target_chosen.then_some(settings.target),
        codepage: settings.codepage.clone(),
        ..map.recipe.clone()
    };
    let output = match order.standing {
        Standing::Configured => order.output.clone(),
        Standing::Once | Standing::Remembered => format!("{RELEASE_FOLDER}/{name}"),
    };
    let stem = PathParts::of(name).stem;
    let text = if map.edits.is_empty() { None } else { Some(format!("{stem}.txt")) };
    ReleaseTable { map: name.clone(), text, output, recipe }
}

messages! {
    not_applied(why):
        "The stored strlint.toml is not applied. {why} Mend it, and drop it here again.",
        "저장된 strlint.toml을 적용하지 않았습니다. {why} 파일을 고친 뒤 여기에 다시 놓으세요.";
    folder_unknown(pattern):
        "A browser cannot tell which folder the map is in, so the pattern {pattern} was not applied.",
        "브라우저는 맵이 어느 폴더에 있는지 알 수 없어서 {pattern} 패턴은 적용하지 않았습니다.";
    not_judged(output, text):
        "{output} is not judged, since it takes the edits of {text}. To judge it, choose it here and import that file.",
        "배포본({output})에는 {text} 파일의 내용이 들어가서 검사하지 않았습니다. 검사하려면 여기서 그 배포본을 고르고 파일을 가져오세요.";
    no_release(name):
        "None of its releases is of a map called {name}, so the ticks were left as they were.",
        "{name} 맵의 배포본 설정이 없어서 체크한 항목은 그대로 두었습니다.";
    put_beside:
        "Put it beside your map, or add its lines to your own strlint.toml. `strlint build` then makes this copy from every save.",
        "맵과 같은 폴더에 두거나, 쓰던 strlint.toml에 내용을 붙여 넣으세요. 그러면 `strlint build`가 이 복사본을 만들어 줍니다.";
    export_too(text):
        "Your edits go in from {text}: export a text file too, and put it there.",
        "고친 내용은 {text} 파일에서 읽습니다. 텍스트 파일도 내보내서 같은 폴더에 두세요.";
}
