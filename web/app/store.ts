// The browser's database of projects, of their saves by fingerprint, and of their places on the disk.

import {
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type StoreNames,
  openDB,
} from "idb";
import {
  VERSION_1_PREFIX,
  type Version2,
  type Version3,
  fromVersion2,
  fromVersion3,
  version1,
} from "./migrate.ts";
import { type Stored, isWorthKeeping, newId } from "./stored.ts";

/** Raise the version, and migrate, whenever stored work would not read. */
const VERSION = 4;
const DATABASE_NAME = "strlint";
const DAY_MS = 24 * 60 * 60 * 1000;
/** A map without work is kept this long, so that a reload finds it. */
const UNTOUCHED_MS = 7 * DAY_MS;
const DELETED_MS = 30 * DAY_MS;

/** Where a project's map and its copy lie. */
export type Places = {
  source?: FileSystemFileHandle;
  /** The fingerprint of the last save that was taken from the source. Undo may have left it. */
  latest?: string;
  folder?: FileSystemDirectoryHandle;
  /** The output of the release that the folder is for, or `null` if it is for no release. */
  release?: string | null;
};

interface Schema extends DBSchema {
  projects: { key: string; value: Stored };
  files: { key: string; value: Uint8Array };
  places: { key: string; value: Places };
  /** Only version 2 has this store. */
  work: { key: string; value: Version2 };
}

type Upgrade = IDBPTransaction<Schema, StoreNames<Schema>[], "versionchange">;

/** The upgrade is one transaction, so it moves all records or none. */
async function upgrade(database: IDBPDatabase<Schema>, version: number, transaction: Upgrade) {
  if (version < 2) database.createObjectStore("files");
  if (version < 3) database.createObjectStore("projects", { keyPath: "id" });
  database.createObjectStore("places");

  const projects = transaction.objectStore("projects");
  if (version === 2) {
    for (const old of await transaction.objectStore("work").getAll()) {
      await projects.put(fromVersion2(old));
    }
    database.deleteObjectStore("work");
  }
  if (version === 3) {
    for (const old of await projects.getAll()) {
      await projects.put(fromVersion3(old as unknown as Version3));
    }
  }
}

/** Each record leaves `localStorage` only once the database has it. */
async function takeVersion1(database: IDBPDatabase<Schema>) {
  for (const old of version1()) {
    const projects = database.transaction("projects", "readwrite").store;
    const known = await projects.get(old.id);
    if (!known) {
      await projects.put(old);
    } else if (known.fingerprint === old.fingerprint) {
      const edits = { ...known.work.edits, ...old.work.edits };
      await projects.put({ ...known, work: { ...known.work, edits } });
    } else {
      // A project that has moved to another save has other string ids, so the two stay apart.
      await projects.put({ ...old, id: `${old.id}-${Date.now()}` });
    }
    await projects.transaction.done;
    localStorage.removeItem(VERSION_1_PREFIX + old.fingerprint);
  }
}

function hasExpired(stored: Stored) {
  if (stored.deleted) return Date.now() - stored.deleted > DELETED_MS;
  return Date.now() - stored.touched > UNTOUCHED_MS && !isWorthKeeping(stored);
}

export class Store {
  /** A newer strlint has raised the version, and its records are left alone. */
  isOutdated = false;
  #database?: Promise<IDBPDatabase<Schema>>;
  readonly #tabs = new BroadcastChannel("strlint");

  constructor(readonly on: { changed(id: string): void; lost(): void }) {
    this.#tabs.onmessage = ({ data }) => on.changed(data);
  }

