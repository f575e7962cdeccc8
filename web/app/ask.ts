// Everything that the screen says of a map is an answer of the engine to the present state.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Engine, type Request } from "../engine/client.ts";
import type { Question } from "../engine/types.ts";
import { language } from "../ui/language.ts";
import { NO_WORK } from "./stored.ts";

/** Keystrokes have an engine of their own, so that they never wait for the findings. */
const ENGINES = { main: new Engine(), keystrokes: new Engine() };

/** How many answers, and writes to storage, the screen is waiting for. */
export const pending = signal(0);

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
  if (question.ask === "close") void ENGINES.keystrokes.ask(request);
  return awaited(ENGINES[question.ask === "string" ? "keystrokes" : "main"].ask(request));
}

/** The engine says first whether the file is too large to hold. */
export async function contentOf(file: File) {
  await ask({ ask: "admit", bytes: file.size });
  return new Uint8Array(await file.arrayBuffer());
}

type Answered<Answer> = { answer?: Answer; error?: unknown; inputs?: unknown[] };

/**
 * Asks again whenever an input or the language changes, and meanwhile gives the last answer.
 * Changes that come while it waits become one more question, so that keystrokes never queue.
 */
export function useAnswer<Answer>(
  question: () => Promise<Answer> | undefined,
  inputs: unknown[],
  pauseMs = 0,
) {
  inputs = [...inputs, language.value];
  const [last, setLast] = useState<Answered<Answer>>({});
  const turn = useRef(Promise.resolve());
  useLayoutEffect(() => {
    let isWanted = true;
    const answer = async () => {
      if (!isWanted) return;
      try {
        setLast({ answer: await question(), inputs });
      } catch (error) {
        setLast({ error, inputs });
      }
    };
    const pause = pauseMs > 0 ? new Promise((resolve) => setTimeout(resolve, pauseMs)) : undefined;
    void awaited(Promise.resolve(pause).then(() => (turn.current = turn.current.then(answer))));
    return () => void (isWanted = false);
  }, inputs);
  const isFresh = inputs.every((input, at) => input === last.inputs?.[at]);
  return { answer: last.answer, error: last.error, isFresh };
}
