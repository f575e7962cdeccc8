// Maps and the work on them, kept in the browser under each map's fingerprint.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Exported, Work } from "../engine/types.ts";

/** Version 1 was in `localStorage`. Raise it, and migrate, whenever stored work would not read. */
const VERSION = 2;
const VERSION_1_PREFIX = "strlint:work:";
/** A map without work is kept this long, so that a reload finds it. */
const UNTOUCHED_MS = 7 * 24 * 60 * 60 * 1000;

export const NO_WORK: Work = {
  edits: {},
  steps: [],
  encoding: "stored",
  codepage: null,
  target: "str",
  conflicts: [],
  config: null,
  imported: {},
};

/** What is known of a map's file. Version 1 kept none of it. */
export type Save = { name: string; fileName: string; modified: number; sketch: number[] };

export type Stored = {
  fingerprint: string;
  save?: Save;
  work: Work;
  draft: string;
  exported: Exported;
  touched: number;
};

interface Schema extends DBSchema {
  work: { key: string; value: Stored };
  files: { key: string; value: Uint8Array };
}

export function blank(fingerprint: string): Stored {
  const exported = { fingerprints: [], edits: {} };
  return { fingerprint, work: NO_WORK, draft: "", exported, touched: Date.now() };
}

export function hasWork({ work, draft }: Pick<Stored, "work" | "draft">) {
  return (
    draft !== "" ||
    JSON.stringify({ ...NO_WORK, ...work, imported: {} }) !== JSON.stringify(NO_WORK)
  );
}

/** Web storage throws where it is off or full, and nothing that is kept there is work. */
export function tolerantly<Result>(use: () => Result) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function version1(): Stored[] {
  const keys = tolerantly(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(VERSION_1_PREFIX))
    .flatMap((key) => {
      const record = tolerantly(() => JSON.parse(localStorage[key]));
      const fingerprint = key.slice(VERSION_1_PREFIX.length);
      return record?.version === 1
        ? [{ ...blank(fingerprint), work: { ...NO_WORK, ...record.work } }]
        : [];
    });
}

/** Each record leaves `localStorage` only once the database has it. */
async function migrate(database: IDBPDatabase<Schema>) {
  for (const old of version1()) {
    const known = await database.get("work", old.fingerprint);
    const edits = { ...known?.work.edits, ...old.work.edits };
    await database.put("work", known ? { ...known, work: { ...known.work, edits } } : old);
    localStorage.removeItem(VERSION_1_PREFIX + old.fingerprint);
  }
}

export class Store {
  /** A newer strlint has raised the version, and its records are left alone. */
  isOutdated = false;
  #database?: Promise<IDBPDatabase<Schema>>;
  readonly #tabs = new BroadcastChannel("strlint");

  constructor(readonly on: { changed(fingerprint: string): void; lost(): void }) {
    this.#tabs.onmessage = ({ data }) => on.changed(data);
  }

  #open() {
    const lose = () => {
      this.#database?.then((database) => database.close());
      this.#database = undefined;
      this.on.lost();
    };
    const open = async () => {
      const database = await openDB<Schema>("strlint", VERSION, {
        upgrade(database) {
          database.createObjectStore("work", { keyPath: "fingerprint" });
          database.createObjectStore("files");
        },
        blocking: lose,
        terminated: lose,
      });
      await migrate(database);
      return database;
    };
    return (this.#database ??= open().catch((error) => {
      // It is not tried again, or else work that could not be read would be overwritten.
      this.isOutdated = error?.name === "VersionError";
      throw error;
    }));
  }

  /** Without a database, what version 1 stored can still be read. */
  all() {
    return this.#open()
      .then((database) => database.getAll("work"))
      .catch(version1);
  }

  get(fingerprint: string) {
    const fromVersion1 = () => version1().find((it) => it.fingerprint === fingerprint);
    return this.#open().then((database) => database.get("work", fingerprint), fromVersion1);
  }

  content(fingerprint: string) {
    return this.#open()
      .then((database) => database.get("files", fingerprint))
      .catch(() => undefined);
  }

  /** Rejects where storage is off or full. */
  async put(stored: Stored, content?: Uint8Array) {
    const transaction = (await this.#open()).transaction(["work", "files"], "readwrite");
    const files = transaction.objectStore("files");
    const putFile = async () => {
      if (content && !(await files.getKey(stored.fingerprint)))
        await files.put(content, stored.fingerprint);
    };
    await Promise.all([transaction.done, transaction.objectStore("work").put(stored), putFile()]);
    this.#tabs.postMessage(stored.fingerprint);
  }

  async delete(fingerprint: string) {
    const database = await this.#open();
    await Promise.all([
      database.delete("work", fingerprint),
      database.delete("files", fingerprint),
    ]);
    this.#tabs.postMessage(fingerprint);
  }

  /** Work is never pruned, and only the maker deletes it. */
  async prune(open: string[]) {
    for (const stored of await this.all()) {
      const isOld = Date.now() - stored.touched > UNTOUCHED_MS;
      if (isOld && !hasWork(stored) && !open.includes(stored.fingerprint))
        await this.delete(stored.fingerprint);
    }
  }
}
