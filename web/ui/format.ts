import { WORDS } from "./words.ts";

const NUMBER_FORMAT = new Intl.NumberFormat("en-US");

export const formatNumber = (value: number) => NUMBER_FORMAT.format(value);

export const formatBytes = (count: number) => WORDS.bytes(formatNumber(count));

export const formatStrings = (count: number) => WORDS.stringCount(formatNumber(count));

export function formatGrowth(change: number) {
  if (change > 0) return `+${formatBytes(change)}`;
  if (change < 0) return `−${formatBytes(-change)}`;
  return formatBytes(0);
}

/** Gives the part as a CSS percentage. */
export const cssPercent = (part: number, whole: number) => `${(100 * part) / whole}%`;
