import type { ComponentChildren } from "preact";
import type { Run } from "../engine/types.ts";
import { WORDS } from "./words.ts";

/** As the editors show it. */
export const withCodes = (runs: Run[]) => runs.map(([codes, text]) => codes + text).join("");

export function withoutCodes(runs: Run[]) {
  return runs.map(([, text, look]) => (typeof look === "number" ? " " : text)).join("");
}

/** The runs that hold a text's first characters. */
export function startOf(runs: Run[], room: number) {
  const start: Run[] = [];
  for (const [codes, text, look] of runs) {
    const length = Math.max(1, text.length);
    start.push([codes, length > room ? `${text.slice(0, room)}…` : text, look]);
    if ((room -= length) < 0) break;
  }
  return start;
}

export const firstWords = (runs: Run[], room: number) => withoutCodes(startOf(runs, room)).trim();

/** Splits the runs where a match starts or ends, and marks the parts inside one. */
export function withMatches(whole: Run[], matches: [number, number][]) {
  const marked = new Set<Run>();
  let end = 0;
  const runs = whole.flatMap(([codes, text, look]) => {
    const start = end;
    end += text.length;
    const cuts = [start, ...new Set(matches.flat().filter((at) => start < at && at < end))];
    return cuts.map((from, index) => {
      const run: Run = [
        index === 0 ? codes : "",
        text.slice(from - start, (cuts[index + 1] ?? end) - start),
        look,
      ];
      if (text && matches.some(([first, last]) => first <= from && from < last)) marked.add(run);
      return run;
    });
  });
  return { runs, marked };
}

type Props = {
  runs: Run[];
  /** Or else a row of them is one mark, to save room. */
  keepsBlankLines?: boolean;
  marked?: Set<Run>;
};

/** As the game shows it, except that whatever it would hide is marked instead. */
export function GameText({ runs, keepsBlankLines, marked }: Props) {
  // A string of colour codes alone would look like no string.
  if (!runs.some(([, text, look]) => text.trim() || look === "code" || typeof look === "number")) {
    return <span class="code">"{withCodes(runs)}"</span>;
  }
  const lines: { side?: string; parts: ComponentChildren[] }[] = [{ parts: [] }];
  for (const run of runs) {
    const [[codes, text, look], line] = [run, lines[lines.length - 1]];
    const add = (part: ComponentChildren) =>
      line.parts.push(marked?.has(run) ? <mark>{part}</mark> : part);
    if (typeof look === "number") {
      add(
        <span class="code">
          {keepsBlankLines ? "\n".repeat(look) : look > 1 ? `↵×${look}` : "↵"}
        </span>,
      );
      lines.push({ parts: [] });
    } else if (look === "right" || look === "center") {
      line.side = look;
    } else if (look === "code") {
      add(<span class="code">{codes}</span>);
    } else if (look === "hidden") {
      add(
        <span class="invisible" title={WORDS.invisible}>
          {text}
        </span>,
      );
    } else {
      add(<span style={{ color: look }}>{text}</span>);
    }
  }
  return (
    <>
      {lines.map(({ side, parts }) => (
        <div style={{ textAlign: side }}>{parts}</div>
      ))}
    </>
  );
}
