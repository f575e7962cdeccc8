// Of the tabs that have a project open, only the one that holds its lock follows and writes.

import { isError } from "./handles.ts";

/** A browser that blocks site data has no locks. Its tabs share no project, and so need none. */
const hasNoLocks = (error: unknown) => isError(error, "SecurityError");

export async function oneAtATime(name: string, task: () => Promise<void>) {
  let hasRun = false;
  try {
    await navigator.locks.request(name, () => {
      hasRun = true;
      return task();
    });
  } catch (error) {
    if (hasRun || !hasNoLocks(error)) throw error;
    await task();
  }
}

export class Lead {
  isHeld = false;
  /** Aborting it gives up the lock, or the place in its queue. */
  #claim = new AbortController();

  /** `prepare` runs whenever the lead comes to this tab, before it counts as held. */
  constructor(
    readonly name: string,
    readonly prepare: () => Promise<void>,
  ) {
    void this.#request("wait");
  }

  /** The tab that has the lead loses it, and waits for it again. */
  take() {
    if (!this.isHeld && !this.#claim.signal.aborted) void this.#request("steal");
  }

  end() {
    this.isHeld = false;
    this.#claim.abort();
  }

  async #request(manner: "wait" | "steal") {
    this.end();
    this.#claim = new AbortController();
    const { signal } = this.#claim;
    const isGivenUp = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const hold = async () => {
      await this.prepare();
      if (!signal.aborted) this.isHeld = true;
      await isGivenUp;
    };

    try {
      const options = manner === "steal" ? { steal: true } : { signal };
      await navigator.locks.request(this.name, options, hold);
    } catch (error) {
      const wasStolen = isError(error, "AbortError") && !signal.aborted;
      if (wasStolen) void this.#request("wait");
      else if (hasNoLocks(error)) await hold();
    }
  }
}
