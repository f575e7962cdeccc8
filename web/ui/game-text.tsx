import type { ComponentChildren } from "preact";
import type { Run } from "../engine/types.ts";
import { isAlignment, isLineBreak, withCodes } from "./runs.ts";
import { WORDS } from "./words.ts";

type Props = {
  runs: Run[];
  /** Without this, a row of blank lines is one mark, to save room. */
  keepsBlankLines?: boolean;
  marked?: Set<Run>;
};

type Line = { side?: string; parts: ComponentChildren[] };

function drawRun([codes, text, look]: Run, { keepsBlankLines }: Props) {
  if (isLineBreak(look)) {
    if (keepsBlankLines) return <span class="code">{"\n".repeat(look)}</span>;
    return <span class="code">{look > 1 ? `↵×${look}` : "↵"}</span>;
  }
  if (look === "code") return <span class="code">{codes}</span>;
  if (look === "hidden") {
    return (
      <span class="invisible" title={WORDS.invisible}>
        {text}
      </span>
    );
  }
  return <span style={{ color: look }}>{text}</span>;
}

function linesOf(props: Props) {
  let line: Line = { parts: [] };
  const lines = [line];
  for (const run of props.runs) {
    const [, , look] = run;
    if (isAlignment(look)) {
      line.side = look;
      continue;
    }
    const part = drawRun(run, props);
    line.parts.push(props.marked?.has(run) ? <mark>{part}</mark> : part);
    if (isLineBreak(look)) {
      line = { parts: [] };
      lines.push(line);
    }
  }
  return lines;
}

const leavesMark = ([, text, look]: Run) =>
  text.trim() !== "" || look === "code" || isLineBreak(look);

/** Draws a text as the game does, except that whatever the game would hide is marked instead. */
export function GameText(props: Props) {
  // A string of colour codes alone would look like no string.
  if (!props.runs.some(leavesMark)) return <span class="code">"{withCodes(props.runs)}"</span>;
  return (
    <>
      {linesOf(props).map(({ side, parts }) => (
        <div style={{ textAlign: side }}>{parts}</div>
      ))}
    </>
  );
}
