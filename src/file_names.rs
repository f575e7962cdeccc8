//! The one list of the file extensions that strlint knows. Content decides what an input is. A name
//! only says which files a search takes, and what format an output promises.

pub const MAPS: [&str; 3] = ["scx", "scm", "chk"];
pub const TABLES: [&str; 1] = ["tbl"];

// `export` suggests the first extension in each of the next three lists.
pub const TEXT_FILES: [&str; 2] = ["txt", "tsv"];
pub const WORKBOOKS: [&str; 1] = ["xlsx"];
pub const PO_FILES: [&str; 2] = ["po", "pot"];

/// `import` refuses these spreadsheets by name, since one from Korean Excel is not even UTF-8.
pub const OTHER_SPREADSHEETS: [&str; 3] = ["csv", "xls", "ods"];
/// Formats of office programs that strlint does not write.
const OTHER_DOCUMENTS: [&str; 12] =
    ["xlsm", "xlsb", "xltx", "xltm", "cell", "numbers", "doc", "docx", "hwp", "hwpx", "pdf", "zip"];

/// Letter case does not count. A name that only starts with a dot, such as `.txt`, has no extension.
pub fn has_extension(name: &str, known: &[&str]) -> bool {
    let Some((stem, extension)) = name.rsplit_once('.') else {
        return false;
    };
    if stem.is_empty() || stem.ends_with(['/', '\\']) {
        return false;
    }
    known.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

pub fn is_map(name: &str) -> bool {
    has_extension(name, &MAPS)
}

/// Whether the name promises one of the formats that `export` writes.
pub fn is_export(name: &str) -> bool {
    has_extension(name, &TEXT_FILES)
        || has_extension(name, &WORKBOOKS)
        || has_extension(name, &PO_FILES)
}

/// Whether the name promises a format of some office program that strlint does not write.
pub fn is_other_document(name: &str) -> bool {
    has_extension(name, &OTHER_SPREADSHEETS) || has_extension(name, &OTHER_DOCUMENTS)
}
