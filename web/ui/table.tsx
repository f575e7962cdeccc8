import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Hint, Menu, type Parent, Tag, Tick } from "./basics.tsx";
import { number, strings } from "./format.ts";
import { GameText, withCodes, withMatches } from "./game-text.tsx";
import { type Column, FIGURES, type Found, type Listing, NO_USE, tagsOf } from "./listing.ts";
import { LongList } from "./long-list.tsx";
import type { Row, Shown } from "./shown.ts";
import { WORDS } from "./words.ts";

const PLACES_SHOWN = 3;

type Props = { map: Shown; listing: Listing; listed: number[] };

/** The controls that choose which strings the table lists. */
export function Filters({ map: { page }, listing, listed, children }: Props & Parent) {
  const filters = listing.filters.value;
  const encodings = useMemo(() => [...new Set(page.rows.map((row) => row.encoding))], [page]);
  const findings = page.findings.filter(({ ids }) => ids.length > 0);
  // Once a finding is mended, its filter would list nothing.
  const isMended = filters.finding !== "" && !findings.some(({ rule }) => rule === filters.finding);
  useLayoutEffect(() => {
    if (isMended) listing.filters.value = { ...filters, finding: "" };
  });
  const menu = (id: "use" | "encoding" | "finding", any: string, choices: [string, string][]) => (
    <Menu
      id={id}
      label={any}
      value={filters[id]}
      choices={[["", any], ...choices]}
      onChange={(value) => listing.filter({ [id]: value })}
    />
  );
  return (
    <div class="controls">
      <input
        id="search"
        type="search"
        placeholder={WORDS.search}
        aria-label={WORDS.search}
        value={filters.search}
        onInput={(event) => listing.filter({ search: event.currentTarget.value })}
      />
      <Tick
        id="text-only"
        checked={filters.isInTextOnly}
        onChange={(isInTextOnly) => listing.filter({ isInTextOnly })}
      >
        {WORDS.inTextOnly}
      </Tick>
      {menu("use", WORDS.anyUse, [...Object.entries(page.use_names), [NO_USE, WORDS.noUse]])}
      {menu(
        "encoding",
        WORDS.anyEncoding,
        encodings.map((it) => [it, it]),
      )}
      {menu(
        "finding",
        WORDS.anyFinding,
        findings.map((it) => [it.rule, it.title]),
      )}
      {page.is_map && (
        <Tick id="past" checked={filters.isPast} onChange={(isPast) => listing.filter({ isPast })}>
          {WORDS.forcesStrx}
        </Tick>
      )}
      {children}
      <Tick
        id="codes"
        checked={listing.showsCodes.value}
        onChange={(is) => (listing.showsCodes.value = is)}
      >
        {WORDS.showCodes}
      </Tick>
      {filters.only && (
        <button class="chip" title={WORDS.showAll} onClick={() => listing.filter({ only: null })}>
          {filters.only.label} ✕
        </button>
      )}
      <span id="count" class="hint" role="status">
        {listed.length > 0 ? strings(listed.length) : WORDS.noMatch}
      </span>
    </div>
  );
}

type LineProps = Parent & {
  row: Row;
  matches?: [number, number][];
  showsCodes: boolean;
  onOpen?(id: number): void;
};

function Line({ row, matches = [], showsCodes, onOpen, children }: LineProps) {
  const figure = (column: keyof typeof FIGURES) => {
    const value = FIGURES[column](row);
    return (
      <td class={`figure ${column}`} data-label={WORDS.columns[column]}>
        {value === null ? "–" : column === "id" ? value : number(value)}
      </td>
    );
  };
  const more = row.places.length - PLACES_SHOWN;
  return (
    <tr id={`string-${row.id}`} data-id={row.id} tabIndex={-1}>
      {(Object.keys(FIGURES) as (keyof typeof FIGURES)[]).map(figure)}
      <td class="text" onClick={() => getSelection()?.isCollapsed && onOpen?.(row.id)}>
        <div class="game">
          {showsCodes ? withCodes(row.runs) : <GameText {...withMatches(row.runs, matches)} />}
        </div>
      </td>
      <td class="places">
        {row.places.slice(0, PLACES_SHOWN).map((place) => (
          <div>{place}</div>
        ))}
        {more > 0 && <div>{WORDS.morePlaces(number(more))}</div>}
        {children}
        {tagsOf(row).map((label) => (
          <Tag severity={label === WORDS.forcesStrx ? "error" : "note"}>{label}</Tag>
        ))}
      </td>
    </tr>
  );
}

/** What the app adds to the table. */
export type Editing = {
  open(id: number): void;
  actions(id: number): ComponentChildren;
  /** A row to go under the current string's. */
  editor(id: number): ComponentChildren;
};

export function Table({
  map,
  listing,
  listed,
  found,
  editing,
}: Props & { found?: Found; editing?: Editing }) {
  const table = useRef<HTMLTableElement>(null);
  const [order, current, wanted] = [
    listing.order.value,
    listing.current.value,
    listing.wanted.value,
  ];
  useEffect(() => {
    if (!wanted) return;
    if (wanted === "start") {
      if ((table.current?.getBoundingClientRect().top ?? 0) < 0) table.current?.scrollIntoView();
      listing.wanted.value = null;
      return;
    }
    const line = table.current?.querySelector<HTMLElement>(
      wanted === "top" ? "tr[data-id]" : `#string-${current}`,
    );
    if (wanted === "top" || !editing) line?.focus({ preventScroll: true });
    if (wanted === "top") table.current?.closest("section")?.scrollIntoView();
    else line?.scrollIntoView({ block: editing ? "start" : "center" });
    listing.wanted.value = null;
  });

  const headers = Object.entries({ ...WORDS.columns, text: WORDS.text, places: WORDS.usedBy });
  const header = ([column, label]: [string, string]) => (
    <th
      scope="col"
      class={column in FIGURES ? "figure" : ""}
      data-column={column}
      aria-sort={
        column !== order.column ? "none" : order.direction > 0 ? "ascending" : "descending"
      }
    >
      <button onClick={() => listing.sortBy(column as Column)}>{label}</button>
    </th>
  );
  const showsCodes = listing.showsCodes.value;
  const keyOf = listing.keyOf.value;
  const draw = (id: number) => {
    const row = map.rows.get(id);
    return (
      row && (
        <>
          <Line
            row={row}
            matches={found?.ids instanceof Map ? found.ids.get(id) : undefined}
            showsCodes={showsCodes}
            onOpen={editing?.open}
          >
            {editing?.actions(id)}
          </Line>
          {id === current && editing?.editor(id)}
        </>
      )
    );
  };
  return (
    <>
      <Hint>{WORDS.nulHint}</Hint>
      <table ref={table} class={editing && "editable"}>
        <thead data-repeats>
          <tr>{headers.map(header)}</tr>
        </thead>
        <LongList
          tag="tbody"
          items={listed}
          keyOf={keyOf}
          kept={current === undefined ? undefined : keyOf(current)}
          draw={draw}
        />
      </table>
    </>
  );
}
