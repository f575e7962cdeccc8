import type { ComponentChildren } from "preact";
import type { Gauge, PageData } from "../engine/types.ts";
import { formatNumber, cssPercent } from "./format.ts";
import { WORDS } from "./words.ts";

/** The width in bytes of bars that are compared. One enormous map must not shrink the others. */
export function gaugeScale(all: Gauge[]) {
  let widest = 1;
  for (const { used, limit } of all) {
    widest = Math.max(widest, limit, Math.min(used, 2 * limit));
  }
  return widest;
}

type Props = { gauge: Gauge; scale?: number; label?: ComponentChildren };

/** A bar with the limit's line across it. */
export function Bar({ gauge, scale = gaugeScale([gauge]), label = gauge.label }: Props) {
  const { used, limit, percent, room, state, is_failing } = gauge;
  return (
    <div
      class={`gauge ${state}${is_failing ? " failing" : ""}`}
      style={{ "--used": cssPercent(used, scale), "--limit": cssPercent(limit, scale) }}
    >
      <span class="label">{label}</span>
      <div class="bar" role="img" aria-label={`${percent}%`}>
        <div class="fill" />
        <div class="beyond" />
        <div class="line">
          <span>{formatNumber(limit)}</span>
        </div>
      </div>
      <span class="used">
        <b>{formatNumber(used)}</b>
        {state !== "unlimited" && ` (${formatNumber(percent)}%)`}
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
