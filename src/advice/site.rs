//! A next step names files, so it depends on where the map lies and on how strlint was run.

use std::sync::Arc;

use crate::file_names;
use crate::lint::{Order, Recipe, Standing};

/// Suggested releases go into this folder beside their map.
pub const RELEASE_FOLDER: &str = "release";

/// A front end answers these questions about the disk. They are asked only when there is advice to
/// give, so a healthy map costs none. Paths are spelled as commands show them.
pub trait Folder: Send + Sync {
    /// Whether a file has this name, or a release is going to be written there.
    fn is_taken(&self, path: &str) -> bool;
    /// Names a file of an EUD project that lies beside the map.
    fn eud_script(&self) -> Option<String>;
    /// Whether the path is in a git repository that does not ignore it.
    fn would_be_committed(&self, path: &str) -> bool;
    /// Whether the map is the file on the disk, and not a version from git or a pipe.
    fn is_on_disk(&self) -> bool;
    /// Whether a `strlint.toml` can name this file as a release's map or text.
    fn can_be_remembered(&self, path: &str) -> bool;
}

#[derive(Clone, Default)]
pub struct Site {
    /// What commands call the map.
    pub map: String,
    /// New files are named after this. For a map on the disk it is `map`.
    pub file_name: String,
    /// The flags of this run that a command must have too, to come to the same figures.
    pub flags: Recipe,
    /// The file that `--config` has named.
    pub config: Option<String>,
    /// The map is itself the output of a release, which is made from this source.
    pub made_from: Option<String>,
    /// The configuration has releases of the map, whether or not this run is about them.
    pub has_releases: bool,
    /// A map that comes from a pipe, from git or through a browser has no folder.
    pub folder: Option<Arc<dyn Folder>>,
}

impl Site {
    /// Knows nothing of the map but its name.
    pub fn of(map: &str) -> Self {
        Self { map: map.to_owned(), file_name: map.to_owned(), ..Self::default() }
    }

    pub fn eud_script(&self) -> Option<String> {
        self.folder.as_ref()?.eud_script()
    }

    pub fn is_on_disk(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.is_on_disk())
    }

    pub fn can_remember(&self, path: &str) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.can_be_remembered(path))
    }

    /// Whether this is a new release in the suggested folder, which git has not been told to ignore.
    pub fn would_commit(&self, order: &Order) -> bool {
        let releases = self.release_folder();
        order.standing == Standing::Remembered
            && order.output.starts_with(&releases)
            && self.folder.as_ref().is_some_and(|folder| folder.would_be_committed(&order.output))
    }

    /// Proposes a release that the configuration does not have yet, or where none can be
    /// remembered, a single copy.
    pub fn new_order(&self, text: Option<&str>, recipe: Recipe, is_bare: bool) -> Order {
        if recipe.lifts_limit {
            let output = self.name_beside("strx", is_bare);
            return Order { output, text: text.map(str::to_owned), recipe, ..Order::default() };
        }
        let can_remember = self.made_from.is_none()
            && !recipe.import.by_id
            && self.can_remember(&self.map)
            && text.is_none_or(|text| self.can_remember(text));
        let order = Order { text: text.map(str::to_owned), recipe, ..Order::default() };
        if !can_remember {
            return Order { output: self.copy_name(is_bare), ..order };
        }
        let mut name = Name::of(&self.file_name).stem.to_owned();
        // The releases of one map differ by their texts, and so do their names.
        if let Some(text) = text.map(|text| Name::of(text).stem) {
            name = if text.starts_with(&name) { text.to_owned() } else { format!("{name}-{text}") };
        }
        let stem = self.release_folder() + &name;
        let output = self.free_name(&stem, self.extension(is_bare));
        Order { output, standing: Standing::Remembered, ..order }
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
        Some(self.without_extension() + ".xlsx").filter(|first| *first != self.workbook_name())
    }

    fn without_extension(&self) -> String {
        let Name { folder, stem, .. } = Name::of(&self.file_name);
        format!("{folder}{stem}")
    }

    fn release_folder(&self) -> String {
        format!("{}{RELEASE_FOLDER}/", Name::of(&self.file_name).folder)
    }

    /// A copy keeps the map's extension, unless that is no map's, or is `.chk` on an archive.
    fn extension(&self, is_bare: bool) -> &str {
        let promises_bare = file_names::has_extension(&self.file_name, &["chk"]);
        if file_names::is_map(&self.file_name) && (is_bare || !promises_bare) {
            return Name::of(&self.file_name).extension;
        }
        if is_bare { ".chk" } else { ".scx" }
    }

    fn free_name(&self, stem: &str, extension: &str) -> String {
        let (mut name, mut number) = (format!("{stem}{extension}"), 1);
        while self.folder.as_ref().is_some_and(|folder| folder.is_taken(&name)) {
            number += 1;
            name = format!("{stem}-{number}{extension}");
        }
        name
    }
}

/// The parts of a path. The folder ends in its slash, and the extension starts with its dot.
pub struct Name<'a> {
    pub folder: &'a str,
    pub stem: &'a str,
    pub extension: &'a str,
}

impl<'a> Name<'a> {
    pub fn of(path: &'a str) -> Self {
        let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        Self { folder, stem, extension }
    }
}
