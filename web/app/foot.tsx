// The foot of the window, which has the notices and stays in view.

import { useEffect, useRef } from "preact/hooks";
import type { Parent } from "../ui/basics.tsx";
import { Notices } from "./notices.tsx";

/** What has the focus stays this many pixels above the foot. */
const CLEARANCE = 8;

/** Scrolls the text box's buttons clear of the foot, if it has just grown over them. */
function uncoverButtons(foot: Element, grownBy: number) {
  const buttons = document.getElementById("string-controls");
  if (!buttons) return;
  const covered = buttons.getBoundingClientRect().bottom - foot.getBoundingClientRect().top;
  if (covered > 0 && covered <= grownBy) scrollBy(0, covered);
}

/** The page scrolls what has the focus clear of the foot, however tall that grows. */
export function Foot({ children }: Parent) {
  const foot = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let height = 0;
    const observer = new ResizeObserver(([{ target, contentRect }]) => {
      document.documentElement.style.scrollPaddingBottom = `${contentRect.height + CLEARANCE}px`;
      uncoverButtons(target, contentRect.height - height);
      height = contentRect.height;
    });
    if (foot.current) observer.observe(foot.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div id="foot" ref={foot}>
      <Notices />
      {children}
    </div>
  );
}
