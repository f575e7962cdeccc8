//! Between paths and the protocol's URIs.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use url::Url;

/// `None` for what is no file, such as an unsaved tab or a revision in git.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub fn of(path: &Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| Uri(url.into()))
}
