//! The parts of a workbook that are about all of its sheets.

use std::collections::{HashMap, HashSet};

use super::package::{Package, attribute, part_key};
use super::runs::{self, RunFonts};
use super::styles::{self, CellStyle};
use crate::edits::FileError;
use crate::error::Result;
use crate::limits::Limit;

pub struct Book {
    /// The path of each sheet's part, by the sheet's name.
    pub sheet_parts: HashMap<String, String>,
    pub styles: Vec<CellStyle>,
    pub shared_strings: Vec<RunFonts>,
}

impl Book {
    pub fn read(package: &mut Package) -> Result<Self> {
        let path = PartPath::of_workbook(package)?;
        let folder = &path.folder;
        Ok(Self {
            sheet_parts: sheet_parts(package, &path)?,
            styles: styles::read(package, &format!("{folder}styles.xml"))?,
            shared_strings: runs::of_shared_strings(
                package,
                &format!("{folder}sharedStrings.xml"),
            )?,
        })
    }
}

struct PartPath {
    /// The folder ends in a slash, unless it is empty.
    folder: String,
    name: String,
}

impl PartPath {
    /// Finds the part that lists the sheets.
    fn of_workbook(package: &mut Package) -> Result<Self> {
        let mut path: Option<String> = None;
        package.each_element("_rels/.rels", "Relationship", |tag| {
            if let Some(kind) = attribute::<String>(tag, "Type")
                && kind.ends_with("/officeDocument")
                && let Some(target) = attribute(tag, "Target")
            {
                path = Some(target);
            }
        })?;
        let path = path.ok_or(FileError::NotXlsx)?;
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        Ok(Self { folder: folder.to_owned(), name: name.to_owned() })
    }
}

struct ListedSheet {
    name: String,
    relationship_id: String,
}

fn sheet_parts(package: &mut Package, workbook: &PartPath) -> Result<HashMap<String, String>> {
    let PartPath { folder, name } = workbook;
    let mut targets: HashMap<String, String> = HashMap::new();
    package.each_element(&format!("{folder}_rels/{name}.rels"), "Relationship", |tag| {
        if let Some(id) = attribute(tag, "Id")
            && let Some(target) = attribute(tag, "Target")
        {
            targets.insert(id, target);
        }
    })?;

    let mut sheets = Vec::new();
    package.each_element(&format!("{folder}{name}"), "sheet", |tag| {
        if let Some(name) = attribute(tag, "name")
            && let Some(relationship_id) = attribute(tag, "id")
        {
            sheets.push(ListedSheet { name, relationship_id });
        }
    })?;
    Limit::Sheets.check(sheets.len())?;

    let mut parts = HashMap::new();
    let mut taken = HashSet::new();
    for sheet in sheets {
        let target = targets.remove(&sheet.relationship_id).ok_or(FileError::NotXlsx)?;
        let part = if target.starts_with('/') { target } else { format!("{folder}{target}") };
        // Sheets that shared a part or a name would have one part read over and over.
        if !taken.insert(part_key(&part)) || parts.contains_key(&sheet.name) {
            return Err(FileError::NotXlsx.into());
        }
        parts.insert(sheet.name, part);
    }
    Ok(parts)
}

/// Lists the names of the workbook's custom properties.
pub fn property_names(package: &mut Package) -> Result<Vec<String>> {
    let mut names = Vec::new();
    package.each_element("docProps/custom.xml", "property", |tag| {
        if attribute::<String>(tag, "pid").is_some()
            && let Some(name) = attribute(tag, "name")
        {
            names.push(name);
        }
    })?;
    Ok(names)
}
