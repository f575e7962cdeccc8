// Bundles TypeScript and styles into text that can stand inside a page.

import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { root } from "./sources.js";

/** The start of a path, up to the folder of the library that the file belongs to. */
const LIBRARY_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/**
 * A library's name and its licence.
 * @param {string} folder
 */
function licenceOf(folder) {
  const files = fs.readdirSync(path.join(root, "web", folder));
  const licence = files.find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} has no licence file`);
  const text = fs.readFileSync(path.join(root, "web", folder, licence), "utf8");
  return `${folder.replace(/.*node_modules\//, "")}\n\n${text.replace(/\r/g, "").trim()}`;
}

/**
 * The licences of the libraries in a bundle, as a comment, since a page is passed around alone.
 * @param {string[]} inputs
 */
function notices(inputs) {
  const folders = new Set();
  for (const file of inputs) {
    const found = file.match(LIBRARY_FOLDER);
    if (found) folders.add(found[0]);
  }
  const licences = [...folders].sort().map(licenceOf).join("\n\n");
  return `/*!\n${licences.replaceAll("*/", "* /")}\n*/\n`;
}

/** @param {string} entry Its path from `web`. */
export function bundle(entry) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: path.join(root, "web"),
    entryPoints: [entry],
    outdir: "dist",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    charset: "utf8",
    target: "es2022",
    legalComments: "none",
  });
  const textOf = (/** @type {string} */ extension) =>
    outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  const script = textOf(".js") + notices(Object.keys(metafile.inputs));
  const style = textOf(".css");

  // The content of a script or style element has no way to escape markup.
  const markup = (script + style).match(/<\/script|<\/style|<!--|\0/i);
  if (markup) throw new Error(`${entry} cannot be inlined: it holds ${JSON.stringify(markup[0])}`);
  return { script, style };
}
