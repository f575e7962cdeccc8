// A string's tile in either picture, and the tip that shows its text.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Parent } from "./basics.tsx";
import { formatBytes } from "./format.ts";
import { GameText } from "./game-text.tsx";
import { startOf } from "./runs.ts";
import type { Finder, Row, ShownMap } from "./shown.ts";
import { WORDS } from "./words.ts";

export const TILE_CHARACTERS = 240;
/** The tip keeps this many pixels from its tile, and from the window's sides. */
const TIP_GAP = 6;

/** Puts the tip under its tile, or above it where the window ends too soon. */
function placeTip(tip: HTMLElement, tile: HTMLElement) {
  const { offsetWidth, offsetHeight, style } = tip;
  const { left, top, bottom } = tile.getBoundingClientRect();

  const rightmost = document.documentElement.clientWidth - offsetWidth - TIP_GAP;
  style.left = `${scrollX + Math.max(TIP_GAP, Math.min(left, rightmost))}px`;

  const below = bottom + TIP_GAP;
  const above = Math.max(0, top - TIP_GAP - offsetHeight);
  const fitsBelow = below + offsetHeight <= innerHeight;
  style.top = `${scrollY + (fitsBelow ? below : above)}px`;
}

type Pointed = { tile: HTMLElement; row: Row };

function Tip({ tile, row }: Pointed) {
  const tip = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (tip.current) placeTip(tip.current, tile);
  });
  return (
    <div id="tip" role="tooltip" ref={tip}>
      <b>
        {WORDS.string(row.id)} · {formatBytes(row.cost)}
        {row.forces_strx && ` · ${WORDS.pastLimit}`}
      </b>
      <div>{row.places[0]}</div>
      <div class="game">
        <GameText runs={startOf(row.runs, TILE_CHARACTERS)} />
      </div>
    </div>
  );
}

/** Gives the tiles inside it their tip. */
export function Pointable({ map, children }: Parent & { map: ShownMap }) {
  const [pointed, setPointed] = useState<Pointed>();
  const hide = () => setPointed(undefined);
  function point({ target }: Event) {
    const tile = (target as Element).closest<HTMLElement>("[data-id]");
    const row = map.rows.get(Number(tile?.dataset.id));
    if (tile && row) setPointed({ tile, row });
    else hide();
  }
  function onKeyDown({ key }: KeyboardEvent) {
    if (key === "Escape") hide();
  }
  return (
    <div
      class="pictures"
      onPointerOver={point}
      onFocusIn={point}
      onPointerLeave={hide}
      onFocusOut={hide}
      onClick={hide}
      onKeyDown={onKeyDown}
    >
      {children}
      {pointed && <Tip {...pointed} />}
    </div>
  );
}

type Props = Parent & {
  row: Row;
  finder: Finder;
  style: Record<string, string>;
  /** Tab stops only at a picture's first tile. */
  isFirst: boolean;
};

export function Tile({ row, finder, style, isFirst, children }: Props) {
  return (
    <button
      class={`tile ${row.category?.id}${row.forces_strx ? " past" : ""}`}
      style={style}
      tabIndex={isFirst ? 0 : -1}
      data-id={row.id}
      aria-label={children ? undefined : `${WORDS.string(row.id)}, ${formatBytes(row.cost)}`}
      onClick={() => finder.goTo(row.id)}
    >
      {children}
    </button>
  );
}
