// The treemap of every byte, and the strip that shows the table in file order.

import { type HierarchyRectangularNode, hierarchy, treemap } from "d3-hierarchy";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Parent, moveByArrows } from "./basics.tsx";
import { bytes, number, share, strings } from "./format.ts";
import { GameText, firstWords, startOf } from "./game-text.tsx";
import type { Finder, Row, Shown } from "./shown.ts";
import { WORDS } from "./words.ts";

/** A string or a trigger has a tile of its own if that has room for a few words. */
const SMALLEST_TILE_AREA = 1400;
const HEADING_HEIGHT = 20;
const LINE_HEIGHT = 14;
const TILE_CHARACTERS = 240;
/** Neighbours are drawn as one band until it is this share of the strip. */
const THINNEST_BAND = 1 / 200;

type Props = { map: Shown; finder: Finder };
type Pointed = { tile: HTMLElement; row: Row };

function Tip({ tile, row }: Pointed) {
  const tip = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const GAP = 6;
    if (!tip.current) return;
    const { offsetWidth, offsetHeight, style } = tip.current;
    const { left, top, bottom } = tile.getBoundingClientRect();
    const isBelow = bottom + GAP + offsetHeight <= innerHeight;
    const room = document.documentElement.clientWidth - offsetWidth - GAP;
    style.left = `${scrollX + Math.max(GAP, Math.min(left, room))}px`;
    style.top = `${scrollY + (isBelow ? bottom + GAP : Math.max(0, top - GAP - offsetHeight))}px`;
  });
  return (
    <div id="tip" role="tooltip" ref={tip}>
      <b>
        {WORDS.string(row.id)} · {bytes(row.cost)}
        {row.forces_strx && ` · ${WORDS.pastLimit}`}
      </b>
      <div>{row.places[0]}</div>
      <div class="game">
        <GameText runs={startOf(row.runs, TILE_CHARACTERS)} />
      </div>
    </div>
  );
}

/** Gives the tiles of the pictures their tip. */
function Pointable({ map, children }: Parent & { map: Shown }) {
  const [pointed, setPointed] = useState<Pointed>();
  const hide = () => setPointed(undefined);
  const point = ({ target }: Event) => {
    const tile = (target as Element).closest<HTMLElement>("[data-id]");
    const row = map.rows.get(Number(tile?.dataset.id));
    setPointed(tile && row ? { tile, row } : undefined);
  };
  return (
    <div
      class="pictures"
      onPointerOver={point}
      onFocusIn={point}
      onPointerLeave={hide}
      onFocusOut={hide}
      onClick={hide}
      onKeyDown={({ key }) => key === "Escape" && hide()}
    >
      {children}
      {pointed && <Tip {...pointed} />}
    </div>
  );
}

type TileProps = Parent & {
  row: Row;
  finder: Finder;
  style: Record<string, string>;
  isFirst: boolean;
};

function Tile({ row, finder, style, isFirst, children }: TileProps) {
  return (
    <button
      class={`tile ${row.category?.id}${row.forces_strx ? " past" : ""}`}
      style={style}
      tabIndex={isFirst ? 0 : -1}
      data-id={row.id}
      aria-label={children ? undefined : `${WORDS.string(row.id)}, ${bytes(row.cost)}`}
      onClick={() => finder.goTo(row.id)}
    >
      {children}
    </button>
  );
}

/** A group, or a tile of it: one string, one trigger, or all that are too small for words. */
type Area = {
  kind: string;
  label: string;
  bytes: number;
  rows: Row[];
  words?: string;
  children?: Area[];
};

/** A map with thousands of small tiles would be one blank, so those that follow each other are joined. */
function bundled(tiles: Area[], smallest: number) {
  const TILES_TO_A_BUNDLE = 8;
  const bundles = tiles.filter((tile) => tile.bytes >= smallest);
  let open: Area[] = [];
  let bytes = 0;
  for (const tile of tiles
    .filter((it) => it.bytes < smallest)
    .sort((a, b) => (a.rows[0]?.id ?? 0) - (b.rows[0]?.id ?? 0))) {
    open.push(tile);
    if ((bytes += tile.bytes) < TILES_TO_A_BUNDLE * smallest) continue;
    const rows = open.flatMap((it) => it.rows);
    const words = `${strings(rows.length)} · ${firstWords(rows[0]?.runs ?? [], TILE_CHARACTERS)}`;
    bundles.push({ kind: tile.kind, label: strings(rows.length), bytes, rows, words });
    [open, bytes] = [[], 0];
  }
  return [...bundles, ...open];
}

