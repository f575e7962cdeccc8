// The repository's files, by their paths from its root.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} file */
export const readBytes = (file) => fs.readFileSync(path.join(root, file));

/**
 * A browser hashes a script after it has made every line end a line feed.
 * @param {string} file
 */
export const readText = (file) => readBytes(file).toString().replace(/\r\n?/g, "\n");
