// The comment lines that an exported text starts with.

export const FIRST_LINE = "# strlint text ";

export interface Header {
  map: string | undefined;
  /** It is equal for two texts that were exported from the same save. */
  version: string;
}

export function headerOf(text: string): Header | undefined {
  if (!text.startsWith(FIRST_LINE)) return undefined;
  const field = (name: string) => new RegExp(`^# ${name}:(.*)`, "m").exec(text)?.[1]?.trim();
  return { map: field("map"), version: [field("table"), field("codepage")].join() };
}

/** Notepad may have added a BOM, or saved UTF-16. */
export function decoded(bytes: Buffer) {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function encodingOf(bytes: Buffer) {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe") return "utf-16le";
  if (mark === "feff") return "utf-16be";
  return "utf-8";
}
