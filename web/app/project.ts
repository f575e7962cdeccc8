import { batch, signal } from "@preact/signals";
import type { MapFile } from "../engine/client.ts";
import type { Gauge, KnownFile, Lang, MapView, Progress, Question, Work } from "../engine/types.ts";
import { Listing, type NewIds } from "../ui/listing.ts";
import { ask, awaited, closeMap } from "./ask.ts";
import { merged } from "./merge.ts";
import { followRename } from "./navigation.ts";
import { clearNotices, tell } from "./notices.tsx";
import { askToPersist } from "./persistence.ts";
import { type Picks, renumbered } from "./picks.ts";
import type { Store } from "./store.ts";
import { type Save, type Stored, hasWork, isEqual, newId, union } from "./stored.ts";
import { APP } from "./words.ts";

/** Keystrokes in one string are one step of undo, until a pause this long. */
const UNDO_PAUSE_MS = 1000;
const MOST_UNDO_STEPS = 200;
/** Each save in the history keeps its bytes, which with sounds are many. */
const MOST_UNDO_SAVES = 10;

const NO_REPLACEMENT = {
  isOpen: false,
  find: "",
  with: "",
  has_names: false,
  has_parts: false,
  matches_case: false,
};

/** What stands in the form of Find and replace. */
export type Replacement = typeof NO_REPLACEMENT;

/** One save of a map, with its bytes. */
export type Version = { fingerprint: string; save: Save; file: MapFile };

/** A step of undo. The work goes by the save's string ids, so the two only change together. */
type State = { version: Version; work: Work };

/** Undo leads to the last of `past`, and Redo to the last of `future`. */
type Timeline = { past: State[]; present: State; future: State[] };

/** What lets the screen go over to a new save at one stroke, with the text box left open. */
export type Arrival = {
  file: MapFile;
  work: Work;
  lang: Lang;
  view: MapView;
  newIds: NewIds;
};

/** A file whose edits are being previewed. `kinship` is the maker's answer to what it is. */
type PreviewedFile = { name: string; content: Uint8Array; time: number; kinship: string | null };

let lastNumber = 0;

export function mapFile(fileName: string, content: Uint8Array): MapFile {
  lastNumber += 1;
  return { number: lastNumber, fileName, content };
}

/** Gives nothing if the browser does not have the project's save. */
export async function versionOf({ fingerprint, save }: Stored, store: Store) {
  const content = await store.content(fingerprint);
  if (!save || !content) return undefined;
  return { fingerprint, save, file: mapFile(save.fileName, content) };
}

/** A copy of the record with this entry, or without one for `null`. */
function withEntry<Value>(record: Record<number, Value>, id: number, value: NoInfer<Value> | null) {
  const copy = { ...record };
  if (value === null) delete copy[id];
  else copy[id] = value;
  return copy;
}

/** Forgets the steps up to the last one at a save that is too old to keep. */
function withFewSaves(past: State[]) {
  const saves = [...new Set(past.map(({ version }) => version.file))];
  const tooOld = saves.slice(0, -MOST_UNDO_SAVES);
  const lastForgotten = past.findLastIndex(({ version }) => tooOld.includes(version.file));
  return past.slice(lastForgotten + 1);
}

/** A map across its saves: the work on it, that work's history, and where the maker is in it. */
export class Project {
  readonly version;
  readonly work;
  readonly draft;
  readonly isAsking;
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  readonly isStored = signal(true);
  /** Another tab has deleted the project. A change here brings it back. */
  readonly isDeleted = signal(false);
  copies: string[];
  unrelated: string[];

  readonly listing = new Listing();
  readonly replacement = signal(NO_REPLACEMENT);
  readonly picks = {
    replacing: signal<Picks>({}),
    importing: signal<Picks>({}),
    passingOn: signal<Picks>({}),
  };
  readonly importing = signal<PreviewedFile | null>(null);
  /** The id of the project that this one is compared with. */
  readonly comparedWith = signal("");
  /** The copy's gauge as of the last keystroke, which is ahead of the rest of the screen. */
  readonly typedGauge = signal<Gauge | null>(null);
  /** The view that the latest move has brought along, until the screen takes it. */
  arrival?: Arrival;

