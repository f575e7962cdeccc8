// Rules for the whole page, so that no control has to remember them.

import { untilSettled } from "./frames.ts";

const DOUBLE_CLICK_MS = 200;

/**
 * The first click of a double click changes the page, so the second would land on whatever took
 * the control's place. A control that is meant to be pressed again and again has `data-repeats`,
 * or `data-repeats-slowly` if a double click on it would do harm.
 */
function ignoreSecondClicks() {
  let lastClick = 0;
  function onClick(event: MouseEvent) {
    const isSlow = event.timeStamp - lastClick > DOUBLE_CLICK_MS;
    lastClick = event.timeStamp;

    const isFirstClick = event.detail < 2;
    const control = (event.target as Element).closest("button, summary, .choice, .tick");
    if (isFirstClick || !control) return;
    if (control.closest("[data-repeats]")) return;
    if (isSlow && control.closest("[data-repeats-slowly]")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", onClick, { capture: true });
}

const isUsable = (element: HTMLElement) => element.isConnected && !element.matches(":disabled");

/** When the control that has the focus goes, the nearest thing that was around it takes over. */
function keepFocus() {
  /** The focused element, and then those around it from the inside out. */
  let trail: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((it) => it instanceof HTMLElement);
  });

  const observer = new MutationObserver(() => {
    const [focused] = trail;
    if (!focused || isUsable(focused)) return;
    const heir = trail.find(isUsable);
    if (!heir) return;
    if (!heir.hasAttribute("tabindex")) heir.setAttribute("tabindex", "-1");
    heir.focus({ preventScroll: true });
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
}

/** Whether the focus is in a field, or in a box that scrolls by itself. */
function isEndKeyTaken() {
  for (let element = document.activeElement; element; element = element.parentElement) {
    if (element.matches("textarea, select, :read-write")) return true;
    const overflows = element.scrollHeight > element.clientHeight;
    if (overflows && getComputedStyle(element).overflowY === "auto") return true;
  }
  return false;
}

/** A browser glides to where the end was when the key went down, and drawing rows moves the end. */
function jumpToEnd() {
  addEventListener("keydown", (event) => {
    if (event.key !== "End" || event.shiftKey || isEndKeyTaken()) return;
    event.preventDefault();
    untilSettled(() => scrollTo(0, document.documentElement.scrollHeight));
  });
}

export function guardPage() {
  ignoreSecondClicks();
  keepFocus();
  jumpToEnd();
}
