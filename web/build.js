// Writes the browser app as one file, which works from disk and on any static host.

import fs from "node:fs";
import path from "node:path";
import { buildEngine } from "./build/engine.js";
import { buildPage } from "./build/page.js";
import { root } from "./build/sources.js";

const OUTPUT = "web/dist/strlint.html";
const MAX_BYTES = 2_500_000;

const page = Buffer.from(buildPage(buildEngine()));
const size = `${page.length.toLocaleString("en-US")} bytes`;
if (page.length > MAX_BYTES) throw new Error(`${OUTPUT} would take ${size}, which is over 2.5 MB`);

fs.mkdirSync(path.join(root, path.dirname(OUTPUT)), { recursive: true });
fs.writeFileSync(path.join(root, OUTPUT), page);
console.log(`${OUTPUT}: ${size}`);
