// Files inside the page take five characters for four bytes, which makes it 100 KB smaller
// than base64 would. The build writes them and the page reads them, so this is plain JavaScript.

const BASE = 85;
const WORD_BYTES = 4;
const WORD_DIGITS = 5;
/** The digits run from here, but for `<`, which could start markup and is written as `~`. */
const FIRST_DIGIT = "#".charCodeAt(0);

/**
 * The text starts with the number of bytes and a space.
 * @param {Uint8Array} bytes
 */
export function toText(bytes) {
  const wordCount = Math.ceil(bytes.length / WORD_BYTES);
  const padded = new Uint8Array(WORD_BYTES * wordCount);
  padded.set(bytes);
  const words = new DataView(padded.buffer);

  const digits = new Uint8Array(WORD_DIGITS * wordCount);
  for (let index = 0; index < wordCount; index++) {
    let word = words.getUint32(WORD_BYTES * index);
    for (let place = WORD_DIGITS - 1; place >= 0; place--) {
      digits[WORD_DIGITS * index + place] = FIRST_DIGIT + (word % BASE);
      word = Math.floor(word / BASE);
    }
  }
  return `${bytes.length} ${new TextDecoder().decode(digits).replaceAll("<", "~")}`;
}

/** @param {string} text */
export function fromText(text) {
  const [length, digits] = text.replaceAll("~", "<").split(" ");
  const wordCount = digits.length / WORD_DIGITS;
  const words = new DataView(new ArrayBuffer(WORD_BYTES * wordCount));
  for (let index = 0; index < wordCount; index++) {
    let word = 0;
    for (let place = 0; place < WORD_DIGITS; place++) {
      word = word * BASE + digits.charCodeAt(WORD_DIGITS * index + place) - FIRST_DIGIT;
    }
    words.setUint32(WORD_BYTES * index, word);
  }
  return new Uint8Array(words.buffer, 0, Number(length));
}
