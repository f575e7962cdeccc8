// A string before and after, with what differs marked.

import { diffArrays } from "diff";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Rewritten, Run } from "../engine/types.ts";
import { type Parent, Tag } from "../ui/basics.tsx";
import { growth } from "../ui/format.ts";
import { GameText, withCodes } from "../ui/game-text.tsx";
import { APP } from "./words.ts";

/** Texts that differ in more words than this have too little in common for marks to help. */
const MOST_DIFFERENCES = 200;

/** Splits runs into words, spaces and signs. A run's codes go with its first. */
function inWords(runs: Run[]) {
  return runs.flatMap(([codes, text, look]) =>
    (text.match(/[\p{L}\p{M}\p{N}]+|[^]/gu) ?? [""]).map((word, at): Run => [
      at === 0 ? codes : "",
      word,
      look,
    ]),
  );
}

export function useMarks(before: Run[], after: Run[]) {
  return useMemo(() => {
    const comparator = (a: Run, b: Run) => withCodes([a]) === withCodes([b]);
    const [old, now] = [inWords(before), inWords(after)];
    const parts = diffArrays(old, now, { comparator, maxEditLength: MOST_DIFFERENCES }) ?? [];
    const marked = new Set(
      parts.flatMap(({ added, removed, value }) => (added || removed ? value : [])),
    );
    return [
      { runs: old, marked },
      { runs: now, marked },
    ];
  }, [before, after]);
}

export function Version({ label, ...text }: { label: string; runs: Run[]; marked?: Set<Run> }) {
  return (
    <div>
      <small>{label}</small>
      <div class="game">
        <GameText {...text} />
      </div>
    </div>
  );
}

type ChangeProps = Parent & { change: Rewritten; tags?: ComponentChildren };

export function Change({ change, tags, children }: ChangeProps) {
  const [before, after] = useMarks(change.before, change.after);
  return (
    <div class="change">
      <div class="controls">
        <b>{growth(change.growth)}</b>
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
        <Version label={APP.before} {...before} />
        <Version label={APP.after} {...after} />
      </div>
    </div>
  );
}
