// A small scenario for the tests that need a text of their own.

/** The sizes of the other sections that 1.16.1 loads. */
// prettier-ignore
const LOADED = {
  "DIM ": 4, "ERA ": 2, OWNR: 12, SIDE: 12, VCOD: 1040, MTXM: 0, MASK: 0, THG2: 0, UNIT: 0, PUNI: 5700,
  UPRP: 1280, MRGN: 5100, UNIx: 4168, UPGx: 794, TECx: 396, PUPx: 2318, PTEx: 1672, COLR: 8,
};

/**
 * A bare `.chk` with STRx, whose triggers show these texts: one each, or 50 if there are many.
 * @param {string[]} texts
 */
export function scenario(texts) {
  const [TRIGGER_BYTES, FIRST_ACTION, DISPLAY_TEXT] = [2400, 320, 9];
  const [FIRST_CONDITION_TYPE, ALWAYS, FIRST_OWNER] = [15, 22, 2372];
  const [ACTION_BYTES, ACTIONS] = [32, texts.length > 100 ? 50 : 1];
  const strings = texts.map((text) => Buffer.from(`${text}\0`));
  const offsets = Buffer.alloc(4 + 4 * texts.length);
  const triggers = Buffer.alloc(TRIGGER_BYTES * Math.ceil(texts.length / ACTIONS));
  let end = offsets.length;
  offsets.writeUInt32LE(texts.length);
  strings.forEach((string, index) => {
    offsets.writeUInt32LE(end, 4 + 4 * index);
    end += string.length;
    const trigger = TRIGGER_BYTES * Math.floor(index / ACTIONS);
    const action = trigger + FIRST_ACTION + ACTION_BYTES * (index % ACTIONS);
    triggers.writeUInt32LE(index + 1, action + 4);
    triggers[action + 26] = DISPLAY_TEXT;
    triggers[trigger + FIRST_CONDITION_TYPE] = ALWAYS;
    triggers[trigger + FIRST_OWNER] = 1;
  });
  const sections = {
    "VER ": Buffer.from([206, 0]),
    STRx: Buffer.concat([offsets, ...strings]),
    SPRP: Buffer.alloc(4),
    FORC: Buffer.alloc(20),
    TRIG: triggers,
    ...Object.fromEntries(Object.entries(LOADED).map(([name, size]) => [name, Buffer.alloc(size)])),
  };
  return Buffer.concat(
    Object.entries(sections).flatMap(([name, body]) => {
      const length = Buffer.alloc(4);
      length.writeUInt32LE(body.length);
      return [Buffer.from(name), length, body];
    }),
  );
}
