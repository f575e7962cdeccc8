//! A `strlint.toml` comes into the app, and the work's recipe goes out as a `[[release]]`.

use unicode_normalization::UnicodeNormalization;

use super::exchange::Download;
use super::work::{Choices, Work};
use super::workspace::Workspace;
use crate::budget::Step;
use crate::config::{self, ReleaseTable};
use crate::error::Result;
use crate::lang::{Lang, printable};
use crate::lint::{Recipe, Settings, Severity, Target};
use crate::report::command;
use crate::text::{self, Encoding};

type Config = config::Config<Vec<String>>;

impl Work {
    /// What has a menu overrules the configuration, as a flag would.
    pub fn settings(&self, map_name: &str, lang: Lang) -> Result<Settings> {
        let codepage = self.codepage.as_deref().map(str::parse).transpose()?;
        let configured =
            self.parsed_config()?.map(|it| it.settings(|patterns| has_name(patterns, map_name)));
        Ok(Settings { lang, target: self.target, codepage, ..configured.unwrap_or_default() })
    }

    fn parsed_config(&self) -> Result<Option<Config>> {
        self.config.as_ref().map(|text| Config::parse(text.as_bytes())).transpose()
    }

    /// Takes up a `strlint.toml`. It sets only the menus that it names, and its first release of
    /// this map sets the whole recipe.
    pub fn with_config(&self, file: &[u8], map_name: &str) -> Result<Self> {
        let config = Config::parse(file)?;
        let mut settings = config.settings(|patterns| has_name(patterns, map_name));
        let own = self.before_config.clone().unwrap_or_else(|| Choices::of(self));
        let mut choices = own.clone();
        if let Some(ReleaseTable { recipe, .. }) = release_of(&config, map_name) {
            settings = recipe.settings(&settings);
            choices.steps = recipe.drop.iter().map(|step| step.id().to_owned()).collect();
            (choices.encoding, choices.target) = (recipe.encoding, settings.target);
        } else if settings.target != Target::default() {
            choices.target = settings.target;
        }
        let Choices { steps, encoding, codepage, target } = choices;
        Ok(Self {
            steps,
            encoding,
            target,
            codepage: settings.codepage.map(|it| it.label).or(codepage),
            config: text::decode_file(file).map(Into::into),
            before_config: Some(own),
            ..self.clone()
        })
    }

    /// Says what of the configuration the app cannot follow.
    pub fn config_remarks(&self, map_name: &str, lang: Lang) -> Vec<String> {
        let Ok(Some(config)) = self.parsed_config() else { return Vec::new() };
        let with_folder =
            config.patterns().flatten().filter(|line| name_pattern(line).contains('/'));
        let unknown = with_folder.map(|line| folder_unknown(lang, printable(line)));
        let release = match release_of(&config, map_name) {
            Some(ReleaseTable { text: Some(text), .. }) => Some(import_text(lang, printable(text))),
            None if !config.releases.is_empty() => Some(no_release(lang, printable(map_name))),
            _ => None,
        };
        unknown.chain(release).collect()
    }
}

fn release_of<'a>(config: &'a Config, map_name: &str) -> Option<&'a ReleaseTable> {
    let folded = |name: &str| String::from_iter(name.to_lowercase().nfc());
    config
        .releases
        .iter()
        .find(|it| it.map.rsplit('/').next().map(folded) == Some(folded(map_name)))
}

/// A browser does not tell a file's folder, so the map is taken to lie beside the configuration.
fn name_pattern(line: &str) -> String {
    let pattern = config::pattern(line.trim_start_matches('!'));
    pattern.trim_start_matches('/').trim_start_matches("**/").to_owned()
}

fn has_name(patterns: &[String], name: &str) -> bool {
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let name: String = name.nfc().collect();
    let matches = |line: &&String| {
        glob::Pattern::new(&name_pattern(line)).is_ok_and(|it| it.matches_with(&name, options))
    };
    patterns.iter().rfind(matches).is_some_and(|line| !line.starts_with('!'))
}

/// Gives a `strlint.toml` by which `strlint build` makes the copy that the app would.
pub fn recipe(
    &Workspace { ref map, ref ticked, work, lang, .. }: &Workspace,
) -> (Download, Vec<u8>) {
    let (name, settings) = (&map.original.name, &map.original.settings);
    let encoding = Step::encoding_after(&Step::for_copy(ticked, work.encoding));
    let recipe = Recipe {
        target: Some(settings.target),
        codepage: settings.codepage.clone(),
        // The target converts to CP949 by itself, and a release may not ask it for UTF-8.
        encoding: if map.is_classic() && encoding == Encoding::Utf8 {
            Encoding::Stored
        } else {
            encoding
        },
        drop: Step::DROPS.into_iter().filter(|step| ticked.contains(step)).collect(),
        ..Recipe::default()
    };
    let text =
        (!map.edits.is_empty()).then(|| format!("{}.txt", command::stem_and_extension(name).0));
    let notes = [
        Some(put_beside(lang).to_owned()),
        text.as_ref().map(|it| export_too(lang, printable(it))),
    ];
    let file = ReleaseTable { map: name.clone(), text, output: format!("release/{name}"), recipe }
        .to_string();
    let notes = notes.into_iter().flatten().map(|note| (Severity::Note, note)).collect();
    (Download::new(config::FILE_NAME.to_owned(), notes, file.as_bytes()), file.into())
}

messages! {
    folder_unknown(pattern):
        "A browser cannot tell which folder the map is in, so the pattern {pattern} was not applied.",
        "브라우저는 맵이 어느 폴더에 있는지 알 수 없어서 {pattern} 패턴은 적용하지 않았습니다.";
    import_text(text):
        "The release also takes the edits of {text}. Import that file under “Tools”.",
        "이 배포본에는 {text} 파일의 내용도 들어갑니다. ‘도구’ 탭에서 그 파일을 가져오세요.";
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
