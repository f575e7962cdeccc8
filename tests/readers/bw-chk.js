// usage: node bw-chk.js SCENARIO ENCODING
// Prints what bw-chk reads in a scenario, as JSON from each place to its text.

import fs from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";

// Its types lack the options, and declare a default export that the module does not have.
/** @type {new (data: Buffer, options: { encoding: string }) => import("bw-chk").default} */
const Chk = createRequire(import.meta.url)("bw-chk");

const chk = new Chk(fs.readFileSync(process.argv[2]), { encoding: process.argv[3] });
/** @type {Record<string, string | undefined>} */
const texts = { "map-title": chk.title, "map-description": chk.description };
for (const [index, trigger] of [...chk.triggers()].entries()) {
  for (const [slot, action] of [...trigger.allActions()].entries()) {
    texts[`${index}.${slot}`] = action.params().text;
  }
}
process.stdout.write(JSON.stringify(texts));