function layOut({ page, rows }: Shown, width: number, height: number) {
  const { categories, triggers, in_triggers } = page.costs;
  const smallest = (SMALLEST_TILE_AREA * page.pictured.used) / (width * height);
  const rowsOf = (ids: number[]) => ids.flatMap((id) => rows.get(id) ?? []);
  const group = (kind: string, label: string, bytes: number, all: Area[]): Area => {
    const tiles = bundled(all, smallest);
    const large = tiles.filter((tile) => tile.bytes >= smallest).sort((a, b) => b.bytes - a.bytes);
    const small = tiles.filter((tile) => tile.bytes < smallest).flatMap((tile) => tile.rows);
    const left = large.reduce((left, tile) => left - tile.bytes, bytes);
    const rest = {
      kind: `${kind} rest`,
      label,
      bytes: Math.max(0, left),
      rows: small,
      words: WORDS.smallStrings(number(small.length)),
    };
    return { kind, label, bytes, rows: [], children: [...large, rest] };
  };
  const ofTriggers = triggers.map(({ name, title, bytes, ids }) => {
    const words = `${name} · ${title ?? firstWords(rows.get(ids[0])?.runs ?? [], TILE_CHARACTERS)}`;
    return { kind: "trigger-text", label: name, bytes, rows: rowsOf(ids), words };
  });
  const children = [
    group("trigger-text", WORDS.triggers, in_triggers, ofTriggers),
    ...categories.map(({ id: kind, label, outside_triggers, loose_ids }) => {
      const tiles = rowsOf(loose_ids).map((row) => ({ kind, label, bytes: row.cost, rows: [row] }));
      return group(kind, label, outside_triggers, tiles);
    }),
  ]
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes);
  const root = hierarchy<Area>({ kind: "", label: "", bytes: 0, rows: [], children });
  const hasHeading = ({ depth, y0, y1 }: HierarchyRectangularNode<Area>) =>
    depth === 1 && y1 - y0 > 2 * HEADING_HEIGHT;
  const layout = treemap<Area>()
    .size([width, height])
    .paddingTop((it) => (hasHeading(it) ? HEADING_HEIGHT : 0));
  return layout(root.sum((area) => (area.children ? 0 : area.bytes)));
}

function Treemap({ map, finder }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize([contentRect.width, contentRect.height]),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  const root = useMemo(
    () => (width > 0 ? layOut(map, width, height) : undefined),
    [map, width, height],
  );

  const placed = ({ x0, y0, x1, y1 }: HierarchyRectangularNode<Area>) => ({
    left: `${x0}px`,
    top: `${y0}px`,
    width: `${x1 - x0}px`,
    height: `${y1 - y0}px`,
  });
  const tile = (node: HierarchyRectangularNode<Area>, index: number) => {
    const { kind, label, rows } = node.data;
    const lines = Math.floor((node.y1 - node.y0 - 2) / LINE_HEIGHT);
    const words = (rows.length > 1 && node.data.words) || firstWords(rows[0].runs, TILE_CHARACTERS);
    const isPast = rows.some((row) => row.forces_strx);
    const text = lines > 0 && words && <span style={`-webkit-line-clamp:${lines}`}>{words}</span>;
    const showAll = () =>
      finder.showOnly(
        rows.map(({ id }) => id),
        label,
      );
    return rows.length > 1 ? (
      <button
        class={`tile ${kind}${isPast ? " past" : ""}`}
        title={`${words} · ${bytes(node.data.bytes)}`}
        style={placed(node)}
        tabIndex={index === 0 ? 0 : -1}

        onClick={showAll}
      >
        {text}
      </button>
    ) : (
      <Tile row={rows[0]} finder={finder} style={placed(node)} isFirst={index === 0}>
        {text}
      </Tile>
    );
  };
  return (
    <div
      class="treemap"
      role="group"
      aria-label={WORDS.picture}
      ref={element}
      onKeyDown={moveByArrows}
    >
      {root?.children?.map((node) => (
        <div
          class={`group ${node.data.kind}`}
          style={placed(node)}
          title={`${node.data.label} · ${bytes(node.data.bytes)}`}
        >
          {node.data.label}
        </div>
      ))}
      {root
        ?.leaves()
        .filter(({ data }) => data.rows.length > 0 && data.bytes > 0)
        .map(tile)}
    </div>
  );
}

function Strip({ map, finder }: Props) {
  const { limit, used } = map.page.pictured;
  const scale = Math.max(limit, used);
  const span = (from: number, to: number) => ({
    "--from": share(from, scale),
    "--size": share(to - from, scale),
  });
  const rows = [...map.rows.values()]
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => a.offset - b.offset);
  const bands = [];
  for (let first = 0, last = 0; first < rows.length; first = ++last) {
    let costliest = rows[first];
    const end = () => rows[last].offset + rows[last].cost;
    const isThin = () => end() - rows[first].offset < scale * THINNEST_BAND;
    while (isThin() && rows[last + 1]?.forces_strx === costliest.forces_strx) {
      if (rows[++last].cost > costliest.cost) costliest = rows[last];
    }
    bands.push(
      <Tile
        row={costliest}
        finder={finder}
        style={span(rows[first].offset, end())}
        isFirst={first === 0}
      />,
    );
  }
  return (
    <div class="strip">
      <span class="hint">{WORDS.fileOrder}</span>
      <div class="track" role="group" aria-label={WORDS.fileOrder} onKeyDown={moveByArrows}>
        <div class="band offset-table" style={span(0, used)} />
        {bands}
        <div class="band past" style={span(limit, scale)} />
        <div class="line" style={span(limit, limit)}>
          <span>{number(limit)}</span>
        </div>
      </div>
    </div>
  );
}

export function Pictures({ map, finder }: Props) {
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
            {label} <b>{number(bytes)}</b>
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
