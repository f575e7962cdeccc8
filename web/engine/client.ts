// The page's side of the engine. A worker holds nothing that the page lacks, so one that fails is
// thrown away, and the next question starts another.

import { type Remote, wrap } from "comlink";
import { fromText } from "./base85.js";
import type { Answers, Asked, Lang, Question, Work } from "./types.ts";
import type { Calls } from "./worker.ts";

/** The page and the engine know a map by its `number`. */
export type MapFile = { number: number; fileName: string; content: Uint8Array };

/** The number for a question that is about no map. */
const NO_MAP = 0;

export type Request<Asking extends Question> = {
  lang: Lang;
  work: Work;
  question: Asking;
  /** The first is the one that is asked about. */
  maps: MapFile[];
  file?: Uint8Array;
};

export type Reply<Asking extends Question> = {
  /** It is parsed when it is read, which for the view of a large map takes more than a frame. */
  readonly answer: Answers[Asking["ask"]];
  file: Uint8Array<ArrayBuffer>;
};

/** What the engine would not do, in the maker's language. */
export class Refusal extends Error {
  constructor(readonly lines: string[]) {
    super(lines.join(" "));
  }
}

const embeddedText = (id: string) => document.getElementById(id)?.textContent ?? "";

/** Reads one of the files that the build embeds. */
export const embedded = (id: string) => fromText(embeddedText(id));

async function compileEngine() {
  const packed = new Blob([embedded("engine-module")]).stream();
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compileEngine();
// A page opened from disk may not load a worker from a file.
const scriptUrl = URL.createObjectURL(
  new Blob([embeddedText("engine-worker")], { type: "text/javascript" }),
);

/**
 * Replaces each half of a surrogate pair that stands alone, since the engine reads only whole
 * characters. `JSON.stringify` escapes just those halves. An escaped backslash is matched too, so
 * that the text behind it is not taken for an escape.
 */
function wellFormed(json: string) {
  return json.replace(/\\(?:\\|(ud[89a-f]..))/g, (escape, half) => (half ? "\ufffd" : escape));
}

/** One worker, and the maps that it has been given. */
class EngineWorker {
  readonly #worker = new Worker(scriptUrl);
  readonly #openMaps = new Set<number>();
  readonly #calls: Remote<Calls> = wrap(this.#worker);
  readonly #started = compiled.then((module) => this.#calls.start(module));
  /** Rejects the call that is under way. A worker that dies would leave it unanswered. */
  #fail: (error: Error) => void = () => {};

  constructor() {
    this.#worker.onerror = ({ message }) => this.#fail(new Error(message));
  }

  terminate() {
    this.#worker.terminate();
  }

  /** Opens any map of the request that this worker lacks, and then asks. */
  async ask<Asking extends Question>({ lang, work, question, maps, file }: Request<Asking>) {
    const isAboutOpening = question.ask === "open" || question.ask === "close";
    if (!isAboutOpening) {
      for (const { number, fileName, content } of maps) {
        if (this.#openMaps.has(number)) continue;
        await this.#call(
          { lang, map: number, work, question: { ask: "open", name: fileName } },
          content,
        );
      }
    }
    return this.#call({ lang, map: maps[0]?.number ?? NO_MAP, work, question }, file);
  }

  async #call<Asking extends Question>(
    asked: Asked & { question: Asking },
    file: Uint8Array = new Uint8Array(),
  ) {
    const request = wellFormed(JSON.stringify(asked));
    const [json, content] = await new Promise<ReturnType<Calls["ask"]>>((resolve, reject) => {
      this.#fail = reject;
      this.#started.then(() => this.#calls.ask(request, file)).then(resolve, reject);
    });
    if (/^\{\s*"Err"/.test(json)) throw new Refusal(JSON.parse(json).Err);

    if (asked.question.ask === "open") this.#openMaps.add(asked.map);
    if (asked.question.ask === "close") this.#openMaps.delete(asked.map);
    return {
      get answer() {
        return JSON.parse(json).Ok;
      },
      file: content,
    } as Reply<Asking>;
  }
}

/** Answers questions in the order in which they were asked. */
export class Engine {
  #worker: EngineWorker | undefined = new EngineWorker();
  #idle: Promise<unknown> = Promise.resolve();

  ask<Asking extends Question>(request: Request<Asking>): Promise<Reply<Asking>> {
    const reply = this.#idle.then(() => this.#attemptTwice(request));
    this.#idle = reply.catch(() => {});
    return reply;
  }

  /** A question that has killed one worker is put to a fresh one. */
  async #attemptTwice<Asking extends Question>(request: Request<Asking>) {
    try {
      return await this.#attempt(request);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      return this.#attempt(request);
    }
  }

  async #attempt<Asking extends Question>(request: Request<Asking>) {
    this.#worker ??= new EngineWorker();
    const worker = this.#worker;
    try {
      return await worker.ask(request);
    } catch (error) {
      // A trap leaves the worker's memory in no known state.
      if (!(error instanceof Refusal)) {
        worker.terminate();
        this.#worker = undefined;
      }
      throw error;
    }
  }
}