  /** A failure is not tried again, or else work that could not be read would be overwritten. */
  #open() {
    this.#database ??= this.#connect();
    return this.#database;
  }

  async #connect() {
    try {
      const database = await openDB<Schema>(DATABASE_NAME, VERSION, {
        upgrade(database, version, _, transaction) {
          upgrade(database, version, transaction).catch(() => transaction.abort());
        },
        blocking: () => this.#lose(),
        terminated: () => this.#lose(),
      });
      await takeVersion1(database);
      return database;
    } catch (error) {
      this.isOutdated = error instanceof DOMException && error.name === "VersionError";
      throw error;
    }
  }

  /** The browser has closed the database, or another tab wants to upgrade or delete it. */
  #lose() {
    this.#database?.then((database) => database.close());
    this.#database = undefined;
    this.on.lost();
  }

  /** Gives nothing where storage is off or fails. */
  async #attempt<Result>(use: (database: IDBPDatabase<Schema>) => Promise<Result>) {
    try {
      return await use(await this.#open());
    } catch {
      return undefined;
    }
  }

  /** Without a database, what version 1 stored can still be read. */
  async all() {
    const all = await this.#attempt((database) => database.getAll("projects"));
    return all ?? version1();
  }

  get(id: string) {
    return this.#attempt((database) => database.get("projects", id));
  }

  content(fingerprint: string) {
    return this.#attempt((database) => database.get("files", fingerprint));
  }

  places(id: string) {
    return this.#attempt((database) => database.get("places", id));
  }

  /** Without storage, the places last as long as the tab. */
  async setPlaces(id: string, places: Places) {
    await this.#attempt((database) => database.put("places", places, id));
    this.#tabs.postMessage(id);
  }

  /**
   * Reads a project and writes what `change` makes of it in one transaction, so that no other tab
   * comes between. It rejects where storage is off or full.
   */
  async update(
    id: string,
    change: (stored: Stored | undefined) => Stored | undefined,
    file?: { fingerprint: string; content: Uint8Array },
  ) {
    const database = await this.#open();
    const transaction = database.transaction(["projects", "files"], "readwrite");
    const projects = transaction.objectStore("projects");
    const files = transaction.objectStore("files");

    async function write() {
      const earlier = await projects.get(id);
      const changed = change(earlier);
      if (!changed) return undefined;
      const stored = { ...changed, revision: newId() };
      await projects.put(stored);

      if (file) {
        const isKept = (await files.getKey(file.fingerprint)) !== undefined;
        if (!isKept) await files.put(file.content, file.fingerprint);
      }

      // A followed map is saved hundreds of times, and only its latest save is needed.
      if (earlier && earlier.fingerprint !== stored.fingerprint) {
        const all = await projects.getAll();
        const isNeeded = all.some((it) => it.fingerprint === earlier.fingerprint);
        if (!isNeeded) await files.delete(earlier.fingerprint);
      }
      return stored;
    }
    const [stored] = await Promise.all([write(), transaction.done]);
    this.#tabs.postMessage(id);
    return stored;
  }

  /** Removes a project whose save and work have gone into another. */
  async forget(id: string) {
    const database = await this.#open();
    const transaction = database.transaction(["projects", "places"], "readwrite");
    await Promise.all([
      transaction.objectStore("projects").delete(id),
      transaction.objectStore("places").delete(id),
      transaction.done,
    ]);
    this.#tabs.postMessage(id);
  }

  /** Work goes only if the maker has deleted it, and a save once no project is at it. */
  async prune(open: string[]) {
    const database = await this.#open();
    const transaction = database.transaction(["projects", "files", "places"], "readwrite");
    const projects = transaction.objectStore("projects");
    const files = transaction.objectStore("files");

    const needed = new Set<string>();
    for (const stored of await projects.getAll()) {
      if (hasExpired(stored) && !open.includes(stored.id)) {
        await projects.delete(stored.id);
        await transaction.objectStore("places").delete(stored.id);
      } else {
        needed.add(stored.fingerprint);
      }
    }

    for (const fingerprint of await files.getAllKeys()) {
      if (!needed.has(fingerprint)) await files.delete(fingerprint);
    }
    await transaction.done;
  }
}
