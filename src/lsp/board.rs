//! What the editor has been told of each file.

use std::collections::HashMap;
use std::path::PathBuf;

use lsp_types::{
    Diagnostic, Notification, PublishDiagnosticsNotification, PublishDiagnosticsParams, Uri,
};
use serde_json::json;

use super::{transport, uri};
use crate::lsp::Gauge;

/// What is said of a file as it is on the disk. The default takes it all back.
#[derive(Default)]
pub struct Notice {
    pub diagnostics: Vec<Diagnostic>,
    pub gauge: Option<Gauge>,
}

/// A configuration is judged both on the disk and as it is typed. While it is open, that counts.
#[derive(Default)]
pub struct Board {
    on_disk: HashMap<PathBuf, Vec<Diagnostic>>,
    open: HashMap<Uri, PathBuf>,
}

impl Board {
    pub fn post(&mut self, path: PathBuf, Notice { diagnostics, gauge }: Notice) {
        if let Some(uri) = uri::of(&path).filter(|_| !self.open.values().any(|open| *open == path))
        {
            publish(&uri, None, diagnostics.clone());
            publish_budget(&uri, None, gauge);
        }
        self.on_disk.insert(path, diagnostics);
    }

    pub fn post_typed(&mut self, uri: &Uri, path: PathBuf, version: i32, all: Vec<Diagnostic>) {
        self.open.insert(uri.clone(), path);
        publish(uri, Some(version), all);
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(path) = self.open.remove(uri) {
            publish(uri, None, self.on_disk.get(&path).cloned().unwrap_or_default());
        }
    }
}

pub fn publish(uri: &Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    let params = PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics };
    transport::notify(PublishDiagnosticsNotification::METHOD.as_str(), params);
}

/// `map` is the one that a text was exported from.
pub fn publish_budget(uri: &Uri, map: Option<Uri>, budget: Option<Gauge>) {
    transport::notify("strlint/budget", json!({ "uri": uri, "map": map, "budget": budget }));
}
