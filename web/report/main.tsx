// The read-only report: one map, or an overview that leads to each.

import { type Signal, signal } from "@preact/signals";
import { render } from "preact";
import { useMemo } from "preact/hooks";
import type { PageData, PlanData, Reported } from "../engine/types.ts";
import { Hint, Section } from "../ui/basics.tsx";
import { Costs } from "../ui/costs.tsx";
import { FilterBar } from "../ui/filter-bar.tsx";
import { Command, Findings } from "../ui/findings.tsx";
import { Bar, Encodings, gaugeScale } from "../ui/gauge.tsx";
import { guardPage } from "../ui/guards.ts";
import { useListed } from "../ui/listed.ts";
import { Listing } from "../ui/listing.ts";
import { Failure, type ListedMap, MapList } from "../ui/map-list.tsx";
import { Steps, hasSteps, outcomeOf } from "../ui/plan.tsx";
import { type Finder, type ShownMap, lookUp } from "../ui/shown.ts";
import "../ui/style/all.css";
import { Table } from "../ui/table.tsx";
import { WORDS } from "../ui/words.ts";
import { search } from "./search.ts";

/** Each map keeps its search and its ticks while another is shown. */
type OpenMap = Reported & { listing: Listing; ticked: Signal<string[]> };

function readMap(block: Element): OpenMap {
  const reported: Reported = JSON.parse(block.textContent);
  return { ...reported, listing: new Listing(), ticked: signal<string[]>([]) };
}

const MAPS = [...document.querySelectorAll("script.map")].map(readMap);

/** The plan ends in the command that takes the ticked steps. */
function Plan({ plan, ticked }: { plan: PlanData; ticked: Signal<string[]> }) {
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
      {hasSteps(plan) && (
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

function Strings({ map, listing }: { map: ShownMap; listing: Listing }) {
  const typed = listing.filters.value.search;
  const found = useMemo(() => search(map, typed), [map, typed]);
  const listed = useListed(map, listing, found);
  return (
    <Section id="strings" title={WORDS.strings}>
      <FilterBar map={map} listing={listing} listed={listed} />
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

function Header({ map }: { map?: OpenMap }) {
  let headline;
  if (map && "Ok" in map.read) {
    const [, page] = map.read.Ok;
    headline = <Hint>{page.headline}</Hint>;
  }
  return (
    <header>
      {map && MAPS.length > 1 && <a href="#">{WORDS.back}</a>}
      <h1 tabIndex={-1}>{map?.name ?? WORDS.overview}</h1>
      {headline}
    </header>
  );
}

/** A map's address is its number in the report, counted from 1. */
function listedMap({ name, read }: OpenMap, index: number): ListedMap {
  const link = <a href={`#${index + 1}`}>{name}</a>;
  if ("Err" in read) return { link, failure: read.Err };
  const [overview] = read.Ok;
  return { link, overview };
}

/** Without a map, it is the list of all. */
function Content({ map }: { map?: OpenMap }) {
  if (!map) return <MapList maps={MAPS.map(listedMap)} />;
  if ("Err" in map.read) return <Failure message={map.read.Err} />;
  const [, page] = map.read.Ok;
  return <MapPage key={map} {...map} page={page} />;
}

function mapAtAddress(): OpenMap | undefined {
  if (MAPS.length === 1) return MAPS[0];
  return MAPS[Number(location.hash.slice(1)) - 1];
}

function drawPage() {
  const map = mapAtAddress();
  document.title = map ? `${map.name} – ${WORDS.title}` : WORDS.title;
  const report = (
    <main>
      <Header map={map} />
      <Content map={map} />
    </main>
  );
  render(report, document.getElementById("page") as HTMLElement);

  // A step of history that has a state has been visited.
  history.replaceState({}, "");
}

addEventListener("popstate", () => {
  const isFirstVisit = history.state === null;
  drawPage();
  // On a later visit, the browser scrolls back to where the reader was.
  if (isFirstVisit) {
    scrollTo(0, 0);
    document.querySelector("h1")?.focus();
  }
});
guardPage();
drawPage();
