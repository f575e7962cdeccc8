// Files inside the page take five characters for four bytes, which leaves 100 KB more of its 2 MB
// than base64 would. The build writes them and the page reads them, so this is plain JavaScript.

const BASE = 85;
/** The digits run from here, but for `<`, which could start markup and is written as `~`. */
const FIRST_DIGIT = "#".charCodeAt(0);

/**
 * The text starts with the number of bytes and a space.
 * @param {Uint8Array} bytes
 */
export function toText(bytes) {
  const padded = new Uint8Array(4 * Math.ceil(bytes.length / 4));
  padded.set(bytes);
  const [words, digits] = [new DataView(padded.buffer), new Uint8Array((5 * padded.length) / 4)];
  for (let at = 0; at < digits.length; at++) {
    const word = words.getUint32(4 * Math.floor(at / 5));
    digits[at] = FIRST_DIGIT + (Math.floor(word / BASE ** (4 - (at % 5))) % BASE);
  }
  return `${bytes.length} ${new TextDecoder().decode(digits).replaceAll("<", "~")}`;
}

/** @param {string} text */
export function fromText(text) {
  const [length, digits] = text.replaceAll("~", "<").split(" ");
  const words = new DataView(new ArrayBuffer((4 * digits.length) / 5));
  for (let at = 0, word = 0; at < digits.length; at++) {
    word = (at % 5 === 0 ? 0 : word * BASE) + digits.charCodeAt(at) - FIRST_DIGIT;
    if (at % 5 === 4) words.setUint32((4 * (at - 4)) / 5, word);
  }
  return new Uint8Array(words.buffer, 0, Number(length));
}
