import { batch, signal } from "@preact/signals";
import type { MapFile } from "../engine/client.ts";
import type { Gauge, KnownFile, Lang, MapView, Progress, Question, Work } from "../engine/types.ts";
import { Listing } from "../ui/listing.ts";
import { ask, awaited } from "./ask.ts";
import { followRename } from "./navigation.ts";
import { clearNotices, tell } from "./notices.tsx";
import { askToPersist } from "./persistence.ts";
import { type Picks, renumbered } from "./picks.ts";
import type { Store } from "./store.ts";
import {
  NO_WORK,
  type Save,
  type Stored,
  hasWork,
  isEqual,
  merged,
  newId,
  union,
} from "./stored.ts";
import { APP } from "./words.ts";

/** Keystrokes in one string are one step of undo, until a pause this long. */
const TYPING_PAUSE_MS = 1000;
const MOST_UNDO_STEPS = 200;
/** Each save in the history keeps its bytes, which with sounds are many. */
const MOST_UNDO_SAVES = 10;

export const NO_REPLACEMENT = {
  isOpen: false,
  find: "",
  with: "",
  has_names: false,
  has_parts: false,
  matches_case: false,
};

/** One save of a map, with its bytes. */
export type Version = { fingerprint: string; save: Save; file: MapFile };

/** A step of undo. The work goes by the save's string ids, so the two only change together. */
type State = { version: Version; work: Work };

/** What lets the screen go over to a new save at one stroke, with the text box left open. */
export type Arrival = {
  file: MapFile;
  work: Work;
  lang: Lang;
  view: MapView;
  newIds: Record<number, number>;
};

/** A file whose edits are being previewed. `kinship` is the maker's answer to what it is. */
type Importing = { name: string; content: Uint8Array; time: number; kinship: string | null };

let lastNumber = 0;
export const mapFile = (fileName: string, content: Uint8Array) => ({
  number: ++lastNumber,
  fileName,
  content,
});

export async function versionOf({ fingerprint, save }: Stored, store: Store) {
  const content = await store.content(fingerprint);
  return save && content && { fingerprint, save, file: mapFile(save.fileName, content) };
}

/** A copy of the record with this entry, or without one for `null`. */
function withEntry<Value>(record: Record<number, Value>, id: number, value: NoInfer<Value> | null) {
  const copy = { ...record };
  if (value === null) delete copy[id];
  else copy[id] = value;
  return copy;
}

