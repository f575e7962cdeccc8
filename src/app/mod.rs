//! The engine's side of the browser app. The page keeps the maker's work, and sends it with each
//! question. The engine keeps only the open maps, so it can be started again at any time.

mod advice;
mod alike;
mod cautions;
mod configuration;
mod exchange;
mod export;
mod find;
mod headline;
mod import;
mod incoming;
mod known_file;
mod likeness;
mod merge;
mod next_save;
mod proposal;
mod renumbering;
mod replacing;
#[cfg(test)]
mod typescript;
mod verdict;
mod view;
mod work;
mod workspace;

use std::collections::HashMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use self::configuration::Setup;
use self::exchange::Made;
use self::import::Importing;
use self::proposal::Picks;
use self::replacing::Replacing;
use self::work::Work;
use self::workspace::Workspace;
use crate::bytes;
use crate::chk::StringId;
use crate::document::Damage;
use crate::edits::{FileError, FileFormat};
use crate::error::{Cause, Error, Result};
use crate::lang::{Lang, printable};
use crate::limits::Limit;
use crate::release::Source;
use crate::report::json;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Asked {
    lang: Lang,
    /// The page's number for the map.
    map: u32,
    work: Work,
    question: Question,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    /// Whether a file is small enough to be read into memory.
    Admit {
        bytes: u64,
    },
    /// What the file is known by, whether or not it is a map.
    Fingerprint,
    Open {
        name: String,
    },
    Close,
    Overview,
    View,
    /// The little that must follow each keystroke.
    String {
        id: u32,
    },
    Find {
        text: String,
    },
    Replace(Replacing),
    Copy,
    /// The copy, if `strlint build` would write it.
    Release,
    /// The source itself, with STRx.
    Lift,
    Export {
        format: FileFormat,
        time: u64,
    },
    /// The work's recipe, as a `strlint.toml`.
    Recipe,
    /// How many strings `Suggest` would list.
    Alike {
        id: u32,
    },
    /// Offers this string's edit to those that are like it.
    Suggest {
        id: u32,
        picks: Picks,
    },
    #[serde(rename = "import")]
    ImportFile(Importing),
    /// How like the map is to the saves that these sketches were made of.
    Recognise {
        sketches: Vec<Vec<u32>>,
    },
    Carry {
        old: u32,
        #[serde(deserialize_with = "with_number_keys")]
        work: Box<Work>,
    },
    /// The file is a `strlint.toml`.
    Configure,
    Draft {
        text: String,
    },
    Compare {
        old: u32,
    },
}

/// Inside a tagged enum, serde does not read an object's keys as numbers.
fn with_number_keys<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    json: D,
) -> Result<T, D::Error> {
    T::deserialize(serde_json::Value::deserialize(json)?).map_err(serde::de::Error::custom)
}

/// The map is read again only when its settings change.
struct OpenMap {
    source: Rc<Source>,
    setup: Rc<Setup>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OpenedMap {
    name: String,
    /// What the save is known by. Edits go by string id, so they suit only these very bytes.
    fingerprint: String,
    sketch: Vec<u32>,
    /// The file ends too early, as one does that is still being saved.
    is_cut_short: bool,
}

/// The engine as `web/engine` wraps it.
#[derive(Default)]
pub struct App {
    maps: HashMap<u32, OpenMap>,
}

/// JSON, and a file or nothing.
type Reply = (String, Vec<u8>);

impl App {
    /// Answers `{"Ok": …}`, or `{"Err": […]}` with the lines of an error.
    pub fn ask(&mut self, request: &str, file: Vec<u8>) -> Reply {
        let asked: Asked = match serde_json::from_str(request) {
            Ok(asked) => asked,
            Err(error) => return failure(vec![error.to_string()]),
        };
        match self.answer(&asked, file) {
            Ok(reply) => reply,
            Err(error) => failure(error_lines(&error, asked.lang)),
        }
    }

