// Which files the app's choosers offer, and what it takes a received file for.

import {
  MAPS,
  OTHER_SPREADSHEETS,
  PO_FILES,
  TABLES,
  TEXT_FILES,
  WORKBOOKS,
} from "../engine/extensions.ts";

export const PROJECT_EXTENSION = "strlint";
const CONFIG_EXTENSION = "toml";

/** The files that the app opens without having a map in view, and a configuration for them. */
export const OPENED_FILES = [...MAPS, ...TABLES, CONFIG_EXTENSION, PROJECT_EXTENSION];
export const IMPORTED_FILES = [...WORKBOOKS, ...TEXT_FILES, ...PO_FILES];

function hasExtension(file: File, extensions: string[]) {
  const name = file.name.toLowerCase();
  return extensions.some((extension) => name.endsWith(`.${extension}`));
}

export const isConfig = (file: File) => hasExtension(file, [CONFIG_EXTENSION]);

/** Other spreadsheets count too, so that the import can say what is wrong with them. */
export const isEditedText = (file: File) =>
  hasExtension(file, IMPORTED_FILES) || hasExtension(file, OTHER_SPREADSHEETS);

/** A file input and the browser's picker both want each extension with its dot. */
export const withDots = (extensions: string[]) => extensions.map((it) => `.${it}` as const);
