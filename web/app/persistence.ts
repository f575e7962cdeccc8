// Unless a page asks for persistent storage, the browser may evict its data when the disk fills up.

import { signal } from "@preact/signals";

export const isPersistent = signal(false);
let hasAsked = false;

const note = (answer?: Promise<boolean>) =>
  void answer?.then((is) => (isPersistent.value ||= is)).catch(() => {});

note(navigator.storage?.persisted());

/** Firefox asks the maker, so the question waits until there is work to keep. */
export function askToPersist() {
  if (!hasAsked) note(navigator.storage?.persist());
  hasAsked = true;
}
