// Keeps a project's copy up to date in a folder.

import { signal } from "@preact/signals";
import { Refusal } from "../../engine/client.ts";
import type { Lang, Work } from "../../engine/types.ts";
import { language } from "../../ui/language.ts";
import { ask, awaited } from "../ask.ts";
import { type Copy, type Delivery, deliver, fileIn } from "./delivery.ts";
import { stampOf } from "./handles.ts";
import { oneAtATime } from "./lead.ts";
import type { DiskLink } from "./link.ts";

/** A copy is made once typing has paused for this long. */
const TYPING_PAUSE_MS = 800;
/** The copy on the disk is looked at this often, since it may be deleted, changed or let go of. */
const LOOK_AGAIN_MS = 2000;

/** Why the engine's copy does not go to the folder. */
type Objection =
  | { is: "refused"; lines: string[] }
  | { is: "asking" | "other release" }
  | { is: "failed"; error: unknown };

export type WriteOutcome = Delivery | Objection;

export class Writer {
  readonly outcome = signal<WriteOutcome | undefined>(undefined);
  /** It stays when a later copy is held back. */
  readonly lastWritten = signal<{ copy: Copy; time: number } | undefined>(undefined);

  /** The work as the last look found it, and since when it has been so. */
  #seen?: { work: Work; since: number };
  /** What the engine last made of the work. */
  #made?: { work: Work; lang: Lang; copy: Copy | Objection };
  #nextLook = 0;
  /** The fingerprint of a foreign file that the maker has said may go. */
  #mayReplace?: string;

  constructor(
    readonly link: DiskLink,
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

    if (this.#made?.work !== work || this.#made.lang !== language.value) this.#made = undefined;
    if (this.#made) {
      if (Date.now() < this.#nextLook) return;
      this.#nextLook = Date.now() + LOOK_AGAIN_MS;
      if (await this.#isAsItWasLeft()) return;
    }

    try {
      await awaited(this.#renew(work));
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
    const outcome = this.outcome.value;
    if (!outcome || !("stamp" in outcome)) return false;
    const there = await fileIn(this.folder, outcome.name).catch(() => undefined);
    return there !== undefined && stampOf(there.file) === outcome.stamp;
  }

  async #renew(work: Work) {
    if (!this.#made) {
      const lang = language.value;
      this.#made = { work, lang, copy: await this.#make(work) };
    }
    const { copy } = this.#made;
    if ("is" in copy) {
      this.outcome.value = copy;
      return;
    }
    // Two projects may share a folder, and a tab may take a project over at any time.
    await oneAtATime("strlint:writing", () => this.#deliver(copy));
  }

  async #deliver(copy: Copy) {
    if (!this.link.isAtWork(this)) return;
    const delivery = await deliver({
      project: this.link.project,
      source: this.link.places.value.source,
      folder: this.folder,
      copy,
      mayReplace: this.#mayReplace,
    });
    this.#mayReplace = undefined;
    this.outcome.value = delivery;
    if (delivery.is === "written") this.lastWritten.value = { copy, time: delivery.time };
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
    if (places.value.release === undefined && this.link.isAtWork(this)) {
      await this.link.note({ release });
    }
    return places.value.release === release;
  }
}
