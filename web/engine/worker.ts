// Runs the engine off the page's thread. The build puts the generated glue before this script.

import { expose } from "comlink";

let app: wasm_bindgen.App;

const calls = {
  start(module: WebAssembly.Module) {
    wasm_bindgen.initSync({ module });
    app = new wasm_bindgen.App();
  },
  ask: (request: string, file: Uint8Array) => app.ask(request, file),
};

export type Calls = typeof calls;

expose(calls);
