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
  /** The item with this key is drawn wherever the page is scrolled to, so that it keeps its state. */
  kept?: number;
  draw(item: Item, index: number): ComponentChildren;
};

/** The positions of the items that are near the screen, and of the kept one unless that is -1. */
function positionsToDraw(range: Range, keptAt: number) {
  const positions = defaultRangeExtractor(range);
  if (keptAt < 0 || positions.includes(keptAt)) return positions;
  return [...positions, keptAt].sort((a, b) => a - b);
}

/** Binds the virtualizer to Preact. `margin` is how far down the page the list starts. */
function useVirtualizer<Item>({ items, keyOf, kept }: Props<Item>, margin: number) {
  const [, redraw] = useState({});
  const keptAt = items.findIndex((item, index) => keyOf(item, index) === kept);
  const options: ConstructorParameters<typeof Virtualizer<Window, Element>>[0] = {
    count: items.length,
    getItemKey: useCallback((index: number) => keyOf(items[index], index), [items]),
    estimateSize: () => GUESSED_HEIGHT,
    overscan: BEYOND_SCREEN,
    scrollMargin: margin,
    rangeExtractor: useCallback((range: Range) => positionsToDraw(range, keptAt), [keptAt]),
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
  useLayoutEffect(() => list._willUpdate());
  return list;
}

/** A list that scrolls with the page, and draws only what is near the screen. */
export function LongList<Item>(props: Props<Item>) {
  const { tag: Wrapper, items, draw } = props;
  const top = useRef<HTMLTableSectionElement & HTMLDivElement>(null);
  const [margin, setMargin] = useState(0);
  const list = useVirtualizer(props, margin);
  useLayoutEffect(() => {
    const topOnScreen = top.current?.getBoundingClientRect().top ?? 0;
    setMargin(Math.round(topOnScreen + scrollY));
  });

  const gap = (key: string, height: number) => (
    <Wrapper key={key} aria-hidden style={{ display: "block", height: `${height}px` }} />
  );
  const parts = [];
  let end = margin;
  for (const { key, index, start, size } of list.getVirtualItems()) {
    if (start > end) parts.push(gap(`before ${key}`, start - end));
    parts.push(
      <Wrapper key={key} data-index={index} class="item" ref={list.measureElement}>
        {draw(items[index], index)}
      </Wrapper>,
    );
    end = start + size;
  }
  parts.push(gap("rest", margin + list.getTotalSize() - end));
  return (
    <>
      <Wrapper ref={top} />
      {parts}
    </>
  );
}