function withFewSaves(past: State[]) {
  const saves = [...new Set(past.map(({ version }) => version.file))];
  const tooOld = saves.slice(0, -MOST_UNDO_SAVES);
  return past.slice(past.findLastIndex(({ version }) => tooOld.includes(version.file)) + 1);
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
  readonly importing = signal<Importing | null>(null);
  /** The id of the project that this one is compared with. */
  readonly comparedWith = signal("");
  /** The copy's gauge as of the last keystroke, which is ahead of the rest of the screen. */
  readonly typedGauge = signal<{ work: Work; gauge: Gauge } | null>(null);
  /** The screen takes this, if the latest move has brought it. */
  arrival?: Arrival;

  /** The record that this tab's changes since its last write start from. */
  #base: Stored;
  /** The id changes only if the work has to be stored apart from another tab's. */
  readonly #id;
  #lastTyped: { id: number; at: number } | null = null;
  #writes = 0;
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
    return this.#writes > 0;
  }

  async ask<Asking extends Question>(question: Asking, work = this.work.peek(), file?: Uint8Array) {
    return (await ask(question, { maps: [this.file], work, file })).answer;
  }

  change(part: Partial<Work>, version = this.version.value) {
    this.#become({ version, work: { ...this.work.value, ...part } }, this.#pastWithPresent(), []);
  }

  /** `null` gives the string its original text again. */
  edit(id: number, typed: string | null, also: Partial<Work> = {}) {
    this.change({ ...this.#withEdit(id, typed), ...also });
  }

  type(id: number, typed: string | null) {
    const goesOn = this.#lastTyped?.id === id && Date.now() - this.#lastTyped.at < TYPING_PAUSE_MS;
    const state = { version: this.version.value, work: this.#withEdit(id, typed) };
    this.#become(state, goesOn ? this.past.value : this.#pastWithPresent(), []);
    this.#lastTyped = { id, at: Date.now() };
  }

  mark(id: number, progress: Progress | null) {
    this.change({ marks: withEntry(this.work.value.marks, id, progress) });
  }

  /** Moves on to a new save, with the work as it was carried there. Undo moves back. */
  moveTo(next: Version, work: Work, arrival?: Arrival) {
    const earlier = union(this.save.earlier, [this.version.value.fingerprint]);
    const state = { version: { ...next, save: { ...next.save, earlier } }, work };
    this.#become(state, withFewSaves(this.#pastWithPresent()), [], arrival);
  }

  undo() {
    const [past, future] = [this.past.value, [...this.future.value, this.#present()]];
    if (past.length > 0) this.#become(past[past.length - 1], past.slice(0, -1), future);
  }

  redo() {
    const future = this.future.value;
    if (future.length > 0)
      this.#become(future[future.length - 1], this.#pastWithPresent(), future.slice(0, -1));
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
    this.#show(noted(this.#present()), this.past.value.map(noted), this.future.value.map(noted));
    void this.keep();
  }

  noteCopy(fingerprint: string) {
    this.copies = union(this.copies, [fingerprint]);
    return this.keep();
  }

  /** The project as this tab has it. */
  get stored(): Stored {
    const { fingerprint, save } = this.version.value;
    const [work, draft] = [this.work.value, this.draft.value];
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
    const [own, isAtSave] = [
      this.work.value,
      stored.fingerprint === this.version.value.fingerprint,
    ];
    const version = isAtSave ? this.version.value : await versionOf(stored, this.store);
    // What this tab has yet to store is joined to the record by its next write.
    if (!version || !this.isStored.value || this.isWriting || own !== this.work.value) return false;
    if (stored.id !== this.id) return false;
    this.isDeleted.value = stored.deleted !== undefined;
    const isChanged = !isAtSave || !isEqual(stored.work, own);
    this.#base = isChanged ? stored : { ...stored, work: own };
    this.draft.value = stored.draft;
    this.isAsking.value = stored.isAsking;
    this.copies = union(stored.copies, this.copies);
    this.unrelated = stored.unrelated;
    const past = withFewSaves(this.#pastWithPresent());
    if (isChanged) this.#show({ version, work: stored.work }, past, []);
    return isChanged;
  }

  /** Stores this tab's changes, on top of whatever is stored by now. */
  keep() {
    this.#writes++;
    return awaited((this.#lastWrite = this.#lastWrite.then(() => this.#write())));
  }

  async #write() {
    const [base, mine] = [this.#base, this.stored];
    let isJoined = false;
    const join = (theirs?: Stored) => {
      const joined = theirs ? merged(base, mine, theirs) : mine;
      isJoined = joined?.work !== mine.work || joined.draft !== mine.draft;
      return joined ?? { ...mine, id: newId() };
    };
    const file = { fingerprint: mine.fingerprint, content: this.file.content };
    const stored = await this.store.update(mine.id, join, file).catch(() => undefined);
    this.#writes--;
    this.isStored.value = stored !== undefined;
    if (!stored) return;
    this.isDeleted.value = stored.deleted !== undefined;
    this.#base = { ...mine, id: stored.id, revision: isJoined ? undefined : stored.revision };
    if (stored.id !== mine.id) this.#rename(stored.id);
    else if (isJoined) await this.follow(stored);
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
    return [...this.past.value.slice(1 - MOST_UNDO_STEPS), this.#present()];
  }

  #show({ version, work }: State, past: State[], future: State[], arrival?: Arrival) {
    this.#lastTyped = null;
    batch(() => {
      if (version.file !== this.file) this.#leaveSave(arrival);
      [this.version.value, this.work.value] = [version, work];
      [this.past.value, this.future.value] = [past, future];
    });
  }

  /** Another save has other string ids. The engine opens this one again if Undo leads back. */
  #leaveSave(arrival?: Arrival) {
    this.arrival = arrival;
    const newIds = arrival?.newIds ?? {};
    this.listing.renumber(newIds);
    for (const picks of Object.values(this.picks)) picks.value = renumbered(picks.value, newIds);
    void this.ask({ ask: "close" }, NO_WORK);
  }

  #become(state: State, past: State[], future: State[], arrival?: Arrival) {
    batch(() => {
      this.#show(state, past, future, arrival);
      clearNotices();
    });
    void this.keep();
  }
}
