// Watches a project's map on the disk, and moves the project to each new save.

import { signal } from "@preact/signals";
import { ask, awaited, contentOf } from "../ask.ts";
import { readSave } from "../library.ts";
import type { Project } from "../project.ts";
import { isError, stampOf } from "./handles.ts";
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
  /** The fingerprint of the last save that the project was moved to. Undo may have left it. */
  readonly latest = signal<string | undefined>(undefined);

  /** The file as the last look found it, and since when it has been so. */
  #seen = { stamp: "", since: 0 };
  /** What came of reading it, once it had held still from one look to the next. */
  #read?: { trouble?: Trouble; retryAt: number };
  #takesCopy = false;

  constructor(
    readonly project: Project,
    readonly handle: FileSystemFileHandle,
    readonly isWanted: () => boolean,
  ) {}

  /** Looks at the file once, and says whether any save that was under way has ended. */
  async look() {
    const file = await this.handle.getFile().catch((error: Error) => error);
    const stamp = file instanceof File ? stampOf(file) : file.name;
    if (stamp !== this.#seen.stamp) {
      this.#seen = { stamp, since: Date.now() };
      this.#read = undefined;
      return false;
    }
    if (!this.#read || Date.now() > this.#read.retryAt) {
      const trouble = file instanceof File ? await awaited(this.#take(file)) : troubleOf(file);
      const isLocked = trouble?.is === "unreadable" && trouble.error instanceof DOMException;
      this.#read = { trouble, retryAt: isLocked ? Date.now() + RETRY_MS : Infinity };
    }
    const { trouble } = this.#read;
    if (trouble && Date.now() - this.#seen.since < PATIENCE_MS) return false;
    this.trouble.value = trouble;
    return true;
  }

  /** The maker wants the project at the file as it is now, even if that is its own copy. */
  catchUp() {
    this.#takesCopy = true;
    this.#read = undefined;
  }

  async #take(file: File): Promise<Trouble | undefined> {
    const { project } = this;
    let version;
    try {
      version = await readSave(file.name, await contentOf(file), file.lastModified);
      const { fingerprint } = version;
      if (fingerprint !== project.version.value.fingerprint) {
        if (version.isCutShort) return { is: "cut short" };
        const isEarlierSave = project.save.earlier.includes(fingerprint);
        const isCopy = project.copies.includes(fingerprint) && !isEarlierSave;
        if (isCopy && !this.#takesCopy) return { is: "own copy" };
        await moveToSave(project, version, this.isWanted);
      }
      this.latest.value = fingerprint;
      return undefined;
    } catch (error) {
      return troubleOf(error);
    } finally {
      this.#takesCopy = false;
      if (version && version.file !== project.file)
        void ask({ ask: "close" }, { maps: [version.file] });
    }
  }
}

const troubleOf = (error: unknown): Trouble =>
  isError(error, "NotFoundError") ? { is: "gone" } : { is: "unreadable", error };
