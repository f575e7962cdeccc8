// The picture in which each byte has the same area.

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { moveByArrows } from "./basics.tsx";
import { formatBytes } from "./format.ts";
import { firstWords } from "./runs.ts";
import type { Finder, MapProps } from "./shown.ts";
import { TILE_CHARACTERS, Tile } from "./tile.tsx";
import { type PlacedArea, layOut } from "./treemap-layout.ts";
import { WORDS } from "./words.ts";

const LINE_HEIGHT = 14;
const BORDERS_HEIGHT = 2;

function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      setSize({ width: contentRect.width, height: contentRect.height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

function styleOf({ x0, y0, x1, y1 }: PlacedArea) {
  return { left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` };
}

/** Draws as many lines of the words as the tile has room for, which may be none. */
function drawWords(words: string, { y0, y1 }: PlacedArea) {
  const lines = Math.floor((y1 - y0 - BORDERS_HEIGHT) / LINE_HEIGHT);
  if (lines <= 0 || words === "") return undefined;
  return <span style={`-webkit-line-clamp:${lines}`}>{words}</span>;
}

type TileProps = { area: PlacedArea; finder: Finder; isFirst: boolean };

/** A tile of one string leads to that string, and a tile of several lists them all. */
function AreaTile({ area, finder, isFirst }: TileProps) {
  const { kind, label, rows, words = "" } = area.data;
  if (rows.length === 1) {
    return (
      <Tile row={rows[0]} finder={finder} style={styleOf(area)} isFirst={isFirst}>
        {drawWords(firstWords(rows[0].runs, TILE_CHARACTERS), area)}
      </Tile>
    );
  }

  const ids = rows.map((row) => row.id);
  const isPast = rows.some((row) => row.forces_strx);
  return (
    <button
      class={`tile ${kind}${isPast ? " past" : ""}`}
      title={`${words} · ${formatBytes(area.data.bytes)}`}
      style={styleOf(area)}
      tabIndex={isFirst ? 0 : -1}
      onClick={() => finder.showOnly(ids, label)}
    >
      {drawWords(words, area)}
    </button>
  );
}

function Group({ area }: { area: PlacedArea }) {
  const { kind, label } = area.data;
  return (
    <div
      class={`group ${kind}`}
      style={styleOf(area)}
      title={`${label} · ${formatBytes(area.data.bytes)}`}
    >
      {label}
    </div>
  );
}

export function Treemap({ map, finder }: MapProps) {
  const element = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const root = useMemo(
    () => (width > 0 ? layOut(map, width, height) : undefined),
    [map, width, height],
  );
  const groups = root?.children ?? [];
  const leaves = root?.leaves() ?? [];
  const tiles = leaves.filter(({ data }) => data.rows.length > 0 && data.bytes > 0);
  return (
    <div
      class="treemap"
      role="group"
      aria-label={WORDS.picture}
      ref={element}
      onKeyDown={moveByArrows}
    >
      {groups.map((area) => (
        <Group area={area} />
      ))}
      {tiles.map((area, index) => (
        <AreaTile area={area} finder={finder} isFirst={index === 0} />
      ))}
    </div>
  );
}
