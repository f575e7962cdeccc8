// Divides the treemap into groups, and each group into tiles.

import { type HierarchyRectangularNode, hierarchy, treemap } from "d3-hierarchy";
import type { CategoryCost, TriggerRow } from "../engine/types.ts";
import { formatNumber, formatStrings } from "./format.ts";
import { firstWords } from "./runs.ts";
import type { Row, ShownMap } from "./shown.ts";
import { TILE_CHARACTERS } from "./tile.tsx";
import { WORDS } from "./words.ts";

/** A string or a trigger has a tile of its own if that has room for a few words. */
const SMALLEST_TILE_AREA = 1400;
/** A bundle is closed once it is as large as this many of the smallest tiles. */
const TILES_TO_A_BUNDLE = 8;
const HEADING_HEIGHT = 20;
const TRIGGER_KIND = "trigger-text";

/** A group, or a tile of it: one string, one trigger, or many that are too small for words. */
export type Area = {
  /** The CSS class that gives its colour. */
  kind: string;
  label: string;
  bytes: number;
  /** The strings of a tile. A group has none of its own. */
  rows: Row[];
  /** What a tile of several strings says. */
  words?: string;
  children?: Area[];
};

export type PlacedArea = HierarchyRectangularNode<Area>;

const largestFirst = (a: Area, b: Area) => b.bytes - a.bytes;
const firstIdOf = (tile: Area) => tile.rows[0]?.id ?? 0;

function rowsOf(map: ShownMap, ids: number[]) {
  return ids.map((id) => map.rows.get(id)).filter((row) => row !== undefined);
}

function triggerTile(map: ShownMap, trigger: TriggerRow): Area {
  const firstText = map.rows.get(trigger.ids[0])?.runs ?? [];
  return {
    kind: TRIGGER_KIND,
    label: trigger.name,
    bytes: trigger.bytes,
    rows: rowsOf(map, trigger.ids),
    words: `${trigger.name} · ${trigger.title ?? firstWords(firstText, TILE_CHARACTERS)}`,
  };
}

/** The text of all triggers is one group, with a tile for each trigger. */
function triggerGroup(map: ShownMap): Area {
  const { triggers, in_triggers } = map.page.costs;
  const children = triggers.map((trigger) => triggerTile(map, trigger));
  return { kind: TRIGGER_KIND, label: WORDS.triggers, bytes: in_triggers, rows: [], children };
}

/** What a category has outside the triggers is a group, with a tile for each string. */
function categoryGroup(map: ShownMap, category: CategoryCost): Area {
  const { id: kind, label, outside_triggers, loose_ids } = category;
  const tileOf = (row: Row): Area => ({ kind, label, bytes: row.cost, rows: [row] });
  const children = rowsOf(map, loose_ids).map(tileOf);
  return { kind, label, bytes: outside_triggers, rows: [], children };
}

function bundleOf(kind: string, rows: Row[], size: number): Area {
  const label = formatStrings(rows.length);
  const words = `${label} · ${firstWords(rows[0]?.runs ?? [], TILE_CHARACTERS)}`;
  return { kind, label, bytes: size, rows, words };
}

/**
 * Thousands of small tiles would be one blank, so those that follow each other in the table are
 * joined into bundles. One last tile has what is left of the group.
 */
function withSmallTilesJoined(group: Area, smallestBytes: number): Area {
  const all = group.children ?? [];
  const tiles = all.filter((tile) => tile.bytes >= smallestBytes);
  const small = all.filter((tile) => tile.bytes < smallestBytes);
  small.sort((a, b) => firstIdOf(a) - firstIdOf(b));

  let openRows: Row[] = [];
  let openBytes = 0;
  for (const tile of small) {
    openRows.push(...tile.rows);
    openBytes += tile.bytes;
    if (openBytes >= TILES_TO_A_BUNDLE * smallestBytes) {
      tiles.push(bundleOf(group.kind, openRows, openBytes));
      openRows = [];
      openBytes = 0;
    }
  }
  tiles.sort(largestFirst);

  let bytesLeft = group.bytes;
  for (const tile of tiles) bytesLeft -= tile.bytes;
  tiles.push({
    kind: `${group.kind} rest`,
    label: group.label,
    bytes: Math.max(0, bytesLeft),
    rows: openRows,
    words: WORDS.smallStrings(formatNumber(openRows.length)),
  });
  return { ...group, children: tiles };
}

/** A group has a heading unless it is too flat for one. */
function headingHeight({ depth, y0, y1 }: PlacedArea) {
  const isGroup = depth === 1;
  return isGroup && y1 - y0 > 2 * HEADING_HEIGHT ? HEADING_HEIGHT : 0;
}

export function layOut(map: ShownMap, width: number, height: number) {
  const smallestBytes = (SMALLEST_TILE_AREA * map.page.pictured.used) / (width * height);
  const ofCategories = map.page.costs.categories.map((category) => categoryGroup(map, category));
  const groups = [triggerGroup(map), ...ofCategories].filter((group) => group.bytes > 0);
  groups.sort(largestFirst);
  const children = groups.map((group) => withSmallTilesJoined(group, smallestBytes));

  const root = hierarchy<Area>({ kind: "", label: "", bytes: 0, rows: [], children });
  root.sum((area) => (area.children ? 0 : area.bytes));
  const layout = treemap<Area>().size([width, height]).paddingTop(headingHeight);
  return layout(root);
}
