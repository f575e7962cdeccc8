// The table of strings.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Hint, type Parent, Tag } from "./basics.tsx";
import {
  COLUMNS,
  type Column,
  FIGURE_COLUMNS,
  type FigureColumn,
  figureOf,
  isFigure,
  tagsOf,
} from "./columns.ts";
import { formatNumber } from "./format.ts";
import { GameText } from "./game-text.tsx";
import type { SearchResult } from "./listed.ts";
import type { Listing, SortOrder } from "./listing.ts";
import { LongList } from "./long-list.tsx";
import { type Span, withCodes, withMatches } from "./runs.ts";
import type { Row, ShownMap } from "./shown.ts";
import { WORDS } from "./words.ts";

const PLACES_SHOWN = 3;

function figureText(row: Row, column: FigureColumn) {
  const value = figureOf(row, column);
  if (value === null) return "–";
  return column === "id" ? String(value) : formatNumber(value);
}

type LineProps = Parent & {
  row: Row;
  matches?: Span[];
  showsCodes: boolean;
  onOpen?(id: number): void;
};

function Line({ row, matches = [], showsCodes, onOpen, children }: LineProps) {
  function openUnlessSelecting() {
    if (getSelection()?.isCollapsed) onOpen?.(row.id);
  }
  const morePlaces = row.places.length - PLACES_SHOWN;
  return (
    <tr id={`string-${row.id}`} data-id={row.id} tabIndex={-1}>
      {FIGURE_COLUMNS.map((column) => (
        <td class={`figure ${column}`} data-label={WORDS.columns[column]}>
          {figureText(row, column)}
        </td>
      ))}
      <td class="text" onClick={openUnlessSelecting}>
        <div class="game">
          {showsCodes ? withCodes(row.runs) : <GameText {...withMatches(row.runs, matches)} />}
        </div>
      </td>
      <td class="places">
        {row.places.slice(0, PLACES_SHOWN).map((place) => (
          <div>{place}</div>
        ))}
        {morePlaces > 0 && <div>{WORDS.morePlaces(formatNumber(morePlaces))}</div>}
        {children}
        {tagsOf(row).map(({ severity, label }) => (
          <Tag severity={severity}>{label}</Tag>
        ))}
      </td>
    </tr>
  );
}

type HeaderProps = { column: Column; order: SortOrder; onSort(): void };

function Header({ column, order, onSort }: HeaderProps) {
  return (
    <th
      scope="col"
      class={isFigure(column) ? "figure" : ""}
      data-column={column}
      aria-sort={column === order.column ? order.direction : "none"}
    >
      <button onClick={onSort}>{WORDS.columns[column]}</button>
    </th>
  );
}

/** What the app adds to the table. */
export type Editing = {
  open(id: number): void;
  actions(id: number): ComponentChildren;
  /** A row to go under the current string's. */
  editor(id: number): ComponentChildren;
};

type Props = {
  map: ShownMap;
  listing: Listing;
  listed: number[];
  found?: SearchResult;
  editing?: Editing;
};

/** Scrolls to where the listing wants to be, once the table that gets this reference is drawn. */
function useScrolling(listing: Listing, editing: Editing | undefined) {
  const reference = useRef<HTMLTableElement>(null);
  const wanted = listing.wanted.value;
  const current = listing.current.value;

  function scroll(table: HTMLTableElement) {
    switch (wanted) {
      case "header":
        if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
        break;
      case "first row":
        table.querySelector<HTMLElement>("tr[data-id]")?.focus({ preventScroll: true });
        table.closest("section")?.scrollIntoView();
        break;
      case "current row": {
        const line = table.querySelector<HTMLElement>(`#string-${current}`);
        // In the app, the text box under the row takes the focus.
        if (!editing) line?.focus({ preventScroll: true });
        line?.scrollIntoView({ block: editing ? "start" : "center" });
        break;
      }
    }
  }
  useEffect(() => {
    if (!wanted) return;
    if (reference.current) scroll(reference.current);
    listing.wanted.value = null;
  });
  return reference;
}

export function Table({ map, listing, listed, found, editing }: Props) {
  const table = useScrolling(listing, editing);
  const order = listing.order.value;
  const current = listing.current.value;
  const showsCodes = listing.showsCodes.value;
  const keyOf = listing.keyOf.value;

  function draw(id: number) {
    const row = map.rows.get(id);
    if (!row) return null;
    return (
      <>
        <Line
          row={row}
          matches={found?.matches.get(id)}
          showsCodes={showsCodes}
          onOpen={editing?.open}
        >
          {editing?.actions(id)}
        </Line>
        {id === current && editing?.editor(id)}
      </>
    );
  }
  return (
    <>
      <Hint>{WORDS.nulHint}</Hint>
      <table ref={table} class={editing ? "editable" : undefined}>
        <thead data-repeats>
          <tr>
            {COLUMNS.map((column) => (
              <Header column={column} order={order} onSort={() => listing.sortBy(column)} />
            ))}
          </tr>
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
