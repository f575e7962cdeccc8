import { WORDS } from "./words.ts";

const NUMBER_FORMAT = new Intl.NumberFormat("en-US");

export const number = (value: number) => NUMBER_FORMAT.format(value);

export const bytes = (count: number) => WORDS.bytes(number(count));

export const strings = (count: number) => WORDS.stringCount(number(count));

export function growth(change: number) {
  return (change > 0 ? "+" : change < 0 ? "−" : "") + bytes(Math.abs(change));
}

/** A CSS length. */
export const share = (part: number, whole: number) => `${(100 * part) / whole}%`;
