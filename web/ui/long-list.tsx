import {
  type Range,
  Virtualizer,
  defaultRangeExtractor,
  observeWindowOffset,
  observeWindowRect,
  windowScroll,
} from "@tanstack/virtual-core";
import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

const GUESSED_HEIGHT = 64;
const BEYOND_SCREEN = 12;

type Props<Item> = {
  tag: "tbody" | "div";
  items: Item[];
  keyOf(item: Item, index: number): number;
  /** This item is drawn wherever the page is scrolled to, so that it keeps its state. */
  kept?: number;
  draw(item: Item, index: number): ComponentChildren;
};

/** A list that scrolls with the page, and draws only what is near the screen. */
export function LongList<Item>({ tag: Tag, items, keyOf, kept, draw }: Props<Item>) {
  const top = useRef<HTMLTableSectionElement & HTMLDivElement>(null);
  const [margin, setMargin] = useState(0);
  const [, redraw] = useState({});
  const keptAt = items.findIndex((item, index) => keyOf(item, index) === kept);
  const options: ConstructorParameters<typeof Virtualizer<Window, Element>>[0] = {
    count: items.length,
    getItemKey: useCallback((index: number) => keyOf(items[index], index), [items]),
    estimateSize: () => GUESSED_HEIGHT,
    overscan: BEYOND_SCREEN,
    scrollMargin: margin,
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([...defaultRangeExtractor(range), keptAt])]
          .filter((it) => it >= 0)
          .sort((a, b) => a - b),
      [keptAt],
    ),
    onChange: () => redraw({}),
    getScrollElement: () => window,
    initialRect: { width: innerWidth, height: innerHeight },
    initialOffset: () => scrollY,
    observeElementRect: observeWindowRect,
    observeElementOffset: observeWindowOffset,
    scrollToFn: windowScroll,
  };
  const [list] = useState(() => new Virtualizer(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => {
    list._willUpdate();
    setMargin(Math.round((top.current?.getBoundingClientRect().top ?? 0) + scrollY));
  });

  const gap = (key: string, height: number) => (
    <Tag key={key} aria-hidden style={{ display: "block", height: `${height}px` }} />
  );
  const parts = [];
  let end = margin;
  for (const { key, index, start, size } of list.getVirtualItems()) {
    if (start > end) parts.push(gap(`before ${key}`, start - end));
    parts.push(
      <Tag key={key} data-index={index} class="item" ref={list.measureElement}>
        {draw(items[index], index)}
      </Tag>,
    );
    end = start + size;
  }
  parts.push(gap("rest", margin + list.getTotalSize() - end));
  return (
    <>
      <Tag ref={top} />
      {parts}
    </>
  );
}
