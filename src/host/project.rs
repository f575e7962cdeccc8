//! A map with all that its verdict depends on: its settings, its releases and its folder. Every
//! command and the language server get their verdict here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use strlint::advice::Site;
use strlint::error::Result;
use strlint::lang::printable;
use strlint::limits::Limit;
use strlint::lint::{self, Recipe, Settings, Severity};
use strlint::release::Source;
use strlint::report::human::Page;
use strlint::verdict::Verdict;

use super::config::LoadedConfig;
use super::error::Failure;
use super::file_system::FileSystem;
use super::folder::MapFolder;
use super::releases::{self, Configured, ReleaseText};
use super::session::Session;
use super::{files, git, release_paths};

#[derive(Clone)]
pub struct Project {
    /// The map as it was typed: a file, `REV:path` or `-`.
    pub path: PathBuf,
    pub settings: Settings,
    pub releases: Vec<Configured>,
    pub site: Site,
    /// Paths in reports and commands count from here.
    pub here: PathBuf,
    /// The map and its texts are read from here.
    pub file_system: FileSystem,
}

impl Project {
    pub fn of(session: &Session, path: &Path) -> Result<Self, Failure> {
        let mut project = Self::without_releases(session, path)?;
        if project.site.has_releases {
            let on_disk = git::on_disk(path);
            let config = session.configs.nearest(&on_disk)?;
            for release in config.releases.of_map(&on_disk) {
                project.releases.push(release_paths::checked(release, &config, &session.configs));
            }
        }
        Ok(project)
    }

    /// Leaves the list of releases empty, for a caller that chooses and checks them itself.
    pub fn without_releases(session: &Session, path: &Path) -> Result<Self, Failure> {
        let on_disk = git::on_disk(path);
        let config = session.configs.nearest(&on_disk)?;
        let site = site_of(session, &config, path, &on_disk);
        let mut settings = session.with_flags(config.settings(&on_disk));
        settings.is_output = site.made_from.is_some();
        Ok(Self {
            path: path.to_owned(),
            settings,
            releases: Vec::new(),
            site,
            here: session.working_folder().to_owned(),
            file_system: config.releases.file_system.clone(),
        })
    }