    fn answer(&mut self, asked: &Asked, file: Vec<u8>) -> Result<Reply> {
        let &Asked { lang, map, ref work, ref question } = asked;
        let mut open = |map, work| self.workspace(map, work, lang);
        Ok(match question {
            &Question::Admit { bytes } => {
                reply(Limit::File.check(usize::try_from(bytes).unwrap_or(usize::MAX))?)
            }
            Question::Fingerprint => reply(bytes::fingerprint(&file)),
            Question::Open { name } => reply(self.open(map, name, file, lang)?),
            Question::Close => reply(self.maps.remove(&map).is_some()),
            Question::Overview => reply(view::overview(&open(map, work)?)),
            Question::View => reply(view::whole(&open(map, work)?)),
            &Question::String { id } => reply(view::string(&open(map, work)?, id)),
            Question::Find { text } => reply(find::find(&open(map, work)?, text)),
            Question::Replace(asked) => reply(replacing::replace(&open(map, work)?, asked)?),
            Question::Copy => with_file_or_objection(exchange::copy(&open(map, work)?)?),
            Question::Release => with_file_or_objection(exchange::release(&open(map, work)?)?),
            Question::Lift => with_file(exchange::lifted(&open(map, work)?)?),
            &Question::Export { format, time } => {
                with_file(export::export(&open(map, work)?, format, time)?)
            }
            Question::Recipe => with_file(configuration::recipe(&open(map, work)?)),
            &Question::Alike { id } => reply(alike::count(&open(map, work)?, StringId(id))),
            Question::Suggest { id, picks } => {
                reply(alike::suggest(&open(map, work)?, StringId(*id), picks))
            }
            Question::ImportFile(asked) => reply(import::import(&open(map, work)?, &file, asked)?),
            Question::Recognise { sketches } => {
                reply(likeness::likeness(open(map, work)?.document(), sketches))
            }
            Question::Carry { old, work: earlier } => {
                // Both saves are read in one code page, or else their texts would differ.
                let codepage = work.codepage.clone().or(earlier.codepage.clone());
                let work = Work { codepage, ..work.clone() };
                let earlier = open(*old, earlier)?;
                let now = self.workspace(map, &work, lang)?;
                reply(next_save::carry(&earlier, &now)?)
            }
            Question::Configure => reply(work.with_config(&file, &open(map, work)?.site.map)?),
            Question::Draft { text } => reply(view::draft(&open(map, work)?, text)?),
            &Question::Compare { old } => {
                let old = open(old, work)?;
                let new = open(map, work)?;
                reply(view::comparison(&old.source.report, &new.source.report))
            }
        })
    }

    fn open(&mut self, number: u32, name: &str, file: Vec<u8>, lang: Lang) -> Result<OpenedMap> {
        let setup = Rc::new(Work::default().setup(name, lang)?);
        let fingerprint = bytes::fingerprint(&file);
        let source = Rc::new(Source::new(name, file, &setup.settings)?);
        let sketch = likeness::sketch(source.report.document());
        let is_cut_short = source.report.document().origin.damage() == Some(Damage::Incomplete);
        self.maps.insert(number, OpenMap { source, setup });
        Ok(OpenedMap { name: printable(name), fingerprint, sketch, is_cut_short })
    }

    fn workspace<'a>(&mut self, number: u32, work: &'a Work, lang: Lang) -> Result<Workspace<'a>> {
        let map = self.maps.get_mut(&number).ok_or(Cause::NotAMap)?;
        let setup = work.setup(&map.source.report.name, lang)?;
        if setup.settings != map.setup.settings {
            map.source = Rc::new(map.source.under(&setup.settings)?);
        }
        map.setup = Rc::new(setup);
        Ok(Workspace::new(map.source.clone(), map.setup.clone(), work))
    }
}

/// Where an error's advice is a command or a flag, this names the app's own control.
fn error_lines(error: &Error, lang: Lang) -> Vec<String> {
    let advice = match error.reason() {
        Some(FileError::OtherCodepage(label)) => {
            let label = label.as_deref().unwrap_or(korean_or_western(lang));
            return vec![choose_codepage(lang, printable(label))];
        }
        Some(FileError::NoHeaderRow | FileError::NotExported | FileError::GarbledText) => {
            export_again(lang)
        }
        _ => return error.lines(lang),
    };
    vec![error.cause(lang), advice.to_owned()]
}

fn reply(answer: impl Serialize) -> Reply {
    with_file((answer, Vec::new()))
}

fn with_file((answer, file): (impl Serialize, Vec<u8>)) -> Reply {
    (json::to_string(&Ok::<_, ()>(answer)), file)
}

fn with_file_or_objection(made: Made) -> Reply {
    match made {
        Made::Copy(download, file) => with_file((download, file)),
        Made::Objection(lines) => failure(lines),
    }
}

fn failure(lines: Vec<String>) -> Reply {
    (json::to_string(&Err::<(), _>(lines)), Vec::new())
}

messages! {
    korean_or_western: "Korean or Western", "한국어 또는 서유럽어";
    choose_codepage(label):
        "This file was exported under another code page. Choose it in the settings first: {label}.",
        "다른 코드 페이지로 내보낸 파일입니다. 설정에서 맵의 코드 페이지를 먼저 맞추세요: {label}";
    export_again:
        "Export the text under “Tools”, and edit that file. Keep its first lines, and save text as UTF-8.",
        "‘도구’ 탭에서 내보낸 파일을 고쳐서 쓰세요. 맨 윗부분은 지우지 말고, 텍스트 파일은 UTF-8로 저장하세요.";
}
