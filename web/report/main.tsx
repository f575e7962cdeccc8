// The read-only report: one map, or an overview that leads to each.

import { signal } from "@preact/signals";
import { render } from "preact";
import { useMemo } from "preact/hooks";
import type { PageData, PlanData, Reported } from "../engine/types.ts";
import { Hint, Section } from "../ui/basics.tsx";
import { Costs } from "../ui/costs.tsx";
import { Command, Findings } from "../ui/findings.tsx";
import { Bar, Encodings, Failure, MapList, gaugeScale } from "../ui/gauge.tsx";
import { guardPage } from "../ui/guards.ts";
import { Listing, useListed } from "../ui/listing.ts";
import { Steps, outcomeOf } from "../ui/plan.tsx";
import { type Finder, type Shown, lookUp } from "../ui/shown.ts";
import "../ui/style/all.css";
import { Filters, Table } from "../ui/table.tsx";
import { WORDS } from "../ui/words.ts";
import { search } from "./search.ts";

/** Each map keeps its search and its ticks while another is shown. */
const MAPS = [...document.querySelectorAll("script.map")].map((block) => ({
  ...(JSON.parse(block.textContent) as Reported),
  listing: new Listing(),
  ticked: signal<string[]>([]),
}));
type OpenMap = (typeof MAPS)[number];

/** It ends in the command that takes the ticked steps. */
function Plan({ plan, ticked }: { plan: PlanData; ticked: OpenMap["ticked"] }) {
  const outcome = outcomeOf(plan, ticked.value);
  const scale = gaugeScale(Object.values(plan.outcomes).map(({ gauge }) => gauge));
  return (
    <Section id="plan" title={plan.release ? `${WORDS.plan}: ${plan.release}` : WORDS.plan}>
      {plan.refusal && <p>{plan.refusal}</p>}
      <Steps
        plan={plan}
        outcome={outcome}
        ticked={ticked.value}
        onTick={(all) => (ticked.value = all)}
      />
      {plan.always.length + plan.boxes.length > 0 && (
        <>
          <div id="outcome" role="status">
            <Bar gauge={outcome.gauge} scale={scale} />
          </div>
          {outcome.command && <Command command={outcome.command} />}
          {!plan.refusal && outcome.gauge.state === "over" && <p>{WORDS.stillOver}</p>}
        </>
      )}
    </Section>
  );
}

function Strings({ map, listing }: { map: Shown; listing: Listing }) {
  const typed = listing.filters.value.search;
  const listed = useListed(
    map,
    listing,
    useMemo(() => search(map, typed), [map, typed]),
  );
  return (
    <Section id="strings" title={WORDS.strings}>
      <Filters map={map} listing={listing} listed={listed} />
      <Table map={map} listing={listing} listed={listed} />
    </Section>
  );
}

function MapPage({ page, listing, ticked, has_placeholders }: OpenMap & { page: PageData }) {
  const map = useMemo(() => lookUp(page), [page]);
  // Each jump is a step of history, so that Back returns to where the reader was.
  const finder: Finder = {
    goTo(id) {
      history.pushState({}, "");
      listing.goTo(id);
    },
    showOnly(ids, label) {
      history.pushState({}, "");
      listing.showOnly(ids, label);
    },
  };
  return (
    <>
      <Encodings page={page} />
      {has_placeholders && <p class="notice">{WORDS.placeholders}</p>}
      <div class="columns">
        <Findings map={map} finder={finder} />
        <Plan plan={page.plan} ticked={ticked} />
      </div>
      <Costs map={map} finder={finder} />
      <Strings map={map} listing={listing} />
    </>
  );
}

function Report({ map }: { map?: OpenMap }) {
  const listed = MAPS.map(({ name, read }, index) => ({
    link: <a href={`#${index + 1}`}>{name}</a>,
    summary: "Err" in read ? read.Err : read.Ok[0],
  }));
  return (
    <main>
      <header>
        {map && MAPS.length > 1 && <a href="#">{WORDS.back}</a>}
        <h1 tabIndex={-1}>{map?.name ?? WORDS.overview}</h1>
        {map && "Ok" in map.read && <Hint>{map.read.Ok[1].headline}</Hint>}
      </header>
      {!map ? (
        <MapList maps={listed} />
      ) : "Ok" in map.read ? (
        <MapPage key={map} {...map} page={map.read.Ok[1]} />
      ) : (
        <Failure message={map.read.Err} />
      )}
    </main>
  );
}

/** Says whether this step of history is shown for the first time. */
function route() {
  const map = MAPS.length === 1 ? MAPS[0] : MAPS[Number(location.hash.slice(1)) - 1];
  document.title = map ? `${map.name} – ${WORDS.title}` : WORDS.title;
  render(<Report map={map} />, document.getElementById("page") as HTMLElement);
  const isFirstVisit = history.state === null;
  history.replaceState({}, "");
  return isFirstVisit;
}

addEventListener("popstate", () => {
  if (!route()) return;
  scrollTo(0, 0);
  document.querySelector("h1")?.focus();
});
guardPage();
route();
