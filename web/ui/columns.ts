// The table's columns, and what each has of a string.

import type { Severity } from "../engine/types.ts";
import { withoutCodes } from "./runs.ts";
import type { Row } from "./shown.ts";
import { WORDS } from "./words.ts";

export const FIGURE_COLUMNS = ["id", "cost", "stored", "utf8", "cp949"] as const;
export const COLUMNS = [...FIGURE_COLUMNS, "text", "places"] as const;

export type FigureColumn = (typeof FIGURE_COLUMNS)[number];
export type Column = (typeof COLUMNS)[number];

export const isFigure = (column: Column) => column !== "text" && column !== "places";

/** A length is `null` where the encoding cannot hold the text. */
export function figureOf({ id, cost, lengths }: Row, column: FigureColumn) {
  const [stored, utf8, cp949] = lengths;
  const figures = { id, cost, stored, utf8, cp949 };
  return figures[column];
}

export type SortValue = string | number;

/** An empty cell sorts below every figure. */
const EMPTY_CELL = -1;

export function sortValueOf(row: Row, column: Column): SortValue {
  if (column === "text") return withoutCodes(row.runs).trim();
  if (column === "places") return row.places[0] ?? EMPTY_CELL;
  return figureOf(row, column) ?? EMPTY_CELL;
}

/** The tags that stand under a string's places. */
export function tagsOf({ encoding, findings, forces_strx }: Row) {
  const tags: { severity: Severity; label: string }[] = [{ severity: "note", label: encoding }];
  for (const { title } of findings) tags.push({ severity: "note", label: title });
  if (forces_strx) tags.push({ severity: "error", label: WORDS.forcesStrx });
  return tags;
}
