// The picture that shows the table in file order, with the limit's line across it.

import { moveByArrows } from "./basics.tsx";
import { formatNumber, cssPercent } from "./format.ts";
import type { MapProps, Row, ShownMap } from "./shown.ts";
import { Tile } from "./tile.tsx";
import { WORDS } from "./words.ts";

/** Neighbours are drawn as one band until it is this share of the strip. */
const THINNEST_BAND = 1 / 200;

/** The costliest of a band's strings stands for it. */
type Band = { start: number; end: number; costliest: Row };

/** No band has strings from both sides of the limit. */
function bandsOf(map: ShownMap, thinnestBytes: number) {
  const rows = [...map.rows.values()].filter(({ cost }) => cost > 0);
  rows.sort((a, b) => a.offset - b.offset);

  const bands: Band[] = [];
  for (const row of rows) {
    const end = row.offset + row.cost;
    const last = bands.at(-1);
    const isThin = last !== undefined && last.end - last.start < thinnestBytes;
    if (isThin && last.costliest.forces_strx === row.forces_strx) {
      last.end = end;
      if (row.cost > last.costliest.cost) last.costliest = row;
    } else {
      bands.push({ start: row.offset, end, costliest: row });
    }
  }
  return bands;
}

export function Strip({ map, finder }: MapProps) {
  const { limit, used } = map.page.pictured;
  const scale = Math.max(limit, used);
  const span = (from: number, to: number) => ({
    "--from": cssPercent(from, scale),
    "--size": cssPercent(to - from, scale),
  });
  return (
    <div class="strip">
      <span class="hint">{WORDS.fileOrder}</span>
      <div class="track" role="group" aria-label={WORDS.fileOrder} onKeyDown={moveByArrows}>
        <div class="band offset-table" style={span(0, used)} />
        {bandsOf(map, scale * THINNEST_BAND).map(({ start, end, costliest }, index) => (
          <Tile row={costliest} finder={finder} style={span(start, end)} isFirst={index === 0} />
        ))}
        <div class="band past" style={span(limit, scale)} />
        <div class="line" style={span(limit, limit)}>
          <span>{formatNumber(limit)}</span>
        </div>
      </div>
    </div>
  );
}
