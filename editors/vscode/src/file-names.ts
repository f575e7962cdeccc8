// The file extensions that the extension goes by. A test holds them to the program's own lists.

import path from "node:path";

/** A bare `.chk` is left out, since it is no file that the game or a map editor saves. */
export const MAP_EXTENSIONS = ["scx", "scm"];
export const TEXT_EXTENSIONS = ["txt", "tsv"];

/** A glob has no flag for ignoring letter case. */
export const MAP_GLOB = "**/*.[sS][cC][xXmM]";

/** In lower case, and without the dot. */
export const extensionOf = (file: string) => path.extname(file).slice(1).toLowerCase();

export const isMapName = (file: string) => MAP_EXTENSIONS.includes(extensionOf(file));
export const isTextName = (file: string) => TEXT_EXTENSIONS.includes(extensionOf(file));
