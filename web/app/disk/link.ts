// Ties an open project to its map on the disk, and to the folder for its copy. Of the tabs that have
// a project open, only the one that holds its lock follows and writes.

import { batch, effect, signal, untracked } from "@preact/signals";
import { projects, store, storeChanges } from "../library.ts";
import type { Project } from "../project.ts";
import type { Places } from "../store.ts";
import { onEachTick } from "./clock.ts";
import { Follower } from "./follower.ts";
import { CAN_USE_DISK, askToAllow, isAllowed } from "./handles.ts";
import { Writer } from "./writer.ts";

export class Link {
  readonly places = signal<Places>({});
  /** The browser forgets its permissions at a reload. */
  readonly needsPermission = signal(false);
  readonly isInOtherTab = signal(false);
  readonly follower = signal<Follower | undefined>(undefined);
  readonly writer = signal<Writer | undefined>(undefined);

  readonly #id;
  #isLeading = false;
  #isLooking = false;
  #isEnded = false;
  /** Changes to the places are made one after the other. */
  #changes = Promise.resolve();
  #letGo = () => {};
  #stopTicks?: () => void;

  constructor(readonly project: Project) {
    this.#id = project.id;
    void this.reload();
    void this.#requestLead(false);
  }

  get isInUse() {
    const { source, folder } = this.places.value;
    return source !== undefined || folder !== undefined;
  }

  /** Without a handle, the map is no longer followed. */
  follow(source: FileSystemFileHandle | undefined) {
    return this.#change({ source });
  }

  /** Without a folder, the copy is no longer kept up to date. */
  keepCopyIn(folder: FileSystemDirectoryHandle | undefined) {
    return this.#change({ folder, release: undefined });
  }

  /** The browser shows its prompts in turn, if both are asked for in the same click. */
  async resume() {
    await Promise.all(this.#handles().map(askToAllow));
    await this.#change({});
  }

  /** A folder is for the release that was first written to it, whichever is in view later. */
  async isFolderFor(release: string | null) {
    const places = this.places.value;
    if (places.release !== undefined) return places.release === release;
    this.places.value = { ...places, release };
    await store.setPlaces(this.#id, this.places.value);
    return true;
  }

  /** Takes up the places that another tab has stored. */
  reload() {
    return this.#inTurn(async () => {
      if (!this.#isLeading) this.#use((await store.places(this.#id)) ?? this.places.value);
    });
  }

  end() {
    this.#isEnded = true;
    this.#isLeading = false;
    this.#stopTicks?.();
    this.#letGo();
  }

  #inTurn(change: () => Promise<void>) {
    return (this.#changes = this.#changes.then(change));
  }

  /** The tab in which the maker acts takes the lead. */
  #change(part: Places) {
    return this.#inTurn(async () => {
      this.#use({ ...this.places.value, ...part });
      await store.setPlaces(this.#id, this.places.value);
      if (!this.#isLeading) void this.#requestLead(true);
    });
  }

  #use(places: Places) {
    const { source, folder } = places;
    const follower: Follower | undefined =
      source && new Follower(this.project, source, () => this.#isAtWork(follower));
    const writer: Writer | undefined =
      folder && new Writer(this, folder, () => this.#isAtWork(writer));
    batch(() => {
      this.places.value = places;
      this.follower.value = follower;
      this.writer.value = writer;
    });
    if (this.isInUse && !this.#isEnded) this.#stopTicks ??= onEachTick(() => void this.#look());
  }

  #isAtWork(part: Follower | Writer | undefined) {
    return this.#isLeading && (part === this.follower.value || part === this.writer.value);
  }

  /** Waits for the lock, or takes it from the tab that has it. That tab then waits for it again. */
  async #requestLead(steal: boolean) {
    this.#letGo();
    const waiting = new AbortController();
    const isOver = new Promise<void>((resolve) => {
      this.#letGo = () => {
        waiting.abort();
        resolve();
      };
    });
    const lead = async () => {
      await this.reload();
      if (waiting.signal.aborted) return;
      this.#isLeading = true;
      await isOver;
    };
    const options = steal ? { steal } : { signal: waiting.signal };
    await navigator.locks.request(`strlint:${this.#id}`, options, lead).catch(() => {});
    if (waiting.signal.aborted) return;
    this.#isLeading = false;
    void this.#requestLead(false);
  }

  #handles() {
    const { source, folder } = this.places.value;
    return [folder, source].filter((handle) => handle !== undefined);
  }

  async #look() {
    if (this.#isLooking) return;
    this.#isLooking = true;
    try {
      const allowed = await Promise.all(this.#handles().map(isAllowed));
      this.needsPermission.value = allowed.includes(false);
      this.isInOtherTab.value = !this.#isLeading;
      if (this.#isLeading) await this.#followAndWrite();
    } finally {
      this.#isLooking = false;
    }
  }

  /** No copy is written of a save that the file may have left behind. */
  async #followAndWrite() {
    const follower = this.follower.value;
    const writer = this.writer.value;
    if (follower && !((await isAllowed(follower.handle)) && (await follower.look()))) return;
    if (writer && (await isAllowed(writer.folder))) await writer.look();
  }
}

const links = signal(new Map<string, Link>());

/** Gives nothing in a browser that cannot use the disk. */
export const linkOf = (project: Project) => links.value.get(project.id);

/** Gives each open project a link. One that had to be stored apart gets a new one, without places. */
export function linkOpenProjects() {
  if (!CAN_USE_DISK) return;
  effect(() => {
    const earlier = links.peek();
    const now = new Map<string, Link>();
    for (const project of projects.value) {
      const link = earlier.get(project.id);
      now.set(project.id, link?.project === project ? link : untracked(() => new Link(project)));
    }
    for (const [id, link] of earlier) if (now.get(id) !== link) link.end();
    links.value = now;
  });
  storeChanges.subscribe(() => links.peek().forEach((link) => void link.reload()));
}
