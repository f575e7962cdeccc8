// Writes the HTML report's script and style, which are committed so that Cargo needs no Node.
// With --check, it fails if they are not what the sources give.

import fs from "node:fs";
import path from "node:path";
import { bundle } from "./build/bundle.js";
import { readText, root } from "./build/sources.js";

const { script, style } = bundle("report/main.tsx");
const files = { "src/report/html/bundle.js": script, "src/report/html/bundle.css": style };

for (const [file, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) {
    fs.writeFileSync(path.join(root, file), text);
  } else if (readText(file) !== text) {
    throw new Error(`${file} is out of date. Run: npm --prefix web run bundle`);
  }
}