  /** The record that this tab's changes since its last write start from. */
  #base: Stored;
  /** The id changes only if the work has to be stored apart from another tab's. */
  readonly #id;
  #lastTyped: { id: number; at: number } | null = null;
  #pendingWrites = 0;
  #lastWrite = Promise.resolve();

  constructor(
    version: Version,
    stored: Stored,
    readonly store: Store,
  ) {
    this.#id = signal(stored.id);
    this.version = signal(version);
    this.work = signal(stored.work);
    this.draft = signal(stored.draft);
    this.isAsking = signal(stored.isAsking);
    this.copies = stored.copies;
    this.unrelated = stored.unrelated;
    this.#base = stored;
  }

  get id() {
    return this.#id.value;
  }

  get file() {
    return this.version.value.file;
  }

  get save() {
    return this.version.value.save;
  }

  get isTyping() {
    return this.#lastTyped !== null;
  }

  get isWriting() {
    return this.#pendingWrites > 0;
  }

  async ask<Asking extends Question>(question: Asking, work = this.work.peek(), file?: Uint8Array) {
    return (await ask(question, { maps: [this.file], work, file })).answer;
  }

  /** Changes the work, as one step of undo. */
  change(part: Partial<Work>) {
    const present = { version: this.version.value, work: { ...this.work.value, ...part } };
    this.#commit({ past: this.#pastWithPresent(), present, future: [] });
  }

