import { batch, signal } from "@preact/signals";
import type { MapFile } from "../engine/client.ts";
import type { Exported, Gauge, Question, Work } from "../engine/types.ts";
import { Listing } from "../ui/listing.ts";
import { ask, awaited } from "./ask.ts";
import { clearNotices } from "./notices.tsx";
import type { Save, Store, Stored } from "./store.ts";

/** Keystrokes in one string are one step of undo, until a pause this long. */
const TYPING_PAUSE_MS = 1000;
const MOST_UNDO_STEPS = 200;

export const NO_REPLACEMENT = {
  isOpen: false,
  find: "",
  with: "",
  has_names: false,
  has_parts: false,
};

/** One open map: the work on it, that work's history, and the maker's place in it. */
export class Project {
  readonly fingerprint: string;
  readonly work;
  readonly draft;
  readonly past = signal<Work[]>([]);
  readonly future = signal<Work[]>([]);
  readonly isStored = signal(true);
  exported: Exported;

  readonly listing = new Listing();
  readonly replacement = signal(NO_REPLACEMENT);
  readonly importing = signal<{ name: string; content: Uint8Array } | null>(null);
  /** The fingerprint of the map that it is compared with. */
  readonly comparedWith = signal("");
  /** An earlier save whose work is on offer. */
  readonly earlier = signal<Project | null>(null);
  /** The copy's gauge as of the last keystroke, which is ahead of the rest of the screen. */
  readonly typedGauge = signal<{ work: Work; gauge: Gauge } | null>(null);

  #lastTyped: { id: number; at: number } | null = null;
  #writes = 0;

  constructor(
    readonly file: MapFile,
    readonly save: Save,
    stored: Stored,
    readonly store: Store,
  ) {
    this.fingerprint = stored.fingerprint;
    this.work = signal(stored.work);
    this.draft = signal(stored.draft);
    this.exported = stored.exported;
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

  change(part: Partial<Work>) {
    this.#become({ ...this.work.value, ...part }, this.#pastWithPresent(), []);
  }

  /** `null` gives the string its original text again. */
  edit(id: number, typed: string | null) {
    this.change({ edits: this.#editsWith(id, typed) });
  }

  type(id: number, typed: string | null) {
    const goesOn = this.#lastTyped?.id === id && Date.now() - this.#lastTyped.at < TYPING_PAUSE_MS;
    const work = { ...this.work.value, edits: this.#editsWith(id, typed) };
    this.#become(work, goesOn ? this.past.value : this.#pastWithPresent(), []);
    this.#lastTyped = { id, at: Date.now() };
  }

  undo() {
    const [past, future] = [this.past.value, [...this.future.value, this.work.value]];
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

  /** An import of this name is from now on held against the export. */
  noteExport(name: string, fingerprint: string, { edits }: Work) {
    this.exported = { fingerprints: [...this.exported.fingerprints, fingerprint], edits };
    const imported = { ...this.work.value.imported };
    if (name in imported) {
      delete imported[name];
      this.work.value = { ...this.work.value, imported };
    }
    void this.keep();
  }

  /**
   * Takes up what another tab has stored, and says whether the work changed. Storing it again would
   * overwrite what that tab has typed since.
   */
  follow({ work, draft, exported }: Stored) {
    if (!this.isStored.value || this.isWriting) return false;
    [this.draft.value, this.exported] = [draft, exported];
    if (JSON.stringify(work) === JSON.stringify(this.work.value)) return false;
    this.#lastTyped = null;
    [this.past.value, this.future.value, this.work.value] = [this.#pastWithPresent(), [], work];
    return true;
  }

  async keep() {
    const { fingerprint, save, exported } = this;
    const stored = {
      fingerprint,
      save,
      exported,
      work: this.work.value,
      draft: this.draft.value,
      touched: Date.now(),
    };
    this.#writes++;
    this.isStored.value = await awaited(this.store.put(stored, this.file.content)).then(
      () => true,
      () => false,
    );
    this.#writes--;
  }

  #editsWith(id: number, typed: string | null) {
    const edits = { ...this.work.value.edits };
    if (typed === null) delete edits[id];
    else edits[id] = typed;
    return edits;
  }

  #pastWithPresent() {
    return [...this.past.value.slice(1 - MOST_UNDO_STEPS), this.work.value];
  }

  #become(work: Work, past: Work[], future: Work[]) {
    this.#lastTyped = null;
    batch(() => {
      [this.work.value, this.past.value, this.future.value] = [work, past, future];
      clearNotices();
    });
    void this.keep();
  }
}
