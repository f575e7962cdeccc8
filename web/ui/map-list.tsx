import type { ComponentChildren } from "preact";
import type { Gauge, Overview } from "../engine/types.ts";
import { Tag } from "./basics.tsx";
import { Bar, gaugeScale } from "./gauge.tsx";
import { WORDS } from "./words.ts";

export function Failure({ message }: { message: string }) {
  return (
    <p class="failure">
      <Tag severity="error">{WORDS.unreadable}</Tag> {message}
    </p>
  );
}

/** A map has an overview, or else a failure that says why it is unreadable. */
export type ListedMap = { link: ComponentChildren } & (
  { overview: Overview } | { failure: string }
);

function MapLine({ map, scale }: { map: ListedMap; scale: number }) {
  if ("failure" in map) {
    return (
      <div class="unreadable">
        {map.link}
        <Failure message={map.failure} />
      </div>
    );
  }
  const { gauge, tags } = map.overview;
  const label = (
    <>
      {map.link}
      <div>
        {tags.map(([severity, words]) => (
          <Tag severity={severity}>{words}</Tag>
        ))}
      </div>
    </>
  );
  return <Bar gauge={gauge} scale={scale} label={label} />;
}

/** An unreadable map comes after even an empty one. */
const usedBy = (map: ListedMap) => ("overview" in map ? map.overview.gauge.used : -1);

/** Several maps, fullest first. */
export function MapList({ maps }: { maps: ListedMap[] }) {
  const gauges: Gauge[] = [];
  for (const map of maps) {
    if ("overview" in map) gauges.push(map.overview.gauge);
  }
  const scale = gaugeScale(gauges);
  const fullestFirst = [...maps].sort((a, b) => usedBy(b) - usedBy(a));
  return (
    <section id="overview" class="gauges">
      {maps.length === 0 && WORDS.noMaps}
      {fullestFirst.map((map) => (
        <MapLine map={map} scale={scale} />
      ))}
    </section>
  );
}
