import type { ComponentChildren } from "preact";
import type { Gauge, Overview, PageData } from "../engine/types.ts";
import { Tag } from "./basics.tsx";
import { number, share } from "./format.ts";
import { WORDS } from "./words.ts";

/** The width in bytes of bars that are compared. One enormous map must not shrink the others. */
export function gaugeScale(all: Gauge[]) {
  const width = ({ used, limit }: Gauge) => Math.max(limit, Math.min(used, 2 * limit));
  return all.reduce((widest, each) => Math.max(widest, width(each)), 1);
}

type Props = { gauge: Gauge; scale?: number; label?: ComponentChildren };

/** A bar with the limit's line across it. */
export function Bar({ gauge, scale = gaugeScale([gauge]), label = gauge.label }: Props) {
  const { used, limit, percent, room, state, is_failing } = gauge;
  return (
    <div
      class={`gauge ${state}${is_failing ? " failing" : ""}`}
      style={{ "--used": share(used, scale), "--limit": share(limit, scale) }}
    >
      <span class="label">{label}</span>
      <div class="bar" role="img" aria-label={`${percent}%`}>
        <div class="fill" />
        <div class="beyond" />
        <div class="line">
          <span>{number(limit)}</span>
        </div>
      </div>
      <span class="used">
        <b>{number(used)}</b>
        {state !== "unlimited" && ` (${number(percent)}%)`}
      </span>
      <span class="room">
        <b>{room}</b>
      </span>
      <span class="state">{WORDS.states[state]}</span>
    </div>
  );
}

export function Bars({ gauges, labels }: { gauges: Gauge[]; labels?: string[] }) {
  const scale = gaugeScale(gauges);
  return (
    <div class="gauges">
      {gauges.map((gauge, at) => (
        <Bar gauge={gauge} scale={scale} label={labels?.[at]} />
      ))}
    </div>
  );
}

export function Encodings({ page }: { page: PageData }) {
  return (
    <section id="gauges">
      <Bars gauges={page.gauges} />
      <p>{page.readers}</p>
      {page.caveat && <p>{page.caveat}</p>}
    </section>
  );
}

export function Failure({ message }: { message: string }) {
  return (
    <p class="failure">
      <Tag severity="error">{WORDS.unreadable}</Tag> {message}
    </p>
  );
}

/** A string says why the map is unreadable. */
export type Listed = { link: ComponentChildren; summary: Overview | string };

/** Several maps, fullest first. */
export function MapList({ maps }: { maps: Listed[] }) {
  const gaugeOf = ({ summary }: Listed) => (typeof summary === "string" ? [] : [summary.gauge]);
  const used = (map: Listed) => gaugeOf(map)[0]?.used ?? -1;
  const scale = gaugeScale(maps.flatMap(gaugeOf));
  const line = ({ link, summary }: Listed) => {
    if (typeof summary === "string") {
      return (
        <div class="unreadable">
          {link}
          <Failure message={summary} />
        </div>
      );
    }
    const tags = summary.tags.map(([severity, label]) => <Tag severity={severity}>{label}</Tag>);
    return (
      <Bar
        gauge={summary.gauge}
        scale={scale}
        label={
          <>
            {link}
            <div>{tags}</div>
          </>
        }
      />
    );
  };
  return (
    <section id="overview" class="gauges">
      {maps.length > 0 ? [...maps].sort((a, b) => used(b) - used(a)).map(line) : WORDS.noMaps}
    </section>
  );
}
