// Everything that the screen says of a map is an answer of the engine to the present state.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Engine, type MapFile, type Request } from "../engine/client.ts";
import type { Question } from "../engine/types.ts";
import { language } from "../ui/language.ts";
import { NO_WORK } from "./stored.ts";

/** Keystrokes have an engine of their own, so that they never wait for the findings. */
const ENGINES = { main: new Engine(), keystrokes: new Engine() };

/** How many answers, and writes to storage, the screen is waiting for. */
export const pending = signal(0);

/** Counts the task as pending until it ends. */
export function awaited<Result>(task: Promise<Result>) {
  pending.value = pending.peek() + 1;
  // The count falls only after whoever waited has drawn the result, and asked what follows.
  const done = () => setTimeout(() => (pending.value = pending.peek() - 1));
  task.then(done, done);
  return task;
}

export function ask<Asking extends Question>(
  question: Asking,
  about: Partial<Omit<Request<Asking>, "question">> = {},
) {
  const request = { lang: language.peek(), work: NO_WORK, maps: [], ...about, question };
  // Both engines may have the map open.
  if (question.ask === "close") void ENGINES.keystrokes.ask(request);
  const engine = question.ask === "string" ? ENGINES.keystrokes : ENGINES.main;
  return awaited(engine.ask(request));
}

/** Frees a map's memory in the engines. A later question about the map opens it again. */
export function closeMap(map: MapFile) {
  void ask({ ask: "close" }, { maps: [map] });
}

/** The engine says first whether the file is too large to hold. */
export async function contentOf(file: File) {
  await ask({ ask: "admit", bytes: file.size });
  return new Uint8Array(await file.arrayBuffer());
}

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

type Answered<Answer> = { answer?: Answer; error?: unknown; inputs?: unknown[] };

/**
 * Asks again whenever an input or the language changes, and meanwhile gives the last answer.
 * Changes that come while it waits become one more question, so that keystrokes never queue.
 */
export function useAnswer<Answer>(
  question: () => Promise<Answer> | undefined,
  ownInputs: unknown[],
  pauseMs = 0,
) {
  const inputs = [...ownInputs, language.value];
  const [last, setLast] = useState<Answered<Answer>>({});
  const lastTurn = useRef(Promise.resolve());

  useLayoutEffect(() => {
    let isWanted = true;
    async function answer() {
      if (!isWanted) return;
      try {
        setLast({ answer: await question(), inputs });
      } catch (error) {
        setLast({ error, inputs });
      }
    }
    async function answerInTurn() {
      if (pauseMs > 0) await pause(pauseMs);
      lastTurn.current = lastTurn.current.then(answer);
      await lastTurn.current;
    }
    void awaited(answerInTurn());
    return () => {
      isWanted = false;
    };
  }, inputs);

  const isFresh = inputs.every((input, at) => input === last.inputs?.[at]);
  return { answer: last.answer, error: last.error, isFresh };
}
