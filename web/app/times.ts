import { language } from "../ui/language.ts";

export const dateAndTime = (time: number) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "medium" });

/** Leaves out the date if it is today's. */
export function timeOf(time: number) {
  if (new Date(time).toDateString() !== new Date().toDateString()) return dateAndTime(time);
  return new Date(time).toLocaleTimeString(language.value, { timeStyle: "medium" });
}
