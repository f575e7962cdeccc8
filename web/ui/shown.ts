import type { Card, CategoryCost, PageData, StringRow } from "../engine/types.ts";

/** A string, and what the page has looked up about it. */
export type Row = StringRow & { category?: CategoryCost; findings: Card[] };

/** One readable map, as the parts of the page share it. */
export type ShownMap = { page: PageData; rows: Map<number, Row> };

/** How any part of the page leads to strings in the table. */
export type Finder = { goTo(id: number): void; showOnly(ids: number[], label: string): void };

export type MapProps = { map: ShownMap; finder: Finder };

/** Gives each string its category and its findings. */
export function lookUp(page: PageData): ShownMap {
  const rows = new Map<number, Row>();
  for (const row of page.rows) rows.set(row.id, Object.assign(row, { findings: [] }));

  for (const category of page.costs.categories) {
    for (const id of [...category.loose_ids, ...category.trigger_ids]) {
      const row = rows.get(id);
      if (row) row.category = category;
    }
  }

  for (const finding of page.findings) {
    for (const id of new Set(finding.ids)) rows.get(id)?.findings.push(finding);
  }
  return { page, rows };
}
