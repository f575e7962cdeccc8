import type { Run } from "../engine/types.ts";
import { moveByArrows } from "../ui/basics.tsx";
import { isAlignment } from "../ui/runs.ts";
import { APP } from "./words.ts";

/** Colour and alignment codes, to be picked by eye. */
export function Palette({ codes, onPick }: { codes: Run[]; onPick(code: Run): void }) {
  function draw(run: Run, index: number) {
    const [code, , look] = run;
    return (
      <button
        title={code}
        tabIndex={index === 0 ? 0 : -1}
        style={isAlignment(look) ? "" : `color:${look}`}
        onClick={() => onPick(run)}
      >
        {isAlignment(look) ? APP.align[look] : code}
      </button>
    );
  }
  return (
    <div class="palette" role="toolbar" aria-label={APP.codes} onKeyDown={moveByArrows}>
      {codes.map(draw)}
    </div>
  );
}
