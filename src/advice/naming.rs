//! Names the files that a step would write. No name is that of a file which is there already.

use super::Site;
use crate::file_names;
use crate::lint::{Order, Recipe, Standing};

/// Suggested releases go into this folder beside their map.
pub const RELEASE_FOLDER: &str = "release";

impl Site {
    /// Proposes a release that the configuration does not have yet, or where none can be
    /// remembered, a single copy.
    pub fn new_order(&self, text: Option<&str>, recipe: Recipe, is_bare: bool) -> Order {
        let mut order = Order { text: text.map(str::to_owned), recipe, ..Order::default() };
        if order.recipe.lifts_limit {
            order.output = self.name_beside("strx", is_bare);
        } else if self.can_be_release(&order) {
            order.output = self.release_name(text, is_bare);
            order.standing = Standing::Remembered;
        } else {
            order.output = self.copy_name(is_bare);
        }
        order
    }

    fn can_be_release(&self, order: &Order) -> bool {
        self.made_from.is_none()
            && !order.recipe.import.by_id
            && self.can_remember(&self.map)
            && order.text.as_ref().is_none_or(|text| self.can_remember(text))
    }

    /// The releases of one map differ by their texts, and so do their names.
    fn release_name(&self, text: Option<&str>, is_bare: bool) -> String {
        let map = PathParts::of(&self.file_name).stem;
        let name = match text.map(|text| PathParts::of(text).stem) {
            None => map.to_owned(),
            Some(text) if text.starts_with(map) => text.to_owned(),
            Some(text) => format!("{map}-{text}"),
        };
        self.free_name(&(self.release_folder() + &name), self.extension(is_bare))
    }

    /// Whether this is a new release in the suggested folder, which git has not been told to ignore.
    pub fn would_commit(&self, order: &Order) -> bool {
        order.standing == Standing::Remembered
            && order.output.starts_with(&self.release_folder())
            && self.folder.as_ref().is_some_and(|folder| folder.would_be_committed(&order.output))
    }

    /// Names a single copy, which lies beside the map.
    pub fn copy_name(&self, is_bare: bool) -> String {
        self.name_beside("fixed", is_bare)
    }

    fn name_beside(&self, ending: &str, is_bare: bool) -> String {
        self.free_name(&format!("{}-{ending}", self.without_extension()), self.extension(is_bare))
    }

    pub fn workbook_name(&self) -> String {
        self.free_name(&self.without_extension(), ".xlsx")
    }

    /// Gives the name that a first workbook gets, if a file has that already.
    pub fn earlier_workbook(&self) -> Option<String> {
        let first = self.without_extension() + ".xlsx";
        if self.is_taken(&first) { Some(first) } else { None }
    }

    fn without_extension(&self) -> String {
        let PathParts { folder, stem, .. } = PathParts::of(&self.file_name);
        format!("{folder}{stem}")
    }

    fn release_folder(&self) -> String {
        format!("{}{RELEASE_FOLDER}/", PathParts::of(&self.file_name).folder)
    }

    /// A copy keeps the map's extension, unless that is no map's, or is `.chk` on an archive.
    fn extension(&self, is_bare: bool) -> &str {
        let is_misleading = !is_bare && file_names::has_extension(&self.file_name, &["chk"]);
        if file_names::is_map(&self.file_name) && !is_misleading {
            return PathParts::of(&self.file_name).extension;
        }
        if is_bare { ".chk" } else { ".scx" }
    }

    /// Numbers the name, from 2 on, if it is taken.
    fn free_name(&self, stem: &str, extension: &str) -> String {
        let mut name = format!("{stem}{extension}");
        let mut number = 1;
        while self.is_taken(&name) {
            number += 1;
            name = format!("{stem}-{number}{extension}");
        }
        name
    }

    fn is_taken(&self, path: &str) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.is_taken(path))
    }
}

/// The folder ends in its slash, and the extension starts with its dot. Either may be empty.
pub struct PathParts<'a> {
    pub folder: &'a str,
    pub stem: &'a str,
    pub extension: &'a str,
}

impl<'a> PathParts<'a> {
    pub fn of(path: &'a str) -> Self {
        let name_start = path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        let (folder, name) = path.split_at(name_start);
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        Self { folder, stem, extension }
    }
}
