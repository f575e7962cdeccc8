//! The engine's side of the browser app. The page keeps the maker's work, and sends it with each
//! question; the engine keeps only the open maps.

#[cfg(test)]
mod typescript;
mod verdict;
mod view;
mod workspace;

use std::collections::{BTreeMap, HashMap};

use md5::{Digest, Md5};
use serde::{Deserialize, Serialize};

use self::verdict::Verdict;
use self::workspace::Workspace;
use crate::document::Document;
use crate::error::{Cause, Result};
use crate::input;
use crate::lang::{Lang, printable};
use crate::limits::Limit;
use crate::lint::Target;
use crate::report::html::Overview;
use crate::report::json;
use crate::text::{Codepage, Encoding};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Asked {
    lang: Lang,
    /// The page's number for the map.
    map: u32,
    work: Work,
    question: Question,
}

/// All that a maker has done to one map. The page stores it, so old forms must keep reading.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Work {
    /// By string id, as typed in a text box.
    edits: BTreeMap<u32, String>,
    /// The ids of the ticked steps.
    steps: Vec<String>,
    encoding: Encoding,
    codepage: Option<String>,
    target: Target,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    /// Whether a file is small enough to be read into memory.
    Admit {
        bytes: u64,
    },
    Open {
        name: String,
    },
    Overview,
    View,
    /// The little that must follow each keystroke.
    String {
        id: u32,
    },
    Replace {
        find: String,
        with: String,
    },
    Copy,
    Export {
        as_workbook: bool,
    },
    Import,
    Draft {
        text: String,
    },
    Compare {
        old: u32,
    },
}

struct OpenMap {
    name: String,
    file: Vec<u8>,
    document: Document,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Identity {
    name: String,
    /// What stored work is filed under. Edits go by string id, so they suit only these very bytes.
    fingerprint: String,
}

/// `web/engine` wraps it.
#[derive(Default)]
pub struct App {
    maps: HashMap<u32, OpenMap>,
}

/// JSON, and a file or nothing.
type Reply = (String, Vec<u8>);

impl App {
    /// Answers `{"Ok": …}`, or `{"Err": […]}` with the lines of an error.
    pub fn ask(&mut self, request: &str, file: Vec<u8>) -> Reply {
        match serde_json::from_str::<Asked>(request) {
            Ok(asked) => {
                self.answer(&asked, file).unwrap_or_else(|error| failure(error.lines(asked.lang)))
            }
            Err(error) => failure(vec![error.to_string()]),
        }
    }

    fn answer(
        &mut self,
        Asked { lang, map, work, question }: &Asked,
        file: Vec<u8>,
    ) -> Result<Reply> {
        let mut open = |map: &u32| {
            let map: &mut OpenMap = self.maps.get_mut(map).ok_or(Cause::NotAMap)?;
            let codepage = work.codepage.as_deref().map(str::parse).transpose()?;
            if map.document.origin.codepage != codepage {
                map.document = read(&map.name, &map.file, codepage)?;
            }
            Result::<_>::Ok(Workspace::new(&map.name, map.document.clone(), work, *lang))
        };
        Ok(match question {
            &Question::Admit { bytes } => {
                reply(Limit::File.check(usize::try_from(bytes).unwrap_or(usize::MAX))?)
            }
            Question::Open { name } => reply(self.open(*map, name, file)?),
            Question::Overview => reply(Overview::new(&open(map)?.map.original)),
            Question::View => reply(view::whole(&open(map)?)),
            &Question::String { id } => reply(view::string(&open(map)?, id)),
            Question::Replace { find, with } => reply(open(map)?.replace(find, with)?),
            Question::Copy => {
                let workspace = open(map)?;
                match Verdict::new(&workspace).objection() {
                    Some(lines) => failure(lines),
                    None => with_file(workspace.copy(&self.maps[map].file)?),
                }
            }
            &Question::Export { as_workbook } => with_file(open(map)?.export(as_workbook)?),
            Question::Import => reply(open(map)?.import(&file)?),
            Question::Draft { text } => reply(open(map)?.try_draft(text)?),
            Question::Compare { old } => {
                reply(view::comparison(&open(old)?.map.original, &open(map)?.map.original))
            }
        })
    }

    fn open(&mut self, number: u32, name: &str, file: Vec<u8>) -> Result<Identity> {
        let document = read(name, &file, None)?;
        let fingerprint =
            Md5::digest(&file).into_iter().map(|byte| format!("{byte:02x}")).collect();
        // The page goes on with its older number for the same bytes.
        if self.maps.values().all(|known| known.file != file) {
            self.maps.insert(number, OpenMap { name: name.to_owned(), file, document });
        }
        Ok(Identity { name: printable(name), fingerprint })
    }
}

fn read(name: &str, file: &[u8], codepage: Option<Codepage>) -> Result<Document> {
    let (container, scenario) = input::open_named(name, &file)?;
    Ok(Document::new(container, &scenario, codepage))
}

fn reply(answer: impl Serialize) -> Reply {
    with_file((answer, Vec::new()))
}

fn with_file((answer, file): (impl Serialize, Vec<u8>)) -> Reply {
    (json::to_string(&Ok::<_, ()>(answer)), file)
}

fn failure(lines: Vec<String>) -> Reply {
    (json::to_string(&Err::<(), _>(lines)), Vec::new())
}
