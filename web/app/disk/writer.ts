// Keeps a project's copy up to date in a folder.

import { signal } from "@preact/signals";
import { Refusal } from "../../engine/client.ts";
import type { Lang, Work } from "../../engine/types.ts";
import { language } from "../../ui/language.ts";
import { ask, awaited } from "../ask.ts";
import { type Copy, type Delivery, deliver, fileIn } from "./delivery.ts";
import { stampOf } from "./handles.ts";
import { oneAtATime } from "./lead.ts";
import type { Link } from "./link.ts";

/** A copy is made once typing has paused for this long. */
const TYPING_PAUSE_MS = 800;
/** The copy on the disk is looked at this often, since it may be deleted, changed or let go of. */
const LOOK_AGAIN_MS = 2000;

/** Why the engine's copy does not go to the folder. */
type Objection =
  | { is: "refused"; lines: string[] }
  | { is: "asking" | "other release" }
  | { is: "failed"; error: unknown };

export type Outcome = Delivery | Objection;

export class Writer {
  readonly outcome = signal<Outcome | undefined>(undefined);
  /** It stays when a later copy is held back. */
  readonly lastWritten = signal<{ copy: Copy; time: number } | undefined>(undefined);

  #seen?: { work: Work; since: number };
  #made?: { work: Work; lang: Lang; copy: Copy | Objection };
  #nextLook = 0;
  #mayReplace?: string;

  constructor(
    readonly link: Link,
    readonly folder: FileSystemDirectoryHandle,
  ) {}

  async look() {
    const { project } = this.link;
    const work = project.work.value;
    if (project.isAsking.value) {
      this.outcome.value = { is: "asking" };
      this.#made = undefined;
      return;
    }
    if (work !== this.#seen?.work) this.#seen = { work, since: Date.now() };
    if (project.isTyping && Date.now() - this.#seen.since < TYPING_PAUSE_MS) return;

    const isNew = this.#made?.work !== work || this.#made.lang !== language.value;
    if (!isNew && (Date.now() < this.#nextLook || (await this.#isAsItWasLeft()))) return;
    try {
      await awaited(this.#renew(work, isNew));
    } catch (error) {
      this.outcome.value = { is: "failed", error };
    }
    this.#nextLook = Date.now() + LOOK_AGAIN_MS;
  }

  /** The maker's word holds for the foreign file as it is now, and for no later one. */
  replace() {
    const outcome = this.outcome.value;
    if (outcome?.is === "foreign") this.#mayReplace = outcome.fingerprint;
    this.#made = undefined;
  }

  async #isAsItWasLeft() {
    this.#nextLook = Date.now() + LOOK_AGAIN_MS;
    const outcome = this.outcome.value;
    if (!outcome || !("stamp" in outcome)) return false;
    const there = await fileIn(this.folder, outcome.name).catch(() => undefined);
    return there !== undefined && stampOf(there.file) === outcome.stamp;
  }

  async #renew(work: Work, isNew: boolean) {
    if (isNew || !this.#made) {
      const lang = language.value;
      this.#made = { work, lang, copy: await this.#make(work) };
    }
    const { copy } = this.#made;
    if ("is" in copy) {
      this.outcome.value = copy;
      return;
    }
    // Two projects may share a folder, and a tab may take a project over at any time.
    await oneAtATime("strlint:writing", async () => {
      if (!this.link.isAtWork(this)) return;
      const { project, places } = this.link;
      const { source } = places.value;
      const order = { project, source, folder: this.folder, copy, mayReplace: this.#mayReplace };
      const delivery = await deliver(order);
      this.#mayReplace = undefined;
      this.outcome.value = delivery;
      if (delivery.is === "written") this.lastWritten.value = { copy, time: delivery.time };
    });
  }

  async #make(work: Work): Promise<Copy | Objection> {
    try {
      const maps = [this.link.project.file];
      const { answer, file } = await ask({ ask: "release" }, { maps, work });
      if (!(await this.#isFolderFor(answer.release))) return { is: "other release" };
      return { ...answer, content: file };
    } catch (error) {
      if (error instanceof Refusal) return { is: "refused", lines: error.lines };
      return { is: "failed", error };
    }
  }

  /** A folder is for the release that was first written to it, whichever is in view later. */
  async #isFolderFor(release: string | null) {
    const { places } = this.link;
    if (places.value.release === undefined && this.link.isAtWork(this))
      await this.link.note({ release });
    return places.value.release === release;
  }
}
