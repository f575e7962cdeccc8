/* global WORDS, make */
/* exported withCodes, withoutCodes, inColour */

/**
 * By control code, lightened where the game's own colour is hard to read on a dark ground.
 * @type {Record<number, string>}
 */
// prettier-ignore
const COLOURS = {
  0x02: "#b8b8e8", 0x03: "#dcdc3c", 0x04: "#ffffff", 0x05: "#9a8c8c", 0x06: "#f0524a",
  0x07: "#10fc18", 0x08: "#ff4438", 0x0e: "#5888ff", 0x0f: "#2cb494", 0x10: "#b870cc",
  0x11: "#f88c14", 0x15: "#b87848", 0x16: "#cce0d0", 0x17: "#fcfc38", 0x18: "#30a830",
  0x19: "#fcfc7c", 0x1b: "#ecc4b0", 0x1c: "#6890f0", 0x1d: "#74a47c", 0x1e: "#9090b8",
  0x1f: "#00e4fc",
};
const PREVIOUS = 0x01;
const DEFAULT = 0x02;
/** The game ignores every colour after this one. */
const GREY = 0x05;
const INVISIBLE = [0x0b, 0x14];

/** Controls, line separators and the marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const PIECES = new RegExp(`([\\r\\n]*\\n\\r?|${UNPRINTABLE.source})`, "u");

/**
 * As the editors show it.
 * @param {string} text
 */
function withCodes(text) {
  /** @type {Record<string, string>} */
  const named = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    const hex = code.toString(16).toUpperCase();
    return (
      named[character] ??
      (code < 0x80 ? `<${hex.padStart(2, "0")}>` : `<U+${hex.padStart(4, "0")}>`)
    );
  });
}

/** @param {string} text */
function withoutCodes(text) {
  return text.replace(/\r?\n/g, " ").replace(UNPRINTABLE, "");
}

/**
 * As the game shows it, except that whatever it would hide is marked instead.
 * @param {string} text
 */
function inColour(text) {
  const shown = document.createDocumentFragment();
  let [colour, previous] = [DEFAULT, DEFAULT];
  text.split(PIECES).forEach((piece, index) => {
    const code = piece.charCodeAt(0);
    if (index % 2 === 0) {
      const look = INVISIBLE.includes(colour)
        ? { class: "invisible", title: WORDS.invisible }
        : { style: `color:${COLOURS[colour]}` };
      if (piece) shown.append(make("span", /** @type {{}} */ (look), piece));
    } else if (piece.includes("\n")) {
      const breaks = piece.split("\n").length - 1;
      shown.append(make("span", { class: "code" }, breaks > 1 ? `↵×${breaks}` : "↵"), "\n");
    } else if (code === PREVIOUS || code in COLOURS || INVISIBLE.includes(code)) {
      if (colour !== GREY) [colour, previous] = [code === PREVIOUS ? previous : code, colour];
    } else {
      shown.append(make("span", { class: "code" }, withCodes(piece)));
    }
  });
  // A string of colour codes alone would look like no string.
  return shown.textContent?.trim()
    ? shown
    : make("span", { class: "code" }, `"${withCodes(text)}"`);
}
