//! The engine as a WebAssembly module, for `worker.ts` to call.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::wasm_bindgen;

/// The open maps.
#[wasm_bindgen]
#[derive(Default)]
pub struct App(strlint::app::App);

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The answer's JSON and its file. JavaScript owns both, so the caller has nothing to free.
    pub fn ask(&mut self, request: &str, file: Vec<u8>) -> Array {
        let (json, file) = self.0.ask(request, file);
        Array::of2(&json.into(), &Uint8Array::from(file.as_slice()))
    }
}
