// Fills the app's template with its styles, its scripts and the engine.

import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { toText } from "../engine/base85.js";
import { bundle } from "./bundle.js";
import { readBytes, readText } from "./sources.js";

const TEMPLATE = "web/app/page.html";

/**
 * Allows this script and its worker, and no request.
 * @param {string} script
 */
function policy(script) {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "form-action 'none'",
    "base-uri 'none'",
  ].join("; ");
}

/** @typedef {{ module: Buffer, glue: string }} Engine */

/**
 * What `engine/client.ts` reads.
 * @param {Engine} engine
 */
function dataBlocks({ module, glue }) {
  const block = (/** @type {string} */ id, /** @type {string} */ text) =>
    `<script type="text/plain" id="${id}">${text}</script>`;
  return [
    block("engine-worker", `${glue}\n${bundle("engine/worker.ts").script}`),
    block("engine-module", toText(gzipSync(module, { level: 9 }))),
    block("engine-sample", toText(readBytes("docs/sample.scx"))),
  ].join("\n");
}

/**
 * Replaces in one pass, so that nothing filled in is taken for a placeholder.
 * @param {string} template
 * @param {Record<string, string>} parts
 */
function fill(template, parts) {
  const placeholders = Object.keys(parts);
  for (const placeholder of placeholders) {
    const count = template.split(placeholder).length - 1;
    if (count !== 1) {
      throw new Error(`${TEMPLATE} must hold ${placeholder} exactly once`);
    }
  }
  const patterns = placeholders.map((placeholder) => placeholder.replace(/[{}*]/g, "\\$&"));
  return template.replace(new RegExp(patterns.join("|"), "g"), (found) => parts[found]);
}

/** @param {Engine} engine */
export function buildPage(engine) {
  const template = readText(TEMPLATE);
  // White space around the script would change its hash.
  if (!/<!-- engine -->.*>\/\* script \*\/<\/script>/s.test(template)) {
    throw new Error(`${TEMPLATE} must hold <script>/* script */</script> after <!-- engine -->`);
  }
  const { script, style } = bundle("app/main.tsx");
  return fill(template, {
    "{policy}": policy(script),
    "/* style */": style,
    "<!-- engine -->": dataBlocks(engine),
    "/* script */": script,
  });
}
