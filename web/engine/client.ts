// The page's side of the engine. A worker holds nothing that the page lacks, so one that fails is
// thrown away, and the next question starts another.

import { type Remote, wrap } from "comlink";
import { fromText } from "./base85.js";
import type { Answers, Asked, Lang, Question, Work } from "./types.ts";
import type { Calls } from "./worker.ts";

export type MapFile = { number: number; fileName: string; content: Uint8Array };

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

/** Reads one of the files that the build embeds. */
export const embedded = (id: string) => fromText(document.getElementById(id)?.textContent ?? "");

const unpacked = new Blob([embedded("engine-module")])
  .stream()
  .pipeThrough(new DecompressionStream("gzip"));
const compiled = new Response(unpacked).arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
// A page opened from disk may not load a worker from a file.
const script = URL.createObjectURL(
  new Blob([document.getElementById("engine-worker")?.textContent ?? ""], {
    type: "text/javascript",
  }),
);

/** The engine reads only whole characters. `JSON.stringify` escapes just the halves that are alone. */
const wellFormed = (json: string) =>
  json.replace(/\\(?:\\|(ud[89a-f]..))/g, (escape, half) => (half ? "\ufffd" : escape));

/** One worker, and the maps that it has been given. */
class Run {
  readonly worker = new Worker(script);
  readonly open = new Set<number>();
  readonly #calls: Remote<Calls> = wrap(this.worker);
  readonly #started = compiled.then((module) => this.#calls.start(module));
  #fail: (error: Error) => void = () => {};

  constructor() {
    this.worker.onerror = ({ message }) => this.#fail(new Error(message));
  }

  async call<Asking extends Question>(
    asked: Asked & { question: Asking },
    file: Uint8Array = new Uint8Array(),
  ) {
    const request = wellFormed(JSON.stringify(asked));
    const [json, content] = await new Promise<ReturnType<Calls["ask"]>>((resolve, reject) => {
      this.#fail = reject;
      this.#started.then(() => this.#calls.ask(request, file)).then(resolve, reject);
    });
    if (/^\{\s*"Err"/.test(json)) throw new Refusal(JSON.parse(json).Err);
    return {
      get answer() {
        return JSON.parse(json).Ok;
      },
      file: content,
    } as Reply<Asking>;
  }
}

/** Answers in order. */
export class Engine {
  #run: Run | undefined = new Run();
  #idle: Promise<unknown> = Promise.resolve();

  ask<Asking extends Question>(request: Request<Asking>): Promise<Reply<Asking>> {
    const attempt = () => this.#attempt(request);
    const reply = this.#idle
      .then(attempt)
      .catch((error) => (error instanceof Refusal ? Promise.reject(error) : attempt()));
    this.#idle = reply.catch(() => {});
    return reply;
  }

  async #attempt<Asking extends Question>({ lang, work, question, maps, file }: Request<Asking>) {
    const run = (this.#run ??= new Run());
    const map = maps[0]?.number ?? 0;
    try {
      if (question.ask === "open" || question.ask === "close") {
        const reply = await run.call({ lang, map, work, question }, file);
        run.open[question.ask === "open" ? "add" : "delete"](map);
        return reply;
      }
      for (const { number, fileName, content } of maps.filter(
        ({ number }) => !run.open.has(number),
      )) {
        await run.call(
          { lang, map: number, work, question: { ask: "open", name: fileName } },
          content,
        );
        run.open.add(number);
      }
      return await run.call({ lang, map, work, question }, file);
    } catch (error) {
      // A trap leaves the worker's memory in no known state.
      if (!(error instanceof Refusal)) {
        run.worker.terminate();
        this.#run = undefined;
      }
      throw error;
    }
  }
}
