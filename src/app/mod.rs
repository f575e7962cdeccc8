//! The engine's side of the browser app. The page keeps the maker's work, and sends it with each
//! question; the engine keeps only the open maps.

mod changes;
mod desk;
mod files;
mod open_map;
mod question;
mod replace;
mod trial;
#[cfg(test)]
mod typescript;
mod verdict;
mod view;

use std::collections::HashMap;

use serde::Serialize;

use self::desk::Desk;
use self::open_map::OpenMap;
use self::question::{Asked, Question, Work};
use self::verdict::Verdict;
use crate::error::{Cause, Error, Result};
use crate::lang::Lang;
use crate::limits::Limit;
use crate::report::html::Glance;
use crate::report::json;

/// Not part of the library's API: `web/engine` wraps it.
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
                let lang = asked.lang;
                self.answer(asked, file).unwrap_or_else(|error| failure(lines(&error, lang)))
            }
            Err(error) => failure(vec![error.to_string()]),
        }
    }

    fn answer(&mut self, asked: Asked, file: Vec<u8>) -> Result<Reply> {
        let Asked { lang, map, work, question } = asked;
        match question {
            Question::Admit { bytes } => {
                Limit::File.check(usize::try_from(bytes).unwrap_or(usize::MAX))?;
                Ok(reply(()))
            }
            Question::Open { name } => {
                let opened = OpenMap::new(name, file)?;
                let identity = opened.identity();
                // The page goes on with its older number for the same bytes.
                if self.maps.values().all(|known| known.file != opened.file) {
                    self.maps.insert(map, opened);
                }
                Ok(reply(identity))
            }
            Question::Glance => Ok(reply(Glance::new(&self.desk(map, &work, lang)?.original))),
            Question::View => Ok(reply(view::whole(&self.desk(map, &work, lang)?))),
            Question::String { id } => Ok(reply(view::string(&self.desk(map, &work, lang)?, id))),
            Question::Replace { find, with } => {
                replace::all(&self.desk(map, &work, lang)?, &find, &with).map(reply)
            }
            Question::Copy => {
                let desk = self.desk(map, &work, lang)?;
                match Verdict::new(&desk).objection() {
                    Some(lines) => Ok(failure(lines)),
                    None => files::copy(&desk).map(with_file),
                }
            }
            Question::Export { as_workbook } => {
                files::export(&self.desk(map, &work, lang)?, as_workbook).map(with_file)
            }
            Question::Import => files::import(&self.desk(map, &work, lang)?, &file).map(reply),
            Question::Draft { text } => {
                trial::draft(&self.desk(map, &work, lang)?, &text).map(reply)
            }
            Question::Compare { old } => {
                let old = self.desk(old, &work, lang)?.original;
                Ok(reply(changes::between(&old, &self.desk(map, &work, lang)?.original)))
            }
        }
    }

    fn desk<'a>(&'a mut self, map: u32, work: &'a Work, lang: Lang) -> Result<Desk<'a>> {
        let map = self.maps.get_mut(&map).ok_or(Cause::NotAMap)?;
        map.read_as(work.codepage.as_deref().map(str::parse).transpose()?)?;
        Ok(Desk::new(map, work, lang))
    }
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

fn lines(error: &Error, lang: Lang) -> Vec<String> {
    let (cause, advice) = (error.cause(lang), error.advice(lang));
    [vec![cause], error.details(lang), vec![advice]].concat()
}
