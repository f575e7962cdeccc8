// A string before and after, with what differs marked.

import { diffArrays } from "diff";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Rewritten, Run } from "../engine/types.ts";
import { type Parent, Tag } from "../ui/basics.tsx";
import { formatGrowth } from "../ui/format.ts";
import { GameText } from "../ui/game-text.tsx";
import { type MarkedText, withCodes } from "../ui/runs.ts";
import { APP } from "./words.ts";

/** Texts that differ in more words than this have too little in common for marks to help. */
const MOST_DIFFERENCES = 200;

const WORD_OR_SIGN = /[\p{L}\p{M}\p{N}]+|[^]/gu;

/** Splits runs into words, spaces and signs. A run's codes go with its first. */
function inWords(runs: Run[]) {
  const words: Run[] = [];
  for (const [codes, text, look] of runs) {
    const [first = "", ...rest] = text.match(WORD_OR_SIGN) ?? [];
    words.push([codes, first, look]);
    for (const word of rest) words.push(["", word, look]);
  }
  return words;
}

const isSameWord = (a: Run, b: Run) => withCodes([a]) === withCodes([b]);

function markDifferences(before: Run[], after: Run[]): { before: MarkedText; after: MarkedText } {
  const oldWords = inWords(before);
  const newWords = inWords(after);
  const options = { comparator: isSameWord, maxEditLength: MOST_DIFFERENCES };

  const marked = new Set<Run>();
  for (const part of diffArrays(oldWords, newWords, options) ?? []) {
    if (!part.added && !part.removed) continue;
    for (const word of part.value) marked.add(word);
  }
  return { before: { runs: oldWords, marked }, after: { runs: newWords, marked } };
}

export function useMarks(before: Run[], after: Run[]) {
  return useMemo(() => markDifferences(before, after), [before, after]);
}

type TextProps = { label: string; runs: Run[]; marked?: Set<Run> };

export function LabelledText({ label, runs, marked }: TextProps) {
  return (
    <div>
      <small>{label}</small>
      <div class="game">
        <GameText runs={runs} marked={marked} />
      </div>
    </div>
  );
}

type ChangeProps = Parent & { change: Rewritten; tags?: ComponentChildren };

export function Change({ change, tags, children }: ChangeProps) {
  const { before, after } = useMarks(change.before, change.after);
  return (
    <div class="change">
      <div class="controls">
        <b>{formatGrowth(change.growth)}</b>
        <span>
          {change.place}{" "}
          {change.notes.map((note) => (
            <Tag>{note}</Tag>
          ))}
          {tags}
        </span>
        {children}
      </div>
      <div class="columns">
        <LabelledText label={APP.before} {...before} />
        <LabelledText label={APP.after} {...after} />
      </div>
    </div>
  );
}
