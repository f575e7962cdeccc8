/** Rows are measured after they are drawn, so the page's layout moves for this many more frames. */
const FRAMES_TO_SETTLE = 4;

/** Calls `adjust` at once, and again in each frame until the layout has settled. */
export function untilSettled(adjust: () => void, framesLeft = FRAMES_TO_SETTLE) {
  adjust();
  if (framesLeft > 0) requestAnimationFrame(() => untilSettled(adjust, framesLeft - 1));
}