  /** `null` gives the string its original text again. */
  edit(id: number, typed: string | null, also: Partial<Work> = {}) {
    this.change({ ...this.#withEdit(id, typed), ...also });
  }

  /** Edits a string, and adds to the last step of undo if the maker has not paused since. */
  type(id: number, typed: string | null) {
    const goesOn = this.#lastTyped?.id === id && Date.now() - this.#lastTyped.at < UNDO_PAUSE_MS;
    const past = goesOn ? this.past.value : this.#pastWithPresent();
    const present = { version: this.version.value, work: this.#withEdit(id, typed) };
    this.#commit({ past, present, future: [] });
    this.#lastTyped = { id, at: Date.now() };
  }

  mark(id: number, progress: Progress | null) {
    this.change({ marks: withEntry(this.work.value.marks, id, progress) });
  }

  /** Moves on to a new save, with the work as it was carried there. Undo moves back. */
  moveTo(next: Version, work: Work, arrival?: Arrival) {
    const earlier = union(this.save.earlier, [this.version.value.fingerprint]);
    const version = { ...next, save: { ...next.save, earlier } };
    const past = withFewSaves(this.#pastWithPresent());
    this.#commit({ past, present: { version, work }, future: [] }, arrival);
  }

  undo() {
    const previous = this.past.value.at(-1);
    if (!previous) return;
    const future = [...this.future.value, this.#present()];
    this.#commit({ past: this.past.value.slice(0, -1), present: previous, future });
  }

  redo() {
    const next = this.future.value.at(-1);
    if (!next) return;
    const future = this.future.value.slice(0, -1);
    this.#commit({ past: this.#pastWithPresent(), present: next, future });
  }

  setDraft(draft: string) {
    this.draft.value = draft;
    void this.keep();
  }

  startAsking() {
    this.isAsking.value = true;
    void this.keep();
  }

  stopAsking(unrelated: string[]) {
    this.unrelated = union(this.unrelated, unrelated);
    this.isAsking.value = false;
    void this.keep();
  }

  /** Undo does not take back a file that has gone out, so every state of its save remembers it. */
  noteExport(known: KnownFile, madeOf: MapFile) {
    const noted = ({ version, work }: State) => {
      if (version.file !== madeOf) return { version, work };
      const files = [...work.files.filter(({ id }) => id !== known.id), known];
      return { version, work: { ...work, files } };
    };
    this.#show({
      past: this.past.value.map(noted),
      present: noted(this.#present()),
      future: this.future.value.map(noted),
    });
    void this.keep();
  }

  noteCopy(fingerprint: string) {
    this.copies = union(this.copies, [fingerprint]);
    return this.keep();
  }

  /** The project as this tab has it. */
  get stored(): Stored {
    const { fingerprint, save } = this.version.value;
    const work = this.work.value;
    const draft = this.draft.value;
    const { id, touched } = this.#base;
    const isChanged = work !== this.#base.work || draft !== this.#base.draft;
    return {
      id,
      fingerprint,
      save,
      work,
      draft,
      copies: this.copies,
      isAsking: this.isAsking.value,
      unrelated: this.unrelated,
      touched: isChanged ? Date.now() : touched,
    };
  }

  /** Takes up what another tab has stored, and says whether the work changed. */
  async follow(stored: Stored) {
    const ownWork = this.work.value;
    const isAtSave = stored.fingerprint === this.version.value.fingerprint;
    const version = isAtSave ? this.version.value : await versionOf(stored, this.store);
    if (!version || stored.id !== this.id) return false;
    // What this tab has yet to store is joined to the record by its next write.
    if (!this.isStored.value || this.isWriting || ownWork !== this.work.value) return false;

    const isChanged = !isAtSave || !isEqual(stored.work, ownWork);
    this.isDeleted.value = stored.deleted !== undefined;
    this.#base = isChanged ? stored : { ...stored, work: ownWork };
    this.draft.value = stored.draft;
    this.isAsking.value = stored.isAsking;
    this.copies = union(stored.copies, this.copies);
    this.unrelated = stored.unrelated;
    if (isChanged) {
      const past = withFewSaves(this.#pastWithPresent());
      this.#show({ past, present: { version, work: stored.work }, future: [] });
    }
    return isChanged;
  }

  /** Stores this tab's changes, on top of whatever is stored by then. */
  keep() {
    this.#pendingWrites++;
    this.#lastWrite = this.#lastWrite.then(() => this.#write());
    return awaited(this.#lastWrite);
  }

  async #write() {
    const base = this.#base;
    const mine = this.stored;
    const join = (theirs: Stored | undefined) => {
      if (!theirs) return mine;
      // Work that clashes with another tab's becomes a project of its own.
      return merged({ base, mine, theirs }) ?? { ...mine, id: newId() };
    };
    const file = { fingerprint: mine.fingerprint, content: this.file.content };
    const stored = await this.store.update(mine.id, join, file).catch(() => undefined);
    this.#pendingWrites--;
    this.isStored.value = stored !== undefined;
    if (!stored) return;

    this.isDeleted.value = stored.deleted !== undefined;
    if (stored.id !== mine.id) {
      this.#base = { ...mine, id: stored.id };
      this.#rename(stored.id);
    } else if (stored.work !== mine.work || stored.draft !== mine.draft) {
      // The record has another tab's changes too, so its revision does not stand for `mine`.
      this.#base = mine;
      await this.follow(stored);
    } else {
      this.#base = { ...mine, revision: stored.revision };
    }
    if (hasWork(mine)) askToPersist();
  }

  #rename(id: string) {
    batch(() => {
      followRename(this.id, id);
      this.#id.value = id;
    });
    tell({ tone: "bad", title: APP.keptApart });
  }

  /** Typing in a string settles whatever it was marked as. */
  #withEdit(id: number, typed: string | null) {
    const work = this.work.value;
    return {
      ...work,
      edits: withEntry(work.edits, id, typed),
      marks: withEntry(work.marks, id, null),
    };
  }

  #present() {
    return { version: this.version.value, work: this.work.value };
  }

  #pastWithPresent() {
    return [...this.past.value, this.#present()].slice(-MOST_UNDO_STEPS);
  }

  /** Puts the timeline on the screen, without storing anything. */
  #show({ past, present, future }: Timeline, arrival?: Arrival) {
    this.#lastTyped = null;
    batch(() => {
      if (present.version.file !== this.file) this.#leaveSave(arrival);
      this.version.value = present.version;
      this.work.value = present.work;
      this.past.value = past;
      this.future.value = future;
    });
  }

  /** Another save has other string ids. The engine opens this one again if Undo leads back. */
  #leaveSave(arrival?: Arrival) {
    this.arrival = arrival;
    const newIds = arrival?.newIds ?? {};
    this.listing.renumber(newIds);
    for (const picks of Object.values(this.picks)) picks.value = renumbered(picks.value, newIds);
    closeMap(this.file);
  }

  /** Shows and stores what an action of the maker's has led to. */
  #commit(timeline: Timeline, arrival?: Arrival) {
    batch(() => {
      this.#show(timeline, arrival);
      clearNotices();
    });
    void this.keep();
  }
}
