// Scrolls so that what the maker is at stays in place while the page changes around it.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { MapFile } from "../engine/client.ts";
import { untilSettled } from "../ui/frames.ts";

const topOf = (element: Element) => element.getBoundingClientRect().top;

/** Keeps a list that grows or shrinks above the tabs from moving the tick under the pointer. */
export function useSteadyTabs() {
  const tabs = useRef<HTMLElement>(null);
  const topBefore = tabs.current ? topOf(tabs.current) : undefined;
  useLayoutEffect(() => {
    if (!tabs.current || topBefore === undefined) return;
    const isTicking = document.activeElement?.matches("#plan input");
    if (isTicking) scrollBy(0, topOf(tabs.current) - topBefore);
  });
  return tabs;
}

/** The text box, or else the first row in view if the page is scrolled. */
function elementToHold() {
  const textBox = document.getElementById("typed");
  if (textBox) return textBox;
  if (scrollY <= 0) return undefined;
  const rows = [...document.querySelectorAll<HTMLElement>(".item")];
  return rows.find((row) => topOf(row) > 0);
}

/** A new save adds and removes rows, and must not move the one that the maker is at. */
export function useSteadyRows(file: MapFile | undefined) {
  const before = useMemo(() => {
    const element = elementToHold();
    if (!element) return undefined;
    return { element, top: topOf(element), hasFocus: element === document.activeElement };
  }, [file]);

  useLayoutEffect(() => {
    if (!before) return;
    const { element, top, hasFocus } = before;
    if (hasFocus) element.focus({ preventScroll: true });
    untilSettled(() => {
      if (element.isConnected) scrollBy(0, topOf(element) - top);
    });
  }, [before]);
}
