// Watches a project's map on the disk, and moves the project to each new save.

import { signal } from "@preact/signals";
import { awaited, closeMap, contentOf } from "../ask.ts";
import { readSave } from "../library.ts";
import type { Version } from "../project.ts";
import { isError, stampOf } from "./handles.ts";
import type { DiskLink } from "./link.ts";
import { moveToSave } from "./move.ts";

/** A file that cannot be read whole counts as still being saved for this long. */
const PATIENCE_MS = 2000;
/** Nothing tells when another program lets go of a file, so it is tried this often. */
const RETRY_MS = 1000;

export type Trouble =
  { is: "gone" | "cut short" | "own copy" } | { is: "unreadable"; error: unknown };

export class Follower {
  /** Why the project is not at the save that is on the disk. */
  readonly trouble = signal<Trouble | undefined>(undefined);

  /** The file as the last look found it, and since when it has been so. */
  #seen = { stamp: "", since: 0 };
  /** What came of reading it, once it had held still from one look to the next. */
  #reading?: { trouble?: Trouble; retryAt: number };
  #hasReadBefore = false;
  #isCatchingUp = false;

  constructor(
    readonly link: DiskLink,
    readonly handle: FileSystemFileHandle,
  ) {}

  /** Undo has led away from the last save that was taken from the file. */
  get isMovedBack() {
    const { latest } = this.link.places.value;
    return latest !== undefined && latest !== this.link.project.version.value.fingerprint;
  }

  get isBehind() {
    return this.trouble.value !== undefined || this.isMovedBack;
  }

  /** Looks at the file once, and says whether any save that was under way has ended. */
  async look() {
    const file = await this.handle.getFile().catch((error: Error) => error);
    const stamp = file instanceof File ? stampOf(file) : file.name;
    if (stamp !== this.#seen.stamp) {
      this.#seen = { stamp, since: Date.now() };
      this.#reading = undefined;
      return false;
    }

    if (!this.#reading || Date.now() > this.#reading.retryAt) {
      const trouble = file instanceof File ? await awaited(this.#read(file)) : troubleOf(file);
      const isLocked = trouble?.is === "unreadable" && trouble.error instanceof DOMException;
      this.#reading = { trouble, retryAt: isLocked ? Date.now() + RETRY_MS : Infinity };
    }

    const { trouble } = this.#reading;
    if (trouble && Date.now() - this.#seen.since < PATIENCE_MS) return false;
    this.trouble.value = trouble;
    return true;
  }

  /** The maker wants the project at the file as it is now, even if that is its own copy. */
  catchUp() {
    this.#isCatchingUp = true;
    this.#reading = undefined;
  }

  async #read(file: File): Promise<Trouble | undefined> {
    let version;
    try {
      version = await readSave(file.name, await contentOf(file), file.lastModified);
      return await this.#takeUp(version);
    } catch (error) {
      return troubleOf(error);
    } finally {
      this.#isCatchingUp = false;
      if (version && version.file !== this.link.project.file) closeMap(version.file);
    }
  }

  /** Moves the project to the save that was read, or gives the reason not to. */
  async #takeUp(version: Version & { isCutShort: boolean }): Promise<Trouble | undefined> {
    const { project, places } = this.link;
    const { fingerprint } = version;

    // Undo may have left this very save before a reload, or in another tab.
    const wasTakenEarlier = !this.#hasReadBefore && fingerprint === places.value.latest;
    this.#hasReadBefore = true;
    if (wasTakenEarlier && !this.#isCatchingUp) return undefined;

    if (fingerprint !== project.version.value.fingerprint) {
      if (version.isCutShort) return { is: "cut short" };
      const isEarlierSave = project.save.earlier.includes(fingerprint);
      const isCopy = project.copies.includes(fingerprint) && !isEarlierSave;
      if (isCopy && !this.#isCatchingUp) return { is: "own copy" };
      await moveToSave(project, version, () => this.link.isAtWork(this));
    }
    if (this.link.isAtWork(this)) await this.link.note({ latest: fingerprint });
    return undefined;
  }
}

function troubleOf(error: unknown): Trouble {
  return isError(error, "NotFoundError") ? { is: "gone" } : { is: "unreadable", error };
}
