// The engine gives a text as runs: the codes in front, the words, and how the game draws them.

import type { Drawn, Run } from "../engine/types.ts";

/** Where a match starts and ends in the words of a text's runs. */
export type Span = [start: number, end: number];

/** Such a run is drawn as that number of line breaks. */
export const isLineBreak = (look: Drawn) => typeof look === "number";

export const isAlignment = (look: Drawn) => look === "right" || look === "center";

/** Spells a text as the editors show it. */
export const withCodes = (runs: Run[]) => runs.map(([codes, text]) => codes + text).join("");

export function withoutCodes(runs: Run[]) {
  return runs.map(([, text, look]) => (isLineBreak(look) ? " " : text)).join("");
}

/** The runs that hold a text's first characters. */
export function startOf(runs: Run[], characters: number) {
  const start: Run[] = [];
  let room = characters;
  for (const [codes, text, look] of runs) {
    // A run without words counts too, so that a flood of codes is cut off.
    const length = Math.max(1, text.length);
    if (length > room) {
      start.push([codes, `${text.slice(0, room)}…`, look]);
      break;
    }
    start.push([codes, text, look]);
    room -= length;
  }
  return start;
}

export function firstWords(runs: Run[], characters: number) {
  return withoutCodes(startOf(runs, characters)).trim();
}

/** A text with some of its runs picked out. */
export type MarkedText = { runs: Run[]; marked: Set<Run> };

/** Splits the runs where a match starts or ends, and marks the parts inside one. */
export function withMatches(whole: Run[], matches: Span[]): MarkedText {
  const edges = [...new Set(matches.flat())];
  const isInMatch = (at: number) => matches.some(([start, end]) => start <= at && at < end);

  const runs: Run[] = [];
  const marked = new Set<Run>();
  let runStart = 0;
  for (const [codes, text, look] of whole) {
    const runEnd = runStart + text.length;
    const cuts = edges.filter((at) => runStart < at && at < runEnd);
    let partStart = runStart;
    for (const partEnd of [...cuts, runEnd]) {
      const words = text.slice(partStart - runStart, partEnd - runStart);
      const part: Run = [partStart === runStart ? codes : "", words, look];
      runs.push(part);
      if (words !== "" && isInMatch(partStart)) marked.add(part);
      partStart = partEnd;
    }
    runStart = runEnd;
  }
  return { runs, marked };
}
