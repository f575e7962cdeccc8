// Rules for the whole page, so that no control has to remember them.

/**
 * The first click of a double click changes the page, so the second would land on whatever took
 * the control's place. A control that is meant to be pressed again and again has `data-repeats`,
 * or `data-repeats-slowly` if a double click on it would do harm.
 */
function ignoreSecondClicks() {
  const DOUBLE_CLICK_MS = 200;
  let lastClick = 0;
  const ignore = (event: MouseEvent) => {
    const control = (event.target as Element).closest("button, summary, .choice, .tick");
    const isSlow = event.timeStamp - lastClick > DOUBLE_CLICK_MS;
    lastClick = event.timeStamp;
    const repeating = isSlow ? "[data-repeats], [data-repeats-slowly]" : "[data-repeats]";
    if (event.detail < 2 || !control || control.closest(repeating)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

/** When the control that has the focus goes, the nearest thing that was around it takes over. */
function keepFocus() {
  let trail: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((it) => it instanceof HTMLElement);
  });
  const isUsable = (element: HTMLElement) => element.isConnected && !element.matches(":disabled");
  new MutationObserver(() => {
    const [focused] = trail;
    if (!focused || isUsable(focused)) return;
    const heir = trail.find(isUsable);
    if (!heir?.hasAttribute("tabindex")) heir?.setAttribute("tabindex", "-1");
    heir?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}

/** A browser glides to where the end was when the key went down, and drawing rows moves the end. */
function jumpToEnd() {
  const takesEndKey = (element: Element | null): boolean =>
    element !== null &&
    (element.matches("textarea, select, :read-write") ||
      (element.scrollHeight > element.clientHeight &&
        getComputedStyle(element).overflowY === "auto") ||
      takesEndKey(element.parentElement));
  const jump = (frames: number) => {
    scrollTo(0, document.documentElement.scrollHeight);
    if (frames > 0) requestAnimationFrame(() => jump(frames - 1));
  };
  addEventListener("keydown", (event) => {
    const FRAMES_TO_SETTLE = 4;
    if (event.key !== "End" || event.shiftKey || takesEndKey(document.activeElement)) return;
    event.preventDefault();
    jump(FRAMES_TO_SETTLE);
  });
}

export function guardPage() {
  ignoreSecondClicks();
  keepFocus();
  jumpToEnd();
}
