// Unless a page asks for persistent storage, the browser may evict its data when the disk fills up.

import { signal } from "@preact/signals";

export const isPersistent = signal(false);
let hasAsked = false;

async function noteAnswer(answer: Promise<boolean> | undefined) {
  try {
    if (await answer) isPersistent.value = true;
  } catch {
    // A browser that fails to answer has promised nothing.
  }
}

void noteAnswer(navigator.storage?.persisted());

/** Firefox asks the maker, so the question waits until there is work to keep. */
export function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  void noteAnswer(navigator.storage?.persist());
}
