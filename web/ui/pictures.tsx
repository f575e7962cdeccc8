// The two pictures of the table, and their legend.

import { formatNumber } from "./format.ts";
import type { MapProps } from "./shown.ts";
import { Strip } from "./strip.tsx";
import { Pointable } from "./tile.tsx";
import { Treemap } from "./treemap.tsx";
import { WORDS } from "./words.ts";

export function Pictures({ map, finder }: MapProps) {
  const { costs, pictured } = map.page;
  return (
    <>
      <Pointable map={map}>
        <Treemap map={map} finder={finder} />
        <Strip map={map} finder={finder} />
      </Pointable>
      <ul class="legend">
        {costs.categories.map(({ id, label, bytes }) => (
          <li>
            <span class={`swatch ${id}`} />
            {label} <b>{formatNumber(bytes)}</b>
          </li>
        ))}
        {pictured.state === "over" && (
          <li>
            <span class="swatch gaps past" />
            {WORDS.pastLimit}
          </li>
        )}
      </ul>
    </>
  );
}