    /// Gives the map, and then each release's text.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let texts = self.releases.iter().filter_map(|release| release.text.as_deref());
        std::iter::once(self.path.as_path()).chain(texts)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        self.releases.iter().map(|release| &*release.output)
    }

    /// Judges the map, by its releases if it has any.
    pub fn judge(&self) -> Result<Verdict> {
        if self.releases.is_empty() && self.file_system.is_on_disk(&self.path) {
            return self.judge_version(&self.path, &self.site.map);
        }
        Ok(self.judge_source(&self.source()?, &self.read_texts()))
    }

    /// Judges another file, or a version from git, as if it were the map.
    pub fn judge_version(&self, typed: &Path, name: &str) -> Result<Verdict> {
        if !self.releases.is_empty() || git::split(typed).is_some() {
            return self.judge_bytes(name, git::read_map(typed)?, &self.read_texts());
        }
        let report = files::with_map(typed, |file| lint::check_file(name, file, &self.settings))?;
        Ok(Verdict::of_map(report, self.site.clone()))
    }

    /// `texts` has one for each release.
    pub fn judge_bytes(&self, name: &str, file: Vec<u8>, texts: &[ReleaseText]) -> Result<Verdict> {
        Ok(self.judge_source(&Source::new(name, file, &self.settings)?, texts))
    }

    pub fn judge_source(&self, source: &Source, texts: &[ReleaseText]) -> Verdict {
        let mut releases = Vec::new();
        for (configured, text) in self.releases.iter().zip(texts) {
            let text = match text {
                Ok(bytes) => Ok(bytes.as_deref()),
                Err(refusal) => Err(refusal.clone()),
            };
            releases.push(source.release(configured.order(&self.here), text));
        }
        Verdict::new(&source.report, releases, self.site.clone())
    }

    /// Reads the whole map, for copies to be made from.
    pub fn source(&self) -> Result<Source> {
        let mut file = if self.file_system.is_on_disk(&self.path) {
            git::read_map(&self.path)
        } else {
            self.file_system.read(&self.path, Limit::File)
        };
        if !self.releases.is_empty() {
            file = file.map_err(releases::as_input_of_release);
        }
        Source::new(&self.site.map, file?, &self.settings)
    }

    pub fn read_texts(&self) -> Vec<ReleaseText> {
        self.read_texts_from(&self.file_system)
    }

    pub fn read_texts_from(&self, file_system: &FileSystem) -> Vec<ReleaseText> {
        self.releases.iter().map(|release| release.read_text(file_system, &self.here)).collect()
    }

    /// Judges the input of a command that cannot take a `.tbl`.
    pub fn judge_map(&self) -> Result<Verdict, Failure> {
        let verdict = self.judge().map_err(Failure::about(&self.path))?;
        verdict.report().document().origin.require_map().map_err(Failure::about(&self.path))?;
        Ok(verdict)
    }

    /// Says where a recipe overrules a flag of this run. It is empty if none does.
    pub fn overruled_flags(&self) -> String {
        let flags = &self.site.flags;
        let mut page = Page::default();
        for release in &self.releases {
            let recipe = &release.table.recipe;
            if let Some(own) = recipe.target
                && flags.target.is_some_and(|flag| flag != own)
            {
                self.note_overruled(&mut page, release, "target", own.into());
            }
            if let Some(own) = &recipe.codepage
                && flags.codepage.as_ref().is_some_and(|flag| flag.encoding != own.encoding)
            {
                self.note_overruled(&mut page, release, "codepage", &own.label);
            }
        }
        page.finish()
    }

    fn note_overruled(&self, page: &mut Page, release: &Configured, key: &str, value: &str) {
        let lang = self.settings.lang;
        let note = recipe_overrules(lang, release.order(&self.here).output, key, value);
        page.labelled(Severity::Note, &printable(&note), lang);
    }
}

/// `on_disk` is where the map belongs. It differs from `typed` for a version from git.
fn site_of(session: &Session, config: &LoadedConfig, typed: &Path, on_disk: &Path) -> Site {
    let has_releases = !config.releases.of_map(on_disk).is_empty();
    let mut made_from = None;
    if !has_releases && let Some(position) = config.releases.writing_to(on_disk).pop() {
        let source = &config.releases.all[position].map;
        made_from = Some(session.spell(&files::from_here(source)));
    }

    let is_from_git = on_disk != typed;
    let folder = MapFolder {
        here: session.working_folder().to_owned(),
        map: on_disk.to_owned(),
        is_on_disk: !is_from_git && !files::is_stdin(typed),
        config: config.file().map(Path::to_owned),
        outputs: config.releases.taken_names.clone(),
        script: session.configs.script_in(files::folder_of(on_disk)),
    };

    let flags = &session.flags;
    Site {
        map: session.spell(typed),
        // The folder of a version from git may be gone, so its copies go into the current one.
        file_name: if is_from_git { git::file_name(typed) } else { session.spell(typed) },
        flags: Recipe {
            target: flags.target,
            codepage: flags.codepage.clone(),
            encoding: flags.encoding.unwrap_or_default(),
            ..Recipe::default()
        },
        config: flags.config.as_deref().map(|file| session.spell(file)),
        made_from,
        has_releases,
        folder: Some(Arc::new(folder)),
    }
}

messages! {
    recipe_overrules(output, key, value):
        "The recipe of {output} has `{key} = \"{value}\"`, which overrules the flag. To change it, edit strlint.toml.",
        "배포본({output})의 설정에 `{key} = \"{value}\"` 줄이 있어서 명령의 옵션은 적용되지 않습니다. 바꾸려면 strlint.toml을 고치세요.";
}
