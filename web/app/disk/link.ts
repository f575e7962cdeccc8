// Ties an open project to its map on the disk, and to the folder for its copy.

import { batch, effect, signal, untracked } from "@preact/signals";
import { projects, store, storeChanges } from "../library.ts";
import { screen } from "../navigation.ts";
import type { Project } from "../project.ts";
import type { Places } from "../store.ts";
import { onEachTick } from "./clock.ts";
import { Follower } from "./follower.ts";
import { CAN_USE_DISK, askToAllow, isAllowed } from "./handles.ts";
import { Lead } from "./lead.ts";
import { Writer } from "./writer.ts";

export class DiskLink {
  readonly places = signal<Places>({});
  /** The browser forgets its permissions at a reload. */
  readonly needsPermission = signal(false);
  readonly isInOtherTab = signal(false);
  readonly follower = signal<Follower | undefined>(undefined);
  readonly writer = signal<Writer | undefined>(undefined);

  readonly #id;
  readonly #lead;
  #isLooking = false;
  #isEnded = false;
  /** Changes to the places are made one after the other. */
  #changes = Promise.resolve();
  #stopTicks?: () => void;

  constructor(readonly project: Project) {
    this.#id = project.id;
    this.#lead = new Lead(`strlint:${this.#id}`, () => this.reload());
    void this.reload();
  }

  /** A project that another tab has deleted rests, or else the next save would bring it back. */
  get isInUse() {
    return this.#handles().length > 0 && !this.project.isDeleted.value;
  }

  /** Without a handle, the map is no longer followed. */
  follow(source: FileSystemFileHandle | undefined) {
    return this.#change({ source, latest: undefined });
  }

  /** Whether another file is followed, and is not known to be gone. */
  async followsOtherThan(handle: FileSystemFileHandle) {
    await this.#changes;
    const { source } = this.places.value;
    if (!source || this.follower.value?.trouble.value?.is === "gone") return false;
    return !(await source.isSameEntry(handle));
  }

  /** Without a folder, the copy is no longer kept up to date. */
  keepCopyIn(folder: FileSystemDirectoryHandle | undefined, release?: Places["release"]) {
    return this.#change({ folder, release });
  }

  /** The browser shows its prompts in turn, if both are asked for in the same click. */
  async resume() {
    await Promise.all(this.#handles().map(askToAllow));
    await this.#change({});
  }

  /** A save that another tab took up while the maker types here would split the project. */
  takeLead() {
    if (this.isInUse) this.#lead.take();
  }

  /** Stores what the follower or the writer has learnt. */
  async note(part: Pick<Places, "latest" | "release">) {
    this.places.value = { ...this.places.value, ...part };
    await store.setPlaces(this.#id, this.places.value);
  }

  /** Takes up the places that another tab has stored. */
  reload() {
    return this.#inTurn(async () => {
      if (this.#lead.isHeld) return;
      const stored = await store.places(this.#id);
      this.#use(stored ?? this.places.value);
    });
  }

  /** Whether this follower or writer is still the one that acts for the project. */
  isAtWork(part: Follower | Writer) {
    return this.#lead.isHeld && (part === this.follower.value || part === this.writer.value);
  }

  end() {
    this.#isEnded = true;
    this.#stopTicks?.();
    this.#lead.end();
  }

  #inTurn(change: () => Promise<void>) {
    this.#changes = this.#changes.then(change);
    return this.#changes;
  }

  #change(part: Places) {
    return this.#inTurn(async () => {
      this.#use({ ...this.places.value, ...part });
      await store.setPlaces(this.#id, this.places.value);
      this.#lead.take();
    });
  }

  #use(places: Places) {
    const { source, folder } = places;
    batch(() => {
      this.places.value = places;
      this.follower.value = source ? new Follower(this, source) : undefined;
      this.writer.value = folder ? new Writer(this, folder) : undefined;
    });
    if ((source || folder) && !this.#isEnded) {
      this.#stopTicks ??= onEachTick(() => void this.#look());
    }
  }

  #handles() {
    const { source, folder } = this.places.value;
    return [folder, source].filter((handle) => handle !== undefined);
  }

  async #look() {
    if (this.#isLooking || !this.isInUse) return;
    this.#isLooking = true;
    try {
      const allowed = new Set<FileSystemHandle>();
      const handles = this.#handles();
      for (const handle of handles) {
        if (await isAllowed(handle)) allowed.add(handle);
      }
      this.needsPermission.value = allowed.size < handles.length;
      this.isInOtherTab.value = !this.#lead.isHeld;
      if (this.#lead.isHeld) await this.#followAndWrite(allowed);
    } finally {
      this.#isLooking = false;
    }
  }

  /** A copy is written only of the save that is on the disk. */
  async #followAndWrite(allowed: Set<FileSystemHandle>) {
    const follower = this.follower.value;
    const writer = this.writer.value;
    if (follower) {
      if (!allowed.has(follower.handle)) return;
      const isSettled = await follower.look();
      if (!isSettled || follower.isBehind) return;
    }
    if (writer && allowed.has(writer.folder)) await writer.look();
  }
}

const links = signal(new Map<string, DiskLink>());

/** Gives nothing in a browser that cannot use the disk. */
export const linkOf = (project: Project) => links.value.get(project.id);

/** A project that had to be stored apart has a new id, and so gets a new link without places. */
function renewLinks() {
  const earlier = links.peek();
  const now = new Map<string, DiskLink>();
  for (const project of projects.value) {
    let link = earlier.get(project.id);
    if (link?.project !== project) link = untracked(() => new DiskLink(project));
    now.set(project.id, link);
  }

  for (const [id, link] of earlier) {
    if (now.get(id) !== link) link.end();
  }
  links.value = now;
}

function reloadLinks() {
  for (const link of links.peek().values()) void link.reload();
}

function takeLeadOfShownProject() {
  const id = screen.peek().map;
  if (id) links.peek().get(id)?.takeLead();
}

/** From this call on, each open project has a link. */
export function linkOpenProjects() {
  if (!CAN_USE_DISK) return;
  effect(renewLinks);
  storeChanges.subscribe(reloadLinks);
  for (const event of ["pointerdown", "keydown", "input"]) {
    addEventListener(event, takeLeadOfShownProject, { capture: true });
  }
}
